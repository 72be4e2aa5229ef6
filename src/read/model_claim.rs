//! Reads a SAT solver's models as answers to a problem, and tells them from the lists of numbers that other
//! programs print.

use itertools::Itertools;

use super::literals::{self, Run};
use super::variables::VariableMap;
use super::{ReadOptions, solver_output};
use crate::board::Problem;
use crate::result::{Claim, Content, Size, Verdict};
use crate::text::{Parsed, Scanner, bail};

/// A longer text with no minus sign and no `v` is not searched for models, which saves reading a large answer twice.
const MAX_BARE_BYTES: usize = 1 << 16;

/// Reads a text that is known to be a solver's output. Its models answer `problems` in turn.
pub fn read(text: Scanner<'_>, problems: &[Problem], map: &VariableMap) -> Parsed<Vec<Claim>> {
    let mut models = literals::runs(text);
    let (has_marked, add) = (models.iter().any(|run| run.is_marked), problems[0].to_add());
    let is_model = |run: &Run| has_false_literals(run) || run.literals.len() >= add;
    models.retain(|run| if has_marked { run.is_marked } else { is_model(run) });
    match status(text) {
        Some(Verdict::Impossible) => Ok(vec![Claim::no_solution()]),
        _ if models.is_empty() => bail!(text.offset(), "expected a SAT solver's model, found none"),
        _ => Ok(claims(&models, problems, map)),
    }
}

/// What a solver's output says, if `text` reads as one. An enumeration that ends as unsatisfiable is solved.
pub fn status(text: Scanner<'_>) -> Option<Verdict<()>> {
    Some(solver_output::read(text, Size::MAX_READ_VARIABLES).ok()??.map(drop))
}

/// The runs of a text that are models in the default numbering, and cannot be another kind of answer. JSON has none,
/// and a `base` or a `layout` says that the numbers are rows and columns.
pub fn find(text: Scanner<'_>, options: &ReadOptions, problem: &Problem) -> Vec<Run> {
    let whole = text.rest();
    let is_other = options.base.is_some() || options.layout.is_some() || whole.contains("\":");
    if is_other || whole.len() > MAX_BARE_BYTES && !whole.contains(['-', 'v']) {
        return Vec::new();
    }
    let mut runs = literals::runs(text);
    runs.retain(|run| run.is_marked || has_false_literals(run) || are_true_variables(run, problem));
    runs
}

/// A list of columns may have -1 for an empty row, but no lower number.
fn has_false_literals(run: &Run) -> bool {
    run.literals.iter().filter(|&&literal| literal < -1).count() >= 2
}

/// Whether a run has a variable for each queen, and most of those are too large to be a row or a column.
fn are_true_variables(run: &Run, problem: &Problem) -> bool {
    let shape = problem.shape();
    let up_to = |last: usize| run.literals.iter().filter(|&&number| number <= last as i64).count();
    let (queens, small) = (up_to(shape.height * shape.width), up_to(shape.longer()));
    let are_variables =
        || run.literals.iter().all(|&number| number > 0) && run.literals.iter().all_unique();
    queens >= problem.to_add() && queens - small >= small.max(2) && are_variables()
}

/// The answers that `models` give to `problems` in turn.
pub fn claims(models: &[Run], problems: &[Problem], map: &VariableMap) -> Vec<Claim> {
    let claim = |(Run { literals, .. }, problem): (&Run, &Problem)| {
        let shape = problem.shape();
        let squares = |sign: i64| {
            let variables =
                literals.iter().filter(move |literal| literal.signum() == sign).unique();
            variables.filter_map(move |literal| map.square(literal.unsigned_abs() as usize, shape))
        };
        let queens = squares(1).sorted_unstable().collect_vec();
        let is_among = |sorted: &[_], square| sorted.binary_search(&square).is_ok();
        let content = match squares(-1)
            .find(|&empty| is_among(problem.queens(), empty) || is_among(&queens, empty))
        {
            Some(queen) => Content::Wrong(format!(
                "the model makes the variable of the queen on {queen} false"
            )),
            None => Content::Board(shape, queens),
        };
        let highest = literals.iter().map(|literal| literal.abs()).max().unwrap_or(0);
        let reading = format!("a SAT model up to variable {highest}, with {}", map.describe(shape));
        Claim { content, reading: Some(reading) }
    };
    models.iter().zip(problems.iter().cycle()).map(claim).collect()
}

/// `text` without the lines of its `models`, and without the status lines and comments of a solver that printed them.
pub fn remainder(text: Scanner<'_>, models: &[Run]) -> String {
    let is_solver_s = models.iter().any(|model| model.is_marked);
    let is_kept = |line: &Scanner<'_>| {
        let next = models.partition_point(|model| model.lines.end < line.offset());
        let is_model = models.get(next).is_some_and(|model| model.lines.start <= line.offset());
        let is_log = is_solver_s && ["c", "s", "o", "v"].contains(&{ *line }.word());
        !is_model && !is_log
    };
    text.lines().filter(is_kept).map(|line| line.rest()).join("\n")
}
