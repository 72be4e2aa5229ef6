//! Sharing a numbered list of tasks among threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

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
        match (helpers > 0)
            .then(|| ThreadPoolBuilder::new().num_threads(helpers).spawn_handler(spawn).build())
        {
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

fn spawn(worker: ThreadBuilder) -> io::Result<()> {
    let _thread = thread::Builder::new().spawn(|| worker.run())?;
    #[cfg(target_os = "linux")]
    move_off_this_core(&_thread);
    Ok(())
}

/// Linux may queue a new thread behind its busy parent for ten milliseconds while another core is
/// idle, which is as long as many searches take. Barring the parent's core for an instant moves it.
#[cfg(target_os = "linux")]
fn move_off_this_core(thread: &thread::JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    let size = size_of::<libc::cpu_set_t>();
    // SAFETY: a zeroed set is an empty one, `size` is its size, and `core` is within it. The thread
    // is neither joined nor detached, so its id is valid. A call that fails changes nothing.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        let core = libc::sched_getcpu() as usize;
        if core < 8 * size && libc::sched_getaffinity(0, size, &mut allowed) == 0 {
            let mut others = allowed;
            libc::CPU_CLR(core, &mut others);
            libc::pthread_setaffinity_np(thread.as_pthread_t() as _, size, &others);
            libc::pthread_setaffinity_np(thread.as_pthread_t() as _, size, &allowed);
        }
    }
}
