//! Finding the tightest row or column of every node of a batch at once.

use super::planes::{Planes, Slot};
use super::subtree::{LENGTH, Subtree};
use crate::runtime::simd::{Plane, keep_in_order, transpose};

/// The nodes by the number of free squares in their tightest line. A dead end is in none of these.
pub struct Widths<P> {
    /// With no open line at all: the solutions.
    pub finished: P,
    pub one: P,
    pub two: P,
    pub three: P,
    pub more: P,
}

/// Given the open lines, marks the free squares.
#[inline(always)]
pub fn mark_free<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>) {
    for &([row, col, sum, difference], square) in &subtree.squares {
        planes[square] = planes[row] & planes[col] & planes[sum] & planes[difference];
        keep_in_order();
    }
}

/// Marks each row and column in the nodes where it is open and tighter than all before it.
#[inline(always)]
pub fn compare_lines<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>) -> Widths<P> {
    let (none, lines) = (planes[Slot::NONE].splat(0), subtree.straight());
    // A count is whether it is odd, and whether it reaches 2, 4 and 6.
    let (mut best, mut finished) = ([none.not(); 4], none.not());
    for number in 0..lines.len() {
        let mut count = [none; 4];
        for pair in 0..LENGTH / 2 {
            let Some([a, b]) = lines[number].pair(pair) else { break };
            let carry = count[0].add(planes[a], planes[b]);
            count[3] = count[3] | count[2] & carry;
            count[2] = count[2] | count[1] & carry;
            count[1] = count[1] | carry;
        }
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

/// Where a word of [`write_choices`] has the number of its line, in six bits.
const LINE_SHIFT: usize = 58;

/// Of a word of [`write_choices`]: the first move of the line. Bit `i` of the word says whether
/// move `i` after that is free.
#[inline(always)]
pub fn first_move(choice: u64) -> usize {
    (choice >> (LINE_SHIFT - LENGTH.ilog2() as usize)) as usize
}

/// Writes a word for each node: the last line that [`compare_lines`] marked, and its free squares.
#[inline(always)]
pub fn write_choices<P: Plane>(subtree: &Subtree, planes: &mut Planes<P>, choices: &mut [P; 64]) {
    let (none, lines) = (planes[Slot::NONE].splat(0), subtree.straight());
    let (mut free, mut decided) = ([none; LENGTH], none);
    for number in (0..lines.len()).rev() {
        let chosen = planes[Slot::chosen(number)] & decided.not();
        (planes[Slot::chosen(number)], decided) = (chosen, decided | chosen);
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

/// The number of the one line that each node has chosen, found as two octal digits.
#[inline(always)]
fn chosen_in_binary<P: Plane>(planes: &Planes<P>, lines: usize) -> [P; 6] {
    let none = planes[Slot::NONE].splat(0);
    let mut octal = [[none; 8]; 2];
    for high in 0..8 {
        for low in 0..8 {
            if 8 * high + low < lines {
                let chosen = planes[Slot::chosen(8 * high + low)];
                (octal[0][low], octal[1][high]) = (octal[0][low] | chosen, octal[1][high] | chosen);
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
