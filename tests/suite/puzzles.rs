//! Hints, grades, and the making of puzzles.

use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::generate::{Generator, Kind};
use queensat::{Count, Difficulty, Engine, Hint, Options, Outcome, Problem, Run, Square};

use crate::common::hints::{follow, pieces};
use crate::common::rules::{problems, solutions, squares};
use crate::common::{self, seeded};

const GRADES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn hint(problem: &Problem, played: &[Square]) -> Hint {
    Run::new(problem, &Options::default()).hint(played).unwrap().answer
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn hints_agree_with_brute_force(problem in problems()) {
        let all = solutions(&problem, problem.to_add());
        let hint = hint(&problem, &[]);
        prop_assert_eq!(hint.outcome == Outcome::Impossible, all.is_empty());
        if all.is_empty() {
            let total = problem.to_add() + problem.queens().len();
            let is_solvable = |back: &[Square]| {
                let kept = problem.queens().iter().filter(|queen| !back.contains(queen)).copied().collect_vec();
                let bare = common::rules::with_queens(&problem, &kept);
                !solutions(&bare, total - kept.len()).is_empty()
            };
            prop_assert_eq!(is_solvable(&hint.take_back), is_solvable(problem.queens()));
            prop_assert!(hint.take_back.iter().copied().combinations(hint.take_back.len().saturating_sub(1)).all(|fewer| !is_solvable(&fewer)));
        } else {
            follow(&problem, &hint, &all);
        }
    }
}

#[test]
fn puzzles_are_unique_and_have_their_grade() {
    for ((kind, n), grade) in [(Kind::Regions, 7), (Kind::Regions, 9), (Kind::Puzzle, 8)]
        .into_iter()
        .cartesian_product(GRADES)
    {
        for puzzle in Generator::new(kind, n, 5).unwrap().difficulty(grade).unwrap().take(3) {
            let puzzle = puzzle.unwrap();
            let options = Options::default().engine(Engine::Sat);
            let all = common::listed(&puzzle, &options);
            let hint = hint(&puzzle, &[]);
            assert_eq!((all.len(), hint.difficulty), (1, Some(grade)), "{puzzle:?}");
            follow(&puzzle, &hint, &all);
            let regions = squares(&puzzle).into_group_map_by(|&square| puzzle.region(square));
            assert!(
                kind == Kind::Puzzle
                    || regions.len() == n
                        && pieces(&puzzle).values().all(|&count| count == 1)
                        && regions.values().all(|region| 3 * region.len() <= n * n)
            );
        }
    }
}

#[test]
fn a_batch_has_no_repeats_whatever_the_threads() {
    let batch = |jobs| {
        Generator::new(Kind::Regions, 4, 1)
            .unwrap()
            .jobs(jobs)
            .unwrap()
            .take(60)
            .map(Result::unwrap)
            .collect_vec()
    };
    let puzzles = batch(1);
    let mut seen = HashSet::new();
    assert_eq!((puzzles.len(), &puzzles), (60, &batch(2)));
    for puzzle in puzzles {
        assert_eq!(queensat::count(&puzzle, &Options::default()).unwrap(), Count::Complete(1));
        let turn = |square: Square, _| Square::new(square.col, 3 - square.row);
        let images = (0..4).cartesian_product([false, true]).map(|(turns, mirrored)| {
            let moved = squares(&puzzle).map(|square| {
                (0..turns)
                    .fold(if mirrored { Square::new(square.col, square.row) } else { square }, turn)
            });
            let labels = moved.map(|square| puzzle.region(square)).collect_vec();
            labels.iter().map(|label| labels.iter().position(|first| first == label)).collect_vec()
        });
        assert!(seen.insert(images.min()));
    }
}

#[test]
fn a_player_is_told_what_to_take_back() {
    let puzzle = Generator::new(Kind::Regions, 8, 2).unwrap().next().unwrap().unwrap();
    let Hint { forced, dead, .. } = hint(&puzzle, &[]);
    assert_eq!(hint(&puzzle, &forced[..3]).forced, forced[3..]);
    let played = [dead[20], forced[0], dead[3], forced[5]];
    assert_eq!(hint(&puzzle, &played).take_back, [dead[3], dead[20]]);
    assert!(Run::new(&puzzle, &Options::default()).hint(&[Square::new(8, 0)]).is_err());
}

#[cfg(feature = "cli")]
#[test]
fn the_commands() {
    let puzzle = "AABBB\nAABBC\nDDDBC\nDEEEC\nDEEEE";
    common::snapshot(
        "puzzles",
        &common::transcript(&[
            ("generate regions -n 6 --difficulty medium --seed 3", ""),
            ("generate regions -n 3", ""),
            ("generate regions -n 33", ""),
            ("generate regions -n 9 --timeout 0", ""),
            ("generate puzzle -n 6 --count 20 --distinct", ""),
            ("generate blocked --difficulty easy", ""),
            ("generate regions --format grid", ""),
            ("hint -n 6 --queen 0,1", ""),
            ("hint -n 4 --format json", ""),
            ("hint -", puzzle),
            ("hint -n 6 --queen 0,1 --queen 1,1 --format json", ""),
            ("hint -n 3", ""),
            ("hint - --next", puzzle),
            ("hint - --next --format json", puzzle),
            ("hint -n 6 --next --queen 0,0", ""),
            ("hint -n 6 --next --queen 0,1 --queen 1,1", ""),
            ("hint -n 4 --next --queen 0,1 --queen 1,3 --queen 2,0 --queen 3,2", ""),
            ("hint -n 8 --next", ""),
            ("hint - --next --block 0,2", "AABB\nACCB\nACDD\nCCDD\n"),
            ("hint -n 4 --next --format svg", ""),
            ("hint -n 4 --title Four", ""),
            ("generate regions -n 6 --min-region 7", ""),
            ("hint -n 65", ""),
        ]),
    );
}

#[cfg(feature = "cli")]
#[test]
fn a_page_is_chosen_by_its_name_and_keeps_names_as_text() {
    let directory = tempfile::tempdir().unwrap();
    let puzzle = r#"{"name":"</script><!--/*puzzles*/<b>","n":6,"queens":[[0,1]]}"#;
    assert_eq!(common::run_in(directory.path(), "hint - -o play.html", puzzle).code, Some(0));
    let page = std::fs::read_to_string(directory.path().join("play.html")).unwrap();
    assert_eq!(
        (page.matches("</script>").count(), page.contains("<b>"), page.contains("http")),
        (2, false, false)
    );
    for (command, start) in [
        ("solve -n 4 -o out.svg", "<svg"),
        ("solve -n 4 --format json -o out.svg", "{"),
        ("count -n 4 -o out.svg", "2"),
    ] {
        common::run_in(directory.path(), command, "");
        assert!(
            std::fs::read_to_string(directory.path().join("out.svg")).unwrap().starts_with(start)
        );
    }
}

/// Without deduction, or without checking ahead, these take ten times their limits or far more.
#[test]
fn large_puzzles_need_few_nodes() {
    for (n, engine, most) in
        [(28, queensat::Engine::Auto, 1000), (18, queensat::Engine::Backtrack, 10_000)]
    {
        let puzzle = Generator::new(Kind::Regions, n, 3).unwrap().next().unwrap().unwrap();
        let report = Run::new(&puzzle, &Options::default().engine(engine)).count().unwrap();
        assert_eq!(report.answer, queensat::Count::Complete(1));
        assert!(report.stages.iter().filter_map(|stage| stage.nodes).sum::<u64>() < most);
    }
}

#[test]
fn a_book_has_each_grade_in_turn_and_no_solution_twice() {
    let book = |kind: Kind, jobs: usize| {
        let generator =
            Generator::new(kind, 8, 5).unwrap().book(&GRADES, 3).unwrap().jobs(jobs).unwrap();
        let generator =
            if kind == Kind::Regions { generator.min_region(3).unwrap() } else { generator };
        generator.map(Result::unwrap).collect_vec()
    };
    assert_eq!(book(Kind::Regions, 1), book(Kind::Regions, 2));
    for kind in [Kind::Regions, Kind::Puzzle] {
        let puzzles = book(kind, 2);
        let hints = puzzles
            .iter()
            .map(|puzzle| Run::new(puzzle, &Options::default()).hint(&[]).unwrap().answer)
            .collect_vec();
        assert!(
            hints
                .iter()
                .map(|hint| hint.difficulty)
                .eq(GRADES.iter().flat_map(|&grade| [Some(grade); 3]))
        );
        assert!(
            hints
                .iter()
                .map(|hint| hint.problem.queens().iter().merge(&hint.forced).collect_vec())
                .all_unique()
        );
        for puzzle in &puzzles {
            let sizes = common::all_squares(8).filter_map(|square| puzzle.region(square)).counts();
            assert!(sizes.values().all(|&size| size >= 3));
        }
    }
}

#[test]
fn next_steps_alone_solve_a_puzzle_and_name_each_mistake() {
    let options = Options::default();
    let generator = Generator::new(Kind::Regions, 7, 1).unwrap();
    for puzzle in
        generator.book(&[Difficulty::Medium, Difficulty::Hard], 3).unwrap().map(Result::unwrap)
    {
        let next = |crosses: &[Square], queens: &[Square]| {
            let crossed = puzzle.to_builder().blocked(crosses.iter().copied()).build().unwrap();
            let hint = Run::new(&crossed, &options).next_step(queens).unwrap().answer;
            assert!(hint.forced.is_empty() && hint.dead.is_empty());
            hint.steps.into_iter().exactly_one().unwrap()
        };
        let mut crosses = Vec::new();
        let mut queens = Vec::new();
        while queens.len() < 7 {
            let step = next(&crosses, &queens);
            crosses.extend(step.dead);
            queens.extend(step.queens);
        }
        assert!(puzzle.check(&queens).is_ok());
        assert_eq!(next(&[], &crosses[..1]).dead, crosses[..1]);
        assert_eq!(next(&queens[..1], &[]).queens, queens[..1]);
    }
}
