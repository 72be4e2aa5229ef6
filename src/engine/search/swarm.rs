//! The bottom of the search on a dense board within 32 by 32, sixteen nodes to a vector.
//!
//! One node at a time, most of the search's time goes on mispredicted branches and on waiting for
//! the last result. Here a node is just its open lines, and nothing depends on one node alone: the
//! pending nodes wait on a stack, and a step takes a batch from the top, gives each its next queen,
//! finds each child's tightest line, and packs the survivors back on. The paths are not kept, so
//! the swarm only counts solutions; the caller goes down to one that it knows to be there.

use itertools::Itertools;

use crate::board::{Direction, Incidence};
use crate::engine::simd::{LANES, Simd, Words};

/// A subtree with no more free squares than this takes a few milliseconds at most.
pub const MAX_SQUARES: u64 = 176;
/// With fewer queens missing, or fewer squares in a row at the root, the lanes stay mostly empty.
pub const MIN_QUEENS: usize = 9;
const MIN_SQUARES_IN_A_ROW: usize = 9;

/// Vectors in a batch: enough that reading the stack does not wait for the last writes to it.
const BATCH: usize = 8;

/// The fields of a node are its open rows, its open columns, two words of open sums (numbered
/// `row + col`), two of open differences (`31 - row + col`), the line to branch on (a row, or 32
/// plus a column), and the squares of that line that are still to try.
const ROWS: usize = 0;

const LINE: usize = 6;
const UNTRIED: usize = 7;
const FIELDS: usize = 8;

/// A line's key is its number of squares, then its distance from the centre, then its number. The
/// least is the one to branch on: central queens take the most squares from others.
const COUNT_SHIFT: u32 = 12;
const DISTANCE_SHIFT: u32 = 6;

#[derive(Clone)]
pub struct Swarm {
    /// The row and column of each square, from the top left of those that there are.
    squares: Vec<(u32, u32)>,
    /// The squares of each row, and of each column.
    free: [[u32; 32]; 2],
    /// The columns up to the centre.
    left_half: u32,
    column_keys: [u32; 32],
    /// For each row: its number, 31 less that, its bit and its key. Vectors load these for less than
    /// it costs to compute them.
    row_constants: [[u32; 4]; 32],
    /// A list for each field.
    stack: [Vec<u32>; FIELDS],
}

/// What was found below a node.
#[derive(Clone, Copy, Default)]
pub struct Yield {
    pub solutions: u64,
    pub placements: u64,
}

impl Swarm {
    /// `None` unless every row and column of `board` must get a queen, and it is small and dense.
    pub fn new(board: &Incidence, add: usize) -> Option<Self> {
        let (top, bottom) =
            board.squares().iter().map(|square| square.row).minmax().into_option()?;
        let (left, right) =
            board.squares().iter().map(|square| square.col).minmax().into_option()?;
        let is_full =
            Direction::STRAIGHT.iter().all(|&direction| board.lines(direction).len() == add);
        if !is_full
            || bottom - top >= 32
            || right - left >= 32
            || board.squares().len() < MIN_SQUARES_IN_A_ROW * add
        {
            return None;
        }
        let squares = board
            .squares()
            .iter()
            .map(|square| ((square.row - top) as u32, (square.col - left) as u32))
            .collect_vec();
        let mut free = [[0; 32]; 2];
        for &(row, col) in &squares {
            free[0][row as usize] |= 1 << col;
            free[1][col as usize] |= 1 << row;
        }
        let key =
            |line: u32, last: usize| (2 * line).abs_diff(last as u32) << DISTANCE_SHIFT | line;
        let constants = |row: u32| [row, 31 - row, 1 << row, key(row, bottom - top)];
        Some(Self {
            squares,
            free,
            left_half: (2 << ((right - left) / 2)) - 1,
            column_keys: std::array::from_fn(|col| key(col as u32, right - left) | 32),
            row_constants: std::array::from_fn(|row| constants(row as u32)),
            stack: Default::default(),
        })
    }

    /// Counts the ways to finish the board from `queens`. With `any`, stops soon after the first.
    pub fn count(&mut self, simd: impl Simd, queens: &[u32], any: bool) -> Yield {
        let [mut cols, mut rows] =
            self.free.map(|lines| lines.iter().fold(0, |all, line| all | line));
        let (mut sums, mut differences) = (u64::MAX, u64::MAX);
        for &queen in queens {
            let (row, col) = self.squares[queen as usize];
            (rows, cols) = (rows & !(1 << row), cols & !(1 << col));
            (sums, differences) =
                (sums & !(1 << (row + col)), differences & !(1 << (31 - row + col)));
        }
        let root = [
            rows,
            cols,
            sums as u32,
            (sums >> 32) as u32,
            differences as u32,
            (differences >> 32) as u32,
            0,
            0,
        ];
        simd.run(
            #[inline(always)]
            || self.run(simd, root, any),
        )
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, root: [u32; FIELDS], any: bool) -> Yield {
        let mut found = Yield::default();
        let mut children = [([simd.words([0; LANES]); FIELDS], 0_u16); BATCH];
        for field in 0..FIELDS {
            children[0].0[field] = simd.words([root[field]; LANES]);
        }
        children[0].1 = 1;
        let (mut top, mut vectors) = (0, 1);
        loop {
            if self.stack[0].len() < top + (BATCH + 1) * LANES {
                self.grow(top);
            }
            for vector in 0..vectors {
                let (mut node, valid) = children[vector];
                let unfinished = node[ROWS].nonzero_lanes() & valid;
                found.solutions += u64::from((valid & !unfinished).count_ones());
                self.branch(&mut node, root[ROWS]);
                top += self.push(&node, unfinished, top);
            }
            if top == 0 || any && found.solutions > 0 {
                return found;
            }

            let (end, taken) = (top, top.min(BATCH * LANES));
            (top, vectors) = (end - taken, taken.div_ceil(LANES));
            found.placements += taken as u64;
            for vector in 0..vectors {
                let at = end - taken + vector * LANES;
                let valid = ((1_u32 << (end - at).min(LANES)) - 1) as u16;
                let mut parent = [simd.words([0; LANES]); FIELDS];
                for field in 0..FIELDS {
                    parent[field] = simd.words(*self.vector_at(field, at));
                }
                children[vector] = (next_child(&mut parent), valid);
                // This overwrites nothing that is still to be read, as `top` is at most `at`.
                top += self.push(&parent, valid, top);
            }
        }
    }

    #[cold]
    fn grow(&mut self, top: usize) {
        self.stack.iter_mut().for_each(|list| list.resize(2 * (top + (BATCH + 1) * LANES), 0));
    }

    #[inline(always)]
    fn vector_at(&mut self, field: usize, at: usize) -> &mut [u32; LANES] {
        self.stack[field][at..].first_chunk_mut().expect("the stack is grown ahead of each batch")
    }

    /// Puts those of the `wanted` nodes that have a square to try on the stack. Says how many.
    #[inline(always)]
    fn push(&mut self, nodes: &[impl Words; FIELDS], wanted: u16, top: usize) -> usize {
        let kept = nodes[UNTRIED].nonzero_lanes() & wanted;
        for field in 0..FIELDS {
            nodes[field].pack(kept, self.vector_at(field, top));
        }
        kept.count_ones() as usize
    }

    /// Sets each node's tightest line and its squares, of which a dead end has none. Only `rows` can
    /// be open. Columns are counted up to three on the way, which is cheaper than a pass of their own.
    #[inline(always)]
    fn branch<W: Words>(&self, node: &mut [W; FIELDS], mut rows: u32) {
        let [open_rows, open_cols, sums, high_sums, differences, high_differences, ..] = *node;
        let splat = |word| open_rows.with_lanes([word; LANES]);
        let (mut best, mut once, mut twice, mut thrice) = (splat(!0), splat(0), splat(0), splat(0));
        while rows != 0 {
            let row = rows.trailing_zeros() as usize % 32;
            rows &= rows - 1;
            let [number, complement, bit, key] = self.row_constants[row];
            let is_closed = (open_rows & splat(bit)).zeros();
            let diagonals = sums.window(high_sums, splat(number))
                & differences.window(high_differences, splat(complement));
            let free = (diagonals & open_cols & splat(self.free[0][row])).without(is_closed);
            (thrice, twice, once) = (thrice | twice & free, twice | once & free, once | free);
            best = best.min(
                free.map(u32::count_ones).shifted(splat(COUNT_SHIFT)) | splat(key) | is_closed,
            );
        }

        let (singles, doubles) = (open_cols.without(twice), open_cols.without(thrice));
        let tightest = singles.zeros().choose(doubles, singles);
        let count = singles.zeros().choose(splat(2 << COUNT_SHIFT), splat(1 << COUNT_SHIFT));
        // The nearest to the centre on either side of it.
        let (left, right) =
            (tightest & splat(self.left_half), tightest.without(splat(self.left_half)));
        for cols in [left, right.without(right + splat(!0))] {
            best = best
                .min((cols.highest() & splat(31)).pick(&self.column_keys) | count | cols.zeros());
        }

        let (number, is_row) = (best & splat(31), (best & splat(32)).zeros());
        let of_row = open_cols
            & number.pick(&self.free[0])
            & differences.window(high_differences, number ^ splat(31));
        let of_column = open_rows
            & number.pick(&self.free[1])
            & differences.window(high_differences, number).map(u32::reverse_bits);
        let no_empty_column = open_cols.without(once).zeros();
        node[LINE] = best & splat(63);
        node[UNTRIED] =
            is_row.choose(of_row, of_column) & sums.window(high_sums, number) & no_empty_column;
    }
}

/// Takes an untried square from each node, and gives the nodes with a queen there.
#[inline(always)]
fn next_child<W: Words>(parent: &mut [W; FIELDS]) -> [W; FIELDS] {
    let mut child = *parent;
    let position = parent[UNTRIED].highest();
    let splat = |word| position.with_lanes([word; LANES]);
    parent[UNTRIED] = parent[UNTRIED].without(splat(1).shifted(position));
    let (number, is_row) = (parent[LINE] & splat(31), (parent[LINE] & splat(32)).zeros());
    let (row, col) = (is_row.choose(number, position), is_row.choose(position, number));
    let (sum, difference) = (row + col, (row ^ splat(31)) + col);
    let bits = [row, col, sum, sum ^ splat(32), difference, difference ^ splat(32)];
    for field in 0..LINE {
        child[field] = child[field].without(splat(1).shifted(bits[field]));
    }
    child
}
