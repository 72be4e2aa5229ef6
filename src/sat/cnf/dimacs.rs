//! DIMACS CNF, in the strictest form that solvers ask for.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Formula, Lit, Size};
use crate::runtime::Stop;
use crate::text::{Parsed, Scanner, bail};

/// Writes the projection set, the header and the clauses. Each of the `notes` is a comment that
/// goes after so many clauses.
///
/// The set goes above the header, as Sat4j takes no comment below it. It is one `c p show` line, as
/// CryptoMiniSat takes no more, after the `c t pmc` by which model counters choose projected
/// counting. With `ind`, it is short `c ind` lines instead, which suit `lrat-check`. CryptoMiniSat
/// refuses a file with both kinds.
pub fn write(
    out: &mut impl Write,
    formula: &(impl Formula + ?Sized),
    ind: bool,
    notes: impl Iterator<Item = (u64, String)>,
    stop: &Stop,
) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    let shown = 1..=formula.shown();
    if ind {
        for chunk in &shown.chunks(100) {
            writeln!(out, "c ind {} 0", chunk.format(" "))?;
        }
    } else {
        writeln!(out, "c t pmc\nc p show {}", shown.chain([0]).format(" "))?;
    }
    let Size { variables, clauses } = formula.size();
    writeln!(out, "p cnf {variables} {clauses}")?;
    let mut notes = notes.peekable();
    let mut written = 0;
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
    })
}

/// Reads the line `p cnf VARIABLES CLAUSES`, which must come next.
pub fn read_header(text: &mut Scanner<'_>) -> Parsed<Size> {
    let before = *text;
    text.token_start();
    let mut line = text.line().unwrap_or(*text).with_comments(&[]);
    if !(line.eat_word("p") && line.eat_word("cnf")) {
        return Err(before.expected("a comment or the header `p cnf VARIABLES CLAUSES`"));
    }
    let size =
        Size::new(line.integer("the number of variables")?, line.integer("the number of clauses")?);
    line.expect_end("the end of the line").map(|()| size)
}

/// The clauses of a file.
#[derive(Clone, Default)]
pub struct Clauses {
    /// The literals of each clause in turn.
    pub literals: Vec<Lit>,
    /// For each clause, where it starts in the file and where it ends in `literals`. A file has at
    /// most 1 GiB.
    places: Vec<(u32, u32)>,
}

impl Clauses {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, number: usize) -> &[Lit] {
        let start = number.checked_sub(1).map_or(0, |before| self.places[before].1);
        &self.literals[start as usize..self.places[number].1 as usize]
    }

    /// The byte offset of a clause in its file.
    pub fn offset(&self, number: usize) -> usize {
        self.places[number].0 as usize
    }
}

/// Reads a whole file, and returns the size that its header declares with its clauses. The two may
/// disagree.
pub fn read(text: Scanner<'_>) -> Parsed<(Size, Clauses)> {
    let mut text = text.with_comments(&["c", "C", "#"]);
    let header_start = text.token_start();
    let size = read_header(&mut text)?;
    if size.variables > Size::MAX_READ_VARIABLES as u64 {
        bail!(header_start, "the limit is {} variables", Size::MAX_READ_VARIABLES);
    }
    let mut clauses = Clauses::default();
    // The files of SATLIB end with a line `%`, and a stray 0 below it.
    while text.peek().is_some_and(|c| c != '%') {
        let start = text.offset();
        loop {
            if { text }.is_done() {
                bail!(start, "the clause that starts here does not end with 0");
            }
            let offset = text.token_start();
            match text.integer::<isize>("a literal, or the 0 that ends a clause")? {
                0 => break,
                literal if literal.unsigned_abs() > Size::MAX_READ_VARIABLES => {
                    bail!(offset, "the limit is {} variables", Size::MAX_READ_VARIABLES)
                }
                literal => clauses.literals.push(Lit::from_dimacs(literal)),
            }
        }
        clauses.places.push((start as u32, clauses.literals.len() as u32));
    }
    Ok((size, clauses))
}
