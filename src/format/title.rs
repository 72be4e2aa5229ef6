//! Titles and comments around the data.

use crate::text::Scanner;

/// What starts a comment in the formats that have no syntax of their own for one.
pub const COMMENT_MARKS: &[&str] = &["#", "//"];

/// Moves past leading blank lines and titles.
///
/// A title has a word in it, and too few numbers and brackets to be a mistyped line of data:
/// those must reach the parser, and be reported.
pub fn skip(text: Scanner<'_>) -> Scanner<'_> {
    skip_while(text.with_comments(COMMENT_MARKS), is_title)
}

pub fn skip_while<'a>(
    mut text: Scanner<'a>,
    is_title: impl Fn(Scanner<'a>) -> bool,
) -> Scanner<'a> {
    loop {
        let mut after = text;
        match after.line() {
            Some(line) if is_blank(line) || is_title(line) => text = after,
            _ => return text,
        }
    }
}

/// Whether a line is empty, or is the empty row of a spreadsheet.
pub fn is_blank(mut line: Scanner<'_>) -> bool {
    line.take_while(|c| c.is_whitespace() || ",;\"".contains(c));
    line.is_done()
}

pub fn is_title(line: Scanner<'_>) -> bool {
    let line = line.rest();
    let fields = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let numbers = fields.filter(|field| field.parse::<i64>().is_ok());
    numbers.take(4).count() < 4 && !line.contains(['{', '}', '[', ']']) && has_word(line)
}

pub fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|run| run.len() >= 3)
}
