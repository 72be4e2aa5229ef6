//! What the solvers share during one call: its clock, its share of the machine and of the work, and
//! the record of what ran. This file also has the types in which every solver gives its results.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::time::Instant;

use crate::board::Square;
use crate::error::{Attempt, Result};
use crate::result::{Method, Progress, Stage};
use crate::runtime::{Stop, Stopped};
use crate::share::{Division, Share, TaskQueue};

/// A solver's answer, with the method that found it. Nothing in it has been checked yet.
#[derive(Debug)]
pub(crate) struct Credited<T> {
    pub answer: T,
    pub method: Method,
}

impl<T> Credited<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Credited<U> {
        Credited { answer: convert(self.answer), method: self.method }
    }
}

impl Credited<Option<Queens>> {
    /// The method, if it found that there is no solution.
    pub fn refuted_by(&self) -> Option<Method> {
        self.answer.is_none().then_some(self.method)
    }
}

/// The added queens of a solution, in any order.
pub(crate) type Queens = Vec<Square>;

/// The result of looking for one solution. `None` means that there is none: a method that gives up
/// fails with [`Stopped`] instead.
pub(crate) type Solving = Attempt<Credited<Option<Queens>>>;

/// Takes each solution in turn, and breaks when it has had enough.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>;

/// The result of listing. It is `Continue` after the last solution, and `Break` if the visitor
/// broke.
pub(crate) type Listing = Attempt<Credited<ControlFlow<()>>>;

/// The result of counting. The solutions are added to a number that the caller holds, so that a
/// count that is stopped still leaves a lower bound.
pub(crate) type Counting = Attempt<Method>;

/// How a walk through a search tree goes on. It breaks with `Ok` when the visitor has had enough,
/// so that one `?` passes up both of the reasons to end early.
pub(crate) type Flow<T = ()> = ControlFlow<Result<(), Stopped>, T>;

pub(crate) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// What a finished walk came to, in the terms of a [`Listing`].
pub(crate) fn ended(flow: Flow) -> Attempt<ControlFlow<()>> {
    Ok(flow.break_value().transpose()?.map_or(ControlFlow::Continue(()), ControlFlow::Break))
}

/// Solves by taking the first solution of a listing.
pub(crate) fn first_of(list: impl FnOnce(Visit<'_>) -> Listing) -> Solving {
    let mut first = None;
    let listed = list(&mut |queens| {
        first = Some(queens.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(listed.map(|_| first))
}

/// Counts by listing.
pub(crate) fn counted(found: &mut u128, list: impl FnOnce(Visit<'_>) -> Listing) -> Counting {
    let listed = list(&mut |_| {
        *found += 1;
        ControlFlow::Continue(())
    });
    Ok(listed?.method)
}

/// Hears of progress, from any thread.
pub(crate) struct Observer(pub Box<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// What has run during one call.
#[derive(Default)]
pub(crate) struct Record {
    pub stages: RefCell<Vec<Stage>>,
    latest: Cell<Option<Method>>,
    pub division: Division,
    /// The first few plans in words, or `None` if nobody has asked for them.
    plans: Option<RefCell<Vec<String>>>,
}

impl Record {
    pub fn new(keeps_plans: bool) -> Self {
        Self { plans: keeps_plans.then(RefCell::default), ..Self::default() }
    }

    pub fn plans(&self) -> Vec<String> {
        self.plans.as_ref().map(RefCell::take).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub stop: &'a Stop,
    pub threads: usize,
    pub seed: u64,
    pub share: Share<'a>,
    /// Whether a listing will probably be cut short, as it has a limit.
    pub wants_few: bool,
    pub observer: Option<&'a Observer>,
    pub record: &'a Record,
}

impl<'a> Context<'a> {
    /// A context for the whole of a problem, on one thread, with nobody watching.
    pub fn new(stop: &'a Stop, record: &'a Record) -> Self {
        let share = Share { shard: None, checkpoint: None, division: &record.division };
        Self { stop, threads: 1, seed: 0, share, wants_few: false, observer: None, record }
    }

    /// Does `work`, and adds its time and statistics to the record of `method`.
    pub fn stage<T>(&self, method: Method, work: impl FnOnce(&mut Stage) -> T) -> T {
        let Record { stages, latest, .. } = self.record;
        let earlier = stages.borrow().iter().find(|stage| stage.method == method).copied();
        let mut stage = earlier.unwrap_or(Stage::new(method));
        self.observer.inspect(|observer| observer.0(Progress { method, share: None }));
        latest.set(Some(method));
        let start = Instant::now();
        let result = work(&mut stage);
        stage.time += start.elapsed();
        let mut stages = stages.borrow_mut();
        match stages.iter_mut().find(|stage| stage.method == method) {
            Some(slot) => *slot = stage,
            None => stages.push(stage),
        }
        result
    }

    /// Like [`Self::stage`], for work that ends in an answer, which is credited to `method`.
    pub fn answer<T>(
        &self,
        method: Method,
        work: impl FnOnce(&mut Stage) -> Attempt<T>,
    ) -> Attempt<Credited<T>> {
        self.stage(method, work).map(|answer| Credited { answer, method })
    }

    /// Records a plan that is about to be followed. A job may solve thousands of problems, so only
    /// the first few plans are kept.
    pub fn note_plan(&self, plan: &dyn Display) {
        const MAX_PLANS: usize = 4;
        let Some(mut plans) = self.record.plans.as_ref().map(RefCell::borrow_mut) else { return };
        if plans.len() < MAX_PLANS {
            let words = plan.to_string();
            if !words.is_empty() && !plans.contains(&words) {
                plans.push(words);
            }
        }
    }

    /// The method that began last. Progress is reported in its name, and so is a run that is
    /// stopped.
    pub fn latest(&self) -> Method {
        self.record.latest.get().unwrap_or(Method::Sat)
    }

    /// A queue of this run's tasks, which reports its progress. See [`Share::queue`].
    pub fn queue(
        &self,
        tasks: usize,
        cuts: impl Iterator<Item = u64>,
    ) -> Result<TaskQueue<'a>, Stopped> {
        let method = self.latest();
        let observer = self.observer;
        let on_progress = move |share: f64| {
            observer.inspect(|observer| observer.0(Progress { method, share: Some(share) }));
        };
        self.share.queue(tasks, cuts, self.stop, on_progress)
    }

    /// A queue of this shard's part of the tasks that are numbered below `tasks`.
    pub fn deal(&self, tasks: u64) -> Result<TaskQueue<'a>, Stopped> {
        let shard = self.share.own();
        Ok(self.queue(shard.rounds(tasks) as usize, std::iter::empty())?.dealt_to(shard))
    }

    /// The context for side work, such as asking whether there is any solution to count. A
    /// checkpoint records only the tasks of the main work.
    pub fn without_checkpoint(&self) -> Self {
        Self { share: Share { checkpoint: None, ..self.share }, ..*self }
    }
}
