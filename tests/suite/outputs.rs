//! No result is lost on its way to a file, and no file is taken for another kind.

#![cfg(all(feature = "cli", unix))]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{self, run_in};

const QUEENSAT: &str = env!("CARGO_BIN_EXE_queensat");

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["results/", "results/.", "results/n26.txt", &"n".repeat(250)] {
        let ran = run_in(folder.path(), &format!("count -n 26 -o {path}"), "");
        assert!(ran.error().contains("cannot write"), "{path}");
    }
}

#[test]
fn a_name_of_another_kind_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, format) in [
        ("generate regions -n 5 -o book.pdf", Some("json")),
        ("count -n 5 -o t.CSV", Some("text")),
        ("count -n 5 -o t.json --format json", None),
        ("solve -n 5 -o t.svg", None),
        ("encode -n 5 -o t.cnf", None),
        ("solve -n 5 -o t.txt --format json", None),
    ] {
        let ran = run_in(folder.path(), arguments, "");
        let named =
            ran.err.split_once("in the format ").and_then(|(_, rest)| rest.split(',').next());
        assert_eq!((ran.code, named), (Some(0), format), "{arguments}");
    }
}

#[test]
fn an_empty_checkpoint_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("c.json")).unwrap();
    let [first, second] =
        [(); 2].map(|()| run_in(folder.path(), "count -n 8 --checkpoint c.json", ""));
    assert!(first.err.contains("is empty") && second.err.is_empty());
    assert_eq!([first.out, second.out], ["92\n"; 2]);
}

#[test]
fn a_link_is_followed_even_if_it_dangles() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    assert_eq!(run_in(folder.path(), "count -n 4 -o link", "").code, Some(0));
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap() == "2\n");
}

#[test]
fn a_link_to_standard_output_keeps_the_file_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("out");
    let log = folder.path().join("log");
    std::os::unix::fs::symlink("/dev/stdout", &link).unwrap();
    fs::write(&log, "earlier\n").unwrap();
    let appended = File::options().append(true).open(&log).unwrap();
    Command::new(QUEENSAT)
        .args(["count", "-n", "6", "-o"])
        .arg(link)
        .stdout(appended)
        .status()
        .unwrap();
    assert_eq!(fs::read_to_string(log).unwrap(), "earlier\n4\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(QUEENSAT);
    command.args(["count", "-n", "4..26:22", "--stats", "-o", "counts.txt"]);
    let mut child = command.current_dir(folder.path()).stderr(Stdio::piped()).spawn().unwrap();
    // The figures of the first count show that the output is open.
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn ctrl_c_ends_a_judge_or_a_generator_as_unknown() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("answers"), "1 3 0 2\n".repeat(1_000_000)).unwrap();
    for arguments in [
        "verify -n 4 --answer answers",
        "generate completion --count 100000000",
        "generate near-miss --count 100000000",
    ] {
        let mut command = Command::new(QUEENSAT);
        command.args(arguments.split(' ')).current_dir(folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap());
        lines.read_line(&mut String::new()).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let rest = std::io::read_to_string(lines).unwrap();
        assert_eq!(
            (child.wait().unwrap().code(), rest.is_empty() || rest.ends_with('\n')),
            (Some(3), true),
            "{arguments}"
        );
    }
}

/// A user namespace lets anybody mount, and so make a file that cannot be renamed over.
#[test]
#[ignore = "needs user namespaces"]
fn a_mounted_file_and_one_in_a_read_only_folder_are_written_in_place() {
    let read_only = "mount --bind -o ro out out && mount --bind real out/n.txt";
    for mounts in ["mount --bind real out/n.txt", read_only] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "mkdir out && touch out/n.txt && echo old > real && {mounts} && {QUEENSAT} count -n 6 -o out/n.txt"
        );
        let mut command = Command::new("unshare");
        let status = command.args(["-rm", "sh", "-c", &script]).current_dir(folder.path()).status();
        assert!(status.unwrap().success(), "{mounts}");
        assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), "4\n");
        assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_stopped_formula_or_page_is_unknown() {
    let mut command = Command::new(QUEENSAT);
    let mut child = command
        .args(["encode", "-n", "700"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut formula = BufReader::new(child.stdout.take().unwrap());
    formula.read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    std::io::copy(&mut formula, &mut std::io::sink()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));

    let page = common::run("hint -n 40 --stars 9 --timeout 0.01 --format html", "");
    assert_eq!(
        (page.code, page.out.contains("the run stopped before it was solved")),
        (Some(3), true)
    );
}
