//! The extension module of the Python package. Like the command, it is a client of `job`.
//!
//! Keywords become a request by that request's own parser, and problems and results cross to Python
//! as the JSON that the command reads and writes. So the two clients cannot come to differ. The
//! package in `queensat/` turns that JSON into Python's own types.

mod clauses;
mod experiments;
mod interrupt;
mod jobs;
mod keywords;
mod problem;
mod solutions;

use std::ffi::OsString;

use keywords::KeywordError;
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::error::Error;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            stopped if stopped.is_stop() => PyTimeoutError::new_err(stopped.to_string()),
            Error::Io(error) => error.into(),
            Error::Solver(message) => PyRuntimeError::new_err(message),
            Error::Options(refusal) if refusal.setting().is_some() => {
                KeywordError::new_err(refusal.to_string())
            }
            bad_input => PyValueError::new_err(bad_input.to_string()),
        }
    }
}

/// Runs the command, and gives its exit code.
#[pyfunction]
fn run_command(words: Vec<OsString>) -> u8 {
    crate::command::run(words)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::experiments::{Formula, audit, compare, decode};
    #[pymodule_export]
    use super::jobs::{count, hint, mend, merge, solve, verify};
    #[pymodule_export]
    use super::problem::{Problem, generate, read};
    #[pymodule_export]
    use super::{run_command, solutions::Solutions};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
