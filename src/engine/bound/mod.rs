//! Counting arguments: upper bounds on the number of queens. They settle boards on which a search
//! would try every way to put too many pigeons into too few holes.
//!
//! Each argument ends in weights on the constraints. Those become a [`Certificate`], and are
//! believed only once that has passed its independent check.

mod matching;
mod squares;

use std::ops::Range;

use itertools::{Either, Itertools};

use crate::board::{Certificate, Direction, Flaw, Label, Line, Problem, Variant};
use crate::context::Context;
use crate::engine::relaxation::{Point, Relaxation, Weights};
use crate::model::{Constraints, Model, Open};
use crate::result::Method;
use crate::runtime::{Budget, Stop, Stopped};

/// The longest side of a board whose lines are listed for a certificate, when its squares are not.
pub const MAX_SIDE: usize = 1 << 20;
/// The check of weights on every row and column goes through all their squares, so those must be
/// few.
const MAX_CHECKED_ROWS: usize = 1 << 15;
/// With at most this many free squares, the linear program is quick, and its weights are the
/// simplest.
const SMALL_BOARD: usize = 1 << 16;
/// The cost of one step of the linear program, for each square.
const SQUARE_STEP: Budget = Budget::nanoseconds(5);

/// The budget that pays for so many `steps` of the linear program on so many free `squares`.
pub fn cost(squares: usize, steps: u64) -> Budget {
    SQUARE_STEP.times(squares.max(1) as u64).times(steps)
}

/// The weights that show a problem to be impossible, if they are found within so many `steps` of
/// the linear program.
pub fn refutation(
    cx: &Context<'_>,
    model: &Model,
    steps: u64,
) -> Result<Option<Evidence>, Stopped> {
    match model.problem().board().variant() {
        Variant::Packing | Variant::Stars(_) => {}
        Variant::IndependentDomination | Variant::Domination | Variant::Unrestricted => {
            return Ok(None);
        }
    }
    let mut bound = Bound::below(cx, model, model.add())?;
    bound.rules_out(cx, model.add(), bound.budget_for(steps));
    Ok(bound.evidence)
}

/// For a problem with more queens than open rows or columns: weight 1 on each of those. This lists
/// no squares.
pub fn open_lines(problem: &Problem) -> Certificate {
    let open = Open::new(problem);
    let shape = problem.shape();
    let fewer = Direction::STRAIGHT[usize::from(shape.width < shape.height)];
    let weights = fewer.lines(shape).filter(|&line| open.has(line)).map(|line| (line, 1));
    Certificate { threshold: 1, weights: weights.collect(), others: Vec::new() }
}

/// One bound in two forms: for a proof about the model's constraints, and for the independent
/// check.
pub struct Evidence {
    pub weights: Weights,
    pub certificate: Certificate,
}

/// The best upper bound so far on the queens that can be added, up to the number that the model
/// asks for.
pub struct Bound<'a> {
    problem: &'a Problem,
    /// `None` if the free squares are too many to list.
    constraints: Option<&'a Constraints>,
    /// On a large plain board, the lines that have a free square. They are its groups, in the same
    /// order.
    lines: Vec<Line>,
    /// It is negative if the side constraints rule out every number of queens.
    at_most: i128,
    /// `None` until some weights have improved on the bound that this started from.
    evidence: Option<Evidence>,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> Bound<'a> {
    /// Starts from what the shape of the board says, and tries the quick arguments.
    pub fn new(cx: &Context<'_>, model: &'a Model) -> Result<Self, Stopped> {
        let problem = model.problem();
        Self::below(cx, model, problem.room().saturating_sub(problem.board().empty_rows()))
    }

    /// The quick arguments are a family with few groups, a matching of rows to columns, and
    /// diagonals that lie too far out. Only a bound below `known` is of interest.
    fn below(cx: &Context<'_>, model: &'a Model, known: usize) -> Result<Self, Stopped> {
        let problem = model.problem();
        let constraints = model.listed(cx.stop)?;
        let mut bound = Self {
            problem,
            constraints,
            lines: Vec::new(),
            at_most: known as i128,
            evidence: None,
            relaxation: None,
        };
        cx.stage(Method::Bound, |_| {
            let board = constraints.map(Constraints::groups);
            let is_large = board.is_none_or(|board| board.squares().len() > SMALL_BOARD);
            if is_large && problem.board().has_only_lines() && problem.n() <= MAX_SIDE {
                bound.lines = live_lines(problem, cx.stop)?;
            }
            let start = |family: usize| {
                bound.lines.partition_point(|line| family > line.direction() as usize)
            };
            let smallest = match board {
                Some(board) => board.families().min_by_key(Range::len),
                None if problem.n() > MAX_SIDE => None,
                None => {
                    (0..4).map(|family| start(family)..start(family + 1)).min_by_key(Range::len)
                }
            };
            if let Some(family) = smallest {
                bound.offer(cover(family), cx.stop);
            }
            if let Some(board) = board {
                bound.offer(cover(matching::smallest_cover(board, cx.stop)?), cx.stop);
            }
            if !bound.lines.is_empty() && problem.open_side() <= MAX_CHECKED_ROWS {
                let weights =
                    squares::weights(problem.shape(), &bound.lines, bound.at_most as usize);
                bound.offer(weights, cx.stop);
            }
            Ok(bound)
        })
    }

    /// `None` if no number of queens meets the side constraints.
    pub fn at_most(&self) -> Option<usize> {
        self.at_most.try_into().ok()
    }

    /// The budget that pays for so many steps of the linear program on this board.
    pub fn budget_for(&self, steps: u64) -> Budget {
        cost(self.constraints.map_or(1, |listed| listed.squares().len()), steps)
    }

    /// Works on the weights until they rule out `add` queens, until it is plain that no weights
    /// will, or until `budget` is spent. Says whether `add` is ruled out.
    pub fn rules_out(&mut self, cx: &Context<'_>, add: usize, budget: Budget) -> bool {
        cx.stage(Method::Bound, |_| {
            if let Some(constraints) = self.constraints.filter(|_| self.at_most >= add as i128) {
                let steps = budget.steps(self.budget_for(1));
                let relaxation = self
                    .relaxation
                    .get_or_insert_with(|| Relaxation::new(constraints, Point::new(constraints)));
                let weights = relaxation.seek_below(add, steps, cx.stop);
                if weights.at_most() < self.at_most {
                    let simplest = relaxation.simplest(weights);
                    self.offer(simplest, cx.stop);
                }
            }
            self.at_most < add as i128
        })
    }

    /// Whether more work might still rule out `add` queens.
    pub fn has_hope(&self, add: usize) -> bool {
        self.relaxation.as_ref().is_none_or(|relaxation| !relaxation.is_hopeless(add))
    }

    /// Takes `weights` as the bound if they are better than the best so far, and pass the check.
    fn offer(&mut self, weights: Weights, stop: &Stop) {
        if weights.at_most() >= self.at_most {
            return;
        }
        let label = |number: usize| {
            self.constraints
                .map_or_else(|| Label::Line(self.lines[number]), |listed| listed.label(number))
        };
        let weighed = weights.of_constraints.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        let (lines, others) = weighed.partition_map(|(number, &weight)| match label(number) {
            Label::Line(line) => Either::Left((line, weight as u64)),
            other => Either::Right((other, weight)),
        });
        let certificate = Certificate { threshold: weights.unit as u64, weights: lines, others };
        match certificate.at_most(self.problem, stop) {
            Ok(at_most) => {
                (self.at_most, self.evidence) = (at_most, Some(Evidence { weights, certificate }))
            }
            Err(flaw) => debug_assert!(matches!(flaw, Flaw::Stopped(_)), "{flaw}"),
        }
    }
}

/// Weight 1 on each of some groups, which between them hold every free square.
fn cover(groups: impl IntoIterator<Item = usize>) -> Weights {
    let mut weights = Weights { unit: 1, of_constraints: Vec::new(), total: 0 };
    for group in groups {
        weights.of_constraints.resize(weights.of_constraints.len().max(group + 1), 0);
        weights.of_constraints[group] = 1;
        weights.total += 1;
    }
    weights
}

/// The lines that hold a free square, direction by direction.
fn live_lines(problem: &Problem, stop: &Stop) -> Result<Vec<Line>, Stopped> {
    let open = Open::new(problem);
    let lines = Direction::ALL.into_iter().flat_map(|direction| direction.lines(problem.shape()));
    let live = lines
        .filter(|&line| open.has(line) && !stop.is_due() && open.free_on(line).next().is_some())
        .collect();
    stop.check().map(|()| live)
}
