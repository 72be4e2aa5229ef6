//! Rules, variants and side constraints together, on boards that are too large for brute force.

use itertools::{Itertools, iproduct};
use queensat::sat::Verdict;
use queensat::{
    Count, Engine, Error, Method, Options, Outcome, Problem, ProblemBuilder, Rule, Run, Shape,
    Square,
};

use crate::common::all_squares;

fn dark(n: usize) -> impl Iterator<Item = Square> {
    all_squares(n).filter(|square| (square.row + square.col) % 2 == 0)
}

/// The middle square of each block of three by three is a wall.
fn walled(n: usize) -> ProblemBuilder {
    let walls = all_squares(n).filter(|square| square.row % 3 == 1 && square.col % 3 == 1);
    Problem::builder(n).rule(Rule::Walls).blocked(walls)
}

/// Impossible problems, each with the method that should see why.
pub fn impossible() -> Vec<(Problem, Method)> {
    let rows = |wanted: std::ops::Range<usize>| {
        all_squares(20).filter(move |square| wanted.contains(&square.row))
    };
    let loose = || Problem::builder(20).may_attack(true);
    let drafts = [
        (Problem::builder(15).stars(4).to_add(57), Method::Bound),
        (
            Problem::builder(20).dominate(true).blocked([(0, 0)]).may_attack(true).to_add(5),
            Method::Bound,
        ),
        (Problem::builder(20).rule(Rule::Touch).dominate(true).to_add(8), Method::Bound),
        (loose().constraint(rows(0..3), 9..).constraint(rows(5..9), 9..).to_add(17), Method::Bound),
        (
            loose().constraint(rows(0..9), ..=9).constraint(rows(7..20), ..=9).to_add(19),
            Method::Bound,
        ),
        (Problem::builder(30).constraint(dark(30), 15..=15), Method::Parity),
    ];
    drafts.into_iter().map(|(draft, method)| (draft.build().unwrap(), method)).collect()
}

/// Crowded boards to dominate, on which the bound needs branches to prove the minimum.
pub fn crowded_covers() -> impl Iterator<Item = Problem> {
    iproduct!(7..=9, [false, true])
        .map(|(n, may_attack)| walled(n).dominate(true).may_attack(may_attack).build().unwrap())
}

#[test]
fn counting_refutes_what_no_search_would_finish() {
    for (problem, method) in impossible() {
        let report = Run::new(&problem, &Options::default()).solve().unwrap();
        assert_eq!((report.answer, report.method), (Outcome::Impossible, method), "{problem:?}");
    }
}

#[test]
fn a_certificate_rules_out_its_own_number_and_no_number_that_has_a_solution() {
    let explained = Options::default().explain(true).timeout(std::time::Duration::from_secs(60));
    let halves = |top: bool| all_squares(6).filter(move |square| (square.row < 3) == top);
    let board = Problem::builder(6).may_attack(true);
    for (draft, impossible, possible) in [
        (board.clone().constraint(halves(true), 2..).constraint(halves(false), 3..), 4, 5),
        (board.constraint(halves(true), ..=2).constraint(halves(false), ..=3), 6, 5),
        (Problem::builder(6).rule(Rule::Touch).dominate(true), 2, 6),
    ] {
        let [impossible, possible] =
            [impossible, possible].map(|add| draft.clone().to_add(add).build().unwrap());
        let why = Run::new(&impossible, &explained).solve().unwrap().explanation.unwrap();
        let certificate = why.certificate.unwrap();
        assert!(certificate.proves(&impossible) && !certificate.proves(&possible));
    }
}

#[test]
fn the_minimum_of_a_crowded_cover_is_that_of_sat() {
    let fewest = |problem: &Problem, engine| {
        let report = Run::new(problem, &Options::default().engine(engine)).minimize().unwrap();
        report.answer.map(|least| (least.at_least, least.is_proven()))
    };
    for problem in crowded_covers().filter(|problem| problem.n() == 7) {
        assert!(matches!(fewest(&problem, Engine::Auto), Verdict::Solved((_, true))));
        assert_eq!(fewest(&problem, Engine::Auto), fewest(&problem, Engine::Sat));
    }
}

#[test]
fn counts_that_are_too_large_to_list() {
    let unique = Options::default().unique(true);
    let thin = Problem::rectangle(Shape { height: 3, width: 100 }).to_add(3);
    for (draft, options, count) in [
        // The binomial coefficient C(64, 8).
        (Problem::builder(8).may_attack(true), Options::default(), 4_426_165_368),
        // By Burnside's lemma, from the orbits of the squares under each symmetry.
        (Problem::builder(8).may_attack(true), unique.clone(), 553_319_048),
        // OEIS A051906.
        (Problem::builder(17).rule(Rule::Torus), Options::default(), 140_692),
        // The cubic n^3 - 9n^2 + 30n - 36 of OEIS A061989.
        (thin, Options::default(), 912_964),
    ] {
        let found = queensat::count(&draft.build().unwrap(), &options).unwrap();
        assert_eq!(found, Count::Complete(count));
    }
}

#[test]
fn a_count_past_128_bits_is_an_error() {
    let problem = Problem::builder(20).may_attack(true).to_add(100).build().unwrap();
    assert!(matches!(queensat::count(&problem, &Options::default()), Err(Error::TooLarge(_))));
}

#[test]
fn the_shifts_of_a_torus_lose_no_solution() {
    for (n, add) in iproduct!(1..=8, 0..=8).collect_vec() {
        let problem = Problem::builder(n).rule(Rule::Torus).to_add(add).build().unwrap();
        let [shifted, plain] = [Engine::Auto, Engine::Search]
            .map(|engine| queensat::count(&problem, &Options::default().engine(engine)).unwrap());
        assert_eq!(shifted, plain, "{n} {add}");
        let solved = queensat::solve(&problem, &Options::default()).unwrap();
        assert_eq!(solved.placement().is_some(), plain.found() > 0, "{n} {add}");
    }
}
