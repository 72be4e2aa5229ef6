//! SAT solvers: varisat in this process, and any other as a program. Each takes a
//! [`Formula`](crate::cnf::Formula), and stops when told to.

pub(crate) mod embedded;
pub(crate) mod outside;
mod process;
pub(crate) mod proof;
