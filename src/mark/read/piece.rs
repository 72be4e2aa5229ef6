//! The pieces of a text of answers, and the claim that each makes about a problem.

use std::iter;

use itertools::Itertools;

use super::denial::{Denial, Wording};
use super::prose::Summary;
use super::{Context, drawing, model, result};
use crate::board::{Problem, Square};
use crate::read::Entry;
use crate::read::json::object::Object;
use crate::read::list::words::{COLUMN_NAMES, Label, ROW_NAMES, is_one_of};
use crate::read::list::{Form, Frame, Notation, Written};
use crate::read::table::Table;
use crate::result::{Bounds, Claim, Content, Medium};
use crate::text::{Parsed, SyntaxError, bail};

/// A longer list that cannot fit its board is not worth reading in every way.
const MAX_WEIGHED: usize = 1000;

pub enum Piece<'a> {
    List(Written<'a>),
    Drawing(Table<'a>),
    /// A board in a format with a grammar, such as FEN.
    Board(Box<Entry>),
    Result(Object<'a>),
    Denial(Denial),
    /// A label with the name of a problem, and its position unless several have that name.
    Name(Option<usize>),
    /// What a headline says of the placement below it.
    Bounds(Bounds),
    /// A line that states a number, with its offset.
    Summary(Summary, usize),
    Fault(SyntaxError),
}

/// A claim, with what is needed to tell whether it is an answer of its own.
pub struct Candidate {
    pub claim: Claim,
    pub offset: usize,
    /// What the words beside it say of it.
    pub label: Label,
    /// The queens that it adds, sorted, if it is a placement.
    pub added: Option<Vec<Square>>,
}

impl Candidate {
    fn new(claim: Claim, offset: usize, medium: Medium, problem: &Problem) -> Self {
        let added = claim.added(problem).map(|added| added.into_iter().sorted_unstable().collect());
        Self { claim: Claim { medium, ..claim }, offset, label: Label::Plain, added }
    }

    /// Whether it is a placement that breaks a rule, or has the wrong shape or number of queens.
    pub fn is_wrong(&self, problem: &Problem) -> bool {
        let check = |added: &[Square]| match problem.is_open_ended()
            || self.claim.bounds != Bounds::default()
        {
            true => problem.adding(added.len()).check(added),
            false => problem.check(added),
        };
        match &self.added {
            Some(added) => check(added).is_err(),
            None => matches!(self.claim.content, Content::Wrong(_) | Content::Board(..)),
        }
    }

    /// Its queens with their rows and columns exchanged, as a program may list them beside a
    /// drawing.
    pub fn turned(&self, problem: &Problem) -> Option<Vec<Square>> {
        let Content::Board(_, queens) = &self.claim.content else { return None };
        let turned = queens.iter().map(|queen| Square::new(queen.col, queen.row)).collect();
        Some(problem.without_fixed(turned).into_iter().sorted_unstable().collect())
    }
}

impl<'a> Piece<'a> {
    /// The denial that it is for `problem`. A lone `-1` is one, and so is `[]` if queens are
    /// wanted.
    pub fn denial(&self, problem: &Problem) -> Option<Denial> {
        match self {
            Self::Denial(denial) => Some(*denial),
            Self::List(list) if list.form.is_list() && list.label == Label::Plain => {
                let is_none =
                    list.numbers.is_empty() && list.name.is_empty() && problem.to_add() > 0;
                let denial = Denial { wording: Wording::Bare, offset: list.extent.start };
                (is_none || list.numbers == [-1]).then_some(denial)
            }
            _ => None,
        }
    }

    /// Where it starts, if it may be an answer.
    pub fn start(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.extent.start),
            Self::Drawing(table) => Some(table.start()),
            Self::Board(entry) => Some(entry.start),
            Self::Result(object) => Some(object.start),
            Self::Denial(denial) => Some(denial.offset),
            Self::Name(_) | Self::Bounds(_) | Self::Summary(..) | Self::Fault(_) => None,
        }
    }

    /// Its medium, where a model counts as a list.
    pub fn medium(&self) -> Medium {
        match self {
            Self::Drawing(_) | Self::Board(_) => Medium::Drawing,
            Self::Result(_) => Medium::Result,
            _ => Medium::List,
        }
    }

    /// Its list, if that has rows and columns and so tells what the text counts from.
    pub fn placement_list(&self, problem: &Problem, context: &Context<'_>) -> Option<&Written<'a>> {
        let Self::List(list) = self else { return None };
        (list.label != Label::Given
            && !self.is_shape(problem)
            && !model::is_model(list, problem, context))
        .then_some(list)
    }

    /// Whether it is just the height and the width of the board.
    pub fn is_shape(&self, problem: &Problem) -> bool {
        matches!(self, Self::List(list) if list.entries().len() == 1 && starts_with_shape(list, problem) && problem.to_add() > 1)
    }

    /// Whether it is the last two literals of the model `before` it, which look like a square.
    pub fn ends_model(&self, before: Option<&Candidate>, problem: &Problem) -> bool {
        let squares = problem.shape().height.saturating_mul(problem.shape().width) as u64;
        let are_auxiliary =
            |list: &Written<'_>| list.coordinates().all(|literal| literal.unsigned_abs() > squares);
        before.is_some_and(|before| before.claim.medium == Medium::Model)
            && matches!(self, Self::List(list) if list.entries().len() == 1 && are_auxiliary(list))
    }

    /// The number that it is, if that stands alone on its line.
    pub fn lone_number(&self) -> Option<(i64, usize)> {
        let Self::List(Written { form: Form::Lone, numbers, extent, .. }) = self else {
            return None;
        };
        Some((numbers[0], extent.start))
    }

    /// The claims that it makes about `problem`, unless it is a denial.
    pub fn candidates(
        &self,
        problem: &'a Problem,
        frame: Frame<'_>,
        context: &Context<'a>,
    ) -> Parsed<Vec<Candidate>> {
        let only = |claim, offset, medium| Ok(vec![Candidate::new(claim, offset, medium, problem)]);
        match self {
            // `errors: []` is no answer.
            Self::List(list) if list.numbers.is_empty() && list.label > Label::Plain => {
                Ok(Vec::new())
            }
            Self::List(list) => {
                let (claim, medium) = match model::claim(list, problem, context)? {
                    Some(claim) => (claim, Medium::Model),
                    None => (of_list(list, problem, frame)?, Medium::List),
                };
                let candidate = Candidate::new(claim, list.extent.start, medium, problem);
                Ok(vec![Candidate { label: list.label, ..candidate }])
            }
            Self::Drawing(table) => only(
                drawing::claim(table, &context.options, problem)?,
                table.start(),
                Medium::Drawing,
            ),
            Self::Board(entry) => {
                only(drawing::of_entry((**entry).clone()), entry.start, Medium::Drawing)
            }
            Self::Result(object) => {
                let claims = result::claims(object, problem, context)?.into_iter();
                Ok(claims
                    .map(|claim| Candidate::new(claim, object.start, Medium::Result, problem))
                    .collect())
            }
            Self::Denial(_) | Self::Name(_) | Self::Bounds(_) | Self::Summary(..) => Ok(Vec::new()),
            Self::Fault(error) => Err(error.clone()),
        }
    }
}

fn of_list(list: &Written<'_>, problem: &Problem, frame: Frame<'_>) -> Parsed<Claim> {
    // The shape of the board may stand above its squares, and looks like one more of them.
    let is_count = |count| [problem.to_add(), problem.total()].contains(&count);
    let count = list.entries().len();
    if count > (problem.shape().height * problem.shape().width).max(MAX_WEIGHED) {
        return Ok(Content::Wrong(format!(
            "the answer has {count} entries, more than the board has squares"
        ))
        .into());
    }
    let reading = if starts_with_shape(list, problem) && is_count(count - 1) && !is_count(count) {
        frame.meaning(&Written { numbers: list.numbers[3..].to_vec(), ..list.clone() })?
    } else {
        frame.meaning(list)?
    };
    let content = match reading.queens {
        Ok(queens) if reading.is_whole => Content::Board(problem.shape(), queens),
        Ok(queens) => Content::Added(queens),
        Err(fault) => Content::Wrong(fault),
    };
    Ok(Claim { reading: Some(reading.name), ..content.into() })
}

fn starts_with_shape(list: &Written<'_>, problem: &Problem) -> bool {
    let sides = [problem.shape().height as i64, problem.shape().width as i64];
    list.form == Form::Squares(Notation::Pair)
        && list.name.is_empty()
        && list.numbers.starts_with(&sides)
}

/// Refuses a number on a line of its own, unless it is a size, a number of queens, or a count of
/// the answers, of which `answers` have come before it.
pub fn check_lone((number, offset): (i64, usize), problem: &Problem, answers: usize) -> Parsed<()> {
    let shape = problem.shape();
    let known =
        [shape.height, shape.width, problem.total(), problem.to_add(), answers, answers + 1, 0];
    let is_known = |own: usize| own > shape.longer() || known.contains(&own) || answers == 0;
    if !usize::try_from(number).is_ok_and(is_known) {
        bail!(offset, "`{number}` is in no list, and no word says what it counts");
    }
    Ok(())
}

/// Joins a list of rows and the list of columns next to it, as in `rows = [0, 1]` and
/// `cols = [2, 0]`.
pub fn join_axes(pieces: Vec<Piece<'_>>) -> Vec<Piece<'_>> {
    let pairs = |rows: &Written<'_>, cols: &Written<'_>| {
        let is_axis =
            |list: &Written<'_>, names| list.form.is_list() && is_one_of(list.name, names);
        let are_axes = is_axis(rows, ROW_NAMES) && is_axis(cols, COLUMN_NAMES);
        if !are_axes || rows.numbers.len() != cols.numbers.len() {
            return None;
        }
        let squares = rows.numbers.iter().copied().zip(cols.numbers.iter().copied());
        let mut joined = Written::pairs(squares, rows.extent.clone());
        joined.label = rows.label.max(cols.label);
        if rows.name.eq_ignore_ascii_case("y") {
            joined.form = Form::Squares(Notation::Axes);
        }
        Some(joined)
    };
    let mut joined = Vec::new();
    for piece in pieces {
        if let (Some(Piece::List(first)), Piece::List(second)) = (joined.last_mut(), &piece)
            && let Some(squares) = pairs(first, second).or_else(|| pairs(second, first))
        {
            *first = squares;
        } else {
            joined.push(piece);
        }
    }
    joined
}

/// Joins the lists that give the columns of each row's stars, as in `[[1, 7], [3, 5], ...]`, into
/// one board. `problem` has the stars.
pub fn join_rows<'a>(
    pieces: Vec<Piece<'a>>,
    problem: &Problem,
    base: Option<u8>,
) -> Vec<Piece<'a>> {
    let stars = problem.stars();
    let shape = problem.shape();
    let is_row = |piece: &Piece<'_>| matches!(piece, Piece::List(list) if list.form.is_list() && list.numbers.len() == stars);
    let board = |columns: Vec<i64>, first: &Written<'a>| {
        let has_side = columns.contains(&(shape.width as i64)) && !columns.contains(&0);
        let base = base.map_or(i64::from(has_side), i64::from);
        let rows = (base..).flat_map(|row| iter::repeat_n(row, stars));
        Piece::List(Written {
            label: first.label,
            ..Written::pairs(rows.zip(columns), first.extent.clone())
        })
    };
    let mut joined = Vec::new();
    for piece in pieces {
        // Two columns look like a square.
        let is_pairs = |list: &Written<'_>| {
            list.form == Form::Squares(Notation::Pair)
                && list.name.is_empty()
                && list.entries().len() == shape.height
        };
        joined.push(match &piece {
            Piece::List(list)
                if stars == 2 && is_pairs(list) && problem.to_add() != shape.height =>
            {
                board(list.coordinates().collect(), list)
            }
            _ => piece,
        });

        let top = joined.len().saturating_sub(shape.height);
        if stars > 2 && joined.len() >= shape.height && joined[top..].iter().rev().all(is_row) {
            let rows = joined
                .drain(top..)
                .filter_map(|row| if let Piece::List(row) = row { Some(row) } else { None });
            let rows = rows.collect_vec();
            joined.push(board(rows.iter().flat_map(|row| row.numbers.clone()).collect(), &rows[0]));
        }
    }
    joined
}
