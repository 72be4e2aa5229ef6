//! Parses what SAT solvers print. Most follow the SAT competition's format, with a status line and the model
//! on `v` lines:
//!
//! ```text
//! s SATISFIABLE
//! v 1 -2 3 0
//! ```
//!
//! A pseudo-Boolean solver writes that model as `v x1 -x2 x3`, and a MaxSAT solver may write it as `v 101`. A
//! result file may have bare literals instead, either alone or, as MiniSat writes it, below a line `SAT`. A
//! program that uses PySAT prints a list, `[1, -2, 3]`.

use std::mem::take;

use fixedbitset::FixedBitSet;

use crate::result::Verdict;
use crate::text::{Parsed, Scanner, bail};

/// The literals of a model, numbered as in DIMACS.
pub type Literals = Vec<i32>;

/// Reads a solver's output for a formula with `variables` variables, up to the end of `most` models. Returns
/// `None` if it has no verdict. Lines of no known kind are the solver's log, and are ignored.
pub fn read(
    text: Scanner<'_>,
    variables: usize,
    most: usize,
) -> Parsed<Option<Verdict<Vec<Literals>>>> {
    let (mut status, mut hint): (Option<Verdict<()>>, _) = (None, None);
    let mut models = Models { variables, most, ..Models::default() };
    let is_numeric =
        |mut line: Scanner<'_>| line.peek().is_some_and(|c| c == '-' || c.is_ascii_digit());
    let is_comment = |mut line: Scanner<'_>| line.is_done() || line.eat_word("c");
    if !has_value_lines(text) {
        lists(text).take(most).try_for_each(|list| models.read(list).map(|()| models.close()))?;
    }
    // Literals without a `v` are read only in a result file: one with nothing but literals and comments, or
    // one where they follow MiniSat's `SAT`. Anywhere else, a line of numbers may be statistics.
    let has_lists = models.first_line.is_some();
    let mut bare_literals = text.lines().all(|line| {
        is_comment(line) || is_numeric(line) && !line.rest().contains(char::is_alphabetic)
    });
    for mut line in text.lines() {
        let start = line.token_start();
        if !has_lists && (bare_literals && is_numeric(line) || line.eat_word("v")) {
            models.read(line)?;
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
        if status == Some(Verdict::Solved(())) && models.has_whole_one() {
            models.close();
            continue;
        } else if status.as_ref().is_some_and(|earlier| *earlier != said) {
            bail!(start, "{word} contradicts an earlier status line");
        }
        bare_literals = word == "SAT";
        status = Some(said);
    }
    if let (Some(Verdict::Impossible), Some(offset)) = (&status, models.first_line) {
        bail!(offset, "the status is UNSATISFIABLE, but here is a model");
    }
    models.close();
    // A model speaks for itself, as it will be checked.
    let bare_model = models.first_line.map(|_| Verdict::Solved(()));
    Ok(status.or(hint).or(bare_model).map(|status| status.map(|()| models.closed)))
}

/// Whether a line starts with `v` and a literal.
pub fn has_value_lines(text: Scanner<'_>) -> bool {
    text.lines().any(|mut line| line.eat_word("v") && literal(&mut line).is_ok_and(|it| it != 0))
}

/// The insides of the brackets that hold only numbers, outside comments. A list may go on over several lines.
fn lists(text: Scanner<'_>) -> impl Iterator<Item = Scanner<'_>> {
    let lines = text.lines().filter(|line| !{ *line }.eat_word("c"));
    let starts = lines.flat_map(|line| {
        line.rest().match_indices('[').map(move |(index, _)| line.offset() + index + 1)
    });
    starts.filter_map(move |start| {
        let mut rest = text;
        rest.take(start - text.offset());
        let list = rest.take_while(|c| c.is_ascii_digit() || c.is_whitespace() || "-,".contains(c));
        (rest.eat("]") && !{ list }.is_done()).then_some(list)
    })
}

/// Reads `-7`, or a pseudo-Boolean solver's `-x7` or `~x7`.
fn literal(text: &mut Scanner<'_>) -> Parsed<i128> {
    let mut named = *text;
    let sign = if named.eat("-~") { -1 } else { 1 };
    if named.eat("xX")
        && named.rest().starts_with(|c: char| c.is_ascii_digit())
        && let Ok(variable) = named.integer::<u64>("")
    {
        *text = named;
        return Ok(sign * i128::from(variable));
    }
    text.integer("a literal")
}

/// The models, as far as they have been read.
#[derive(Default)]
struct Models {
    variables: usize,
    most: usize,
    first_line: Option<usize>,
    closed: Vec<Literals>,
    open: Literals,
    /// For each variable of `open`, a bit for false and a bit for true.
    seen: FixedBitSet,
    /// Whether a 0 has been read. That may not close the model, as some solvers end every line with one.
    is_ended: bool,
}

impl Models {
    fn bit(literal: i32) -> usize {
        2 * literal.unsigned_abs() as usize + usize::from(literal > 0)
    }

    fn has_whole_one(&self) -> bool {
        self.is_ended || !self.closed.is_empty()
    }

    fn close(&mut self) {
        self.open.iter().for_each(|&literal| self.seen.remove(Self::bit(literal)));
        if take(&mut self.is_ended) || !self.open.is_empty() {
            self.closed.push(take(&mut self.open));
            self.closed.truncate(self.most);
        }
    }

    fn read(&mut self, mut line: Scanner<'_>) -> Parsed<()> {
        let first = line.token_start();
        self.first_line.get_or_insert(first);
        // No variable has a number of ten digits, so such a word is a value for each variable in turn.
        let bits = line.rest().trim_end();
        if bits.len() >= 10 && bits.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
            self.close();
            let signed =
                |(variable, bit): (i128, u8)| if bit == b'1' { variable } else { -variable };
            return (1..)
                .zip(bits.bytes())
                .try_for_each(|bit| self.push(signed(bit), first, false));
        }
        while !line.is_done() && self.closed.len() < self.most {
            let start = line.offset();
            self.push(literal(&mut line)?, start, start == first)?;
            line.eat(",");
        }
        Ok(())
    }

    fn push(&mut self, literal: i128, offset: usize, starts_line: bool) -> Parsed<()> {
        if literal.unsigned_abs() > self.variables as u128 {
            bail!(offset, "literal {literal} is past the formula's {} variables", self.variables);
        } else if literal == 0 {
            self.is_ended = true;
            return Ok(());
        }
        let literal = literal as i32;
        // A variable that comes again begins the next model, after a 0 or where a line starts from the top.
        let restarts =
            starts_line && self.open.first().is_some_and(|top| top.abs() == literal.abs());
        let is_again = [literal, -literal].iter().any(|&it| self.seen.contains(Self::bit(it)));
        if is_again && (self.is_ended || restarts) {
            self.close();
        } else if self.seen.contains(Self::bit(-literal)) {
            bail!(offset, "variable {} is given as both true and false", literal.abs());
        }
        if !self.seen.contains(Self::bit(literal)) {
            self.seen.grow_and_insert(Self::bit(literal));
            self.open.push(literal);
        }
        Ok(())
    }
}
