//! Rectangles, regions, the rules touch, torus and walls, stars, and side constraints under each.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions};
use queensat::sat::Verdict;
use queensat::{
    AtMostOne, Count, Engine, Fault, Job, Merged, Method, Options, Outcome, Problem, Rule, Run,
    Shape, Shard,
};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::rules::{
    classes, constrained_problems, fits, free, meets_constraints, problems, solutions, squares,
};
use crate::common::{listed, seeded, snapshot, written};

fn engines() -> [Options; 4] {
    [Engine::Auto, Engine::Sat, Engine::Backtrack, Engine::Search]
        .map(|engine| Options::default().engine(engine))
}

fn any_problem() -> impl Strategy<Value = Problem> {
    prop_oneof![problems(), constrained_problems()]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_job_agrees_with_brute_force(problem in any_problem()) {
        let all = solutions(&problem, problem.to_add());
        let first_of_each = classes(&problem, &all);
        // With side constraints, a number of queens may fail where a larger one does not.
        let most = (0..=12).rev().find(|&add| !solutions(&problem, add).is_empty());
        for options in engines() {
            prop_assert_eq!(&listed(&problem, &options), &all);
            prop_assert_eq!(queensat::count(&problem, &options)?, Count::Complete(all.len() as u128));
            let unique = options.clone().unique(true);
            prop_assert_eq!(&listed(&problem, &unique), &first_of_each);
            prop_assert_eq!(queensat::count(&problem, &unique)?, Count::Complete(first_of_each.len() as u128));
            prop_assert_eq!(queensat::solve(&problem, &options)? == Outcome::Impossible, all.is_empty());
            let first = queensat::solve(&problem, &options.clone().first(true))?;
            prop_assert_eq!(first.placement().map(|added| added.squares()), all.first().map(Vec::as_slice));
            match (Run::new(&problem, &options.first(true)).maximize()?.answer, most) {
                (Verdict::Solved(maximum), Some(most)) => {
                    prop_assert_eq!((maximum.at_most, maximum.is_proven()), (most, true));
                    prop_assert_eq!(maximum.placement.squares(), &solutions(&problem, most)[0]);
                }
                (verdict, most) => prop_assert_eq!((verdict, most), (Verdict::Impossible, None)),
            }
        }
        let mut order = Vec::new();
        queensat::list(&problem, &Options::default().engine(Engine::Backtrack), |added| {
            order.push(added.squares().to_vec());
            std::ops::ControlFlow::Continue(())
        })?;
        prop_assert_eq!(&order, &all);
        match queensat::solve(&problem, &Options::default().engine(Engine::Repair)) {
            Ok(repaired) => prop_assert_eq!(repaired.placement().is_some(), !all.is_empty()),
            Err(_) => prop_assert!(!problem.constraints().is_empty() || problem.stars() > 1),
        }

        let options = Options::default();
        let shard = |index| Run::new(&problem, &options).shard(Job::Solve, Shard::new(index, 2).unwrap()).unwrap().answer;
        let Merged::Solve(merged) = queensat::merge(&[1, 2].map(shard))? else { panic!() };
        prop_assert_eq!(merged.answer == Outcome::Impossible, all.is_empty());

        let unique = Options::default().unique(true);
        let shard = |index| Run::new(&problem, &unique).shard(Job::Count, Shard::new(index, 3).unwrap()).unwrap().answer;
        let text = written(Format::Json, |writer| (1..=3).try_for_each(|index| writer.shard(&shard(index))));
        let Merged::Count(merged) = queensat::merge(&Input::new("shards", text).shards()?)? else { panic!() };
        prop_assert_eq!(merged.answer, Count::Complete(first_of_each.len() as u128));
    }

    #[test]
    fn the_check_follows_the_definitions(problem in any_problem()) {
        let pair = problem.to_builder().to_add(2).build()?;
        let free = free(&problem);
        for (a, b) in iproduct!(squares(&problem), squares(&problem)) {
            let is_valid = free.contains(&a) && free.contains(&b) && fits(&problem, &[problem.queens(), &[a]].concat(), b) && meets_constraints(&problem, &[a, b]);
            prop_assert_eq!(pair.check(&[a, b]).is_ok(), is_valid, "{} {}", a, b);
        }
    }

    #[test]
    fn a_core_is_impossible_and_so_is_the_dump(problem in any_problem()) {
        let report = Run::new(&problem, &Options::default().explain(true)).solve()?;
        prop_assert_eq!(report.explanation.is_some(), solutions(&problem, problem.to_add()).is_empty());
        if let Some(why) = report.explanation.clone() {
            prop_assert!(why.minimal && solutions(&why.core, why.core.to_add()).is_empty());
            let bounded = report.method == Method::Bound && problem.rule() != Rule::Torus;
            prop_assert!(why.certificate.is_some() || !bounded);
            if why.certificate.is_some() {
                let answer = Input::new("answer", written(Format::Json, |writer| writer.outcome(&problem, &report)));
                let claim = answer.claims(std::slice::from_ref(&problem), &ReadOptions::default())?.remove(0);
                let judgement = Run::new(&problem, &Options::default()).judge(claim)?;
                prop_assert_eq!(judgement.reason(), None);
            }
            prop_assert!(why.certificate.is_none_or(|certificate| certificate.proves(&problem)));
            for amo in [AtMostOne::Auto, AtMostOne::Sequential] {
                let mut dump = Vec::new();
                queensat::encode(&problem, &Options::default().amo(amo).annotate(true), &mut dump)?;
                prop_assert_eq!(queensat::decode(str::from_utf8(&dump)?, "s UNSATISFIABLE")?, Outcome::Impossible);
            }
        }
    }

    #[test]
    fn what_is_written_reads_back(problem in any_problem()) {
        prop_assert_eq!(&Input::new("file", written(Format::Json, |writer| writer.problem(&problem))).problems(&ReadOptions::default()).remove(0)?, &problem);
        let report = Run::new(&problem, &Options::default()).solve()?;
        let picture = written(Format::Svg, |writer| writer.outcome(&problem, &report));
        prop_assert!(picture.ends_with("</svg>\n") && !picture.contains("inf") && !picture.contains("NaN"));
        for format in [Format::Json, Format::Grid, Format::Text].into_iter().filter(|&format| report.answer.placement().is_some() && (format != Format::Text || problem.shape().width > 2)) {
            let answer = Input::new("answer", written(format, |writer| writer.outcome(&problem, &report)));
            let mut claims = answer.claims(std::slice::from_ref(&problem), &ReadOptions::default())?;
            prop_assert!(claims.len() == 1 || format == Format::Text);
            let judgement = Run::new(&problem, &Options::default()).judge(claims.remove(0))?;
            prop_assert_eq!(judgement.reason(), None);
        }
    }
}

#[test]
fn one_encoding_for_each_rule() {
    let wide = Problem::rectangle(Shape { height: 2, width: 3 });
    let square = Problem::builder(3);
    for (name, draft) in [
        ("rectangle", wide.clone()),
        ("touch", wide.clone().rule(Rule::Touch)),
        ("torus", square.rule(Rule::Torus).to_add(1)),
        ("walls", wide.rule(Rule::Walls).blocked([(0, 1)])),
        ("regions", Problem::with_regions(["ABB", "AAB"])),
        ("stars", Problem::with_regions(["AAAABBB", "AAABBBB"]).stars(2)),
    ] {
        let mut text = Vec::new();
        queensat::encode(&draft.build().unwrap(), &Options::default().annotate(true), &mut text)
            .unwrap();
        snapshot(&format!("rule_{name}"), str::from_utf8(&text).unwrap());
    }
}

#[test]
fn the_limits_on_a_torus_are_those_that_a_search_finds() {
    for n in 1..=10 {
        let torus = Problem::builder(n).rule(Rule::Torus).build().unwrap();
        let [quick, searched] = [Engine::Auto, Engine::Search]
            .map(|engine| queensat::maximize(&torus, &Options::default().engine(engine)).unwrap());
        assert_eq!(quick.at_most, searched.at_most);
    }
}

/// With so many walls, the list works outwards from one solution by barring its squares.
#[test]
fn a_barred_square_is_no_wall() {
    let walls = (0..40).map(|col| (1, col));
    let draft = Problem::rectangle(Shape { height: 3, width: 40 }).rule(Rule::Walls).blocked(walls);
    let problem = draft.to_add(2).build().unwrap();
    assert_eq!(listed(&problem, &Options::default()), solutions(&problem, 2));
}

#[test]
fn large_boards() {
    let solved = |draft: queensat::ProblemBuilder| {
        queensat::solve(&draft.build().unwrap(), &Options::default()).unwrap()
    };
    for draft in [
        Problem::rectangle(Shape { height: 1000, width: 2000 }),
        Problem::rectangle(Shape { height: 3000, width: 70 }),
        Problem::builder(1001).rule(Rule::Torus).queens([(5, 9)]).blocked([(6, 11)]),
        Problem::builder(1000).rule(Rule::Touch),
    ] {
        assert!(solved(draft).placement().is_some());
    }
    assert_eq!(solved(Problem::builder(30).rule(Rule::Torus)), Outcome::Impossible);
    for (rule, n) in [(Rule::Torus, 2001), (Rule::Touch, 2001), (Rule::Walls, 257)] {
        assert!(matches!(Problem::builder(n).rule(rule).build(), Err(Fault::Board { .. })));
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_under_each_rule() {
    let puzzle = ["AABB", "ACCB", "ACDD", "CCDD"].join("\n");
    snapshot(
        "rules",
        &common::transcript(&[
            ("solve -", &puzzle),
            ("solve - --first --format json", &puzzle),
            ("verify - --from regions --queen 1,1 --queen 2,2", &puzzle),
            ("verify - --from regions --queen 1,2 --queen 3,0", &puzzle),
            ("verify -n 5 --rule torus --queen 0,1 --queen 2,4", ""),
            ("verify -n 3x5 --answer -", "[2, 5, 3]"),
            ("verify -n 3x5 --answer -", "a3 c2 e1"),
            ("solve -n 3x5 --rule walls --block 1,2 --block 0,2 --max --first", ""),
            ("solve -n 30 --rule torus", ""),
            ("solve -n 30 --rule torus --format json", ""),
            ("count -n 6 --rule touch --engine count", ""),
            ("solve -n 3x5 --format fen", ""),
            ("solve -", "🟥🟥🟦🟦\n🟥🟨🟨🟦\n🟥🟨🟩🟩\n🟨🟨🟩🟩"),
        ]),
    );
}

#[test]
fn answers_on_a_rectangle_may_state_its_shape() {
    let problem = Problem::rectangle(Shape { height: 4, width: 8 }).build().unwrap();
    for text in
        ["4 8\n0 1\n1 3\n2 5\n3 7", "4 8\n1 3 5 7", "4x8\n1 3 5 7", "1357", "4 8\n3 6\n2 4\n1 2"]
    {
        let claims = Input::new("answer", text)
            .claims(std::slice::from_ref(&problem), &ReadOptions::default());
        let claim = claims.unwrap().into_iter().exactly_one().expect(text);
        assert_eq!(
            Run::new(&problem, &Options::default()).judge(claim).unwrap().reason(),
            None,
            "{text}"
        );
    }
}

#[test]
fn emoji_keep_their_colours_in_the_picture_of_a_hint() {
    let puzzle =
        Problem::with_regions(["🟥🟥🟦🟦", "🟥🟨🟨🟦", "🟥🟨🟩🟩", "🟨🟨🟩🟩"]).build().unwrap();
    let hint = Run::new(&puzzle, &Options::default()).hint(&[]).unwrap().answer;
    let picture = written(Format::Svg, |writer| writer.hint(&hint));
    assert!(
        picture
            .lines()
            .any(|line| line.starts_with("<path d=\"M0 0h48v48") && line.contains("#ff9480"))
    );
    // One more is in the key.
    assert_eq!(picture.matches("href=\"#added\"").count(), hint.forced.len() + 1);
}
