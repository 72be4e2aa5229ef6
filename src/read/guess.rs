//! Ranks the formats that a file may have. In order, they are:
//!
//! 1. one that a line gives away, as `letting` gives away Essence;
//! 2. a table of signs or of names;
//! 3. the formats of plain numbers, by the lengths of the lines, or else the format of the file's
//!    extension;
//! 4. a table of numbers that name regions.
//!
//! The first that can read any of the file is kept. A later one takes over only if it reads all of
//! it.

use std::path::Path;
use std::rc::Rc;

use itertools::Itertools;

use super::InputFormat::{self, *};
use super::caption::title;
use super::table::{self, Table};
use super::{Entry, ReadOptions, asp, borders, csv, essence, fen, pat};
use crate::board::Shape;
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, SyntaxError, number};

/// The guess looks at this many lines, not counting blank lines and comments.
const SAMPLE_LINES: usize = 200;
/// It looks for tables in this many bytes, which hold the largest grid of regions.
const SAMPLE_BYTES: usize = 1 << 19;

/// A format is tried on this many problems at the start of a text.
const SAMPLE_PROBLEMS: usize = 1000;

/// Reads a text in the format of the options, or else in its likeliest. If it starts with no good
/// problem, there is one error and not one for each line.
pub fn problems<'a>(
    name: &str,
    text: Scanner<'a>,
    options: &ReadOptions,
) -> (InputFormat, impl Iterator<Item = Parsed<Entry>> + use<'a>) {
    let mut best = match options.from {
        Some(Regions) if text.rest().contains("\"regions\":") => Attempt::new(text, Json, options),
        Some(format) => Attempt::new(text, format, options),
        None => best(name, text, options),
    };
    let is_unread = !best.sample.iter().any(Result::is_ok);
    if let Some(message) = foreign(text, is_unread) {
        best.sample = vec![Err(SyntaxError::new(0, message))];
    }
    let is_unread = !best.sample.iter().any(Result::is_ok);
    let entries =
        best.sample.into_iter().chain(best.rest).take(if is_unread { 1 } else { usize::MAX });

    let may_be_bare = best.format == Rows && options.from.is_none() && options.placements;
    let mut bare =
        (may_be_bare && options.size.is_none()).then(|| super::read(text, Numbers, options));
    let option = options.naming.of(Setting::Size);
    let choose = move |sized| choose(sized, bare.as_mut().and_then(Iterator::next), &option);
    (best.format, entries.map(choose))
}

/// A text as one format reads it.
struct Attempt<'a> {
    format: InputFormat,
    sample: Vec<Parsed<Entry>>,
    rest: super::Entries<'a>,
}

impl<'a> Attempt<'a> {
    fn new(text: Scanner<'a>, format: InputFormat, options: &ReadOptions) -> Self {
        let mut rest = super::read(text, format, options);
        Self { format, sample: rest.by_ref().take(SAMPLE_PROBLEMS).collect(), rest }
    }

    fn is_whole(&self) -> bool {
        self.sample.iter().all(Result::is_ok)
    }
}

fn best<'a>(name: &str, text: Scanner<'a>, options: &ReadOptions) -> Attempt<'a> {
    let read = |format| Attempt::new(text, format, options);
    let mut formats = candidates(name, text, options);
    let marked = marked(text);
    let (table, is_numbers) =
        (marked != Some(Json)).then(|| table(text, options)).flatten().unzip();
    if is_numbers == Some(false) {
        formats = marked.into_iter().chain(table).collect();
    } else if (options.base.is_some() || options.layout.is_some()) && formats.contains(&Numbers) {
        formats = vec![Numbers];
    }
    let mut best = read(formats[0]);
    if !best.sample.iter().any(Result::is_ok) {
        best = formats[1..].iter().copied().map(read).find(Attempt::is_whole).unwrap_or(best);
    }
    let Some(regions) = (is_numbers == Some(true)).then(|| read(Regions)) else { return best };
    let valid = best.sample.iter().flatten().filter(|entry| entry.validate().is_ok()).count();
    if valid == 0 || valid < best.sample.len() && regions.is_whole() { regions } else { best }
}

/// A list of columns that starts with its largest is ambiguous: `4 2 3 1 0` is five columns, or the
/// size 4 and four columns. It is read as columns alone, unless the two verdicts differ.
fn choose(sized: Parsed<Entry>, bare: Option<Parsed<Entry>>, option: &str) -> Parsed<Entry> {
    let (Ok(own), Some(Ok(other))) = (&sized, bare) else { return sized };
    let message = format!("the first number may be the size or a column: choose with {option}");
    let agree = own.validate().is_ok() == other.validate().is_ok();
    if agree { Ok(other) } else { Err(SyntaxError::new(own.start, message)) }
}

/// What a text seems to be, if it is a known kind of file that is not read as problems.
fn foreign(text: Scanner<'_>, is_unread: bool) -> Option<&'static str> {
    let lines = || sample(text).map(|line| line.rest().trim());
    let data = || sample(title::skip(text)).map(|line| line.rest().trim());
    let are_all = |kind: fn(&str) -> bool| is_unread && data().count() > 1 && data().all(kind);
    Some(if lines().any(|line| line.starts_with("p cnf")) {
        r#"this is a DIMACS formula, which `decode` and `audit` take: a problem looks like {"n":8}"#
    } else if lines().any(|line| line.starts_with("pzprv3")) {
        "this is a pzprv3 file, which is not read: export it as a puzz.link address instead"
    } else if are_all(|line| line.parse::<u8>().is_ok()) {
        r#"this seems to be a list of sizes, or a table that lacks a column: write a size as {"n":8}, and a queen as 4,1"#
    } else if are_all(|line| !line.contains(char::is_alphanumeric))
        && data().any(|line| line.contains(", "))
    {
        "a comma or a quote only separates squares, so it cannot name a region: use letters"
    } else {
        return None;
    })
}

fn sample(text: Scanner<'_>) -> impl Iterator<Item = Scanner<'_>> + Clone {
    let is_blank = |line: Scanner<'_>| title::is_blank(line.with_comments(&["%", "$", "//"]));
    text.lines().filter(move |&line| !is_blank(line)).take(SAMPLE_LINES)
}

/// The format of the tables at the start of a text, if it has any, and whether they hold nothing
/// but numbers.
fn table(mut text: Scanner<'_>, options: &ReadOptions) -> Option<(InputFormat, bool)> {
    let text = text.take(text.rest().floor_char_boundary(SAMPLE_BYTES));
    let tables = |options: &ReadOptions| table::tables(text, Rc::new(options.clone()));
    let of_problem = &ReadOptions { placements: false, ..options.clone() };
    let kind = |table: &Table<'_>| {
        let is_name = |name: &&str| of_problem.sign(name).is_none() || *name == "F";
        let names = table.names().filter(is_name).count();
        let height = table.rows().count();
        let is_matrix = table.names().all(|name| name == "0" || name == "1")
            && table.rows().all(|row| row.count() == height.max(3));
        if table.names().all(|name| number(name).is_some()) && !table.is_drawn() && !is_matrix {
            // Regions repeat within a row, as the columns of a solution never do.
            let repeating = table.rows().filter(|row| !row.clone().all_unique()).count();
            let is_square = table.rows().all(|row| row.count().abs_diff(height) < 3);
            let is_puzzle =
                height > 3 && is_square && 2 * repeating >= height && names.abs_diff(height) < 3;
            (is_puzzle && !options.placements).then_some((Regions, true))
        } else if names.min(height) > 2
            && (names == height && table.shape().is_ok_and(Shape::is_square)
                || !table.names().contains("."))
        {
            (names < 2 * height + 2).then_some((Regions, false))
        } else {
            table.names().all(|name| name.chars().count() == 1).then_some((Grid, false))
        }
    };
    let is_answer = || options.placements && tables(options).any(|table| table.is_drawn());
    let found = tables(of_problem).find_map(|table| kind(&table));
    found.or_else(|| is_answer().then_some((Grid, false)))
}

/// The formats to try other than tables, likeliest first. The list is never empty.
pub fn candidates(name: &str, text: Scanner<'_>, options: &ReadOptions) -> Vec<InputFormat> {
    if let Some(format) = marked(text) {
        return vec![format];
    }
    let data = sample(text).skip_while(|&line| title::is_title(line) || { line }.eat("#"));
    // Files of plain numbers are told apart by how many numbers their lines have. For example, a
    // lone number above longer lines suggests PAT's count of cases.
    let length =
        |line| number(pat::fields(line).next()?.rest()).map(|_| pat::fields(line).take(3).count());
    let lengths = data.clone().map_while(length).collect_vec();
    let first = data.into_iter().nth(1);
    // `1 1` is PAT's case for a board of side 1.
    let has_pairs = options.size.is_some_and(|size| size.longer() > 1)
        || first.is_some_and(|line| title::fields(line.rest()).ne(["1", "1"]));
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    match (&lengths[..], extension.to_str().unwrap_or_default()) {
        ([1], _) => vec![Numbers],
        ([1, 2, ..], _) if has_pairs => vec![Numbers],
        ([1, ..], _) => vec![Pat, Numbers],
        // Two numbers on the first line need not be CSV: SPOJ's line for a board of side 1 has two
        // as well.
        ([2, rest @ ..], _) if rest.iter().any(|&length| length != 2) => vec![Csv, Rows],
        ([2, ..], _) => vec![Csv, Numbers],
        ([_, ..], _) => vec![Rows, Numbers],
        _ if sample(text).any(|line| essence::statement(line).is_some()) => vec![Essence, Numbers],
        (_, "json" | "jsonl" | "ndjson") => vec![Json, Numbers],
        (_, "csv" | "tsv") => vec![Csv, Numbers],
        (_, "fen" | "epd" | "pgn") => vec![Fen],
        (_, "param" | "eprime" | "essence") => vec![Essence],
        (_, "lp" | "asp") => vec![Asp],
        _ => vec![Numbers],
    }
}

/// The format that the first telling line gives away.
fn marked(text: Scanner<'_>) -> Option<InputFormat> {
    let lines = sample(text).collect_vec();
    let format = (0..lines.len()).find_map(|at| by_line(lines[at], lines.get(at + 1).copied()));
    // A table of addresses may have a header, and a board in another format may have its address
    // above it.
    let coded = || lines.iter().find_map(|&line| Some(borders::codes(line).next()?.0));
    format.filter(|&format| format != Csv).or_else(coded).or(format)
}

/// The format that a line gives away, if it could belong to no other. `next` is the line after it.
fn by_line(line: Scanner<'_>, next: Option<Scanner<'_>>) -> Option<InputFormat> {
    let mut inside = line;
    let in_array = inside.eat("[");
    let in_braces = inside.eat("{");
    let following = inside.peek().or_else(|| next.and_then(|mut next| next.peek()));
    if in_braces && !in_array && following.is_some_and(|c| c.is_ascii_digit() || "-{}".contains(c))
    {
        // `{}` is usually TopCoder's empty list. With nothing after it, it is a JSON problem that
        // lacks its size.
        Some(if line.rest().trim() == "{}" && next.is_none() { Json } else { Topcoder })
    } else if in_braces || in_array && following == Some('{') {
        Some(Json)
    } else if essence::statement(line) == Some(true) {
        Some(Essence)
    } else if asp::is_fact(line) {
        Some(Asp)
    } else if fen::is_board(line) {
        Some(Fen)
    } else {
        csv::is_header(line).then_some(Csv)
    }
}
