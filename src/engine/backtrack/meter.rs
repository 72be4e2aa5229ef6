//! Keeping the backtracker to its limits, at almost no cost for each node.

use std::ops::ControlFlow;

use crate::context::Flow;
use crate::runtime::{Budget, Stop, Stopped};

/// The cost of placing one queen.
pub const NODE: Budget = Budget::nanoseconds(10);

/// Counts nodes, and looks at the clock and the budget now and then.
pub struct Meter<'a> {
    pub nodes: u64,
    /// A look is due whenever these low bits of `nodes` are all 0.
    low_bits: u64,
    max_nodes: u64,
    stop: &'a Stop,
}

impl<'a> Meter<'a> {
    /// A node, and the visit that may follow it, take time linear in the `side` of the board. So
    /// the meter looks more often on a larger one.
    pub fn new(side: usize, budget: Budget, stop: &'a Stop) -> Self {
        Self { nodes: 0, low_bits: 0xffff >> side.ilog2(), max_nodes: budget.steps(NODE), stop }
    }

    #[inline]
    pub fn tick(&mut self) -> Flow {
        self.nodes += 1;
        if self.nodes & self.low_bits == 0 && (self.nodes >= self.max_nodes || self.stop.is_due()) {
            return ControlFlow::Break(Err(Stopped));
        }
        ControlFlow::Continue(())
    }
}
