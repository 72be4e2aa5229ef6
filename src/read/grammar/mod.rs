//! The formats that have a grammar. Each converts its own way of counting to 0-based squares.

pub mod asp;
pub mod borders;
pub mod csv;
pub mod essence;
pub mod fen;
pub mod pat;
pub mod topcoder;
