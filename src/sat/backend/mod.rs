//! SAT solvers: varisat in this process, and any other as a program.

mod external;
mod incremental;
mod interface;
mod proof;
mod statistics;
mod stoppable;
mod varisat;

pub use external::External;
pub use incremental::Incremental;
pub use interface::Backend;
pub(crate) use proof::is_lrat;

pub use self::varisat::Varisat;
