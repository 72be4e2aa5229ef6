//! Counting arguments: upper bounds on the number of queens, which settle boards where a search
//! would try every way to put too many pigeons into too few holes.
//!
//! Each argument ends in a [`Certificate`], and is believed only once that passes its check.

mod matching;

use super::Context;
use crate::board::{Certificate, Line, Open, Problem};
use crate::model::{Groups, Model, Relaxation};
use crate::result::Method;

/// Weights that show a problem to be impossible, if they are found within `steps`.
pub fn certificate(cx: &Context<'_>, model: &Model<'_>, steps: u64) -> Option<Certificate> {
    if model.is_overfull() {
        return Some(Certificate::cover(Open::new(model.problem).rows().map(Line::Row)));
    }
    let mut bound = Bound::new(cx, model.problem, model.groups(cx.stop).ok()?);
    bound.rules_out(cx, model.add(), steps).then_some(bound.certificate)?
}

/// The best bound so far for a board. It does not depend on the number of queens asked for.
pub struct Bound<'a> {
    problem: &'a Problem,
    board: &'a Groups,
    at_most: usize,
    /// `None` while the bound is just the number of open rows.
    certificate: Option<Certificate>,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> Bound<'a> {
    /// Tries the quick arguments: a family with too few groups, and a matching of the first two
    /// families. `board` must hold all the free squares of `problem`.
    pub fn new(cx: &Context<'_>, problem: &'a Problem, board: &'a Groups) -> Self {
        let mut bound = Self {
            problem,
            board,
            at_most: problem.open_rows(),
            certificate: None,
            relaxation: None,
        };
        cx.stage(Method::Bound, |_| {
            board.families().for_each(|family| bound.offer_cover(family.collect()));
            if let Some(groups) = matching::smallest_cover(board, cx.stop) {
                bound.offer_cover(groups);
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
            if self.at_most >= add {
                let relaxation = self.relaxation.get_or_insert_with(|| Relaxation::new(self.board));
                if let Some((weights, threshold)) = relaxation.seek_below(add, steps, cx.stop) {
                    let weighed = weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0);
                    let weights = weighed.map(|(group, weight)| (self.board.line(group), weight));
                    self.offer(Certificate { threshold, weights: weights.collect() });
                }
            }
            self.at_most < add
        })
    }

    fn offer_cover(&mut self, groups: Vec<usize>) {
        if groups.len() < self.at_most {
            self.offer(Certificate::cover(groups.into_iter().map(|group| self.board.line(group))));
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
