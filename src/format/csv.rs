//! Reads a spreadsheet of queens, one to a line. A header names the columns; without one, they are row and
//! column. The size of the board has to come from the options.
//!
//! ```text
//! row,col,kind
//! 0,1,queen
//! 2,2,blocked
//! ```

use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;

use super::{Entry, ReadOptions, title};
use crate::board::Square;
use crate::text::{Parsed, Scanner, SyntaxError};

const ROW_NAMES: &[&str] = &["row", "rows", "r", "y"];
const COLUMN_NAMES: &[&str] = &["col", "cols", "column", "columns", "c", "x"];
/// The names of the optional column that tells a blocked square from a queen.
const KIND_NAMES: &[&str] = &["kind", "type", "piece", "status", "state"];

/// The index of each value in a record.
struct Columns {
    row: usize,
    col: usize,
    kind: Option<usize>,
    /// How many fields a record may have. Other columns that the header names are notes and are ignored, but
    /// a value past them is an error.
    width: usize,
}

/// Whether a line is a header, with one name for the queens' rows and one for their columns.
pub fn is_header(line: Scanner<'_>) -> bool {
    let names = || title::fields(line.rest());
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    // A name that is followed by a number does not count, since "row 0, column 1" is data.
    let has = |known| {
        names()
            .chain([""])
            .tuple_windows()
            .any(|(name, next)| is_one_of(name, known) && !is_number(next))
    };
    is_data_frame(line)
        || has(ROW_NAMES)
            && has(COLUMN_NAMES)
            && line.rest().split([',', ';', '\t']).count() + usize::from(names().count() == 2) > 1
}

/// Whether a line is `,0,1`, the header that pandas writes above an index and two unnamed columns.
fn is_data_frame(line: Scanner<'_>) -> bool {
    line.rest().starts_with([',', ';', '\t', '"'])
        && title::fields(line.rest()).eq(["0", "1"])
        && fields(line).len() == 3
}

pub fn has_header(text: Scanner<'_>) -> bool {
    text.lines().take(64).any(is_header)
}

fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Parsed<Entry> {
    let mut text = skip_titles(text);
    let first = { text }.line().ok_or_else(|| text.expected("a header or a queen"))?;
    let columns = if first.rest().contains(|c: char| c.is_ascii_digit()) && !is_header(first) {
        Columns { row: 0, col: 1, kind: None, width: 2 }
    } else if is_data_frame(first) {
        text.line();
        Columns { row: 1, col: 2, kind: None, width: 3 }
    } else {
        text.line();
        header(first)?
    };
    let n = options.side().ok_or_else(|| {
        SyntaxError::new(
            first.offset(),
            format!("a CSV file does not give {}", options.missing_size()),
        )
    })?;
    let mut entry = Entry::new(n, first.offset());
    for record in records(text, delimiter(first.rest())) {
        let (start, fields) = record?;
        let filled = fields.iter().filter(|&&field| !title::is_blank(field)).collect_vec();
        if filled.is_empty() || matches!(filled[..], [only] if only.rest().starts_with("# ")) {
            continue;
        }
        if let Some(extra) =
            fields.iter().skip(columns.width).find(|field| !field.rest().is_empty())
        {
            return Err(extra.expected(format_args!("{} values on this line", columns.width)));
        }
        let number = |index: usize, what: &str| {
            let mut field = *fields.get(index).ok_or_else(|| {
                SyntaxError::new(start, format!("expected {what}, found too few values"))
            })?;
            let number = field.integer(what)?;
            field.expect_end(what).map(|()| number)
        };
        let square = Square::new(
            number(columns.row, "a row, counted from 0")?,
            number(columns.col, "a column, counted from 0")?,
        );
        match columns.kind.and_then(|index| fields.get(index)) {
            Some(kind) if is_one_of(kind.rest(), &["blocked", "block", "x"]) => {
                entry.block(square, start)
            }
            Some(kind) if !is_one_of(kind.rest(), &["queen", "fixed", "q", "♛", "♕", ""]) => {
                return Err(kind.expected("`queen` or `blocked`"));
            }
            _ => entry.queen(square, start),
        }
    }
    Ok(entry)
}

/// Skips the title lines at the top. If the file has a known header, any line above it that is not data is a
/// title. If not, a line of several fields could be a header in other words, whose order must not be guessed,
/// so only a single field or a line of prose is skipped.
fn skip_titles(text: Scanner<'_>) -> Scanner<'_> {
    let has_header = has_header(text);
    title::skip_while(text, |line| {
        let filled =
            fields(line).into_iter().filter(|field| !field.rest().is_empty()).collect_vec();
        let is_number = |field: &Scanner<'_>| field.rest().parse::<i64>().is_ok();
        let is_data = filled.iter().tuple_windows().any(|(a, b)| is_number(a) && is_number(b));
        let is_prose =
            delimiter(line.rest()) == b' ' && (filled.len() > 2 || filled.iter().any(is_number));
        !is_header(line)
            && !is_data
            && (has_header || title::is_title(line) && (filled.len() == 1 || is_prose))
    })
}

fn header(line: Scanner<'_>) -> Parsed<Columns> {
    // NumPy writes its header as a comment: `# row,col`.
    let mut uncommented = line;
    uncommented.eat("#");
    let names = fields(if line.rest().starts_with("# ") { uncommented } else { line });
    if let Some(name) = names.iter().find(|name| is_one_of(name.rest(), &["blocked", "block"])) {
        return Err(name.expected("a `kind` column that says `queen` or `blocked`"));
    }
    let find =
        |known| names.iter().positions(|name| is_one_of(name.rest(), known)).exactly_one().ok();
    let (row, col) = find(ROW_NAMES)
        .zip(find(COLUMN_NAMES))
        .ok_or_else(|| line.expected("a header with one `row` and one `col`"))?;
    Ok(Columns {
        row,
        col,
        kind: find(KIND_NAMES),
        width: names.iter().rposition(|name| !name.rest().is_empty()).map_or(0, |last| last + 1),
    })
}

fn delimiter(line: &str) -> u8 {
    let unquoted = || line.trim().split('"').step_by(2);
    b"\t;,"
        .iter()
        .copied()
        .find(|&byte| unquoted().any(|part| part.as_bytes().contains(&byte)))
        .unwrap_or(b' ')
}

fn fields(line: Scanner<'_>) -> Vec<Scanner<'_>> {
    records(line, delimiter(line.rest()))
        .next()
        .and_then(Result::ok)
        .map(|(_, fields)| fields)
        .unwrap_or_default()
}

/// Yields the offset and the fields of each record. The `csv` crate returns copies, so each field is found
/// again in the source, for errors to point at. A field with quotes inside it is cut off at the first.
fn records(
    text: Scanner<'_>,
    delimiter: u8,
) -> impl Iterator<Item = Parsed<(usize, Vec<Scanner<'_>>)>> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(delimiter)
        .from_reader(text.rest().as_bytes());
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        match reader.read_record(&mut record) {
            Ok(false) => None,
            Err(error) => Some(Err(SyntaxError::new(text.offset() + from, error))),
            Ok(true) => {
                let mut raw = text.part(text.rest().get(from..reader.position().byte() as usize)?);
                raw.take_while(|c| c == '\n');
                let start = raw.offset();
                // A quote that is never closed would swallow the lines below it.
                if raw.rest().matches('"').count() % 2 == 1 && raw.rest().trim_end().contains('\n')
                {
                    return Some(Err(SyntaxError::new(
                        start,
                        "expected a closing quote in this line, found none",
                    )));
                }
                let mut locate = |field: &str| {
                    let field = field.trim_matches('"').split('"').next().unwrap_or_default();
                    let at = raw.rest().find(field);
                    raw.take(at.unwrap_or(0));
                    raw.take(at.map_or(raw.rest().len(), |_| field.len()))
                };
                let wanted = record.iter().filter(|field| delimiter != b' ' || !field.is_empty());
                Some(Ok((start, wanted.map(&mut locate).collect())))
            }
        }
    })
}
