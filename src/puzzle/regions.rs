//! Makes a region puzzle that has a unique solution and a known grade.
//!
//! Random regions seldom have just one solution, so this is a random walk among puzzles that do. It starts
//! from the easiest there is: a random solution, in which each queen but one is a region by itself, and the
//! last queen's region has all the other squares.
//!
//! A *move* hands one square to a neighbouring region. Moves that smooth the borders or even out the sizes
//! are favoured, as in the Metropolis algorithm. A move is kept only if the regions stay connected and
//! deduction still solves the puzzle. So the solution is unique at every moment, and the grade is known.

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::board::{Numbering, Problem, ProblemBuilder, Shape, Square, region_labels};
use crate::engine::deduction::Deducer;
use crate::model::Groups;
use crate::result::Difficulty;
use crate::runtime::Stop;

pub const MAX_SIDE: usize = 32;
/// A draw gives up after proposing this many moves for each square of the board, whether or not they were
/// made.
const PATIENCE: usize = 1000;

/// Makes one attempt at a puzzle of side `n`, and returns `None` if it fails or is stopped. Without a
/// `difficulty`, the puzzle is easy or medium.
pub fn draw(
    n: usize,
    difficulty: Option<Difficulty>,
    random: &mut Xoshiro256PlusPlus,
    stop: &Stop,
) -> Option<ProblemBuilder> {
    let mut cols = (0..n).collect_vec();
    // Shuffle until no two queens in neighbouring rows touch.
    (0..1000).find(|_| {
        cols.shuffle(random);
        cols.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) > 1)
    })?;
    let queens = (0..n).map(|row| n * row + cols[row]).collect_vec();
    let mut regions = vec![random.random_range(0..n as u32) as usize; n * n];
    queens.iter().enumerate().for_each(|(region, &queen)| regions[queen] = region);
    let start = board(n, &regions).into_problem();
    let groups = Groups::new(&start, Shape::square(n).squares().collect(), stop).ok()?;
    let regions = match n {
        ..=11 => Growth::<2>::new(n, &groups, &queens).run(difficulty, random, stop),
        12..=16 => Growth::<4>::new(n, &groups, &queens).run(difficulty, random, stop),
        17..=22 => Growth::<8>::new(n, &groups, &queens).run(difficulty, random, stop),
        _ => Growth::<16>::new(n, &groups, &queens).run(difficulty, random, stop),
    }?;
    // The regions are numbered by their queens' rows. Renaming them in reading order hides that clue.
    Some(board(n, &Numbering::from_iter(regions).numbers))
}

fn board(n: usize, regions: &[usize]) -> ProblemBuilder {
    let labels = region_labels().take(n).collect_vec();
    Problem::with_regions(
        regions.chunks(n).map(|row| row.iter().map(|&region| labels[region]).collect::<String>()),
    )
}

/// The index of a square's region in its entry of `Deducer::homes`.
const REGION: usize = 2;

/// A puzzle part-way through the walk. Its regions are kept in the deducer, and changed in place.
struct Growth<const WORDS: usize> {
    n: usize,
    deducer: Deducer<WORDS>,
    /// The number of squares in each group: the rows, then the columns, then the regions.
    sizes: Vec<usize>,
    neighbours: Vec<Vec<usize>>,
}

impl<const WORDS: usize> Growth<WORDS> {
    fn new(n: usize, groups: &Groups, queens: &[usize]) -> Self {
        let deducer = Deducer::knowing(groups, queens);
        let beside = |Square { row, col }| {
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            let around = [(up, col), (row + 1, col), (row, left), (row, col + 1)].into_iter();
            around
                .filter(|&(row, col)| row < n && col < n)
                .map(|(row, col)| n * row + col)
                .collect()
        };
        let sizes = deducer.members.iter().map(|members| members.iter().count()).collect();
        Self { n, deducer, sizes, neighbours: Shape::square(n).squares().map(beside).collect() }
    }

    /// Makes moves until the regions have natural sizes and the puzzle has the `wanted` grade. Returns the
    /// region of each square, or `None` if patience or time runs out.
    fn run(
        mut self,
        wanted: Option<Difficulty>,
        random: &mut Xoshiro256PlusPlus,
        stop: &Stop,
    ) -> Option<Vec<usize>> {
        let squares = self.n * self.n;
        // In puzzles that people make, the largest region has about a quarter of the board or a little more,
        // and one puzzle in three has a region of one square.
        let largest = (squares * random.random_range(24..=32_u32) as usize / 100).max(self.n + 2);
        let singles = usize::from(self.n < 6 || random.random_ratio(1, 3));
        let (mut grade, mut limit) =
            (Difficulty::Easy, wanted.unwrap_or(Difficulty::Medium).min(Difficulty::Medium));
        for tries in 0..PATIENCE * squares {
            let sizes = &self.sizes[2 * self.n..];
            if sizes.iter().all(|&size| size <= largest)
                && sizes.iter().filter(|&&size| size == 1).count() <= singles
            {
                if wanted.is_none_or(|wanted| wanted == grade) {
                    return Some((0..squares).map(|square| self.region(square)).collect());
                }
                // The sizes are right but the grade is not. Only from here on may a hard puzzle need trials.
                limit = wanted?;
            }
            if tries % 256 == 0 && stop.is_due() {
                break;
            }
            let square = random.random_range(0..squares as u32) as usize;
            let around = &self.neighbours[square];
            let neighbour = around[random.random_range(0..around.len() as u32) as usize];
            let (from, to) = (self.region(square), self.region(neighbour));
            if from == to || self.deducer.solution.contains(square) {
                continue;
            }
            // A move scores for shortening the borders, for growing a region of one square, and for shrinking
            // one that is too large. It loses points for the opposite.
            let touching = |region| {
                around.iter().filter(|&&other| self.region(other) == region).count() as i32
            };
            let need = |size: usize| {
                if size == 1 {
                    3
                } else if size >= largest {
                    -2
                } else {
                    0
                }
            };
            let gain =
                touching(to) - touching(from) + need(self.sizes[to]) - need(self.sizes[from] - 1);
            // Each point below zero quarters the move's chance. Hard puzzles need rougher borders, so for
            // them it only halves it.
            let halvings = (-gain).max(0) * if limit == Difficulty::Hard { 1 } else { 2 };
            if random.random_range(0..1_u32 << halvings) > 0 || !self.stays_connected(square) {
                continue;
            }
            self.transfer(square, to);
            match self.deducer.exhaust(limit) {
                (state, now) if state.free.is_empty() => grade = now,
                _ => self.transfer(square, from),
            }
        }
        None
    }

    fn region(&self, square: usize) -> usize {
        self.deducer.homes[square][REGION]
    }

    fn transfer(&mut self, square: usize, to: usize) {
        let from = std::mem::replace(&mut self.deducer.homes[square][REGION], to);
        [from, to].into_iter().for_each(|region| self.deducer.members[region].toggle(square));
        self.sizes[from] -= 1;
        self.sizes[to] += 1;
    }

    /// Whether the region of `square` stays in one piece without it. It does if a breadth-first search from
    /// one of the square's neighbours in the region reaches all the others.
    fn stays_connected(&self, square: usize) -> bool {
        let mut unseen = self.deducer.members[self.region(square)];
        unseen.toggle(square);
        let mut ends = self.neighbours[square].clone();
        ends.retain(|&other| unseen.contains(other));
        let (mut queue, mut next) = (Vec::from_iter(ends.pop()), 0);
        queue.iter().for_each(|&start| unseen.toggle(start));
        while let Some(&reached) =
            queue.get(next).filter(|_| ends.iter().any(|&end| unseen.contains(end)))
        {
            next += 1;
            for &other in &self.neighbours[reached] {
                if unseen.contains(other) {
                    unseen.toggle(other);
                    queue.push(other);
                }
            }
        }
        !ends.iter().any(|&end| unseen.contains(end))
    }
}
