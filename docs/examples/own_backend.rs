//! Puts a SAT solver of your own, here a plain DPLL, in varisat's place.
//!
//! `cargo run --example own_backend`

use queensat::sat::{Assignment, Backend, Formula, Lit, Stop, Verdict};
use queensat::{Error, Options, Problem, Run};

struct Dpll;

impl Backend for Dpll {
    fn name(&self) -> String {
        "dpll".to_owned()
    }

    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>, Error> {
        let mut clauses = Vec::new();
        formula.emit(&mut |clause| {
            clauses.push(clause.to_vec());
            Ok(())
        })?;
        Ok(search(&clauses, stop).map(Assignment::from_iter))
    }
}

/// Branches on a literal of the shortest clause, and gives the literals that it made true.
fn search(clauses: &[Vec<Lit>], stop: &Stop) -> Verdict<Vec<Lit>> {
    let Some(shortest) = clauses.iter().min_by_key(|clause| clause.len()) else {
        return Verdict::Solved(Vec::new());
    };
    if stop.is_due() {
        return Verdict::Unknown;
    }
    let Some(&first) = shortest.first() else { return Verdict::Impossible };
    for literal in [!first, first] {
        let open = clauses.iter().filter(|clause| !clause.contains(&literal));
        let shorter =
            |clause: &Vec<Lit>| clause.iter().copied().filter(|&other| other != !literal).collect();
        match search(&open.map(shorter).collect::<Vec<_>>(), stop) {
            Verdict::Impossible => {}
            verdict => return verdict.map(|rest| [rest, vec![literal]].concat()),
        }
    }
    Verdict::Impossible
}

fn main() -> Result<(), Error> {
    let problem = Problem::builder(8).queens([(4, 1), (3, 3)]).build()?;
    let report = Run::new(&problem, &Options::default().solver(Dpll)).solve()?;
    println!("{:?} says {:?}", report.solver, report.answer);
    Ok(())
}

#[test]
fn it_counts_as_varisat_does() -> Result<(), Error> {
    let problem = Problem::builder(5).build()?;
    let report = Run::new(&problem, &Options::default().solver(Dpll)).count()?;
    assert_eq!((report.answer.found(), report.solver.as_deref()), (10, Some("dpll")));
    main()
}
