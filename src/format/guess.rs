//! Guesses the format of a file. The look of its lines, and failing that its extension, gives a list of
//! candidates. The caller tries them in order, and a later one is taken only if it can read the whole file.

use std::path::Path;

use itertools::Itertools;

use super::InputFormat::{
    self, Asp, Csv, Essence, Fen, Grid, Json, Numbers, Pat, Rows, Sbn, Topcoder, Url,
};
use super::{ReadOptions, asp, borders, csv, essence, fen, grid, title};
use crate::board::Shape;
use crate::text::Scanner;

/// The guess looks at this many lines, not counting blank lines and comments.
const SAMPLE: usize = 200;

/// The formats to try, likeliest first. The list is never empty. If none of them can read the text, the first
/// one's errors are reported.
pub fn candidates(name: &str, text: Scanner<'_>, options: &ReadOptions) -> Vec<InputFormat> {
    let is_comment = |line: &Scanner<'_>| {
        ["%", "$", "//"].iter().any(|mark| line.rest().trim_start().starts_with(mark))
    };
    let lines = text.lines().filter(|line| !title::is_blank(*line) && !is_comment(line));
    let lines = lines.take(SAMPLE).collect_vec();
    // A table of addresses may have a header, and a board in another format may have its address above it.
    let coded = lines.iter().find_map(|&line| {
        borders::has_url(line).then_some(Url).or(borders::has_sbn(line).then_some(Sbn))
    });
    match (0..lines.len()).find_map(|i| by_line(lines[i], lines.get(i + 1).copied(), options)) {
        None | Some(Csv) if let Some(format) = coded => return vec![format],
        Some(Csv) => return vec![Csv, Grid],
        Some(format) => return vec![format],
        None => {}
    }
    let data = lines.iter().skip_while(|&&line| title::is_title(line) || { line }.eat("#"));
    // Files of plain numbers are told apart by how many numbers their lines have. For example, a lone number
    // above longer lines suggests PAT's count of cases.
    let lengths = data.clone().map_while(|&line| count_numbers(line)).collect_vec();
    let words =
        data.map(|line| title::fields(line.rest()).take(SAMPLE + 1).collect_vec()).collect_vec();
    let is_matrix = words.len() > 2
        && words.iter().all(|line| line.concat().replace('1', "0") == "0".repeat(words.len()));
    let has_pairs =
        options.side() > Some(1) || words.iter().any(|line| line.len() == 2 && *line != ["1", "1"]);
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let mut formats = match (&lengths[..], extension.to_str().unwrap_or_default()) {
        _ if is_matrix => vec![Numbers],
        ([1], _) => vec![Numbers],
        ([1, 2, ..], _) if has_pairs => vec![Numbers],
        ([1, ..], _) => vec![Pat, Numbers],
        // Two numbers on the first line need not be CSV: SPOJ's line for a board of side 1 has two as well.
        ([2, rest @ ..], _) if rest.iter().any(|&length| length != 2) => vec![Csv, Rows],
        ([2, ..], _) => vec![Csv, Numbers],
        ([_, ..], _) => vec![Rows, Numbers],
        _ if lines.iter().any(|&line| essence::statement(line).is_some()) => vec![Essence, Numbers],
        _ if !lines.is_empty() && lines.iter().all(|&line| grid::is_row(line, options)) => {
            vec![Grid]
        }
        (_, "json" | "jsonl" | "ndjson") => vec![Json, Numbers],
        (_, "csv" | "tsv") => vec![Csv, Numbers],
        (_, "fen" | "epd" | "pgn") => vec![Fen],
        (_, "param" | "eprime" | "essence") => vec![Essence],
        (_, "lp" | "asp") => vec![Asp],
        _ => vec![Numbers],
    };
    // A grid in signs that the user named may look like numbers, or like no format at all, so it is tried
    // first.
    if options.names_signs() {
        formats.insert(0, Grid);
    }
    formats
}

/// The format that a line gives away, if it could belong to no other. `next` is the line after it.
fn by_line(
    line: Scanner<'_>,
    next: Option<Scanner<'_>>,
    options: &ReadOptions,
) -> Option<InputFormat> {
    let mut inside = line;
    let (in_array, in_braces) = (inside.eat("["), inside.eat("{"));
    let following = inside.peek().or_else(|| next.and_then(|mut next| next.peek()));
    if in_braces
        && !in_array
        && following.is_some_and(|c| c.is_ascii_digit() || c == '-' || c == '}')
    {
        // `{}` is usually TopCoder's empty list. With nothing after it, it is a JSON problem that lacks its
        // size.
        Some(if line.rest().trim() == "{}" && next.is_none() { Json } else { Topcoder })
    } else if in_braces || in_array && following == Some('{') {
        Some(Json)
    } else if line.rest().starts_with("pzprv3") {
        Some(InputFormat::Regions)
    } else if essence::statement(line) == Some(true) {
        Some(Essence)
    } else if asp::is_fact(line) {
        Some(Asp)
    } else if fen::is_board(line) {
        Some(Fen)
    } else if line.rest().parse().is_ok_and(|shape: Shape| !shape.is_square()) {
        Some(Grid)
    } else if csv::is_header(line) {
        Some(Csv)
    } else {
        // Some signs do not make a row by themselves: `#` may start a comment, a single `.` may be part
        // of a number, and dashes may underline a title.
        let signs = line
            .rest()
            .chars()
            .filter(|&c| !c.is_whitespace() && !c.is_ascii_digit() && !",;-\"".contains(c));
        let is_row =
            signs.clone().any(|c| c != '#') && (signs.count() > 1 || !line.rest().contains('.'));
        (is_row && grid::is_row(line, options)).then_some(Grid)
    }
}

/// Counts the words of a line, up to three. Returns `None` unless the first word is a number.
fn count_numbers(line: Scanner<'_>) -> Option<usize> {
    let mut words = title::fields(line.rest()).take_while(|word| !word.starts_with('#')).take(3);
    Scanner::new(words.next()?).integer::<isize>("").ok().map(|_| 1 + words.count())
}
