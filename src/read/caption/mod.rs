//! Accounts for the text that a reader does not take as a problem, which is that problem's
//! *caption*.
//!
//! A reader says where each of its problems stands. Every line between them must be a [`title`]
//! that cannot change the problem, a header of numbers that agree with it, or a statement of its
//! [`stars`].

mod remark;
pub mod stars;
pub mod title;
mod words;

use std::cell::LazyCell;
use std::iter;
use std::rc::Rc;

use itertools::Itertools;
pub use remark::Remark;
pub use words::{check_figure, check_size, check_titles, drawn_piece, stated_base};

use super::table::lexer::cells;
use super::{Entry, Finds, Found, ReadOptions};
use crate::board::ProblemBuilder;
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, bail};

/// No more statements of different stars are kept, as two are already an error.
const MAX_STATEMENTS: usize = 64;

/// The problems that `find` finds in a text, each held to its caption. With `has_stars`, the format
/// gives the stars itself.
pub fn entries<'a>(
    text: Scanner<'a>,
    find: impl Fn() -> Finds<'a> + 'a,
    has_stars: bool,
    options: Rc<ReadOptions>,
) -> impl Iterator<Item = Parsed<Entry>> + 'a {
    let mut finds = find().peekable();
    let count = LazyCell::new(move || find().count());
    let mut position = 0;
    let mut end = text.offset();
    let mut previous = None::<ProblemBuilder>;
    let mut stated = Vec::new();
    iter::from_fn(move || {
        let Found { extent, entry } = finds.next()?;
        let next = finds.peek().map(|next| next.extent.start);
        let above = text.within(end..extent.start);
        let below = text.within(extent.end..next.unwrap_or(usize::MAX));
        position += 1;
        end = extent.end;

        // Between two boards, the lines down to a blank one speak of the upper, and the rest of the
        // lower.
        let head = if position == 1 { above } else { split(above).1 };
        let tail = if next.is_none() { below } else { split(below).0 };
        let footer = if next.is_none() { below } else { below.within(0..0) };
        let earlier = previous.take();
        let own = stars::statements(above).chain(stars::statements(footer)).collect_vec();
        if !own.is_empty() {
            stated = own.into_iter().unique_by(|&(_, stars)| stars).take(MAX_STATEMENTS).collect();
        }
        Some(entry.and_then(|mut entry| {
            check_titles(head, &mut entry, earlier.as_ref(), &options)?;
            check_titles(tail, &mut entry, None, &options)?;
            let is_tally = |number| number == position || position == 1 && number == *count;
            let header = read_header(head, &entry, is_tally, &options)?;
            read_header(footer, &entry, |number| number == 0 || number == position, &options)?;
            if let Some(&(offset, _)) =
                stated.last().filter(|own| position > 1 && own.0 > entry.start)
            {
                bail!(offset, "the stars of several boards must stand above them");
            }
            if let Some(header) = header {
                stated.retain(|&(offset, _)| offset >= above.offset());
                stated.push(header);
            }
            if !has_stars && options.stars.is_none() {
                stars::settle(&mut entry, &stated, options.naming)?;
            }
            previous = (next.is_some() && below.rest().contains(char::is_numeric))
                .then(|| entry.draft.clone());
            Ok(entry)
        }))
    })
}

/// Cuts the text between two boards at its first blank line, or at its start if it has none.
fn split(mut gap: Scanner<'_>) -> (Scanner<'_>, Scanner<'_>) {
    let blank = gap.lines().skip(1).find(|line| line.rest().trim().is_empty());
    (gap.take(blank.map_or(0, |line| line.offset() - gap.offset())), gap)
}

/// The numbers of a line that has up to three and nothing else, as in `8`, `4x8`, `n = 8` or
/// `Star Battle 10 2`. A run of digits such as `0110` is no number.
pub fn header(line: &str) -> Option<Vec<usize>> {
    let text = Some(line).filter(|text| text.len() < 200 && text.contains(char::is_numeric))?;
    let text = text.to_lowercase().replace("battle", "").replace("star", "").replace('×', "x");
    let longest = if text.contains(['x', '=']) { 8 } else { 2 };
    let words =
        cells(&text).flat_map(|cell| cell.split('x')).filter(|word| !["", "n"].contains(word));
    let numbers = words.map(|word| word.parse().ok().filter(|_| word.len() <= longest));
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    (text.matches('x').count() + 1..4).contains(&numbers.len()).then_some(numbers)
}

/// Accounts for each number of the headers in `text`: it is a side, a count of squares, or a number
/// that `is_tally` of the boards. Above regions, the one after the sides is the stars, which is
/// returned after its offset.
fn read_header(
    text: Scanner<'_>,
    entry: &Entry,
    is_tally: impl Fn(usize) -> bool,
    options: &ReadOptions,
) -> Parsed<Option<(usize, usize)>> {
    let ProblemBuilder { queens, blocked, board, .. } = &entry.draft;
    let shape = entry.shape();
    let is_side = |number: usize| number == shape.height || number == shape.width;
    let mut follows_side = false;
    let mut stars = None;
    for mut line in text.lines() {
        let Some(numbers) = header(line.rest()) else { continue };
        let start = line.token_start();
        let is_count = |number| [queens.len(), blocked.len()].contains(&number);
        for (at, &number) in numbers.iter().enumerate() {
            let may_be_stars = !board.regions.is_empty() && stars::fits(number, shape);
            let is_alone = numbers.len() == 1;
            if may_be_stars && follows_side && !is_side(number) {
                stars = Some((start, number));
            } else if is_side(number)
                || is_count(number) && (is_alone || at > 0)
                || is_alone && is_tally(number)
            {
                // The number is accounted for.
            } else if may_be_stars && number > 1 && options.stars.is_none() {
                let option = options.naming.of(Setting::Stars);
                bail!(
                    start,
                    "this {number} may be the number of stars; if so, write it as in `2 stars`, or give {option}"
                );
            } else if board.regions.is_empty() || !is_alone && !may_be_stars {
                let size = numbers.iter().join(" by ");
                bail!(start, "this line gives the size as {size}, but the board is {shape}");
            }
            follows_side = is_side(number);
        }
    }
    Ok(stars)
}
