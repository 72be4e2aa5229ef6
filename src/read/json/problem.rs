//! Reads a problem as JSON, the one format that can hold any problem. An unknown key is an error,
//! so that a misspelt one cannot silently change the question.
//!
//! ```text
//! {"n":8,"queens":[[4,1],[3,3]],"blocked":[[0,0]],"add":2}
//! ```

use itertools::Itertools;
use serde_json::Value;

use super::object::{self, Field, Object};
use crate::board::{
    Board, Line, Problem, ProblemBuilder, Rule, Shape, SideConstraint, Square, named_regions,
};
use crate::read::Entry;
use crate::read::entry::{FROM_0, read_pairs};
use crate::text::{Parsed, Scanner, bail, check_name};

/// Reads a text that is one problem and nothing else.
pub fn read_one(mut text: Scanner<'_>) -> Parsed<Entry> {
    let entry = entry(object::read(&mut text)?)?;
    text.expect_end("nothing after the problem")?;
    Ok(entry)
}

pub fn entry(object: Object<'_>) -> Parsed<Entry> {
    let mut entry = Entry::new(0, object.start);
    object.refuse_repeated_keys()?;
    let is_ours =
        ["n", "size", "height", "regions", "queens"].iter().any(|key| object.get(key).is_some());
    if !is_ours && !object.fields.is_empty() {
        let examples = r#"{"n":8,"queens":[[0,1]]} or {"regions":["AAB","ACB","CCB"]}"#;
        bail!(object.start, "this JSON has no board, and may be another program's: use {examples}");
    }
    object.fields.iter().try_for_each(|field| read_field(&mut entry, field))?;
    let Some(board) = read_board(&object)? else {
        bail!(object.start, "expected the key \"n\", the board size, found none");
    };
    entry.draft.board = board;
    Ok(entry)
}

/// Reads the shape, the rule, the stars and the regions. Returns `None` if no key gives a shape. If
/// several keys give one, they must agree.
pub fn read_board(object: &Object<'_>) -> Parsed<Option<Board>> {
    let given = |key| object.get(key).filter(|field| field.value.rest() != "null");
    let side = |key| given(key).map(|field| { field.value }.integer("a board size")).transpose();
    let mut boards = Vec::new();
    if let Some(field) = given("regions") {
        boards.push(read_regions(field)?.board);
    }
    boards.extend(
        [side("n")?, side("size")?].into_iter().flatten().map(|n| Problem::builder(n).board),
    );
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
    }
    if let Some(field) = given("rule") {
        let name = field.parse::<String>("a rule in quotes")?;
        let known = Rule::ALL.iter().join(", ");
        board.rule =
            Rule::ALL.into_iter().find(|rule| name.eq_ignore_ascii_case(&rule.to_string()));
        if board.rule.is_none() {
            bail!(field.value.offset(), "unknown rule {name:?}: expected one of {known}");
        }
    }
    let stars = given("stars").map(|field| { field.value }.integer("a number of stars"));
    board.choice.set_stars(stars.transpose()?);
    let flag = |key| given(key).map_or(Ok(false), |field| field.parse("true or false"));
    board.choice.set_dominate(flag("dominate")?);
    board.choice.set_may_attack(flag("may_attack")?);
    Ok(Some(board))
}

/// Reads the regions, a row at a time. A row is a string such as `"AAB"`, or a list of names or
/// numbers such as `["red", "red", "blue"]`.
fn read_regions(field: &Field<'_>) -> Parsed<ProblemBuilder> {
    let text = field.value.rest();
    if !text.is_ascii() {
        text.split('"').try_for_each(|name| check_name(name, field.value.offset()))?;
    }
    let strings =
        field.parse::<Vec<String>>("for each row a string, or a list of names or whole numbers");
    strings.map(Problem::with_regions).or_else(|error| {
        let name = |cell: &Value| {
            cell.as_str().map(str::to_owned).or(cell.as_u64().map(|number| number.to_string()))
        };
        let rows = field.parse::<Vec<Vec<Value>>>("").ok();
        let names: Option<Vec<Vec<String>>> =
            rows.and_then(|rows| rows.iter().map(|row| row.iter().map(name).collect()).collect());
        Ok(named_regions(&names.ok_or(error)?))
    })
}

pub fn read_field(entry: &mut Entry, field: &Field<'_>) -> Parsed<()> {
    let mut value = field.value;
    match field.key.as_str() {
        "n" | "size" | "height" | "width" | "rule" | "stars" | "regions" => {}
        "dominate" | "may_attack" => {}
        "name" => {
            check_name(value.rest(), value.offset())?;
            entry.draft.name = field.parse("a name in quotes")?;
        }
        "add" | "queens" | "blocked" | "excluded_sums" | "excluded_differences" | "constraints"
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
        "constraints" => value.list(["[", "]"], |text| read_constraint(entry, text))?,
        key => {
            let known = "name, n, height, width, rule, stars, regions, dominate, may_attack, queens, blocked, excluded_sums, excluded_differences, constraints or add";
            bail!(field.key_offset, "unknown key {key:?}: expected {known}");
        }
    }
    Ok(())
}

fn read_constraint(entry: &mut Entry, text: &mut Scanner<'_>) -> Parsed<()> {
    let object = object::read(text)?;
    object.refuse_repeated_keys()?;
    let mut constraint = SideConstraint { squares: Vec::new(), min: 0, max: None };
    for &Field { ref key, key_offset, mut value } in &object.fields {
        match key.as_str() {
            "min" | "max" if value.rest() == "null" => {}
            "min" => constraint.min = value.integer("a number of queens, 0 or more")?,
            "max" => constraint.max = Some(value.integer("a number of queens, 0 or more")?),
            "squares" => read_squares(value, |square, _| constraint.squares.push(square))?,
            _ => bail!(key_offset, "unknown key {key:?}: expected squares, min or max"),
        }
    }
    if object.get("squares").is_none() {
        bail!(object.start, "expected the key \"squares\" in this constraint, found none");
    }
    constraint.squares.sort_unstable();
    entry.draft.constraints.push(constraint);
    entry.offsets.constraints.push(object.start);
    Ok(())
}

pub fn read_squares(mut text: Scanner<'_>, each: impl FnMut(Square, usize)) -> Parsed<()> {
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
