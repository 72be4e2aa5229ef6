//! Deduction: the steps by which a person solves a puzzle.
//!
//! The steps give hints and grades. They also spare the search its worst case, as it looks at one
//! group at a time and so never notices, for example, that three regions lie within three rows.
//!
//! Here a *group* is a row, a column or a region. It holds one queen, or with stars several. A
//! *family* is all the groups of one kind. A square is *dead* if it is in no solution. The steps
//! reason from the groups that must be filled:
//!
//! | Step | Grade | Reasoning |
//! |---|---|---|
//! | Room | Easy | A group has no room for its queens without this square, so the square gets one. |
//! | Wipe | Easy | A queen on this square would leave a group too little room, so the square is dead. |
//! | Blocks | Easy | A group that needs k stars fits in k blocks of two by two, so each block has one. |
//! | Band | Medium | The same, for two neighbouring rows or columns together. |
//! | Confinement | Medium | k regions, say, lie within k rows, so the other squares of those rows are dead. |
//! | Trial | Hard | A queen on this square leads by easy steps to a group with too little room, so it is dead. |
//!
//! The blocks of one group show nothing that the first two steps do not, but are easier for a
//! person to see. In SAT terms, the first is unit propagation and the last is failed-literal
//! probing.

mod confinement;
mod deducer;
mod layout;
mod refutation;

pub use deducer::{Cause, Deducer, Deduction};
pub use layout::State;
pub use refutation::Refutation;

use crate::board::Square;
use crate::context::Context;
use crate::model::Constraints;
use crate::result::{Difficulty, Method};
use crate::runtime::Set;

/// The most free squares that a board may have for deduction.
pub const MAX_SQUARES: usize = 64 * 64;

/// The squares that the easy and medium steps show to be in no solution. The steps ignore side
/// constraints. That is sound, as a side constraint can only take solutions away.
pub fn dead_squares(cx: &Context<'_>, board: &Constraints) -> Vec<Square> {
    fn dead<const WORDS: usize>(board: &Constraints) -> Vec<Square> {
        let deducer = Deducer::<WORDS>::new(board, &[]);
        let end = deducer.exhaust(deducer.start(), Difficulty::Medium);
        let dead =
            deducer.start().free - end.map_or(Set::EMPTY, |(state, _)| state.free | state.queens);
        dead.iter().map(|square| board.squares()[square]).collect()
    }
    cx.stage(Method::Deduction, |_| match board.squares().len() {
        ..=256 => dead::<4>(board),
        257..=512 => dead::<8>(board),
        513..=1024 => dead::<16>(board),
        _ => dead::<{ MAX_SQUARES / 64 }>(board),
    })
}
