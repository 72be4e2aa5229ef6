//! Standard output for a batch, written in bursts.
//!
//! To wake the reader of a pipe costs as much as to solve a small problem, so results that come in
//! quick succession are sent together. A background thread sends whatever is waiting once in each
//! [`PERIOD`], so that no result is held back by a slow problem after it.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(20);

/// So many results go out one by one, as that costs less than starting a thread.
const FIRST_RESULTS: usize = 32;

static WAITING: Mutex<Option<BufWriter<Stdout>>> = Mutex::new(None);

fn waiting() -> MutexGuard<'static, Option<BufWriter<Stdout>>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes on whatever is waiting. After a failure it is still waiting, so the next call fails too.
pub fn release() -> io::Result<()> {
    waiting().as_mut().map_or(Ok(()), Write::flush)
}

/// A writer whose `flush` marks the end of a result. Its user must call [`release`] after the last
/// one.
#[derive(Default)]
pub struct Paced {
    results: usize,
    /// When the last burst went out. `None` while no thread sees to the results that wait.
    released: Option<Instant>,
}

fn keep_releasing() {
    while release().is_ok() {
        thread::sleep(PERIOD);
    }
}

impl Write for Paced {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        waiting().get_or_insert_with(|| BufWriter::new(io::stdout())).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results += 1;
        if self.released.is_some_and(|released| released.elapsed() < PERIOD) {
            return Ok(());
        }
        if self.released.is_some()
            || self.results == FIRST_RESULTS && thread::Builder::new().spawn(keep_releasing).is_ok()
        {
            self.released = Some(Instant::now());
        }
        release()
    }
}
