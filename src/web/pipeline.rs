//! The jobs that show the SAT path: the formula, its solving, and the backtracker beside it.

use std::io::Cursor;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::limit::{admit, chosen};
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::job::compare::{Lineup, Row, disagreement};
use crate::job::trace::{Trace, trace};
use crate::job::{Job, Options, Run};
use crate::mark::Dump;
use crate::read::{InputFormat, ReadOptions};
use crate::result::{Outcome, Report};
use crate::sat::{AtMostOne, Cardinality, Counter, Formula};
use crate::text::Input;
use crate::write::Format;
use crate::write::html::numbers;
use crate::write::written::written;

/// The most clauses that are shown of one part of a formula.
const MAX_SHOWN: usize = 120;
/// The most placements of the backtracker that are shown.
const MAX_TRACED: usize = 5000;
const RACE_LIMIT: Duration = Duration::from_secs(5);

/// A problem in JSON, and the names of its encodings.
#[derive(Deserialize)]
pub struct Pipeline {
    problem: Value,
    amo: String,
    cardinality: String,
    counter: String,
}

impl Pipeline {
    fn problem(&self) -> Result<Problem> {
        let input = Input::new("the board", self.problem.to_string()).without_places();
        let options = ReadOptions { from: Some(InputFormat::Json), ..ReadOptions::default() };
        let draft = input.drafts(&options).next().ok_or(Error::input("there is no board"))??;
        admit(draft.shape())?;
        draft.build()
    }

    fn encodings(&self) -> Result<(AtMostOne, Cardinality, Counter)> {
        use AtMostOne::*;
        Ok((
            chosen(&self.amo, &[Auto, Pairwise, Sequential, Commander, Product, Binary, Bimander])?,
            chosen(&self.cardinality, &[Cardinality::Auto, Cardinality::Rows, Cardinality::Cells])?,
            chosen(&self.counter, &[Counter::Sequential, Counter::Totalizer, Counter::Network])?,
        ))
    }

    /// The options that give varisat the very formula that is shown.
    fn options(&self, options: Options) -> Result<Options> {
        let (amo, cardinality, counter) = self.encodings()?;
        Ok(options.amo(amo).cardinality(cardinality).counter(counter).exact(true))
    }

    /// Its size, the free squares, and the first clauses of each part.
    pub fn formula(&self, options: Options) -> Result<Value> {
        let problem = &self.problem()?;
        let options = self.options(options)?;
        let run = Run::new(problem, &options);
        let encoding = run.encoding()?;
        let mut text = Vec::new();
        run.encode_text(&mut text)?;

        let text = String::from_utf8_lossy(&text);
        let parts = text.split("\n\n").skip(1).zip(encoding.subjects()).map(|(part, squares)| {
            let (notes, clauses): (Vec<_>, Vec<_>) =
                part.lines().partition(|line| line.starts_with('#'));
            json!({
                "notes": notes.iter().map(|note| note.trim_start_matches("# ")).collect_vec(),
                "squares": numbers(problem, &squares),
                "count": clauses.len(),
                "clauses": clauses[..clauses.len().min(MAX_SHOWN)],
            })
        });
        Ok(json!({
            "variables": encoding.size().variables,
            "clauses": encoding.size().clauses,
            "add": problem.to_add(),
            "free": numbers(problem, encoding.squares()),
            "parts": parts.collect_vec(),
        }))
    }

    pub fn solve(&self, options: Options) -> Result<Value> {
        let problem = &self.problem()?;
        outcome(problem, &Run::new(problem, &self.options(options)?.explain(true)).solve()?)
    }

    pub fn dimacs(&self, options: Options) -> Result<String> {
        let mut dump = Vec::new();
        Run::new(&self.problem()?, &self.options(options)?).encode(&mut dump)?;
        Ok(String::from_utf8_lossy(&dump).into_owned())
    }

    /// A model is checked against the problem, and a claim that there is none against varisat.
    pub fn decode(&self, options: Options, output: &Input) -> Result<Value> {
        let dump = Dump::read("the formula", Cursor::new(self.dimacs(options.clone())?))?;
        let report = dump.decode(output)?;
        if report.answer != Outcome::Impossible {
            return outcome(&self.problem()?, &report);
        }
        let own = self.solve(options)?;
        let denial = "the solver's output says that there is no solution, but varisat finds one";
        if own["added"].is_null() { Ok(own) } else { Err(Error::Solver(denial.to_owned())) }
    }

    /// A row for varisat, and one for the backtracker.
    pub fn race(&self, options: Options) -> Result<Value> {
        let problem = &self.problem()?;
        let (amo, cardinality, counter) = self.encodings()?;
        let lineup = Lineup {
            amo: vec![amo],
            cardinality: vec![cardinality],
            counter: vec![counter],
            ..Lineup::default()
        };
        let contestants = lineup.contestants(&options.timeout(RACE_LIMIT), Job::Solve)?;
        let runs =
            contestants.iter().map(|contestant| contestant.measure(problem, None, 1)).collect_vec();
        if let Some(said) = disagreement(&contestants, std::slice::from_ref(&runs)) {
            return Err(Error::Solver(format!("the contestants disagree: {said}")));
        }
        let rows = ["varisat", "backtracker"].iter().zip(&runs);
        let rows = rows.map(|(name, run)| Row::new(("", problem, None), name, run));
        Ok(json!({"rows": rows.collect_vec(), "limit": RACE_LIMIT.as_secs()}))
    }

    pub fn trace(&self) -> Result<Value> {
        let problem = &self.problem()?;
        let Trace { positions, is_solved } = trace(problem, MAX_TRACED)?;
        let positions = positions.iter().map(|queens| numbers(problem, queens));
        Ok(json!({"positions": positions.collect_vec(), "isSolved": is_solved}))
    }
}

/// The command's words for a result, its queens, and the squares of any core.
fn outcome(problem: &Problem, report: &Report<Outcome>) -> Result<Value> {
    let text = written(Format::Text, |writer| {
        writer.without_boards();
        writer.outcome(problem, report)
    })?;
    let core =
        report.explanation.iter().flat_map(|why| [why.core.queens(), why.core.blocked()].concat());
    Ok(json!({
        "text": text,
        "added": report.answer.placement().map(|added| numbers(problem, added.squares())),
        "isImpossible": report.answer == Outcome::Impossible,
        "core": numbers(problem, &core.collect_vec()),
    }))
}
