//! Finds the numbers in the rows of the lexer, and drops the words that programs print around them. For example,
//! `Solution 1: [(0, 1), (1, 3)]` gives two records of two numbers each.

use itertools::Itertools;

use crate::board::Shape;
use crate::read::csv::is_one_of;
use crate::read::lexer::{List, Row, cells, gaps_and_cells, number};
use crate::read::title;
use crate::text::{Parsed, bail, pattern};

/// What holds the numbers of a record together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// Nothing but standing on one line, or being joined by a comma with no space, as in `0,1 1,3`.
    Bare,
    Brackets,
    Braces,
    /// A notation that usually counts from 1, such as `queen(1,2)` or `R1C2`.
    Atom,
    /// A chess square such as `b4`. Its numbers are the file, from 0, and the rank.
    Chess,
    /// The names `x` and `y`, of which either may be the row.
    Axes,
}

/// Numbers that belong together: a list, a pair or a lone number.
#[derive(Clone, Debug)]
pub struct Record {
    pub numbers: Vec<i64>,
    pub bond: Bond,
    pub offset: usize,
    pub line: usize,
    /// A counter that goes up at each blank line, title or rule, and at each end of a list of records.
    pub section: usize,
    /// A counter that goes up at each line such as `Solution 2:`. No answer runs across such a line.
    pub answer: usize,
    /// Whether it is an item of a list in brackets.
    pub is_nested: bool,
}

/// The numbers of some records, and what holds each together.
type Found = (Vec<Vec<i64>>, Bond);

/// Reads the records of `rows`. `shape` is that of the board, or 0x0 if it is not known.
pub fn read(rows: &[Row<'_>], shape: Shape) -> Parsed<Vec<Record>> {
    let (mut records, mut section, mut answer) = (Vec::<Record>::new(), 0, 0);
    let (is_clingo, mut is_answer) =
        (rows.iter().any(|row| row.text.rest() == "Solving..."), false);
    for rows in rows.chunk_by(Row::shares_list) {
        let (row, text) = (rows[0], rows[0].text.rest().trim());
        let starts =
            |word: &str| text.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
        answer += usize::from(row.list.is_none() && (starts("answer") || starts("solution")));
        let (found, bond) = match row.list {
            Some(list) if list.is_cut_off => bail!(list.offset, "this bracket is never closed"),
            // clingo prints an answer with no queens as an empty line.
            None if is_clingo && text.is_empty() && is_answer => (vec![Vec::new()], Bond::Braces),
            _ if let Some(squares) = named_squares(rows) => squares,
            Some(list) => listed(rows, list, shape)?,
            None => (bare(row, shape)?, Bond::Bare),
        };
        let starts_line = records.last().is_none_or(|last| last.line != row.line);
        section +=
            usize::from(found.is_empty() && row.list.is_none() && (text.is_empty() || starts_line));
        let (offset, line) = (row.list.map_or(row.start(), |list| list.offset), row.line);
        let is_nested = row.list.is_some_and(|list| list.is_nested || found.len() > 1);
        section += usize::from(row.list.is_some() && found.len() > 1);
        let record = |numbers| Record { numbers, bond, offset, line, section, answer, is_nested };
        records.extend(found.into_iter().map(record));
        is_answer = starts("answer: ");
    }
    Ok(records)
}

/// The squares that are written with names, as in `row 0, column 1`, `x=0 y=1`, `R1C2` and `b4`.
fn named_squares(rows: &[Row<'_>]) -> Option<Found> {
    let (text, all) = (rows[0].text.rest(), rows.iter().flat_map(|row| cells(row.text.rest())));
    all.clone().find(|cell| cell.contains(char::is_alphabetic))?;
    let values = |names| {
        let named = all.clone().tuple_windows().filter(move |(key, _)| is_one_of(key, names));
        named.filter_map(|(_, value)| number(value))
    };
    let pairs =
        |first, second| values(first).zip(values(second)).map(|(a, b)| vec![a, b]).collect();
    let r1c1 =
        |cell: &str| cell.strip_prefix(['R', 'r'])?.splitn(2, ['C', 'c']).map(number).collect();
    let r1c1 = all.clone().filter_map(r1c1).filter(|square: &Vec<i64>| square.len() == 2);
    // A chess square before `=` or `:` is a name, and so is a single one among words, such as `v2`.
    let unkeyed = rows
        .iter()
        .flat_map(|row| cells(row.text.rest().rsplit([':', '=']).next().unwrap_or_default()));
    let mut chess = unkeyed.filter_map(chess_square).collect_vec();
    chess.truncate(if chess.len() == 1 && title::has_word(text) && !names_a_square(text) {
        0
    } else {
        chess.len()
    });
    let columns = &["col", "column", "c"][..];
    let kinds: [Found; 5] = [
        (pairs(&["row", "r"], columns), Bond::Bare),
        (pairs(&["queen"], columns), Bond::Bare),
        (pairs(&["x"], &["y"]), Bond::Axes),
        (r1c1.collect(), Bond::Atom),
        (chess, Bond::Chess),
    ];
    kinds.into_iter().find(|(squares, _)| !squares.is_empty())
}

/// Whether two numbers among these words are a square, as in `queen at 2 3` and `q[2] = 3`.
fn names_a_square(text: &str) -> bool {
    let lower = text.to_lowercase();
    lower.contains("queen") && !lower.contains("queens")
        || ["row", "]=", "] ="].iter().any(|sign| lower.contains(sign))
}

/// The record of a list. In a list, `None` and `null` are -1, which marks an empty row.
fn listed(rows: &[Row<'_>], list: List<'_>, shape: Shape) -> Parsed<Found> {
    let (mut numbers, mut has_words) = (Vec::new(), false);
    let has_calls = rows.iter().any(|row| row.text.rest().contains('('));
    for cell in rows.iter().flat_map(|row| cells(row.text.rest())) {
        match cell {
            "None" | "null" => numbers.push(-1),
            "False" | "false" => numbers.push(0),
            "True" | "true" => numbers.push(1),
            // The name of a call such as `np.int64(3)` is no word.
            _ if append(&mut numbers, cell, shape) || has_calls => {}
            _ => has_words |= cell.contains(char::is_alphanumeric),
        }
    }
    let (name, is_round) = (list.name.to_lowercase(), list.opener == b'(');
    let is_list = list.is_nested || ["", "list", "vector", "array", "c"].contains(&&*name);
    let is_remark = numbers.len() < 2 && (is_round || has_words || rows[0].is_label);
    Ok(match list.opener {
        b'(' if !is_remark && name.starts_with('q') => (vec![numbers], Bond::Atom),
        _ if is_remark || is_round && (has_words || !is_list) => (Vec::new(), Bond::Bare),
        _ if has_words => bail!(list.offset, "expected a list of numbers and nothing else"),
        // A dictionary gives the column of each row.
        b'{' if rows[0].text.rest().contains([':', '=']) && numbers.len() % 2 == 0 => {
            (numbers.chunks(2).map(Vec::from).collect(), Bond::Brackets)
        }
        b'{' => (vec![numbers], Bond::Braces),
        _ => (vec![numbers], Bond::Brackets),
    })
}

/// The records of a line outside any list. Among words, it takes three numbers to make one.
fn bare(row: Row<'_>, shape: Shape) -> Parsed<Vec<Vec<i64>>> {
    let text = row.text.rest();
    let is_prose = title::has_word(text) || text.contains(['=', '#', '%']);
    let is_pair =
        |word: &str| word.trim_end_matches(';').trim_matches(',').matches(',').count() == 1;
    let in_pairs = text.split_whitespace().all(is_pair);
    let among_words = 3 - usize::from(is_prose && (in_pairs || names_a_square(text)));
    let least = if is_prose { among_words } else { 1 + usize::from(row.is_label) };
    // A number before a colon is a label, as in `1: 2 4 1 3`. But `0: 1`, with just two numbers, is a pair.
    let has_labels = least > 2 || cells(text).filter_map(number).nth(2).is_some();
    // Among other words, a run of digits is likelier a time or a student's number than a list of columns.
    let is_other = is_prose
        && shape.width <= 10
        && !pattern!(r"(?i)sol|answer|queen|result|board").is_match(text.get(..40).unwrap_or(text));
    let shape = if is_other { Shape::square(0) } else { shape };
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for (gap, cell) in gaps_and_cells(text) {
        if has_labels
            && gap.contains([':', ']', ')'])
            && !gap.contains('=')
            && number(cell).is_some()
        {
            run.clear();
        } else if in_pairs && gap.contains(char::is_whitespace) {
            runs.push(std::mem::take(&mut run));
        }
        if append(&mut run, cell, shape) || !cell.contains(char::is_alphanumeric) {
            continue;
        } else if !is_prose
            && text.contains(char::is_numeric)
            && !text.contains(&format!("{cell}:"))
        {
            return Err(row.text.part(cell).expected("a number"));
        }
        runs.push(std::mem::take(&mut run));
    }
    runs.push(run);
    runs.retain(|run| run.len() >= least);
    Ok(runs)
}

/// Appends the numbers of a cell, and returns whether it has any. Columns that are single digits may be run
/// together, as in `1302`.
fn append(numbers: &mut Vec<i64>, cell: &str, shape: Shape) -> bool {
    let (before, is_digits) = (numbers.len(), cell.bytes().all(|byte| byte.is_ascii_digit()));
    if is_digits && shape.width <= 10 && cell.len() == shape.height && cell.len() > 2 {
        numbers.extend(cell.bytes().map(|digit| i64::from(digit - b'0')));
    } else {
        numbers.extend(number(cell.strip_suffix('-').unwrap_or(cell)));
    }
    numbers.len() > before
}

/// Reads `b4` or `Qb4` as its file, from 0, and its rank: `[1, 4]`.
fn chess_square(word: &str) -> Option<Vec<i64>> {
    let (letters, rank) = word.trim_end_matches('.').split_at(word.find(char::is_numeric)?);
    let file = letters.strip_prefix(['Q', 'q', '♛', '♕']).filter(|file| !file.is_empty());
    let file = file.unwrap_or(letters).parse::<char>().ok()?.to_digit(36)?.checked_sub(10)?;
    Some(vec![file.into(), rank.parse::<u32>().ok()?.into()])
}
