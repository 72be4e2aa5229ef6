//! Writes the results of solving, counting, listing, judging and hinting, each as one line of JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::certificate::certificate_json;
use super::output::{Pairs, object, write_line};
use super::problem::{Keys, board_json, problem_json};
use crate::board::{Fault, Placement};
use crate::result::{Finding, Hint, Judgement, Mending, Method, Move, Step};
use crate::write::item::CountView;
use crate::write::scene::SolveView;
use crate::write::words;

/// Writes a result on a line, with the name of the `file` that its problem came from.
pub fn write_result(
    out: &mut (impl Write + ?Sized),
    file: Option<&str>,
    result: impl Serialize,
) -> io::Result<()> {
    write_line(out, &object! { file: file, #[serde(flatten)] result: Some(result) })
}

/// The result of solving or maximizing. A solved board comes with its fixed queens and its walls,
/// so that `verify` can judge the line without the problem.
pub fn answer(answer: &SolveView<'_>) -> impl Serialize {
    let SolveView { problem, placement: added, explanation: why, .. } = *answer;
    let certificate = why.and_then(|why| why.certificate.as_ref());
    object! {
        name: problem.name(),
        status: Some(answer.status),
        #[serde(flatten)] board: Some(board_json(problem.board())),
        added: added.map(|added| Pairs(added.squares())),
        engine: Some(&answer.engine),
        proven: answer.proven(),
        at_most: answer.at_most,
        at_least: answer.at_least,
        queens: added.and(Pairs::unless_empty(problem.queens())),
        blocked: added.and(Pairs::unless_empty(problem.board().holes(problem.blocked()))),
        core: why.map(|why| problem_json(&why.core, Keys::All)),
        core_minimal: why.map(|why| why.minimal),
        reason: (certificate.map(|certificate| words::reason(certificate, problem)))
            .or(answer.obstacle()),
        certificate: certificate.map(certificate_json),
        difficulty: answer.grading.map(|grading| grading.difficulty.to_string()),
        step_count: answer.grading.map(|grading| grading.step_count),
    }
}

/// A count. The engine is named only if the count rests on the word of an external solver.
pub fn count(view: CountView<'_>) -> impl Serialize {
    object! {
        name: view.problem.name(),
        status: Some(view.count.status()),
        count: Some(view.count.found()),
        add: view.add,
        engine: view.solver.map(|solver| format!("{}:{solver}", Method::External)),
    }
}

pub fn solution(name: Option<&str>, added: &Placement) -> impl Serialize {
    object! { name: name, added: Some(Pairs(added.squares())) }
}

/// Writes a verdict. With `with_queens`, the line also has the size and the queens, so it can be
/// judged again.
pub fn write_judgement(
    out: &mut (impl Write + ?Sized),
    judgement: &Judgement,
    with_queens: bool,
) -> io::Result<()> {
    let reason = judgement.reason();
    let clashes = judgement.clashes();
    let clash = judgement.fault.as_ref().and_then(Fault::clash);
    let result = object! {
        name: judgement.board.name.as_deref(),
        file: judgement.file.as_deref(),
        status: Some(judgement.status()),
        n: with_queens.then_some(judgement.shape().height),
        added: with_queens.then_some(Pairs(&judgement.board.queens)),
        reason: reason,
        clash: clash.as_ref().map(|pair| Pairs(pair)),
        clashes: (!clashes.is_empty()).then(|| clashes.iter().map(|pair| Pairs(pair)).collect_vec()),
        reading: judgement.reading.as_deref(),
    };
    write_line(out, &result)
}

pub fn write_audit(
    out: &mut (impl Write + ?Sized),
    name: Option<&str>,
    file: &str,
    Finding { audit, reading, note }: &Finding,
) -> io::Result<()> {
    let result = object! {
        name: name,
        file: Some(file),
        status: Some(audit.status()),
        queens: audit.queens().map(Pairs),
        reason: audit.reason(),
        reading: reading.as_deref(),
        note: note.as_deref(),
    };
    write_line(out, &result)
}

fn steps(steps: &[Step]) -> Vec<impl Serialize> {
    let objects = steps.iter().map(|step| {
        let queens = Pairs(&step.queens);
        let dead = Pairs(&step.dead);
        object! { queens: Some(queens), dead: Some(dead), reason: Some(&step.reason) }
    });
    objects.collect()
}

pub fn hint(hint: &Hint) -> impl Serialize {
    let two = hint.outcome.placement().zip(hint.other.as_ref());
    object! {
        name: hint.problem.name(),
        status: Some(hint.outcome.status()),
        forced: (!hint.is_next).then_some(Pairs(&hint.forced)),
        dead: (!hint.is_next).then_some(Pairs(&hint.dead)),
        difficulty: hint.difficulty.map(|grade| grade.to_string()),
        steps: Some(steps(&hint.steps)),
        take_back: Pairs::unless_empty(&hint.take_back),
        argument: (!hint.argument.is_empty()).then(|| steps(&hint.argument)),
        solutions: two.map(|(one, other)| [one, other].map(|own| Pairs(own.squares()))),
        blamed: (!hint.blamed.is_empty()).then_some(&hint.blamed),
        played: Pairs::unless_empty(&hint.played),
        crossed: Pairs::unless_empty(&hint.crossed),
    }
}

pub fn mending(mending: &Mending) -> impl Serialize {
    let moves = mending.moves.iter().map(|Move { square, to, .. }| {
        object! { square: Some([square.row, square.col]), to: Some(to) }
    });
    object! {
        name: mending.problem.name(),
        status: Some(mending.status()),
        moves: Some(moves.collect_vec()),
        difficulty: mending.difficulty.map(|grade| grade.to_string()),
        problem: Some(problem_json(&mending.problem, Keys::All)),
    }
}
