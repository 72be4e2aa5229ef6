//! Carries out a request to generate: it draws the problems of each combination of numbers, and
//! solves them if their answers are wanted.

use std::io::Write;

use crate::board::Problem;
use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::puzzle;
use crate::result::{Grading, Outcome, Report};
use crate::solver::Wishes;
use crate::write::{SolveView, Writer};

pub struct Production {
    /// One for each combination.
    pub(super) generators: Vec<Generator>,
    /// Why each other combination has no problems, such as 10 fixed queens at n=8.
    pub(super) refusals: Vec<String>,
    /// How many problems each generator is to give.
    pub(super) each: u64,
    pub(super) wants_keys: bool,
}

/// The answer to a problem that was generated.
pub struct Key {
    report: Report<Outcome>,
    grading: Option<Grading>,
}

pub type Visit<'a> = &'a mut dyn FnMut(Problem, Option<Key>) -> Result<()>;

impl Production {
    /// Passes each problem to `visit`. It returns a sentence for each cause of there being fewer
    /// than were asked for. A combination that has no problems is an error only if it is alone.
    pub fn run(self, visit: Visit<'_>) -> Result<Vec<String>> {
        let Self { generators, refusals: mut shortfalls, each, wants_keys } = self;
        let is_alone = generators.len() + shortfalls.len() == 1;
        let asked = each.saturating_mul(generators.len() as u64);
        let mut total = 0;
        for mut generator in generators {
            let things = if generator.makes_puzzles() { "puzzles" } else { "problems" };
            let mut found = 0;
            let mut refusal = None;
            while found < each && !generator.is_stopped() {
                let problem = match generator.next() {
                    None => break,
                    Some(Err(error @ Error::Options(_))) if !is_alone => {
                        refusal = Some(error.to_string());
                        break;
                    }
                    Some(problem) => problem?,
                };
                let key = wants_keys.then(|| Key::of(&problem, &generator)).transpose()?;
                if key.as_ref().is_some_and(|key| key.report.answer == Outcome::Unknown) {
                    break;
                }
                visit(problem, key)?;
                found += 1;
            }

            total += found;
            if total < asked && generator.is_stopped() {
                shortfalls.push(format!(
                    "found {total} of the {asked} {things} asked for, as time ran out"
                ));
                break;
            }
            if found < each {
                let series = if is_alone { String::new() } else { generator.series() + ": " };
                shortfalls.push(refusal.unwrap_or(format!(
                    "{series}found {found} of the {each} {things} asked for, as no other turned \
                     up in a long search"
                )));
            }
        }
        Ok(shortfalls)
    }
}

impl Key {
    fn of(problem: &Problem, generator: &Generator) -> Result<Self> {
        let setup = generator.setup();
        if !generator.makes_puzzles() {
            return Ok(Self { report: setup.solve(problem, Wishes::default())?, grading: None });
        }
        let report = puzzle::hint(&setup, problem, &[])?;
        Ok(Self { grading: report.answer.grading(), report: report.map(|hint| hint.outcome) })
    }

    pub fn write(&self, problem: &Problem, writer: &mut Writer<impl Write>) -> Result<()> {
        let view = SolveView::of_outcome(problem, &self.report, &self.report.answer);
        writer.answer(&SolveView { grading: self.grading, ..view })
    }
}
