//! What is known about an answer, and about the work that it took.

use std::fmt;
use std::time::Duration;

use super::size::Size;
use crate::board::{Certificate, Problem};

/// An answer, what produced it, and the evidence and statistics that go with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T> {
    /// What the job asked for.
    pub answer: T,
    /// What found the answer.
    pub method: Method,
    /// The name of the external solver, on whose word any "impossible" is taken.
    pub solver: Option<String>,
    /// For an impossible problem, if [`Options::explain`](crate::Options::explain) asked for it.
    pub explanation: Option<Explanation>,
    /// The methods that ran, in the order that they first did.
    pub stages: Vec<Stage>,
    /// Whether the time limit or a cancellation had come by the end.
    pub stopped: bool,
}

impl<T> Report<T> {
    pub(crate) fn new(answer: T, method: Method) -> Self {
        Self { answer, method, solver: None, explanation: None, stages: Vec::new(), stopped: false }
    }

    /// The method, with the name of its solver.
    pub(crate) fn engine(&self) -> String {
        let method = self.method;
        self.solver.as_ref().map_or(method.to_string(), |solver| format!("{method}:{solver}"))
    }
}

/// What really did a piece of work. It is displayed as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// varisat.
    Sat,
    /// The baseline.
    Backtrack,
    /// The search on the tightest line.
    Search,
    /// A greedy start and swaps.
    Repair,
    /// A counting argument.
    Bound,
    /// The meet-in-the-middle counter.
    Count,
    /// The count of symmetric solutions.
    Symmetric,
    /// The SAT solver of [`Options::solver`](crate::Options::solver).
    External,
    /// The solves that shrink a core.
    Explain,
    /// Branch and bound, with line weights at every node.
    Branch,
    /// The counter for boards with rows to spare.
    Sweep,
    /// The count of one queen or two, or a progression on a torus.
    Formula,
    /// The steps of a hint, which cross off squares before a search.
    Deduction,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Why a problem is impossible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// A part of the problem that is impossible by itself.
    pub core: Problem,
    /// Whether there was time to show that nothing more can be left out.
    pub minimal: bool,
    /// For the whole problem, where counting is enough.
    pub certificate: Option<Certificate>,
}

/// All the work of one method in a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// Whose work it is.
    pub method: Method,
    /// Encoding included.
    pub time: Duration,
    /// The time to build formulas and hand them over.
    pub encode_time: Duration,
    /// The largest formula that went to a solver.
    pub formula: Option<Size>,
    /// The queens that were put on the board, by choice or by force, and whether or not they stayed.
    pub nodes: Option<u64>,
}

impl Stage {
    pub(crate) fn new(method: Method) -> Self {
        let (time, encode_time) = Default::default();
        Self { method, time, encode_time, formula: None, nodes: None }
    }

    pub(crate) fn add_nodes(&mut self, nodes: u64) {
        *self.nodes.get_or_insert(0) += nodes;
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is at work.
    pub method: Method,
    /// The share of its tasks that it has finished, up to 1. `None` when it begins.
    pub share: Option<f64>,
}
