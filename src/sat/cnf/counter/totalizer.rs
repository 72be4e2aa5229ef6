//! The totalizer (Olivier Bailleux and Yacine Boufkhad, "Efficient CNF Encoding of Boolean
//! Cardinality Constraints", 2003). Each node of the [tree](super::tree) adds its children
//! directly, with a clause for each pair of their values.
//!
//! If at least i are true on the left and at least j on the right, then at least i+j are. If at
//! most i are true on the left and at most j on the right, then at most i+j are. For k of m
//! literals, that takes O(m log k) variables and O(mk) clauses.

use std::io;

use itertools::Itertools;

use super::Relation;
use super::tree::Merger;
use crate::sat::cnf::{Builder, Lit, Size};

pub struct Totalizer;

impl Merger for Totalizer {
    fn size(&self, relation: Relation, [left, right]: [usize; 2], outputs: usize) -> Size {
        let pairs_up_to =
            |sum: usize| (0..=left.min(sum)).map(|i| right.min(sum - i) as u64 + 1).sum::<u64>();
        let upward = if relation == Relation::AtLeast { 0 } else { pairs_up_to(outputs) - 1 };
        let downward = if relation == Relation::AtMost { 0 } else { pairs_up_to(outputs - 1) };
        Size::new(outputs as u64, upward + downward)
    }

    fn merge(
        &self,
        cnf: &mut Builder<'_>,
        relation: Relation,
        [left, right]: [&[Lit]; 2],
        outputs: usize,
    ) -> io::Result<Vec<Lit>> {
        // "At least 0" is always true, and "more than all" is always false. Neither has a literal.
        let at_least = |number: &[Lit], i: usize| Some(number[i.checked_sub(1)?]);
        let more_than = |number: &[Lit], i: usize| number.get(i).copied();
        let sum = cnf.fresh_many(outputs);
        for i in 0..=left.len() {
            for j in 0..=right.len().min(outputs - i) {
                if let Some(total) = at_least(&sum, i + j).filter(|_| relation != Relation::AtLeast)
                {
                    let causes = [at_least(left, i), at_least(right, j)].into_iter().flatten();
                    cnf.clause(&causes.map(|cause| !cause).chain([total]).collect_vec())?;
                }
                if let Some(total) = more_than(&sum, i + j).filter(|_| relation != Relation::AtMost)
                {
                    let causes = [more_than(left, i), more_than(right, j)].into_iter().flatten();
                    cnf.clause(&causes.chain([!total]).collect_vec())?;
                }
            }
        }
        Ok(sum)
    }
}
