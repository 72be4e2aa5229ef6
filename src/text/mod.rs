//! The base that the parsers are built on: decoding text as people save it, scanning it, and errors
//! that name a line and a column. Nothing here knows about queens.

mod input;
mod scanner;

pub use input::Input;
pub(crate) use input::{MAX_BYTES, reader, unreadable};
pub(crate) use scanner::{Parsed, Scanner, SyntaxError, bail, number};

/// The quotation marks, with those that word processors and chat programs put in.
pub const QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '`'];

/// A regular expression, which is compiled when it is first used. Matching is slow, so it is for
/// titles and other short lines, and not for the bulk of a file.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Escapes the control characters that a terminal would obey, and the characters that XML cannot
/// hold. For example, a line break becomes the two characters `\n`.
pub fn printable(text: &str) -> String {
    let is_special = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| if is_special(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Refuses a name that is to be kept, if a byte of it was not text and so has been replaced.
pub(crate) fn check_name(name: &str, offset: usize) -> Parsed<()> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        bail!(
            offset,
            "the name `{}` has a byte that is not UTF-8: save the file as UTF-8",
            printable(name)
        );
    }
    Ok(())
}

/// A number with its noun in the singular or the plural: `1 queen`, `2 queens`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Joins the items as in `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
