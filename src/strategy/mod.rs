//! All policy: which engines run, in what order and for how long. Answers leave through [`Run`],
//! which gives each placement the independent check.

mod auto;
mod checkpoint;
mod classes;
mod enumerate;
mod explain;
mod first;
mod max;
mod narrow;
mod options;
mod prove;
mod repair;
mod run;
mod shard;

pub use options::{Engine, Options};
pub use run::Run;
