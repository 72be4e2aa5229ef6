//! Clauses and models as Python's lists, and a Python function as a SAT solver.

use std::sync::{Arc, OnceLock};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList};

use crate::error::Error;
use crate::result::Verdict;
use crate::runtime::Stop;
use crate::sat::{Assignment, Backend, Formula, Lit};

/// This many clauses take some 3 GB as Python's lists.
const MAX_LISTED_CLAUSES: u64 = 20_000_000;

fn check_size(formula: &dyn Formula) -> Result<(), Error> {
    if formula.size().clauses > MAX_LISTED_CLAUSES {
        return Err(Error::TooLarge(format!(
            "a list holds at most {MAX_LISTED_CLAUSES} clauses: write this formula to a file"
        )));
    }
    Ok(())
}

/// Each clause as a list of DIMACS literals.
pub fn clause_lists<'py>(py: Python<'py>, formula: &dyn Formula) -> PyResult<Bound<'py, PyList>> {
    check_size(formula)?;
    let clauses = PyList::empty(py);
    formula.emit(&mut |clause| {
        py.check_signals()?;
        Ok(clauses.append(PyList::new(py, clause.iter().map(|literal| literal.to_dimacs()))?)?)
    })?;
    Ok(clauses)
}

/// What a model in DIMACS literals says of the squares of `formula`.
pub fn assignment(formula: &dyn Formula, model: Vec<i64>) -> Assignment {
    let queens = model.into_iter().filter(|literal| (1..=formula.shown() as i64).contains(literal));
    queens.map(|literal| Lit::from_index(literal as usize - 1, true)).collect()
}

/// A function that takes clauses, and returns a model, or `None` if there is none.
pub struct Function {
    pub name: String,
    pub function: Py<PyAny>,
    /// The first exception, for the caller to raise.
    pub raised: Arc<OnceLock<PyErr>>,
}

impl Function {
    fn call(&self, py: Python<'_>, formula: &dyn Formula) -> PyResult<Verdict<Assignment>> {
        let model = self.function.bind(py).call1((clause_lists(py, formula)?,))?;
        if model.is_none() || model.is(PyBool::new(py, false)) {
            return Ok(Verdict::Impossible);
        }
        let literals = model.try_iter().and_then(|all| all.map(|one| one?.extract()).collect());
        let literals = literals.map_err(|cause| {
            let expected = "must return a model as a list of literals, or None if there is none";
            PyValueError::new_err(format!("{} {expected}: {cause}", self.name))
        })?;
        Ok(Verdict::Solved(assignment(formula, literals)))
    }
}

impl Backend for Function {
    fn name(&self) -> String {
        self.name.clone()
    }

    /// A function cannot be interrupted, so an answer that comes too late is dropped.
    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>, Error> {
        check_size(formula)?;
        match Python::try_attach(|py| self.call(py, formula)) {
            Some(Err(exception)) => {
                _ = self.raised.set(exception);
                Err(Error::Solver(format!("{} has raised an exception", self.name)))
            }
            Some(Ok(verdict)) if !stop.is_due() => Ok(verdict),
            _ => Ok(Verdict::Unknown),
        }
    }
}
