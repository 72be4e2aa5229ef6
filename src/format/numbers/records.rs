//! Finds the numbers in the rows of the lexer, and drops the words that programs print around them. For example,
//! `Solution 1: [(0, 1), (1, 3)]` gives two records of two numbers each.

use itertools::Itertools;

use crate::board::Shape;
use crate::format::lexer::{List, Row, cells, gaps_and_cells, number};
use crate::format::title;
use crate::text::{Parsed, bail};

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
    let (is_clingo, mut previous) = (rows.iter().any(|row| row.text.rest() == "Solving..."), "");
    for rows in rows.chunk_by(|a, b| a.list.zip(b.list).is_some_and(|(a, b)| a.offset == b.offset))
    {
        let (row, text) = (rows[0], rows[0].text.rest().trim());
        let first = cells(text).next().unwrap_or_default();
        answer += usize::from(
            row.list.is_none()
                && ["answer", "solution"].iter().any(|word| {
                    first.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word))
                }),
        );
        let (found, bond) = match row.list {
            Some(list) if list.is_cut_off => {
                bail!(list.offset, "expected this bracket to be closed, found the end of the input")
            }
            // clingo prints an answer with no queens as an empty line.
            None if is_clingo && text.is_empty() && previous.starts_with("Answer: ") => {
                (vec![Vec::new()], Bond::Braces)
            }
            _ if let Some(squares) = named_squares(rows) => squares,
            Some(list) => listed(rows, list, shape)?,
            None => (bare(row, shape)?, Bond::Bare),
        };
        let starts_line = records.last().is_none_or(|last| last.line != row.line);
        section +=
            usize::from(found.is_empty() && row.list.is_none() && (text.is_empty() || starts_line));
        let offset = row.list.map_or({ row.text }.token_start(), |list| list.offset);
        let is_nested = row.list.is_some_and(|list| list.is_nested || found.len() > 1);
        section += usize::from(row.list.is_some() && found.len() > 1);
        records.extend(found.into_iter().map(|numbers| Record {
            numbers,
            bond,
            offset,
            line: row.line,
            section,
            answer,
            is_nested,
        }));
        previous = text;
    }
    Ok(records)
}

/// The squares that are written with names, as in `row 0, column 1`, `x=0 y=1`, `R1C2` and `b4`.
fn named_squares(rows: &[Row<'_>]) -> Option<Found> {
    let text = rows[0].text.rest();
    let all = || rows.iter().flat_map(|row| cells(row.text.rest()));
    all().find(|cell| cell.contains(char::is_alphabetic))?;
    let values = |names: &[&str]| {
        let named = all()
            .tuple_windows()
            .filter(|(key, _)| names.iter().any(|name| key.eq_ignore_ascii_case(name)));
        named.filter_map(|(_, value)| number(value)).collect_vec()
    };
    let pairs = |first: &[&str], second: &[&str]| {
        let (first, second) = (values(first), values(second));
        first
            .iter()
            .zip(&second)
            .filter(|_| first.len() == second.len())
            .map(|(&a, &b)| vec![a, b])
            .collect_vec()
    };
    let r1c1 = |cell: &str| {
        let (row, col) = cell.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some(vec![number(row)?, number(col)?])
    };
    let keys =
        text.split([':', '=']).rev().skip(1).filter_map(|key| cells(key).last()).collect_vec();
    let mut chess = all()
        .filter(|cell| !keys.iter().take(8).contains(cell))
        .filter_map(chess_square)
        .map(Vec::from)
        .collect_vec();
    // One chess square among words is likelier a name, such as `v2`.
    if chess.len() == 1 && title::has_word(text) && !names_a_square(text) {
        chess.clear();
    }
    let kinds = [
        (pairs(&["row", "r"], &["col", "column", "c"]), Bond::Bare),
        (pairs(&["x"], &["y"]), Bond::Axes),
        (all().filter_map(r1c1).collect(), Bond::Atom),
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
    for row in rows {
        let has_calls = row.text.rest().contains('(');
        for cell in cells(row.text.rest()) {
            match ["None", "null", "False", "false", "True", "true"]
                .iter()
                .position(|&name| name == cell)
            {
                Some(at) => numbers.push(at as i64 / 2 - 1),
                None => {
                    has_words |= !append(&mut numbers, cell, shape)
                        && !has_calls
                        && cell.contains(char::is_alphanumeric)
                }
            }
        }
    }
    let (name, is_round) =
        (list.name.rsplit('.').next().unwrap_or_default().to_lowercase(), list.closer == ')');
    let bond = match list.closer {
        _ if numbers.len() < 2 && (is_round || has_words || rows[0].is_label) => None,
        ')' if name.starts_with('q') => Some(Bond::Atom),
        ')' => (!has_words
            && (list.is_nested || ["", "list", "vector", "array", "c"].contains(&&*name)))
        .then_some(Bond::Brackets),
        _ if has_words => bail!(list.offset, "expected a list of numbers and nothing else"),
        '}' => Some(Bond::Braces),
        _ => Some(Bond::Brackets),
    };
    Ok(bond.map_or((Vec::new(), Bond::Bare), |bond| (vec![numbers], bond)))
}

/// The records of a line outside any list. Among words, it takes three numbers to make one.
fn bare(row: Row<'_>, shape: Shape) -> Parsed<Vec<Vec<i64>>> {
    let text = row.text.rest();
    let is_prose = title::has_word(text) || text.contains(['=', '#', '%']);
    let in_pairs = text.split_whitespace().all(|word| {
        word.trim_end_matches(';').split(',').filter(|part| !part.is_empty()).count() == 2
    });
    let least = if is_prose {
        3 - usize::from(names_a_square(text) || in_pairs)
    } else {
        1 + usize::from(row.is_label)
    };
    // A number before a colon is a label, as in `1: 2 4 1 3`. But `0: 1`, with just two numbers, is a pair.
    let has_labels = least > 2 || cells(text).filter_map(number).nth(2).is_some();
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
    let before = numbers.len();
    if shape.width <= 10
        && cell.len() == shape.height
        && cell.len() > 2
        && cell.bytes().all(|byte| byte.is_ascii_digit())
    {
        numbers.extend(cell.bytes().map(|digit| i64::from(digit - b'0')));
    } else {
        numbers.extend(number(cell.strip_suffix('-').unwrap_or(cell)));
    }
    numbers.len() > before
}

/// Reads `b4` or `Qb4` as its file, from 0, and its rank: `[1, 4]`.
pub fn chess_square(word: &str) -> Option<[i64; 2]> {
    let square = word
        .strip_prefix(['Q', 'q', '♛', '♕'])
        .filter(|rest| rest.starts_with(char::is_alphabetic));
    let (file, rank) = square.unwrap_or(word).trim_end_matches('.').split_at_checked(1)?;
    let file = char::from(file.as_bytes()[0]).to_digit(36)?.checked_sub(10)?;
    Some([file.into(), rank.parse::<u32>().ok()?.into()])
}
