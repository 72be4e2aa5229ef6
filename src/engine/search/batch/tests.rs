//! The batch search against its plain twin, a brute force, on each instruction set.

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{Problem, Square};
use crate::model::{Model, Packing};
use crate::runtime::Stop;
use crate::runtime::simd::{Vectorised, with_each};

fn board(squares: impl Iterator<Item = (usize, usize)>) -> Packing {
    let model = Model::new(Problem::builder(1000).build().unwrap());
    let constraints = model.restricted_to(squares.map(Square::from).collect(), &Stop::default());
    constraints.unwrap().as_packing().unwrap()
}

/// The ways to fill the rows from `row` on, given the lines that are `taken`.
fn brute_force(board: Lines<'_>, row: usize, taken: u128) -> u64 {
    if row == board.along(Direction::Row).end {
        return 1;
    }
    let lines =
        |&square: &u32| board.of_squares()[square as usize].iter().map(|line| 1 << line).sum();
    let free =
        board.groups().members(row).iter().map(lines).filter(|lines: &u128| lines & taken == 0);
    free.map(|lines| brute_force(board, row + 1, taken | lines)).sum()
}

#[derive(Clone, Copy)]
struct Counting<'a>(&'a Packing);

impl Vectorised for Counting<'_> {
    /// `None` if the board is past the limits of a subtree.
    type Output = Option<u64>;

    fn with(self, simd: impl Simd) -> Option<u64> {
        let (board, mut solutions) = (self.0.as_lines().unwrap(), 0);
        let mut search = BatchSearch { simd, board, workspace: None };
        let flow = search.explore(board.groups().all(), &mut |step| {
            solutions += step.solutions;
            ControlFlow::Continue(())
        })?;
        assert!(flow.is_continue());
        Some(solutions)
    }
}

fn count(board: &Packing) -> Option<u64> {
    with_each(Counting(board)).into_iter().all_equal_value().unwrap()
}

#[test]
fn counts_as_brute_force_does() {
    let (mut random, mut solvable) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for (n, tenths, _) in iproduct!(1..=12, 5..=10, 0..4) {
        let board = board(iproduct!(0..n, 0..n).filter(|_| random.random_ratio(tenths, 10)));
        if board.groups().family(1) == (n..2 * n) {
            let expected = brute_force(board.as_lines().unwrap(), 0, 0);
            assert_eq!(count(&board), Some(expected), "{:?}", board.squares());
            solvable.push(expected > 0);
        }
    }
    assert!([true, false].iter().all(|kind| solvable.iter().filter(|&is| is == kind).count() > 50));
}

#[test]
fn a_subtree_takes_boards_up_to_its_limits() {
    let fits =
        |board: Packing| Subtree::new(board.as_lines().unwrap(), board.groups().all()).is_some();
    let apart = |queens: usize| board((0..queens).map(|row| (row, 2 * row)));
    assert!(fits(board(iproduct!(0..16, 0..16))));
    assert!(!fits(board(iproduct!(0..1, 0..17))));
    // The one solution of 32 queens closes all 128 lines.
    assert_eq!([32, 33].map(|queens| count(&apart(queens))), [Some(1), None]);
}
