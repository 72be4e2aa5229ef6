//! Runs the commands of the tutorial and the guide in a shell, and compares what they print with the
//! page.

#![cfg(all(feature = "cli", unix))]

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use itertools::Itertools;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// The words of each line, with every time replaced by one word.
fn without_times(text: &str) -> String {
    let is_time = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
    let mask = |line: &str| {
        line.split_whitespace().map(|word| if is_time(word) { "TIME" } else { word }).join(" ")
    };
    text.trim().lines().map(mask).join("\n")
}

/// Runs the commands that are wanted, in order and in one folder, and returns how many they were.
fn follow(page: &str, is_wanted: impl Fn(&str) -> bool) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let own = Path::new(env!("CARGO_BIN_EXE_queensat")).parent().unwrap().to_owned();
    let path =
        env::join_paths(iter::once(own).chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("console"));
    let steps = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let steps = steps.map(|step| step.split_once('\n').unwrap_or((step, "")));
    let steps = steps.filter(|(command, _)| is_wanted(command)).collect_vec();
    for (command, shown) in &steps {
        let mut shell = Command::new("sh");
        let ran =
            shell.args(["-c", command]).env("PATH", &path).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert_eq!(without_times(&printed), without_times(shown), "{command}");
    }
    steps.len()
}

#[test]
fn the_commands_print_what_the_page_shows() {
    assert!(follow(TUTORIAL, |command| !command.contains("cadical")) > 15);
}

#[test]
#[ignore = "needs cadical"]
fn so_does_the_external_solver() {
    assert!(follow(TUTORIAL, |command| command.contains("guess.cnf")) > 3);
}

#[test]
fn so_do_those_of_the_guide() {
    assert!(follow(include_str!("../../docs/guide.md"), |_| true) > 10);
}
