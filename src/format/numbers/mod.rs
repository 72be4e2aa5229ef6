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

use itertools::Itertools;
pub(super) use reading::MATRIX;
use reading::{Form, Written};
pub(super) use records::chess_square;
use records::{Bond, Record};

use super::lexer::{self, Row};
use super::{Entry, ReadOptions};
use crate::board::{MAX_N, Problem, Shape, Square};
use crate::result::Claim;
use crate::text::{Parsed, Scanner, bail};

/// Words which show that some of a problem's numbers are not queens. Such a text is refused, as it would be
/// misread.
const NOT_QUEENS: [&str; 9] =
    ["block", "forbid", "exclude", "holes", "obstacle", "wall", "banned", "add ", "add:"];

/// Reads boards when there is no problem to compare them with. A list of columns must then have an entry for
/// every row, so that a mistyped file of another format is not taken for a board.
pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Parsed<Vec<Entry>> {
    let lower = if options.placements { String::new() } else { text.rest().to_ascii_lowercase() };
    if let Some((at, word)) = NOT_QUEENS.iter().find_map(|word| Some((lower.find(word)?, word))) {
        bail!(
            text.offset() + at,
            "a list of numbers holds only queens, so `{word}` has no meaning here: use JSON or a grid"
        );
    }
    let mut records = records::read(&lexer::rows(text), options.size.unwrap_or(Shape::square(0)))?;
    if let [Record { numbers, bond: Bond::Bare, offset, .. }] = &records[..]
        && let ([n], false) = (&numbers[..], options.placements)
    {
        return Ok(vec![Entry::new(usize::try_from(*n).unwrap_or(0), *offset)]);
    }
    let headers = take_headers(&mut records);
    let Some(first) = records.first() else { return Err(text.expected("a problem")) };
    let (offset, in_pairs) = (first.offset, first.numbers.len() == 2);
    let stated =
        options.side().or(headers.first().and_then(|header| header.numbers[0].try_into().ok()));
    let own = if in_pairs {
        options.placements.then_some(records.len())
    } else {
        Some(first.numbers.len())
    };
    let Some(n) = stated.or(own).filter(|n| (1..=MAX_N).contains(n)) else {
        bail!(offset, "these squares do not give {}", options.missing_size());
    };
    let shape = options.size.unwrap_or(Shape::square(n));
    let (n, boards) = (shape.height, group(records, shape.height, None));
    let mut entries = Vec::new();
    check_headers(&headers, &boards, |_| n, false)?;
    for (board, base) in
        boards.iter().zip(std::iter::repeat(reading::base(&boards, shape, options)))
    {
        let Written { numbers, form, offset, .. } = board;
        let is_unmarked = board.bond == Bond::Bare && headers.is_empty() && *form == Form::List;
        let is_sized =
            options.size.is_none() && numbers.first() == Some(&(numbers.len() as i64 - 1));
        let is_mistyped =
            !options.placements || board.zeros() > 1 || is_sized && !numbers.iter().all_unique();
        if *form == Form::List
            && board.zeros() > 1
            && numbers.iter().all(|number| [0, 1].contains(number))
            && boards.len() > 1
            && !options.placements
        {
            bail!(
                *offset,
                "this looks like a grid of 0 and 1: read it with {} 1",
                options.naming.of("ReadOptions::queen_char")
            );
        } else if *form == Form::List && numbers.len() != n || is_unmarked && is_mistyped {
            bail!(
                *offset,
                "expected a board size and a column for each row, found {} numbers",
                numbers.len()
            );
        }
        let reading = board.meaning(shape, base, !headers.is_empty(), options, None)?;
        let mut entry = Entry::new(0, *offset);
        entry.reshape(shape);
        match reading.queens {
            Ok(queens) => entry.draft.queens = queens,
            Err(fault) => bail!(*offset, "{fault} (read as {})", reading.name),
        }
        entries.push(Entry { reading: Some(reading.name), ..entry });
    }
    Ok(entries)
}

/// Reads any number of answers to one problem, or an answer to each of several. The problem's size and number
/// of queens settle most of what the text leaves ambiguous.
pub fn read_claims(
    rows: &[Row<'_>],
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let shape = problems.iter().map(Problem::shape).all_equal_value().ok();
    let n = shape.map(|shape| shape.width);
    let mut records = records::read(rows, shape.unwrap_or(Shape::square(0)))?;
    if let [problem] = problems {
        strip_shape(&mut records, problem);
        records = stars_as_pairs(records, problem);
    }
    let is_batch = problems.len() > 1;
    n.inspect(|&n| strip_table(&mut records, n));
    let headers = take_headers(&mut records);
    let boards =
        group(records, problems[0].shape().height, problems.iter().map(Problem::to_add).min());
    check_headers(&headers, &boards, |board| problems[board % problems.len()].n(), true)?;
    let base = shape.and_then(|shape| reading::base(&boards, shape, options));
    let claim = |(board, problem): (&Written, &Problem)| {
        let says_none =
            board.numbers.is_empty() && board.bond != Bond::Braces || board.numbers == [-1];
        if says_none && problem.to_add() > 0 {
            return Ok(Claim::no_solution());
        }
        let own =
            is_batch.then(|| reading::base(std::slice::from_ref(board), problem.shape(), options));
        let base = base.or(own.flatten());
        Ok(board
            .meaning(problem.shape(), base, !headers.is_empty(), options, Some(problem))?
            .into_claim(problem.shape()))
    };
    boards.iter().zip(problems.iter().cycle()).map(claim).collect()
}

/// Makes a claim of the queens that the CSV reader found. That reader counts from 0, but an answer may count
/// from 1, so the base is guessed here.
pub fn claim_of_pairs(entry: &Entry, options: &ReadOptions, problem: &Problem) -> Parsed<Claim> {
    let numbers = entry
        .draft
        .queens
        .iter()
        .flat_map(|&Square { row, col }| [row as i64, col as i64])
        .collect();
    let boards = [Written { numbers, form: Form::Pairs, bond: Bond::Bare, offset: entry.start }];
    let (shape, base) = (problem.shape(), reading::base(&boards, problem.shape(), options));
    Ok(boards[0].meaning(shape, base, false, options, Some(problem))?.into_claim(shape))
}

/// Removes a first line such as `4 8` that gives a rectangle's two sides, unless it may be one of the
/// answer's squares.
fn strip_shape(records: &mut Vec<Record>, problem: &Problem) {
    let (Shape { height, width }, add) = (problem.shape(), problem.to_add());
    if let [first, rest @ ..] = &records[..]
        && height != width
        && (first.bond, &first.numbers[..]) == (Bond::Bare, &[height as i64, width as i64])
        && rest.first().is_some_and(|next| {
            next.numbers.len() != 2
                || [add, add.saturating_add(problem.queens().len())].contains(&rest.len())
        })
    {
        records.remove(0);
    }
}

/// With stars, an answer may have a list of columns for each row. This turns such lists into pairs, whose rows count
/// from whatever the columns do.
fn stars_as_pairs(records: Vec<Record>, problem: &Problem) -> Vec<Record> {
    let (shape, stars) = (problem.shape(), problem.stars());
    if stars == 1
        || records.len() != shape.height
        || records.len() == problem.to_add()
        || records.iter().any(|record| record.numbers.len() != stars)
    {
        return records;
    }
    let base = i64::from(records.iter().all(|record| !record.numbers.contains(&0)));
    let pair = |row, col| Record { numbers: vec![row, col], ..records[0].clone() };
    (base..)
        .zip(&records)
        .flat_map(|(row, record)| record.numbers.iter().map(move |&col| pair(row, col)))
        .collect()
}

/// Removes the heading and the line numbers from a table that has both, such as a printed data frame.
fn strip_table(records: &mut Vec<Record>, n: usize) {
    let [heading, lines @ ..] = &records[..] else { return };
    let counts_up = |numbers: &[i64]| {
        [0, 1].iter().any(|&from| numbers.iter().copied().eq((from..).take(numbers.len())))
    };
    if n > 2
        && !lines.is_empty()
        && heading.numbers.len() == n
        && lines.iter().all(|line| line.bond == Bond::Bare && line.numbers.len() == n + 1)
        && counts_up(&heading.numbers)
        && counts_up(&lines.iter().map(|line| line.numbers[0]).collect_vec())
    {
        records.remove(0);
        records.iter_mut().for_each(|line| _ = line.numbers.remove(0));
    }
}

/// Removes and returns the headers: the numbers that stand alone, each of which begins a section. If every
/// number stands alone, they are columns printed one to a line. There are then no headers, and the numbers of
/// each section are joined into one list.
fn take_headers(records: &mut Vec<Record>) -> Vec<Record> {
    let is_lone = |record: &Record| {
        record.bond == Bond::Bare && record.numbers.len() == 1 && record.numbers[0] != -1
    };
    if records.iter().all(|record| record.bond == Bond::Bare && record.numbers.len() == 1) {
        let double_spaced = records.iter().map(|record| record.section).all_unique();
        records.dedup_by(|next, list| {
            (double_spaced || next.section == list.section) && {
                list.numbers.append(&mut next.numbers);
                true
            }
        });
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
        let queens = boards
            .get(next)
            .map(|board| board.numbers.len() / 2)
            .filter(|_| boards[next].form == Form::Pairs);
        let tallies = [boards.len(), next, next + 1].into_iter().filter(|_| among_answers);
        let (number, n) = (header.numbers[0], side(next));
        if !tallies.chain(queens).chain([n]).any(|meant| meant as i64 == number) {
            bail!(
                header.offset,
                "expected the board size {n}, or how many queens follow, found {number}"
            );
        }
    }
    Ok(())
}

/// Joins records into boards. A list is a board by itself, while pairs have to be gathered.
/// `n` is the number of rows, and `add` is the number of queens that an answer should have.
fn group(records: Vec<Record>, n: usize, add: Option<usize>) -> Vec<Written> {
    let join = |records: &[Record], form| Written {
        numbers: records.iter().flat_map(|record| &record.numbers).copied().collect(),
        form,
        bond: records[0].bond,
        offset: records[0].offset,
    };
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
        boards.extend(pairs.chunk_by(same).map(|records| join(records, form)));
    }
    boards
}
