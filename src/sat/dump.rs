//! The dump: a formula in DIMACS or OPB, with comments that let it be decoded without any other file.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use itertools::{Itertools, iproduct};

use super::cnf::{Assignment, AtMostOne, Builder, Counter, Formula, Lit, Size, dimacs};
use super::encoder::{Cardinality, Encoding, Part, Style};
use super::{Incremental, decoder, output};
use crate::board::{Problem, Square};
use crate::error::{Attempt, Error, Result};
use crate::model::{Model, symmetries};
use crate::proof::Opb;
use crate::read::json;
use crate::result::{Method, Outcome, Report, Verdict};
use crate::runtime::Stop;
use crate::text::{self, Input, MAX_BYTES, Parsed, Scanner, SyntaxError, bail};
use crate::write::json::{Keys, problem_json};

/// Version 2 spreads the problem over several lines. A problem that fits one is written as version 1.
const VERSION: u32 = 2;
/// The most bytes of a problem on one line. `lrat-check` gives up at a comment of 1,024 bytes.
const MAX_COMMENT: usize = 1000;

/// How long varisat looks for a model of a formula that a log calls unsatisfiable.
const SECOND_OPINION: Duration = Duration::from_millis(500);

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
    write_problem(out, 'c', problem)?;
    if let broken @ 1.. = encoding.style.symmetries.len() {
        let all = broken + 1;
        writeln!(
            out,
            "c symmetry is broken: the models are the first solution of each class under {all} symmetries"
        )?;
    }
    let Size { variables, clauses } = encoding.size();
    writeln!(out, "c size {variables} {clauses}")?;
    for (variable, square) in (1_usize..).zip(encoding.squares()) {
        writeln!(out, "c square {variable} {} {}", square.row, square.col)?;
    }
    let notes = annotate.then(|| encoding.notes()).into_iter().flatten();
    dimacs::write(out, encoding, ind, notes, stop)
}

/// Writes the same comments, and the problem in OPB. `pb24` is the option of that name.
pub(crate) fn write_opb(
    out: &mut impl Write,
    problem: &Problem,
    opb: &Opb<'_>,
    pb24: bool,
    stop: &Stop,
) -> io::Result<()> {
    opb.write_header(out, pb24)?;
    write_problem(out, '*', problem)?;
    for (variable, square) in (1_usize..).zip(opb.constraints.squares()) {
        writeln!(out, "* x{variable} is square {square}")?;
    }
    opb.write_constraints(out, stop)
}

/// Writes the version and the problem, on lines that start with the comment `mark`.
fn write_problem(out: &mut impl Write, mark: char, problem: &Problem) -> io::Result<()> {
    let json = serde_json::to_string(&problem_json(problem, Keys::Needed))?;
    let mut rest = json.as_str();
    writeln!(out, "{mark} queensat {}", if rest.len() <= MAX_COMMENT { 1 } else { VERSION })?;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.floor_char_boundary(MAX_COMMENT));
        writeln!(out, "{mark} problem {line}")?;
        rest = after;
    }
    Ok(())
}

/// A file that [`Run::encode`](crate::Run::encode) or [`Run::encode_opb`](crate::Run::encode_opb) wrote, to
/// decode a solver's output by.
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
    is_opb: bool,
}

impl Dump {
    /// Reads a file, or standard input for `-`, up to its first clause.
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
    /// have been added. "Unsatisfiable" is taken on the solver's word, but only if none have, and if
    /// the log does not show that it is about another formula.
    pub fn decode(self, log: &Input) -> Result<Report<Outcome>> {
        let (Head { problem, map, size, is_opb }, speaker) = (&self.head, log.name());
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
            return Err(Error::Input(format!(
                "{speaker}: the formula is unsatisfiable, but it was changed after encoding, so \
                 that says nothing about the problem"
            )));
        }
        // The formulas of neighbouring problems often have one size, so a header that agrees proves little.
        if !is_opb
            && log.parse(|text| output::check_header(text, *size))?
            && dump.parse(has_easy_model)?
        {
            return Err(Error::Input(format!(
                "{speaker}: this log is of another formula, as {} has a model",
                self.name
            )));
        }
        Ok(Report::new(outcome, Method::External))
    }
}

/// Whether varisat soon finds a model of a formula in DIMACS.
fn has_easy_model(text: Scanner<'_>) -> Parsed<bool> {
    let (stop, (_, clauses)) = (Stop::new(Some(SECOND_OPINION), None), dimacs::read(text)?);
    let mut solver = Incremental::new(&stop);
    for number in 0..clauses.len() {
        if number.is_multiple_of(4096) && stop.is_due() {
            return Ok(false);
        }
        solver.add_clause(clauses.get(number));
    }
    Ok(matches!(solver.ask(&[]), Verdict::Solved(_)))
}

/// Whether the constraints of a dump are those of its problem.
fn is_as_encoded(mut text: Scanner<'_>) -> Parsed<bool> {
    let Head { problem, size, is_opb, .. } = read_head(&mut text)?;
    let model = Model::new(problem);
    let same = if is_opb { has_opb_of(&model, text) } else { has_clauses_of(&model, size, text) };
    Ok(same.unwrap_or(false))
}

fn has_opb_of(model: &Model, text: Scanner<'_>) -> Attempt<bool> {
    let (mut own, stop) = (Vec::new(), &Stop::default());
    Opb::new(model, stop)?.write_constraints(&mut own, stop)?;
    let lines = text.rest().lines().filter(|line| !line.starts_with('*'));
    Ok(lines.flat_map(str::split_whitespace).eq(String::from_utf8_lossy(&own).split_whitespace()))
}

/// Whether `text` has the clauses of `model`, in some style and order of groups.
fn has_clauses_of(model: &Model, size: Size, text: Scanner<'_>) -> Attempt<bool> {
    let (text, stop) = (text.with_comments(&["c"]), &Stop::default());
    let constraints = model.constraints(stop)?;
    let groups = constraints.groups();
    let matches = |encoding: Encoding| {
        let (mut parts, start) =
            (encoding.parts().peekable(), Cursor { text, variables: encoding.shown() });
        let mut cover =
            parts.peeking_take_while(|part| matches!(part, Part::Line(_) | Part::Covered(_)));
        let Some(mut cursor) = cover.try_fold(start, |cursor, part| cursor.past(&encoding, part))
        else {
            return false;
        };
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
        let mut rest = parts.skip(groups.count());
        rest.try_fold(cursor, |cursor, part| cursor.past(&encoding, part))
            .is_some_and(|mut end| end.text.is_done())
    };
    let broken = [Vec::new(), symmetries(model.problem(), model.sides(), stop)?.split_off(1)];
    let cardinalities = [Cardinality::Auto, Cardinality::Rows, Cardinality::Cells];
    let styles =
        iproduct!(broken.iter().dedup().collect_vec(), Counter::ALL, cardinalities, AtMostOne::ALL);
    let encodings = styles.flat_map(|(symmetries, counter, cardinality, amo)| {
        Encoding::of(
            constraints,
            Style { amo, cardinality, counter, symmetries: symmetries.clone(), seed: 0 },
        )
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

/// Reads the comments at the top of a dump, and its header. That is the line `p cnf` below them, or in OPB the first
/// of them.
fn read_head(text: &mut Scanner<'_>) -> Parsed<Head> {
    let (mut problem, mut map, mut ours) = (None::<(usize, String)>, Vec::new(), false);
    let is_opb = text.peek() == Some('*');
    let mut header = *text;
    while text.eat(if is_opb { "*" } else { "cC" }) {
        let (start, mut line) = (text.offset(), text.line().unwrap_or(*text));
        if line.eat_word("queensat") {
            let version: u32 = line.integer("a format version")?;
            if !(1..=VERSION).contains(&version) {
                bail!(
                    start - 1,
                    "this dump has format version {version}, and needs a newer queensat"
                );
            }
            ours = true;
        } else if ours && line.eat_word("problem") {
            problem.get_or_insert((start - 1, String::new())).1 +=
                line.rest().get(1..).unwrap_or_default();
        } else if let Some((variable, square)) = read_square_comment(line).filter(|_| ours) {
            if variable != map.len() + 1 {
                bail!(
                    start - 1,
                    "expected the square of variable {}, found that of {variable}",
                    map.len() + 1
                );
            }
            map.push(square);
        }
    }
    let (start, size) = if is_opb {
        (header.offset(), Opb::read_size(&mut header)?)
    } else {
        (text.token_start(), dimacs::read_header(text)?)
    };
    let missing = "expected the comments of `queensat encode` with this header, found none";
    let (offset, problem) = problem.ok_or_else(|| SyntaxError::new(start, missing))?;
    let problem = json::read_one(Scanner::new(&problem))
        .and_then(|entry| entry.build())
        .map_err(|error| SyntaxError { offset, ..error })?;
    if !(map.len()..=Size::MAX_READ_VARIABLES).contains(&(size.variables as usize)) {
        bail!(start, "{} variables cannot be right for {} squares", size.variables, map.len());
    }
    Ok(Head { problem, map, size, is_opb })
}

/// Reads the text of a comment that gives a variable's square: `square 7 0 1` in DIMACS, or `x7 is square 0,1`
/// in OPB. Returns `None` for any other comment.
pub(crate) fn read_square_comment(mut line: Scanner<'_>) -> Option<(usize, Square)> {
    let is_dimacs = line.eat_word("square");
    let variable = (is_dimacs || line.eat("x")).then(|| line.integer("").ok())??;
    let row = (is_dimacs || line.eat_word("is") && line.eat_word("square"))
        .then(|| line.integer("").ok())??;
    line.eat(",");
    Some((variable, Square::new(row, line.integer("").ok()?))).filter(|_| line.is_done())
}
