//! Finds the number of stars in the lines around a board.
//!
//! For example, above a board of side 10, both `2 stars` and `k = 2` give two stars. They hold for
//! the boards that follow, until another line gives others.

use itertools::Itertools;

use super::title::has_word;
use crate::board::Shape;
use crate::naming::Naming;
use crate::read::Entry;
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, bail, pattern};

const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
/// A longer line is data, and no title.
const MAX_TITLE: usize = 200;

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
    // A rating is no number of stars, and in `Puzzle 2 Star Battle` the word belongs to the name of
    // the game.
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
pub fn fits(stars: usize, shape: Shape) -> bool {
    stars == 1 || (2..=shape.longer() / 4).contains(&stars)
}

/// Each number that a line of `text` gives as the stars, after the offset of that line.
pub fn statements(text: Scanner<'_>) -> impl Iterator<Item = (usize, usize)> {
    text.lines()
        .flat_map(|line| stated(line.rest()).into_iter().map(move |stars| (line.offset(), stars)))
}

/// Gives `entry` the stars that are `stated` for it, if they are one number that fits its board.
pub fn settle(entry: &mut Entry, stated: &[(usize, usize)], naming: Naming) -> Parsed<()> {
    let Some(&(offset, last)) = stated.last() else { return Ok(()) };
    let shape = entry.shape();
    let option = naming.of(Setting::Stars);
    let fitting = stated.iter().map(|own| own.1).filter(|&stars| fits(stars, shape));
    match fitting.unique().collect_vec()[..] {
        [] => bail!(offset, "a {shape} board has no room for {last} stars: choose with {option}"),
        [1] if !entry.draft.board.regions.is_empty() => {}
        [stars] => entry.draft.board.choice.set_stars(Some(stars)),
        ref all => {
            bail!(offset, "the stars are given as {}: keep one", all.iter().join(" and as "))
        }
    }
    entry.states_stars = true;
    Ok(())
}
