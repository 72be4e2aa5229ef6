//! Refutes a problem by parity, which no weights can see.
//!
//! An *exact* constraint has its `min` equal to its `max`. If some exact constraints between them
//! hold each square an even number of times, the queens that they ask for must add up to an even
//! number. For example, take the odd rows, the even columns and the dark squares of a full board,
//! whose `row+col` is even. Each square is in two of those or in none. So if the side is 30, the
//! dark squares get an even number of queens.
//!
//! Gaussian elimination modulo 2 finds such a set of constraints, if there is one.

use fixedbitset::FixedBitSet;

use crate::model::Constraints;
use crate::runtime::Stop;

/// Elimination takes about the square of the constraints times the squares, over 64. It is not
/// tried where that is more than this.
const MAX_WORK: usize = 1 << 27;

/// The numbers of some exact constraints that cannot all be met. Of the groups, only those of the
/// `required` families are used, and each of those must need a queen.
pub fn contradiction(board: &Constraints, required: &[usize], stop: &Stop) -> Option<Vec<usize>> {
    let groups = required.iter().flat_map(|&family| board.groups().family(family));
    let is_exact = |&number: &usize| board.get(number).min == board.get(number).max;
    let others = (board.groups().count()..=board.total()).filter(is_exact);
    let exact: Vec<usize> = groups.chain(others).collect();
    let squares = board.squares().len();
    if exact.len().saturating_pow(2).saturating_mul(squares / 64 + 1) > MAX_WORK {
        return None;
    }

    // An equation has a bit for each square, one for the parity of its queens, and then one for
    // each of the constraints that it is the sum of.
    let mut reduced: Vec<(usize, FixedBitSet)> = Vec::new();
    for (position, &number) in exact.iter().enumerate() {
        stop.check().ok()?;
        let constraint = board.get(number);
        let mut equation = FixedBitSet::with_capacity(squares + 1 + exact.len());
        equation.extend(constraint.squares.iter().map(|&square| square as usize));
        equation.set(squares, constraint.max % 2 != 0);
        equation.insert(squares + 1 + position);
        for (pivot, earlier) in &reduced {
            if equation.contains(*pivot) {
                equation ^= earlier;
            }
        }

        let pivot = equation.minimum()?;
        if pivot == squares {
            return Some(equation.ones().skip(1).map(|bit| exact[bit - squares - 1]).collect());
        }
        if pivot < squares {
            reduced.push((pivot, equation));
        }
    }
    None
}
