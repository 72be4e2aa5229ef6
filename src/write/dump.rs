//! Writes a [dump](crate::read::dump): a formula in DIMACS or OPB, with the comments that `decode`
//! needs.

use std::io::{self, Write};

use super::json::{Keys, problem_json};
use crate::board::Problem;
use crate::proof::Opb;
use crate::read::dump::{Digest, VERSION};
use crate::runtime::Stop;
use crate::sat::cnf::{dimacs, emit_until};
use crate::sat::{Encoding, Formula, Size};

/// The most bytes of a problem on one line. `lrat-check` gives up at a comment of 1,024 bytes.
const MAX_COMMENT: usize = 1000;

/// Writes the problem, the square of each variable, and the formula. `ind` and `annotate` are the
/// options of those names.
pub(crate) fn write(
    out: &mut impl Write,
    problem: &Problem,
    encoding: &Encoding,
    ind: bool,
    annotate: bool,
    stop: &Stop,
) -> io::Result<()> {
    let mut digest = write_problem(out, 'c', problem)?;
    if let broken @ 1.. = encoding.broken_symmetries() {
        let all = broken + 1;
        writeln!(
            out,
            "c symmetry is broken: the models are the first solution of each class under {all} symmetries"
        )?;
    }
    let Size { variables, clauses } = encoding.size();
    writeln!(out, "c size {variables} {clauses}")?;
    emit_until(encoding, stop, |clause| {
        digest.add_clause(clause);
        Ok(())
    })?;
    writeln!(out, "c digest {}", digest.finish())?;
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
    let mut digest = write_problem(out, '*', problem)?;
    opb.write_constraints(&mut digest, stop)?;
    writeln!(out, "* digest {}", digest.finish())?;
    for (variable, square) in (1_usize..).zip(opb.constraints.squares()) {
        writeln!(out, "* x{variable} is square {square}")?;
    }
    opb.write_constraints(out, stop)
}

/// Writes the version and the problem, on lines that start with the comment `mark`, and begins the
/// digest.
fn write_problem(out: &mut impl Write, mark: char, problem: &Problem) -> io::Result<Digest> {
    let json = serde_json::to_string(&problem_json(problem, Keys::Needed))?;
    let mut rest = json.as_str();
    writeln!(out, "{mark} queensat {}", if rest.len() <= MAX_COMMENT { 1 } else { VERSION })?;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.floor_char_boundary(MAX_COMMENT));
        writeln!(out, "{mark} problem {line}")?;
        rest = after;
    }
    Ok(Digest::new(&json))
}
