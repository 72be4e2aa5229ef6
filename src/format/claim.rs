//! Somebody's answer to a problem, in any format that can hold one.

use super::{Entry, Hints, InputFormat, json, topcoder};
use crate::board::{Certificate, Square};
use crate::text::{Parsed, Scanner};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// These queens are added.
    Added(Vec<Square>),
    /// These queens are added, as an answer to `--max`: their number is not the problem's to say.
    Most(Vec<Square>),
    /// A board, which may show the fixed queens beside the added ones.
    Board { n: usize, queens: Vec<Square> },
    /// There is no solution, as these weights show.
    Impossible(Certificate),
    /// A result with nothing in it that can be checked.
    Nothing,
}

impl Claim {
    pub(super) fn board(entry: Entry) -> Self {
        Self::Board { n: entry.draft.n, queens: entry.draft.queens }
    }
}

/// `n` is the size of a board whose format does not give one.
pub fn read(name: &str, text: Scanner<'_>, n: Option<usize>) -> Parsed<Vec<Claim>> {
    match super::guess(name, text)? {
        InputFormat::Json => json::read_claims(text),
        InputFormat::Topcoder => {
            Ok(topcoder::read_answers(text)?.into_iter().map(Claim::Added).collect())
        }
        format => {
            let entries = super::read(text, format, &Hints { n, ..Hints::default() });
            entries.into_iter().map(|entry| entry.map(Claim::board)).collect()
        }
    }
}
