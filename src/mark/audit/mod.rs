//! Deciding whether somebody's CNF is exactly a problem.
//!
//! There are two halves. [`weak`] looks for a board that the formula allows and that is no
//! solution. If there is none, [`strong`] looks for a solution that the formula forbids. Either
//! board is put to the independent check before it is shown.

mod placements;
mod strong;
mod submission;
mod weak;

use std::collections::HashSet;

use itertools::Itertools;

use super::numbering::VariableMap;
use crate::board::{Fault, Line, Problem, Shape, Square};
use crate::context::Credited;
use crate::error::{Error, Result, finished};
use crate::model::{MAX_FREE_SQUARES, Open};
use crate::result::{Audit, Finding, Method};
use crate::solver::Setup;
use crate::text::Input;
use strong::Forbidden;
use submission::{File, Submission};

/// Decides whether the DIMACS `formula` is exactly `problem`. Its squares are numbered by `map`, or
/// without one by its own comments, or else in a usual way that fits its variables.
pub fn audit(
    setup: &Setup,
    problem: &Problem,
    formula: &Input,
    map: Option<&VariableMap>,
) -> Result<Finding> {
    let file = File::read(formula)?;
    let setup = setup.with_one_clock();
    let badness = |audit: &Audit| match audit {
        Audit::Exact => 0,
        Audit::Unknown { .. } => 1,
        Audit::TooStrong { .. } => 2,
        Audit::TooWeak { .. } => 3,
    };

    // A formula is called wrong only if it is so by column too.
    let mut best: Option<Finding> = None;
    for map in file.numberings(map, problem)? {
        let audit = audit_by(&setup, problem, &Submission::new(&file, &map, problem))?;
        if best.as_ref().is_none_or(|best| badness(&audit) < badness(&best.audit)) {
            let reading =
                (!map.is_default() && !map.is_listed()).then(|| map.describe(problem.shape()));
            best = Some(Finding { audit, reading, note: file.miscount() });
        }
        if problem.is_bare_square()
            || best.as_ref().is_some_and(|best| best.audit.queens().is_none())
        {
            break;
        }
    }
    best.ok_or_else(false_witness)
}

fn audit_by(setup: &Setup, problem: &Problem, submission: &Submission<'_>) -> Result<Audit> {
    let report = setup.report(problem, |solver, model| {
        let mut established = String::new();
        let audit = finished((|| {
            let wrong = weak::search(submission, problem, solver.cx.stop, &mut established)?;
            if let Some(queens) = wrong {
                let reason = fault(problem, &queens).ok_or_else(false_witness)?;
                let reason = reason
                    + &submission.doubt(
                        &Open::new(problem).free_squares(MAX_FREE_SQUARES).unwrap_or_default(),
                    );
                return Ok(Audit::TooWeak { queens, reason });
            }
            let lost = strong::search(submission, solver, model, &mut established)?;
            let Some(Forbidden { added, reason }) = lost else { return Ok(Audit::Exact) };
            problem.check(&added).map_err(|_| false_witness())?;
            let queens =
                [problem.queens(), &added].concat().into_iter().sorted_unstable().collect();
            Ok(Audit::TooStrong { queens, reason })
        })())?;
        let answer = audit.unwrap_or(Audit::Unknown { established });
        Ok(Credited { answer, method: Method::Sat })
    })?;
    Ok(report.answer)
}

/// Why a whole board, with its `queens` sorted, is no solution.
fn fault(problem: &Problem, queens: &[Square]) -> Option<String> {
    if let Some(fixed) = problem.queens().iter().find(|fixed| queens.binary_search(fixed).is_err())
    {
        return Some(format!("the fixed queen on {fixed} is missing"));
    }
    let fault = problem.unfixed().check(queens).err()?;
    // On a board that is to be full, an empty row or column says more than a count does.
    let Shape { height, width } = problem.shape();
    let empty = |lines: usize, of: fn(&Square) -> usize| {
        let taken: HashSet<usize> = queens.iter().map(of).collect();
        (0..lines).find(|line| !taken.contains(line)).filter(|_| lines == problem.total())
    };
    let line = (empty(height, |queen| queen.row).map(Line::Row))
        .or(empty(width, |queen| queen.col).map(Line::Column))
        .filter(|_| matches!(fault, Fault::Count { .. }) && !problem.rule().has_walls());
    Some(line.map_or(fault.to_string(), |line| format!("{line} has no queen: {fault}")))
}

fn false_witness() -> Error {
    Error::Solver(
        "the audit's board failed the independent check, which is a bug in queensat".into(),
    )
}
