//! Reads an assignment: a name, its indices and a value, in any punctuation. These all say that
//! square 1,2 has a queen:
//!
//! ```text
//! x[1,2] = 1      x_1_2  1.0      (define-fun x_1_2 () Bool true)
//! queen(1,2)      R1C2            row 1, column 2
//! ```
//!
//! With one index, as in `q[1] = 2`, the value is a column. With no value, as in `b4`, the name is
//! a chess square.

use std::ops::Range;

use itertools::Itertools;

use super::token::{Kind, Token, Tokens, is_letter};
use super::words::{COLUMN_NAMES, Label, ROW_NAMES, VALUE_NAMES, is_one_of};
use super::written::{Form, Notation, Written};

/// A MIP solver's 1 may be off by so much.
const TOLERANCE: f64 = 1e-5;
/// The most words and marks between a row and its column, as in `Row 1: the queen is in column 2`.
const FILLERS: usize = 7;

struct Value {
    number: i64,
    is_truth: bool,
}

/// Reads the term that starts with `word`, and moves `tokens` past it. `before` is the token that
/// comes before `word`.
pub fn read<'a>(
    word: &Token<'a>,
    before: Option<Token<'a>>,
    tokens: &mut Tokens<'a>,
) -> Option<Written<'a>> {
    let mut ahead = *tokens;
    let term = named_square(word, &mut ahead).or_else(|| {
        ahead = *tokens;
        assignment(word, before, &mut ahead)
    })?;
    *tokens = ahead;
    Some(term)
}

fn assignment<'a>(
    word: &Token<'a>,
    before: Option<Token<'a>>,
    tokens: &mut Tokens<'a>,
) -> Option<Written<'a>> {
    let (name, mut indices) = split(word.text)?;
    let in_word = indices.len();
    let is_call = tokens.text.rest().starts_with('(');
    while let Some(more) = more_indices(tokens) {
        indices.extend(more);
    }
    if indices.is_empty() {
        return None;
    }

    let is_negated = before
        .is_some_and(|sign| sign.is(&["not", "~", "!", "¬"]) || sign.is(&["-"]) && !word.is_spaced);
    let is_declared = before.is_some_and(|before| before.is(&["fun", "("]));
    let value = bound_value(tokens).or_else(|| unbound_value(tokens, is_declared));
    let is_atom = is_call && name.starts_with(['q', 'Q']) || word.text.starts_with(['R', 'r']);
    let squares = Form::Squares(if is_atom { Notation::Atom } else { Notation::Pair });
    let is_valued = value.is_some();
    let (form, numbers) = match (&indices[..], value) {
        (&[row, col], None) => (squares, vec![row, col, i64::from(!is_negated)]),
        (&[row, col], Some(value)) => (squares, vec![row, col, value.number]),
        (&[index], Some(Value { number, is_truth })) => {
            (if is_truth { Form::Truths } else { Form::Values }, vec![index, number])
        }
        (&[rank], None) if in_word == 1 => return chess_square(word, rank),
        // `List(1, 3, 0, 2)` is a list after a word.
        ([_, _, _, ..], None) if !is_call || is_list_name(name) => return None,
        ([_], None) if !is_call => return None,
        _ => (Form::Facts, vec![indices[0]]),
    };
    let extent = word.offset..tokens.text.offset();
    Some(Written {
        name,
        label: Label::of(name),
        is_valued: is_valued && form != Form::Facts,
        ..Written::new(form, numbers, extent)
    })
}

fn is_list_name(name: &str) -> bool {
    ["c", "q"].contains(&name) || name.len() > 2 && Label::of(name) == Label::Plain
}

/// Splits an identifier into its name and its indices: `x_1_2` and `x1y2` are both `x` with 1
/// and 2.
fn split(word: &str) -> Option<(&str, Vec<i64>)> {
    let (name, rest) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let is_identifier = !rest.ends_with(is_letter) && !word.contains(['-', '.', '/', '@', '\\']);
    let has_joints = rest.split(|c: char| !is_letter(c)).all(|letters| letters.len() <= 3);
    let digits = rest.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let indices = digits.map(str::parse).try_collect().ok()?;
    (is_identifier && has_joints).then_some((name.trim_end_matches('_'), indices))
}

/// Reads the indices that come right after a name, as in `[1]`, `(1,2)`, `[(1, 2)]` or `#1`.
fn more_indices(tokens: &mut Tokens<'_>) -> Option<Vec<i64>> {
    let mut ahead = *tokens;
    let first = ahead.next().filter(|token| !token.is_spaced)?;
    let mut indices = Vec::new();
    if first.is(&["#", "$", "."]) {
        indices.push(ahead.next().filter(|token| !token.is_spaced)?.number()?);
    } else if first.is(&["(", "["]) {
        let is_tuple = first.is(&["["]) && ahead.eat(&["("]);
        while let Some(index) = ahead.number() {
            indices.push(index);
            ahead.eat(&[","]);
            ahead.eat(&["_"]);
        }
        for _ in 0..=usize::from(is_tuple) {
            ahead.next().filter(|token| token.kind == Kind::Close && !indices.is_empty())?;
        }
    } else {
        return None;
    }
    *tokens = ahead;
    Some(indices)
}

/// Reads `b4` or `Qb4`. `Q1` is the name of a queen.
fn chess_square<'a>(word: &Token<'a>, rank: i64) -> Option<Written<'a>> {
    let letters = word.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let letter: char = letters.strip_prefix('Q').unwrap_or(letters).parse().ok()?;
    let file = letter.to_digit(36)?.checked_sub(10)?;
    let numbers = vec![file.into(), rank, 1];
    Some(Written::new(Form::Squares(Notation::Chess), numbers, extent(word)))
}

fn extent(word: &Token<'_>) -> Range<usize> {
    word.offset..word.offset + word.text.len()
}

/// Reads a value after `=` or `:`. In `Q1: 0,1` there is none, as the name labels a square.
fn bound_value(tokens: &mut Tokens<'_>) -> Option<Value> {
    let mut ahead = *tokens;
    ahead.next().filter(|token| token.kind == Kind::Binder || token.is(&["is", "=="]))?;
    let value = value(&mut ahead)?;
    let mut beyond = ahead;
    beyond.eat(&[","]);
    if beyond.number().is_some() {
        return None;
    }
    *tokens = ahead;
    Some(value)
}

/// The value that follows a square in brackets, as in `{(0, 1): True}`.
pub fn value_of_square(tokens: &mut Tokens<'_>) -> Option<i64> {
    Some(bound_value(tokens)?.number)
}

/// Reads a value with no sign before it. SMT-LIB has one after the name that `is_declared`, and a
/// MIP solver's table has one in the next column. Any further columns are bounds and costs.
fn unbound_value(tokens: &mut Tokens<'_>, is_declared: bool) -> Option<Value> {
    let mut ahead = *tokens;
    if is_declared && ahead.eat(&["("]) {
        ahead.next().filter(|token| token.is(&[")"]))?;
        ahead.next().filter(|sort| sort.kind == Kind::Word)?;
        ahead.eat(&["\n"]);
    }
    ahead.eat(&["*", ",", ";", "|"]);
    let value = value(&mut ahead)?;
    if !is_declared || !ahead.peek().is_some_and(|token| token.is(&[")"])) {
        let is_column = |token: &Token<'_>| match token.kind {
            Kind::Mark | Kind::Number(_) | Kind::Figure => true,
            _ => token.is(&["-"]),
        };
        while ahead.next_if(is_column).is_some() {}
        if ahead.eat(&["("]) && ahead.eat(&["obj"]) {
            ahead.nth(2);
        }
        if ahead.peek().is_some_and(|token| token.kind != Kind::LineEnd) {
            return None;
        }
    }
    *tokens = ahead;
    Some(value)
}

fn value(tokens: &mut Tokens<'_>) -> Option<Value> {
    let token = tokens.next()?;
    let is_truth = token.truth().is_some();
    let rounded = || {
        let own: f64 = token.text.parse().ok().filter(|_| token.kind == Kind::Figure)?;
        ((own - own.round()).abs() < TOLERANCE).then_some(own.round() as i64)
    };
    let number = token.number().or(token.truth()).or_else(rounded)?;
    Some(Value { number, is_truth })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Row,
    Column,
    X,
    Y,
    /// `Queen 1` stands in row 1, if only its column is given.
    Queen,
}

/// Reads `row 0, column 1`, `{"col": 1, "row": 0}`, `x=0 y=1` or `Queen 1: column 2`.
fn named_square<'a>(word: &Token<'a>, tokens: &mut Tokens<'a>) -> Option<Written<'a>> {
    let first = coordinate(word, tokens)?;
    let mut second = None;
    for _ in 0..=FILLERS {
        let token = tokens.next()?;
        if token.is(&[","]) {
            tokens.eat(&["\n"]);
        }
        let mut ahead = *tokens;
        second = coordinate(&token, &mut ahead).filter(|&(axis, _)| axis != Axis::Queen);
        if second.is_some() {
            *tokens = ahead;
            break;
        }
        if !matches!(token.kind, Kind::Word | Kind::Mark | Kind::Binder) {
            return None;
        }
    }

    let (form, mut numbers) = match (first, second?) {
        ((Axis::Row, row), (Axis::Column, col)) | ((Axis::Column, col), (Axis::Row, row)) => {
            (Form::Squares(Notation::Pair), vec![row, col])
        }
        ((Axis::X, x), (Axis::Y, y)) | ((Axis::Y, y), (Axis::X, x)) => {
            (Form::Squares(Notation::Axes), vec![x, y])
        }
        ((Axis::Queen, row), (Axis::Column, col)) if !has_row_next(*tokens) => {
            (Form::Values, vec![row, col])
        }
        _ => return None,
    };
    let mut is_valued = false;
    if form != Form::Values {
        let value = keyed_value(tokens).or_else(|| value_of_square(tokens));
        is_valued = value.is_some();
        numbers.push(value.unwrap_or(1));
    }
    Some(Written { is_valued, ..Written::new(form, numbers, word.offset..tokens.text.offset()) })
}

fn has_row_next(tokens: Tokens<'_>) -> bool {
    let line = tokens.take_while(|token| token.kind != Kind::LineEnd);
    line.take(3).any(|token| token.is(ROW_NAMES))
}

/// Reads `row 1`, `"row": 1` or `row1`.
fn coordinate(word: &Token<'_>, tokens: &mut Tokens<'_>) -> Option<(Axis, i64)> {
    let name = word.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let axis = match name {
        _ if word.kind != Kind::Word => return None,
        "x" | "X" => Axis::X,
        "y" | "Y" => Axis::Y,
        _ if name.ends_with(['s', 'S', '_']) => return None,
        _ if is_one_of(name, ROW_NAMES) => Axis::Row,
        _ if is_one_of(name, COLUMN_NAMES) => Axis::Column,
        _ if name.eq_ignore_ascii_case("queen") => Axis::Queen,
        _ => return None,
    };
    if let Ok(number) = word.text[name.len()..].parse() {
        // `c1` is a chess square, and `row1 = 2` is an assignment.
        let is_assigned = tokens.peek().is_some_and(|token| token.kind == Kind::Binder);
        return (name.len() > 1 && !is_assigned).then_some((axis, number));
    }
    tokens.eat(&["=", ":", "#", "=>"]);
    Some((axis, tokens.number()?))
}

/// Reads the `, "value": 0` of an object that has a row and a column.
fn keyed_value(tokens: &mut Tokens<'_>) -> Option<i64> {
    let mut ahead = *tokens;
    if ahead.eat(&[","]) {
        ahead.eat(&["\n"]);
    }
    ahead.next().filter(|key| is_one_of(key.text, VALUE_NAMES))?;
    ahead.next().filter(|binder| binder.kind == Kind::Binder)?;
    let value = value(&mut ahead)?.number;
    *tokens = ahead;
    Some(value)
}
