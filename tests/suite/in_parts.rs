//! Proofs in parts. `.ci/run` installs `rate` and CaDiCaL for the ignored test.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use queensat::sat::{Assignment, Backend, Formula, Lit, Stop, Varisat, Verdict};
use queensat::{Count, Engine, Error, Options, Outcome, Problem, Run};
use serde_json::Value;

use crate::common::{dump, listed, rules, run_in, sample};
use crate::{domination, frames};

fn manifest(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("manifest.json")).unwrap()).unwrap()
}

/// The formula and the proof of each cube.
fn pairs(folder: &Path) -> Vec<[PathBuf; 2]> {
    let manifest = manifest(folder);
    let names =
        manifest["cubes"].as_array().unwrap().iter().map(|cube| cube["name"].as_str().unwrap());
    names.map(|name| ["cnf", "drat"].map(|own| folder.join(name).with_extension(own))).collect()
}

fn clauses(dimacs: &str) -> Vec<Vec<i64>> {
    let lines = dimacs.lines().filter(|line| !line.starts_with(['c', 'p']));
    let clause =
        |line: &str| line.split(' ').map(|word| word.parse().unwrap()).dropping_back(1).collect();
    lines.map(clause).collect()
}

/// This is what a reader has to check beside the proofs, where the cubes are no frames.
#[test]
fn each_formula_is_the_problem_with_one_cube_and_without_its_solutions() {
    for problem in
        [sample(rules::constrained_problems(), 25), sample(domination::problems(), 25)].concat()
    {
        let all = listed(&problem, &Options::default());
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert_eq!(listed(&problem, &Options::default().proof(folder)), all);
        let manifest = manifest(folder);
        let squares =
            all.iter().map(|queens| queens.iter().map(|at| [at.row, at.col]).collect_vec());
        assert_eq!(manifest["solutions"], serde_json::to_value(squares.collect_vec()).unwrap());

        let encoding = Run::new(&problem, &Options::default()).encoding().unwrap();
        let against = |queens: &Vec<_>| {
            queens.iter().map(|&at| -encoding.literal(at).unwrap().to_dimacs() as i64).collect_vec()
        };
        let blocking = all.iter().map(against).collect_vec();
        let whole = clauses(&dump(&problem, &Options::default()));
        let mut cubes = Vec::new();
        for (cube, [cnf, drat]) in manifest["cubes"].as_array().unwrap().iter().zip(pairs(folder)) {
            let literals: Vec<i64> = serde_json::from_value(cube["literals"].clone()).unwrap();
            let start =
                whole.iter().cloned().chain(literals.iter().map(|&own| vec![own])).collect_vec();
            let formula = clauses(&fs::read_to_string(cnf).unwrap());
            assert!(
                formula.strip_prefix(&start[..]).unwrap().iter().all(|own| blocking.contains(own))
            );
            assert!(drat.is_file());
            cubes.push(literals);
        }

        // The problem has no model outside the cubes.
        let mut outside = encoding.clone();
        for cube in cubes {
            outside.add_clause(cube.iter().map(|&own| Lit::from_dimacs(-own as isize)));
        }
        assert_eq!(
            Varisat::default().solve(&outside, &Stop::default()).unwrap(),
            Verdict::Impossible
        );
    }
}

#[test]
fn a_solved_problem_leaves_no_folder() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::default().proof(directory.path().join("proof/"));
    let solve =
        |queens| queensat::solve(&frames::board(8, queens).build().unwrap(), &options).unwrap();
    assert!(solve(5).placement().is_some());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    assert_eq!(solve(4), Outcome::Impossible);
    assert!(pairs(&directory.path().join("proof")).concat().iter().all(|file| file.is_file()));
}

#[test]
fn shards_fill_one_folder() {
    for (job, verdict) in [("solve -n 6 --queen 0,0", "impossible"), ("count -n 8 --unique", "12")]
    {
        let directory = tempfile::tempdir().unwrap();
        let (directory, mut results) = (directory.path(), String::new());
        for shard in 1..=3 {
            results += &run_in(directory, &format!("{job} --shard {shard}/3 --proof p/"), "").out;
            let is_whole = pairs(&directory.join("p")).concat().iter().all(|file| file.is_file());
            assert_eq!(is_whole, shard == 3);
        }
        assert!(run_in(directory, "merge -", results).out.starts_with(verdict));
    }
}

#[test]
fn a_second_run_keeps_what_fits_and_another_problem_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::default().proof(directory.path());
    let count = |n| queensat::count(&Problem::builder(n).build().unwrap(), &options);
    assert_eq!(count(6).unwrap(), Count::Complete(4));
    let [[_, kept], [changed, stale], [_, lost], [_, emptied], ..] = &pairs(directory.path())[..]
    else {
        panic!()
    };
    for file in [kept, changed, stale] {
        fs::write(file, "marked").unwrap();
    }
    fs::remove_file(lost).unwrap();
    fs::write(emptied, "").unwrap();

    assert!(count(7).unwrap_err().to_string().contains("another problem"));
    assert_eq!(count(6).unwrap(), Count::Complete(4));
    let are_marked = [kept, changed, stale, lost].map(|file| fs::read(file).unwrap() == b"marked");
    assert_eq!(are_marked, [true, false, false, false]);
    assert!(!fs::read(emptied).unwrap().is_empty());
}

#[test]
fn the_manifest_says_how_to_write_the_formula_again() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    run_in(
        directory,
        "solve -n 6 --rule torus --amo binary --break-symmetry --seed 3 --proof p/",
        "",
    );
    let manifest = manifest(&directory.join("p"));
    let flags = manifest["encoding"].as_array().unwrap().iter().flat_map(Value::as_str).join(" ");
    let whole = clauses(
        &run_in(directory, &format!("encode - {flags}"), manifest["problem"].to_string()).out,
    );
    assert_eq!(manifest["clauses"], whole.len());
    assert!(
        clauses(&fs::read_to_string(&pairs(&directory.join("p"))[0][0]).unwrap())
            .starts_with(&whole)
    );
}

/// A solver that denies everything, and is right only when it has to prove it.
struct Denier;

impl Backend for Denier {
    fn name(&self) -> String {
        "denier".to_owned()
    }

    fn solve(&self, _: &dyn Formula, _: &Stop) -> Result<Verdict<Assignment>, Error> {
        Ok(Verdict::Impossible)
    }

    fn prove(
        &self,
        formula: &dyn Formula,
        path: &Path,
        stop: &Stop,
    ) -> Result<Verdict<Assignment>, Error> {
        Varisat::default().prove(formula, path, stop)
    }
}

#[test]
fn a_solution_that_the_proof_comes_across_is_an_error() {
    let problem = Problem::builder(5).build().unwrap();
    let directory = tempfile::tempdir().unwrap();
    let options = |name: &str| {
        Options::default().engine(Engine::Sat).solver(Denier).proof(directory.path().join(name))
    };
    let most = Run::new(&problem, &options("most/")).maximize().unwrap_err();
    assert!(most.to_string().contains("there is a solution"), "{most}");
    let all = queensat::count(&problem, &options("all/")).unwrap_err();
    assert!(all.to_string().contains("not complete"), "{all}");

    // Another solver does not take over what this one has begun.
    let other = queensat::solve(
        &problem,
        &Options::default().engine(Engine::Sat).proof(directory.path().join("all")),
    );
    assert!(other.unwrap_err().to_string().contains("solver"));
}

#[test]
fn options_that_cannot_take_effect_are_refused() {
    let directory = tempfile::tempdir().unwrap();
    for (arguments, message) in [
        ("count -n 6 --proof p.drat", "needs a folder"),
        ("solve -n 3 --proof p.drat --shard 1/2", "needs a folder"),
        ("list -n 6 --proof p/ --limit 1", "--limit"),
        ("count -n 6 --proof p/ --checkpoint c", "--checkpoint"),
        ("count -n 6 --proof p/ --engine count", "cannot count with --proof"),
        ("count -n 6 --proof p/ --break-symmetry", "drops solutions"),
        ("solve -n 3 --proof p/ --first", "solves many"),
        ("solve -n 3 --proof p.drat --solver minisat", "{proof}"),
        ("list -n 6 --shard 1/2 --max", "--max"),
    ] {
        let error = run_in(directory.path(), arguments, "").error();
        assert!(error.contains(message), "{arguments}: {error}");
    }
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
}

#[test]
#[ignore = "needs rate and cadical"]
fn rate_accepts_every_part() {
    for (arguments, code) in [
        ("solve -n 7 --dominate --may-attack --min", 0),
        ("solve -n 6 --dominate --add 3 --break-symmetry", 1),
        ("count -n 6 --dominate --may-attack --min --solver cadical", 0),
        ("list -n 6 --dominate --may-attack --add 3", 0),
        ("list -n 7 --rule torus --amo product", 0),
        ("solve -n 6 --rule torus --max --solver 'cadical --no-binary {cnf} {proof}'", 0),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let ran = run_in(directory.path(), &format!("{arguments} --proof p/"), "");
        assert_eq!(ran.code, Some(code), "{arguments}: {ran:?}");
        let pairs = pairs(&directory.path().join("p"));
        assert!(!pairs.is_empty());
        for pair in pairs {
            let checked = Command::new("rate").args(&pair).output().expect("this test needs rate");
            let log = String::from_utf8_lossy(&checked.stdout);
            assert!(log.contains("s VERIFIED"), "{arguments}: {pair:?}: {log}");
        }
    }
}
