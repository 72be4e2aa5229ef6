//! Shows that a position has no solution, by steps that hold on the board as it stands.
//!
//! It makes easiest steps until some groups have too little room. Most of those steps have nothing
//! to do with that, so each is then left out in turn, and stays out if the others still lead there.

use itertools::Itertools;

use super::deducer::{Cause, Deducer, Deduction};
use super::layout::State;
use crate::runtime::Stop;

pub struct Refutation<const WORDS: usize> {
    /// Each step, with the state in which it is made.
    pub steps: Vec<(State<WORDS>, Deduction<WORDS>)>,
    /// The state after them, and what is wrong with it.
    pub end: State<WORDS>,
    pub cause: Cause,
}

impl<const WORDS: usize> Refutation<WORDS> {
    /// `None` if deduction comes to no contradiction from `start`, or is stopped.
    pub fn find(deducer: &Deducer<WORDS>, start: State<WORDS>, stop: &Stop) -> Option<Self> {
        let mut state = start;
        let mut steps = Vec::new();
        let cause = loop {
            if let Some(cause) = short_group(deducer, &state) {
                break cause;
            }
            let forced = deducer.open(state).find_map(|group| deducer.room(&state, group).ok()?);
            if let Some(cause) = forced.is_none().then(|| crowded(deducer, &state)).flatten() {
                break cause;
            }
            let step = forced.or_else(|| Some(deducer.easiest(state, stop)?.0))?;
            let before = state;
            deducer.apply(&mut state, &step);
            steps.push((before, step));
            stop.check().ok()?;
        };

        let mut best = Self { steps, end: state, cause };
        for left_out in (0..best.steps.len()).rev().take_while(|_| !stop.is_due()) {
            let Some(&(from, _)) = best.steps.get(left_out) else { continue };
            if let Some(mut rest) = best.replay(deducer, from, left_out + 1) {
                rest.steps.splice(..0, best.steps.drain(..left_out));
                best = rest;
            }
        }
        Some(best)
    }

    /// Makes the steps again from the one at `first`, starting in another state. Those that do not
    /// hold there are left out. `None` if the others come to no contradiction of the same kind.
    pub fn replay(
        &self,
        deducer: &Deducer<WORDS>,
        mut state: State<WORDS>,
        first: usize,
    ) -> Option<Self> {
        let mut steps = Vec::new();
        for (_, old) in &self.steps[first..] {
            if let Some(step) = again(deducer, &state, old) {
                let before = state;
                deducer.apply(&mut state, &step);
                steps.push((before, step));
            }
        }
        let is_crowded = !matches!(self.cause, Cause::Trial { .. });
        let cause = short_group(deducer, &state);
        let cause = cause.or_else(|| is_crowded.then(|| crowded(deducer, &state))?)?;
        Some(Self { steps, end: state, cause })
    }

    /// Takes the queens that are forced at the very end into the cause, as the chain of a trial.
    pub fn with_chain(mut self) -> Self {
        while let Cause::Trial { forced, .. } = &mut self.cause
            && let Some((before, step)) =
                self.steps.pop_if(|(_, step)| matches!(step.cause, Cause::Room(_)))
        {
            forced.splice(..0, step.squares.iter());
            self.end = before;
        }
        self
    }
}

/// A group with too little room, as a trial that has no chain.
fn short_group<const WORDS: usize>(
    deducer: &Deducer<WORDS>,
    state: &State<WORDS>,
) -> Option<Cause> {
    let emptied = deducer.open(*state).find(|&group| deducer.filled(*state, group).is_none())?;
    Some(Cause::Trial { forced: Vec::new(), has_wipes: false, emptied })
}

/// Several groups that have too little room between them.
fn crowded<const WORDS: usize>(deducer: &Deducer<WORDS>, state: &State<WORDS>) -> Option<Cause> {
    let of_band = |(lines, order): &([usize; 2], Vec<usize>)| {
        let blocks = deducer.cover(deducer.union(lines) & state.free, order.iter().copied());
        let blocks = blocks.map(|block| block.iter().collect()).collect_vec();
        let is_short = blocks.len() < deducer.total_need(state, lines);
        is_short.then(|| Cause::Blocks { groups: lines.to_vec(), blocks })
    };
    deducer.bands.iter().find_map(of_band).or_else(|| deducer.confined(state).err())
}

/// The step that the reason of an `old` one gives in another `state`, if it gives any.
fn again<const WORDS: usize>(
    deducer: &Deducer<WORDS>,
    state: &State<WORDS>,
    old: &Deduction<WORDS>,
) -> Option<Deduction<WORDS>> {
    let is_open = |&group: &usize| deducer.need(state, group) > 0;
    match &old.cause {
        &Cause::Room(group) => deducer.room(state, Some(group).filter(is_open)?).ok()?,
        &Cause::Wipe(group) => {
            deducer.filled(*state, Some(group).filter(is_open)?)?;
            deducer.wipe(state, group)
        }
        Cause::Blocks { groups, .. } => {
            match deducer.bands.iter().find(|band| band.0 == groups[..]) {
                Some((_, order)) => deducer.blocks(state, groups, order.iter().copied()),
                None => deducer.blocks(state, groups, deducer.union(groups).iter()),
            }
        }
        Cause::Confined(inner, outer) => {
            let [inside, outside] = [inner, outer].map(|groups| deducer.union(groups) & state.free);
            let holds = (inside - outside).is_empty()
                && inner.iter().chain(outer).all(is_open)
                && deducer.total_need(state, inner) == deducer.total_need(state, outer);
            Deduction::crossing(old.cause.clone(), outside - inside).filter(|_| holds)
        }
        &Cause::Trial { has_wipes, .. } => {
            let mut after = *state;
            deducer.place(&mut after, (old.squares & state.free).first()?);
            Deduction::crossing(deducer.contradiction(after, has_wipes)?, old.squares)
        }
    }
}
