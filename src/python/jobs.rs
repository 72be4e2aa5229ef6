//! Solving, counting, merging, hints, mending and verdicts. Each gives its result as JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::interrupt::Watch;
use super::keywords::request;
use super::problem::{Problem, Source};
use crate::board::Square;
use crate::error::Error;
use crate::job::{
    Answer, Caller, CountRequest, HintRequest, MendRequest, SolveRequest, VerifyRequest,
};
use crate::read::ReadOptions;
use crate::result::Report;
use crate::write::written::json;

#[pyfunction]
pub fn solve(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<String> {
    let watch = Watch::new(&keywords)?;
    let request: SolveRequest = request(&keywords)?;
    let job = |caller: &Caller| request.run(&problem.0, caller);
    let writes_files = request.proof.is_some() || request.checkpoint.is_some();
    let report = match writes_files || request.engine.solver.is_some() {
        true => watch.run(py, job)?,
        false => watch.run_twice(py, request.engine.limit.timeout, job)?,
    };
    Ok(json(|writer| report.write(&problem.0, writer))?)
}

#[pyfunction]
pub fn count(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<String> {
    let watch = Watch::new(&keywords)?;
    let request: CountRequest = request(&keywords)?;
    let job = |caller: &Caller| request.run(&problem.0, caller);
    let writes_files = request.of.proof.is_some() || request.checkpoint.is_some();
    let report = match writes_files || request.of.engine.solver.is_some() {
        true => watch.run(py, job)?,
        false => watch.run_twice(py, request.of.engine.limit.timeout, job)?,
    };
    Ok(json(|writer| report.write(&problem.0, writer))?)
}

/// The problem of some shards, and their merged result.
#[pyfunction]
pub fn merge(py: Python<'_>, sources: Vec<Source>) -> PyResult<(Problem, String)> {
    let merged = py.detach(|| {
        let mut shards = Vec::new();
        for (number, source) in (1_usize..).zip(&sources) {
            shards.extend(source.open(&format!("result {number}"))?.shards()?);
        }
        let report = Report::<Answer>::from(crate::share::merge(&shards)?);
        let problem = shards[0].problem();
        Ok::<_, Error>((Problem(problem.clone()), json(|writer| report.write(problem, writer))?))
    });
    Ok(merged?)
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    problem: &Problem,
    played: Vec<[usize; 2]>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let watch = Watch::new(&keywords)?;
    let request: HintRequest = request(&keywords)?;
    let played = Vec::from_iter(played.into_iter().map(|[row, col]| Square::new(row, col)));
    let report = watch.run(py, |caller| request.run(&problem.0, &played, caller))?;
    Ok(json(|writer| writer.hint(&report.answer))?)
}

/// The mended puzzle, and the result.
#[pyfunction]
pub fn mend(
    py: Python<'_>,
    problem: &Problem,
    keywords: Bound<'_, PyDict>,
) -> PyResult<(Problem, String)> {
    let watch = Watch::new(&keywords)?;
    let request: MendRequest = request(&keywords)?;
    let mending = watch.run(py, |caller| request.run(&problem.0, caller))?.answer;
    let result = json(|writer| writer.mending(&mending))?;
    Ok((Problem(mending.problem), result))
}

/// Marks an answer as `verify --answers` does. Unless it `is_text`, it was made from Python's own
/// values, so that a line and a column would mean nothing to the user.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    problem: &Problem,
    answer: Source,
    is_text: bool,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let watch = Watch::new(&keywords)?;
    let request: VerifyRequest = request(&keywords)?;
    let judgement = watch.run(py, |caller| {
        let roll = [problem.0.clone()].into_iter().collect();
        let answer = answer.open("the answer")?;
        let answer = if is_text { answer } else { answer.without_places() };
        request.marker(roll, ReadOptions::default(), None, caller)?.file(&answer, None)
    })?;
    Ok(json(|writer| writer.judgement(&judgement))?)
}
