use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::planes::Slot;
use super::*;
use crate::board::Square;
use crate::runtime::simd::{PLANE_BITS, Portable, Vectorised, transpose, with_each};

/// A board without a few random squares, and with all its rows and columns.
fn random_board(n: usize, random: &mut Xoshiro256PlusPlus) -> Groups {
    loop {
        let squares = iproduct!(0..n, 0..n).filter(|_| random.random_ratio(9, 10));
        let board = plain(squares.map(Square::from).collect());
        if board.lines(Direction::Column) == (n..2 * n) {
            return board;
        }
    }
}

/// `board` without the diagonal of a random square, if all its rows and columns are left.
fn tighter(board: &Groups, random: &mut Xoshiro256PlusPlus) -> Option<Groups> {
    let gone = board.lines_of().choose(random)?[random.random_range(2..4)];
    let kept = board.squares().iter().zip(board.lines_of()).filter(|(_, own)| !own.contains(&gone));
    let tighter = plain(kept.map(|(&square, _)| square).collect());
    (tighter.lines(Direction::Column) == board.lines(Direction::Column)).then_some(tighter)
}

fn whole(board: &Groups) -> Vec<u32> {
    (0..board.squares().len() as u32).collect()
}

/// The ways to fill the rows from `row` on, given the lines that are `taken`.
fn brute_force(board: &Groups, row: usize, taken: u128) -> u64 {
    if row == board.lines(Direction::Row).end {
        return 1;
    }
    let lines =
        |&square: &u32| board.lines_of()[square as usize].iter().map(|line| 1 << line).sum();
    let free = board.members(row).iter().map(lines).filter(|lines: &u128| lines & taken == 0);
    free.map(|lines| brute_force(board, row + 1, taken | lines)).sum()
}

const PAST_CUTS: u64 = 1 << 40;

#[derive(Clone, Copy)]
struct Counting<'a> {
    board: &'a Groups,
    weighed: bool,
}

impl Vectorised for Counting<'_> {
    /// The solutions, and the nodes that the weights cut.
    type Output = (u64, u64);

    fn with(self, simd: impl Simd) -> (u64, u64) {
        let steps = if self.weighed { STEPS_BEFORE_WEIGHING } else { 0 };
        // With such a record, the weights are never put aside.
        let record = Record { steps, cuts: PAST_CUTS, ..Record::default() };
        let mut batch =
            BatchSearch { simd, board: self.board, workspace: None, weights: None, record };
        let mut solutions = 0;
        let flow = batch.explore(&whole(self.board), &mut |step| {
            solutions += step.solutions;
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(flow, Some(ControlFlow::Continue(())));
        (solutions, batch.record.cuts - PAST_CUTS)
    }
}

/// Diagonals go one by one while a solution is left, so the boards become as tight as they can be.
#[test]
fn counts_as_brute_force_does_with_and_without_weights() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cut_and_solved = 0;
    for (n, _) in iproduct!(1..=12, 0..3) {
        let mut solvable = random_board(n, &mut random);
        for _ in 0..3 * n {
            let Some(board) = tighter(&solvable, &mut random) else { continue };
            let expected = brute_force(&board, 0, 0);
            for weighed in [false, true] {
                let results = with_each(Counting { board: &board, weighed });
                let (solutions, cuts) = *results.iter().all_equal_value().unwrap();
                assert_eq!(solutions, expected, "{:?}", board.squares());
                cut_and_solved += usize::from(cuts > 0 && solutions > 0);
            }
            if expected > 0 {
                solvable = board;
            }
        }
    }
    assert!(cut_and_solved > 30, "{cut_and_solved}");
}

#[test]
fn the_weights_add_exactly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut verdicts = Vec::new();
    for (n, most) in iproduct!([1, 2, 5, 16], [0, 1, 2, 3, 16, 255, 256]) {
        let board = random_board(n, &mut random);
        let subtree = Subtree::new(&board, &whole(&board)).unwrap();
        let straight = board.lines(Direction::Column).end;
        let weights = (0..board.count())
            .map(|line| random.random_range(if line < straight { -most..=most } else { 0..=most }))
            .collect_vec();
        let nodes = (0..PLANE_BITS).map(|_| random.random::<u128>() | random.random::<u128>());
        let nodes = nodes.collect_vec();

        let mut planes = Planes::new(Portable.plane([0; PLANE_WORDS]));
        for half in 0..2 {
            let word = |node: usize| (nodes[node] >> (64 * half)) as u64;
            let source = |i| Portable.plane(std::array::from_fn(|j| word(i * PLANE_WORDS + j)));
            transpose(&mut planes.lines()[half], source);
        }
        tightest::mark_free(&subtree, &mut planes);
        let heavy = WeightTest::new(&subtree, &weights).heavy_enough(&mut planes);
        assert_eq!((planes[Slot::NONE].count(), planes[Slot::ALL].not().count()), (0, 0));

        let numbered = subtree.straight().iter().chain(subtree.diagonals()).enumerate();
        for (i, node) in nodes.iter().enumerate() {
            let open = numbered.clone().filter(|(number, _)| node >> number & 1 == 1);
            let open = open.map(|(_, line)| line.on_board).collect_vec();
            let is_free = |&square: &u32| {
                board.lines_of()[square as usize]
                    .iter()
                    .all(|&line| open.contains(&(line as usize)))
            };
            let counted = open
                .iter()
                .filter(|&&line| line < straight || board.members(line).iter().any(is_free));
            let expected = counted.map(|&line| weights[line]).sum::<i32>() >= 0;
            assert_eq!(heavy.words()[i % PLANE_WORDS] >> (i / PLANE_WORDS) & 1 == 1, expected);
            verdicts.push(expected);
        }
    }
    assert!(verdicts.iter().filter(|&&heavy| !heavy).count() > 1000);
    assert!(verdicts.iter().filter(|&&heavy| heavy).count() > 1000);
}

#[test]
fn a_subtree_takes_boards_up_to_its_limits() {
    let fits = |squares: Vec<(usize, usize)>| {
        let board = plain(squares.into_iter().map(Square::from).collect());
        Subtree::new(&board, &whole(&board)).is_some()
    };
    let apart = |queens: usize| (0..queens).map(|row| (row, 2 * row)).collect_vec();
    assert!(fits(iproduct!(0..16, 0..16).collect()));
    assert!(!fits(iproduct!(0..1, 0..17).collect()));
    assert!(fits(apart(32)));
    assert!(!fits(apart(33)));

    // This one solution closes all 128 lines.
    let board = plain(apart(32).into_iter().map(Square::from).collect());
    assert!(
        with_each(Counting { board: &board, weighed: true }).iter().all(|&found| found == (1, 0))
    );
}

fn plain(squares: Vec<Square>) -> Groups {
    let problem = crate::Problem::builder(1000).build().unwrap();
    Groups::new(&problem, squares, &Default::default()).unwrap()
}
