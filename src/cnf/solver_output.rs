//! What SAT solvers print: the competition's `s` and `v` lines, and MiniSat's result file.

use fixedbitset::FixedBitSet;

use super::Assignment;
use crate::result::Verdict;
use crate::text::{Parsed, Scanner, bail};

/// Reads output about a formula with `variables` variables. `None` if it has no status line. Lines
/// of no known kind are a solver's chatter.
pub fn read(text: Scanner<'_>, variables: usize) -> Parsed<Option<Verdict<Assignment>>> {
    let mut status: Option<Verdict<()>> = None;
    let mut values = Values::new(variables);
    // In MiniSat's result file, the literals follow the status with no `v`.
    let mut bare_literals = false;
    for mut line in text.lines() {
        let start = line.token_start();
        if bare_literals && line.peek().is_some_and(|c| c == '-' || c.is_ascii_digit())
            || line.eat_word("v")
        {
            values.read(line)?;
            continue;
        }
        let marked = line.eat_word("s");
        let mut after = line;
        let word = after.word().to_ascii_uppercase();
        let said = match word.as_str() {
            _ if !marked && !after.is_done() => continue,
            "SAT" | "SATISFIABLE" => Verdict::Solved(()),
            "UNSAT" | "UNSATISFIABLE" => Verdict::Impossible,
            "INDET" | "INDETERMINATE" | "UNKNOWN" => Verdict::Unknown,
            _ if marked => return Err(line.expected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
            _ => continue,
        };
        if status.as_ref().is_some_and(|earlier| *earlier != said) {
            bail!(start, "{word} contradicts an earlier status line");
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    if let (Some(Verdict::Impossible), Some(offset)) = (&status, values.first_line) {
        bail!(offset, "the status is UNSATISFIABLE, but here is a model");
    }
    Ok(status.map(|status| status.map(|()| Assignment(values.positive))))
}

struct Values {
    positive: FixedBitSet,
    negative: FixedBitSet,
    first_line: Option<usize>,
}

impl Values {
    fn new(variables: usize) -> Self {
        let none = FixedBitSet::with_capacity(variables);
        Self { positive: none.clone(), negative: none, first_line: None }
    }

    fn read(&mut self, mut line: Scanner<'_>) -> Parsed<()> {
        self.first_line.get_or_insert(line.offset());
        while !line.is_done() {
            let start = line.offset();
            let literal: isize = line.integer("a literal")?;
            let Some(variable) = literal.unsigned_abs().checked_sub(1) else { continue };
            let count = self.positive.len();
            if variable >= count {
                bail!(start, "literal {literal} is past the formula's {count} variables");
            }
            if literal > 0 { &mut self.positive } else { &mut self.negative }.insert(variable);
            if self.positive[variable] && self.negative[variable] {
                bail!(start, "variable {} is given as both true and false", variable + 1);
            }
        }
        Ok(())
    }
}
