//! Reads somebody's answers to a problem, in any format that can hold one. Each answer becomes a [`Claim`],
//! which is judged later.

use std::cell::LazyCell;
use std::collections::HashSet;

use itertools::Itertools;

use super::InputFormat::{Asp, Csv, Essence, Fen, Json, Pat};
use super::lexer::{self, Row};
use super::table::Sheet;
use super::{Entry, ReadOptions, VariableMap, csv, grid, guess, json, model_claim, numbers};
use crate::board::{Problem, Square};
use crate::result::{Claim, Content, Verdict};
use crate::text::{Parsed, Scanner, bail};

const SQUARE_KEYS: [&str; 7] = ["row", "col", "column", "r", "c", "x", "y"];
const DENIALS: [&str; 5] =
    ["impossible", "unsatisfiable", "no solution", "not exist", "there is no solution"];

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
    let is_answered = LazyCell::new(|| problems.len() == 1 && has_queens(text, problems));
    let is_denial = |line: &Scanner<'_>| {
        let (own, is_batch) = (line.rest().trim(), problems.len() > 1);
        let words = if own.contains(['{', '"']) || own.len() > 200 {
            String::new()
        } else {
            own.to_lowercase()
        };
        let mut denials = DENIALS.into_iter().filter(|denial| words.contains(denial)).peekable();
        let is_plain =
            |denial: &str| words.split(':').any(|part| part.trim_start().starts_with(denial));
        denials.peek().is_some()
            && !has_queens(*line, problems)
            && (denials.any(is_plain) || !*is_answered)
            || ["no", "none", "unsat", "false"].contains(&&*words)
                && (is_batch || text.rest().trim() == own)
            || words == "-1" && is_batch
    };
    let (mut claims, mut rest) = (Vec::new(), text);
    for denial in text.lines().filter(is_denial).map(Some).chain([None]) {
        let part =
            rest.take(denial.map_or(rest.rest().len(), |line| line.offset() - rest.offset()));
        let next = &problems[claims.len() % problems.len()..];
        let models = if problems.len() > 1 {
            model_claim::find(part, options, &next[0])
        } else {
            Vec::new()
        };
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
    let (problem, candidates) = (&problems[0], guess::candidates(name, text, options));
    let lettered = problems.iter().any(|problem| !problem.board().regions.is_empty());
    let options = &ReadOptions { lettered, placements: true, from: None, size: None, ..*options };
    let sized = &ReadOptions { size: Some(problem.shape()), ..*options };
    let entries = |format, options| {
        super::read(text, format, options).into_iter().collect::<Parsed<Vec<_>>>()
    };
    let boards = |entries: Vec<Entry>| entries.into_iter().map(Entry::into_claim).collect_vec();
    match candidates[0] {
        // An object for each queen is a list of pairs, and no result.
        Json if text.rest().contains(':')
            && !lexer::cells(text.rest()).next().is_some_and(|key| SQUARE_KEYS.contains(&key)) =>
        {
            return json::read_claims(text);
        }
        Fen => return entries(Fen, options).map(boards),
        Csv if csv::has_header(text) => {
            return entries(Csv, sized)
                .and_then(|entries| {
                    entries
                        .iter()
                        .map(|entry| numbers::claim_of_pairs(entry, options, problem))
                        .collect()
                })
                .or_else(|error| drawn(&lexer::rows(text), sized, problems).unwrap_or(Err(error)));
        }
        format @ (Pat | Asp | Essence)
            if options.base.is_none()
                && let Ok(entries) = entries(
                    format,
                    if format == Pat && problems.len() == 1 { sized } else { options },
                ) =>
        {
            let reading =
                (format == Pat).then(|| "PAT cases: each column's row, from 1".to_owned());
            return Ok(boards(entries)
                .into_iter()
                .map(|claim| Claim { reading: reading.clone(), ..claim })
                .collect());
        }
        _ => {}
    }
    let rows = lexer::rows(text);
    drawn(&rows, sized, problems).unwrap_or_else(|| numbers::read_claims(&rows, options, problems))
}

/// Makes a claim of each table, if there are any. Programs often print a list of the queens beside the board, so
/// with one problem such a list is a further claim, unless it just repeats one of the boards.
fn drawn(
    rows: &[Row<'_>],
    options: &ReadOptions,
    problems: &[Problem],
) -> Option<Parsed<Vec<Claim>>> {
    let sheet = Sheet::new(rows, options);
    let (tables, below) = sheet.tables(options);
    let claims = || {
        let claims = tables
            .iter()
            .zip(problems.iter().cycle())
            .map(|(table, problem)| grid::claim(table, options, problem))
            .try_collect()?;
        let [problem] = problems else { return Ok(claims) };
        let beside = tables.iter().flat_map(|table| &table.caption).chain(&below);
        let lists = beside.filter(|line| line.may_list_queens()).map(|line| line.row).collect_vec();
        Ok(with_others(claims, numbers::read_claims(&lists, options, problems)?, problem))
    };
    (!tables.is_empty()).then(claims)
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
    match &claim.content {
        Content::Board(_, queens) | Content::Added(queens) => {
            Some(problem.without_fixed(queens.clone()).into_iter().sorted().collect())
        }
        _ => None,
    }
}
