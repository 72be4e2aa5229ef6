//! Recognizes a line that says that there is no solution. It is a whole line of a few known forms,
//! such as `impossible` or `Case 2: no solution`, and never a word in some other sentence.

use itertools::Itertools;

use super::prose::Asides;
use crate::read::list::words::{is_counter, parts};
use crate::read::list::{Kind, Token, Tokens};
use crate::text::{Parsed, Scanner, bail, pattern};

/// A longer line is no denial, unless it is one of our own.
const MAX_LENGTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// It says so in words: `impossible`, `no solution`.
    Plain,
    /// A solver's `UNSAT`. After a model, it says that there are no more.
    Status,
    /// `no`, `None`, `false`, `-1` or `[]`, which may mean other things among other words.
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub struct Denial {
    pub wording: Wording,
    pub offset: usize,
}

impl Denial {
    pub fn read(line: Scanner<'_>) -> Option<Self> {
        let text = line.rest().trim();
        let offset = { line }.token_start();
        let is_ours = text.starts_with("impossible: ") && text.contains(" cannot be added to ");
        if is_ours || text == "s SOLUTIONS 0" {
            return Some(Self { wording: Wording::Plain, offset });
        }

        let may_deny = |word: &str| {
            ["no", "im", "un", "in", "fa", "nu", "ni"]
                .iter()
                .any(|start| word.get(..2).is_some_and(|own| own.eq_ignore_ascii_case(start)))
        };
        if text.len() > MAX_LENGTH || !parts(text).any(may_deny) {
            return None;
        }
        let wording = match &*words(line)? {
            "no" | "none" | "false" | "null" | "nil" => Wording::Bare,
            "unsat" | "unsatisfiable" | "s unsatisfiable" | "s unsat" => Wording::Status,
            words if is_denial(words) => Wording::Plain,
            _ => return None,
        };
        Some(Self { wording, offset })
    }

    /// Refuses a denial on which the rest of its text casts doubt.
    pub fn check(self, asides: Asides) -> Parsed<()> {
        if let Some(offset) = asides.against_denial.filter(|_| self.wording != Wording::Status) {
            bail!(
                offset,
                "this line casts doubt on the denial: the program may have given up, or found a solution"
            );
        }
        if asides.has_prose && self.wording == Wording::Bare {
            bail!(self.offset, "among other words, it is not clear that this means `no solution`");
        }
        Ok(())
    }
}

/// The words of a line in lower case, if it asks no question and its numbers only count things.
fn words(line: Scanner<'_>) -> Option<String> {
    let tokens = Tokens::new(line).collect_vec();
    let is_counted = |at: usize| {
        let is_text = |token: &&Token<'_>| token.kind != Kind::Mark && token.kind != Kind::Binder;
        let before = tokens[..at].iter().rfind(is_text);
        at == 0
            || before
                .into_iter()
                .chain(tokens[at + 1..].iter().take(2).find(is_text))
                .any(|word| is_counter(word.text) && !word.is(&["no"]))
    };
    let is_stray = |(at, token): (usize, &Token<'_>)| match token.kind {
        Kind::Number(_) | Kind::Figure => !is_counted(at),
        Kind::Word => token.text.contains(char::is_numeric),
        _ => token.text.starts_with('?'),
    };
    let words = tokens.iter().filter(|token| token.kind == Kind::Word).map(|word| word.text);
    (!tokens.iter().enumerate().any(is_stray))
        .then(|| words.flat_map(parts).join(" ").to_lowercase())
}

fn is_denial(words: &str) -> bool {
    pattern!(
        r"(?x)^
        ((answer|are|board|case|final|for|formula|instance|is|it|model|n|output|problem|puzzle|queens
            |result|sat|satisfiable|size|so|solutions?|solvable|sorry|status|test|the|there|this|verdict|was)\x20)*
        (no|none|false|null|nil|(
            impossible|infeasible|unsat|unsatisfiable|unsolvable|not\x20(possible|satisfiable|solvable)
            |(has\x20|exists\x20)?no\x20(valid\x20|feasible\x20|possible\x20)?(solution|placement|arrangement)s?
            |solutions?\x20(does\x20not|do\x20not|doesn\x20t)\x20exist
        )(\x20(a|board|exists?|for|found|is|n|on|possible|problem|queens|size|the|this|was|were|with))*)$"
    )
    .is_match(words)
}
