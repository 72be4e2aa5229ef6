//! Any SAT solver that reads DIMACS, run as a program and never through a shell.
//!
//! Its output goes to files, so no amount of it can block either side. The text alone decides the
//! result: exit codes differ between solvers and are lost by wrappers.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::process;
use crate::cnf::solver_output::{self, Output};
use crate::cnf::{Formula, Reply, dimacs};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::text::{MAX_BYTES, Source, printable};

const CNF: &str = "{cnf}";
const OUT: &str = "{out}";

/// A command line, with placeholders for the formula and for a result file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    /// As the user gave it.
    pub name: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for Solver {
    type Err = &'static str;

    /// Without `{cnf}`, the formula's path goes last, which is what most solvers expect. MiniSat
    /// prints no model, and gets a result file too.
    fn from_str(command: &str) -> Result<Self, Self::Err> {
        let mut words =
            shlex::split(command).ok_or("a quote in the command is not closed")?.into_iter();
        let program = words.next().ok_or("expected a solver's name or a command")?;
        let mut arguments = words.collect_vec();
        let is_minisat = Path::new(&program).file_stem().is_some_and(|stem| stem == "minisat");
        for (placeholder, needed) in [(CNF, true), (OUT, is_minisat)] {
            if needed && !arguments.iter().any(|argument| argument.contains(placeholder)) {
                arguments.push(placeholder.to_owned());
            }
        }
        Ok(Self { name: command.trim().to_owned(), program, arguments })
    }
}

impl Solver {
    /// The program, without its folder and arguments.
    pub fn short_name(&self) -> String {
        Path::new(&self.program).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What the solver says of `formula`, and how long the formula took to write.
    pub fn run(&self, formula: &dyn Formula, stop: &Stop) -> Result<(Output, Duration)> {
        let start = Instant::now();
        let stopped = || Ok((Output::Reply(Reply::Unknown), start.elapsed()));
        let folder = tempfile::Builder::new()
            .prefix("queensat-")
            .tempdir()
            .map_err(|error| self.failure("cannot make a temporary folder", &error))?;
        let [cnf, out, stdout, stderr] =
            ["formula.cnf", "result", "stdout", "stderr"].map(|name| folder.path().join(name));
        let written = File::create(&cnf).map(BufWriter::new).and_then(|mut file| {
            dimacs::write(&mut file, formula, stop).and_then(|()| file.flush())
        });
        match written {
            Err(error) if error.kind() == io::ErrorKind::TimedOut => return stopped(),
            written => written.map_err(|error| self.failure("cannot write the formula", &error))?,
        }
        let write_time = start.elapsed();

        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|argument| fill_in(argument, &cnf, &out)));
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let floods = || {
            [&out, &stdout, &stderr]
                .iter()
                .any(|path| fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES))
        };
        let status = match process::run(command, || stop.is_due() || floods()) {
            Ok(Some(status)) => status,
            Ok(None) if stop.is_due() => return stopped(),
            Ok(None) => {
                return Err(Error::Solver(format!(
                    "{}: the solver wrote more than 1 GiB",
                    self.short_name()
                )));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(Error::Solver(format!(
                    "the solver `{}` was not found: install it, or give its path",
                    self.program
                )));
            }
            Err(error) => return Err(self.failure("cannot start the solver", &error)),
        };

        let silent = || self.silent(status, [&stderr, &stdout]);
        for path in [&out, &stdout].into_iter().filter(|path| path.exists()) {
            let source =
                Source::read(&format!("{}'s output", self.short_name()), File::open(path)?, 0)?;
            match source.parse(|text| {
                solver_output::read(text, formula.size().variables as usize, formula.shown())
            })? {
                Output::Silent => {}
                // A solver that was killed may have been half-way through what it printed.
                _ if status.code().is_none() => return Err(silent()),
                output => return Ok((output, write_time)),
            }
        }
        Err(silent())
    }

    fn failure(&self, what: &str, error: &io::Error) -> Error {
        Error::Solver(format!("{}: {what}: {error}", self.short_name()))
    }

    fn silent(&self, status: ExitStatus, logs: [&Path; 2]) -> Error {
        let words = logs
            .into_iter()
            .find_map(last_words)
            .map_or("it printed nothing".to_owned(), |words| format!("its last words: {words}"));
        Error::Solver(format!(
            "{}: the solver gave no verdict ({status}); {words}",
            self.short_name()
        ))
    }
}

fn fill_in(argument: &str, cnf: &Path, out: &Path) -> OsString {
    let with_out =
        |part: &str| part.split(OUT).map(OsString::from).collect_vec().join(out.as_os_str());
    argument.split(CNF).map(with_out).collect_vec().join(cnf.as_os_str())
}

/// The last few lines of a log, if it has any.
fn last_words(path: &Path) -> Option<String> {
    let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(400))).ok()?;
    file.read_to_end(&mut tail).ok()?;
    let tail = String::from_utf8_lossy(&tail);
    let words = tail.lines().map(str::trim).filter(|line| !line.is_empty()).tail(3).join(" | ");
    (!words.is_empty()).then(|| printable(&words))
}
