//! Reads somebody's answers to a problem, in any format that can hold one. Each answer becomes a [`Claim`],
//! which is judged later.

use std::cell::LazyCell;
use std::collections::HashSet;

use itertools::Itertools;

use super::InputFormat::{Asp, Csv, Essence, Fen, Json, Pat};
use super::lexer::{self, Row};
use super::{Entry, ReadOptions, VariableMap, csv, grid, guess, json, model_claim, numbers, table};
use crate::board::{Problem, Square};
use crate::result::{Claim, Content, Verdict};
use crate::text::{Parsed, Scanner, bail};

const PAT: &str = "PAT cases: each column's row, from 1";
/// An answer that has no table in its first so many rows is taken for lists alone.
const SAMPLE_ROWS: usize = 1000;

/// Reads the answers in `text`.
pub fn read(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let [problem] = problems else { return between_denials(name, text, options, problems) };
    let models = model_claim::find(text, options, problem);
    if models.is_empty() {
        // The log of a solver that found no model has no answer but its status.
        let claims = between_denials(name, text, options, problems);
        let has_log = || text.lines().any(|mut line| line.eat_word("c") && !line.is_done());
        return match (claims.is_err() || has_log()).then(|| model_claim::status(text)).flatten() {
            Some(Verdict::Impossible) => Ok(vec![Claim::no_solution()]),
            Some(_) if claims.is_err() && text.lines().any(|mut line| line.eat_word("s")) => {
                bail!(text.offset(), "expected an answer, found a solver's output with no model")
            }
            _ => claims,
        };
    }
    // A program may print its reading of a model beside it. Anything there with half the queens is judged too, while
    // counts and times are not, nor the "unsatisfiable" that ends an enumeration.
    let rest = model_claim::remainder(text, &models);
    let mut beside =
        between_denials(name, Scanner::new(&rest), options, problems).unwrap_or_default();
    beside.retain(|claim| {
        added(claim, problem).is_some_and(|queens| queens.len() > problem.to_add() / 2)
    });
    Ok(with_others(
        model_claim::claims(&models, problems, &VariableMap::default()),
        beside,
        problem,
    ))
}

/// A line such as `no solution` or `UNSATISFIABLE` is an answer by itself, whatever the format around it. So the
/// text is cut at those lines, and each part is read separately. A line that lists queens is never such a denial. Nor
/// is a mere mention, as in `This looked impossible:`, if the text has an answer to its one problem.
fn between_denials(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let (is_batch, is_answered) =
        (problems.len() > 1, LazyCell::new(|| has_queens(text, problems)));
    let is_denial = |line: &Scanner<'_>| {
        let own =
            Some(line.rest().trim()).filter(|own| own.len() <= 200 && !own.contains(['{', '"']));
        let words = own.unwrap_or_default().to_lowercase().replace("there is ", "");
        let denial = ["impossible", "unsatisfiable", "no solution", "not exist"]
            .iter()
            .find_map(|denial| words.find(denial));
        let is_plain = |at: usize| words[..at].trim_end().chars().last().is_none_or(|c| c == ':');
        denial.is_some_and(|at| {
            !has_queens(*line, problems) && (is_plain(at) || is_batch || !*is_answered)
        }) || ["no", "none", "unsat", "false"].contains(&&*words)
            && (is_batch || Some(text.rest().trim()) == own)
            || words == "-1" && is_batch
    };
    let (mut claims, mut rest) = (Vec::new(), text);
    for denial in text.lines().filter(is_denial).map(Some).chain([None]) {
        let part =
            rest.take(denial.map_or(rest.rest().len(), |line| line.offset() - rest.offset()));
        let next = &problems[claims.len() % problems.len()..];
        let models = if is_batch { model_claim::find(part, options, &next[0]) } else { Vec::new() };
        if !models.is_empty() {
            claims.extend(model_claim::claims(&models, next, &VariableMap::default()));
        } else if !{ part }.is_done() {
            claims.extend(placements(name, part, options, next)?);
        }
        claims.extend(denial.map(|_| Claim::no_solution()));
        rest.line();
    }
    if claims.is_empty() && !{ text }.is_done() {
        Err(text.expected("an answer"))
    } else {
        Ok(claims)
    }
}

fn has_queens(text: Scanner<'_>, problems: &[Problem]) -> bool {
    let claims = placements("", text, &ReadOptions::default(), problems).unwrap_or_default();
    claims.iter().any(|claim| *claim != Claim::no_solution())
}

/// Reads a part of the text that holds only placements. The guessed formats are tried in turn, and then tables
/// and lists of numbers.
fn placements(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let (problem, format) = (&problems[0], guess::candidates(name, text, options)[0]);
    let lettered = problems.iter().any(|problem| !problem.board().regions.is_empty());
    let size = Some(problem.shape());
    let options = &ReadOptions { lettered, placements: true, from: None, size, ..*options };
    let is_sized = format == Csv || format == Pat && problems.len() == 1;
    let own = ReadOptions { size: size.filter(|_| is_sized), ..*options };
    let claim = |entry: Parsed<Entry>| match format {
        Csv => numbers::claim_of_pairs(&entry?, options, problem),
        Pat => Ok(Claim { reading: Some(PAT.to_owned()), ..entry?.into_claim() }),
        _ => entry.map(Entry::into_claim),
    };
    let claims = || super::read(text, format, &own).into_iter().map(claim).collect();
    // An object for each queen is a list of pairs, and no result.
    let is_coordinate = |key| csv::is_one_of(key, &[csv::ROW_NAMES, csv::COLUMN_NAMES].concat());
    match format {
        Json if text.rest().contains(':')
            && !lexer::cells(text.rest()).take(1).any(is_coordinate) =>
        {
            json::read_claims(text)
        }
        Fen => claims(),
        Csv if csv::has_header(text) => claims()
            .or_else(|error| drawn(&lexer::rows(text), options, problems).unwrap_or(Err(error))),
        Pat | Asp | Essence
            if options.base.is_none()
                && let Ok(claims) = claims() =>
        {
            Ok(claims)
        }
        _ => {
            let mut rows = lexer::rows(text);
            drawn(&rows, options, problems).unwrap_or_else(|| {
                let is_shape =
                    |text: &str| text.contains(['x', 'X', '×']) && text.parse().ok() == size;
                rows.retain(|row| !is_shape(row.text.rest()));
                numbers::read_claims(&rows, options, problems)
            })
        }
    }
}

/// Makes a claim of each table, if there are any. Programs often print a list of the queens beside the board, so
/// with one problem such a list is a further claim, unless it just repeats one of the boards.
fn drawn(
    rows: &[Row<'_>],
    options: &ReadOptions,
    problems: &[Problem],
) -> Option<Parsed<Vec<Claim>>> {
    let (tables, below) = table::read(rows.get(..SAMPLE_ROWS).unwrap_or(rows), options);
    tables.first()?;
    let (tables, below) =
        if rows.len() > SAMPLE_ROWS { table::read(rows, options) } else { (tables, below) };
    let boards = tables.iter().zip(problems.iter().cycle());
    let claims = boards.map(|(table, problem)| grid::claim(table, options, problem)).collect();
    let [problem] = problems else { return Some(claims) };
    let beside = tables.iter().flat_map(|table| &table.caption).chain(&below);
    let lists = beside.filter(|line| line.may_list_queens()).map(|line| line.row).collect_vec();
    let others = || numbers::read_claims(&lists, options, problems);
    Some(claims.and_then(|claims| Ok(with_others(claims, others()?, problem))))
}

/// `claims`, and those of the `others` that do not just repeat one of them.
fn with_others(mut claims: Vec<Claim>, others: Vec<Claim>, problem: &Problem) -> Vec<Claim> {
    let shown: HashSet<_> = claims.iter().filter_map(|claim| added(claim, problem)).collect();
    let is_new =
        |other: &Claim| added(other, problem).is_none_or(|queens| !shown.contains(&queens));
    claims.extend(others.into_iter().filter(is_new));
    claims
}

/// The queens that a claim adds, sorted, if it has any.
fn added(claim: &Claim, problem: &Problem) -> Option<Vec<Square>> {
    let (Content::Board(_, queens) | Content::Added(queens)) = &claim.content else { return None };
    Some(problem.without_fixed(queens.clone()).into_iter().sorted().collect())
}
