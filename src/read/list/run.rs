//! Reads a run of numbers, and finds its groups by its punctuation.
//!
//! A run is cut at its widest kind of gap, if that gives groups of one size. So `0,1 1,3` and
//! `0 1; 1 3` are two pairs, `1/2, 2/4` is two assignments, and `1, 3, 0, 2` is one list.

use std::iter::repeat_n;
use std::ops::Range;

use itertools::Itertools;

use super::token::{Kind, Token, Tokens};
use super::written::{BLANK, Bond, Form, Written};
use crate::text::{Parsed, bail};

/// A line with more lists than this is read as several, so that they are not all held at once.
pub const MAX_PARTS: usize = 1 << 12;

/// What stands between two numbers, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Binder,
    Comma,
    Space,
    CommaAndSpace,
    Semicolon,
}

pub struct Run<'a> {
    pub numbers: Vec<i64>,
    gaps: Vec<Gap>,
    pub first: Token<'a>,
    /// The first binder, such as `:`, or an empty text.
    binder: &'a str,
    /// The digits of each number after the first, if they are all equally many.
    digits: Option<usize>,
    has_truths: bool,
    padding: u16,
    pub extent: Range<usize>,
}

/// Whether a run starts with `token`, which `rest` follows.
pub fn starts(token: &Token<'_>, mut rest: Tokens<'_>) -> bool {
    if token.number().is_some() {
        return true;
    }
    if blanks(token, rest) != Some(1) {
        return false;
    }

    // One dash or star before a list is a bullet, and one `x` is its name.
    let mut count = usize::from(!token.is(&["-", "*", "x"]));
    while let Some(next) = rest.next().filter(|_| count < 64) {
        match blanks(&next, rest) {
            Some(_) => count += 1,
            None if next.is(&[","]) => {}
            None => return count > 0 && next.number().is_some(),
        }
    }
    false
}

/// How many empty rows `token` stands for, if it is a placeholder.
fn blanks(token: &Token<'_>, rest: Tokens<'_>) -> Option<usize> {
    let stands_alone = rest.text.rest().chars().next().is_none_or(|c| !c.is_alphanumeric());
    match token.kind {
        Kind::Word => {
            let is_name = || rest.peek().is_some_and(|next| next.is(&["=", ":"]));
            (token.is(&["none", "null", "nil", "nan", "x"]) && !is_name()).then_some(1)
        }
        Kind::Mark if token.text.starts_with(['.', '_', '?']) => {
            Some(token.text.len()).filter(|_| stands_alone)
        }
        Kind::Mark | Kind::Binder => (token.is(&["-", "*"]) && stands_alone).then_some(1),
        _ => None,
    }
}

impl<'a> Run<'a> {
    /// Reads as much of a run as comes next. In brackets, it goes on over line ends.
    pub fn read(tokens: &mut Tokens<'a>, is_bracketed: bool) -> Option<Self> {
        let first = tokens.peek()?;
        let mut run = Self {
            numbers: Vec::new(),
            gaps: Vec::new(),
            first,
            binder: "",
            digits: None,
            has_truths: false,
            padding: 0,
            extent: first.offset..first.offset,
        };
        let mut ahead = *tokens;
        let mut gap = Gap::Space;
        let mut separators = 0_usize;
        let mut binder = "";
        while let Some(token) = ahead.next() {
            let is_dash =
                token.is(&["-"]) && ahead.peek().is_some_and(|next| next.number().is_some());
            let entry = value(&token, &mut ahead, is_bracketed).map(|value| (value, 1));
            let entry =
                entry.or_else(|| Some((BLANK, blanks(&token, ahead).filter(|_| !is_dash)?)));
            if let Some((value, count)) = entry {
                if gap == Gap::Comma && token.is_spaced {
                    gap = Gap::CommaAndSpace;
                }
                run.push(BLANK, gap, separators.saturating_sub(1) * usize::from(!run.is_empty()));
                run.push(value, gap, count);
                run.note(&token, binder);
                run.extent.end = ahead.text.offset();
                *tokens = ahead;
                gap = Gap::Space;
                separators = 0;
                binder = "";
                continue;
            }
            match token.text {
                ";" | "|" if !is_bracketed && run.numbers.len() >= MAX_PARTS => break,
                "," => (gap, separators) = (Gap::Comma, separators + 1),
                ";" | "|" | "│" => (gap, separators) = (Gap::Semicolon, separators + 1),
                "\n" if is_bracketed => {}
                _ if token.kind == Kind::Binder && !run.is_empty() => {
                    gap = Gap::Binder;
                    binder = token.text;
                }
                _ => break,
            }
        }
        run.padding = separators.try_into().unwrap_or(0);
        Some(run).filter(|run| !run.is_empty())
    }

    fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    fn push(&mut self, value: i64, gap: Gap, count: usize) {
        let gaps = if self.is_empty() { count.saturating_sub(1) } else { count };
        self.gaps.extend(repeat_n(gap, gaps));
        self.numbers.extend(repeat_n(value, count));
    }

    /// Keeps what the text of the last entry says beyond its value.
    fn note(&mut self, token: &Token<'a>, binder: &'a str) {
        self.has_truths |= token.truth().is_some();
        if self.binder.is_empty() {
            self.binder = binder;
        }
        let digits = Some(token.text.trim_end_matches('.'));
        let digits =
            digits.filter(|text| text.bytes().all(|byte| byte.is_ascii_digit())).map(str::len);
        if self.numbers.len() <= 2 || self.digits == digits {
            self.digits = digits;
        } else {
            self.digits = None;
        }
    }

    /// Removes the number of a numbered line, as in `1: 2 4 1 3` or `1. 0,1`.
    pub fn drop_serial(&mut self, is_digits: impl Fn(usize) -> bool) {
        let has_list = self.numbers.len() > 2 || self.digits.is_some_and(is_digits);
        let has_colon = self.binder == ":"
            && self.gaps.iter().positions(|&gap| gap == Gap::Binder).eq([0])
            && has_list;
        let has_stop = self.first.text.ends_with('.') && self.gaps.first() == Some(&Gap::Space);
        // NumPy ends every number with a full stop, so its last one does not have the same length.
        let is_numpy = self.extent.len() >= 3 * self.numbers.len() - 1 && self.is_binary();
        if has_colon || has_stop && !is_numpy {
            self.numbers.remove(0);
            self.gaps.remove(0);
            self.first.text = "";
        }
    }

    fn is_binary(&self) -> bool {
        self.numbers.iter().all(|&number| number == 0 || number == 1)
    }

    /// Whether it is two numbers and a binder, which may be a time, a ratio or a step: `12:30`.
    pub fn is_bound_pair(&self) -> bool {
        self.gaps == [Gap::Binder]
    }

    /// Whether it is two numbers that are not written as one square, as `0,1` is.
    pub fn is_loose_pair(&self) -> bool {
        self.gaps.len() == 1 && self.gaps[0] != Gap::Comma
    }

    /// The lists of a run whose numbers are each a whole list of single digits, such as `1302`.
    pub fn digit_lists(&self, is_digits: impl Fn(usize) -> bool) -> Option<Vec<Written<'a>>> {
        let length = self.digits.filter(|&length| is_digits(length))?;
        let first = self.first.text.trim_end_matches('.');
        let are_alike = first.is_empty() || first.len() == length;
        if !are_alike
            || self.numbers.len() > MAX_PARTS
            || self.numbers.iter().any(|&number| number < 0)
        {
            return None;
        }
        let list = |number: &i64| {
            let digits = (0..length as u32).rev().map(|place| number / 10_i64.pow(place) % 10);
            Written::new(Form::List(Bond::Line), digits.collect(), self.extent.clone())
        };
        Some(self.numbers.iter().map(list).collect())
    }

    /// Its lists, pairs or assignments.
    pub fn into_written(self, bond: Bond) -> Parsed<Vec<Written<'a>>> {
        let size = self.group_size(bond);
        let is_chain = self.gaps.len() > 1 && self.gaps.iter().all_equal();
        let has_binders = self.gaps.contains(&Gap::Binder) && !is_chain;
        let is_mixed = self.gaps.contains(&Gap::Comma) && self.gaps.contains(&Gap::Space);
        if bond == Bond::Line && is_mixed && size == self.numbers.len() {
            bail!(self.extent.start, "expected pairs, or a list with one kind of separator");
        }
        let is_pairs = size == 2 && !self.numbers.contains(&BLANK);
        let Self { numbers, extent, padding, .. } = self;
        let mut all = if has_binders {
            if size != 2 || self.gaps.iter().step_by(2).any(|&gap| gap != Gap::Binder) {
                bail!(extent.start, "expected a value for each index in these numbers");
            }
            let form = if self.has_truths { Form::Truths } else { Form::Values };
            vec![Written::new(form, numbers, extent)]
        } else if is_pairs && bond != Bond::Braces {
            vec![Written::pairs(numbers.into_iter().tuples(), extent)]
        } else if size == numbers.len() || size == 2 {
            vec![Written::new(Form::List(bond), numbers, extent)]
        } else {
            let list = |list: &[i64]| Written::new(Form::List(bond), list.to_vec(), extent.clone());
            numbers.chunks(size).map(list).collect()
        };
        all[0].padding = padding;
        Ok(all)
    }

    /// How many numbers stand between its widest gaps, or else how many it has in all.
    fn group_size(&self, bond: Bond) -> usize {
        let length = self.numbers.len();
        let Some(&widest) = self.gaps.iter().max() else { return length };
        let size = 1 + self.gaps.iter().take_while(|&&gap| gap != widest).count();
        let is_regular = length.is_multiple_of(size)
            && (1..).zip(&self.gaps).all(|(at, &gap)| (gap == widest) == (at % size == 0));
        // In brackets, and in a longer list, spaces are only layout. So are the bars of a matrix.
        let divides = match widest {
            _ if self.gaps.contains(&Gap::Binder) => true,
            Gap::Semicolon => size == 2 || !self.is_binary(),
            _ => bond == Bond::Line && size == 2,
        };
        if is_regular && size > 1 && divides { size } else { length }
    }
}

/// The number that starts with `token`. In brackets it may be a truth value, or `np.int64(3)`.
fn value(token: &Token<'_>, rest: &mut Tokens<'_>, is_bracketed: bool) -> Option<i64> {
    if token.kind != Kind::Word || !is_bracketed {
        return token.number();
    }
    let mut ahead = *rest;
    let is_call = (token.text.contains("int") || token.text.contains("float")) && ahead.eat(&["("]);
    if is_call
        && let Some(number) = ahead.number()
        && ahead.eat(&[")"])
    {
        *rest = ahead;
        return Some(number);
    }
    token.truth()
}

/// Reads the numbers in the brackets that `open` starts, if the brackets hold nothing else.
pub fn bracketed<'a>(open: &Token<'a>, tokens: &mut Tokens<'a>) -> Parsed<Option<Run<'a>>> {
    let mut ahead = *tokens;
    let Some(mut run) = Run::read(&mut ahead, true) else { return Ok(None) };
    let has_key = ahead.peek().is_some_and(|next| next.kind == Kind::Binder);
    while ahead.eat(&[",", ";", "|", "\n"]) {}
    // Essence ends a list with the range of its indices: `[2, 4, 1, 3; int(1..4)]`.
    if ahead.eat(&["int"]) {
        ahead.nth(2);
    }

    let closer = [")", "]", "}"]["([{".find(open.text).unwrap_or(0)];
    if ahead.eat(&[closer]) {
        run.extent = open.offset..ahead.text.offset();
        run.padding = 0;
        *tokens = ahead;
        return Ok(Some(run));
    }

    // One number may start a remark, as in `(3 ms)`, or be the key of a dictionary of lists.
    let is_remark = run.numbers.len() == 1 && (closer == ")" || has_key);
    match ahead.next() {
        _ if is_remark || run.numbers.iter().all(|&number| number == BLANK) => Ok(None),
        None => bail!(open.offset, "this bracket is never closed"),
        Some(other) => Err(other.unexpected(&format!("a whole number or `{closer}`"))),
    }
}
