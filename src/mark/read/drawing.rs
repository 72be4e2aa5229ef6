//! Reads a drawn board as an answer. The problem tells what its signs must mean.

use itertools::Itertools;

use crate::board::Problem;
use crate::model::Open;
use crate::read::table::{Sign, Table, grid};
use crate::read::{Entry, ReadOptions};
use crate::result::{Claim, Content};
use crate::setting::Setting;
use crate::text::{Parsed, bail};

pub fn of_entry(entry: Entry) -> Claim {
    let content = Content::Board(entry.shape(), entry.draft.queens);
    Claim { reading: entry.reading, ..content.into() }
}

pub fn claim(table: &Table<'_>, options: &ReadOptions, problem: &Problem) -> Parsed<Claim> {
    // The queens may be marked on a grid of the regions, where even `Q` or `X` can be a name.
    let shows_regions = options.lettered && !table.is_drawn();
    let labels = problem.board().regions.iter().flatten().filter(|c| c.is_alphabetic()).unique();
    let names: String = labels.chain(&['F', '0', '1']).collect();
    let sign =
        |text: &str| match options.sign(text).filter(|_| !shows_regions || !names.contains(text)) {
            None if shows_regions => options.named_sign(text).or(Some(Sign::Free)),
            own => own,
        };
    let entry = grid::board(table, options, Some(problem.shape()), sign)?;
    if !entry.draft.queens.is_empty() || entry.shape() != problem.shape() {
        return Ok(of_entry(entry));
    }

    // With no queen in sight, a "blocked" sign on a square that the problem leaves free must be
    // meant for one. Of two, such as stars and crosses, it is the one that comes the right number
    // of times.
    let open = Open::new(problem);
    let is_stray =
        |text: &&str| sign(text) == Some(Sign::Blocked) && options.named_sign(text).is_none();
    let on_free_squares = table.squares().filter(|&(square, _)| open.is_free(square));
    let mut strays = on_free_squares.map(|(_, text)| text).filter(is_stray).counts();
    let has_choice = strays.len() > 1;
    strays.retain(|_, &mut count| !has_choice || count == problem.to_add());
    if let Ok(mark) = strays.into_keys().exactly_one() {
        let sign = |text: &str| if text == mark { Some(Sign::Queen) } else { sign(text) };
        let reading = Some(format!("a grid with `{mark}` for a queen"));
        return Ok(of_entry(Entry {
            reading,
            ..grid::board(table, options, Some(problem.shape()), sign)?
        }));
    }
    if has_choice || shows_regions && problem.to_add() > 0 {
        let option = options.naming.of(Setting::QueenChar);
        bail!(entry.start, "it is not clear which sign here is a queen: name it with {option}");
    }
    Ok(of_entry(entry))
}
