//! What SAT research needs: formulas, the audit of somebody else's, and comparisons.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use queensat::compare::{Entrant, Lineup, Row, disagreement};
use queensat::format::{AtomicFile, Format};
use queensat::sat::{Dump, Encoding, Formula as _, Lit};
use queensat::{Error, Job, Options, Run, Square};

use super::interrupt::interruptible;
use super::keywords::{Keywords, choice};
use super::problem::{Problem, Source};
use super::written;

/// This many clauses take some 3 GB as Python's lists.
const MAX_LISTED_CLAUSES: u64 = 20_000_000;

#[pyclass(frozen, module = "queensat._native")]
pub struct Formula {
    problem: queensat::Problem,
    options: Options,
    encoding: Encoding,
}

#[pymethods]
impl Formula {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<Self> {
        let (problem, options) =
            (problem.0.clone(), Keywords(keywords).settings()?.with_extreme().options);
        let encoding = interruptible(py, |cancel| {
            Run::new(&problem, &options.clone().cancel_on(cancel)).encoding()
        })?;
        Ok(Self { problem, options, encoding })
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
        interruptible(py, |cancel| {
            let mut file = AtomicFile::create(&path)?;
            let mut out = BufWriter::new(&mut file);
            queensat::encode(&self.problem, &self.options.clone().cancel_on(cancel), &mut out)?;
            out.flush().map(|()| drop(out))?;
            Ok(file.commit()?)
        })
    }
}

/// The problem of a dump, and the result that a solver's `output` gives it.
#[pyfunction]
pub fn decode(py: Python<'_>, dump: PathBuf, output: Source) -> PyResult<(Problem, String)> {
    py.detach(|| {
        let dump = Dump::open(dump)?;
        let (problem, report) =
            (dump.problem().clone(), dump.decode(&output.open("the solver's output")?)?);
        let result = written(Format::Json, |writer| writer.outcome(&problem, &report))?;
        Ok((Problem(problem), result))
    })
}

#[pyfunction]
pub fn audit(
    py: Python<'_>,
    problem: &Problem,
    formula: Source,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let keywords = Keywords(keywords);
    let (map, options) =
        (keywords.take::<Source>("map")?, keywords.settings()?.with_extreme().options);
    interruptible(py, |cancel| {
        let (formula, map) = (
            formula.open("the formula")?,
            map.map(|map| map.open("map")?.variable_map()).transpose()?,
        );
        let audit =
            Run::new(&problem.0, &options.cancel_on(cancel)).audit_file(&formula, map.as_ref())?;
        written(Format::Json, |writer| writer.audit(&problem.0, formula.name(), &audit))
    })
}

/// The rows of a comparison on one problem, as a JSON list.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    problem: &Problem,
    name: &str,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let (keywords, mut lineup) = (Keywords(keywords), Lineup::default());
    for engine in keywords.take::<Vec<String>>("engine")?.iter().flatten() {
        lineup.engines.push(if engine == "narrowed" {
            Entrant::Narrowed
        } else {
            Entrant::Engine(choice("engine", engine)?)
        });
    }
    for command in keywords.take::<Vec<String>>("solver")?.into_iter().flatten() {
        lineup.solvers.push((command.clone(), command.parse()?));
    }
    lineup.amo = keywords.choices("amo")?;
    lineup.cardinality = keywords.choices("cardinality")?;
    lineup.counter = keywords.choices("counter")?;
    lineup.break_symmetry = keywords.take("break_symmetry")?.unwrap_or_default();
    lineup.jobs = keywords.take("jobs")?;
    let seeds: Vec<Option<u64>> = keywords.take("seed")?.unwrap_or(vec![None]);
    let job = if keywords.flag("count")? { Job::Count } else { Job::Solve };
    let (repeats, options) =
        (keywords.take("repeat")?.unwrap_or(1), keywords.settings()?.with_extreme().options);
    interruptible(py, |cancel| {
        let (contestants, mut runs) =
            (lineup.contestants(&options.cancel_on(cancel.clone()), job)?, Vec::new());
        for &seed in seeds.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
            runs.push(Vec::from_iter(
                contestants.iter().map(|contestant| contestant.measure(&problem.0, seed, repeats)),
            ));
        }
        if let Some(who) = disagreement(&contestants, &runs) {
            return Err(Error::Solver(format!("the contestants disagree on {name}: {who}")));
        }
        let rows = runs.iter().zip(&seeds).flat_map(|(runs, &seed)| {
            contestants.iter().zip(runs).map(move |(contestant, run)| {
                Row::new((name, problem.0.n(), seed), &contestant.name, run)
            })
        });
        Ok(serde_json::to_string(&Vec::from_iter(rows)).map_err(std::io::Error::from)?)
    })
}
