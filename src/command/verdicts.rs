//! Writes the verdicts of `verify` and `audit`, and makes one exit code of them.

use super::output::{Output, OutputArgs};
use super::status::{self, Status, note};
use crate::error::{Error, Result};
use crate::job::Caller;
use crate::mark::Roll;
use crate::result::Judgement;
use crate::runtime::Stopped;
use crate::write::Format;

/// Standard error gives the cause of so many unreadable answers, and then just their number.
const MAX_CAUSES: usize = 3;

pub struct Verdicts<'w, 'o> {
    pub writer: &'w mut Output<'o>,
    caller: &'w Caller,
    is_strict: bool,
    is_on_terminal: bool,
    /// The worst outcome so far, where an invalid answer outweighs one that is unknown.
    status: Status,
    unreadable: usize,
}

/// Where verdicts go, and how they count.
pub struct Court<'a> {
    pub output: &'a OutputArgs,
    pub format: Format,
    pub is_batch: bool,
    /// Whether an unreadable answer counts as a wrong one.
    pub is_strict: bool,
    pub caller: &'a Caller,
}

/// Runs `job`, which gives verdicts, until it ends or the caller is cancelled.
pub fn write(
    court: Court<'_>,
    job: impl FnOnce(&mut Verdicts<'_, '_>) -> Result<()>,
) -> Result<Status> {
    let Court { output, format, is_batch, is_strict, caller } = court;
    let is_on_terminal = output.is_terminal();
    let mut unreadable = 0;
    let status = output.verdicts(format, is_batch, |writer| {
        let mut verdicts =
            Verdicts { writer, caller, is_strict, is_on_terminal, status: Status::Yes, unreadable };
        let ending = job(&mut verdicts);
        unreadable = verdicts.unreadable;
        match ending {
            Err(error) if error.is_stop() => {
                note("unknown: stopped before the last verdict");
                Ok(verdicts.status.max(Status::Unknown))
            }
            ending => ending.map(|()| verdicts.status),
        }
    })?;

    // An unreadable answer has its verdict, so it does not keep the marks from being saved.
    if unreadable > MAX_CAUSES && !is_on_terminal {
        note(format_args!(
            "error: {unreadable} answers in all are unreadable, and their verdicts say why"
        ));
    }
    Ok(if unreadable > 0 { Status::Failed } else { status })
}

impl Verdicts<'_, '_> {
    pub fn judgement(&mut self, judgement: &Judgement) -> Result<()> {
        self.writer.judgement(judgement)?;
        self.check_cancelled()?;
        let Some(reason) = judgement.reason() else { return Ok(()) };
        if judgement.is_unreadable() && !self.is_strict {
            self.unreadable += 1;
            if self.unreadable <= MAX_CAUSES && !self.is_on_terminal {
                status::report(reason);
            }
        }
        if !judgement.is_pat_case() || self.is_strict {
            self.count(if judgement.is_unknown() { Status::Unknown } else { Status::No });
        }
        Ok(())
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.caller.is_cancelled() { Err(Error::Io(Stopped.into())) } else { Ok(()) }
    }

    pub fn count(&mut self, status: Status) {
        let weight = |status| {
            [Status::Yes, Status::Unknown, Status::No, Status::Failed]
                .iter()
                .position(|&own| own == status)
        };
        self.status = std::cmp::max_by_key(self.status, status, |&own| weight(own));
    }

    /// Reports a fault of the judge's own, such as a missing file, and goes on unless the output
    /// failed.
    pub fn survive(&mut self, result: Result<()>) -> Result<()> {
        match result {
            Err(error @ Error::Io(_)) => return Err(error),
            Err(error) => self.count(status::report(error)),
            Ok(()) => {}
        }
        Ok(())
    }
}

/// Names the problems that got no file.
pub fn note_missing(roll: &Roll) {
    let missing = roll.without_file();
    if !missing.is_empty() {
        note(format_args!("note: no file was given for {}", missing.join(", ")));
    }
}
