//! The DIMACS dump: a formula, with comments that let it be decoded without any other file.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use itertools::iproduct;

use super::backend::solver_output;
use super::cnf::{AtMostOne, Builder, Formula, Lit, Size, dimacs};
use super::decoder;
use super::encoder::{Cardinality, Encoding, MAX_SIZE, Part, Style};
use crate::board::{Problem, Square};
use crate::error::{Error, Result};
use crate::format::json::{self, Keys, problem_json};
use crate::model::Model;
use crate::result::{Method, Outcome, Report, Verdict};
use crate::runtime::Stop;
use crate::text::{self, Input, MAX_BYTES, Parsed, Scanner, SyntaxError, bail};

/// Version 2 spreads the problem over several lines. A problem that fits one is written as version 1.
const VERSION: u32 = 2;

/// Writes the problem, the square of each variable, and the formula. `ind` and `annotate` are the options
/// of those names.
pub(crate) fn write(
    out: &mut impl Write,
    problem: &Problem,
    encoding: &Encoding,
    ind: bool,
    annotate: bool,
    stop: &Stop,
) -> io::Result<()> {
    let json = serde_json::to_string(&problem_json(problem, Keys::Needed))?;
    let mut rest = json.as_str();
    writeln!(out, "c queensat {}", if rest.len() <= dimacs::MAX_COMMENT { 1 } else { VERSION })?;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.floor_char_boundary(dimacs::MAX_COMMENT));
        writeln!(out, "c problem {line}")?;
        rest = after;
    }
    let Size { variables, clauses } = encoding.size();
    writeln!(out, "c size {variables} {clauses}")?;
    for (variable, square) in (1_usize..).zip(encoding.squares()) {
        writeln!(out, "c square {variable} {} {}", square.row, square.col)?;
    }
    let notes = annotate.then(|| encoding.notes()).into_iter().flatten();
    dimacs::write(out, encoding, ind, notes, stop)
}

/// A file that [`Run::encode`](crate::Run::encode) wrote, to decode a solver's output by.
pub struct Dump {
    name: String,
    head: Head,
    /// The whole file. Its clauses are read only if they are said to be unsatisfiable.
    text: Box<dyn Read>,
}

/// What the top of a dump says.
struct Head {
    problem: Problem,
    map: Vec<Square>,
    size: Size,
}

impl Dump {
    /// Reads a file, or standard input for `-`, up to its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (name, reader, _) = text::reader(path.as_ref())?;
        Self::read(&name, reader)
    }

    /// The same for any reader, which errors call `name`.
    pub fn read(name: &str, reader: impl Read + 'static) -> Result<Self> {
        let (mut reader, mut top) = (BufReader::new(reader.take(MAX_BYTES + 1)), Vec::new());
        loop {
            let start = top.len();
            let length = reader
                .read_until(b'\n', &mut top)
                .map_err(|error| text::unreadable(name, &error))?;
            if length == 0 || top[start..].starts_with(b"p cnf") {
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
    /// have been added. "Unsatisfiable" is taken on the solver's word, but only if none have.
    pub fn decode(self, output: &Input) -> Result<Report<Outcome>> {
        let (Head { problem, map, size }, speaker) = (&self.head, output.name());
        let silent = "expected a status line such as `s SATISFIABLE`, found none";
        let verdict = output.parse(|text| solver_output::read(text, size.variables as usize))?;
        let verdict = verdict.ok_or_else(|| Error::Solver(format!("{speaker}: {silent}")))?;
        let outcome = match verdict {
            Verdict::Solved(model) => {
                Outcome::Solved(decoder::check(problem, &decoder::queens(map, &model), speaker)?)
            }
            Verdict::Impossible => Outcome::Impossible,
            Verdict::Unknown => Outcome::Unknown,
        };
        if outcome == Outcome::Impossible
            && !Input::read(&self.name, self.text)?.parse(is_as_encoded)?
        {
            return Err(Error::Input(format!(
                "{speaker}: the formula is unsatisfiable, but it was changed after encoding, so \
                 that says nothing about the problem"
            )));
        }
        Ok(Report::new(outcome, Method::External))
    }
}

/// Whether the clauses of a dump are those of its problem, in some style and order of groups.
fn is_as_encoded(mut text: Scanner<'_>) -> Parsed<bool> {
    let Head { problem, size, .. } = read_head(&mut text)?;
    let (model, text) = (Model::new(problem), text.with_comments(&["c"]));
    let Ok(constraints) = model.constraints(&Stop::default()) else { return Ok(false) };
    let groups = constraints.groups();
    let matches = |encoding: Encoding| {
        let mut cursor = Cursor { text, variables: encoding.shown() };
        // A seed shuffles the groups. The clauses of each start with its first square, so only the
        // groups of that square need trying.
        while let Ok(first) = { cursor.text }.integer::<i32>("")
            && (1..=encoding.shown()).contains(&(first.unsigned_abs() as usize))
            && let Some(after) = (groups.of(first.unsigned_abs() - 1).iter())
                .filter_map(|&group| cursor.past(&encoding, Part::AtMostOne(group as usize)))
                .max_by_key(|after| after.text.offset())
            && after.text.offset() > cursor.text.offset()
        {
            cursor = after;
        }
        let mut rest = encoding.parts().skip(groups.count());
        rest.try_fold(cursor, |cursor, part| cursor.past(&encoding, part))
            .is_some_and(|mut end| end.text.is_done())
    };
    let styles =
        iproduct!(AtMostOne::ALL, [Cardinality::Auto, Cardinality::Rows, Cardinality::Cells]);
    let encodings = styles.flat_map(|(amo, cardinality)| {
        Encoding::of(constraints, Style { amo, cardinality, seed: 0 })
    });
    Ok(encodings.filter(|encoding| encoding.size() == size).any(matches))
}

/// A place among the clauses of a dump, with the number of variables that have been used up to there.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: Scanner<'a>,
    variables: usize,
}

impl Cursor<'_> {
    /// The place after the clauses of `part`, if they come next.
    fn past(self, encoding: &Encoding, part: Part) -> Option<Self> {
        let mut text = self.text;
        let mut sink = |clause: &[Lit]| {
            let mut numbers = clause.iter().map(|literal| literal.to_dimacs()).chain([0]);
            let same = numbers.all(|number| !text.is_done() && text.integer("") == Ok(number));
            if same { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
        };
        let mut cnf = Builder::new(&mut sink, self.variables);
        encoding.emit_part(&mut cnf, part).ok()?;
        Some(Self { variables: cnf.variables, text })
    }
}

/// Reads the comments at the top of a dump, and its `p cnf` header.
fn read_head(text: &mut Scanner<'_>) -> Parsed<Head> {
    let (mut problem, mut map, mut ours) = (None::<(usize, String)>, Vec::new(), false);
    while let Some(mut line) = text.line() {
        let start = line.token_start();
        if line.eat_word("p") && line.eat_word("cnf") {
            let size = dimacs::read_size(&mut line)?;
            let missing =
                "expected the comments of `queensat encode` above this header, found none";
            let (offset, problem) = problem.ok_or_else(|| SyntaxError::new(start, missing))?;
            let problem = json::read_one(Scanner::new(&problem))
                .and_then(|entry| entry.build())
                .map_err(|error| SyntaxError { offset, ..error })?;
            if !(map.len() as u64..=4 * MAX_SIZE.variables).contains(&size.variables) {
                let (variables, squares) = (size.variables, map.len());
                bail!(start, "{variables} variables cannot be right for {squares} squares");
            }
            return Ok(Head { problem, map, size });
        } else if line.is_done() {
            continue;
        } else if !line.eat("cC") {
            return Err(line.expected("a comment or the `p cnf` header"));
        }
        if line.eat_word("queensat") {
            let version: u32 = line.integer("a format version")?;
            if !(1..=VERSION).contains(&version) {
                bail!(start, "this dump has format version {version}, and needs a newer queensat");
            }
            ours = true;
        } else if ours && line.eat_word("problem") {
            problem.get_or_insert((start, String::new())).1 +=
                line.rest().get(1..).unwrap_or_default();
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
