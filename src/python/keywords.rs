//! Keyword arguments, which are named as the command's flags are.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use itertools::Itertools;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queensat::sat::External;
use queensat::{Extreme, Naming, Options};

use super::command::settings::With;

/// Makes the library's messages name each option by its keyword.
pub const NAMING: Naming = Naming::new(|option| {
    let keyword = match option.rsplit("::").next().unwrap_or(option) {
        "size" => "n",
        "from" => "format",
        "maximize" => "max",
        "minimize" => "min",
        "extreme" => "min or max",
        "to_add" => "add",
        "block_chars" => "block_char",
        name => name,
    };
    keyword.to_owned()
});

/// The keywords of one call. Each is taken once, and any that are left over are an error.
pub struct Keywords<'py>(pub Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// The value of a keyword, unless it is absent or `None`.
    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let Some(value) = self.0.get_item(name)? else { return Ok(None) };
        self.0.del_item(name)?;
        value.extract::<Option<T>>().map_err(|_| refusal(name, format!("{value:?}")))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    pub fn choice<T: ValueEnum>(&self, name: &str) -> PyResult<Option<T>> {
        self.take::<String>(name)?.map(|word| choice(name, &word)).transpose()
    }

    /// The values of a keyword that the package has made a list of.
    pub fn choices<T: ValueEnum>(&self, name: &str) -> PyResult<Vec<T>> {
        self.take::<Vec<String>>(name)?.iter().flatten().map(|word| choice(name, word)).collect()
    }

    pub fn timeout(&self) -> PyResult<Option<Duration>> {
        let duration = |seconds: f64| match seconds {
            0.0.. => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            _ => Err(refusal("timeout", seconds.to_string())),
        };
        self.take("timeout")?.map(duration).transpose()
    }

    /// The options of a job. This takes all the keywords that are left.
    pub fn settings(self) -> PyResult<Settings> {
        let (timeout, solver) = (self.timeout()?, self.take::<String>("solver")?);
        let [proof, checkpoint] = [self.take::<PathBuf>("proof")?, self.take("checkpoint")?];
        let extreme = match (self.flag("min")?, self.flag("max")?) {
            (true, true) => return Err(PyValueError::new_err("min and max do not go together")),
            (min, max) => min.then_some(Extreme::Fewest).or(max.then_some(Extreme::Most)),
        };
        let may_run_twice = solver.is_none() && proof.is_none() && checkpoint.is_none();
        let options = (Options::default().naming(NAMING))
            .with(self.choice("engine")?, Options::engine)
            .with(self.choice("amo")?, Options::amo)
            .with(self.choice("cardinality")?, Options::cardinality)
            .with(self.choice("counter")?, Options::counter)
            .with(self.take("jobs")?, Options::jobs)
            .with(self.take("seed")?, Options::seed)
            .with(self.take("limit")?, Options::limit)
            .with(solver.map(|command| command.parse::<External>()).transpose()?, Options::solver)
            .with(timeout, Options::timeout)
            .with(proof, Options::proof)
            .with(checkpoint, Options::checkpoint)
            .break_symmetry(self.flag("break_symmetry")?)
            .exact(self.flag("exact")?)
            .first(self.flag("first")?)
            .unique(self.flag("unique")?)
            .explain(self.flag("explain")?);
        self.finish().map(|()| Settings { options, extreme, timeout, may_run_twice })
    }

    pub fn finish(self) -> PyResult<()> {
        let unknown = self.0.keys().iter().next();
        unknown.map_or(Ok(()), |name| {
            Err(PyTypeError::new_err(format!("the keyword {name:?} has no use here")))
        })
    }
}

pub struct Settings {
    pub options: Options,
    /// `solve` makes a job of this, and the other jobs an option.
    pub extreme: Option<Extreme>,
    pub timeout: Option<Duration>,
    /// Whether a run leaves no trace, such as a file or a process.
    pub may_run_twice: bool,
}

impl Settings {
    pub fn with_extreme(self) -> Self {
        Self { options: self.options.with(self.extreme, Options::extreme), ..self }
    }
}

pub fn choice<T: ValueEnum>(name: &str, word: &str) -> PyResult<T> {
    T::from_str(word, true).map_err(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        let known = known.map(|value| value.get_name().to_owned()).join(", ");
        refusal(name, format!("{word:?}: expected one of {known}"))
    })
}

fn refusal(name: &str, value: String) -> PyErr {
    PyValueError::new_err(format!("{name} cannot be {value}"))
}
