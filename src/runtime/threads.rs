//! Running work on several threads.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, mpsc};
use std::thread;

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `helper` on up to `helpers` other threads and `leader` on this one, and waits for them all.
/// `leader` is told how many threads were started, as a system that is short of memory may refuse
/// some.
pub fn on_threads<R>(
    helpers: usize,
    helper: impl Fn() + Sync,
    leader: impl FnOnce(usize) -> R,
) -> R {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &helper).ok();
        let threads: Vec<_> = (0..helpers).map_while(spawn).collect();
        let result = leader(threads.len());
        // A scope waits for its work, but not for the end of its threads. Wine may kill a program that
        // exits in between.
        for thread in threads {
            thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        result
    })
}

/// Works out `task` for each number below `count`, on up to `threads` other threads, and hands each
/// result to `consume` on this one, in order and as soon as it can. After an error of `consume`, no
/// task is begun. With one thread, all of it is done on this one.
pub fn stream_from_threads<R: Send, E>(
    threads: usize,
    count: usize,
    task: impl Fn(usize) -> R + Sync,
    mut consume: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    let work = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            // A panic is sent on as well, as the leader would otherwise wait for ever.
            let result = panic::catch_unwind(AssertUnwindSafe(|| task(index)));
            _ = sender.send((index, result));
        }
    };
    on_threads(if threads > 1 { threads.min(count) } else { 0 }, work, |helpers| {
        let mut early = HashMap::new();
        let outcome = (0..count).try_for_each(|index| {
            if helpers == 0 {
                return consume(index, task(index));
            }
            loop {
                match early.remove(&index) {
                    Some(Ok(result)) => return consume(index, result),
                    Some(Err(cause)) => panic::resume_unwind(cause),
                    None => early.extend(results.recv()),
                }
            }
        });
        next.store(count, Ordering::Relaxed);
        outcome
    })
}
