//! Solving, listing and counting with the engine that was named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::auto;
use crate::context::{Context, Counting, Listing, Solving, Visit, counted, first_of};
use crate::engine::meet_in_middle::{self, Layout};
use crate::engine::search;
use crate::error::{Attempt, Error};
use crate::model::{Constraints, Model, symmetries};
use crate::plan::Features;
use crate::runtime::names_folder;
use crate::runtime::{Budget, Stopped};
use crate::sat::{AtMostOne, Backend, Cardinality, Counter, Sat, Style, Varisat, narrowing};

/// A way to solve, list and count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// Choose by the shape of the problem
    #[default]
    Auto,
    /// Encode to CNF and run varisat
    Sat,
    /// The baseline: row by row, on bit masks
    Backtrack,
    /// Complete search on the tightest row or column
    Search,
    /// A greedy start and swaps, for huge boards; never says "impossible"
    Repair,
    /// Meet in the middle; only counts, and only full boards of up to 27 open rows
    Count,
}

impl Engine {
    /// Whether it uses every core by default. [`Self::Sat`] does so only if it is asked to.
    pub(crate) fn is_threaded(self) -> bool {
        self.divides_work() && self != Self::Sat
    }

    /// Whether it cuts its work into tasks, and so takes threads, shards and checkpoints.
    pub(crate) fn divides_work(self) -> bool {
        match self {
            Self::Auto | Self::Sat | Self::Search | Self::Count => true,
            Self::Backtrack | Self::Repair => false,
        }
    }

    /// Whether it makes random choices.
    pub(crate) fn is_seeded(self) -> bool {
        match self {
            Self::Auto | Self::Sat | Self::Search | Self::Repair => true,
            Self::Backtrack | Self::Count => false,
        }
    }
}

/// The settings of [`Engine::Sat`].
#[derive(Clone, Debug, Default)]
pub struct SatSetup {
    pub amo: AtMostOne,
    pub cardinality: Cardinality,
    pub counter: Counter,
    pub breaks_symmetry: bool,
    /// Whether a roomy board is first tried on a few of its squares.
    pub may_narrow: bool,
    /// Whether the solver gets the very formula that `encode` writes, even for queens that plainly
    /// cannot fit.
    pub is_exact: bool,
    /// Whether the formula is split into cubes for the threads.
    pub splits: bool,
    /// The solver that takes varisat's place.
    pub external: Option<Arc<dyn Backend>>,
    pub proof: Option<Drat>,
}

/// Where a SAT solver's proof goes.
#[derive(Clone, Debug)]
pub enum Drat {
    /// One proof of the whole formula, which is LRAT if the name says so.
    File(PathBuf),
    /// A proof in parts, with any engine.
    Folder(PathBuf),
}

impl Drat {
    /// A path names a folder if it ends in a separator, or if there is such a folder.
    pub fn at(path: &Path) -> Self {
        let is_folder = names_folder(path);
        if is_folder { Self::Folder(path.into()) } else { Self::File(path.into()) }
    }
}

/// One run's engine. The job's request has refused any work that the engine does not do.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub cx: &'a Context<'a>,
    pub engine: Engine,
    pub sat: &'a SatSetup,
}

impl<'a> Solver<'a> {
    pub fn solve(self, model: &Model) -> Solving {
        let cx = self.cx;
        match self.engine {
            Engine::Auto => auto::solve(cx, model),
            Engine::Sat => {
                let features = Features::of(cx, model);
                let narrows = self.sat.may_narrow && features.is_roomy && !features.is_shard;
                if narrows && let Some(found) = narrowing::solve(&cx.without_checkpoint(), model)? {
                    return Ok(found);
                }
                self.sat(model)?.solve(cx, &self.encoded(model)?)
            }
            Engine::Search => search::solve(cx, &model.essentials(cx.stop)?, Budget::UNLIMITED),
            Engine::Repair => auto::repair::solve(cx, model),
            Engine::Backtrack | Engine::Count => first_of(|visit| self.list(model, visit)),
        }
    }

    pub fn list(self, model: &Model, visit: Visit<'_>) -> Listing {
        let cx = self.cx;
        match self.engine {
            Engine::Auto | Engine::Repair | Engine::Count => auto::list(cx, model, visit),
            Engine::Sat => self.sat(model)?.list(cx, &self.encoded(model)?, visit),
            Engine::Search => search::list(cx, &model.essentials(cx.stop)?, visit),
            Engine::Backtrack => auto::baseline(cx, model, Budget::UNLIMITED, visit),
        }
    }

    pub fn count(self, model: &Model, found: &mut u128) -> Counting {
        let cx = self.cx;
        match self.engine {
            Engine::Auto => auto::count(cx, model, found),
            Engine::Sat => self.sat(model)?.count(cx, &self.encoded(model)?, &|_| 1, found),
            Engine::Search => search::count(cx, &model.essentials(cx.stop)?, found),
            Engine::Count => {
                let needs = "the count engine needs a square board to fill under the standard rule, \
                             with queens that do not attack, no side constraints, and 2 to 27 open \
                             rows that lie close together";
                let layout = model.as_plain_board().and_then(Layout::new);
                meet_in_middle::count(cx, &layout.ok_or_else(|| Error::options(needs))?, found)
            }
            Engine::Backtrack | Engine::Repair => counted(found, |visit| self.list(model, visit)),
        }
    }

    /// How `model` is to be encoded.
    pub fn style(self, model: &Model) -> Result<Style, Stopped> {
        let SatSetup { amo, cardinality, counter, breaks_symmetry, .. } = *self.sat;
        let broken = || Ok(symmetries(model.problem(), model.sides(), self.cx.stop)?.split_off(1));
        let symmetries = if breaks_symmetry { broken()? } else { Vec::new() };
        Ok(Style {
            amo,
            cardinality,
            counter,
            symmetries,
            compares_lines: false,
            seed: self.cx.seed,
        })
    }

    fn encoded(self, model: &Model) -> Attempt<Constraints> {
        match self.sat.is_exact {
            true => model.constraints(self.cx.stop).cloned(),
            false => model.essentials(self.cx.stop),
        }
    }

    pub(super) fn sat(self, model: &'a Model) -> Attempt<Sat<'a>> {
        Ok(Sat {
            style: self.style(model)?,
            varisat: Varisat::default(),
            proof: match &self.sat.proof {
                Some(Drat::File(path)) => Some(path),
                Some(Drat::Folder(_)) | None => None,
            },
            splits: self.sat.splits,
            external: self.sat.external.as_deref().map(|solver| (solver, model.problem())),
        })
    }
}
