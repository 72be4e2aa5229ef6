//! What SAT research needs: formulas, the audit of somebody else's, and comparisons.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::interrupt::Watch;
use super::keywords::request;
use super::problem::{Problem, Source};
use super::written::json;
use crate::board::Square;
use crate::error::Error;
use crate::job::compare::{CompareRequest, Row};
use crate::job::{AuditRequest, EncodeRequest, Notation};
use crate::mark::Dump;
use crate::runtime::AtomicFile;
use crate::sat::{Encoding, Formula as _, Lit};

/// This many clauses take some 3 GB as Python's lists.
const MAX_LISTED_CLAUSES: u64 = 20_000_000;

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
        if self.encoding.size().clauses > MAX_LISTED_CLAUSES {
            let message = format!(
                "a list holds at most {MAX_LISTED_CLAUSES} clauses: write this formula to a file"
            );
            return Err(PyValueError::new_err(message));
        }
        let clauses = PyList::empty(py);
        self.encoding.emit(&mut |clause| {
            py.check_signals()?;
            Ok(clauses
                .append(PyList::new(py, clause.iter().map(|literal| literal.to_dimacs()))?)?)
        })?;
        Ok(clauses)
    }

    /// The added queens of a model, once they have passed the check.
    fn decode(&self, model: Vec<i64>) -> PyResult<Vec<(usize, usize)>> {
        let queens = model
            .into_iter()
            .filter(|literal| (1..=self.encoding.shown() as i64).contains(literal));
        let model = queens.map(|literal| Lit::from_index(literal as usize - 1, true)).collect();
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

/// The rows of a comparison on some named problems, each in JSON.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    problems: Vec<(String, Py<Problem>)>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<Vec<String>> {
    let watch = Watch::new(&keywords)?;
    let request: CompareRequest = request(&keywords)?;
    watch.run(py, |caller| {
        let race = request.start(caller)?;
        let mut rows = Vec::new();
        for (name, problem) in &problems {
            let problem = &problem.get().0;
            let heat = race.run(problem, &mut |seed, contestant, run| {
                let row = Row::new((name, problem.n(), seed), &contestant.name, run);
                rows.push(serde_json::to_string(&row).map_err(std::io::Error::from)?);
                Ok(())
            })?;
            if let Some(who) = heat.disagreement {
                return Err(Error::Solver(format!("the contestants disagree on {name}: {who}")));
            }
        }
        Ok(rows)
    })
}
