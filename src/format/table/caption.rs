//! Tells the rows of tables from the lines around them, which are their *captions*.
//!
//! Any word can name a region, so a title is known only by comparing it with the rows nearby. First come the
//! *anchors*, which are surely rows: a line of signs, or two lines of one width that repeat their names. Any other
//! line is a row if it resembles the nearest anchors, as a row with a missing square does.

use std::collections::HashSet;

use itertools::Itertools;

use super::line::Line;
use crate::format::lexer::{cells, number};
use crate::format::numbers::chess_square;
use crate::format::signs::Sign;
use crate::format::{ReadOptions, stars, title};

/// A line is compared with this many anchors above it, and as many below.
const NEIGHBOURS: usize = 3;
const SETTINGS: [&str; 5] = ["add", "rule", "blocked", "fixed", "walls"];

/// For each line, whether it is a row of a table.
pub fn are_rows(lines: &[Line<'_>], options: &ReadOptions) -> Vec<bool> {
    let may_be_row =
        (0..lines.len()).map(|at| may_be_row(&lines[at..], &lines[..at], options)).collect_vec();
    let are_alike = |upper: usize| {
        let [a, b] = [upper, upper + 1].map(|at| lines.get(at).filter(|_| may_be_row[at]));
        a.zip(b).is_some_and(|(a, b)| {
            a.width == b.width && a.values().chain(b.values()).unique().count() <= a.width
        })
    };
    let is_anchor = |&at: &usize| {
        may_be_row[at]
            && (is_drawing(&lines[at], options) || are_alike(at) || at > 0 && are_alike(at - 1))
    };
    let mut anchors = (0..lines.len()).filter(is_anchor).collect_vec();
    if anchors.is_empty() {
        let is_plain =
            |line: &Line<'_>| line.header().is_some() || line.signs(options) == line.width;
        anchors.extend(
            may_be_row
                .iter()
                .rposition(|&may| may)
                .filter(|_| options.from.is_some() || lines.iter().all(is_plain)),
        );
    }
    let is_row = |(at, line): (usize, &Line<'_>)| {
        let Err(next) = anchors.binary_search(&at) else { return true };
        let sides = [
            &anchors[next.saturating_sub(NEIGHBOURS)..next],
            &anchors[next..anchors.len().min(next + NEIGHBOURS)],
        ];
        let resembles = |side: &&[usize]| {
            resembles(line, &side.iter().map(|&at| lines[at]).collect_vec(), options)
        };
        may_be_row[at] && sides.iter().any(resembles)
    };
    lines.iter().enumerate().map(is_row).collect()
}

/// Rules out a header, a key with its value, and in an answer anything that has no sign. `lines` starts with the line in question.
fn may_be_row(lines: &[Line<'_>], above: &[Line<'_>], options: &ReadOptions) -> bool {
    let (line, text) = (&lines[0], lines[0].row.text.rest());
    let is_sign = |square: &str| options.sign(square).is_some();
    let has_key = text.contains(['=', '→'])
        || text.contains("->")
        || text.split(':').rev().skip(1).any(|key| key.ends_with(char::is_alphabetic));
    let is_ordinal =
        text.trim().strip_suffix('.').is_some_and(|digits| digits.parse::<u8>().is_ok());
    if has_key || is_ordinal || line.row.is_label {
        return false;
    } else if options.placements {
        let is_matrix = line.width > 2 && line.squares().skip(1).all(is_sign);
        let is_marked = line.squares().any(|square| is_sign(square) && number(square).is_none());
        let has_words = !options.lettered
            && line.squares().any(|square| {
                square.len() > 1 && square.chars().all(char::is_alphabetic) && !is_sign(square)
            });
        if has_words || !is_matrix && !is_marked {
            return false;
        }
    }
    let Some(own) = line.header() else { return stars::stated(text).is_empty() };
    // `10` and `2` on two lines are the side and the stars, and not a tiny table.
    let below = lines.iter().take(4).map_while(Line::header).collect_vec();
    let header = above
        .iter()
        .rev()
        .take(3)
        .map_while(Line::header)
        .chain(below.clone())
        .flatten()
        .collect_vec();
    let gives_width = lines
        .get(below.len())
        .is_some_and(|next| next.width > line.width && header.contains(&next.width));
    !gives_width
        && !text.contains(['x', 'X', '×'])
        && (own.len() > 1 || line.width > 2 || lines.len() + above.len() == 1)
}

/// Whether a line is mostly signs. Digits, or one sign that is repeated as in `-----` or `★★`, may mean something else.
fn is_drawing(line: &Line<'_>, options: &ReadOptions) -> bool {
    let signs = || line.squares().filter(|square| options.sign(square).is_some());
    2 * signs().count() > line.width
        && signs().any(|sign| number(sign).is_none() && sign != "#")
        && (!signs().all_equal()
            || line.width == 1
                && line.squares().all(|sign| options.sign(sign) == Some(Sign::Queen)))
}

/// The nearer a line's width is to that of the `rows`, the less it must resemble them to be one of them.
fn resembles(line: &Line<'_>, rows: &[Line<'_>], options: &ReadOptions) -> bool {
    let rows = rows.iter().filter(|row| row.row.list.is_some() == line.row.list.is_some());
    let Some(difference) = rows.clone().map(|row| row.width.abs_diff(line.width)).min() else {
        return false;
    };
    if rows.clone().all(|row| {
        2 * row.signs(options) > row.width
            && row.squares().any(|sign| !sign.starts_with(char::is_alphabetic))
    }) {
        // A line of another width that has only digits labels the columns, or numbers the board.
        let is_shared = |sign: &str| {
            number(sign).is_none() && rows.clone().any(|row| row.squares().contains(sign))
        };
        return line.width
            < 2 * line.signs(options) + usize::from(difference == 0 && line.width > 2)
            && (difference == 0 || line.squares().any(is_shared));
    }
    let names: HashSet<_> = rows.clone().flat_map(Line::values).collect();
    let shared = line.values().filter(|name| names.contains(name)).count();
    let usual: HashSet<_> = rows.flat_map(Line::squares).flat_map(kinds).collect();
    let is_of_a_kind = line.squares().flat_map(kinds).all(|kind| usual.contains(&kind));
    match difference {
        0 => is_of_a_kind || 2 * shared > line.width,
        1 => is_of_a_kind && 2 * shared >= line.width,
        _ => is_of_a_kind && shared == line.width,
    }
}

/// Classifies each character of a name, so that lines can be compared by their look. The flags are: upper
/// case, lower case, digit, ASCII, and a letter in a longer word.
fn kinds(name: &str) -> impl Iterator<Item = [bool; 5]> {
    let is_long = name.chars().nth(1).is_some();
    name.chars().map(move |c| {
        [
            c.is_uppercase(),
            c.is_lowercase(),
            c.is_ascii_digit(),
            c.is_ascii(),
            c.is_alphabetic() && is_long,
        ]
    })
}

impl Line<'_> {
    /// Whether a line of a caption may list queens, as `0,1 1,3`, `[1, 3, 0, 2]` and `b4 d3 a2` do. Numbers that
    /// only count up label the columns, whether in full or by their tens.
    pub fn may_list_queens(&self) -> bool {
        let text = self.row.text.rest();
        let is_time = |word: &&str| {
            word.split(':').map(|part| part.parse::<u8>().is_ok()).take(2).eq([true; 2])
        };
        let numbers = text
            .split_whitespace()
            .filter(|word| !is_time(word))
            .flat_map(cells)
            .filter_map(number)
            .collect_vec();
        let is_heading = self.is_heading() && !text.contains(':')
            || numbers.is_sorted() && !text.contains(',') && !title::has_word(text);
        self.row.list.is_some() && numbers.len() > 1
            || numbers.len() > 3 && !is_heading
            || cells(text).filter_map(chess_square).count() > 2
    }

    /// Whether a line of a caption can be passed over without changing the problem. A comment, words, a date or a
    /// heading can. A setting such as `add: 4` cannot, and nor can a queen, unless the board `shows_queens` itself.
    pub fn is_harmless(&self, shows_queens: bool) -> bool {
        let text = self.row.text.rest().trim();
        let (key, words) =
            (cells(text).next().unwrap_or_default().to_lowercase(), cells(text).collect_vec());
        let is_small = |cell: &&str| number(cell).is_some_and(|number| number < 256);
        let has_square = text.split(',').tuple_windows().any(|(left, right)| {
            cells(left).last().iter().any(is_small) && cells(right).next().iter().any(is_small)
        }) || key.starts_with("queen")
            && (words.iter().any(|word| chess_square(word).is_some())
                || words.len() > 2 && words[1..].iter().all(is_small));
        let has_row = words.iter().any(|word| {
            word.len() > 3 && word.contains("..") && word.chars().all(|c| ".Qq#*".contains(c))
        });
        let is_comment = text.starts_with("# ") || text.starts_with("//");
        let is_setting = SETTINGS.contains(&&*key)
            && text[key.len().min(text.len())..].trim_start().starts_with([':', '=']);
        let names_queens = self.may_list_queens() || has_square && !self.is_heading();
        let is_junk = !title::has_word(text)
            && !self.is_heading()
            && words.len() > 2
            && text.contains(char::is_alphabetic)
            && !names_queens;
        is_comment || !(has_row || is_setting || is_junk || names_queens && !shows_queens)
    }
}
