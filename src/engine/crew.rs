//! Sharing a numbered list of tasks among threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::ThreadPoolBuilder;

use super::progress::Progress;
use super::run::Run;
use crate::stop::Stop;

pub struct Crew<'a> {
    tasks: usize,
    next: AtomicUsize,
    finished: AtomicUsize,
    dismissed: AtomicBool,
    stop: &'a Stop,
    progress: Option<&'a Progress>,
}

impl<'a> Crew<'a> {
    pub fn new(run: &'a Run<'_>, tasks: usize) -> Self {
        let (next, finished, dismissed) = Default::default();
        Self {
            tasks,
            next,
            finished,
            dismissed,
            stop: &run.stop,
            progress: run.options.progress.as_deref(),
        }
    }

    /// Runs `helper` on each of `helpers` other threads, and `leader` on this one, which learns
    /// whether it has any help: a system that is short of memory may refuse the threads.
    pub fn run<R>(helpers: usize, helper: impl Fn() + Sync, leader: impl FnOnce(bool) -> R) -> R {
        match (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build()) {
            Some(Ok(pool)) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| helper());
                leader(true)
            }),
            None | Some(Err(_)) => leader(false),
        }
    }

    /// Does tasks until none is left. A task that breaks is unfinished, and ends everyone's work.
    pub fn work(&self, mut task: impl FnMut(usize) -> ControlFlow<()>) {
        while !self.must_stop() {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.tasks {
                return;
            }
            if task(index).is_break() {
                return self.dismiss();
            }
            let finished = self.finished.fetch_add(1, Ordering::Relaxed) + 1;
            self.progress.inspect(|progress| progress.set_share(finished, self.tasks));
        }
    }

    /// Ends everyone's work, and marks the whole as unfinished.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Ordering::Relaxed);
    }

    pub fn must_stop(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed) || self.stop.is_due()
    }

    pub fn finished_all(&self) -> bool {
        self.finished.load(Ordering::Relaxed) == self.tasks
            && !self.dismissed.load(Ordering::Relaxed)
    }
}
