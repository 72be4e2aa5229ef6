//! The library's error type.

use std::io;
use std::path::Path;

use derive_more::{Deref, Display};

use crate::board::Fault;
use crate::runtime::Stopped;
use crate::setting::Setting;

/// Why a call gave no result. An impossible problem and a time limit are results, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem is invalid.
    #[error(transparent)]
    Problem(#[from] Fault),
    /// The options contradict each other, or one of them cannot take effect. Here and in the other
    /// messages, an option is named as in `Options::jobs`, unless a [`Naming`](crate::Naming) says
    /// otherwise.
    #[error("{0}")]
    Options(Refusal),
    /// The work is past a documented size limit.
    #[error("{0}")]
    TooLarge(String),
    /// A text is malformed. The message names the place.
    #[error("{0}")]
    Input(BadInput),
    /// A solver failed, or gave an answer that the independent check rejects.
    #[error("{0}")]
    Solver(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why options were refused. It dereferences to its message.
#[derive(Clone, Debug, Deref, Display)]
#[display("{message}")]
pub struct Refusal {
    #[deref(forward)]
    message: String,
    setting: Option<Setting>,
}

impl Refusal {
    /// The option to blame, if it is one in particular.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }
}

/// What is wrong with a text, and where. It dereferences to its message.
#[derive(Clone, Debug, Deref, Display)]
#[display("{message}")]
pub struct BadInput {
    #[deref(forward)]
    message: String,
    /// The line and the column, and the length of the start of `message` that gives them.
    place: Option<(usize, usize, usize)>,
}

impl BadInput {
    /// The line and the column of the fault, counted from 1, if it has a place.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place.map(|(line, column, _)| (line, column))
    }

    /// The message without the file and the place.
    pub fn cause(&self) -> &str {
        &self.message[self.place.map_or(0, |(.., length)| length)..]
    }
}

impl Error {
    pub(crate) fn huge_count() -> Self {
        Self::TooLarge("the count is past the limit of 128 bits".to_owned())
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self::Options(Refusal { message: message.into(), setting: None })
    }

    /// The error that `setting` cannot be followed.
    pub(crate) fn setting(setting: Setting, message: String) -> Self {
        Self::Options(Refusal { message, setting: Some(setting) })
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(BadInput { message: message.into(), place: None })
    }

    /// The error that a `file` has this fault at a line and a column.
    pub(crate) fn input_at(file: &str, (line, column): (usize, usize), cause: &str) -> Self {
        let start = format!("{file}:{line}:{column}: ");
        Self::Input(BadInput { place: Some((line, column, start.len())), message: start + cause })
    }

    /// Whether a time limit or a cancellation ended a call that has no `unknown` result, such as
    /// writing a formula.
    pub fn is_stop(&self) -> bool {
        matches!(self, Self::Io(error) if Stopped::caused(error))
    }

    pub(crate) fn of_proof(path: &Path, error: &io::Error) -> Self {
        Self::Solver(format!("cannot write the proof {}: {error}", path.display()))
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why work that can be stopped has no result.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum Halt {
    Stopped(#[from] Stopped),
    Failed(#[from] Error),
}

/// The result of work that can be stopped.
pub(crate) type Attempt<T> = Result<T, Halt>;

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        if Stopped::caused(&error) { Stopped.into() } else { Self::Failed(error.into()) }
    }
}

impl Halt {
    /// Makes an error of being stopped, for a caller whose result has no unknown case.
    pub fn into_error(self) -> Error {
        match self {
            Self::Stopped(stopped) => Error::Io(stopped.into()),
            Self::Failed(error) => error,
        }
    }
}

/// The result of `attempt`, or `None` if it was stopped. This is for a caller that goes on either
/// way.
pub(crate) fn finished<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Ok(result) => Ok(Some(result)),
        Err(Halt::Stopped(_)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}
