//! Standard output, or a file that is replaced only by a run that did not fail.

use std::env;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::status::{Status, note};
use crate::error::{Error, Result};
use crate::format::text::Screen;
use crate::staged::Staged;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub type Out<'a> = BufWriter<&'a mut dyn Write>;

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn screen(&self) -> Screen {
        let terminal = self.path().is_none() && io::stdout().is_terminal();
        let size = terminal.then(|| console::Term::stdout().size_checked()).flatten();
        let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|term| term == "dumb");
        Screen {
            columns: size.map_or(80, |(_, columns)| columns.into()),
            colour: terminal && !plain,
        }
    }

    /// Runs `job`. If it fails, a file that exists stays as it was; any results that a batch did
    /// get go into a file beside it.
    pub fn write(&self, job: impl FnOnce(&mut Out<'_>) -> Result<Status>) -> Result<Status> {
        let Some(path) = self.path() else { return buffered(&mut io::stdout().lock(), job) };
        let mut file = Staged::new(path).map_err(|error| unwritable(path, &error))?;
        let status = buffered(&mut file, job).map_err(|error| match error {
            Error::Io(error) => unwritable(path, &error),
            other => other,
        })?;
        let kept = match status {
            Status::Failed if file.is_empty() => Ok(()),
            Status::Failed if path.exists() => file.keep_beside().map(|beside| {
                note(format_args!(
                    "note: {} is unchanged; the results are in {}",
                    path.display(),
                    beside.display()
                ));
            }),
            _ => file.commit(),
        };
        kept.map(|()| status).map_err(|error| unwritable(path, &error))
    }

    /// Runs `job`, whose writes reach the file as soon as it flushes them.
    pub fn stream(&self, job: impl FnOnce(&mut Out<'_>) -> Result<Status>) -> Result<Status> {
        match self.path() {
            Some(path) => {
                buffered(&mut File::create(path).map_err(|error| unwritable(path, &error))?, job)
            }
            None => self.write(job),
        }
    }
}

fn buffered(
    sink: &mut dyn Write,
    job: impl FnOnce(&mut Out<'_>) -> Result<Status>,
) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    let status = job(&mut out)?;
    out.flush()?;
    Ok(status)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
}
