//! Evidence that is moved from one problem to a neighbour: one that differs in its rule, a variant,
//! a constraint or its number of queens. Whatever is then accepted must be true of the neighbour.

use std::io::Cursor;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::format::{Format, Input, ReadOptions};
use queensat::sat::{Backend, Dump, Formula, Stop, Varisat, Verdict};
use queensat::{Count, Engine, Job, Marker, Merged, Options, Outcome, Problem, Run, Shard, Square};
use serde_json::{Value, json};

use crate::common::rules::{self, constrained_problems};
use crate::common::{dump, seeded, written};
use crate::domination;

/// A small problem, and each of its neighbours that is valid.
fn families() -> impl Strategy<Value = Vec<Problem>> {
    let is_small = |problem: &Problem| {
        problem.shape().height * problem.shape().width <= 16 && problem.to_add() <= 4
    };
    prop_oneof![rules::problems(), constrained_problems()].prop_filter("small", is_small).prop_map(
        |problem| {
            let mut keys: Value =
                serde_json::from_str(&written(Format::Json, |out| out.problem(&problem))).unwrap();
            keys["add"] = problem.to_add().into();
            let rules = ["queen", "touch", "torus", "walls"].map(|rule| json!({"rule": rule}));
            let dropped = ["queens", "blocked", "regions", "stars", "constraints", "excluded_sums"];
            let others = [
                json!({}),
                json!({"add": problem.to_add() + 1}),
                json!({"add": problem.to_add().saturating_sub(1)}),
                json!({"stars": 2, "rule": null}),
                json!({"dominate": true}),
                json!({"may_attack": true}),
                json!({"dominate": true, "may_attack": true}),
            ];
            let neighbour = |change: Value| {
                let mut keys = keys.clone();
                keys.as_object_mut()?.extend(change.as_object()?.clone());
                Input::new("neighbour", keys.to_string())
                    .problems(&ReadOptions::default())
                    .remove(0)
                    .ok()
            };
            let changes =
                others.into_iter().chain(rules).chain(dropped.map(|key| json!({key: null})));
            changes.filter_map(neighbour).unique_by(|own| format!("{own:?}")).collect()
        },
    )
}

fn solutions(problem: &Problem) -> Vec<Vec<Square>> {
    match problem.dominates() || problem.may_attack() {
        true => domination::solutions(problem, problem.to_add()),
        false => rules::solutions(problem, problem.to_add()),
    }
}

fn certificate(problem: &Problem) -> Option<Value> {
    let report = Run::new(problem, &Options::default().explain(true)).solve().ok()?;
    let result: Value =
        serde_json::from_str(&written(Format::Json, |out| out.outcome(problem, &report))).unwrap();
    Some(json!({"status": "impossible", "certificate": result.get("certificate")?}))
}

/// What CaDiCaL would print for the formula of `problem`.
fn log(problem: &Problem) -> String {
    let encoding = Run::new(problem, &Options::default()).encoding().unwrap();
    let header =
        format!("c found 'p cnf {} {}' header", encoding.size().variables, encoding.size().clauses);
    match Varisat::default().solve(&encoding, &Stop::default()).unwrap() {
        Verdict::Solved(model) => {
            let literals =
                encoding.decode(&model).into_iter().flat_map(|queen| encoding.literal(queen));
            let literals = literals.map(|literal| literal.to_dimacs());
            format!("{header}\ns SATISFIABLE\nv {} 0\n", literals.format(" "))
        }
        _ => format!("{header}\ns UNSATISFIABLE\n"),
    }
}

/// The two shards of a count by each engine that takes the problem, as they are saved.
fn shards(problem: &Problem) -> Vec<[String; 2]> {
    let shard = |engine, index: &str| {
        let options = Options::default().engine(engine);
        let report =
            Run::new(problem, &options).shard(Job::Count, index.parse::<Shard>().unwrap()).ok()?;
        Some(written(Format::Json, |out| out.shard(&report.answer)))
    };
    let engines = [Engine::Auto, Engine::Sat, Engine::Search].into_iter();
    engines.filter_map(|engine| Some([shard(engine, "1/2")?, shard(engine, "2/2")?])).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: 1_000_000, ..seeded(150) })]

    #[test]
    fn a_certificate_is_accepted_only_where_there_is_no_solution(family in families()) {
        let certificates = family.iter().map(certificate).collect_vec();
        for (problem, own) in family.iter().zip(&certificates) {
            let mut marker = Marker::new([problem.clone()].into_iter().collect());
            let is_impossible = solutions(problem).is_empty();
            for certificate in certificates.iter().flatten() {
                let is_valid = marker.file(&Input::new("moved", certificate.to_string()), None).unwrap().reason().is_none();
                prop_assert!(!is_valid || is_impossible, "{certificate} for {problem:?}");
                prop_assert!(is_valid || own.as_ref() != Some(certificate), "{certificate} for its own {problem:?}");
            }
        }
    }

    #[test]
    fn a_log_is_believed_only_where_it_is_true(family in families()) {
        let logs = family.iter().map(log).collect_vec();
        for (problem, own) in family.iter().zip(&logs) {
            let formula = dump(problem, &Options::default());
            let all = solutions(problem);
            for log in logs.iter().unique() {
                let dump = Dump::read("formula", Cursor::new(formula.clone())).unwrap();
                match dump.decode(&Input::new("log", log)).map(|report| report.answer) {
                    Ok(Outcome::Solved(added)) => prop_assert!(all.iter().any(|own| own == added.squares())),
                    Ok(_) => prop_assert!(all.is_empty(), "{log} for {problem:?}"),
                    Err(error) => prop_assert!(log != own, "{error} for its own {problem:?}"),
                }
            }
        }
    }

    #[test]
    fn shards_merge_only_to_the_true_count(family in families()) {
        let runs = family.iter().flat_map(shards).collect_vec();
        for (first, second) in runs.iter().cartesian_product(&runs) {
            let results = Input::new("shards", format!("{}{}", first[0], second[1])).shards().unwrap();
            let Ok(Merged::Count(report)) = queensat::merge(&results) else {
                prop_assert_ne!(first, second);
                continue;
            };
            for result in &results {
                prop_assert_eq!(report.answer, Count::Complete(solutions(result.problem()).len() as u128));
            }
        }
    }
}
