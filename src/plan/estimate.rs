//! Estimates how long the two counters of a full board would take, in nanoseconds of one thread.
//!
//! The size of a search tree comes from random probes, as in Knuth's "Estimating the efficiency of
//! backtrack programs" (1975). A probe walks from the root to a leaf. If it had 5, 3 and 2 choices
//! on its way, it guesses that those levels have 5, 15 and 30 nodes. The mean of such guesses is
//! the true size.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::engine::meet_in_middle::Layout;
use crate::model::Packing;

const PROBES: usize = 64;

/// The costs of a node of the search, and for meeting in the middle those of a job, of a placement
/// of one half, and of a pair of placements. They are fitted to timings of random boards.
const NODE: f64 = 6.0;
const JOB: f64 = 700.0;
const HALF: f64 = 4.0;
const PAIR: f64 = 0.003;

/// The numbers of the row, the column and the two diagonals of a free square.
type Lines = [usize; 4];

/// What one probe guesses of a tree.
#[derive(Default)]
struct Guess {
    nodes: f64,
    solutions: f64,
}

pub fn search(board: &Packing) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let squares = squares(board);
    let guesses = (0..PROBES).map(|_| probe(squares.clone(), board.add(), &mut random));
    NODE * guesses.map(|guess| guess.nodes).sum::<f64>() / PROBES as f64
}

/// Each probe draws one job: a way to share the rows between the western and the eastern columns.
pub fn meeting_in_middle(board: &Packing, layout: &Layout) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let squares = squares(board);
    let half = board.add() / 2;
    let mut rows = board.groups().family(0).collect_vec();
    let by_column = squares.iter().zip(board.squares()).sorted_by_key(|(_, square)| square.col);
    let cols = by_column.map(|(lines, _)| lines[1]).dedup().collect_vec();
    if rows.len() != board.add() || cols.len() != board.add() {
        return f64::INFINITY;
    }

    let mut placements = [0.0; 2];
    for _ in 0..PROBES {
        rows.shuffle(&mut random);
        for (side, start) in [0, board.add() - half].into_iter().enumerate() {
            let own = start..start + half;
            let is_in_half = |lines: &&Lines| {
                rows[own.clone()].contains(&lines[0]) && cols[own.clone()].contains(&lines[1])
            };
            let in_half = squares.iter().filter(is_in_half).copied().collect();
            placements[side] += probe(in_half, half, &mut random).solutions / PROBES as f64;
        }
    }
    let [west, east] = placements;
    layout.jobs() * (JOB + HALF * (west + east) + PAIR * west * east)
}

fn squares(board: &Packing) -> Vec<Lines> {
    let lines = |groups: &[u32]| std::array::from_fn(|family| groups[family] as usize);
    board.groups().memberships().map(lines).collect()
}

/// Places `queens` at random, each on the row or the column that has the fewest `free` squares.
fn probe(mut free: Vec<Lines>, queens: usize, random: &mut Xoshiro256PlusPlus) -> Guess {
    let mut guess = Guess::default();
    let mut width = 1.0;
    let mut counts = vec![0_usize; free.iter().map(|lines| lines[1] + 1).max().unwrap_or(0)];
    for missing in (1..=queens).rev() {
        counts.fill(0);
        for lines in &free {
            counts[lines[0]] += 1;
            counts[lines[1]] += 1;
        }
        let live = || counts.iter().positions(|&count| count > 0);
        let tightest =
            live().min_by_key(|&line| counts[line]).filter(|_| live().count() == 2 * missing);
        let choices = free
            .iter()
            .filter(|lines| tightest.is_some_and(|line| lines[..2].contains(&line)))
            .collect_vec();
        let Some(&&queen) = choices.choose(random) else { return guess };

        width *= choices.len() as f64;
        guess.nodes += width;
        free.retain(|lines| lines.iter().zip(queen).all(|(&own, taken)| own != taken));
    }
    Guess { solutions: width, ..guess }
}
