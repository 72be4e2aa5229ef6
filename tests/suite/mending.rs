//! `mend`.

use itertools::Itertools;
use queensat::{Engine, Mending, Options, Problem, Run};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::hints::pieces;
use crate::common::rules::squares;

/// Regions that grow at random from a square each, and then a stray piece of one.
fn random_puzzle(n: usize, stars: usize, random: &mut Xoshiro256PlusPlus) -> Problem {
    let mut regions = vec![vec![' '; n]; n];
    for (row, label) in regions.iter_mut().zip('A'..) {
        row[random.random_range(0..n)] = label;
    }
    while regions.concat().contains(&' ') {
        let [row, col] = [(); 2].map(|()| random.random_range(0..n));
        let mut near = [row, col];
        let axis = random.random_range(0..2);
        near[axis] = if random.random() {
            near[axis].saturating_sub(1)
        } else {
            (near[axis] + 1).min(n - 1)
        };
        if regions[row][col] == ' ' {
            regions[row][col] = regions[near[0]][near[1]];
        }
    }
    if regions[n - 1][0] == regions[n - 1][1] {
        regions[n - 1][0] = 'A';
    }
    Problem::with_regions(regions.iter().map(String::from_iter)).stars(stars).build().unwrap()
}

fn count(puzzle: &Problem) -> u128 {
    queensat::count(puzzle, &Options::default().engine(Engine::Sat).limit(2)).unwrap().found()
}

fn mend(puzzle: &Problem) -> Mending {
    Run::new(puzzle, &Options::default()).mend().unwrap().answer
}

#[test]
fn a_mended_puzzle_has_one_solution_and_no_new_piece() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let sizes = [(5, 1); 20].into_iter().chain([(7, 1); 8]).chain([(9, 2); 3]);
    let mut counts = Vec::new();
    for puzzle in sizes.map(|(n, stars)| random_puzzle(n, stars, random)) {
        let mending = mend(&puzzle);
        let Mending { problem, moves, difficulty, .. } = &mending;
        counts.push(count(&puzzle));
        assert_eq!(
            mending.status(),
            if count(&puzzle) == 1 { "unique" } else { "mended" },
            "{puzzle:?}"
        );
        assert_eq!(count(problem), 1);
        assert_eq!(
            *difficulty,
            Run::new(problem, &Options::default()).hint(&[]).unwrap().answer.difficulty
        );

        let changed = squares(&puzzle).filter(|&at| puzzle.region(at) != problem.region(at));
        assert!(changed.eq(moves.iter().map(|own| own.square).sorted()));
        assert!(moves.iter().all(|own| problem.region(own.square) == Some(own.to)));
        let after = pieces(problem);
        assert!(
            pieces(&puzzle).iter().all(|(region, &count)| after[region] <= count),
            "{puzzle:?}"
        );
    }
    assert!(counts.contains(&0) && counts.contains(&2), "{counts:?}");
}

#[test]
fn fixed_queens_and_blocked_squares_stay() {
    let stripes = Problem::with_regions("ABCDEF".chars().map(|label| label.to_string().repeat(6)));
    let puzzle = stripes.queens([(0, 1)]).blocked([(2, 0)]).build().unwrap();
    let mended = mend(&puzzle).problem;
    assert_eq!((mended.queens(), mended.blocked()), (puzzle.queens(), puzzle.blocked()));
    assert_eq!((count(&puzzle), count(&mended)), (2, 1));
}

#[cfg(feature = "cli")]
#[test]
fn the_command() {
    let puzzle = "AABB\nAABB\nCCDD\nCCDD";
    let named = "red,red,sky blue,sky blue\nred,red,sky blue,sky blue\ntan,tan,gold,gold\ntan,tan,gold,gold";
    let runs = [
        ("mend -", puzzle),
        ("mend - --format json", puzzle),
        ("mend - --format url", puzzle),
        ("mend - --format regions", named),
        ("mend -", "AABB\nACCB\nACDD\nCCDD"),
        ("mend - --timeout 0 --format regions", puzzle),
        ("mend - --format json", r#"{"regions":["AAB","ABB","CCC"]}"#),
        ("mend -n 8", ""),
        ("hint -", "ABCCC\nCCCCC\nDDDEE\nDDEEE\nDDEEE"),
    ];
    common::snapshot("mend", &common::transcript(&runs));
}

#[cfg(feature = "cli")]
#[test]
fn the_format_regions_reads_back() {
    for flags in ["-n 5..6", "-n 9 --stars 1..2", "-n 28"] {
        let [rows, json] = ["regions", "json"].map(|format| {
            common::run(&format!("generate regions {flags} --format {format}"), "").out
        });
        let [from_rows, from_json] =
            [rows, json].map(|text| common::run("solve - --format json", text));
        for key in ["regions", "stars", "added"] {
            assert_eq!(from_rows.column(key), from_json.column(key), "{flags}");
        }
    }
}
