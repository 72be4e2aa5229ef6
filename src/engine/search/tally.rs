//! Counts the solutions of a small subtree under any constraints, with each set of squares in a few
//! words.
//!
//! The free squares of the subtree are numbered afresh. A node is then the set of those that are
//! still free, and a list of the quotas and side constraints that can still be broken. That list
//! shrinks as queens are placed. For example, with domination it is the squares not yet covered.
//!
//! A node branches on the constraint or line that needs a queen and has the fewest squares to
//! spare. Its branches are "the first queen there is on this square". The last queen takes no
//! branch: it may stand on any free square that is in every constraint that still needs one.

use std::mem::take;

use super::position::{OnStep, Step};
use crate::context::Flow;
use crate::model::{Constraints, Free};
use crate::runtime::Set;
use crate::runtime::simd::{Simd, Vectorised, vectorised};

/// The nodes between two reports.
const NODES_IN_A_STEP: u64 = 512;

/// Counts the ways to add `missing` queens, which are two or more, on the `free` squares. Every
/// forced move must have been made. Gives `None` if the free squares are too many.
pub fn count(
    constraints: &Constraints,
    free: &Free<'_>,
    missing: usize,
    report: OnStep<'_>,
) -> Option<Flow> {
    // Where queens attack each other, a few more moves soon leave a smaller set.
    let may_attack = constraints.groups().kinds().board.may_attack();
    match free.len() {
        ..=128 => Some(Tally::<2>::new(constraints, free, missing, report).dispatch()),
        129..=256 if may_attack => {
            Some(Tally::<4>::new(constraints, free, missing, report).dispatch())
        }
        _ => None,
    }
}

/// A quota or a side constraint that can still be broken.
#[derive(Clone, Copy)]
struct Pending<const WORDS: usize> {
    squares: Set<WORDS>,
    /// How many more queens it needs, and how many more it may get.
    needed: i32,
    room: i32,
}

/// A node on the path.
#[derive(Clone)]
struct Node<const WORDS: usize> {
    free: Set<WORDS>,
    /// The squares that are still to branch on.
    untried: Set<WORDS>,
    pending: Vec<Pending<WORDS>>,
    /// For each spanning family that may come to have too few lines, its lines, and how many at the
    /// front are live.
    families: Vec<(Vec<Set<WORDS>>, usize)>,
}

struct Tally<'a, const WORDS: usize> {
    /// For each square, those that a queen there takes away.
    attacks: Vec<Set<WORDS>>,
    root: Node<WORDS>,
    missing: usize,
    report: OnStep<'a>,
}

impl<'a, const WORDS: usize> Tally<'a, WORDS> {
    fn new(constraints: &Constraints, free: &Free<'_>, missing: usize, report: OnStep<'a>) -> Self {
        let groups = constraints.groups();
        let mut renumbered = vec![0_u8; groups.squares().len()];
        let mut members = vec![Set::EMPTY; groups.count()];
        for (new, old) in free.iter().enumerate() {
            renumbered[old as usize] = new as u8;
            groups.of(old).iter().for_each(|&group| members[group as usize].toggle(new));
        }
        let attacks = free.iter().map(|square| {
            groups.of(square).iter().fold(Set::EMPTY, |all, &group| all | members[group as usize])
        });
        let families = groups.spanning().zip(free.live()).filter(|&(_, &live)| live < 2 * missing);
        let families = families.map(|(family, &live)| {
            (members[family].iter().copied().filter(|line| !line.is_empty()).collect(), live)
        });

        let mut pending = Vec::new();
        for constraint in constraints.counted() {
            let standing = free.standing(constraint);
            if standing.needed > 0 || standing.room < standing.free.min(missing as i64) {
                let squares = constraint.squares.iter().filter(|&&square| free.contains(square));
                pending.push(Pending {
                    squares: squares.map(|&square| renumbered[square as usize].into()).collect(),
                    needed: standing.needed as i32,
                    room: if standing.room < standing.free {
                        standing.room as i32
                    } else {
                        i32::MAX
                    },
                });
            }
        }
        let all = (0..free.len()).collect();
        let root = Node { free: all, untried: all, pending, families: families.collect() };
        Self { attacks: attacks.collect(), root, missing, report }
    }

    #[inline(always)]
    fn walk(self) -> Flow {
        // Each node on the path is at the number of queens that it lacks.
        let mut path = vec![self.root.clone(); self.missing + 1];
        let mut missing = self.missing;
        let mut step = Step::default();
        path[missing].choose(&self.root, missing);
        while missing <= self.missing {
            let (below, above) = path.split_at_mut(missing);
            let node = &mut above[0];
            let Some(square) = node.untried.first() else {
                missing += 1;
                continue;
            };
            let left = node.free - self.attacks[square];
            node.untried = node.untried - Set::only(square);
            node.free = node.free - Set::only(square);

            step.nodes += 1;
            if missing == 2 {
                step.solutions += node.last_squares(left, square).len() as u64;
            } else if let child = &mut below[missing - 1]
                && child.follow(node, left, square, missing - 1)
                && child.choose(node, missing - 1)
            {
                missing -= 1;
            }
            if step.nodes == NODES_IN_A_STEP {
                (self.report)(take(&mut step))?;
            }
        }
        (self.report)(step)
    }
}

impl<const WORDS: usize> Node<WORDS> {
    /// Becomes the child of `parent` that has a queen on `square`, which leaves the `free` squares,
    /// and that lacks `missing` queens. Gives `false` at a dead end.
    #[inline(always)]
    fn follow(
        &mut self,
        parent: &Self,
        mut free: Set<WORDS>,
        square: usize,
        missing: usize,
    ) -> bool {
        self.pending.clear();
        for &Pending { squares, needed, room } in &parent.pending {
            let gain = i32::from(squares.contains(square));
            let pending = Pending { squares, needed: needed - gain, room: room - gain };
            if pending.needed > missing as i32 {
                return false;
            }
            if pending.needed == missing as i32 {
                free = free & squares;
            }
            if pending.room == 0 {
                free = free - squares;
            }
            if pending.needed > 0 || (1..missing as i32).contains(&pending.room) {
                self.pending.push(pending);
            }
        }
        self.free = free;
        free.len() >= missing
    }

    /// Keeps the lines of `parent` that are still live, and picks the squares to branch on, of
    /// which every solution has one. Gives `false` at a dead end.
    #[inline(always)]
    fn choose(&mut self, parent: &Self, missing: usize) -> bool {
        let free = self.free;
        let mut best = free;
        let mut fewest = usize::MAX;
        self.untried = Set::EMPTY;
        for family in 0..self.families.len() {
            let (above, count) = &parent.families[family];
            let (lines, live) = &mut self.families[family];
            let mut kept = 0;
            // A line with no free square wraps round to the largest key.
            let mut tightest = usize::MAX;
            for &line in &above[..*count] {
                let size = (line & free).len();
                lines[kept] = line;
                tightest = tightest.min(size.wrapping_sub(1) << 8 | kept);
                kept += usize::from(size > 0);
            }
            *live = kept;
            if kept < missing {
                return false;
            }
            if kept == missing && tightest >> 8 < fewest {
                fewest = tightest >> 8;
                best = lines[tightest & 0xff];
            }
        }
        for pending in &self.pending {
            if pending.needed > 0 {
                let size = (pending.squares & free).len();
                let Some(spare) = size.checked_sub(pending.needed as usize) else { return false };
                if spare < fewest {
                    fewest = spare;
                    best = pending.squares;
                }
            }
        }
        self.untried = best & free;
        true
    }

    /// Those of the `free` squares that the last queen may take, once the last but one is on
    /// `square`.
    #[inline(always)]
    fn last_squares(&self, mut free: Set<WORDS>, square: usize) -> Set<WORDS> {
        for pending in &self.pending {
            let gain = i32::from(pending.squares.contains(square));
            if pending.needed > gain {
                free = free & pending.squares;
            }
            if pending.room == gain {
                free = free - pending.squares;
            }
            if free.is_empty() {
                break;
            }
        }
        free
    }
}

impl<const WORDS: usize> Vectorised for Tally<'_, WORDS> {
    type Output = Flow;

    fn with(self, simd: impl Simd) -> Flow {
        vectorised!(simd, || self.walk())
    }
}
