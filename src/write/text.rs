//! Writes results for a person to read: a sentence with the verdict, and the board if it fits the screen.

use std::io::{self, Write};

use anstyle::{AnsiColor, RgbColor, Style};
use itertools::Itertools;

use super::palette;
use super::scene::{Cell, Scene, SolveView};
use crate::board::{
    Board, Certificate, Fault, Label, Numbering, Problem, Shape, Square, region_labels,
};
use crate::result::{Audit, Count, Explanation, Finding, Judgement, ShardResult, Share};
use crate::text::{counted, printable};

/// The width of the screen that text is shown on, and whether to use colour.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub columns: usize,
    pub colour: bool,
}

/// How a square is drawn: its symbol, the meaning that the key gives it, and its style.
pub type Sign = (char, &'static str, Style);

/// The prefix `name: `, with any control characters escaped, or an empty string if there is no name.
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
    let (piece, is_usual) =
        (problem.board().piece(), problem.rule() == problem.board().default_rule());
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
            format!("added {queens} to {board}{rank}{}", reason.unwrap_or_default())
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

pub fn write_answer(out: &mut impl Write, view: &SolveView<'_>, screen: Screen) -> io::Result<()> {
    let SolveView { problem, placement, explanation, .. } = *view;
    writeln!(out, "{}", headline(view))?;
    if let Some(added) = placement {
        if !added.squares().is_empty() {
            write_squares(out, added.squares())?;
        }
        write_board(out, &Scene::new(problem, added.squares()), screen)?;
    }
    explanation.map_or(Ok(()), |why| write_explanation(out, problem, why, screen))
}

/// The verdict on a board or an answer, in one line.
pub fn sentence(judgement: &Judgement) -> String {
    let labels = label(judgement.file.as_deref()) + &label(judgement.board.name.as_deref());
    let Some(objection) = objection(judgement) else {
        let board @ Board { shape, .. } = &judgement.board.board;
        let queens = counted(judgement.queens(), board.piece());
        let apart = if board.may_attack { "" } else { ", none attacked" };
        let covers = if board.dominate { ", with every square covered" } else { "" };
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
    let (mut line, clashes) = (printable(judgement.reason()?), judgement.clashes());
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
    let (total, threshold) = (certificate.total(problem).unwrap_or(0), certificate.threshold);
    let (at_most, add) = (total.div_euclid(threshold.into()), problem.to_add());
    let is_side = |label: Label| matches!(label, Label::Constraint(_) | Label::Board);
    let has_sides = certificate.others.iter().any(|&(label, _)| is_side(label));
    let other = if has_sides { "constraint" } else { "group" };
    let kind = if certificate.others.is_empty() { "line" } else { other };
    let weighed = counted(certificate.terms().count(), kind);
    if has_sides {
        let too_little = format!("leave room for {at_most} and not {add}");
        let room = if at_most < 0 { "cannot be met" } else { &too_little };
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

fn write_explanation(
    out: &mut impl Write,
    problem: &Problem,
    why: &Explanation,
    screen: Screen,
) -> io::Result<()> {
    if let Some(certificate) = &why.certificate {
        writeln!(out, "reason: {}", reason(certificate, problem))?;
        let weights =
            certificate.terms().map(|(label, weight)| format!("{weight} on {label}")).join(", ");
        if !weights.is_empty() {
            writeln!(out, "weights: {}", problem.board().legend.reword(weights))?;
        }
    }
    let core = &why.core;
    let total = counted(core.total(), core.board().piece());
    let (room, holes) = match core.dominates() {
        true => ("no way to cover the board with", ", though blocked squares are always kept"),
        false => ("no room for", ""),
    };
    let squares = core.queens().len() + core.blocked().len();
    if squares + core.excluded().len() + core.constraints().len() == 0 {
        let cause = format!("there is {room} {total} even on an empty board");
        return writeln!(out, "core: empty, as {cause}");
    }
    let doubt = "time ran out, so the core may not be minimal";
    let rank = if why.minimal { "none can be left out" } else { doubt };
    writeln!(out, "core: these alone leave {room} {total} in all; {rank}{holes}")?;
    for (title, squares) in [("fixed queens", core.queens()), ("blocked squares", core.blocked())] {
        if !squares.is_empty() {
            write!(out, "  {title}: ")?;
            write_squares(out, squares)?;
        }
    }
    if !core.excluded().is_empty() {
        writeln!(out, "  excluded: {}", core.excluded().iter().format(", "))?;
    }
    for constraint in core.constraints() {
        writeln!(out, "  constraint: a queen on {constraint}")?;
    }
    write_board(out, &Scene::new(core, &[]), screen)
}

pub fn write_squares(out: &mut impl Write, squares: &[Square]) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    for (i, square) in squares.iter().enumerate() {
        out.write_all(if i == 0 { b"" } else { b" " })?;
        out.write_all(number.format(square.row).as_bytes())?;
        out.write_all(b",")?;
        out.write_all(number.format(square.col).as_bytes())?;
    }
    out.write_all(b"\n")
}

pub fn write_shard(out: &mut impl Write, result: &ShardResult) -> io::Result<()> {
    let heading = format!("{}{}", label(result.problem.name()), result.shard);
    match &result.share {
        _ if !result.finished => {
            writeln!(out, "{heading}: unknown: stopped before the end of this share")
        }
        Share::Count(tally) => {
            writeln!(out, "{heading}: {} in this share", counted(tally.solutions, "solution"))
        }
        Share::Solve(None) => {
            writeln!(out, "{heading}: no solution in this share; the others may have one")
        }
        Share::Solve(Some(added)) => {
            writeln!(out, "{heading}: solved")?;
            write_squares(out, added.squares())
        }
    }
}

/// Formats a count. A complete one is a bare number, for scripts. Any other is put in words, so that it
/// cannot be taken for the total.
pub fn count(count: Count) -> String {
    match count {
        Count::Complete(found) => found.to_string(),
        Count::Limit(found) => format!("at least {found} (stopped at the limit)"),
        Count::Unknown(found) => format!("unknown: at least {found} (stopped before the end)"),
    }
}

/// Draws the board and its key, if it fits the screen.
pub fn write_board(out: &mut impl Write, scene: &Scene<'_>, screen: Screen) -> io::Result<()> {
    write_marked_board(out, scene, screen, &|_| None)
}

/// The same, where `mark` may give an empty square another sign.
pub fn write_marked_board(
    out: &mut impl Write,
    scene: &Scene<'_>,
    screen: Screen,
    mark: &dyn Fn(Square) -> Option<Sign>,
) -> io::Result<()> {
    let (Shape { height, width }, Numbering { names, numbers }) = (scene.shape(), scene.regions());
    // A square in a region has the region's letter before its sign.
    let (digits, gap) = ((height - 1).to_string().len(), if names.is_empty() { " " } else { "  " });
    if digits + (gap.len() + 1) * width > screen.columns || height > screen.columns {
        return Ok(());
    }
    writeln!(out)?;
    // Column numbers are written downwards, with a line for each digit, so that each is one character wide.
    for place in (0..=(width - 1).max(1).ilog10()).rev().map(|power| 10_usize.pow(power)) {
        let digit = |col: usize| {
            if col < place && place > 1 { " ".to_owned() } else { (col / place % 10).to_string() }
        };
        writeln!(out, "{:digits$} {}", "", (0..width).map(digit).format(gap))?;
    }
    let (mut key, are_narrow) = (Vec::new(), names.iter().all(char::is_ascii));
    let colours = palette::colours(&names, &scene.board.legend);
    let letters =
        if are_narrow { names.clone() } else { region_labels().take(names.len()).collect() };
    for row in 0..height {
        write!(out, "{row:digits$}")?;
        for (col, cell) in scene.row(row).into_iter().enumerate() {
            let (symbol, meaning, style) = (cell == Cell::Free)
                .then(|| mark(Square::new(row, col)))
                .flatten()
                .unwrap_or(appearance(cell, scene.board));
            let shown = |style: Style| if screen.colour { style } else { Style::new() };
            if let Some(&region) = numbers.get(row * width + col) {
                let ([red, green, blue], letter) = (colours[region], letters[region]);
                let [ink, ..] = palette::ink(colours[region]);
                let style = RgbColor(ink, ink, ink).on(RgbColor(red, green, blue));
                let style = shown(if cell.is_queen() { style.bold() } else { style });
                write!(out, "{style} {letter}{symbol}{style:#}")?;
            } else {
                let style = shown(style);
                write!(out, " {style}{symbol}{style:#}")?;
            }
            if symbol != '.' && !key.contains(&(symbol, meaning)) {
                key.push((symbol, meaning));
            }
        }
        writeln!(out)?;
    }
    let given = names.iter().map(|&name| scene.board.legend.name(name));
    let pairs = letters
        .iter()
        .zip(given)
        .filter(|(letter, name)| letter.to_string() != *name)
        .collect_vec();
    if !pairs.is_empty() {
        writeln!(
            out,
            "regions: {}",
            pairs.iter().map(|(letter, name)| format!("{letter} is {name}")).format(", ")
        )?;
    }
    key.sort_by_key(|&(symbol, meaning)| (meaning, symbol));
    key.dedup_by_key(|&mut (_, meaning)| meaning);
    if key.iter().any(|&(symbol, _)| !['Q', '★'].contains(&symbol)) {
        let entries = key.iter().map(|(symbol, meaning)| format!("{symbol} {meaning}"));
        writeln!(out, "{}", entries.format("   "))?;
    }
    Ok(())
}

fn appearance(cell: Cell, board: &Board) -> Sign {
    let (plain, yellow) = (Style::new(), AnsiColor::Yellow.on_default());
    match cell {
        Cell::Free => ('.', "free", plain.dimmed()),
        Cell::Added => (
            if board.has_stars() { '★' } else { 'Q' },
            "added",
            AnsiColor::Green.on_default().bold(),
        ),
        Cell::Fixed => ('F', "fixed", AnsiColor::Cyan.on_default().bold()),
        Cell::Blocked => ('#', "blocked", plain),
        Cell::Excluded { sum: true, difference: true } => ('X', "excluded twice", yellow),
        Cell::Excluded { sum: true, .. } => ('/', "excluded sum", yellow),
        Cell::Excluded { .. } => ('\\', "excluded difference", yellow),
    }
}
