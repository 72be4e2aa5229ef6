//! Parses what SAT solvers print. Most follow the SAT competition's format, with a status line and the model
//! on `v` lines:
//!
//! ```text
//! s SATISFIABLE
//! v 1 -2 3 0
//! ```
//!
//! A result file may have bare literals instead, either alone or, as MiniSat writes it, below a line `SAT`.

use fixedbitset::FixedBitSet;

use crate::result::Verdict;
use crate::sat::cnf::Assignment;
use crate::text::{Parsed, Scanner, bail};

/// Reads a solver's output for a formula with `variables` variables. Returns `None` if it has no verdict. Of
/// several models, the first is taken. Lines of no known kind are the solver's log, and are ignored.
pub fn read(text: Scanner<'_>, variables: usize) -> Parsed<Option<Verdict<Assignment>>> {
    let (mut status, mut hint): (Option<Verdict<()>>, _) = (None, None);
    let mut values = Values::new(variables);
    let is_numeric =
        |mut line: Scanner<'_>| line.peek().is_some_and(|c| c == '-' || c.is_ascii_digit());
    let is_comment = |mut line: Scanner<'_>| line.is_done() || line.eat_word("c");
    // Literals without a `v` are read only in a result file: one with nothing but literals and comments, or
    // one where they follow MiniSat's `SAT`. Anywhere else, a line of numbers may be statistics.
    let mut bare_literals = text.lines().all(|line| {
        is_comment(line) || is_numeric(line) && !line.rest().contains(char::is_alphabetic)
    });
    let is_result_file = bare_literals;
    for mut line in text.lines() {
        let start = line.token_start();
        if bare_literals && is_numeric(line) || line.eat_word("v") {
            values.read(line)?;
            continue;
        }
        let (commented, marked) = (line.eat_word("c"), line.eat_word("s"));
        let mut after = line;
        let word = after.word().to_ascii_uppercase();
        let said = match word.as_str() {
            _ if !marked && !after.is_done() => continue,
            "INDET" | "INDETERMINATE" | "UNKNOWN" | "TIMEOUT" | "INTERRUPTED" => {
                hint = Some(Verdict::Unknown);
                continue;
            }
            _ if commented => continue,
            "SAT" | "SATISFIABLE" => Verdict::Solved(()),
            "UNSAT" | "UNSATISFIABLE" => Verdict::Impossible,
            // PicoSAT ends a list of models with their number, so `s SOLUTIONS 0` means that there is none.
            "SOLUTIONS" if marked && after.eat_word("0") => Verdict::Impossible,
            "SOLUTIONS" if marked => continue,
            _ if marked => return Err(line.expected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
            _ => continue,
        };
        // A status that follows a whole model is about the search for another, so it is ignored.
        if status == Some(Verdict::Solved(())) && values.is_ended {
            break;
        } else if status.as_ref().is_some_and(|earlier| *earlier != said) {
            bail!(start, "{word} contradicts an earlier status line");
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    if let (Some(Verdict::Impossible), Some(offset)) = (&status, values.first_line) {
        bail!(offset, "the status is UNSATISFIABLE, but here is a model");
    }
    let bare_model = values.first_line.filter(|_| is_result_file).map(|_| Verdict::Solved(()));
    Ok(status.or(hint).or(bare_model).map(|status| status.map(|()| Assignment(values.positive))))
}

/// The literals of the first model, as far as they have been read.
struct Values {
    positive: FixedBitSet,
    negative: FixedBitSet,
    first_line: Option<usize>,
    /// Whether a 0, which ends a model, has been read.
    is_ended: bool,
    /// Whether a variable has come again after that 0. It begins a second model, which is not read.
    has_sequel: bool,
}

impl Values {
    fn new(variables: usize) -> Self {
        let none = FixedBitSet::with_capacity(variables);
        let (first_line, is_ended, has_sequel) = Default::default();
        Self { positive: none.clone(), negative: none, first_line, is_ended, has_sequel }
    }

    fn read(&mut self, mut line: Scanner<'_>) -> Parsed<()> {
        self.first_line.get_or_insert(line.offset());
        while !line.is_done() && !self.has_sequel {
            let (start, count) = (line.offset(), self.positive.len());
            let literal: isize = line.integer("a literal")?;
            self.is_ended |= literal == 0;
            let Some(variable) = literal.unsigned_abs().checked_sub(1) else { continue };
            if variable >= count {
                bail!(start, "literal {literal} is past the formula's {count} variables");
            }
            self.has_sequel = self.is_ended && (self.positive[variable] || self.negative[variable]);
            if !self.has_sequel {
                if literal > 0 { &mut self.positive } else { &mut self.negative }.insert(variable);
            }
            if self.positive[variable] && self.negative[variable] {
                bail!(start, "variable {} is given as both true and false", variable + 1);
            }
        }
        Ok(())
    }
}
