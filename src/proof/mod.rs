//! Pseudo-Boolean evidence: a problem as OPB, and a refutation of that file for the VeriPB checker.

mod opb;
pub(crate) mod polya;
mod veripb;

pub(crate) use opb::Opb;
pub(crate) use veripb::Veripb;
