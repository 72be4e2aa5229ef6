//! What SAT solvers print: the competition's `s` and `v` lines, and MiniSat's result file.

use std::mem::discriminant;

use fixedbitset::FixedBitSet;

use super::{Model, Reply};
use crate::text::{Parsed, Scanner, SyntaxError};

/// A solver's output, as far as it speaks of the formula.
#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    Reply(Reply),
    /// "Satisfiable", with no values at all.
    NoModel,
    /// No status line.
    Silent,
}

/// Reads output about a formula with `variables` variables, of which the first `shown` matter.
/// Variables that the model leaves out are false. Lines of no known kind are a solver's chatter.
pub fn read(text: Scanner<'_>, variables: usize, shown: usize) -> Parsed<Output> {
    let mut status: Option<Reply> = None;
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
            "SAT" | "SATISFIABLE" => Reply::Satisfiable(Model(Vec::new())),
            "UNSAT" | "UNSATISFIABLE" => Reply::Unsatisfiable,
            "INDET" | "INDETERMINATE" | "UNKNOWN" => Reply::Unknown,
            _ if marked => return Err(line.expected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
            _ => continue,
        };
        if status.as_ref().is_some_and(|earlier| discriminant(earlier) != discriminant(&said)) {
            return Err(SyntaxError::new(
                start,
                format!("{word} contradicts an earlier status line"),
            ));
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    Ok(match (status, values.first_line) {
        (None, _) => Output::Silent,
        (Some(Reply::Satisfiable(_)), None) => Output::NoModel,
        (Some(Reply::Satisfiable(_)), Some(_)) => {
            let shown_and_true = values.positive.ones().take_while(|&variable| variable < shown);
            Output::Reply(Reply::Satisfiable(Model(shown_and_true.collect())))
        }
        (Some(Reply::Unsatisfiable), Some(offset)) => {
            return Err(SyntaxError::new(
                offset,
                "the status is UNSATISFIABLE, but here is a model",
            ));
        }
        (Some(reply), _) => Output::Reply(reply),
    })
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

    fn output(text: &str) -> Parsed<Output> {
        read(Scanner::new(text), 5, 3)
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
            assert_eq!(
                output(text),
                Ok(Output::Reply(Reply::Satisfiable(Model(vec![0, 2])))),
                "{text}"
            );
        }
    }

    #[test]
    fn reads_the_other_outcomes() {
        for (text, expected) in [
            ("s UNSATISFIABLE", Output::Reply(Reply::Unsatisfiable)),
            ("UNSAT\n", Output::Reply(Reply::Unsatisfiable)),
            ("INDET\n", Output::Reply(Reply::Unknown)),
            ("s UNKNOWN\n", Output::Reply(Reply::Unknown)),
            ("s SATISFIABLE\n", Output::NoModel),
            ("", Output::Silent),
            ("unsat is not proven\nv 1 0", Output::Silent),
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
