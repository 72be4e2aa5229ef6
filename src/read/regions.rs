//! Holds a board that is to be filled to one region for each row. Any other number is nearly always
//! a slip, such as a misspelt colour or a sign for a hole, and would turn the puzzle into another
//! one.

use itertools::Itertools;

use super::{InputFormat, ReadOptions};
use crate::board::ProblemBuilder;
use crate::setting::Setting;
use crate::text::{counted, printable};

/// What is wrong with the number of regions in `draft`, if it has any.
pub fn miscount(draft: &ProblemBuilder, options: &ReadOptions) -> Option<String> {
    let board = &draft.board;
    let shape = draft.board.shape;
    let fills = draft.add.is_none_or(|add| add.saturating_add(draft.queens.len()) == board.full());
    if board.regions.is_empty()
        || !fills
        || options.any_count
        || board.dominates()
        || board.may_attack()
    {
        return None;
    }

    let mut sizes = board.regions.iter().flatten().copied().counts().into_iter().collect_vec();
    let count = sizes.len();
    // With too few regions, a board that the user calls a puzzle is simply impossible.
    let is_impossible = count < shape.shorter() && options.from == Some(InputFormat::Regions);
    if count == shape.height || count == shape.shorter() || is_impossible {
        return None;
    }

    sizes.sort_unstable_by_key(|&(label, size)| (size, label));
    let names = sizes.iter().map(|&(label, _)| board.legend.name(label)).collect_vec();
    let cause = match count < shape.shorter() {
        true => "two may have one name, or a border be missing".to_owned(),
        false => odd_one(&names, options).unwrap_or_else(|| {
            let square = shape.squares().find(|&square| board.region(square) == Some(sizes[0].0));
            format!("the smallest is `{}`, on {}", names[0], square.iter().format(""))
        }),
    };
    let regions = counted(count, "region");
    let rows = counted(shape.height, "row");
    Some(printable(&format!(
        "this board has {regions} and {rows}: {cause}; a board that is meant so can be given as JSON"
    )))
}

/// The likely slip among the `names` of too many regions, which come in order of size.
fn odd_one(names: &[String], options: &ReadOptions) -> Option<String> {
    const MAX_COMPARED: usize = 200;
    let is_sign = |name: &&String| name.chars().all(|c| c.is_ascii_punctuation());
    if let Some(sign) =
        names.iter().find(is_sign).filter(|_| !names.iter().all(|name| is_sign(&name)))
    {
        let option = options.naming.of(Setting::BlockChar);
        return Some(format!("if `{sign}` is a hole, add {option} '{sign}'"));
    }

    let is_number = |name: &&String| name.parse::<i64>().is_ok();
    if let Ok(word) = names.iter().filter(|name| !is_number(name)).exactly_one() {
        return Some(format!("`{word}` is not named like the others"));
    }

    let likeness = |[a, b]: &[&String; 2]| {
        let [a, b] =
            [a, b].map(|name| name.chars().take(MAX_COMPARED).collect::<String>().to_lowercase());
        strsim::normalized_damerau_levenshtein(&a, &b)
    };
    let pairs =
        names.iter().take(MAX_COMPARED).filter(|name| !is_number(name)).array_combinations();
    let [odd, usual] = pairs
        .min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
        .filter(|pair| likeness(pair) > 0.6)?;
    Some(format!("`{odd}` and `{usual}` may be one region"))
}
