//! Results as text, which is how they cross to Python.

use crate::error::Result;
use crate::write::{Format, Writer};

/// What `write` makes in a format.
pub fn written(
    format: Format,
    write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<()>,
) -> Result<String> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, format);
    write(&mut writer)?;
    writer.finish()?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn json(write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<()>) -> Result<String> {
    written(Format::Json, write)
}
