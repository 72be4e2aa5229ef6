//! Which squares lie on which lines, with both numbered densely.

use std::ops::Range;

use itertools::Itertools;

use super::{Direction, Line, Open, Problem, Square};
use crate::stop::Stop;

/// The most free squares that are ever listed one by one: an empty board of side 2,000.
pub(crate) const MAX_FREE_SQUARES: usize = 4_000_000;

/// Some squares and the lines through them. Lines are numbered rows first, then columns, sums and
/// differences, each in rising order. A line with none of the squares has no number.
#[derive(Debug)]
pub(crate) struct Incidence {
    squares: Vec<Square>,
    lines_of: Vec<[u32; 4]>,
    /// The number of each direction's first line, then the number of lines.
    first_line: [usize; 5],
    /// Line `i` holds `members[first_member[i]..first_member[i + 1]]`.
    first_member: Vec<u32>,
    members: Vec<u32>,
}

impl Incidence {
    /// All the free squares of `problem`, unless they are too many or `stop` comes first.
    pub fn of(problem: &Problem, stop: &Stop) -> Option<Self> {
        let squares =
            (!stop.is_due()).then(|| Open::new(problem).free_squares(MAX_FREE_SQUARES))??;
        Self::build(squares, || stop.is_due())
    }

    /// `squares` must be sorted.
    pub fn new(squares: Vec<Square>) -> Self {
        Self::build(squares, || false).expect("nothing stops it")
    }

    fn build(squares: Vec<Square>, must_stop: impl Fn() -> bool) -> Option<Self> {
        let mut lines_of = vec![[0; 4]; squares.len()];
        let mut first_line = [0; 5];
        let mut first_member = vec![0];
        for direction in 0..4 {
            if must_stop() {
                return None;
            }
            let numbers = || squares.iter().map(|square| square.lines()[direction].number());
            let (low, high) = numbers().minmax().into_option().unwrap_or((0, 0));
            // Each slot holds its line's length, and then its line's number.
            let mut slots = vec![0_u32; (high - low) as usize + 1];
            numbers().for_each(|number| slots[(number - low) as usize] += 1);
            for slot in slots.iter_mut().filter(|length| **length > 0) {
                let line = first_member.len() - 1;
                first_member.push(first_member[line] + *slot);
                *slot = line as u32;
            }
            for (lines, number) in lines_of.iter_mut().zip(numbers()) {
                lines[direction] = slots[(number - low) as usize];
            }
            first_line[direction + 1] = first_member.len() - 1;
        }
        let mut next = first_member.clone();
        let mut members = vec![0; 4 * squares.len()];
        for (square, lines) in lines_of.iter().enumerate() {
            if (square + 1).is_multiple_of(1 << 16) && must_stop() {
                return None;
            }
            for &line in lines {
                members[next[line as usize] as usize] = square as u32;
                next[line as usize] += 1;
            }
        }
        Some(Self { squares, lines_of, first_line, first_member, members })
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn line_count(&self) -> usize {
        self.first_line[4]
    }

    pub fn lines(&self, direction: Direction) -> Range<usize> {
        self.first_line[direction as usize]..self.first_line[direction as usize + 1]
    }

    /// The squares on a line, in order.
    pub fn members(&self, line: usize) -> &[u32] {
        &self.members[self.first_member[line] as usize..self.first_member[line + 1] as usize]
    }

    /// For each square, its row, column, sum and difference.
    pub fn lines_of(&self) -> &[[u32; 4]] {
        &self.lines_of
    }

    /// The line of the board that has this number.
    pub fn line(&self, line: usize) -> Line {
        let direction = self.first_line[1..].partition_point(|&first| first <= line);
        self.squares[self.members(line)[0] as usize].lines()[direction]
    }
}
