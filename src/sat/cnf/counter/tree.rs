//! Counting by a balanced tree, which the totalizer and the cardinality network share. They differ
//! only in how a node adds up its two children.
//!
//! A node holds the number of true literals below it in *unary*: its j-th output says that at least
//! j are true. For example, the outputs true, true, false stand for 2. The bound is then a unit
//! clause or two on the outputs of the root, and no node needs an output past the last of those.

use std::collections::HashMap;
use std::io;

use itertools::Itertools;

use super::Relation;
use crate::sat::cnf::{Builder, Lit, Size};

/// A way to add two unary numbers. No input has more literals than the sum is to have `outputs`,
/// and together they have no fewer.
///
/// For an upper bound, it is enough that true inputs make outputs true. For a lower bound, it is
/// enough that false inputs make outputs false. So `relation` says which clauses are wanted.
pub trait Merger {
    /// The variables and clauses that [`Self::merge`] adds for inputs of these lengths.
    fn size(&self, relation: Relation, lengths: [usize; 2], outputs: usize) -> Size;

    fn merge(
        &self,
        cnf: &mut Builder<'_>,
        relation: Relation,
        inputs: [&[Lit]; 2],
        outputs: usize,
    ) -> io::Result<Vec<Lit>>;
}

/// Whether the tree counts the false literals, as they are the fewer. "At least 9 of 10 are true"
/// is "at most 1 is false", which needs two outputs at each node instead of nine.
pub fn counts_false(m: usize, k: usize) -> bool {
    k > m / 2
}

/// A bound on the literals that a tree counts.
#[derive(Clone, Copy)]
struct Tree<'a> {
    merger: &'a dyn Merger,
    relation: Relation,
    k: usize,
}

impl<'a> Tree<'a> {
    fn new(merger: &'a dyn Merger, relation: Relation, m: usize, k: usize) -> Self {
        let (relation, k) = match relation {
            _ if !counts_false(m, k) => (relation, k),
            Relation::AtMost => (Relation::AtLeast, m - k),
            Relation::AtLeast => (Relation::AtMost, m - k),
            Relation::Exactly => (Relation::Exactly, m - k),
        };
        Self { merger, relation, k }
    }

    /// The number of outputs of a node that has `m` literals below it.
    fn outputs(self, m: usize) -> usize {
        m.min(self.k + usize::from(self.relation != Relation::AtLeast))
    }

    /// Each level of the tree has nodes of at most two lengths, so `known` stays small.
    fn size(self, m: usize, known: &mut HashMap<usize, Size>) -> Size {
        if m == 1 || known.contains_key(&m) {
            return known.get(&m).copied().unwrap_or_default();
        }
        let halves = [m / 2, m - m / 2];
        let lengths = halves.map(|half| self.outputs(half));
        let below: Size = halves.into_iter().map(|half| self.size(half, known)).sum();
        let size = below + self.merger.size(self.relation, lengths, self.outputs(m));
        known.insert(m, size);
        size
    }

    fn count(self, cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<Vec<Lit>> {
        if literals.len() == 1 {
            return Ok(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let left = self.count(cnf, left)?;
        let right = self.count(cnf, right)?;
        self.merger.merge(cnf, self.relation, [&left, &right], self.outputs(literals.len()))
    }
}

/// The variables and clauses that [`encode`] adds for `m` literals.
pub fn size(merger: &dyn Merger, relation: Relation, m: usize, k: usize) -> Size {
    let units = Size::new(0, if relation == Relation::Exactly { 2 } else { 1 });
    Tree::new(merger, relation, m, k).size(m, &mut HashMap::new()) + units
}

/// `k` must be at least 1, and less than the number of literals.
pub fn encode(
    merger: &dyn Merger,
    cnf: &mut Builder<'_>,
    relation: Relation,
    literals: &[Lit],
    k: usize,
) -> io::Result<()> {
    let m = literals.len();
    let tree = Tree::new(merger, relation, m, k);
    let counted = literals.iter().map(|&literal| literal ^ counts_false(m, k)).collect_vec();
    let at_least = tree.count(cnf, &counted)?;
    if tree.relation != Relation::AtMost {
        cnf.clause(&[at_least[tree.k - 1]])?;
    }
    if tree.relation != Relation::AtLeast {
        cnf.clause(&[!at_least[tree.k]])?;
    }
    Ok(())
}
