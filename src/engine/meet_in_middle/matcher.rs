//! Counting the disjoint pairs between two lists of masks, the patterns and the queries.
//!
//! Patterns are taken 512 at a time and turned on their side, so that one vector says which of them
//! avoid a diagonal. For each group of six diagonals, all 64 ANDs of those vectors are tabled. A
//! query is then one load for each group and a few additions, and the table stays in the first
//! level of cache while every query goes by.
//!
//! Before that, a sieve takes most pairs out: whole blocks of patterns that share a diagonal need
//! only meet the queries that lack it.

use itertools::izip;

use super::quadrant::Masks;
use crate::runtime::Stopped;
use crate::runtime::simd::{
    PLANE_BITS, PLANE_WORDS, Plane, Sieve, Simd, keep_in_order, transpose, vectorised,
};

const BLOCK: usize = PLANE_BITS;
const GROUP_BITS: usize = 6;
const MAX_GROUPS: usize = 64_usize.div_ceil(GROUP_BITS);
/// How many masks of each list are looked at to choose the sieve's next diagonal.
const SAMPLE: usize = 128;
/// With fewer queries than this, a table costs more than comparing each pair.
const FEW_QUERIES: usize = 16;
/// About a millisecond of work, in queries that have met a block.
const WORK_BETWEEN_LOOKS: usize = 1 << 20;

pub struct Matcher<P> {
    bits: usize,
    /// For each group and each set of its diagonals, the patterns that avoid them all.
    table: Box<[[P; 1 << GROUP_BITS]; MAX_GROUPS]>,
    spare_lists: Vec<Masks>,
    work: usize,
}

impl<P: Plane> Matcher<P> {
    /// Only the lowest `bits` of a mask can clash.
    pub fn new(simd: impl Simd<Plane = P>, bits: u32) -> Self {
        let table = Box::new([[simd.plane([0; PLANE_WORDS]); 1 << GROUP_BITS]; MAX_GROUPS]);
        Self { bits: bits as usize, table, spare_lists: Vec::new(), work: 0 }
    }

    /// Counts the pairs of a mask from each list that share no bit.
    pub fn count_disjoint(
        &mut self,
        simd: impl Simd,
        lists: &[Masks; 2],
        must_stop: &dyn Fn() -> bool,
    ) -> Result<u64, Stopped> {
        let [mut patterns, mut queries] = lists.each_ref().map(Masks::as_slice);
        // Patterns cost more than queries, as they are sifted and tabled.
        if patterns.len() > queries.len() {
            (patterns, queries) = (queries, patterns);
        }
        self.sieve(simd, patterns, queries, must_stop)
    }

    fn sieve(
        &mut self,
        simd: impl Simd,
        patterns: &[u64],
        queries: &[u64],
        must_stop: &dyn Fn() -> bool,
    ) -> Result<u64, Stopped> {
        if let Some(bit) = vectorised!(simd, || self.best_diagonal(patterns, queries)) {
            let [mut with, mut others, mut lacking] =
                [(); 3].map(|()| self.spare_lists.pop().unwrap_or_default());
            let whole_blocks = vectorised!(simd, || {
                let lists = [&mut with, &mut others, &mut lacking];
                for (list, source, want) in izip!(lists, [patterns, patterns, queries], [bit, 0, 0])
                {
                    list.clear();
                    list.extend(simd, source, Sieve { test: bit, want, add: 0 });
                }
                // A part-filled block costs as much as a full one, so the remainder is moved.
                let whole_blocks = with.as_slice().len() / BLOCK * BLOCK;
                let everything = Sieve { test: 0, want: 0, add: 0 };
                others.extend(simd, &with.as_slice()[whole_blocks..], everything);
                whole_blocks
            });
            let mut pairs = None;
            if whole_blocks > 0 && lacking.as_slice().len() < queries.len() {
                let blocks = &with.as_slice()[..whole_blocks];
                let sifted = self.sieve(simd, blocks, lacking.as_slice(), must_stop)?;
                pairs = Some(sifted + self.sieve(simd, others.as_slice(), queries, must_stop)?);
            }
            self.spare_lists.extend([lacking, others, with]);
            if let Some(pairs) = pairs {
                return Ok(pairs);
            }
        }
        let mut pairs = 0;
        for block in patterns.chunks(BLOCK) {
            self.work += queries.len() + BLOCK;
            if self.work > WORK_BETWEEN_LOOKS && std::mem::take(&mut self.work) > 0 && must_stop() {
                return Err(Stopped);
            }
            pairs += vectorised!(simd, || self.match_block(block, queries));
        }
        Ok(pairs)
    }

    /// The diagonal that promises to spare the most work, if any is worth a sieve.
    #[inline(always)]
    fn best_diagonal(&self, patterns: &[u64], queries: &[u64]) -> Option<u64> {
        if patterns.len() <= BLOCK + BLOCK / 4 || queries.len() < SAMPLE {
            return None;
        }
        let (in_patterns, in_queries) = (frequencies(patterns), frequencies(queries));
        let (mut best, mut best_saving) = (None, SAMPLE / 8);
        for bit in 0..self.bits {
            // The sample is taken to overstate, as too few patterns for a block are no use at all.
            let blocks =
                usize::from(in_patterns[bit].saturating_sub(4)) * patterns.len() / (SAMPLE * BLOCK);
            let saving = blocks * usize::from(in_queries[bit]);
            if saving > best_saving {
                (best, best_saving) = (Some(1 << bit), saving);
            }
        }
        best
    }

    #[inline(always)]
    fn match_block(&mut self, block: &[u64], queries: &[u64]) -> u64 {
        if queries.len() < FEW_QUERIES || block.len() < FEW_QUERIES {
            let (few, many) =
                if block.len() < queries.len() { (block, queries) } else { (queries, block) };
            let mut pairs = 0;
            for &one in few {
                for &other in many {
                    pairs += u64::from(one & other == 0);
                }
            }
            return pairs;
        }
        self.fill_table(block);
        match self.bits.div_ceil(GROUP_BITS) {
            0..=4 => self.look_up::<4>(queries),
            5 => self.look_up::<5>(queries),
            6 => self.look_up::<6>(queries),
            7 => self.look_up::<7>(queries),
            8 => self.look_up::<8>(queries),
            9 => self.look_up::<9>(queries),
            _ => self.look_up::<MAX_GROUPS>(queries),
        }
    }

    #[inline(always)]
    fn fill_table(&mut self, block: &[u64]) {
        let mut padded = [[0; PLANE_WORDS]; 64];
        padded.as_flattened_mut()[..block.len()].copy_from_slice(block);
        let none = self.table[0][0].splat(0);
        let mut diagonals = [none; MAX_GROUPS * GROUP_BITS];
        let first = diagonals.first_chunk_mut().expect("the groups cover a word");
        transpose(
            first,
            #[inline(always)]
            |i| none.with_words(padded[i]),
        );
        let present = none.first(block.len());
        let groups = match self.bits.div_ceil(GROUP_BITS) {
            10 => MAX_GROUPS,
            groups => groups.max(4),
        };
        for group in 0..groups {
            let table = &mut self.table[group];
            table[0] = present;
            for bit in 0..GROUP_BITS {
                let avoiding = diagonals[group * GROUP_BITS + bit].not();
                for set in 0..1 << bit {
                    table[set + (1 << bit)] = table[set] & avoiding;
                    keep_in_order();
                }
            }
        }
    }

    #[inline(always)]
    fn look_up<const GROUPS: usize>(&self, queries: &[u64]) -> u64 {
        // The lowest two digits of each pattern's count, which spare three population counts in four.
        let mut digits = [self.table[0][0].splat(0); 2];
        let (fours, rest) = queries.as_chunks();
        let (mut counts, mut pairs) = ([0_u64; PLANE_WORDS], 0);
        for &[a, b, c, d] in fours {
            keep_in_order();
            let first = digits[0].add(self.avoiding::<GROUPS>(a), self.avoiding::<GROUPS>(b));
            let second = digits[0].add(self.avoiding::<GROUPS>(c), self.avoiding::<GROUPS>(d));
            let carry = digits[1].add(first, second);
            for word in 0..PLANE_WORDS {
                counts[word] += u64::from(carry.words()[word].count_ones());
            }
        }
        for &query in rest {
            pairs += self.avoiding::<GROUPS>(query).count();
        }
        pairs + digits[0].count() + 2 * digits[1].count() + 4 * counts.iter().sum::<u64>()
    }

    /// The patterns that share no diagonal with `query`.
    #[inline(always)]
    fn avoiding<const GROUPS: usize>(&self, query: u64) -> P {
        let mut patterns = self.table[0][query as usize % (1 << GROUP_BITS)];
        for group in 1..GROUPS {
            patterns = patterns
                & self.table[group][(query >> (group * GROUP_BITS)) as usize % (1 << GROUP_BITS)];
        }
        patterns
    }
}

/// For each bit, how many of [`SAMPLE`] evenly spaced masks have it.
#[inline(always)]
fn frequencies(masks: &[u64]) -> [u8; 64] {
    // Byte `j` of `sums[i]` counts bit `8 * j + i`.
    let mut sums = [0_u64; 8];
    for sample in 0..SAMPLE {
        let mask = masks[sample * masks.len() / SAMPLE];
        for i in 0..8 {
            sums[i] += mask >> i & 0x0101_0101_0101_0101;
        }
    }
    std::array::from_fn(|bit| sums[bit % 8].to_le_bytes()[bit / 8])
}
