//! Reads boards that are drawn with signs. `Q` is a queen, `.` a free square and `#` a blocked one. A
//! board that is not square needs its shape stated, as here:
//!
//! ```text
//! 3x4
//! .Q..
//! ...#
//! ....
//! ```

use itertools::Itertools;

use super::signs::Sign;
use super::table::Table;
use super::{Entry, ReadOptions, numbers};
use crate::board::Problem;
use crate::model::Open;
use crate::result::{Claim, Content};
use crate::text::{Parsed, bail, printable};

/// Reads a drawn board, in which `sign` says what the text of a square means.
pub fn board(
    table: &Table<'_>,
    options: &ReadOptions,
    sign: impl Fn(&str) -> Option<Sign>,
) -> Parsed<Entry> {
    let (mut entry, option) = (Entry::new(0, table.start()), |name| options.naming.of(name));
    for (square, text) in table.squares() {
        match sign(text) {
            Some(Sign::Free) => {}
            Some(Sign::Queen) => entry.queen(square, table.offset(square, text)),
            Some(Sign::Blocked) => {
                entry.block(square, table.offset(square, text));
                let is_guessed = options.named_sign(text).is_none() && !"/\\".contains(text);
                entry.blocked_sign =
                    entry.blocked_sign.or(text.parse().ok().filter(|_| is_guessed));
            }
            None => {
                let [queen, free] =
                    ["ReadOptions::queen_char", "ReadOptions::free_char"].map(option);
                let (offset, found) = (table.offset(square, text), printable(text));
                bail!(
                    offset,
                    "expected `Q`, `.`, `#`, or a sign of {queen} or {free}, found `{found}`"
                );
            }
        }
    }
    let shape = table.shape()?;
    if !shape.is_square() && table.stated != Some(shape) {
        bail!(entry.start, "this grid is {shape}: a rectangle needs the line `{shape}` above it");
    }
    entry.reshape(shape);
    let is_matrix = table.rows().flatten().take(2).any(|square| square.starts_with('0'));
    Ok(Entry { reading: is_matrix.then(|| numbers::MATRIX.to_owned()), ..entry })
}

/// Reads a board as an answer to `problem`, which tells what its signs must mean.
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
    let (entry, own) = (board(table, options, sign)?, problem.shape());
    if entry.shape() != own && entry.reading.is_some() {
        return Ok(Content::Wrong(format!("this matrix is not {own}, as the board is")).into());
    } else if !entry.draft.queens.is_empty() || entry.shape() != own {
        return Ok(entry.into_claim());
    }
    // With no queen in sight, a "blocked" sign on a square that the problem leaves free must be meant for one. If
    // there are two, such as stars and crosses, the queens are the one that comes the right number of times.
    let open = Open::new(problem);
    let is_stray =
        |text: &&str| sign(text) == Some(Sign::Blocked) && options.named_sign(text).is_none();
    let on_free_squares = table.squares().filter(|&(square, _)| open.is_free(square));
    let mut strays = on_free_squares.map(|(_, text)| text).filter(is_stray).counts();
    let has_choice = strays.len() > 1;
    strays.retain(|_, &mut count| !has_choice || count == problem.to_add());
    if let Ok(mark) = strays.into_keys().exactly_one() {
        let marked =
            board(
                table,
                options,
                |text| if text == mark { Some(Sign::Queen) } else { sign(text) },
            )?;
        let reading = Some(format!("a grid with `{mark}` for a queen"));
        return Ok(Entry { reading, ..marked }.into_claim());
    } else if has_choice || shows_regions && problem.to_add() > 0 {
        let option = options.naming.of("ReadOptions::queen_char");
        bail!(entry.start, "it is not clear which sign here is a queen: name it with {option}");
    }
    Ok(entry.into_claim())
}
