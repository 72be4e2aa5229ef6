//! What SAT research needs: formulas, the audit of somebody else's, and comparisons.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::value::to_raw_value;

use super::clauses::{Function, assignment, clause_lists};
use super::interrupt::Watch;
use super::keywords::request;
use super::problem::{Problem, Source};
use crate::board::Square;
use crate::error::Error;
use crate::job::compare::{CompareRequest, Event, Row, Summary};
use crate::job::{AuditRequest, EncodeRequest, Notation};
use crate::mark::Dump;
use crate::runtime::AtomicFile;
use crate::sat::{Encoding, Formula as _};
use crate::write::written::json;

#[pyclass(frozen, module = "queensat._native")]
pub struct Formula {
    problem: crate::board::Problem,
    request: EncodeRequest,
    encoding: Encoding,
}

#[pymethods]
impl Formula {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<Self> {
        let watch = Watch::new(&keywords)?;
        let request: EncodeRequest = request(&keywords)?;
        let encoding = watch.run(py, |caller| request.encoding(&problem.0, caller))?;
        Ok(Self { problem: problem.0.clone(), request, encoding })
    }

    /// The numbers of variables and of clauses.
    fn size(&self) -> (u64, u64) {
        (self.encoding.size().variables, self.encoding.size().clauses)
    }

    /// The square of each of the first variables.
    fn squares(&self) -> Vec<(usize, usize)> {
        self.encoding.squares().iter().map(|square| (square.row, square.col)).collect()
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        clause_lists(py, &self.encoding)
    }

    /// The added queens of a model, once they have passed the check.
    fn decode(&self, model: Vec<i64>) -> PyResult<Vec<(usize, usize)>> {
        let model = assignment(&self.encoding, model);
        let added = self.problem.check(&self.encoding.decode(&model)).map_err(Error::from)?;
        Ok(added.squares().iter().map(|&Square { row, col }| (row, col)).collect())
    }

    /// Writes the dump that the command's `encode` does.
    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Watch::new(&PyDict::new(py))?.run(py, |caller| {
            let mut file = AtomicFile::create(&path)?;
            self.request.write(&self.problem, Notation::Dimacs, caller, &mut file)?;
            Ok(file.commit()?)
        })
    }
}

/// The problem of a dump, and the result that a solver's `output` gives it.
#[pyfunction]
pub fn decode(py: Python<'_>, dump: PathBuf, output: Source) -> PyResult<(Problem, String)> {
    py.detach(|| {
        let dump = Dump::open(dump)?;
        let problem = dump.problem().clone();
        let report = dump.decode(&output.open("the solver's output")?)?;
        let result = json(|writer| writer.outcome(&problem, &report))?;
        Ok((Problem(problem), result))
    })
}

#[pyfunction]
pub fn audit(
    py: Python<'_>,
    problem: &Problem,
    formula: Source,
    map: Option<Source>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let watch = Watch::new(&keywords)?;
    let request: AuditRequest = request(&keywords)?;
    watch.run(py, |caller| {
        let formula = formula.open("the formula")?;
        let map = map.map(|map| map.open("map")?.variable_map()).transpose()?;
        let finding = request.run(&problem.0, &formula, map.as_ref(), caller)?;
        json(|writer| writer.audit(&problem.0, formula.name(), &finding))
    })
}

/// A comparison on some named problems, in which each of the named `functions` is a SAT solver too.
/// It gives the rows in JSON, or with the keyword `by` the entries of the summary, and then a
/// message for each run that failed.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    problems: Vec<(String, Py<Problem>)>,
    functions: Vec<(String, Py<PyAny>)>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<(String, Vec<String>)> {
    let watch = Watch::new(&keywords)?;
    let mut request: CompareRequest = request(&keywords)?;
    let raised = Arc::new(OnceLock::new());
    for (name, function) in functions {
        request.lineup.backends.push(Arc::new(Function { name, function, raised: raised.clone() }));
    }
    let problems =
        Vec::from_iter(problems.into_iter().map(|(name, own)| (name, own.get().0.clone())));

    let mut rows = Vec::new();
    let mut failures = Vec::new();
    let mut spectator = |event: Event<'_>| match event {
        _ if raised.get().is_some() => Err(Error::Solver("a function has raised".to_owned())),
        Event::Run(row, _) => {
            let Row { contestant, problem, error, .. } = *row;
            failures.extend(error.map(|error| format!("{contestant} on {problem}: {error}")));
            rows.push(to_raw_value(row).map_err(io::Error::from)?);
            Ok(())
        }
        Event::Disagreement(name, said) => {
            Err(Error::Solver(format!("the contestants disagree on {name}: {said}")))
        }
    };
    let summary = watch.run(py, |caller| {
        let race = request.start(caller)?;
        Ok(Summary::all(&request, &race.contestants, &race.run(&problems, &mut spectator)?))
    });
    if let Some(exception) = raised.get() {
        return Err(exception.clone_ref(py));
    }
    let summary = summary?;
    let table = match request.by {
        Some(_) => serde_json::to_string(&summary),
        None => serde_json::to_string(&rows),
    };
    Ok((table.map_err(io::Error::from)?, failures))
}
