//! Counting arguments: upper bounds on the number of queens, which settle boards where a search
//! would try every way to put too many pigeons into too few holes.
//!
//! Under the plain rule each argument ends in a [`Certificate`], and is believed only once that passes its check.

mod matching;
mod squares;

use super::Context;
use crate::board::{Certificate, Direction, Line, Open, Problem};
use crate::model::{Groups, Model, Point, Relaxation, UNIT};
use crate::result::Method;
use crate::runtime::Stopped;

/// The check of weights on every row and column goes through all their squares.
const MAX_CHECKED_ROWS: usize = 1 << 15;

/// Weights that show a problem under the plain rule to be impossible, if they are found within `steps`.
pub fn certificate(cx: &Context<'_>, model: &Model<'_>, steps: u64) -> Option<Certificate> {
    if !model.problem.board().is_plain() {
        return None;
    } else if model.is_overfull() {
        let (open, shape) = (Open::new(model.problem), model.problem.shape());
        let fewer = Direction::STRAIGHT[usize::from(shape.width < shape.height)];
        return Some(Certificate::cover(fewer.lines(shape).filter(|&line| open.has(line))));
    }
    let mut bound = Bound::new(cx, model);
    bound.rules_out(cx, model.add(), steps).then_some(bound.certificate)?
}

/// The best bound so far for a board. It does not depend on the number of queens asked for.
pub struct Bound<'a> {
    problem: &'a Problem,
    /// `None` if the free squares are too many to list.
    board: Option<&'a Groups>,
    at_most: usize,
    /// `None` while the bound is just the number of open rows, and under other rules than the plain one.
    certificate: Option<Certificate>,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> Bound<'a> {
    /// Tries the quick arguments: a family with too few groups, a matching of the first two
    /// families, and diagonals that lie too far out.
    pub fn new(cx: &Context<'_>, model: &'a Model<'_>) -> Self {
        let (problem, board) = (model.problem, model.groups(cx.stop).ok().map(|groups| &**groups));
        let (at_most, certificate, relaxation) =
            (problem.room().saturating_sub(problem.board().empty_rows()), None, None);
        let mut bound = Self { problem, board, at_most, certificate, relaxation };
        cx.stage(Method::Bound, |_| {
            let cover =
                board.and_then(|board| Some((board, matching::smallest_cover(board, cx.stop)?)));
            if !problem.board().is_plain() {
                let limits =
                    cover.iter().flat_map(|(board, groups)| [board.capacity(), groups.len()]);
                bound.at_most = limits.fold(at_most, usize::min);
                return;
            }
            let Ok(live) = live_lines(cx, problem, board) else { return };
            live.iter().for_each(|lines| bound.offer(Certificate::cover(lines.iter().copied())));
            if let Some((board, groups)) = cover {
                bound.offer(Certificate::cover(groups.into_iter().map(|group| board.line(group))));
            }
            // On a small board the linear program is as quick, and its weights are simpler.
            if board.is_none_or(|board| board.squares().len() > 1 << 16)
                && problem.open_side() <= MAX_CHECKED_ROWS
            {
                bound.offer(squares::weights(problem.shape(), &live, bound.at_most));
            }
        });
        bound
    }

    pub fn at_most(&self) -> usize {
        self.at_most
    }

    /// Works on the weights until they rule out `add` queens, until it is plain that no
    /// weights will, or for `steps` more steps. Says whether `add` is ruled out.
    pub fn rules_out(&mut self, cx: &Context<'_>, add: usize, steps: u64) -> bool {
        cx.stage(Method::Bound, |_| {
            if let Some(board) = self.board.filter(|_| self.at_most >= add) {
                let relaxation = self
                    .relaxation
                    .get_or_insert_with(|| Relaxation::new(board, Point::new(board)));
                let weights = relaxation.seek_below(add, steps, cx.stop);
                let at_most = (weights.iter().sum::<u64>() / UNIT) as usize;
                if !board.is_plain() {
                    self.at_most = self.at_most.min(at_most);
                } else if at_most < self.at_most {
                    let (weights, threshold) = relaxation.simplest(weights);
                    let weighed = weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0);
                    let weights = weighed.map(|(group, weight)| (board.line(group), weight));
                    self.offer(Certificate { threshold, weights: weights.collect() });
                }
            }
            self.at_most < add
        })
    }

    fn offer(&mut self, certificate: Certificate) {
        if certificate.total() / u128::from(certificate.threshold) < self.at_most as u128 {
            let checked = certificate.at_most(self.problem);
            debug_assert!(checked.is_ok(), "{checked:?}");
            if let Ok(at_most) = checked {
                (self.at_most, self.certificate) = (at_most as usize, Some(certificate));
            }
        }
    }
}

/// For each direction, the lines that hold a free square.
fn live_lines(
    cx: &Context<'_>,
    problem: &Problem,
    board: Option<&Groups>,
) -> Result<[Vec<Line>; 4], Stopped> {
    if let Some(board) = board {
        let lines = |direction| board.lines(direction).map(|group| board.line(group)).collect();
        return Ok(Direction::ALL.map(lines));
    }
    let (open, mut live) = (Open::new(problem), [const { Vec::new() }; 4]);
    for (direction, live) in Direction::ALL.into_iter().zip(&mut live) {
        for line in direction.lines(problem.shape()).filter(|&line| open.has(line)) {
            cx.stop.check()?;
            live.extend(open.free_on(line).next().map(|_| line));
        }
    }
    Ok(live)
}
