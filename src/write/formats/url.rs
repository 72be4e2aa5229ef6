//! Writes a region puzzle as a puzz.link address.

use std::io::{self, Write};

use super::regions::PuzzleNotation;
use crate::board::{Problem, Shape};
use crate::read::grammar::borders::{Edge, URL_DIGITS, edges, has_pieces};
use crate::write::item::Out;

#[derive(Default)]
pub struct Url;

impl PuzzleNotation for Url {
    fn lost(problem: &Problem) -> Option<&'static str> {
        has_pieces(problem.board()).then_some("a region in several pieces")
    }

    fn write(out: &mut Out<'_>, problem: &Problem, _: bool) -> io::Result<()> {
        let shape @ Shape { height, width } = problem.shape();
        let digit = |edges: &[Edge]| {
            let bits = edges.iter().zip((0..5).rev());
            let value: usize = bits
                .map(|(&[a, b], bit)| usize::from(problem.region(a) != problem.region(b)) << bit)
                .sum();
            &URL_DIGITS[value..=value]
        };
        let data: String =
            edges(shape).iter().flat_map(|edges| edges.chunks(5)).map(digit).collect();
        writeln!(out, "https://puzz.link/p?starbattle/{width}/{height}/{}/{data}", problem.stars())
    }
}
