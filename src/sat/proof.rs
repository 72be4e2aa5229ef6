//! Proofs of unsatisfiability, which a checker can hold against the formula without trusting us.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use varisat::{ProofFormat, Solver};
use varisat_lrat::WriteLrat;

use super::embedded::{self, Brake, Effort, Event, Post};
use crate::cnf::{self, Formula, Reply};
use crate::error::{Error, Result};
use crate::staged::Staged;
use crate::stop::Stop;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Drat,
    Lrat,
}

/// Decides `formula`, and says how long it took to load. Only if it is unsatisfiable does a proof
/// appear at `path`: LRAT for a name that ends in `.lrat`, and otherwise DRAT, both as text.
pub fn solve(formula: Arc<dyn Formula>, path: &Path, stop: &Stop) -> Result<(Reply, Duration)> {
    let unwritable = |error: io::Error| {
        Error::Solver(format!("cannot write the proof {}: {error}", path.display()))
    };
    let is_lrat = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lrat"));
    let kind = if is_lrat { Kind::Lrat } else { Kind::Drat };
    let staged = Staged::new(path).map_err(unwritable)?;
    let file = staged.handle().map_err(unwritable)?;
    let (failures, failure) = std::sync::mpsc::channel();
    let work = move |formula: &dyn Formula, stop: &Stop, send: Post<'_>| match prove(
        formula, kind, &file, stop, send,
    ) {
        Ok(reply) => _ = send(Event::Reply(reply)),
        Err(error) => _ = failures.send(error),
    };
    let mut last = Reply::Unknown;
    let load_time = embedded::supervise(formula, stop, work, &mut |reply| {
        last = reply;
        ControlFlow::Break(())
    })?;
    if let Some(error) = failure.try_recv().ok().filter(|_| !stop.is_due()) {
        return Err(unwritable(error));
    }
    if last == Reply::Unsatisfiable {
        staged.commit().map_err(unwritable)?;
    }
    Ok((last, load_time))
}

fn prove(
    formula: &dyn Formula,
    kind: Kind,
    mut file: &File,
    stop: &Stop,
    send: Post<'_>,
) -> io::Result<Reply> {
    // Given an empty clause, varisat writes no proof at all.
    if let Some(id) = empty_clause(formula, stop)? {
        match kind {
            Kind::Drat => writeln!(file, "0")?,
            Kind::Lrat => writeln!(file, "{} 0 {id} 0", formula.size().clauses + 1)?,
        }
        return Ok(Reply::Unsatisfiable);
    }
    let brake = || Brake { stop, effort: Effort::UNLIMITED, file };
    let mut lrat = WriteLrat::new(brake(), false);
    let mut solver = Solver::new();
    match kind {
        Kind::Drat => solver.write_proof(brake(), ProofFormat::Drat),
        Kind::Lrat => solver.add_proof_processor(&mut lrat),
    }
    if !embedded::load(&mut solver, formula, stop, send) {
        return Ok(Reply::Unknown);
    }
    let (reply, written) = embedded::decide(&mut solver, formula);
    if let Reply::Satisfiable(_) = reply {
        return Ok(reply);
    }
    written.and_then(|()| solver.close_proof()).map_err(io::Error::other)?;
    drop(solver);
    match kind {
        // varisat leaves out the last step when unit propagation alone finds the conflict.
        Kind::Drat => writeln!(file, "0")?,
        Kind::Lrat => lrat.flush().map_err(io::Error::other)?,
    }
    Ok(reply)
}

/// The number, counted from 1, of the first clause with no literal.
fn empty_clause(formula: &dyn Formula, stop: &Stop) -> io::Result<Option<u64>> {
    let (mut id, mut first) = (0, None);
    cnf::emit_until(formula, stop, |clause| {
        id += 1;
        first = first.or(clause.is_empty().then_some(id));
        Ok(())
    })?;
    Ok(first)
}
