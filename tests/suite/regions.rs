//! Reading region puzzles, and the errors of bad boards under every rule.

use itertools::Itertools;
use queensat::format::{Input, InputFormat, ReadOptions};
use queensat::{Problem, Shape};

use crate::common::rules::squares;

const PUZZLE: [&str; 4] = ["AABB", "ACCB", "ACDD", "CCDD"];

fn read(text: &str, from: Option<InputFormat>) -> Result<Vec<Problem>, String> {
    let mut options = ReadOptions::default();
    options.from = from;
    Input::new("file", text)
        .problems(&options)
        .into_iter()
        .try_collect()
        .map_err(|error: queensat::Error| error.to_string())
}

/// For each square, the first square of its region.
fn names(problem: &Problem) -> Vec<Option<usize>> {
    let labels = squares(problem).map(|square| problem.region(square)).collect_vec();
    labels.iter().map(|label| labels.iter().position(|first| first == label)).collect_vec()
}

#[test]
fn regions_are_read_as_people_paste_them() {
    let expected = names(&Problem::with_regions(PUZZLE).build().unwrap());
    let alphabets = [
        ["A", "B", "C", "D"],
        ["a", "b", "c", "d"],
        ["0", "1", "2", "3"],
        ["1", "2", "3", "4"],
        ["🟥", "🟦", "⬛\u{fe0f}", "🟩"],
        ["9", "10", "11", "12"],
        ["red", "blue", "grey", "pink"],
    ];
    for alphabet in alphabets {
        let rows = |gap: &str| {
            PUZZLE.map(|row| row.bytes().map(|label| alphabet[usize::from(label - b'A')]).join(gap))
        };
        let mut texts = vec![
            rows(" ").join("\n"),
            rows(",").join("\r\n\r\n"),
            format!("Puzzle 12: Monday\n\n{}\n", rows("\t").join("\n")),
            format!("4\n{}", rows(";").join("\n")),
            format!("[[{}]]", rows(", ").join("], [")),
            format!("grid = [\n  ['{}'],\n]", rows("', '").join("'],\n  ['")),
        ];
        if !alphabet.contains(&"10") && !alphabet.contains(&"red") {
            texts.extend([
                rows("").join("\n"),
                format!("4x4\n{}", rows("").join("\n")),
                format!("[\"{}\"]", rows("").join("\", \"")),
            ]);
        }
        for text in texts {
            let problems = read(&text, Some(InputFormat::Regions))
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(
                problems.iter().map(names).collect_vec(),
                std::slice::from_ref(&expected),
                "{text}"
            );
            if !alphabet[0].starts_with(|c: char| c.is_ascii_digit()) {
                assert_eq!(read(&text, None), Ok(problems), "{text}");
            }
        }
    }
    for text in [
        "0,1,2,3\n0,0,1,1\n0,2,2,1\n0,2,3,3\n2,2,3,3",
        ",0,1,2,3\n0,A,A,B,B\n1,A,C,C,B\n2,A,C,D,D\n3,C,C,D,D",
        "row,a,b,c,d\n1,A,A,B,B\n2,A,C,C,B\n3,A,C,D,D\n4,C,C,D,D",
        "> AABB\n> ACCB\n> ACDD\n> CCDD",
        "- A A B B\n- A C C B\n- A C D D\n- C C D D",
        "1. A A B B\n2. A C C B\n3. A C D D\n4. C C D D",
        "Row 1: A A B B\nRow 2: A C C B\nRow 3: A C D D\nRow 4: C C D D",
        "4 A A B B\n3 A C C B\n2 A C D D\n1 C C D D\n  a b c d",
        "  0  1  2  3\n0 A. A. B. B.\n1 A. C. C. B.\n2 A. C. D. D.\n3 C. C. D. D.",
        "`AABB`\n`ACCB`\n`ACDD`\n`CCDD`",
        "Easy\n====\nAABB\nACCB\n\nACDD\nCCDD\n",
        "|1|2|3|4|\n|-|-|-|--|\n|A|A|B|B|\n|A|C|C|B|\n|A|C|D|D|\n|C|C|D|D|",
        "[\n [\n  0,\n  0,\n  1,\n  1\n ],\n [0, 2,\n 2, 1], [0, 2, 3, 3], [2, 2, 3, 3]\n]",
        "{{0,0,1,1},{0,2,2,1},{0,2,3,3},{2,2,3,3}}",
        "dark red,dark red,tan,tan\ndark red,sky blue,sky blue,tan\ndark red,sky blue,jet,jet\nsky blue,sky blue,jet,jet",
        "0 0.0 1 1.00E+00\n0 2 2.0 1\n0 2 3 3\n2 2 3 3",
        "A 0 0 1 1\nB 0 2 2 1\nC 0 2 3 3\nD 2 2 3 3",
        "A-A-B-B\nA-C-C-B\nA-C-D-D\nC-C-D-D",
        "((0, 0, 1, 1), (0, 2, 2, 1),\n(0, 2, 3, 3), (2, 2, 3, 3))",
        "AABB/ACCB/ACDD/CCDD",
        "AABB ACCB ACDD CCDD",
        "Queens, December 25, 2026\nAABB\nACCB\nACDD\nCCDD",
        r#"{"regions":[[0,0,1,1],[0,2,2,1],[0,2,3,3],[2,2,3,3]]}"#,
        "1: AABB\n2: ACCB\n3: ACDD\n4: CCDD\nmade on Monday",
    ] {
        let problems = read(text, Some(InputFormat::Regions))
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(
            problems.iter().map(names).collect_vec(),
            std::slice::from_ref(&expected),
            "{text}"
        );
    }
    let tall = read("AAB\nACB\nCCB\nCDD\nEDD\nEEF", Some(InputFormat::Regions)).unwrap();
    assert_eq!(tall[0].shape(), Shape { height: 6, width: 3 });
    let two = read(&format!("{0}\n\nnext one\n{0}\n{0}", PUZZLE.join("\n")), None).unwrap();
    assert_eq!(two.iter().map(names).collect_vec(), vec![expected; 3]);
}

#[test]
fn digits_are_guessed_unless_the_whole_file_reads_otherwise() {
    let row = |row: usize| (0..100).map(|col| row.max(col)).join(" ");
    for (text, n, has_regions) in [
        ("[[0, 0, 0, 0], [0, 1, 1, 1], [2, 2, 1, 3], [2, 2, 3, 3]]".to_owned(), 4, true),
        ((0..100).map(row).join("\n"), 100, true),
        ("[1, 3, 0, 2]\n[2, 0, 3, 1]\n".repeat(2), 4, false),
    ] {
        let problem = read(&text, None).unwrap().remove(0);
        assert_eq!((problem.n(), problem.region((0, 0).into()).is_some()), (n, has_regions));
    }
}

#[test]
fn no_grid_of_a_file_is_lost_or_joined_to_another() {
    let upper = PUZZLE.join("\n");
    let lower = PUZZLE.join("\n").to_lowercase();
    let digits = "11122\n13322\n13344\n55344\n55544";
    for (text, heights) in [
        (format!("Puzzle 1\n{upper}\nPuzzle 2\n{lower}"), &[4, 4][..]),
        (format!("Easy\n{upper}\nHard\n{lower}"), &[4, 4]),
        (format!("{upper}\n{digits}"), &[4, 5]),
        (",0,1,2,3\n0,0,0,1,1\n1,0,2,2,1\n2,0,2,3,3\n3,2,2,3,3\n".repeat(2), &[4, 4]),
        (format!("2\n{upper}\n{upper}"), &[4, 4]),
        (format!("1\n{upper}\n2\n{digits}\n3\n{lower}"), &[4, 5, 4]),
        (format!("AABB\nAABB\n\n{upper}\n\n{upper}\nCCDD\nEEFF"), &[2, 4, 6]),
        (format!("stuck :(\n{upper}\n\nstuck :(\n{upper}"), &[4, 4]),
        ("11122\n22222\n33344\n44444\n55555".to_owned(), &[5]),
        ("HARD\nAAAAAA\nABBBCC\nADDBCC\nDDEEEC\nDFFFEC\nFFFFEC\nEND".to_owned(), &[6]),
        (format!("2x4\nAABB\nABBB\n\n{upper}"), &[2, 4]),
        (r#"["AABBB", "BBBBB"]"#.to_owned(), &[2]),
    ] {
        let problems = read(&text, Some(InputFormat::Regions))
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(
            problems.iter().map(|problem| problem.shape().height).collect_vec(),
            heights,
            "{text}"
        );
    }
    let json = r#"{"regions":["AB","AB"],"rule":"torus","add":1}"#;
    assert_eq!(read(json, Some(InputFormat::Regions)).unwrap(), read(json, None).unwrap());
}

#[test]
fn bad_boards_get_clear_errors() {
    for (text, from, message) in [
        (
            "AABB\nACC\nACDD\nCCDD",
            Some(InputFormat::Regions),
            "file:2:1: expected 4 squares in this row, found 3",
        ),
        ("AAB\nACCB\nACDD\nCCDD", Some(InputFormat::Regions), "file:1:1: expected 4 squares"),
        ("AABB\nACCB\nACDD\nCCD", None, "file:4:1: expected 4 squares"),
        ("HARD\nAABB\nACCB\nACDD\nCCDD", None, "these regions are 5x4"),
        ("AABB\nACCB\nACDD\nCCDD\nDONE", Some(InputFormat::Regions), "these regions are 5x4"),
        (
            "0,0,1,1\n0,2,n/a,1\n0,2,3,3\n2,2,3,3",
            Some(InputFormat::Regions),
            "`n/a` is not named like the others",
        ),
        ("AABB\nACCB\nACDD\nCCDD\nQueens: 0,0", None, "file:5:1: expected a title"),
        ("AABB\nACCB\nACDD\nCCDD\nrule: torus", None, "file:5:7: expected a title"),
        ("AABB\nACCB\nACDD\nCCDD\n\nQ..\n...\n...", None, "a grid of queens"),
        (
            "A. AQ B. B.\nA. C. C. B.\nA. C. D. D.\nC. C. D. D.",
            Some(InputFormat::Regions),
            "the smallest is `AQ`",
        ),
        ("0 0 1 1\n0 2 2 1\n0 2 3\n2 2 3 3", None, "file:3:1: expected 4 squares"),
        ("5x5\nAABB\nACCB\nACDD\nCCDD", None, "gives the size as 5x5"),
        ("🟥🟥👑🟦\n🟥🟨🟨🟦\n🟥🟨🟩🟩\n🟨🟨🟩🟩", None, "`👑` hides the region"),
        (
            "AABZ\nACCB\nACDD\nCCDD\nAABB\nACCB\nACDD\nCCDD",
            Some(InputFormat::Regions),
            "these regions are 8x4",
        ),
        ("2023\n0011\n0221\n0233\n2233", Some(InputFormat::Regions), "these regions are 5x4"),
        ("Queens: b4\nAABB\nACCB\nACDD\nCCDD", None, "file:1:1: expected a title"),
        ("queen 0 2\nAABB\nACCB\nACDD\nCCDD", None, "file:1:1: expected a title"),
        ("hello", Some(InputFormat::Regions), "these regions are 1x5"),
        ("AABB\naCCB\nACDD\nCCDD", None, "`a` and `A` may be one region"),
        (r#"{"regions":["AAB","AB"]}"#, None, "2 squares in row 1"),
        (r#"{"regions":["A B","A B"]}"#, None, "cannot name a region"),
        (r#"{"n":3,"regions":["AB","AB"]}"#, None, "two shapes"),
        (r#"{"n":4,"rule":"knight"}"#, None, "unknown rule"),
        (r#"{"height":4,"width":5,"rule":"torus"}"#, None, "a torus must be square"),
        (r#"{"height":4}"#, None, "both"),
        (r#"{"height":2,"width":5,"queens":[[2,0]]}"#, None, "off the 2x5 board"),
        ("Q....\n.....", None, "a rectangle needs"),
    ] {
        let error = read(text, from).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert_eq!(read("2x5\nQ....\n.....", None).unwrap()[0].shape(), Shape { height: 2, width: 5 });
}
