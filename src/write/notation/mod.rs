//! Boards in the notations of other programs and of contests.

pub mod asp;
pub mod essence;
pub mod fen;
pub mod grid;
pub mod leetcode;
pub mod pat;
pub mod topcoder;
pub mod url;
