//! Solving, counting, hints and verdicts. Each gives its result as JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use queensat::format::Format;
use queensat::{Extreme, Marker, Run, Square};

use super::interrupt::{interruptible, run};
use super::keywords::{Keywords, NAMING};
use super::problem::{Problem, Source};
use super::written;

#[pyfunction]
pub fn solve(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<String> {
    let (problem, settings) = (&problem.0, Keywords(keywords).settings()?);
    Ok(match settings.extreme {
        None => {
            let report = run(py, &settings, |options| Run::new(problem, options).solve())?;
            written(Format::Json, |writer| writer.outcome(problem, &report))?
        }
        Some(Extreme::Fewest) => {
            let report = run(py, &settings, |options| Run::new(problem, options).minimize())?;
            written(Format::Json, |writer| writer.minimum(problem, &report))?
        }
        Some(_) => {
            let report = run(py, &settings, |options| Run::new(problem, options).try_maximize())?;
            written(Format::Json, |writer| writer.tried_maximum(problem, &report))?
        }
    })
}

#[pyfunction]
pub fn count(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<String> {
    let settings = Keywords(keywords).settings()?.with_extreme();
    let report = run(py, &settings, |options| Run::new(&problem.0, options).count())?;
    Ok(written(Format::Json, |writer| writer.count(&problem.0, &report))?)
}

#[pyfunction]
pub fn hint(py: Python<'_>, problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<String> {
    let keywords = Keywords(keywords);
    let played = keywords.take::<Vec<[usize; 2]>>("played")?.into_iter().flatten();
    let played: Vec<Square> = played.map(|[row, col]| Square::new(row, col)).collect();
    let (is_next, settings) = (keywords.flag("next")?, keywords.settings()?.with_extreme());
    let report = interruptible(py, |cancel| {
        let options = settings.options.cancel_on(cancel);
        let run = Run::new(&problem.0, &options);
        if is_next { run.next_step(&played) } else { run.hint(&played) }
    })?;
    Ok(written(Format::Json, |writer| writer.hint(&report.answer))?)
}

/// Marks an answer as `verify --answers` does.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    problem: &Problem,
    answer: Source,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let (keywords, mut marker) =
        (Keywords(keywords), Marker::new([problem.0.clone()].into_iter().collect()));
    (marker.reading.naming, marker.reading.last) = (NAMING, keywords.flag("last")?);
    (marker.reading.base, marker.reading.layout) =
        (keywords.take("base")?, keywords.choice("layout")?);
    marker.wants_all = keywords.flag("all")?;
    let settings = keywords.settings()?;
    let judgement = interruptible(py, |cancel| {
        marker.options = settings.options.cancel_on(cancel);
        marker.file(&answer.open("the answer")?, None)
    })?;
    Ok(written(Format::Json, |writer| writer.judgement(&judgement))?)
}
