//! What SAT solvers print, about the 16 variables of the empty 4x4 board.

use queensat::{Error, Options, Outcome, Problem};

fn decode(output: &str) -> Result<Outcome, Error> {
    let mut dimacs = Vec::new();
    queensat::encode(&Problem::builder(4).build()?, &Options::default(), &mut dimacs)?;
    queensat::decode(&String::from_utf8_lossy(&dimacs), output)
}

#[test]
fn reads_every_form_of_a_model() {
    for text in [
        "s SATISFIABLE\nv -1 2 8 9 15 -16 0\n",
        "c hello\nv 2\nc s UNSATISFIABLE\nv -3\ns SATISFIABLE\nv 8 9 15\nv 0\nc bye",
        "-1 2 -3 8 9 15 0\n",
        "c a note\n2 8\n9 15\n",
        "s SATISFIABLE\nv 2 8 0\nv 9 15 0\n",
        "s SATISFIABLE\nv 2 8 9 15 0\ns SATISFIABLE\nv 3 5 12 14 0\ns UNSATISFIABLE\n",
        "c Answer: 1\nv -1 2 -3 8 9 15 0\nc Answer: 2\nv -1 -2 3 5 12 14 0\ns SATISFIABLE\n",
        "s SATISFIABLE\nv 2 8 9 15 0\ns SOLUTIONS 1\n",
        "worker [1, 2]\nSAT\n2 8 9 15 0",
        "[[-1, 2, -3, -4], [8], [9], [15]]",
        "Solution:\nv 2 8 9 15 0",
        "[-1, 2, -3, 8, 9, 15, -16]\n",
        "True\nmodel: [ -1   2  8\n   9  15]\n[3, 5, 12, 14]",
        "o 0\ns OPTIMUM FOUND\nv -1 2 8 9 15\n",
        "s OPTIMUM FOUND\nv 0100000110000010\n",
        "v -x1 x2 x8 x9 x15\nv -x1 -x2 x3 x5 x12 x14\ns SATISFIABLE\n",
        "[12] restarts\ns SATISFIABLE\nv 2 8 9 15 0\n",
        "SAT\n-1 2 8 9 15 0\n",
        "s SATISFIABLE\nv 15 9 2 8 0",
        "| 12 | table |\n12 restarts\nSATISFIABLE\nv 2 8 9 15 0\n",
    ] {
        assert_eq!(
            decode(text).unwrap().placement().unwrap().squares()[0],
            (0, 1).into(),
            "{text}"
        );
    }
}

#[test]
fn reads_the_other_outcomes() {
    for (text, expected) in [
        ("s UNSATISFIABLE", Outcome::Impossible),
        ("[2024-03-15] thread [1, 2]\nUNSATISFIABLE", Outcome::Impossible),
        ("UNSAT\n", Outcome::Impossible),
        ("c --- [ result ] ---\nc UNKNOWN\nc exit 0\n", Outcome::Unknown),
        ("c s UNKNOWN\n", Outcome::Unknown),
        ("timeout\n", Outcome::Unknown),
        ("c UNKNOWN\ns UNSATISFIABLE\n", Outcome::Impossible),
        ("INDET\n", Outcome::Unknown),
        ("s UNKNOWN\n", Outcome::Unknown),
    ] {
        assert_eq!(decode(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn rejects_what_cannot_be_true() {
    for (text, message) in [
        ("unsat is not proven\n1 0", "expected a status line"),
        ("s SATISFIABLE\nv 4 -4 0", "variable 4 is given as both true and false"),
        ("s SATISFIABLE\nv -17 0", "literal -17 is past the formula's 16 variables"),
        ("s SATISFIABLE\nv 1 x 0", "expected a literal, found `x`"),
        ("s SATISFIABLE\ns UNSATISFIABLE", "UNSATISFIABLE contradicts an earlier status line"),
        ("s UNSATISFIABLE\nv 1 0", "the status is UNSATISFIABLE, but here is a model"),
    ] {
        assert!(decode(text).unwrap_err().to_string().contains(message), "{text}");
    }
}

#[test]
fn an_enumeration_that_ends_as_unsatisfiable_is_solved() {
    for text in [
        "[-1, 2, -3, 8, 9, 15]\n[-1, 3, 5, -6, 12, 14]\nUNSAT",
        "[2, 8, 9, 15]\nUNSAT",
        "-1 2 -3 8 9 15 0\nUNSATISFIABLE",
        "v 2 8 9 15 0\ns UNSATISFIABLE",
    ] {
        assert!(decode(text).unwrap().placement().is_some(), "{text}");
    }
}

#[test]
fn the_log_of_another_formula_is_refused() {
    for header in [
        "c found 'p cnf 9 34' header",
        "|  Number of variables:   9  |",
        "c -- header says num vars: 9",
    ] {
        let error = decode(&format!("{header}\ns UNSATISFIABLE")).unwrap_err();
        assert!(error.to_string().contains("another formula: it has 9 variables"), "{header}");
    }
}
