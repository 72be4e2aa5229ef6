//! Finds the number of stars in the lines around a board.
//!
//! A Star Battle puzzle that is read with one star is still a valid problem, with quite another answer. So a number
//! that might be the stars is never passed over in silence.
//! For example, above a board of side 10, both `2 stars` and `10 2` give two stars. A lone `2` is an error, `Tuesday 2`
//! gets a note, and `Puzzle 2` is a mere title.

use itertools::Itertools;

use super::table::Line;
use super::{Entry, ReadOptions};
use crate::board::Shape;
use crate::text::{Parsed, Scanner, SyntaxError};

const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const STARS: [&str; 5] = ["star", "stars", "★", "☆", "⭐"];
/// A number after one of these words counts something else.
const COUNTED: [&str; 10] =
    ["puzzle", "level", "case", "board", "game", "grid", "no", "difficulty", "rating", "rated"];
/// A longer line is data, and no title.
const MAX_TITLE: usize = 200;

/// A line near a board that may be about its stars.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    offset: usize,
    /// Its number, if no word stands beside that to suggest another meaning.
    bare: Option<usize>,
}

/// A word, a number or a star sign, in lower case.
#[derive(Clone, Default)]
struct Token {
    /// The spaces and punctuation before it.
    gap: String,
    text: String,
}

impl Token {
    fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&&*self.text)
    }
}

/// The tokens of a line, with an empty one before them and two after, so that each has its neighbours.
fn tokens(line: &str) -> Vec<Token> {
    let kind = |c: &char| [c.is_ascii_digit(), c.is_alphabetic(), "★☆⭐".contains(*c)];
    let (mut tokens, mut gap) = (vec![Token::default()], String::new());
    for (kind, run) in &line.to_lowercase().replace('×', "x").chars().chunk_by(kind) {
        match kind.contains(&true) {
            true => tokens.push(Token { gap: std::mem::take(&mut gap), text: run.collect() }),
            false => gap = run.collect(),
        }
    }
    tokens.extend([Token::default(), Token::default()]);
    tokens
}

/// The numbers that a line gives as the stars. There may be several, as in `size 10 stars 2`.
pub fn stated(line: &str) -> Vec<usize> {
    if line.len() > MAX_TITLE || !line.contains(|c: char| !c.is_ascii() || "rRkKuU".contains(c)) {
        return Vec::new();
    }
    let tokens = tokens(line);
    let in_address = tokens.iter().tuple_windows().filter_map(|(name, _, _, stars)| {
        stars.number().filter(|_| name.text == "starbattle" && stars.gap == "/")
    });
    let in_words = tokens.windows(4).enumerate().filter_map(|(at, window)| {
        let [before, own, next, after] = window else { return None };
        let spelt = NUMBERS.iter().position(|&word| word == own.text).map(|index| index + 1);
        let is_joined = |token: &Token| token.gap.trim_matches([' ', '-', '_', '\t']).is_empty();
        // In `Puzzle 2 Star Battle`, the word belongs to the name of the game.
        let is_before_stars = is_joined(next)
            && (next.is_any(&STARS) && (after.text != "battle" || at == 0 || next.gap == "-")
                || next.text == "per"
                || next.text == "not" && after.text == "touch"
                || next.text == "queens" && after.is_any(&["per", "in"]) && line.contains("row"));
        // The word may be some way back, as in `stars per row: 2`.
        let mut key = tokens[..=at].iter().rev().take_while(|token| token.number().is_none());
        let is_after_stars = before.text == "stars" && own.gap.len() < 3 && !own.gap.contains('-')
            || own.gap.contains([':', '='])
                && (before.is_any(&["k", "star"]) || key.any(|token| token.text == "stars"));
        let is_other = before.text == "x" || next.text == "x" || before.is_any(&COUNTED[7..]);
        own.number().or(spelt).filter(|_| (is_before_stars || is_after_stars) && !is_other)
    });
    in_address.chain(in_words).collect()
}

/// The numbers of a line that has up to three and nothing else, such as `10x10 2` or `n = 10`. The name of the game
/// does not count as something else. A date is no such line, and nor is a run of digits such as `0110`.
pub fn bare_numbers(line: &str) -> Option<Vec<usize>> {
    let tokens = (line.len() <= MAX_TITLE).then(|| tokens(line))?;
    let longest = if line.contains(['x', 'X', '×', '=']) { 8 } else { 2 };
    let is_plain =
        line.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || ",;:=×\"()".contains(c));
    let is_times = |token: &Token, next: &Token| token.text == "x" && next.number().is_some();
    let numbers = tokens.iter().tuple_windows().filter(|(token, next)| {
        !token.is_any(&["", "n", "star", "battle", "starbattle"]) && !is_times(token, next)
    });
    let small = |(token, _): (&Token, _)| token.number().filter(|_| token.text.len() <= longest);
    numbers
        .map(small)
        .collect::<Option<Vec<usize>>>()
        .filter(|numbers| is_plain && (1..=3).contains(&numbers.len()))
}

/// Whether a full board of this shape has room for so many stars.
fn fits(stars: usize, shape: Shape) -> bool {
    stars == 1 || (2..=shape.longer() / 4).contains(&stars)
}

/// Takes the stars from the header `above` a grid of regions, or records a doubt about them.
pub fn read_caption(entry: &mut Entry, above: &[Line<'_>], below: &[Line<'_>]) {
    let shape = entry.shape();
    let is_side = |number: usize| number == shape.height || number == shape.width;
    if let [.., side, stars] = above.iter().flat_map(Line::header).flatten().collect_vec()[..]
        && is_side(side)
        && !is_side(stars)
        && fits(stars, shape)
    {
        entry.draft.board.stars = Some(stars);
        return;
    }
    let titles = above
        .iter()
        .chain(below)
        .filter(|line| line.row.text.rest().len() <= MAX_TITLE && !line.is_heading());
    let doubts = titles.flat_map(|line| {
        let (offset, is_bare) = (line.start(), line.header().is_some());
        tokens(line.row.text.rest()).into_iter().tuple_windows().filter_map(
            move |(before, own, next): (Token, Token, Token)| {
                let is_in_date = |gap: &str, other: &Token| {
                    gap.len() == 1 && "-/.:".contains(gap) && other.number().is_some()
                };
                let is_other = is_in_date(&own.gap, &before)
                    || is_in_date(&next.gap, &next)
                    || own.gap.ends_with('#')
                    || before.is_any(&COUNTED) && !next.gap.starts_with('*');
                let number =
                    own.number().filter(|&number| number > 1 && !is_other && fits(number, shape));
                let is_about_stars = fits(2, shape)
                    && (own.is_any(&["star", "stars", "starbattle"])
                        || own.text.starts_with(['★', '☆', '⭐']));
                (number.is_some() || is_about_stars)
                    .then_some(Doubt { offset, bare: number.filter(|_| is_bare) })
            },
        )
    });
    entry.doubt = doubts.max_by_key(|doubt| doubt.bare);
}

/// Gives each board the stars that the words above it state, and settles the doubts about the others.
pub fn apply(text: Scanner<'_>, entries: &mut [Parsed<Entry>], options: &ReadOptions) {
    let statements = text.lines().map(|line| (line.offset(), stated(line.rest())));
    let mut statements = statements.filter(|(_, numbers)| !numbers.is_empty()).peekable();
    let (count, mut latest) = (entries.len(), Vec::new());
    let option = options.naming.of("ReadOptions::stars");
    let advice = format!("write it as in `2 stars`, or give {option}");
    for (position, slot) in (1..).zip(entries) {
        let Ok(entry) = slot else { continue };
        // A line below the last board can only be about that board.
        let own = statements
            .peeking_take_while(|&(offset, _)| offset < entry.start || position == count)
            .collect_vec();
        let is_below = count > 1 && own.iter().any(|&(offset, _)| offset > entry.start);
        let header = entry.draft.board.stars.map(|stars| (entry.start, vec![stars]));
        if !own.is_empty() || header.is_some() {
            latest = header.into_iter().chain(own).collect();
        }
        let (shape, offset) =
            (entry.shape(), latest.last().map_or(entry.start, |&(offset, _)| offset));
        let numbers =
            latest.iter().flat_map(|(_, numbers)| numbers).copied().unique().collect_vec();
        // A lone number may also number this board, or count them all.
        let is_tally = |number| number == position || position == 1 && number == count;
        let (offset, message) = match (
            numbers.iter().copied().filter(|&stars| fits(stars, shape)).at_most_one(),
            entry.doubt,
        ) {
            _ if is_below => (
                offset,
                "the stars of several boards must stand above them, and not below".to_owned(),
            ),
            (Ok(Some(stars)), _) => {
                entry.draft.board.stars =
                    (stars > 1 || entry.draft.board.regions.is_empty()).then_some(stars);
                continue;
            }
            (Ok(None), _) if let Some(stars) = numbers.first() => (
                offset,
                format!(
                    "this line seems to give {stars} stars, but a {shape} board has no room for so many in each row: choose with {option}"
                ),
            ),
            (Err(mut several), _) => (
                offset,
                format!("the stars are given as {}: keep one of those", several.join(" and as ")),
            ),
            (_, Some(Doubt { offset, bare: Some(number) })) if !is_tally(number) => (
                offset,
                format!(
                    "this {number} may be the number of stars, or mean something else: {advice}"
                ),
            ),
            (_, doubt) => {
                let note = doubt.map(|_| format!("this board is read with one star, though a line beside it may mean more; if so, {advice}"));
                entry.note = note.or(entry.note.take());
                continue;
            }
        };
        *slot = Err(SyntaxError::new(offset, message));
    }
}
