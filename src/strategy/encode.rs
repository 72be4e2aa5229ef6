//! Giving out the formula of a problem, instead of solving it.

use std::io::{BufWriter, Write};

use super::options::{Job, Options};
use super::refusals::Notation;
use super::run::Run;
use crate::context::Credited;
use crate::error::{Attempt, Halt, Result};
use crate::model::Model;
use crate::proof::Opb;
use crate::result::{Method, Report};
use crate::runtime::Stop;
use crate::sat::{Encoding, dump};

/// Each of these fails with [`Error::Io`](crate::Error::Io) if writing fails, or if it is not done in time.
impl Run<'_> {
    /// The formula that [`Self::encode`] writes, to add clauses to or to hand to a back end.
    pub fn encoding(self) -> Result<Encoding> {
        Ok(self.formula(Notation::Clauses, |model, stop| self.encoded(model, stop))?.answer)
    }

    /// Writes the exact formula as DIMACS, with the comments that a [`Dump`](crate::sat::Dump) reads.
    pub fn encode(self, out: impl Write) -> Result<Report<()>> {
        let Options { ind, annotate, .. } = *self.options;
        self.write(Notation::Dimacs, out, |model, stop, out| {
            Ok(dump::write(out, self.problem, &self.encoded(model, stop)?, ind, annotate, stop)?)
        })
    }

    /// Writes the same clauses for people to read, with a name for each variable, as in
    /// `not q(0,0) or not q(0,1)`.
    pub fn encode_text(self, out: impl Write) -> Result<Report<()>> {
        self.write(Notation::Clauses, out, |model, stop, out| {
            Ok(self.encoded(model, stop)?.write_text(out, stop)?)
        })
    }

    /// Writes the exact problem as OPB, for pseudo-Boolean solvers and for VeriPB, with the comments that a
    /// [`Dump`](crate::sat::Dump) reads. Its variables are the free squares in reading order.
    pub fn encode_opb(self, out: impl Write) -> Result<Report<()>> {
        self.write(Notation::Opb, out, |model, stop, out| {
            Ok(dump::write_opb(
                out,
                self.problem,
                &Opb::new(model, stop)?,
                self.options.pb24,
                stop,
            )?)
        })
    }

    fn encoded(self, model: &Model, stop: &Stop) -> Attempt<Encoding> {
        Ok(Encoding::of(model.constraints(stop)?, self.options.style(model, stop)?)?)
    }

    fn write<W: Write>(
        self,
        notation: Notation,
        out: W,
        write: impl FnOnce(&Model, &Stop, &mut BufWriter<W>) -> Attempt<()>,
    ) -> Result<Report<()>> {
        self.formula(notation, |model, stop| {
            let mut out = BufWriter::new(out);
            write(model, stop, &mut out)?;
            Ok(out.flush()?)
        })
    }

    fn formula<T>(
        self,
        notation: Notation,
        make: impl FnOnce(&Model, &Stop) -> Attempt<T>,
    ) -> Result<Report<T>> {
        self.options.check_notation(notation)?;
        self.report(Job::Encode, None, |solver, model| {
            let answer = make(model, solver.cx.stop).map_err(Halt::into_error)?;
            Ok(Credited { answer, method: Method::Sat })
        })
    }
}
