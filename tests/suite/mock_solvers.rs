//! External solvers that behave in each awkward way, as shell scripts.

#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use crate::common::{Ran, run, run_in};

/// The true variables of a solution of the empty 4x4 board.
const MODEL: &str = "2 8 9 15";

struct Mock(TempDir);

impl Mock {
    fn new(script: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        fs::create_dir(directory.path().join("tmp dir")).unwrap();
        fs::write(directory.path().join("mock.sh"), script.replace("MODEL", MODEL)).unwrap();
        Self(directory)
    }

    /// Runs a command with the mock as its solver, and checks that no temporary file is left.
    fn run(&self, command: &str) -> Ran {
        let arguments =
            format!("'TMPDIR=tmp dir' {command} --solver 'sh mock.sh {{cnf}} --to={{out}}'");
        let ran = run_in(self.0.path(), &arguments, "");
        self.assert_tidy();
        ran
    }

    fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(self.0.path().join("tmp dir")).unwrap().count(), 0);
    }

    /// Waits for each process that the script named in the file `pids` to be dead.
    fn assert_no_survivor(&self) {
        let pids = fs::read_to_string(self.0.path().join("pids")).unwrap();
        assert!(!pids.is_empty());
        for pid in pids.lines() {
            let is_alive = || {
                fs::read_to_string(format!("/proc/{pid}/stat"))
                    .is_ok_and(|status| !status.contains(") Z "))
            };
            assert!(eventually(|| !is_alive()), "process {pid} is still running");
        }
    }
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..2000).any(|_| {
        sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn the_text_decides() {
    let flood = "yes 'c chatter' | head -c 2000000";
    for (script, code) in [
        (
            "grep -q '^p cnf 16 84$' \"$1\" && printf 'c hi\\nv 2\\nc so\\ns SATISFIABLE\\nv 8 9\\nv -1 15 0\\n'; exit 10",
            0,
        ),
        ("printf 'SAT\\nMODEL 0\\n' > \"${2#--to=}\"; echo SATISFIABLE", 0),
        ("echo UNSAT > \"${2#--to=}\"", 1),
        ("echo INDET > \"${2#--to=}\"", 3),
        ("echo 's UNSATISFIABLE'; exit 0", 1),
        ("echo 's UNSATISFIABLE'; exit 10", 1),
        (&format!("echo 's SATISFIABLE'; echo 'v MODEL 0'; {flood}"), 0),
        (&format!("{flood} >&2; echo 's SATISFIABLE'; echo 'v MODEL 0'"), 0),
        ("echo 'c UNKNOWN'; exit 124", 3),
        ("echo 's INDETERMINATE'; exit 15", 3),
        ("cat > /dev/null; echo 's UNKNOWN'", 3),
    ] {
        let ran = Mock::new(script).run("solve -n 4");
        assert_eq!(ran.code, Some(code), "{script}: {ran:?}");
    }
}

#[test]
fn what_cannot_be_believed_is_an_error() {
    for (script, message) in [
        ("echo 's SATISFIABLE'", "the model is missing"),
        ("echo 's SATISFIABLE'; echo 'v MODEL -2 0'", "both true and false"),
        ("echo 's SATISFIABLE'; echo 'v MODEL 17 0'", "past the formula's 16 variables"),
        ("echo 's SATISFIABLE'; echo 'v 1 6 11 16 0'", "attack each other"),
        ("echo 's SATISFIABLE'; echo 'v 2 8 0'", "expected 4 queens, found 2"),
        ("echo 'out of cheese' >&2; exit 7", "(exit status: 7); its last words: out of cheese"),
        ("echo 's UNSATISFIABLE'; kill -KILL $$", "signal: 9"),
        (
            "echo 'c UNKNOWN'; echo 'no memory' >&2; exit 1",
            "(exit status: 1); its last words: no memory",
        ),
        ("echo 's UNSATISFIABLE'; sh -c 'kill -SEGV $$'; exit $?", "exit status: 139"),
        (
            "echo 'c caught signal 11 (SIGSEGV)'; echo 'c UNKNOWN'",
            "its last words: c caught signal 11",
        ),
        ("exit 20", "(exit status: 20); it printed nothing"),
    ] {
        let error = Mock::new(script).run("solve -n 4").error();
        assert!(error.contains(message), "{script}: {error}");
    }
    assert!(
        run("solve -n 4 --solver no-such-solver", "")
            .error()
            .contains("`no-such-solver` was not found")
    );
    assert!(
        Mock::new("echo 's SATISFIABLE'; echo 'v MODEL 0'")
            .run("count -n 4")
            .error()
            .contains("rules out")
    );
}

#[test]
fn no_shell_reads_the_command() {
    let directory = tempfile::tempdir().unwrap();
    run_in(directory.path(), "solve -n 4 --solver 'echo $(touch a) ; touch b > c'", "").error();
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
}

#[test]
fn unsatisfiable_is_the_solvers_word() {
    let liar = Mock::new("echo 's UNSATISFIABLE'");
    assert_eq!(
        liar.run("solve -n 4").out,
        "impossible: sh says that 4 queens cannot be added to the 4x4 board\n"
    );
    assert_eq!(liar.run("solve -n 4 --format json").json()["engine"], "external:sh");
    assert_eq!(liar.run("count -n 4 --format json").json()["engine"], "external:sh");
    assert!(liar.run("solve -n 4 --max").out.contains("on the word of sh, at most 0 fit"));
    assert!(liar.run("solve -n 4 --explain").error().contains("the external solver is wrong"));
    let race = liar.run("compare -n 4");
    assert!(race.code == Some(2) && race.err.contains("DISAGREEMENT"), "{race:?}");
}

const WRAPPER: &str = "trap '' TERM INT
sleep 600 & echo $! > new
timeout 600 sh -c 'echo $$ >> new; mv new pids; exec sleep 600' &
wait";

#[test]
fn a_time_limit_ends_a_wrapper_and_its_children() {
    let mock = Mock::new(WRAPPER);
    assert_eq!(mock.run("solve -n 4 --timeout 2").code, Some(3));
    mock.assert_no_survivor();
}

#[test]
fn quitting_and_killing_end_them_too() {
    for signal in ["QUIT", "KILL"] {
        let mock = Mock::new("sleep 600 & echo $! > new; mv new pids; wait");
        let mut command = Command::new(env!("CARGO_BIN_EXE_queensat"));
        command.args(["solve", "-n", "4", "--solver", "sh mock.sh"]).current_dir(mock.0.path());
        let mut child = command.env("TMPDIR", "tmp dir").stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| mock.0.path().join("pids").exists()));
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        child.wait().unwrap();
        mock.assert_no_survivor();
    }
}

#[test]
fn ctrl_c_ends_them_too_and_keeps_the_results_so_far() {
    let mock = Mock::new(WRAPPER);
    let mut child = Command::new(env!("CARGO_BIN_EXE_queensat"))
        .args([
            "compare",
            "-n",
            "4",
            "--solver",
            "sh mock.sh",
            "--format",
            "csv",
            "-o",
            "results.csv",
        ])
        .current_dir(mock.0.path())
        .env("TMPDIR", "tmp dir")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    assert!(eventually(|| mock.0.path().join("pids").exists()));
    assert_eq!(
        fs::read_to_string(mock.0.path().join("results.csv")).unwrap().matches(",solved,").count(),
        2
    );
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    mock.assert_no_survivor();
    mock.assert_tidy();
}
