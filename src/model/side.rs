//! A constraint that is listed square by square.

use crate::board::Label;

/// What a side constraint, or a square that needs cover, asks of the added queens. `S` is a square,
/// or its number once the free squares have been listed.
#[derive(Clone, Debug)]
pub(crate) struct Side<S> {
    pub label: Label,
    /// Those of its squares that are free, sorted.
    pub squares: Vec<S>,
    pub min: i64,
    pub max: i64,
}
