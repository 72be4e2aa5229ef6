//! Telling a file's format. Its lines name the candidates, and one of them claims the file only if it
//! can account for all of it.

use std::path::Path;

use itertools::Itertools;

use super::InputFormat::{self, Asp, Csv, Essence, Fen, Grid, Json, Numbers, Pat, Rows, Topcoder};
use super::{ReadOptions, asp, csv, essence, fen, grid, title};
use crate::board::Shape;
use crate::text::Scanner;

/// How many lines that are not blank are looked at.
const SAMPLE: usize = 200;

/// The formats to try in turn. If none can read the text, the errors are the first one's.
pub fn candidates(name: &str, text: Scanner<'_>, options: &ReadOptions) -> Vec<InputFormat> {
    let is_comment = |line: &Scanner<'_>| {
        ["%", "$", "//"].iter().any(|mark| line.rest().trim_start().starts_with(mark))
    };
    let lines = text.lines().filter(|line| !title::is_blank(*line) && !is_comment(line));
    let lines = lines.take(SAMPLE).collect_vec();
    match (0..lines.len()).find_map(|i| by_line(lines[i], lines.get(i + 1).copied(), options)) {
        Some(Csv) => return vec![Csv, Grid],
        Some(format) => return vec![format],
        None => {}
    }
    let data = lines.iter().skip_while(|&&line| title::is_title(line) || { line }.eat("#"));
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
        // SPOJ's line for a board of side 1 has two numbers too.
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
    // With signs of its own, a grid may look like numbers, or like nothing.
    if options.names_signs() {
        formats.insert(0, Grid);
    }
    formats
}

/// The format that a line can belong to and no other.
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
        // `{}` alone is JSON without its size.
        Some(if line.rest().trim() == "{}" && next.is_none() { Json } else { Topcoder })
    } else if in_braces || in_array && following == Some('{') {
        Some(Json)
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
        // One sign may be a comment's or a number's, and a row of dashes may underline a title.
        let signs = line
            .rest()
            .chars()
            .filter(|&c| !c.is_whitespace() && !c.is_ascii_digit() && !",;-\"".contains(c));
        let is_row =
            signs.clone().any(|c| c != '#') && (signs.count() > 1 || !line.rest().contains('.'));
        (is_row && grid::is_row(line, options)).then_some(Grid)
    }
}

/// How many words a line has, up to three, if the first is a number.
fn count_numbers(line: Scanner<'_>) -> Option<usize> {
    let mut words = title::fields(line.rest()).take_while(|word| !word.starts_with('#')).take(3);
    Scanner::new(words.next()?).integer::<isize>("").ok().map(|_| 1 + words.count())
}
