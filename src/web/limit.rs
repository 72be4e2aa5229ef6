//! What the page takes, and how it names a choice.

use std::fmt::Debug;

use crate::board::Shape;
use crate::error::{Error, Result};
use crate::write::html::Page;

/// Refuses a board that is too large to draw, or to work on in a browser.
pub fn admit(shape: Shape) -> Result<()> {
    if shape.height.max(shape.width) <= Page::MAX_SIDE {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "this page takes a board with a side of up to {}, and this one is {shape}: for a larger one, \
         use the command `queensat`",
        Page::MAX_SIDE
    )))
}

/// The one of the `choices` that the command calls `name`.
pub fn chosen<T: Copy + Debug>(name: &str, choices: &[T]) -> Result<T> {
    let found = choices.iter().find(|choice| format!("{choice:?}").eq_ignore_ascii_case(name));
    let expected =
        || format!("expected one of {choices:?}").to_lowercase() + &format!(", found `{name}`");
    found.copied().ok_or_else(|| Error::options(expected()))
}
