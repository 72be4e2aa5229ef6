//! Draws the summary of a comparison as SVG.

mod cactus;
mod groups;
mod page;

use std::time::Duration;

use crate::error::{Error, Result};
use crate::job::compare::Summary;

/// A cactus plot, or if the problems are in groups, a plot of those. `limit` is the time limit of
/// a run.
pub fn draw(summaries: &[Summary], limit: Option<Duration>) -> Result<String> {
    let mut svg = String::new();
    let drawn = match summaries.first().and_then(|first| first.group) {
        None => cactus::draw(&mut svg, summaries),
        Some(group) => groups::draw(&mut svg, group.by, summaries, limit),
    };
    drawn.map_err(|error| Error::Solver(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}
