//! Easy questions on large or odd boards. A wrong choice of method would not end.

use std::collections::HashSet;

use itertools::Itertools;
use queensat::{Count, Engine, Error, Method, Options, Outcome, Problem, Run, Square};

use crate::common::{all_squares, brute_force, free_squares, problems, sample, subsets};

fn only(n: usize, free: &HashSet<Square>) -> queensat::ProblemBuilder {
    Problem::builder(n).blocked(all_squares(n).filter(|square| !free.contains(square)))
}

fn count(problem: &Problem) -> Count {
    queensat::count(problem, &Options::default()).unwrap()
}

#[test]
fn huge_boards_that_are_plainly_impossible() {
    let n = 2301;
    let row = |row| (0..n).map(move |col| (row, col));
    let boards = [
        Problem::builder(n).blocked(row(700)),
        Problem::builder(n).blocked(row(9).map(|(col, row)| (row, col))),
        // Two rows whose only squares attack each other.
        Problem::builder(n).blocked(row(3).chain(row(5)).filter(|(row, col)| row != col)),
        Problem::builder(2 * n).excluded_sums((1..4 * n - 1).step_by(2)),
        Problem::builder(2 * n + 1).excluded_sums((1..4 * n).step_by(2)),
    ];
    for draft in boards {
        let outcome = queensat::solve(&draft.build().unwrap(), &Options::default());
        assert_eq!(outcome.unwrap(), Outcome::Impossible);
    }
}

#[test]
fn few_queens_follow_the_known_formulas() {
    let empty = |n, add| count(&Problem::builder(n).to_add(add).build().unwrap());
    assert_eq!(empty(100_000, 1), Count::Complete(10_000_000_000));
    assert_eq!(empty(5000, 2), Count::Complete(5000 * 4999 * 4998 * 14_999 / 6));
    // OEIS A047659.
    let three = |n: u128| n * (n - 2).pow(2) * (2 * n.pow(3) + 23 * n - 12 * n * n - 10) / 12;
    for n in [50, 64, 66] {
        assert_eq!(empty(n, 3), Count::Complete(three(n as u128)));
    }
}

#[test]
fn independent_parts_multiply() {
    // Pairs of neighbours, each on lines of its own but for the row that they share.
    let pairs = |count: usize| -> HashSet<Square> {
        (0..count).flat_map(|i| [Square::new(i, 3 * i), Square::new(i, 3 * i + 1)]).collect()
    };
    let board = |count, add| only(3 * count, &pairs(count)).to_add(add).build().unwrap();
    assert_eq!(count(&board(100, 100)), Count::Complete(1 << 100));
    assert_eq!(count(&board(100, 98)), Count::Complete(4950 << 98));
    assert!(matches!(
        queensat::count(&board(130, 130), &Options::default()),
        Err(Error::TooLarge(_))
    ));

    for squares in sample(proptest::collection::hash_set((0..30_usize, 0..30_usize), 12..18), 20) {
        let free = squares.into_iter().map(Square::from).collect();
        for add in 3..12 {
            let problem = only(30, &free).to_add(add).build().unwrap();
            assert_eq!(count(&problem), Count::Complete(brute_force(&problem).len() as u128));
        }
    }
}

#[test]
fn the_maximum_on_one_colour_is_proven() {
    let problem = Problem::builder(16).excluded_sums((1..31).step_by(2)).build().unwrap();
    let maximum = queensat::maximize(&problem, &Options::default()).unwrap();
    assert_eq!((maximum.at_most, maximum.is_proven()), (12, true));
}

#[test]
fn the_first_maximum_is_that_of_brute_force() {
    for problem in sample(problems(1..=6), 60) {
        let free = free_squares(&problem);
        let first = (0..=problem.n()).rev().find_map(|add| subsets(&free, add).into_iter().next());
        for engine in [Engine::Auto, Engine::Sat, Engine::Backtrack, Engine::Search] {
            let options = Options::default().engine(engine).first(true);
            let maximum = queensat::maximize(&problem, &options).unwrap();
            assert!(maximum.is_proven());
            assert_eq!(Some(maximum.placement.squares()), first.as_deref());
        }
    }
}

#[test]
fn a_few_classes_of_a_large_board() {
    let n = 90;
    let mut seen = Vec::new();
    let options = Options::default().unique(true).limit(5);
    let listed = queensat::list(&Problem::builder(n).build().unwrap(), &options, |added| {
        seen.push(added.squares().to_vec());
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(listed.unwrap(), Count::Limit(5));
    assert!(seen.iter().all_unique());
    for queens in seen {
        let turned = queens.iter().map(|queen| Square::new(queen.col, n - 1 - queen.row));
        let mirrored = queens.iter().map(|queen| Square::new(queen.row, n - 1 - queen.col));
        assert!(turned.sorted().ge(queens.clone()) && mirrored.sorted().ge(queens.clone()));
    }
    // Past the size at which classes are remembered, none is lost or repeated.
    let twelve = Problem::builder(12).build().unwrap();
    let report = Run::new(&twelve, &options.limit(10_000)).count().unwrap();
    assert_eq!((report.answer, report.method), (Count::Complete(1787), Method::Search));
}

#[test]
fn a_large_core_is_minimal_whatever_the_threads() {
    let kind = queensat::generate::Kind::Blocked { squares: 250, min_free: 3 };
    let boards = queensat::generate::Generator::new(kind, 18, 1).unwrap().flatten();
    let is_impossible = |problem: &Problem| {
        queensat::solve(problem, &Options::default()).unwrap() == Outcome::Impossible
    };
    for (problem, jobs) in boards.filter(is_impossible).take(3).cartesian_product([1, 2]) {
        let report =
            Run::new(&problem, &Options::default().explain(true).jobs(jobs)).solve().unwrap();
        let core = report.explanation.unwrap().core;
        assert!(is_impossible(&core));
        for fewer in core.blocked().iter().copied().combinations(core.blocked().len() - 1) {
            assert!(!is_impossible(&Problem::builder(18).blocked(fewer).build().unwrap()));
        }
    }
}
