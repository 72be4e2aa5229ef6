//! The cursor that every hand-written parser reads with. A [`Scanner`] knows its offset in the
//! source, so any error can point at its place. It is `Copy`, so a parser looks ahead by reading
//! from a copy: `{ line }.eat("#")` tests for a `#` and leaves `line` as it was.

use std::fmt::Display;
use std::iter;
use std::ops::Range;

/// What is wrong with a text, and the byte offset in the source at which it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

impl SyntaxError {
    pub fn new(offset: usize, message: impl Display) -> Self {
        Self { offset, message: message.to_string() }
    }
}

/// Returns a [`SyntaxError`] at an offset, with a formatted message.
macro_rules! bail {
    ($offset:expr, $($message:tt)+) => {
        return Err($crate::text::SyntaxError::new($offset, format_args!($($message)+)))
    };
}
pub(crate) use bail;

pub(crate) type Parsed<T> = Result<T, SyntaxError>;

/// A stretch of a source that is read from the front. The methods that read a token, such as
/// `peek`, `eat`, `word` and `integer`, skip white space and comments first. The `take` methods and
/// `line` do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scanner<'a> {
    rest: &'a str,
    /// The offset in the source of the end of `rest`.
    end: usize,
    /// The strings that start a comment, which runs to the end of its line.
    comment_marks: &'static [&'static str],
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, end: text.len(), comment_marks: &[] }
    }

    /// A copy that skips, like white space, any comment that starts with one of `comment_marks`.
    pub fn with_comments(self, comment_marks: &'static [&'static str]) -> Self {
        Self { comment_marks, ..self }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    /// Where the rest stands in the source.
    pub fn extent(&self) -> Range<usize> {
        self.offset()..self.end
    }

    /// A scanner for as much of the rest as lies within `extent` of the source.
    pub fn within(&self, extent: Range<usize>) -> Self {
        let start = extent.start.clamp(self.offset(), self.end);
        let end = extent.end.clamp(start, self.end);
        Self { rest: &self.rest[start - self.offset()..end - self.offset()], end, ..*self }
    }

    /// Moves on to an offset in the source, unless it is already past it.
    pub fn skip_to(&mut self, offset: usize) {
        *self = self.within(offset..self.end);
    }

    /// Splits off the next `bytes` bytes.
    pub fn take(&mut self, bytes: usize) -> Self {
        let (head, tail) = self.rest.split_at(bytes);
        self.rest = tail;
        Self { rest: head, end: self.offset(), ..*self }
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Self {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// A scanner for `part`, which must be a slice of what is left.
    pub fn part(&self, part: &'a str) -> Self {
        let start = part.as_ptr().addr() - self.rest.as_ptr().addr();
        Self { rest: part, end: self.offset() + start + part.len(), ..*self }
    }

    /// Splits off the rest of this line, and moves past its end.
    pub fn line(&mut self) -> Option<Self> {
        if self.rest.is_empty() {
            return None;
        }
        let line = self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        self.take(self.rest.len().min(1));
        Some(line)
    }

    pub fn lines(mut self) -> impl Iterator<Item = Self> + Clone {
        iter::from_fn(move || self.line())
    }

    /// Moves to the next token, and gives its offset.
    #[inline(always)]
    pub fn token_start(&mut self) -> usize {
        // This is a fast path for long lists of numbers. Most tokens come after one space at most,
        // and start with a character that no comment does.
        self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        if !matches!(self.rest.as_bytes().first(), Some(b'0'..=b'9' | b',' | b'[' | b']')) {
            self.skip_space_and_comments();
        }
        self.offset()
    }

    fn skip_space_and_comments(&mut self) {
        self.rest = self.rest.trim_start();
        while self.comment_marks.iter().any(|mark| self.rest.starts_with(mark)) {
            self.line();
            self.rest = self.rest.trim_start();
        }
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<char> {
        self.token_start();
        self.rest.chars().next()
    }

    pub fn is_done(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Moves past the next character if it is one of `choices`.
    #[inline]
    pub fn eat(&mut self, choices: &str) -> bool {
        let found = self.peek().filter(|&c| choices.chars().any(|choice| choice == c));
        found.map(|c| self.take(c.len_utf8())).is_some()
    }

    #[inline]
    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(format_args!("`{symbol}`"))) }
    }

    pub fn expect_end(&mut self, what: &str) -> Parsed<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Moves past the next word if it is `word`, in either letter case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word().eq_ignore_ascii_case(word);
        if found {
            *self = ahead;
        }
        found
    }

    /// The next run of letters, digits and underscores, which may be empty.
    pub fn word(&mut self) -> &'a str {
        self.token_start();
        self.take_while(|c| c.is_alphanumeric() || c == '_').rest
    }

    /// Reads a whole number that fits in `T`. If there is none, the error says that `what` was
    /// expected.
    #[inline(always)]
    pub fn integer<T: TryFrom<i128>>(&mut self, what: impl Display) -> Parsed<T> {
        self.token_start();
        // This is a fast path, as nearly every number is a few digits and then a separator. 18
        // digits cannot overflow.
        let bytes = self.rest.as_bytes();
        let mut length = 0;
        let mut value = 0_u64;
        while let Some(digit @ b'0'..=b'9') = bytes.get(length).filter(|_| length < 18) {
            length += 1;
            value = 10 * value + u64::from(digit - b'0');
        }
        if length > 0
            && matches!(bytes.get(length), None | Some(b' ' | b',' | b']' | b'\n'))
            && let Ok(value) = T::try_from(value.into())
        {
            self.rest = &self.rest[length..];
            return Ok(value);
        }
        self.any_integer(what)
    }

    #[cold]
    fn any_integer<T: TryFrom<i128>>(&mut self, what: impl Display) -> Parsed<T> {
        let unsigned = self.rest.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(self.rest);
        let sign =
            if unsigned.len() < self.rest.len() && !self.rest.starts_with('+') { -1 } else { 1 };
        let number =
            whole_number(unsigned).filter(|(_, after)| !after.starts_with(char::is_alphanumeric));
        let (value, after) = number
            .and_then(|(magnitude, after)| {
                Some((T::try_from(sign * i128::from(magnitude)).ok()?, after))
            })
            .ok_or_else(|| self.expected(what))?;
        self.rest = after;
        Ok(value)
    }

    /// Reads `open item, item, ... close`. The list may be empty and may end with a comma.
    pub fn list(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        self.expect(open)?;
        while !self.eat(close) {
            item(self)?;
            if !self.eat(",;") && self.peek() != close.chars().next() {
                return Err(self.expected(format_args!("`,` or `{close}`")));
            }
        }
        Ok(())
    }

    /// Makes the error "expected `what`, found ...", which points at the next token and quotes it.
    #[cold]
    pub fn expected(&self, what: impl Display) -> SyntaxError {
        let mut ahead = *self;
        let ends_token = |c: char| c.is_whitespace() || ",;:()[]{}".contains(c);
        // If no token is left, the error points at the end of the last one, and not past the blank
        // lines after it.
        let Some(first) = ahead.peek() else {
            return SyntaxError::new(self.offset(), format!("expected {what}, found nothing more"));
        };
        let token = ahead.rest.chars().take_while(|&c| !ends_token(c)).take(40);
        let found =
            super::printable(&if ends_token(first) { first.to_string() } else { token.collect() });
        SyntaxError::new(ahead.offset(), format!("expected {what}, found `{found}`"))
    }
}

/// The whole number that a cell is, however a spreadsheet writes it. It may end with a full stop.
pub(crate) fn number(cell: &str) -> Option<i64> {
    let is_numeral =
        cell.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-+−".contains(c));
    let mut text = Scanner::new(Some(cell).filter(|_| is_numeral)?);
    text.integer("").ok().filter(|_| ["", "."].contains(&text.rest()))
}

/// Reads the unsigned whole number at the start of `text`, and returns it with what follows.
/// Spreadsheets write 40 as `40.0` or `4.00E+01`, so those are accepted. `4.000` is not, as it
/// could as well be four thousand.
#[inline]
fn whole_number(text: &str) -> Option<(u64, &str)> {
    let digits = |from: usize| text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
    let whole = digits(0);
    let fraction = if text[whole..].starts_with('.') { digits(whole + 1) } else { 0 };
    let mut end = if fraction > 0 { whole + 1 + fraction } else { whole };
    if text[end..].starts_with(['e', 'E']) {
        end += 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        end += digits(end);
    } else if fraction == 0 {
        return Some((text[..whole].parse().ok()?, &text[whole..]));
    } else if fraction == 3 {
        return None;
    }
    let value =
        text[..end].parse::<f64>().ok().filter(|value| value.fract() == 0.0 && *value < 1e15)?;
    Some((value as u64, &text[end..]))
}
