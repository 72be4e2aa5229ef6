//! Every engine and encoding against brute force.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::iproduct;
use proptest::prelude::*;
use queensat::{AtMostOne, Cardinality, Count, Engine, Error, Fault, Options, Outcome, Problem};

use crate::common::{brute_force, free_squares, listed, problems, seeded, subsets, wide_problems};

fn complete_engines() -> Vec<Options> {
    let plain = |engine| Options::default().engine(engine);
    vec![
        plain(Engine::Auto),
        plain(Engine::Sat),
        plain(Engine::Sat).seed(7),
        plain(Engine::Backtrack),
        plain(Engine::Search).jobs(1),
        plain(Engine::Search).jobs(3).seed(7),
    ]
}

fn encodings() -> Vec<Options> {
    let amos =
        [AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Commander, AtMostOne::Product];
    iproduct!(amos, [Cardinality::Auto, Cardinality::Rows, Cardinality::Cells])
        .map(|(amo, cardinality)| Options::default().amo(amo).cardinality(cardinality))
        .collect()
}

fn agrees_with_brute_force(problem: &Problem, contestants: &[Options]) {
    let expected = brute_force(problem);
    let total = expected.len() as u128;
    for options in contestants {
        match queensat::solve(problem, options).unwrap() {
            Outcome::Solved(added) => {
                assert!(expected.iter().any(|one| one == added.squares()), "{options:?}")
            }
            outcome => assert_eq!((outcome, total), (Outcome::Impossible, 0), "{options:?}"),
        }
        let first = queensat::solve(problem, &options.clone().first(true)).unwrap();
        assert_eq!(
            first.placement().map(|added| added.squares()),
            expected.first().map(Vec::as_slice),
            "{options:?}"
        );
        assert_eq!(listed(problem, options), expected, "{options:?}");
        assert_eq!(
            queensat::count(problem, options).unwrap(),
            Count::Complete(total),
            "{options:?}"
        );
        let up_to_two = if total < 2 { Count::Complete(total) } else { Count::Limit(2) };
        assert_eq!(
            queensat::count(problem, &options.clone().limit(2)).unwrap(),
            up_to_two,
            "{options:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn engines_on_small_boards(problem in problems(1..=8)) {
        agrees_with_brute_force(&problem, &complete_engines());
    }

    #[test]
    fn encodings_on_small_boards(problem in problems(1..=7)) {
        agrees_with_brute_force(&problem, &encodings());
    }

    #[test]
    fn engines_on_wide_boards(problem in wide_problems()) {
        agrees_with_brute_force(&problem, &complete_engines());
    }

    #[test]
    fn repair_solves_what_can_be_solved_and_never_says_impossible(problem in prop_oneof![problems(1..=8), wide_problems()]) {
        let outcome = queensat::solve(&problem, &Options::default().engine(Engine::Repair)).unwrap();
        prop_assert_ne!(&outcome, &Outcome::Impossible);
        prop_assert_eq!(outcome.placement().is_some(), !brute_force(&problem).is_empty());
    }

    #[test]
    fn the_maximum_is_that_of_brute_force(problem in prop_oneof![problems(1..=7), wide_problems()]) {
        let free = free_squares(&problem);
        let most = (0..=problem.n() - problem.queens().len()).rfind(|&add| !subsets(&free, add).is_empty()).unwrap();
        for options in complete_engines() {
            let maximum = queensat::maximize(&problem, &options).unwrap();
            prop_assert_eq!((maximum.placement.squares().len(), maximum.at_most), (most, most), "{:?}", options);
        }
        let repaired = queensat::maximize(&problem, &Options::default().engine(Engine::Repair)).unwrap();
        prop_assert!(repaired.placement.squares().len() == most && repaired.at_most >= most);
    }
}

#[test]
fn the_one_call_form_adds_queens() {
    let flat = queensat::add_queens(&[3, 20], &[5, 41], 14).unwrap().unwrap();
    let added: Vec<_> = flat.chunks(2).map(|pair| (pair[0], pair[1]).into()).collect();
    let problem = Problem::builder(50).queens([(3, 5), (20, 41)]).to_add(14).build().unwrap();
    assert_eq!(problem.check(&added).unwrap().squares(), added);
    assert_eq!(queensat::add_queens(&[], &[], 0).unwrap(), Some(vec![]));
    assert_eq!(queensat::add_queens(&[0], &[0], 50).unwrap(), None);
    assert!(matches!(
        queensat::add_queens(&[0], &[], 1),
        Err(Error::Problem(Fault::UnequalLists { .. }))
    ));
    assert!(matches!(
        queensat::add_queens(&[50], &[0], 1),
        Err(Error::Problem(Fault::OffBoard { .. }))
    ));
}

#[test]
fn a_huge_board_takes_a_few_queens_and_refuses_too_many() {
    let board = Problem::builder(1_000_000).queens([(0, 1), (5, 999_999)]);
    for options in [Engine::Auto, Engine::Sat, Engine::Backtrack]
        .map(|engine| Options::default().engine(engine))
    {
        let solve =
            |add| queensat::solve(&board.clone().to_add(add).build().unwrap(), &options).unwrap();
        assert_eq!(solve(16).placement().map(|added| added.squares().len()), Some(16));
        assert_eq!(solve(usize::MAX), Outcome::Impossible);
    }
}

/// The narrowed formulas see only the first rows, where every free square is in one column.
#[test]
fn a_failed_narrowed_formula_is_not_impossible() {
    let blocked = iproduct!(0..8, 1..12);
    let problem = Problem::builder(12).blocked(blocked).to_add(3).build().unwrap();
    assert!(
        queensat::solve(&problem, &Options::default().engine(Engine::Sat))
            .unwrap()
            .placement()
            .is_some()
    );
}

#[test]
fn a_stopped_run_is_unknown() {
    let problem = Problem::builder(26).build().unwrap();
    for options in complete_engines() {
        for stopped in [
            options.clone().timeout(Duration::from_millis(30)),
            options.clone().cancel_on(Arc::new(AtomicBool::new(true))),
        ] {
            assert!(
                matches!(queensat::count(&problem, &stopped).unwrap(), Count::Unknown(_)),
                "{stopped:?}"
            );
        }
    }
    // Thirty queens in twenty-nine columns, which a counter over squares cannot see.
    let pigeons = Problem::builder(30).blocked((0..30).map(|row| (row, 0))).build().unwrap();
    let options =
        Options::default().cardinality(Cardinality::Cells).timeout(Duration::from_millis(200));
    assert_eq!(queensat::solve(&pigeons, &options).unwrap(), Outcome::Unknown);
}
