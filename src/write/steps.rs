//! Writes a hint for a person to read: every step of the solution, or the next one with a board
//! that shows it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::board::{Screen, Sign, write_board, write_marked_board};
use super::scene::Scene;
use super::words::{label, with_stars};
use crate::board::Square;
use crate::model::Open;
use crate::result::{Hint, Outcome, Step};
use crate::text::counted;

pub fn write(out: &mut (impl Write + ?Sized), hint: &Hint, screen: Screen) -> io::Result<()> {
    writeln!(out, "{}{}", label(hint.problem.name()), headline(hint))?;
    if hint.is_next {
        return write_next(out, hint, screen);
    }
    if hint.outcome.placement().is_none() {
        return Ok(());
    }
    write_board(out, &Scene::new(&hint.problem, &[]), screen)?;
    writeln!(out)?;
    for (number, step) in (1_usize..).zip(&hint.steps) {
        writeln!(out, "{number}. {}", sentence(step))?;
    }
    let or_none =
        |squares: &[Square]| if squares.is_empty() { "none".to_owned() } else { list(squares) };
    writeln!(out, "in every solution: {}", or_none(&hint.forced))?;
    let is_rest = hint.difficulty.is_some() && !hint.dead.is_empty();
    let dead = if is_rest { "every other square".to_owned() } else { or_none(&hint.dead) };
    writeln!(out, "in no solution: {dead}")
}

pub fn headline(hint: &Hint) -> String {
    let board = hint.problem.board();
    match (&hint.outcome, hint.difficulty, &hint.steps[..]) {
        (Outcome::Unknown, ..) => "unknown: stopped without a verdict".to_owned(),
        (Outcome::Impossible, ..) if !hint.take_back.is_empty() => {
            format!("impossible: take back {}", list(&hint.take_back))
        }
        (Outcome::Impossible, _, [step]) => {
            format!("impossible: take back the cross on {}", list(&step.queens))
        }
        (Outcome::Impossible, ..) => {
            let total = counted(hint.problem.total(), board.piece());
            let lack = if board.dominates() { "way to cover the board with" } else { "room for" };
            format!("impossible: there is no {lack} {total} in all, wherever they stand")
        }
        (_, Some(grade), _) => {
            format!("one solution{}; the computed grade is {grade}", with_stars(board))
        }
        (_, None, _) => format!("several solutions{}", with_stars(board)),
    }
}

fn write_next(out: &mut (impl Write + ?Sized), hint: &Hint, screen: Screen) -> io::Result<()> {
    let step = hint.steps.first();
    let is_solvable = hint.outcome.placement().is_some();
    match step {
        Some(step) if is_solvable => writeln!(out, "{}", sentence(step))?,
        Some(step) => writeln!(out, "why: {}", step.reason)?,
        None if !is_solvable => return Ok(()),
        None if hint.problem.to_add() == 0 => writeln!(out, "the puzzle is solved")?,
        None => writeln!(out, "the position can be completed, but no simple step follows from it")?,
    }
    // The attacks of a queen that is to be taken back are shown too.
    let mut open = Open::new(&hint.problem);
    let wrong = hint.take_back.first().copied().filter(|&queen| open.is_free(queen));
    wrong.inspect(|&queen| open.place(queen));
    let sign = |square: Square| match open.is_free(square) || Some(square) == wrong {
        true => step.and_then(|step| sign_in(step, square)),
        false => Some(('-', "attacked", Style::new().dimmed())),
    };
    write_marked_board(out, &Scene::new(&hint.problem, &[]), screen, &sign)
}

/// The part that a free square plays in a step.
fn sign_in(step: &Step, square: Square) -> Option<Sign> {
    let style = AnsiColor::Yellow.on_default().bold();
    if step.queens.contains(&square) || step.dead.contains(&square) {
        Some(('!', "the step", style))
    } else if let Some(link) = step.shown.chain.iter().position(|&link| link == square) {
        Some((
            char::from_digit(link as u32 + 1, 10).unwrap_or('9'),
            "and up: forced in turn",
            style,
        ))
    } else {
        step.shown.named.contains(&square).then_some(('+', "in a group that is named", style))
    }
}

fn sentence(Step { queens, dead, reason, .. }: &Step) -> String {
    let (verb, squares) = if queens.is_empty() { ("cross off", dead) } else { ("place", queens) };
    format!("{verb} {}: {reason}", list(squares))
}

fn list(squares: &[Square]) -> String {
    squares.iter().join(" ")
}
