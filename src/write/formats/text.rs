//! The format `text`, for a person to read: a sentence with the verdict, and the board if it fits
//! the screen.

use std::io::{self, Write};

use itertools::Itertools;

use crate::board::{Problem, Square};
use crate::error::Result;
use crate::result::{Explanation, Finding};
use crate::share::{Partial, ShardResult};
use crate::text::{counted, printable};
use crate::write::board::{Screen, write_board};
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::notation::MAX_GRID;
use crate::write::scene::{Scene, SolveView};
use crate::write::steps;
use crate::write::words::{self, headline, label, reason};

#[derive(Default)]
pub struct Text {
    has_drawn: bool,
}

impl Text {
    /// Draws a board however wide the screen is, as here it is all that there is to show.
    fn draw(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        caption: &str,
        around: &Surroundings,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.has_drawn, true) {
            writeln!(out)?;
        }
        writeln!(out, "{}", printable(caption))?;
        write_board(out, scene, Screen { columns: 3 * MAX_GRID, ..around.screen })
    }
}

impl FormatWriter for Text {
    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        let file = around.file.as_deref();
        match item {
            Item::Problem(problem) => {
                let (scene, caption) = around.drawing(problem)?;
                self.draw(out, &scene, &caption, around)?;
            }
            Item::Picture(problem, queens) => {
                self.draw(out, &Scene::new(problem, queens), &words::caption(problem), around)?
            }
            Item::Answer(answer) => {
                write!(out, "{}", label(file))?;
                write_answer(out, answer, around.screen)?;
            }
            Item::Count(view) => {
                let name = view.problem.name().filter(|_| around.is_batch);
                writeln!(out, "{}{}{}", label(file), label(name), words::count(view.count))?;
            }
            Item::Shard(result) => write_shard(out, result)?,
            Item::Hint(hint) => {
                write!(out, "{}", label(file))?;
                steps::write(out, hint, around.screen)?;
            }
            Item::Mending(mending) => {
                write!(out, "{}", label(file))?;
                steps::write_mending(out, mending, around.screen)?;
            }
            Item::Verdict(judgement) if judgement.is_pat_case && !judgement.is_unreadable() => {
                writeln!(out, "{}", words::yes_or_no(judgement))?;
            }
            Item::Verdict(judgement) => writeln!(out, "{}", words::sentence(judgement))?,
            Item::JudgedBoard(judgement) => self.draw(
                out,
                &Scene::of_judgement(judgement, &[]),
                &words::sentence(judgement),
                around,
            )?,
            Item::Audit { problem, file, finding } => {
                write_audit(out, problem, file, finding, around)?
            }
            Item::ListStart(problem) if around.is_batch => {
                let names = file.into_iter().chain(problem.name()).pad_using(1, |_| "next problem");
                writeln!(out, "# {}", names.map(printable).format(": "))?;
            }
            Item::Solution { added, .. } => write_squares(out, added.squares())?,
            Item::Remark(remark) => writeln!(out, "{}", printable(remark))?,
            Item::ListStart(_) | Item::ListEnd { .. } | Item::Failure(_) => {}
        }
        Ok(())
    }
}

fn write_answer(
    out: &mut (impl Write + ?Sized),
    view: &SolveView<'_>,
    screen: Screen,
) -> io::Result<()> {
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

/// Outside a batch, this also draws the board that shows a fault.
fn write_audit(
    out: &mut (impl Write + ?Sized),
    problem: &Problem,
    file: &str,
    finding: &Finding,
    around: &Surroundings,
) -> io::Result<()> {
    let labels = label(Some(file)) + &label(problem.name());
    let status = finding.audit.status().replace('_', " ");
    writeln!(out, "{labels}{status}: {}", words::finding(finding))?;

    let Some(queens) = finding.audit.queens().filter(|_| !around.is_batch) else { return Ok(()) };
    let (fixed, added): (Vec<_>, Vec<_>) =
        queens.iter().partition(|queen| problem.queens().binary_search(queen).is_ok());
    write_board(out, &Scene { fixed: &fixed, ..Scene::new(problem, &added) }, around.screen)
}

fn write_explanation(
    out: &mut (impl Write + ?Sized),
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

fn write_squares(out: &mut (impl Write + ?Sized), squares: &[Square]) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    for (i, square) in squares.iter().enumerate() {
        out.write_all(if i == 0 { b"" } else { b" " })?;
        out.write_all(number.format(square.row).as_bytes())?;
        out.write_all(b",")?;
        out.write_all(number.format(square.col).as_bytes())?;
    }
    out.write_all(b"\n")
}

fn write_shard(out: &mut (impl Write + ?Sized), result: &ShardResult) -> io::Result<()> {
    let heading = format!("{}{}", label(result.problem.name()), result.shard);
    match &result.partial {
        _ if !result.finished => {
            writeln!(out, "{heading}: unknown: stopped before the end of this share")
        }
        Partial::Count(tally) => {
            writeln!(out, "{heading}: {} in this share", counted(tally.solutions, "solution"))
        }
        Partial::Solve(None) => {
            writeln!(out, "{heading}: no solution in this share; the others may have one")
        }
        Partial::Solve(Some(added)) => {
            writeln!(out, "{heading}: solved")?;
            write_squares(out, added.squares())
        }
    }
}
