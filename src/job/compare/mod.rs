//! Races engines, encodings and SAT solvers on the same problem.
//!
//! ```
//! use queensat::compare::{Entrant, Lineup};
//! use queensat::{AtMostOne, Engine, Job, Options, Problem};
//!
//! let mut lineup = Lineup::default();
//! lineup.engines = vec![Entrant::Engine(Engine::Sat)];
//! lineup.amo = vec![AtMostOne::Pairwise, AtMostOne::Binary];
//! let (problem, mut sizes) = (Problem::builder(8).build()?, Vec::new());
//! for contestant in lineup.contestants(&Options::default(), Job::Solve)? {
//!     sizes.push((contestant.measure(&problem, None, 1).formula.unwrap().clauses, contestant.name));
//! }
//! assert_eq!(sizes[0], (744, "sat/pairwise".to_owned()));
//! # Ok::<(), queensat::Error>(())
//! ```

#[cfg(feature = "cli")]
mod by;
mod lineup;
mod measurement;
#[cfg(feature = "cli")]
mod race;
mod row;
#[cfg(feature = "cli")]
mod summary;

pub use lineup::{Contestant, Entrant, Lineup};
pub use measurement::{Measurement, RunStatus, disagreement};
pub use row::Row;
#[cfg(feature = "cli")]
pub(crate) use {
    by::By,
    race::{CompareRequest, Event, Heat},
    summary::{Group, Summary},
};
