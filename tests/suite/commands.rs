//! What the command prints, and how it exits.

#![cfg(feature = "cli")]

use std::fs;

use crate::common::{run, run_in, snapshot, transcript};

#[test]
fn solve() {
    let batch = "{\"name\":\"three\",\"n\":3}\n{\"n\":4,\"queens\":[[0,1]]}";
    let runs = [
        (
            "solve -n 8 --queen 4,1 --queen 3,3 --block 0,0 --exclude-sum 13 --exclude-difference -6 --first",
            "",
        ),
        ("solve -n 50 --add 2 --first", ""),
        ("solve -n 3", ""),
        ("solve -n 8 --add 9 --format topcoder", ""),
        ("solve - --first --format topcoder", "{0 }\n{1 }\n3"),
        ("solve - --first --format topcoder", "{}, {}, 2\n{7}, {9}, 0"),
        ("solve - --format json --engine sat", batch),
        ("solve -n 4 --first --format leetcode", ""),
        ("solve -n 3 --max --engine backtrack", ""),
        ("solve -n 3 --max --engine backtrack --format json", ""),
        ("solve -n 3 --engine repair", ""),
    ];
    snapshot("solve", &transcript(&runs));
}

#[test]
fn list_and_count() {
    let runs = [
        ("list -n 4 --format leetcode --engine backtrack", ""),
        ("list -n 3 --format leetcode", ""),
        ("list -n 3", ""),
        ("list -n 5 --queen 0,0 --add 2 --limit 3 --engine backtrack", ""),
        ("list -n 4 --queen 0,1 --format json --engine sat", ""),
        ("count -n 8", ""),
        ("count -n 8 --limit 2", ""),
        ("count - --format json", "{\"name\":\"pairs\",\"n\":4,\"add\":2}\n{\"n\":2}"),
    ];
    snapshot("list-and-count", &transcript(&runs));
}

#[test]
fn verify() {
    let runs = [
        ("verify - --from pat", "3\n5 1 3 5 2 4\n5 1 3 5 4 2\n4 2 4 1 2"),
        ("verify -n 8 --queen 0,0 --queen 2,1", ""),
        ("verify -n 8 --queen 0,0 --queen 2,1 --full", ""),
        ("verify -n 8 --queen 1,4 --queen 3,2", ""),
        ("verify - --format json", "{\"n\":8,\"queens\":[[0,0],[5,0]]}"),
        (
            "verify - --full",
            "{\"status\":\"solved\",\"n\":4,\"added\":[[1,3],[2,0],[3,2]],\"queens\":[[0,1]]}",
        ),
        ("verify -n 50 --queen 0,1 --add 2 --answer -", "{1, 3, 2, 0}"),
        ("verify -n 50 --queen 0,1 --add 2 --answer -", "{\"added\":[[1,3]]}"),
        ("verify -n 8 --answer -", "{\"status\":\"impossible\",\"n\":8}"),
    ];
    snapshot("verify", &transcript(&runs));
}

#[test]
fn bad_input() {
    let runs = [
        ("solve", ""),
        ("solve -n 0", ""),
        ("solve -n 8 --queen 8,0", ""),
        ("solve -n 8 --queen 1,1 --queen 1,1", ""),
        ("solve -n 8 --queen 1,1 --block 1,1", ""),
        ("solve -", ""),
        ("solve -", "{\"n\": 8,\n \"queens\": [[0, 0],\n            [7, 7]]}"),
        ("solve -", "{\"n\":8,\"queen\":[]}"),
        ("solve -", "{\"n\":8,\"n\":9}"),
        ("solve -", "{\"n\":8,\"queens\":[[1,-2]]}"),
        ("solve -", "{\"n\":8 \"add\":1}"),
        ("solve - -n 9", "{\"n\":8}"),
        ("solve -", "{1, 2}\n{4}\n1"),
        ("count -", "{\"n\":4}\n{\"n\":5,\n{\"n\":6}"),
        ("verify - --from pat", "3\n4 2 4 1 5\n4 2 4 1 3"),
        ("encode -n 5000", ""),
        ("encode -n 500 --amo pairwise", ""),
        ("solve -n 8 --engine backtrack --amo product", ""),
        ("solve -n 8 --engine backtrack --jobs 2", ""),
        ("count -n 8 --limit 0", ""),
    ];
    snapshot("bad-input", &transcript(&runs));
}

#[test]
fn a_time_limit_is_unknown() {
    let ran = run("count -n 30 --timeout 0.05 --format json", "");
    assert_eq!((ran.code, ran.json()["status"].as_str()), (Some(3), Some("unknown")));
    let ran = run("list -n 40 --engine backtrack --timeout 0.05 --format leetcode", "");
    assert_eq!((ran.code, ran.out.as_str()), (Some(3), "[]\n"));
    assert!(ran.err.starts_with("unknown"));
}

#[test]
fn varisat_answers_a_few_queens_by_default() {
    assert_eq!(run("solve - --format json", "{3, 20}\n{5, 41}\n14").json()["engine"], "sat");
}

#[test]
fn the_first_solution_names_its_finder() {
    for n in 26..=33 {
        let answer = run(&format!("solve -n {n} --first --format json"), "").json();
        assert!(
            ["repair", "search", "sat", "backtrack"].contains(&answer["engine"].as_str().unwrap()),
            "{answer}"
        );
    }
}

#[test]
fn a_mistyped_setting_is_an_error() {
    assert!(run("QUEENSAT_SIMD=avx count -n 4", "").error().contains("portable, avx2 or avx512"));
    assert_eq!(run("QUEENSAT_SIMD=AVX2 count -n 4", "").out, "2\n");
    assert!(
        run(r"solve -n 4 --solver 'C:\tools\sat.exe'", "")
            .error()
            .contains(r"`C:\tools\sat.exe` was not found")
    );
}

#[test]
fn nothing_is_written_over_an_input_or_a_finished_result() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    let run = |arguments| run_in(directory.path(), arguments, "");
    fs::write(path("p.json"), "{\"n\":3}").unwrap();
    fs::hard_link(path("p.json"), path("same.json")).unwrap();
    for arguments in [
        "solve p.json -o ./p.json",
        "count p.json -o same.json",
        "solve p.json --proof p.json",
        "verify -n 3 --answers p.json -o p.json",
        "solve -n 3 --proof new -o new",
    ] {
        assert!(run(arguments).error().contains("would overwrite"), "{arguments}");
    }
    for arguments in ["count -n 26 --timeout 0", "compare -n 40 --engine backtrack --timeout 0"] {
        assert_eq!(run_in(directory.path(), &format!("{arguments} -o p.json"), "").code, Some(3));
    }
    assert_eq!(fs::read_to_string(path("p.json")).unwrap(), "{\"n\":3}");
    assert!(fs::read_to_string(path("p.json.partial")).unwrap().starts_with("unknown"));
}

#[test]
fn leetcode_lists_keep_their_order() {
    assert_eq!(
        run("list -n 12 --format leetcode --jobs 3", "").out,
        run("list -n 12 --format leetcode", "").out
    );
}

#[test]
fn a_failed_run_leaves_the_output_file_alone() {
    let directory = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    fs::write(directory.path().join("out"), "precious").unwrap();
    for arguments in
        ["encode -n 5000", "solve -n 4 --queen 9,9", "count missing.json", "compare -n 0"]
    {
        run_in(directory.path(), &format!("{arguments} -o out"), "").error();
        assert_eq!(read("out"), "precious");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
    run_in(directory.path(), "count - -o out", "{\"n\":4}\n{\"n\":0}").error();
    assert_eq!([read("out"), read("out.partial")], ["precious", "2\n"]);
    assert_eq!(run_in(directory.path(), "count -n 6 -o out", "").code, Some(0));
    assert_eq!(read("out"), "4\n");
}
#[test]
fn a_result_does_not_wait_for_the_next_problem() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut child = Command::new(env!("CARGO_BIN_EXE_queensat"))
        .args(["count", "-", "--engine", "backtrack", "--timeout", "60"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(("{\"n\":4}\n".repeat(50) + "{\"n\":30}").as_bytes())
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(out.by_ref().take(50).map(Result::unwrap).collect::<String>(), "2".repeat(50));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(out.next().is_none());
}

#[test]
fn a_users_text_is_never_taken_for_the_name_of_an_option() {
    let message = run("solve -", r#"{"n":4,"rule":"Options::x"}"#).error();
    assert!(message.contains(r#"unknown rule "Options::x""#), "{message}");
}

/// Without their limits, these would outlast the test's own.
#[test]
fn a_time_limit_reaches_symmetries_and_judging() {
    let board = "-n 256 --rule walls --block 0,0 --exclude-sum 510 --exclude-difference 255";
    let classes = format!("count {board} --exclude-difference -255 --add 9 --unique --timeout 1");
    assert_eq!(run(&classes, "").code, Some(3));

    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("answer"), "impossible").unwrap();
    let judge = "verify -n 40 --answer answer --strict --timeout 0 --format json";
    let ran = run_in(directory.path(), judge, "");
    assert_eq!((ran.code, &ran.json()["status"]), (Some(3), &"unknown".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn explaining_too_many_queens_takes_little_memory() {
    let script = r#"ulimit -v 500000; "$0" solve -n 50000000 --add 50000001 --explain --jobs 1"#;
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_queensat")]).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("they outnumber the rows"));
}
