//! Reads somebody's answers, in any form, and accounts for every token of them.
//!
//! [`scan`] cuts the text into pieces: lists, drawn boards, JSON results and denials. [`piece`]
//! makes a claim of each, for one problem. [`single`] and [`batch`] then decide which of those
//! claims are answers, and which problem each is for. Where a verdict would rest on a guess, there
//! is an error instead, and the file is unreadable.

mod batch;
mod context;
mod denial;
mod drawing;
mod model;
mod piece;
mod prose;
mod result;
mod scan;
mod single;

use std::rc::Rc;

use itertools::{Either, Itertools};

pub use context::Context;

use super::{Roll, VariableMap};
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::read::ReadOptions;
use crate::result::Claim;
use crate::text::{Input, Parsed, Scanner, SyntaxError};

impl<'a> Context<'a> {
    /// `problems` must not be empty.
    pub fn new(
        problems: &'a [Problem],
        roll: &'a Roll,
        options: &ReadOptions,
        map: Option<&'a VariableMap>,
    ) -> Self {
        let lettered = problems.iter().any(|problem| !problem.board().regions.is_empty());
        let size = Some(problems[0].shape());
        let options =
            ReadOptions { lettered, placements: true, from: None, size, ..options.clone() };
        Self {
            problems,
            roll,
            options: Rc::new(options),
            map,
            read_inner: |text, context| single::claims(text, context, false).collect(),
        }
    }

    /// The claims of a text: at least one for a single problem, or else one for each problem in
    /// turn. They end with the first error.
    pub fn claims(self, text: Scanner<'a>) -> impl Iterator<Item = Parsed<Claim>> {
        let claims = match self.problems {
            [_] => Either::Left(single::claims(text, self, true)),
            _ => Either::Right([batch::claims(text, &self)].into_iter().flatten_ok()),
        };
        claims.pad_using(1, move |_| {
            let status = text.lines().find(|line| line.rest().starts_with("s SAT"));
            let no_model = |status: Scanner<'_>| {
                SyntaxError::new(
                    status.offset(),
                    "expected an answer, found a solver's output with no model",
                )
            };
            Err(status.map_or_else(|| text.expected("an answer"), no_model))
        })
    }
}

impl Input {
    /// Reads somebody's answers, in any format that can hold one. There may be any number of
    /// answers to one problem. Several problems get one answer each, in the order of the problems.
    ///
    /// # Errors
    ///
    /// It is not certain what the text says, or it has no answer.
    pub fn claims(&self, problems: &[Problem], options: &ReadOptions) -> Result<Vec<Claim>> {
        self.read_claims(problems, options, None)
    }

    /// The same, where lists of numbers are a SAT solver's models with their squares numbered by
    /// `map`. For the usual numberings, [`Self::claims`] tells a model from other answers by
    /// itself.
    pub fn models(&self, problems: &[Problem], map: &VariableMap) -> Result<Vec<Claim>> {
        problems.iter().try_for_each(|problem| map.check_fit(problem.shape(), self.name()))?;
        self.read_claims(problems, &ReadOptions::default(), Some(map))
    }

    fn read_claims(
        &self,
        problems: &[Problem],
        options: &ReadOptions,
        map: Option<&VariableMap>,
    ) -> Result<Vec<Claim>> {
        if problems.is_empty() {
            return Err(Error::options("an answer needs a problem"));
        }
        let roll = problems.iter().cloned().collect();
        self.parse(|text| Context::new(problems, &roll, options, map).claims(text).collect())
    }
}
