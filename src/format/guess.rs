//! Ranks the formats that a file may have. In order, they are:
//!
//! 1. one that a line gives away, as `letting` gives away Essence;
//! 2. a table of signs or of names;
//! 3. the formats of plain numbers, by the lengths of the lines, or else the format of the file's extension;
//! 4. a table of numbers that name regions.
//!
//! The first that can read any of the file is kept. A later one takes over only if it reads all of it.

use std::path::Path;

use itertools::Itertools;

use super::InputFormat::{
    self, Asp, Csv, Essence, Fen, Grid, Json, Numbers, Pat, Regions, Rows, Sbn, Topcoder, Url,
};
use super::lexer::{self, cells, number};
use super::table::{Sheet, Table};
use super::{Entry, ReadOptions, asp, borders, csv, essence, fen, title};
use crate::text::{Parsed, Scanner, SyntaxError};

/// The guess looks at this many lines, not counting blank lines and comments.
const SAMPLE_LINES: usize = 200;
/// It looks for tables in this many bytes, which hold the largest grid of regions.
const SAMPLE_BYTES: usize = 1 << 19;

/// The format of a text, and its problems. If it has none, there is one error and not one for each line.
pub fn problems(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
) -> (InputFormat, Vec<Parsed<Entry>>) {
    let read = |format| (format, super::read(text, format, options));
    let (format, mut entries) = match options.from {
        Some(Regions) if text.rest().contains("\"regions\":") => read(Json),
        Some(format) => read(format),
        None => best(name, text, options),
    };
    if let Some(message) = foreign(text, &entries) {
        entries = vec![Err(SyntaxError::new(text.offset(), message))];
    } else if !entries.iter().any(Result::is_ok) {
        entries.truncate(1);
    }
    (format, entries)
}

fn best(name: &str, text: Scanner<'_>, options: &ReadOptions) -> (InputFormat, Vec<Parsed<Entry>>) {
    let read = |format| (format, super::read(text, format, options));
    let (mut formats, marked) = (candidates(name, text, options), marked(text));
    let table = (marked != Some(Json)).then(|| table(text, options)).flatten();
    if let Some((format, false)) = table {
        formats.insert(usize::from(marked.is_some()), format);
    } else if (options.base.is_some() || options.layout.is_some()) && formats.contains(&Numbers) {
        formats = vec![Numbers];
    }
    let (mut format, mut entries) = read(formats[0]);
    // Numbers are found in almost any text, so they must not take over from a table.
    let mut others =
        formats[1..].iter().copied().filter(|_| !matches!(formats[0], Grid | Regions)).map(read);
    if !entries.iter().any(Result::is_ok) {
        (format, entries) = others
            .find(|(_, entries)| entries.iter().all(Result::is_ok))
            .unwrap_or((format, entries));
    } else if format == Rows && options.placements && options.size.is_none() {
        entries
            .iter_mut()
            .zip(others.flat_map(|(_, entries)| entries))
            .for_each(|(sized, bare)| choose(sized, bare, options));
    }
    if table == Some((Regions, true)) {
        let valid = entries.iter().flatten().filter(|entry| entry.validate().is_ok()).count();
        let regions = read(Regions);
        if valid == 0 || valid < entries.len() && regions.1.iter().all(Result::is_ok) {
            return regions;
        }
    }
    (format, entries)
}

/// A list of columns that starts with its largest is ambiguous: `4 2 3 1 0` is five columns, or the size 4 and
/// four columns. It is read as columns alone, unless the two verdicts differ.
fn choose(sized: &mut Parsed<Entry>, bare: Parsed<Entry>, options: &ReadOptions) {
    let (Ok(own), Ok(other)) = (&sized, bare) else { return };
    let option = options.naming.of("ReadOptions::size");
    let message = format!(
        "this could be a size and its columns, or columns alone, and only one is valid: choose with {option}"
    );
    *sized = if own.validate().is_ok() == other.validate().is_ok() {
        Ok(other)
    } else {
        Err(SyntaxError::new(own.start, message))
    };
}

/// What a text seems to be, if it is a known kind of file that is not read as problems.
fn foreign(text: Scanner<'_>, entries: &[Parsed<Entry>]) -> Option<&'static str> {
    let starts = |words: &[&str]| {
        sample(text).any(|line| cells(line.rest()).take(words.len()).eq(words.iter().copied()))
    };
    let is_lone = |line: Scanner<'_>| {
        cells(line.rest()).exactly_one().is_ok_and(|cell| cell.len() < 4 && number(cell).is_some())
    };
    let is_punctuation = |line: Scanner<'_>| !line.rest().contains(char::is_alphanumeric);
    match () {
        () if starts(&["p", "cnf"]) => Some(
            "this is a DIMACS formula, and not a problem: `decode` and `audit` take one, and a problem looks like {\"n\":8}",
        ),
        () if starts(&["pzprv3"]) => Some(
            "this is a pzprv3 file, which is not read: export it as a puzz.link address instead",
        ),
        () if entries.iter().any(Result::is_ok) || sample(text).count() < 2 => None,
        () if sample(text).all(is_lone) => {
            Some("this seems to be a list of sizes, which is not read: write each as in {\"n\":8}")
        }
        () if sample(text).all(is_punctuation) && text.rest().contains(", ") => Some(
            "punctuation seems to name these regions, but a comma or a quote only separates squares: use letters, as in `AABB`",
        ),
        () => None,
    }
}

fn sample(text: Scanner<'_>) -> impl Iterator<Item = Scanner<'_>> + Clone {
    let is_comment = |line: &Scanner<'_>| {
        ["%", "$", "//"].iter().any(|mark| line.rest().trim_start().starts_with(mark))
    };
    text.lines().filter(move |line| !title::is_blank(*line) && !is_comment(line)).take(SAMPLE_LINES)
}

/// The format of the tables at the start of a text, if it has any, and whether they hold nothing but numbers.
fn table(mut text: Scanner<'_>, options: &ReadOptions) -> Option<(InputFormat, bool)> {
    let rows = lexer::rows(text.take(text.rest().floor_char_boundary(SAMPLE_BYTES)));
    let first = |options: &ReadOptions,
                 kind: &dyn Fn(&Table<'_>) -> Option<(InputFormat, bool)>| {
        Sheet::new(&rows, options).tables(options).0.iter().find_map(kind)
    };
    let of_problem = &ReadOptions { placements: false, ..*options };
    let kind = |table: &Table<'_>| {
        let (names, height) = (
            table
                .names()
                .filter(|name| of_problem.sign(name).is_none() || *name == "F")
                .collect_vec(),
            table.rows().count(),
        );
        let is_numbers = table.names().all(|name| number(name).is_some());
        // Regions repeat within a row, as the columns of a solution never do.
        let has_patches =
            || 2 * table.rows().filter(|row| !row.clone().all_unique()).count() >= height;
        let is_near_square = || table.rows().all(|row| row.count().abs_diff(height) < 3);
        if is_numbers && !table.is_drawn(of_problem) {
            (!options.placements
                && height > 3
                && table.is_puzzle()
                && has_patches()
                && is_near_square())
            .then_some((Regions, true))
        } else if names.len() > 2
            && height > 2
            && !table.names().any(|name| name == "." && names.len() < height - 1)
        {
            (names.len() < 2 * height + 2).then_some((Regions, false))
        } else {
            table.names().all(|name| name.chars().count() == 1).then_some((Grid, false))
        }
    };
    let of_answer = || first(options, &|table| table.is_drawn(options).then_some((Grid, false)));
    first(of_problem, &kind).or_else(|| options.placements.then(of_answer).flatten())
}

/// The formats to try other than tables, likeliest first. The list is never empty.
pub fn candidates(name: &str, text: Scanner<'_>, options: &ReadOptions) -> Vec<InputFormat> {
    if let Some(format) = marked(text) {
        return vec![format];
    }
    let data = sample(text).skip_while(|&line| title::is_title(line) || { line }.eat("#"));
    // Files of plain numbers are told apart by how many numbers their lines have. For example, a lone number
    // above longer lines suggests PAT's count of cases.
    let lengths = data.clone().map_while(count_numbers).collect_vec();
    let has_pairs = options.side() > Some(1)
        || data
            .into_iter()
            .any(|line| count_numbers(line) == Some(2) && cells(line.rest()).ne(["1", "1"]));
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    match (&lengths[..], extension.to_str().unwrap_or_default()) {
        ([1], _) => vec![Numbers],
        ([1, 2, ..], _) if has_pairs => vec![Numbers],
        ([1, ..], _) => vec![Pat, Numbers],
        // Two numbers on the first line need not be CSV: SPOJ's line for a board of side 1 has two as well.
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
    // A table of addresses may have a header, and a board in another format may have its address above it.
    let coded = lines.iter().find_map(|&line| {
        borders::has_url(line).then_some(Url).or(borders::has_sbn(line).then_some(Sbn))
    });
    format.filter(|&format| format != Csv).or(coded).or(format)
}

/// The format that a line gives away, if it could belong to no other. `next` is the line after it.
fn by_line(line: Scanner<'_>, next: Option<Scanner<'_>>) -> Option<InputFormat> {
    let mut inside = line;
    let (in_array, in_braces) = (inside.eat("["), inside.eat("{"));
    let following = inside.peek().or_else(|| next.and_then(|mut next| next.peek()));
    if in_braces && !in_array && following.is_some_and(|c| c.is_ascii_digit() || "-{}".contains(c))
    {
        // `{}` is usually TopCoder's empty list. With nothing after it, it is a JSON problem that lacks its
        // size.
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

/// Counts the words of a line, up to three. Returns `None` unless the first word is a number.
fn count_numbers(line: Scanner<'_>) -> Option<usize> {
    let mut words = title::fields(line.rest()).take_while(|word| !word.starts_with('#')).take(3);
    Scanner::new(words.next()?).integer::<isize>("").ok().map(|_| 1 + words.count())
}
