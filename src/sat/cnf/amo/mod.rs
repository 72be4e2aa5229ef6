//! Encodings of "at most one of these literals is true". Each has a file with two functions:
//! `encode` adds the clauses, and `size` says beforehand how many variables and clauses that will
//! be.

mod bimander;
mod binary;
mod commander;
mod pairwise;
mod product;
mod sequential;

use std::io;

use super::{Builder, Lit, Size};

/// How "at most one queen on this line" becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AtMostOne {
    /// Pairwise on short lines, product on long ones
    #[default]
    Auto,
    /// A clause for each pair of squares
    Pairwise,
    /// A ladder of "one so far" variables (Sinz 2005)
    Sequential,
    /// A tree of groups of three (Klieber and Kwon 2007)
    Commander,
    /// A grid with one variable for each of its rows and columns (Chen 2010)
    Product,
    /// The bits of the queen's position on the line (Prestwich 2009)
    Binary,
    /// Pairs of squares, and the bits of a pair's position (Nguyen and Mai 2015)
    Bimander,
}

/// The longest line on which `auto` is pairwise. See docs/encodings.md for the measurement.
const PAIRWISE_UP_TO: usize = 48;

impl AtMostOne {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 7] = [
        Self::Auto,
        Self::Pairwise,
        Self::Sequential,
        Self::Commander,
        Self::Product,
        Self::Binary,
        Self::Bimander,
    ];

    fn for_length(self, length: usize) -> Self {
        match self {
            Self::Auto if length <= PAIRWISE_UP_TO => Self::Pairwise,
            Self::Auto => Self::Product,
            chosen => chosen,
        }
    }

    /// The variables and clauses that [`Self::encode`] adds for `length` literals.
    pub(crate) fn size(self, length: usize) -> Size {
        let m = length as u64;
        match self.for_length(length) {
            Self::Auto | Self::Pairwise => pairwise::size(m),
            Self::Sequential => sequential::size(m),
            Self::Commander => commander::size(m),
            Self::Product => product::size(m),
            Self::Binary => binary::size(m),
            Self::Bimander => bimander::size(m),
        }
    }

    /// What the variables that [`Self::encode`] adds stand for.
    pub(crate) fn meaning(self, length: usize) -> &'static str {
        match self.for_length(length) {
            Self::Auto | Self::Pairwise => "",
            Self::Sequential => {
                "a ladder, whose i-th variable is true if one of the first i squares has a queen"
            }
            Self::Commander => {
                "commanders, level by level, each true if one of the three below it is"
            }
            Self::Product => {
                "the rows and then the columns of a grid that holds the squares, and any grids of those in turn"
            }
            Self::Binary => "the bits of the queen's position among the squares, lowest first",
            Self::Bimander => {
                "the bits of the position of the queen's pair of squares, lowest first"
            }
        }
    }

    pub(crate) fn encode(self, cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
        match self.for_length(literals.len()) {
            Self::Auto | Self::Pairwise => pairwise::encode(cnf, literals),
            Self::Sequential => sequential::encode(cnf, literals),
            Self::Commander => commander::encode(cnf, literals),
            Self::Product => product::encode(cnf, literals),
            Self::Binary => binary::encode(cnf, literals),
            Self::Bimander => bimander::encode(cnf, literals),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::sat::cnf::truth_table::Constraint;

    #[test]
    fn every_encoding_matches_the_truth_table() {
        for (&amo, length) in AtMostOne::ALL.iter().cartesian_product(0..=10) {
            let mut constraint = Constraint::new(length, |cnf, inputs| amo.encode(cnf, inputs));
            for chosen in (0..length).powerset() {
                assert_eq!(constraint.allows(&chosen), chosen.len() <= 1, "{amo:?} {chosen:?}");
            }
        }
    }

    /// These lengths are enough for the commander and product encodings to recurse.
    #[test]
    fn long_lines_allow_each_single_and_no_pair() {
        for (&amo, length) in AtMostOne::ALL.iter().cartesian_product([29, 53]) {
            let mut constraint = Constraint::new(length, |cnf, inputs| amo.encode(cnf, inputs));
            for chosen in (0..=2).flat_map(|size| (0..length).combinations(size)) {
                assert_eq!(constraint.allows(&chosen), chosen.len() <= 1, "{amo:?} {chosen:?}");
            }
        }
    }

    #[test]
    fn sizes_follow_their_formulas() {
        for (&amo, length) in AtMostOne::ALL.iter().cartesian_product(0..130) {
            let constraint = Constraint::new(length, |cnf, inputs| amo.encode(cnf, inputs));
            assert_eq!(constraint.size, amo.size(length), "{amo:?} {length}");
        }
    }
}
