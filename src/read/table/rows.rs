//! Tells the rows of tables from the lines around them, which are their *captions*.
//!
//! Any word can name a region, so a title is known only by comparing it with the rows nearby. First
//! come the *anchors*, which are surely rows: a line of signs, or two lines of one width that
//! repeat their names. Any other line is a row if it resembles the nearest anchors, as a row with a
//! missing square does.

use std::collections::HashSet;

use itertools::Itertools;

use super::Sign;
use super::line::Line;
use crate::read::ReadOptions;
use crate::read::caption::stars;
use crate::text::{number, pattern};

/// A line is compared with this many anchors above it, and as many below.
const NEIGHBOURS: usize = 3;

/// For each line, whether it is a row of a table.
pub fn are_rows(lines: &[Line<'_>], options: &ReadOptions) -> Vec<bool> {
    let may_be_row = |&at: &usize| lines[at].may_be_row(options) && !is_header(lines, at);
    let candidates = (0..lines.len()).filter(may_be_row).collect_vec();
    let are_alike = |at: usize, other: usize| {
        let Ok(pair) = candidates.binary_search(&other).map(|_| [&lines[at], &lines[other]]) else {
            return false;
        };
        let width = lines[at].width;
        let names = pair.into_iter().flat_map(Line::values).unique();
        let are_signs = width > 2 && pair.iter().all(|line| line.signs == width);
        lines[other].width == width && (are_signs || names.count() <= width)
    };
    let is_anchor = |&at: &usize| {
        lines[at].is_drawing(options) || are_alike(at, at + 1) || are_alike(at, at.wrapping_sub(1))
    };
    let mut anchors = candidates.iter().copied().filter(is_anchor).collect_vec();
    let is_plain = |line: &Line<'_>| line.signs == line.width || line.header().is_some();
    if anchors.is_empty() && (options.from.is_some() || lines.iter().all(is_plain)) {
        anchors.extend(candidates.last());
    }
    let mut are_rows = vec![false; lines.len()];
    for at in candidates {
        let (above, below) = anchors.split_at(anchors.partition_point(|&anchor| anchor < at));
        let nearest = [above.rchunks(NEIGHBOURS).next(), below.chunks(NEIGHBOURS).next()];
        let resembles = |side: &[usize]| lines[at].resembles(side.iter().map(|&at| &lines[at]));
        are_rows[at] = below.first() == Some(&at) || nearest.into_iter().flatten().any(resembles);
    }
    are_rows
}

/// Whether a line of bare numbers speaks of a table, and is no row of one. For example, `10` and
/// `2` on two lines above a row of ten squares are the side and the stars.
fn is_header(lines: &[Line<'_>], at: usize) -> bool {
    let line = &lines[at];
    let above = lines[..at].iter().rev();
    let below = lines[at..].iter();
    let Some(own) = line.header() else { return false };
    let header = above.take(3).chain(below.clone().take(4)).filter_map(Line::header).concat();
    let next = below.take(5).find(|next| next.header().is_none());
    next.is_some_and(|next| next.width > line.width && header.contains(&next.width))
        || line.row.text.rest().contains(['x', 'X', '×'])
        || own.len() == 1 && line.width < 3 && lines.len() > 1
}

impl<'a> Line<'a> {
    /// Rules out a key with its value, an ordinal such as `1.`, and in an answer anything that has
    /// no sign.
    fn may_be_row(&self, options: &ReadOptions) -> bool {
        let text = self.row.text.rest().trim();
        let is_sign = |square: &str| options.sign(square).is_some();
        let is_other = |text| {
            let has_key = str::contains(text, ['=', '→', '>', ':']) || number(text).is_some();
            has_key && pattern!(r"[=→]|->|[^\d\s]:|^\d+\.\d*$").is_match(text)
                || !stars::stated(text).is_empty()
        };
        let is_word = |square: &str| {
            square.len() > 1 && square.chars().all(char::is_alphabetic) && !is_sign(square)
        };
        let is_matrix = || self.width > 2 && self.squares().skip(1).all(is_sign);
        let is_marked = || {
            self.values().any(|value| value.is_err_and(|own| is_sign(own) && !"Oo@".contains(own)))
        };
        let is_answer =
            || (is_matrix() || is_marked()) && (options.lettered || !self.squares().any(is_word));
        let may_be_other = self.signs < self.width || text.contains(char::is_numeric);
        let is_title = || may_be_other && self.width < 200 && is_other(text);
        !self.row.is_label && text != "-1" && (!options.placements || is_answer()) && !is_title()
    }

    /// Whether it is mostly signs. Digits, or one sign that is repeated as in `-----` or `★★`, may
    /// mean something else.
    fn is_drawing(&self, options: &ReadOptions) -> bool {
        let signs = || self.squares().filter(|square| options.sign(square).is_some());
        let is_lone_queen =
            self.width == 1 && signs().all(|sign| options.sign(sign) == Some(Sign::Queen));
        2 * self.signs > self.width
            && signs().any(|sign| number(sign).is_none() && sign != "#")
            && (is_lone_queen || !signs().all_equal())
    }

    /// The nearer its width is to that of the `rows`, the less it must resemble them to be one of
    /// them.
    fn resembles<'r>(&self, rows: impl Iterator<Item = &'r Self> + Clone) -> bool
    where
        'a: 'r,
    {
        let rows = rows.filter(|row| (row.row.depth > 0) == (self.row.depth > 0));
        let names: HashSet<_> = rows.clone().flat_map(Line::values).collect();
        let shared = || self.values().filter(|name| names.contains(name));
        let usual: HashSet<_> = rows.clone().flat_map(Line::squares).flat_map(kinds).collect();
        let is_of_a_kind = self.squares().flat_map(kinds).all(|kind| usual.contains(&kind));
        let is_drawn = |row: &Self| 2 * row.signs > row.width && !row.squares().contains("F");
        match rows.clone().map(|row| row.width.abs_diff(self.width)).min() {
            Some(0) if rows.clone().all(is_drawn) => 2 * self.signs > self.width,
            // Beside a drawing, a line of another width that shares only digits labels its columns
            // or numbers it.
            Some(_) if rows.clone().all(is_drawn) => {
                2 * self.signs > self.width && shared().any(|name| name.is_err())
            }
            Some(0) => is_of_a_kind || 2 * shared().count() > self.width,
            Some(1) if self.width > 2 && 2 * shared().count() > self.width => true,
            Some(1) => is_of_a_kind && 2 * shared().count() >= self.width,
            _ => is_of_a_kind && shared().count() == self.width,
        }
    }
}

/// Classifies each character of a name, so that lines can be compared by their look. The flags are:
/// upper case, lower case, digit, ASCII, and a letter in a longer word.
fn kinds(name: &str) -> impl Iterator<Item = [bool; 5]> {
    let is_in_word = |c: char| c.is_alphabetic() && name.len() > c.len_utf8();
    let kind = move |c: char| {
        [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_ascii(), is_in_word(c)]
    };
    name.chars().map(kind)
}
