//! Recognizes the titles, comments and blank lines that people put around their data, so that a
//! reader can find where that data starts. What it skips is still checked, as a part of the
//! caption.

use itertools::Itertools;

use crate::text::Scanner;

/// What starts a comment in the formats that have no syntax of their own for one.
pub const COMMENT_MARKS: &[&str] = &["#", "//"];

/// Moves past leading blank lines and titles. The scanner that it returns also skips `#` and `//`
/// comments.
pub fn skip(text: Scanner<'_>) -> Scanner<'_> {
    skip_while(text.with_comments(COMMENT_MARKS), is_title)
}

/// The lines below the titles that are not blank.
pub fn data_lines(text: Scanner<'_>) -> impl Iterator<Item = Scanner<'_>> {
    skip(text).lines().filter(|&line| !is_blank(line))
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

/// Whether a line is empty, or is the empty row of a spreadsheet, such as `,,,`.
pub fn is_blank(mut line: Scanner<'_>) -> bool {
    line.take_while(|c| c.is_whitespace() || ",;\"".contains(c));
    line.is_done()
}

/// The words and numbers of a line, whatever separates them.
pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|field| !field.is_empty())
}

/// Whether a line is a title, such as `Test case 3`. A title has a word in it, and too few numbers
/// and brackets to be a mistyped line of data. Such a line must reach the parser, and be reported.
pub fn is_title(line: Scanner<'_>) -> bool {
    let line = line.rest();
    let is_number = |field: &str| field.parse::<i64>().is_ok();
    let numbers = fields(line).filter(|field| is_number(field));
    let mut threes = fields(line).tuple_windows();
    has_word(line)
        && !line.contains(['{', '}', '[', ']'])
        && !threes.any(|(a, b, c)| is_number(a) && is_number(b) && is_number(c))
        && 2 * numbers.count() < fields(line).count().max(7)
}

/// Whether a line has a run of letters that is at least three bytes long. Beside a letter, U+FFFD
/// counts as a letter too, as it stands for a byte that was not UTF-8, such as a Latin-1 `é`.
pub fn has_word(line: &str) -> bool {
    let mut runs = line.split(|c: char| !c.is_alphabetic() && c != char::REPLACEMENT_CHARACTER);
    runs.any(|run| run.len() >= 3 && run.contains(char::is_alphabetic))
}
