//! DIMACS CNF, in the strictest form that solvers ask for.

use std::io::{self, Write};

use super::{Formula, Size};
use crate::runtime::Stop;
use crate::text::{Parsed, Scanner};

/// Writes the projection set, the header and the clauses. Other comments go before.
pub fn write(
    out: &mut impl Write,
    formula: &(impl Formula + ?Sized),
    stop: &Stop,
) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    out.write_all(b"c p show ")?;
    for variable in 1..=formula.shown() {
        out.write_all(number.format(variable).as_bytes())?;
        out.write_all(b" ")?;
    }
    let Size { variables, clauses } = formula.size();
    writeln!(out, "0\np cnf {variables} {clauses}")?;
    super::emit_until(formula, stop, |clause| {
        for literal in clause {
            out.write_all(number.format(literal.to_dimacs()).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    })
}

/// Reads the two counts that follow `p cnf`.
pub fn read_size(line: &mut Scanner<'_>) -> Parsed<Size> {
    let size =
        Size::new(line.integer("the number of variables")?, line.integer("the number of clauses")?);
    line.expect_end("the end of the line")?;
    Ok(size)
}
