//! SAT solvers. Each takes a [`Formula`](crate::cnf::Formula), and stops when told to.

pub(crate) mod embedded;
