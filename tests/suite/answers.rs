//! Answers as programs print them, and `verify` as a checker.

use itertools::Itertools;
use proptest::prelude::*;
use queensat::format::{Input, ReadOptions};
use queensat::{Options, Problem, Run};

#[cfg(feature = "cli")]
use crate::common;
use crate::common::forms::forms;
use crate::common::{attack, brute_force, free_squares, problems, seeded};

/// `None` if the text is refused.
fn is_valid(problem: &Problem, text: &str, options: &ReadOptions) -> Option<bool> {
    let claims = Input::new("answer", text).claims(std::slice::from_ref(problem), options).ok()?;
    let verdicts: Vec<_> = claims
        .into_iter()
        .map(|claim| Run::new(problem, &Options::default()).mark(claim))
        .try_collect()
        .ok()?;
    (!verdicts.is_empty()).then(|| verdicts.iter().all(|verdict| verdict.reason().is_none()))
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..seeded(1500) })]

    #[test]
    fn no_form_turns_a_verdict(
        problem in prop_oneof![problems(4..=8), (4..=8_usize).prop_map(|n| Problem::builder(n).build().unwrap())],
        (pick, change, at, to, base) in (any::<usize>(), 0..5, any::<usize>(), any::<usize>(), 0..2_usize),
    ) {
        let n = problem.n();
        let solutions = brute_force(&problem);
        prop_assume!(!solutions.is_empty() && problem.to_add() > 1);
        let mut added = solutions[pick % solutions.len()].clone();
        let at = at % added.len();
        let other = to % added.len();
        match change {
            0 => added[at].col = to % n,
            1 => (added[at].col, added[other].col) = (added[other].col, added[at].col),
            2 => _ = added.remove(at),
            _ => {}
        }
        let free = free_squares(&problem);
        let right = added.len() == problem.to_add() && added.iter().all(|queen| free.contains(queen))
            && added.iter().array_combinations().all(|[&a, &b]| !attack(a, b));
        let queens = added.iter().chain(problem.queens()).copied().sorted().collect_vec();
        let mut told = ReadOptions::default();
        told.base = Some(base as u8);
        // Untold, the base comes from a 0 or an n, and is otherwise 0.
        let shows_base = queens.iter().any(|queen| queen.row == base * (n - 1)) && queens.len() == n;
        for text in forms(&problem, &queens, base) {
            let verdict = is_valid(&problem, &text, &told);
            prop_assert!(verdict == Some(right) || verdict.is_none() && (!right || text.starts_with('{')), "{verdict:?} for {text}");
            if shows_base && (base == 0 || !text.starts_with('{')) {
                let verdict = is_valid(&problem, &text, &ReadOptions::default());
                prop_assert!(verdict != Some(!right), "untold, {verdict:?} for {text}");
            }
        }
    }
}

#[test]
fn several_answers_are_told_apart() {
    let problem = Problem::builder(4).build().unwrap();
    for text in [
        "[[1, 3, 0, 2], [2, 0, 3, 1]]",
        "1 3 0 2\n2 0 3 1\n2",
        "1: 2 4 1 3\n2: 3 1 4 2\nTotal: 2",
        "0,1 1,3 2,0 3,2\n0,2 1,0 2,3 3,1",
        "0 1\n1 3\n2 0\n3 2\n\n0 2\n1 0\n2 3\n3 1",
        "[[(0,1),(1,3),(2,0),(3,2)], [(0,2),(1,0),(2,3),(3,1)]]",
        "{0, 1, 1, 3, 2, 0, 3, 2}\n{0, 2, 1, 0, 2, 3, 3, 1}",
        "0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100",
        "2413\n3142",
        "2\n4 2 4 1 3\n4 3 1 4 2",
        "-X--\n---X\nX---\n--X-\n\n--X-\nX---\n---X\n-X--",
    ] {
        let claims =
            Input::new("all", text).claims(std::slice::from_ref(&problem), &ReadOptions::default());
        assert_eq!(
            Run::new(&problem, &Options::default()).mark_all(claims.unwrap()).unwrap().reason(),
            None,
            "{text}"
        );
    }
}

#[test]
fn nothing_wrong_hides_beside_a_right_answer() {
    let problem = Problem::builder(4).build().unwrap();
    for text in [
        "[1, 3, 0, 2]\n[1, 3, 2, 0]",
        "[1, 3, 2, 0]\n.Q..\n...Q\nQ...\n..Q.",
        "1 3 0 2\nSolution 2: 2 0 1",
        "[1, 3, 0, 2]\n[2, 0, x, 1]",
        "[[1, 3, 0, 2], [2, 0",
        "1 3 0 2 1",
        "1 3 0 -2",
        "{1, 2, 2, 4, 3, 1, 4, 3}",
        "{\"added\": [], \"at_most\": 0}",
        "no solution",
        "1 3 0 2\nNo solution",
        "[2, 4, 1, 3, 0]",
        "[1, 3, 0, 2, -1]",
        "[4, 1, 3, 0, 2]",
        "Answer: 1\nqueen(1,2) queen(2,4)\nAnswer: 2\nqueen(3,1) queen(4,3)",
        "Solving...\nAnswer: 1\n\nAnswer: 2\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)",
        "Solution: 0 1 2 3\n.Q..\n...Q\nQ...\n..Q.",
        "a1 b2 c3 d4\n.Q..\n...Q\nQ...\n..Q.",
        ".Q..\n...Q\nQ...\n..Q.\n\n0 0 0 1\n0 0 0 1\n0 0 0 1\n0 0 0 1",
    ] {
        assert_ne!(is_valid(&problem, text, &ReadOptions::default()), Some(true), "{text}");
    }
}

#[test]
fn a_batch_may_have_problems_with_no_solution() {
    let problems = [4, 3, 5, 2].map(|n| Problem::builder(n).build().unwrap());
    for text in [
        "1 3 0 2\nNO\n0 2 4 1 3\n-1",
        "{0, 1, 1, 3, 2, 0, 3, 2}\nimpossible\n{0, 0, 1, 2, 2, 4, 3, 1, 4, 3}\nimpossible",
        "1Q2/3Q/Q3/2Q1\nimpossible\nQ4/2Q2/4Q/1Q3/3Q1\nimpossible",
        ".Q..\n...Q\nQ...\n..Q.\nNo solution\nQ....\n..Q..\n....Q\n.Q...\n...Q.\nNo solution",
    ] {
        let claims = Input::new("batch", text).claims(&problems, &ReadOptions::default()).unwrap();
        for (claim, problem) in claims.into_iter().zip_eq(&problems) {
            assert_eq!(
                Run::new(problem, &Options::default()).mark(claim).unwrap().reason(),
                None,
                "{text}"
            );
        }
    }
}

#[test]
fn squares_that_are_called_something_else_are_not_queens() {
    for text in ["8\nblocked: (0,1) (1,3)", "4\nForbidden\n0 1", "8\nadd: 2\n0 1"] {
        let read = Input::new("problem", text).problems(&ReadOptions::default());
        assert!(read.iter().all(Result::is_err), "{text}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_checkers_manners() {
    let runs = [
        ("verify -n 6 --answer -", "[1, 3, 5, 0, 4, 2]"),
        ("verify -n 4 --answer - --format json", "1 2 3 4"),
        ("verify -n 4 --answer -", "1 3 0 2\n1 3 2 0"),
        ("verify -n 4 --answer - --base 1", "1 3 0 2"),
        (
            "verify -n 8 --queen 0,0 --queen 1,4 --queen 2,7 --queen 3,5 --answer -",
            "{0, 4, 7, 5, 2, 6, 1, 3}",
        ),
        (
            "verify -n 8 --queen 0,0 --queen 1,4 --queen 2,7 --queen 3,5 --answer - --layout columns",
            "{0, 4, 7, 5, 2, 6, 1, 3}",
        ),
        ("verify -n 4 --queen-char o --answer -", ".o..\n...o\no...\n..o."),
        ("verify -", "(1, 3, 0, 2)"),
        ("verify -", "3 1 4 2"),
        ("verify -", "-X--\n---X\n--X-\nX---"),
        ("verify -n 6 --all --answer -", "1 3 5 0 2 4\n2 5 1 4 0 3\n1 3 5 0 2 4"),
        ("verify -n 3 --all --answer -", "[]"),
        ("verify -n 8 --all --answer -", "[]"),
        ("verify -n 3 --strict --answer -", "NO SOLUTION"),
        ("verify -n 4 --strict --answer -", "Segmentation fault"),
        ("verify -n 4 --answer -", "Segmentation fault"),
        ("verify -n 0 --strict --answer -", "1"),
        ("verify - --strict", "2\n4 2 4 1 3\n4 2 4 3 1"),
        (
            "verify -n 6 --answers tests/fixtures/formats/six.pat tests/fixtures/formats/six.grid -",
            "2 4 6 1 3 5",
        ),
        ("verify -n 4 --format json --answers -", "oops"),
    ];
    common::snapshot("checker", &common::transcript(&runs));
}

#[cfg(feature = "cli")]
#[test]
fn our_own_answers_read_back() {
    for problem in [
        "-n 12 --queen 0,1 --block 5,5 --exclude-sum 22",
        "-n 50 --queen 3,5 --add 4",
        "-n 1",
        "-n 101",
    ] {
        for format in ["text", "json", "topcoder", "leetcode", "grid", "fen", "essence", "asp"] {
            let answer = common::run(&format!("solve {problem} --format {format}"), "").out;
            let ran = common::run(&format!("verify {problem} --answer -"), &answer);
            assert_eq!((ran.code, ran.out.lines().count()), (Some(0), 1), "{answer} {ran:?}");
        }
    }
    for problem in ["-n 6", "-n 4 --add 2", "-n 3 --add 1", "-n 2"] {
        for format in ["text", "json", "topcoder", "leetcode", "grid", "fen"] {
            let listing = common::run(&format!("list {problem} --format {format}"), "").out;
            let ran = common::run(&format!("verify {problem} --all --answer -"), &listing);
            // Silence is no answer, even where there is no solution.
            assert_eq!(ran.code, Some(if listing.is_empty() { 2 } else { 0 }), "{listing} {ran:?}");
        }
    }
}

/// The literals of a model of the 4x4 board with these true variables, and two auxiliary ones.
#[cfg(feature = "cli")]
fn model(trues: [i32; 4]) -> Vec<i32> {
    (1..=18)
        .map(
            |variable| {
                if trues.contains(&variable) || variable == 17 { variable } else { -variable }
            },
        )
        .collect()
}

#[cfg(feature = "cli")]
#[test]
fn a_sat_model_is_an_answer() {
    use common::run;

    let forms: [fn([i32; 4]) -> String; 12] = [
        |trues| format!("Ann Lee\n4\nModel: {}\nTime: 0.01 s\n", model(trues).iter().join(" ")),
        |trues| format!("{:?}\n", model(trues).chunks(4).collect_vec()),
        |trues| {
            format!(
                "{{{}}}\n",
                (1..=16)
                    .map(|it| format!(
                        "{it}: {}",
                        if trues.contains(&it) { "True" } else { "False" }
                    ))
                    .join(", ")
            )
        },
        |trues| format!("Solution 1\nTrue variables: {}\n", trues.iter().join(", ")),
        |trues| {
            format!("{:?}\nColumns: {:?}\n", model(trues), trues.map(|variable| (variable - 1) % 4))
        },
        |trues| format!("SAT\n{} 0\n", model(trues).iter().join(" ")),
        |trues| format!("c 3 1 2\ns SATISFIABLE\nv {} 0\n", model(trues).iter().join("\nv ")),
        |trues| format!("Solution found: {:?}\n", model(trues)),
        |trues| format!("{}\n", model(trues).iter().join(" ")),
        |trues| {
            let named = |literal: &i32| {
                format!("{}x{}", if *literal < 0 { "-" } else { "" }, literal.abs())
            };
            format!("s SATISFIABLE\nv {}\n", model(trues).iter().map(named).join(" "))
        },
        |trues| format!("{trues:?}\n"),
        |trues| format!("{} 0\n", trues.iter().join(" ")),
    ];
    let one = [2, 8, 9, 15];
    let other = [3, 5, 12, 14];
    let wrong = [2, 8, 9, 14];
    for form in forms {
        let verdict =
            |flags: &str, text: String| run(&format!("verify -n 4 {flags} --answer -"), text);
        assert_eq!(verdict("--queen 0,1", form(one)).code, Some(0), "{}", form(one));
        let clash = verdict("", form(wrong));
        assert!(
            clash.out.contains("attack each other") && clash.out.contains("a SAT model"),
            "{clash:?}"
        );
        assert_eq!(verdict("--all", form(one) + &form(other)).code, Some(0), "{}", form(one));
        assert_eq!(verdict("--all", form(one)).code, Some(1));
        assert_eq!(verdict("", form(one) + &form(wrong)).code, Some(1));
    }
    let listed = forms[6](one) + &forms[6](other) + "s UNSATISFIABLE\n";
    assert_eq!(run("verify -n 4 --strict --answer -", listed).code, Some(0));
    for denial in ["UNSAT\n", "c 2 4 1 3\ns UNSATISFIABLE\nc exit 20\n"] {
        let code = |n| run(&format!("verify -n {n} --strict --answer -"), denial).code;
        assert_eq!([code(3), code(4)], [Some(0), Some(1)]);
    }
    let code = |flags: &str, text: &str| run(&format!("verify {flags} --answer -"), text).code;
    for beside in ["QQQQ\n....\n....\n....", "[(0,0),(1,1),(2,2),(3,3)]", "0 1 2 3"] {
        assert_eq!(code("-n 4", &format!("{:?}\n{beside}\n", model(one))), Some(1), "{beside}");
    }
    assert_eq!(code("-n 4 --queen 0,1", "v -2 8 9 15 0"), Some(1));
    assert_eq!(
        code("-n 3 --strict", "WARNING: for repeatability\nrestarts : 1\n\nUNSATISFIABLE"),
        Some(0)
    );
    assert!(
        run("verify -n 4 --answer -", "c x\ns SATISFIABLE\n")
            .unreadable()
            .contains("with no model")
    );
}

#[cfg(feature = "cli")]
#[test]
fn other_answers_are_not_taken_for_models() {
    let ten = common::staircase(10);
    let matrix = ten.iter().map(|queen| format!("{:010b}", 1 << (9 - queen.col))).join("\n");
    let all = brute_force(&Problem::builder(8).build().unwrap());
    let columns = |queens: &[queensat::Square]| queens.iter().map(|queen| queen.col + 1).join(" ");
    let numbered =
        (1..).zip(&all).map(|(number, queens)| format!("{number}\n{}\n", columns(queens))).join("");
    for (flags, text) in [
        ("-n 10", &*matrix),
        ("-n 8 --all", &numbered),
        (
            "-n 4",
            r#"{"n":4,"excluded_differences":[-3,3],"excluded_sums":[6,0],"queens":[[0,1],[1,3],[2,0],[3,2]]}"#,
        ),
        ("-n 4", "[2024-03-15] run\n[1, 3, 0, 2]"),
        ("-n 4", "[1, 3, 0, 2]\nUNSAT"),
        ("-n 4", "SAT\n2 4 1 3"),
        ("-n 4", "v = [2, 4, 1, 3]"),
    ] {
        assert_eq!(
            common::run(&format!("verify {flags} --answer -"), text).code,
            Some(0),
            "{text}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_class_of_models_is_marked_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("n=3")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let run = |arguments: &str| common::run_in(folder.path(), arguments, "");
    write("n=3/out.txt", "UNSAT\n");
    write("N=4.cnf.out", "v 2 8 9 15 0\n");
    write("n=5.txt", "v 2 8 9 15 0\n");
    write("@x.txt", "v 1 0\n");
    let marks = run("verify -n 3..6 --format csv --answers n=3/out.txt N=4.cnf.out n=5.txt @x.txt");
    assert_eq!(marks.code, Some(2));
    assert!(marks.err.starts_with("error: @x.txt: no problem has its name"), "{marks:?}");
    assert!(marks.err.ends_with("note: no file was given for n=6\n"), "{marks:?}");
    common::snapshot("verify-marks", &marks.out);

    // A file answers the problem of its name, and only without one does it answer them all.
    write("a.json", r#"{"n":4,"queens":[[0,1]]}"#);
    write("b.json", r#"{"n":1}"#);
    write("a.txt", "[1, 3, 0, 2]\n[0]\n");
    write("b.txt", "[0]\n");
    write("both.txt", "[1, 3, 0, 2]\n[0]\n");
    assert_eq!(run("verify a.json b.json --answers both.txt b.txt").code, Some(0));
    assert_ne!(run("verify a.json b.json --answers a.txt").code, Some(0));

    assert_eq!(run("verify a.json b.json --strict --answer b.txt").code, Some(1));

    run("encode a.json -o a.cnf");
    write("map.json", r#"{"7":[1,3],"8":[2,0],"1":[3,2]}"#);
    write("own.txt", "1 7 8 9\n");
    write("dump.txt", "SAT\n1 2 -3 -4 5 -6 0\n");
    assert_eq!(run("verify a.json --answer own.txt --map map.json").code, Some(0));
    assert_eq!(run("verify a.json --answer dump.txt --map a.cnf").code, Some(0));
    assert!(
        run("verify a.json --answer own.txt --map a.json")
            .error()
            .contains("expected the number of a variable")
    );
}
