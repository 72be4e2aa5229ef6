//! Counting arguments: bounds on the number of queens, from above or from below. They settle boards
//! on which a search would try every way to put too many pigeons into too few holes.
//!
//! Each argument ends in weights on the constraints. Those become a [`Certificate`], and are
//! believed only once that has passed its independent check.

mod matching;
mod squares;

use std::ops::{Range, RangeInclusive};

use itertools::{Either, Itertools};

use crate::board::{Certificate, Direction, Flaw, Label, Line, Problem};
use crate::context::Context;
use crate::engine::relaxation::{Point, Relaxation, Sense, Weights};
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
/// The cost of one step of the linear program, for each square of each constraint.
const ENTRY_STEP: Budget = Budget::nanoseconds(1);

/// The budget that pays for so many `steps` of the linear program.
pub fn cost(constraints: Option<&Constraints>, steps: u64) -> Budget {
    let entries = constraints.map_or(0, |listed| listed.size() + listed.squares().len());
    ENTRY_STEP.times(entries.max(1) as u64).times(steps)
}

/// The senses in which a bound might rule out some number of queens.
pub fn senses(model: &Model) -> impl Iterator<Item = Sense> + use<> {
    let has_limit = !model.problem().may_attack()
        || model.sides().iter().any(|side| side.max < side.squares.len() as i64);
    let has_demand = model.sides().iter().any(|side| side.min > 0);
    let most = (has_limit || !has_demand).then_some(Sense::Most);
    most.into_iter().chain(has_demand.then_some(Sense::Fewest))
}

/// The weights that show a problem to be impossible, if they are found within so many `steps` of
/// the linear program.
pub fn refutation(
    cx: &Context<'_>,
    model: &Model,
    steps: u64,
) -> Result<Option<Evidence>, Stopped> {
    for sense in senses(model) {
        let mut bound = Bound::below(cx, model, sense, sense.score(model.add()))?;
        if bound.rules_out(cx, model.add(), bound.budget_for(steps)) {
            return Ok(bound.evidence);
        }
    }
    Ok(None)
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
    pub sense: Sense,
    pub weights: Weights,
    pub certificate: Certificate,
}

/// The best bound so far on the [score](Sense) of the queens that are added.
pub struct Bound<'a> {
    problem: &'a Problem,
    /// `None` if the free squares are too many to list.
    constraints: Option<&'a Constraints>,
    /// On a large plain board, the lines that have a free square. They are its groups, in the same
    /// order.
    lines: Vec<Line>,
    sense: Sense,
    /// No solution has a higher score.
    at_most: i128,
    /// `None` until some weights have improved on the bound that this started from.
    evidence: Option<Evidence>,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> Bound<'a> {
    /// Starts from what the shape of the board says, and tries the quick arguments.
    pub fn new(cx: &Context<'_>, model: &'a Model, sense: Sense) -> Result<Self, Stopped> {
        let problem = model.problem();
        let known = match sense {
            Sense::Most => problem.room().saturating_sub(problem.board().empty_rows()),
            Sense::Fewest => 0,
        };
        Self::below(cx, model, sense, sense.score(known))
    }

    /// The quick arguments are a family with few groups, a matching of rows to columns, and
    /// diagonals that lie too far out. Only a bound below `known` is of interest.
    fn below(
        cx: &Context<'_>,
        model: &'a Model,
        sense: Sense,
        known: i128,
    ) -> Result<Self, Stopped> {
        let problem = model.problem();
        let constraints = model.listed(cx.stop)?;
        let mut bound = Self {
            problem,
            constraints,
            lines: Vec::new(),
            sense,
            at_most: known,
            evidence: None,
            relaxation: None,
        };
        if sense == Sense::Fewest || problem.may_attack() {
            return Ok(bound);
        }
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

    pub fn sense(&self) -> Sense {
        self.sense
    }

    /// No solution has a higher score.
    pub fn at_most(&self) -> i128 {
        self.at_most
    }

    /// The budget that pays for so many steps of the linear program on this board.
    pub fn budget_for(&self, steps: u64) -> Budget {
        cost(self.constraints, steps)
    }

    /// Works on the weights until they rule out `add` queens, until it is plain that no weights
    /// will, or until `budget` is spent. Says whether `add` is ruled out.
    pub fn rules_out(&mut self, cx: &Context<'_>, add: usize, budget: Budget) -> bool {
        let score = self.sense.score(add);
        self.tighten(cx, score..=score, budget);
        self.at_most < score
    }

    /// The same for as many of the `scores` as can be ruled out.
    pub fn tighten(&mut self, cx: &Context<'_>, scores: RangeInclusive<i128>, budget: Budget) {
        cx.stage(Method::Bound, |_| {
            let scores = *scores.start()..=self.at_most.min(*scores.end());
            let Some(constraints) = self.constraints.filter(|_| !scores.is_empty()) else { return };
            let steps = budget.steps(self.budget_for(1));
            let sense = self.sense;
            let relaxation = self.relaxation.get_or_insert_with(|| {
                Relaxation::new(constraints, sense, Point::new(constraints, sense))
            });
            let weights = relaxation.seek_below(scores.clone(), steps, cx.stop);
            if weights.at_most() < *scores.end() {
                let simplest = relaxation.simplest(weights);
                self.offer(simplest, cx.stop);
            }
        })
    }

    /// Whether more work might still rule out `add` queens.
    pub fn has_hope(&self, add: usize) -> bool {
        let score = self.sense.score(add);
        self.relaxation.as_ref().is_none_or(|relaxation| !relaxation.is_hopeless(score))
    }

    /// By how much the fractional queens so far pass the score of `add`.
    pub fn slack(&self, add: usize) -> f32 {
        let queens = self.relaxation.as_ref().map(|own| own.point().queens.iter().sum::<f32>());
        queens.map_or(f32::INFINITY, |queens| (queens - add as f32) * self.sense.score(1) as f32)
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
        let (lines, mut others): (_, Vec<_>) =
            weighed.partition_map(|(number, &weight)| match label(number) {
                Label::Line(line) => Either::Left((line, weight as u64)),
                other => Either::Right((other, weight)),
            });
        let of_total = weights.of_total(self.sense);
        others.extend((of_total > 0).then_some((Label::Board, of_total)));
        let certificate = Certificate { threshold: weights.unit as u64, weights: lines, others };
        match certificate.at_most(self.problem, stop) {
            Ok(at_most) => {
                // The total's weight has raised the result by a whole multiple of `add`.
                let raised = i128::from(of_total / weights.unit) * self.problem.to_add() as i128;
                self.at_most = at_most - raised;
                self.evidence = Some(Evidence { sense: self.sense, weights, certificate });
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
