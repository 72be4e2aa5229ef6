//! Boards among other text: what is read, what is passed over and what is refused.

#![cfg(feature = "cli")]

use crate::common::{Ran, run, run_in};

/// A puzzle whose one solution is [`SOLUTION`].
const PUZZLE: &str = "ABBBB\nABBCC\nABCCC\nDBEEC\nDDEEC\n";
const SOLUTION: [usize; 5] = [2, 4, 0, 3, 1];

/// Runs a command in a folder that has `puzzle` as the file `p.txt`.
fn beside(puzzle: &str, arguments: &str, input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.txt"), puzzle).unwrap();
    run_in(folder.path(), arguments, input)
}

/// The puzzle, with each square drawn from its letter and from whether it has a queen.
fn drawn(columns: [usize; 5], square: &dyn Fn(char, bool) -> String) -> String {
    let row = |(line, queen): (&str, usize)| {
        line.chars()
            .enumerate()
            .map(|(col, letter)| square(letter, col == queen))
            .collect::<String>()
            + "\n"
    };
    PUZZLE.lines().zip(columns).map(row).collect()
}

fn answers(columns: [usize; 5]) -> Vec<String> {
    let marked = |queen: &str, other: Option<&str>| {
        drawn(columns, &|letter, is_queen| {
            if is_queen {
                queen.to_owned()
            } else {
                other.map_or(letter.to_string(), str::to_owned)
            }
        })
    };
    let listed = |form: &dyn Fn(usize, usize) -> String| {
        columns.iter().enumerate().map(|(row, &col)| form(row, col)).collect::<Vec<_>>().join(", ")
    };
    vec![
        marked("#", None),
        marked("Q", None),
        marked("👑", Some("🟦")),
        marked("☆", Some("⬜")),
        marked("* ", Some("x ")),
        listed(&|row, col| format!("R{}C{}", row + 1, col + 1)),
        format!("[{}]", listed(&|row, col| format!(r#"{{"col": {col}, "row": {row}}}"#))),
        format!("[{}]", listed(&|row, col| format!("Cell(x={col}, y={row})"))),
        format!("It looked impossible, but: {columns:?}"),
        format!("Student ID: 20231\nTime: 14320 ms\n{columns:?}"),
        format!("{{{}}}", listed(&|row, col| format!("{}: {}", row + 1, col + 1))),
        listed(&|row, col| format!("Queen {}: column {}\n", row + 1, col + 1)).replace(", ", ""),
        marked("\x1b[31mQ\x1b[0m", Some(".")),
        format!("This seemed impossible at first.\n{columns:?}"),
    ]
}

#[test]
fn an_answer_may_be_marked_on_the_regions_or_named_square_by_square() {
    let mut wrong = SOLUTION;
    wrong.swap(0, 1);
    for (columns, verdict) in [(SOLUTION, "valid: 5 queens"), (wrong, "invalid: queens")] {
        for answer in answers(columns) {
            let ran = beside(PUZZLE, "verify p.txt --strict --answer -", &answer);
            assert!(
                ran.out.starts_with(verdict) && ran.out.lines().count() == 1,
                "{answer}\n{ran:?}"
            );
        }
    }
    assert!(beside(PUZZLE, "verify p.txt --answer -", PUZZLE).code == Some(2));
}

#[test]
fn only_a_line_with_no_queens_denies_a_solution() {
    for (n, answer, code) in [
        (3, "[0, 0, 0] is impossible to beat", 1),
        (3, "This is impossible.", 0),
        (4, "This is impossible.", 1),
        (3, "I doubt that this is impossible.", 1),
        (4, "[1, 3, 0, 2]\nResult: impossible", 1),
    ] {
        assert_eq!(
            run(&format!("verify -n {n} --strict --answer -"), answer).code,
            Some(code),
            "{answer}"
        );
    }
    let most =
        run("verify -n 6 --add 1 --answer -", r#"{"added":[[0,0]],"proven":true,"at_most":1}"#);
    assert_eq!(most.out, "invalid: the answer says that at most 1 can be added, and 6 can\n");
}

#[test]
fn a_puzzle_may_come_with_holes_a_game_or_source_code() {
    let problem = |flags: &str, text: &str| {
        let ran = run(&format!("encode - {flags}"), text);
        ran.out
            .lines()
            .find_map(|line| line.strip_prefix("c problem "))
            .unwrap_or_else(|| panic!("{text}\n{ran:?}"))
            .to_owned()
    };
    let rows = PUZZLE.lines().collect::<Vec<_>>();
    let plain = problem("", PUZZLE);
    for text in [
        rows.join("|"),
        format!("const level = {{\n  size: 5,\n  rows: {rows:?},\n  author: \"Ann\",\n}};"),
        format!(r#"{{"size": 5, "regions": {rows:?}}}"#),
    ] {
        assert_eq!(problem("", &text), plain);
    }
    assert_eq!(
        problem("--block-char @", &PUZZLE.replacen("ABB", "AB@", 1)),
        problem("--block 0,2", PUZZLE)
    );
    let game = format!("{PUZZLE}\nQ....\n.....\n....x\n.....\n.....");
    assert_eq!(problem("", &game), problem("--queen 0,0 --block 2,4", PUZZLE));
}

#[test]
fn a_file_that_is_not_read_gets_one_message() {
    for (text, cause) in [
        (format!("p cnf 4 40\n{}", "-1 -2 0\n".repeat(40)), "DIMACS"),
        ("4\n5\n6\n7\n8\n".to_owned(), "list of sizes"),
        (
            format!("[{}]", [r#"{"row":0,"col":0,"color":"red"}"#; 16].join(",")),
            "another program's",
        ),
        (
            "Queens\nred red blue blue\nred tan tan blue\nred tan grey grey\ntan tan grey gray"
                .to_owned(),
            "`gray` and `grey`",
        ),
        (PUZZLE.replacen('A', "★", 1), "`★` hides the region"),
        ("add: 2\n....\n....\n....\n....".to_owned(), "found `add`"),
        ("....\n....\n....\n....\nadd 2".to_owned(), "found `add`"),
        (".Q..\n....\n....\n....\nBlocked squares: (1,3)".to_owned(), "found `Blocked`"),
        (".Q..\n....\n....\n....\nQueens: b4, a1".to_owned(), "found `Queens`"),
        (format!("{PUZZLE}Queen: row 0, column 1"), "found `Queen`"),
        ("Queens: b4\n....\n....\n....\n....".to_owned(), "found `Queens`"),
        ("[[0, 1, 0], [0, 0, 0], [1, 0, 0]]".to_owned(), "--queen-char"),
    ] {
        let ran = run("count -", &text);
        let message = ran.error();
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
    }
    assert!(
        run("solve - --from regions", PUZZLE.replace('E', "D"))
            .out
            .contains("it has only 4 regions")
    );
}

#[test]
fn colours_keep_their_names() {
    let names = ["red", "sky blue", "#102030", "gold", "mystery"];
    let puzzle =
        drawn(SOLUTION, &|letter, _| format!("{},", names[letter as usize - 'A' as usize]));
    let picture = run("solve - --format svg", &puzzle).out;
    assert!(
        ["#ff0000", "#87ceeb", "#102030", ">sky blue<"].iter().all(|part| picture.contains(part))
    );
    let hint = run("hint -", &puzzle).out;
    assert!(
        hint.contains("A is red")
            && names.iter().any(|name| hint.contains(&format!("region {name}"))),
        "{hint}"
    );
    assert!(!('A'..='E').any(|letter| hint.contains(&format!("region {letter}"))), "{hint}");
    assert!(
        run("verify - --queen 0,4 --queen 3,1", &puzzle).out.contains("both in region sky blue")
    );
}
