//! Standard output for a batch. Waking the reader of a pipe costs more than solving a small problem, so
//! results that come in quick succession go out together. None waits for a slow problem after it.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(20);

static WAITING: Mutex<Option<BufWriter<Stdout>>> = Mutex::new(None);

fn waiting() -> MutexGuard<'static, Option<BufWriter<Stdout>>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes on whatever is waiting. After a failure it is still waiting, so the next call fails too.
pub fn release() -> io::Result<()> {
    waiting().as_mut().map_or(Ok(()), Write::flush)
}

/// Needs a [`release`] at the end.
pub struct Paced {
    released: Instant,
}

impl Paced {
    /// `None` if the system has no thread to spare.
    pub fn start() -> Option<Self> {
        let timer = || {
            while release().is_ok() {
                thread::sleep(PERIOD);
            }
        };
        thread::Builder::new().spawn(timer).ok().map(|_| Self { released: Instant::now() })
    }
}

impl Write for Paced {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        waiting().get_or_insert_with(|| BufWriter::new(io::stdout())).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.released.elapsed() < PERIOD {
            return Ok(());
        }
        self.released = Instant::now();
        release()
    }
}
