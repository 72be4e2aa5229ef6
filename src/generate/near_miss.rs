//! Full boards that are right or very nearly so, for testing a checker.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::board::{Direction, Problem, Square, clashes};
use crate::error::{Error, Result};
use crate::result::Judgement;
use crate::solver::{Engine, Setup, Wishes};

/// The number of random changes to a solution that are tried, in the hope of one with a single
/// clash.
const TRIES: usize = 300;

/// An endless iterator over boards with a queen in each column, and their verdicts.
///
/// About half are solutions. Each of the others is a solution with one queen moved or two swapped,
/// if possible so that just one pair of queens clashes. The clash is meant to be on a row, a sum
/// diagonal or a difference diagonal, with equal chances.
#[derive(Clone, Debug)]
pub struct NearMisses {
    empty: Problem,
    seed: u64,
    drawn: u64,
    random: Xoshiro256PlusPlus,
}

impl NearMisses {
    /// For boards of side `n`, from 4 to 10,000.
    pub fn new(n: usize, seed: u64) -> Result<Self> {
        if !(4..=10_000).contains(&n) {
            return Err(Error::options("near misses need n from 4 to 10000"));
        }
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(Self { empty: Problem::builder(n).build()?, seed, drawn: 0, random })
    }

    fn draw(&mut self) -> Result<Judgement> {
        let n = self.empty.n();
        let repair =
            Setup { engine: Engine::Repair, seed: self.random.random(), ..Setup::default() };
        let solved = repair.solve(&self.empty, Wishes::default())?.answer;
        let mut queens =
            solved.placement().map(|added| added.squares().to_vec()).unwrap_or_default();
        if self.random.random() {
            let wanted = [Direction::Row, Direction::Sum, Direction::Difference]
                [self.random.random_range(0..3_u32) as usize];
            let changed = (0..TRIES).map(|_| self.change(queens.clone(), wanted));
            let flaws = changed.map(|queens| (clashes(&Problem::builder(n), &queens, 3), queens));
            let is_wanted = |pair: &[Square; 2]| {
                pair.map(|queen| queen.lines()[wanted as usize]).iter().all_equal()
            };
            let nearest = flaws
                .filter(|(pairs, _)| !pairs.is_empty())
                .min_by_key(|(pairs, _)| (pairs.len(), !pairs.iter().all(is_wanted)));
            queens = nearest.map_or(queens, |(_, queens)| queens);
        }
        queens.sort_unstable();
        self.drawn += 1;
        let board = Problem::builder(n)
            .queens(queens)
            .name(format!("near-miss-n{n}-seed{}-{}", self.seed, self.drawn));
        let fault = board.validate().err().map(|(_, fault)| fault);
        Ok(Judgement::new(board.into(), fault))
    }

    /// Changes the rows of random queens. For a clash on a row, it moves one queen into another's
    /// row. For a clash on a diagonal, it swaps the rows of two, which keeps one queen in each row.
    fn change(&mut self, mut queens: Vec<Square>, wanted: Direction) -> Vec<Square> {
        let [a, b] = [(); 2].map(|()| self.random.random_range(0..queens.len() as u32) as usize);
        let from = queens[a].row;
        let to = queens[b].row;
        queens[a].row = to;
        queens[b].row = if wanted == Direction::Row { to } else { from };
        queens
    }
}

impl Iterator for NearMisses {
    type Item = Result<Judgement>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.draw())
    }
}
