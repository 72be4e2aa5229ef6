//! The types that a run returns: the answer to each job, and the [`Report`] that carries it with
//! its evidence and statistics.

mod audit;
mod effort;
mod hint;
mod judgement;
mod mending;
mod outcome;
mod report;
mod size;

pub use audit::{Audit, Finding};
pub use effort::Effort;
pub use hint::{Difficulty, Hint, Step};
pub(crate) use hint::{Grading, Named, Shown};
pub(crate) use judgement::{Bounds, Content, Medium};
pub use judgement::{Claim, Judgement};
pub use mending::{Mending, Move};
pub use outcome::{Count, Maximum, Minimum, Outcome, Verdict};
pub use report::{Explanation, Method, Progress, Report, Stage};
pub use size::Size;
