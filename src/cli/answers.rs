//! Writing placements in the format that was asked for.

use std::io::{self, Write};

use super::output::Out;
use crate::board::{Placement, Problem};
use crate::error::{Error, Result};
use crate::format::leetcode::Boards;
use crate::format::text::{self, Screen};
use crate::format::{Scene, json, topcoder};
use crate::outcome::{Answer, Outcome};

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
}

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(out: &'a mut Out<'o>, format: Format, screen: Screen) -> Self {
        Self { out, format, screen, boards: Boards::default() }
    }

    /// Refuses a problem whose answer the format cannot hold, before any work is spent on it.
    pub fn admit(&self, problem: &Problem) -> Result<()> {
        if self.format == Format::Leetcode && problem.n() > MAX_GRID {
            let message = format!(
                "this format spells out every square, so its limit is n={MAX_GRID}; use --format json"
            );
            return Err(Error::TooLarge(message));
        }
        Ok(())
    }

    pub fn answer(&mut self, problem: &Problem, answer: &Answer) -> io::Result<()> {
        match (self.format, &answer.outcome) {
            (Format::Text, _) => text::write_answer(self.out, problem, answer, self.screen)?,
            (Format::Json, _) => json::write_answer(self.out, problem, answer)?,
            (_, Outcome::Solved(added)) => {
                self.solution(problem, added)?;
                self.end_list()?;
            }
            (Format::Leetcode, Outcome::Impossible) => self.end_list()?,
            _ => writeln!(self.out, "{}", answer.status())?,
        }
        self.flush()
    }

    pub fn solution(&mut self, problem: &Problem, added: &Placement) -> io::Result<()> {
        let scene = Scene::new(problem, added.squares());
        match self.format {
            Format::Text => text::write_squares(self.out, added.squares()),
            Format::Json => json::write_solution(self.out, problem.name(), added),
            Format::Topcoder => topcoder::write(self.out, added.squares()),
            Format::Leetcode => self.boards.push(self.out, &scene),
        }
    }

    pub fn end_list(&mut self) -> io::Result<()> {
        if self.format == Format::Leetcode {
            std::mem::take(&mut self.boards).finish(self.out)?;
        }
        self.flush()
    }

    /// In text, says whose solutions follow.
    pub fn heading(&mut self, title: &str) -> io::Result<()> {
        if self.format == Format::Text {
            writeln!(self.out, "# {}", text::printable(title))
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
