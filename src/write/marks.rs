//! Writes verdicts as CSV, a row for each, for a spreadsheet of marks.

use std::io::{self, Write};

use serde::Serialize;

use crate::text::printable;

#[derive(Serialize)]
struct Row {
    file: String,
    problem: String,
    status: &'static str,
    reason: String,
}

/// Writes one verdict, below the headings if it is the first.
pub fn write(
    out: &mut impl Write,
    is_first: bool,
    status: &'static str,
    [file, problem, reason]: [Option<&str>; 3],
) -> io::Result<()> {
    let [file, problem, reason] =
        [file, problem, reason].map(|cell| spreadsheet_text(&printable(cell.unwrap_or_default())));
    let mut csv = csv::WriterBuilder::new().has_headers(is_first).from_writer(out);
    csv.serialize(Row { file, problem, status, reason })?;
    csv.flush()
}

/// Makes a text safe for a cell of a CSV file. A text such as `=1+1`, which a spreadsheet would run as a formula,
/// gets a leading `'`.
pub fn spreadsheet_text(text: &str) -> String {
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if runs { "'" } else { "" })
}
