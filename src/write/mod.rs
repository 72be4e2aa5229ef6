//! Writes problems and results. The [`Writer`] hands each to the module of the chosen format.

mod html;
pub mod json;
mod marks;
pub mod notation;
pub mod palette;
mod scene;
mod steps;
mod svg;
mod text;
mod writer;

pub use marks::spreadsheet_text;
use scene::{Cell, Highlight, Scene};
pub use writer::{Format, Writer};
