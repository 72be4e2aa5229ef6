//! The sentences in which results are told, which text, JSON, CSV and the captions of pictures
//! share.

use itertools::Itertools;

use super::scene::SolveView;
use crate::board::{Board, Certificate, Fault, Label, Problem, Square};
use crate::result::{Audit, Count, Finding, Judgement};
use crate::text::{counted, printable};

/// The prefix `name: `, with any control characters escaped, or an empty string if there is no
/// name.
pub fn label(name: Option<&str>) -> String {
    name.map(|name| format!("{}: ", printable(name))).unwrap_or_default()
}

/// The words ` with 2 stars per row`, or an empty string if the board has no stars.
pub fn with_stars(board: &Board) -> String {
    if board.has_stars() { format!(" with {} stars per row", board.stars()) } else { String::new() }
}

/// The line above a drawn problem, from which its stars can be read back.
pub fn caption(problem: &Problem) -> String {
    let unnamed = if problem.board().has_stars() { "Star Battle" } else { "" };
    problem.name().unwrap_or(unnamed).to_owned() + &with_stars(problem.board())
}

/// The verdict of solving or maximizing, in one line: `solved: added 8 queens to the 8x8 board`.
pub fn headline(answer @ SolveView { problem, .. }: &SolveView<'_>) -> String {
    let piece = problem.board().piece();
    let is_usual = problem.rule() == problem.board().default_rule();
    let rule = if is_usual { String::new() } else { format!(" under the rule {}", problem.rule()) };
    let aim = if problem.dominates() { " so as to dominate it" } else { "" };
    let board = format!("the {} board{rule}{}{aim}", problem.shape(), with_stars(problem.board()));
    let wanted = if answer.is_for_any_number {
        format!("{piece}s")
    } else {
        counted(problem.to_add(), piece)
    };
    let solver = printable(answer.solver.unwrap_or_default());
    let verdict = match answer.placement {
        Some(added) => {
            let rank = match answer.at_most {
                None => match answer.at_least {
                    None => String::new(),
                    Some(least) if answer.solver.is_some() => {
                        format!("; on the word of {solver}, it takes at least {least}")
                    }
                    Some(_) if answer.proven() == Some(true) => {
                        ", which is proven to be the fewest".to_owned()
                    }
                    Some(least) => format!(", the best found; it takes at least {least}"),
                },
                Some(at_most) if answer.solver.is_some() => {
                    format!("; on the word of {solver}, at most {at_most} fit")
                }
                Some(_) if answer.proven() == Some(true) => {
                    ", which is proven to be the most that fit".to_owned()
                }
                Some(at_most) => format!(", the best found; at most {at_most} fit"),
            };
            let reason = answer.obstacle().map(|reason| format!(", as {reason}"));
            let queens = counted(added.squares().len(), piece);
            let is_cut_short = answer.status == "unknown" && answer.proven() == Some(true);
            let lack =
                if is_cut_short { "; stopped before the first placement or the proof" } else { "" };
            format!("added {queens} to {board}{rank}{}{lack}", reason.unwrap_or_default())
        }
        None if answer.status == "unknown" => "stopped without a verdict".to_owned(),
        None if answer.solver.is_some() => {
            format!("{solver} says that {wanted} cannot be added to {board}")
        }
        None if let Some(reason) = answer.obstacle() => {
            format!("{wanted} cannot be added to {board}, as {reason}")
        }
        None => format!("{wanted} cannot be added to {board}"),
    };
    format!("{}{}: {verdict}", label(problem.name()), answer.status)
}

/// The verdict as PAT's problem 1128 wants it.
pub fn yes_or_no(judgement: &Judgement) -> &'static str {
    if judgement.reason().is_none() { "YES" } else { "NO" }
}

/// The verdict on a board or an answer, in one line.
pub fn sentence(judgement: &Judgement) -> String {
    let labels = label(judgement.file.as_deref()) + &label(judgement.board.name.as_deref());
    let Some(objection) = objection(judgement) else {
        let board @ Board { shape, .. } = &judgement.board.board;
        let queens = counted(judgement.queens(), board.piece());
        let apart = if board.may_attack() { "" } else { ", none attacked" };
        let covers = if board.dominates() { ", with every square covered" } else { "" };
        let placed = format!("{queens} on the {shape} board{}{apart}{covers}", with_stars(board));
        let bounds =
            judgement.bounds.as_ref().map(|bounds| format!("; {bounds}")).unwrap_or_default();
        let merit = judgement.merit.as_ref().unwrap_or(&placed);
        return format!("{labels}valid: {merit}{bounds}{}", read_as(judgement.reading.as_deref()));
    };
    format!("{labels}{}: {objection}", judgement.status())
}

/// Why a board or an answer is not valid, with all its clashes and the way in which it was read.
pub fn objection(judgement: &Judgement) -> Option<String> {
    let mut line = printable(judgement.reason()?);
    let clashes = judgement.clashes();
    if clashes.len() > usize::from(judgement.fault.as_ref().and_then(Fault::clash).is_some()) {
        let all = if clashes.len() < Judgement::MAX_CLASHES { "all" } else { "the first" };
        let pairs = clashes.iter().map(|[a, b]| format!("{a} and {b}")).join(", ");
        line += &format!("; {all} clashes: {pairs}");
    }
    Some(line + &read_as(judgement.reading.as_deref()))
}

fn read_as(reading: Option<&str>) -> String {
    reading.map(|name| format!(" (read as {name})")).unwrap_or_default()
}

/// What an audit found, in a sentence.
pub fn finding(Finding { audit, reading, note }: &Finding) -> String {
    let board = |queens: &[Square]| match queens {
        [] => "the empty board".to_owned(),
        _ => format!("the board {}", queens.iter().format(" ")),
    };
    let found = match audit {
        Audit::Exact => "its models, on the square variables, are the solutions".to_owned(),
        Audit::TooWeak { queens, reason } => {
            format!("it allows {}, which is no solution: {}", board(queens), printable(reason))
        }
        Audit::TooStrong { queens, reason } => {
            format!("it forbids {}, which is a solution: {reason}", board(queens))
        }
        Audit::Unknown { established } => established.clone(),
    };
    let note = note.as_ref().map(|note| format!("; {note}")).unwrap_or_default();
    format!("{found}{}{note}", read_as(reading.as_deref()))
}

/// The counting argument of a certificate, in a sentence.
pub fn reason(certificate: &Certificate, problem: &Problem) -> String {
    let total = certificate.total(problem).unwrap_or(0);
    let threshold = certificate.threshold;
    let at_most = total.div_euclid(threshold.into());
    let add = problem.to_add();
    let is_side =
        |label: Label| matches!(label, Label::Constraint(_) | Label::Cover { .. } | Label::Board);
    let has_sides = certificate.others.iter().any(|&(label, _)| is_side(label));
    let other = if has_sides { "constraint" } else { "group" };
    let kind = if certificate.others.is_empty() { "line" } else { other };
    let weighed = counted(certificate.terms().count(), kind);
    if has_sides {
        let room = if certificate.others.iter().any(|&(label, _)| label == Label::Board) {
            format!("cannot be met with {}", counted(add, problem.board().piece()))
        } else if at_most < 0 {
            "cannot be met".to_owned()
        } else {
            format!("leave room for {at_most} and not {add}")
        };
        format!(
            "{weighed} can be given weights, so that those of any free square add up to {threshold} or more; with \
             each weight counted once for each queen that its constraint allows, or if it is negative demands, \
             they add up to {total}, so the constraints {room}"
        )
    } else if total == 0 {
        "no square is free".to_owned()
    } else if problem.board().has_stars() {
        format!(
            "{weighed} can be given weights, so that those of any free square add up to {threshold} or more; with \
             each weight counted once for each star that its {kind} still takes, they add up to {total}, so there \
             is room for {at_most} and not {add}"
        )
    } else if threshold == 1 {
        format!(
            "the free squares all lie on {weighed}, and a {kind} takes one queen, so there is room for {at_most} and not {add}"
        )
    } else {
        format!(
            "{weighed} can be given weights that add up to {total}, so that those through any free square weigh \
             {threshold} or more; no {kind} serves two queens, so there is room for {at_most} and not {add}"
        )
    }
}

/// Formats a count. A complete one is a bare number, for scripts. Any other is put in words, so
/// that it cannot be taken for the total.
pub fn count(count: Count) -> String {
    match count {
        Count::Complete(found) => found.to_string(),
        Count::Limit(found) => format!("at least {found} (stopped at the limit)"),
        Count::Unknown(found) => format!("unknown: at least {found} (stopped before the end)"),
    }
}
