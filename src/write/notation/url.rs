//! Writes a region puzzle as a puzz.link address.

use std::io::{self, Write};

use crate::board::{Problem, Rule, Shape};
use crate::read::grammar::borders::{Edge, URL_DIGITS, edges, has_pieces};

/// What an address would lose of `problem`, if anything.
pub fn lost(problem: &Problem) -> Option<&'static str> {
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

pub fn write(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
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
