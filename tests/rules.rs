//! Rectangles, regions, and the rules touch, torus and walls.

mod common;

use common::rules::{attacks, free, problems, solutions, squares};
use common::{listed, seeded, snapshot};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions, Writer};
use queensat::{
    AtMostOne, Count, Engine, Fault, Job, Merged, Options, Outcome, Problem, Rule, Run, Shape,
    Shard, Square,
};

fn engines() -> [Options; 4] {
    [Engine::Auto, Engine::Sat, Engine::Backtrack, Engine::Search]
        .map(|engine| Options::default().engine(engine))
}

/// The first of each class, under the turns and reflections that keep the problem as it is.
fn classes(problem: &Problem, all: &[Vec<Square>]) -> Vec<Vec<Square>> {
    let (Shape { height, width }, free) = (problem.shape(), free(problem));
    let maps = iproduct!([false, height == width], [false, true], [false, true]).map(
        |(turn, down, across)| {
            move |square: Square| {
                let (row, col) =
                    if turn { (square.col, square.row) } else { (square.row, square.col) };
                Square::new(
                    if down { height - 1 - row } else { row },
                    if across { width - 1 - col } else { col },
                )
            }
        },
    );
    let image = |map: &dyn Fn(Square) -> Square, squares: &[Square]| {
        squares.iter().map(|&square| map(square)).sorted().collect_vec()
    };
    let group = maps.filter(|map| {
        image(map, &free) == free
            && image(map, problem.queens()) == problem.queens()
            && iproduct!(&free, &free)
                .all(|(&a, &b)| attacks(problem, a, b) == attacks(problem, map(a), map(b)))
    });
    let group = group.collect_vec();
    all.iter()
        .filter(|queens| group.iter().all(|map| image(map, queens) >= **queens))
        .cloned()
        .collect()
}

fn written(
    format: Format,
    write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<(), queensat::Error>,
) -> String {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format);
    write(&mut writer).and_then(|()| writer.finish()).unwrap();
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_job_agrees_with_brute_force(problem in problems()) {
        let all = solutions(&problem, problem.to_add());
        let (first_of_each, most) = (classes(&problem, &all), (0..).find(|&add| solutions(&problem, add + 1).is_empty()).unwrap());
        for options in engines() {
            prop_assert_eq!(&listed(&problem, &options), &all);
            prop_assert_eq!(queensat::count(&problem, &options)?, Count::Complete(all.len() as u128));
            let unique = options.clone().unique(true);
            prop_assert_eq!(&listed(&problem, &unique), &first_of_each);
            prop_assert_eq!(queensat::count(&problem, &unique)?, Count::Complete(first_of_each.len() as u128));
            prop_assert_eq!(queensat::solve(&problem, &options)? == Outcome::Impossible, all.is_empty());
            let first = queensat::solve(&problem, &options.clone().first(true))?;
            prop_assert_eq!(first.placement().map(|added| added.squares()), all.first().map(Vec::as_slice));
            let maximum = queensat::maximize(&problem, &options)?;
            prop_assert_eq!((maximum.at_most, maximum.is_proven()), (most, true));
        }
        let mut order = Vec::new();
        queensat::list(&problem, &Options::default().engine(Engine::Backtrack), |added| {
            order.push(added.squares().to_vec());
            std::ops::ControlFlow::Continue(())
        })?;
        prop_assert_eq!(&order, &all);
        let repaired = queensat::solve(&problem, &Options::default().engine(Engine::Repair))?;
        prop_assert_eq!(repaired.placement().is_some(), !all.is_empty());

        let unique = Options::default().unique(true);
        let shard = |index| Run::new(&problem, &unique).shard(Job::Count, Shard::new(index, 3).unwrap()).unwrap().answer;
        let text = written(Format::Json, |writer| (1..=3).try_for_each(|index| writer.shard(&shard(index))));
        let Merged::Count(merged) = queensat::merge(&Input::new("shards", text).shards()?)? else { panic!() };
        prop_assert_eq!(merged.answer, Count::Complete(first_of_each.len() as u128));
    }

    #[test]
    fn the_check_follows_the_definitions(problem in problems()) {
        let (pair, free) = (problem.to_builder().to_add(2).build()?, free(&problem));
        for (a, b) in iproduct!(squares(&problem), squares(&problem)) {
            let is_valid = free.contains(&a) && free.contains(&b) && !attacks(&problem, a, b);
            prop_assert_eq!(pair.check(&[a, b]).is_ok(), is_valid, "{} {}", a, b);
        }
    }

    #[test]
    fn a_core_is_impossible_and_so_is_the_dump(problem in problems()) {
        let report = Run::new(&problem, &Options::default().explain(true)).solve()?;
        if let Some(why) = report.explanation {
            prop_assert!(solutions(&why.core, why.core.to_add()).is_empty());
            prop_assert!(why.certificate.is_none_or(|certificate| certificate.proves(&problem)));
            for amo in [AtMostOne::Auto, AtMostOne::Sequential] {
                let mut dump = Vec::new();
                queensat::encode(&problem, &Options::default().amo(amo).annotate(true), &mut dump)?;
                prop_assert_eq!(queensat::decode(str::from_utf8(&dump)?, "s UNSATISFIABLE")?, Outcome::Impossible);
            }
        }
    }

    #[test]
    fn what_is_written_reads_back(problem in problems()) {
        prop_assert_eq!(&Input::new("file", written(Format::Json, |writer| writer.problem(&problem))).problems(&ReadOptions::default()).remove(0)?, &problem);
        let report = Run::new(&problem, &Options::default()).solve()?;
        let picture = written(Format::Svg, |writer| writer.outcome(&problem, &report));
        prop_assert!(picture.ends_with("</svg>\n") && !picture.contains("inf") && !picture.contains("NaN"));
        for format in [Format::Json, Format::Grid, Format::Text].into_iter().filter(|&format| report.answer.placement().is_some() && (format != Format::Text || problem.shape().width > 2)) {
            let answer = Input::new("answer", written(format, |writer| writer.outcome(&problem, &report)));
            let mut claims = answer.claims(std::slice::from_ref(&problem), &ReadOptions::default())?;
            prop_assert!(claims.len() == 1 || format == Format::Text);
            let judgement = claims.remove(0).judge(&problem)?;
            prop_assert_eq!(judgement.reason(), None);
        }
    }
}

#[test]
fn one_encoding_for_each_rule() {
    let (wide, square) = (Problem::rectangle(Shape { height: 2, width: 3 }), Problem::builder(3));
    for (name, draft) in [
        ("rectangle", wide.clone()),
        ("touch", wide.clone().rule(Rule::Touch)),
        ("torus", square.rule(Rule::Torus).to_add(1)),
        ("walls", wide.rule(Rule::Walls).blocked([(0, 1)])),
        ("regions", Problem::with_regions(["ABB", "AAB"])),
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
        assert_eq!(claim.judge(&problem).unwrap().reason(), None, "{text}");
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
