//! Reads queens as programs print them: columns, pairs and chess squares, in any punctuation. These
//! lines are all the same placement:
//!
//! ```text
//! [1, 3, 0, 2]
//! 2 4 1 3
//! (0,1) (1,3) (2,0) (3,2)
//! b4 d3 a2 c1
//! ```
//!
//! [`records`] finds the numbers, this file tells where each board ends, and [`reading`] decides what a
//! board's numbers mean.

mod reading;
mod records;

use std::{iter, slice};

use itertools::Itertools;
pub(super) use reading::MATRIX;
use reading::{Form, Reading, Setting, Written};
use records::{Bond, Record};

use super::lexer::{self, Row};
use super::{Entry, ReadOptions};
use crate::board::{MAX_N, Problem, Shape};
use crate::result::Claim;
use crate::text::{Parsed, Scanner, SyntaxError, bail};
use crate::write::notation::topcoder;

/// Words which show that some of a problem's numbers are not queens. Such a text is refused, as it would be
/// misread.
const NOT_QUEENS: [&str; 9] =
    ["block", "forbid", "exclude", "holes", "obstacle", "wall", "banned", "add ", "add:"];

/// Reads boards when there is no problem to compare them with. A list of columns must then have an entry for
/// every row, so that a mistyped file of another format is not taken for a board.
pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Parsed<Vec<Entry>> {
    let lower = if options.placements { String::new() } else { text.rest().to_ascii_lowercase() };
    if let Some((at, word)) = NOT_QUEENS.iter().find_map(|word| Some((lower.find(word)?, word))) {
        bail!(at, "a list of numbers holds only queens, and no `{word}`: use JSON or a grid");
    }
    let mut records = records::read(&lexer::rows(text), options.size.unwrap_or(Shape::square(0)))?;
    if let [Record { numbers, bond: Bond::Bare, offset, .. }] = &records[..]
        && let ([n], false) = (&numbers[..], options.placements)
    {
        return Ok(vec![Entry::new(usize::try_from(*n).unwrap_or(0), *offset)]);
    }
    let is_one_column = records.iter().all(|record| record.numbers.len() == 1);
    let headers = take_headers(&mut records);
    let Some(first) = records.first() else { return Err(text.expected("a problem")) };
    let stated = headers.first().and_then(|header| header.numbers[0].try_into().ok());
    let own = match first.numbers.len() {
        2 => options.placements.then_some(records.len()),
        length => Some(length),
    };
    let side = stated.or(own).filter(|n| (1..=MAX_N).contains(n));
    let Some(shape) = options.size.or(side.map(Shape::square)).filter(|shape| shape.height > 0)
    else {
        bail!(first.offset, "these squares do not give {}", options.missing_size());
    };
    let (boards, is_sized) = (group(records, shape.height, None), !headers.is_empty());
    check_headers(&headers, &boards, |_| shape.height, false)?;
    let base = reading::base(&boards, shape, options);
    let setting = Setting { shape, base, is_sized, options, problem: None };
    let entry = |board @ &Written { ref numbers, form, bond, offset }: &Written| {
        let (length, has_gaps) = (numbers.len(), board.zeros() > 1);
        let has_size = options.size.is_none() && numbers.first() == Some(&(length as i64 - 1));
        let is_mistyped =
            !options.placements || has_gaps || has_size && !numbers.iter().all_unique();
        if form == Form::Pairs && is_one_column {
            bail!(offset, "expected a row and a column on this line, found one number");
        } else if form == Form::List
            && has_gaps
            && board.is_binary()
            && boards.len() > 1
            && !options.placements
        {
            let option = options.naming.of("ReadOptions::queen_char");
            bail!(offset, "this looks like a grid of 0 and 1: read it with {option} 1");
        } else if form == Form::List
            && (length != shape.height || bond == Bond::Bare && !is_sized && is_mistyped)
        {
            bail!(
                offset,
                "expected a board size and a column for each row, found {length} numbers"
            );
        }
        let Reading { name, queens, .. } = setting.meaning(board)?;
        let queens = queens
            .map_err(|fault| SyntaxError::new(offset, format!("{fault} (read as {name})")))?;
        Ok(Entry {
            reading: Some(name),
            ..Entry::of(Problem::rectangle(shape).queens(queens), offset)
        })
    };
    boards.iter().map(entry).collect()
}

/// Reads any number of answers to one problem, or an answer to each of several. The problem's size and number
/// of queens settle most of what the text leaves ambiguous.
pub fn read_claims(
    rows: &[Row<'_>],
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let shape = problems.iter().map(Problem::shape).all_equal_value().ok();
    let mut records = records::read(rows, shape.unwrap_or(Shape::square(0)))?;
    if let [problem] = problems {
        strip_shape(&mut records, problem);
        records = stars_as_pairs(records, problem);
    }
    shape.inspect(|shape| strip_table(&mut records, shape.width));
    let (headers, add) = (take_headers(&mut records), problems.iter().map(Problem::to_add).min());
    let boards = group(records, problems[0].shape().height, add);
    check_headers(&headers, &boards, |board| problems[board % problems.len()].n(), true)?;
    let base = shape.and_then(|shape| reading::base(&boards, shape, options));
    let claim = |(board, problem): (&Written, &Problem)| {
        let is_empty = board.numbers.is_empty() && board.bond != Bond::Braces;
        if (is_empty || board.numbers == [-1]) && problem.to_add() > 0 {
            return Ok(Claim::no_solution());
        }
        let (shape, is_sized) = (problem.shape(), !headers.is_empty());
        let own =
            || reading::base(slice::from_ref(board), shape, options).filter(|_| problems.len() > 1);
        Setting { shape, base: base.or_else(own), is_sized, options, problem: Some(problem) }
            .claim(board)
    };
    boards.iter().zip(problems.iter().cycle()).map(claim).collect()
}

/// Makes a claim of the queens that the CSV reader found. That reader counts from 0, but an answer may count
/// from 1, so the base is guessed here.
pub fn claim_of_pairs(entry: &Entry, options: &ReadOptions, problem: &Problem) -> Parsed<Claim> {
    let numbers = topcoder::coordinates(&entry.draft.queens).map(|number| number as i64).collect();
    let boards = [Written { numbers, form: Form::Pairs, bond: Bond::Bare, offset: entry.start }];
    let (shape, base) = (problem.shape(), reading::base(&boards, problem.shape(), options));
    Setting { shape, base, is_sized: false, options, problem: Some(problem) }.claim(&boards[0])
}

/// Removes a first line such as `4 8` that gives a rectangle's two sides, unless it may be one of the
/// answer's squares.
fn strip_shape(records: &mut Vec<Record>, problem: &Problem) {
    let (Shape { height, width }, [first, next, ..]) = (problem.shape(), &records[..]) else {
        return;
    };
    let is_shape = first.bond == Bond::Bare && first.numbers == [height as i64, width as i64];
    let is_spare = [problem.to_add(), problem.total()].contains(&(records.len() - 1));
    if is_shape && height != width && (next.numbers.len() != 2 || is_spare) {
        records.remove(0);
    }
}

/// With stars, an answer may have a list of columns for each row. This turns such lists into pairs, whose rows count
/// from whatever the columns do.
fn stars_as_pairs(records: Vec<Record>, problem: &Problem) -> Vec<Record> {
    let are_rows = records.len() == problem.shape().height && records.len() != problem.to_add();
    if problem.stars() == 1
        || !are_rows
        || records.iter().any(|own| own.numbers.len() != problem.stars())
    {
        return records;
    }
    let base = i64::from(records.iter().all(|record| !record.numbers.contains(&0)));
    let squares = (base..).zip(&records).flat_map(|(row, own)| iter::repeat(row).zip(&own.numbers));
    squares.map(|(row, &col)| Record { numbers: vec![row, col], ..records[0].clone() }).collect()
}

/// Removes the heading and the line numbers from a table that has both, such as a printed data frame.
fn strip_table(records: &mut Vec<Record>, n: usize) {
    let [heading, lines @ ..] = &records[..] else { return };
    let counts_up = |numbers: &[i64]| {
        (0..=1).any(|from| numbers.iter().zip(from..).all(|(&own, next)| own == next))
    };
    let is_numbered = |line: &Record| line.bond == Bond::Bare && line.numbers.len() == n + 1;
    let has_heading = n > 2 && heading.numbers.len() == n && counts_up(&heading.numbers);
    let margin = lines.iter().map(|line| line.numbers[0]);
    if has_heading
        && !lines.is_empty()
        && lines.iter().all(is_numbered)
        && counts_up(&margin.collect_vec())
    {
        records.remove(0);
        records.iter_mut().for_each(|line| _ = line.numbers.remove(0));
    }
}

/// Removes and returns the headers: the numbers that stand alone, each of which begins a section. If every
/// number stands alone, they are columns printed one to a line. There are then no headers, and the numbers of
/// each section are joined into one list.
fn take_headers(records: &mut Vec<Record>) -> Vec<Record> {
    let is_single = |record: &Record| record.bond == Bond::Bare && record.numbers.len() == 1;
    let is_lone = |record: &Record| is_single(record) && record.numbers[0] != -1;
    if records.iter().all(is_single) {
        let double_spaced = records.iter().map(|record| record.section).all_unique();
        let is_next = |list: &Record, next: &Record| double_spaced || next.section == list.section;
        *records = records.chunk_by(is_next).map(joined).collect();
        return Vec::new();
    }
    let mut seen = 0;
    let is_header = |record: &mut Record| {
        seen += usize::from(is_lone(record));
        record.section += seen;
        is_lone(record)
    };
    records.extract_if(.., is_header).collect()
}

/// Checks that each header has a meaning, so that no number is silently dropped. It must be the size of the
/// board, or count the queens below it. Among answers, it may also count the answers or number them.
fn check_headers(
    headers: &[Record],
    boards: &[Written],
    side: impl Fn(usize) -> usize,
    among_answers: bool,
) -> Parsed<()> {
    for header in headers {
        let next = boards.partition_point(|board| board.offset < header.offset);
        let pairs = boards.get(next).filter(|board| board.form == Form::Pairs);
        let tallies = [boards.len(), next, next + 1].into_iter().filter(|_| among_answers);
        let mut meanings = tallies.chain(pairs.map(|board| board.numbers.len() / 2));
        let (number, n) = (header.numbers[0], side(next));
        if number != n as i64 && !meanings.any(|meant| meant as i64 == number) {
            bail!(
                header.offset,
                "expected the size {n}, or how many queens follow, found {number}"
            );
        }
    }
    Ok(())
}

/// The first of some records, with the numbers of them all.
fn joined(records: &[Record]) -> Record {
    Record { numbers: records.iter().flat_map(|own| &own.numbers).copied().collect(), ..records[0] }
}

/// Joins records into boards. A list is a board by itself, while pairs have to be gathered.
/// `n` is the number of rows, and `add` is the number of queens that an answer should have.
fn group(records: Vec<Record>, n: usize, add: Option<usize>) -> Vec<Written> {
    // Two numbers in braces, outside any other list, are not one pair among others. They are a whole TopCoder
    // answer with one queen.
    let is_pair = |record: &Record| {
        record.numbers.len() == 2 && (record.bond != Bond::Braces || record.is_nested)
    };
    let alike = |a: &Record, b: &Record| {
        is_pair(a) && is_pair(b) && (a.bond, a.answer) == (b.bond, b.answer)
    };
    let mut boards = Vec::new();
    for pairs in records.chunk_by(alike) {
        let longest = |same: fn(&Record, &Record) -> bool| {
            pairs.chunk_by(same).map(<[_]>::len).max().unwrap_or(0)
        };
        // A line break or a new section separates two answers only if some line or section is long enough to
        // hold a whole answer. Otherwise it is just layout.
        let whole = add.map_or(usize::MAX, |add| add.max(2));
        let by_line = !pairs[0].is_nested && longest(|a, b| a.line == b.line) >= whole;
        let by_section =
            pairs[0].is_nested || longest(|a, b| a.section == b.section) >= whole.min(n);
        let same = |a: &Record, b: &Record| {
            (!by_line || a.line == b.line) && (!by_section || a.section == b.section)
        };
        let form = if is_pair(&pairs[0]) { Form::Pairs } else { Form::List };
        let written =
            |Record { numbers, bond, offset, .. }| Written { numbers, form, bond, offset };
        boards.extend(pairs.chunk_by(same).map(joined).map(written));
    }
    boards
}
