//! What a program can do without the command.

mod common;

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;
use queensat::format::{Format, Input, ReadOptions, Writer};
use queensat::generate::{Generator, Kind};
use queensat::sat::{Assignment, Backend, Encoding, Formula, Stop, Varisat, Verdict};
use queensat::{
    AtMostOne, Cardinality, Count, Engine, Error, Job, Merged, Method, Options, Outcome, Problem,
    Run, Shard,
};

fn empty(n: usize) -> Problem {
    Problem::builder(n).build().unwrap()
}

#[test]
fn a_report_has_the_producer_the_work_and_the_evidence() {
    let problem = Problem::builder(4).blocked((0..4).map(|col| (0, col))).build().unwrap();
    let report = Run::new(&problem, &Options::default().explain(true)).solve().unwrap();
    assert_eq!((&report.answer, report.method), (&Outcome::Impossible, Method::Bound));
    let why = report.explanation.unwrap();
    assert!(why.minimal && why.core.blocked().len() == 2);
    let certificate = why.certificate.unwrap();
    assert!(certificate.proves(&problem) && !certificate.proves(&empty(4)));

    let report = Run::new(&empty(4), &Options::default().engine(Engine::Sat)).solve().unwrap();
    assert_eq!(
        report
            .stages
            .iter()
            .map(|stage| (stage.method, stage.formula.unwrap().clauses))
            .collect_vec(),
        [(Method::Sat, 84)]
    );
    assert_eq!(
        Run::new(&empty(12), &Options::default().unique(true)).count().unwrap().method,
        Method::Count
    );
}

#[test]
fn progress_runs_to_the_end() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let heard = shares.clone();
    let options =
        Options::default().jobs(1).on_progress(move |now| heard.lock().unwrap().extend(now.share));
    assert_eq!(queensat::count(&empty(12), &options).unwrap(), Count::Complete(14200));
    let shares = shares.lock().unwrap();
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
}

#[test]
fn generated_problems_and_shards_go_through_files() {
    let problem =
        Generator::new(Kind::Completion { queens: 2 }, 10, 7).unwrap().next().unwrap().unwrap();
    let written = |write: &dyn Fn(&mut Writer<&mut Vec<u8>>)| {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, Format::Json);
        write(&mut writer);
        writer.finish().unwrap();
        Input::new("memory", bytes)
    };
    let read =
        written(&|writer| writer.problem(&problem).unwrap()).problems(&ReadOptions::default());
    assert_eq!(read.into_iter().map(Result::unwrap).collect_vec(), std::slice::from_ref(&problem));

    let share = |i| {
        Run::new(&problem, &Options::default())
            .shard(Job::Count, Shard::new(i, 3).unwrap())
            .unwrap()
    };
    let shards = written(&|writer| (1..=3).for_each(|i| writer.shard(&share(i).answer).unwrap()));
    let Merged::Count(total) = queensat::merge(&shards.shards().unwrap()).unwrap() else {
        panic!()
    };
    assert_eq!(total.answer, Count::Complete(common::brute_force(&problem).len() as u128));
}

#[test]
fn added_variables_and_clauses_are_part_of_the_formula() {
    let mut encoding = Encoding::new(&empty(4), AtMostOne::Auto, Cardinality::Auto).unwrap();
    let own = encoding.new_variable();
    let queen = encoding.literal((0, 2).into()).unwrap();
    encoding.add_clause([own]);
    encoding.add_clause([!own, queen]);
    let mut dimacs = Vec::new();
    encoding.write_dimacs(&mut dimacs).unwrap();
    let dimacs = String::from_utf8(dimacs).unwrap();
    assert!(dimacs.contains("p cnf 17 86\n") && dimacs.ends_with("17 0\n-17 3 0\n"));
    let Verdict::Solved(model) = Varisat::default().solve(&encoding, &Stop::default()).unwrap()
    else {
        panic!()
    };
    assert!(model.satisfies(own));
    assert_eq!(encoding.decode(&model), [(0, 2), (1, 0), (2, 3), (3, 1)].map(Into::into));
}

#[test]
fn a_report_on_another_board_is_refused() {
    let report = Run::new(&empty(8), &Options::default()).solve().unwrap();
    for format in [Format::Text, Format::Json, Format::Grid, Format::Svg] {
        assert!(matches!(
            Writer::new(Vec::new(), format).outcome(&empty(4), &report),
            Err(Error::Problem(_))
        ));
    }
}

#[test]
fn errors_name_options_and_not_flags() {
    let options = Options::default().engine(Engine::Backtrack).jobs(2);
    let unsized_board = Input::new("a.csv", "1,2").problems(&ReadOptions::default()).remove(0);
    for (error, option) in [
        (options.check(Job::Solve).unwrap_err(), "Options::jobs"),
        (unsized_board.unwrap_err(), "ReadOptions::size"),
    ] {
        assert!(error.to_string().contains(option) && !error.to_string().contains(" -"), "{error}");
    }
}

struct Faulty(fn() -> Result<Verdict<Assignment>, Error>);

impl Backend for Faulty {
    fn name(&self) -> String {
        "faulty".to_owned()
    }

    fn solve(&self, _: &dyn Formula, _: &Stop) -> Result<Verdict<Assignment>, Error> {
        self.0()
    }
}

#[test]
fn a_failure_is_never_taken_for_unknown() {
    let solve = |fault| queensat::solve(&empty(4), &Options::default().solver(Faulty(fault)));
    assert!(
        matches!(solve(|| panic!()), Err(Error::Solver(message)) if message.contains("panicked"))
    );
    assert!(matches!(solve(|| Ok(Verdict::Solved(Assignment::default()))), Err(Error::Solver(_))));
    assert!(matches!(solve(|| Err(Error::Io(io::ErrorKind::TimedOut.into()))), Err(Error::Io(_))));
}

#[test]
fn a_cancellation_cannot_be_withdrawn() {
    let flag = Arc::new(AtomicBool::new(true));
    let stop = Stop::new(None, Some(flag.clone()));
    assert!(stop.is_due());
    flag.store(false, Ordering::Relaxed);
    assert!(stop.is_due());
}

/// A thread that went on working would still hold the flag.
#[test]
fn nothing_of_varisat_outlives_its_call() {
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::default().engine(Engine::Sat).cancel_on(flag.clone());
    queensat::solve(&empty(300), &options.clone().timeout(Duration::from_millis(100))).unwrap();
    assert_eq!(
        queensat::list(&empty(45), &options, |_| ControlFlow::Break(())).unwrap(),
        Count::Limit(1)
    );
    drop(options);
    assert_eq!(Arc::strong_count(&flag), 1);
}
