//! Finds the runs of literals in what a program has printed, wherever they stand among its other words. Each run
//! may be a SAT solver's model.

use std::ops::Range;

use itertools::Itertools;

use crate::text::Scanner;

/// Some literals in a row, numbered as in DIMACS.
pub struct Run {
    pub literals: Vec<i64>,
    /// The offsets of its lines in the source.
    pub lines: Range<usize>,
    /// Whether it stands on `v` lines, which in a solver's output hold the model.
    pub is_marked: bool,
    /// Whether its first line has a `[`, as a printed list does.
    pub is_list: bool,
    /// Whether its first line starts with a word, such as a label.
    is_labelled: bool,
    /// Whether its last line ends with a 0.
    is_ended: bool,
}

impl Run {
    /// Whether the run of the next line goes on with this one, as it does if its variables are higher. A solver may
    /// give them in any order, so its `v` lines also go on until a 0, or until they start again from the top.
    fn is_continued_by(&self, next: &Self) -> bool {
        let [top, last, new] =
            [self.literals[0], self.literals[self.literals.len() - 1], next.literals[0]]
                .map(i64::abs);
        match (self.is_marked, next.is_marked) {
            (true, true) => new > last || !self.is_ended && new != top,
            (false, false) => {
                // A lone number above a list, or after a word, belongs to a title.
                let is_title =
                    self.literals.len() == 1 && (self.is_labelled || next.literals.len() > 1);
                let is_below = self.lines.end + 1 == next.lines.start && !next.is_labelled;
                new > last && is_below && !self.is_ended && !is_title
            }
            _ => false,
        }
    }
}

/// The runs of a text, outside its `c` comments. Of each line, only the longest run counts, so the 2 of
/// `Solution 2 = [-1, 2]` is none.
pub fn runs(text: Scanner<'_>) -> Vec<Run> {
    let of_lines = text.lines().filter_map(of_line);
    let joined = of_lines.coalesce(|mut run: Run, next: Run| {
        if !run.is_continued_by(&next) {
            return Err((run, next));
        }
        run.literals.extend(next.literals);
        Ok(Run { lines: run.lines.start..next.lines.end, is_ended: next.is_ended, ..run })
    });
    joined.collect()
}

fn of_line(mut line: Scanner<'_>) -> Option<Run> {
    let lines = line.offset()..line.offset() + line.rest().len();
    if line.eat_word("c") {
        return None;
    }
    let is_labelled = line.peek().is_some_and(|c| c.is_alphabetic() && c != 'x');
    let is_marked = line.eat_word("v") && !line.eat("=:");
    let mut literals =
        bits(line.rest(), None).filter(|_| is_marked).unwrap_or_else(|| longest_run(line.rest()));
    let is_ended = literals.pop_if(|last| *last == 0).is_some();
    (!literals.is_empty()).then(|| Run {
        literals,
        lines,
        is_marked,
        is_list: line.rest().contains('['),
        is_labelled,
        is_ended,
    })
}

/// The longest sequence of literals between other words. In a Python dictionary, `7: False` is the literal -7.
fn longest_run(line: &str) -> Vec<i64> {
    let words = line.split(|c: char| c.is_whitespace() || ",()[]{}".contains(c));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut runs = vec![Vec::new()];
    while let Some(word) = words.next() {
        let key = word.strip_suffix(':').and_then(literal);
        let value = key.and_then(|_| words.next_if(|value| ["True", "False"].contains(value)));
        let entry = key.zip(value).map(|(key, value)| if value == "True" { key } else { -key });
        match (entry.or_else(|| literal(word)), runs.last_mut()) {
            (Some(literal), Some(run)) => run.push(literal),
            _ => runs.push(Vec::new()),
        }
    }
    runs.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

/// Reads `-7`, or a pseudo-Boolean solver's `-x7` or `~x7`. A word such as `0100` is no literal, but a row of a matrix.
pub fn literal(word: &str) -> Option<i64> {
    let (sign, name) = word.strip_prefix(['-', '~']).map_or((1, word), |name| (-1, name));
    let digits = name.strip_prefix('x').unwrap_or(name);
    let is_plain = digits == "0" || digits.starts_with(|c: char| ('1'..='9').contains(&c));
    Some(sign * digits.parse::<i64>().ok().filter(|_| is_plain)?)
}

/// Reads a MaxSAT solver's model, which is one word with a 0 or a 1 for each variable. That cannot be a literal if it
/// has ten digits, starts with a 0, or is as long as there are `variables`.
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
