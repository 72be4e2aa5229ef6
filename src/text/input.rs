//! Reads a file or standard input into memory as UTF-8 with `\n` line ends, so that no parser has
//! to deal with encodings. It also turns the byte offset of an error into a line and a column.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use itertools::Itertools;

use super::{Parsed, Scanner, SyntaxError, printable};
use crate::error::{Error, Result};

/// The size of the largest input that is read. The answer for the largest board is just under it.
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
enum Binary {
    /// The bytes of a picture in PNG, JPEG or WebP.
    Picture(Vec<u8>),
    /// The usual extension of a kind of file that is not read, such as `gif` or `zip`.
    Foreign(&'static str),
}

impl Binary {
    fn of(bytes: &[u8]) -> Option<Self> {
        // Some kinds start with two plain letters, as a row of regions may.
        let has_controls = bytes.iter().take(64).any(|&byte| byte < b'\t');
        match infer::get(bytes).map(|kind| kind.extension()) {
            Some("png" | "jpg" | "webp") => Some(Self::Picture(bytes.to_vec())),
            Some(kind @ ("pdf" | "rtf" | "html" | "xml")) => Some(Self::Foreign(kind)),
            _ if bytes.starts_with(b"<svg") => Some(Self::Foreign("svg")),
            kind => {
                kind.filter(|_| has_controls && !bytes.starts_with(b"\xff\xfe")).map(Self::Foreign)
            }
        }
    }
}

/// The text of a file, and the name that errors give it.
#[derive(Debug)]
pub struct Input {
    name: String,
    text: String,
    /// A file that is not text, and whose `text` is empty.
    binary: Option<Binary>,
    /// Whether errors give a line and a column.
    has_places: bool,
    /// The last place that was looked up. The next look-up goes on from there, so a batch full of
    /// errors takes linear time and not quadratic.
    last_place: Cell<Place>,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (name, reader, size) = reader(path.as_ref())?;
        if size > MAX_BYTES { Err(too_large(&name)) } else { Self::read(&name, reader) }
    }

    /// Like [`Self::open`], but a puzz.link address may stand in the place of a file, and then is
    /// the text itself.
    pub(crate) fn open_or_address(path: &Path) -> Result<Self> {
        let is_address = |text: &&str| text.contains('/') && text.contains('?') && !path.exists();
        match path.to_str().filter(is_address) {
            Some(address) => Ok(Self::new("the address", address)),
            None => Self::open(path),
        }
    }

    pub(crate) fn read(name: &str, reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        reader
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > MAX_BYTES {
            Err(too_large(name))
        } else {
            Ok(Self::new(name, bytes))
        }
    }

    /// Makes an input from bytes in UTF-8, or in UTF-16 with its byte-order mark. A bad byte
    /// becomes U+FFFD. The bytes may also be a screenshot in PNG, JPEG or WebP. `name` is what errors
    /// call it.
    pub fn new(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let binary = Binary::of(bytes.as_ref());
        let mut text =
            UTF_8.decode(if binary.is_some() { &[] } else { bytes.as_ref() }).0.into_owned();
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        // Files that were concatenated keep a byte-order mark each. Those are dropped, with any
        // zero-width spaces.
        if !text.is_ascii() {
            text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
        }
        // Text copied from a README or a chat keeps its code fence. Such a line is emptied and not
        // removed, so that line numbers stay right.
        if text.contains('`') {
            let is_fence = |line: &str| {
                let language = line.trim().strip_prefix("```");
                language.is_some_and(|language| language.chars().all(char::is_alphabetic))
            };
            text = text.split('\n').map(|line| if is_fence(line) { "" } else { line }).join("\n");
        }
        // A program's output may keep the codes that colour it in a terminal.
        if text.contains('\x1b') {
            text = super::pattern!(r"\x1b\[[\d;]*m").replace_all(&text, "").into_owned();
        }
        // DOS tools may end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\x1a').len());
        Self {
            name: printable(name),
            text,
            binary,
            has_places: true,
            last_place: Cell::new(Place::START),
        }
    }

    /// Makes errors leave out the line and the column, for a text that the user has never seen.
    #[cfg(any(feature = "python", feature = "web"))]
    pub(crate) fn without_places(self) -> Self {
        Self { has_places: false, ..self }
    }

    /// The name that errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn picture(&self) -> Option<&[u8]> {
        if let Some(Binary::Picture(bytes)) = &self.binary { Some(bytes) } else { None }
    }

    /// The whole text, if the file is text.
    pub(crate) fn scanner(&self) -> Result<Scanner<'_>> {
        let refusal = match self.binary {
            None => return Ok(Scanner::new(&self.text)),
            Some(Binary::Picture(_)) => {
                "a picture, which can be a problem and nothing else".to_owned()
            }
            Some(Binary::Foreign(kind)) => {
                let kind = kind.to_uppercase();
                format!(
                    "a file of the kind {kind}, which is not read: save it as text, or a puzzle's picture as PNG, JPEG or WebP"
                )
            }
        };
        Err(Error::input(format!("{}: this is {refusal}", self.name)))
    }

    /// Runs a parser over the whole text.
    pub(crate) fn parse<'a, T>(
        &'a self,
        parser: impl FnOnce(Scanner<'a>) -> Parsed<T>,
    ) -> Result<T> {
        parser(self.scanner()?).map_err(|error| self.error(&error))
    }

    pub(crate) fn error(&self, error: &SyntaxError) -> Error {
        if !self.has_places {
            return Error::input(format!("{}: {}", self.name, error.message));
        }
        Error::input_at(&self.name, self.line_and_column(error.offset), &error.message)
    }

    /// The line that has a byte offset, counted from 1.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Turns a byte offset into `file:line:column`.
    pub(crate) fn place(&self, offset: usize) -> String {
        let (line, column) = self.line_and_column(offset);
        format!("{}:{line}:{column}", self.name)
    }

    /// The place of a byte offset, with the column counted in characters.
    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let last = self.last_place.get();
        let offset = self.text.floor_char_boundary(offset);
        let between = &self.text[offset.min(last.offset)..offset.max(last.offset)];
        let step =
            |from: usize, by: usize| if offset < last.offset { from - by } else { from + by };
        let (line, column) = match between.matches('\n').count() {
            0 => (last.line, step(last.column, between.chars().count())),
            lines => {
                let before = self.text[..offset].chars().rev().take_while(|&c| c != '\n');
                (step(last.line, lines), before.count() + 1)
            }
        };
        self.last_place.set(Place { offset, line, column });
        (line, column)
    }
}

/// Opens a file, or standard input for `-`. Returns its name for messages, a reader, and its size
/// in bytes, which is 0 if it is not known.
pub fn reader(path: &Path) -> Result<(String, Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock()), 0));
    }
    let name = printable(&path.to_string_lossy());
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((name, Box::new(file), size))
}

pub fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"))
}

fn too_large(name: &str) -> Error {
    Error::TooLarge(format!("{name}: the input is larger than the limit of 1 GiB"))
}
