//! Reads the tables of a text as problems.

use std::iter;
use std::rc::Rc;

use itertools::Itertools;

use super::{Table, grid, regions, tables};
use crate::board::ProblemBuilder;
use crate::read::{Entry, Finds, Found, InputFormat, ReadOptions, caption};
use crate::text::{Parsed, Scanner, bail};

/// `format` is `Grid` or `Regions`. Among regions, a grid of queens is the game so far on the board
/// above it.
pub fn read<'a>(text: Scanner<'a>, format: InputFormat, options: &ReadOptions) -> Finds<'a> {
    let is_grid = format == InputFormat::Grid;
    let options =
        Rc::new(ReadOptions { placements: options.placements && is_grid, ..options.clone() });
    let mut tables = tables(text, Rc::clone(&options)).peekable();
    Box::new(iter::from_fn(move || {
        let drawn =
            |table: &Table<'_>| grid::board(table, &options, None, |square| options.sign(square));
        let is_game = |table: &Table<'_>| {
            let names = table.names().filter(|name| options.sign(name).is_none());
            !is_grid && table.names().contains(".") && names.count() < 2
        };
        let table = tables.next()?;
        let entry = match is_grid {
            true => drawn(&table),
            false if is_game(&table) => drawn(&table).and_then(|game| played(None, game)),
            false => regions::board(&table, &options),
        };
        let Some(game) = tables.next_if(is_game) else {
            return Some(Found { extent: table.extent, entry });
        };

        let between = text.within(table.extent.end..game.extent.start);
        let entry = entry.and_then(|puzzle| {
            let mut entry = played(Some(puzzle), drawn(&game)?)?;
            caption::check_titles(between, &mut entry, None, &options).map(|()| entry)
        });
        Some(Found { extent: table.extent.start..game.extent.end, entry })
    }))
}

fn played(puzzle: Option<Entry>, game: Entry) -> Parsed<Entry> {
    let is_fresh =
        |puzzle: &Entry| puzzle.shape() == game.shape() && puzzle.draft.blocked.is_empty();
    let Some(Entry { draft, start, .. }) = puzzle.filter(is_fresh) else {
        bail!(game.start, "expected regions, found a grid of queens with no puzzle above it");
    };
    let note = Some("the second grid is read as the game so far on this board".to_owned());
    Ok(Entry { draft: ProblemBuilder { board: draft.board, ..game.draft }, start, note, ..game })
}
