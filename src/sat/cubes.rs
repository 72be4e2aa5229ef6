//! Splits a hard formula into *cubes*, so that threads and shards can share it.
//!
//! A cube is a few literals that are taken to be true. Every assignment satisfies exactly one of
//! the cubes, so the formula's solutions are those of all its cubes together. For example,
//! splitting on whether rows 0 and 1 have a queen gives four cubes. Each is solved as a formula of
//! its own, by any back end.

use super::cnf::{Formula, Lit};
use super::encoder::Encoding;
use crate::context::Context;
use crate::runtime::Stopped;
use crate::share::TaskQueue;

/// Cubes differ widely in difficulty, so each shard gets at least this many.
const CUBES_PER_SHARD: u64 = 64;

/// The cubes of a formula. Each is made from its number when it is needed, as there may be
/// millions.
pub(crate) struct Cubes<'a> {
    encoding: &'a Encoding,
    /// For each row that is split on, the literals of each case. A cube takes one case of each row.
    cases: Vec<Vec<Vec<Lit>>>,
    pub total: u64,
}

impl<'a> Cubes<'a> {
    /// Splits on the first rows until there are `wanted` cubes: on whether a row has a queen if the
    /// formula has variables for that, and otherwise on where its queen stands.
    pub fn new(encoding: &'a Encoding, wanted: u64) -> Self {
        let rows = encoding.lines();
        let cases_of = |row: usize| {
            if encoding.constraints.cover().is_some() {
                return vec![vec![!encoding.line(row)], vec![encoding.line(row)]];
            }
            let queens = rows.members(row).iter().map(|&at| Lit::from_index(at as usize, true));
            let empty = queens.clone().map(|queen| !queen).collect();
            queens.map(|queen| vec![queen]).chain([empty]).collect()
        };

        let mut cubes = Self { encoding, cases: Vec::new(), total: 1 };
        for row in rows.family(0) {
            if cubes.total >= wanted {
                break;
            }
            let cases = cases_of(row);
            cubes.total *= cases.len() as u64;
            cubes.cases.push(cases);
        }
        cubes
    }

    /// Cubes to share out among threads and shards, with a queue that has a task for each of this
    /// shard's.
    pub fn shared<'c>(
        cx: &Context<'c>,
        encoding: &'a Encoding,
    ) -> Result<(Self, TaskQueue<'c>), Stopped> {
        let cubes = Self::new(encoding, CUBES_PER_SHARD * cx.share.own().count());
        cx.share.describe([cubes.total, encoding.size().variables, encoding.size().clauses]);
        let queue = cx.deal(cubes.total)?;
        Ok((cubes, queue))
    }

    /// The literals of a cube. The digits of its number are its cases.
    pub fn literals(&self, mut number: usize) -> Vec<Lit> {
        let mut chosen = Vec::new();
        for cases in self.cases.iter().rev() {
            chosen.push(&cases[number % cases.len()][..]);
            number /= cases.len();
        }
        chosen.reverse();
        chosen.concat()
    }

    /// The formula with the literals of a cube.
    pub fn formula(&self, number: usize) -> Encoding {
        self.encoding.assuming(&self.literals(number))
    }
}
