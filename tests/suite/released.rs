//! What programs written against a release rely on. Nothing here may be changed to make it pass.
//! The stored formats have their fixtures in the tests of their own parts.

use std::fmt::Debug;
use std::hash::Hash;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use queensat::{
    AtMostOne, Cardinality, Count, Engine, Error, Fault, Line, Maximum, Options, Outcome,
    Placement, Problem, ProblemBuilder, Square,
};

#[cfg(feature = "cli")]
use crate::common;

fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(_: &T) {}
fn comparable<T: Clone + Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe>(_: &T) {}
fn key<T: Clone + Debug + Ord + Hash>(_: &T) {}

#[test]
fn functions_and_types() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let builder: ProblemBuilder =
        Problem::builder(6).name("six").queens([(0, 1)]).blocked([Square { row: 5, col: 0 }]);
    comparable(&builder);
    let problem = builder.excluded_sums([0]).excluded_differences([-5]).to_add(5).build()?;
    assert_eq!((problem.name(), problem.n(), problem.to_add()), (Some("six"), 6, 5));
    assert_eq!(
        (problem.queens(), problem.blocked()),
        (&[Square::new(0, 1)][..], &[Square::new(5, 0)][..])
    );
    let number = |line: &Line| match *line {
        Line::Row(i) | Line::Column(i) | Line::Sum(i) => i as isize,
        Line::Difference(d) => d,
    };
    assert_eq!(problem.excluded().iter().map(number).collect::<Vec<_>>(), [0, -5]);

    let options = Options::default()
        .engine(Engine::Sat)
        .amo(AtMostOne::Product)
        .cardinality(Cardinality::Rows);
    let options =
        options.timeout(Duration::from_secs(60)).cancel_on(Arc::default()).jobs(1).seed(1);
    plain(&options);
    let solution: Placement = match queensat::solve(&problem, &options.clone().first(true))? {
        Outcome::Solved(added) => added,
        Outcome::Impossible | Outcome::Unknown => panic!(),
    };
    key(&(solution.clone(), Square::new(0, 0), Line::Row(0)));
    assert_eq!(problem.check(solution.squares())?, solution);
    assert_eq!(problem.check(&[]), Err(Fault::Count { wanted: 5, found: 0 }));
    let maximum: Maximum = queensat::maximize(&problem, &options)?;
    assert!(maximum.is_proven() && maximum.at_most == 5 && maximum.placement == solution);
    assert_eq!(queensat::count(&problem, &options.clone().unique(true).limit(2))?.found(), 1);
    match queensat::list(&problem, &options, |_| ControlFlow::Break(()))? {
        Count::Limit(found) => assert_eq!(found, 1),
        Count::Complete(_) | Count::Unknown(_) => panic!(),
    }
    let mut dimacs = Vec::new();
    queensat::encode(&problem, &options, &mut dimacs)?;
    assert_eq!(queensat::decode(str::from_utf8(&dimacs)?, "s UNKNOWN")?, Outcome::Unknown);
    assert_eq!(queensat::add_queens(&[3], &[5], 2)?, Some(vec![0, 4, 1, 2]));
    comparable(&(problem, maximum, Outcome::Unknown, Count::Limit(0), Engine::default()));
    Ok(())
}

#[test]
fn kinds_of_error() {
    let empty = |n| Problem::builder(n).build().unwrap();
    let encode = |n, options: Options| queensat::encode(&empty(n), &options, Vec::new());
    assert!(matches!(encode(4, Options::default().jobs(0)), Err(Error::Options(_))));
    assert!(matches!(encode(5000, Options::default()), Err(Error::TooLarge(_))));
    let late = encode(50, Options::default().timeout(Duration::ZERO));
    assert!(matches!(late, Err(Error::Io(error)) if error.kind() == ErrorKind::TimedOut));
    assert!(matches!(queensat::decode("", ""), Err(Error::Input(_))));
    assert!(matches!(
        queensat::decode(include_str!("../fixtures/dump-v1.cnf"), ""),
        Err(Error::Solver(_))
    ));
    assert!(matches!(queensat::add_queens(&[0], &[], 0), Err(Error::Problem(_))));
}

/// Each line of the fixture is a run of the first release. JSON may have gained keys since, and a
/// dump the comments `c t pmc` and `c digest`.
#[cfg(feature = "cli")]
#[test]
fn flags_exit_codes_json_and_seeds() {
    use serde_json::Value;

    for line in include_str!("../fixtures/released-runs.jsonl").lines() {
        let (arguments, input, code, out): (String, String, i32, String) =
            serde_json::from_str(line).unwrap();
        let mut ran = common::run(&arguments, input);
        let is_new = |line: &&str| line.starts_with("c t pmc") || line.starts_with("c digest");
        ran.out = ran.out.split_inclusive('\n').filter(|line| !is_new(line)).collect();
        assert_eq!(
            (ran.code, ran.out.lines().count()),
            (Some(code), out.lines().count()),
            "{arguments}: {ran:?}"
        );
        for (old, new) in out.lines().zip(ran.out.lines()) {
            let Ok(Value::Object(old)) = serde_json::from_str(old) else {
                assert_eq!(old, new, "{arguments}");
                continue;
            };
            let new: Value = serde_json::from_str(new).unwrap();
            for (key, value) in old {
                // A generated problem's name has gained its parameter.
                let varies = key == "name"
                    || ["seconds", "ratio", "summary"].iter().any(|time| key.ends_with(time));
                assert!(
                    new.get(&key).is_some_and(|new| varies || *new == value),
                    "{arguments}: {key}"
                );
            }
        }
    }
}
