//! Parses what SAT solvers print. Most follow the SAT competition's format, with a status line and
//! the model on `v` lines:
//!
//! ```text
//! s SATISFIABLE
//! v 1 -2 3 0
//! ```
//!
//! A pseudo-Boolean solver writes that model as `v x1 -x2 x3`, and a MaxSAT solver may write it as
//! `v 101`. A result file may have bare literals instead, either alone or, as MiniSat writes it,
//! below a line `SAT`. A program that uses PySAT prints a list, `[1, -2, 3]`.

use fixedbitset::FixedBitSet;

use crate::result::{Size, Verdict};
use crate::text::{Parsed, Scanner, bail, pattern};

/// Reads a solver's output for a formula with `variables` variables. Returns `None` if it has no
/// verdict. Of several models, the first is taken, as the set of its true variables counted from 0.
/// Lines of no known kind are the solver's log, and are ignored.
pub fn read(text: Scanner<'_>, variables: usize) -> Parsed<Option<Verdict<FixedBitSet>>> {
    let mut status: Option<Verdict<()>> = None;
    let mut hint = None;
    let mut values = Values { variables, ..Values::default() };
    let is_numeric =
        |mut line: Scanner<'_>| line.peek().is_some_and(|c| c == '-' || c.is_ascii_digit());
    let is_comment = |mut line: Scanner<'_>| line.is_done() || line.eat_word("c");
    // Literals without a `v` are read only in a result file: one with nothing but literals and
    // comments, or one where they follow MiniSat's `SAT`. Anywhere else, a line of numbers may be
    // statistics.
    let mut bare_literals = text.lines().all(|line| {
        is_comment(line) || is_numeric(line) && !line.rest().contains(char::is_alphabetic)
    });
    for mut line in text.lines() {
        let start = line.token_start();
        if bare_literals && is_numeric(line) || line.eat_word("v") {
            values.read(line)?;
            continue;
        }
        let commented = line.eat_word("c");
        let marked = line.eat_word("s");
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
            // PicoSAT ends a list of models with their number, so `s SOLUTIONS 0` means that there
            // is none.
            "SOLUTIONS" if marked && after.eat_word("0") => Verdict::Impossible,
            "SOLUTIONS" if marked => continue,
            _ if marked => return Err(line.expected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
            _ => continue,
        };
        // A status that follows a whole model is about the search for another, so it is ignored.
        if values.is_ended && (status.is_some() || said == Verdict::Impossible) {
            status = status.or(Some(Verdict::Solved(())));
            break;
        }
        if status.as_ref().is_some_and(|earlier| *earlier != said) {
            bail!(start, "{word} contradicts an earlier status line");
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    if let (Some(Verdict::Impossible), Some(offset)) = (&status, values.first_line) {
        bail!(offset, "the status is UNSATISFIABLE, but here is a model");
    }

    // A log may have numbers too, so a list is the model only if nothing else is. Beside any other
    // status than "satisfiable", it must look like one: an enumeration ends as unsatisfiable.
    let is_open = matches!(status.as_ref().or(hint.as_ref()), None | Some(Verdict::Solved(())));
    let is_model = |list: &List| {
        let is_whole = list.literals.iter().filter(|&&literal| literal < 0).count() > 1;
        is_whole || list.is_bracketed && (is_open || list.is_alone)
    };
    if let Some(list) = values.first_line.is_none().then(|| lists(text).find(is_model)).flatten() {
        values.take(list.literals, list.offset)?;
        status = Some(Verdict::Solved(()));
    }

    // A model needs no status, as it will be checked.
    let bare_model = values.first_line.map(|_| Verdict::Solved(()));
    Ok(status.or(hint).or(bare_model).map(|status| status.map(|()| values.positive)))
}

/// Refuses a log that gives the size of the formula that its solver read, if that is not `size`.
/// Returns whether it gives one.
pub fn check_header(text: Scanner<'_>, size: Size) -> Parsed<bool> {
    let variables =
        pattern!(r"(?:p cnf|header says num vars:|Number of variables:|^c Variables\s*:)\s*(\d+)");
    let clauses = pattern!(r"(?:p cnf \d+|header says num clauses:)\s*(\d+)");
    let mut has_header = false;
    for line in text
        .lines()
        .filter(|line| ["cnf", "header", "ariables"].iter().any(|word| line.rest().contains(word)))
    {
        for (pattern, own, noun) in
            [(variables, size.variables, "variables"), (clauses, size.clauses, "clauses")]
        {
            let Some(found) = pattern.captures(line.rest()) else { continue };
            if found[1].parse() != Ok(own) {
                bail!(
                    line.offset(),
                    "this log is of another formula: it has {} {noun}, and not {own}",
                    &found[1]
                );
            }
            has_header = true;
        }
    }
    Ok(has_header)
}

/// Literals that a program has printed without a `v`.
struct List {
    literals: Vec<i64>,
    offset: usize,
    is_bracketed: bool,
    /// Whether no word stands before it on its line.
    is_alone: bool,
}

/// The runs of two literals or more that end a line, outside comments. One in brackets may have
/// several lines.
fn lists(mut text: Scanner<'_>) -> impl Iterator<Item = List> {
    let ends_word = |c: char| c.is_whitespace() || ",()[]{}".contains(c);
    let next = move || {
        let offset = text.offset();
        let mut line = text.line()?;
        let is_bracketed = line.rest().contains('[');
        let mut list = List { literals: Vec::new(), offset, is_bracketed, is_alone: true };
        let mut depth = 0;
        while !{ line }.eat_word("c") {
            for word in line.rest().split(ends_word).filter(|word| !word.is_empty()) {
                match literal(word) {
                    Some(literal) => list.literals.push(literal),
                    None => (list.literals, list.is_alone) = (Vec::new(), false),
                }
            }
            depth += line.rest().matches('[').count() as isize
                - line.rest().matches(']').count() as isize;
            let Some(more) =
                (depth > 0 && !list.literals.is_empty()).then(|| text.line()).flatten()
            else {
                break;
            };
            line = more;
        }
        Some(list)
    };
    std::iter::from_fn(next).filter(|list| list.literals.len() > 1)
}

/// Reads `-7`, or a pseudo-Boolean solver's `-x7` or `~x7`. A word such as `0100` is no literal,
/// but a row of a matrix.
pub fn literal(word: &str) -> Option<i64> {
    let (sign, name) = word.strip_prefix(['-', '~']).map_or((1, word), |name| (-1, name));
    let digits = name.strip_prefix('x').unwrap_or(name);
    let is_plain = digits == "0" || digits.starts_with(|c: char| ('1'..='9').contains(&c));
    Some(sign * digits.parse::<i64>().ok().filter(|_| is_plain)?)
}

/// Reads a MaxSAT solver's model, which is one word with a 0 or a 1 for each variable. That cannot
/// be a literal if it has ten digits, starts with a 0, or is as long as there are `variables`.
pub fn bits(line: &str, variables: Option<usize>) -> Option<Vec<i64>> {
    let word = line.trim();
    let is_no_literal = word.len() >= 10 || word.starts_with('0') || Some(word.len()) == variables;
    let signed = |(variable, bit): (i64, u8)| match bit {
        b'1' => Some(variable),
        b'0' => Some(-variable),
        _ => None,
    };
    (word.len() > 1 && is_no_literal).then(|| (1..).zip(word.bytes()).map(signed).collect())?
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
        if let Some(bits) = bits(line.rest(), Some(self.variables)) {
            return self.take(bits, first);
        }
        self.first_line.get_or_insert(first);
        while !line.is_done() && !self.has_sequel {
            let start = line.offset();
            let before = line;
            let word = line.take_while(|c| !c.is_whitespace()).rest().trim_end_matches(',');
            let literal = literal(word).ok_or_else(|| before.expected("a literal"))?;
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
        // A variable that comes again begins the next model, after a 0 or where a line starts from
        // the top.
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
