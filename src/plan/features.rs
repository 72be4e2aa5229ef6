//! What the plans know of a problem.

use crate::board::{Rule, Variant};
use crate::context::Context;
use crate::model::{Constraints, Domination, Model, Packing};
use crate::runtime::Stop;

/// A search places up to this many queens between walls with no help from a bound.
const UNCROWDED_QUEENS: usize = 16;
/// With more slack than this, dominating sets are many, and the frames have little to deduce.
const MAX_SLACK: isize = 8;
/// The same where the frames can only discard the placements that the problem forbids.
const MAX_FILTERED_SLACK: isize = 6;
/// Stored shards of domination were cut into cubes. Up to this side that takes seconds, so new ones
/// are cut in the same way, and merge with them.
const CUBED_SHARD_SIDE: usize = 12;

#[derive(Clone, Copy)]
pub struct Features<'a> {
    pub model: &'a Model,
    stop: &'a Stop,
    pub variant: Variant,
    /// The number of queens to add.
    pub add: usize,
    /// The rows without a queen, or such columns if they are more.
    pub open_side: usize,
    /// Whether any `add` free squares that do not attack each other solve it.
    pub is_open_board: bool,
    /// Whether it has regions. Those are made to be solved by forced moves, and defeat `repair`.
    pub is_puzzle: bool,
    /// Whether the queens need at most half of the open rows. Narrowed formulas are worth a try
    /// only then: on a fuller board, varisat finds a subset of the squares much harder than all of
    /// them.
    pub is_roomy: bool,
    /// Whether more queens are to stand between walls than the board has rows, and too many for a
    /// plain search.
    pub is_crowded: bool,
    /// Whether every row must get all its stars. The chains of the encoding then make SAT far
    /// stronger than the search.
    pub is_full_of_stars: bool,
    /// Whether only an engine that divides its work may answer.
    pub is_shard: bool,
    /// Whether the run keeps its progress, which only an engine that divides its work can do.
    pub has_checkpoint: bool,
    /// Whether a list will probably be cut short.
    pub wants_few: bool,
}

impl<'a> Features<'a> {
    pub fn of(cx: &Context<'a>, model: &'a Model) -> Self {
        let problem = model.problem();
        let variant = problem.board().variant();
        let add = model.add();
        let has_walls = !variant.may_attack() && problem.rule().has_walls();
        Self {
            model,
            stop: cx.stop,
            variant,
            add,
            open_side: problem.open_side(),
            is_open_board: model.as_open_board().is_some(),
            is_puzzle: !problem.board().regions.is_empty(),
            is_roomy: add <= problem.to_fill() / 2,
            is_crowded: has_walls && add > problem.to_fill().max(UNCROWDED_QUEENS),
            is_full_of_stars: variant.stars() > 1 && add == problem.to_fill(),
            is_shard: cx.share.shard.is_some(),
            has_checkpoint: cx.share.checkpoint.is_some(),
            wants_few: cx.wants_few,
        }
    }

    /// The board for the frames, if they are the fastest complete engine. They go through all the
    /// dominating sets of the bare board, so they gain nothing from fixed queens or closed squares.
    pub fn frames(&self) -> Option<Domination<'a>> {
        let board = self.model.as_domination()?;
        let problem = self.model.problem();
        let is_mostly_open = || {
            let squares = self.listed().map_or(0, |listed| listed.squares().len());
            4 * problem.queens().len() <= board.queens
                && 3 * squares > board.shape.height * board.shape.width
        };
        let suits = match board.slack() {
            _ if self.is_shard && problem.n() <= CUBED_SHARD_SIDE => false,
            ..0 => true,
            slack if board.is_bare() => slack <= MAX_SLACK,
            slack => slack <= MAX_FILTERED_SLACK && is_mostly_open(),
        };
        suits.then_some(board)
    }

    /// Whether this is a shard of a variant that SAT divides, where the frames do not.
    pub fn is_shard_of_cubes(&self) -> bool {
        self.is_shard
            && match self.variant {
                Variant::Packing | Variant::Stars(_) => false,
                Variant::IndependentDomination | Variant::Domination | Variant::Unrestricted => {
                    true
                }
            }
    }

    /// Whether the problem is a torus that every shift takes to itself.
    pub fn has_shifts(&self) -> bool {
        let problem = self.model.problem();
        problem.rule() == Rule::Torus && problem.is_bare() && self.add > 0
    }

    /// The free squares and their constraints, unless they are too many or the run has been
    /// stopped. This is the one costly measure, so the model lists them only when it is first
    /// asked.
    pub fn listed(&self) -> Option<&'a Constraints> {
        self.model.listed(self.stop).ok().flatten()
    }

    pub fn packing(&self) -> Option<Packing> {
        self.listed()?.as_packing()
    }

    /// Whether an average open row has `squares` free squares or more.
    pub fn has_rows_of(&self, squares: usize) -> bool {
        self.listed().is_none_or(|listed| listed.squares().len() >= squares * self.open_side)
    }
}
