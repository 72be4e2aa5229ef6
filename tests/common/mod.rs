//! Brute force, random problems and a way to run the command, for all the tests.

#![allow(dead_code, unused_imports, reason = "each test crate uses a part")]

#[cfg(feature = "cli")]
mod command;

pub mod forms;
pub mod hints;
pub mod rules;

use std::ops::ControlFlow;

#[cfg(feature = "cli")]
pub use command::*;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use queensat::format::{Format, Writer};
use queensat::sat::Formula;
use queensat::{AtMostOne, Count, Counter, Line, Options, Problem, Square};

pub const AMOS: [AtMostOne; 6] = [
    AtMostOne::Pairwise,
    AtMostOne::Sequential,
    AtMostOne::Commander,
    AtMostOne::Product,
    AtMostOne::Binary,
    AtMostOne::Bimander,
];
pub const COUNTERS: [Counter; 3] = [Counter::Sequential, Counter::Totalizer, Counter::Network];

/// Arguments of impossible problems: with repeated clauses, by an empty clause, by propagation
/// alone, and, last, by search.
pub const IMPOSSIBLE: [&str; 10] = [
    "-n 3 --block 0,0 --block 0,1 --block 2,0 --block 2,2",
    "-n 2 --queen 0,0",
    "-n 8 --add 9",
    "-n 2 --block 0,0 --block 1,1",
    "-n 2 --block 0,0 --block 1,1 --cardinality cells",
    "-n 3",
    "-n 4 --queen 0,0 --amo sequential",
    "-n 6 --queen 0,0 --amo product --seed 3",
    "-n 6 --exclude-sum 4 --exclude-sum 5 --exclude-sum 6 --exclude-difference 0 --exclude-difference 1 --exclude-difference -1 --add 5",
    "-n 7 --block 0,0 --block 1,0 --block 2,0 --block 3,0 --block 4,0 --block 5,0 --block 6,0 --amo commander --cardinality cells",
];

pub fn attack(a: Square, b: Square) -> bool {
    a.row == b.row || a.col == b.col || a.row.abs_diff(b.row) == a.col.abs_diff(b.col)
}

pub fn is_on(line: Line, square: Square) -> bool {
    match line {
        Line::Row(row) => square.row == row,
        Line::Column(col) => square.col == col,
        Line::Sum(sum) => square.row + square.col == sum,
        Line::Difference(d) => square.row as isize - square.col as isize == d,
    }
}

pub fn all_squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n).cartesian_product(0..n).map(Square::from)
}

pub fn free_squares(problem: &Problem) -> Vec<Square> {
    all_squares(problem.n())
        .filter(|square| problem.blocked().binary_search(square).is_err())
        .filter(|&square| !problem.excluded().iter().any(|&line| is_on(line, square)))
        .filter(|&square| !problem.queens().iter().any(|&queen| attack(queen, square)))
        .collect()
}

/// Every set of `add` of these sorted squares in which none attack, in lexicographic order.
pub fn subsets(free: &[Square], add: usize) -> Vec<Vec<Square>> {
    if add == 0 {
        return vec![Vec::new()];
    }
    if free.iter().map(|square| square.row).dedup().count() < add {
        return Vec::new();
    }
    let starting_at = |(i, &queen): (usize, &Square)| {
        let rest =
            free[i + 1..].iter().copied().filter(|&other| !attack(queen, other)).collect_vec();
        subsets(&rest, add - 1).into_iter().map(move |tail| [vec![queen], tail].concat())
    };
    free.iter().enumerate().flat_map(starting_at).collect()
}

pub fn brute_force(problem: &Problem) -> Vec<Vec<Square>> {
    subsets(&free_squares(problem), problem.to_add())
}

/// What `list` gives, sorted.
pub fn listed(problem: &Problem, options: &Options) -> Vec<Vec<Square>> {
    let mut all = Vec::new();
    let count = queensat::list(problem, options, |added| {
        all.push(added.squares().to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(count.unwrap(), Count::Complete(all.len() as u128));
    all.sort();
    all
}

/// What `encode` writes.
pub fn dump(problem: &Problem, options: &Options) -> String {
    let mut bytes = Vec::new();
    queensat::encode(problem, options, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The clauses of a formula, numbered as in DIMACS.
pub fn clauses(formula: &dyn Formula) -> Vec<Vec<isize>> {
    let mut clauses = Vec::new();
    let emitted = formula.emit(&mut |clause| {
        clauses.push(clause.iter().map(|literal| literal.to_dimacs()).collect());
        Ok(())
    });
    emitted.map(|()| clauses).unwrap()
}

/// What `write` puts down in a format.
pub fn written(
    format: Format,
    write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<(), queensat::Error>,
) -> String {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format);
    write(&mut writer).and_then(|()| writer.finish()).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn to_json(problem: &Problem) -> String {
    let pairs =
        |squares: &[Square]| squares.iter().map(|square| [square.row, square.col]).collect_vec();
    let mut sums = Vec::new();
    let mut differences = Vec::new();
    for line in problem.excluded() {
        match *line {
            Line::Sum(sum) => sums.push(sum),
            Line::Difference(difference) => differences.push(difference),
            Line::Row(_) | Line::Column(_) => unreachable!(),
        }
    }
    let object = serde_json::json!({
        "n": problem.n(), "queens": pairs(problem.queens()), "blocked": pairs(problem.blocked()),
        "excluded_sums": sums, "excluded_differences": differences, "add": problem.to_add(),
    });
    format!("{object}\n")
}

pub fn from_json(object: &serde_json::Value) -> Problem {
    fn get<T: serde::de::DeserializeOwned + Default>(object: &serde_json::Value, key: &str) -> T {
        object
            .get(key)
            .map_or_else(T::default, |value| serde_json::from_value(value.clone()).unwrap())
    }
    let draft = Problem::builder(get(object, "n"))
        .queens(get::<Vec<(usize, usize)>>(object, "queens"))
        .blocked(get::<Vec<(usize, usize)>>(object, "blocked"))
        .excluded_sums(get::<Vec<usize>>(object, "excluded_sums"))
        .excluded_differences(get::<Vec<isize>>(object, "excluded_differences"));
    get::<Option<usize>>(object, "add")
        .into_iter()
        .fold(draft, |draft, add| draft.to_add(add))
        .build()
        .unwrap()
}

/// Always the same `count` values of a strategy, for tests that pass them on as one batch.
pub fn sample<T>(strategy: impl Strategy<Value = T>, count: usize) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Problems with every kind of constraint. About half ask for a full board, and a few for more.
pub fn problems(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Problem> {
    sides.prop_flat_map(|n| {
        let squares = |most| prop::collection::vec((0..n, 0..n).prop_map(Square::from), 0..=most);
        let diagonals = || prop::collection::vec(0..2 * n - 1, 0..=2);
        let add = prop::option::of(0..=n + 1);
        (squares(2), squares(n), diagonals(), diagonals(), add).prop_map(
            move |(queens, blocked, sums, differences, add)| {
                let differences = differences.into_iter().map(|d| d as isize + 1 - n as isize);
                let mut draft = Problem::builder(n)
                    .blocked(blocked)
                    .excluded_sums(sums)
                    .excluded_differences(differences);
                for queen in queens {
                    if draft.clone().queens([queen]).build().is_ok() {
                        draft = draft.queens([queen]);
                    }
                }
                add.into_iter().fold(draft, |draft, add| draft.to_add(add)).build().unwrap()
            },
        )
    })
}

/// A solution of the empty board, for any `n` that leaves 0, 1, 4 or 5 when divided by 6.
pub fn staircase(n: usize) -> Vec<Square> {
    (1..n).step_by(2).chain((0..n).step_by(2)).enumerate().map(Square::from).collect()
}

/// Boards wider than 32, 64 and 128 that have few enough free squares for brute force.
pub fn wide_problems() -> impl Strategy<Value = Problem> {
    prop::sample::select(vec![34, 64, 65, 70, 130, 197]).prop_flat_map(|n| {
        (prop::sample::subsequence(staircase(n), n - 9..n - 4), 0..3_usize, any::<bool>()).prop_map(
            move |(queens, spare, spoil)| {
                let lifted =
                    staircase(n).into_iter().find(|queen| spoil && !queens.contains(queen));
                let add = n - queens.len() - spare;
                Problem::builder(n).queens(queens).blocked(lifted).to_add(add).build().unwrap()
            },
        )
    })
}

/// Compares a text with its file in the top-level `snapshots`.
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}
