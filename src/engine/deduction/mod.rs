//! The steps by which a person solves a puzzle. They give hints and grades, and they spare a search its
//! worst case: it never notices that three regions lie in three rows.

mod confinement;
mod deducer;
mod set;

pub use deducer::{Cause, Deducer, Deduction, State};
pub use set::Set;

use crate::board::Square;
use crate::context::Context;
use crate::model::Groups;
use crate::result::{Difficulty, Method};

/// The most free squares that deduction takes.
pub const MAX_SQUARES: usize = 64 * 64;

/// The squares that the easy and medium steps show to be in no solution. Side constraints can only take
/// solutions away, so these squares are dead whatever they say.
pub fn dead_squares(cx: &Context<'_>, board: &Groups, add: usize) -> Vec<Square> {
    fn dead<const WORDS: usize>(board: &Groups, add: usize) -> Vec<Square> {
        let deducer = Deducer::<WORDS>::new(board, add);
        let (State { free, queens }, _) = deducer.exhaust(Difficulty::Medium);
        (deducer.start().free - free - queens)
            .iter()
            .map(|square| board.squares()[square])
            .collect()
    }
    cx.stage(Method::Deduction, |_| match board.squares().len() {
        ..=256 => dead::<4>(board, add),
        257..=512 => dead::<8>(board, add),
        513..=1024 => dead::<16>(board, add),
        _ => dead::<{ MAX_SQUARES / 64 }>(board, add),
    })
}
