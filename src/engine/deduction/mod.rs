//! The steps by which a person solves a puzzle. They give hints and grades, and they spare a search its
//! worst case: it never notices that three regions lie in three rows.

mod confinement;
mod deducer;
mod set;

pub use deducer::{Cause, Deducer, Deduction, State};
pub use set::Set;

use super::Context;
use crate::model::Groups;
use crate::result::{Difficulty, Method};

pub const MAX_SQUARES: usize = 64 * 64;

/// The board without the squares that steps show to be in no solution. It must have at most
/// [`MAX_SQUARES`].
pub fn prune(cx: &Context<'_>, board: &Groups, add: usize) -> Groups {
    fn survivors<const WORDS: usize>(board: &Groups, add: usize) -> Vec<u32> {
        let (State { free, queens }, _) =
            Deducer::<WORDS>::new(board, add).exhaust(Difficulty::Medium);
        (free | queens).iter().map(|square| square as u32).collect()
    }
    cx.stage(Method::Deduction, |_| {
        board.subset(&match board.squares().len() {
            ..=256 => survivors::<4>(board, add),
            257..=512 => survivors::<8>(board, add),
            513..=1024 => survivors::<16>(board, add),
            _ => survivors::<{ MAX_SQUARES / 64 }>(board, add),
        })
    })
}
