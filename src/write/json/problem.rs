//! Writes a problem as JSON, the one format that can hold any problem.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::output::{Pairs, object, write_line};
use crate::board::{Board, Direction, Problem, Shape};

/// The keys that describe a board. A square board with the standard rule and no regions has only
/// `n`.
pub fn board_json(board: &Board) -> impl Serialize {
    let Shape { height, width } = board.shape;
    let is_square = board.shape.is_square();
    let regions = board.regions.iter().map(String::from_iter).collect_vec();
    object! {
        n: is_square.then_some(height),
        height: (!is_square).then_some(height),
        width: (!is_square).then_some(width),
        rule: (board.rule() != board.default_rule()).then(|| board.rule().to_string()),
        stars: board.choice.given_stars(),
        regions: (!regions.is_empty()).then_some(regions),
        dominate: board.dominates().then_some(true),
        may_attack: board.may_attack().then_some(true),
    }
}

/// Which keys a problem is written with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    /// The keys whose values differ from their defaults.
    Needed,
    /// The keys whose values differ from their defaults, except for `name`.
    Unnamed,
    /// The needed keys, and also `add` and the lists of squares and diagonals even at their
    /// defaults.
    All,
}

pub fn problem_json(problem: &Problem, keys: Keys) -> impl Serialize {
    let is_written = |is_default: bool| !is_default || keys == Keys::All;
    let [queens, blocked] = [problem.queens(), problem.blocked()]
        .map(|squares| is_written(squares.is_empty()).then_some(Pairs(squares)));
    let excluded = |direction: Direction| {
        let lines = problem.excluded().iter().filter(|line| line.direction() == direction);
        let numbers = lines.map(|line| line.number()).collect_vec();
        is_written(numbers.is_empty()).then_some(numbers)
    };
    let is_filled = problem.to_add() == problem.to_fill() && !problem.dominates();
    let constraints = problem.constraints().iter().map(|side| {
        object! { squares: Some(Pairs(&side.squares)), min: Some(side.min), max: side.max }
    });
    object! {
        name: problem.name().filter(|_| keys != Keys::Unnamed),
        #[serde(flatten)] board: Some(board_json(problem.board())),
        queens: queens,
        blocked: blocked,
        excluded_sums: excluded(Direction::Sum),
        excluded_differences: excluded(Direction::Difference),
        add: (is_written(is_filled) && !problem.is_open_ended()).then_some(problem.to_add()),
        constraints: (constraints.len() > 0).then(|| constraints.collect_vec()),
    }
}

pub fn write_problem(out: &mut (impl Write + ?Sized), problem: &Problem) -> io::Result<()> {
    write_line(out, &problem_json(problem, Keys::Needed))
}
