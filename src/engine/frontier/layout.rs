//! Gives each constraint some bits of the state, for as long as it is on the frontier.

use itertools::Itertools;

use crate::model::{Constraint, Constraints, Incidence};

/// What deciding one square does to a state.
#[derive(Default)]
pub struct Step {
    /// The bits of the square's constraints that take one queen at most. A queen needs them clear.
    exclusive: u128,
    /// The bits that a queen sets: those, and the bits of the constraints that just need one.
    flags: u128,
    /// The other constraints of the square, and the total.
    counters: Vec<Counter>,
    /// The bits of the constraints that end with this square, and the flags that must then be set.
    ended: u128,
    required: u128,
}

/// The bits in which a constraint counts its queens.
struct Counter {
    shift: u32,
    mask: u64,
    min: i64,
    max: i64,
    /// The most queens that fit on its later squares.
    later: i64,
}

impl Step {
    /// The next state, or `None` if that leads to no solution.
    #[inline]
    pub fn apply(&self, mut state: u128, has_queen: bool) -> Option<u128> {
        if has_queen {
            if state & self.exclusive != 0 {
                return None;
            }
            state |= self.flags;
        }
        for &Counter { shift, mask, min, max, later } in &self.counters {
            let before = ((state >> shift) as u64 & mask) as i64;
            let held = before + i64::from(has_queen);
            if held > max || held + later < min {
                return None;
            }
            // Once a constraint cannot be broken any more, its number of queens does not matter.
            let held = if held + later <= max { held.min(min) } else { held };
            state ^= ((before ^ held) as u128) << shift;
        }
        (state & self.required == self.required).then_some(state & !self.ended)
    }
}

pub struct Layout {
    /// The steps for each set of squares that are decided together.
    pub orbits: Vec<Vec<Step>>,
    /// The bits in use, summed over the steps.
    pub width: usize,
}

impl Layout {
    /// The steps for the squares of these `orbits`, in order, or `None` if some state needs more
    /// than 128 bits. Each of the `constraints` must have a square, and bounds that can be met.
    pub fn new(
        board: &Constraints,
        constraints: &[Constraint<'_>],
        incidence: &Incidence,
        orbits: &[Vec<u32>],
    ) -> Option<Self> {
        let order = orbits.concat();
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &square)| ranks[square as usize] = rank);
        // A constraint on the frontier has its bits, and the room after each square that is to
        // come.
        let mut live: Vec<Option<(u128, Vec<i64>)>> = vec![None; constraints.len()];
        let mut in_use = 0_u128;
        let mut steps = Vec::new();
        let mut width = 0;
        for square in order {
            let mut step = Step::default();
            for &number in incidence.of(square) {
                let constraint @ Constraint { min, max, .. } = constraints[number as usize];
                let highest = if constraint.has_max() { max } else { min };
                let slot = &mut live[number as usize];
                if slot.is_none() {
                    let bits = first_fit(in_use, highest.max(1).ilog2() + 1)?;
                    in_use |= bits;
                    *slot = Some((bits, rooms(board, constraint.squares, &ranks)));
                }
                let (bits, rooms) = slot.as_mut()?;
                let later = rooms.pop()?;
                let ended = if rooms.is_empty() { *bits } else { 0 };
                step.ended |= ended;
                if highest == 1 {
                    step.flags |= *bits;
                    step.exclusive |= if constraint.has_max() { *bits } else { 0 };
                    step.required |= if min == 1 { ended } else { 0 };
                } else {
                    let shift = bits.trailing_zeros();
                    let mask = (*bits >> shift) as u64;
                    let max = if constraint.has_max() { max } else { i64::MAX };
                    step.counters.push(Counter { shift, mask, min, max, later });
                }
            }
            in_use &= !step.ended;
            width += in_use.count_ones() as usize;
            steps.push(step);
        }
        let mut steps = steps.into_iter();
        let orbits = orbits.iter().map(|orbit| steps.by_ref().take(orbit.len()).collect());
        Some(Self { orbits: orbits.collect(), width })
    }
}

/// The lowest run of so many bits that are not `in_use`.
fn first_fit(in_use: u128, bits: u32) -> Option<u128> {
    (0..=128 - bits).map(|shift| ((1 << bits) - 1) << shift).find(|run| run & in_use == 0)
}

/// For each of `squares`, from the one of highest rank down, the most queens that fit on those that
/// rank higher. No family takes more than the limits of its parts that have such a square.
fn rooms(board: &Constraints, squares: &[u32], ranks: &[u32]) -> Vec<i64> {
    let kinds = board.groups().kinds();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut totals = kinds.with_limits().map(|_| 0).collect_vec();
    let backwards =
        squares.iter().map(|&square| (!ranks[square as usize], square)).sorted_unstable();
    let room_after = |(_, square): (u32, u32)| {
        let room = totals.iter().copied().min().unwrap_or(0);
        for (position, (family, limit)) in kinds.with_limits().enumerate() {
            if seen.insert((position, kinds.key(family, board.squares()[square as usize]))) {
                totals[position] += limit as i64;
            }
        }
        room
    };
    backwards.map(room_after).collect()
}
