//! Reads the tables of a text as problems, and holds each to its caption.

use itertools::Itertools;

use super::lexer;
use super::table::{Line, Sheet, Table};
use super::{Entry, InputFormat, ReadOptions, grid, regions, stars};
use crate::board::ProblemBuilder;
use crate::text::{Parsed, Scanner, bail};

/// `format` is `Grid` or `Regions`. Among regions, a grid of queens is the game so far on the board above it.
pub fn read(text: Scanner<'_>, format: InputFormat, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let is_grid = format == InputFormat::Grid;
    let options = &ReadOptions { placements: options.placements && is_grid, ..*options };
    let sheet = Sheet::new(&lexer::rows(text), options);
    let (tables, below) = sheet.tables(options);
    let is_bare = options.from.is_some()
        && below.is_empty()
        && tables.iter().all(|table| table.caption.is_empty());
    let mut entries: Vec<Parsed<Entry>> = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let is_game = !is_grid
            && table.names().contains(".")
            && table.names().filter(|name| options.sign(name).is_none()).count() < 2;
        let below = if index + 1 == tables.len() { &below[..] } else { &[] };
        let entry = if is_grid || is_game {
            grid::board(table, options)
        } else {
            regions::board(table, options, is_bare)
        };
        let entry = entry.and_then(|mut entry| {
            check_caption(table, below, &entry)?;
            check_size(table, &entry, index, tables.len())?;
            if !entry.draft.board.regions.is_empty() {
                stars::read_caption(&mut entry, &table.caption, below);
            }
            Ok(entry)
        });
        let entry =
            if is_game { entry.and_then(|game| played(entries.pop(), game)) } else { entry };
        entries.push(entry);
    }
    entries
}

fn played(puzzle: Option<Parsed<Entry>>, game: Entry) -> Parsed<Entry> {
    match puzzle.transpose()? {
        Some(puzzle)
            if puzzle.shape() == game.shape()
                && puzzle.draft.queens.len() + puzzle.draft.blocked.len() == 0 =>
        {
            let note = Some("the second grid is read as the game so far on this board".to_owned());
            Ok(Entry {
                draft: ProblemBuilder { board: puzzle.draft.board, ..game.draft },
                start: puzzle.start,
                doubt: puzzle.doubt,
                note,
                ..game
            })
        }
        _ => bail!(
            game.start,
            "expected regions, found a grid of queens that belongs to no puzzle above it"
        ),
    }
}

/// Refuses a board if a line around it may say more about the problem.
fn check_caption(table: &Table<'_>, below: &[Line<'_>], entry: &Entry) -> Parsed<()> {
    let shows_queens = !entry.draft.queens.is_empty();
    let is_header = |line: &&Line<'_>| {
        line.header().is_some_and(|numbers| numbers.contains(&entry.shape().width))
    };
    match table
        .caption
        .iter()
        .filter(|line| !is_header(line))
        .chain(below)
        .find(|line| !line.is_harmless(shows_queens))
    {
        Some(line) => Err(line.row.text.expected(
            "a row of squares or a title (give queens and settings by flags, or in JSON)",
        )),
        None => Ok(()),
    }
}

/// Holds the board number `index` of `count` to the size on the line above it.
fn check_size(table: &Table<'_>, entry: &Entry, index: usize, count: usize) -> Parsed<()> {
    let (ProblemBuilder { queens, blocked, board, .. }, shape) = (&entry.draft, entry.shape());
    let Some((line, numbers)) = table.caption.last().and_then(|line| Some((line, line.header()?)))
    else {
        return Ok(());
    };
    let agrees = match numbers[..] {
        [height, width, ..] if (height, width) == (shape.height, shape.width) => true,
        _ if line.is_heading() && line.width == shape.width => true,
        // Above regions, bare numbers may be the stars.
        _ if !board.regions.is_empty() => {
            !line.row.text.rest().contains(['x', 'X', '×', '=']) || numbers == [shape.width]
        }
        // A lone number may also be this board's number, or the number of boards.
        [only] => only == shape.width || only == index + 1 || index == 0 && only == count,
        _ => numbers[0] == shape.width && [queens.len(), blocked.len()].contains(&numbers[1]),
    };
    if !agrees {
        bail!(
            line.start(),
            "this line gives the size as {}, but the grid below is {shape}",
            numbers.iter().join(" by ")
        );
    }
    Ok(())
}
