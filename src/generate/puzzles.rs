//! Choosing among the puzzles that are drawn: by grade, and without repeats.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Generator, Kind};
use crate::board::{Numbering, Placement, Problem, ProblemBuilder, Square, Symmetry};
use crate::error::{Error, Result};
use crate::puzzle;
use crate::puzzle::regions::{self, Wish};
use crate::result::Difficulty;
use crate::runtime::{Stop, cores, stream_from_threads};
use crate::solver::{Caller, Setup, Wishes};

/// After this many draws in a row that are repeats or failures, there seems to be no new puzzle. A
/// few more are allowed for each puzzle that has been given, as repeats grow more likely.
const FRUITLESS_DRAWS: u64 = 500;
/// The generator also ends after this many draws without a new puzzle of the wanted grade.
const UNWANTED_DRAWS: u64 = 50_000;
/// The most draws that each thread makes ahead of their use. Draws differ much in length, so with
/// fewer a thread would often wait for the others.
const DRAWS_AHEAD: u64 = 64;

/// The canonical form of a puzzle: the least image of its queens and its numbered regions under the
/// turns and reflections of the board. Two puzzles count as the same if their forms are equal.
type Class = (Vec<Square>, Vec<usize>);

#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub wish: Wish,
    /// For a book, its grades and the number of puzzles that each gets.
    book: Option<(Vec<Difficulty>, u64)>,
    /// The solutions that a book has used since they last ran out.
    solutions: HashSet<Vec<Square>>,
    /// The puzzles drawn so far, if repeats are to be left out. Each comes with the grade that was
    /// wanted then, as a puzzle that was passed over may suit a later grade.
    seen: HashSet<(Option<Difficulty>, Class)>,
    /// Whether a turn or a reflection counts as a repeat.
    is_distinct: bool,
    stop: Arc<Stop>,
    jobs: Option<usize>,
    /// Region puzzles that were drawn ahead, with `None` for a failed draw. The next
    /// to be used is at the end.
    ahead: Vec<Option<ProblemBuilder>>,
    /// The number of region draws so far. Each is seeded by its own number, so the threads do not
    /// affect it.
    draws: u64,
}

impl Selection {
    /// Drops the draws ahead, as what is wanted has changed. Their numbers are used again, so that
    /// the number of threads makes no difference.
    fn rewind(&mut self) {
        self.draws -= self.ahead.drain(..).count() as u64;
    }
}

impl Generator {
    /// Gives only puzzles of this grade. Fails for a kind that is no puzzle.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Result<Self> {
        self.selection.wish.difficulty = Some(difficulty);
        self.of_puzzles()
    }

    /// Gives `each` different puzzles of each of the `grades` in turn, or as many as it finds, and
    /// then ends. No solution is repeated until they have run out. Fails for a kind that is no
    /// puzzle.
    pub fn book(mut self, grades: &[Difficulty], each: u64) -> Result<Self> {
        self.selection.book = Some((grades.to_vec(), each));
        self.of_puzzles()
    }

    /// Gives every region at least so many `squares`. Fails for any kind but [`Kind::Regions`], and
    /// for more squares than the side, as that is the size of an average region.
    pub fn min_region(mut self, squares: usize) -> Result<Self> {
        self.selection.wish.min_region = squares;
        if self.kind != Kind::Regions {
            Err(Error::options("only region puzzles have regions"))
        } else if squares > self.n {
            Err(Error::options(format!(
                "{0} regions on a {0}x{0} board cannot each have more than {0} squares",
                self.n
            )))
        } else {
            Ok(self)
        }
    }

    /// In a book, takes up the grade of the next puzzle. `None` at its end.
    pub(super) fn turn_page(&mut self) -> Option<()> {
        let Some((grades, each)) = &self.selection.book else { return Some(()) };
        let grade = *grades.get(self.drawn.checked_div(*each)? as usize)?;
        if self.selection.wish.difficulty.replace(grade) != Some(grade) {
            self.selection.rewind();
        }
        Some(())
    }

    /// In a book, gives up on the rest of the current grade. False if there is nothing to go on to.
    pub(super) fn skip_grade(&mut self) -> bool {
        let Some((_, each)) = self.selection.book else { return false };
        let next = self.drawn.checked_next_multiple_of(each).filter(|&next| next < u64::MAX);
        next.inspect(|&next| self.drawn = next).is_some() && !self.is_stopped()
    }

    /// Makes Star Battle puzzles, with so many `stars` in each row, column and region. Fails for
    /// any kind but [`Kind::Regions`], and for a side of less than four times the stars, which has
    /// no room for two or more.
    pub fn stars(self, stars: usize) -> Result<Self> {
        Problem::builder(self.n).stars(stars).build()?;
        if self.kind != Kind::Regions {
            Err(Error::options("only region puzzles can have stars"))
        } else if stars > 1 && self.n < 4 * stars {
            Err(Error::options(format!(
                "{stars} stars in each row need a side of at least {}",
                4 * stars
            )))
        } else {
            Ok(Self { stars, ..self })
        }
    }

    /// Leaves out each puzzle that is a turn or a reflection of an earlier one, as
    /// [`Kind::Regions`] always does. Fails for a kind that is no puzzle.
    pub fn distinct(mut self) -> Result<Self> {
        self.selection.is_distinct = true;
        self.of_puzzles()
    }

    /// Ends the generator once `timeout` has passed from this call, or once `cancel` is true. Fails
    /// if nothing is solved: for a kind that is no puzzle, unless [`Self::solvable`] came first.
    pub fn until(self, timeout: Option<Duration>, cancel: Option<Arc<AtomicBool>>) -> Result<Self> {
        self.with_stop(Arc::new(Stop::new(timeout, cancel))).of_solved()
    }

    pub(crate) fn with_stop(mut self, stop: Arc<Stop>) -> Self {
        self.selection.stop = stop;
        self
    }

    /// Sets the number of threads, which does not change the puzzles. The default is one for each
    /// core. Fails if nothing is solved, as [`Self::until`] does.
    pub fn jobs(self, jobs: usize) -> Result<Self> {
        self.with_jobs(jobs)?.of_solved()
    }

    pub(crate) fn with_jobs(mut self, jobs: usize) -> Result<Self> {
        if !(1..=1024).contains(&jobs) {
            return Err(Error::options("the number of threads must be from 1 to 1024"));
        }
        self.selection.jobs = Some(jobs);
        Ok(self)
    }

    /// Whether the limit set by [`Self::until`] has been reached. If the generator has ended and
    /// this is false, it ran out of new puzzles.
    pub fn is_stopped(&self) -> bool {
        self.selection.stop.is_due()
    }

    fn of_solved(self) -> Result<Self> {
        if self.solvable.is_some() { Ok(self) } else { self.of_puzzles() }
    }

    fn of_puzzles(self) -> Result<Self> {
        let is_puzzle = self.makes_puzzles();
        is_puzzle.then_some(self).ok_or_else(|| Error::options("only puzzles can be selected"))
    }

    /// The setup for the solves that make and grade a puzzle.
    pub(crate) fn setup(&self) -> Setup {
        let caller = Caller { stop: Some(self.selection.stop.clone()), ..Caller::default() };
        Setup { jobs: self.selection.jobs, caller, ..Setup::default() }
    }

    /// Draws until a puzzle passes the selection. `None` if there seems to be no such puzzle left,
    /// or if the generator is stopped.
    pub(super) fn next_puzzle(&mut self) -> Result<Option<ProblemBuilder>> {
        let puzzle = self.find_puzzle()?;
        if puzzle.is_some() || self.selection.solutions.is_empty() {
            return Ok(puzzle);
        }

        // The book's solutions have run out, so each may come once more.
        self.selection.solutions.clear();
        self.selection.rewind();
        self.find_puzzle()
    }

    fn find_puzzle(&mut self) -> Result<Option<ProblemBuilder>> {
        let is_regions = self.kind == Kind::Regions;
        let is_book = self.selection.book.is_some();
        let is_distinct = is_regions || self.selection.is_distinct;
        let mut fruitless = 0;
        for _ in 0..UNWANTED_DRAWS {
            let drawn = if is_regions { self.regions() } else { Some(self.puzzle()?) };
            fruitless += 1;
            if self.is_stopped() || fruitless > FRUITLESS_DRAWS + 8 * self.given() {
                break;
            }
            let Some(problem) = drawn.map(ProblemBuilder::build).transpose()? else { continue };
            let solution = is_book.then(|| self.solution(&problem)).transpose()?;
            if solution.as_ref().is_some_and(|own| self.selection.solutions.contains(own)) {
                continue;
            }
            let wanted = self.selection.wish.difficulty;
            if (is_distinct || is_book)
                && !self.selection.seen.insert((wanted, class(&problem, is_distinct)))
            {
                continue;
            }

            fruitless = 0;
            if is_regions
                || wanted.is_none()
                || puzzle::hint(&self.setup(), &problem, &[])?.answer.difficulty == wanted
            {
                self.selection.solutions.extend(solution);
                return Ok(Some(problem.to_builder()));
            }
        }
        Ok(None)
    }

    /// How many puzzles have been given that a draw could repeat.
    fn given(&self) -> u64 {
        let Selection { book, solutions, .. } = &self.selection;
        match book {
            Some((_, each)) if solutions.is_empty() => (self.drawn - 1) % each,
            Some(_) => solutions.len() as u64,
            None => self.drawn,
        }
    }

    /// All the queens of a puzzle once it is solved, sorted.
    fn solution(&self, puzzle: &Problem) -> Result<Vec<Square>> {
        let outcome = self.setup().solve(puzzle, Wishes::default())?.answer;
        let added = outcome.placement().into_iter().flat_map(Placement::squares);
        Ok(puzzle.queens().iter().merge(added).copied().collect())
    }

    fn regions(&mut self) -> Option<ProblemBuilder> {
        let Selection { wish, stop, jobs, ahead, draws, solutions, .. } = &mut self.selection;
        if ahead.is_empty() {
            let draw = |number: u64| {
                let mut random =
                    Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ number);
                regions::draw(self.n, self.stars, *wish, solutions, &mut random, stop)
            };
            let threads = jobs.unwrap_or(usize::MAX).min(cores());
            // No more than a sixteenth of the work so far may turn out not to be needed.
            let count = threads * (*draws / 16 / threads as u64).clamp(1, DRAWS_AHEAD) as usize;
            let keep = |_, drawn| {
                ahead.insert(0, drawn);
                Ok::<_, Infallible>(())
            };
            let Ok(()) =
                stream_from_threads(threads, count, |later| draw(*draws + later as u64), keep);
            *draws += count as u64;
        }
        ahead.pop()?
    }
}

/// Unless `is_distinct`, the puzzle is not turned or reflected, and is its own class.
fn class(problem: &Problem, is_distinct: bool) -> Class {
    let shape = problem.shape();
    let image = |symmetry: Symmetry| {
        let queens = symmetry.squares(problem.queens(), shape);
        let regions =
            shape.squares().map_while(|square| problem.region(symmetry.square(square, shape)));
        (queens, Numbering::from_iter(regions).numbers)
    };
    Symmetry::all().take(if is_distinct { 8 } else { 1 }).map(image).min().unwrap_or_default()
}
