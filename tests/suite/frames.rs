//! The frames, held to the search and to published values.

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::sat::{Backend, Stop, Varisat, Verdict};
use queensat::{
    Count, Engine, Extreme, Job, Merged, Method, Options, Problem, ProblemBuilder, Run, Shape,
    Shard,
};

use crate::common::{listed, seeded};

pub fn board(n: usize, queens: usize) -> ProblemBuilder {
    Problem::builder(n).dominate(true).may_attack(true).to_add(queens)
}

/// Rectangles with so few queens that they have a box, and at times something on them.
fn problems() -> impl Strategy<Value = Problem> {
    (4..=9_usize, 4..=9_usize, 0..=1_usize, any::<bool>()).prop_flat_map(
        |(height, width, fewer, may_attack)| {
            let queens = (height.min(width) - 2).min((height + width + 4) / 4) - fewer;
            let square = (0..height, 0..width);
            let rarely = 0.15;
            let fixed = prop::option::weighted(rarely, square.clone());
            let blocked = prop::option::weighted(rarely, square.clone());
            let sum = prop::option::weighted(rarely, 0..height + width - 1);
            let side = prop::option::weighted(rarely, prop::collection::btree_set(square, 8));
            (fixed, blocked, sum, side).prop_map(move |(fixed, blocked, sum, side)| {
                let mut draft = Problem::rectangle(Shape { height, width })
                    .dominate(true)
                    .may_attack(may_attack);
                draft = draft.to_add(queens).blocked(blocked).excluded_sums(sum);
                if let Some(squares) = side {
                    draft = draft.constraint(squares, 1..=1);
                }
                let with_fixed = draft.clone().queens(fixed).to_add(queens - fixed.iter().len());
                with_fixed.build().or(draft.build()).unwrap()
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_job_agrees_with_the_search(problem in problems()) {
        let auto = Options::default();
        let search = auto.clone().engine(Engine::Search);
        let all = listed(&problem, &search);
        prop_assert_eq!(&listed(&problem, &auto), &all);
        prop_assert_eq!(queensat::count(&problem, &auto)?, Count::Complete(all.len() as u128));
        prop_assert_eq!(queensat::solve(&problem, &auto)?.placement().is_some(), !all.is_empty());
        let classes = listed(&problem, &search.unique(true)).len() as u128;
        prop_assert_eq!(queensat::count(&problem, &auto.unique(true))?, Count::Complete(classes));
    }
}

#[test]
fn they_are_used_only_where_every_square_needs_cover() {
    let method = |draft: ProblemBuilder| {
        Run::new(&draft.build().unwrap(), &Options::default()).count().unwrap().method
    };
    assert_eq!(method(board(9, 5)), Method::Frames);
    assert_eq!(method(board(9, 4).queens([(2, 2)]).excluded_sums([3])), Method::Frames);
    assert_ne!(method(board(7, 3).blocked([(0, 0)])), Method::Frames);
    assert_ne!(method(board(7, 3).rule(queensat::Rule::Torus)), Method::Frames);
    assert_ne!(method(board(4, 3)), Method::Frames);
}

/// OEIS A075458 and A075324.
#[test]
fn the_published_minima() {
    let attacking = [5, 5, 6, 7, 8, 9, 9, 9, 9, 10, 11, 11, 12];
    for (may_attack, minima) in [(true, &attacking[..]), (false, &[5, 5, 7, 7, 8])] {
        for (n, &minimum) in (10..).zip(minima) {
            let problem = board(n, 0).may_attack(may_attack).build().unwrap();
            let found = Run::new(&problem, &Options::default()).minimize().unwrap().answer;
            let found = found.map(|least| (least.at_least, least.is_proven()));
            assert_eq!(found, Verdict::Solved((minimum, true)), "n={n}");
        }
    }
}

/// OEIS A002564, A002563 and A002568.
#[test]
fn the_published_counts() {
    for (n, may_attack, unique, count) in [
        (11, true, false, 2),
        (13, true, false, 288),
        (13, true, true, 41),
        (18, true, false, 16),
        (12, false, false, 840),
    ] {
        let problem = board(n, 0).may_attack(may_attack).build().unwrap();
        let options = Options::default().extreme(Extreme::Fewest).unique(unique);
        assert_eq!(queensat::count(&problem, &options).unwrap(), Count::Complete(count), "n={n}");
    }
}

/// A rectangle is searched in other boxes than its transpose.
#[test]
fn a_rectangle_has_the_count_of_its_transpose() {
    for (height, width, queens) in [(10, 12, 6), (9, 13, 6), (11, 14, 7)] {
        let [wide, high] = [(height, width), (width, height)].map(|(height, width)| {
            let draft = Problem::rectangle(Shape { height, width }).dominate(true).may_attack(true);
            queensat::count(&draft.to_add(queens).build().unwrap(), &Options::default()).unwrap()
        });
        assert!(wide == high && wide.found() > 0, "{height}x{width}: {wide:?} {high:?}");
    }
}

#[test]
fn shards_share_the_work() {
    let shards = [1, 2, 3].map(|index| Shard::new(index, 3).unwrap());
    let merged = |queens, job, options: &Options| {
        let problem = board(13, queens).build().unwrap();
        let results =
            shards.map(|shard| Run::new(&problem, options).shard(job, shard).unwrap().answer);
        queensat::merge(&results).unwrap()
    };
    let Merged::Count(classes) = merged(7, Job::Count, &Options::default().unique(true)) else {
        panic!()
    };
    assert_eq!((classes.answer, classes.method), (Count::Complete(41), Method::Frames));
    for queens in [5, 6, 7] {
        let Merged::Solve(report) = merged(queens, Job::Solve, &Options::default()) else {
            panic!()
        };
        assert_eq!(report.answer.placement().is_some(), queens == 7);
    }
}

#[test]
fn the_shares_of_a_list_have_each_solution_once() {
    let auto = Options::default();
    let unique = auto.clone().unique(true);
    for (problem, options) in [
        (board(13, 7), &unique),
        (board(6, 3), &auto),
        (board(3, 2).dominate(false), &auto),
        (Problem::builder(12).queens([(0, 0)]), &unique),
        (Problem::builder(9).stars(2), &auto),
        (Problem::builder(7).to_add(3), &auto.clone().engine(Engine::Sat)),
        (Problem::builder(5).to_add(0), &auto),
        (Problem::builder(5).to_add(0), &auto.clone().engine(Engine::Sat)),
        (Problem::builder(5).to_add(6), &auto),
    ] {
        let problem = problem.build().unwrap();
        let mut all = Vec::new();
        for shard in [1, 2, 3].map(|index| Shard::new(index, 3).unwrap()) {
            let report = Run::new(&problem, options).list_shard(shard, |added| {
                all.push(added.squares().to_vec());
                ControlFlow::Continue(())
            });
            assert!(matches!(report.unwrap().answer, Count::Complete(_)));
        }
        assert_eq!(
            all.into_iter().sorted().collect_vec(),
            listed(&problem, options),
            "{problem:?}"
        );
    }
}

#[test]
fn breaking_symmetry_keeps_the_solutions_that_a_unique_list_gives() {
    for problem in [board(7, 4), board(7, 4).may_attack(false), Problem::builder(8)] {
        let problem = problem.build().unwrap();
        let encoding =
            Run::new(&problem, &Options::default().break_symmetry(true)).encoding().unwrap();
        let mut kept = Vec::new();
        let count = Varisat::default().list(&encoding, &Stop::default(), &mut |model| {
            kept.push(encoding.decode(model));
            ControlFlow::Continue(())
        });
        kept.sort();
        assert_eq!(count.unwrap(), Count::Complete(kept.len() as u128));
        assert_eq!(kept, listed(&problem, &Options::default().unique(true)));
    }
}
