//! Encodings of "at most k", "at least k" and "exactly k of these m literals are true". Each says
//! beforehand how many variables and clauses it will add.

mod network;
mod sequential;
mod totalizer;
mod tree;

use std::io;

use derive_more::Display;

use super::{Builder, Lit, Size};
use tree::Merger;

/// How the number of true literals must compare with `k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Relation {
    #[display("at most")]
    AtMost,
    #[display("at least")]
    AtLeast,
    #[display("exactly")]
    Exactly,
}

impl Relation {
    /// The demand that this many literals are true, wherever they stand.
    pub fn of(self, k: usize) -> Demand {
        Demand { relation: self, k, gap: 0 }
    }
}

/// What a counter is to say, such as "at most 3".
#[derive(Clone, Copy, Debug, Display)]
#[display("{relation} {k}")]
pub(crate) struct Demand {
    pub relation: Relation,
    pub k: usize,
    /// Other clauses keep at least this many false literals between any two true ones. The
    /// sequential counter relies on that, and the others make no use of it.
    pub gap: usize,
}

impl Demand {
    /// The fewest literals of which `k` can be true.
    pub fn span(self) -> usize {
        self.k + self.gap * self.k.saturating_sub(1)
    }
}

/// How a count, such as the number of queens to add, becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Counter {
    /// A running count after each input (Sinz 2005)
    #[default]
    Sequential,
    /// A tree of partial sums (Bailleux and Boufkhad 2003)
    Totalizer,
    /// A sorting network, cut down to the outputs that matter (Asin and others 2009)
    Network,
}

impl Counter {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 3] = [Self::Sequential, Self::Totalizer, Self::Network];

    /// The merger of the tree that counts `k` of `m` literals, or `None` for the sequential
    /// counter. That also takes the bounds that leave nothing to count, for which it makes only
    /// unit clauses or the empty one.
    fn merger(self, m: usize, k: usize) -> Option<&'static dyn Merger> {
        match self {
            _ if k == 0 || k >= m => None,
            Self::Sequential => None,
            Self::Totalizer => Some(&totalizer::Totalizer),
            Self::Network => Some(&network::Network),
        }
    }

    /// The variables and clauses that [`Self::encode`] adds for `m` literals.
    pub(crate) fn size(self, demand @ Demand { relation, k, .. }: Demand, m: usize) -> Size {
        match self.merger(m, k) {
            Some(merger) => tree::size(merger, relation, m, k),
            None => sequential::size(demand, m),
        }
    }

    /// For [`Relation::AtMost`], there must be room for `k` true literals.
    pub(crate) fn encode(
        self,
        cnf: &mut Builder<'_>,
        demand: Demand,
        literals: &[Lit],
    ) -> io::Result<()> {
        match self.merger(literals.len(), demand.k) {
            Some(merger) => tree::encode(merger, cnf, demand.relation, literals, demand.k),
            None => sequential::encode(cnf, demand, literals),
        }
    }

    /// What the variables that [`Self::encode`] adds stand for.
    pub(crate) fn meaning(self, m: usize, k: usize) -> String {
        let counted = if tree::counts_false(m, k) { "have no queen" } else { "have a queen" };
        match self {
            Self::Sequential => format!(
                "the registers s(i,j) of a sequential counter, which say that at least j of the first i have a \
                 queen; j runs from 1 to {k}, and for each j, i runs upwards from j"
            ),
            Self::Totalizer => format!(
                "the nodes of a totalizer, from the leaves up; the j-th variable of a node says that at least j \
                 of those below it {counted}"
            ),
            Self::Network => format!(
                "the outputs of the comparators of a network, which sorts those that {counted} to the front"
            ),
        }
    }

    /// If the new variable with this index is a register `s(i, j)` of a sequential counter, its `i`
    /// and `j`.
    pub(crate) fn register(self, m: usize, k: usize, index: usize) -> Option<(usize, usize)> {
        (self == Self::Sequential).then(|| sequential::register(m, k, index))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::sat::cnf::truth_table::Constraint;

    const RELATIONS: [Relation; 3] = [Relation::AtMost, Relation::AtLeast, Relation::Exactly];

    fn constraint(counter: Counter, demand: Demand, m: usize) -> Constraint {
        let constraint = Constraint::new(m, |cnf, inputs| counter.encode(cnf, demand, inputs));
        assert_eq!(constraint.size, counter.size(demand, m), "{counter:?} {demand:?} of {m}");
        constraint
    }

    fn holds(relation: Relation, found: usize, k: usize) -> bool {
        [found <= k, found >= k, found == k][relation as usize]
    }

    #[test]
    fn every_counter_matches_the_truth_table_and_its_size_formula() {
        for (counter, m, relation) in iproduct!(Counter::ALL, 0..=9, RELATIONS) {
            let is_allowed = |&k: &usize| k <= m || relation != Relation::AtMost;
            for k in (0..=m + 2).chain([usize::MAX]).filter(is_allowed) {
                let mut constraint = constraint(counter, relation.of(k), m);
                for chosen in (0..m).powerset() {
                    let allows = constraint.allows(&chosen);
                    let holds = holds(relation, chosen.len(), k);
                    assert_eq!(allows, holds, "{counter:?} {relation} {k}/{m} {chosen:?}");
                }
            }
        }
    }

    #[test]
    fn with_a_gap_every_counter_is_right_on_literals_that_keep_it() {
        for (counter, m, relation, k) in iproduct!(Counter::ALL, 0..=11, RELATIONS, 0..=7) {
            let demand = Demand { relation, k, gap: 1 };
            if demand.span() <= m || relation != Relation::AtMost {
                let mut constraint = constraint(counter, demand, m);
                let is_apart = |chosen: &Vec<usize>| chosen.is_sorted_by(|a, b| a + 1 < *b);
                for chosen in (0..m).powerset().filter(is_apart) {
                    let allows = constraint.allows(&chosen);
                    let holds = holds(relation, chosen.len(), k);
                    assert_eq!(allows, holds, "{counter:?} {demand} of {m}: {chosen:?}");
                }
            }
        }
    }

    /// These lengths give a tree several levels, with halves of unequal length.
    #[test]
    fn long_counters_are_right_on_both_sides_of_the_bound() {
        for (counter, m, relation) in iproduct!(Counter::ALL, [13, 23, 37], RELATIONS) {
            for k in 1..m {
                let mut constraint = constraint(counter, relation.of(k), m);
                for (found, stride) in iproduct!(k - 1..=k + 1, 1..m) {
                    let chosen = (0..found).map(|i| (k + i * stride) % m).collect_vec();
                    let allows = constraint.allows(&chosen);
                    let holds = holds(relation, found, k);
                    assert_eq!(allows, holds, "{counter:?} {relation} {k}/{m} {chosen:?}");
                }
            }
        }
    }
}
