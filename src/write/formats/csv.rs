//! Writes verdicts as CSV, a row for each, for a spreadsheet of marks.

use std::io;

use serde::Serialize;

use crate::error::Result;
use crate::text::printable;
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::words;

#[derive(Serialize)]
struct Row {
    file: String,
    problem: String,
    status: &'static str,
    reason: String,
}

#[derive(Default)]
pub struct Csv {
    has_headings: bool,
}

impl FormatWriter for Csv {
    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        let (file, problem, status, reason) = match item {
            Item::Verdict(own) => (
                own.file.as_deref(),
                own.board.name.as_deref(),
                own.status(),
                words::objection(own),
            ),
            Item::Audit { problem, file, finding } => {
                let has_reason = finding.audit.reason().is_some()
                    || finding.reading.is_some()
                    || finding.note.is_some();
                (
                    Some(file),
                    problem.name(),
                    finding.audit.status(),
                    has_reason.then(|| words::finding(finding)),
                )
            }
            Item::Remark(_) | Item::Failure(_) => return Ok(()),
            Item::Problem(_)
            | Item::Picture(..)
            | Item::Answer(_)
            | Item::Count(_)
            | Item::Shard(_)
            | Item::Hint(_)
            | Item::Mending(_)
            | Item::JudgedBoard(_)
            | Item::ListStart(_)
            | Item::Solution { .. }
            | Item::ListEnd { .. } => return Err(around.cannot_hold("anything but a verdict")),
        };

        let [file, problem, reason] = [file, problem, reason.as_deref()]
            .map(|cell| spreadsheet_text(&printable(cell.unwrap_or_default())));
        let mut csv = csv::WriterBuilder::new().has_headers(!self.has_headings).from_writer(out);
        self.has_headings = true;
        csv.serialize(Row { file, problem, status, reason }).map_err(io::Error::from)?;
        Ok(csv.flush()?)
    }
}

/// Makes a text safe for a cell of a CSV file. A text such as `=1+1`, which a spreadsheet would run
/// as a formula, gets a leading `'`.
pub fn spreadsheet_text(text: &str) -> String {
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if runs { "'" } else { "" })
}
