//! Text as people save it: decoding, scanning, and errors that name a place. Knows no queens.

mod input;
mod scanner;

pub use input::Input;
pub(crate) use input::{MAX_BYTES, reader, unreadable};
pub(crate) use scanner::{Parsed, Scanner, SyntaxError, bail};

/// `text` with the characters spelled out that a terminal would obey, or that XML cannot hold.
pub fn printable(text: &str) -> String {
    let is_special = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| if is_special(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}
