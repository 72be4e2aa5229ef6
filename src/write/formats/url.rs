//! Writes a region puzzle as a puzz.link address.

use std::io::{self, Write};

use crate::board::{Problem, Rule, Shape};
use crate::error::Result;
use crate::read::grammar::borders::{Edge, URL_DIGITS, edges, has_pieces};
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::notation::check_packing;

pub struct Url;

impl FormatWriter for Url {
    /// An address has no place for an answer or a hint, so those give just their puzzle.
    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        let problem = match item {
            Item::Problem(problem) => problem,
            Item::Answer(answer) => answer.problem,
            Item::Hint(hint) if !hint.is_next => &hint.problem,
            Item::ListStart(_) | Item::ListEnd { .. } | Item::Remark(_) | Item::Failure(_) => {
                return Ok(());
            }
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
        lost(problem).map_or(Ok(()), |what| Err(around.cannot_hold(what)))?;
        Ok(write_address(out, problem)?)
    }
}

/// What an address would lose of `problem`, if anything.
fn lost(problem: &Problem) -> Option<&'static str> {
    if problem.board().regions.is_empty() || problem.rule() != Rule::Touch {
        Some("a board without regions, or under another rule than touch,")
    } else if problem.queens().len() + problem.blocked().len() + problem.excluded().len() > 0 {
        Some("fixed queens, blocked squares or excluded diagonals")
    } else if problem.to_add() != problem.to_fill() {
        Some("a number of queens to add")
    } else {
        has_pieces(problem.board()).then_some("a region in several pieces")
    }
}

fn write_address(out: &mut (impl Write + ?Sized), problem: &Problem) -> io::Result<()> {
    let shape @ Shape { height, width } = problem.shape();
    let digit = |edges: &[Edge]| {
        let bits = edges.iter().zip((0..5).rev());
        let value: usize = bits
            .map(|(&[a, b], bit)| usize::from(problem.region(a) != problem.region(b)) << bit)
            .sum();
        &URL_DIGITS[value..=value]
    };
    let data: String = edges(shape).iter().flat_map(|edges| edges.chunks(5)).map(digit).collect();
    writeln!(out, "https://puzz.link/p?starbattle/{width}/{height}/{}/{data}", problem.stars())
}
