//! Keeps the progress of a count or a search in a file, so that one that was stopped can go on. The
//! work is divided into tasks, and the file says which are finished and what they found. It is
//! replaced atomically, and while the work runs, at most once a second.
//!
//! Users keep these files, so see docs/counting.md before changing a key.

use std::fs;
use std::hash::Hasher;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::shard::Shard;
use super::tasks::Ledger;
use crate::error::{Error, Result};
use crate::runtime::AtomicFile;

const FORMAT: &str = "queensat-checkpoint";
const VERSION: u32 = 1;
const INTERVAL: Duration = Duration::from_secs(1);
/// A larger file is refused unread. No real checkpoint comes near this size.
const MAX_BYTES: u64 = 1 << 24;

/// The keys that are read first, so that a file in a newer format is not reported as damaged.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    /// A hash of the problem, the job, the shard and any external solver.
    problem: String,
    /// For a minimum, the number of queens that the tasks are about. Fewer are refuted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    queens: Option<usize>,
    /// A hash of the tasks that the work was divided into, or `None` until it has been. The saved
    /// progress is valid only for the same tasks.
    fingerprint: Option<String>,
    tasks: Ledger,
    /// A hash of all the other fields, which shows whether the file is damaged.
    checksum: String,
}

impl Saved {
    fn sealed(&self) -> Self {
        let bare = Self { checksum: String::new(), ..self.clone() };
        Self { checksum: hash(&bare), ..bare }
    }
}

fn hash(value: &impl Serialize) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(&serde_json::to_vec(value).unwrap_or_default());
    format!("{:016x}", hasher.finish())
}

/// Where a job keeps its progress.
#[derive(Clone, Debug)]
pub struct CheckpointFile {
    pub path: PathBuf,
    /// The name of the job, or `None` for a count.
    pub job: Option<&'static str>,
}

pub struct Checkpoint<'a> {
    path: &'a Path,
    state: Mutex<State>,
}

struct State {
    saved: Saved,
    written: Instant,
    /// Whether `saved` has changed since it was last written.
    is_stale: bool,
    /// Whether an engine has taken up its tasks in this run.
    is_resumed: bool,
    /// The error of a write that failed. It stops the work, and `close` returns it.
    failure: Option<Error>,
}

impl<'a> Checkpoint<'a> {
    /// Reads the file, or makes it if it is missing or empty. A file that is damaged, or is for
    /// another problem, job, shard or external solver, gives an error and is left as it is.
    pub fn open(
        CheckpointFile { path, job }: &'a CheckpointFile,
        problem: impl Serialize,
        shard: Shard,
        solver: Option<&str>,
    ) -> Result<Self> {
        let work = hash(&(problem, shard.index(), shard.count()));
        let problem = solver.into_iter().chain(*job).fold(work, |work, more| hash(&(work, more)));
        let saved =
            Saved { format: FORMAT.to_owned(), version: VERSION, problem, ..Saved::default() };
        let state = State {
            saved,
            written: Instant::now(),
            is_stale: false,
            is_resumed: false,
            failure: None,
        };
        let checkpoint = Self { path, state: Mutex::new(state) };
        let mut state = checkpoint.state();
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                checkpoint.write(&mut state)?
            }
            Ok(file) if !file.is_file() || file.len() > MAX_BYTES => {
                return Err(checkpoint.refusal("is no checkpoint"));
            }
            Ok(file) if file.len() == 0 => checkpoint.write(&mut state)?,
            _ => state.saved = checkpoint.read(&state.saved.problem)?,
        }

        drop(state);
        Ok(checkpoint)
    }

    /// Whether it holds the tasks of an earlier run, and no engine has taken them up yet.
    pub fn is_waiting(&self) -> bool {
        let state = self.state();
        state.saved.fingerprint.is_some() && !state.is_resumed
    }

    /// The error for tasks that no engine of this run makes.
    pub(super) fn foreign(&self) -> Error {
        self.refusal("has another way to divide the work (engine or release)")
    }

    /// For a minimum, the lowest number of queens that no earlier run has refuted.
    pub fn queens(&self) -> usize {
        self.state().saved.queens.unwrap_or(0)
    }

    /// Drops any tasks that are about another number of `queens`.
    pub(super) fn turn_to(&self, queens: usize) {
        let state = &mut *self.state();
        if state.saved.queens.replace(queens) != Some(queens) {
            state.saved.fingerprint = None;
            state.saved.tasks = Ledger::default();
            state.is_stale = true;
        }
    }

    /// What has been done of the tasks that have this fingerprint, or `None` if it holds others.
    pub(super) fn resume(&self, fingerprint: String) -> Option<Ledger> {
        let state = &mut *self.state();
        let saved = state.saved.fingerprint.get_or_insert_with(|| fingerprint.clone());
        state.is_resumed = *saved == fingerprint;
        state.is_resumed.then(|| state.saved.tasks.clone())
    }

    /// Keeps the progress if it is time to write it or it `is_last`, and breaks if it cannot.
    pub(super) fn record(&self, ledger: &Ledger, is_last: bool) -> ControlFlow<()> {
        let state = &mut *self.state();
        let is_due = state.written.elapsed() >= INTERVAL && state.failure.is_none();
        if is_due || is_last {
            state.is_stale |= state.saved.tasks != *ledger;
            state.saved.tasks = ledger.clone();
        }
        if is_due {
            state.failure = self.write(state).err();
        }
        if state.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes any progress that is not yet in the file, or returns the error of an earlier write
    /// that failed.
    pub fn close(&self) -> Result<()> {
        let mut state = self.state();
        match state.failure.take() {
            Some(failure) => Err(failure),
            None if state.is_stale => self.write(&mut state),
            None => Ok(()),
        }
    }

    fn read(&self, problem: &str) -> Result<Saved> {
        let bytes = fs::read(self.path).map_err(|error| self.failure(error))?;
        let header = serde_json::from_slice::<Header>(&bytes).ok();
        let saved = serde_json::from_slice::<Saved>(&bytes).ok();
        match (header.filter(|header| header.format == FORMAT), saved) {
            (None, _) => Err(self.refusal("is damaged, or is no checkpoint")),
            (Some(Header { version, .. }), _) if version > VERSION => {
                Err(self
                    .refusal(&format!("has format version {version}, and needs a newer queensat")))
            }
            (_, Some(saved)) if saved.sealed().checksum == saved.checksum => {
                (saved.problem == problem).then_some(saved).ok_or_else(|| {
                    self.refusal("is the checkpoint of another problem, job, shard or solver")
                })
            }
            _ => Err(self.refusal("is a damaged checkpoint")),
        }
    }

    fn write(&self, state: &mut State) -> Result<()> {
        state.written = Instant::now();
        state.is_stale = false;
        let write = || {
            let mut file = AtomicFile::create(self.path)?;
            file.write_all((serde_json::to_string(&state.saved.sealed())? + "\n").as_bytes())?;
            file.commit()
        };
        write().map_err(|error| self.failure(error))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refusal(&self, why: &str) -> Error {
        Error::input(format!("{} {why}; it is left as it is", self.path.display()))
    }

    fn failure(&self, error: io::Error) -> Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.path.display())).into()
    }
}
