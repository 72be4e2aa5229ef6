//! Runs any SAT solver that reads DIMACS. The solver is started as a program, and never through a
//! shell.
//!
//! Its output goes to files and not to pipes, so no amount of it can block either process. The
//! verdict is read from that text and not from the exit code, as exit codes differ between solvers
//! and are lost by wrappers.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;

use itertools::Itertools;
use tempfile::TempDir;

use super::interface::Backend;
use super::statistics;
use crate::error::{Error, Result};
use crate::result::Verdict;
use crate::runtime::{AtomicFile, Stop, Stopped, process};
use crate::sat::cnf::{Assignment, Formula, dimacs};
use crate::sat::output;
use crate::text::{Input, MAX_BYTES, printable};

const CNF: &str = "{cnf}";
const OUT: &str = "{out}";
const PROOF: &str = "{proof}";
const PROOF_FILE: &str = "proof.drat";

/// An external SAT solver. Make one by parsing a command line, such as `cadical` or
/// `minisat {cnf} {out}`. There `{cnf}` stands for the formula's file, `{out}` for a file that the
/// solver writes its result to, and `{proof}` for one that it writes a DRAT proof to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct External {
    program: String,
    arguments: Vec<String>,
}

/// Splits a command into words as a shell would, but keeps the backslashes of a path such as
/// `C:\tools\x.exe`. On Windows every backslash is kept, and elsewhere each one before a letter or
/// a digit. Returns `None` if a quote is not closed.
fn split(command: &str, windows: bool) -> Option<Vec<String>> {
    let following = command.chars().skip(1).chain([' ']);
    let mut escaped = false;
    // Each backslash to keep is hidden from `shlex` as a zero byte, which no real command can hold.
    let shield = |(c, next): (char, char)| {
        let kept = c == '\\' && !escaped && (windows || next.is_alphanumeric());
        escaped = c == '\\' && !escaped && !kept;
        if kept { '\0' } else { c }
    };
    let words = shlex::split(&command.chars().zip(following).map(shield).collect::<String>())?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The solver that a program is a build of. For example, `bin/glucose_static` is `glucose`.
fn family(program: &str) -> &str {
    let stem = Path::new(program).file_stem().and_then(|stem| stem.to_str());
    stem.and_then(|stem| stem.split('_').next()).unwrap_or_default()
}

impl FromStr for External {
    type Err = Error;

    /// Parses a command line. Without `{cnf}`, the formula's path goes last, which is what most
    /// solvers expect. MiniSat and Glucose write their model only to a result file, so they are
    /// given `{out}` too.
    fn from_str(command: &str) -> Result<Self> {
        let refuse = |message: &str| Error::options(message);
        let words = split(command, cfg!(windows));
        let mut words =
            words.ok_or_else(|| refuse("a quote in the command is not closed"))?.into_iter();
        let program =
            words.next().ok_or_else(|| refuse("expected a solver's name or a command"))?;
        let mut arguments = words.collect_vec();
        let needs_result_file = matches!(family(&program), "minisat" | "glucose");
        for (placeholder, needed) in [(CNF, true), (OUT, needs_result_file)] {
            if needed && !arguments.iter().any(|argument| argument.contains(placeholder)) {
                arguments.push(placeholder.to_owned());
            }
        }
        Ok(Self { program, arguments })
    }
}

impl Backend for External {
    /// The program's file name, without its folder or arguments.
    fn name(&self) -> String {
        Path::new(&self.program).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>> {
        self.run(formula, self.temporary_folder()?.path(), stop)
    }

    /// Without `{proof}`, the proof's path goes last for the solvers that are known to write DRAT
    /// there.
    fn prove(
        &self,
        formula: &dyn Formula,
        path: &Path,
        stop: &Stop,
    ) -> Result<Verdict<Assignment>> {
        let mut prover = self.clone();
        if !self.arguments.iter().any(|argument| argument.contains(PROOF)) {
            if !matches!(family(&self.program), "cadical" | "kissat") {
                return Err(Error::options(format!(
                    "to get a proof from {}, put {PROOF} in its command for the proof's file",
                    self.name()
                )));
            }
            prover.arguments.push(PROOF.to_owned());
        }

        let mut file = AtomicFile::create(path).map_err(|error| Error::of_proof(path, &error))?;
        let folder = self.temporary_folder()?;
        let verdict = prover.run(formula, folder.path(), stop)?;
        if verdict == Verdict::Impossible {
            let mut proof = File::open(folder.path().join(PROOF_FILE))
                .map_err(|error| self.failure("the solver wrote no proof", &error))?;
            let copied = io::copy(&mut proof, &mut file).and_then(|_| file.commit());
            copied.map_err(|error| Error::of_proof(path, &error))?;
        }
        Ok(verdict)
    }
}

impl External {
    fn temporary_folder(&self) -> Result<TempDir> {
        let folder = tempfile::Builder::new().prefix("queensat-").tempdir();
        folder.map_err(|error| self.failure("cannot make a temporary folder", &error))
    }

    /// Runs the solver, with all its files in `folder`.
    fn run(
        &self,
        formula: &dyn Formula,
        folder: &Path,
        stop: &Stop,
    ) -> Result<Verdict<Assignment>> {
        let [cnf, out, proof, stdout, stderr] =
            ["formula.cnf", "result", PROOF_FILE, "stdout", "stderr"].map(|name| folder.join(name));
        let written = File::create(&cnf).map(BufWriter::new).and_then(|mut file| {
            dimacs::write(&mut file, formula, true, std::iter::empty(), stop)
                .and_then(|()| file.flush())
        });
        match written {
            Err(error) if Stopped::caused(&error) => return Ok(Verdict::Unknown),
            written => written.map_err(|error| self.failure("cannot write the formula", &error))?,
        }

        let mut command = Command::new(&self.program);
        let files = [(CNF, &*cnf), (OUT, &out), (PROOF, &proof)];
        command.args(self.arguments.iter().map(|argument| fill_in(argument, &files)));
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let is_huge = |path: &&Path| fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES);
        let floods = || [&*out, &stdout, &stderr].iter().any(is_huge);
        let status = match process::run(command, || stop.is_due() || floods()) {
            Ok(Some(status)) => status,
            Ok(None) if stop.is_due() => return Ok(Verdict::Unknown),
            Ok(None) => {
                let name = self.name();
                return Err(Error::Solver(format!("{name}: the solver wrote more than 1 GiB")));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let missing = format!("the solver `{}` was not found", self.program);
                return Err(Error::Solver(missing + ": install it, or give its path"));
            }
            Err(error) => return Err(self.failure("cannot start the solver", &error)),
        };

        let silent = || self.silent(status, [&stderr, &stdout]);
        let read =
            |path: &Path| Input::read(&format!("{}'s output", self.name()), File::open(path)?);
        let result = out.exists().then(|| read(&out)).transpose()?;
        let log = read(&stdout)?;
        formula.record_effort(statistics::read(log.scanner()?.rest()));
        // A solver that was killed may have been half-way through printing. A shell reports that as
        // 128 plus the signal.
        let code = status.code().filter(|code| (0..=128).contains(code)).ok_or_else(silent)?;
        for source in result.iter().chain([&log]) {
            match source.parse(|text| output::read(text, formula.size().variables as usize))? {
                None => {}
                Some(Verdict::Unknown) if has_crashed(code, log.scanner()?.rest()) => break,
                Some(verdict) => return Ok(verdict.map(Assignment)),
            }
        }
        Err(silent())
    }

    fn failure(&self, what: &str, error: &io::Error) -> Error {
        Error::Solver(format!("{}: {what}: {error}", self.name()))
    }

    /// The error for a solver that ended without a verdict. It quotes the end of the first log that
    /// has any text.
    fn silent(&self, status: ExitStatus, logs: [&Path; 2]) -> Error {
        let words = logs
            .into_iter()
            .find_map(last_words)
            .map_or("it printed nothing".to_owned(), |words| format!("its last words: {words}"));
        Error::Solver(format!("{}: the solver gave no verdict ({status}); {words}", self.name()))
    }
}

/// Whether a solver that has no answer ended by a fault, and did not just give up. CaDiCaL, for
/// one, prints `c UNKNOWN` as it dies.
fn has_crashed(code: i32, log: &str) -> bool {
    const TIMED_OUT: i32 = 124;
    let faults = ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE"];
    let has_status = log.lines().any(|line| line.starts_with("s "));
    let has_failed = ![0, TIMED_OUT].contains(&code) && !has_status;
    has_failed || faults.iter().any(|fault| log.contains(fault))
}

/// Puts each file's path in the place of its placeholder.
fn fill_in(argument: &str, files: &[(&str, &Path)]) -> OsString {
    let [(placeholder, path), others @ ..] = files else { return argument.into() };
    let parts = argument.split(placeholder).map(|part| fill_in(part, others));
    parts.collect_vec().join(path.as_os_str())
}

/// The last few lines of a log, if it has any.
fn last_words(path: &Path) -> Option<String> {
    let mut file = File::open(path).ok()?;
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(400))).ok()?;
    file.read_to_end(&mut tail).ok()?;
    let tail = String::from_utf8_lossy(&tail);
    let words = tail.lines().map(str::trim).filter(|line| !line.is_empty()).tail(3).join(" | ");
    (!words.is_empty()).then(|| printable(&words))
}

#[test]
fn the_backslashes_of_a_path_are_kept() {
    let words = |command, windows| split(command, windows).unwrap().join("|");
    let windows = words(r#""C:\My Tools\x.exe" \\host\_a\ -q"#, true);
    assert_eq!(windows, r"C:\My Tools\x.exe|\\host\_a\|-q");
    let unix = words(r"C:\tools\x.exe my\ file a\\b '\n'", false);
    assert_eq!(unix, r"C:\tools\x.exe|my file|a\b|\n");
}
