//! Reads a spreadsheet of queens, one to a line. A header names the columns; without one, they are
//! row and column. The size of the board has to come from the options.
//!
//! ```text
//! row,col,kind
//! 0,1,queen
//! 2,2,blocked
//! ```

use std::collections::HashSet;
use std::hash::BuildHasher;

use csv::{ReaderBuilder, StringRecord, Trim};
use fnv::FnvBuildHasher;
use itertools::Itertools;

use crate::board::{Problem, Square};
use crate::read::caption::{self, title};
use crate::read::entry::FROM_0;
use crate::read::list::words::{COLUMN_NAMES, ROW_NAMES, Topic, VALUE_NAMES, is_one_of, parts};
use crate::read::{Entry, Found, ReadOptions};
use crate::text::{Parsed, Scanner, SyntaxError, bail, number, printable};

/// The names of the optional column that tells a blocked square from a queen.
const KIND_NAMES: &[&str] = &["kind", "type", "piece", "status", "state"];
const NOTE_NAMES: &[&str] = &["note", "notes", "comment", "comments", "remark", "name", "label"];
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Whether a line is a header, with one name for the queens' rows and one for their columns.
pub fn is_header(line: Scanner<'_>) -> bool {
    // A name that is followed by a number does not count, since "row 0, column 1" is data.
    let pairs = title::fields(line.rest()).chain([""]).tuple_windows();
    let has =
        |known| pairs.clone().any(|(name, next)| is_one_of(name, known) && number(next).is_none());
    let is_delimited = || line.rest().contains(DELIMITERS) || pairs.clone().count() == 2;
    is_data_frame(line.rest()) || has(ROW_NAMES) && has(COLUMN_NAMES) && is_delimited()
}

/// Whether a line is `,0,1`, the header that pandas writes above an index and two unnamed columns.
fn is_data_frame(line: &str) -> bool {
    line.split(DELIMITERS).map(|field| field.trim_matches([' ', '"'])).eq(["", "0", "1"])
}

pub fn has_header(text: Scanner<'_>) -> bool {
    text.lines().take(64).any(is_header)
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Found {
    let table = skip_titles(text);
    let titles = text.within(0..table.offset());
    let base = titles.rest().lines().find_map(caption::stated_base).unwrap_or(0);
    Found::new(table, read_table(table, base.into(), options))
}

fn read_table(text: Scanner<'_>, base: i64, options: &ReadOptions) -> Parsed<Entry> {
    let first = { text }.line().ok_or_else(|| text.expected("a header or a queen"))?;
    let has_names = is_header(first) || !first.rest().contains(char::is_numeric);
    let mut records = records(text, first.rest());
    let names = match records.by_ref().take(has_names.into()).next().transpose()? {
        None => vec!["row", "col"].into(),
        Some(_) if is_data_frame(first.rest()) => vec!["", "row", "col"].into(),
        Some((_, names)) => names,
    };
    // NumPy writes its header as a comment: `# row,col`.
    let names =
        names.iter().map(|name| name.trim_start_matches("# ").trim_matches('"')).collect_vec();
    let find = |known| names.iter().positions(|name| is_one_of(name, known)).exactly_one().ok();
    let has_topic = names.iter().any(|name| is_about_blocking(name));
    let (Some(row), Some(col), false) = (find(ROW_NAMES), find(COLUMN_NAMES), has_topic) else {
        bail!(
            first.offset(),
            "expected one `row` and one `col` here, and for blocked squares a `kind`"
        );
    };
    let Some(shape) = options.size else {
        bail!(first.offset(), "a CSV file does not give {}", options.missing_size())
    };
    let width = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0) + 1;
    let kind = find(KIND_NAMES);
    let mut entry = Entry::of(Problem::rectangle(shape), first.offset());
    // A column `queen` may number the queens, so it holds values only if it comes after the square.
    let is_value = |&at: &usize| {
        ![row, col].contains(&at) && (at > row.max(col) || !is_one_of(names[at], &["queen"]))
    };
    let value = (0..width).filter(is_value).find(|&at| is_one_of(names[at], VALUE_NAMES));
    let is_other = |&at: &usize| ![Some(row), Some(col), kind, value].contains(&Some(at));
    let is_free_text = |&at: &usize| is_one_of(names[at], NOTE_NAMES);
    let others = (0..width).filter(is_other).filter(|at| !is_free_text(at));
    let mut others = others.map(|at| (at, OtherColumn::default())).collect_vec();
    for record in records {
        let (raw, fields) = record?;
        let field = |index| fields.get(index).unwrap_or_default().trim_matches('"');
        let at = |index| raw.part(&raw.rest()[raw.rest().rfind(field(index)).unwrap_or(0)..]);
        let index = |column, what| {
            number(field(column))
                .and_then(|number| number.checked_sub(base)?.try_into().ok())
                .ok_or_else(|| at(column).expected(what))
        };
        let has_square =
            [row, col].iter().all(|&at| number(field(at).trim_start_matches("# ")).is_some());
        if title::is_blank(raw.with_comments(&["# "])) && !has_square {
            continue;
        }
        if let Some(extra) = (width..fields.len()).find(|&index| !field(index).is_empty()) {
            return Err(at(extra).expected(format_args!("{width} values on this line")));
        }
        if is_data_frame(first.rest()) {
            index(0, "the index of a data frame")?;
        }
        let wanted = if base == 0 { FROM_0 } else { ["a row from 1", "a column from 1"] };
        let square = Square::new(index(row, wanted[0])?, index(col, wanted[1])?);
        if let Some(&(column, _)) =
            others.iter_mut().find_map(|other| (!other.1.admits(field(other.0))).then_some(&*other))
        {
            let name = printable(names[column]);
            bail!(
                at(column).offset(),
                "the column `{name}` may say which squares are queens: call it `value`, `kind` or `note`"
            );
        }
        if let Some(note) = (0..width).filter(is_free_text).find(|&at| is_about_blocking(field(at)))
        {
            bail!(at(note).offset(), "a note cannot block a square: call its column `kind`");
        }
        match &*value.map_or("1", field).to_lowercase() {
            "true" | "yes" => {}
            "false" | "no" => continue,
            bit if number(bit) == Some(0) => continue,
            bit if number(bit) == Some(1) => {}
            _ => return Err(at(value.unwrap_or(0)).expected("0 or 1")),
        }
        match &*kind.map_or("", field).to_lowercase() {
            "blocked" | "block" | "x" => entry.block(square, raw.offset()),
            "queen" | "fixed" | "q" | "♛" | "♕" | "" => entry.queen(square, raw.offset()),
            _ => return Err(at(kind.unwrap_or(0)).expected("`queen` or `blocked`")),
        }
    }
    Ok(entry)
}

fn is_about_blocking(text: &str) -> bool {
    parts(text).any(|word| matches!(Topic::of(word), Some(Topic::Blocked | Topic::Rule(_))))
}

/// A column whose name means nothing here. It cannot tell some squares from others if its cells are
/// all the same, or all different, as in an index.
#[derive(Default)]
struct OtherColumn {
    cells: usize,
    different: HashSet<u64>,
}

impl OtherColumn {
    fn admits(&mut self, cell: &str) -> bool {
        self.cells += 1;
        self.different.insert(FnvBuildHasher::default().hash_one(cell));
        [1, self.cells].contains(&self.different.len())
    }
}

/// Skips the title lines at the top. If the file has a known header, any line above it that is not
/// data is a title. If not, a line of several fields could be a header in other words, whose order
/// must not be guessed, so only a single field or a line of prose is skipped.
fn skip_titles(text: Scanner<'_>) -> Scanner<'_> {
    let has_header = has_header(text);
    title::skip_while(text, |line| {
        let are_numbers =
            title::fields(line.rest()).map(|field| number(field).is_some()).collect_vec();
        let is_prose = !line.rest().trim_end_matches(DELIMITERS).contains(DELIMITERS)
            && are_numbers != [false; 2];
        let is_data = are_numbers.windows(2).contains(&[true; 2][..]);
        !is_header(line) && !is_data && (has_header || title::is_title(line) && is_prose)
    })
}

/// Yields the text and the fields of each record. The delimiter is that of the `first` line, or
/// else a space.
fn records<'a>(
    text: Scanner<'a>,
    first: &str,
) -> impl Iterator<Item = Parsed<(Scanner<'a>, StringRecord)>> {
    let unquoted: String = first.trim().split('"').step_by(2).collect();
    let delimiter = DELIMITERS.into_iter().find(|&c| unquoted.contains(c)).unwrap_or(' ');
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter as u8);
    let mut reader = builder.from_reader(text.rest().as_bytes());
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        // Text in memory has no errors of reading or of encoding.
        let from = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&has_record| has_record)?;
        let raw = text.part(text.rest().get(from..reader.position().byte() as usize)?.trim());
        let fields = record.iter().filter(|field| delimiter != ' ' || !field.is_empty());
        // A quote that is never closed would swallow the lines below it.
        let is_open = raw.rest().contains('\n') && raw.rest().matches('"').count() % 2 == 1;
        let error =
            || SyntaxError::new(raw.offset(), "expected a closing quote in this line, found none");
        Some(if is_open { Err(error()) } else { Ok((raw, fields.collect())) })
    })
}
