//! Sharing a numbered list of tasks among threads.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use super::Stop;

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `helper` on up to `helpers` other threads, and `leader` on this one. The leader is told
/// how many there are, as a system that is short of memory may refuse some.
pub fn on_threads<R>(
    helpers: usize,
    helper: impl Fn() + Sync,
    leader: impl FnOnce(usize) -> R,
) -> R {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &helper).ok();
        leader((0..helpers).map_while(spawn).count())
    })
}

pub struct TaskQueue<'a> {
    tasks: usize,
    next: AtomicUsize,
    finished: AtomicUsize,
    dismissed: AtomicBool,
    stop: &'a Stop,
    report: Box<dyn Fn(f64) + Sync + 'a>,
}

impl<'a> TaskQueue<'a> {
    /// `report` hears what share of the tasks is finished.
    pub fn new(tasks: usize, stop: &'a Stop, report: impl Fn(f64) + Sync + 'a) -> Self {
        let (next, finished, dismissed) = Default::default();
        Self { tasks, next, finished, dismissed, stop, report: Box::new(report) }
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
            (self.report)(finished as f64 / self.tasks as f64);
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
