//! Marks whole files of answers.

use std::path::Path;
use std::slice;
use std::time::Duration;

use super::judge::Judge;
use super::numbering::VariableMap;
use super::read::Context;
use super::roll::Roll;
use crate::error::{Error, Result};
use crate::read::ReadOptions;
use crate::result::Judgement;
use crate::solver::Setup;
use crate::text::Input;

/// Judges files of answers against their problems. A file whose meaning is not certain gets the
/// verdict `unreadable`. An error is the judge's own, such as a problem that cannot be solved as it
/// is posed.
///
/// ```
/// use queensat::format::Input;
/// use queensat::{Marker, Problem};
///
/// let mut marker = Marker::new([Problem::builder(4).build()?].into_iter().collect());
/// assert!(marker.file(&Input::new("ann", "2 4 1 3"), None)?.reason().is_none());
/// assert!(marker.file(&Input::new("bob", "Timeout"), None)?.is_unreadable());
/// # Ok::<(), queensat::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Marker {
    /// The problems.
    pub roll: Roll,
    /// How the answers are read.
    pub reading: ReadOptions,
    /// How the variables of SAT models number the squares, if that is not in one of the usual ways.
    pub map: Option<VariableMap>,
    /// Whether a file must have every solution, each once.
    pub wants_all: bool,
    /// Whether a placement must [fill the board](Judgement::full).
    pub wants_full: bool,
    pub(crate) setup: Setup,
}

impl Marker {
    /// A marker with the default settings.
    pub fn new(roll: Roll) -> Self {
        Self {
            roll,
            reading: ReadOptions::default(),
            map: None,
            wants_all: false,
            wants_full: false,
            setup: Setup::default(),
        }
    }

    /// Sets the time limit for each answer that has to be tested by solving.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.setup.timeout = Some(timeout);
        self
    }

    /// The one verdict on a file, which is its [worst](Judgement::worst). With several problems, it
    /// answers the one that has the name of `path`, or failing that all of them.
    pub fn file(&mut self, input: &Input, path: Option<&Path>) -> Result<Judgement> {
        let mut worst = None;
        self.each(input, path, |judgement| {
            worst = Judgement::worst(worst.take().into_iter().chain([judgement]));
            Ok(())
        })?;
        worst.ok_or_else(|| Error::options("an answer needs a problem"))
    }

    /// Passes the verdict on each answer in a file to `visit`.
    pub fn each(
        &mut self,
        input: &Input,
        path: Option<&Path>,
        mut visit: impl FnMut(Judgement) -> Result<()>,
    ) -> Result<()> {
        let is_batch = self.roll.problems().len() > 1;
        let position = path.filter(|_| is_batch).map(|path| self.roll.position(path));
        let own = position.as_ref().and_then(|own| own.as_ref().ok().copied());
        let named = own.map(|position| self.roll.take_at(position));
        let problems =
            own.map_or(self.roll.problems(), |at| slice::from_ref(&self.roll.problems()[at]));
        let Some(first) = named.as_ref().or(problems.first()) else { return Ok(()) };
        if let Some(map) = &self.map {
            problems.iter().try_for_each(|problem| map.check_fit(problem.shape(), "the map"))?;
        }

        let unpaired = position.and_then(Result::err);
        let unreadable = |error: Error| {
            let cause = unpaired
                .as_ref()
                .map_or(error.to_string(), |unpaired| format!("{unpaired}, and {error}"));
            let judgement = Judgement::unreadable(cause);
            if problems.len() == 1 { judgement.of_problem(first) } else { judgement }
        };
        if problems.len() > 1 && (self.wants_all || self.reading.last) {
            let cause =
                "this kind of answer is for one problem, so its file must have that problem's name";
            return unpaired.map_or(Err(Error::options(cause)), |error| {
                visit(Judgement::unreadable(error.to_string()))
            });
        }
        let claims = match input.scanner() {
            Ok(text) => {
                Context::new(problems, &self.roll, &self.reading, self.map.as_ref()).claims(text)
            }
            Err(error) => return visit(unreadable(error)),
        };

        if self.wants_all {
            let judge = Judge::new(first, &self.setup);
            let marked =
                itertools::process_results(claims, |mut claims| judge.mark_all(&mut claims));
            return visit(marked.unwrap_or_else(|error| Ok(unreadable(input.error(&error))))?);
        }
        let in_turn = named.iter().cycle().chain(problems.iter().cycle());
        for (claim, problem) in claims.zip(in_turn) {
            let judgement = match claim {
                Ok(claim) => Judge::new(problem, &self.setup).mark(claim)?,
                Err(error) => unreadable(input.error(&error)),
            };
            visit(if self.wants_full { judgement.full() } else { judgement })?;
        }
        Ok(())
    }
}
