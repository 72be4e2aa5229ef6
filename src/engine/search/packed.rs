//! A position of the search that fits in a few vector registers, for boards of up to 64 open rows.
//!
//! Each row, column and region has a *lane*: one integer of a vector, with a bit for each of its
//! free squares. So a square has a bit in its row's lane, and another in its column's. A move is
//! one AND of all the lanes with a precomputed mask, and a few vector comparisons then find every
//! forced move and dead end.
//!
//! A queen keeps its own bit. So a lane of zero is a line that can get no queen, and a lane with
//! one bit is a line that has its queen or has just one square for it. For example, a queen on 0,1
//! of an empty 4x4 board leaves the rows `0100`, `0001`, `1010` and `1011`, written with column 0
//! first. Row 1 has one bit and no queen yet, so a queen on 1,3 is forced.
//!
//! The code is generic in the type `T` of a lane and the number `N` of lanes. Lanes that the board
//! does not need are *padding*, and look like lines that already have their queen.

use super::batch::{self, BatchSearch};
use super::failures::FailureCounts;
use super::position::{Move, OnStep, Position};
use crate::context::Flow;
use crate::model::Packing;
use crate::runtime::ones;
use crate::runtime::simd::{Lane, Simd, vectorised};

/// The lanes of a board. The rows are in the first half, and the columns and then the regions in
/// the second.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes<T, const N: usize>(pub [T; N]);

/// What never changes during a search.
pub struct Tables<T, const N: usize> {
    /// For each move, the bits that survive it. First come the moves that put a queen on a square,
    /// and then one for each lane, which leaves that line empty.
    survivors: Vec<Lanes<T, N>>,
    /// For each move, the lanes that it gives a queen.
    fills: Vec<u128>,
    /// The square that each bit stands for, at `lane * BITS + bit`.
    squares: Vec<u16>,
    /// For each square, the lane of its row and its bit there.
    places: Vec<(usize, T)>,
    start: Node<T, N>,
    /// How many rows, and how many columns, may stay empty.
    spare: [u32; 2],
    /// The number of filled lanes in the rows' half, padding included, at which a node is a
    /// solution.
    goal: u32,
    /// The most moves on a path: each places a queen or leaves a line empty.
    depth: usize,
}

#[derive(Clone, Copy)]
struct Node<T, const N: usize> {
    lanes: Lanes<T, N>,
    /// A bit for each lane that has a queen or is padding.
    filled: u128,
}

impl<T: Lane, const N: usize> Tables<T, N> {
    const BITS: usize = 8 * size_of::<T>();
    const ROWS: u128 = (1 << (N / 2)) - 1;
    const ALL: u128 = !0 >> (128 - N);

    /// `None` if the board does not fit these lanes, or if it has regions and some row, column or
    /// region may stay empty. The board must have at least as many rows, and as many columns, as
    /// there are queens to add.
    pub fn new(simd: impl Simd, packing: &Packing) -> Option<Self> {
        let board = packing.groups();
        let add = packing.add();
        let rows = board.family(0);
        let columns = board.family(1);
        let regions = board.spanning().nth(2).unwrap_or_default();
        let is_full = board.spanning().all(|family| family.len() == add);
        let fits = |line: &usize| board.members(*line).len() <= Self::BITS;
        if rows.len().max(columns.len() + regions.len()) > N / 2
            || !(0..columns.end).all(|line| fits(&line))
            || !regions.is_empty() && !is_full
        {
            return None;
        }
        // A region that is too large for a lane gets none. The masks still allow it one queen at
        // most, and as there are as many queens as regions, it gets exactly one.
        let lines = (0..columns.end).chain(regions.filter(fits));
        let lane_of = |line: usize| if line < rows.end { line } else { N / 2 + line - rows.end };
        let count = board.squares().len();
        let mut start = Node { lanes: Lanes([T::of(1); N]), filled: Self::ALL };
        let mut squares = vec![0; N * Self::BITS];
        // For each square, its lane and bit in its row, its column and its region. Without a lane
        // for the region, the column's entry is repeated.
        let mut homes = vec![[(0, T::default()); 3]; count];
        for line in lines {
            let lane = lane_of(line);
            let members = board.members(line);
            let family = board.family_of(line);
            start.lanes.0[lane] = T::of(!0 >> (64 - members.len()));
            start.filled &= !(1 << lane);
            for (bit, &square) in members.iter().enumerate() {
                squares[lane * Self::BITS + bit] = square as u16;
                homes[square as usize][family..].fill((lane, T::of(1 << bit)));
            }
        }
        let everything = Lanes([!T::default(); N]);
        // For each group, diagonals included, the mask that clears all its squares. A queen's mask
        // is the AND of those of its groups, with its own bits put back.
        let mut without_line = vec![everything; board.count()];
        let mut survivors = Vec::with_capacity(count + N);
        let mut fills = vec![0; count + N];
        for (lines, homes) in board.memberships().zip(&homes) {
            for mask in lines.iter().map(|&line| line as usize) {
                for &(lane, bit) in homes {
                    without_line[mask].0[lane % N] = without_line[mask].0[lane % N] & !bit;
                }
            }
        }
        vectorised!(simd, || {
            for (square, lines) in board.memberships().enumerate() {
                let mut mask = everything;
                for &line in lines {
                    mask.keep(&without_line[line as usize]);
                }
                survivors.push(mask);
                for (lane, bit) in homes[square] {
                    survivors[square].0[lane] = bit;
                    fills[square] |= 1 << lane;
                }
            }
        });
        survivors.resize(count + N, everything);
        (0..columns.end).for_each(|line| survivors[count + lane_of(line)] = without_line[line]);
        let spare = [rows.len(), columns.len()].map(|lines| (lines - add) as u32);
        let places = homes.iter().map(|&[in_row, ..]| in_row).collect();
        let goal = (N / 2) as u32 - spare[0];
        let depth = columns.end - add;
        Some(Self { survivors, fills, squares, places, start, spare, goal, depth })
    }

    /// The square of the lowest of `bits` in `lane`.
    #[inline(always)]
    fn square(&self, lane: usize, bits: u64) -> usize {
        self.squares[lane * Self::BITS + bits.trailing_zeros() as usize].into()
    }

    /// The lanes that must get a queen, given those that are `empty`, or `None` if too many are
    /// empty. Once the rows have used up their spare lines, every other row is required, and
    /// likewise for the columns.
    #[inline(always)]
    fn required(&self, empty: u128) -> Option<u128> {
        if self.spare == [0, 0] {
            return (empty == 0).then_some(Self::ALL);
        }
        let mut required = 0;
        for (lanes, spare) in [(Self::ROWS, self.spare[0]), (Self::ALL ^ Self::ROWS, self.spare[1])]
        {
            if spare.checked_sub((empty & lanes).count_ones())? == 0 {
                required |= lanes & !empty;
            }
        }
        Some(required)
    }
}

/// On a board that suits the batch search, look-ahead pays at nodes with more free squares than
/// this.
const LOOK_AHEAD_SQUARES: u64 = 176;
/// The size of a subtree grows with about this power of the mean number of free squares in a line.
const GROWTH: u32 = 13;
/// The tightness of a lane with one bit. It is the unit of a fixed-point sum.
const TIGHT: u32 = 1 << 14;

impl<T: Lane, const N: usize> Lanes<T, N> {
    /// How constrained the board is: the sum over the lanes of [`TIGHT`] divided by their number of
    /// bits. A lane with no bit counts eight times [`TIGHT`].
    #[inline(always)]
    fn tightness(&self) -> u32 {
        let mut total = 0;
        for lane in 0..N {
            let share = TIGHT as f32 / f32::from(self.0[lane].count()).max(0.125);
            // Adding 2^23 leaves a rounded integer in the low bits, and vectorises where a cast
            // does not.
            total += (share + 8_388_608.0).to_bits() & 0x7f_ffff;
        }
        total
    }

    #[inline(always)]
    fn keep(&mut self, mask: &Self) {
        for lane in 0..N {
            self.0[lane] = self.0[lane] & mask.0[lane];
        }
    }
}

/// A [`Position`] on lanes. It keeps a copy of each node on the path, so to undo a move costs
/// nothing.
#[derive(Clone)]
pub struct Packed<'a, S: Simd, T, const N: usize> {
    simd: S,
    tables: &'a Tables<T, N>,
    /// The nodes from the root to the current one, which is at `depth`, and room for the deeper
    /// ones.
    path: Vec<Node<T, N>>,
    depth: usize,
    nodes: u64,
    failures: FailureCounts,
    /// What a square of each lane costs when lanes are compared for branching. See
    /// [`FailureCounts`].
    prices: [u16; N],
    batch: Option<BatchSearch<'a, S>>,
}

/// The moves that are still to try on the lane that a node branches on.
pub struct Choices {
    lane: u8,
    /// The untried squares of the lane, rotated right by `turn`, so that the salt decides which
    /// comes first.
    bits: u64,
    turn: u8,
    may_stay_empty: bool,
}

impl<'a, S: Simd, T: Lane, const N: usize> Packed<'a, S, T, N> {
    /// `None` if the forced moves alone end in a failure.
    pub fn new(
        simd: S,
        tables: &'a Tables<T, N>,
        batch: Option<BatchSearch<'a, S>>,
    ) -> Option<Self> {
        let path = vec![tables.start; tables.depth + 2];
        let prices = [FailureCounts::USUAL_PRICE; N];
        let mut packed = Self {
            simd,
            tables,
            path,
            depth: 0,
            nodes: 0,
            failures: FailureCounts::new(N),
            prices,
            batch,
        };
        packed.settle(tables.start.lanes, tables.start.filled, 0).then_some(packed)
    }

    /// Places every forced queen, as unit propagation would, and stores the resulting node at
    /// `depth` of the path. Returns `false` at a dead end.
    #[inline(always)]
    fn settle(&mut self, mut lanes: Lanes<T, N>, mut filled: u128, depth: usize) -> bool {
        let tables = self.tables;
        let slot = &mut self.path[depth];
        loop {
            // The lookup by index below reads this stored copy, so that `lanes` itself can stay in
            // registers.
            slot.lanes = lanes;
            let (empty, single) = self.simd.sparse_lanes(&lanes.0);
            let Some(required) = tables.required(empty) else {
                self.failures.charge(empty.trailing_zeros() as usize);
                return false;
            };
            let forced = single & required & !filled & Tables::<T, N>::ALL;
            if forced == 0 {
                slot.filled = filled;
                return true;
            }
            let lane = forced.trailing_zeros() as usize % N;
            let square = tables.square(lane, slot.lanes.0[lane].into());
            lanes.keep(&tables.survivors[square]);
            filled |= tables.fills[square];
            self.nodes += 1;
        }
    }

    /// The lane to branch on when every lane must get a queen. Among those with two squares or
    /// more, it has the lowest cost, which is its price times its squares beyond the first.
    #[inline(always)]
    fn tightest_of_full_board(&self) -> usize {
        let lanes = &self.path[self.depth].lanes.0;
        let mut best = u32::MAX;
        for lane in 0..N {
            // A lane with its queen has one bit, so the last subtraction wraps its cost round to
            // the maximum.
            let cost =
                lanes[lane].count().wrapping_sub(1).wrapping_mul(self.prices[lane]).wrapping_sub(1);
            best = best.min(u32::from(cost) << 8 | lane as u32);
        }
        best as usize & 0xff
    }

    /// The lane whose moves together promise the smallest subtrees. This costs about as much as a
    /// hundred nodes.
    ///
    /// It tries a queen on each free square, and estimates the size of its subtree from the
    /// harmonic mean of the squares that are left in each open line, to the power [`GROWTH`]. That
    /// size is added to the queen's row and to its column.
    #[inline(always)]
    fn best_by_looking_ahead(&self) -> usize {
        let node = &self.path[self.depth];
        let decided = node.filled.count_ones() * TIGHT;
        let now = (node.lanes.tightness() - decided) as f32;

        let mut sizes = [0.0_f32; N];
        for (lane, bits) in self.row_lanes(false) {
            for bit in ones(bits.into()) {
                let square = self.tables.square(lane, 1 << bit);
                let mut after = node.lanes;
                after.keep(&self.tables.survivors[square]);
                let loosened = now / (after.tightness() - decided - 2 * TIGHT + 1) as f32;
                // `powi` may round differently on another machine, and all shards must branch
                // alike.
                let size = (0..GROWTH).fold(1.0, |size, _| size * loosened);
                sizes[lane] += size;
                sizes[(127 - self.tables.fills[square].leading_zeros()) as usize] += size;
            }
        }
        let open = (0..N).filter(|lane| node.filled >> lane & 1 == 0);
        open.min_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).unwrap_or(0)
    }

    /// The lane to branch on, and whether leaving it empty is one of the branches.
    #[inline(always)]
    fn tightest(&self) -> (usize, bool) {
        if self.tables.spare == [0, 0] {
            let is_high = self.batch.is_some() && self.free_squares() > LOOK_AHEAD_SQUARES;
            let lane =
                if is_high { self.best_by_looking_ahead() } else { self.tightest_of_full_board() };
            return (lane, false);
        }
        let node = &self.path[self.depth];
        let (empty, _) = self.simd.sparse_lanes(&node.lanes.0);
        let required = self.tables.required(empty).unwrap_or(0);
        // Branching on a line that may stay empty prunes little, so any line that needs a queen
        // comes first.
        let live = Tables::<T, N>::ALL & !empty & !node.filled;
        let may_stay_empty = live & required == 0;
        let candidates = if may_stay_empty { live } else { live & required };
        let lanes =
            ones(candidates as u64).chain(ones((candidates >> 64) as u64).map(|lane| lane + 64));
        (lanes.min_by_key(|&lane| node.lanes.0[lane % N].count()).unwrap_or(0), may_stay_empty)
    }

    /// The number and bits of each row's lane that has a queen, if `filled`, or else of each that
    /// has none.
    #[inline(always)]
    fn row_lanes(&self, filled: bool) -> impl Iterator<Item = (usize, T)> {
        let node = &self.path[self.depth];
        let rows = if filled { node.filled & !self.tables.start.filled } else { !node.filled };
        ones((rows & Tables::<T, N>::ROWS) as u64).map(|lane| (lane, node.lanes.0[lane % N]))
    }
}

impl<S: Simd, T: Lane, const N: usize> Position for Packed<'_, S, T, N> {
    type Choices = Choices;

    #[inline(always)]
    fn play(&mut self, Move(step): Move) -> bool {
        let mut lanes = self.path[self.depth].lanes;
        lanes.keep(&self.tables.survivors[step as usize]);
        let filled = self.path[self.depth].filled | self.tables.fills[step as usize];
        self.nodes += u64::from(self.tables.fills[step as usize] != 0);
        let alive = self.settle(lanes, filled, self.depth + 1);
        self.depth += usize::from(alive);
        alive
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.depth -= 1;
    }

    fn nodes(&mut self) -> &mut u64 {
        &mut self.nodes
    }

    #[inline(always)]
    fn missing(&self) -> usize {
        (self.tables.goal - (self.path[self.depth].filled & Tables::<T, N>::ROWS).count_ones())
            as usize
    }

    #[inline(always)]
    fn choices(&mut self, salt: u32) -> Choices {
        let (lane, may_stay_empty) = self.tightest();
        let bits: u64 = self.path[self.depth].lanes.0[lane % N].into();
        let turn = ((salt >> 16) * (64 - bits.leading_zeros())) >> 16;
        let bits = bits.rotate_right(turn);
        Choices { lane: lane as u8, bits, turn: turn as u8, may_stay_empty }
    }

    #[inline(always)]
    fn next(&self, choices: &mut Choices) -> Option<Move> {
        let lane = usize::from(choices.lane);
        if choices.bits == 0 {
            let stay_empty = Move((self.tables.fills.len() - N + lane) as u32);
            return std::mem::take(&mut choices.may_stay_empty).then_some(stay_empty);
        }
        let bit = choices.bits & choices.bits.wrapping_neg();
        choices.bits ^= bit;
        Some(Move(self.tables.square(lane, bit.rotate_left(choices.turn.into())) as u32))
    }

    #[inline(always)]
    fn free_squares(&self) -> u64 {
        self.row_lanes(false).map(|(_, bits)| u64::from(bits.count())).sum()
    }

    fn is_free(&self, square: u32) -> bool {
        let node = &self.path[self.depth];
        let (lane, bit) = self.tables.places[square as usize];
        node.lanes.0[lane] & bit == bit && node.filled >> lane & 1 == 0
    }

    #[inline(always)]
    fn shortcut(&mut self, report: OnStep<'_>) -> Option<Flow> {
        if self.batch.is_none() || !batch::SQUARES.contains(&self.free_squares()) {
            return None;
        }
        let mut free = Vec::with_capacity(super::BATCH_SQUARES);
        for (lane, bits) in self.row_lanes(false) {
            free.extend(ones(bits.into()).map(|bit| self.tables.square(lane, 1 << bit) as u32));
        }
        self.batch.as_mut()?.explore(&free, report)
    }

    fn grain(&self) -> u64 {
        if self.batch.is_some() { batch::GRAIN } else { 0 }
    }

    fn queens(&self, squares: &mut Vec<u32>) {
        squares.extend(
            self.row_lanes(true).map(|(lane, bits)| self.tables.square(lane, bits.into()) as u32),
        );
    }

    #[inline(always)]
    fn learn(&mut self) {
        self.failures.update(&mut self.prices);
    }

    fn pace(&self) -> u64 {
        1024
    }

    #[inline(always)]
    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        vectorised!(self.simd, || work(self))
    }
}
