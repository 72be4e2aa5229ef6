//! Picks the queens out of the variables and facts of one answer.
//!
//! A solver may print more than the queens, as clingo does in `row(1) row(2) queen(1,2)`. Another
//! name is passed over only if it cannot be a placement itself.

use std::collections::HashMap;

use itertools::Itertools;

use super::words::{COLUMN_NAMES, Label, ROW_NAMES};
use super::written::{Form, Notation, Written};
use crate::text::{Parsed, bail, printable};

/// The item of `terms` that holds the queens, or `None` if they name no square of a board with this
/// longest `side`.
pub fn queens(mut terms: Vec<Written<'_>>, side: usize) -> Parsed<Option<Written<'_>>> {
    let is_alone = terms.len() == 1;
    let shared = terms.iter().map(|term| term.name).duplicates().collect_vec();
    terms.retain(|term| {
        let is_named = !term.name.is_empty() || term.form == Form::Squares(Notation::Chess);
        let may_be_other = term.label > Label::Plain || is_named && !is_alone;
        let is_figure = term.is_off_board(side) && !term.has_empty_squares();
        !(may_be_other && is_figure) || !term.name.is_empty() && shared.contains(&term.name)
    });
    if let Some(squares) = rows_and_columns(&terms) {
        return Ok(Some(squares));
    }

    let Some(main) = terms.iter().position_max_by_key(|term| rank(term)) else { return Ok(None) };
    let main = terms.swap_remove(main);
    if main.form == Form::Facts {
        return Ok(None);
    }
    match terms.iter().find(|other| !is_aside(other, &main)) {
        None => Ok(Some(main)),
        Some(other) if other.name.is_empty() || other.name.eq_ignore_ascii_case(main.name) => {
            bail!(other.extent.start, "this is not written like the other squares of its answer")
        }
        Some(other) => {
            let name = printable(other.name);
            bail!(other.extent.start, "it is not clear whether `{name}` names queens too")
        }
    }
}

/// How likely an item is to hold the queens.
fn rank(term: &Written<'_>) -> impl Ord {
    let is_queen = term.name.starts_with(['q', 'Q']) || term.name.is_empty();
    let is_squares = matches!(term.form, Form::Squares(_));
    (term.form != Form::Facts, is_queen, is_squares, term.has_empty_squares())
}

/// Whether `other` can be passed over beside the queens in `main`. So can facts that name no
/// square, the helpers of a model, and a fact about more squares than have a queen, such as
/// `cell(1,1)`.
fn is_aside(other: &Written<'_>, main: &Written<'_>) -> bool {
    let own = other.entries().len();
    let queens = main.entries().len();
    let is_valued_board = matches!(main.form, Form::Squares(_)) && main.has_empty_squares();
    match other.form {
        _ if other.name.is_empty() || other.name.eq_ignore_ascii_case(main.name) => false,
        Form::Facts => true,
        Form::Squares(_) => {
            let is_named = main.name.starts_with(['q', 'Q']);
            is_named && (own > 2 * queens || other.label == Label::Given)
        }
        Form::Truths => main.form != Form::Truths,
        Form::Values => is_valued_board || own > 1 && other.values().all_equal(),
        Form::Lone | Form::List(_) => false,
    }
}

/// The squares of an answer that has two variables for each queen, as in `row_0 = 1, col_0 = 3`.
fn rows_and_columns<'a>(terms: &[Written<'a>]) -> Option<Written<'a>> {
    let find = |names: &[&str]| {
        let is_named =
            |term: &&Written<'_>| names.iter().any(|own| own.eq_ignore_ascii_case(term.name));
        terms.iter().filter(|term| term.form == Form::Values).find(is_named)
    };
    let rows = find(ROW_NAMES)?;
    let cols = find(COLUMN_NAMES)?;
    let mut col_of: HashMap<i64, i64> = cols.numbers.iter().copied().tuples().collect();
    let pairs = rows.entries().map(|entry| Some((entry[1], col_of.remove(&entry[0])?)));
    let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
    let start = rows.extent.start.min(cols.extent.start);
    let mut squares = Written::pairs(pairs, start..rows.extent.end.max(cols.extent.end));
    if rows.name.eq_ignore_ascii_case("y") {
        squares.form = Form::Squares(Notation::Axes);
    }
    (terms.len() == 2 && rows.numbers.len() == cols.numbers.len()).then_some(squares)
}
