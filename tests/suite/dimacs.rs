//! `encode` and `decode`.

#![cfg(feature = "cli")]

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::sat::{Backend, Stop, Varisat};
use queensat::{Cardinality, Options, Outcome, Problem, Run};
use varisat::dimacs::DimacsParser;
use varisat::{ExtendFormula, Solver};

use crate::common::{
    self, AMOS, COUNTERS, brute_force, dump, free_squares, problems, rules, run, run_in, seeded,
    snapshot,
};

#[test]
fn each_encoding_on_a_small_board() {
    // One row of seven free squares is the shortest line on which all the encodings differ.
    let one_row =
        (1..7).cartesian_product(0..7).map(|(row, col)| format!("--block {row},{col}")).join(" ");
    for amo in ["pairwise", "sequential", "commander", "product", "binary", "bimander"] {
        snapshot(
            &format!("cnf-{amo}"),
            &run(&format!("encode -n 7 {one_row} --add 1 --amo {amo}"), "").out,
        );
    }
    for cardinality in ["rows", "cells"] {
        let arguments = format!("encode -n 4 --queen 0,1 --add 2 --cardinality {cardinality}");
        snapshot(&format!("cnf-counter-{cardinality}"), &run(&arguments, "").out);
    }
    // Two queens on five squares that do not attack each other leave nothing but the counter.
    let loose = common::all_squares(5).filter(|square| square.col != 2 * square.row % 5);
    let loose = loose.map(|square| format!("--block {square}")).join(" ");
    for counter in ["totalizer", "network"] {
        let arguments = format!(
            "encode -n 5 {loose} --add 2 --cardinality cells --counter {counter} --annotate"
        );
        snapshot(&format!("cnf-counter-{counter}"), &run(&arguments, "").out);
    }
    snapshot("cnf-symmetry", &run("encode -n 2x3 --break-symmetry --annotate", "").out);
    let named = "encode -n 4 --queen 0,1 --add 2 --amo sequential --format text";
    snapshot("cnf-text", &run(named, "").out);
    snapshot("cnf-four-queens", &run("encode -n 4", "").out);
    snapshot("cnf-no-room", &run("encode -n 2 --queen 0,0", "").out);
}

/// A board on which a square of the top row is blocked with its images under so many quarter turns.
fn symmetric_problem((n, add, turns, col): (usize, usize, usize, usize)) -> Problem {
    let turn = |&(row, col): &(usize, usize)| Some((col, n - 1 - row));
    let blocked =
        std::iter::successors(Some((0, col % n)), turn).take(4 * turns).step_by(turns.max(1));
    Problem::builder(n).blocked(blocked).to_add(add.min(n)).build().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_models_of_a_dump_decode_to_the_solutions(
        problem in problems(1..=7),
        amo in prop::sample::select(AMOS.to_vec()),
        counter in prop::sample::select(COUNTERS.to_vec()),
        cardinality in prop::sample::select(vec![Cardinality::Auto, Cardinality::Rows, Cardinality::Cells]),
    ) {
        let options = Options::default().amo(amo).cardinality(cardinality).counter(counter);
        let dimacs = dump(&problem, &options);
        let shuffled = dump(&problem, &options.seed(9).break_symmetry(true));
        for dimacs in [&dimacs, &(shuffled.replace('\n', " \r\n") + "c a note")] {
            prop_assert_eq!(queensat::decode(dimacs, "UNSAT").unwrap(), Outcome::Impossible);
        }
        // The parser holds the clauses to the counts in the header.
        let formula = DimacsParser::parse(dimacs.as_bytes()).unwrap();
        let shown = free_squares(&problem).len();
        let projection = format!("\nc t pmc\nc p show {}0\np cnf {} ", (1..=shown).map(|v| format!("{v} ")).join(""), formula.var_count());
        prop_assert!(dimacs.contains(&projection));

        let mut solver = Solver::new();
        let mut decoded = Vec::new();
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

    #[test]
    fn breaking_symmetry_keeps_the_first_solution_of_each_class(
        problem in prop_oneof![
            rules::problems(),
            rules::constrained_problems(),
            (1..=6_usize, 0..=6_usize, 0..3_usize, 0..4_usize).prop_map(symmetric_problem),
        ],
    ) {
        let options = Options::default().break_symmetry(true);
        let encoding = Run::new(&problem, &options).encoding().unwrap();
        let mut kept = Vec::new();
        Varisat::default().list(&encoding, &Stop::default(), &mut |model| {
            kept.push(encoding.decode(model));
            ControlFlow::Continue(())
        }).unwrap();
        kept.sort();
        let all = rules::solutions(&problem, problem.to_add());
        prop_assert_eq!(kept, rules::classes(&problem, &all));
        let first = queensat::solve(&problem, &options.first(true)).unwrap();
        prop_assert_eq!(first.placement().map(|added| added.squares()), all.first().map(Vec::as_slice));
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

/// Sat4j takes no comment below the header, and CryptoMiniSat one kind of projection set. With
/// `ind`, every comment is short enough for `lrat-check`.
#[test]
fn comments_suit_the_tools_that_are_particular() {
    let name = "né ".repeat(700);
    let problem = Problem::builder(30)
        .name(&name)
        .blocked(common::all_squares(30).step_by(4))
        .build()
        .unwrap();
    for ind in [false, true] {
        let dimacs = dump(&problem, &Options::default().ind(ind));
        let is_long = |line: &&str| line.len() >= 1023;
        assert!(dimacs.lines().filter(is_long).all(|line| line.starts_with("c p show")));
        assert!(!dimacs.split_once("p cnf").unwrap().1.contains('c'));
        assert_eq!(dimacs.contains("c t pmc"), !ind);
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
fn an_opb_file_decodes() {
    let opb = run("encode -n 4 --format opb", "").out;
    let solved = queensat::decode(&opb, "s SATISFIABLE\nv -x1 x2 ~x3 x8 x9 x15\n").unwrap();
    assert_eq!(solved.placement().unwrap().squares()[0], (0, 1).into());
    assert_eq!(queensat::decode(&opb, "s UNSATISFIABLE").unwrap(), Outcome::Impossible);
    let changed = queensat::decode(&opb.replace("= 4 ;", "= 5 ;"), "s UNSATISFIABLE");
    assert!(changed.unwrap_err().to_string().contains("changed after encoding"));
    let header = |arguments| run(arguments, "").out.lines().next().unwrap().to_owned();
    assert_eq!(header("encode -n 2 --queen 0,0 --format opb"), "* #variable= 1 #constraint= 1");
    assert!(
        header("encode -n 4 --format opb --pb24").ends_with("#constraint= 27 #equal= 1 intsize= 5")
    );
}

#[test]
fn a_batch_goes_into_a_folder() {
    let directory = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| run_in(directory.path(), arguments, input);
    let files = |folder: &str| {
        let entries = std::fs::read_dir(directory.path().join(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().join(" ")
    };
    assert_eq!(run("encode -n 4..8:2 -o new/sides/", "").code, Some(0));
    assert_eq!(files("new/sides"), "n=4.cnf n=6.cnf n=8.cnf");
    assert_eq!(run("encode -n 5 -o new/sides", "").code, Some(0));
    assert!(files("new/sides").contains("n=5.cnf"));
    let six = std::fs::read_to_string(directory.path().join("new/sides/n=6.cnf")).unwrap();
    assert_eq!(six, run("encode -n 6..6", "").out);
    let batch = r#"{"name":"../a b","n":1} {"name":"x","n":2} {"name":"X","n":3} {"n":4} {"n":0}"#;
    assert_eq!(run("encode - --format opb -o odd/", batch).code, Some(2));
    assert_eq!(files("odd"), "X-3.opb _._a_b.opb problem-4.opb x.opb");
    assert!(run("encode -n 4..5", "").error().contains("without -o FOLDER/ takes one problem"));
    std::fs::write(directory.path().join("p.txt"), "Q.\n..\n").unwrap();
    assert!(run("encode p.txt --format text -o .", "").error().contains("is an input"));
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
