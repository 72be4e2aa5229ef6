//! Reads a SAT solver's model as an answer, and tells it from the lists that other programs print.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Context;
use crate::board::{Problem, Square};
use crate::mark::VariableMap;
use crate::read::list::{BLANK, Bond, Form, Notation, Written};
use crate::result::{Claim, Content};
use crate::text::{Parsed, bail};

/// Whether `list` gives values to the variables of a formula.
pub fn is_model(list: &Written<'_>, problem: &Problem, context: &Context<'_>) -> bool {
    let has_coordinates = context.options.base.is_some() || context.options.layout.is_some();
    // A list of columns may have -1 for an empty row, but no lower number.
    let false_literals = list.numbers.iter().filter(|&&number| number < -1 && number != BLANK);
    match list.form {
        Form::Truths | Form::List(Bond::Model) => true,
        Form::Values => list.has_empty_squares() && list.entries().len() > problem.shape().longer(),
        Form::Squares(Notation::Pair) => context.map.is_some() && list.entries().len() == 1,
        Form::List(_) if list.numbers.is_empty() || list.numbers.contains(&BLANK) => false,
        Form::List(_) if context.map.is_some() => true,
        Form::List(_) => {
            !has_coordinates && (false_literals.count() >= 2 || are_true_variables(list, problem))
        }
        Form::Lone | Form::Squares(_) | Form::Facts => false,
    }
}

/// Whether a list has a variable for each queen, and most of those are too large to be a row or a
/// column.
fn are_true_variables(list: &Written<'_>, problem: &Problem) -> bool {
    let small =
        list.numbers.iter().filter(|&&number| number <= problem.shape().longer() as i64).count();
    let is_ended = list.numbers.last() == Some(&0);
    let variables = list.numbers.len() - usize::from(is_ended);
    let large = list.numbers.len() - small;
    variables >= problem.to_add()
        && large >= (variables - large).max(2)
        && list.numbers[..variables].iter().all(|&number| number >= 0)
        && list.numbers[..variables].iter().all_unique()
}

/// The claim of `list`, if it is a model. Without a map, it is read by the first of the usual
/// numberings that fits its variables and makes it a solution, or else by the likeliest.
pub fn claim(
    list: &Written<'_>,
    problem: &Problem,
    context: &Context<'_>,
) -> Parsed<Option<Claim>> {
    if !is_model(list, problem, context) {
        return Ok(None);
    }
    let values = values(list)?;
    if let Some(map) = context.map {
        return Ok(Some(read(&values, map, problem)));
    }

    // DIMACS has no variable 0, but a name such as `x0` or a list of true variables may.
    let may_have_zero = !list.form.is_list()
        || list.form != Form::List(Bond::Model) && list.numbers.iter().all(|&own| own >= 0);
    let usual = VariableMap::usual(problem.shape(), may_have_zero);
    let claims =
        usual.filter(|map| fits(&values, map, problem)).map(|map| read(&values, &map, problem));
    let rank = |claim: &Claim| match claim.added(problem) {
        Some(added)
            if problem.adding(added.len()).check(&added).is_ok()
                && added.len() == problem.to_add() =>
        {
            0
        }
        Some(added) if added.len() == problem.to_add() => 1,
        _ => 2,
    };
    let best =
        claims.map(|claim| (rank(&claim), claim)).take_while_inclusive(|(rank, _)| *rank > 0);
    Ok(best.min_by_key(|(rank, _)| *rank).map(|(_, claim)| claim))
}

/// The value of each variable. `None` stands for one that is given as both true and false.
type Values = BTreeMap<usize, Option<bool>>;

fn values(list: &Written<'_>) -> Parsed<Values> {
    let literals = match list.form {
        Form::List(_) => list.numbers.strip_suffix(&[0]).unwrap_or(&list.numbers).to_vec(),
        Form::Squares(_) => list.coordinates().collect(),
        _ => list.entries().map(|entry| entry[0]).collect(),
    };
    if literals.contains(&0) && literals.iter().any(|&literal| literal < 0) {
        bail!(list.extent.start, "expected one model, found a 0 among its literals");
    }
    let is_assigned = matches!(list.form, Form::Truths | Form::Values);
    let truths = list.values().map(|value| !is_assigned || value != 0).chain([true]);
    let mut values = Values::new();
    for (literal, truth) in literals.into_iter().zip(truths) {
        let truth = truth && literal >= 0;
        let value = values.entry(literal.unsigned_abs() as usize).or_insert(Some(truth));
        *value = value.filter(|&own| own == truth);
    }
    Ok(values)
}

/// Whether a numbering explains the variables of a model. The default always does. Another must end
/// within the model, and the variables that it skips must all have one value, as unused ones do.
fn fits(values: &Values, map: &VariableMap, problem: &Problem) -> bool {
    let shape = problem.shape();
    let last = map.last_variable(problem.shape());
    let is_skipped = |(variable, _): &(&usize, _)| map.square(**variable, shape).is_none();
    if map.is_default() {
        return !values.contains_key(&0);
    }
    if values.values().all(|&value| value == Some(true)) {
        return !values.iter().any(|own| is_skipped(&own));
    }
    let is_whole = values.last_key_value().is_some_and(|(&highest, _)| highest >= last);
    let starts_within = map.square(0, shape).is_none() || values.contains_key(&0);
    is_whole
        && starts_within
        && values.range(..last).filter(is_skipped).map(|(_, value)| value).all_equal()
}

fn read(values: &Values, map: &VariableMap, problem: &Problem) -> Claim {
    let shape = problem.shape();
    let squares =
        values.iter().filter_map(|(&variable, &value)| Some((map.square(variable, shape)?, value)));
    let is_fixed = |square: &Square| problem.queens().binary_search(square).is_ok();
    let lost = squares
        .clone()
        .find(|(square, value)| value.is_none() || *value == Some(false) && is_fixed(square));
    let content = match lost {
        Some((queen, _)) => {
            Content::Wrong(format!("the model makes the variable of the queen on {queen} false"))
        }
        None => Content::Board(
            shape,
            squares.filter(|own| own.1 == Some(true)).map(|own| own.0).sorted_unstable().collect(),
        ),
    };
    let highest = values.last_key_value().map_or(0, |(&highest, _)| highest);
    let reading = format!("a SAT model up to variable {highest}, with {}", map.describe(shape));
    Claim {
        reading: Some(reading),
        is_reading_unusual: !map.is_default() && !map.is_listed(),
        ..content.into()
    }
}
