//! The squares and lines of one subtree, renumbered for the batch search.
//!
//! Only the lines that have a free square at the subtree's root get a number. If those are at most
//! 128, a node fits in 128 bits, with one for each line that is still open. The rows and columns,
//! the *straight* lines, get the lowest numbers, as the search branches only on them. A *move* puts
//! a queen on one square of a straight line, and is stored as a mask that clears that square's four
//! lines.

use std::cmp::Reverse;

use itertools::Itertools;

use super::planes::{LINES, SQUARES, STRAIGHT_LINES, Slot};
use crate::board::Direction;
use crate::model::Lines;

/// The most free squares that a line of a subtree may have.
pub const LENGTH: usize = 16;

/// The lines that each move leaves open, in one array for the low word of a node and one for the
/// high word. The move to square `i` of line `l` is at `l * LENGTH + i`. The spare room at the end
/// covers every index that the hot loop could compute, which lets the compiler drop the bounds
/// check.
pub type Moves = [[u64; (STRAIGHT_LINES + 5) * LENGTH]; 2];

pub struct Subtree {
    /// The rows and columns, in the order in which they win a tie, and then the diagonals.
    lines: Vec<SubtreeLine>,
    /// The number of rows and columns.
    straight: usize,
    /// For each square, the slots of its four lines and its own slot.
    pub squares: Vec<([Slot; 4], Slot)>,
    pub moves: Box<Moves>,
}

#[derive(Clone)]
pub struct SubtreeLine {
    /// Its number among the groups of the whole board.
    pub on_board: usize,
    pub slot: Slot,
    length: usize,
    squares: [Slot; LENGTH],
}

impl SubtreeLine {
    /// The slots of the squares `2 * pair` and `2 * pair + 1`, or `None` past the end of the line.
    /// If the line has an odd length, its last pair ends in [`Slot::NONE`].
    #[inline(always)]
    pub fn pair(&self, pair: usize) -> Option<[Slot; 2]> {
        (2 * pair < self.length).then_some([self.squares[2 * pair], self.squares[2 * pair + 1]])
    }
}

impl Subtree {
    /// The subtree whose root has the `free` squares of `board`. `None` if they have too many
    /// squares or lines, or a line that is too long.
    pub fn new(board: Lines<'_>, free: &[u32]) -> Option<Self> {
        let lines_of =
            |square: &u32| board.of_squares()[*square as usize].map(|line| line as usize);
        let mut lengths = vec![0; board.groups().count()];
        free.iter().flat_map(lines_of).for_each(|line| lengths[line] += 1);
        let mut used = lengths.iter().positions(|&length| length > 0).collect_vec();
        let straight = used.partition_point(|&line| line < board.along(Direction::Column).end);
        let is_large = free.len() > SQUARES || used.len() > LINES || straight > STRAIGHT_LINES;
        if is_large || lengths.iter().any(|&length| length > LENGTH) {
            return None;
        }

        // Of two equally tight lines, the better to branch on is the one whose queens attack more
        // squares on average. A tie goes to the earlier line, so the rows and columns are sorted by
        // that.
        let mut reach = vec![0; lengths.len()];
        for [row, col, sum, difference] in free.iter().map(lines_of) {
            reach[row] += lengths[col] + lengths[sum] + lengths[difference];
            reach[col] += lengths[row] + lengths[sum] + lengths[difference];
        }
        used[..straight].sort_by_cached_key(|&line| Reverse(64 * reach[line] / lengths[line]));

        let mut numbers = vec![0; lengths.len()];
        let mut lines = Vec::with_capacity(used.len());
        for (number, on_board) in used.into_iter().enumerate() {
            numbers[on_board] = number;
            let slot = Slot::line(number);
            let squares = [Slot::NONE; LENGTH];
            lines.push(SubtreeLine { on_board, slot, length: 0, squares });
        }
        let mut moves: Box<Moves> = Box::new([[0; _]; 2]);
        let mut squares = Vec::with_capacity(free.len());
        for (square, own) in free.iter().map(lines_of).enumerate() {
            let own = own.map(|line| numbers[line]);
            let slot = Slot::square(square);
            let left = own.iter().fold(u128::MAX, |left, number| left & !(1 << number));
            for number in own {
                let line = &mut lines[number];
                if number < straight {
                    let step = number * LENGTH + line.length;
                    moves[0][step] = left as u64;
                    moves[1][step] = (left >> 64) as u64;
                }
                line.squares[line.length] = slot;
                line.length += 1;
            }
            squares.push((own.map(Slot::line), slot));
        }
        Some(Self { lines, straight, squares, moves })
    }

    #[inline(always)]
    pub fn straight(&self) -> &[SubtreeLine] {
        &self.lines[..self.straight]
    }

    pub fn diagonals(&self) -> &[SubtreeLine] {
        &self.lines[self.straight..]
    }
}
