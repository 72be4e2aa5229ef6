//! Counts and searches that are stopped and go on.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use queensat::sat::Verdict;
use queensat::{Count, Engine, Method, Options, Outcome, Problem, Rule, Run};

use crate::frames;

/// Stops once this share of the tasks is done.
fn until(options: &Options, share: f64) -> Options {
    let flag = Arc::new(AtomicBool::new(false));
    options.clone().cancel_on(flag.clone()).on_progress(move |progress| {
        flag.fetch_or(progress.share >= Some(share), Ordering::Relaxed);
    })
}

fn count_until(problem: &Problem, options: &Options, share: f64) -> Count {
    queensat::count(problem, &until(options, share)).unwrap()
}

fn board(n: usize) -> Problem {
    Problem::builder(n).build().unwrap()
}

fn keeping(path: &Path) -> Options {
    Options::default().checkpoint(path)
}

#[test]
fn each_counter_goes_on_where_it_stopped() {
    let roomy = Problem::builder(10).to_add(6).blocked([(1, 2)]).build().unwrap();
    let covered = Problem::builder(6).dominate(true).may_attack(true).to_add(4).build().unwrap();
    let torus = Problem::builder(11).rule(Rule::Torus).to_add(8).build().unwrap();
    for (problem, engine) in [
        (board(13), Engine::Auto),
        (board(11), Engine::Search),
        (board(8), Engine::Sat),
        (roomy, Engine::Auto),
        (covered, Engine::Auto),
        (frames::board(7, 4).build().unwrap(), Engine::Auto),
        (torus, Engine::Auto),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let options = keeping(&directory.path().join("saved")).engine(engine);
        let expected =
            queensat::count(&problem, &Options::default().engine(Engine::Backtrack)).unwrap();
        let mut found = 0;
        for (jobs, share) in [(1, 0.2), (3, 0.5), (2, 0.8)] {
            let count = count_until(&problem, &options.clone().jobs(jobs).seed(jobs as u64), share);
            assert!(matches!(count, Count::Unknown(so_far) if so_far >= found), "{count:?}");
            found = count.found();
        }
        assert!(found > 0);
        // The second run has nothing left to do.
        for share in [2.0, 0.0] {
            assert_eq!(count_until(&problem, &options, share), expected);
        }
    }
}

#[test]
fn the_default_engine_goes_on_with_whichever_engine_began() {
    let touching = Problem::builder(9).rule(Rule::Touch).build().unwrap();
    for (problem, count) in [(board(13), 73_712), (touching, 47_622)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let begun = count_until(&problem, &keeping(file.path()).engine(Engine::Search), 0.5);
        assert!(matches!(begun, Count::Unknown(1..)));
        let report = Run::new(&problem, &keeping(file.path())).count().unwrap();
        assert_eq!((report.answer, report.method), (Count::Complete(count), Method::Search));
    }
}

#[test]
fn a_checkpoint_does_not_change_the_plan() {
    let touching = Problem::builder(12).rule(Rule::Touch).build().unwrap();
    let covered = Problem::builder(7).dominate(true).to_add(4).build().unwrap();
    for problem in [board(12), touching, covered] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let [plain, kept] = [Options::default(), keeping(file.path())]
            .map(|options| Run::new(&problem, &options).count().unwrap());
        assert_eq!((plain.answer, plain.method), (kept.answer, kept.method));
    }
}

fn finished_tasks(file: &Path) -> u64 {
    let saved: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    saved["tasks"]["done_below"].as_u64().unwrap()
}

#[test]
fn a_search_goes_on_where_it_stopped() {
    let torus = Problem::builder(15).rule(Rule::Torus);
    for (problem, engine) in [
        (frames::board(16, 8), Engine::Auto),
        (torus, Engine::Search),
        (frames::board(8, 4), Engine::Sat),
    ] {
        let problem = problem.build().unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let options = keeping(file.path()).engine(engine).jobs(1);
        let mut finished = 0;
        for (seed, share) in [(1, 0.3), (2, 0.6)] {
            let outcome = queensat::solve(&problem, &until(&options, share).seed(seed)).unwrap();
            assert_eq!(outcome, Outcome::Unknown);
            assert!(finished_tasks(file.path()) > finished);
            finished = finished_tasks(file.path());
        }

        let other = if engine == Engine::Sat { Engine::Search } else { Engine::Sat };
        let refusal = queensat::solve(&problem, &options.clone().engine(other)).unwrap_err();
        assert!(refusal.to_string().contains("another way to divide"), "{refusal}");
        assert!(queensat::count(&problem, &options).unwrap_err().to_string().contains("job"));
        assert_eq!(queensat::solve(&problem, &options.jobs(2)).unwrap(), Outcome::Impossible);
    }
}

#[test]
fn a_solution_is_found_again() {
    let problem = frames::board(6, 3).build().unwrap();
    for engine in [Engine::Sat, Engine::Search] {
        let file = tempfile::NamedTempFile::new().unwrap();
        for _ in 0..3 {
            let outcome = queensat::solve(&problem, &keeping(file.path()).engine(engine)).unwrap();
            assert!(outcome.placement().is_some());
        }
    }
}

#[test]
fn a_minimum_goes_on_with_the_number_that_it_was_at() {
    let problem = frames::board(20, 0).build().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let at_least = |options: &Options| {
        Run::new(&problem, options).minimize().unwrap().answer.map(|least| least.at_least)
    };
    assert_eq!(at_least(&until(&keeping(file.path()).jobs(1), 0.5)), Verdict::Solved(10));
    assert!(finished_tasks(file.path()) > 0);
    assert_eq!(at_least(&keeping(file.path())), Verdict::Solved(11));
}

const VERSION_1: &str = include_str!("../fixtures/checkpoint-1.json");

#[test]
fn a_version_1_checkpoint_is_readable() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, VERSION_1).unwrap();
    assert_eq!(count_until(&board(15), &keeping(file.path()), 2.0), Count::Complete(2_279_184));
}

#[test]
fn a_foreign_or_damaged_file_is_refused_and_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, n, engine, message) in [
        (VERSION_1.to_owned(), 14, Engine::Auto, "another problem"),
        (VERSION_1.to_owned(), 15, Engine::Search, "another way to divide"),
        (VERSION_1.replace("\"count\":", "\"count\":1"), 15, Engine::Auto, "damaged"),
        (VERSION_1[..60].to_owned(), 15, Engine::Auto, "damaged"),
        (VERSION_1.replace("\"version\":1", "\"version\":2"), 15, Engine::Auto, "newer queensat"),
        ("my notes".to_owned(), 15, Engine::Auto, "no checkpoint"),
    ] {
        fs::write(&file, &text).unwrap();
        let error = queensat::count(&board(n), &keeping(file.path()).engine(engine)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_checkpoint_that_cannot_take_effect_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let options = keeping(&directory.path().join("saved"));
    assert!(queensat::solve(&board(8), &options.clone().first(true)).is_err());
    assert!(queensat::count(&board(8), &options.clone().limit(2)).is_err());
    assert!(queensat::count(&board(8), &options.engine(Engine::Backtrack)).is_err());
    assert!(queensat::count(&board(8), &keeping(&directory.path().join("no/folder"))).is_err());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
}
