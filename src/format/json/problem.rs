//! The JSON problem.

use std::collections::HashSet;

use serde::Serialize;

use super::Pairs;
use super::object::{self, Field, Object};
use crate::board::{Direction, Line, Problem, Square};
use crate::format::Entry;
use crate::format::entry::{FROM_0, read_pairs};
use crate::text::{Parsed, Scanner, bail};

/// A problem for writing.
#[derive(Serialize)]
pub struct ProblemJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    queens: Option<Pairs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Pairs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excluded_sums: Option<Vec<isize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excluded_differences: Option<Vec<isize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    add: Option<usize>,
}

impl<'a> ProblemJson<'a> {
    /// Without the keys that are at their defaults.
    pub fn new(problem: &'a Problem) -> Self {
        Self::with_keys(problem, false)
    }

    pub fn unnamed(self) -> Self {
        Self { name: None, ..self }
    }

    pub fn with_keys(problem: &'a Problem, all: bool) -> Self {
        let squares =
            |squares: &'a [Square]| (all || !squares.is_empty()).then_some(Pairs(squares));
        let excluded = |direction| {
            let lines = problem.excluded().iter().filter(|line| line.direction() == direction);
            Some(lines.map(|line| line.number()).collect::<Vec<_>>())
                .filter(|numbers| all || !numbers.is_empty())
        };
        Self {
            name: problem.name(),
            n: problem.n(),
            queens: squares(problem.queens()),
            blocked: squares(problem.blocked()),
            excluded_sums: excluded(Direction::Sum),
            excluded_differences: excluded(Direction::Difference),
            add: Some(problem.to_add()).filter(|&add| all || add != problem.open_rows()),
        }
    }
}

/// Reads a text that is one problem and nothing else.
pub fn read_one(mut text: Scanner<'_>) -> Parsed<Entry> {
    let entry = entry(object::read(&mut text)?)?;
    text.expect_end("nothing after the problem")?;
    Ok(entry)
}

pub(super) fn entry(object: Object<'_>) -> Parsed<Entry> {
    let mut entry = Entry::new(0, object.start);
    let mut seen = HashSet::new();
    for field in &object.fields {
        if !seen.insert(field.key.as_str()) {
            bail!(field.key_offset, "the key {:?} is given twice", field.key);
        }
        read_field(&mut entry, field)?;
    }
    if !seen.contains("n") {
        bail!(object.start, "expected the key \"n\", the board size, found none");
    }
    Ok(entry)
}

fn read_field(entry: &mut Entry, field: &Field<'_>) -> Parsed<()> {
    let mut value = field.value;
    match field.key.as_str() {
        "n" => entry.draft.n = value.integer("a board size")?,
        "name" => entry.draft.name = field.parse("a name in quotes")?,
        "add" | "queens" | "blocked" | "excluded_sums" | "excluded_differences"
            if value.rest() == "null" => {}
        "add" => entry.draft.add = Some(value.integer("the number of queens to add")?),
        "queens" => read_squares(value, |square, offset| entry.queen(square, offset))?,
        "blocked" => read_squares(value, |square, offset| entry.block(square, offset))?,
        "excluded_sums" => {
            read_lines(entry, value, |text| text.integer("a sum, 0 or more").map(Line::Sum))?
        }
        "excluded_differences" => {
            read_lines(entry, value, |text| text.integer("a difference").map(Line::Difference))?;
        }
        key => {
            let known = "name, n, queens, blocked, excluded_sums, excluded_differences or add";
            bail!(field.key_offset, "unknown key {key:?}: expected {known}");
        }
    }
    Ok(())
}

pub(super) fn read_squares(mut text: Scanner<'_>, each: impl FnMut(Square, usize)) -> Parsed<()> {
    read_pairs(&mut text, FROM_0, each)
}

fn read_lines(
    entry: &mut Entry,
    mut text: Scanner<'_>,
    line: fn(&mut Scanner<'_>) -> Parsed<Line>,
) -> Parsed<()> {
    text.list(["[", "]"], |text| {
        let offset = text.token_start();
        entry.exclude(line(text)?, offset);
        Ok(())
    })
}
