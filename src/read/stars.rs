//! Finds the number of stars in the lines around a board.
//!
//! A Star Battle puzzle that is read with one star is still a valid problem, with quite another answer. So a number
//! that might be the stars is never passed over in silence.
//! For example, above a board of side 10, both `2 stars` and `10 2` give two stars. A lone `2` is an error, `Tuesday 2`
//! gets a note, and `Puzzle 2` is a mere title.

use itertools::Itertools;

use super::table::Line;
use super::title::has_word;
use super::{Entry, ReadOptions};
use crate::board::Shape;
use crate::text::{Parsed, Scanner, SyntaxError, bail, pattern};

const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
/// A longer line is data, and no title.
const MAX_TITLE: usize = 200;

/// A line near a board that may be about its stars.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    offset: usize,
    /// Its number, if no word stands beside that to suggest another meaning.
    bare: Option<usize>,
}

/// The numbers that a line gives as the stars. There may be several, as in `size 10 stars 2`.
pub fn stated(line: &str) -> Vec<usize> {
    // A numbered row of a drawn board may start as `2 ★` does.
    let is_data = line.len() > MAX_TITLE
        || !has_word(line) && line.matches(['.', '★', '☆', '⭐']).count() > 1;
    let words = if is_data { String::new() } else { line.to_lowercase().replace('_', " ") };
    if !["star", "k", "per", "row", "touch", "★", "☆", "⭐"].iter().any(|word| words.contains(word))
    {
        return Vec::new();
    }
    // A rating is no number of stars, and in `Puzzle 2 Star Battle` the word belongs to the name of the game.
    let words =
        pattern!(r"(difficulty|rating|rated)\W*\w+|\w\W+\w+ star\W*battle").replace_all(&words, "");
    let before = pattern!(
        r"\b(\d+|[a-z]+)[\s-]*(?:stars?\b|[★☆⭐]|per\b|not touch|queens (?:per|in) .*row)"
    );
    let after = pattern!(
        r"\b(?:(?:stars\b\D*|star\W*|k\W*)[:=]\W*|stars[ ,]{0,2}|starbattle/\d+/\d+/)(\w+)"
    );
    let value = |word: &str| {
        word.parse().ok().or(NUMBERS.iter().position(|&own| own == word).map(|at| at + 1))
    };
    let found = before.captures_iter(&words).chain(after.captures_iter(&words));
    found.filter_map(|groups| value(&groups[1])).collect()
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
    let doubt = |line: &Line<'_>| {
        let text = Some(line.row.text.rest())
            .filter(|text| text.len() <= MAX_TITLE && !line.is_heading())?;
        // Dates, and numbers that count something else, are left out.
        let other = pattern!(
            r"(?i)\d+([-/.:]\d+)+|(#|\b(puzzle|level|case|board|game|grid|no|difficulty|rating|rated)\W*)\d+"
        );
        let rest = other.replace_all(text, "");
        let number = rest
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse)
            .find(|&number| number > 1 && fits(number, shape));
        let is_about_stars =
            fits(2, shape) && pattern!(r"(?i)\bstar(s|battle)?\b|[★☆⭐]|\d\*").is_match(text);
        let bare = number.filter(|_| line.header().is_some());
        (number.is_some() || is_about_stars).then(|| Doubt { offset: line.row.start(), bare })
    };
    entry.doubt = above.iter().chain(below).filter_map(doubt).max_by_key(|doubt| doubt.bare);
}

/// Gives each board the stars that the words above it state, and settles the doubts about the others.
pub fn apply(text: Scanner<'_>, entries: &mut [Parsed<Entry>], options: &ReadOptions) {
    let of_line = |line: Scanner<'_>| {
        let offset = line.offset();
        stated(line.rest()).into_iter().map(move |stars| (offset, stars))
    };
    let mut statements = text.lines().flat_map(of_line).peekable();
    let (count, mut latest) = (entries.len(), Vec::new());
    for (position, slot) in (1..).zip(entries) {
        let Ok(entry) = slot else { continue };
        // A line below the last board can only be about that board.
        let is_own = |&(offset, _): &(usize, usize)| offset < entry.start || position == count;
        let header = entry.draft.board.stars.map(|stars| (entry.start, stars));
        let own = header.into_iter().chain(statements.peeking_take_while(is_own)).collect_vec();
        latest = if own.is_empty() { latest } else { own };
        // A lone number may also number this board, or count them all.
        let tally = [position, if position == 1 { count } else { 0 }];
        if let Some(&(offset, _)) = latest.last().filter(|own| count > 1 && own.0 > entry.start) {
            *slot =
                Err(SyntaxError::new(offset, "the stars of several boards must stand above them"));
        } else if let Err(error) =
            settle(entry, &latest, tally, &options.naming.of("ReadOptions::stars"))
        {
            *slot = Err(error);
        }
    }
}

/// `stated` has each number that is given as the stars of `entry`, after its offset.
fn settle(
    entry: &mut Entry,
    stated: &[(usize, usize)],
    tally: [usize; 2],
    option: &str,
) -> Parsed<()> {
    let (shape, advice) = (entry.shape(), format!("write it as in `2 stars`, or give {option}"));
    let fitting =
        stated.iter().map(|own| own.1).filter(|&stars| fits(stars, shape)).unique().collect_vec();
    match (&fitting[..], stated.last(), entry.doubt) {
        ([1], ..) if !entry.draft.board.regions.is_empty() => entry.draft.board.stars = None,
        (&[stars], ..) => entry.draft.board.stars = Some(stars),
        ([], Some(&(offset, stars)), _) => {
            bail!(offset, "a {shape} board has no room for {stars} stars: choose with {option}")
        }
        (_, Some(&(offset, _)), _) => {
            bail!(offset, "the stars are given as {}: keep one", fitting.iter().join(" and as "))
        }
        (.., Some(Doubt { offset, bare: Some(number) })) if !tally.contains(&number) => {
            bail!(offset, "this {number} may be the number of stars; if so, {advice}")
        }
        (.., Some(_)) => {
            entry.note =
                Some(format!("this is read with one star; if its title means more, {advice}"))
        }
        _ => {}
    }
    Ok(())
}
