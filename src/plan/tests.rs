//! The plans of some typical problems, read without solving them.

use itertools::Itertools;

use super::{Features, count, list, solve};
use crate::board::{Problem, ProblemBuilder, Rule};
use crate::context::{Context, Record};
use crate::generate::{Generator, Kind};
use crate::model::Model;
use crate::runtime::Stop;

fn planned(problem: ProblemBuilder, plan: impl Fn(&Features<'_>) -> String) -> String {
    let stop = Stop::default();
    let record = Record::default();
    let model = Model::new(problem.build().unwrap());
    plan(&Features::of(&Context::new(&stop, &record), &model))
}

fn counter(features: &Features<'_>) -> String {
    count::plan(features).iter().join("; ")
}

#[test]
fn cheap_engines_open_and_a_complete_one_ends() {
    let opening = |features: &Features<'_>| solve::opening(features).phases[0].tactic.to_string();
    assert_eq!(planned(Problem::builder(50).to_add(14), opening), "sat on narrowed formulas");
    assert_eq!(planned(Problem::builder(1_000_000), opening), "repair");
    assert_eq!(planned(Problem::builder(8).to_add(9), opening), "bound by the open lines");
    assert_eq!(planned(Problem::builder(8).rule(Rule::Torus), opening), "theorem");

    let sequel = |features: &Features<'_>| solve::sequel(features).to_string();
    assert!(planned(Problem::builder(20), sequel).ends_with("; search"));
    let stars = planned(Problem::builder(10).stars(2), sequel);
    assert!(stars.starts_with("in doubling rounds, local"), "{stars}");
    let cover = Problem::builder(9).dominate(true).to_add(5);
    assert!(planned(cover.clone(), sequel).ends_with("rounds, frames"));
    assert!(planned(cover.blocked([(0, 0)]), sequel).ends_with("sat up to symmetry in cubes"));
}

#[test]
fn a_wide_list_spreads_out_from_one_solution() {
    let lister = |features: &Features<'_>| list::plan(features).to_string();
    assert_eq!(planned(Problem::builder(8), lister), "search");
    assert_eq!(planned(Problem::builder(14), lister), "find one solution; search");
    assert_eq!(planned(Problem::builder(100), lister), "outwards from one solution");
}

#[test]
fn each_kind_of_count_gets_its_engine() {
    assert_eq!(planned(Problem::builder(8), counter), "sweep");
    assert_eq!(planned(Problem::builder(1000).to_add(2), counter), "formula");
    assert_eq!(planned(Problem::builder(14).to_add(9), counter), "find one solution; sweep");
    assert!(planned(Problem::builder(12).rule(Rule::Touch), counter).contains("; frontier;"));
    let puzzle = Problem::with_regions(["AABBB", "AABBB", "CCDDD", "CCEEE", "CCEEE"]);
    assert!(planned(puzzle, counter).starts_with("list up to"));
}

#[test]
fn the_estimate_tells_a_board_with_few_solutions_from_one_with_many() {
    for (n, diagonals, engine) in
        [(18, 0, "count"), (20, 3, "count"), (21, 17, "search"), (24, 21, "search")]
    {
        for seed in 0..5 {
            let mut problems =
                Generator::new(Kind::diagonals(n, Some(diagonals), None), n, seed).unwrap();
            let problem = problems.next().unwrap().unwrap().to_builder();
            assert_eq!(
                planned(problem, counter),
                format!("find one solution; {engine}"),
                "{n} {diagonals} {seed}"
            );
        }
    }
}
