//! A problem as the solvers see it: free squares, and constraints that each say "between `min` and
//! `max` of these squares hold a queen".
//!
//! A [`Model`] gives each solver the view that it can read. The general view, [`Constraints`],
//! holds any problem. The narrower ones can be made only from a model that fits them, so a tuned
//! engine is never handed a problem that it would misread.
//!
//! | View | Exists if | Lists the squares | Read by |
//! |---|---|---|---|
//! | [`Constraints`] | The free squares are few enough | Yes | The SAT path, OPB, the linear program, the search |
//! | [`Packing`] | Like `Constraints`, with no stars and no side constraint | Yes | Branch and bound, the search on vectors |
//! | [`Lines`] | Like `Packing`, and the groups are just rows, columns and diagonals | Yes | Batches, guided dives |
//! | [`OpenBoard`] | There are no stars and no side constraint | No | Repair, the backtracker |
//! | [`PlainBoard`] | Like `OpenBoard`, and queens attack only along whole lines | No | The counters |
//! | [`Domination`] | A few standard queens are to cover every square | No | The frames |

mod band;
mod constraints;
mod cover;
mod cuts;
mod domination;
mod families;
mod free;
mod groups;
mod incidence;
mod open;
mod quota;
mod side;
mod symmetries;

use std::cell::OnceCell;
use std::sync::Arc;

use derive_more::Deref;
use itertools::Itertools;

pub(crate) use band::Band;
pub(crate) use constraints::{Constraint, Constraints, Lines, Packing};
pub(crate) use cover::Cover;
pub(crate) use domination::Domination;
pub(crate) use families::{Families, Family};
pub(crate) use free::{Free, Standing};
pub(crate) use groups::Groups;
pub(crate) use incidence::Incidence;
pub(crate) use open::Open;
pub(crate) use quota::Quota;
pub(crate) use side::Side;
pub(crate) use symmetries::symmetries;

use crate::board::{Label, Problem, SideConstraint, Square, Variant};
use crate::error::{Attempt, Error};
use crate::runtime::{Stop, Stopped};

/// The most free squares that are ever listed one by one: an empty board of side 2,000.
pub(crate) const MAX_FREE_SQUARES: usize = 4_000_000;

/// A problem, and what has been worked out from it. The free squares are listed only when a solver
/// asks for them, so a huge board costs no more than its problem.
///
/// The model always says just what [`Self::problem`] says. To change the question is to make a new
/// model of a new problem.
#[derive(Clone)]
pub(crate) struct Model {
    problem: Problem,
    /// The side constraints that rule anything out. The fixed queens and closed squares settle the
    /// others. After them comes one for each square that needs cover.
    sides: Arc<[Side<Square>]>,
    /// Whether the groups include [`cuts`].
    has_cuts: bool,
    /// Once it is set, `None` means that the free squares are too many to list.
    listed: OnceCell<Option<Constraints>>,
}

impl Model {
    pub fn new(problem: Problem) -> Self {
        let open = OnceCell::new();
        let binding = |(number, constraint): (usize, &SideConstraint)| {
            let open = open.get_or_init(|| Open::new(&problem));
            let mut squares = constraint.squares.clone();
            squares.retain(|&square| open.is_free(square));
            let fixed = constraint.holds(problem.queens());
            let free = squares.len() as i64;
            let left = |bound: usize| bound.min(constraint.squares.len() + 1) as i64 - fixed as i64;
            let min = left(constraint.min).clamp(0, free + 1);
            let max = constraint.max.map_or(free, left).clamp(-1, free);
            (min > 0 || max < free).then_some(Side {
                label: Label::Constraint(number),
                squares,
                min,
                max,
            })
        };
        let mut sides: Vec<_> =
            problem.constraints().iter().enumerate().filter_map(binding).collect();
        if problem.dominates() {
            let free = Open::new(&problem).free_squares(usize::MAX).unwrap_or_default();
            sides
                .extend(Cover::new(&problem, free, &Stop::default()).iter().flat_map(Cover::sides));
        }
        Self { problem, sides: sides.into(), has_cuts: false, listed: OnceCell::new() }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn add(&self) -> usize {
        self.problem.to_add()
    }

    pub fn sides(&self) -> &[Side<Square>] {
        &self.sides
    }

    /// The model of the same board with another number of queens to add. It shares any list of
    /// squares.
    pub fn adding(&self, add: usize) -> Self {
        let mut model = Self { problem: self.problem.adding(add), ..self.clone() };
        if let Some(Some(listed)) = model.listed.get_mut() {
            *listed = listed.adding(Some(add));
        }
        model
    }

    /// A model with the same solutions, which has [`cuts`] among its groups. Formulas, proofs and
    /// shards go by the model without them.
    pub fn with_cuts(&self) -> Self {
        let listed = if self.has_cuts { self.listed.clone() } else { OnceCell::new() };
        Self { has_cuts: true, listed, ..self.clone() }
    }

    /// Lists the free squares and the constraints, or refuses a board with too many.
    pub fn constraints(&self, stop: &Stop) -> Attempt<&Constraints> {
        let too_large = || {
            Error::TooLarge(format!(
                "the board is too large: {} open rows and columns are past the limit of \
                 {MAX_FREE_SQUARES} free squares",
                self.problem.open_side()
            ))
        };
        Ok(self.listed(stop)?.ok_or_else(too_large)?)
    }

    /// Constraints that have the same solutions as [`Self::constraints`]. To place no queens, or
    /// more than there is room for, needs no squares, so those questions are answered on a board of
    /// any size.
    pub fn essentials(&self, stop: &Stop) -> Attempt<Constraints> {
        if self.add() == 0 || self.problem.is_overfull() {
            return Ok(self.restricted_to(Vec::new(), stop)?);
        }
        self.constraints(stop).cloned()
    }

    /// Like [`Self::constraints`], for a caller that has another way with a board that is too
    /// large.
    pub fn listed(&self, stop: &Stop) -> Result<Option<&Constraints>, Stopped> {
        if self.listed.get().is_none() {
            stop.check()?;
            let squares = Open::new(&self.problem).free_squares(MAX_FREE_SQUARES);
            let listed = squares.map(|squares| self.restricted_to(squares, stop)).transpose()?;
            self.listed.get_or_init(|| listed);
        }
        Ok(self.listed.get().and_then(Option::as_ref))
    }

    /// The constraints as if only `squares` were free. They must be free and sorted. A solution of
    /// these solves the problem, but the problem may have others.
    pub fn restricted_to(&self, squares: Vec<Square>, stop: &Stop) -> Result<Constraints, Stopped> {
        let cover =
            self.problem.dominates().then(|| Cover::new(&self.problem, squares.clone(), stop));
        let mut groups = Groups::new(Families::of(&self.problem), squares, stop)?;
        if self.has_cuts {
            let families = Families::of(&self.problem).with_cuts(cuts::families(&groups));
            groups = Groups::new(families, groups.squares().to_vec(), stop)?;
        }
        Ok(Constraints::new(&self.problem, groups, &self.sides, cover.transpose()?))
    }

    /// On a board that is to be filled, the spanning families of its `constraints` that need a
    /// queen in each group.
    pub fn required_families(&self, constraints: &Constraints) -> Vec<usize> {
        let is_filled = self.add() == self.problem.to_fill();
        let families = constraints.groups().spanning();
        families.positions(|family| is_filled && family.len() == self.add()).collect()
    }

    pub fn as_open_board(&self) -> Option<OpenBoard<'_>> {
        (self.sides.is_empty() && self.problem.board().variant() == Variant::Packing)
            .then_some(OpenBoard(&self.problem))
    }

    pub fn as_domination(&self) -> Option<Domination<'_>> {
        Domination::of(&self.problem)
    }

    pub fn as_plain_board(&self) -> Option<PlainBoard<'_>> {
        self.as_open_board()?.as_plain()
    }
}

/// A problem of which [`Open`] tells the whole: any `add` free squares that do not attack each
/// other solve it.
#[derive(Clone, Copy, Deref)]
pub(crate) struct OpenBoard<'a>(&'a Problem);

impl<'a> OpenBoard<'a> {
    pub fn open(self) -> Open<'a> {
        Open::new(self.0)
    }

    pub fn as_plain(self) -> Option<PlainBoard<'a>> {
        self.board().has_only_lines().then_some(PlainBoard(self))
    }
}

/// An [`OpenBoard`] under the standard rule, with no regions.
#[derive(Clone, Copy, Deref)]
pub(crate) struct PlainBoard<'a>(OpenBoard<'a>);
