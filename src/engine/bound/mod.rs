//! Counting arguments: upper bounds on the number of queens, which settle boards where a search
//! would try every way to put too many pigeons into too few holes.
//!
//! Each argument ends in a [`Certificate`], and is believed only once that passes its check.

mod matching;
mod weights;

use weights::Relaxation;
pub use weights::line_weights;

use super::run::Run;
use crate::board::{Certificate, Direction, Incidence, Line, Open, Problem};
use crate::outcome::Method;

/// Weights that show `problem` to be impossible, if they are found within `steps`.
pub fn certificate(run: &Run<'_>, problem: &Problem, steps: u64) -> Option<Certificate> {
    if problem.to_add() > problem.open_rows() {
        return Some(Certificate::cover(Open::new(problem).rows().map(Line::Row)));
    }
    let board = Incidence::of(problem, &run.stop)?;
    let mut bound = Bound::new(run, problem, &board);
    bound.rules_out(run, problem.to_add(), steps).then_some(bound.certificate)?
}

/// The best bound so far for a board. It does not depend on the number of queens asked for.
pub struct Bound<'a> {
    problem: &'a Problem,
    board: &'a Incidence,
    at_most: usize,
    /// `None` while the bound is just the number of open rows.
    certificate: Option<Certificate>,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> Bound<'a> {
    /// Tries the quick arguments: too few lines with a free square, and a matching of rows to
    /// columns. `board` must hold all the free squares of `problem`.
    pub fn new(run: &Run<'_>, problem: &'a Problem, board: &'a Incidence) -> Self {
        let mut bound = Self {
            problem,
            board,
            at_most: problem.open_rows(),
            certificate: None,
            relaxation: None,
        };
        run.stage(Method::Bound, |_| {
            for direction in Direction::ALL {
                bound.offer_cover(board.lines(direction).collect());
            }
            if let Some(lines) = matching::smallest_cover(board, &run.stop) {
                bound.offer_cover(lines);
            }
        });
        bound
    }

    pub fn at_most(&self) -> usize {
        self.at_most
    }

    /// Works on the line weights until they rule out `add` queens, until it is plain that no
    /// weights will, or for `steps` more steps. Says whether `add` is ruled out.
    pub fn rules_out(&mut self, run: &Run<'_>, add: usize, steps: u64) -> bool {
        run.stage(Method::Bound, |_| {
            if self.at_most >= add {
                let relaxation = self.relaxation.get_or_insert_with(|| Relaxation::new(self.board));
                if let Some(certificate) = relaxation.seek_below(add, steps, &run.stop) {
                    self.offer(certificate);
                }
            }
            self.at_most < add
        })
    }

    fn offer_cover(&mut self, lines: Vec<usize>) {
        if lines.len() < self.at_most {
            self.offer(Certificate::cover(lines.into_iter().map(|line| self.board.line(line))));
        }
    }

    fn offer(&mut self, certificate: Certificate) {
        let checked = certificate.at_most(self.problem);
        debug_assert!(checked.is_ok(), "{checked:?}");
        if let Some(at_most) = checked.ok().filter(|&at_most| at_most < self.at_most as u128) {
            (self.at_most, self.certificate) = (at_most as usize, Some(certificate));
        }
    }
}
