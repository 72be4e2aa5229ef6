//! What the words round an answer say of it.
//!
//! Most words are passed over. A few claim something of their own, as `Total solutions: 92` does,
//! and a few cast doubt on the answer, as `Expected:` does on the list after it.

use itertools::Itertools;

use crate::board::Problem;
use crate::read::list::words::{Label, is_in, parts};
use crate::result::Claim;
use crate::text::{Parsed, Scanner, bail, pattern};

/// These show that a program may have stopped before it knew the answer.
const FAILURES: &str = "abort aborted error exception exceeded fault gave interrupted killed limit \
    panicked stopped timed timeout todo traceback unimplemented unknown yet";

/// Of a longer line, only the start is searched for phrases.
const MAX_PHRASE: usize = 200;

/// Where a text has words that bear on its answers. Each offset is the end of the last such line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asides {
    /// The program may have given up, or says that it found a solution.
    pub against_denial: Option<usize>,
    /// A placement may be somebody else's, or is called wrong.
    pub against_placement: Option<usize>,
    /// Rows and columns may be meant in another way than they were read.
    pub turned: Option<usize>,
    /// Whether there are words that are not known to be mere labels.
    pub has_prose: bool,
}

impl Asides {
    /// Takes note of a line that is no denial. With `has_data`, it has a list or a square.
    pub fn note(&mut self, line: Scanner<'_>, has_data: bool) {
        let words = parts(line.rest());
        let phrase = phrase(line);
        let has = |key: &str| phrase.contains(key);
        let here = Some(line.offset() + line.rest().trim_end().len());

        if !has_data {
            self.has_prose |= words.clone().any(|word| Label::of(word) > Label::Plain);
        }
        let has_failed = !has_data && words.clone().any(is_failure);
        if has_failed || (has("sat") || has("solution")) && announces_solution(&phrase) {
            self.against_denial = here;
        }

        let is_quoted = has("expected") && !has("as expected") && !has("unexpected")
            || has("assert")
            || has_data && (has("for example") || has("e.g."));
        let may_disown =
            ["no", "n't", "false", "wrong", "invalid", "incorrect"].into_iter().any(has);
        if is_quoted || may_disown && disowns(&phrase) {
            self.against_placement = here;
        }

        if (has("col") || has("from the")) && turns_board(&phrase) {
            self.turned = here;
        }
    }

    /// Refuses placements on which the words cast doubt. A last one that `is_wrong` is so all the
    /// same.
    pub fn check_placements(self, problem: &Problem, is_wrong: impl Fn() -> bool) -> Parsed<()> {
        if let Some(offset) = self.against_placement.filter(|_| !is_wrong()) {
            bail!(offset, "by this line, the placement may not be meant as the answer");
        }
        if let Some(offset) = self.turned.filter(|_| !problem.is_bare_square()) {
            bail!(
                offset,
                "by this line, rows and columns may be meant in another way: write row,col"
            );
        }
        Ok(())
    }

    /// Forgets the lines that end before `offset`.
    pub fn since(self, offset: usize) -> Self {
        let later = |line: Option<usize>| line.filter(|&end| end > offset);
        Self {
            against_denial: later(self.against_denial),
            against_placement: later(self.against_placement),
            turned: later(self.turned),
            has_prose: false,
        }
    }
}

/// A line that states how many solutions or queens there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Summary {
    /// `Total solutions: 92`
    Total(u64),
    /// `Found 5 solutions`, where there may be more.
    Found(u64),
    /// `This is the only solution.`
    Unique,
    /// `The maximum is 7 queens.`
    Most(u64),
    /// `Minimum number of queens: 5`
    Fewest(u64),
}

impl Summary {
    /// Reads all of a line, or all of it up to a bracket or a full stop.
    pub fn read(line: Scanner<'_>) -> Option<Self> {
        let phrase = phrase(line);
        let head = phrase.split('[').next()?.split(". ").next()?;
        if !["solution", "max", "min", "fewest"].iter().any(|key| head.contains(key)) {
            return None;
        }

        if ["this is the only solution", "the solution is unique"]
            .contains(&head.trim_end_matches(['.', '\n']))
        {
            return Some(Self::Unique);
        }

        // The board's size is checked by itself.
        let head = pattern!(r"\bn\s*=\s*\d+|\d+\s*[x×]\s*\d+|\d+-queens|for \d+ queens")
            .replace_all(head, "");
        let fields = head.split(|c: char| !c.is_alphanumeric()).filter(|field| !field.is_empty());
        let number = fields.clone().filter_map(|field| field.parse().ok()).exactly_one().ok()?;
        let has = |known: &str| fields.clone().any(|field| known.split(' ').contains(&field));
        let has_only = |known: &str| {
            let is_filler = |field| is_in("a are board for in is n number of on the", field);
            let mut words = fields.clone().filter(|field| field.parse::<u64>().is_err());
            words.all(|word| is_in(known, word) || is_filler(word))
        };

        let is_count = has("solutions count") && !head.contains("solutions for ")
            || has("solutions") && has("number total found");
        if is_count && has_only("all count found num problem solution there total valid") {
            let is_total = has("all count num number there total");
            return Some(if is_total { Self::Total(number) } else { Self::Found(number) });
        }
        if has("maximum queens") && has_only("max maximum placed possible queen") {
            return Some(Self::Most(number));
        }
        (has("minimum queens") && has_only("fewest min minimum needed queen"))
            .then_some(Self::Fewest(number))
    }

    /// Makes it a part of `claim`, the last one of a text that has so many `placements`.
    pub fn add_to(
        self,
        claim: &mut Claim,
        placements: usize,
        problem: &Problem,
        offset: usize,
    ) -> Parsed<()> {
        let added = claim.added(problem).map(|added| added.len());
        let reached = |number: u64| {
            added.filter(|&added| {
                [added, added + problem.queens().len()].contains(&(number as usize))
            })
        };
        match self {
            Self::Total(number) | Self::Found(number) if number == placements as u64 => {}
            Self::Unique => claim.solutions = Some(1..=1),
            Self::Total(number) => claim.solutions = Some(number..=number),
            Self::Found(number) => _ = claim.solutions.get_or_insert(number..=u64::MAX),
            Self::Most(number) if let Some(added) = reached(number) => {
                claim.bounds.at_most = Some(added)
            }
            Self::Fewest(number)
                if let Some(added) = reached(number)
                    && problem.board().dominates() =>
            {
                claim.bounds.at_least = Some(added);
            }
            Self::Most(_) | Self::Fewest(_) => {
                bail!(offset, "this line gives another number of queens than the answer has")
            }
        }
        Ok(())
    }
}

fn phrase(line: Scanner<'_>) -> String {
    line.rest()[..line.rest().floor_char_boundary(MAX_PHRASE)].to_lowercase()
}

fn is_failure(word: &str) -> bool {
    is_in(FAILURES, word) || word.ends_with("Error") || word.ends_with("Exception")
}

fn announces_solution(phrase: &str) -> bool {
    pattern!(
        r"^\W*((s )?sat(isfiable)?\W*$|(a )?solution (was )?found)|(found|there is) a solution"
    )
    .is_match(phrase)
}

/// Whether it says that an answer is wrong, or that there is none.
fn disowns(phrase: &str) -> bool {
    pattern!(
        r"(?x)
        (not|n't)\x20(a\x20|be\x20)?(valid|correct|solution|solved|solvable|finish)
        |\bno\x20(valid\x20)?solution
        |\b(valid|correct|solved)\W+(false|no)\b
        |\bis\x20(wrong|invalid|incorrect)|^\W*(wrong|invalid|incorrect)(\x20answer|\x20solution)?\W*$"
    )
    .is_match(phrase)
}

/// Whether it says that a list has an entry for each column, or from which edge the rows count.
fn turns_board(phrase: &str) -> bool {
    pattern!(r"rows? (\w+ )?(of|for) .*(each|every|per) col|(indexed|listed) by col|from the (top|bottom)")
        .is_match(phrase)
}
