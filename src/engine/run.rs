//! What the engines share during one call: its options, its clock and its record of work.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::Instant;

use super::options::{Job, Options};
use crate::board::Square;
use crate::error::Result;
use crate::outcome::{Count, Method, Stage, Work};
use crate::stop::Stop;

/// An engine's result, before the independent check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved(Vec<Square>),
    Impossible,
    Unknown,
}

impl Verdict {
    /// The first solution that an enumeration finds.
    pub fn first_of(enumerate: impl FnOnce(Visit<'_>) -> Ending) -> Self {
        let mut found = None;
        let ending = enumerate(&mut |queens| {
            found = Some(queens.to_vec());
            ControlFlow::Break(())
        });
        match (found, ending) {
            (Some(queens), _) => Self::Solved(queens),
            (None, Ending::Exhausted) => Self::Impossible,
            (None, _) => Self::Unknown,
        }
    }
}

/// Takes the added queens of each solution, in any order.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>;

/// Why an enumeration ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every solution was visited.
    Exhausted,
    /// The visitor had enough.
    Declined,
    /// Time or a budget ran out.
    Stopped,
}

impl Ending {
    pub fn with_count(self, found: u128) -> Count {
        match self {
            Self::Exhausted => Count::Complete(found),
            Self::Declined => Count::Limit(found),
            Self::Stopped => Count::Unknown(found),
        }
    }
}

pub(crate) struct Run<'a> {
    pub options: &'a Options,
    pub stop: Stop,
    stages: RefCell<Vec<Stage>>,
    last: Cell<Method>,
}

impl<'a> Run<'a> {
    /// Checks the options and starts the clock.
    pub fn start(options: &'a Options, job: Job) -> Result<Self> {
        options.check(job)?;
        Ok(Self {
            options,
            stop: Stop::new(options.timeout, options.cancel.clone()),
            stages: RefCell::default(),
            last: Cell::new(Method::Sat),
        })
    }

    /// A run with other options and its own record, on the same clock.
    pub fn with_options<'o>(&self, options: &'o Options) -> Run<'o> {
        Run {
            options,
            stop: self.stop.clone(),
            stages: RefCell::default(),
            last: self.last.clone(),
        }
    }

    /// Does `work`, and books it to `method`.
    pub fn stage<T>(&self, method: Method, work: impl FnOnce(&mut Work) -> T) -> T {
        let earlier = self.stages.borrow().iter().find(|stage| stage.method == method).copied();
        let mut stage =
            earlier.unwrap_or(Stage { method, time: Default::default(), work: Work::default() });
        self.options.progress.as_ref().inspect(|progress| progress.begin(method));
        let start = Instant::now();
        let result = work(&mut stage.work);
        stage.time += start.elapsed();
        let mut stages = self.stages.borrow_mut();
        match stages.iter_mut().find(|stage| stage.method == method) {
            Some(slot) => *slot = stage,
            None => stages.push(stage),
        }
        self.last.set(method);
        result
    }

    /// The method that worked last, and so gave the result.
    pub fn last_method(&self) -> Method {
        self.last.get()
    }

    /// The methods that ran, in the order that they first did.
    pub fn stages(&self) -> Vec<Stage> {
        self.stages.borrow().clone()
    }
}
