//! The [`Report`] that comes with every answer: what found it, any explanation, and the work that
//! it took.

use std::fmt;
use std::time::Duration;

use super::effort::Effort;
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
    /// The name of the external solver, if one was used. Its "impossible" is taken on trust.
    pub solver: Option<String>,
    /// Why the problem is impossible, if it is and [`Options::explain`](crate::Options::explain)
    /// asked.
    pub explanation: Option<Explanation>,
    /// The methods that ran, in the order that they first did.
    pub stages: Vec<Stage>,
    /// The plans that the engine `auto` followed, in words, if the caller asked for them.
    pub(crate) plans: Vec<String>,
    /// Whether the time limit had passed, or the run had been cancelled, by the time that it ended.
    pub stopped: bool,
    /// The number of queens that [`Options::extreme`](crate::Options::extreme) has settled on.
    pub to_add: Option<usize>,
}

impl<T> Report<T> {
    pub(crate) fn new(answer: T, method: Method) -> Self {
        Self {
            answer,
            method,
            solver: None,
            explanation: None,
            stages: Vec::new(),
            plans: Vec::new(),
            stopped: false,
            to_add: None,
        }
    }

    /// The same report, with its answer in another form.
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Report<U> {
        let Self { answer, method, solver, explanation, stages, plans, stopped, to_add } = self;
        Report {
            answer: convert(answer),
            method,
            solver,
            explanation,
            stages,
            plans,
            stopped,
            to_add,
        }
    }

    /// The name of the method, followed by that of any external solver, as in `external:cadical`.
    pub(crate) fn engine(&self) -> String {
        let method = self.method;
        self.solver.as_ref().map_or(method.to_string(), |solver| format!("{method}:{solver}"))
    }
}

/// The algorithm that did a piece of work. One engine may use several. It is displayed as its name
/// in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The built-in SAT solver, varisat.
    Sat,
    /// Plain backtracking, the baseline for comparisons.
    Backtrack,
    /// Depth-first search that branches on the row or column with the fewest free squares.
    Search,
    /// Local search: a greedy start, and then swaps.
    Repair,
    /// A counting argument, which bounds the number of queens that fit.
    Bound,
    /// The meet-in-the-middle counter.
    Count,
    /// The count of symmetric solutions, which is needed to count classes under symmetry.
    Symmetric,
    /// The SAT solver of [`Options::solver`](crate::Options::solver).
    External,
    /// The repeated solving that shrinks an impossible problem to its core.
    Explain,
    /// Branch and bound, with line weights at every node.
    Branch,
    /// The counter for boards with rows to spare.
    Sweep,
    /// The counter that goes by dynamic programming.
    Frontier,
    /// A direct formula: for the ways to add one queen or two, or for an arithmetic progression of
    /// queens on a torus.
    Formula,
    /// The deductions that hints are made of, used to cross off squares before a search.
    Deduction,
    /// A published theorem, which the result names and which no certificate backs.
    Theorem,
    /// Local search over any constraints, with weights on those that are broken.
    Local,
    /// An argument by parity, from constraints that each ask for an exact number of queens.
    Parity,
    /// The search for dominating queens that settles their lines before their squares.
    Frames,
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
    /// Whether the core is proven minimal, so that nothing more can be left out. It is `false` if
    /// time ran out first.
    pub minimal: bool,
    /// A counting argument that refutes the whole problem, and not just the core, if one was found.
    pub certificate: Option<Certificate>,
}

/// All the work of one method in a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The method that did the work.
    pub method: Method,
    /// The total time, including `encode_time`.
    pub time: Duration,
    /// The time spent building formulas and handing them to a solver.
    pub encode_time: Duration,
    /// The size of the largest formula that went to a solver.
    pub formula: Option<Size>,
    /// Whether a solution came from a narrowed formula, which has variables for only a few of the
    /// free squares.
    pub is_narrowed: bool,
    /// What the SAT solver counted, over all the formulas.
    pub effort: Effort,
    /// The search nodes: how often a queen was put on the board, by choice or by force, whether or
    /// not it stayed. For [`Method::Frames`], any choice of a line or a square.
    pub nodes: Option<u64>,
}

impl Stage {
    pub(crate) fn new(method: Method) -> Self {
        Self {
            method,
            time: Duration::ZERO,
            encode_time: Duration::ZERO,
            formula: None,
            is_narrowed: false,
            effort: Effort::default(),
            nodes: None,
        }
    }

    pub(crate) fn add_nodes(&mut self, nodes: u64) {
        *self.nodes.get_or_insert(0) += nodes;
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The method that is at work.
    pub method: Method,
    /// The fraction of its tasks that the method has finished, up to 1. It is `None` when the
    /// method begins.
    pub share: Option<f64>,
}
