//! Finds the number of stars in the lines around a board.
//!
//! A Star Battle puzzle that is read with one star is still a valid problem, with quite another answer. So a number
//! that might be the stars is never passed over in silence.
//!
//! | Above a board of side 10 | Result |
//! |---|---|
//! | `2 stars`, `two-star`, `2★`, `stars: 2`, `k=2` | Two stars, also for the boards that follow |
//! | `10 2`, `10x10 2`, or `10` and `2` on two lines | Two stars |
//! | A lone `2` that does not count or number the boards | An error |
//! | `Tuesday 2` | One star, with a note |
//! | `Puzzle 2`, `#2`, `2024-02-02`, or a number that is too large | One star |

use itertools::Itertools;

use super::{Entry, ReadOptions};
use crate::board::Shape;
use crate::text::{Parsed, Scanner, SyntaxError, bail};

const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const STARS: [&str; 5] = ["star", "stars", "★", "☆", "⭐"];
/// A number after one of these words counts something else.
const COUNTED: [&str; 10] =
    ["puzzle", "level", "case", "board", "game", "grid", "no", "difficulty", "rating", "rated"];
/// A longer line is data, and no title.
const MAX_TITLE: usize = 200;

/// A number near a board that may be its stars.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    number: usize,
    offset: usize,
    /// Whether no word stands beside it to suggest another meaning.
    is_bare: bool,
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
    if line.len() > MAX_TITLE || !line.contains(|c: char| !c.is_ascii() || "rRkK".contains(c)) {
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

/// The numbers of a line that has up to three small ones and nothing else, such as `10x10 2` or `n = 10`. The name
/// of the game does not count as something else.
pub fn bare_numbers(line: &str) -> Option<Vec<usize>> {
    let tokens = (line.len() <= MAX_TITLE).then(|| tokens(line))?;
    let numbers = tokens
        .iter()
        .filter(|token| !token.is_any(&["", "x", "n", "star", "battle", "starbattle"]));
    let small =
        |token: &Token| token.number().filter(|_| token.text.len() < 3 && !token.gap.contains('#'));
    numbers
        .map(small)
        .collect::<Option<Vec<usize>>>()
        .filter(|numbers| (1..=3).contains(&numbers.len()))
}

/// Whether a full board of this shape has room for so many stars.
fn fits(stars: usize, shape: Shape) -> bool {
    stars == 1 || (2..=shape.longer() / 4).contains(&stars)
}

/// Takes the stars from the numbers in the `caption` of a grid of regions, or records a doubt about them.
pub fn read_caption(entry: &mut Entry, caption: &[Scanner<'_>]) {
    let shape = entry.shape();
    let is_side = |number: usize| number == shape.height || number == shape.width;
    let bare = caption.iter().flat_map(|line| bare_numbers(line.rest())).flatten().collect_vec();
    if let [.., side, stars] = bare[..]
        && is_side(side)
        && !is_side(stars)
        && fits(stars, shape)
    {
        entry.draft.board.stars = Some(stars).filter(|&stars| stars > 1);
        return;
    }
    let doubts = caption.iter().filter(|line| line.rest().len() <= MAX_TITLE).flat_map(|line| {
        let (tokens, is_bare) = (tokens(line.rest()), bare_numbers(line.rest()).is_some());
        // Several numbers in a row are the heading of the columns.
        let is_heading = tokens.iter().filter_map(Token::number).count() > shape.width / 2 + 1;
        tokens.into_iter().tuple_windows().filter_map(
            move |(before, own, next): (Token, Token, Token)| {
                let is_in_date = |gap: &str, other: &Token| {
                    gap.len() == 1 && "-/.:".contains(gap) && other.number().is_some()
                };
                let is_other = is_in_date(&own.gap, &before)
                    || is_in_date(&next.gap, &next)
                    || own.gap.ends_with('#')
                    || before.is_any(&COUNTED)
                    || is_heading;
                let number = own
                    .number()
                    .or(own.text.starts_with(['★', '☆', '⭐']).then(|| own.text.chars().count()))?;
                let may_be_stars =
                    number > 1 && (fits(number, shape) || is_bare && 2 * number <= shape.shorter());
                (may_be_stars && !is_other).then_some(Doubt {
                    number,
                    offset: line.offset(),
                    is_bare,
                })
            },
        )
    });
    entry.doubt = doubts.max_by_key(|doubt| doubt.is_bare);
}

/// Gives each board the stars that the words above it state, and settles the doubts about the others.
pub fn apply(text: Scanner<'_>, entries: &mut [Parsed<Entry>], options: &ReadOptions) {
    let statements = text.lines().map(|line| (line.offset(), stated(line.rest())));
    let mut statements = statements.filter(|(_, numbers)| !numbers.is_empty()).peekable();
    let (count, mut latest) = (entries.len(), Vec::new());
    let advice =
        format!("write it as in `2 stars`, or give {}", options.naming.of("ReadOptions::stars"));
    for (position, slot) in (1..).zip(entries) {
        let Ok(entry) = slot else { continue };
        // A line below the last board can only be about that board.
        let own = statements
            .peeking_take_while(|&(offset, _)| offset < entry.start || position == count)
            .collect_vec();
        let is_below = count > 1 && own.iter().any(|&(offset, _)| offset > entry.start);
        if !own.is_empty() || entry.draft.board.stars.is_some() {
            latest = own;
        }
        let settled = || {
            let (shape, header) = (entry.shape(), entry.draft.board.stars);
            let numbers = latest
                .iter()
                .flat_map(|(_, numbers)| numbers)
                .copied()
                .chain(header)
                .unique()
                .collect_vec();
            let offset = latest.last().map_or(entry.start, |&(offset, _)| offset);
            match (
                numbers.iter().copied().filter(|&stars| fits(stars, shape)).at_most_one(),
                entry.doubt,
            ) {
                _ if is_below => bail!(
                    offset,
                    "the stars of several boards must stand above them, and not below"
                ),
                (Ok(Some(stars)), _) => Ok(Some(stars)),
                (Ok(None), _) if !numbers.is_empty() => {
                    let option = options.naming.of("ReadOptions::stars");
                    bail!(
                        offset,
                        "this line seems to give {} stars, but a {shape} board has no room for so many in each row: choose with {option}",
                        numbers[0]
                    )
                }
                (Err(mut several), _) => bail!(
                    offset,
                    "the stars are given as {}: keep one of those",
                    several.join(" and as ")
                ),
                (Ok(None), Some(Doubt { number, offset, is_bare: true }))
                    if fits(number, shape)
                        && number != position
                        && (position > 1 || number != count) =>
                {
                    bail!(
                        offset,
                        "this {number} may be the number of stars, or mean something else: {advice}"
                    )
                }
                (Ok(None), _) => Ok::<_, SyntaxError>(None),
            }
        };
        match settled() {
            Ok(Some(stars)) => entry.draft.board.stars = Some(stars),
            Ok(None) => {
                let words = |Doubt { number, .. }| {
                    format!(
                        "the {number} near this board is not read as its number of stars; if it is that, {advice}"
                    )
                };
                entry.note = entry.doubt.map(words);
            }
            Err(error) => *slot = Err(error),
        }
    }
}
