//! Judges other people's answers, models and formulas.

mod audit;
mod judge;
