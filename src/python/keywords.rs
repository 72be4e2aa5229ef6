//! Fills in a job's request from keyword arguments.
//!
//! A keyword is a flag of the command, so the request's own parser reads both. For example,
//! `amo="product", first=True` is read as `--amo=product --first`.

use std::error::Error as _;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, Args, Command};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

pyo3::import_exception!(queensat._types, KeywordError);

/// The request that `keywords` make. One that is `None` counts as left out.
pub fn request<R: Args>(keywords: &Bound<'_, PyDict>) -> PyResult<R> {
    let parser = Command::new("queensat").no_binary_name(true).disable_help_flag(true);
    let mut parser = R::augment_args(parser).mut_args(|arg| {
        let takes_values = arg.get_action().takes_values();
        arg.ignore_case(takes_values)
    });

    let mut words = Vec::new();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.to_string();
        match parser.get_arguments().find(|arg| arg.get_id() == name.as_str()) {
            Some(arg) => words.extend(
                flags(arg, &value)
                    .map_err(|_| PyValueError::new_err(format!("{name} cannot be {value:?}")))?,
            ),
            None if value.extract::<bool>().is_ok_and(|is_set| !is_set) => {}
            None => {
                return Err(KeywordError::new_err(format!("the keyword {name} has no use here")));
            }
        }
    }
    let matches = parser.try_get_matches_from_mut(words);
    matches
        .and_then(|matches| R::from_arg_matches(&matches))
        .map_err(|error| refusal(&parser, &error))
}

/// The words of a command line that give `arg` this value.
fn flags(arg: &Arg, value: &Bound<'_, PyAny>) -> PyResult<Vec<OsString>> {
    let flag = arg.get_long().map(|long| format!("--{long}"));
    let values = match (arg.get_action(), value.cast::<PyList>()) {
        (ArgAction::SetTrue, _) => {
            let is_set = value.extract::<bool>()?;
            return Ok(flag.filter(|_| is_set).map(OsString::from).into_iter().collect());
        }
        (ArgAction::Append, Ok(list)) => list.iter().collect(),
        _ => vec![value.clone()],
    };
    let word = |value: Bound<'_, PyAny>| {
        let mut word =
            OsString::from(flag.as_ref().map_or(String::new(), |flag| format!("{flag}=")));
        word.push(value.extract::<PathBuf>().unwrap_or_else(|_| value.to_string().into()));
        word
    };
    Ok(values.into_iter().map(word).collect())
}

/// Words the parser's refusal of a value by the keyword that had it.
fn refusal(parser: &Command, error: &clap::Error) -> PyErr {
    let context = |kind| error.get(kind).map(ContextValue::to_string);
    let blamed = parser
        .get_arguments()
        .find(|arg| Some(arg.to_string()) == context(ContextKind::InvalidArg));
    let name = blamed.map_or("a keyword", |arg| arg.get_id().as_str());
    let value = context(ContextKind::InvalidValue).unwrap_or_default();
    let choices = context(ContextKind::ValidValue).filter(|choices| !choices.is_empty());
    let cause = choices.map(|choices| format!("expected one of {choices}"));
    let cause =
        cause.or(error.source().map(ToString::to_string)).unwrap_or(error.kind().to_string());
    PyValueError::new_err(format!("{name} cannot be {value}: {cause}"))
}
