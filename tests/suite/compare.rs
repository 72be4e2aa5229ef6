//! `compare`. Times vary, so these tests read the rest.

#![cfg(feature = "cli")]

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{self, run};

fn records(arguments: &str, input: &str) -> Vec<Value> {
    let ran = run(&format!("compare {arguments} --format json"), input);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(records: &[Value], key: &str) -> Value {
    records.iter().filter_map(|record| record.get(key).cloned()).collect()
}

#[test]
fn sat_races_the_baseline_by_default() {
    let records = records("-", "{\"name\":\"a\",\"n\":4}\n{\"name\":\"b\",\"n\":3}");
    assert_eq!(column(&records, "contestant"), json!(["sat", "backtrack", "sat", "backtrack"]));
    assert_eq!(column(&records, "status"), json!(["solved", "solved", "impossible", "impossible"]));
    assert_eq!(column(&records[..2], "clauses"), json!([84, null]));
    assert_eq!(column(&records[..2], "nodes"), json!([null, 8]));
    assert_eq!(column(&records, "n"), json!([4, 4, 3, 3]));
    assert_eq!(records[4]["summary"][1]["ratio"], 1.0);
}

#[test]
fn encodings_multiply_and_counts_agree() {
    let records = records(
        "-n 6 --count --repeat 3 --amo pairwise --amo product --cardinality rows,cells",
        "",
    );
    let names = json!([
        "sat/pairwise/rows",
        "sat/pairwise/cells",
        "sat/product/rows",
        "sat/product/cells",
        "backtrack"
    ]);
    assert_eq!(column(&records, "contestant"), names);
    assert_eq!(column(&records, "count"), json!([4, 4, 4, 4, 4]));
}

#[test]
fn only_the_narrowed_contestant_gets_less_than_the_exact_formula() {
    let variables = |arguments: &str| column(&records(arguments, ""), "variables");
    let named = records("-n 20 --add 4 --engine sat,narrowed --amo auto,pairwise", "");
    assert_eq!(column(&named, "contestant"), json!(["sat/auto", "sat/pairwise", "narrowed"]));
    assert_eq!(column(&named, "variables"), json!([484, 484, 16]));
    assert_eq!(variables("-n 20 --add 4 --engine sat"), json!([484]));
    assert_eq!(variables("-n 4 --add 5 --engine sat"), json!([16]));
    let stats = |flags: &str| run(&format!("solve -n 20 --add 4 --stats {flags}"), "").err;
    assert!(stats("--engine sat").contains("clauses (narrowed), "));
    assert!(["--amo auto", "--exact"].iter().all(|flags| stats(flags).contains(" 484 variables")));
}

#[test]
fn sides_seeds_counters_and_symmetry_multiply() {
    let records =
        records("-n 5..6 --add 4 --seed 1,3..4 --counter network --break-symmetry=no,yes", "");
    let names = ["sat/network/keep-symmetry", "sat/network/break-symmetry", "backtrack"];
    assert_eq!(column(&records, "contestant"), json!(names.repeat(6)));
    assert_eq!(column(&records, "seed"), json!([1, 1, 1, 3, 3, 3, 4, 4, 4].repeat(2)));
    assert_eq!(column(&records[8..10], "problem"), json!(["n=5", "n=6"]));
    assert!(records[0]["clauses"].as_u64() < records[1]["clauses"].as_u64());
    assert_eq!(records[18]["summary"][0]["problems"], 6);
    for (arguments, message) in [
        ("-n 9..8", "must not end below its start"),
        ("-n 1..9999999", "at most 100000 numbers"),
        ("-n 1..9:0", "at least 1"),
        ("-n 4..5 -", "takes no file"),
        ("-n 4 --count --break-symmetry", "use --unique"),
    ] {
        assert!(run(&format!("compare {arguments}"), "").error().contains(message), "{arguments}");
    }
}

#[test]
fn varisat_tells_the_clauses_that_its_proof_adds_and_nothing_else() {
    let directory = tempfile::tempdir().unwrap();
    let problem = "-n 6 --queen 0,0";
    common::run_in(directory.path(), &format!("solve {problem} --proof p.drat"), "");
    let proof = std::fs::read_to_string(directory.path().join("p.drat")).unwrap();
    // The file ends with an empty clause that is not varisat's own.
    let added = proof.lines().filter(|line| !line.starts_with('d')).count() - 1;
    let records = records(problem, "");
    assert_eq!(column(&records, "learned"), json!([added, null]));
    for key in ["conflicts", "decisions", "propagations"] {
        assert_eq!(column(&records, key), json!([null, null]));
    }
}

#[test]
fn a_time_out_has_no_time() {
    let ran = run("compare -n 40 --engine backtrack --timeout 0.05 --format json", "");
    let records: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(ran.code, Some(3));
    assert_eq!((&records[0]["status"], &records[0]["seconds"]), (&json!("timeout"), &Value::Null));
    assert_eq!(records[1]["summary"][0]["par2_seconds"], 0.1);
}

#[test]
fn a_time_out_costs_twice_the_limit_and_is_no_time() {
    let records = records("- --engine auto,backtrack --timeout 1", "{\"n\":8}\n{\"n\":50}");
    let number = |value: &Value| value.as_f64().unwrap();
    let [auto, backtrack] = [0, 1].map(|who| &records[4]["summary"][who]);
    assert_eq!((&auto["decided"], &backtrack["decided"]), (&json!(2), &json!(1)));
    assert_eq!(backtrack["total_seconds"], records[1]["seconds"]);
    let par2 = (number(&records[1]["seconds"]) + 2.0) / 2.0;
    assert!((number(&backtrack["par2_seconds"]) - par2).abs() < 1e-9);
    assert!((number(&auto["ratio"]) * number(&auto["par2_seconds"]) - par2).abs() < 1e-9);
}

#[test]
fn names_stay_text_in_csv() {
    let ran = run("compare - --format csv --engine backtrack", r#"{"name":"=1+1,\"x\"","n":4}"#);
    let rows = csv::Reader::from_reader(ran.out.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect_vec();
    assert_eq!(rows.iter().map(|row| &row[0]).collect_vec(), ["'=1+1,\"x\""]);
}

#[test]
fn the_plot_has_a_curve_for_each_contestant() {
    let directory = tempfile::tempdir().unwrap();
    let ran = common::run_in(
        directory.path(),
        "compare - --engine auto,search,backtrack --plot p.svg",
        "{\"n\":8}\n{\"n\":3}",
    );
    assert_eq!(ran.code, Some(0));
    let plot = std::fs::read_to_string(directory.path().join("p.svg")).unwrap();
    assert!(
        ["auto (2)", "search (2)", "backtrack (2)", "problems decided"]
            .iter()
            .all(|text| plot.contains(text))
    );
}
