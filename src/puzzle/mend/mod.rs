//! Mends a region puzzle: moves few squares across its borders, until it has one solution.
//!
//! A square that changes its region ends the solutions that have a queen on it, and may make new
//! ones that do. This is a beam search. Of the maps that are so many moves away, it goes on from
//! those with the fewest solutions. It runs with a beam of one, and then looks for a shorter way
//! with ever wider beams until its budget is spent. So the moves are few, but are not proven to be
//! the fewest.

mod map;

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use map::Map;

use super::hint::Adviser;
use crate::board::{Problem, Square};
use crate::context::{Context, Credited, Queens, break_if};
use crate::engine::deduction::MAX_SQUARES;
use crate::error::{Attempt, Error, Result, finished};
use crate::model::Model;
use crate::result::{Mending, Report};
use crate::solver::{Setup, Solver};

/// Solutions are listed up to this many. Maps that have more are ranked by their freedom.
const MANY: usize = 300;
const WIDTHS: [usize; 5] = [1, 3, 9, 27, 81];
/// The work that may go on a shorter way. A listing costs the board's squares times the cube of its
/// stars, and each solution costs one more.
const BUDGET: usize = 150_000;

/// Lower is nearer to one solution: the number of solutions, and then the freedom. A map with no
/// solution ranks after all the others, and there more freedom is better.
type Rank = (usize, i64);

pub fn mend(setup: &Setup, problem: &Problem) -> Result<Report<Mending>> {
    if problem.board().regions.is_empty() {
        return Err(Error::options("only a puzzle with regions can be mended"));
    }
    if problem.board().regions.iter().flatten().count() > MAX_SQUARES {
        return Err(Error::TooLarge(format!("a puzzle to mend has at most {MAX_SQUARES} squares")));
    }
    setup.report(problem, |solver, _| {
        let cx = &Context { wants_few: true, ..*solver.cx };
        let mut search = Search { solver: Solver { cx, ..solver }, problem, best: None, work: 0 };
        finished(search.run())?;

        let (mended, moves) = search.best.unzip();
        let grade = |mended| finished(Adviser(solver).hint(mended, &[]));
        let hint = mended.as_ref().map(grade).transpose()?.flatten();
        let answer = Mending {
            is_unique: mended.is_some(),
            difficulty: hint.and_then(|hint| hint.difficulty),
            moves: moves.map(|map| map.moves).unwrap_or_default(),
            problem: mended.unwrap_or_else(|| problem.clone()),
        };
        Ok(Credited { answer, method: solver.cx.latest() })
    })
}

struct Search<'a> {
    solver: Solver<'a>,
    problem: &'a Problem,
    /// The puzzle with one solution that is the fewest moves away so far.
    best: Option<(Problem, Map)>,
    work: usize,
}

/// A map whose solutions have been listed.
struct Listed {
    map: Map,
    solutions: Vec<Queens>,
    rank: Rank,
}

/// A map that waits to be listed.
struct Waiting {
    map: Map,
    /// The best rank that it may have.
    hope: Rank,
    /// Whether the map that it came from has a solution.
    is_from_solvable: bool,
}

impl Search<'_> {
    fn run(&mut self) -> Attempt<()> {
        for width in WIDTHS {
            self.with_beam(width)?;
        }
        Ok(())
    }

    /// Whether a map that is so many `moves` away is still worth a look.
    fn wants(&self, moves: usize) -> bool {
        self.best.as_ref().is_none_or(|(_, best)| moves < best.moves.len() && self.work < BUDGET)
    }

    fn with_beam(&mut self, width: usize) -> Attempt<()> {
        let start = Waiting { map: Map::of(self.problem), hope: (0, 0), is_from_solvable: false };
        let mut by_moves = BTreeMap::from([(0, vec![start])]);
        while let Some((moves, mut waiting)) = by_moves.pop_first() {
            waiting.sort_by_key(|waiting| waiting.hope);
            let mut seen = HashSet::new();
            let mut beam: Vec<Listed> = Vec::new();
            for Waiting { map, hope, is_from_solvable } in waiting {
                let is_outranked = beam.get(width - 1).is_some_and(|last| last.rank <= hope);
                if is_outranked || !self.wants(moves) {
                    break;
                }
                if seen.insert(map.regions.clone())
                    && let Some(listed) = self.list(map)?
                    && !(is_from_solvable && listed.solutions.is_empty())
                {
                    beam.insert(beam.partition_point(|own| own.rank <= listed.rank), listed);
                    beam.truncate(width);
                }
            }
            for next in beam.iter().filter(|_| self.wants(moves + 1)).flat_map(Listed::successors) {
                by_moves.entry(next.map.moves.len()).or_default().push(next);
            }
        }
        Ok(())
    }

    /// Lists the solutions of a map, and keeps it as the best if it has just one.
    fn list(&mut self, map: Map) -> Attempt<Option<Listed>> {
        self.solver.cx.stop.check()?;
        let Some(problem) = map.applied_to(self.problem) else { return Ok(None) };
        let mut solutions = Vec::new();
        self.solver.list(&Model::new(problem.clone()), &mut |queens| {
            solutions.push(queens.to_vec());
            break_if(solutions.len() == MANY)
        })?;
        self.work +=
            map.regions.iter().flatten().count() * problem.stars().pow(3) + solutions.len();

        if let [only] = &solutions[..] {
            problem.check(only).map_err(Error::from)?;
            self.best = Some((problem, map.clone()));
        }
        let rank = match solutions.len() {
            0 => (usize::MAX, -map.freedom()),
            count => (count, map.freedom()),
        };
        Ok(Some(Listed { map, solutions, rank }))
    }
}

impl Listed {
    /// The maps that move one of the squares that matter. If all the solutions are known, those are
    /// the squares of their queens.
    fn successors(&self) -> Vec<Waiting> {
        let is_all = (1..MANY).contains(&self.solutions.len());
        let squares = match is_all {
            true => self.solutions.concat().into_iter().sorted_unstable().dedup().collect_vec(),
            false => self.map.shape.squares().collect(),
        };
        let waiting = |map: Map| {
            let moved = &map.moves[self.map.moves.len()..];
            let is_moved = |queen: &Square| moved.iter().any(|own| own.square == *queen);
            let survivors = self.solutions.iter().filter(|queens| !queens.iter().any(is_moved));
            let least = if is_all { survivors.count() } else { self.solutions.len() };
            let is_from_solvable = !self.solutions.is_empty();
            Waiting { hope: (least, map.freedom()), is_from_solvable, map }
        };
        squares.into_iter().flat_map(|square| self.map.ways_to_move(square)).map(waiting).collect()
    }
}
