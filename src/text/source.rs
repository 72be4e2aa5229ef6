//! A named input, decoded to UTF-8 with `\n` line ends.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use itertools::Itertools;

use super::{Parsed, Scanner, SyntaxError};
use crate::error::{Error, Result};

/// The largest input. The answer for the largest board is just under it.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    const START: Self = Self { offset: 0, line: 1, column: 1 };
}

#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: String,
    /// The last place looked up, which keeps a batch full of errors linear.
    last_place: Cell<Place>,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, reader, size) = reader(path)?;
        Self::read(&name, reader, size)
    }

    /// Like [`Self::open`], but ends after the first line that starts with `last`.
    pub fn open_until(path: &Path, last: &[u8]) -> Result<Self> {
        let (name, reader, _) = reader(path)?;
        let mut reader = BufReader::new(reader.take(MAX_BYTES));
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            let length =
                reader.read_until(b'\n', &mut bytes).map_err(|error| unreadable(&name, &error))?;
            if length == 0 || bytes[start..].starts_with(last) {
                return Ok(Self::new(&name, bytes));
            }
        }
    }

    /// Reads to the end of `reader`, which is expected to give `size` bytes.
    pub fn read(name: &str, reader: impl Read, size: u64) -> Result<Self> {
        let too_large =
            || Error::TooLarge(format!("{name}: the input is larger than the limit of 1 GiB"));
        if size > MAX_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        reader
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
        Ok(Self::new(name, bytes))
    }

    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let mut text = decode(bytes.into());
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        // Files that were joined keep a byte-order mark each.
        if !text.is_ascii() {
            text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
        }
        // Text copied from a README or a chat keeps its code fence.
        if text.contains('`') {
            text = text
                .split('\n')
                .map(|line| if line.starts_with("```") { "" } else { line })
                .join("\n");
        }
        // The end-of-file mark of DOS.
        text.truncate(text.trim_end_matches('\x1a').len());
        Self { name: name.to_owned(), text, last_place: Cell::new(Place::START) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn scanner(&self) -> Scanner<'_> {
        Scanner::new(&self.text)
    }

    /// Runs a parser over the whole text.
    pub fn parse<T>(&self, parser: impl FnOnce(Scanner<'_>) -> Parsed<T>) -> Result<T> {
        parser(self.scanner()).map_err(|error| self.error(&error))
    }

    pub fn error(&self, error: &SyntaxError) -> Error {
        Error::Input(format!("{}: {}", self.place(error.offset), error.message))
    }

    /// `file:line:column`, with the column counted in characters.
    pub fn place(&self, offset: usize) -> String {
        let mut place = self.last_place.get();
        if offset < place.offset {
            place = Place::START;
        }
        for c in self.text[place.offset..].chars() {
            if place.offset >= offset {
                break;
            }
            place.offset += c.len_utf8();
            (place.line, place.column) =
                if c == '\n' { (place.line + 1, 1) } else { (place.line, place.column + 1) };
        }
        self.last_place.set(place);
        format!("{}:{}:{}", self.name, place.line, place.column)
    }
}

/// The name, content and expected size of an input.
fn reader(path: &Path) -> Result<(String, Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock()), 0));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((name, Box::new(file), size))
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::Input(format!("cannot read {name}: {error}"))
}

fn decode(bytes: Vec<u8>) -> String {
    // UTF-16 without a mark shows in the zero bytes of its first line.
    let zeros =
        |parity: usize| bytes.iter().take(64).skip(parity).step_by(2).filter(|&&b| b == 0).count();
    let encoding = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > 2 * zeros(0) => UTF_16LE,
        None if zeros(0) > 2 * zeros(1) => UTF_16BE,
        None => UTF_8,
    };
    if encoding != UTF_8 {
        return encoding.decode(&bytes).0.into_owned();
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}
