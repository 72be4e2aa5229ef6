//! Joins the lines of a text into boards.
//!
//! A list is a board by itself, while squares have to be gathered. A line end or a blank line
//! separates two boards only if it has a whole board on one side. Otherwise it is just layout.

use std::collections::VecDeque;
use std::iter;
use std::mem::{replace, take};
use std::ops::Range;

use itertools::Itertools;

use super::choice;
use super::statement::{Part, Statement, Statements, join};
use super::words::Label;
use super::written::{Bond, Form, Written};
use crate::board::{MAX_N, Problem, Shape};
use crate::text::{Parsed, Scanner, bail};

pub struct Gatherer<'a> {
    statements: Statements,
    side: usize,
    heights: Vec<usize>,
    /// The fewest queens of a whole board, without and with the fixed ones.
    whole: [usize; 2],
    /// Whether the text answers several problems.
    is_batch: bool,
    /// The squares of the sections above, and those of this section. A blank line ends a section.
    above: Vec<Written<'a>>,
    section: Vec<Written<'a>>,
    /// How many queens the last line had.
    last_line: usize,
    /// Whether the line just above has squares, and where it may have a damaged one.
    previous: (bool, Option<usize>),
    /// Numbers that each have a line of their own, with the place of each of the first few.
    column: Option<Written<'a>>,
    column_places: Vec<Range<usize>>,
    /// The boards that are complete.
    pub done: VecDeque<Written<'a>>,
}

impl<'a> Gatherer<'a> {
    /// For boards of this shape, if it is known, that may have any number of queens.
    pub fn for_boards(shape: Option<Shape>) -> Self {
        let heights = shape.map(|shape| shape.height).into_iter().collect_vec();
        let full = shape.map_or(usize::MAX, Shape::shorter);
        Self::new(shape.map_or(MAX_N, Shape::longer), heights, [full; 2])
    }

    /// For answers to these problems.
    pub fn for_answers(problems: &[Problem]) -> Self {
        let side = problems.iter().map(Problem::n).max().unwrap_or(0);
        let heights = problems.iter().map(|problem| problem.shape().height).unique().collect();
        let whole = |problem: &Problem| match problem.is_open_ended() {
            true => [0; 2],
            false => [problem.to_add(), problem.total()],
        };
        let fewest = problems.iter().map(whole).min().unwrap_or_default();
        Self { is_batch: problems.len() > 1, ..Self::new(side, heights, fewest) }
    }

    fn new(side: usize, heights: Vec<usize>, whole: [usize; 2]) -> Self {
        Self {
            statements: Statements::new(side, heights.iter().copied()),
            side,
            heights,
            whole,
            is_batch: false,
            above: Vec::new(),
            section: Vec::new(),
            last_line: 0,
            previous: (false, None),
            column: None,
            column_places: Vec::new(),
            done: VecDeque::new(),
        }
    }

    /// Reads the next line of `text`, and says whether it has any data.
    pub fn read_line(&mut self, text: &mut Scanner<'a>) -> Parsed<bool> {
        let is_blank = text
            .rest()
            .chars()
            .find(|&c| c == '\n' || !c.is_whitespace())
            .is_none_or(|c| c == '\n');
        let Statement { parts, label, is_continued, debris } = self.statements.read(text)?;
        self.check_debris(&parts, debris)?;
        if let [Part::List(number @ Written { form: Form::Lone, .. })] = &parts[..] {
            self.end_squares()?;
            self.extend_column(number.clone());
            return Ok(true);
        }

        // A column of numbers may be double-spaced.
        if !is_blank || self.column.as_ref().is_some_and(|column| self.is_whole_column(column)) {
            self.end_column();
        }
        let has_data = parts.iter().any(|part| !matches!(part, Part::Break));
        if !has_data && !is_continued {
            self.end_section()?;
        }
        for part in parts {
            match part {
                Part::Break => self.end_squares()?,
                Part::List(list) => self.add_list(Written { label, ..list })?,
                Part::Terms(terms) => self.add_terms(terms, label, is_continued)?,
            }
        }
        Ok(has_data)
    }

    /// Refuses what may be a damaged square, on a line of squares or next to one.
    fn check_debris(&mut self, parts: &[Part<'a>], debris: Option<usize>) -> Parsed<()> {
        let is_square =
            |term: &Written<'_>| term.form != Form::Facts && !term.is_off_board(self.side);
        let has_squares = parts
            .iter()
            .any(|part| matches!(part, Part::Terms(terms) if terms.iter().any(is_square)));
        let is_list = |part: &Part<'_>| matches!(part, Part::List(list) if list.form != Form::Lone);
        let has_list = parts.iter().any(is_list);
        let debris = match parts {
            [Part::List(number)] if number.form == Form::Lone && self.is_broken_pair(number) => {
                Some(number.extent.start)
            }
            _ => debris,
        };
        let (had_squares, earlier) =
            replace(&mut self.previous, (has_squares, debris.filter(|_| !has_list)));
        let own = debris.filter(|_| has_squares || had_squares && !has_list);
        match earlier.filter(|_| has_squares).or(own) {
            Some(offset) => {
                bail!(offset, "these numbers stand among squares, and are not written like them")
            }
            None => Ok(()),
        }
    }

    /// Whether a number on a line of its own may be a damaged square: two digits that have lost the
    /// space between them, or the second of two that have gained a line end.
    fn is_broken_pair(&self, lone: &Written<'_>) -> bool {
        let is_count = |own: usize| self.heights.contains(&own) || self.whole.contains(&own);
        let is_index =
            |own: i64| usize::try_from(own).is_ok_and(|own| own <= self.side && !is_count(own));
        let value = lone.numbers[0];
        let digits = lone.extent.len();
        let is_joined = self.side < 10
            && digits == 2
            && value >= 0
            && (value / 10).max(value % 10) <= self.side as i64;
        let above = self.column.as_ref().filter(|column| column.numbers.len() == 1);
        is_joined || is_index(value) && above.is_some_and(|above| is_index(above.numbers[0]))
    }

    /// Completes the board that is being gathered, as something else comes next.
    pub fn end_board(&mut self) -> Parsed<()> {
        self.end_column();
        self.end_squares()
    }

    /// The same at the end of the text, or before a drawn board, where no bracket stays open.
    pub fn finish(&mut self) -> Parsed<()> {
        let ending = self.statements.finish();
        self.end_board().and(ending)
    }

    /// Adds a list. A SAT model may be printed in pieces, which go on with higher variables.
    pub fn add_list(&mut self, list: Written<'a>) -> Parsed<()> {
        self.end_board()?;
        match self.done.back_mut() {
            Some(last) if is_model_continued(last, &list) => last.append(list),
            _ => self.done.push_back(list),
        }
        Ok(())
    }

    fn add_terms(
        &mut self,
        terms: Vec<Written<'a>>,
        label: Label,
        is_continued: bool,
    ) -> Parsed<()> {
        let queens = count(&terms);
        let earlier = if self.section.is_empty() { &self.above } else { &self.section };
        let is_new_label = earlier.first().is_some_and(|own| own.label.max(label) > Label::Plain)
            && (earlier[0].label > Label::Plain) != (label.max(terms[0].label) > Label::Plain);
        let has_whole_line = self.is_whole(queens) || self.is_whole(self.last_line);
        let starts_again = terms.iter().any(|term| self.starts_again(term));
        if starts_again || !is_continued && (is_new_label || has_whole_line) {
            self.end_squares()?;
        }
        self.last_line = queens;
        let labelled = |term: Written<'a>| Written { label: term.label.max(label), ..term };
        terms.into_iter().map(labelled).try_for_each(|term| join(&mut self.section, term))
    }

    /// Whether `term` assigns the variable again with which the board so far began.
    fn starts_again(&self, term: &Written<'_>) -> bool {
        let key = |own: &Written<'_>| match own.form {
            Form::Values | Form::Truths => Some((own.numbers[0], 0)),
            Form::Squares(_) if !own.name.is_empty() => Some((own.numbers[0], own.numbers[1])),
            _ => None,
        };
        let is_kin = |own: &&Written<'_>| own.form == term.form && own.name == term.name;
        let Some(first) = self.above.iter().chain(&self.section).find(is_kin) else { return false };
        let has_a_board = first.entries().len() >= self.whole[0].max(2);
        has_a_board && key(first).is_some() && key(first) == key(term)
    }

    fn is_whole(&self, queens: usize) -> bool {
        let [added, total] = self.whole.map(|count| count.max(2));
        queens == added || queens >= total || self.is_batch && queens > added
    }

    fn end_section(&mut self) -> Parsed<()> {
        if self.section.is_empty() {
            return Ok(());
        }
        let is_whole = self.is_whole(count(&self.section));
        self.merge_section()?;
        self.last_line = 0;
        if is_whole { self.emit() } else { Ok(()) }
    }

    /// Joins this section to those above it, unless it is a whole board by itself.
    fn merge_section(&mut self) -> Parsed<()> {
        if self.is_whole(count(&self.section)) {
            self.emit()?;
        }
        take(&mut self.section).into_iter().try_for_each(|term| join(&mut self.above, term))
    }

    fn end_squares(&mut self) -> Parsed<()> {
        self.last_line = 0;
        self.merge_section()?;
        self.emit()
    }

    fn emit(&mut self) -> Parsed<()> {
        let board = choice::queens(take(&mut self.above), self.side)?;
        self.done.extend(board);
        Ok(())
    }

    fn extend_column(&mut self, number: Written<'a>) {
        const PLACES: usize = 1 << 12;
        if self.column_places.len() < PLACES {
            self.column_places.push(number.extent.clone());
        }
        match &mut self.column {
            Some(column) => column.append(number),
            None => self.column = Some(Written { form: Form::List(Bond::Column), ..number }),
        }
    }

    fn is_whole_column(&self, column: &Written<'_>) -> bool {
        let length = column.numbers.len();
        let has_size =
            column.numbers[0] == length as i64 - 1 && self.heights.contains(&(length - 1));
        let is_sized = column.numbers[0] == length as i64 && column.numbers.contains(&0);
        length > 2 && (has_size || self.heights.contains(&length) && !is_sized)
    }

    /// Numbers on lines of their own are a list of columns. One or two of them are headers, such as
    /// a size, and `-1` for each of several problems says that they have no solution.
    fn end_column(&mut self) {
        let Some(column) = self.column.take() else { return };
        let places = take(&mut self.column_places);
        let denials = column.numbers.iter().filter(|&&number| number == -1).count();
        let are_answers = denials == column.numbers.len() || self.is_batch && denials > 0;
        if column.numbers.len() > 2 && !are_answers {
            self.done.push_back(column);
            return;
        }
        // A problem has nothing more to say after the same denial many times.
        let repeats = if self.is_batch { usize::MAX } else { 2 };
        let last = places.last().cloned().unwrap_or_default();
        let places = places.into_iter().chain(iter::repeat(last));
        for (&number, place) in column.numbers.iter().zip(places).take(repeats) {
            self.done.push_back(Written::new(Form::Lone, vec![number], place));
        }
    }
}

/// How many queens some terms name, or 0 if their number of entries does not tell.
fn count(terms: &[Written<'_>]) -> usize {
    let squares = terms.iter().filter(|term| term.form != Form::Facts);
    let count =
        |term: &Written<'_>| if term.has_empty_squares() { 0 } else { term.entries().len() };
    squares.map(count).max().unwrap_or(0)
}

/// Whether `next` goes on with the model in `last`. A solver may give its `v` lines in any order,
/// so they go on until a 0, or until they start again from the top.
fn is_model_continued(last: &Written<'_>, next: &Written<'_>) -> bool {
    let ([top, ..], [.., end], [new, ..]) =
        (&last.numbers[..], &last.numbers[..], &next.numbers[..])
    else {
        return false;
    };
    let [top, end, new] = [top, end, new].map(|literal| literal.unsigned_abs());
    let is_negative = |&literal: &i64| (-(MAX_N as i64).pow(2)..-1).contains(&literal);
    match (last.form, next.form) {
        (Form::List(Bond::Model), Form::List(Bond::Model)) => match last.numbers[..] {
            [.., before, 0] => new > before.unsigned_abs() || new == 0,
            _ => new != top,
        },
        (Form::List(_), Form::List(_)) => {
            let is_model = last.numbers.iter().rev().take(64).any(is_negative);
            is_model && end != 0 && new > end && next.label == Label::Plain
        }
        _ => false,
    }
}
