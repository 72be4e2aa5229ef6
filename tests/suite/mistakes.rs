//! Hints for a player who has gone wrong, and for a puzzle that has.

use itertools::Itertools;
use queensat::generate::{Generator, Kind};
use queensat::{Difficulty, Hint, Options, Outcome, Problem, Run, Square};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::hints::follow_objection;
use crate::common::rules::{fits, solutions, squares};

fn hint(problem: &Problem) -> Hint {
    Run::new(problem, &Options::default()).hint(&[]).unwrap().answer
}

/// Some right moves, and then one or two wrong ones that make no plain clash.
fn game(puzzle: &Problem, truth: &Hint, random: &mut Xoshiro256PlusPlus) -> [Vec<Square>; 2] {
    let mut some = |squares: &[Square], most: usize| {
        let count = random.random_range(0..=most);
        squares.sample(random, count).copied().collect_vec()
    };
    let mut queens = some(&truth.forced, 2);
    let mut crosses = some(&truth.dead, 6);
    for _ in 0..random.random_range(1..=2) {
        let is_cross = random.random_ratio(1, 3);
        let choices = if is_cross { &truth.forced } else { &truth.dead }.iter().copied();
        let choices = choices.filter(|at| !crosses.contains(at) && fits(puzzle, &queens, *at));
        let wrong = choices.collect_vec().choose(random).copied();
        if is_cross { &mut crosses } else { &mut queens }.extend(wrong);
    }
    [queens, crosses]
}

#[test]
fn every_mistake_has_a_reason_that_holds_on_the_board_as_drawn() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut arguments = 0;
    let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    for ((n, stars, count), grade) in
        itertools::iproduct!([(7, 1, 8), (9, 1, 8), (9, 2, 2)], grades)
    {
        let generator = Generator::new(Kind::Regions, n, 3).unwrap().stars(stars).unwrap();
        for puzzle in generator.difficulty(grade).unwrap().take(count).map(Result::unwrap) {
            let truth = hint(&puzzle);
            for [queens, crosses] in (0..12).map(|_| game(&puzzle, &truth, random)) {
                let crossed = puzzle.to_builder().blocked(crosses.clone()).build().unwrap();
                let next =
                    Run::new(&crossed, &Options::default()).next_step(&queens).unwrap().answer;
                assert_eq!(next.outcome, Outcome::Impossible);
                let step = &next.steps[0];
                assert_eq!(step.queens.len() + step.dead.len(), 1);
                assert!(step.dead.iter().all(|at| queens.contains(at) && truth.dead.contains(at)));
                assert!(
                    step.queens.iter().all(|at| crosses.contains(at) && truth.forced.contains(at))
                );
                follow_objection(&puzzle, &queens, &crosses, &next);
                arguments += usize::from(!next.argument.is_empty());
            }
        }
    }
    assert!(arguments > 100, "{arguments}");
}

#[test]
fn crosses_that_are_wrong_only_together_are_not_blamed_on_the_puzzle() {
    let crosses = [Square::new(0, 1), Square::new(0, 2)];
    let puzzle = Problem::with_regions(["AABB", "AABB", "CCDD", "CCDD"]);
    let crossed = puzzle.clone().blocked(crosses).build().unwrap();
    let next = Run::new(&crossed, &Options::default()).next_step(&[]).unwrap().answer;
    assert!(next.blamed.is_empty() && crosses.contains(&next.steps[0].queens[0]), "{next:?}");
    follow_objection(&puzzle.build().unwrap(), &[], &crosses, &next);
}

#[test]
fn a_plain_clash_is_named_first() {
    let puzzle = Generator::new(Kind::Regions, 8, 43).unwrap().next().unwrap().unwrap();
    let Hint { forced, dead, .. } = hint(&puzzle);
    let rival = *dead.iter().find(|at| at.row == forced[0].row).unwrap();
    let far = *dead
        .iter()
        .find(|&&at| fits(&puzzle, &[forced[0]], at) && fits(&puzzle, &[rival], at))
        .unwrap();
    let next = Run::new(&puzzle, &Options::default()).next_step(&[far, rival, forced[0]]).unwrap();
    assert_eq!(next.answer.steps[0].dead, [rival]);
    assert!(next.answer.steps[0].reason.starts_with("queens 0,"), "{:?}", next.answer.steps);
}

#[test]
fn a_puzzle_without_one_solution_shows_two_or_the_regions_to_blame() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let mut seen = [0; 2];
    for _ in 0..300 {
        let letters = b"ABCDEABCDEEEE";
        let mut letter = || char::from(*letters.choose(random).unwrap());
        let rows = (0..5).map(|_| (0..5).map(|_| letter()).collect::<String>()).collect_vec();
        if rows.concat().chars().unique().count() < 5 {
            continue;
        }
        let puzzle = Problem::with_regions(rows).build().unwrap();
        let all = solutions(&puzzle, 5);
        let hint = hint(&puzzle);
        assert_eq!(
            (hint.other.is_some(), hint.blamed.is_empty()),
            (all.len() > 1, !all.is_empty())
        );
        if let Some(other) = &hint.other {
            assert!(
                all.contains(&other.squares().to_vec()) && hint.outcome.placement() != Some(other)
            );
            seen[0] += 1;
        }

        let has_room = |regions: &[char]| {
            let others =
                squares(&puzzle).filter(|&at| !regions.contains(&puzzle.region(at).unwrap()));
            let part = puzzle.to_builder().blocked(others).build().unwrap();
            !solutions(&part, regions.len()).is_empty()
        };
        if all.is_empty() {
            let fewer = hint.blamed.iter().copied().combinations(hint.blamed.len() - 1);
            assert!(!has_room(&hint.blamed) && fewer.into_iter().all(|fewer| has_room(&fewer)));
            seen[1] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}
