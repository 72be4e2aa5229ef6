//! The meet-in-the-middle counter, `--unique`, shards and `merge`.

#![cfg(feature = "cli")]

use itertools::Itertools;
use proptest::prelude::*;
use queensat::{Count, Engine, Options, Problem, Square};
use serde_json::Value;

use crate::common::{
    self, brute_force, free_squares, listed, problems, run, sample, seeded, to_json,
};

/// OEIS A000170 and A002562.
const ALL: [u128; 15] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596, 2_279_184];
const UNIQUE: [u128; 15] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285_053];

#[test]
fn empty_boards_match_the_published_sequences() {
    for (n, (all, unique)) in (1..).zip(ALL.into_iter().zip(UNIQUE)) {
        let problem = Problem::builder(n).build().unwrap();
        for engine in [Engine::Auto, Engine::Count].into_iter().take(n) {
            let options = Options::default().engine(engine);
            assert_eq!(queensat::count(&problem, &options).unwrap(), Count::Complete(all), "{n}");
            assert_eq!(
                queensat::count(&problem, &options.unique(true)).unwrap(),
                Count::Complete(unique),
                "{n}"
            );
        }
    }
}

/// Symmetry `k`: `k` quarter turns, and from 4 on a mirror too.
fn image(k: usize, n: usize, square: Square) -> Square {
    let turned = (0..k % 4).fold(square, |square, _| Square::new(square.col, n - 1 - square.row));
    if k < 4 { turned } else { Square::new(turned.row, n - 1 - turned.col) }
}

/// Problems that keep each subgroup of the symmetries, by blocked squares, by diagonals, and with a
/// queen in the centre or four round it.
fn symmetric_problems(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Problem> {
    let groups: [&'static [usize]; 10] = [
        &[0],
        &[0, 2],
        &[0, 4],
        &[0, 5],
        &[0, 6],
        &[0, 7],
        &[0, 1, 2, 3],
        &[0, 2, 4, 6],
        &[0, 2, 5, 7],
        &[0, 1, 2, 3, 4, 5, 6, 7],
    ];
    (sides, prop::sample::select(groups.to_vec())).prop_flat_map(|(n, group)| {
        let square = || (0..n, 0..n).prop_map(Square::from);
        let queen = prop::option::of(prop_oneof![square(), Just(Square::new(n / 2, n / 2))]);
        (prop::collection::vec(square(), 0..3), queen, prop::option::weighted(0.2, 0..n)).prop_map(
            move |(blocked, queen, diagonal)| {
                let orbit = |square| group.iter().map(move |&k| image(k, n, square)).unique();
                let sums = diagonal.into_iter().flat_map(|sum| [sum, 2 * n - 2 - sum]);
                let differences = sums
                    .clone()
                    .map(|sum| sum as isize + 1 - n as isize)
                    .filter(|_| group.len() > 2);
                let draft = Problem::builder(n)
                    .blocked(blocked.into_iter().flat_map(orbit))
                    .excluded_sums(sums)
                    .excluded_differences(differences);
                draft
                    .clone()
                    .queens(queen.into_iter().flat_map(orbit))
                    .build()
                    .or(draft.build())
                    .unwrap()
            },
        )
    })
}

/// The first of each class of solutions, by brute force.
fn classes(problem: &Problem) -> Vec<Vec<Square>> {
    let n = problem.n();
    let mapped = |k, squares: &[Square]| {
        squares.iter().map(|&square| image(k, n, square)).sorted().collect_vec()
    };
    let free = free_squares(problem);
    let keeps =
        |&k: &usize| mapped(k, problem.queens()) == problem.queens() && mapped(k, &free) == free;
    let group = (0..8).filter(keeps).collect_vec();
    brute_force(problem)
        .into_iter()
        .filter(|added| group.iter().all(|&k| mapped(k, added) >= *added))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn unique_solutions_are_those_of_brute_force(problem in symmetric_problems(2..=7), add in prop::option::of(0..5_usize)) {
        let problem = add.map_or(problem.clone(), |add| {
            let mut object: serde_json::Value = serde_json::from_str(&to_json(&problem)).unwrap();
            object["add"] = add.into();
            common::from_json(&object)
        });
        let expected = classes(&problem);
        for engine in [Engine::Auto, Engine::Backtrack, Engine::Search, Engine::Sat] {
            let options = Options::default().engine(engine).unique(true);
            prop_assert_eq!(&listed(&problem, &options), &expected);
            prop_assert_eq!(queensat::count(&problem, &options).unwrap(), Count::Complete(expected.len() as u128));
        }
    }
}

#[test]
fn symmetry_does_not_depend_on_how_a_square_is_closed() {
    for flags in ["--block 0,0 --block 0,7", "--exclude-sum 0 --block 0,7"] {
        assert_eq!(run(&format!("count -n 8 --unique {flags}"), "").out, "42\n");
    }
}

#[test]
fn a_refuted_board_has_no_symmetric_solutions_to_look_for() {
    let walls = (0..40).map(|row| format!("--block {row},0 --block {row},39")).join(" ");
    let result = run(&format!("count -n 40 {walls} --unique --shard 1/2 --timeout 60"), "").json();
    assert!(result["status"] == "shard_done" && result["count"] == 0, "{result}");
}

#[test]
fn a_refuted_shard_merges_with_one_that_searched() {
    let shard = |index| run(&format!("count -n 5 --add 6 --shard {index}/2"), "").json();
    let refuted = shard(1);
    let mut searched = shard(2);
    assert_eq!(searched["refuted"].take(), true);
    searched["refuted"] = false.into();
    searched["fingerprint"] = "0123456789abcdef".into();
    assert_eq!(run("merge -", format!("{refuted}\n{searched}")).out, "0\n");
    searched["count"] = 1.into();
    assert!(run("merge -", format!("{refuted}\n{searched}")).error().contains("foreign"));
}

fn suits_the_counter(problem: &Problem) -> bool {
    problem.to_add() >= 2 && problem.to_add() + problem.queens().len() == problem.n()
}

fn counts_rightly_with(simd: &str) {
    let small = [sample(problems(2..=9), 300), sample(symmetric_problems(2..=9), 300)].concat();
    let small = small
        .into_iter()
        .filter(suits_the_counter)
        .map(|problem| (brute_force(&problem).len() as u64, problem));
    // The tables and the sieve need long lists, so these are held to the search.
    let searched = |problem: &Problem| {
        queensat::count(problem, &Options::default().engine(Engine::Search)).unwrap().found() as u64
    };
    let large =
        [sample(symmetric_problems(11..=13), 24), sample(symmetric_problems(14..=14), 3)].concat();
    let (expected, batch): (Vec<u64>, Vec<Problem>) =
        small.chain(large.into_iter().map(|problem| (searched(&problem), problem))).unzip();
    let ran = run(
        &format!("QUEENSAT_SIMD={simd} count - --engine count --format json"),
        batch.iter().map(to_json).join(""),
    );
    assert_eq!(ran.column("count"), expected, "{simd}");
    assert_eq!(run(&format!("QUEENSAT_SIMD={simd} count -n 16"), "").out, "14772512\n");
}

crate::for_each_instruction_set!(counts_rightly_with);

/// The results of all `count` shards, which are run with different threads and instruction sets.
fn shards(command: &str, input: &str, count: usize) -> Vec<String> {
    let shard = |i: usize| {
        let simd = ["portable", "avx2", "avx512"][i % 3];
        let ran = run(
            &format!("QUEENSAT_SIMD={simd} {command} --shard {i}/{count} --jobs {}", 1 + i % 2),
            input,
        );
        assert_eq!(ran.code, Some(0), "{ran:?}");
        assert!(!ran.out.contains("impossible") && !ran.out.contains("complete"));
        ran.out
    };
    (1..=count).map(shard).collect()
}

#[test]
fn shards_add_up_to_brute_force() {
    let batch = [sample(problems(1..=9), 30), sample(symmetric_problems(4..=9), 30)].concat();
    for (problem, count) in batch.iter().zip([1, 2, 3, 5].into_iter().cycle()) {
        let merged = |command| {
            run("merge - --format json", shards(command, &to_json(problem), count).concat())
        };
        let solutions = brute_force(problem).len();
        assert_eq!(merged("count -").json()["count"], solutions, "{problem:?}");
        assert_eq!(
            merged("solve - --engine search").code,
            Some(i32::from(solutions == 0)),
            "{problem:?}"
        );
        assert_eq!(
            merged("count - --unique").json()["count"],
            classes(problem).len(),
            "{problem:?}"
        );
        if suits_the_counter(problem) {
            assert_eq!(merged("count - --engine count").json()["count"], solutions, "{problem:?}");
        }
    }
}

/// The fixture holds stored results. Never rewrite it: later releases must still merge it.
#[test]
fn version_1_shards_are_readable_and_still_fit() {
    let stored = include_str!("../fixtures/shards-v1.jsonl").lines().collect_vec();
    let runs = [("count -n 13 --unique", "9233\n"), ("count -n 9 --add 7", "119180\n")];
    for (lines, (command, total)) in stored.chunks(3).zip(runs) {
        assert_eq!(run("merge -", lines.join("\n")).out, total);
        assert_eq!(
            run("merge -", [lines[0], &shards(command, "", 3)[1..].concat()].concat()).out,
            total
        );
    }
    assert_eq!(
        run("merge - --format topcoder", stored[6..].join("\n")).out,
        "{1, 3, 2, 0, 3, 2}\n"
    );
}

/// The first release wrote these for boards that take the tuned paths, and gave them no
/// fingerprint. If a share changes, the work is divided in a new way, and `split` needs a new name.
#[test]
fn large_boards_are_divided_as_their_split_name_promises() {
    let stored: Vec<Value> = include_str!("../fixtures/shards-v1-large.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    for old in stored.chunks(3) {
        let problem = old[0]["problem"].to_string();
        let command = if old[0]["symmetries"].is_null() { "count -" } else { "count - --unique" };
        let new = shards(command, &problem, 3);
        for (old, new) in old.iter().zip(&new) {
            let mut new: Value = serde_json::from_str(new).unwrap();
            for key in ["fingerprint", "engine"] {
                assert!(new.as_object_mut().unwrap().remove(key).is_some());
            }
            assert!(new["split"] != old["split"] || new == *old, "{new}");
        }
        let whole = run(command, &problem).out;
        assert_eq!(
            [run("merge -", new.concat()).out, run("merge -", old.iter().join("")).out],
            [whole.clone(), whole]
        );
    }
}

#[test]
fn merge_names_the_bound_that_settled_the_shards() {
    assert_eq!(
        run("merge - --format json", shards("solve -n 6 --add 7", "", 2).concat()).json()["engine"],
        "bound"
    );
}

#[test]
fn the_fingerprint_follows_the_division() {
    let fingerprint = |flags: &str| {
        run(&format!("count {flags}"), "").json()["fingerprint"].as_str().unwrap().to_owned()
    };
    assert_eq!(fingerprint("-n 12 --shard 1/3"), fingerprint("-n 12 --shard 3/3 --seed 5"));
    let others = [
        "-n 12",
        "-n 13",
        "-n 12 --unique",
        "-n 12 --engine search",
        "-n 12 --block 0,0 --engine search",
    ];
    assert!(others.map(|flags| fingerprint(&format!("{flags} --shard 1/3"))).iter().all_unique());
}

#[test]
fn merge_names_the_shard_that_it_refuses() {
    let good = shards("count -n 8", "", 3);
    let other = |command: &str| run(command, "").out;
    for (third, message) in [
        (String::new(), "missing: shard 3/3"),
        (good[1].clone(), "shard 2/3 is repeated"),
        (other("count -n 8 --shard 3/3 --timeout 0"), "shard 3/3 is unfinished"),
        (
            other("count -n 8 --block 0,0 --shard 3/3"),
            "shard 3/3 is foreign: it has another problem",
        ),
        (other("count -n 8 --shard 3/4"), "shard 3/4 is foreign: it has another number of shards"),
        (other("count -n 8 --unique --shard 3/3"), "another job"),
        (other("solve -n 8 --shard 3/3"), "another job"),
        (other("count -n 8 --engine count --shard 3/3"), "another way to divide the work"),
        (
            good[2].replace("\"fingerprint\":\"", "\"fingerprint\":\"0"),
            "shard 3/3 is foreign: it has another way",
        ),
        (other("count -n 8 --format json"), "not the result of a shard"),
        (good[2].replace("\"version\":1", "\"version\":2"), "needs a newer queensat"),
        (good[2][..40].to_owned(), "standard input:1:"),
    ] {
        let error = run("merge -", [&third, "\n", &good[0], &good[1]].concat()).error();
        assert!(error.contains(message), "{error}");
    }
    let huge = |index: usize| {
        good[index - 1].replace("\"count\":", &format!("\"count\":{},\"was\":", u128::MAX / 2))
    };
    assert!(run("merge -", [huge(1), huge(2), huge(3)].concat()).error().contains("128 bits"));
}
