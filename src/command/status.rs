//! The command's exit codes, and its messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::job::Answer;
use crate::result::{Count, Maximum, Minimum, Outcome, Report, Verdict};
use crate::text::printable;

/// How a command ended. The variants rise in severity, and a batch ends with the greatest of its
/// items'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    No,
    Unknown,
    Failed,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Yes => 0,
            Self::No => 1,
            Self::Failed => 2,
            Self::Unknown => 3,
        }
    }
}

impl From<&Outcome> for Status {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Yes,
            Outcome::Impossible => Self::No,
            Outcome::Unknown => Self::Unknown,
        }
    }
}

impl From<&Answer> for Status {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Outcome(outcome) => outcome.into(),
            Answer::Maximum(verdict) => of_extreme(verdict, Maximum::is_proven),
            Answer::Minimum(verdict) => of_extreme(verdict, Minimum::is_proven),
            Answer::Count(Count::Unknown(_)) | Answer::Listed(Count::Unknown(_)) => Self::Unknown,
            Answer::Count(_) | Answer::Listed(_) => Self::Yes,
            // Only `merge` can give a verdict on the whole problem.
            Answer::Shard(result) if result.is_finished() => Self::Yes,
            Answer::Shard(_) => Self::Unknown,
        }
    }
}

fn of_extreme<T>(verdict: &Verdict<T>, is_proven: fn(&T) -> bool) -> Status {
    match verdict {
        Verdict::Solved(best) if is_proven(best) => Status::Yes,
        Verdict::Impossible => Status::No,
        Verdict::Solved(_) | Verdict::Unknown => Status::Unknown,
    }
}

/// Writes a line to standard error, after the results so far.
/// A failure to write is ignored, as there is nowhere to report it.
pub fn note(message: impl Display) {
    let _ = super::paced::release();
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Says so if a list or a count rests on an external solver.
pub fn note_trust(report: &Report<Answer>) {
    if let (Answer::Count(_) | Answer::Listed(_), Some(solver)) = (&report.answer, &report.solver) {
        note(format_args!("note: any end of the solutions is taken on the word of {solver}"));
    }
}

/// Warns if a checkpoint has lost its progress.
pub fn note_empty_checkpoint(checkpoint: Option<&Path>) {
    let is_empty =
        |path: &&Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
    if let Some(path) = checkpoint.filter(is_empty) {
        let path = path.display();
        note(format_args!(
            "warning: the checkpoint {path} is empty, so the work starts from the beginning"
        ));
    }
}

/// The prefix `name: ` for a message about a named problem, or an empty string if there is no name.
pub fn label(name: Option<&str>) -> String {
    name.map(|name| format!("{}: ", printable(name))).unwrap_or_default()
}

pub fn report(error: impl Display) -> Status {
    note(format_args!("error: {error}"));
    Status::Failed
}

/// Whether there is more than one item, and then all of them.
pub fn has_several<T>(mut items: impl Iterator<Item = T>) -> (bool, impl Iterator<Item = T>) {
    let start: Vec<T> = items.by_ref().take(2).collect();
    (start.len() > 1, start.into_iter().chain(items))
}

/// Calls `job` on each item of a batch, and returns the most severe status. A bad item is reported
/// and the others go on, but an I/O error, such as a failed output, ends the batch.
///
/// With several items, [`Status::No`] counts as success unless `strict` is set: a batch has done
/// its work when every item has a verdict, whichever it is.
pub fn for_each<T>(
    items: impl IntoIterator<Item = Result<T>>,
    strict: bool,
    mut job: impl FnMut(T) -> Result<Status>,
) -> Result<Status> {
    let (several, items) = has_several(items.into_iter());
    let mut worst = Status::Yes;
    for (position, item) in (1..).zip(items) {
        worst = worst.max(match item.map(&mut job) {
            Ok(Ok(Status::No)) if several && !strict => Status::Yes,
            Ok(Ok(status)) => status,
            Ok(Err(error @ Error::Io(_))) => return Err(error),
            Ok(Err(error)) if several => report(format_args!("problem {position}: {error}")),
            Ok(Err(error)) | Err(error) => report(&error),
        });
    }
    Ok(worst)
}
