//! Whole experiments and data sets: ranges, folders, answer keys, and `compare --by`.

#![cfg(feature = "cli")]

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{brute_force, from_json, run, run_in};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn summary(arguments: &str, problems: &str) -> Vec<Value> {
    let ran = run(&format!("compare {arguments} --format json"), problems);
    lines(&ran.out).pop().unwrap()["summary"].as_array().unwrap().clone()
}

#[test]
fn each_combination_gives_what_it_would_alone() {
    let together = run("generate diagonals -n 8..10:2 --diagonals 2,4 --seed 1..2 --count 2", "");
    let alone = itertools::iproduct!([8, 10], [2, 4], [1, 2]).map(|(n, diagonals, seed)| {
        let flags = format!("-n {n} --diagonals {diagonals} --seed {seed} --count 2");
        run(&format!("generate diagonals {flags}"), "").out
    });
    assert_eq!((together.code, together.out), (Some(0), alone.collect()));
}

#[test]
fn every_range_keeps_the_names_apart() {
    for (arguments, count) in [
        ("blocked -n 8 --blocked 4..5 --min-free 3..5 --add 1..2,2", 12),
        ("regions -n 8..9 --stars 1..2 --min-region 0..2", 12),
        ("near-miss -n 4..6 --seed 0..1 --count 2", 12),
    ] {
        let names = run(&format!("generate {arguments}"), "").column("name");
        assert_eq!((names.len(), names.iter().unique().count()), (count, count), "{arguments}");
    }
}

#[test]
fn a_combination_without_boards_leaves_the_others() {
    let ran = run("generate completion -n 2,5 --queens 2..3", "");
    assert_eq!((ran.code, ran.column("n")), (Some(3), vec![json!(5); 2]));
    assert_eq!(ran.err.matches("note: found no 2x2 board").count(), 2);
    for (arguments, message) in [
        ("completion -n 4 --queens 5..6", "found no 4x4 board"),
        ("regions -n 8,40", "the limit"),
        ("completion -n 1..1000 --seed 1..1000", "at most 100000 combinations"),
        ("completion --queens 3..", "expected a number"),
        ("completion --solutions -", "needs -o"),
        ("completion -o a.json --solutions a.json", "would overwrite"),
        ("near-miss --solutions a.json", "has no effect"),
    ] {
        assert!(run(&format!("generate {arguments}"), "").error().contains(message), "{arguments}");
    }
}

#[test]
fn a_range_of_add_gives_each_problem_each_number() {
    let ran = run("count - --add 1..2 --format json", "{\"name\":\"a\",\"n\":3}\n{\"n\":2}");
    assert_eq!(ran.column("count"), [9, 8, 4, 0]);
    assert_eq!(ran.column("name")[..2], ["a add=1", "a add=2"]);
    let hints = run("hint -n 4 --queen 0,0 --add 2..3 --format json", "");
    assert_eq!(hints.column("status"), ["solved", "impossible"]);
    assert_eq!(hints.column("name"), ["n=4 add=2", "n=4 add=3"]);
}

#[test]
fn answer_keys_are_right_and_pass_verify() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let read = |name: &str| lines(&fs::read_to_string(folder.path().join(name)).unwrap());
    for kind in [
        "completion -n 7 --queens 1..3",
        "diagonals -n 7 --diagonals 4 --add 6..7",
        "puzzle -n 7",
        "regions -n 6..7 --difficulty easy,hard",
    ] {
        let made = run(&format!("generate {kind} --count 4 -o p.jsonl --solutions s.jsonl"));
        assert_eq!(made.code, Some(0), "{made:?}");
        let hints = lines(&run("hint p.jsonl --format json").out);
        for (problem, key, hint) in itertools::izip!(read("p.jsonl"), read("s.jsonl"), hints) {
            assert_eq!(key["name"], problem["name"]);
            assert_eq!(key["status"] == "impossible", brute_force(&from_json(&problem)).is_empty());
            let is_puzzle = kind.starts_with("puzzle") || kind.starts_with("regions");
            let steps = hint["steps"].as_array().map(Vec::len).filter(|_| is_puzzle);
            assert_eq!(key["step_count"], json!(steps));
            assert!(!is_puzzle || key["difficulty"] == hint["difficulty"]);
        }
        let verdicts = run("verify p.jsonl --answer s.jsonl --format json").column("status");
        assert_eq!(verdicts, vec!["valid"; read("p.jsonl").len()], "{kind}");
    }

    let mut keys = read("s.jsonl");
    keys[0]["added"] = keys[1]["added"].clone();
    fs::write(folder.path().join("s.jsonl"), keys.iter().join("\n")).unwrap();
    assert_eq!(run("verify p.jsonl --answer s.jsonl").code, Some(1));
}

#[test]
fn a_folder_gets_a_file_for_each_problem_and_each_answer() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    for (format, extension) in [("json", "json"), ("essence", "param"), ("grid", "txt")] {
        let flags = format!("--format {format} -o new/{format}/ --solutions new/{format}/");
        assert_eq!(run(&format!("generate completion -n 6..7 --queens 2 {flags}")).code, Some(0));
        let files = |extension: &str| {
            let file = |n| format!("new/{format}/completion-n{n}-queens2-seed0-1.{extension}");
            [6, 7].map(file).join(" ")
        };
        let marks = run(&format!("verify {} --answers {}", files(extension), files("ans")));
        assert_eq!((marks.code, marks.out.lines().count()), (Some(0), 2), "{marks:?}");
        assert_eq!(fs::read_dir(folder.path().join("new").join(format)).unwrap().count(), 4);
    }
    fs::write(folder.path().join("file"), "kept").unwrap();
    assert!(run("generate completion -o file/").error().contains("cannot write file/"));
}

#[test]
fn mixed_grades_repeat_a_solution_only_once_they_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let make = |flags: &str| {
        let arguments = format!("generate {flags} --difficulty easy,medium,hard");
        let ran = run_in(folder.path(), &format!("{arguments} -o p.jsonl --solutions -"), "");
        fs::remove_file(folder.path().join("p.jsonl")).unwrap();
        ran
    };
    let book = make("regions -n 6 --count 50 --jobs 1");
    let grades = book.column("difficulty").into_iter().dedup_with_count().collect_vec();
    assert_eq!(grades, ["easy", "medium", "hard"].map(|grade| (50, json!(grade))));
    assert!(book.column("added")[..90].iter().all_unique());
    assert!(book.column("regions").iter().all_unique());
    assert_eq!(make("regions -n 6 --count 50 --jobs 2").column("regions"), book.column("regions"));

    // The easy puzzles of this side run out, and the later grades still get their turn.
    let scarce = make("puzzle -n 8 --count 50 --distinct");
    assert_eq!(scarce.code, Some(3));
    assert!(scarce.column("difficulty").contains(&json!("hard")));
}

#[test]
fn groups_agree_with_brute_force_and_with_their_rows() {
    let problems = run("generate completion -n 7..8 --queens 1..3 --count 6", "").out;
    let ran = run("compare - --by queens --format json", &problems);
    let mut rows = lines(&ran.out);
    let entries = rows.pop().unwrap()["summary"].as_array().unwrap().clone();
    assert_eq!(entries.len(), 12);
    for (group, entries) in lines(&problems).chunks(6).zip(entries.chunks(2)) {
        let solvable = group.iter().filter(|own| !brute_force(&from_json(own)).is_empty()).count();
        for entry in entries {
            assert_eq!([&entry["solved"], &entry["impossible"]], [solvable, 6 - solvable]);
            let shares = [&entry["least_solvable"], &entry["most_solvable"]];
            assert!(shares.iter().all(|s| (s.as_f64().unwrap() * 6.0).round() == solvable as f64));
        }
        let backtrack = &entries[1];
        let is_own =
            |row: &&Value| ["n", "queens", "contestant"].iter().all(|k| row[k] == backtrack[k]);
        let nodes = rows.iter().filter(is_own).map(|row| row["nodes"].as_u64().unwrap_or(0));
        let nodes = nodes.sorted().collect_vec();
        assert_eq!(backtrack["median_nodes"], (nodes[2] + nodes[3]) as f64 / 2.0);
        assert_eq!(backtrack["median_learned"], Value::Null);
    }
}

#[test]
fn each_number_has_its_own_key() {
    let problem =
        r#"{"n":9,"queens":[[0,0]],"blocked":[[1,2],[1,3]],"excluded_sums":[4,5,6],"add":4}"#;
    for (by, number) in [("n", 9), ("queens", 1), ("blocked", 2), ("diagonals", 3), ("add", 4)] {
        let entries = summary(&format!("- --by {by} --engine auto --seed 1..2"), problem);
        assert_eq!([&entries[0][by], &entries[0]["n"], &entries[0]["problems"]], [number, 9, 2]);
    }
    let counts = summary("-n 3 --add 2..3 --by n --count", "");
    assert_eq!([&counts[0]["solved"], &counts[0]["impossible"]], [1, 1]);
}

#[test]
fn a_time_out_is_no_verdict_and_stays_in_the_median() {
    let entry = |engines: &str, adds: &str| {
        summary(&format!("-n 50 --add {adds} --by n --engine {engines} --timeout 0.5"), "")
            .remove(0)
    };
    let few = entry("backtrack", "1,2,50");
    assert_eq!([&few["problems"], &few["solved"], &few["impossible"]], [3, 2, 0]);
    assert_eq!(few["median_nodes"], entry("backtrack", "2")["median_nodes"]);
    assert!(few["least_solvable"].as_f64() < Some(0.7) && few["most_solvable"] == 1.0);

    let half = entry("backtrack,auto", "1,50");
    assert!(half["median_seconds"].is_null() && half["median_nodes"].is_null());
    assert_eq!(half["least_solvable"], 1.0);
}

#[test]
fn runs_side_by_side_give_the_same_rows() {
    let problems = run("generate diagonals -n 10 --diagonals 4..9 --count 5", "").out;
    let rows = |flags: &str| {
        let ran = run(&format!("compare - --seed 1,2 --format json {flags}"), &problems);
        ["problem", "contestant", "seed", "status", "nodes", "learned"].map(|key| ran.column(key))
    };
    assert_eq!(rows("--parallel 3"), rows(""));
}

#[test]
fn any_groups_can_be_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, label) in [
        ("-n 6..7 --add 4..6 --by add", "n=7, backtrack"),
        ("-n 4..9 --by n", "side of the board"),
        ("-n 5 --by queens --engine auto", "fixed queens"),
        ("-n 50 --by blocked --engine backtrack --timeout 0", "Hollow"),
    ] {
        run_in(folder.path(), &format!("compare {arguments} --plot p.svg"), "");
        let plot = folder.path().join("p.svg");
        assert!(fs::read_to_string(&plot).unwrap().contains(label), "{arguments}");
        fs::remove_file(plot).unwrap();
    }

    fs::write(folder.path().join("p.svg"), "earlier").unwrap();
    let late = run_in(folder.path(), "compare -n 50 --timeout 0 --by n --plot p.svg", "");
    assert!(late.code == Some(3) && late.err.contains("p.svg.partial"), "{late:?}");
    assert_eq!(fs::read_to_string(folder.path().join("p.svg")).unwrap(), "earlier");
}
