//! The extension module of the Python package. Like the command, it is a client of the public interface.
//!
//! Problems and results cross to Python as the JSON that the command reads and writes, so the two cannot come to
//! differ. The package in `queensat/` turns that into Python's own types.

#[path = "../bin/queensat/main.rs"]
mod command;
mod experiments;
mod interrupt;
mod jobs;
mod keywords;
mod problem;
mod solutions;

use std::ffi::OsString;

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use queensat::Error;
use queensat::format::{Format, Writer};

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            stopped if stopped.is_stop() => PyTimeoutError::new_err(stopped.to_string()),
            Error::Io(error) => error.into(),
            Error::Solver(message) => PyRuntimeError::new_err(message),
            bad_input => PyValueError::new_err(bad_input.to_string()),
        }
    }
}

/// What `write` makes in a format.
fn written(
    format: Format,
    write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, format);
    write(&mut writer).and_then(|()| writer.finish())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs the command, and gives its exit code.
#[pyfunction]
fn run_command(words: Vec<OsString>) -> u8 {
    command::run_with(words).code()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::experiments::{Formula, audit, compare, decode};
    #[pymodule_export]
    use super::jobs::{count, hint, solve, verify};
    #[pymodule_export]
    use super::problem::{Problem, generate, read};
    #[pymodule_export]
    use super::{run_command, solutions::Solutions};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
