//! Counting the disjoint pairs between two lists of masks, the patterns and the queries.
//!
//! Patterns are taken 512 at a time and turned on their side, so that one vector says which of them
//! avoid a diagonal. For each group of six diagonals, all 64 ANDs of those vectors are tabled. A
//! query is then one load for each group and a population count, and the table stays in the first
//! level of cache while every query goes by.
//!
//! Before that, a sieve takes most pairs out: whole blocks of patterns that share a diagonal need
//! only meet the queries that lack it.

use std::ops::ControlFlow;

use super::quadrant::Masks;
use crate::engine::simd::{Sieve, Simd, keep_in_order};

const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;
const GROUP_BITS: usize = 6;
const MAX_GROUPS: usize = 64_usize.div_ceil(GROUP_BITS);
/// How many masks of each list are looked at to choose the sieve's next diagonal.
const SAMPLE: usize = 128;
/// With fewer queries than this, a table costs more than comparing each pair.
const FEW_QUERIES: usize = 16;
/// About a millisecond of work, in queries that have met a block.
const WORK_BETWEEN_LOOKS: usize = 1 << 20;

/// A bit for each pattern of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slice([u64; WORDS]);

pub struct Matcher {
    bits: usize,
    /// For each group and each set of its diagonals, the patterns that avoid them all.
    table: Box<[[Slice; 1 << GROUP_BITS]; MAX_GROUPS]>,
    spare_lists: Vec<Masks>,
    work: usize,
}

impl Matcher {
    /// Only the lowest `bits` of a mask can clash.
    pub fn new(bits: u32) -> Self {
        let table = Box::new([[Slice([0; WORDS]); 1 << GROUP_BITS]; MAX_GROUPS]);
        Self { bits: bits as usize, table, spare_lists: Vec::new(), work: 0 }
    }

    /// Breaks if `must_stop`.
    pub fn count_disjoint(
        &mut self,
        simd: impl Simd,
        lists: &[Masks; 2],
        must_stop: &dyn Fn() -> bool,
    ) -> ControlFlow<(), u64> {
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
    ) -> ControlFlow<(), u64> {
        if let Some(bit) = simd.run(
            #[inline(always)]
            || self.best_diagonal(patterns, queries),
        ) {
            let [mut with, mut others, mut lacking] =
                [(); 3].map(|()| self.spare_lists.pop().unwrap_or_default());
            let whole_blocks = simd.run(
                #[inline(always)]
                || {
                    for (list, source, want) in [
                        (&mut with, patterns, bit),
                        (&mut others, patterns, 0),
                        (&mut lacking, queries, 0),
                    ] {
                        list.clear();
                        list.extend(simd, source, Sieve { test: bit, want, add: 0 });
                    }
                    // A part-filled block costs as much as a full one, so the remainder is moved.
                    let whole_blocks = with.as_slice().len() / BLOCK * BLOCK;
                    others.extend(
                        simd,
                        &with.as_slice()[whole_blocks..],
                        Sieve { test: 0, want: 0, add: 0 },
                    );
                    whole_blocks
                },
            );
            let mut pairs = None;
            if whole_blocks > 0 && lacking.as_slice().len() < queries.len() {
                let sifted = self.sieve(
                    simd,
                    &with.as_slice()[..whole_blocks],
                    lacking.as_slice(),
                    must_stop,
                )?;
                pairs = Some(sifted + self.sieve(simd, others.as_slice(), queries, must_stop)?);
            }
            self.spare_lists.extend([lacking, others, with]);
            if let Some(pairs) = pairs {
                return ControlFlow::Continue(pairs);
            }
        }
        let mut pairs = 0;
        for block in patterns.chunks(BLOCK) {
            self.work += queries.len() + BLOCK;
            if self.work > WORK_BETWEEN_LOOKS && std::mem::take(&mut self.work) > 0 && must_stop() {
                return ControlFlow::Break(());
            }
            pairs += simd.run(
                #[inline(always)]
                || self.match_block(block, queries),
            );
        }
        ControlFlow::Continue(pairs)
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
        let mut slices = [Slice([0; WORDS]); MAX_GROUPS * GROUP_BITS];
        let mut present = Slice([0; WORDS]);
        let mut padded = [0; BLOCK];
        padded[..block.len()].copy_from_slice(block);
        for i in 0..64 {
            slices[i].0.copy_from_slice(&padded[i * WORDS..][..WORDS]);
        }
        for word in 0..WORDS {
            present.0[word] = ((1_u128 << ((block.len() + WORDS - 1 - word) / WORDS)) - 1) as u64;
        }
        // Transposes eight 64 by 64 matrices at once, by swapping ever smaller corners.
        swap_corners::<32>(&mut slices);
        swap_corners::<16>(&mut slices);
        swap_corners::<8>(&mut slices);
        swap_corners::<4>(&mut slices);
        swap_corners::<2>(&mut slices);
        swap_corners::<1>(&mut slices);
        let groups = match self.bits.div_ceil(GROUP_BITS) {
            10 => MAX_GROUPS,
            groups => groups.max(4),
        };
        for group in 0..groups {
            let table = &mut self.table[group];
            table[0] = present;
            for bit in 0..GROUP_BITS {
                let taken = slices[group * GROUP_BITS + bit];
                for set in 0..1 << bit {
                    let mut avoiding = table[set];
                    for word in 0..WORDS {
                        avoiding.0[word] &= !taken.0[word];
                    }
                    table[set + (1 << bit)] = avoiding;
                    keep_in_order();
                }
            }
        }
    }

    #[inline(always)]
    fn look_up<const GROUPS: usize>(&self, queries: &[u64]) -> u64 {
        let mut counts = [0_u64; WORDS];
        for &query in queries {
            keep_in_order();
            let mut disjoint = [!0; WORDS];
            for group in 0..GROUPS {
                let avoiding = &self.table[group]
                    [(query >> (group * GROUP_BITS)) as usize % (1 << GROUP_BITS)];
                for word in 0..WORDS {
                    disjoint[word] &= avoiding.0[word];
                }
            }
            for word in 0..WORDS {
                counts[word] += u64::from(disjoint[word].count_ones());
            }
        }
        counts.iter().sum()
    }
}

#[inline(always)]
fn swap_corners<const SIZE: usize>(slices: &mut [Slice; MAX_GROUPS * GROUP_BITS]) {
    let low_bits = u64::MAX / ((1 << SIZE) + 1);
    for pair in 0..32 {
        let i = pair / SIZE * 2 * SIZE + pair % SIZE;
        let (mut upper, mut lower) = (slices[i], slices[i + SIZE]);
        for word in 0..WORDS {
            let differing = (upper.0[word] >> SIZE ^ lower.0[word]) & low_bits;
            upper.0[word] ^= differing << SIZE;
            lower.0[word] ^= differing;
        }
        (slices[i], slices[i + SIZE]) = (upper, lower);
        keep_in_order();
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
