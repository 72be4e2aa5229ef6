//! Side constraints, and clauses of a program's own. `rules.rs` holds the main jobs to brute force.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions};
use queensat::sat::{Backend, Encoding, Stop, Varisat, Verdict};
use queensat::{
    AtMostOne, Cardinality, Count, Counter, Engine, Options, Outcome, Problem, Run, Square,
};

use crate::common::rules::{constrained_problems, free, solutions};
use crate::common::{self, all_squares, seeded, snapshot, written};

fn top_half(n: usize) -> impl Iterator<Item = Square> {
    all_squares(n).filter(move |square| square.row < n / 2)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_encoding_has_just_the_solutions(problem in constrained_problems()) {
        let styles = [
            (AtMostOne::Sequential, Cardinality::Cells, Counter::Sequential),
            (AtMostOne::Commander, Cardinality::Rows, Counter::Totalizer),
            (AtMostOne::Product, Cardinality::Auto, Counter::Network),
            (AtMostOne::Binary, Cardinality::Cells, Counter::Network),
            (AtMostOne::Bimander, Cardinality::Cells, Counter::Totalizer),
        ];
        for (amo, cardinality, counter) in styles {
            let options = Options::default().amo(amo).cardinality(cardinality).counter(counter);
            prop_assert_eq!(common::listed(&problem, &options), solutions(&problem, problem.to_add()));
        }
    }

    #[test]
    fn a_hint_is_exact(problem in constrained_problems()) {
        let all = solutions(&problem, problem.to_add());
        let hint = Run::new(&problem, &Options::default()).hint(&[])?.answer;
        prop_assert_eq!(hint.outcome == Outcome::Impossible, all.is_empty());
        let uses = |square: &Square| all.iter().filter(|added| added.contains(square)).count();
        let used = |times| free(&problem).into_iter().filter(|square| uses(square) == times).collect_vec();
        if !all.is_empty() {
            prop_assert_eq!((&hint.forced, &hint.dead), (&used(all.len()), &used(0)));
            for step in &hint.steps {
                prop_assert!(step.queens.iter().all(|queen| hint.forced.contains(queen)));
                prop_assert!(step.dead.iter().all(|square| hint.dead.contains(square)));
            }
        }
    }

    #[test]
    fn a_core_needs_each_of_its_constraints(problem in constrained_problems()) {
        let report = Run::new(&problem, &Options::default().explain(true)).solve()?;
        prop_assert_eq!(report.explanation.is_some(), report.answer == Outcome::Impossible);
        for core in report.explanation.iter().map(|why| &why.core) {
            let json: serde_json::Value = serde_json::from_str(&written(Format::Json, |writer| writer.problem(core)))?;
            for left_out in 0..core.constraints().len() {
                let mut json = json.clone();
                json["constraints"].as_array_mut().unwrap().remove(left_out);
                let rest = Input::new("core", json.to_string()).problems(&ReadOptions::default()).remove(0)?;
                prop_assert!(!solutions(&rest, rest.to_add()).is_empty());
            }
        }
    }

    /// A certificate is made for one problem, and tried on its neighbours.
    #[test]
    fn no_certificate_proves_a_solvable_problem(problem in constrained_problems(), other in constrained_problems()) {
        let report = Run::new(&problem, &Options::default().explain(true)).solve()?;
        let others = (0..7).flat_map(|add| [&problem, &other].map(|board| board.to_builder().to_add(add).build().unwrap()));
        let certificate = report.explanation.and_then(|why| why.certificate);
        for other in others {
            let is_proved = certificate.as_ref().is_some_and(|certificate| certificate.proves(&other));
            prop_assert!(!is_proved || solutions(&other, other.to_add()).is_empty());
        }
    }
}

#[test]
fn fewer_queens_may_be_impossible_where_more_are_not() {
    let draft = Problem::builder(8).constraint(top_half(8), 3..);
    let solve =
        |add| queensat::solve(&draft.clone().to_add(add).build().unwrap(), &Options::default());
    assert_eq!([2, 3].map(|add| solve(add).unwrap() == Outcome::Impossible), [true, false]);
    let most = queensat::maximize(&draft.build().unwrap(), &Options::default()).unwrap();
    assert_eq!((most.placement.squares().len(), most.is_proven()), (8, true));
}

#[test]
fn large_boards() {
    let options = Options::default().timeout(Duration::from_secs(100));
    let corners = |n: usize| [(0, 0), (0, n - 1), (n - 1, 0), (n - 1, n - 1)];
    for n in [60, 1000, 100_000] {
        let diagonal = (1..n).map(|i| (i, i));
        let draft = Problem::builder(n).constraint(corners(n), 1..).constraint(diagonal, ..=0);
        let problem = draft.build().unwrap();
        assert!(queensat::solve(&problem, &options).unwrap().placement().is_some());
        if n <= 1000 {
            assert_eq!(
                queensat::count(&problem, &options.clone().limit(2)).unwrap(),
                Count::Limit(2)
            );
        }
        let in_one_row = Problem::builder(n).constraint([(0, 0), (0, 1)], 2..).build().unwrap();
        assert_eq!(queensat::solve(&in_one_row, &options).unwrap(), Outcome::Impossible);
    }
    // A search would try every way to put 51 queens into 50 rows.
    let crowded = Problem::builder(100).constraint(top_half(100), 51..).build().unwrap();
    assert_eq!(queensat::solve(&crowded, &options).unwrap(), Outcome::Impossible);
}

/// With 23 open rows and a limit, the list works outwards from one solution.
#[test]
fn a_wide_list_is_whole() {
    let near = |square: &Square| (2 * square.row + 24 - square.col) % 23 < 3;
    let outside = all_squares(23).filter(|square| !near(square) && square.row > 1);
    let draft = Problem::builder(23).constraint(outside, ..=0).constraint([(0, 0), (1, 2)], 1..);
    let problem = draft.build().unwrap();
    let options = Options::default();
    let expected = common::listed(&problem, &options.clone().engine(Engine::Backtrack));
    assert!(!expected.is_empty());
    assert_eq!(common::listed(&problem, &options.limit(1 << 30)), expected);
}

#[test]
fn a_maximum_that_is_impossible_has_a_proof() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let draft = Problem::builder(6);
    let problem = draft.constraint([(0, 0), (0, 1)], 2..).build().unwrap();
    let report = Run::new(&problem, &Options::default().proof(&path)).maximize().unwrap();
    assert!(report.answer == Verdict::Impossible && path.is_file());
}

#[test]
fn an_annotated_formula() {
    let draft = Problem::builder(3).to_add(2).constraint([(0, 0), (0, 2), (2, 1)], 1..=1);
    let problem = draft.constraint([(0, 1), (1, 0), (1, 2), (2, 2)], ..=2).build().unwrap();
    let mut text = Vec::new();
    queensat::encode(&problem, &Options::default().annotate(true), &mut text).unwrap();
    snapshot("side_constraints_encoded", str::from_utf8(&text).unwrap());
}

#[test]
fn a_program_with_its_own_clauses_can_count_and_prove() {
    let in_corner = |n: usize| {
        let problem = Problem::builder(n).build().unwrap();
        let mut encoding =
            Encoding::new(&problem, AtMostOne::Sequential, Cardinality::Auto).unwrap();
        encoding.add_clause(encoding.literal(Square::new(0, 0)));
        encoding
    };
    let encoding = in_corner(8);
    let stop = Stop::default();
    let mut listed = Vec::new();
    let count = Varisat::default().list(&encoding, &stop, &mut |model| {
        listed.push(encoding.decode(model));
        ControlFlow::Continue(())
    });
    assert_eq!((count.unwrap(), listed.iter().unique().count()), (Count::Complete(4), 4));

    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.drat");
    assert_eq!(
        Varisat::with_proof(&path).solve(&in_corner(6), &stop).unwrap(),
        Verdict::Impossible
    );
    assert!(std::fs::read_to_string(path).unwrap().ends_with("\n0\n"));
}

#[cfg(feature = "cli")]
#[test]
fn the_command() {
    let with = |constraint: &str| format!(r#"{{"n":5,"constraints":[{constraint}]}}"#);
    let corners = with(r#"{"squares":[[0,0],[0,4],[4,0],[4,4]],"min":1}"#);
    let in_one_row = with(r#"{"squares":[[0,0],[0,1],[0,2]],"min":2},{"squares":[[3,3]],"max":0}"#);
    let runs = [
        ("solve - --first", &corners),
        ("count - --unique", &corners),
        ("solve - --explain", &in_one_row),
        ("solve - --explain --format json", &in_one_row),
        ("solve - --max", &in_one_row),
        ("solve - --max --format json", &in_one_row),
        ("verify - --queen 0,0", &corners),
        ("verify - --queen 0,1", &corners),
        (
            "verify -",
            &r#"{"n":4,"added":[[0,1]],"constraints":[{"squares":[[0,1]],"max":0}]}"#.to_owned(),
        ),
        ("verify -", &r#"{"n":4,"added":[[0,1]],"excluded_sums":[1]}"#.to_owned()),
        ("solve - --engine repair", &corners),
        ("count - --engine count", &corners),
        ("count -", &with(r#"{"squares":[[0,0]],"min":2}"#)),
        ("count -", &with(r#"{"squares":[],"max":18446744073709551615}"#)),
        ("count -", &with(r#"{"squares":[[0,5]],"min":1}"#)),
        ("count -", &with(r#"{"squares":[[1,1],[0,0],[1,1]]}"#)),
        ("count -", &with(r#"{"squares":[[0,0]],"min":2,"max":1}"#)),
        ("count -", &with(r#"{"squares":[[0,0]],"min":-1}"#)),
        ("count -", &with(r#"{"squares":[[0,0]],"minimum":1}"#)),
        ("count -", &with(r#"{"min":1}"#)),
    ];
    let runs = runs.map(|(arguments, input)| (arguments, input.as_str()));
    snapshot("side_constraints", &common::transcript(&runs));
}
