//! Which lines of a board are open and which squares are free, without a list of the squares.
//!
//! A line is *open* if it has room for a queen and is not excluded. A square is *free* if it is not
//! blocked, not on an excluded diagonal, not attacked, and not in a line or region that has all its
//! stars. Side constraints play no part here.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::families::{Families, Family};
use crate::board::{Line, Problem, Shape, Square};
use crate::runtime::ones;

/// The open lines of a board as bits, in memory linear in its side.
///
/// Both kinds of diagonal are numbered so that they rise with the column. So 64 neighbouring
/// squares of a row lie on 64 neighbouring bits of each kind, and one AND of three words says which
/// are free.
#[derive(Clone)]
pub(crate) struct Open<'a> {
    shape: Shape,
    rows: Bits,
    cols: Bits,
    sums: Bits,
    differences: Bits,
    blocked: &'a [Square],
    /// The positions of the words of `cols` that have an open column before any queen is added. On
    /// a nearly full board, a row is searched in these few words alone.
    col_words: Vec<usize>,
    /// `None` if queens attack only along whole lines.
    others: Option<Box<Others>>,
}

/// The groups that are not whole lines, such as regions and the stretches between walls.
#[derive(Clone)]
struct Others {
    families: Arc<Families>,
    /// Each such family, with its position among them all and the queens that a part of it holds.
    limits: Arc<[(usize, Family, usize)]>,
    /// The number of queens in each group or quota, by the position of its family and its key
    /// there.
    queens: FxHashMap<(usize, isize), usize>,
}

impl Others {
    fn new(problem: &Problem) -> Self {
        let families = Arc::new(Families::of(problem));
        let limits = (families.with_limits().enumerate())
            .filter(|(_, (family, _))| !matches!(family, Family::Lines(_)))
            .map(|(position, (family, limit))| (position, family, limit))
            .collect();
        Self { families, limits, queens: FxHashMap::default() }
    }

    /// Whether each of these that holds `square` has room for a queen.
    #[inline(never)]
    fn admit(&self, square: Square) -> bool {
        self.limits.iter().all(|&(position, family, limit)| {
            self.queens.get(&(position, self.families.key(family, square))) < Some(&limit)
        })
    }
}

impl<'a> Open<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let shape @ Shape { height, width } = problem.shape();
        let mut open = Self {
            shape,
            rows: Bits::ones(height),
            cols: Bits::ones(width),
            sums: Bits::ones(height + width),
            differences: Bits::ones(height + width),
            blocked: problem.blocked(),
            col_words: Vec::new(),
            others: (!problem.board().has_only_lines()).then(|| Box::new(Others::new(problem))),
        };
        problem.queens().iter().for_each(|&queen| open.place(queen));
        problem.excluded().iter().for_each(|&line| open.close(line));
        open.col_words = (0..width.div_ceil(64)).filter(|&word| open.cols.0[word] != 0).collect();
        open
    }

    /// Puts a queen on the board, which closes its groups.
    pub fn place(&mut self, queen: Square) {
        self.set_groups(queen, false);
    }

    pub fn close(&mut self, line: Line) {
        self.set(line, false);
    }

    /// Undoes the [`Self::place`] of a square that was free.
    pub fn lift(&mut self, queen: Square) {
        self.set_groups(queen, true);
    }

    #[inline(always)]
    fn set_groups(&mut self, queen: Square, open: bool) {
        if self.others.is_none() {
            for line in queen.lines() {
                self.set(line, open);
            }
        } else {
            self.set_by_families(queen, open);
        }
    }

    #[inline(never)]
    fn set_by_families(&mut self, queen: Square, open: bool) {
        let Some(mut others) = self.others.take() else { return };
        for (position, (family, limit)) in others.families.with_limits().enumerate() {
            let key = others.families.key(family, queen);
            let queens = others.queens.entry((position, key)).or_default();
            *queens = if open { *queens - 1 } else { *queens + 1 };
            if let Family::Lines(direction) = family {
                self.set(queen.line(direction), *queens < limit);
            }
        }
        self.others = Some(others);
    }

    #[inline]
    fn set(&mut self, line: Line, open: bool) {
        match line {
            Line::Row(row) => self.rows.set(row, open),
            Line::Column(col) => self.cols.set(col, open),
            Line::Sum(sum) => self.sums.set(sum, open),
            Line::Difference(d) => {
                self.differences.set(self.shape.height.wrapping_add_signed(-d), open)
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> + '_ {
        self.rows.iter()
    }

    pub fn cols(&self) -> impl Iterator<Item = usize> + '_ {
        self.cols.iter()
    }

    pub fn has_row(&self, row: usize) -> bool {
        self.rows.get(row)
    }

    pub fn has(&self, line: Line) -> bool {
        match line {
            Line::Row(row) => self.rows.get(row),
            Line::Column(col) => self.cols.get(col),
            Line::Sum(sum) => self.sums.get(sum),
            Line::Difference(d) => self.differences.get(self.shape.height.wrapping_add_signed(-d)),
        }
    }

    /// The free squares of an open line.
    pub fn free_on(&self, line: Line) -> impl Iterator<Item = Square> + '_ {
        line.squares(self.shape).filter(|&square| self.is_free(square))
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.has_row(square.row) && self.cols.get(square.col) && self.admits(square)
    }

    /// Whether a square in an open row and an open column is free.
    #[inline]
    pub fn admits(&self, square: Square) -> bool {
        let diagonals = self.sums.get(square.row + square.col)
            & self.differences.get(self.shape.height - square.row + square.col);
        diagonals
            && self.blocked.binary_search(&square).is_err()
            && self.others.as_ref().is_none_or(|others| others.admit(square))
    }

    /// The free squares of an open row in columns `64 * word` and up, as bits.
    pub fn free_word(&self, row: usize, word: usize) -> u64 {
        let first = 64 * word;
        let mut free = self.cols.0[word]
            & self.sums.window(row + first)
            & self.differences.window(self.shape.height - row + first);
        if free == 0 {
            return 0;
        }
        if let Some(others) = self.others.as_ref().filter(|others| !others.queens.is_empty()) {
            let barred = ones(free).filter(|bit| !others.admit(Square::new(row, first + bit)));
            barred.for_each(|bit| free ^= 1 << bit);
        }
        let start = self.blocked.partition_point(|&square| square < Square::new(row, first));
        self.blocked[start..]
            .iter()
            .take_while(|square| square.row == row && square.col < first + 64)
            .fold(free, |free, square| free & !(1 << (square.col - first)))
    }

    /// The free squares of an open row, from column `from` on.
    pub fn free_in_row(&self, row: usize, from: usize) -> impl Iterator<Item = Square> + '_ {
        let start = self.col_words.partition_point(|&word| word < from / 64);
        self.col_words[start..].iter().flat_map(move |&word| {
            let wanted = if word == from / 64 { !0 << (from % 64) } else { !0 };
            ones(self.free_word(row, word) & wanted)
                .map(move |bit| Square::new(row, 64 * word + bit))
        })
    }

    /// Every free square in order, or `None` if there are more than `limit`, or if the open rows
    /// and columns are too many to look through in a fraction of a second.
    pub fn free_squares(&self, limit: usize) -> Option<Vec<Square>> {
        const MAX_WORDS: usize = 1 << 24;
        let area = self.shape.height.saturating_mul(self.shape.width);
        // A large board is counted first, so that it is refused before its memory is taken.
        let is_large = area > limit.min(1 << 12);
        let mut count = if is_large { 0 } else { area };
        let mut words = 0;
        for row in self.rows().take_while(|_| is_large) {
            let in_word = |&word: &usize| self.free_word(row, word).count_ones() as usize;
            count += self.col_words.iter().map(in_word).sum::<usize>();
            words += self.col_words.len();
            if count > limit || words > MAX_WORDS {
                return None;
            }
        }
        let mut squares = Vec::with_capacity(count);
        self.rows()
            .flat_map(|row| self.free_in_row(row, 0))
            .for_each(|square| squares.push(square));
        Some(squares)
    }
}

/// Bits with spare words at the end, so that 64 of them can be read from any position.
#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    fn ones(len: usize) -> Self {
        let mut words = Vec::with_capacity(len / 64 + 2);
        words.resize(len / 64, !0);
        words.extend([(1 << (len % 64)) - 1, 0]);
        Self(words)
    }

    #[inline]
    fn set(&mut self, bit: usize, value: bool) {
        let word = &mut self.0[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    #[inline]
    fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The 64 bits from `start` on.
    fn window(&self, start: usize) -> u64 {
        let low = self.0[start / 64];
        let high = self.0[start / 64 + 1];
        ((u128::from(high) << 64 | u128::from(low)) >> (start % 64)) as u64
    }

    fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(i, &word)| ones(word).map(move |bit| 64 * i + bit))
    }
}
