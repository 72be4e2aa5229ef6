//! Reads boards that are drawn with signs. `Q` is a queen, `.` a free square and `#` a blocked one.
//! A board that is not square needs its shape stated, as here:
//!
//! ```text
//! 3x4
//! .Q..
//! ...#
//! ....
//! ```

use super::{Sign, Table};
use crate::board::Shape;
use crate::read::list::MATRIX;
use crate::read::{Entry, ReadOptions};
use crate::setting::Setting;
use crate::text::{Parsed, bail, printable};

const MAX_QUEENS: usize = 500_000;

/// Reads a drawn board, in which `sign` says what the text of a square means. It must be square, or
/// have the shape that is `expected` or stated above it.
pub fn board(
    table: &Table<'_>,
    options: &ReadOptions,
    expected: Option<Shape>,
    sign: impl Fn(&str) -> Option<Sign>,
) -> Parsed<Entry> {
    let mut entry = Entry::new(0, table.start());
    let option = |name| options.naming.of(name);
    for (square, text) in table.squares() {
        match sign(text) {
            Some(Sign::Free) => {}
            Some(Sign::Queen) if entry.draft.queens.len() == MAX_QUEENS => {
                bail!(entry.start, "a drawn board has at most {MAX_QUEENS} queens")
            }
            Some(Sign::Queen) => entry.queen(square, table.offset(square, text)),
            Some(Sign::Blocked) => {
                // A blocked square of a grid cannot be at fault, so its place is not kept.
                entry.draft.blocked.push(square);
                let is_guessed = options.named_sign(text).is_none() && !"/\\".contains(text);
                entry.blocked_sign =
                    entry.blocked_sign.or(text.parse().ok().filter(|_| is_guessed));
            }
            None => {
                let [queen, free] = [Setting::QueenChar, Setting::FreeChar].map(option);
                let offset = table.offset(square, text);
                let found = printable(text);
                bail!(
                    offset,
                    "expected `Q`, `.`, `#`, or a sign of {queen} or {free}, found `{found}`"
                );
            }
        }
    }
    let shape = table.shape()?;
    if !shape.is_square() && ![table.stated, expected].contains(&Some(shape)) {
        bail!(entry.start, "this grid is {shape}: a rectangle needs the line `{shape}` above it");
    }
    entry.reshape(shape);
    let is_matrix = table.rows().flatten().take(2).any(|square| square.starts_with('0'));
    Ok(Entry { reading: is_matrix.then(|| MATRIX.to_owned()), ..entry })
}
