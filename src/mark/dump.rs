//! Decodes an external solver's output, by the dump that it was given.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use crate::board::Problem;
use crate::error::{Error, Result};
use crate::read::dump::{Digest, Head, read_head};
use crate::result::{Method, Outcome, Report, Size, Verdict};
use crate::runtime::Stop;
use crate::sat::cnf::{Assignment, dimacs};
use crate::sat::{Incremental, decoder, output};
use crate::text::{self, Input, MAX_BYTES, Parsed, Scanner};

/// How long varisat looks for a model of a formula that a log calls unsatisfiable.
const SECOND_OPINION: Duration = Duration::from_millis(500);

/// A file that [`Run::encode`](crate::Run::encode) or [`Run::encode_opb`](crate::Run::encode_opb)
/// wrote, to decode a solver's output by.
pub struct Dump {
    name: String,
    head: Head,
    /// The whole file. Its clauses are read only if they are said to be unsatisfiable.
    text: Box<dyn Read>,
}

impl Dump {
    /// Reads a file, or standard input for `-`, up to its first clause.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (name, reader, _) = text::reader(path.as_ref())?;
        Self::read(&name, reader)
    }

    /// The same for any reader, which errors call `name`.
    pub fn read(name: &str, reader: impl Read + 'static) -> Result<Self> {
        let mut reader = BufReader::new(reader.take(MAX_BYTES + 1));
        let mut top = Vec::new();
        loop {
            let start = top.len();
            let length = reader
                .read_until(b'\n', &mut top)
                .map_err(|error| text::unreadable(name, &error))?;
            if length == 0
                || [&b"p cnf"[..], b"+", b"-"].iter().any(|end| top[start..].starts_with(end))
            {
                break;
            }
        }
        let head = Input::new(name, &top).parse(|mut text| read_head(&mut text))?;
        Ok(Self { name: name.to_owned(), head, text: Box::new(io::Cursor::new(top).chain(reader)) })
    }

    /// The problem that was encoded.
    pub fn problem(&self) -> &Problem {
        &self.head.problem
    }

    /// The meaning of a solver's output. A model is checked against the problem, so clauses may
    /// have been added. "Unsatisfiable" is taken on the solver's word, but only if none have, and
    /// if the log does not show that it is about another formula.
    pub fn decode(self, log: &Input) -> Result<Report<Outcome>> {
        let Head { problem, map, size, is_opb, .. } = &self.head;
        let speaker = log.name();
        let silent = "expected a status line such as `s SATISFIABLE`, found none";
        let verdict = log.parse(|text| output::read(text, size.variables as usize))?;
        let verdict = verdict.ok_or_else(|| Error::Solver(format!("{speaker}: {silent}")))?;
        let outcome = match verdict {
            Verdict::Solved(model) => {
                let model = Assignment(model);
                Outcome::Solved(decoder::check(problem, &decoder::queens(map, &model), speaker)?)
            }
            Verdict::Impossible => Outcome::Impossible,
            Verdict::Unknown => Outcome::Unknown,
        };
        if outcome != Outcome::Impossible {
            return Ok(Report::new(outcome, Method::External));
        }

        let dump = Input::read(&self.name, self.text)?;
        if !dump.parse(is_as_encoded)? {
            return Err(Error::input(format!(
                "{speaker}: the formula is unsatisfiable, but it was changed after encoding, so \
                 that says nothing about the problem"
            )));
        }
        // The formulas of neighbouring problems often have one size, so a header that agrees proves
        // little.
        if !is_opb
            && log.parse(|text| output::check_header(text, *size))?
            && dump.parse(has_easy_model)?
        {
            return Err(Error::input(format!(
                "{speaker}: this log is of another formula, as {} has a model",
                self.name
            )));
        }
        Ok(Report::new(outcome, Method::External))
    }
}

/// Whether varisat soon finds a model of a formula in DIMACS.
fn has_easy_model(text: Scanner<'_>) -> Parsed<bool> {
    let stop = Stop::new(Some(SECOND_OPINION), None);
    let (_, clauses) = dimacs::read(text)?;
    let mut solver = Incremental::new(&stop);
    for number in 0..clauses.len() {
        if number.is_multiple_of(4096) && stop.is_due() {
            return Ok(false);
        }
        solver.add_clause(clauses.get(number));
    }
    Ok(matches!(solver.ask(&[]), Verdict::Solved(_)))
}

/// Whether a dump is as it was written. One that has no digest can be checked only by its size.
fn is_as_encoded(whole: Scanner<'_>) -> Parsed<bool> {
    let mut body = whole;
    let head = read_head(&mut body)?;
    let mut digest = Digest::new(&head.json);
    let mut constraints = 0;
    if head.is_opb {
        for line in body.rest().lines().filter(|line| !line.starts_with('*')) {
            _ = digest.write_all(line.as_bytes());
            constraints += line.matches(';').count();
        }
    } else {
        let Ok((_, clauses)) = dimacs::read(whole) else { return Ok(false) };
        constraints = clauses.len();
        (0..constraints).for_each(|number| digest.add_clause(clauses.get(number)));
    }

    let found = Size::new(head.size.variables, constraints as u64);
    let has_its_size = found == head.size && head.written_size.is_none_or(|size| size == found);
    Ok(has_its_size && head.digest.is_none_or(|written| written == digest.finish()))
}
