//! The engines that only `auto` can reach, each by itself against the backtracker, which the
//! integration tests hold to brute force.

use itertools::iproduct;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::backtrack::Backtrack;
use super::branch::{Aim, BranchAndBound};
use super::formula::Formula;
use super::search::Search;
use super::sweep::Sweep;
use super::{Algorithm, Context, deduction};
use crate::board::{Problem, Rule, region_labels};
use crate::model::Model;
use crate::result::{Count, Verdict};
use crate::runtime::Stop;

/// Boards with each number of queens. About `free` squares of a row are not blocked.
fn problems(sides: &[usize], free: &[f64], most: usize) -> Vec<Problem> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1850);
    let mut problems = Vec::new();
    for (&n, free, round) in iproduct!(sides, free, 0..6) {
        let queen = (round == 1).then(|| (random.random_range(0..n), 0));
        let sums = (round == 2).then(|| (1..2 * n - 1).step_by(2));
        let mirrored = |(row, col)| [(row, col), (row, if round == 3 { n - 1 - col } else { col })];
        let blocked = iproduct!(0..n, 0..n)
            .filter(|&square| Some(square) != queen && random.random::<f64>() * n as f64 > *free);
        let draft = Problem::builder(n).queens(queen).blocked(blocked.flat_map(mirrored));
        let draft = draft.excluded_sums(sums.into_iter().flatten());
        problems.extend((1..=n.min(most)).map(|add| draft.clone().to_add(add).build().unwrap()));
    }
    problems
}

#[test]
fn branch_and_bound_agrees_with_the_backtracker() {
    let stop = Stop::default();
    let cx = Context::new(&stop, 1, 0);
    let leaves = Some((&Search(u64::MAX) as _, 12));
    let engines = [
        BranchAndBound::new(Aim::Find, u64::MAX),
        BranchAndBound::new(Aim::Refute, u64::MAX),
        BranchAndBound { leaves, ..BranchAndBound::new(Aim::Refute, u64::MAX) },
    ];
    for problem in problems(&[3, 6, 8, 10, 12], &[1.0, 2.0, 3.0, 5.0, 12.0], 12) {
        let model = Model::new(&problem);
        let expected = Backtrack(u64::MAX).solve(&cx, &model).unwrap().map(|_| true);
        for engine in &engines {
            let verdict = engine.solve(&cx, &model).unwrap();
            assert_eq!(
                verdict.map(|queens| problem.check(&queens).is_ok()),
                expected,
                "{problem:?}"
            );
        }
    }
    let problem = Problem::builder(30).build().unwrap();
    let verdict = BranchAndBound::new(Aim::Refute, 1).solve(&cx, &Model::new(&problem));
    assert_eq!(verdict.unwrap(), Verdict::Unknown);
}

#[test]
fn counters_agree_with_the_backtracker() {
    let stop = Stop::default();
    let cx = Context::new(&stop, 2, 0);
    let small = problems(&[1, 2, 5, 9], &[3.0, 9.0], 9);
    let wide = [
        problems(&[10, 11], &[4.0], 11),
        problems(&[20, 64, 70], &[2.0], 3),
        problems(&[11, 12], &[12.0], 4),
    ];
    for problem in small.iter().chain(wide.iter().flatten()) {
        let model = Model::new(problem);
        let expected = Backtrack(u64::MAX).count(&cx, &model).unwrap();
        for engine in [&Sweep as &dyn Algorithm, &Formula, &Search(0)] {
            if engine.admit(&cx, &model).is_ok() {
                assert_eq!(engine.count(&cx, &model).unwrap(), expected, "{problem:?}");
            }
        }
    }
}

#[test]
fn deduction_loses_no_solution() {
    let (stop, mut random) = (Stop::default(), Xoshiro256PlusPlus::seed_from_u64(1850));
    let cx = Context::new(&stop, 1, 0);
    let (mut solvable, mut refuted) = (0, 0);
    for (n, rule, round) in iproduct!(4..=8_usize, Rule::ALL, 0..100) {
        // Each square goes to the nearest of some centres.
        let centres: Vec<_> =
            (0..n + round % 2).map(|_| [(); 2].map(|()| random.random_range(0..n))).collect();
        let region = |row: usize, col: usize| {
            let distance =
                |&at: &usize| row.abs_diff(centres[at][0]) + col.abs_diff(centres[at][1]);
            region_labels().nth((0..centres.len()).min_by_key(distance).unwrap()).unwrap()
        };
        let rows = (0..n).map(|row| (0..n).map(|col| region(row, col)).collect::<String>());
        let blocked = iproduct!(0..n, 0..n).filter(|_| random.random_ratio(round as u32 % 3, 6));
        let problem = Problem::with_regions(rows).rule(rule).blocked(blocked).build().unwrap();
        let model = Model::new(&problem);
        let board = model.groups(&stop).unwrap();
        let model = model.adding(board.capacity());
        let left = deduction::prune(&cx, board, model.add());
        let is_smaller = left.squares().len() < board.squares().len();
        let expected = Search(0).count(&cx, &model).unwrap();
        assert_eq!(Search(0).count(&cx, &model.narrowed(left)).unwrap(), expected, "{problem:?}");
        *(if expected == Count::Complete(0) { &mut refuted } else { &mut solvable }) +=
            usize::from(is_smaller);
    }
    assert!(solvable > 200 && refuted > 200, "{solvable} {refuted}");
}
