//! Solving, listing and counting with the engine that the options name.

use super::options::{Engine, Options};
use super::{auto, enumerate, repair};
use crate::context::{Context, Counting, Listing, Solving, Visit, counted, first_of};
use crate::engine::meet_in_middle::{self, Layout};
use crate::engine::search;
use crate::error::{Attempt, Error};
use crate::model::{Constraints, Model};
use crate::runtime::Budget;
use crate::sat::{Sat, Varisat, narrowing};

/// One run's engine. [`Options::check`] has refused any job that the engine does not do.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub cx: &'a Context<'a>,
    pub options: &'a Options,
}

impl<'a> Solver<'a> {
    pub fn solve(self, model: &Model) -> Solving {
        let cx = self.cx;
        match self.options.chosen_engine() {
            Engine::Auto => auto::solve(cx, model),
            Engine::Sat => {
                let may_narrow = self.options.sat_option().is_none() && !cx.is_shard;
                if may_narrow && let Some(found) = narrowing::solve(cx, model)? {
                    return Ok(found);
                }
                self.sat(model)?.solve(cx, &self.encoded(model)?)
            }
            Engine::Search => search::solve(cx, &model.essentials(cx.stop)?, Budget::UNLIMITED),
            Engine::Repair => repair::solve(cx, model),
            Engine::Backtrack | Engine::Count => first_of(|visit| self.list(model, visit)),
        }
    }

    pub fn list(self, model: &Model, visit: Visit<'_>) -> Listing {
        let cx = self.cx;
        match self.options.chosen_engine() {
            Engine::Auto | Engine::Repair | Engine::Count => enumerate::list(cx, model, visit),
            Engine::Sat => self.sat(model)?.list(cx, &self.encoded(model)?, visit),
            Engine::Search => search::list(cx, &model.essentials(cx.stop)?, visit),
            Engine::Backtrack => auto::baseline(cx, model, Budget::UNLIMITED, visit),
        }
    }

    pub fn count(self, model: &Model, found: &mut u128) -> Counting {
        let cx = self.cx;
        match self.options.chosen_engine() {
            Engine::Auto => enumerate::count(cx, model, found),
            Engine::Search => search::count(cx, &model.essentials(cx.stop)?, found),
            Engine::Count => {
                let needs = "the count engine needs a square board to fill under the standard rule, with no side \
                             constraints, and with 2 to 27 open rows that lie close together";
                let layout = model.as_plain_board().and_then(Layout::new);
                let layout = layout.ok_or_else(|| Error::Options(needs.to_owned()))?;
                meet_in_middle::count(cx, &layout, found)
            }
            Engine::Sat | Engine::Backtrack | Engine::Repair => {
                counted(found, |visit| self.list(model, visit))
            }
        }
    }

    /// A proof and an external solver are about the very formula that `encode` writes.
    fn encoded(self, model: &Model) -> Attempt<Constraints> {
        let Options { exact, solver, .. } = self.options;
        match *exact || solver.is_some() || self.options.proof_for(false).is_some() {
            true => model.constraints(self.cx.stop).cloned(),
            false => model.essentials(self.cx.stop),
        }
    }

    fn sat(self, model: &'a Model) -> Attempt<Sat<'a>> {
        Ok(Sat {
            style: self.options.style(model, self.cx.stop)?,
            varisat: self.options.proof_for(false).map(Varisat::with_proof).unwrap_or_default(),
            splits: self.cx.is_shard || self.options.jobs > Some(1),
            external: self.options.solver.as_deref().map(|solver| (solver, model.problem())),
        })
    }
}
