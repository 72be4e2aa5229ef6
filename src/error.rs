//! The library's error type.

use std::io;
use std::path::Path;

use crate::board::Fault;
use crate::runtime::Stopped;

/// Why a call gave no result. An impossible problem and a time limit are results, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem is invalid.
    #[error(transparent)]
    Problem(#[from] Fault),
    /// The options contradict each other, or one of them cannot take effect. Here and in the other
    /// messages, an option is named as in `Options::jobs`, unless a [`Naming`](crate::Naming) says otherwise.
    #[error("{0}")]
    Options(String),
    /// The work is past a documented size limit.
    #[error("{0}")]
    TooLarge(String),
    /// A text is malformed. The message names the place.
    #[error("{0}")]
    Input(String),
    /// A solver failed, or gave an answer that the independent check rejects.
    #[error("{0}")]
    Solver(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Whether a time limit or a cancellation ended a call that has no `unknown` result, such as writing a formula.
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

/// The result of `attempt`, or `None` if it was stopped. This is for a caller that goes on either way.
pub(crate) fn finished<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Ok(result) => Ok(Some(result)),
        Err(Halt::Stopped(_)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}
