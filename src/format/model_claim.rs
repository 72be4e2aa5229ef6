//! Reads a SAT solver's models as answers to a problem, and tells them from the lists of numbers that other
//! programs print.

use itertools::Itertools;

use super::ReadOptions;
use super::solver_output::{self, Literals};
use super::variables::VariableMap;
use crate::board::{Problem, Shape};
use crate::result::{Claim, Content, Size, Verdict};
use crate::text::{Parsed, Scanner};

/// A longer text with no minus sign and no `v` line is not tried as a model, which saves reading a large
/// answer twice.
const MAX_BARE_BYTES: usize = 1 << 16;

/// Reads the models in `text`, which answer `problems` in turn.
pub fn read(text: Scanner<'_>, problems: &[Problem], map: &VariableMap) -> Parsed<Vec<Claim>> {
    let models = match verdict(text)? {
        Some(Verdict::Impossible) => return Ok(vec![Claim::no_solution()]),
        Some(Verdict::Unknown) => return Ok(vec![Content::Nothing.into()]),
        Some(Verdict::Solved(models)) if !models.is_empty() => models,
        Some(Verdict::Solved(_)) | None => return Err(text.expected("a SAT solver's model")),
    };
    let claim = |(model, problem): (Literals, &Problem)| {
        let shape = problem.shape();
        let trues = model.iter().filter(|&&literal| literal > 0);
        let queens = trues.filter_map(|&variable| map.square(variable as usize, shape)).collect();
        let highest = model.iter().map(|literal| literal.abs()).max().unwrap_or(0);
        let numbering = match map.is_default() {
            true => format!("square r,c as variable {}r+c+1", shape.width),
            false => "the squares of the map".to_owned(),
        };
        let reading = format!("a SAT model up to variable {highest}, with {numbering}");
        Claim { content: Content::Board(shape, queens), reading: Some(reading) }
    };
    let models = one_to_a_line(text, &problems[0]).unwrap_or(models);
    Ok(models.into_iter().zip(problems.iter().cycle()).map(claim).collect())
}

/// Like [`read`] with the default numbering, if `text` is a SAT solver's output and no other kind of answer.
/// A `base` or a `layout` says that the answer is a list of rows and columns.
pub fn guess(
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Option<Parsed<Vec<Claim>>> {
    if options.base.is_some() || options.layout.is_some() {
        return None;
    }
    let is_status = |mut line: Scanner<'_>| line.eat_word("s") && line.eat_word("unsatisfiable");
    let is_likely = match verdict_of_small(text) {
        _ if solver_output::has_value_lines(text) => true,
        Some(Verdict::Solved(models)) => models
            .first()
            .is_some_and(|model| is_no_list_of_lines(model, text, problems[0].shape())),
        Some(Verdict::Impossible) => problems.len() == 1 && text.lines().any(is_status),
        Some(Verdict::Unknown) | None => false,
    };
    is_likely.then(|| read(text, problems, &VariableMap::default()))
}

fn verdict(text: Scanner<'_>) -> Parsed<Option<Verdict<Vec<Literals>>>> {
    solver_output::read(text, Size::MAX_READ_VARIABLES, usize::MAX)
}

fn verdict_of_small(text: Scanner<'_>) -> Option<Verdict<Vec<Literals>>> {
    let is_worth_a_try = text.rest().len() <= MAX_BARE_BYTES || text.rest().contains('-');
    is_worth_a_try.then(|| solver_output::read(text, Size::MAX_READ_VARIABLES, 1).ok())??
}

/// Whether these numbers cannot be rows and columns, which lie between -1 and the side of the board. Either
/// some are false literals, or they are the true variables alone, most of which are past the first row. Words
/// with a leading zero, such as `0100`, are the rows of a matrix instead.
fn is_no_list_of_lines(model: &Literals, text: Scanner<'_>, shape: Shape) -> bool {
    let is_padded = |word: &str| word.len() > 1 && word.starts_with('0') && !word.contains('.');
    let squares = model.iter().filter_map(|&literal| usize::try_from(literal).ok());
    let squares = squares.filter(|&variable| variable <= shape.height * shape.width).collect_vec();
    let past_side = squares.iter().filter(|&&variable| variable > shape.longer()).count();
    model.iter().filter(|&&literal| literal < -1).count() >= 2
        || past_side >= squares.len().div_ceil(2).max(2)
            && !text.rest().split_whitespace().any(is_padded)
}

/// The model of each line, if the lines hold true variables alone, and each has enough of them for an answer.
/// Nothing else would tell where one such model ends.
fn one_to_a_line(text: Scanner<'_>, problem: &Problem) -> Option<Vec<Literals>> {
    let is_whole =
        |model: &Literals| model.len() >= problem.to_add().max(2) && model.iter().all(|&it| it > 0);
    let lines = text.lines().filter(|line| !{ *line }.is_done());
    let on_line = |line: Scanner<'_>| match verdict(line) {
        Ok(Some(Verdict::Solved(models))) if models.iter().all(is_whole) => Some(models),
        _ => None,
    };
    let models: Vec<Vec<Literals>> = lines.map(on_line).collect::<Option<_>>()?;
    Some(models.concat()).filter(|models| !models.is_empty())
}
