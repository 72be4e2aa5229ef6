//! Exit codes, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::outcome::{Answer, Count, Outcome};

/// How a command ended. In a batch, a later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    No,
    Unknown,
    Failed,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Yes => 0,
            Status::No => 1,
            Status::Failed => 2,
            Status::Unknown => 3,
        })
    }
}

impl From<&Answer> for Status {
    fn from(answer: &Answer) -> Self {
        match answer.outcome {
            _ if answer.is_unknown() => Self::Unknown,
            Outcome::Impossible => Self::No,
            _ => Self::Yes,
        }
    }
}

impl From<Count> for Status {
    fn from(count: Count) -> Self {
        if matches!(count, Count::Unknown(_)) { Self::Unknown } else { Self::Yes }
    }
}

/// Writes a line to standard error. There is nowhere to report a failure to do so.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn report(error: &Error) -> Status {
    note(format_args!("error: {error}"));
    Status::Failed
}

/// Does `job` for each item of a batch. A bad item is reported and the others go on, unless the
/// output itself has failed. Several items succeed when each gets a verdict, whichever it is.
pub fn for_each<T>(
    items: Vec<Result<T>>,
    mut job: impl FnMut(T) -> Result<Status>,
) -> Result<Status> {
    let several = items.len() > 1;
    let mut worst = Status::Yes;
    for (position, item) in (1..).zip(items) {
        worst = worst.max(match item.map(&mut job) {
            Ok(Ok(Status::No)) if several => Status::Yes,
            Ok(Ok(status)) => status,
            Ok(Err(error @ Error::Io(_))) => return Err(error),
            Ok(Err(error)) if several => {
                report(&Error::Input(format!("problem {position}: {error}")))
            }
            Ok(Err(error)) | Err(error) => report(&error),
        });
    }
    Ok(worst)
}
