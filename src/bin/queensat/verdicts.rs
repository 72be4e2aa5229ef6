//! Writes the verdicts of `verify` and `audit`, and makes one exit code of them.

use queensat::format::{Format, Writer};
use queensat::{Error, Judgement, Roll};

use super::Result;
use super::output::{Out, OutputArgs};
use super::status::{self, Status, note};

/// Standard error gives the cause of so many unreadable answers, and then just their number.
const MAX_CAUSES: usize = 3;

pub struct Verdicts<'w, 'o> {
    pub writer: &'w mut Writer<Out<'o>>,
    is_strict: bool,
    is_on_terminal: bool,
    /// The worst outcome so far, where an invalid answer outweighs one that is unknown.
    status: Status,
    unreadable: usize,
}

/// Runs `job`, which gives verdicts. With `is_strict`, an unreadable answer counts as a wrong one.
pub fn write(
    output: &OutputArgs,
    format: Format,
    [is_batch, is_strict]: [bool; 2],
    job: impl FnOnce(&mut Verdicts<'_, '_>) -> Result<()>,
) -> Result<Status> {
    let (is_on_terminal, mut unreadable) = (output.is_terminal(), 0);
    let status = output.verdicts(format, is_batch, |writer| {
        let mut verdicts =
            Verdicts { writer, is_strict, is_on_terminal, status: Status::Yes, unreadable };
        job(&mut verdicts)?;
        unreadable = verdicts.unreadable;
        Ok(verdicts.status)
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

    pub fn count(&mut self, status: Status) {
        let weight = |status| {
            [Status::Yes, Status::Unknown, Status::No, Status::Failed]
                .iter()
                .position(|&own| own == status)
        };
        self.status = std::cmp::max_by_key(self.status, status, |&own| weight(own));
    }

    /// Reports a fault of the judge's own, such as a missing file, and goes on unless the output failed.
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
