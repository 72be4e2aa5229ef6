//! Random problems. Only integer arithmetic decides what is drawn, so a seed gives the same
//! problems on every platform.
//!
//! The kinds [`Kind::Completion`], [`Kind::Blocked`] and [`Kind::Diagonals`] follow the random
//! models of Ian Gent, Christopher Jefferson and Peter Nightingale, "Complexity of n-Queens
//! Completion", JAIR 59 (2017).

mod near_miss;
mod puzzles;

use itertools::Itertools;
pub use near_miss::NearMisses;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::board::{Line, Problem, ProblemBuilder, Square};
use crate::error::{Error, Result};
use crate::model::{MAX_FREE_SQUARES, Open};
use crate::puzzle::regions::Wish;
use crate::result::Outcome;
use crate::solver::{Engine, Setup, Wishes};

/// A draw that comes to a dead end starts again, until the attempts have handled about this many
/// squares in all.
const PATIENCE: usize = 20_000_000;

/// A kind of random problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Kind {
    /// A board with `queens` fixed queens, placed one by one, each on a random free square.
    Completion { queens: usize },
    /// A board with `squares` blocked squares. They are taken in random order, passing over any
    /// that would leave a row or a column with fewer than `min_free` free squares.
    Blocked { squares: usize, min_free: usize },
    /// A board with `diagonals` excluded diagonals. They are taken in random order, passing over
    /// any that would leave a row or a column with fewer than `min_free` free squares.
    Diagonals { diagonals: usize, min_free: usize },
    /// Fixed queens that have exactly one completion, and would have more if any of them were left
    /// out.
    Puzzle,
    /// n connected regions with exactly one solution, and no fixed queen.
    Regions,
}

/// The usual `min_free`.
const MIN_FREE: usize = 4;

/// Each of these makes a kind for boards of side `n`, with the usual value for whatever is `None`.
impl Kind {
    /// Half of the queens are usually fixed.
    pub fn completion(n: usize, queens: Option<usize>) -> Self {
        Self::Completion { queens: queens.unwrap_or(n / 2) }
    }

    /// An average row usually keeps 5 to 7 free squares.
    pub fn blocked(n: usize, squares: Option<usize>, min_free: Option<usize>) -> Self {
        let min_free = min_free.unwrap_or(MIN_FREE);
        let free = (n / 2).clamp(5, 7).max(min_free.saturating_add(1));
        Self::Blocked {
            squares: squares.unwrap_or(n.saturating_mul(n.saturating_sub(free))),
            min_free,
        }
    }

    /// n diagonals are usually excluded.
    pub fn diagonals(n: usize, diagonals: Option<usize>, min_free: Option<usize>) -> Self {
        Self::Diagonals {
            diagonals: diagonals.unwrap_or(n),
            min_free: min_free.unwrap_or(MIN_FREE),
        }
    }
}

/// An iterator over named random problems. An item is an error if no board of the kind was found.
///
/// It is endless, unless it selects among the problems and finds no more, or is
/// [stopped](Self::until).
#[derive(Clone, Debug)]
pub struct Generator {
    kind: Kind,
    n: usize,
    stars: usize,
    seed: u64,
    add: Option<usize>,
    solvable: Option<bool>,
    drawn: u64,
    selection: puzzles::Selection,
    random: Xoshiro256PlusPlus,
}

impl Iterator for Generator {
    type Item = Result<Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.turn_page()?;
            self.drawn += 1;
            let name = format!("{}-{}", self.series(), self.drawn);
            let problem = self.draw_wanted(&name).transpose();
            if problem.is_some() || !self.skip_grade() {
                return problem;
            }
        }
    }
}

impl Generator {
    /// A generator for boards of side `n`. Fails if `n` is past the limit for `kind`, or if such a
    /// board has no room for what `kind` asks.
    pub fn new(kind: Kind, n: usize, seed: u64) -> Result<Self> {
        Problem::builder(n).build()?;
        let (largest, fits) = match kind {
            Kind::Completion { queens } => (n, queens <= n),
            Kind::Blocked { squares, min_free } => {
                (2000, min_free <= n && squares <= n * (n - min_free))
            }
            Kind::Diagonals { diagonals, min_free } => {
                (10_000, min_free <= n && diagonals <= 4 * n - 2)
            }
            Kind::Puzzle => (10_000, true),
            Kind::Regions => (crate::puzzle::regions::MAX_SIDE, !matches!(n, 2 | 3)),
        };
        if n > largest {
            return Err(Error::TooLarge(format!(
                "the limit for this kind of problem is n={largest}"
            )));
        }
        let generator = Self {
            kind,
            n,
            stars: 1,
            seed,
            add: None,
            solvable: None,
            drawn: 0,
            selection: puzzles::Selection::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        if fits { Ok(generator) } else { Err(generator.no_room()) }
    }

    /// Makes each problem ask for `count` more queens, instead of a full board.
    #[must_use]
    pub fn to_add(self, count: usize) -> Self {
        Self { add: Some(count), ..self }
    }

    /// Gives only problems that have a solution, or with `false` only those that have none. Each
    /// one that is drawn is solved to find out. Fails for a kind of puzzle, as those always have a
    /// solution.
    pub fn solvable(self, solvable: bool) -> Result<Self> {
        if self.makes_puzzles() {
            return Err(Error::options("a puzzle always has a solution"));
        }
        Ok(Self { solvable: Some(solvable), ..self })
    }

    pub(crate) fn makes_puzzles(&self) -> bool {
        matches!(self.kind, Kind::Puzzle | Kind::Regions)
    }

    /// The name of a problem without its position, such as `blocked-n8-blocked24-seed0`. It holds
    /// every number that a range can vary, so that no two problems of a batch have one name.
    pub(crate) fn series(&self) -> String {
        let Wish { difficulty, min_region } = self.selection.wish;
        let (kind, parameter, min_free) = match self.kind {
            Kind::Completion { queens } => ("completion", Some(("queens", queens)), MIN_FREE),
            Kind::Blocked { squares, min_free } => {
                ("blocked", Some(("blocked", squares)), min_free)
            }
            Kind::Diagonals { diagonals, min_free } => {
                ("diagonals", Some(("diagonals", diagonals)), min_free)
            }
            Kind::Puzzle => ("puzzle", None, MIN_FREE),
            Kind::Regions => ("regions", None, MIN_FREE),
        };
        let numbers = [
            Some(("n", self.n)),
            parameter,
            (min_free != MIN_FREE).then_some(("free", min_free)),
            (self.stars > 1).then_some(("stars", self.stars)),
            (min_region > 0).then_some(("min", min_region)),
            self.add.map(|add| ("add", add)),
        ];
        let numbers = numbers.iter().flatten().map(|(name, number)| format!("-{name}{number}"));
        let grade = difficulty.map(|grade| format!("-{grade}")).unwrap_or_default();
        let only =
            self.solvable.map_or("", |solvable| if solvable { "-solvable" } else { "-impossible" });
        format!("{kind}{}{grade}{only}-seed{}", numbers.format(""), self.seed)
    }

    /// Draws until a problem has the verdict that is wanted. `None` if such problems seem too rare,
    /// or if the generator is stopped.
    fn draw_wanted(&mut self, name: &str) -> Result<Option<Problem>> {
        let Some(solvable) = self.solvable else { return self.draw(name) };
        for _ in 0..(PATIENCE / (10 * self.n)).clamp(10, 100_000) {
            let Some(problem) = self.draw(name)? else { break };
            match self.setup().solve(&problem, Wishes::default())?.answer {
                Outcome::Unknown => break,
                outcome if outcome.placement().is_some() == solvable => return Ok(Some(problem)),
                _ if self.is_stopped() => break,
                _ => {}
            }
        }
        Ok(None)
    }

    fn draw(&mut self, name: &str) -> Result<Option<Problem>> {
        let n = self.n;
        let cost = if matches!(self.kind, Kind::Completion { .. }) { 64 * n } else { 4 * n * n };
        for _ in 0..(PATIENCE / cost).clamp(1, 10_000) {
            let drawn = match self.kind {
                Kind::Completion { queens } => self.completion(queens),
                Kind::Blocked { squares, min_free } => self.blocked(squares, min_free),
                Kind::Diagonals { diagonals, min_free } => self.diagonals(diagonals, min_free),
                Kind::Puzzle | Kind::Regions => match self.next_puzzle()? {
                    None => return Ok(None),
                    puzzle => puzzle,
                },
            };
            if let Some(draft) = drawn {
                return Ok(Some(ProblemBuilder { add: self.add, ..draft.name(name) }.build()?));
            }
        }
        Err(self.no_room())
    }

    fn no_room(&self) -> Error {
        let wish = match self.kind {
            Kind::Completion { queens } => format!("{queens} queens placed at random"),
            Kind::Blocked { squares, min_free } => {
                format!("{squares} blocked squares and {min_free} free in every row and column")
            }
            Kind::Diagonals { diagonals, min_free } => format!(
                "{diagonals} excluded diagonals and {min_free} free squares in every row and column"
            ),
            Kind::Puzzle | Kind::Regions => "a solution".to_owned(),
        };
        Error::options(format!("found no {0}x{0} board with {wish}", self.n))
    }

    /// Places `count` queens at random, or returns `None` if the free squares run out. Each is
    /// found by rejection sampling among the open rows and columns, and only if that fails are the
    /// free squares listed.
    fn completion(&mut self, count: usize) -> Option<ProblemBuilder> {
        /// This many misses in a row suggest that few squares are free, or none.
        const MISSES: usize = 100_000;
        let empty = Problem::builder(self.n).into_problem();
        let mut open = Open::new(&empty);
        let mut rows = (0..self.n).collect_vec();
        let mut cols = (0..self.n).collect_vec();
        let mut queens = Vec::with_capacity(count);
        while queens.len() < count {
            let left = rows.len();
            let mut pick = || self.random.random_range(0..left as u32) as usize;
            let draws = (0..MISSES.min(left.saturating_mul(left))).map(|_| (pick(), pick()));
            let (row, col) = match { draws }
                .find(|&(row, col)| open.admits(Square::new(rows[row], cols[col])))
            {
                Some(slots) => slots,
                None => {
                    let square = *open.free_squares(MAX_FREE_SQUARES)?.choose(&mut self.random)?;
                    let row = rows.iter().position(|&row| row == square.row)?;
                    (row, cols.iter().position(|&col| col == square.col)?)
                }
            };
            let queen = Square::new(rows.swap_remove(row), cols.swap_remove(col));
            open.place(queen);
            queens.push(queen);
        }
        Some(Problem::builder(self.n).queens(queens))
    }

    fn blocked(&mut self, count: usize, min_free: usize) -> Option<ProblemBuilder> {
        let mut squares = (0..self.n).cartesian_product(0..self.n).map(Square::from).collect_vec();
        squares.shuffle(&mut self.random);
        let mut slack = Slack::new(self.n, min_free);
        let blocked =
            squares.into_iter().filter(|&square| slack.take(&[square])).take(count).collect_vec();
        (blocked.len() == count).then(|| Problem::builder(self.n).blocked(blocked))
    }

    fn diagonals(&mut self, count: usize, min_free: usize) -> Option<ProblemBuilder> {
        let n = self.n;
        let both = |i: usize| [Line::Sum(i), Line::Difference(i as isize + 1 - n as isize)];
        let mut lines = (0..2 * n - 1).flat_map(both).collect_vec();
        lines.shuffle(&mut self.random);
        let empty = Problem::builder(n).into_problem();
        let mut slack = Slack::new(n, min_free);
        let mut open = Open::new(&empty);
        let mut exclude = |&line: &Line| {
            let taken = slack.take(
                &line.squares(empty.shape()).filter(|&square| open.admits(square)).collect_vec(),
            );
            if taken {
                open.close(line);
            }
            taken
        };
        let excluded = lines.into_iter().filter(&mut exclude).take(count).collect_vec();
        (excluded.len() == count).then(|| ProblemBuilder { excluded, ..Problem::builder(n) })
    }

    /// Starts from a random solution, and takes its queens away in random order. A queen may go if
    /// the others have no completion that avoids its square, as the solution then stays unique. A
    /// queen that is needed stays needed as others go, so one pass is enough.
    fn puzzle(&mut self) -> Result<ProblemBuilder> {
        let board = Problem::builder(self.n);
        let repair =
            Setup { engine: Engine::Repair, seed: self.random.random(), ..Setup::default() };
        let solved = repair.solve(&board.clone().build()?, Wishes::default())?.answer;
        let mut queens = solved.placement().ok_or_else(|| self.no_room())?.squares().to_vec();
        queens.shuffle(&mut self.random);
        for i in (0..queens.len()).rev().take_while(|_| !self.is_stopped()) {
            let queen = queens.swap_remove(i);
            let another = board.clone().queens(queens.iter().copied()).blocked([queen]).build()?;
            if self.setup().solve(&another, Wishes::default())?.answer != Outcome::Impossible {
                queens.push(queen);
            }
        }
        Ok(board.queens(queens))
    }
}

/// How many more squares each row and each column can lose.
struct Slack {
    rows: Vec<usize>,
    cols: Vec<usize>,
}

impl Slack {
    fn new(n: usize, min_free: usize) -> Self {
        Self { rows: vec![n - min_free; n], cols: vec![n - min_free; n] }
    }

    /// Counts all of `squares` as lost if their rows and columns can spare them, and says whether
    /// they could. No two of the squares may share a row or a column.
    fn take(&mut self, squares: &[Square]) -> bool {
        let fits =
            squares.iter().all(|square| self.rows[square.row] > 0 && self.cols[square.col] > 0);
        for square in squares.iter().filter(|_| fits) {
            self.rows[square.row] -= 1;
            self.cols[square.col] -= 1;
        }
        fits
    }
}
