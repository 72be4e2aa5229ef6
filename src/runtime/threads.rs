//! Running work on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};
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
        leader((0..helpers).map_while(spawn).count())
    })
}

/// The results of `task` for each number below `count`, in order, worked out on up to `threads`
/// threads.
pub fn map_on_threads<R: Send + Sync>(
    threads: usize,
    count: usize,
    task: impl Fn(usize) -> R + Sync,
) -> Vec<R> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(result) = results.get(index)
        {
            result.get_or_init(|| task(index));
        }
    };
    on_threads(threads - 1, work, |_| work());
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
