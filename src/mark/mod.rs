//! Judges other people's answers, models and formulas.
//!
//! An answer goes through [`read`], which turns its text into claims, and then [`judge`], which
//! puts each claim to the test. A [`Marker`] does both for whole files, and a [`Roll`] says which
//! problem a file is for.

mod audit;
mod dump;
mod judge;
mod marker;
pub mod numbering;
mod read;
mod roll;

pub(crate) use audit::audit;
pub use dump::Dump;
pub(crate) use judge::Judge;
pub use marker::Marker;
pub use numbering::VariableMap;
pub use roll::Roll;
