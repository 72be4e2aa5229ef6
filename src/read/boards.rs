//! Reads the tables of a text as problems, and holds each to its caption.

use itertools::Itertools;

use super::table::{self, Line, Table};
use super::{Entry, InputFormat, ReadOptions, grid, lexer, regions, stars};
use crate::board::ProblemBuilder;
use crate::text::{Parsed, Scanner, bail};

/// `format` is `Grid` or `Regions`. Among regions, a grid of queens is the game so far on the board above it.
pub fn read(text: Scanner<'_>, format: InputFormat, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let is_grid = format == InputFormat::Grid;
    let options = &ReadOptions { placements: options.placements && is_grid, ..*options };
    let ((tables, last), mut entries) = (table::read(&lexer::rows(text), options), Vec::new());
    let has_titles = !last.is_empty() || tables.iter().any(|table| !table.caption.is_empty());
    for (number, table) in (1..).zip(&tables) {
        let names = table.names().filter(|name| options.sign(name).is_none());
        let is_game = !is_grid && table.names().contains(".") && names.count() < 2;
        let below = if number == tables.len() { &last[..] } else { &[] };
        let entry = match is_grid || is_game {
            true => grid::board(table, options, |square| options.sign(square)),
            false => regions::board(table, options, options.from.is_some() && !has_titles),
        };
        let tally = [number, if number == 1 { tables.len() } else { number }];
        let entry = entry.and_then(|entry| with_caption(entry, table, below, tally));
        let entry =
            if is_game { entry.and_then(|game| played(entries.pop(), game)) } else { entry };
        entries.push(entry);
    }
    entries
}

fn played(puzzle: Option<Parsed<Entry>>, game: Entry) -> Parsed<Entry> {
    let is_fresh = |puzzle: &Entry| {
        puzzle.shape() == game.shape() && puzzle.note.is_none() && puzzle.draft.blocked.is_empty()
    };
    let Some(Entry { draft, start, doubt, .. }) = puzzle.transpose()?.filter(is_fresh) else {
        bail!(game.start, "expected regions, found a grid of queens with no puzzle above it");
    };
    let note = Some("the second grid is read as the game so far on this board".to_owned());
    Ok(Entry {
        draft: ProblemBuilder { board: draft.board, ..game.draft },
        start,
        doubt,
        note,
        ..game
    })
}

/// Refuses a board if a line around it may say more about the problem, or gives another size. A lone number may also
/// be in `tally`, which has this board's number and the number of boards.
fn with_caption(
    mut entry: Entry,
    table: &Table<'_>,
    below: &[Line<'_>],
    tally: [usize; 2],
) -> Parsed<Entry> {
    let (ProblemBuilder { queens, blocked, board, .. }, shape) = (&entry.draft, entry.shape());
    let titles = table
        .caption
        .iter()
        .filter(|line| line.header().is_none_or(|numbers| !numbers.contains(&shape.width)));
    let is_repeat = |line: &Line<'_>| {
        !queens.is_empty() && !line.row.text.rest().to_lowercase().contains("queen")
            || queens.len() == board.full()
    };
    if let Some(line) = titles.chain(below).find(|line| !line.is_harmless(is_repeat(line))) {
        let expected =
            "a row of squares or a title (give queens and settings by flags, or in JSON)";
        return Err(line.row.text.expected(expected));
    } else if let Some(line) = table.caption.last()
        && let Some(numbers) = line.header()
    {
        let is_size = line.row.text.rest().contains(['x', 'X', '×', '=']);
        let agrees = match numbers[..] {
            [height, width, ..] if (height, width) == (shape.height, shape.width) => true,
            _ if line.is_heading() && line.width == shape.width => true,
            // Above regions, bare numbers may be the stars.
            _ if !board.regions.is_empty() && !is_size => true,
            [only] => only == shape.width || tally.contains(&only),
            _ => numbers[0] == shape.width && [queens.len(), blocked.len()].contains(&numbers[1]),
        };
        if !agrees {
            let size = numbers.iter().join(" by ");
            bail!(line.row.start(), "this line gives the size as {size}, but the grid is {shape}");
        }
    }
    if !board.regions.is_empty() {
        stars::read_caption(&mut entry, &table.caption, below);
    }
    Ok(entry)
}
