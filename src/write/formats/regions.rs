//! Writes a region puzzle and nothing more: as rows of regions, or in another such notation.

use std::io::{self, Write};
use std::marker::PhantomData;

use itertools::Itertools;

use crate::board::{Problem, Rule};
use crate::error::Result;
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::notation::check_packing;

/// A way to write the regions and the stars of a puzzle.
pub trait PuzzleNotation: Default + Send + Sync {
    /// What it would lose of the regions of `problem`, if anything.
    fn lost(_problem: &Problem) -> Option<&'static str> {
        None
    }

    fn write(out: &mut Out<'_>, problem: &Problem, is_first: bool) -> io::Result<()>;
}

#[derive(Default)]
pub struct Puzzles<N> {
    has_begun: bool,
    notation: PhantomData<N>,
}

impl<N: PuzzleNotation> FormatWriter for Puzzles<N> {
    /// There is no place for an answer, a hint or moves, so those give just their puzzle.
    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        let problem = match item {
            Item::Problem(problem) => problem,
            Item::Answer(answer) => answer.problem,
            Item::Hint(hint) if !hint.is_next => &hint.problem,
            Item::Mending(mending) if mending.is_unique => &mending.problem,
            Item::Mending(_)
            | Item::ListStart(_)
            | Item::ListEnd { .. }
            | Item::Remark(_)
            | Item::Failure(_) => return Ok(()),
            Item::Picture(..)
            | Item::Count(_)
            | Item::Shard(_)
            | Item::Hint(_)
            | Item::Verdict(_)
            | Item::JudgedBoard(_)
            | Item::Audit { .. }
            | Item::Solution { .. } => return Err(around.cannot_hold("anything but a puzzle")),
        };
        around.drawing(problem)?;
        check_packing(problem, around)?;
        if let Some(what) = lost(problem).or_else(|| N::lost(problem)) {
            return Err(around.cannot_hold(what));
        }
        Ok(N::write(out, problem, !std::mem::replace(&mut self.has_begun, true))?)
    }
}

/// What `problem` has besides its regions and its stars, if anything.
fn lost(problem: &Problem) -> Option<&'static str> {
    if problem.board().regions.is_empty() || problem.rule() != Rule::Touch {
        Some("a board without regions, or under another rule than touch,")
    } else if problem.queens().len() + problem.blocked().len() + problem.excluded().len() > 0 {
        Some("fixed queens, blocked squares or excluded diagonals")
    } else {
        (problem.to_add() != problem.to_fill()).then_some("a number of queens to add")
    }
}

/// The format `regions`. Names of several characters have commas between them.
#[derive(Default)]
pub struct Rows;

impl PuzzleNotation for Rows {
    fn write(out: &mut Out<'_>, problem: &Problem, is_first: bool) -> io::Result<()> {
        let board = problem.board();
        if !is_first {
            writeln!(out)?;
        }
        if !board.shape.is_square() {
            writeln!(out, "{}", board.shape)?;
        }
        if board.has_stars() {
            writeln!(out, "{} stars", board.stars())?;
        }

        let labels = board.regions.iter().flatten().unique();
        let names = labels.map(|&label| board.legend.name(label)).collect_vec();
        let is_word = |name: &String| name.chars().all(|c| c.is_alphanumeric() || " #".contains(c));
        let has_names = names.iter().all_unique()
            && names.iter().all(is_word)
            && names.iter().any(|name| name.chars().count() > 1);
        for row in board.regions.iter() {
            match has_names {
                true => writeln!(
                    out,
                    "{}",
                    row.iter().map(|&label| board.legend.name(label)).format(",")
                )?,
                false => writeln!(out, "{}", row.iter().format(""))?,
            }
        }
        Ok(())
    }
}
