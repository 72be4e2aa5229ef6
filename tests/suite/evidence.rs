//! Proofs, cores and certificates.

#![cfg(feature = "cli")]

use std::collections::HashMap;
use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{
    self, IMPOSSIBLE, brute_force, from_json, problems, run, run_in, sample, snapshot, to_json,
    transcript,
};

/// A plain LRAT checker: each lemma must follow from its hints by unit propagation.
fn lrat_refutes(dimacs: &str, proof: &str) -> bool {
    let numbers =
        |line: &str| line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).collect_vec();
    let inputs = dimacs
        .lines()
        .filter(|line| !line.starts_with(['c', 'p']))
        .map(|line| numbers(line).split_last().unwrap().1.to_vec());
    let mut clauses: HashMap<i64, Vec<i64>> = (1..).zip(inputs).collect();
    for line in proof.lines() {
        if let Some((id, deleted)) = line.split_once('d') {
            // `lrat-trim` demands this.
            assert!(numbers(deleted).iter().all(|deleted| *deleted <= numbers(id)[0]), "{line}");
            numbers(deleted).iter().for_each(|id| drop(clauses.remove(id)));
            continue;
        }
        let step = numbers(line);
        let (lemma, hints, _) = step[1..].split(|&number| number == 0).collect_tuple().unwrap();
        let mut falsified = lemma.to_vec();
        let conflict = hints.iter().map_while(|id| {
            let open = clauses
                .get(id)?
                .iter()
                .filter(|literal| !falsified.contains(literal))
                .at_most_one()
                .ok()?
                .copied();
            falsified.extend(open.map(|unit| -unit));
            Some(open.is_none())
        });
        if !{ conflict }.any(|conflict| conflict)
            || clauses.insert(step[0], lemma.to_vec()).is_some()
        {
            return false;
        } else if lemma.is_empty() {
            return true;
        }
    }
    false
}

#[test]
fn lrat_proofs_refute_the_encoded_formula() {
    let directory = tempfile::tempdir().unwrap();
    let small =
        sample(problems(2..=7), 150).into_iter().filter(|problem| brute_force(problem).is_empty());
    let cases = IMPOSSIBLE
        .map(|flags| (flags, String::new()))
        .into_iter()
        .chain(small.map(|problem| ("-", to_json(&problem))));
    for (problem, input) in cases {
        assert_eq!(
            run_in(directory.path(), &format!("solve {problem} --proof p.lrat"), &input).code,
            Some(1),
            "{problem}"
        );
        let dimacs = run(&format!("encode {problem}"), &input).out;
        let proof = fs::read_to_string(directory.path().join("p.lrat")).unwrap();
        assert!(lrat_refutes(&dimacs, &proof), "{problem} {input}");
        assert!(!lrat_refutes(&run("encode -n 9", "").out, &proof));
    }
}

#[test]
fn only_a_refutation_leaves_a_proof() {
    let directory = tempfile::tempdir().unwrap();
    let pigeons = (0..30).map(|row| format!("--block {row},0")).join(" ");
    for name in ["p.drat", "p.lrat"] {
        assert_eq!(
            run_in(directory.path(), &format!("solve -n 8 --proof {name}"), "").code,
            Some(0)
        );
        let unfinished =
            format!("solve -n 30 {pigeons} --cardinality cells --timeout 0.3 --proof {name}");
        assert_eq!(run_in(directory.path(), &unfinished, "").code, Some(3));
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
    }
    assert!(
        run_in(directory.path(), "solve -n 3 --proof missing/p.drat", "")
            .error()
            .contains("cannot write the proof")
    );
}

#[test]
fn cores_are_impossible_and_minimal() {
    let batch = sample(problems(3..=7), 500)
        .into_iter()
        .filter(|problem| brute_force(problem).is_empty())
        .collect_vec();
    let ran = run("solve - --explain --format json", batch.iter().map(to_json).join(""));
    assert_eq!(ran.column("core_minimal"), vec![true; batch.len()]);
    let mut items = 0;
    for (problem, core) in batch.iter().zip(ran.column("core")) {
        let part = from_json(&core);
        assert!(brute_force(&part).is_empty(), "{core}");
        assert_eq!(part.queens().len() + part.to_add(), problem.queens().len() + problem.to_add());
        let whole: Value = serde_json::from_str(&to_json(problem)).unwrap();
        for key in ["queens", "blocked", "excluded_sums", "excluded_differences"] {
            for (i, item) in core[key].as_array().unwrap().iter().enumerate() {
                assert!(whole[key].as_array().unwrap().contains(item));
                let mut smaller = core.clone();
                smaller[key].as_array_mut().unwrap().remove(i);
                smaller["add"] = json!(part.to_add() + usize::from(key == "queens"));
                assert!(!brute_force(&from_json(&smaller)).is_empty(), "{core} without {item}");
                items += 1;
            }
        }
    }
    assert!(items > 100);
}

#[test]
fn certificates_are_accepted_and_damaged_ones_are_not() {
    let directory = tempfile::tempdir().unwrap();
    let inner =
        common::staircase(7).into_iter().map(|queen| [queen.row + 7, queen.col + 7]).collect_vec();
    let problem = json!({"n": 21, "queens": inner});
    let answer = run("solve - --explain --format json", problem.to_string()).json();
    assert_eq!(answer["engine"], "bound");
    let verify = |problem: &Value, answer: &Value| {
        fs::write(directory.path().join("answer.json"), answer.to_string()).unwrap();
        run_in(directory.path(), "verify - --answer answer.json", problem.to_string())
    };
    assert_eq!(
        verify(&problem, &answer).out,
        "valid: the certificate proves that the problem is impossible\n"
    );
    let threshold = answer["certificate"]["threshold"].as_u64().unwrap();
    for (key, value) in [
        ("threshold", json!(threshold + 1)),
        ("threshold", json!(0)),
        ("sums", json!([])),
        ("rows", json!([[0, u64::MAX], [1, u64::MAX], [2, 2]])),
    ] {
        let mut damaged = answer.clone();
        damaged["certificate"][key] = value;
        assert_eq!(verify(&problem, &damaged).code, Some(1), "{damaged}");
    }
    let mut negative = answer.clone();
    negative["certificate"]["sums"] = json!([[0, -1000]]);
    assert!(verify(&problem, &negative).unreadable().contains("expected a weight, 0 or more"));
    assert_eq!(verify(&json!({"n": 21}), &answer).code, Some(1));
}

#[test]
fn explanations() {
    let runs = [
        ("solve -n 6 --queen 0,0 --block 5,4 --exclude-sum 3 --explain", ""),
        (
            "solve -n 4 --block 0,0 --block 0,1 --block 0,2 --block 0,3 --block 2,2 --explain --format json",
            "",
        ),
        ("solve -n 4 --queen 0,1 --add 4 --explain", ""),
        ("solve -n 3 --explain --engine backtrack", ""),
        ("solve -n 4 --queen 0,0 --explain --engine backtrack --timeout 0", ""),
    ];
    snapshot("explain", &transcript(&runs));
    let picture = run("solve -n 6 --queen 0,0 --block 5,4 --explain --format svg", "").out;
    assert!(picture.contains(r##"href="#marked" x="0" y="0""##) && picture.contains("in the core"));
}

/// The squares of one wrapped diagonal hold one queen, wherever a certificate names it.
#[test]
fn a_certificate_may_weigh_a_line_of_a_torus() {
    let directory = tempfile::tempdir().unwrap();
    for (along, sign) in [("sum", 1), ("difference", 4)] {
        for (row, col) in (0..5).cartesian_product(0..5) {
            let key = |row: usize, col: usize| (row + sign * col) % 5;
            let others =
                (0..5).cartesian_product(0..5).filter(|&(r, c)| key(r, c) != key(row, col));
            let blocked = others.map(|(row, col)| [row, col]).collect_vec();
            let label = json!({"wrapped": {"along": along, "row": row, "col": col}});
            let answer = json!({"certificate": {"threshold": 1, "others": [[label, 1]]}, "status": "impossible"});
            fs::write(directory.path().join("answer.json"), answer.to_string()).unwrap();
            for (blocked, code) in [(&blocked[..], 0), (&blocked[1..], 1)] {
                let problem = json!({"n": 5, "rule": "torus", "add": 2, "blocked": blocked});
                let ran =
                    run_in(directory.path(), "verify - --answer answer.json", problem.to_string());
                assert_eq!(ran.code, Some(code), "{problem} {answer} {ran:?}");
            }
        }
    }
}
