//! Makes a region puzzle that has a unique solution and a known grade.
//!
//! Random regions seldom have just one solution, so this is a random walk among puzzles that do. It
//! starts from [the easiest there is](super::start).
//!
//! A *move* hands one square to a neighbouring region. Moves that smooth the borders or even out
//! the sizes are favoured, as in the Metropolis algorithm. A move is kept only if the regions stay
//! connected and deduction still solves the puzzle. So the solution is unique at every moment, and
//! the grade is known.

use std::collections::HashSet;

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::start::Grid;
use crate::board::{Numbering, Problem, ProblemBuilder, Square, region_labels};
use crate::engine::deduction::Deducer;
use crate::model::Model;
use crate::result::Difficulty;
use crate::runtime::Set;
use crate::runtime::Stop;

pub const MAX_SIDE: usize = 32;
/// A draw gives up after proposing this many moves for each square of the board, whether or not
/// they were made.
const PATIENCE: usize = 1000;

/// With stars, few starts have just one solution, so a draw tries this many.
const STARTS: usize = 1000;

/// What is asked of a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    /// Without one, the puzzle is easy or medium.
    pub difficulty: Option<Difficulty>,
    /// The fewest squares in a region.
    pub min_region: usize,
}

/// Makes one attempt at a puzzle of side `n`, and returns `None` if it fails or is stopped. It fails
/// early if its solution is one of those that are `used`.
pub fn draw(
    n: usize,
    stars: usize,
    wish: Wish,
    used: &HashSet<Vec<Square>>,
    random: &mut Xoshiro256PlusPlus,
    stop: &Stop,
) -> Option<ProblemBuilder> {
    let grid = &Grid::new(n, stars);
    let regions = match n {
        ..=11 => Growth::<2>::draw(grid, wish, used, random, stop),
        12..=16 => Growth::<4>::draw(grid, wish, used, random, stop),
        17..=22 => Growth::<8>::draw(grid, wish, used, random, stop),
        _ => Growth::<16>::draw(grid, wish, used, random, stop),
    }?;
    // The regions are numbered by their queens' rows. Renaming them in reading order hides that
    // clue.
    Some(board(grid, &Numbering::from_iter(regions).numbers))
}

fn board(grid: &Grid, regions: &[usize]) -> ProblemBuilder {
    let labels = region_labels().take(grid.n).collect_vec();
    let rows = regions
        .chunks(grid.n)
        .map(|row| row.iter().map(|&region| labels[region]).collect::<String>());
    Problem::with_regions(rows).stars(grid.stars)
}

/// The index of a square's region in its entry of `Deducer::homes`.
const REGION: usize = 2;

/// A puzzle part-way through the walk. Its regions are kept in the deducer, and changed in place.
struct Growth<'a, const WORDS: usize> {
    grid: &'a Grid,
    deducer: Deducer<WORDS>,
    /// The number of squares in each group: the rows, then the columns, then the regions.
    sizes: Vec<usize>,
}

impl<'a, const WORDS: usize> Growth<'a, WORDS> {
    fn draw(
        grid: &'a Grid,
        wish: Wish,
        used: &HashSet<Vec<Square>>,
        random: &mut Xoshiro256PlusPlus,
        stop: &Stop,
    ) -> Option<Vec<usize>> {
        let start = |_| {
            let queens = grid.solution::<WORDS>(random, stop)?;
            let model = Model::new(board(grid, &grid.regions(&queens, random)?).into_problem());
            let deducer = Deducer::new(model.constraints(stop).ok()?, &queens);
            let growth =
                Self { grid, sizes: deducer.members.iter().map(Set::len).collect(), deducer };
            growth.grade(Difficulty::Easy).map(|_| growth)
        };
        let starts = if grid.stars == 1 { 1 } else { STARTS };
        let growth = (0..starts).take_while(|_| !stop.is_due()).find_map(start)?;
        let square = |number: usize| Square::new(number / grid.n, number % grid.n);
        if used.contains(&growth.deducer.solution.iter().map(square).collect_vec()) {
            return None;
        }
        growth.run(wish, random, stop)
    }

    /// The grade of the puzzle, if steps no harder than `limit` solve it.
    fn grade(&self, limit: Difficulty) -> Option<Difficulty> {
        let (state, grade) = self.deducer.exhaust(self.deducer.start(), limit)?;
        state.free.is_empty().then_some(grade)
    }

    /// Makes moves until the regions have natural sizes and the puzzle has the `wanted` grade.
    /// Returns the region of each square, or `None` if patience or time runs out.
    fn run(
        mut self,
        Wish { difficulty: wanted, min_region }: Wish,
        random: &mut Xoshiro256PlusPlus,
        stop: &Stop,
    ) -> Option<Vec<usize>> {
        let n = self.grid.n;
        let squares = self.grid.neighbours.len();
        // A region of this size holds its queens in just one way, and so gives them away, or is
        // smaller than was asked.
        let smallest = (2 * self.grid.stars).max(min_region) - 1;
        // In puzzles that people make, the largest region has about a quarter of the board or a
        // little more, and one puzzle in three has such a give-away.
        let largest = (squares * random.random_range(24..=32_u32) as usize / 100).max(n + 2);
        let singles = usize::from(n < 6 || random.random_ratio(1, 3));
        let mut grade = Difficulty::Easy;
        let mut limit = wanted.unwrap_or(Difficulty::Medium).min(Difficulty::Medium);
        for tries in 0..PATIENCE * squares {
            let sizes = &self.sizes[2 * n..];
            if sizes.iter().all(|size| (min_region..=largest).contains(size))
                && sizes.iter().filter(|&&size| size <= smallest).count() <= singles
            {
                if wanted.is_none_or(|wanted| wanted == grade) {
                    return Some((0..squares).map(|square| self.region(square)).collect());
                }
                // The sizes are right but the grade is not. Only from here on may a hard puzzle
                // need trials.
                limit = wanted?;
            }
            if tries % 256 == 0 && stop.is_due() {
                break;
            }
            let square = random.random_range(0..squares as u32) as usize;
            let around = &self.grid.neighbours[square];
            let neighbour = around[random.random_range(0..around.len() as u32) as usize];
            let from = self.region(square);
            let to = self.region(neighbour);
            if from == to || self.deducer.solution.contains(square) {
                continue;
            }
            // A move scores for shortening the borders, for growing a give-away, and for shrinking
            // one that is too large. It loses points for the opposite.
            let touching = |region| {
                around.iter().filter(|&&other| self.region(other) == region).count() as i32
            };
            let need = |size: usize| {
                if size <= smallest {
                    3
                } else if size >= largest {
                    -2
                } else {
                    0
                }
            };
            let gain =
                touching(to) - touching(from) + need(self.sizes[to]) - need(self.sizes[from] - 1);
            // Each point below zero quarters the move's chance. Hard puzzles need rougher borders,
            // so for them it only halves it.
            let halvings = (-gain).max(0) * if limit == Difficulty::Hard { 1 } else { 2 };
            if random.random_range(0..1_u32 << halvings) > 0 || !self.stays_connected(square) {
                continue;
            }
            self.transfer(square, to);
            match self.grade(limit) {
                Some(now) => grade = now,
                None => self.transfer(square, from),
            }
        }
        None
    }

    fn region(&self, square: usize) -> usize {
        self.deducer.homes[square][REGION]
    }

    fn transfer(&mut self, square: usize, to: usize) {
        let from = std::mem::replace(&mut self.deducer.layout.homes[square][REGION], to);
        [from, to]
            .into_iter()
            .for_each(|region| self.deducer.layout.members[region].toggle(square));
        self.sizes[from] -= 1;
        self.sizes[to] += 1;
    }

    /// Whether the region of `square` stays in one piece without it. It does if a breadth-first
    /// search from one of the square's neighbours in the region reaches all the others.
    fn stays_connected(&self, square: usize) -> bool {
        let mut unseen = self.deducer.members[self.region(square)];
        unseen.toggle(square);
        let mut ends = self.grid.neighbours[square].clone();
        ends.retain(|&other| unseen.contains(other));
        let mut queue = Vec::from_iter(ends.pop());
        let mut next = 0;
        queue.iter().for_each(|&start| unseen.toggle(start));
        while let Some(&reached) =
            queue.get(next).filter(|_| ends.iter().any(|&end| unseen.contains(end)))
        {
            next += 1;
            for &other in &self.grid.neighbours[reached] {
                if unseen.contains(other) {
                    unseen.toggle(other);
                    queue.push(other);
                }
            }
        }
        !ends.iter().any(|&end| unseen.contains(end))
    }
}
