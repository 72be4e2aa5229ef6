//! Where the walk that makes a region puzzle starts: a random solution, and regions that give it
//! away.
//!
//! Each region but one is as small as it can be. It is a single queen, or a thin path that joins
//! its stars. The remaining region has all the other squares that it can reach.

use std::collections::VecDeque;
use std::mem::replace;

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::board::{Problem, Shape, Square};
use crate::engine::deduction::Deducer;
use crate::model::Model;
use crate::result::Difficulty;
use crate::runtime::Stop;

/// A board of side `n`, whose squares are numbered in reading order.
pub struct Grid {
    pub n: usize,
    pub stars: usize,
    /// For each square, those above, below, left and right of it.
    pub neighbours: Vec<Vec<usize>>,
}

impl Grid {
    pub fn new(n: usize, stars: usize) -> Self {
        let beside = |Square { row, col }| {
            let up = row.wrapping_sub(1);
            let left = col.wrapping_sub(1);
            let around = [(up, col), (row + 1, col), (row, left), (row, col + 1)].into_iter();
            around
                .filter(|&(row, col)| row < n && col < n)
                .map(|(row, col)| n * row + col)
                .collect()
        };
        Self { n, stars, neighbours: Shape::square(n).squares().map(beside).collect() }
    }

    /// Random queens that fill the board, sorted. `None` if this attempt has failed.
    pub fn solution<const WORDS: usize>(
        &self,
        random: &mut Xoshiro256PlusPlus,
        stop: &Stop,
    ) -> Option<Vec<usize>> {
        let n = self.n;
        if self.stars == 1 {
            let mut cols = (0..n).collect_vec();
            // Shuffle until no two queens in neighbouring rows touch.
            (0..1000).find(|_| {
                cols.shuffle(random);
                cols.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) > 1)
            })?;
            return Some((0..n).map(|row| n * row + cols[row]).collect());
        }
        // Stars are too crowded for that. Each square in random order gets one, unless deduction
        // refutes it.
        let model = Model::new(Problem::builder(n).stars(self.stars).into_problem());
        let deducer = Deducer::<WORDS>::new(model.constraints(stop).ok()?, &[]);
        let mut state = deducer.start();
        let mut squares = (0..n * n).collect_vec();
        squares.shuffle(random);
        for square in squares {
            if state.free.contains(square) {
                let mut with = state;
                deducer.place(&mut with, square);
                state.free.toggle(square);
                state = deducer.exhaust(with, Difficulty::Medium).map_or(state, |(after, _)| after);
            }
        }
        (state.queens.len() == n * self.stars).then(|| state.queens.iter().collect())
    }

    /// The region of each square, numbered in the order of their first queens. `None` if the paths
    /// have cut some stars off.
    pub fn regions(&self, queens: &[usize], random: &mut Xoshiro256PlusPlus) -> Option<Vec<usize>> {
        let mut owners: Vec<Option<usize>> = vec![None; self.neighbours.len()];
        for region in 0..self.n {
            let first = *queens.iter().find(|&&queen| owners[queen].is_none())?;
            owners[first] = Some(region);
            for _ in 1..self.stars {
                // The path to the nearest star is found by going backwards through the search.
                let tree = self.spread(&owners, region);
                let nearest =
                    tree.iter().position(|step| queens.binary_search(&step.to).is_ok())?;
                let mut end = tree[nearest].to;
                for step in tree[..=nearest].iter().rev() {
                    if step.to == end {
                        owners[end] = Some(region);
                        end = step.from;
                    }
                }
            }
        }
        // One region takes all that it can reach, and the others any pockets that are left.
        let largest = random.random_range(0..self.n as u32) as usize;
        for region in (largest..self.n).chain(0..largest) {
            self.spread(&owners, region).iter().for_each(|step| owners[step.to] = Some(region));
        }
        owners.into_iter().collect()
    }

    /// The steps of a breadth-first search from `region`, through the squares that have no owner.
    fn spread(&self, owners: &[Option<usize>], region: usize) -> Vec<Step> {
        let mut queue: VecDeque<usize> =
            owners.iter().positions(|&owner| owner == Some(region)).collect();
        let mut is_taken = owners.iter().map(Option::is_some).collect_vec();
        let mut tree = Vec::new();
        while let Some(from) = queue.pop_front() {
            for &to in &self.neighbours[from] {
                if !replace(&mut is_taken[to], true) {
                    tree.push(Step { from, to });
                    queue.push_back(to);
                }
            }
        }
        tree
    }
}

struct Step {
    from: usize,
    to: usize,
}
