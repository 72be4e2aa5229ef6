//! Writing problems and placements in the format that was asked for.

use std::io::{self, Write};

use super::output::Out;
use super::status::Status;
use crate::board::{Placement, Problem};
use crate::error::{Error, Result};
use crate::format::json::ProblemJson;
use crate::format::leetcode::Boards;
use crate::format::svg::Sheet;
use crate::format::text::{self, Screen};
use crate::format::{Scene, fen, grid, json, topcoder};
use crate::outcome::{Answer, Outcome};
use crate::text::printable;

/// The largest board that is written square by square: 100 MB of text.
const MAX_GRID: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a person
    Text,
    /// One object a line
    Json,
    /// {r0, c0, r1, c1, ...}
    Topcoder,
    /// A JSON array of boards
    Leetcode,
    /// Rows of Q, . and #
    Grid,
    /// Forsyth-Edwards notation
    Fen,
    /// A picture
    Svg,
}

/// The formats of a result that holds no placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PlainFormat {
    Text,
    Json,
}

/// Writes the results of a batch, one problem after another.
pub struct Writer<'a, 'o> {
    out: &'a mut Out<'o>,
    format: Format,
    screen: Screen,
    boards: Boards,
    sheet: Sheet,
    /// Solutions of the current problem, and boards in all.
    listed: u64,
    written: u64,
}

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(out: &'a mut Out<'o>, format: Format, screen: Screen) -> Self {
        Self {
            out,
            format,
            screen,
            boards: Boards::default(),
            sheet: Sheet::default(),
            listed: 0,
            written: 0,
        }
    }

    /// Refuses one more board of side `n` if the format cannot hold it.
    pub fn admit(&self, n: usize) -> Result<()> {
        let refusal = match self.format {
            Format::Leetcode | Format::Grid | Format::Fen if n > MAX_GRID => {
                format!(
                    "this format goes square by square, so its limit is n={MAX_GRID}: use --format json"
                )
            }
            Format::Svg if self.sheet.len() >= Sheet::CAPACITY => {
                format!(
                    "a picture holds at most {} boards: ask for fewer, as with --limit",
                    Sheet::CAPACITY
                )
            }
            _ => return Ok(()),
        };
        Err(Error::TooLarge(refusal))
    }

    pub fn problem(&mut self, problem: &Problem) -> io::Result<()> {
        if self.format == Format::Json {
            return json::write_line(self.out, &ProblemJson::new(problem));
        }
        self.board(&Scene::new(problem, &[]), problem.name().unwrap_or_default().to_owned())
    }

    pub fn answer(&mut self, problem: &Problem, answer: &Answer) -> io::Result<()> {
        match (self.format, &answer.outcome) {
            (Format::Text, _) => text::write_answer(self.out, problem, answer, self.screen)?,
            (Format::Json, _) => json::write_answer(self.out, problem, answer)?,
            (Format::Svg, _) => {
                self.sheet.push(&Scene::of_answer(problem, answer), text::headline(problem, answer))
            }
            (_, Outcome::Solved(added)) => {
                self.solution(problem, added)?;
                self.end_list(problem)?;
            }
            (Format::Leetcode, Outcome::Impossible) => self.end_list(problem)?,
            _ => writeln!(self.out, "{}", answer.status())?,
        }
        self.flush()
    }

    /// Writes a result that is not part of a batch.
    pub fn only_answer(mut self, problem: &Problem, answer: &Answer) -> Result<Status> {
        self.admit(problem.n())?;
        self.answer(problem, answer)?;
        self.finish()?;
        Ok(Status::from(answer))
    }

    pub fn solution(&mut self, problem: &Problem, added: &Placement) -> io::Result<()> {
        self.listed += 1;
        match self.format {
            Format::Text => text::write_squares(self.out, added.squares()),
            Format::Json => json::write_solution(self.out, problem.name(), added),
            Format::Topcoder => topcoder::write(self.out, added.squares()),
            _ => self.board(
                &Scene::new(problem, added.squares()),
                format!("{}solution {}", text::label(problem.name()), self.listed),
            ),
        }
    }

    pub fn end_list(&mut self, problem: &Problem) -> io::Result<()> {
        match (self.format, std::mem::take(&mut self.listed)) {
            (Format::Leetcode, _) => std::mem::take(&mut self.boards).finish(self.out)?,
            (Format::Svg, 0) => self.sheet.push(
                &Scene::new(problem, &[]),
                format!("{}no solution found", text::label(problem.name())),
            ),
            _ => {}
        }
        self.flush()
    }

    /// In text, says whose solutions follow.
    pub fn heading(&mut self, title: &str) -> io::Result<()> {
        if self.format == Format::Text {
            writeln!(self.out, "# {}", printable(title))
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Writes the picture, which has waited for all its boards.
    pub fn finish(self) -> io::Result<()> {
        self.sheet.write(self.out)
    }

    fn board(&mut self, scene: &Scene<'_>, caption: String) -> io::Result<()> {
        self.written += 1;
        if self.written > 1 && matches!(self.format, Format::Grid | Format::Text) {
            writeln!(self.out)?;
        }
        match self.format {
            Format::Leetcode => self.boards.push(self.out, scene),
            Format::Grid => grid::write(self.out, scene),
            Format::Fen => fen::write(self.out, scene),
            Format::Svg => {
                self.sheet.push(scene, caption);
                Ok(())
            }
            // A problem for a person is drawn, however wide it is.
            Format::Text | Format::Json | Format::Topcoder => {
                writeln!(self.out, "{caption}")?;
                text::write_board(self.out, scene, Screen { columns: 2 * MAX_GRID, ..self.screen })
            }
        }
    }
}
