//! Counts the steps of all three stages of the search, and stops them.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::context::Flow;
use crate::runtime::{Budget, Stop, Stopped};

const STEP: Budget = Budget::nanoseconds(250);
const STEPS_BETWEEN_LOOKS: u64 = 1 << 12;

pub struct Meter<'a> {
    pub steps: Cell<u64>,
    max_steps: u64,
    stop: &'a Stop,
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a Stop, budget: Budget) -> Self {
        Self { steps: Cell::new(0), max_steps: budget.steps(STEP), stop }
    }

    #[inline(always)]
    pub fn step(&self) -> Flow {
        let steps = self.steps.get() + 1;
        self.steps.set(steps);
        if steps > self.max_steps || steps.is_multiple_of(STEPS_BETWEEN_LOOKS) && self.stop.is_due()
        {
            return ControlFlow::Break(Err(Stopped));
        }
        ControlFlow::Continue(())
    }
}
