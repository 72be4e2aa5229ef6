//! Ranges of numbers on the command line, as in `-n 8..20` and `--seed 1..5`.

use std::str::FromStr;

use itertools::Itertools;

/// The most numbers in one range, and the most combinations of several ranges.
pub const MAX_LENGTH: u64 = 100_000;

/// The numbers of `FIRST..LAST`, both included, or of `FIRST..LAST:STEP`. A single number is a
/// range too.
#[derive(Clone, Debug)]
pub struct Range(Vec<u64>);

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected =
            "expected a number, a range such as 8..20, or one with a step such as 20..100:10";
        let number = |text: &str| text.trim().parse::<u64>().map_err(|_| expected.to_owned());
        let Some((first, rest)) = text.split_once("..") else {
            return Ok(Self(vec![number(text)?]));
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let first = number(first)?;
        let last = number(last.trim_start_matches('='))?;
        let step = number(step)?;
        match last.checked_sub(first).map(|span| span.checked_div(step)) {
            None => Err("a range must not end below its start".to_owned()),
            Some(None) => Err("the step of a range must be at least 1".to_owned()),
            Some(Some(MAX_LENGTH..)) => {
                Err(format!("a range may have at most {MAX_LENGTH} numbers"))
            }
            Some(Some(steps)) => Ok(Self((0..=steps).map(|taken| first + taken * step).collect())),
        }
    }
}

/// The numbers of all the `ranges` in order, each once.
pub fn numbers(ranges: &[Range]) -> impl Iterator<Item = u64> + Clone {
    ranges.iter().flat_map(|range| &range.0).copied().unique()
}

/// The same for numbers that count squares or queens.
pub fn counts(ranges: &[Range]) -> Vec<usize> {
    numbers(ranges).map(|number| number.try_into().unwrap_or(usize::MAX)).collect()
}
