//! Reads Star Battle puzzles that are given by the borders between their squares: puzz.link addresses, which it
//! also writes, and Star Battle Notation (SBN). These two lines are the same puzzle:
//!
//! ```text
//! https://puzz.link/p?starbattle/6/6/1/ia3o408fbqg7
//! 661WaeU20LnpIf
//! ```
//!
//! Both have a bit for each pair of neighbouring squares, which is 1 for a border. The regions are the connected
//! parts.

use std::io::{self, Write};

use itertools::{Itertools, iproduct};

use super::{Entry, title};
use crate::board::{MAX_DRAWN_SIDE, Problem, Rule, Shape, Square, region_labels};
use crate::text::{Parsed, Scanner, SyntaxError, bail, printable};

const URL_DIGITS: &str = "0123456789abcdefghijklmnopqrstuv";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// Two neighbouring squares.
type Edge = [Square; 2];

/// The edges between left and right neighbours, and those between upper and lower ones, each in reading order.
fn edges(shape: Shape) -> [Vec<Edge>; 2] {
    [(0, 1), (1, 0)].map(|(down, across)| {
        let edge = |(row, col)| [Square::new(row, col), Square::new(row + down, col + across)];
        iproduct!(0..shape.height - down, 0..shape.width - across).map(edge).collect()
    })
}

/// The words of a line, without the quotes, brackets and commas that may stand around an address.
fn words(line: Scanner<'_>) -> impl Iterator<Item = &str> {
    line.rest().split(|c: char| c.is_whitespace() || ",;|\"'`<>()[]".contains(c))
}

/// Whether a line has an address of puzz.link, or of another site with the same notation.
pub fn has_url(line: Scanner<'_>) -> bool {
    words(line).any(is_url)
}

pub fn has_sbn(line: Scanner<'_>) -> bool {
    words(line).any(is_sbn)
}

pub fn is_url(word: &str) -> bool {
    let has = |part: &str| {
        word.as_bytes().windows(part.len()).any(|own| own.eq_ignore_ascii_case(part.as_bytes()))
    };
    word.contains('?') && (has("?starbattle") || has("puzz.link/") || has("pzv.jp/"))
}

fn is_sbn(word: &str) -> bool {
    matches!(word.as_bytes(), [side @ (b'5'..=b'9' | b'A'..=b'Z'), again, b'1'..=b'9', b'W' | b'e', _, _, _, _, _, ..] if side == again)
}

/// Reads every address and every SBN string, in either of the two formats. Titles may stand between them.
pub fn read(text: Scanner<'_>) -> Vec<Parsed<Entry>> {
    let mut entries = Vec::new();
    for line in text.lines().filter(|&line| !title::is_blank(line)) {
        let before = entries.len();
        for word in words(line).map(|word| word.trim_end_matches(['.', '/'])) {
            entries.extend(is_url(word).then(|| read_url(line.part(word))));
            entries.extend(is_sbn(word).then(|| read_sbn(line.part(word))));
        }
        let is_comment =
            title::COMMENT_MARKS.iter().any(|mark| line.rest().trim_start().starts_with(mark));
        let is_title = title::is_title(line) && line.rest().trim().contains(' ')
            || line.rest().trim().chars().all(|c| c.is_alphabetic() || ",;:\"".contains(c));
        if entries.len() == before && !is_comment && !is_title {
            entries.push(Err(line.expected("a puzz.link address, an SBN string or a title")));
        }
    }
    entries
}

fn read_url(word: Scanner<'_>) -> Parsed<Entry> {
    let (start, query) = (word.offset(), word.rest().split_once('?').unwrap_or_default().1);
    let query = query.to_ascii_lowercase().replace("%2f", "/");
    let parts = query.split('/').collect_vec();
    if !["starbattle", "starbattle_edit"].contains(&parts[0]) {
        bail!(
            start,
            "this address is for the puzzle `{}`, and not for `starbattle`",
            printable(parts[0])
        );
    }
    // A board of one square has no borders to give.
    let Some([_, cols, rows, stars, data]) =
        parts.iter().copied().chain((parts.len() == 4).then_some("")).collect_array()
    else {
        bail!(
            start,
            "expected COLUMNS/ROWS/STARS/BORDERS after `starbattle/`, found {} parts",
            parts.len() - 1
        );
    };
    let number = |digits: &str, what: &str| {
        let message = || {
            format!("expected the number of {what} in this address, found `{}`", printable(digits))
        };
        digits.parse::<usize>().map_err(|_| SyntaxError::new(start, message()))
    };
    let shape = Shape { width: number(cols, "columns")?, height: number(rows, "rows")? };
    let stars = within_limits(shape, number(stars, "stars")?, start)?;
    // Each of the two lists is padded at its end to a whole character.
    let slots = edges(shape).into_iter().flat_map(|edges| {
        let length = edges.len().next_multiple_of(5);
        edges.into_iter().map(Some).pad_using(length, |_| None)
    });
    puzzle(shape, stars, slots.collect(), data, URL_DIGITS, start)
}

fn read_sbn(word: Scanner<'_>) -> Parsed<Entry> {
    let (start, (head, data)) = (word.offset(), word.rest().split_at(4));
    let [side, stars] = [&head[..1], &head[2..3]].map(|digit| SBN_DIGITS.find(digit).unwrap_or(0));
    if !head.ends_with('W') {
        bail!(
            start,
            "this SBN string has a player's marks, which are not read: save the puzzle without them"
        );
    }
    let [across, mut down] = edges(Shape::square(side));
    down.sort_by_key(|[upper, _]| upper.col);
    let length = across.len() + down.len();
    let padding = vec![None; length.next_multiple_of(6) - length];
    let slots = padding.into_iter().chain(across.into_iter().chain(down).map(Some));
    puzzle(Shape::square(side), stars, slots.collect(), data, SBN_DIGITS, start)
}

/// Refuses a board that is too large, before its edges are listed.
fn within_limits(shape: Shape, stars: usize, start: usize) -> Parsed<usize> {
    let problem = Problem::rectangle(shape).stars(stars).build();
    problem.map_err(|fault| SyntaxError::new(start, fault))?;
    if shape.longer() > MAX_DRAWN_SIDE {
        bail!(start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    }
    Ok(stars)
}

/// Decodes `data`, which has a bit for each of `slots`, with the high bit of each digit first. A slot that has no
/// edge is padding.
fn puzzle(
    shape: Shape,
    stars: usize,
    slots: Vec<Option<Edge>>,
    data: &str,
    digits: &str,
    start: usize,
) -> Parsed<Entry> {
    let (bits, found) = (digits.len().ilog2() as usize, data.chars().count());
    if let Some(stray) = data.chars().find(|&c| !digits.contains(c)) {
        bail!(start, "the borders have the character {stray:?}, which is not one of {digits}");
    } else if found * bits != slots.len() {
        let cause = if found * bits < slots.len() {
            "they may have been cut off"
        } else {
            "the size may be wrong"
        };
        let wanted = slots.len() / bits;
        bail!(
            start,
            "the borders of a {shape} board take {wanted} characters, and these have {found}: {cause}"
        );
    }
    let values = data.chars().flat_map(|c| digits.find(c));
    let is_border = values.flat_map(|value| (0..bits).rev().map(move |bit| value >> bit & 1 == 1));
    let (borders, open): (Vec<_>, Vec<_>) =
        slots.into_iter().zip(is_border).partition(|slot| slot.1);
    if borders.iter().any(|(edge, _)| edge.is_none()) {
        bail!(start, "the borders are damaged: one of them lies outside the {shape} board");
    }
    let regions = connected_parts(shape, open.into_iter().flat_map(|(edge, _)| edge));
    let mut entry = Entry::new(0, start);
    entry.draft = Problem::with_regions(regions.iter().map(String::from_iter)).stars(stars);
    let region = |square: Square| regions[square.row][square.col];
    let loose =
        borders.into_iter().flat_map(|(edge, _)| edge).find(|&[a, b]| region(a) == region(b));
    entry.note = loose.map(|[a, b]| {
        format!("the border between {a} and {b} divides no regions, so the borders may be damaged")
    });
    Ok(entry)
}

/// Names the parts of a board that the `open` edges connect, and gives the name of each square, row by row.
fn connected_parts(shape: Shape, open: impl Iterator<Item = Edge>) -> Vec<Vec<char>> {
    let neighbours = open.flat_map(|[a, b]| [(a, b), (b, a)]).into_group_map();
    let (mut regions, mut names) = (vec![vec![None; shape.width]; shape.height], region_labels());
    for first in shape.squares() {
        let name = regions[first.row][first.col].or_else(|| names.next());
        let mut waiting = vec![first];
        while let Some(square) = waiting.pop() {
            if regions[square.row][square.col].is_none() {
                regions[square.row][square.col] = name;
                waiting.extend(neighbours.get(&square).into_iter().flatten());
            }
        }
    }
    regions.into_iter().map(|row| row.into_iter().flatten().collect()).collect()
}

/// What an address would lose of `problem`, if anything.
pub fn lost(problem: &Problem) -> Option<&'static str> {
    let (shape, regions) = (problem.shape(), &problem.board().regions);
    let is_open = |&[a, b]: &Edge| problem.region(a) == problem.region(b);
    let parts = || connected_parts(shape, edges(shape).concat().into_iter().filter(is_open));
    let count = |regions: &[Vec<char>]| regions.iter().flatten().unique().count();
    if regions.is_empty() || problem.rule() != Rule::Touch {
        Some("a board without regions, or under another rule than touch,")
    } else if problem.queens().len() + problem.blocked().len() + problem.excluded().len() > 0 {
        Some("fixed queens, blocked squares or excluded diagonals")
    } else if problem.to_add() != problem.to_fill() {
        Some("a number of queens to add")
    } else {
        (count(&parts()) != count(regions)).then_some("a region in several pieces")
    }
}

pub fn write_url(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let shape @ Shape { height, width } = problem.shape();
    let digit = |edges: &[Edge]| {
        let bits = edges.iter().zip((0..5).rev());
        let value: usize = bits
            .map(|(&[a, b], bit)| usize::from(problem.region(a) != problem.region(b)) << bit)
            .sum();
        &URL_DIGITS[value..=value]
    };
    let data: String = edges(shape).iter().flat_map(|edges| edges.chunks(5)).map(digit).collect();
    writeln!(out, "https://puzz.link/p?starbattle/{width}/{height}/{}/{data}", problem.stars())
}
