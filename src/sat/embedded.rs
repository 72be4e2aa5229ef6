//! varisat, made to stop on time.
//!
//! varisat has no time limit, but gives up when its proof cannot be written. So it always writes
//! one, to a [`Brake`] that fails once time is up. It writes nothing while it propagates or frees
//! memory, which takes long on a large formula; such a formula is solved on a thread of its own,
//! which the caller can leave to wind down.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};

use crate::cnf::{self, Formula, Lit, Model, Reply};
use crate::error::Result;
use crate::stop::Stop;

/// Formulas with no more clauses than this load and unload in a few milliseconds.
const INLINE_CLAUSES: u64 = 50_000;

/// How much varisat may learn before it gives up, in bytes of binary DRAT. Unlike time, this is
/// the same on every run.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub u64);

impl Effort {
    pub const UNLIMITED: Self = Self(u64::MAX);
}

/// Decides `formula`, and says how long it took to load.
pub fn solve(formula: Arc<dyn Formula>, effort: Effort, stop: &Stop) -> Result<(Reply, Duration)> {
    let mut last = Reply::Unknown;
    let work = move |formula: &dyn Formula, stop: &Stop, send: Post<'_>| {
        let mut solver = Solver::new();
        solver.write_proof(Brake { stop, effort, file: io::sink() }, ProofFormat::BinaryDrat);
        if load(&mut solver, formula, stop, send) {
            let _ = send(Event::Reply(decide(&mut solver, formula).0));
        }
    };
    let load_time = supervise(formula, stop, work, &mut |reply| {
        last = reply;
        ControlFlow::Break(())
    })?;
    Ok((last, load_time))
}

/// Passes on each model, and then `Unsatisfiable` if they were all. Says how long `formula` took
/// to load. All its models must have the same number of true shown variables, so that a clause of
/// those alone rules out one model and no other.
pub fn enumerate(
    formula: Arc<dyn Formula>,
    stop: &Stop,
    receive: &mut dyn FnMut(Reply) -> ControlFlow<()>,
) -> Result<Duration> {
    let work = |formula: &dyn Formula, stop: &Stop, send: Post<'_>| {
        let mut solver = Solver::new();
        // The DRAT formats panic when a clause is added after a solve.
        solver.write_proof(
            Brake { stop, effort: Effort::UNLIMITED, file: io::sink() },
            ProofFormat::Varisat,
        );
        let mut going = load(&mut solver, formula, stop, send);
        while going {
            let (reply, usable) = decide(&mut solver, formula);
            let Reply::Satisfiable(model) = &reply else {
                let _ = send(Event::Reply(reply));
                return;
            };
            let blocking =
                model.0.iter().map(|&variable| Lit::from_index(variable, false)).collect_vec();
            going = send(Event::Reply(reply)).is_continue() && usable.is_ok();
            if going {
                solver.add_clause(&blocking);
            }
        }
    };
    supervise(formula, stop, work, receive)
}

pub(super) enum Event {
    Loaded,
    Reply(Reply),
}

pub(super) type Post<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

pub(super) fn load(
    solver: &mut Solver<'_>,
    formula: &dyn Formula,
    stop: &Stop,
    send: Post<'_>,
) -> bool {
    let loaded = cnf::emit_until(formula, stop, |clause| {
        solver.add_clause(clause);
        Ok(())
    });
    loaded.is_ok() && send(Event::Loaded).is_continue()
}

/// Solves, and says whether the solver may be used again. The brake can fail the last flush of
/// the proof with the answer already in hand, so the answer is read from the solver's state.
pub(super) fn decide(
    solver: &mut Solver<'_>,
    formula: &dyn Formula,
) -> (Reply, Result<(), SolverError>) {
    let usable = solver.solve().map(drop);
    let reply = match solver.model() {
        Some(model) => {
            let true_variables =
                model.iter().filter(|literal| literal.is_positive()).map(|literal| literal.index());
            Reply::Satisfiable(Model(
                true_variables.filter(|&index| index < formula.shown()).collect(),
            ))
        }
        None if solver.failed_core().is_some() => Reply::Unsatisfiable,
        None => Reply::Unknown,
    };
    (reply, usable)
}

/// Runs `work` until it ends, `receive` has had enough or `stop` is due. Gives the load time.
pub(super) fn supervise(
    formula: Arc<dyn Formula>,
    stop: &Stop,
    work: impl FnOnce(&dyn Formula, &Stop, Post<'_>) + Send + 'static,
    receive: &mut dyn FnMut(Reply) -> ControlFlow<()>,
) -> Result<Duration> {
    let (start, mut load_time) = (Instant::now(), None);
    let mut deliver = |event| match event {
        Event::Reply(reply) => receive(reply),
        Event::Loaded => {
            load_time = Some(start.elapsed());
            ControlFlow::Continue(())
        }
    };
    if formula.size().clauses <= INLINE_CLAUSES {
        work(&*formula, stop, &mut deliver);
    } else {
        // With no buffer, the solver is at most one model ahead of its reader.
        let (sender, events) = mpsc::sync_channel(0);
        let own_stop = stop.clone();
        let mut send =
            move |event| sender.send(event).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        thread::Builder::new().spawn(move || work(&*formula, &own_stop, &mut send))?;
        while !stop.is_due() {
            match events.recv_timeout(Stop::POLL).map(&mut deliver) {
                Ok(ControlFlow::Continue(())) | Err(RecvTimeoutError::Timeout) => {}
                Ok(ControlFlow::Break(())) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    }
    Ok(load_time.unwrap_or_else(|| start.elapsed()))
}

/// A proof file that fails when time or effort has run out.
pub(super) struct Brake<'a, W> {
    pub stop: &'a Stop,
    pub effort: Effort,
    pub file: W,
}

impl<W: Write> Write for Brake<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.effort.0 = self.effort.0.saturating_sub(bytes.len() as u64);
        if self.effort.0 == 0 || self.stop.is_due() {
            // Not `Interrupted`, which `BufWriter` would retry for ever.
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
