//! The JSON problem.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::Pairs;
use super::object::{self, Field, Object};
use crate::board::{Board, Direction, Line, Problem, ProblemBuilder, Rule, Shape, Square};
use crate::format::entry::{FROM_0, read_pairs};
use crate::format::{Entry, regions};
use crate::text::{Parsed, Scanner, bail};

/// The keys of a board, of which a classic one has only `n`.
#[derive(Serialize)]
pub struct BoardJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    regions: Vec<String>,
}

impl BoardJson {
    pub fn new(board: &Board) -> Self {
        let (Shape { height, width }, is_square) = (board.shape, board.shape.is_square());
        Self {
            n: is_square.then_some(height),
            height: (!is_square).then_some(height),
            width: (!is_square).then_some(width),
            rule: (board.rule() != board.default_rule()).then(|| board.rule().to_string()),
            regions: board.regions.iter().map(String::from_iter).collect(),
        }
    }
}

/// A problem for writing.
#[derive(Serialize)]
pub struct ProblemJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    board: BoardJson,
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
            board: BoardJson::new(problem.board()),
            queens: squares(problem.queens()),
            blocked: squares(problem.blocked()),
            excluded_sums: excluded(Direction::Sum),
            excluded_differences: excluded(Direction::Difference),
            add: Some(problem.to_add()).filter(|&add| all || add != problem.to_fill()),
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
    let Some(board) = read_board(&object)? else {
        bail!(object.start, "expected the key \"n\", the board size, found none");
    };
    entry.draft.board = board;
    Ok(entry)
}

/// `None` if no key gives a shape.
pub(super) fn read_board(object: &Object<'_>) -> Parsed<Option<Board>> {
    let given = |key| object.get(key).filter(|field| field.value.rest() != "null");
    let side = |key| given(key).map(|field| { field.value }.integer("a board size")).transpose();
    let mut boards = Vec::new();
    if let Some(field) = given("regions") {
        boards.push(read_regions(field)?.board);
    }
    boards.extend(side("n")?.map(|n| Problem::builder(n).board));
    match (side("height")?, side("width")?) {
        (Some(height), Some(width)) => {
            boards.push(Problem::rectangle(Shape { height, width }).board)
        }
        (None, None) => {}
        _ => bail!(object.start, "expected both \"height\" and \"width\", found one"),
    }
    let mut boards = boards.into_iter();
    let Some(mut board) = boards.next() else { return Ok(None) };
    if let Some(other) = boards.find(|other| other.shape != board.shape && board.validate().is_ok())
    {
        bail!(object.start, "the keys give two shapes, {} and {}", board.shape, other.shape);
    } else if let Some(field) = given("rule") {
        let (name, known) =
            (field.parse::<String>("a rule in quotes")?, Rule::ALL.iter().join(", "));
        board.rule =
            Rule::ALL.into_iter().find(|rule| name.eq_ignore_ascii_case(&rule.to_string()));
        if board.rule.is_none() {
            bail!(field.value.offset(), "unknown rule {name:?}: expected one of {known}");
        }
    }
    Ok(Some(board))
}

/// A string for each row, or a list of names or numbers.
fn read_regions(field: &Field<'_>) -> Parsed<ProblemBuilder> {
    let strings =
        field.parse::<Vec<String>>("for each row a string, or a list of names or whole numbers");
    strings.map(Problem::with_regions).or_else(|error| {
        let name = |cell: &Value| {
            cell.as_str().map(str::to_owned).or(cell.as_u64().map(|number| number.to_string()))
        };
        let rows = field.parse::<Vec<Vec<Value>>>("").ok();
        let names: Option<Vec<Vec<String>>> =
            rows.and_then(|rows| rows.iter().map(|row| row.iter().map(name).collect()).collect());
        Ok(regions::named(&names.ok_or(error)?))
    })
}

fn read_field(entry: &mut Entry, field: &Field<'_>) -> Parsed<()> {
    let mut value = field.value;
    match field.key.as_str() {
        "n" | "height" | "width" | "rule" | "regions" => {}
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
            let known = "name, n, height, width, rule, regions, queens, blocked, excluded_sums, excluded_differences or add";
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
