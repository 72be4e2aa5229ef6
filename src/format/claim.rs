//! Reads somebody's answers to a problem, in any format that can hold one. Each answer becomes a [`Claim`],
//! which is judged later.

use std::collections::HashSet;

use itertools::Itertools;

use super::InputFormat::{self, Asp, Csv, Essence, Fen, Grid, Json, Pat};
use super::{Entry, ReadOptions, csv, grid, guess, json, model_claim, numbers};
use crate::board::Problem;
use crate::model::Open;
use crate::result::{Claim, Content};
use crate::text::{Parsed, Scanner};

/// Reads the answers in `text`. A line such as `no solution` or `UNSATISFIABLE` is an answer by itself,
/// whatever the format around it. So the text is cut at those lines, and each part is read separately.
pub fn read(
    name: &str,
    text: Scanner<'_>,
    options: &ReadOptions,
    problems: &[Problem],
) -> Parsed<Vec<Claim>> {
    // A solver that lists models ends with "unsatisfiable", which is then no denial.
    if let Some(models) =
        (problems.len() == 1).then(|| model_claim::guess(text, options, problems)).flatten()
    {
        return models;
    }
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
            || ["no", "none"].contains(&&*words)
                && (problems.len() > 1 || text.rest().trim() == line)
            || words == "unsat"
            || words == "-1" && problems.len() > 1
    };
    let (mut claims, mut rest) = (Vec::new(), text);
    for denial in text.lines().filter(is_denial).map(Some).chain([None]) {
        let part =
            rest.take(denial.map_or(rest.rest().len(), |line| line.offset() - rest.offset()));
        if !{ part }.is_done() {
            claims.extend(placements(
                name,
                part,
                options,
                &problems[claims.len() % problems.len()..],
            )?);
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
    if let Some(models) = model_claim::guess(text, options, problems) {
        return models;
    }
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
    let mut claims = entries.into_iter().map(claim).collect_vec();
    let added = |claim: &Claim| match &claim.content {
        Content::Board(_, queens) | Content::Added(queens) => {
            Some(problem.without_fixed(queens.clone()).into_iter().sorted().collect_vec())
        }
        _ => None,
    };
    let shown: HashSet<_> = claims.iter().filter_map(added).collect();
    let lists = numbers::read_claims(grid::lists(text, options), options, problems)?;
    claims.extend(
        lists.into_iter().filter(|list| added(list).is_none_or(|queens| !shown.contains(&queens))),
    );
    Ok(claims)
}
