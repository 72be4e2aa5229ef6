//! Star Battle on boards that are filled. The tests in `rules.rs` have small boards with stars.

use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions};
use queensat::generate::{Generator, Kind};
use queensat::{Count, Difficulty, Engine, Options, Outcome, Problem, Run, Square};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::hints::{follow, pieces};
use crate::common::rules::{classes, fits, free, solutions, squares};
use crate::common::{COUNTERS, listed, seeded, written};

/// Every way to fill the board of side 9 with two stars and no regions.
static NINE: LazyLock<Vec<Vec<Square>>> =
    LazyLock::new(|| solutions(&Problem::builder(9).stars(2).build().unwrap(), 18));

fn generator(n: usize, stars: usize) -> Generator {
    Generator::new(Kind::Regions, n, 1).unwrap().stars(stars).unwrap()
}

fn regions(problem: &Problem) -> Vec<String> {
    let labels = squares(problem).filter_map(|square| problem.region(square)).collect_vec();
    labels.chunks(problem.shape().width).map(String::from_iter).collect()
}

/// The solutions of a problem of side 9 with two stars.
fn brute_force(problem: &Problem) -> Vec<Vec<Square>> {
    let free = free(problem);
    let added = NINE.iter().map(|stars| {
        stars.iter().copied().filter(|star| !problem.queens().contains(star)).collect_vec()
    });
    let is_valid = |added: &Vec<Square>| {
        let fit = |i: usize| fits(problem, &[problem.queens(), &added[..i]].concat(), added[i]);
        added.iter().all(|star| free.contains(star)) && (0..added.len()).all(fit)
    };
    added.filter(is_valid).sorted().collect()
}

/// Puzzles of side 9 with a few squares moved to other regions, blocked or given. They have one
/// solution, several or none. Some lose their regions.
fn damaged_puzzles() -> impl Strategy<Value = Problem> {
    let puzzles = generator(9, 2).take(12).map(|puzzle| regions(&puzzle.unwrap())).collect_vec();
    let squares = |most| prop::collection::vec((0..9_usize, 0..9_usize), 0..=most);
    let has_regions = prop::bool::weighted(0.9);
    (prop::sample::select(puzzles), squares(12), squares(2), squares(1), has_regions).prop_map(
        |(mut rows, moved, blocked, queens, has_regions)| {
            for (row, col) in moved {
                let neighbour = rows[row.abs_diff(1)][col..=col].to_owned();
                rows[row].replace_range(col..=col, &neighbour);
            }
            let board = if has_regions { Problem::with_regions(rows) } else { Problem::builder(9) };
            let draft = board.stars(2).blocked(blocked);
            draft.clone().queens(queens).build().or(draft.build()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_job_agrees_with_brute_force(problem in damaged_puzzles(), counter in prop::sample::select(COUNTERS.to_vec())) {
        let all = brute_force(&problem);
        let auto = Options::default();
        for options in [auto.clone(), auto.clone().counter(counter), auto.clone().engine(Engine::Search)] {
            prop_assert_eq!(&listed(&problem, &options), &all);
            prop_assert_eq!(queensat::count(&problem, &options)?, Count::Complete(all.len() as u128));
            prop_assert_eq!(queensat::solve(&problem, &options)? == Outcome::Impossible, all.is_empty());
        }
        prop_assert_eq!(listed(&problem, &auto.clone().unique(true)), classes(&problem, &all));
        let first = queensat::solve(&problem, &auto.first(true))?;
        prop_assert_eq!(first.placement().map(|added| added.squares()), all.first().map(Vec::as_slice));
    }

    #[test]
    fn every_hint_agrees_with_brute_force(problem in damaged_puzzles()) {
        let all = brute_force(&problem);
        let hint = Run::new(&problem, &Options::default()).hint(&[])?.answer;
        prop_assert_eq!(hint.outcome == Outcome::Impossible, all.is_empty());
        if !all.is_empty() {
            follow(&problem, &hint, &all);
        }
    }
}

#[test]
fn puzzles_are_unique_and_have_their_grade() {
    let mut reasons = Vec::new();
    for grade in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for puzzle in generator(10, 2).difficulty(grade).unwrap().take(4).map(Result::unwrap) {
            let all = listed(&puzzle, &Options::default().engine(Engine::Search));
            let hint = Run::new(&puzzle, &Options::default()).hint(&[]).unwrap().answer;
            assert_eq!((all.len(), hint.difficulty), (1, Some(grade)), "{puzzle:?}");
            follow(&puzzle, &hint, &all);
            assert_eq!(pieces(&puzzle).into_values().collect_vec(), [1; 10]);
            reasons.extend(hint.steps.into_iter().map(|step| step.reason));
        }
    }
    for kind in ["just one way", "too little room", "blocks of 2x2", "all lie in", "would force"] {
        assert!(reasons.iter().any(|reason| reason.contains(kind)), "{kind}");
    }
    assert!(!reasons.iter().any(|reason| reason.contains("long search")));
}

/// The search, or a formula with slack, would not finish any of these.
#[test]
fn large_boards() {
    let (board, auto) = (|n, stars| Problem::builder(n).stars(stars), Options::default());
    assert_eq!(queensat::count(&board(20, 5).build().unwrap(), &auto).unwrap(), Count::Complete(2));
    let nearly_full = board(30, 5).to_add(145).build().unwrap();
    assert!(queensat::solve(&nearly_full, &auto).unwrap().placement().is_some());
    let most = queensat::maximize(&board(25, 6).build().unwrap(), &auto).unwrap();
    assert_eq!(most.placement.squares().len(), 150);
    assert!(board(65, 2).build().is_err() && board(64, 17).build().is_err());
}

fn read(text: &str) -> Result<Vec<Problem>, String> {
    let problems = Input::new("file", text).problems(&ReadOptions::default());
    problems.into_iter().map(|problem| problem.map_err(|error| error.to_string())).collect()
}

#[test]
fn the_stars_are_read_from_a_header_or_a_title() {
    let grid = regions(&generator(10, 2).next().unwrap().unwrap()).join("\n");
    let stars = |above: &str| read(&format!("{above}\n{grid}\n")).map(|all| all[0].stars());
    for above in [
        "10 2",
        "10x10 2",
        "10\n2",
        "10,2",
        "2 stars",
        "Two-Star Battle",
        "# 10x10, 2★",
        "STARS: 2",
        "Puzzle 7 (2 stars per row)",
        "size=10 k=2",
        "Two Not Touch",
    ] {
        assert_eq!(stars(above), Ok(2), "{above}");
    }
    for above in ["10 1", "1 star"] {
        assert_eq!(stars(above), Ok(1), "{above}");
    }
    for (above, cause) in [("2", "may be the number of stars"), ("5 stars", "no room")] {
        assert!(stars(above).unwrap_err().contains(cause), "{above}");
    }
    let batch = read(&format!("2 stars\n{grid}\n\n{grid}\n\n1 star\n{grid}\n")).unwrap();
    assert_eq!(batch.iter().map(Problem::stars).collect_vec(), [2, 2, 1]);
    let batch = read(&format!("10 2\n{grid}\n\n{grid}\n\n10 1\n{grid}\n")).unwrap();
    assert_eq!(batch.iter().map(Problem::stars).collect_vec(), [2, 2, 1]);
    assert!(read(&format!("{grid}\n2")).unwrap_err().contains("may be the number of stars"));
    // Where no title gives the stars, the puzzle itself shows that it is not meant for one.
    for above in
        ["", "10", "10 10", "Puzzle 2", "Monday 2024-02-02", "Star Battle", "Tuesday 2", "★★"]
    {
        assert!(stars(above).unwrap_err().contains("seems to be meant for 2"), "{above}");
    }
}

#[test]
fn an_answer_may_list_the_columns_of_each_row() {
    let puzzle = generator(10, 2).next().unwrap().unwrap();
    let stars = listed(&puzzle, &Options::default()).remove(0);
    for base in 0..2 {
        let rows = stars.chunks(2).map(|row| [row[0].col + base, row[1].col + base]).collect_vec();
        for text in [format!("{rows:?}"), rows.iter().map(|row| row.iter().join(" ")).join("\n")] {
            let claims = Input::new("answer", &text)
                .claims(std::slice::from_ref(&puzzle), &ReadOptions::default());
            assert_eq!(
                Run::new(&puzzle, &Options::default())
                    .judge(claims.unwrap().remove(0))
                    .unwrap()
                    .reason(),
                None,
                "{text}"
            );
        }
    }
}

#[test]
fn addresses_and_sbn() {
    let url = "https://puzz.link/p?starbattle/6/6/1/ia3o408fbqg7";
    assert_eq!(read(url).unwrap(), read("661WaeU20LnpIf").unwrap());
    assert_eq!(written(Format::Url, |writer| writer.problem(&read(url).unwrap()[0])).trim(), url);
    let wide = Problem::with_regions(["AAAABBBBB", "AACCCCBBB", "AAAACCCCB"]).stars(2).build();
    for puzzle in [wide.unwrap(), generator(14, 3).next().unwrap().unwrap()] {
        let back = read(&written(Format::Url, |writer| writer.problem(&puzzle))).unwrap().remove(0);
        assert_eq!((back.stars(), regions(&back)), (puzzle.stars(), regions(&puzzle)));
    }
    for (from, to, cause) in [
        ("g7", "g", "cut off"),
        ("g7", "g77", "size may be wrong"),
        ("g7", "gz", "the character 'z'"),
        ("/1/", "/x/", "number of stars"),
        ("/6/6/1", "/99999/99999/2", "64"),
        ("starbattle", "nurikabe", "`nurikabe`"),
    ] {
        let message = read(&url.replace(from, to)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_commands() {
    let puzzle =
        format!("2 stars\n{}", regions(&generator(9, 2).next().unwrap().unwrap()).join("\n"));
    common::snapshot(
        "stars",
        &common::transcript(&[
            ("generate regions -n 9 --stars 2 --seed 1 --format url", ""),
            ("generate regions -n 7 --stars 2", ""),
            ("generate puzzle -n 9 --stars 2", ""),
            ("solve -", &puzzle),
            ("count - --stars 1", &puzzle),
            ("hint -", &puzzle),
            ("verify -n 9 --stars 2 --queen 3,0 --queen 3,2 --queen 3,5", ""),
            ("verify -n 9 --stars 2 --queen 3,0 --queen 4,1", ""),
            ("solve -n 7 --stars 2 --explain", ""),
            ("solve -n 9 --stars 2 --rule torus", ""),
            ("solve -n 9 --stars 0", ""),
            ("solve -n 65 --stars 2", ""),
        ]),
    );
}
