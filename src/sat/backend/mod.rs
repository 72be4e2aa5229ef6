//! SAT solvers: varisat in this process, and any other as a program.

mod external;
mod interface;
mod proof;
pub(super) mod solver_output;
mod stoppable;
mod varisat;

pub use external::External;
pub use interface::Backend;

pub use self::varisat::Varisat;
