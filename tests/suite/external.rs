//! Real external programs. `.ci/run` installs them and runs these tests with `--ignored`; a missing
//! program is then a failure.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::common::{IMPOSSIBLE, run, run_in};

/// Arguments that state a problem, and the exit code of its verdict.
const PROBLEMS: [(&str, i32); 8] = [
    ("-n 8 --queen 4,1 --queen 3,3", 0),
    ("-n 50 --queen 3,5 --add 14 --amo sequential", 0),
    ("-n 12 --add 7 --amo commander --cardinality cells", 0),
    ("-n 20 --block 0,0 --exclude-sum 19 --amo product", 0),
    ("-n 1 --queen 0,0", 0),
    ("-n 3", 1),
    ("-n 6 --queen 0,0", 1),
    ("-n 2 --queen 0,0", 1),
];

fn execute(directory: &Path, command: &str) -> Output {
    let words: Vec<_> = command.split(' ').collect();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(directory).output();
    output.unwrap_or_else(|error| panic!("this test needs {}: {error}", words[0]))
}

#[test]
#[ignore = "needs cadical, minisat, picosat, cryptominisat5 and clasp"]
fn solvers_work_by_name() {
    for solver in [
        "cadical",
        "minisat",
        "picosat",
        "cryptominisat5",
        "clasp",
        "'minisat -verb=0 {cnf} {out}'",
    ] {
        for (problem, code) in PROBLEMS {
            let ran = run(&format!("solve {problem} --solver {solver}"), "");
            assert_eq!(ran.code, Some(code), "{solver} on {problem}: {ran:?}");
        }
        assert_eq!(run(&format!("count -n 6 --solver {solver}"), "").out, "4\n");
        let most = run(&format!("solve -n 6 --max --format json --solver {solver}"), "").json();
        assert_eq!((most["added"].as_array().unwrap().len(), &most["at_most"]), (6, &6.into()));
        let corner = r#"{"n":5,"constraints":[{"squares":[[0,0],[4,4]],"min":1}]}"#;
        assert_eq!(run(&format!("count - --solver {solver}"), corner).out, "4\n");
    }
}

#[test]
#[ignore = "needs cadical, minisat and cryptominisat5"]
fn solvers_tell_their_effort() {
    let solvers = "--solver cadical --solver minisat --solver cryptominisat5";
    let ran = run(
        &format!("compare -n 7 --add 8 --cardinality cells --engine sat {solvers} --format json"),
        "",
    );
    for key in ["conflicts", "decisions", "propagations"] {
        assert!(ran.column(key)[1..4].iter().all(|figure| figure.as_u64() > Some(0)), "{ran:?}");
    }
    assert!(run("count -n 5 --solver minisat --stats", "").err.contains(" decisions, "));
}

#[test]
#[ignore = "needs clasp"]
fn opb_round_trip() {
    for (problem, code) in PROBLEMS {
        let directory = tempfile::tempdir().unwrap();
        let directory = directory.path();
        let problem = problem.split(" --amo").next().unwrap();
        assert_eq!(run_in(directory, &format!("encode {problem} -o f.opb"), "").code, Some(0));
        let decoded = run_in(directory, "decode f.opb -", execute(directory, "clasp f.opb").stdout);
        assert_eq!(decoded.code, Some(code), "{problem}: {decoded:?}");
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_killed_parallel_run_resumes_and_merges() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    // The first time round, the fifth job kills `parallel` itself.
    let job = format!(
        "if [ {{}} = 5 ] && mkdir killed; then kill -KILL $PARALLEL_PID; exit 1; fi; '{}' count -n 13 --shard {{}}/8 -o shard-{{}}.json",
        env!("CARGO_BIN_EXE_queensat")
    );
    let parallel = || {
        let mut command = Command::new("parallel");
        command
            .args(["-j1", "--joblog", "log", "--resume", &job, ":::"])
            .args((1..=8).map(|i| i.to_string()));
        command
            .current_dir(directory)
            .output()
            .expect("this test needs GNU parallel")
            .status
            .success()
    };
    let merge = |shards| {
        run_in(
            directory,
            &(1..=shards).fold("merge".to_owned(), |line, i| format!("{line} shard-{i}.json")),
            "",
        )
    };
    assert!(!parallel());
    assert!(merge(4).error().contains("missing: shard 5/8"));
    assert!(parallel());
    assert_eq!(merge(8).out, "73712\n");
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_proofs_and_rejects_damaged_ones() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let verified = || {
        String::from_utf8_lossy(&execute(directory, "rate f.cnf f.drat").stdout)
            .contains("s VERIFIED")
    };
    let corner = r#"{"n":6,"constraints":[{"squares":[[0,0],[0,5],[5,0],[5,5]],"min":1}]}"#;
    fs::write(directory.join("corner.json"), corner).unwrap();
    for problem in ["corner.json"].into_iter().chain(IMPOSSIBLE) {
        assert_eq!(run_in(directory, &format!("encode {problem} -o f.cnf"), "").code, Some(0));
        assert_eq!(run_in(directory, &format!("solve {problem} --proof f.drat"), "").code, Some(1));
        assert!(verified(), "{problem}");
    }
    let proof = fs::read_to_string(directory.join("f.drat")).unwrap();
    let second_half: Vec<_> = proof.lines().skip(proof.lines().count() / 2).collect();
    fs::write(directory.join("f.drat"), second_half.join("\n") + "\n").unwrap();
    assert!(!verified());
}

#[test]
#[ignore = "needs cadical, minisat, picosat and cryptominisat5"]
fn dimacs_round_trip() {
    for (problem, code) in PROBLEMS {
        for solver in [
            "cadical --strict f.cnf",
            "picosat f.cnf",
            "cryptominisat5 f.cnf",
            "minisat f.cnf result",
        ] {
            let directory = tempfile::tempdir().unwrap();
            let directory = directory.path();
            assert_eq!(run_in(directory, &format!("encode {problem} -o f.cnf"), "").code, Some(0));
            let output = execute(directory, solver);
            if !solver.ends_with("result") {
                fs::write(directory.join("result"), output.stdout).unwrap();
            }
            let decoded = run_in(directory, "decode f.cnf result", "");
            assert_eq!(decoded.code, Some(code), "{solver} on {problem}: {decoded:?}");
        }
    }
}
