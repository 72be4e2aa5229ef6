//! A request for each job. All that a client can do, it does by filling one in and showing its
//! result.
//!
//! A request has a field for each option that its job can use, and no other. That field is the
//! command's flag, with its comment as the help, and it is Python's keyword. The Rust client is
//! [`Run`], which makes a request of its [`Options`].
//!
//! A request refuses the options that do not go together, and resolves the rest into a
//! [`Setup`](crate::solver::Setup).
//!
//! A struct that is flattened into the flags of a command has a plain comment and no doc comment,
//! as clap would show that in place of the command's own description.

mod answer;
pub mod compare;
mod encode;
mod engine;
mod enumerate;
#[cfg(feature = "cli")]
mod generate;
mod hint;
#[cfg(feature = "cli")]
mod mark;
mod mend;
mod options;
#[cfg(feature = "cli")]
mod production;
#[cfg(feature = "cli")]
pub(crate) mod range;
#[cfg(feature = "cli")]
mod reading;
mod run;
mod solve;
#[cfg(feature = "web")]
pub(crate) mod trace;

pub use engine::Job;
pub use options::Options;
pub use run::Run;
#[cfg(feature = "cli")]
pub(crate) use {
    crate::solver::Caller,
    answer::Answer,
    encode::{EncodeRequest, Notation},
    enumerate::{CountRequest, ListRequest},
    generate::{GenerateRequest, KindName},
    hint::HintRequest,
    mark::{AuditRequest, VerifyRequest},
    mend::MendRequest,
    reading::Reading,
    solve::{SolveRequest, has_other_solutions},
};
