//! The cardinality network (Roberto Asín, Robert Nieuwenhuis, Albert Oliveras and Enric
//! Rodríguez-Carbonell, "Cardinality Networks and Their Applications", 2009). A unary number is a
//! sorted list of bits, so each node of the [tree](super::tree) adds its children by Batcher's
//! odd-even merge.
//!
//! That merges the 1st, 3rd, 5th, ... bits of both lists, and separately the 2nd, 4th, ... bits.
//! The two results, dealt out in turn, are sorted but for neighbours, which one row of
//! *comparators* puts right. A comparator sorts two bits, and so is the smallest node of a
//! totalizer. Only the comparators that lead to a wanted output are made. For k of m literals, that
//! takes O(m log² k) variables and clauses.

use std::io;

use itertools::Itertools;

use super::Relation;
use super::totalizer::Totalizer;
use super::tree::Merger;
use crate::sat::cnf::{Builder, Lit, Size};

pub struct Network;

/// The two smaller merges: of the bits at even indices, and of those at odd ones. For each, this
/// gives how many bits it takes from either input, and how many outputs it has.
fn halves(lengths: [usize; 2], outputs: usize) -> [([usize; 2], usize); 2] {
    [0, 1].map(|first: usize| {
        let wanted = outputs / 2 + 1 - first;
        let taken = lengths.map(|length| wanted.min((length + 1 - first) / 2));
        (taken, wanted.min(taken[0] + taken[1]))
    })
}

impl Merger for Network {
    fn size(&self, relation: Relation, lengths: [usize; 2], outputs: usize) -> Size {
        match lengths {
            [0, _] | [_, 0] => return Size::default(),
            [1, 1] => return Totalizer.size(relation, lengths, outputs),
            _ => {}
        }
        let halves = halves(lengths, outputs);
        let comparators = (1..(halves[0].1 + halves[1].1) - 1).step_by(2);
        let comparator = |at: usize| Totalizer.size(relation, [1, 1], (outputs - at).min(2));
        let below = halves.map(|(lengths, outputs)| self.size(relation, lengths, outputs));
        below.into_iter().chain(comparators.map(comparator)).sum()
    }

    fn merge(
        &self,
        cnf: &mut Builder<'_>,
        relation: Relation,
        inputs: [&[Lit]; 2],
        outputs: usize,
    ) -> io::Result<Vec<Lit>> {
        match inputs {
            [[], only] | [only, []] => return Ok(only.to_vec()),
            [[_], [_]] => return Totalizer.merge(cnf, relation, inputs, outputs),
            _ => {}
        }
        let mut merge_half = |first: usize| {
            let (taken, outputs) = halves(inputs.map(<[Lit]>::len), outputs)[first];
            let bits = |side: usize| inputs[side].iter().copied().skip(first).step_by(2);
            let [left, right] = [0, 1].map(|side| bits(side).take(taken[side]).collect_vec());
            self.merge(cnf, relation, [&left, &right], outputs)
        };
        let dealt = merge_half(0)?.into_iter().interleave(merge_half(1)?).collect_vec();
        let mut sorted = vec![dealt[0]];
        for neighbours in dealt[1..].chunks(2) {
            let (first, second) = neighbours.split_at(1);
            let wanted = outputs - sorted.len();
            sorted.extend(self.merge(cnf, relation, [first, second], wanted.min(2))?);
        }
        Ok(sorted)
    }
}
