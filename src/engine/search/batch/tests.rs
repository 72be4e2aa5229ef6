//! The batch search against its plain twin, a brute force, on each instruction set.

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{Problem, Square};
use crate::model::{Model, Packing};
use crate::runtime::Stop;
use crate::runtime::simd::{Portable, Vectorised, with_each};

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

/// A board, and the steps that its search is taken to have made already.
#[derive(Clone, Copy)]
struct Counting<'a>(&'a Packing, u64);

impl Vectorised for Counting<'_> {
    /// `None` if the board is past the limits of a subtree.
    type Output = Option<u64>;

    fn with(self, simd: impl Simd) -> Option<u64> {
        let board = self.0.as_lines().unwrap();
        let mut solutions = 0;
        let mut search = BatchSearch { simd, board, workspace: None, weights: None, steps: self.1 };
        let flow = search.explore(board.groups().all(), &mut |step| {
            solutions += step.solutions;
            ControlFlow::Continue(())
        })?;
        assert!(flow.is_continue());
        Some(solutions)
    }
}

/// The count, which must be the same on every instruction set, and with or without line weights.
fn count(board: &Packing) -> Option<u64> {
    let results = [0, STEPS_BEFORE_WEIGHING].map(|steps| with_each(Counting(board, steps)));
    results.concat().into_iter().all_equal_value().unwrap()
}

#[test]
fn counts_as_brute_force_does() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solvable = Vec::new();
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
fn the_weights_add_exactly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut verdicts = Vec::new();
    for (n, most) in iproduct!([1, 2, 5, 16], [0, 1, 2, 3, 16, 255, 256]) {
        let packing = board(iproduct!(0..n, 0..n));
        let board = packing.as_lines().unwrap();
        let groups = packing.groups();
        let subtree = Subtree::new(board, groups.all()).unwrap();
        let weight = |line| random.random_range(if line < 2 * n { -most } else { 0 }..=most);
        let weights = (0..groups.count()).map(weight).collect_vec();
        // Each bit of these words says whether a line is open in one node.
        let mut often = |_| random.random::<u64>() | random.random::<u64>();
        let open = (0..groups.count()).map(|_| std::array::from_fn(&mut often)).collect_vec();
        let mut planes = Planes::new(Portable.plane([0; PLANE_WORDS]));
        for line in subtree.straight().iter().chain(subtree.diagonals()) {
            planes[line.slot] = Portable.plane(open[line.on_board]);
        }
        tightest::mark_free(&subtree, &mut planes);
        let heavy = WeightTest::new(&subtree, &weights).heavy_enough(&mut planes);
        for (word, bit) in iproduct!(0..PLANE_WORDS, 0..64) {
            let is_open = |line: usize| open[line][word] >> bit & 1 == 1;
            let is_free = |&square: &u32| groups.of(square).iter().all(|&line| is_open(line as _));
            let is_live = |line| groups.members(line).iter().any(is_free);
            let counts = |&line: &usize| if line < 2 * n { is_open(line) } else { is_live(line) };
            let sum: i32 = (0..groups.count()).filter(counts).map(|line| weights[line]).sum();
            assert_eq!(heavy.words()[word] >> bit & 1 == 1, *verdicts.push_mut(sum >= 0));
        }
    }
    assert!(
        [true, false].iter().all(|kind| verdicts.iter().filter(|&is| is == kind).count() > 1000)
    );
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
