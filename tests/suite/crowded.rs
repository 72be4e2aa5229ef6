//! Boards on which `auto` takes a short cut: cliques between walls, and the frontier under the rule
//! touch.

use itertools::Itertools;
use proptest::prelude::*;
use queensat::{Count, Engine, Extreme, Method, Options, Problem, Rule, Run, Shape, Square};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::rules::{attacks, free, solutions};
use crate::common::{listed, seeded};

/// The most queens that fit on `squares`, and the number of ways to place that many.
fn largest(problem: &Problem, squares: &[Square]) -> (usize, u128) {
    let Some(&first) = squares.first() else { return (0, 1) };
    let mut part = vec![first];
    for at in 0.. {
        let Some(&square) = part.get(at) else { break };
        let rivals = squares.iter().filter(|&&other| attacks(problem, square, other));
        part = part.iter().chain(rivals).copied().unique().collect();
    }
    let without = |gone: &dyn Fn(Square) -> bool| {
        largest(problem, &squares.iter().copied().filter(|&square| !gone(square)).collect_vec())
    };
    if part.len() < squares.len() {
        let own = largest(problem, &part);
        let rest = without(&|square| part.contains(&square));
        return (own.0 + rest.0, own.1 * rest.1);
    }
    let rivals = |a: Square| squares.iter().filter(|&&b| attacks(problem, a, b)).count();
    let chosen = squares.iter().copied().max_by_key(|&square| rivals(square)).unwrap();
    let empty = without(&|square| square == chosen);
    let taken = without(&|square| square == chosen || attacks(problem, chosen, square));
    let most = empty.0.max(taken.0 + 1);
    (most, empty.1 * u128::from(empty.0 == most) + taken.1 * u128::from(taken.0 + 1 == most))
}

fn walled() -> impl Strategy<Value = Problem> {
    prop::collection::btree_set((0..10_usize, 0..10_usize), 45..58)
        .prop_map(|walls| Problem::builder(10).rule(Rule::Walls).blocked(walls).build().unwrap())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn cuts_lose_no_placement_between_walls(problem in walled()) {
        let (most, ways) = largest(&problem, &free(&problem));
        let auto = Options::default();
        let maximum = queensat::maximize(&problem, &auto)?;
        prop_assert_eq!((maximum.at_most, maximum.is_proven()), (most, true));
        prop_assert_eq!(queensat::count(&problem, &auto.clone().extreme(Extreme::Most))?, Count::Complete(ways));
        if ways < 2000 {
            let all = listed(&problem, &auto.clone().extreme(Extreme::Most));
            prop_assert_eq!(all.iter().unique().count() as u128, ways);
        }
    }

    #[test]
    fn the_frontier_counts_what_brute_force_lists(
        (height, width) in (5..=7_usize, 5..=7_usize),
        blocked in prop::collection::btree_set((0..5_usize, 0..5_usize), 0..8),
        add in 5..=6_usize,
    ) {
        let problem = Problem::rectangle(Shape { height, width }).rule(Rule::Touch).blocked(blocked).to_add(add).build()?;
        let expected = Count::Complete(solutions(&problem, add).len() as u128);
        prop_assert_eq!(queensat::count(&problem, &Options::default())?, expected);
        prop_assert_eq!(queensat::count(&problem, &Options::default().engine(Engine::Search))?, expected);
    }
}

#[test]
fn the_frontier_counts_the_permutations_without_neighbours() {
    // OEIS A002464.
    let problem = Problem::builder(12).rule(Rule::Touch).build().unwrap();
    let report = Run::new(&problem, &Options::default()).count().unwrap();
    assert_eq!((report.answer, report.method), (Count::Complete(63_779_034), Method::Frontier));
}

#[cfg(feature = "cli")]
#[test]
fn a_certificate_may_weigh_only_a_true_clique() {
    use serde_json::json;
    // Each of twenty rooms is a block of two by two that lacks a corner.
    let walls =
        (0..60).flat_map(|col| [(0, col), (1, col)]).filter(|(row, col)| row + col % 3 >= 2);
    let problem = json!({"height": 2, "width": 60, "rule": "walls", "blocked": walls.collect_vec(), "add": 21});
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rooms.json"), problem.to_string()).unwrap();
    let verify = |answer: serde_json::Value| {
        common::run_in(folder.path(), "verify rooms.json --answer -", answer.to_string()).code
    };
    let answer = |shift: usize| {
        let clique = |room: usize| json!([{"clique": [[0, 3 * room], [0, (3 * room + 1 + shift) % 60], [1, 3 * room]]}, 1]);
        json!({"status": "impossible", "certificate": {"threshold": 1, "others": (0..20).map(clique).collect_vec()}})
    };
    assert_eq!((verify(answer(0)), verify(answer(3))), (Some(0), Some(1)));
    let own = common::run_in(folder.path(), "solve rooms.json --explain --format json", "").json();
    assert!(own["certificate"].is_object());
    assert_eq!(verify(own), Some(0));
}
