//! Work that is shared: among threads, among machines, and between a run and a later one.
//!
//! An engine divides its work into a numbered list of tasks, describes that division to its
//! [`Share`], and takes a [`TaskQueue`] from it. That is all it needs to get threads, shards and
//! checkpoints.
//!
//! Two runs fit together only if they have one identity: the same problem, the same division and
//! the same solver. [`merge()`] and [`Checkpoint`] both hold runs to it. Users keep the files of
//! both, so see docs/counting.md before changing how an engine divides its work.

mod checkpoint;
mod division;
mod merge;
mod result;
mod shard;
mod tasks;

pub(crate) use checkpoint::{Checkpoint, CheckpointFile};
pub(crate) use division::{CHECKPOINT_TASKS, Division, Share};
pub use merge::{Merged, merge};
pub use result::ShardResult;
pub(crate) use result::{Partial, Tally};
pub use shard::Shard;
pub(crate) use tasks::{Sink, TaskQueue};
