//! Has varisat write a DRAT or LRAT proof of unsatisfiability, which an independent checker can
//! verify against the formula without trusting us. This file also mends the places where checkers
//! would reject varisat's own output.

use std::io::{self, Write};
use std::path::Path;

use varisat::{ProofFormat, Solver};
use varisat_lrat::WriteLrat;

use super::stoppable::{Brake, decide, load};
use crate::error::{Error, Result};
use crate::result::Verdict;
use crate::runtime::{AtomicFile, Stop};
use crate::sat::cnf::{self, Assignment, Formula};

/// Whether the name of a proof asks for LRAT.
pub(crate) fn is_lrat(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lrat"))
}

/// Solves `formula`, and writes a proof to `path` only if it is unsatisfiable. The proof is LRAT
/// for a name that ends in `.lrat`, and otherwise DRAT, both as text.
pub fn solve(formula: &dyn Formula, path: &Path, stop: &Stop) -> Result<Verdict<Assignment>> {
    let solved = AtomicFile::create(path).and_then(|mut file| {
        let verdict = match prove(formula, is_lrat(path), &mut file, stop) {
            Err(_) if stop.is_due() => Verdict::Unknown,
            verdict => verdict?,
        };
        if verdict == Verdict::Impossible {
            file.commit()?;
        }
        Ok(verdict)
    });
    solved.map_err(|error| Error::of_proof(path, &error))
}

fn prove(
    formula: &dyn Formula,
    is_lrat: bool,
    file: &mut AtomicFile,
    stop: &Stop,
) -> io::Result<Verdict<Assignment>> {
    // If the formula has an empty clause, varisat writes no proof at all, so the one step is
    // written here.
    if let Some(id) = empty_clause(formula, stop)? {
        let lrat_step = format!("{} 0 {id} 0", formula.size().clauses + 1);
        writeln!(file, "{}", if is_lrat { &lrat_step } else { "0" })?;
        return Ok(Verdict::Impossible);
    }
    let run = |mut solver: Solver<'_>| {
        load(&mut solver, formula, stop)?;
        let (verdict, state) = decide(&mut solver);
        if !matches!(verdict, Verdict::Solved(_)) {
            state.and_then(|()| solver.close_proof()).map_err(io::Error::other)?;
        }
        io::Result::Ok(verdict)
    };
    let mut brake = Brake::new(stop, u64::MAX, file);
    let (verdict, written) = if is_lrat {
        let clauses = formula.size().clauses;
        let first_line = Some(Vec::new());
        let mut lrat = WriteLrat::new(Renumbered { file: brake, clauses, first_line }, false);
        let mut solver = Solver::new();
        solver.add_proof_processor(&mut lrat);
        (run(solver)?, lrat.flush().map_err(io::Error::other))
    } else {
        let mut solver = Solver::new();
        solver.write_proof(&mut brake, ProofFormat::Drat);
        // varisat leaves out the final empty clause when unit propagation alone finds the conflict,
        // so one is always added.
        (run(solver)?, writeln!(brake, "0"))
    };
    if verdict == Verdict::Impossible { written.map(|()| verdict) } else { Ok(verdict) }
}

/// A writer that mends the first line of an LRAT proof. If that line is a deletion, varisat may
/// give it a lower number than the clauses that it deletes, which `lrat-trim` rejects. So it is
/// given the number of the formula's last clause: with 90 clauses, `5 d 7 0` becomes `90 d 7 0`.
struct Renumbered<W> {
    file: W,
    clauses: u64,
    /// The first line, which is held back until it is whole.
    first_line: Option<Vec<u8>>,
}

impl<W: Write> Write for Renumbered<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(start) = &mut self.first_line else { return self.file.write(bytes) };
        start.extend(bytes);
        if let Some(start) = self.first_line.take_if(|_| bytes.contains(&b'\n')) {
            let number = start.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let deletes = start[number..].starts_with(b" d ");
            let last_clause = self.clauses.to_string();
            let own = if deletes { last_clause.as_bytes() } else { &start[..number] };
            self.file.write_all(&[own, &start[number..]].concat())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The number, counted from 1, of the first clause with no literal.
fn empty_clause(formula: &dyn Formula, stop: &Stop) -> io::Result<Option<u64>> {
    let mut id = 0;
    let mut first = None;
    cnf::emit_until(formula, stop, |clause| {
        id += 1;
        first = first.or(clause.is_empty().then_some(id));
        Ok(())
    })?;
    Ok(first)
}
