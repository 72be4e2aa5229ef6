//! Domination and queens that may attack, held to brute force and to published values.

use itertools::Itertools;
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions};
use queensat::sat::Verdict;
use queensat::{
    Count, Engine, Extreme, Job, Merged, Options, Outcome, Problem, Rule, Run, Shape, Shard, Square,
};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::rules::{attacks, meets_constraints, squares};
use crate::common::{COUNTERS, is_on, listed, seeded, written};

pub fn problems() -> impl Strategy<Value = Problem> {
    let rules = prop::sample::select(vec![Rule::Queen, Rule::Touch, Rule::Torus, Rule::Walls]);
    let kinds = prop::sample::select(vec![(true, true), (true, false), (false, true)]);
    let shapes = prop::sample::select(vec![(1, 1), (1, 4), (2, 2), (2, 5), (3, 3), (4, 3), (3, 3)]);
    (rules, kinds, shapes, 0..=4_usize).prop_flat_map(
        |(rule, (dominate, may_attack), (height, width), add)| {
            let [height, width] =
                if rule == Rule::Torus { [height.min(width); 2] } else { [height, width] };
            let squares = move |most| prop::collection::btree_set((0..height, 0..width), 0..=most);
            let sum = prop::option::weighted(0.2, 0..height + width - 1);
            let side = prop::option::weighted(0.3, (squares(height), 0..=1_usize, 0..=1_usize));
            (squares(height.min(width)), squares(1), sum, side).prop_map(
                move |(blocked, queens, sum, side)| {
                    let board = Problem::rectangle(Shape { height, width }).rule(rule).to_add(add);
                    let mut draft = board
                        .dominate(dominate)
                        .may_attack(may_attack)
                        .blocked(blocked)
                        .excluded_sums(sum);
                    if let Some((squares, min, more)) = side {
                        draft = draft.constraint(squares, min..=min + more);
                    }
                    draft.clone().queens(queens).build().or(draft.build()).unwrap()
                },
            )
        },
    )
}

/// The squares on which a queen could be added if it were the only one.
fn free(problem: &Problem) -> Vec<Square> {
    let is_taken = |at: Square| problem.queens().iter().any(|&queen| clash(problem, queen, at));
    let is_excluded = |at: Square| problem.excluded().iter().any(|&line| is_on(line, at));
    squares(problem)
        .filter(|&at| !problem.blocked().contains(&at) && !is_excluded(at) && !is_taken(at))
        .collect()
}

fn clash(problem: &Problem, a: Square, b: Square) -> bool {
    a == b || !problem.may_attack() && attacks(problem, a, b)
}

fn is_solution(problem: &Problem, added: &[Square]) -> bool {
    let queens = [problem.queens(), added].concat();
    let is_covered =
        |at: Square| queens.iter().any(|&queen| queen == at || attacks(problem, queen, at));
    queens.iter().array_combinations().all(|[&a, &b]| !clash(problem, a, b))
        && meets_constraints(problem, added)
        && (!problem.dominates()
            || squares(problem).all(|at| problem.blocked().contains(&at) || is_covered(at)))
}

pub fn solutions(problem: &Problem, add: usize) -> Vec<Vec<Square>> {
    free(problem)
        .into_iter()
        .combinations(add)
        .filter(|added| is_solution(problem, added))
        .collect()
}

fn queens(n: usize, may_attack: bool) -> Problem {
    Problem::builder(n).dominate(true).may_attack(may_attack).build().unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_job_agrees_with_brute_force(problem in problems(), counter in prop::sample::select(COUNTERS.to_vec())) {
        let all = solutions(&problem, problem.to_add());
        let auto = Options::default();
        let sizes = (0..=12).filter(|&add| !solutions(&problem, add).is_empty()).collect_vec();
        let classes = listed(&problem, &auto.clone().engine(Engine::Search).unique(true));
        let others = [Engine::Search, Engine::Backtrack].map(|engine| auto.clone().engine(engine));
        for options in [auto.clone(), auto.clone().counter(counter)].into_iter().chain(others) {
            prop_assert_eq!(&listed(&problem, &options), &all);
            prop_assert_eq!(queensat::count(&problem, &options)?, Count::Complete(all.len() as u128));
            prop_assert_eq!(&listed(&problem, &options.clone().unique(true)), &classes);
            let first = queensat::solve(&problem, &options.clone().first(true))?;
            prop_assert_eq!(first.placement().map(|added| added.squares()), all.first().map(Vec::as_slice));

            let run = Run::new(&problem, &options);
            let fewest = run.minimize()?.answer.map(|least| (least.at_least, least.is_proven()));
            let most = run.maximize()?.answer.map(|most| (most.at_most, most.is_proven()));
            for (found, size, extreme) in [(fewest, sizes.first(), Extreme::Fewest), (most, sizes.last(), Extreme::Most)] {
                prop_assert_eq!(found, size.map_or(Verdict::Impossible, |&size| Verdict::Solved((size, true))));
                let best = size.map(|&size| solutions(&problem, size)).unwrap_or_default();
                prop_assert_eq!(listed(&problem, &options.clone().extreme(extreme)), best);
            }
        }
        prop_assert_eq!(&listed(&problem, &auto.clone().engine(Engine::Sat).jobs(2)), &all);
        for (options, count) in [(auto.clone().unique(true), classes.len()), (auto.clone().engine(Engine::Sat), all.len())] {
            let shard = |index| Run::new(&problem, &options).shard(Job::Count, Shard::new(index, 2).unwrap()).unwrap().answer;
            let Merged::Count(merged) = queensat::merge(&[1, 2].map(shard))? else { panic!() };
            prop_assert_eq!(merged.answer, Count::Complete(count as u128));
        }
    }

    #[test]
    fn the_check_the_hint_and_the_files_agree_too(problem in problems()) {
        let all = solutions(&problem, problem.to_add());
        let auto = Options::default();
        for added in free(&problem).into_iter().combinations(problem.to_add()) {
            prop_assert_eq!(problem.check(&added).is_ok(), all.contains(&added));
        }
        let hint = Run::new(&problem, &auto).hint(&[])?.answer;
        let used = |times: usize| free(&problem).into_iter().filter(|at| all.iter().filter(|own| own.contains(at)).count() == times).collect_vec();
        prop_assert!(all.is_empty() || (hint.forced, hint.dead) == (used(all.len()), used(0)));

        let report = Run::new(&problem, &auto.clone().explain(true)).solve()?;
        prop_assert_eq!(report.answer == Outcome::Impossible, all.is_empty());
        prop_assert!(report.explanation.is_none_or(|why| solutions(&why.core, why.core.to_add()).is_empty()));

        let json = written(Format::Json, |writer| writer.problem(&problem));
        prop_assert_eq!(&Input::new("file", json).problems(&ReadOptions::default()).remove(0)?, &problem);
        let mut dump = Vec::new();
        queensat::encode(&problem, &auto.annotate(true), &mut dump)?;
        prop_assert_eq!(queensat::decode(str::from_utf8(&dump)?, "s UNSATISFIABLE")?, Outcome::Impossible);
    }
}

#[test]
fn the_published_counts() {
    let fewest = Options::default().extreme(Extreme::Fewest);
    // OEIS A002564, A002563 and A002568.
    for (may_attack, unique, counts) in [
        (true, false, [1, 4, 1, 12, 186, 4, 86, 4860, 114]),
        (true, true, [1, 1, 1, 3, 37, 1, 13, 638, 21]),
        (false, false, [1, 4, 1, 16, 16, 120, 8, 728, 92]),
    ] {
        for (n, count) in (1..).zip(counts) {
            let found = queensat::count(&queens(n, may_attack), &fewest.clone().unique(unique));
            assert_eq!(found.unwrap(), Count::Complete(count), "n={n}");
        }
    }
}

#[test]
fn cubes_divide_the_formula_of_any_problem() {
    let problem = Problem::builder(8).build().unwrap();
    let sat = Options::default().engine(Engine::Sat);
    assert_eq!(queensat::count(&problem, &sat.clone().jobs(2)).unwrap(), Count::Complete(92));
    assert_eq!(queensat::count(&problem, &sat.clone().jobs(2).limit(5)).unwrap(), Count::Limit(5));
    for (n, is_solvable) in [(3, false), (6, true)] {
        let problem = Problem::builder(n).build().unwrap();
        let shard = |index| {
            Run::new(&problem, &sat)
                .shard(Job::Solve, Shard::new(index, 3).unwrap())
                .unwrap()
                .answer
        };
        let Ok(Merged::Solve(merged)) = queensat::merge(&[1, 2, 3].map(shard)) else { panic!() };
        assert_eq!(merged.answer.placement().is_some(), is_solvable);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_commands() {
    common::snapshot(
        "domination",
        &common::transcript(&[
            ("solve -n 5 --dominate --may-attack --min --first", ""),
            ("solve -n 5 --dominate --min --first --format json", ""),
            ("count -n 5 --dominate --may-attack --min --format json", ""),
            ("count -n 3 --max --format json", ""),
            ("solve -n 5 --dominate --add 2", ""),
            ("solve -n 5 --dominate", ""),
            ("solve -n 65 --dominate --min", ""),
            ("solve -n 9 --dominate --stars 2 --min", ""),
            ("verify -n 4 --dominate --queen 1,1", ""),
            ("verify -n 4 --dominate --may-attack --answer -", "(1,1) (2,2)"),
            ("encode -n 1x2 --dominate --may-attack --add 1 --format text", ""),
        ]),
    );
}
