//! Solving, counting, hints and verdicts. Each gives its result as JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use queensat::format::{Format, ReadOptions};
use queensat::{Error, Extreme, Judgement, Run, Square};

use super::command::status::unreadable;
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

/// Marks an answer as `verify --answers` does: one that cannot be read gets a verdict that says so.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    problem: &Problem,
    answer: Source,
    keywords: Bound<'_, PyDict>,
) -> PyResult<String> {
    let (keywords, mut reading) = (Keywords(keywords), ReadOptions::default());
    (reading.naming, reading.placements) = (NAMING, true);
    (reading.base, reading.layout) = (keywords.take("base")?, keywords.choice("layout")?);
    let (wants_all, settings) = (keywords.flag("all")?, keywords.settings()?);
    let judgement = interruptible(py, |cancel| {
        let (input, options) = (answer.open("the answer")?, settings.options.cancel_on(cancel));
        let run = Run::new(&problem.0, &options);
        let marked = input.claims(std::slice::from_ref(&problem.0), &reading).and_then(|claims| {
            if wants_all {
                return run.mark_all(claims);
            }
            let all =
                claims.into_iter().map(|claim| run.mark(claim)).collect::<Result<Vec<_>, _>>()?;
            Judgement::worst(all)
                .ok_or_else(|| Error::Input("expected an answer, found none".to_owned()))
        });
        match marked {
            Err(error @ Error::Input(_)) => Ok(unreadable(&error)),
            marked => marked,
        }
    })?;
    Ok(written(Format::Json, |writer| writer.judgement(&judgement))?)
}
