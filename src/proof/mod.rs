//! Evidence for outside checkers: a problem as OPB with a refutation of that file for VeriPB, and a
//! folder with a DRAT proof for each cube.

mod folder;
mod opb;
pub(crate) mod polya;
mod veripb;

pub(crate) use folder::{Folder, Part};
pub(crate) use opb::Opb;
pub(crate) use veripb::Veripb;
