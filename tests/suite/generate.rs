//! `generate`.

#![cfg(feature = "cli")]

use itertools::Itertools;
use queensat::Problem;

use crate::common::{self, brute_force, free_squares, from_json, run, snapshot, transcript};

fn generated(arguments: &str) -> Vec<Problem> {
    let ran = run(&format!("generate {arguments}"), "");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out.lines().map(|line| from_json(&serde_json::from_str(line).unwrap())).collect()
}

/// A seed must keep its problems, on every platform and in every release.
#[test]
fn seeds_are_stable() {
    let runs = [
        ("generate completion -n 10 --queens 4 --seed 1 --count 2", ""),
        ("generate blocked -n 6 --blocked 8 --seed 1", ""),
        ("generate diagonals -n 12 --diagonals 7 --seed 1", ""),
        ("generate puzzle -n 8 --seed 1", ""),
        ("generate puzzle -n 8 --seed 1 --format text", ""),
        ("generate puzzle -n 3", ""),
        ("generate blocked -n 6 --blocked 13", ""),
        ("generate puzzle --queens 3", ""),
    ];
    snapshot("generate", &transcript(&runs));
}

#[test]
fn the_random_models_keep_their_promises() {
    let fewest_free = |problem: &Problem| {
        let free = free_squares(problem);
        let count = |i| {
            free.iter()
                .filter(|square| square.row == i)
                .count()
                .min(free.iter().filter(|square| square.col == i).count())
        };
        (0..problem.n()).map(count).min().unwrap()
    };
    assert!(
        generated("completion -n 12 --queens 11 --count 20")
            .iter()
            .all(|problem| problem.queens().len() == 11)
    );
    let blocked = generated("blocked -n 12 --blocked 85 --count 20");
    assert!(
        blocked.iter().all(|problem| problem.blocked().len() == 85 && fewest_free(problem) == 4)
    );
    let diagonals = generated("diagonals -n 12 --diagonals 14 --min-free 5 --count 20");
    assert!(
        diagonals.iter().all(|problem| problem.excluded().len() == 14 && fewest_free(problem) >= 5)
    );
    assert_eq!(diagonals.iter().map(Problem::excluded).unique().count(), 20);
}

#[test]
fn problems_are_kept_by_their_verdict() {
    for (only, is_solvable) in [("solvable", true), ("impossible", false)] {
        let problems = generated(&format!("completion -n 8 --queens 3 --count 20 --only {only}"));
        assert_eq!(problems.len(), 20);
        assert!(
            problems.iter().all(|problem| common::brute_force(problem).is_empty() != is_solvable)
        );
    }
    let none = run("generate completion -n 100 --queens 1 --only impossible --timeout 0.2", "");
    assert_eq!((none.code, &*none.out), (Some(3), ""));
    assert!(run("generate puzzle --only solvable", "").error().contains("--only has no effect"));
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for puzzle in [1, 4, 5, 6, 7, 8, 9, 10]
        .into_iter()
        .flat_map(|n| generated(&format!("puzzle -n {n} --count 8")))
    {
        assert_eq!(brute_force(&puzzle).len(), 1, "{puzzle:?}");
        for left_out in puzzle.queens() {
            let fewer = puzzle.queens().iter().copied().filter(|queen| queen != left_out);
            assert!(
                brute_force(&Problem::builder(puzzle.n()).queens(fewer).build().unwrap()).len() > 1,
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn written_problems_read_back_the_same() {
    let meaning =
        |problem: &Problem| (problem.queens().to_vec(), free_squares(problem), problem.to_add());
    for (kind, formats) in [
        ("completion -n 50 --queens 5 --add 4", &["topcoder", "essence", "asp"][..]),
        ("completion -n 6 --queens 6", &["pat", "essence", "asp"]),
        ("blocked -n 8", &["essence", "asp"]),
        ("diagonals -n 9 --diagonals 5 --add 3", &["essence", "asp"]),
    ] {
        for format in formats {
            let dump =
                run("encode -", run(&format!("generate {kind} --format {format}"), "").out).out;
            let read = dump.lines().find_map(|line| line.strip_prefix("c problem ")).unwrap();
            assert_eq!(
                meaning(&from_json(&serde_json::from_str(read).unwrap())),
                meaning(&generated(kind)[0]),
                "{kind} {format}"
            );
        }
    }
    for lossy in
        ["blocked --format topcoder", "completion --format pat", "completion --add 1 --format grid"]
    {
        run(&format!("generate {lossy}"), "").error();
    }
}

#[test]
fn near_misses_come_with_their_verdicts() {
    let directory = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| common::run_in(directory.path(), arguments, input);
    let boards = run("generate near-miss -n 12 --count 60", "");
    let mut directions = Vec::new();
    for (added, status) in boards.column("added").into_iter().zip(boards.column("status")) {
        let queens: Vec<(usize, usize)> = serde_json::from_value(added).unwrap();
        let clashes = queens
            .iter()
            .array_combinations()
            .filter(|&[&a, &b]| common::attack(a.into(), b.into()))
            .collect_vec();
        assert_eq!((queens.len(), status == "valid"), (12, clashes.is_empty()));
        directions.extend(
            clashes.iter().exactly_one().map(|[a, b]| (a.0 == b.0, a.0 + a.1 == b.0 + b.1)),
        );
    }
    assert!(directions.len() > 15 && directions.iter().unique().count() == 3, "{directions:?}");
    assert_eq!(
        run("verify - --format json", &boards.out).column("status"),
        boards.column("status")
    );
    let cases = run("generate near-miss -n 12 --count 60 --format pat --verdicts v.txt", "").out;
    assert_eq!(
        run("verify -", &cases).out,
        std::fs::read_to_string(directory.path().join("v.txt")).unwrap()
    );
}
