//! Somebody's answer to a problem, in any format that can hold one.

use super::{InputFormat, ReadOptions, json, topcoder};
use crate::result::Claim;
use crate::text::{Parsed, Scanner};

/// `n` is the size of a board whose format does not give one.
pub fn read(name: &str, text: Scanner<'_>, n: Option<usize>) -> Parsed<Vec<Claim>> {
    match super::guess(name, text)? {
        InputFormat::Json => json::read_claims(text),
        InputFormat::Topcoder => {
            Ok(topcoder::read_answers(text)?.into_iter().map(Claim::Added).collect())
        }
        format => {
            let entries =
                super::read(text, format, &ReadOptions { size: n, ..ReadOptions::default() });
            entries.into_iter().map(|entry| entry.map(super::Entry::into_claim)).collect()
        }
    }
}
