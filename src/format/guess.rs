//! Telling a file's format from its name and content.

use super::{InputFormat, title};
use crate::text::{Parsed, Scanner};

pub(crate) fn guess(_name: &str, text: Scanner<'_>) -> Parsed<InputFormat> {
    let mut data = title::skip(text);
    let mut inside = data;
    match data.peek() {
        Some('{') if inside.eat("{") && inside.peek() == Some('"') => Ok(InputFormat::Json),
        Some('{') => Ok(InputFormat::Topcoder),
        Some('[') => Ok(InputFormat::Json),
        Some('0'..='9') => Ok(InputFormat::Pat),
        _ => Err(data.expected("a problem in a known format")),
    }
}
