//! Reads somebody's answers to a problem, in any format that can hold one. Each answer becomes a [`Claim`],
//! which is judged later.

use std::collections::HashSet;

use itertools::Itertools;

use super::InputFormat::{self, Asp, Csv, Essence, Fen, Grid, Json, Pat};
use super::{Entry, ReadOptions, VariableMap, csv, grid, guess, json, model_claim, numbers};
use crate::board::{Problem, Square};
use crate::model::Open;
use crate::result::{Claim, Content, Verdict};
use crate::text::{Parsed, Scanner, bail};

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
/// text is cut at those lines, and each part is read separately.
fn between_denials(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let is_denial = |line: &Scanner<'_>| {
        let line = line.rest().trim();
        let words = if line.contains(['{', '"']) || line.len() > 200 {
            String::new()
        } else {
            line.to_lowercase()
        };
        ["impossible", "unsatisfiable", "no solution", "not exist"]
            .iter()
            .any(|denial| words.contains(denial))
            || ["no", "none", "unsat", "false"].contains(&&*words)
                && (problems.len() > 1 || text.rest().trim() == line)
            || words == "-1" && problems.len() > 1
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

/// Reads a part of the text that holds only placements. The guessed formats are tried in turn, and lists of
/// numbers are the last resort.
fn placements(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let problem = &problems[0];
    let (mut below, shape) = (text, problem.shape());
    below.token_start();
    let states_shape = below.line().is_some_and(|line| line.rest().parse() == Ok(shape));
    let text = if states_shape && !shape.is_square() && problems.len() == 1 { below } else { text };
    let options = &ReadOptions { lettered: !problem.board().regions.is_empty(), ..*options };
    let entries = |format: InputFormat| {
        let is_needed = format == Pat || format == Grid && !problem.shape().is_square();
        let size = (format == Csv || is_needed && problems.len() == 1).then_some(problem.shape());
        super::read(text, format, &ReadOptions { size, placements: true, ..*options })
            .into_iter()
            .collect::<Parsed<Vec<_>>>()
    };
    let boards = |entries: Vec<Entry>| entries.into_iter().map(Entry::into_claim).collect_vec();
    let candidates = guess::candidates(name, text, options);
    for &format in &candidates {
        match format {
            Json if text.rest().contains(':') => return json::read_claims(text),
            Csv if csv::has_header(text)
                && let Ok(entries) = entries(Csv) =>
            {
                return entries
                    .iter()
                    .map(|entry| numbers::claim_of_pairs(entry, options, problem))
                    .collect();
            }
            Fen => return entries(Fen).map(boards),
            Grid => match entries(Grid) {
                Ok(entries) => return drawn(entries, text, options, problems),
                Err(error) if candidates == [Grid] => {
                    let is_matrix =
                        |claim: &Claim| claim.reading.as_deref() == Some(numbers::MATRIX);
                    let claims =
                        numbers::read_claims(text.lines(), options, problems).unwrap_or_default();
                    return if !claims.is_empty() && claims.iter().all(is_matrix) {
                        Ok(claims)
                    } else {
                        Err(error)
                    };
                }
                Err(_) => {}
            },
            Pat | Asp | Essence
                if options.base.is_none()
                    && let Ok(entries) = entries(format) =>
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
    }
    if candidates[0] == Csv && csv::has_header(text) {
        return entries(Csv).map(boards);
    }
    numbers::read_claims(text.lines(), options, problems)
}

/// Makes a claim of each drawn board. Programs often print a list of the queens beside the board, so with one
/// problem such a list is a further claim, unless it just repeats one of the boards.
fn drawn(
    entries: Vec<Entry>,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    let [problem] = problems else {
        return Ok(entries.into_iter().map(Entry::into_claim).collect());
    };
    let open = Open::new(problem);
    let claim = |mut entry: Entry| {
        // If a grid shows no queen, and has a "blocked" mark on a square that the problem leaves free, then
        // its author must be using that mark for a queen.
        let board = &mut entry.draft;
        if let Some(sign) = entry.blocked_sign
            && board.queens.is_empty()
            && board.board.shape == problem.shape()
            && board.blocked.iter().any(|&square| open.is_free(square))
        {
            board.queens = std::mem::take(&mut board.blocked);
            entry.reading = Some(format!("a grid with `{sign}` for a queen"));
        }
        entry.into_claim()
    };
    let lists = numbers::read_claims(grid::lists(text, options), options, problems)?;
    Ok(with_others(entries.into_iter().map(claim).collect(), lists, problem))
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
