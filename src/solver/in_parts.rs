//! Solving and listing with a proof in parts.
//!
//! The run's engine answers first, as it would without a proof. The formula is then split into
//! cubes, and a SAT solver refutes each with the known solutions ruled out. That shows that there
//! is no other.

use std::path::Path;

use itertools::Itertools;

use super::engines::{Drat, Engine, SatSetup, Solver};
use crate::board::Symmetry;
use crate::context::{
    Context, Counting, Credited, Listing, Queens, Solving, Visit, break_if, counted,
};
use crate::error::Error;
use crate::model::{Domination, Model};
use crate::plan::questions::proves_by_frames;
use crate::proof::{Folder, Part};
use crate::sat::{Cubes, Encoding, Formula, Frame};
use crate::share::{Division, Share};
use crate::write::json::{Keys, problem_json};

/// Each cube is two files, so a proof has fewer of them than a plain run.
const CUBES_PER_SHARD: u64 = 16;
const MAX_WANTED_CUBES: u64 = 1 << 12;
const MAX_CUBES: usize = 1_000_000;
/// The most queens that the solutions of a proof may have together.
const MAX_LISTED_QUEENS: usize = 10_000_000;

/// Each job with the run's engine, and with a proof in parts if one is wanted.
impl Solver<'_> {
    pub(super) fn solve_and_prove(self, model: &Model) -> Solving {
        match &self.sat.proof {
            Some(Drat::Folder(path)) => solve(self, model, path),
            Some(Drat::File(_)) | None => self.solve(model),
        }
    }

    pub(super) fn list_and_prove(self, model: &Model, visit: Visit<'_>) -> Listing {
        match &self.sat.proof {
            Some(Drat::Folder(path)) => list(self, model, path, visit),
            Some(Drat::File(_)) | None => self.list(model, visit),
        }
    }

    pub(super) fn count_and_prove(self, model: &Model, found: &mut u128) -> Counting {
        match &self.sat.proof {
            Some(Drat::Folder(path)) => counted(found, |visit| list(self, model, path, visit)),
            Some(Drat::File(_)) | None => self.count(model, found),
        }
    }
}

fn solve(solver: Solver<'_>, model: &Model, path: &Path) -> Solving {
    // The cubes find any solution too. So a shard does not begin with the whole problem.
    if solver.engine != Engine::Sat && solver.cx.share.shard.is_none() {
        let found = without_proof(solver, |solver| solver.solve(model))?;
        if found.answer.is_some() {
            return Ok(found);
        }
    }
    refute(solver, model, path, &[])
}

/// Every shard lists all the solutions, which takes little time beside their proof, and so they all
/// write the same manifest. Each passes on just its share of them.
fn list(solver: Solver<'_>, model: &Model, path: &Path, visit: Visit<'_>) -> Listing {
    let limit = MAX_LISTED_QUEENS / model.add().max(1);
    let mut solutions = Vec::new();
    let listed = without_proof(solver, |solver| {
        solver.list(model, &mut |queens| {
            solutions.push(queens.iter().copied().sorted_unstable().collect_vec());
            break_if(solutions.len() > limit)
        })
    })?;
    if listed.answer.is_break() {
        let message = format!("the solutions are too many for a proof, whose limit is {limit}");
        return Err(Error::TooLarge(message).into());
    }
    solutions.sort_unstable();

    let shard = solver.cx.share.own();
    let mut own = (0..).zip(&solutions).filter(|&(number, _)| shard.owns(number));
    let flow = own.try_for_each(|(_, queens)| visit(queens));
    if flow.is_break() {
        return Ok(listed.map(|_| flow));
    }

    let Credited { answer, method } = refute(solver, model, path, &solutions)?;
    if let Some(queens) = answer {
        let queens = queens.iter().format(" ");
        let message =
            format!("the solver is wrong: its list is not complete, as it lacks {queens}");
        return Err(Error::Solver(message).into());
    }
    Ok(Credited { answer: flow, method })
}

/// Does `work` on the whole problem, whatever the shard.
fn without_proof<T>(solver: Solver<'_>, work: impl FnOnce(Solver<'_>) -> T) -> T {
    let share = Share { shard: None, checkpoint: None, division: &Division::default() };
    let cx = &Context { share, ..*solver.cx };
    work(Solver { cx, sat: &SatSetup { proof: None, ..solver.sat.clone() }, ..solver })
}

/// Proves of each of this shard's cubes that it has no solution but the `known` ones, or finds
/// another.
fn refute(solver: Solver<'_>, model: &Model, path: &Path, known: &[Queens]) -> Solving {
    let cx = solver.cx;
    let sat = solver.sat(model)?;
    sat.run(cx, model.constraints(cx.stop)?, |backend, encoding| {
        let by_frames = proves_by_frames(model);
        let parts = split(cx, encoding, by_frames)?;
        let problem = problem_json(model.problem(), Keys::Unnamed);
        let folder = Folder::create(path, problem, encoding, backend.name(), &parts, known)?;
        let known = known.iter().map(|queens| encoding.assignment(queens)).collect_vec();

        let sizes = [parts.len(), known.len(), encoding.size().clauses as usize, encoding.shown()];
        cx.share.describe(sizes.map(|size| size as u64));
        cx.deal(parts.len() as u64)?.find(cx.threads, &|cube, stop| {
            let Part { literals, frame } = &parts[cube];
            let mut formula = encoding.assuming(literals);
            if let Some((frame, board)) = frame.zip(by_frames) {
                frame.add_counts(&mut formula, board)?;
            }
            for solution in &known {
                if literals.iter().all(|&literal| solution.satisfies(literal)) {
                    formula.add_clause(encoding.blocking_clause(solution));
                }
            }

            let Some(proof) = folder.begin(cube, &formula, stop)? else { return Ok(None) };
            sat.answer(encoding, backend.prove(&formula, &proof, stop)?)
        })
    })
}

fn split(
    cx: &Context<'_>,
    encoding: &Encoding,
    by_frames: Option<Domination<'_>>,
) -> Result<Vec<Part>, Error> {
    let Some(board) = by_frames else {
        let wanted = MAX_WANTED_CUBES.min(CUBES_PER_SHARD * cx.share.own().count());
        let cubes = Cubes::new(encoding, wanted);
        let part = |number| Part { literals: cubes.literals(number), frame: None };
        return within_limit((0..cubes.total as usize).map(part));
    };

    // A formula that keeps one solution of each class may keep it in any of the class's frames.
    let symmetries = match encoding.broken_symmetries() {
        0 => board.symmetries().collect(),
        _ => vec![Symmetry::default()],
    };
    let part = |frame: Frame| Part { literals: frame.literals(encoding), frame: Some(frame) };
    within_limit(Frame::list(board, &symmetries).map(part))
}

fn within_limit(parts: impl Iterator<Item = Part>) -> Result<Vec<Part>, Error> {
    let parts = parts.take(MAX_CUBES + 1).collect_vec();
    let too_many = || {
        Error::TooLarge(format!("the proof would have over {MAX_CUBES} cubes, which is the limit"))
    };
    (parts.len() <= MAX_CUBES).then_some(parts).ok_or_else(too_many)
}
