//! `audit`, held to the models that a plain enumeration finds.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use queensat::format::Input;
use queensat::{AtMostOne, Audit, Cardinality, Counter, Error, Options, Problem, Run, Square};
use varisat::{ExtendFormula, Lit, Solver};

use crate::common::{self, attack, rules, seeded};

type Clauses = Vec<Vec<isize>>;

fn dimacs(variables: usize, clauses: &Clauses) -> String {
    let lines = clauses.iter().map(|clause| clause.iter().chain([&0]).join(" ")).join("\n");
    format!("p cnf {variables} {}\n{lines}\n", clauses.len())
}

fn audit(problem: &Problem, text: &str) -> Result<Audit, Error> {
    Run::new(problem, &Options::default()).audit(&Input::new("f.cnf", text), None)
}

fn empty(n: usize) -> Problem {
    Problem::builder(n).build().unwrap()
}

/// The problem of placing all the queens, with none fixed.
fn unfixed(problem: &Problem) -> Problem {
    let mut draft = rules::with_queens(problem, &[]).to_builder();
    for side in problem.constraints() {
        draft = draft.constraint(side.squares.clone(), side.min..=side.max.unwrap_or(usize::MAX));
    }
    draft.to_add(problem.to_add() + problem.queens().len()).build().unwrap()
}

/// The textbook formula: a queen in each row, and a clause for each pair that attacks and that
/// `is_kept`.
fn textbook(n: usize, is_kept: impl Fn(Square, Square) -> bool) -> Clauses {
    let variable = |square: Square| (square.row * n + square.col + 1) as isize;
    let rows = (0..n).map(|row| (0..n).map(|col| variable(Square::new(row, col))).collect());
    let pairs = common::all_squares(n).collect_vec().into_iter().array_combinations();
    let pairs = pairs.filter(|&[a, b]| attack(a, b) && is_kept(a, b));
    rows.chain(pairs.map(|pair| pair.map(|square| -variable(square)).to_vec())).collect()
}

/// Up to `most` of the boards that the clauses allow, whose first variables are `squares`.
fn boards(clauses: &Clauses, squares: &[Square], most: usize) -> BTreeSet<Vec<Square>> {
    let mut solver = Solver::new();
    let mut found = BTreeSet::new();
    for clause in clauses {
        solver.add_clause(&clause.iter().map(|&literal| Lit::from_dimacs(literal)).collect_vec());
    }
    while found.len() < most && solver.solve().unwrap() {
        let model = solver.model().unwrap();
        let is_queen = |index: usize| model.contains(&Lit::from_index(index, true));
        found.insert((0..squares.len()).filter(|&i| is_queen(i)).map(|i| squares[i]).collect());
        solver.add_clause(
            &(0..squares.len()).map(|i| Lit::from_index(i, !is_queen(i))).collect_vec(),
        );
    }
    found
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The formula is one of our own with some clauses dropped and added. With `is_whole`, it is
    /// that of the board with no queen fixed, and unit clauses for those that are.
    #[test]
    fn the_verdict_is_that_of_enumeration(
        problem in prop_oneof![rules::problems(), rules::constrained_problems(), common::problems(4..=6)],
        amo in prop::sample::select(common::AMOS.to_vec()),
        counter in prop::sample::select(common::COUNTERS.to_vec()),
        dropped in prop::collection::vec(any::<Index>(), 0..3),
        added in prop::option::of(prop::collection::vec(any::<(Index, bool)>(), 1..4)),
        is_whole: bool,
    ) {
        let fixed = problem.queens();
        let encoded = if is_whole { unfixed(&problem) } else { problem.clone() };
        let options = Options::default().amo(amo).counter(counter);
        let mut encoding = Run::new(&encoded, &options).encoding().unwrap();
        for literal in fixed.iter().flat_map(|&queen| encoding.literal(queen)).collect_vec() {
            encoding.add_clause([literal]);
        }
        let mut clauses = common::clauses(&encoding);
        let squares = encoding.squares();
        let variables = queensat::sat::Formula::size(&encoding).variables as usize;
        for index in dropped {
            if !clauses.is_empty() {
                clauses.remove(index.index(clauses.len()));
            }
        }
        let literal = |&(index, sign): &(Index, bool)| Lit::from_index(index.index(variables), sign).to_dimacs();
        clauses.extend(added.filter(|_| variables > 0).map(|clause| clause.iter().map(literal).collect()));
        let map = (1..).zip(squares).map(|(i, at)| format!("c square {i} {} {}\n", at.row, at.col)).join("");
        let verdict = audit(&problem, &format!("c queensat 1\nc problem\n{map}{}", dimacs(variables, &clauses))).unwrap();

        let with = |fixed: &[Square], queens: Vec<Square>| [fixed, &queens].concat().into_iter().sorted().collect_vec();
        let solutions: BTreeSet<_> =
            rules::solutions(&problem, problem.to_add()).into_iter().map(|added| with(fixed, added)).collect();
        let allowed: BTreeSet<_> =
            boards(&clauses, squares, solutions.len() + 1).into_iter().map(|board| with(encoded.queens(), board)).collect();
        match verdict {
            Audit::Exact => prop_assert_eq!(allowed, solutions),
            Audit::TooStrong { queens, .. } => {
                prop_assert!(allowed.is_subset(&solutions) && solutions.contains(&queens) && !allowed.contains(&queens));
            }
            Audit::TooWeak { queens, .. } => {
                prop_assert!(!solutions.contains(&queens));
                clauses.extend((1..).zip(squares).map(|(i, at)| vec![if queens.contains(at) { i } else { -i }]));
                prop_assert_eq!(boards(&clauses, squares, 1).len(), 1);
            }
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn each_missing_diagonal_is_shown() {
    for sum in 2..=12 {
        let clauses = textbook(8, |a, b| a.row + a.col != sum || b.row + b.col != sum);
        let verdict = audit(&empty(8), &dimacs(64, &clauses)).unwrap();
        let diagonal = format!("attack each other on the diagonal row+col={sum}");
        assert!(
            matches!(&verdict, Audit::TooWeak { reason, .. } if reason.ends_with(&diagonal)),
            "{verdict:?}"
        );
    }
}

/// These have far too many solutions to list, and the first needs the pigeonhole principle.
#[test]
fn large_formulas_need_no_enumeration() {
    let mut clauses = textbook(24, |a, b| a.row != b.row);
    assert_eq!(audit(&empty(24), &dimacs(576, &clauses)).unwrap(), Audit::Exact);
    clauses.insert(0, vec![-1, -100]);
    let verdict = audit(&empty(24), &dimacs(576, &clauses)).unwrap();
    assert!(
        matches!(&verdict, Audit::TooStrong { queens, .. } if queens.contains(&Square::new(4, 3)))
    );
    assert_eq!(verdict.reason(), Some("the clause on line 2 is false for it"));
    for amo in [AtMostOne::Sequential, AtMostOne::Bimander] {
        let dump = common::dump(&empty(24), &Options::default().amo(amo));
        assert_eq!(audit(&empty(24), &dump).unwrap(), Audit::Exact);
    }
}

#[test]
fn counters_need_no_enumeration_either() {
    for draft in [Problem::builder(12).to_add(6), Problem::builder(12).stars(2)] {
        let problem = draft.build().unwrap();
        let dump = common::dump(&problem, &Options::default());
        assert_eq!(audit(&problem, &dump).unwrap(), Audit::Exact);
    }
}

#[test]
fn a_time_out_is_never_exact() {
    let problem = Problem::builder(14).to_add(6).build().unwrap();
    let dump = common::dump(&problem, &Options::default().cardinality(Cardinality::Cells));
    for seconds in [0, 1] {
        let options = Options::default().timeout(Duration::from_secs(seconds));
        let verdict = Run::new(&problem, &options).audit(&Input::new("f", &dump), None).unwrap();
        assert!(
            matches!(&verdict, Audit::Unknown { established } if established.contains("time ran out"))
        );
    }
}

#[test]
fn broken_symmetry_is_too_strong() {
    let options = Options::default().break_symmetry(true).counter(Counter::Totalizer);
    assert!(matches!(
        audit(&empty(6), &common::dump(&empty(6), &options)),
        Ok(Audit::TooStrong { .. })
    ));
}

#[test]
fn dimacs_as_people_write_it() {
    let two = Problem::rectangle("1x2".parse().unwrap()).build().unwrap();
    for text in [
        "c queensat homework\r\np cnf 2 2\r\n1 2 0\r\n\r\n-1 -2 0",
        "P CNF  3\t2\n1\n2 0 -1 -2 -1 0 c both\n%\n0\n",
        "c square brackets are not used\np cnf 90000000 3\n1 2 0\n-1 90000000 0\n-90000000 -2 0\n",
    ] {
        assert_eq!(audit(&two, text).unwrap(), Audit::Exact, "{text}");
    }
    let doubt = audit(&two, "c square 1 0 0\np cnf 2 1\n1 2 0\n").unwrap();
    assert!(
        doubt.reason().unwrap().ends_with("a map of 1 square, so that square 0,1 is in no clause)")
    );
    for (text, message) in [
        ("", "f.cnf:1:1: expected a comment or the header"),
        ("c x\n1 2 0\n", "f.cnf:2:1: expected a comment or the header"),
        ("p cnf 2\n", "expected the number of clauses"),
        ("p cnf 2 1\n1 300000000 0\n", "f.cnf:2:3: the limit is"),
        ("p cnf 2 1\n1 x2 0\n", "f.cnf:2:3: expected a literal"),
        ("p cnf 2 2\n1 2 0\n-1 -2\n", "f.cnf:3:1: the clause that starts here does not end with 0"),
        ("p cnf 999999999999 0\n", "the limit is"),
        ("p cnf 1 1\n1 0\n", "square 0,1 of the 1x2 board has none"),
        (
            "c square 1 0 0\nc square 2 0 0\np cnf 2 0\n",
            "f.cnf:2:1: variables 1 and 2 both stand for",
        ),
        ("c square 1 1 1\np cnf 2 0\n", "square 1,1, which is off the 1x2 board"),
    ] {
        let error = audit(&two, text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_formula_may_have_any_usual_numbering_and_a_careless_header() {
    let problem = Problem::builder(5).queens([(0, 1)]).build().unwrap();
    type Numbering = fn(isize, isize) -> isize;
    let numberings: [(Numbering, &str); 3] = [
        (|row, col| 10 * (row + 1) + col + 1, "10r+c+11"),
        (|row, col| 6 * (row + 1) + col + 1, "6r+c+7"),
        (|row, col| 5 * col + row + 1, "5c+r+1"),
    ];
    for (variable, name) in numberings {
        let renumber = |literal: &isize| {
            literal.signum() * variable((literal.abs() - 1) / 5, (literal.abs() - 1) % 5)
        };
        let finding = |more: &[Vec<isize>]| {
            let clauses = textbook(5, |_, _| true).into_iter().chain(more.to_vec());
            let clauses: Vec<Vec<isize>> =
                clauses.map(|clause| clause.iter().map(renumber).collect()).collect();
            let file = Input::new("f.cnf", dimacs(5, &clauses));
            Run::new(&problem, &Options::default()).audit_file(&file, None).unwrap()
        };
        let exact = finding(&[vec![2]]);
        assert!(exact.audit == Audit::Exact && exact.reading.unwrap().ends_with(name), "{name}");
        assert!(exact.note.unwrap().starts_with("the header says 5 variables"));
        assert!(matches!(finding(&[vec![2], vec![9]]).audit, Audit::TooStrong { .. }), "{name}");
        assert!(matches!(finding(&[]).audit, Audit::TooWeak { .. }), "{name}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_class_is_marked_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let run = |arguments: &str| common::run_in(folder.path(), arguments, "");
    let problems = [("Ann", 4), ("=bob", 5), ("cy", 4), ("dee", 4), ("eve", 4)];
    write(
        "class.jsonl",
        &problems.map(|(name, n)| format!(r#"{{"name":"{name}","n":{n}}}"#)).join("\n"),
    );
    write("ann.cnf", &dimacs(16, &textbook(4, |_, _| true)));
    write("=bob.cnf", &dimacs(25, &textbook(5, |_, _| true)[1..].to_vec()));
    write("cy.v2.cnf", &dimacs(16, &[textbook(4, |_, _| true), vec![vec![2]]].concat()));
    write("dee.cnf", "p cnf 16 1\nx 0\n");
    write("zed.cnf", "");
    let marks =
        run("audit class.jsonl --format csv --formula ann.cnf =bob.cnf cy.v2.cnf dee.cnf zed.cnf");
    assert_eq!(
        (marks.code, marks.err.lines().last()),
        (Some(2), Some("note: no file was given for eve"))
    );
    common::snapshot("audit-marks", &marks.out);

    let lost = run("audit -n 4 --formula cy.v2.cnf --format json");
    assert_eq!((lost.code, &lost.json()["status"]), (Some(1), &"too_strong".into()));
    assert_eq!(lost.json()["queens"], serde_json::json!([[0, 2], [1, 0], [2, 3], [3, 1]]));
    assert_eq!(run("audit -n 4 --formula ann.cnf --timeout 0").code, Some(3));
    assert!(
        run("audit -n 4 --queen 0,1 --formula ann.cnf")
            .out
            .contains("the fixed queen on 0,1 is missing")
    );
    assert!(run("audit -n 4 --formula ann.cnf -o ann.cnf").error().contains("would overwrite"));

    // With this map, the clause for variable 2 asks for a queen on 1,0, which only one solution
    // has.
    let by_columns =
        common::all_squares(4).map(|at| format!(r#""{}":[{at}]"#, at.col * 4 + at.row + 1));
    write("map.json", &format!("{{{}}}", by_columns.format(",")));
    let mapped = run("audit -n 4 --queen 1,0 --formula cy.v2.cnf --map map.json");
    assert_eq!(mapped.code, Some(0), "{mapped:?}");
}
