//! The DIMACS dump: a formula, with comments that let it be decoded without any other file.

use std::io::{self, Write};

use super::json::{self, ProblemJson};
use crate::board::{Problem, Square};
use crate::cnf::solver_output;
use crate::cnf::{Formula, Size, dimacs};
use crate::decoder;
use crate::encoder::{Encoding, MAX_SIZE};
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::stop::Stop;
use crate::text::{Parsed, Scanner, Source, SyntaxError};

const VERSION: u32 = 1;

pub fn write(
    out: &mut impl Write,
    problem: &Problem,
    encoding: &Encoding,
    stop: &Stop,
) -> io::Result<()> {
    write!(out, "c queensat {VERSION}\nc problem ")?;
    json::write_line(out, &ProblemJson::new(problem))?;
    let Size { variables, clauses } = encoding.size();
    writeln!(out, "c size {variables} {clauses}")?;
    for (variable, square) in (1_usize..).zip(encoding.squares()) {
        writeln!(out, "c square {variable} {} {}", square.row, square.col)?;
    }
    dimacs::write(out, encoding, stop)
}

/// What the top of a dump says.
#[derive(Debug)]
pub struct Dump {
    pub problem: Problem,
    map: Vec<Square>,
    variables: usize,
    /// The header no longer has the size that was written, so someone has changed the formula.
    edited: bool,
}

/// Reads up to the header. The clauses are not needed, as a model is checked against the problem.
pub fn read(mut text: Scanner<'_>) -> Parsed<Dump> {
    let (mut problem, mut written, mut map, mut ours) = (None, None, Vec::new(), false);
    while let Some(mut line) = text.line() {
        let start = line.token_start();
        if line.eat_word("p") && line.eat_word("cnf") {
            let size = dimacs::read_size(&mut line)?;
            let missing =
                "expected the comments of `queensat encode` above this header, found none";
            let problem =
                problem.filter(|_| ours).ok_or_else(|| SyntaxError::new(start, missing))?;
            if !(map.len() as u64..=4 * MAX_SIZE.variables).contains(&size.variables) {
                let message = format!(
                    "{} variables cannot be right for {} squares",
                    size.variables,
                    map.len()
                );
                return Err(SyntaxError::new(start, message));
            }
            return Ok(Dump {
                problem,
                map,
                variables: size.variables as usize,
                edited: written != Some(size),
            });
        } else if line.is_done() {
            continue;
        } else if !line.eat("cC") {
            return Err(line.expected("a comment or the `p cnf` header"));
        }
        if line.eat_word("queensat") {
            let version: u32 = line.integer("a format version")?;
            if version != VERSION {
                let message =
                    format!("this dump has format version {version}, and needs a newer queensat");
                return Err(SyntaxError::new(start, message));
            }
            ours = true;
        } else if ours && line.eat_word("problem") {
            problem = Some(json::read_one(line)?.build()?);
        } else if ours && line.eat_word("size") {
            written = Some(dimacs::read_size(&mut line)?);
        } else if ours && line.eat_word("square") {
            let (before, next) = (line, map.len() + 1);
            if line.integer("a variable") != Ok(next) {
                return Err(before.expected(format_args!("the square of variable {next}")));
            }
            map.push(Square::new(line.integer("a row")?, line.integer("a column")?));
        }
    }
    Err(text.expected("the `p cnf` header"))
}

impl Dump {
    /// The checked meaning of a solver's output.
    pub fn decode(&self, output: &Source) -> Result<Outcome> {
        let said =
            output.parse(|text| solver_output::read(text, self.variables, self.map.len()))?;
        match decoder::outcome(&self.problem, &self.map, &said, output.name())? {
            Outcome::Impossible if self.edited => Err(Error::Input(format!(
                "{}: the formula is unsatisfiable, but it was changed after encoding, so that says \
                 nothing about the problem",
                output.name()
            ))),
            outcome => Ok(outcome),
        }
    }
}
