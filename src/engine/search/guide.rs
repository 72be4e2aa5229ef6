//! Guided dives, which look for a solution where solutions are likely to be.
//!
//! On a large board, a depth-first search can spend all its time below one bad early choice. A
//! *dive* is one quick randomised descent from the root, which tries to make good choices instead.
//!
//! Each free square has a *share* of a queen, which is a fair guess at the fraction of the
//! solutions that use it. The shares come from Sinkhorn scaling, also called iterative proportional
//! fitting. They start equal. A *sweep* then goes through the four directions, and scales each line
//! so that its shares add up to 1, or to at most 1 if it may stay empty. For example, a row with
//! the shares 1, 1 and 2 gets 0.25, 0.25 and 0.5. Repeated sweeps spread the missing queens over
//! the free squares as evenly as the lines allow.
//!
//! A dive draws each queen by those shares, rescales, and searches what is left once that is small.
//! Dives only ever find solutions: a dive that fails cuts no branch of the complete search.
//!
//! Work is measured in *pauses*. One is the time between two pauses of the [`Walk`], about 0.1 ms.

use std::ops::ControlFlow;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::cursor::Cursor;
use super::position::Move;
use super::walk::Walk;
use crate::board::Direction;
use crate::context::break_if;
use crate::model::Lines;

/// The number of sweeps at the root. Their result is kept for every dive.
const ROOT_SWEEPS: usize = 64;
/// The number of sweeps after each queen.
const SWEEPS: usize = 3;
/// Once at most this many squares are free, a dive ends in a search.
const SEARCH_SQUARES: usize = 150;
/// The budget of the search that ends a dive, in pauses.
const SEARCH_PAUSES: u64 = 8;
/// A sweep over this many squares takes about one pause.
const SWEPT_IN_A_PAUSE: f64 = 16_000.0;

#[derive(Clone)]
struct Shares {
    /// The free squares, each with its lines and its share of a queen.
    squares: Vec<(u32, [u32; 4], f32)>,
    /// For each line that may stay empty, the product of its scalings so far. It is kept at most 1,
    /// so such a line can undo an earlier scaling down, but is never pushed up towards a queen.
    factors: Vec<f32>,
}

pub struct Guide<'a> {
    board: Lines<'a>,
    /// For each direction, whether all its lines must get a queen.
    required: [bool; 4],
    /// The shares at the root, once the first dive has worked them out.
    root: Option<Shares>,
    /// Scratch space for [`Self::scale`]: each line's total share, and then the factor to scale it
    /// by.
    loads: Vec<f32>,
    random: Xoshiro256PlusPlus,
    /// The work so far, in pauses of the search.
    pub spent: f64,
}

impl<'a> Guide<'a> {
    pub fn new(board: Lines<'a>, random: Xoshiro256PlusPlus) -> Self {
        let required = Direction::ALL.map(|direction| board.along(direction).len() == board.add());
        let loads = vec![0.0; board.groups().count()];
        Self { board, required, root: None, loads, random, spent: 0.0 }
    }

    /// Makes one dive from `position`, which must be the root, and is left as it was. Breaks if the
    /// visitor of `walk` has had enough solutions.
    pub fn dive(&mut self, position: &mut dyn Cursor, walk: &mut Walk<'_>) -> ControlFlow<()> {
        let mut shares = match self.root.clone() {
            Some(shares) => shares,
            None => {
                let numbered = (0..).zip(self.board.of_squares());
                let squares = numbered.map(|(square, &lines)| (square, lines, 1.0)).collect();
                let mut shares = Shares { squares, factors: vec![1.0; self.loads.len()] };
                self.update(&mut shares, position, ROOT_SWEEPS, walk);
                self.root.insert(shares).clone()
            }
        };
        let mut depth = 0;
        let mut alive = true;
        let is_high = |shares: &Shares| shares.squares.len() > SEARCH_SQUARES;
        while alive && is_high(&shares) && position.missing() > 0 && !(walk.must_stop)(0) {
            alive = self.step(&shares, position);
            if alive {
                depth += 1;
                self.update(&mut shares, position, SWEEPS, walk);
            }
        }
        let before = walk.effort;
        let ending = alive.then(|| position.explore(walk, SEARCH_PAUSES * position.pace()));
        self.spent += 0.01 + (walk.effort - before) as f64 / position.pace() as f64;
        (0..depth).for_each(|_| position.undo());
        break_if(ending == Some(ControlFlow::Break(Ok(()))))
    }

    /// Draws moves of the line that the search would branch on, by their shares, until one is no
    /// dead end, and plays it. Returns `false` if they all are.
    fn step(&mut self, shares: &Shares, position: &mut dyn Cursor) -> bool {
        let share = |Move(step): Move| {
            let found = shares.squares.binary_search_by_key(&step, |&(square, ..)| square);
            found.ok().map(|at| shares.squares[at].2)
        };
        let moves = position.moves(0).unwrap_or_default();
        let taken: f32 = moves.iter().filter_map(|&step| share(step)).sum();
        // Cubing the shares favours the likely squares, and still lets the dives differ. The move
        // that leaves the line empty has no square, and gets the share that the squares leave over.
        let odds = |step| share(step).unwrap_or(1.0 - taken).clamp(1e-4, 1e4).powi(3);
        let mut moves: Vec<(Move, f32)> =
            moves.into_iter().map(|step| (step, odds(step))).collect();
        while !moves.is_empty() {
            let mut draw =
                self.random.random::<f32>() * moves.iter().map(|&(_, odds)| odds).sum::<f32>();
            let drawn = moves.iter().position(|&(_, odds)| {
                draw -= odds;
                draw < 0.0
            });
            let (step, _) = moves.swap_remove(drawn.unwrap_or(0));
            if position.play(step) {
                return true;
            }
        }
        false
    }

    /// Drops the squares that are no longer free, and rescales the others.
    fn update(
        &mut self,
        shares: &mut Shares,
        position: &dyn Cursor,
        sweeps: usize,
        walk: &Walk<'_>,
    ) {
        shares.squares.retain(|&(square, ..)| position.is_free(square));
        for _ in (0..sweeps).take_while(|_| sweeps == SWEEPS || !(walk.must_stop)(0)) {
            self.spent += shares.squares.len() as f64 / SWEPT_IN_A_PAUSE;
            if !self.required.contains(&true) {
                // No direction fixes the total of the shares, so it is scaled to the number of
                // missing queens.
                let scale = position.missing() as f32
                    / shares.squares.iter().map(|square| square.2).sum::<f32>().max(1e-9);
                shares.squares.iter_mut().for_each(|square| square.2 *= scale);
            }
            for direction in
                [Direction::Sum, Direction::Difference, Direction::Column, Direction::Row]
            {
                self.scale(shares, direction);
            }
        }
    }

    /// Scales each line of one direction towards a total of one queen.
    fn scale(&mut self, shares: &mut Shares, direction: Direction) {
        let lines = self.board.along(direction);
        let which = direction as usize;
        self.loads[lines.clone()].fill(0.0);
        for (_, lines, share) in &shares.squares {
            self.loads[lines[which] as usize] += share;
        }
        for line in lines {
            let exact = 1.0 / self.loads[line].clamp(1e-6, 1e6);
            // Over-relaxation, which raises the factor to the power 1.5, converges several times
            // faster. The rows come last in a sweep, and are scaled exactly.
            let overshoot = if direction == Direction::Row { 1.0 } else { exact.clamp(0.25, 4.0) };
            let mut change = exact * overshoot.sqrt();
            if !self.required[which] {
                change = change.min(1.0 / shares.factors[line]);
                shares.factors[line] = (shares.factors[line] * change).max(1e-20);
            }
            self.loads[line] = change;
        }
        for (_, lines, share) in &mut shares.squares {
            *share = (*share * self.loads[lines[which] as usize]).clamp(1e-20, 1e6);
        }
    }
}
