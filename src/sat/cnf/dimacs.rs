//! DIMACS CNF, in the strictest form that solvers ask for.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Formula, Size};
use crate::runtime::Stop;
use crate::text::{Parsed, Scanner};

/// `lrat-check` gives up at a comment of 1,024 bytes above the header.
pub const MAX_COMMENT: usize = 1000;

/// Writes the projection set, the header and the clauses. Each of the `notes` is a comment that
/// goes after so many clauses.
///
/// The set is one `c p show` line, as CryptoMiniSat takes no more, and goes last if it is long. With
/// `ind`, it is short `c ind` lines instead. CryptoMiniSat refuses a file with both kinds.
pub fn write(
    out: &mut impl Write,
    formula: &(impl Formula + ?Sized),
    ind: bool,
    notes: impl Iterator<Item = (u64, String)>,
    stop: &Stop,
) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    let line = |kind: &str, variables: &mut dyn Iterator<Item = usize>| {
        format!("c {kind} {}\n", variables.chain([0]).format(" "))
    };
    let mut shown = 1..=formula.shown();
    let mut projection = match ind {
        true => shown.chunks(100).into_iter().map(|mut chunk| line("ind", &mut chunk)).collect(),
        false => line("p show", &mut shown),
    };
    if ind || projection.len() <= MAX_COMMENT {
        out.write_all(std::mem::take(&mut projection).as_bytes())?;
    }
    let Size { variables, clauses } = formula.size();
    writeln!(out, "p cnf {variables} {clauses}")?;
    let (mut notes, mut written) = (notes.peekable(), 0);
    super::emit_until(formula, stop, |clause| {
        while let Some((_, note)) = notes.next_if(|&(after, _)| after == written) {
            writeln!(out, "c {note}")?;
        }
        written += 1;
        for literal in clause {
            out.write_all(number.format(literal.to_dimacs()).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    })?;
    out.write_all(projection.as_bytes())
}

/// Reads the two counts that follow `p cnf`.
pub fn read_size(line: &mut Scanner<'_>) -> Parsed<Size> {
    let size =
        Size::new(line.integer("the number of variables")?, line.integer("the number of clauses")?);
    line.expect_end("the end of the line")?;
    Ok(size)
}
