//! Reads Star Battle puzzles that are given by the borders between their squares: puzz.link
//! addresses and Star Battle Notation (SBN). These two lines are the same puzzle:
//!
//! ```text
//! https://puzz.link/p?starbattle/6/6/1/ia3o408fbqg7
//! 661WaeU20LnpIf
//! ```
//!
//! Both have a bit for each pair of neighbouring squares, which is 1 for a border. The regions are
//! the connected parts.

use itertools::{Itertools, iproduct};

use crate::board::{Board, MAX_DRAWN_SIDE, Problem, Shape, Square, region_labels};
use crate::read::caption::title;
use crate::read::{Entry, Finds, Found, InputFormat};
use crate::text::{Parsed, QUOTES, Scanner, bail, pattern, printable};

pub const URL_DIGITS: &str = "0123456789abcdefghijklmnopqrstuv";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// Two neighbouring squares.
pub type Edge = [Square; 2];

/// The edges between left and right neighbours, and those between upper and lower ones, each in
/// reading order.
pub fn edges(shape: Shape) -> [Vec<Edge>; 2] {
    [(0, 1), (1, 0)].map(|(down, across)| {
        let edge = |(row, col)| [Square::new(row, col), Square::new(row + down, col + across)];
        iproduct!(0..shape.height - down, 0..shape.width - across).map(edge).collect()
    })
}

/// The addresses and the SBN strings in a line, each with its format. Other sites have the notation
/// of puzz.link.
pub fn codes(line: Scanner<'_>) -> impl Iterator<Item = (InputFormat, Scanner<'_>)> {
    let is_url = |word: &str| {
        word.contains('?') && pattern!(r"(?i)[?&]starbattle|puzz\.link/|pzv\.jp/").is_match(word)
    };
    let is_sbn = |word: &str| matches!(word.as_bytes(), [side @ (b'5'..=b'9' | b'A'..=b'Z'), again, b'1'..=b'9', b'W' | b'e', _, _, _, _, _, ..] if side == again);
    let ends_word = |c: char| c.is_whitespace() || ",;|()[]{}<>".contains(c) || QUOTES.contains(&c);
    // A key may stand before a code, and an SBN string may have its history of moves after a `~`.
    let words = line.rest().split(ends_word).map(|word| match word.contains(['?', '~']) {
        true => word,
        false => word.rsplit([':', '=']).next().unwrap_or(word),
    });
    words.map(|word| word.trim_end_matches(['.', '/'])).filter_map(move |word| {
        let format =
            is_url(word).then_some(InputFormat::Url).or(is_sbn(word).then_some(InputFormat::Sbn));
        Some((format?, line.part(word)))
    })
}

/// Reads every address and every SBN string, in either of the two formats. Titles may stand between
/// them.
pub fn read(text: Scanner<'_>) -> Finds<'_> {
    let lines = text.with_comments(title::COMMENT_MARKS).lines();
    Box::new(lines.flat_map(|line| {
        let words = line.rest().trim();
        let is_title =
            title::is_title(line) && words.contains(' ') || !words.contains(char::is_numeric);
        let is_stray = codes(line).next().is_none() && !title::is_blank(line) && !is_title;
        let stray =
            is_stray.then(|| Err(line.expected("a puzz.link address, an SBN string or a title")));
        let read = |(format, word)| {
            if format == InputFormat::Url { read_url(word) } else { read_sbn(word) }
        };
        // A code holds its whole puzzle, so the other cells of its line are only notes on it.
        codes(line).map(read).chain(stray).map(move |entry| Found::new(line, entry))
    }))
}

fn read_url(word: Scanner<'_>) -> Parsed<Entry> {
    let start = word.offset();
    let query = word.rest().split_once('?').unwrap_or_default().1;
    let query = printable(query).to_ascii_lowercase().replace("%2f", "/");
    let query = query.rsplit('&').find(|part| !part.contains('=')).unwrap_or(&query);
    // A board of one square has no borders to give.
    let parts = query.split('/').pad_using(5, |_| "").collect_vec();
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&parts[0]) {
        bail!(start, "this address is for the puzzle `{}`, and not for `starbattle`", parts[0]);
    }
    let [_, cols, rows, stars, data] = parts[..] else {
        bail!(start, "expected COLUMNS/ROWS/STARS/BORDERS after `starbattle/`, found more parts");
    };
    let number = |digits: &str, what: &str| match digits.parse() {
        Ok(number) => Ok(number),
        Err(_) => bail!(start, "expected the number of {what} in this address, found `{digits}`"),
    };
    let shape = Shape { width: number(cols, "columns")?, height: number(rows, "rows")? };
    let stars = number(stars, "stars")?;
    // A board that is too large is refused before its edges are listed.
    Entry::of(Problem::rectangle(shape).stars(stars), start).build()?;
    if shape.longer() > MAX_DRAWN_SIDE {
        bail!(start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    }
    // Each of the two lists is padded at its end to a whole character.
    let slots = edges(shape).into_iter().flat_map(|edges| {
        let length = edges.len().next_multiple_of(5);
        edges.into_iter().map(Some).pad_using(length, |_| None)
    });
    puzzle(
        Entry::of(Problem::rectangle(shape).stars(stars), start),
        slots.collect(),
        data,
        URL_DIGITS,
    )
}

fn read_sbn(word: Scanner<'_>) -> Parsed<Entry> {
    let start = word.offset();
    let (head, data) = word.rest().split_at(4);
    let [side, stars] = [&head[..1], &head[2..3]].map(|digit| SBN_DIGITS.find(digit).unwrap_or(0));
    let data = data.split('~').next().unwrap_or(data);
    let [across, mut down] = edges(Shape::square(side));
    down.sort_by_key(|[upper, _]| upper.col);
    let length = across.len() + down.len();
    // After the flag `e`, the borders are followed by a player's marks, three to a character.
    let marks = if head.ends_with('e') { (side * side).div_ceil(3) } else { 0 };
    let has_marks = data.is_ascii() && data.len() == length.div_ceil(6) + marks;
    let data = if has_marks { &data[..data.len() - marks] } else { data };
    let padding = vec![None; length.next_multiple_of(6) - length];
    let slots = padding.into_iter().chain(across.into_iter().chain(down).map(Some));
    puzzle(Entry::of(Problem::builder(side).stars(stars), start), slots.collect(), data, SBN_DIGITS)
}

/// Gives `entry` the regions of `data`, which has a bit for each of `slots`, with the high bit of
/// each digit first. A slot that has no edge is padding.
fn puzzle(mut entry: Entry, slots: Vec<Option<Edge>>, data: &str, digits: &str) -> Parsed<Entry> {
    let shape = entry.shape();
    let start = entry.start;
    let bits = digits.len().ilog2() as usize;
    let found = data.chars().count();
    let wanted = slots.len() / bits;
    if let Some(stray) = data.chars().find(|&c| !digits.contains(c)) {
        bail!(start, "the borders have the character {stray:?}, which is not one of {digits}");
    }
    if found != wanted {
        let cause = if found < wanted { "they may be cut off" } else { "the size may be wrong" };
        bail!(start, "the borders take {wanted} characters, and these have {found}: {cause}");
    }
    let values = data.chars().flat_map(|c| digits.find(c));
    let is_border = values.flat_map(|value| (0..bits).rev().map(move |bit| value >> bit & 1 == 1));
    let (borders, open): (Vec<_>, Vec<_>) =
        slots.into_iter().zip(is_border).partition(|slot| slot.1);
    if borders.iter().any(|(edge, _)| edge.is_none()) {
        bail!(start, "the borders are damaged: one of them lies outside the {shape} board");
    }
    let regions = connected_parts(shape, open.into_iter().flat_map(|(edge, _)| edge));
    let region = |square: Square| regions[square.row][square.col];
    let loose =
        borders.into_iter().flat_map(|(edge, _)| edge).find(|&[a, b]| region(a) == region(b));
    entry.note = loose.map(|[a, b]| {
        format!("the border between {a} and {b} divides no regions, so the borders may be damaged")
    });
    entry.draft.board.regions = regions.into();
    Ok(entry)
}

/// Names the parts of a board that the `open` edges connect, and gives the name of each square, row
/// by row.
pub fn connected_parts(shape: Shape, open: impl Iterator<Item = Edge>) -> Vec<Vec<char>> {
    let neighbours = open.flat_map(|[a, b]| [(a, b), (b, a)]).into_group_map();
    let mut regions = vec![vec![None; shape.width]; shape.height];
    let mut names = region_labels();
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

/// Whether some region is not connected.
pub fn has_pieces(board: &Board) -> bool {
    let is_open = |&[a, b]: &Edge| board.region(a) == board.region(b);
    let parts =
        connected_parts(board.shape, edges(board.shape).concat().into_iter().filter(is_open));
    parts.iter().flatten().unique().count() > board.regions.iter().flatten().unique().count()
}
