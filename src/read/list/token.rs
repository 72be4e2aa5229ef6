//! Cuts free text into tokens. White space and quotes only separate them.

use crate::board::Shape;
use crate::text::{QUOTES, Scanner, SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number, however a spreadsheet writes it.
    Number(i64),
    /// Digits that can be no row and no column: a fraction, a date, a time, a range, or `5ms`.
    Figure,
    /// The size of a board, such as `4x8`.
    Shape(Shape),
    /// A word, an identifier such as `x_1_2`, or a name such as `hw3.txt`.
    Word,
    Open,
    Close,
    /// What joins a name to its value, or a row to its column: `=`, `:`, `->`, `/` or `-`.
    Binder,
    /// Any other punctuation. A run of one character, such as `...`, is one token.
    Mark,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    /// Whether white space comes before it.
    pub is_spaced: bool,
}

impl Token<'_> {
    pub fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether it is one of `texts`, in either letter case.
    pub fn is(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| text.eq_ignore_ascii_case(self.text))
    }

    /// 1 for `true` and 0 for `false`.
    pub fn truth(&self) -> Option<i64> {
        let is_truth = self.kind == Kind::Word && self.is(&["true", "false"]);
        is_truth.then(|| i64::from(self.is(&["true"])))
    }

    /// The error "expected `what`, found" this token.
    pub fn unexpected(&self, what: &str) -> SyntaxError {
        SyntaxError { offset: self.offset, ..Scanner::new(self.text).expected(what) }
    }
}

/// The tokens of a text. It is `Copy`, so a parser looks ahead by reading from a copy.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub text: Scanner<'a>,
    /// Whether a number or a word has just ended, so that a `-` joins it to the next: `1-3`.
    follows_value: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: Scanner<'a>) -> Self {
        Self { text: text.with_comments(&[]), follows_value: false }
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    /// Moves past the next token if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(token)
    }

    /// Moves past the next token if it is one of `texts`.
    pub fn eat(&mut self, texts: &[&str]) -> bool {
        self.next_if(|token| token.is(texts)).is_some()
    }

    pub fn number(&mut self) -> Option<i64> {
        self.next_if(|token| token.number().is_some())?.number()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_space = |c: char| c != '\n' && c.is_whitespace();
        let gap = self.text.take_while(|c| is_space(c) || QUOTES.contains(&c)).rest();
        let is_spaced = gap.contains(is_space);
        let is_glued = self.follows_value && !is_spaced;
        let (kind, length) = first_token(self.text.rest(), is_glued)?;
        self.follows_value = matches!(kind, Kind::Number(_) | Kind::Word | Kind::Close);
        let text = self.text.take(length);
        Some(Token { kind, text: text.rest(), offset: text.offset(), is_spaced })
    }
}

/// The kind and the length of the token with which `text` starts.
fn first_token(text: &str, is_glued: bool) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    let is_sign = "-−".contains(first) && !is_glued && rest.starts_with(is_digit);
    Some(match first {
        '0'..='9' => numeral(text, 0),
        ',' | ';' => (Kind::Mark, 1),
        '\n' => (Kind::LineEnd, 1),
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        _ if is_sign => numeral(text, first.len_utf8()),
        _ if is_letter(first) => (Kind::Word, word_length(text)),
        '-' | '=' | ':' | '|' if let Some(arrow) = arrow(text) => (Kind::Binder, arrow.len()),
        _ => {
            let length = length_of(text, |c| c == first);
            let is_binder = length == first.len_utf8() && "=:/-→↦".contains(first);
            (if is_binder { Kind::Binder } else { Kind::Mark }, length)
        }
    })
}

fn arrow(text: &str) -> Option<&'static str> {
    ["->", "-->", "=>", ":=", "|->"].into_iter().find(|arrow| text.starts_with(arrow))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// A byte that was not text is a letter, so that it stays in its word and is never punctuation.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

fn length_of(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}

/// The length of the word at the start of `text`. The digits of a name such as `blocked-n7-2` or
/// `runs/q2.py` are no data, so all of such a name is one word.
fn word_length(text: &str) -> usize {
    const LONGEST_NAME: usize = 200;
    let is_inside = |c: char| is_letter(c) || is_digit(c) || c == '_';
    let word = length_of(text, is_inside);
    let is_joint = |c: char| "-./@\\".contains(c);
    if !text[word..].starts_with(is_joint) {
        return word;
    }

    let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
    let name = text[..length_of(text, |c| is_inside(c) || is_joint(c))].trim_end_matches(is_joint);
    let words = name.split(|c| !is_letter(c)).filter(|run| !run.is_empty());
    let is_name = name.contains(is_digit)
        && words.clone().count() > 1
        && (name.contains('.') || words.clone().any(|run| run.len() > 2));
    if is_name { name.len().max(word) } else { word }
}

/// The token that starts with digits, after a sign of `sign` bytes.
fn numeral(text: &str, sign: usize) -> (Kind, usize) {
    let digits = sign + length_of(&text[sign..], is_digit);
    let is_plain = text[digits..].chars().next().is_none_or(|c| ",)]}\n".contains(c));
    if !is_plain && let Some(shape) = shape(text) {
        return shape;
    }
    if !is_plain && let Some(length) = date(text) {
        return (Kind::Figure, length);
    }

    let mut after = Scanner::new(text);
    let number = after.integer("").ok();
    let rest = after.rest();
    let goes_on = rest.starts_with(['%', char::REPLACEMENT_CHARACTER])
        || rest.starts_with('.') && rest.trim_start_matches('.').starts_with(is_digit);
    match number.filter(|_| !goes_on) {
        // NumPy writes 1 as `1.`, and a numbered line starts so too.
        Some(number) => {
            let stop = usize::from(rest.starts_with('.') && !rest.starts_with(".."));
            (Kind::Number(number), after.offset() + stop)
        }
        None => (Kind::Figure, sign + figure_length(&text[sign..])),
    }
}

fn figure_length(text: &str) -> usize {
    let length = length_of(text, |c| is_letter(c) || is_digit(c) || ".%".contains(c));
    let has_exponent =
        text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['-', '+']);
    if has_exponent { length + 1 + length_of(&text[length + 1..], is_digit) } else { length }
}

/// Reads `4x8`, `4 x 8` or `4 by 8`.
fn shape(text: &str) -> Option<(Kind, usize)> {
    let (height, rest) = text.split_at(length_of(text, is_digit));
    let signs = ["x", "X", "×", "by", " x ", " X ", " × ", " by "];
    let rest = signs.into_iter().find_map(|sign| rest.strip_prefix(sign))?;
    let (width, rest) = rest.split_at(length_of(rest, is_digit));
    let shape = Shape { height: height.parse().ok()?, width: width.parse().ok()? };
    let is_whole = shape.height > 0 && !rest.starts_with(is_letter);
    is_whole.then_some((Kind::Shape(shape), text.len() - rest.len()))
}

/// The length of a date or a time, such as `2024-03-15`, `1/2/24` or `12:30:05`. `2-4-1` is a list.
fn date(text: &str) -> Option<usize> {
    const LONGEST: usize = "2024-03-15T".len();
    let joint = text.trim_start_matches(is_digit).chars().next().filter(|&c| "-/:".contains(c))?;
    let start = &text[..text.floor_char_boundary(LONGEST)];
    let date = &start[..length_of(start, |c| is_digit(c) || c == joint)];
    let lengths: Vec<usize> = date.split(joint).map(str::len).collect();
    let is_date = match lengths[..] {
        [1 | 2, 2, 2] => true,
        [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4] => joint != ':',
        _ => false,
    };
    is_date.then(|| length_of(text, |c| is_digit(c) || "-/:.+TZ".contains(c)))
}
