//! Parses what SAT solvers print. Most follow the SAT competition's format, with a status line and the model
//! on `v` lines:
//!
//! ```text
//! s SATISFIABLE
//! v 1 -2 3 0
//! ```
//!
//! A pseudo-Boolean solver writes that model as `v x1 -x2 x3`, and a MaxSAT solver may write it as `v 101`. A result
//! file may have bare literals instead, either alone or, as MiniSat writes it, below a line `SAT`. A program that uses
//! PySAT prints a list, `[1, -2, 3]`.

use fixedbitset::FixedBitSet;

use super::literals;
use crate::result::Verdict;
use crate::text::{Parsed, Scanner, bail};

/// Reads a solver's output for a formula with `variables` variables. Returns `None` if it has no verdict. Of
/// several models, the first is taken, as the set of its true variables counted from 0. Lines of no known kind are the solver's log, and are ignored.
pub fn read(text: Scanner<'_>, variables: usize) -> Parsed<Option<Verdict<FixedBitSet>>> {
    let (mut status, mut hint): (Option<Verdict<()>>, _) = (None, None);
    let mut values = Values { variables, ..Values::default() };
    let is_numeric =
        |mut line: Scanner<'_>| line.peek().is_some_and(|c| c == '-' || c.is_ascii_digit());
    let is_comment = |mut line: Scanner<'_>| line.is_done() || line.eat_word("c");
    // Literals without a `v` are read only in a result file: one with nothing but literals and comments, or
    // one where they follow MiniSat's `SAT`. Anywhere else, a line of numbers may be statistics.
    let mut bare_literals = text.lines().all(|line| {
        is_comment(line) || is_numeric(line) && !line.rest().contains(char::is_alphabetic)
    });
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
            "SAT" | "SATISFIABLE" | "OPTIMUM" => Verdict::Solved(()),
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
    // A log may have brackets too, so a list is the model only if nothing else is, and the status allows one.
    if values.first_line.is_none()
        && matches!(status.as_ref().or(hint.as_ref()), None | Some(Verdict::Solved(())))
    {
        let mut lists =
            literals::runs(text).into_iter().filter(|run| run.is_list && run.literals.len() > 1);
        lists.next().map_or(Ok(()), |list| values.take(list.literals, list.lines.start))?;
    }
    // A model needs no status, as it will be checked.
    let bare_model = values.first_line.map(|_| Verdict::Solved(()));
    Ok(status.or(hint).or(bare_model).map(|status| status.map(|()| values.positive)))
}

/// The literals of the first model, as far as they have been read.
#[derive(Default)]
struct Values {
    variables: usize,
    positive: FixedBitSet,
    negative: FixedBitSet,
    first_line: Option<usize>,
    /// The variable of the first literal.
    top: Option<usize>,
    /// Whether a 0, which ends a model, has been read.
    is_ended: bool,
    /// Whether a second model has begun, which is not read.
    has_sequel: bool,
}

impl Values {
    fn read(&mut self, mut line: Scanner<'_>) -> Parsed<()> {
        let first = line.token_start();
        if let Some(bits) = literals::bits(line.rest(), Some(self.variables)) {
            return self.take(bits, first);
        }
        self.first_line.get_or_insert(first);
        while !line.is_done() && !self.has_sequel {
            let (start, before) = (line.offset(), line);
            let word = line.take_while(|c| !c.is_whitespace()).rest().trim_end_matches(',');
            let literal = literals::literal(word).ok_or_else(|| before.expected("a literal"))?;
            self.push(literal, start, start == first)?;
        }
        Ok(())
    }

    /// Takes the literals of a whole model, which starts at `offset`.
    fn take(&mut self, literals: Vec<i64>, offset: usize) -> Parsed<()> {
        self.first_line.get_or_insert(offset);
        literals.into_iter().chain([0]).try_for_each(|literal| self.push(literal, offset, false))
    }

    fn push(&mut self, literal: i64, offset: usize, starts_line: bool) -> Parsed<()> {
        self.is_ended |= literal == 0;
        let Some(variable) = (literal.unsigned_abs() as usize).checked_sub(1) else {
            return Ok(());
        };
        if variable >= self.variables {
            bail!(offset, "literal {literal} is past the formula's {} variables", self.variables);
        }
        // A variable that comes again begins the next model, after a 0 or where a line starts from the top.
        let is_again = self.positive.contains(variable) || self.negative.contains(variable);
        self.has_sequel |= is_again && (self.is_ended || starts_line && self.top == Some(variable));
        self.top.get_or_insert(variable);
        if !self.has_sequel {
            if literal > 0 { &mut self.positive } else { &mut self.negative }
                .grow_and_insert(variable);
        }
        if self.positive.contains(variable) && self.negative.contains(variable) {
            bail!(offset, "variable {} is given as both true and false", variable + 1);
        }
        Ok(())
    }
}
