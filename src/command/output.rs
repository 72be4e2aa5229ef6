//! Where results go: standard output, or the file of `--output`. Earlier results in that file are
//! replaced only by a run that finished.

use std::env;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::paced::{self, Paced};
use super::status::{Status, note};
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::runtime::{AtomicFile, names_folder};
use crate::write::formats::Holds;
use crate::write::{Format, Writer};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

/// Where the bytes go. It has no buffer.
pub type Sink<'a> = &'a mut dyn Write;
pub type Output<'a> = Writer<Sink<'a>>;

fn holding(wanted: Holds) -> impl Iterator<Item = PossibleValue> {
    let formats = Format::value_variants().iter().filter(move |format| format.holds(wanted));
    formats.filter_map(Format::to_possible_value)
}

/// Parses a `--format`, which must hold what is `wanted`.
pub fn formats(wanted: Holds) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(holding(wanted)).try_map(|name| Format::from_str(&name, false))
}

/// Refuses a `flag` whose result `format` has no place for.
pub fn require(format: Format, wanted: Holds, flag: &str) -> Result<()> {
    if format.holds(wanted) {
        return Ok(());
    }
    let mut names = holding(wanted).map(|value| value.get_name().to_owned()).collect_vec();
    let last = names.pop().unwrap_or_default();
    Err(Error::options(format!("{flag} needs --format {} or {last}", names.join(", "))))
}

/// The format that the output file's extension implies: `-o board.svg` stands for `--format svg`.
pub fn implied_format(arguments: &clap::ArgMatches) -> Option<&'static str> {
    let extension = arguments.try_get_one::<PathBuf>("output").ok()??.extension()?;
    ["svg", "html", "opb"].into_iter().find(|format| extension.eq_ignore_ascii_case(format))
}

/// Warns if the name of the output file promises another kind of file than the one that is written.
pub fn check_name(arguments: &clap::ArgMatches) -> Option<()> {
    let path = arguments.try_get_one::<PathBuf>("output").ok()??;
    let format = arguments.try_get_raw("format").ok()??.next()?.to_str()?.to_lowercase();
    let promised: &[&str] = match &*path.extension()?.to_str()?.to_lowercase() {
        "json" | "jsonl" | "ndjson" => &["json", "leetcode"],
        "cnf" | "dimacs" => &["dimacs", "cnf"],
        "htm" | "html" => &["html"],
        "csv" => &["csv"],
        "svg" => &["svg"],
        "opb" => &["opb"],
        "fen" => &["fen"],
        "pdf" | "png" | "jpg" | "jpeg" | "gif" | "tsv" | "xls" | "xlsx" | "doc" | "docx"
        | "xml" | "zip" | "gz" => &[],
        _ => return None,
    };
    (!promised.contains(&&*format)).then(|| {
        note(format_args!(
            "warning: {} is written in the format {format}, whatever its name says; see --format",
            path.display()
        ))
    })
}

fn allows_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Draws a board on standard error, below a `heading`.
pub fn show(heading: &str, problem: &Problem) {
    let mut drawing = Vec::new();
    let mut writer = Writer::new(&mut drawing, Format::Text)
        .terminal(200, io::stderr().is_terminal() && allows_colour());
    if writer.problem(problem).and_then(|()| writer.finish()).is_ok() {
        note(format_args!("{heading}: {}", String::from_utf8_lossy(&drawing)));
    }
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The folder of `-o FOLDER/`, which is made if need be.
    pub fn folder(&self) -> Result<Option<&Path>> {
        let Some(folder) = self.path().filter(|path| names_folder(path)) else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
        Ok(Some(folder))
    }

    /// Whether the output is a file that exists already and is not empty.
    pub fn holds_results(&self) -> bool {
        self.path()
            .and_then(|path| path.metadata().ok())
            .is_some_and(|file| file.is_file() && file.len() > 0)
    }

    /// Runs `job` as [`Self::write`] does, but gives it a [`Writer`] for `format` that is set up
    /// for the terminal's width and colours.
    pub fn results(
        &self,
        format: Format,
        is_batch: bool,
        job: impl FnOnce(&mut Output<'_>) -> Result<Status>,
    ) -> Result<Status> {
        let job = |out: Sink<'_>| self.with_writer(out, format, is_batch, job);
        if !is_batch || self.is_terminal() || self.path().is_some() {
            return self.write(job);
        }
        let status = job(&mut Paced::default());
        paced::release().map_err(Error::from).and(status)
    }

    /// Like [`Self::results`], but `job` goes on if nobody reads standard output, as its status
    /// matters.
    pub fn verdicts(
        &self,
        format: Format,
        is_batch: bool,
        job: impl FnOnce(&mut Output<'_>) -> Result<Status>,
    ) -> Result<Status> {
        let job = |out: Sink<'_>| self.with_writer(out, format, is_batch, job);
        if self.path().is_some() {
            self.write(job)
        } else {
            job(&mut Optional(io::stdout().lock()))
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    fn with_writer(
        &self,
        out: Sink<'_>,
        format: Format,
        is_batch: bool,
        job: impl FnOnce(&mut Output<'_>) -> Result<Status>,
    ) -> Result<Status> {
        let terminal = self.is_terminal();
        let size = terminal.then(|| console::Term::stdout().size_checked()).flatten();
        let columns = size.map_or(80, |(_, columns)| columns.into());
        let mut writer =
            Writer::new(out, format).terminal(columns, terminal && allows_colour()).batch(is_batch);
        let status = job(&mut writer)?;
        writer.finish().map(|()| status)
    }

    /// Runs `job` on the output. If its status is failed or unknown, a file with earlier results
    /// stays as it was, and any new results go into a file beside it. If it returns an error, no
    /// file is written.
    pub fn write(&self, job: impl FnOnce(Sink<'_>) -> Result<Status>) -> Result<Status> {
        let Some(path) = self.path() else { return job(&mut io::stdout().lock()) };
        let mut file = AtomicFile::create(path).map_err(|error| unwritable(path, &error))?;
        let status = job(&mut file).map_err(|error| match error {
            stopped if stopped.is_stop() => stopped,
            Error::Io(error) => unwritable(path, &error),
            other => other,
        })?;
        let kept = match status {
            Status::Failed if file.is_empty() => Ok(()),
            Status::Unknown if file.is_empty() && self.holds_results() => Ok(()),
            Status::Failed | Status::Unknown if self.holds_results() => {
                file.keep_beside().map(|beside| {
                    let path = path.display();
                    let beside = beside.display();
                    note(format_args!("note: {path} is unchanged; the results are in {beside}"));
                })
            }
            _ => file.commit(),
        };
        kept.map(|()| status).map_err(|error| unwritable(path, &error))
    }

    /// Runs `job` straight on the output, so that its writes reach the file as soon as it flushes
    /// them. Unlike [`Self::write`], this empties the file at the start.
    pub fn stream(&self, job: impl FnOnce(Sink<'_>) -> Result<Status>) -> Result<Status> {
        match self.path() {
            Some(path) => job(&mut File::create(path).map_err(|error| unwritable(path, &error))?),
            None => self.write(job),
        }
    }
}

/// A pipe whose reader may go away.
struct Optional<W>(W);

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    result.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) }
    })
}

impl<W: Write> Write for Optional<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
}
