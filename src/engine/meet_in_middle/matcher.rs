//! Counts the disjoint pairs between two lists of masks, which is the counter's innermost loop.
//!
//! The masks of the shorter list are the *patterns*, and those of the longer one the *queries*. To
//! avoid comparing them pair by pair, the patterns are taken in *blocks* of 512 and bit-sliced.
//! That gives a [`Plane`] for each diagonal, which says which patterns avoid it. The patterns that
//! are disjoint from a query are then the AND of the planes of the query's diagonals. For example,
//! if the planes of diagonals 0 and 2 are `1100` and `1010`, a query with just those diagonals
//! gives `1000`: only the first pattern fits it.
//!
//! Most of those ANDs are done in advance, by the Method of Four Russians. The diagonals are cut
//! into *chunks* of six, and a table holds the AND for each of the 64 subsets of each chunk. A
//! query then costs one load for each chunk and a few additions, and the table stays in the L1
//! cache while every query goes by.
//!
//! Before that, a *sieve* rules out most pairs. It picks a diagonal that is common in both lists,
//! and gathers the patterns that have it into whole blocks. Those blocks need only meet the queries
//! that lack it.

use itertools::izip;

use super::quadrant::Masks;
use crate::runtime::Stopped;
use crate::runtime::simd::{
    PLANE_BITS, PLANE_WORDS, Plane, Sieve, Simd, keep_in_order, transpose, vectorised,
};

const BLOCK: usize = PLANE_BITS;
const CHUNK_BITS: usize = 6;
const MAX_CHUNKS: usize = 64_usize.div_ceil(CHUNK_BITS);
/// How many masks of each list are looked at to choose the sieve's next diagonal.
const SAMPLE: usize = 128;
/// With fewer queries than this, a table costs more than comparing each pair.
const FEW_QUERIES: usize = 16;
/// The work between two checks on whether to stop, about a millisecond. One query against one block
/// counts 1.
const WORK_BETWEEN_LOOKS: usize = 1 << 20;

pub struct Matcher<P> {
    /// The number of crossing diagonals, which have the lowest bits of a mask.
    bits: usize,
    /// For each chunk and each subset of its diagonals, the patterns of the current block that
    /// avoid them all.
    table: Box<[[P; 1 << CHUNK_BITS]; MAX_CHUNKS]>,
    /// Lists that the sieve has finished with, kept for their memory.
    spare_lists: Vec<Masks>,
    /// The work since the last check on whether to stop.
    work: usize,
}

impl<P: Plane> Matcher<P> {
    /// A matcher for lists in which a mask of one can share only its lowest `bits` with a mask of
    /// the other.
    pub fn new(simd: impl Simd<Plane = P>, bits: u32) -> Self {
        let table = Box::new([[simd.plane([0; PLANE_WORDS]); 1 << CHUNK_BITS]; MAX_CHUNKS]);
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
        // The shorter list becomes the patterns, as those cost more: they are sifted and put into
        // tables.
        if patterns.len() > queries.len() {
            (patterns, queries) = (queries, patterns);
        }
        self.sieve(simd, patterns, queries, must_stop)
    }

    /// Counts the disjoint pairs. It splits the patterns on a diagonal and recurses for as long as
    /// that saves work, and then matches them block by block.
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
                // A part-filled block costs as much as a full one, so the remainder joins the other
                // patterns.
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

    /// The bit of the diagonal on which a sieve promises to save the most work, if any saves
    /// enough. The saving is estimated from samples, as the blocks of patterns that have the
    /// diagonal times the queries that do.
    #[inline(always)]
    fn best_diagonal(&self, patterns: &[u64], queries: &[u64]) -> Option<u64> {
        if patterns.len() <= BLOCK + BLOCK / 4 || queries.len() < SAMPLE {
            return None;
        }
        let in_patterns = frequencies(patterns);
        let in_queries = frequencies(queries);
        let mut best = None;
        let mut best_saving = SAMPLE / 8;
        for bit in 0..self.bits {
            // The sampled count is lowered by a margin, as a sieve that falls short of a block
            // saves nothing.
            let blocks =
                usize::from(in_patterns[bit].saturating_sub(4)) * patterns.len() / (SAMPLE * BLOCK);
            let saving = blocks * usize::from(in_queries[bit]);
            if saving > best_saving {
                best = Some(1 << bit);
                best_saving = saving;
            }
        }
        best
    }

    /// Counts the disjoint pairs between at most 512 patterns and the queries.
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
        match self.bits.div_ceil(CHUNK_BITS) {
            0..=4 => self.look_up::<4>(queries),
            5 => self.look_up::<5>(queries),
            6 => self.look_up::<6>(queries),
            7 => self.look_up::<7>(queries),
            8 => self.look_up::<8>(queries),
            9 => self.look_up::<9>(queries),
            _ => self.look_up::<MAX_CHUNKS>(queries),
        }
    }

    /// Bit-slices `block`, and fills the table from its planes.
    #[inline(always)]
    fn fill_table(&mut self, block: &[u64]) {
        let mut padded = [[0; PLANE_WORDS]; 64];
        padded.as_flattened_mut()[..block.len()].copy_from_slice(block);
        let none = self.table[0][0].splat(0);
        let mut diagonals = [none; MAX_CHUNKS * CHUNK_BITS];
        let first = diagonals.first_chunk_mut().expect("the chunks cover a word");
        transpose(
            first,
            #[inline(always)]
            |i| none.with_words(padded[i]),
        );
        let present = none.first(block.len());
        // Fill as many chunks as `match_block` tells `look_up` to read, even those past the last
        // crossing bit.
        let chunks = match self.bits.div_ceil(CHUNK_BITS) {
            10 => MAX_CHUNKS,
            chunks => chunks.max(4),
        };
        for chunk in 0..chunks {
            let table = &mut self.table[chunk];
            table[0] = present;
            for bit in 0..CHUNK_BITS {
                let avoiding = diagonals[chunk * CHUNK_BITS + bit].not();
                for set in 0..1 << bit {
                    table[set + (1 << bit)] = table[set] & avoiding;
                    keep_in_order();
                }
            }
        }
    }

    /// Counts the pairs of a query and a pattern in the table that are disjoint.
    #[inline(always)]
    fn look_up<const CHUNKS: usize>(&self, queries: &[u64]) -> u64 {
        // This is a Harley-Seal population count. `digits` holds the lowest two binary digits of
        // each pattern's count, and only the carry out of them is counted. So four queries need one
        // population count, not four.
        let mut digits = [self.table[0][0].splat(0); 2];
        let (fours, rest) = queries.as_chunks();
        let mut counts = [0_u64; PLANE_WORDS];
        let mut pairs = 0;
        for &[a, b, c, d] in fours {
            keep_in_order();
            let first = digits[0].add(self.avoiding::<CHUNKS>(a), self.avoiding::<CHUNKS>(b));
            let second = digits[0].add(self.avoiding::<CHUNKS>(c), self.avoiding::<CHUNKS>(d));
            let carry = digits[1].add(first, second);
            for word in 0..PLANE_WORDS {
                counts[word] += u64::from(carry.words()[word].count_ones());
            }
        }
        for &query in rest {
            pairs += self.avoiding::<CHUNKS>(query).count();
        }
        pairs + digits[0].count() + 2 * digits[1].count() + 4 * counts.iter().sum::<u64>()
    }

    /// The patterns that share no diagonal with `query`.
    #[inline(always)]
    fn avoiding<const CHUNKS: usize>(&self, query: u64) -> P {
        let mut patterns = self.table[0][query as usize % (1 << CHUNK_BITS)];
        for chunk in 1..CHUNKS {
            patterns = patterns
                & self.table[chunk][(query >> (chunk * CHUNK_BITS)) as usize % (1 << CHUNK_BITS)];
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
