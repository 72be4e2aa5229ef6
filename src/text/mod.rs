//! Text as people save it: decoding, scanning, and errors that name a place. Knows no queens.

mod scanner;
mod source;

pub(crate) use scanner::{Parsed, Scanner, SyntaxError};
pub(crate) use source::Source;
