//! A problem as every solver sees it: free squares, groups of them that hold at most one queen,
//! and the number of queens to add. A family with just that many groups needs a queen in each.

mod free;
mod groups;
mod relaxation;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use free::Free;
pub(crate) use groups::Groups;
pub(crate) use relaxation::{Point, Relaxation, UNIT, is_nearly_refuted, line_weights};

use crate::board::{Open, Problem, Square};
use crate::error::{Attempt, Error};
use crate::runtime::Stop;

/// The most free squares that are ever listed one by one: an empty board of side 2,000.
pub(crate) const MAX_FREE_SQUARES: usize = 4_000_000;

/// Lists nothing until it is asked to, so a huge board costs no more than its problem.
pub(crate) struct Model<'a> {
    pub problem: &'a Problem,
    add: usize,
    /// `None` if the free squares are too many.
    groups: OnceCell<Option<Arc<Groups>>>,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, add: problem.to_add(), groups: OnceCell::new() }
    }

    /// The same board with another number of queens to add.
    pub fn adding(&self, add: usize) -> Self {
        Self { add, groups: self.groups.clone(), ..*self }
    }

    /// As if only these squares were free. It is for the engines that read nothing but groups.
    pub fn narrowed(&self, groups: Groups) -> Self {
        Self { groups: Some(Arc::new(groups)).into(), ..*self }
    }

    /// What is left to do once `placed`, which must be part of a valid placement, are fixed.
    pub fn after(&self, placed: &[Square]) -> Problem {
        self.problem
            .to_builder()
            .queens(placed.iter().copied())
            .to_add(self.add - placed.len())
            .into_problem()
    }

    /// The same for these sorted squares.
    pub fn narrowed_to(&self, squares: Vec<Square>, stop: &Stop) -> Attempt<Self> {
        Ok(self.narrowed(Groups::new(self.problem, squares, stop)?))
    }

    pub fn add(&self) -> usize {
        self.add
    }

    /// Whether there are more queens than open rows or columns, which needs no squares to be impossible.
    pub fn is_overfull(&self) -> bool {
        self.add() > self.problem.room()
    }

    /// Refuses a board with too many free squares.
    pub fn groups(&self, stop: &Stop) -> Attempt<&Arc<Groups>> {
        if self.groups.get().is_none() {
            stop.check()?;
            let squares = Open::new(self.problem).free_squares(MAX_FREE_SQUARES);
            let groups =
                squares.map(|squares| Groups::new(self.problem, squares, stop)).transpose()?;
            self.groups.get_or_init(|| groups.map(Arc::new));
        }
        Ok(self.groups.get().and_then(Option::as_ref).ok_or_else(|| {
            Error::TooLarge(format!(
                "the board is too large: {} open rows and columns are past the limit of \
                 {MAX_FREE_SQUARES} free squares",
                self.problem.open_side()
            ))
        })?)
    }
}
