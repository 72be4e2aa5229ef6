//! The three verdicts on files as a class hands them in, and the exit codes that go with them.

#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::{Ran, run, run_in};

/// Runs a command in a folder with these files, and returns the folder too.
fn among(files: &[(&str, &str)], arguments: &str) -> (Ran, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    (run_in(folder.path(), arguments, ""), folder)
}

/// Checks the one verdict on each answer, and its exit code.
fn assert_verdicts(flags: &str, status: &str, answers: &[&str]) {
    let code = ["valid", "invalid", "unreadable"].iter().position(|own| *own == status);
    for answer in answers {
        let ran = run(&format!("verify {flags} --format json --answers -"), answer);
        assert_eq!(
            (&ran.json()["status"], ran.code),
            (&json!(status), code.map(|code| code as i32)),
            "{answer}\n{ran:?}"
        );
    }
}

#[test]
fn a_denial_is_a_whole_line_of_a_known_form() {
    let denials = [
        "impossible",
        "NO SOLUTION",
        "No solutions exist.",
        "Ann Lee\nSolution does not exist",
        "Case #1: IMPOSSIBLE",
        "There is no solution",
        "unsat\n(error \"model is not available\")",
        "=====UNSATISFIABLE=====",
        "None",
        "-1",
        "[]",
        r#"{"solution": null}"#,
        r#"{"status": "UNSAT"}"#,
    ];
    assert_verdicts("-n 3", "valid", &denials);
    assert_verdicts("-n 4", "invalid", &denials);
    assert_verdicts(
        "-n 3",
        "unreadable",
        &[
            "",
            "\n\n",
            "0",
            "Timeout: no solution found yet",
            "Time limit exceeded\nNo solution found",
            "Traceback (most recent call last):\nNone",
            "The problem is not impossible",
            "Is it impossible?",
            "impossible: false",
            "No output",
            "No solution for n=2",
            "s UNKNOWN",
            r#"{"status": "unknown"}"#,
            r#"{"status": "solved"}"#,
        ],
    );
}

#[test]
fn all_that_a_result_claims_is_judged() {
    let result = |keys: &str| format!(r#"{{"added": [[1,3],[2,0],[3,2]], {keys}}}"#);
    let flags = "-n 4 --queen 0,1";
    for keys in [
        r#""n": 4, "status": "solved", "queens": [[0,1]]"#,
        r#""at_most": 3, "proven": true"#,
        r#""seconds": 0.5"#,
    ] {
        assert_verdicts(flags, "valid", &[&result(keys)]);
    }
    for keys in [
        r#""n": 5"#,
        r#""queens": [[0,2]]"#,
        r#""status": "impossible""#,
        r#""at_most": 2"#,
        r#""at_least": 3"#,
        r#""at_most": 4, "proven": true"#,
        r#""n": 4, "rule": "torus""#,
        r#""columns": [0, 1, 2, 3]"#,
    ] {
        assert_verdicts(flags, "invalid", &[&result(keys)]);
    }
    assert_verdicts(
        flags,
        "unreadable",
        &[&result(r#""proven": true"#), &result(r#""added": []"#)],
    );
    for (problem, extreme) in [("-n 3", "--max"), ("-n 5 --dominate --may-attack", "--min")] {
        for format in ["json", "text"] {
            assert_verdicts(
                problem,
                "valid",
                &[&run(&format!("solve {problem} {extreme} --format {format}"), "").out],
            );
        }
    }
    assert_verdicts("-n 4", "invalid", &[&run("solve -n 4 --queen 0,0 --max", "").out]);
}

#[test]
fn assignments_are_read_in_any_punctuation_and_order() {
    assert_verdicts(
        "-n 4",
        "valid",
        &[
            "[Q_1 = 2, Q_3 = 1, Q_4 = 3, Q_2 = 4]",
            "sat\n(\n (define-fun q1 () Int\n  3)\n (define-fun q0 () Int 1)\n (define-fun q3 () Int 2)\n (define-fun q2 () Int 0))",
            "S = [1/2, 2/4, 3/1, 4/3] ;\nfalse.",
            "row(1) row(2) queen(2,4) queen(1,2) col(3) queen(3,1) queen(4,3)",
            "x#0#1  1 \t(obj:0)\nx#1#3  1 \t(obj:0)\nx#2#0  0.9999999 \t(obj:0)\nx#3#2  1 \t(obj:0)",
            ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        ],
    );
    assert_verdicts(
        "-n 4",
        "invalid",
        &["x[0,1] = 1\nx[1,3] = 1\nx[2,0] = 1\nx[3,2] = 0", "{0: 0, 1: 1, 2: 2, 3: 3}"],
    );
}

#[test]
fn a_placement_that_is_quoted_or_disowned_earns_nothing() {
    let doubtful = [
        "Expected: [1, 3, 0, 2]\nGot: None",
        "Expected output:\n.Q..\n...Q\nQ...\n..Q.\nMy output:",
        "AssertionError: None != [1, 3, 0, 2]",
        "Print a list, for example [1, 3, 0, 2].",
        "The following is NOT a valid solution:\n[1, 3, 0, 2]",
        "[1, 3, 0, 2]\nvalid: False",
        "[1, 3, 0, 2]\nSo the puzzle cannot be solved.",
        "Solution of the 6-queens problem:\n[1, 3, 0, 2]",
    ];
    assert_verdicts("-n 4", "unreadable", &doubtful);
    assert_verdicts("-n 4 --last", "unreadable", &[doubtful[0], doubtful[5]]);
    assert_verdicts("-n 4", "invalid", &["Expected:\n[1, 3, 0, 2]\nGot:\n[1, 3, 2, 0]"]);
    let harmless =
        ["[1, 3, 0, 2]\nAs expected, they do not attack.", "Example 1\n[1, 3, 0, 2]\nvalid: True"];
    assert_verdicts("-n 4", "valid", &harmless);
    assert_verdicts("-n 4 --last", "valid", &["[0, 2, 1, 3]\nThat is not valid.\n[1, 3, 0, 2]"]);
    assert_verdicts("-n 3", "unreadable", &["Solution found!\n[]", "SATISFIABLE\nNo solution"]);
}

#[test]
fn a_stated_count_or_extreme_is_judged() {
    let with = |line: &str| [format!("{line}\n[1, 3, 0, 2]"), format!("[1, 3, 0, 2]\n{line}")];
    let lines = [
        ("valid", "Total solutions: 2"),
        ("valid", "Found 1 solution."),
        ("valid", "There are 2 solutions for n=4"),
        ("valid", "Unique solutions up to symmetry: 1"),
        ("valid", "The maximum is 4 queens."),
        ("invalid", "Total solutions: 3"),
        ("invalid", "This is the only solution."),
        ("invalid", "There are 3 solutions for 4 queens. One is:"),
        ("invalid", "Found 4 solutions"),
        ("invalid", "Number of solutions: 0"),
        ("unreadable", "The maximum is 3 queens."),
    ];
    for (status, line) in lines {
        assert_verdicts("-n 4", status, &with(line).each_ref().map(String::as_str));
    }
    assert_verdicts("-n 4 --all", "invalid", &[r#"{"count":3,"solutions":[[1,3,0,2],[2,0,3,1]]}"#]);
    for (status, count) in
        [("valid", 1), ("valid", 2), ("valid", 4), ("invalid", 0), ("invalid", 7)]
    {
        let result =
            format!(r#"{{"status":"solved","added":[[0,1],[1,3],[2,0],[3,2]],"count":{count}}}"#);
        assert_verdicts("-n 4", status, &[&result]);
    }
    assert_verdicts("-n 8", "valid", &["Found 5 solutions\n0 4 7 5 2 6 1 3"]);
    assert_verdicts("-n 8", "invalid", &["Total solutions: 91\n0 4 7 5 2 6 1 3"]);
    assert_verdicts("-n 8", "unreadable", &["Total solutions: 92"]);
    assert_verdicts(
        "-n 3",
        "valid",
        &["Found 0 solutions.", "The 3-queens problem has no solution."],
    );
    assert_verdicts("-n 3", "invalid", &["No solution\nNumber of solutions: 2"]);
    assert_verdicts("-n 4 --add 3", "invalid", &["The maximum is 3 queens.\n(0,0) (1,2) (3,1)"]);
    let four = "Minimum number of queens: 3\n(0,0) (1,2) (3,1)";
    assert_verdicts("-n 4 --dominate --may-attack --add 3", "invalid", &[four]);
}

#[test]
fn a_stated_base_or_direction_is_never_passed_over() {
    let fixed = "-n 8 --queen 1,4 --queen 3,5 --add 2";
    assert_verdicts(fixed, "valid", &["Counting from 1: (5,3) (7,2)", "(4,2) (6,1)"]);
    assert_verdicts(fixed, "unreadable", &["Using 1-based coordinates: (4,2) (6,1)"]);
    assert_verdicts("-n 4", "unreadable", &["Columns (1-indexed): [1, 3, 0, 2]"]);

    let turned = [
        "Row of the queen in each column: [1, 3, 0, 2]",
        "(0,1) (1,3) (2,0) (3,2)\nEach pair is (column, row).",
        "B1 D2 A3 C4\n(rows numbered from the top)",
    ];
    assert_verdicts("-n 4", "valid", &turned);
    assert_verdicts("-n 4 --block 0,2", "unreadable", &turned);
    let rule = "They share no column, row or diagonal:\n(0,1) (1,3) (2,0) (3,2)";
    assert_verdicts("-n 4 --block 0,2", "valid", &[rule]);
}

#[test]
fn tables_of_rows_and_columns_are_one_placement() {
    let right = [
        "| Row | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| Column | 2 | 4 | 1 | 3 |",
        "cols = [1, 3, 0, 2]\nrows = [0, 1, 2, 3]",
        "| Queen | Row | Column |\n|---|---|---|\n| 1 | 1 | 2 |\n| 2 | 2 | 4 |\n| 3 | 3 | 1 |\n| 4 | 4 | 3 |",
        "    a   b   c   d\n4 |   | Q |   |   |\n3 |   |   |   | Q |\n2 | Q |   |   |   |\n1 |   |   | Q |   |",
    ];
    assert_verdicts("-n 4 --block 0,2", "valid", &right);
    let pulp = "x_(0,_0) = 1.0\nx_(1,_2) = 1.0\nx_(2,_4) = 1.0\nx_(3,_1) = 1.0\nx_(4,_3) = 1.0";
    assert_verdicts("-n 5", "valid", &[pulp]);
    assert_verdicts("-n 4", "invalid", &["rows = [1, 3, 0, 2]\ncols = [1, 3, 0, 2]"]);
    assert_verdicts("-n 4", "unreadable", &["(array([0, 1, 2, 3]), array([1, 3, 0, 2]))"]);
}

#[test]
fn the_words_of_a_problem_file_are_followed_or_refused() {
    let refused = [
        "blocked_row,blocked_col\n0,1\n2,2",
        "row,col,note\n0,1,queen\n2,2,blocked",
        "X marks a queen\n.X..\n....\n....\n....",
        "Cover every square\n....\n....\n....\n....",
    ];
    for text in refused {
        let size = if text.contains("row") { "-n 6" } else { "" };
        assert_eq!(run(&format!("solve - {size}"), text).code, Some(2), "{text}");
    }
    let from_one =
        run("solve - -n 4 --format json", "# rows and columns count from 1\nrow,col\n1,2");
    assert_eq!(from_one.json()["queens"], json!([[0, 1]]));
}

#[test]
fn a_long_text_is_judged_as_a_short_one() {
    let [grids, lists] =
        ["grid", "text"].map(|format| run(&format!("list -n 11 --format {format}"), "").out);
    let in_turn: String = grids
        .split("\n\n")
        .zip(lists.lines())
        .map(|(grid, list)| format!("{list}\n{grid}\n\n"))
        .collect();
    let one_line = format!("[[({})]]", lists.trim().replace(' ', "), (").replace('\n', ")], [("));
    assert_verdicts("-n 11 --all", "valid", &[&in_turn, &format!("{lists}\n{grids}"), &one_line]);
    assert_verdicts(
        "-n 11 --all",
        "invalid",
        &[&format!("{in_turn}{}", grids.split("\n\n").next().unwrap())],
    );
    assert_verdicts("-n 3", "valid", &[&"impossible\n".repeat(30_000), &"no\n".repeat(3)]);
}

#[test]
fn last_takes_the_final_answer_and_no_other() {
    let tries =
        "Try 1: [0, 0, 0, 0\nThen (0,0) and (1,2 fail, 7 8.\nQ...\n.Q.\nThis is impossible.\n";
    let [right, wrong] = ["Final answer: [1, 3, 0, 2]", "Final answer: [1, 3, 2, 0]"];
    assert_verdicts(
        "-n 4 --last",
        "valid",
        &[&format!("{tries}{right}"), &format!("{wrong}\n{right}\nThank you!")],
    );
    assert_verdicts(
        "-n 4 --last",
        "invalid",
        &[&format!("{right}\n{wrong}"), &format!("{right}\nSo it is impossible.")],
    );
    assert_verdicts(
        "-n 4 --last",
        "unreadable",
        &[&format!("{right}\nFinal answer: [1, 3, 0"), "I give up"],
    );
    assert_verdicts("-n 4", "unreadable", &[&format!("First I try (0,0).\n{right}")]);
}

#[test]
fn a_model_may_have_any_usual_numbering() {
    for (variables, highest, name) in [
        ([12, 24, 31, 43], 44, "10r+c+11"),
        ([7, 14, 16, 23], 24, "5r+c+6"),
        ([5, 14, 3, 12], 16, "4c+r+1"),
    ] {
        let literal = |variable| if variables.contains(&variable) { variable } else { -variable };
        let model: Vec<i32> = (1..=highest).map(literal).collect();
        let ran = run("verify -n 4 --queen 0,1 --answer -", format!("{model:?}"));
        assert!(ran.out.starts_with("valid") && ran.out.contains(name), "{ran:?}");
    }
}

#[test]
fn answers_go_to_problems_by_name_before_position() {
    let class = "{\"name\":\"ann\",\"n\":4,\"queens\":[[0,1]]}\n{\"name\":\"Jos\u{e9}\",\"n\":4,\"queens\":[[0,2]]}";
    for answers in [
        "Jos\u{e9}: 2 0 3 1\nann: 1 3 0 2",
        "{\"name\":\"JOSE\u{301}\",\"answer\":[2,0,3,1]}\n{\"name\":\"ann\",\"added\":[[1,3],[2,0],[3,2]]}",
        &run("solve -", class).out,
    ] {
        let (ran, _) = among(
            &[("class", class), ("answers", answers)],
            "verify class --answer answers --format json",
        );
        assert_eq!(
            (ran.code, ran.column("status")),
            (Some(0), vec![json!("valid"); 2]),
            "{answers}"
        );
    }
    let misnamed = [("class", class), ("ann.json", r#"{"name":"bob","answer":[1,3,0,2]}"#)];
    assert_eq!(among(&misnamed, "verify class --answers ann.json").0.code, Some(1));
    let twice = [("class", class), ("answers", "ann: 1 3 0 2\nann: 1 3 0 2")];
    assert!(
        among(&twice, "verify class --answer answers").0.unreadable().contains("a second answer")
    );
}

fn marks(folder: &tempfile::TempDir) -> String {
    fs::read_to_string(folder.path().join("marks.csv")).unwrap()
}

#[test]
fn marks_are_kept_unless_every_file_was_found() {
    let files = [("marks.csv", "old"), ("ann.txt", "1 3 0 2"), ("bob.txt", "?")];
    let (ran, folder) =
        among(&files, "verify -n 4 --strict --format csv -o marks.csv --answers ann.txt '*.tx'");
    assert_eq!((ran.code, marks(&folder)), (Some(2), "old".to_owned()));

    let (ran, folder) =
        among(&files, "verify -n 4 --format csv -o marks.csv --answers ann.txt bob.txt");
    assert!(ran.code == Some(2) && marks(&folder).contains(",unreadable,"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_control_character_in_a_file_name_is_escaped() {
    let files = [("ann.txt", "1 3 0 2"), ("b\x1b[2Job.txt", "?")];
    let (ran, folder) =
        among(&files, "verify -n 4 --format csv -o marks.csv --answers ann.txt 'b\x1b[2Job.txt'");
    assert!(ran.code == Some(2) && marks(&folder).contains(",unreadable,"), "{ran:?}");
    assert!(!marks(&folder).contains('\x1b') && !ran.err.contains('\x1b'));
}

#[test]
fn a_wrong_answer_fails_even_if_nobody_reads_the_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "1 3 0 2\n".repeat(5000) + "1 3 2 0").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_queensat"));
    command.args(["verify", "-n", "4", "--answer", "a.txt"]).current_dir(folder.path());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn results_for_several_files_name_them() {
    let files = [("a.txt", "4"), ("b.txt", "5")];
    for command in ["solve", "count", "hint"] {
        let (ran, _) = among(&files, &format!("{command} a.txt b.txt --format json"));
        assert_eq!(ran.column("file"), ["a.txt", "b.txt"]);
        let (ran, _) = among(&files, &format!("{command} a.txt b.txt"));
        assert!(ran.out.starts_with("a.txt: ") && ran.out.contains("\nb.txt: "), "{ran:?}");
    }
}

#[test]
fn a_title_says_nothing_that_the_problem_lacks() {
    let grid = "....\n....\n....\n....";
    for title in [
        "dominate: true",
        "blocked 0,1",
        "On a torus",
        "diagonals: false",
        "Place 2 queens",
        "Rooks",
        "# add = 2",
        "n = 5",
    ] {
        assert!(
            run("count -", format!("{title}\n{grid}")).error().contains("standard input:1:"),
            "{title}"
        );
    }
    for (title, flags, count) in [
        ("On a torus", "--rule torus", "0"),
        ("Place 2 queens", "--add 2", "44"),
        ("4 queens, sheet 2", "", "2"),
    ] {
        assert_eq!(run(&format!("count - {flags}"), format!("{title}\n{grid}")).out.trim(), count);
    }
    for text in [
        "6\n2 4 . . . .",
        "6\nBlocked\n0,1\n1,3",
        "6\n0,1\nholes\n1,3",
        "6\n0,1\n1.3",
        "A,A,B,B,E\nA,C,C,B,\nA,C,D,D,\nC,C,D,D,",
    ] {
        assert_eq!(run("count -", text).code, Some(2), "{text}");
    }
    let latin = [&b"{\"name\":\"Jos\xe9\",\"n\":4}"[..], b"r\xe9d,r\xe9d,b\nr\xe9d,c,b\nc,c,b"];
    assert!(latin.iter().all(|bytes| run("count -", bytes).error().contains("not UTF-8")));
    assert!(run("count -", b"PK\x03\x04\x14\0\0\0").error().contains("ZIP"));
}

#[test]
fn a_puzzle_is_the_one_that_its_author_meant() {
    let holes = "ABBBB\nABBCC\nAB@CC\nDBEEC\nDD%EC";
    assert!(run("solve -", holes).error().contains("--block-char"));
    assert_eq!(run("count - --block-char @ --block-char %", holes).out, "1\n");
    assert!(run("solve -", "AABB\nACCB\nACCB\nCCCB").error().contains("3 regions and 4 rows"));
    assert_eq!(run("solve - --max", "AABB\nACCB\nACCB\nCCCB").code, Some(0));

    let code = "661WaeU20LnpIf";
    let expected = run("solve - --format json", code).json()["added"].take();
    for text in [
        &format!("{code}~h:00010010:2"),
        "661eaeU20LnpIf000000000000",
        "https://puzz.link/p?starbattle_play/6/6/1/ia3o408fbqg7",
        "https://puzz.link/p?type=player&starbattle/6/6/1/ia3o408fbqg7",
    ] {
        assert_eq!(run("solve - --format json", text).json()["added"], expected, "{text}");
    }
    assert_eq!(
        run("count -", "1,1,2,2,1,3,3,2,1,3,4,4,3,3,4,4").out,
        run("count -", "AABB\nACCB\nACDD\nCCDD").out
    );
    assert!(run("solve -", "AAAA\nBBBB\nCCCC\nDDDD").out.contains("has other solutions"));
    assert!(!run("solve -", code).out.contains("other solutions"));
}
