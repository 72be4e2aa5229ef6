//! What SAT solvers print: the competition's `s` and `v` lines, and MiniSat's result file.

use fixedbitset::FixedBitSet;

use super::Assignment;
use crate::result::Verdict;
use crate::text::{Parsed, Scanner, SyntaxError};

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
            return Err(SyntaxError::new(
                start,
                format!("{word} contradicts an earlier status line"),
            ));
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    if let (Some(Verdict::Impossible), Some(offset)) = (&status, values.first_line) {
        return Err(SyntaxError::new(offset, "the status is UNSATISFIABLE, but here is a model"));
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
                let message = format!("literal {literal} is past the formula's {count} variables");
                return Err(SyntaxError::new(start, message));
            }
            if literal > 0 { &mut self.positive } else { &mut self.negative }.insert(variable);
            if self.positive[variable] && self.negative[variable] {
                let message = format!("variable {} is given as both true and false", variable + 1);
                return Err(SyntaxError::new(start, message));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(text: &str) -> Parsed<Option<Verdict<Vec<usize>>>> {
        let shown = |values: Assignment| values.true_variables().filter(|&i| i < 3).collect();
        Ok(read(Scanner::new(text), 5)?.map(|verdict| verdict.map(shown)))
    }

    #[test]
    fn reads_every_form_of_a_model() {
        for text in [
            "s SATISFIABLE\nv 1 -2 3 4 -5 0\n",
            "c hello\nv 1\nc s UNSATISFIABLE\nv -2\ns SATISFIABLE\nv 3 4\nv 0\nc bye",
            "SAT\n1 -2 3 4 -5 0\n",
            "s SATISFIABLE\nv 3 1 0",
            "| 12 | table |\n12 restarts\nSATISFIABLE\nv 1 3 0\n",
        ] {
            assert_eq!(output(text), Ok(Some(Verdict::Solved(vec![0, 2]))), "{text}");
        }
    }

    #[test]
    fn reads_the_other_outcomes() {
        for (text, expected) in [
            ("s UNSATISFIABLE", Some(Verdict::Impossible)),
            ("UNSAT\n", Some(Verdict::Impossible)),
            ("INDET\n", Some(Verdict::Unknown)),
            ("s UNKNOWN\n", Some(Verdict::Unknown)),
            ("s SATISFIABLE\n", Some(Verdict::Solved(vec![]))),
            ("", None),
            ("unsat is not proven\nv 1 0", None),
        ] {
            assert_eq!(output(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn rejects_what_cannot_be_true() {
        for (text, message) in [
            ("s SATISFIABLE\nv 4 -4 0", "variable 4 is given as both true and false"),
            ("s SATISFIABLE\nv -6 0", "literal -6 is past the formula's 5 variables"),
            ("s SATISFIABLE\nv 1 x 0", "expected a literal, found `x`"),
            ("s SATISFIABLE\ns UNSATISFIABLE", "UNSATISFIABLE contradicts an earlier status line"),
            ("s UNSATISFIABLE\nv 1 0", "the status is UNSATISFIABLE, but here is a model"),
        ] {
            assert_eq!(output(text).unwrap_err().message, message);
        }
    }
}
