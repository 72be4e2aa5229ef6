//! Reading files as people save them, and reading back what is written.

#![cfg(feature = "cli")]

use std::fs;

use itertools::Itertools;
use queensat::Problem;
use serde_json::{Value, json};

use crate::common::{free_squares, problems, run, sample, snapshot, to_json, transcript};

/// The problem that the command understands, as `encode` states it.
fn understood(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    let ran = run(&format!("encode - {arguments}"), input);
    let line = ran.out.lines().find_map(|line| line.strip_prefix("c problem "));
    serde_json::from_str(line.unwrap_or_else(|| panic!("{ran:?}"))).unwrap()
}

fn six() -> Value {
    json!({"n": 6, "queens": [[0, 1], [1, 3]], "blocked": [[5, 0]]})
}

/// Each fixture with its format, the flags that it needs, and its meaning.
fn fixtures() -> Vec<(String, &'static str, &'static str, Value)> {
    let queens = json!({"n": 6, "queens": [[0, 1], [1, 3]]});
    let all = [
        ("six.json", "json", "", six()),
        ("six.grid", "grid", "", six()),
        ("six.csv", "csv", "-n 6", six()),
        ("six.fen", "fen", "", six()),
        ("six.param", "essence", "", six()),
        ("six.rows", "rows", "", queens.clone()),
        ("six.topcoder", "topcoder", "-n 6", queens),
        ("six.lp", "asp", "", json!({"n": 6, "blocked": [[5, 0]]})),
        (
            "six.pat",
            "pat",
            "",
            json!({"n": 6, "queens": [[0, 1], [1, 3], [2, 5], [3, 0], [4, 2], [5, 4]]}),
        ),
        (
            "diagonals.param",
            "essence",
            "",
            json!({"n": 6, "excluded_sums": [0, 5], "excluded_differences": [5]}),
        ),
        ("diagonals.param", "essence", "--take-diagonals 1", json!({"n": 6, "excluded_sums": [0]})),
    ];
    let read = |name| {
        fs::read_to_string(format!("{}/tests/fixtures/formats/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    all.into_iter()
        .map(|(name, format, flags, meaning)| (read(name), format, flags, meaning))
        .collect()
}

#[test]
fn every_format_survives_the_ways_that_files_are_saved() {
    for (text, format, flags, meaning) in fixtures() {
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect_vec()
        };
        let mut saved =
            vec![utf16("\u{feff}", u16::to_le_bytes), utf16("\u{feff}", u16::to_be_bytes)];
        for title in
            [&b"Probl\xe8me des dames\n"[..], b"\xc9t\xe9\n", b"\x93Queens\x94 \x96 sheet\n"]
        {
            saved.push([title, text.as_bytes()].concat());
        }
        saved.extend(
            [
                text.clone(),
                format!("\u{feff}{text}"),
                text.replace('\n', "\r\n"),
                text.replace('\n', "\r"),
                text.trim_end().to_owned(),
                format!("\n \n{}", text.replace('\n', " \n\n")),
                format!("Queens, sheet 2 of 3\n\n{text}"),
                format!("6 queens\n{text},,\n;;\n"),
                format!("```text\n{text}```\n"),
                text.replace(' ', "\t"),
                text.to_uppercase(),
                text.to_lowercase(),
                text.replace('Q', "♛"),
            ]
            .map(String::into_bytes),
        );
        for bytes in saved {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(understood(flags, &bytes), meaning, "{shown}");
            assert_eq!(understood(&format!("{flags} --from {format}"), &bytes), meaning, "{shown}");
        }
    }
}

#[test]
fn grids_in_many_hands() {
    let meaning = json!({"n": 3, "queens": [[0, 1]], "blocked": [[2, 0]]});
    for (flags, text) in [
        ("", ". q .\n. . .\nx . ."),
        ("", "3 x 3 BOARD:\n0: . Q .\n1: . . .\n2: * . ."),
        ("", "3\n.Q.\n...\n*..\n0"),
        ("", "  a b c\n3 . ♕ . 3\n2 . . . 2\n1 # . . 1\n  a b c"),
        (
            "",
            "+---+---+---+\n| . | Q | . |\n+---+---+---+\n| . | . | . |\n+---+---+---+\n| X | . | . |\n+---+---+---+",
        ),
        ("", r##"[".Q.", "...", "#.."]"##),
        ("", r##"[[".","Q","."],[".",".","."],["#",".","."]]"##),
        ("", ".;Q;.\n.;.;.\n;;\nx;.;."),
        ("", ",Q,\n,,\nx,,"),
        ("", ".Q.\n…\n#.."),
        (
            "",
            "+---+---+---+\n|   | Q |   |\n+---+---+---+\n|   |   |   |\n+---+---+---+\n| X |   |   |\n+---+---+---+",
        ),
        ("", "| a | b | c |\n|---|---|---|\n| . | Q | . |\n| . | . | . |\n| # | . | . |"),
        ("", "My board\n--------\n.Q.\n...\n#.."),
        ("", "1/2/24\n.Q.\n...\n#.."),
        ("", ",a,b,c\n3,,Q,\n2,,,\n1,x,,"),
        ("", "Input: n = 3\nOutput: [[\".Q.\",\"...\",\"#..\"]] // the only one"),
        ("", "[Event \"x\"]\n[FEN \"1Q1/3/*2 w - - 0 1\"]"),
        (
            "",
            "letting n be 3 letting init be [[0, 1; int(1..2)]; int(1..1)] letting blocks be [[3, 1]]",
        ),
        ("--queen-char '*'", ".*.\n...\n#.."),
        ("--free-char o --block-char .", "oQo\nooo\n.oo"),
        ("--free-char 0", "3 3\n0 Q 0\n0 0 0\n# 0 0"),
        ("", "1\n.Q.\n...\n#.."),
        ("", "2024\n.Q.\n...\n#.."),
        ("", "-------\n| |Q| |\n-------\n| | | |\n-------\n|X| | |\n-------"),
        ("", "[Event \"?\"]\n[FEN \"1Q1/3/*2 w - - 0 1\"]\n\n{a note} *"),
        ("", "1Q1/3/*2 w - - id \"part 1/2\";"),
        ("", "board(3). queen(1,2). block(3,1)."),
        ("--queen-char 1", "0 1 0\n0 0 0\n# 0 0"),
    ] {
        assert_eq!(understood(flags, text), meaning, "{text}");
    }
}

#[test]
fn spreadsheets_in_many_hands() {
    for text in [
        "4,1\n3,3",
        "col,row\n1,4\n3,3",
        "column_index,row_index\n1,4\n3,3",
        "X\tY\n1\t4\n3\t3",
        "sep=;\nRow;Column;Note\n4;1;\"b4; first\"\n;;\n3.0;3;",
        "\"row\", \"col\"\n\"4\", \"1\"\n\"3\", \"3\"",
        ",0,1\n0,4,1\n1,3,3",
        ",row,col\n0,4,1\n1,3,3",
        "row,col,\"note; or so\"\n4,1,a\n3,3,b",
        "2\n4 1\n3 3",
        "8\n0 0 0 4 2 0 0 0",
        "[-1, -1, -1, 3, 1, -1, -1, -1]",
        "b4 d5",
        "row col\n4  1\n3  3",
        "# col,row\n1,4\n# a note\n3,3",
        "#,row,col\n#1,4,1\n#2,3,3",
        "2024\nrow,col\n4,1\n3,3",
        "The puzzle of 1850\n4,1\n3,3",
    ] {
        assert_eq!(understood("-n 8", text), json!({"n": 8, "queens": [[3, 3], [4, 1]]}), "{text}");
    }
}

#[test]
fn a_lone_size_and_lists_of_diagonals() {
    assert_eq!(understood("", "7\n"), json!({"n": 7}));
    let parameters = "letting n = 6 letting numsum = 1 letting sumdiags = [4] letting diffdiags = [-2; int(1..1)]";
    assert_eq!(
        understood("", parameters),
        json!({"n": 6, "excluded_sums": [4], "excluded_differences": [2]})
    );
}

#[test]
fn chess_squares_count_ranks_from_the_bottom() {
    let meaning = json!({"n": 10, "queens": [[6, 1]], "blocked": [[0, 9]]});
    assert_eq!(understood("--queen b4 --block J10", "{\"n\":10}"), meaning);
}

#[test]
fn errors_name_the_place() {
    let runs = [
        ("count -", ".Q..\n...\n....\n...."),
        ("count -", ".Q..\n..K.\n....\n...."),
        ("count -", "....\n....\n....\n\n....\n....\n....\n...."),
        ("count -", "0 .Q.\n2 ...\n1 ..."),
        ("count -", "4/4/4/2K1"),
        ("count -", "4/4/5/4\n4/4/4/4"),
        ("count -", "4 0 0 0\n4 0 0 0 5\n4 0 0 0 0"),
        ("count -", "1 1"),
        ("count -", "0 1 0\n0 0 0\n0 0 0"),
        ("count -", "row,col\n4,1"),
        ("count - -n 8", "row,col\n4,1\n3,x"),
        ("count - -n 8", "4,1\n3,3,3"),
        ("count - -n 8 --from csv", "file,rank\n4,1"),
        ("count -", "letting n = 4\nletting blocks = [[0,1]]"),
        ("count -", "letting n = 4\nletting inits = [[0,1]]"),
        ("count -", "n = 4\nnumdiags = 2\ndiags = [[0,1]]"),
        ("count - --take-diagonals 2", "n = 4\ndiags = [[0,1]]"),
        ("count -", "num(1). num(2). num(4)."),
        ("count -", "board(4). block(5,1)."),
        ("count - --queen-char o", "{\"n\":4}"),
        ("count -n 8 --queen i1", ""),
        ("count -", "hello"),
        ("count -", "5\n....\n....\n....\n...."),
        ("count -", "5 2\n..\n..\n..\n.."),
        ("count -", "4\n**.*\n****\n****\n****"),
        ("count - -n 8", "3\n4 1\n3 3"),
        ("count -", "4 0 0 0"),
        ("count -", "4\n8"),
        ("count - -n 8", "row,col\n#N/A,1"),
        ("verify -", "5 1 3 0 4 2"),
        ("verify -", "*.\n.*"),
        ("verify -", "**..\n....\n....\n...."),
        ("verify -", "4 1 3 0 2"),
        ("verify -", "4 2 0 1 3"),
        ("verify -", "4 1 3 2 0"),
        ("verify -", "4 3 1 0 2"),
        ("verify -", "0100\n0001\n1000\n0010"),
        ("verify - --queen-char '*'", "*.\n.*"),
    ];
    snapshot("format-errors", &transcript(&runs));
}

#[test]
fn two_lines_of_one_number_are_not_a_square() {
    for text in ["4\n3", "row\n4\n3", "col\n4\n3", "Queens\n4\n3\n\n1\n7"] {
        let ran = run("count - -n 8", text);
        assert!(ran.code == Some(2) && ran.err.contains("lacks a column"), "{text}: {}", ran.err);
    }
    assert_eq!(understood("-n 8", "Queens\n4 3"), json!({"n": 8, "queens": [[4, 3]]}));
}

#[test]
fn data_is_never_taken_for_a_title() {
    for (format, text) in [
        ("csv", "4,1,queen\n4,3,queen"),
        ("csv", "queen,4,1\nqueen,3,3"),
        ("csv", "4,1,first\n3,3"),
        ("csv", "Column no,Row no,\n1,4,\n3,3,"),
        ("csv", "hello world again"),
        ("csv", "row,col\n#N/A,1\n3,3"),
        ("csv", "row,col,blocked\n4,1,yes"),
        ("fen", "Nauck 1850: 8/8/8/3Q4/1Q6/8/8/8\n8/8/8/8/8/8/8/8"),
        ("asp", "blocked(1,4)\nnum(1..8)."),
        ("asp", "block (1,4)\nnum(1..8)."),
        ("rows", "first: 8 0 0\n8 0 0 0 0 0 0 0 0"),
        ("grid", &("first row .Q......\n".to_owned() + &"........\n".repeat(8))),
    ] {
        assert_eq!(run(&format!("count - -n 8 --from {format}"), text).code, Some(2), "{text}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_never_passed_over_as_data() {
    let unmarked = "{\"n\":4}".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for bytes in [&b"4\xa01\n3,3"[..], b"Q\xb7\xb7\xb7\n....\n....\n....", &unmarked] {
        assert_eq!(run("count - -n 4", bytes).code, Some(2), "{bytes:?}");
    }
}

#[test]
fn only_whole_numbers_are_read() {
    let file = |number| format!("letting n = 100 letting init = [[0, {number}]]");
    for (text, value) in [("7", 7), (" +7", 7), ("07.0", 7), ("7.00E+01", 70), ("−0", 0)] {
        assert_eq!(understood("--add 0", file(text))["queens"], json!([[0, value]]), "{text}");
    }
    for text in ["", "-", "-7", "7.5", "7.05", "1.000", "7e-1", "7x", "99999999999999999999999"] {
        assert!(run("count -", file(text)).error().contains("expected a column"), "{text}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(200_000);
    for text in [
        format!("{{\"n\":4,\"queens\":{deep}{}}}", "]".repeat(200_000)),
        format!("letting init = {deep}"),
    ] {
        assert!(run("solve -", text).error().contains("expected a row, counted from 0, found `[`"));
    }
}

#[test]
fn written_boards_read_back_the_same() {
    for problem in sample(problems(1..=12), 120) {
        // With nothing added, the board that `solve` writes is the problem's own.
        let write =
            |format| run(&format!("solve - --add 0 --format {format}"), to_json(&problem)).out;
        for format in ["grid", "fen"] {
            let read = understood("", write(format));
            let squares = |key| {
                serde_json::from_value::<Option<Vec<(usize, usize)>>>(read[key].clone())
                    .unwrap()
                    .unwrap_or_default()
            };
            let n = read["n"].as_u64().unwrap() as usize;
            let back = Problem::builder(n)
                .queens(squares("queens"))
                .blocked(squares("blocked"))
                .build()
                .unwrap();
            assert_eq!(
                (n, back.queens(), free_squares(&back)),
                (problem.n(), problem.queens(), free_squares(&problem))
            );
            assert!(!problem.excluded().is_empty() || back.blocked() == problem.blocked());
        }
        let written = understood("", to_json(&problem));
        assert_eq!(understood("", written.to_string()), written);
        assert_eq!(understood("", write("leetcode"))["queens"], written["queens"]);
    }
}

#[test]
fn answers_can_be_fed_to_verify() {
    let problem = "-n 12 --queen 0,1 --block 5,5 --exclude-sum 22";
    let drawn = run(&format!("solve {problem}"), "").out;
    assert_eq!(run(&format!("verify {problem} --answer -"), drawn).code, Some(0));
    assert_eq!(
        run("verify -n 3 --answer -", run("solve -n 3 --max --format json", "").out).code,
        Some(0)
    );
    for format in ["grid", "fen", "json", "leetcode", "pat"] {
        let answer = run(&format!("solve {problem} --format {format}"), "").out;
        assert_eq!(run("verify - --full", &answer).code, Some(0), "{answer}");
        assert_eq!(run(&format!("verify {problem} --answer -"), &answer).code, Some(0), "{answer}");
        let listing = run(&format!("list -n 6 --format {format}"), "").out;
        assert_eq!(
            run("verify - -n 6 --full --format json", listing).column("status"),
            ["valid"; 4]
        );
    }
}

#[test]
fn pictures() {
    let board = "-n 5 --queen 0,0 --block 2,3 --exclude-sum 1 --exclude-difference 4";
    snapshot("svg-solved", &run(&format!("solve {board} --first --format svg"), "").out);
    snapshot("svg-clash", &run("verify -n 4 --queen 0,1 --queen 2,3 --format svg", "").out);
    snapshot(
        "svg-scatter",
        &run("solve -n 100 --queen 50,50 --add 2 --first --format svg", "").out,
    );
    assert_eq!(run("list -n 6 --format svg", "").out.matches(">solution ").count(), 4);
    let too_many = run("list -n 11 --format svg", "");
    assert!(too_many.code == Some(2) && too_many.err.contains("at most 1000 boards"));
    assert!(run("solve -n 200000 --format svg", "").out.len() < 1_000_000);
    let named = run("solve - --format svg", r#"{"name":"<script>&\u0001","n":1}"#).out;
    assert!(named.contains("&lt;script&gt;&amp;\\u{1}") && !named.contains("<script"));
}

#[test]
fn every_command_has_examples_and_completions() {
    let script = run("completions fish", "").out;
    for command in [
        "solve",
        "list",
        "count",
        "verify",
        "encode",
        "decode",
        "audit",
        "compare",
        "generate",
        "merge",
        "completions",
    ] {
        let help = run(&format!("{command} --help"), "").out;
        assert!(
            help.split_once("Examples:").unwrap().1.contains(&format!("queensat {command} ")),
            "{command}"
        );
        let completed = script
            .lines()
            .filter(|line| line.contains(&format!("using_subcommand {command}\"")))
            .join(" ");
        let options = help
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with('-') && !line.starts_with("- "));
        for flag in options
            .filter_map(|line| line.split([' ', '[']).find_map(|word| word.strip_prefix("--")))
        {
            assert!(completed.contains(&format!(" -l {flag} ")), "{command} --{flag}");
        }
    }
}
