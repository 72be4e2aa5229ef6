//! Finds the *tightest* line of every node of a batch at once: the open row or column with the
//! fewest free squares.
//!
//! The nodes are bit-sliced, so this code is a Boolean circuit whose wires are planes. A number is
//! a few planes, one for each digit, and an `if` is a [`Plane::choose`]. A step calls three
//! functions in turn:
//!
//! 1. [`mark_free`] works out which squares are free.
//! 2. [`compare_lines`] counts the free squares of each line, and keeps the smallest count so far.
//! 3. [`write_choices`] transposes the result back, into one ordinary word for each node.

use super::planes::{Planes, Slot};
use super::subtree::{LENGTH, Subtree};
use crate::runtime::simd::{Plane, keep_in_order, transpose};

/// The nodes of a batch, classed by the number of free squares in their tightest line, which is
/// their number of children. A dead end has none, and is in no class.
pub struct Widths<P> {
    /// The nodes with no open row or column, which are solutions.
    pub finished: P,
    pub one: P,
    pub two: P,
    pub three: P,
    pub more: P,
}

/// Fills the plane of each square from those of the lines. A square is free where its four lines
/// are all open.
#[inline(always)]
pub fn mark_free<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>) {
    for &([row, col, sum, difference], square) in &subtree.squares {
        planes[square] = planes[row] & planes[col] & planes[sum] & planes[difference];
        keep_in_order();
    }
}

/// Sets the [`Slot::chosen`] plane of each row and column to the nodes in which it is open and
/// tighter than every open line before it. So the last line that is marked for a node is its
/// tightest.
#[inline(always)]
pub fn compare_lines<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>) -> Widths<P> {
    let none = planes[Slot::NONE].splat(0);
    let lines = subtree.straight();
    // A count is four planes: whether it is odd, and whether it reaches 2, 4 and 6. For example, 5
    // is yes, yes, yes, no. Counts above 7 look like 6 or 7, which can only make the choice of line
    // less good. `finished` holds the nodes in which no line so far is open.
    let mut best = [none.not(); 4];
    let mut finished = none.not();
    for number in 0..lines.len() {
        let mut count = [none; 4];
        for pair in 0..LENGTH / 2 {
            let Some([a, b]) = lines[number].pair(pair) else { break };
            let carry = count[0].add(planes[a], planes[b]);
            count[3] = count[3] | count[2] & carry;
            count[2] = count[2] | count[1] & carry;
            count[1] = count[1] | carry;
        }
        // `less` says where `count` is below `best`. The highest digit in which they differ
        // decides.
        let mut less = best[0] & count[0].not();
        for digit in 1..4 {
            less = (best[digit] ^ count[digit]).choose(best[digit], less);
        }
        let tighter = (less | finished) & planes[lines[number].slot];
        for digit in 0..4 {
            best[digit] = tighter.choose(count[digit], best[digit]);
        }
        finished = finished & tighter.not();
        planes[Slot::chosen(number)] = tighter;
        keep_in_order();
    }
    let [odd, from_two, from_four, _] = best;
    let two_or_three = from_two & from_four.not();
    Widths {
        finished,
        one: odd & from_two.not(),
        two: two_or_three & odd.not(),
        three: two_or_three & odd,
        more: from_four & finished.not(),
    }
}

/// A word of [`write_choices`] has the number of its line in the top six bits, from this bit up.
const LINE_SHIFT: usize = 58;

/// The index in [`Moves`](super::subtree::Moves) of the first move of the line that `choice` names.
/// `choice` is a word of [`write_choices`], and its bit `i` says whether the move at that index
/// plus `i` is possible.
#[inline(always)]
pub fn first_move(choice: u64) -> usize {
    (choice >> (LINE_SHIFT - LENGTH.ilog2() as usize)) as usize
}

/// Writes a word for each node, with the number of its tightest line in the top six bits, and a bit
/// for each free square of that line in the low 16. For example, `3 << 58 | 0b101` is line 3 with
/// its squares 0 and 2.
#[inline(always)]
pub fn write_choices<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>, choices: &mut [P; 64]) {
    let none = planes[Slot::NONE].splat(0);
    let lines = subtree.straight();
    let mut free = [none; LENGTH];
    let mut decided = none;
    // Going backwards keeps only the last line that `compare_lines` marked for each node.
    for number in (0..lines.len()).rev() {
        let chosen = planes[Slot::chosen(number)] & decided.not();
        planes[Slot::chosen(number)] = chosen;
        decided = decided | chosen;
        for pair in 0..LENGTH / 2 {
            let Some([a, b]) = lines[number].pair(pair) else { break };
            free[2 * pair] = free[2 * pair] | chosen & planes[a];
            free[2 * pair + 1] = free[2 * pair + 1] | chosen & planes[b];
        }
        keep_in_order();
    }
    let digits = chosen_in_binary(planes, lines.len());
    transpose(
        choices,
        #[inline(always)]
        |bit| match bit {
            ..LENGTH => free[bit],
            LINE_SHIFT.. => digits[bit - LINE_SHIFT],
            _ => none,
        },
    );
}

/// The number of the line that each node has chosen, as six planes of binary digits, lowest first.
/// This is a one-hot to binary encoder. It finds the two octal digits first, which takes fewer ORs.
#[inline(always)]
fn chosen_in_binary<P: Plane>(planes: &Planes<P>, lines: usize) -> [P; 6] {
    let none = planes[Slot::NONE].splat(0);
    let mut octal = [[none; 8]; 2];
    for high in 0..8 {
        for low in 0..8 {
            if 8 * high + low < lines {
                let chosen = planes[Slot::chosen(8 * high + low)];
                octal[0][low] = octal[0][low] | chosen;
                octal[1][high] = octal[1][high] | chosen;
            }
        }
    }
    let mut binary = [none; 6];
    for digit in 0..6 {
        for value in 0..8 {
            if value >> (digit % 3) & 1 == 1 {
                binary[digit] = binary[digit] | octal[digit / 3][value];
            }
        }
    }
    binary
}
