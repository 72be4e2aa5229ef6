//! `encode` and `decode`.

#![cfg(feature = "cli")]

mod common;

use common::{brute_force, free_squares, problems, run, run_in, seeded, snapshot};
use itertools::Itertools;
use proptest::prelude::*;
use queensat::{AtMostOne, Cardinality, Options, Outcome, Problem};
use varisat::dimacs::DimacsParser;
use varisat::{ExtendFormula, Solver};

fn dump(problem: &Problem, options: &Options) -> String {
    let mut bytes = Vec::new();
    queensat::encode(problem, options, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_encoding_on_a_small_board() {
    // One row of seven free squares is the shortest line on which all four encodings differ.
    let one_row =
        (1..7).cartesian_product(0..7).map(|(row, col)| format!("--block {row},{col}")).join(" ");
    for amo in ["pairwise", "sequential", "commander", "product"] {
        snapshot(
            &format!("cnf-{amo}"),
            &run(&format!("encode -n 7 {one_row} --add 1 --amo {amo}"), "").out,
        );
    }
    for cardinality in ["rows", "cells"] {
        let arguments = format!("encode -n 4 --queen 0,1 --add 2 --cardinality {cardinality}");
        snapshot(&format!("cnf-counter-{cardinality}"), &run(&arguments, "").out);
    }
    snapshot("cnf-four-queens", &run("encode -n 4", "").out);
    snapshot("cnf-no-room", &run("encode -n 2 --queen 0,0", "").out);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_models_of_a_dump_decode_to_the_solutions(
        problem in problems(1..=7),
        amo in prop::sample::select(vec![AtMostOne::Auto, AtMostOne::Sequential, AtMostOne::Commander, AtMostOne::Product]),
        cardinality in prop::sample::select(vec![Cardinality::Auto, Cardinality::Rows, Cardinality::Cells]),
    ) {
        let dimacs = dump(&problem, &Options::default().amo(amo).cardinality(cardinality));
        let shuffled = dump(&problem, &Options::default().amo(amo).cardinality(cardinality).seed(9));
        for dimacs in [&dimacs, &(shuffled.replace('\n', " \r\n") + "c a note")] {
            prop_assert_eq!(queensat::decode(dimacs, "UNSAT").unwrap(), Outcome::Impossible);
        }
        // The parser holds the clauses to the counts in the header.
        let formula = DimacsParser::parse(dimacs.as_bytes()).unwrap();
        let shown = free_squares(&problem).len();
        let projection = format!("\nc p show {}0\np cnf {} ", (1..=shown).map(|v| format!("{v} ")).join(""), formula.var_count());
        prop_assert!(dimacs.contains(&projection));

        let (mut solver, mut decoded) = (Solver::new(), Vec::new());
        solver.add_formula(&formula);
        while solver.solve().unwrap() && decoded.len() < 50 {
            let model = solver.model().unwrap();
            let output = format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" "));
            decoded.push(queensat::decode(&dimacs, &output).unwrap().placement().unwrap().squares().to_vec());
            solver.add_clause(&model.iter().filter(|literal| literal.index() < shown).map(|&literal| !literal).collect_vec());
        }
        prop_assert!(decoded.iter().all_unique());
        prop_assert_eq!(decoded.len(), brute_force(&problem).len().min(50));
    }
}

#[test]
fn decode_judges_what_a_solver_wrote() {
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(run_in(directory.path(), "encode -n 4 -o four.cnf", "").code, Some(0));
    let decode = |output| run_in(directory.path(), "decode four.cnf - --format json", output);
    let solved = decode("SAT\n2 8 9 15 0\n");
    assert_eq!(
        solved.out,
        "{\"status\":\"solved\",\"n\":4,\"added\":[[0,1],[1,3],[2,0],[3,2]],\"engine\":\"external\"}\n"
    );
    assert_eq!(
        [solved.code, decode("UNSAT\n").code, decode("INDET\n").code],
        [Some(0), Some(1), Some(3)]
    );
    for (output, cause) in [
        ("s SATISFIABLE\n", "the model is missing"),
        ("s SATISFIABLE\nv 2 8 9 0\n", "expected 4 queens, found 3"),
        ("s SATISFIABLE\nv 1 6 11 16 0\n", "queens 0,0 and 1,1 attack each other"),
        ("s SATISFIABLE\nv 2 8\nv 9 17 0\n", "standard input:3:5: literal 17 is past"),
        ("", "expected a status line"),
    ] {
        assert!(decode(output).error().contains(cause), "{output}");
    }
}

#[test]
fn decode_refuses_a_dump_that_it_cannot_trust() {
    let dimacs = dump(&Problem::builder(4).build().unwrap(), &Options::default());
    assert_eq!(queensat::decode(&dimacs, "s UNSATISFIABLE").unwrap(), Outcome::Impossible);
    for (changed, cause) in [
        (dimacs.replace("p cnf 16 84", "p cnf 16 85"), "changed after encoding"),
        (dimacs.replace("\n1 2 3 4 0\n", "\n1 4 0\n"), "changed after encoding"),
        (dimacs.replace("\n-1 -2 0\n", "\n-2 -2 0\n"), "changed after encoding"),
        (dimacs.clone() + "-2 0\n-3 0\n", "changed after encoding"),
        (dimacs.replace("{\"n\":4}", "{\"n\":4,\"add\":3}"), "changed after encoding"),
        (dimacs.replace("c queensat 1", "c queensat 3"), "needs a newer queensat"),
        (dimacs.replace("c square 3 0 2\n", ""), "expected the square of variable 3"),
        ("p cnf 1 1\n1 0\n".to_owned(), "the comments of `queensat encode`"),
    ] {
        assert!(
            queensat::decode(&changed, "s UNSATISFIABLE").unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_model_of_an_edited_dump_is_checked_and_accepted() {
    let edited = dump(&Problem::builder(4).build().unwrap(), &Options::default()) + "-3 0\n";
    assert!(queensat::decode(&edited, "SAT\n2 8 9 15 0").unwrap().placement().is_some());
}

/// `lrat-check` needs short comments above the header, and CryptoMiniSat one kind of projection set.
#[test]
fn long_comments_are_split_or_go_last() {
    let name = "né ".repeat(700);
    let problem = Problem::builder(30)
        .name(&name)
        .blocked(common::all_squares(30).step_by(4))
        .build()
        .unwrap();
    for ind in [false, true] {
        let dimacs = dump(&problem, &Options::default().ind(ind));
        assert!(
            dimacs.lines().take_while(|line| !line.starts_with('p')).all(|line| line.len() < 1023)
        );
        let sets = dimacs
            .lines()
            .filter_map(|line| line.strip_prefix(if ind { "c ind " } else { "c p show " }))
            .collect_vec();
        assert_eq!(
            (sets.len() > 1, dimacs.contains("c ind"), dimacs.contains("c p show")),
            (ind, ind, !ind)
        );
        assert_eq!(
            sets.iter().map(|set| set.strip_suffix(" 0").unwrap()).join(" "),
            (1..=675).join(" ")
        );
        assert_eq!(queensat::decode(&dimacs, "UNSAT").unwrap(), Outcome::Impossible);
        assert_eq!(
            *queensat::sat::Dump::read("dump", std::io::Cursor::new(dimacs)).unwrap().problem(),
            problem
        );
    }
}

#[test]
fn a_version_2_dump_is_readable() {
    let ran = run("decode tests/fixtures/dump-v2.cnf - --format topcoder", "s SATISFIABLE\nv 1 0");
    assert_eq!(ran.out, "{0, 0}\n");
}

/// The fixture is a stored dump. Never rewrite it: later releases must still read it.
#[test]
fn a_version_1_dump_is_readable() {
    let ran =
        run("decode tests/fixtures/dump-v1.cnf - --format topcoder", "s SATISFIABLE\nv 1 2 0");
    assert_eq!(ran.out, "{1, 3, 2, 0}\n");
}
