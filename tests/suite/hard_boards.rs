//! The search in each of its layouts and instruction sets, the bounds, and huge boards.

#![cfg(feature = "cli")]

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::{Count, Engine, Options, Outcome, Problem, Square};

use crate::common::{
    self, all_squares, brute_force, free_squares, listed, problems, run, sample, seeded, staircase,
    to_json,
};

/// Boards with all their rows open and nearly all squares blocked. A known solution stays free on
/// most of them; a few random squares give it rivals, and sometimes one row is free throughout.
fn sparse_problems() -> impl Strategy<Value = Problem> {
    prop::sample::select(vec![13, 22, 34, 64, 67, 130]).prop_flat_map(|n| {
        let extra = prop::collection::vec((0..n, 0..n).prop_map(Square::from), 0..16);
        (extra, prop::option::of(0..n), 0..2 * n, 0..2_usize).prop_map(
            move |(extra, free_row, lost, spare)| {
                let mut free = staircase(n);
                free.retain(|queen| queen.row != lost);
                free.extend(extra);
                let blocked = all_squares(n)
                    .filter(|square| !free.contains(square) && Some(square.row) != free_row);
                Problem::builder(n).blocked(blocked).to_add(n - spare).build().unwrap()
            },
        )
    })
}

/// The count by brute force. Pruning by columns keeps it quick on sparse boards.
fn reference_count(free: &[Square], add: usize) -> u64 {
    if add == 0 || free.iter().map(|square| square.col).unique().count() < add {
        return u64::from(add == 0);
    }
    if free.iter().map(|square| square.row).dedup().count() < add {
        return 0;
    }
    let (&queen, rest) = free.split_first().unwrap();
    let spared = rest.iter().copied().filter(|&other| !common::attack(queen, other)).collect_vec();
    reference_count(&spared, add - 1) + reference_count(rest, add)
}

crate::for_each_instruction_set!(searches_rightly_with);

fn searches_rightly_with(simd: &str) {
    small_and_sparse_boards_agree_with_brute_force(simd);
    dense_boards_agree_with_the_baseline(simd);
}

fn small_and_sparse_boards_agree_with_brute_force(simd: &str) {
    let batch = [sample(problems(1..=8), 150), sample(sparse_problems(), 100)].concat();
    let expected = batch
        .iter()
        .map(|problem| reference_count(&free_squares(problem), problem.to_add()))
        .collect_vec();
    let statuses =
        expected.iter().map(|&count| if count > 0 { "solved" } else { "impossible" }).collect_vec();
    let input = batch.iter().map(to_json).join("");
    for options in ["--engine search --jobs 1", "--engine search --jobs 2", "--engine auto"] {
        let counted = run(&format!("QUEENSAT_SIMD={simd} count - --format json {options}"), &input);
        assert_eq!(counted.column("count"), expected, "{simd} {options}");
        let solved = run(&format!("QUEENSAT_SIMD={simd} solve - --format json {options}"), &input);
        assert_eq!(solved.column("status"), statuses, "{simd} {options}");
    }
}

/// Dense enough for the batch search and for guided dives, and with few solutions or none.
fn dense_boards_agree_with_the_baseline(simd: &str) {
    let generated = [
        "diagonals -n 14 --diagonals 9",
        "diagonals -n 16 --diagonals 13",
        "blocked -n 13 --blocked 45",
        "completion -n 18 --queens 3",
    ];
    let mut input = generated
        .map(|model| run(&format!("generate {model} --count 12 --seed 3"), "").out)
        .concat();
    // Few queens are missing, but the diagonals are many.
    let ring = staircase(32 - 2).into_iter().map(|queen| (queen.row + 1, queen.col + 1)).step_by(2);
    input += &to_json(&Problem::builder(32).queens(ring).build().unwrap());
    let expected = run("count - --format json --engine backtrack", &input).column("count");
    let statuses =
        expected.iter().map(|count| if count == 0 { "impossible" } else { "solved" }).collect_vec();
    assert!(statuses.iter().counts().values().all(|&count| count > 3));
    let ran = |command| {
        run(&format!("QUEENSAT_SIMD={simd} {command} - --format json --engine search"), &input)
    };
    assert_eq!(ran("count").column("count"), expected, "{simd}");
    assert_eq!(ran("solve").column("status"), statuses, "{simd}");
}

/// This search is long enough to use line weights. With a limit, a count is a listing, which uses
/// none.
#[test]
fn line_weights_lose_no_solution() {
    let input = run("generate diagonals -n 21 --diagonals 14 --seed 2", "").out;
    let count = |limit| run(&format!("count - --jobs 1 --engine search {limit}"), &input).out;
    assert_eq!([count(""), count("--limit 10000")], ["4228\n"; 2]);
}

/// The centre is as crowded as it can be with solutions left, and only guided dives find them.
#[test]
fn a_tight_board_is_solved() {
    let options = Options::default().jobs(1).timeout(Duration::from_secs(100));
    assert!(queensat::solve(&crowded(81, 16), &options).unwrap().placement().is_some());
    assert_eq!(queensat::count(&crowded(81, 16), &options.limit(1)).unwrap(), Count::Limit(1));
}

#[test]
fn threads_share_a_listing_without_loss_or_repeat() {
    let problem = Problem::builder(12).blocked([(0, 3), (5, 5)]).build().unwrap();
    let expected = listed(&problem, &Options::default().engine(Engine::Backtrack));
    let threads = Options::default().engine(Engine::Search).jobs(3);
    assert_eq!(listed(&problem, &threads), expected);
    assert_eq!(queensat::count(&problem, &threads.limit(500)).unwrap(), Count::Limit(500));
}

proptest! {
    #![proptest_config(seeded(30))]

    /// On wide boards, `auto` lists outwards from one solution.
    #[test]
    fn wide_listings_are_whole(problem in sparse_problems()) {
        let all = listed(&problem, &Options::default());
        prop_assert!(all.iter().all_unique());
        prop_assert_eq!(all.len() as u64, reference_count(&free_squares(&problem), problem.to_add()));
    }
}

/// A solved board of side `inner` in the middle of one of side `n`.
fn crowded(n: usize, inner: usize) -> Problem {
    let margin = (n - inner) / 2;
    let queens = staircase(inner).into_iter().map(|queen| (queen.row + margin, queen.col + margin));
    Problem::builder(n).queens(queens).build().unwrap()
}

#[test]
fn each_counting_argument_settles_its_kind_of_board() {
    let only = |n, free: &dyn Fn(Square) -> bool| {
        Problem::builder(n).blocked(all_squares(n).filter(|&s| !free(s))).build().unwrap()
    };
    let batch = [
        Problem::builder(1000).to_add(1001).build().unwrap(),
        // Too few diagonals.
        only(40, &|square| square.row.abs_diff(square.col) < 15),
        // Twenty rows share nineteen columns.
        only(40, &|square| square.row >= 20 || square.col < 19),
        crowded(75, 25),
    ];
    let ran = run("solve - --format json --timeout 60", batch.iter().map(to_json).join(""));
    assert_eq!(ran.column("status"), ["impossible"; 4]);
    assert_eq!(ran.column("engine"), ["bound"; 4]);
}

#[test]
fn bounds_never_rule_out_a_solvable_board() {
    let batch = sample(problems(3..=8), 600);
    let ran = run("solve - --format json", batch.iter().map(to_json).join(""));
    let by_bound = batch
        .iter()
        .zip(ran.column("engine"))
        .filter(|(_, engine)| engine == "bound")
        .collect_vec();
    assert!(by_bound.len() > 100);
    assert!(by_bound.iter().all(|(problem, _)| brute_force(problem).is_empty()));
}

#[test]
fn a_huge_board_is_completed_and_listed() {
    let fixed = staircase(100_000).into_iter().step_by(7);
    let problem = Problem::builder(100_000).queens(fixed).blocked([(1, 5)]).build().unwrap();
    for engine in [Engine::Auto, Engine::Repair] {
        let outcome = queensat::solve(&problem, &Options::default().engine(engine)).unwrap();
        assert_eq!(outcome.placement().map(|added| added.squares().len()), Some(problem.to_add()));
    }
    let roomy = Problem::builder(3000).build().unwrap();
    assert_eq!(queensat::count(&roomy, &Options::default().limit(3)).unwrap(), Count::Limit(3));
}

#[test]
fn a_stopped_search_claims_nothing() {
    let brief = Options::default().timeout(Duration::from_millis(100));
    assert_eq!(
        queensat::solve(&crowded(151, 49), &brief.clone().engine(Engine::Backtrack)).unwrap(),
        Outcome::Unknown
    );
    let maximum = queensat::maximize(&crowded(151, 49), &brief.engine(Engine::Repair)).unwrap();
    assert!(!maximum.is_proven());
}

#[test]
fn one_thread_and_one_seed_give_the_same_bytes() {
    for engine in ["auto", "sat", "search", "repair"] {
        let solve =
            |seed| run(&format!("solve -n 40 --engine {engine} --jobs 1 --seed {seed}"), "");
        assert_eq!((solve(5).out, solve(5).err), (solve(5).out, String::new()), "{engine}");
        assert_ne!(solve(5).out, solve(6).out, "{engine}");
    }
}
