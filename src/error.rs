//! The library's error type.

use std::io;

use crate::board::Fault;

/// Why a call gave no result. An impossible problem and a time limit are results, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem is invalid.
    #[error(transparent)]
    Problem(#[from] Fault),
    /// The options contradict each other, or one of them cannot take effect.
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
    /// Work was stopped before it had anything to show. An engine's caller makes that `unknown`.
    pub(crate) fn stopped() -> Self {
        Self::Io(io::ErrorKind::TimedOut.into())
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::TimedOut)
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
