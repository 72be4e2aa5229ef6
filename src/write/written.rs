//! Results as text, which is how they cross to Python and to the web page.

use super::formats::Format;
use super::writer::Writer;
use crate::error::Result;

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

#[cfg(feature = "python")]
pub fn json(write: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<()>) -> Result<String> {
    written(Format::Json, write)
}
