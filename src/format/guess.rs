//! Telling a file's format. The content decides, and the name settles what the content leaves open.

use std::path::Path;

use itertools::Itertools;

use super::{InputFormat, asp, csv, essence, fen, grid, title};
use crate::text::{Parsed, Scanner, SyntaxError};

/// How many lines that are not blank are looked at.
const SAMPLE: usize = 200;

pub(crate) fn guess(name: &str, text: Scanner<'_>) -> Parsed<InputFormat> {
    let extension =
        Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_name = match extension.as_str() {
        "json" | "jsonl" | "ndjson" => Some(InputFormat::Json),
        "csv" | "tsv" => Some(InputFormat::Csv),
        "fen" | "epd" => Some(InputFormat::Fen),
        "param" | "eprime" | "essence" => Some(InputFormat::Essence),
        "lp" | "asp" => Some(InputFormat::Asp),
        _ => None,
    };
    let is_comment = |line: &Scanner<'_>| {
        line.rest().trim_start().starts_with(['%', '$'])
            || line.rest().trim_start().starts_with("//")
    };
    let lines = text
        .lines()
        .filter(|line| !title::is_blank(*line) && !is_comment(line))
        .take(SAMPLE)
        .collect_vec();
    // Grids come late, as they have the loosest syntax, and lines of numbers last, as they may head one.
    let by_content = (0..lines.len()).find_map(|i| by_line(lines[i], lines.get(i + 1).copied()));
    if let Some(format) = by_content {
        return Ok(format);
    }
    let numeric = lines
        .iter()
        .copied()
        .skip_while(|&line| title::is_title(line) || { line }.eat("#"))
        .collect_vec();
    let counts = numeric.iter().map_while(|&line| numbers(line)).collect_vec();
    let is_pair = |numbers: &Vec<usize>| numbers.len() == 2;
    let is_rows_line = |numbers: &Vec<usize>| numbers[0] == numbers.len() - 1;
    match counts.first().map(Vec::len) {
        Some(_) if is_binary_grid(&numeric) => Err(SyntaxError::new(
            numeric[0].offset(),
            "this looks like a grid of 0 and 1: read it with ReadOptions::queen_char 1",
        )),
        Some(1 | 2)
            if by_name == Some(InputFormat::Csv)
                && counts.iter().all(|numbers| numbers.len() <= 2) =>
        {
            Ok(InputFormat::Csv)
        }
        Some(1) => Ok(InputFormat::Pat),
        Some(2)
            if counts
                .iter()
                .all(|numbers| is_pair(numbers) && is_rows_line(numbers) && numbers[1] <= 1) =>
        {
            let message = "this could be csv (a queen on each line) or rows (a board on each line): choose with ReadOptions::from";
            Err(SyntaxError::new(numeric[0].offset(), message))
        }
        Some(2) if !counts.iter().all(is_rows_line) || counts.iter().all(is_pair) => {
            Ok(InputFormat::Csv)
        }
        Some(_) => Ok(InputFormat::Rows),
        None if lines.iter().any(|&line| essence::statement(line).is_some()) => {
            Ok(InputFormat::Essence)
        }
        None if !lines.is_empty() && lines.iter().all(|&line| grid::is_row(line)) => {
            Ok(InputFormat::Grid)
        }
        None => by_name.ok_or_else(|| {
            numeric
                .first()
                .unwrap_or(&text)
                .expected("a problem in a known format (name it with ReadOptions::from)")
        }),
    }
}

/// As many lines as each has digits, three or more, and all of them 0 or 1.
fn is_binary_grid(lines: &[Scanner<'_>]) -> bool {
    let signs = |line: &Scanner<'_>| {
        line.rest()
            .chars()
            .filter(|&c| !c.is_whitespace() && !",;".contains(c))
            .map(|c| c == '0' || c == '1')
            .collect_vec()
    };
    lines.len() > 2 && lines.iter().all(|line| signs(line) == vec![true; lines.len()])
}

/// The format that a line can belong to and no other.
fn by_line(line: Scanner<'_>, next: Option<Scanner<'_>>) -> Option<InputFormat> {
    let mut inside = line;
    let (in_array, in_braces) = (inside.eat("["), inside.eat("{"));
    let following = inside.peek().or_else(|| next.and_then(|mut next| next.peek()));
    if in_braces
        && !in_array
        && following.is_some_and(|c| c.is_ascii_digit() || c == '-' || c == '}')
    {
        // `{}` alone is JSON without its size.
        Some(if line.rest().trim() == "{}" && next.is_none() {
            InputFormat::Json
        } else {
            InputFormat::Topcoder
        })
    } else if in_braces || in_array && following == Some('{') {
        Some(InputFormat::Json)
    } else if essence::statement(line) == Some(true) {
        Some(InputFormat::Essence)
    } else if asp::is_fact(line) {
        Some(InputFormat::Asp)
    } else if fen::is_board(line) {
        Some(InputFormat::Fen)
    } else if csv::is_header(line) {
        Some(InputFormat::Csv)
    } else {
        // One sign may be a comment's or a number's, and a row of dashes may underline a title.
        let signs = line
            .rest()
            .chars()
            .filter(|&c| !c.is_whitespace() && !c.is_ascii_digit() && !",;-\"".contains(c));
        let is_row =
            signs.clone().any(|c| c != '#') && (signs.count() > 1 || !line.rest().contains('.'));
        (is_row && grid::is_row(line)).then_some(InputFormat::Grid)
    }
}

/// The numbers of a line that starts with one. Any other word counts as a 0, for the parser to report.
fn numbers(line: Scanner<'_>) -> Option<Vec<usize>> {
    let words = line
        .rest()
        .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
        .filter(|word| !word.is_empty());
    let mut values = words
        .take_while(|word| !word.starts_with('#'))
        .map(|word| Scanner::new(word).integer::<isize>("").ok())
        .peekable();
    values
        .peek()?
        .is_some()
        .then(|| values.map(|value| value.unwrap_or(0).unsigned_abs()).collect())
}
