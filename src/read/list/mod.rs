//! Reads queens as programs print them. These lines are all the same placement:
//!
//! ```text
//! [1, 3, 0, 2]
//! (0,1) (1,3) (2,0) (3,2)
//! b4 d3 a2 c1
//! Q_1 = 2, Q_3 = 1, Q_2 = 4, Q_4 = 3
//! ```
//!
//! The steps are `token`, then `run` and `term` for the data of a `statement`, `gather` and
//! `choice` for whole boards, and `meaning` for their squares. This file reads such boards as
//! problems.

mod choice;
mod debris;
mod gather;
mod meaning;
mod run;
mod statement;
mod term;
mod token;
pub mod words;
mod written;

use std::iter;
use std::rc::Rc;

pub use gather::Gatherer;
use itertools::Itertools;
pub use meaning::{Frame, MATRIX, Reading, base};
pub use statement::{Part, Statements};
pub use token::{Kind, Token, Tokens};
use words::{Label, Topic};
pub use written::{BLANK, Bond, Form, Notation, Written};

use super::{Entry, Finds, Found, ReadOptions, caption};
use crate::board::{MAX_N, Problem, Shape};
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// So many boards at the start of a file decide its size, and what it counts from.
const SAMPLE: usize = 1000;

/// The boards of a text, and the numbers that stand alone between them, up to its first error.
fn boards<'a>(
    mut text: Scanner<'a>,
    shape: Option<Shape>,
) -> impl Iterator<Item = Parsed<Written<'a>>> {
    let mut gatherer = Gatherer::for_boards(shape);
    let mut is_over = false;
    iter::from_fn(move || {
        while gatherer.done.is_empty() && !is_over {
            is_over = text.rest().is_empty();
            let step =
                if is_over { gatherer.finish() } else { gatherer.read_line(&mut text).map(drop) };
            if let Err(error) = step {
                is_over = true;
                gatherer.done.clear();
                return Some(Err(error));
            }
        }
        gatherer.done.pop_front().map(Ok)
    })
}

/// Reads boards as problems. Their titles, and any number above them, are left to the caption.
pub fn read<'a>(text: Scanner<'a>, options: &Rc<ReadOptions>) -> Finds<'a> {
    let only = |entry| -> Finds<'a> { Box::new(iter::once(Found::new(text, entry))) };
    let start = match boards(text, options.size).take(SAMPLE).collect::<Parsed<Vec<_>>>() {
        Ok(start) => start,
        Err(error) => return only(Err(error)),
    };
    if let [Written { form: Form::Lone, numbers, extent, .. }] = &start[..]
        && !options.placements
    {
        let entry = Ok(Entry::new(usize::try_from(numbers[0]).unwrap_or(0), extent.start));
        return Box::new(iter::once(Found { extent: extent.clone(), entry }));
    }

    let is_board = |own: &Written<'_>| own.form != Form::Lone;
    let Some(first) = start.iter().find(|own| is_board(own)) else {
        return Box::new(iter::empty());
    };
    let Some(Frame { shape, base, is_sized, .. }) = frame(&start, first, options) else {
        let message = format!("these squares do not give {}", options.missing_size());
        return only(Err(SyntaxError::new(first.extent.start, message)));
    };
    let stated =
        text.within(0..first.extent.end).lines().find_map(|line| caption::stated_base(line.rest()));
    if let Some((shown, stated)) = base.zip(stated).filter(|_| options.base.is_none())
        && shown != i64::from(stated)
    {
        let message =
            format!("a title says that these squares count from {stated}, and they do not");
        return only(Err(SyntaxError::new(first.extent.start, message)));
    }
    let base = base.or(stated.map(i64::from));
    let is_one_of_several = start.iter().filter(|own| is_board(own)).count() > 1;
    let options = Rc::clone(options);
    Box::new(boards(text, Some(shape)).filter_ok(is_board).map(move |board| match board {
        Ok(board) => {
            let frame = Frame { shape, base, is_sized, options: &options, problem: None };
            let own = text.within(board.extent.clone());
            Found::new(
                own,
                check_words(own, shape.longer())
                    .and_then(|()| entry(&board, &frame, is_one_of_several)),
            )
        }
        Err(error) => Found::new(text.within(error.offset..usize::MAX), Err(error)),
    }))
}

/// Refuses a word among the squares of a board that may make some of them other than queens.
fn check_words(board: Scanner<'_>, side: usize) -> Parsed<()> {
    board.lines().try_for_each(|line| caption::check_figure(line, side))?;
    match words::parts(board.rest()).find(|word| Topic::of(word).is_some()) {
        Some(word) => {
            Err(board.part(word).expected("a queen (give the rest by flags, or in JSON)"))
        }
        None => Ok(()),
    }
}

/// What the `start` of a file says of all its boards, or `None` if nothing gives their size.
fn frame<'a>(
    start: &[Written<'_>],
    first: &Written<'_>,
    options: &'a ReadOptions,
) -> Option<Frame<'a>> {
    let header = start.first().filter(|first| first.form == Form::Lone);
    let stated = header.and_then(|header| header.numbers[0].try_into().ok());
    let own = Some(first.entries().len()).filter(|_| first.form.is_list() || options.placements);
    let side = stated.or(own).filter(|side| (1..=MAX_N).contains(side));
    let shape = options.size.or(side.map(Shape::square)).filter(|shape| shape.shorter() > 0)?;
    let base = base(start, shape, options);
    Some(Frame { shape, base, is_sized: header.is_some(), options, problem: None })
}

/// With no problem to go by, a list of columns needs an entry for every row, so that a mistyped
/// file of another format is not taken for a board.
fn entry(board: &Written<'_>, frame: &Frame<'_>, is_one_of_several: bool) -> Parsed<Entry> {
    let Frame { shape, options, is_sized, .. } = *frame;
    let start = board.extent.start;
    let length = board.numbers.len();
    if board.label != Label::Plain {
        bail!(
            start,
            "the words on this line may mean that these are not queens: use JSON or a grid"
        );
    }

    if let Form::List(bond) = board.form {
        let has_gaps = board.numbers.iter().filter(|&&number| number == 0).count() > 1;
        if has_gaps && board.is_binary() && is_one_of_several && !options.placements {
            let option = options.naming.of(Setting::QueenChar);
            bail!(start, "this looks like a grid of 0 and 1: read it with {option} 1");
        }
        if is_sized && frame.base.is_none() && board.numbers.contains(&BLANK) {
            bail!(
                start,
                "these columns may count from 0 or from 1: write 0 for an empty row, and count from 1"
            );
        }
        let has_size =
            options.size.is_none() && board.numbers.first() == Some(&(length as i64 - 1));
        let is_mistyped =
            !options.placements || has_gaps || has_size && !board.numbers.iter().all_unique();
        let is_bare = matches!(bond, Bond::Line | Bond::Column) && !is_sized;
        if length != shape.height || is_bare && is_mistyped {
            bail!(start, "expected a board size and a column for each row, found {length} numbers");
        }
    }

    let Reading { name, queens, .. } = frame.meaning(board)?;
    let queens =
        queens.map_err(|fault| SyntaxError::new(start, format!("{fault} (read as {name})")))?;
    let entry = Entry::of(Problem::rectangle(shape).queens(queens), start);
    Ok(Entry { reading: Some(name), ..entry })
}
