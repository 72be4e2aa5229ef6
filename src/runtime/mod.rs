//! Time limits, threads, processes, files and vector instructions. Nothing here knows about queens.

mod atomic_file;
mod bits;
mod budget;
pub(crate) mod process;
mod set;
#[allow(clippy::needless_range_loop, reason = "see its notes")]
pub(crate) mod simd;
mod stop;
pub(crate) use set::Set;
mod threads;

pub use atomic_file::AtomicFile;
pub(crate) use atomic_file::names_folder;
pub(crate) use bits::{ones, wide_ones};
pub(crate) use budget::Budget;
pub use stop::Stop;
pub(crate) use stop::Stopped;
pub(crate) use threads::{cores, on_threads, stream_from_threads};
