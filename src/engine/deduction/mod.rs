//! Deduction: the steps by which a person solves a puzzle.
//!
//! The steps give hints and grades. They also spare the search its worst case, as it looks at one group at a
//! time and so never notices, for example, that three regions lie within three rows.
//!
//! A *group* is a set of squares that holds at most one queen, such as a row or a region. A *family* is all
//! the groups of one kind. A square is *dead* if it is in no solution. The steps reason from the groups that
//! must get a queen, and there are four kinds:
//!
//! | Step | Grade | Reasoning |
//! |---|---|---|
//! | Last square | Easy | A group has one free square left, so that square gets a queen. |
//! | Wipe | Easy | A queen on this square would attack every free square of a group, so the square is dead. |
//! | Confinement | Medium | k regions, say, lie within k rows, so the other squares of those rows are dead. |
//! | Trial | Hard | A queen on this square leads by easy steps to an empty group, so the square is dead. |
//!
//! In SAT terms, the first is unit propagation and the last is failed-literal probing.

mod confinement;
mod deducer;
mod set;

pub use deducer::{Cause, Deducer, Deduction, State};
pub use set::Set;

use crate::board::Square;
use crate::context::Context;
use crate::model::Groups;
use crate::result::{Difficulty, Method};

/// The most free squares that a board may have for deduction.
pub const MAX_SQUARES: usize = 64 * 64;

/// The squares that the easy and medium steps show to be in no solution. The steps ignore side constraints.
/// That is sound, as a side constraint can only take solutions away.
pub fn dead_squares(cx: &Context<'_>, board: &Groups, add: usize) -> Vec<Square> {
    fn dead<const WORDS: usize>(board: &Groups, add: usize) -> Vec<Square> {
        let deducer = Deducer::<WORDS>::new(board, add);
        let (State { free, queens }, _) = deducer.exhaust(Difficulty::Medium);
        let dead = deducer.start().free - free - queens;
        dead.iter().map(|square| board.squares()[square]).collect()
    }
    cx.stage(Method::Deduction, |_| match board.squares().len() {
        ..=256 => dead::<4>(board, add),
        257..=512 => dead::<8>(board, add),
        513..=1024 => dead::<16>(board, add),
        _ => dead::<{ MAX_SQUARES / 64 }>(board, add),
    })
}
