//! Writes a hint for a person to read: every step of the solution, or the next one with a board
//! that shows it. It writes the moves that mend a puzzle too.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::board::{Screen, Sign, write_marked_board};
use super::scene::Scene;
use super::words::{label, with_stars};
use crate::board::{Label, Square};
use crate::model::Open;
use crate::result::{Hint, Mending, Move, Named, Outcome, Step};
use crate::text::{counted, listed};

pub fn write(out: &mut (impl Write + ?Sized), hint: &Hint, screen: Screen) -> io::Result<()> {
    writeln!(out, "{}{}", label(hint.problem.name()), headline(hint))?;
    if hint.is_next || hint.outcome.placement().is_none() {
        return write_next(out, hint, screen);
    }
    let two = hint.outcome.placement().zip(hint.other.as_ref());
    let sign = |square: Square| {
        let style = AnsiColor::Green.on_default().bold();
        match two.map(|(one, other)| [one, other].map(|own| own.squares().contains(&square)))? {
            [true, true] => Some(('=', "in both", style)),
            [true, false] => Some(('1', "in the first solution", style)),
            [false, true] => Some(('2', "in the second", style)),
            [false, false] => None,
        }
    };
    write_marked_board(out, &Scene::new(&hint.problem, &[]), screen, &sign)?;
    writeln!(out)?;
    for (number, step) in (1_usize..).zip(&hint.steps) {
        writeln!(out, "{number}. {}", sentence(step))?;
    }
    let or_none =
        |squares: &[Square]| if squares.is_empty() { "none".to_owned() } else { list(squares) };
    if let Some((one, other)) = two {
        writeln!(out, "a first solution: {}", list(one.squares()))?;
        writeln!(out, "a second: {}", list(other.squares()))?;
    }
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
        (Outcome::Impossible, _, [step]) if step.queens.is_empty() => {
            format!("impossible: take back {}", list(&step.dead))
        }
        (Outcome::Impossible, _, [step]) => {
            format!("impossible: take back the cross on {}", list(&step.queens))
        }
        (Outcome::Impossible, ..) if !hint.blamed.is_empty() => {
            let regions = listed(hint.blamed.iter().map(|&region| Label::Region(region)));
            let total = counted(hint.blamed.len() * board.stars(), board.piece());
            board
                .legend
                .reword(format!("impossible: there is no room for the {total} of {regions}"))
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
    for (number, step) in (1_usize..).zip(&hint.argument) {
        writeln!(out, "{number}. {}", sentence(step))?;
    }
    match step {
        Some(step) if is_solvable => writeln!(out, "{}", sentence(step))?,
        Some(step) => writeln!(out, "why: {}", step.reason)?,
        None if !is_solvable => return Ok(()),
        None if hint.problem.to_add() == 0 => writeln!(out, "the puzzle is solved")?,
        None => writeln!(out, "the position can be completed, but no simple step follows from it")?,
    }

    // The attacks of a queen that is to be taken back are shown too, and those of the argument.
    let mut open = Open::new(&hint.problem);
    let wrong = step.filter(|_| !is_solvable).and_then(|step| step.dead.first()).copied();
    let on_the_way = hint.argument.iter().flat_map(|step| &step.queens).collect_vec();
    for &queen in wrong.iter().chain(on_the_way.iter().copied()) {
        if open.is_free(queen) {
            open.place(queen);
        }
    }
    let dimmed = Style::new().dimmed();
    let sign = |square: Square| {
        if on_the_way.contains(&&square) {
            return Some(('q', "placed on the way", Style::new()));
        }
        if !open.is_free(square) && Some(square) != wrong {
            return Some(('-', "attacked", dimmed));
        }
        if hint.argument.iter().any(|step| step.dead.contains(&square)) {
            return Some(('x', "crossed off on the way", dimmed));
        }
        sign_in(step?, square)
    };
    write_marked_board(out, &Scene::new(&hint.problem, &[]), screen, &sign)
}

pub fn write_mending(
    out: &mut (impl Write + ?Sized),
    mending: &Mending,
    screen: Screen,
) -> io::Result<()> {
    let Mending { problem, moves, difficulty, .. } = mending;
    write!(out, "{}{}: ", label(problem.name()), mending.status())?;
    if !mending.is_unique {
        return writeln!(out, "no way to give this puzzle one solution was found");
    }
    let grade =
        difficulty.map(|grade| format!("; the computed grade is {grade}")).unwrap_or_default();
    if moves.is_empty() {
        return writeln!(out, "this puzzle has one solution as it is{grade}");
    }

    writeln!(out, "one solution after {}{grade}", counted(moves.len(), "move"))?;
    for Move { square, from, to } in moves {
        let sentence = format!("move {square} from region {from} to region {to}");
        writeln!(out, "{}", problem.board().legend.reword(sentence))?;
    }
    let is_moved = |square: Square| moves.iter().any(|own| own.square == square);
    let sign = |square| is_moved(square).then_some(('!', "moved", Style::new().bold()));
    write_marked_board(out, &Scene::new(problem, &[]), screen, &sign)
}

/// The part that a free square plays in a step.
fn sign_in(step: &Step, square: Square) -> Option<Sign> {
    let style = AnsiColor::Yellow.on_default().bold();
    let is_in = |groups: &[Named]| groups.iter().any(|group| group.squares.contains(&square));
    if step.queens.contains(&square) || step.dead.contains(&square) {
        Some(('!', "the step", style))
    } else if let Some(link) = step.shown.chain.iter().position(|&link| link == square) {
        Some((
            char::from_digit(link as u32 + 1, 10).unwrap_or('9'),
            "and up: forced in turn",
            style,
        ))
    } else if is_in(&step.shown.groups) {
        Some(('+', "in a group that is named", style))
    } else {
        is_in(&step.shown.outer).then_some(('o', "in a group that holds those", style))
    }
}

fn sentence(Step { queens, dead, reason, .. }: &Step) -> String {
    let (verb, squares) = if queens.is_empty() { ("cross off", dead) } else { ("place", queens) };
    format!("{verb} {}: {reason}", list(squares))
}

fn list(squares: &[Square]) -> String {
    squares.iter().join(" ")
}
