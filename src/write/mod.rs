//! Writes problems and results.
//!
//! The [`Writer`] makes an [`Item`] of each thing that it is given, and hands that to the writer of
//! the chosen [`Format`]. Those are in [`formats`], one to a file. The rest of this folder is what
//! they are made of.

mod board;
pub mod dump;
pub mod formats;
pub mod html;
mod item;
pub mod json;
mod notation;
pub mod palette;
mod scene;
pub mod steps;
mod svg;
mod words;
mod writer;
#[cfg(any(feature = "python", feature = "web"))]
pub mod written;

pub use formats::Format;
pub(crate) use item::Item;
pub(crate) use scene::SolveView;
pub use writer::Writer;
