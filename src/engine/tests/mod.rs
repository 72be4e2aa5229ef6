//! The engines that only `auto` can reach, each by itself against the backtracker, which the
//! integration tests hold to brute force.

mod general;

use itertools::iproduct;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::branch::{Aim, BranchAndBound, Leaves};
use super::pairs::Pairs;
use super::relaxation::Sense;
use super::{Masks, backtrack, deduction, search, sweep};
use crate::board::{Problem, Rule, region_labels};
use crate::context::{Context, Counting, Record, Visit, counted, first_of};
use crate::error::Halt;
use crate::model::Model;
use crate::runtime::{Budget, Stop};

fn count(engine: impl FnOnce(&mut u128) -> Counting) -> u128 {
    let mut found = 0;
    engine(&mut found).map(|_| found).unwrap()
}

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
    let record = Record::default();
    let all = Budget::UNLIMITED;
    let cx = &Context::new(&stop, &record);
    let packing = |model: &Model| model.constraints(&stop).unwrap().as_packing().unwrap();
    let leaves = Some(Leaves { max_squares: 12, solve: search::settle });
    for problem in problems(&[3, 6, 8, 10, 12], &[1.0, 2.0, 3.0, 5.0, 12.0], 12) {
        let model = Model::new(problem.clone());
        let first =
            first_of(|visit| backtrack::list(cx, model.as_open_board().unwrap(), all, visit));
        let expected = first.unwrap().answer.map(|_| true);
        for (aim, leaves) in [(Aim::Find, None), (Aim::Refute, None), (Aim::Refute, leaves)] {
            let engine = BranchAndBound { aim, sense: Sense::Most, budget: all, leaves };
            let found = engine.solve(cx, &packing(&model), None).unwrap().answer;
            assert_eq!(found.map(|queens| problem.check(&queens).is_ok()), expected, "{problem:?}");
        }
    }
    let board = packing(&Model::new(Problem::builder(30).build().unwrap()));
    let starved = BranchAndBound::new(Aim::Refute, Sense::Most, Budget::nanoseconds(8));
    assert!(matches!(starved.solve(cx, &board, None), Err(Halt::Stopped(_))));
}

#[test]
fn counters_agree_with_the_backtracker() {
    let stop = Stop::default();
    let record = Record::default();
    let cx = &Context { threads: 2, ..Context::new(&stop, &record) };
    let problems = [
        problems(&[1, 2, 5, 9], &[3.0, 9.0], 9),
        problems(&[10, 11], &[4.0], 11),
        problems(&[20, 64, 70], &[2.0], 3),
        problems(&[11, 12], &[12.0], 4),
    ];
    for problem in problems.concat() {
        let model = Model::new(problem.clone());
        let board = model.as_plain_board().unwrap();
        let squares = model.constraints(&stop).unwrap();
        let list = |visit: Visit<'_>| backtrack::list(cx, *board, Budget::UNLIMITED, visit);
        let expected = count(|found| counted(found, list));
        let swept = Masks::new(board).map(|masks| count(|found| sweep::count(cx, &masks, found)));
        let paired = Pairs::new(board).map(|pairs| count(|found| pairs.count(cx, found)));
        // An engine must take every problem that is within its limits, so no refusal goes unseen.
        let n = problem.n();
        let add = problem.to_add();
        assert_eq!(swept, (n <= 64 && !problem.is_overfull()).then_some(expected), "{problem:?}");
        assert_eq!(paired, (add <= 2).then_some(expected), "{problem:?}");
        assert_eq!(count(|found| search::count(cx, squares, found)), expected, "{problem:?}");
    }
}

#[test]
fn deduction_loses_no_solution() {
    let stop = Stop::default();
    let record = Record::default();
    let cx = &Context::new(&stop, &record);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1850);
    let mut solvable = 0;
    let mut refuted = 0;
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
        let board = Model::new(problem.clone()).constraints(&stop).unwrap().clone();
        let dead = deduction::dead_squares(cx, &board.adding(Some(board.capacity())));
        let [all, left] = [problem.clone(), problem.barring(dead.clone())].map(|problem| {
            let model = Model::new(problem.adding(board.capacity()));
            count(|found| search::count(cx, model.constraints(&stop)?, found))
        });
        assert_eq!(left, all, "{problem:?}");
        *(if all == 0 { &mut refuted } else { &mut solvable }) += usize::from(!dead.is_empty());
    }
    assert!(solvable > 200 && refuted > 200, "{solvable} {refuted}");
}
