//! The Rust client. Each method makes a request of its [`Options`], and gives that request's
//! result.

use std::io::Write;
use std::ops::ControlFlow;

use super::encode::Notation;
use super::engine::Job;
use super::options::Options;
use crate::board::{Placement, Problem, Square};
use crate::error::Result;
use crate::mark::{self, Judge, VariableMap};
use crate::result::{
    Audit, Claim, Count, Finding, Hint, Judgement, Maximum, Mending, Minimum, Outcome, Report,
    Verdict,
};
use crate::sat::Encoding;
use crate::setting::Setting;
use crate::share::{Shard, ShardResult};
use crate::text::Input;

/// A problem and its options. Each method does one job, and reports on it.
///
/// All of them fail for options that do not go together, and for a problem past the chosen
/// engine's limits.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    problem: &'a Problem,
    options: &'a Options,
}

impl<'a> Run<'a> {
    /// The clock starts with each job.
    pub fn new(problem: &'a Problem, options: &'a Options) -> Self {
        Self { problem, options }
    }

    /// Adds the queens that the problem asks for.
    pub fn solve(self) -> Result<Report<Outcome>> {
        let request = self.options.to_solve(Job::Solve, None)?;
        let (setup, wishes) = request.resolve(&self.options.caller)?;
        setup.solve(self.problem, wishes)
    }

    /// Adds as many queens as fit, whatever number the problem asks for. The answer is
    /// [`Verdict::Impossible`] if no number of queens meets the side constraints, and
    /// [`Verdict::Unknown`] if the run was stopped before any did.
    pub fn maximize(self) -> Result<Report<Verdict<Maximum>>> {
        let request = self.options.to_solve(Job::Maximize, None)?;
        let (setup, wishes) = request.resolve(&self.options.caller)?;
        setup.maximize(self.problem, wishes)
    }

    /// Like [`Self::maximize`], for as few queens as will do.
    ///
    /// ```
    /// use queensat::sat::Verdict;
    /// use queensat::{Options, Problem, Run};
    ///
    /// let problem = Problem::builder(8).dominate(true).may_attack(true).build()?;
    /// let report = Run::new(&problem, &Options::default()).minimize()?;
    /// let Verdict::Solved(minimum) = report.answer else { panic!() };
    /// assert_eq!((minimum.at_least, minimum.is_proven()), (5, true));
    /// # Ok::<(), queensat::Error>(())
    /// ```
    pub fn minimize(self) -> Result<Report<Verdict<Minimum>>> {
        let request = self.options.to_solve(Job::Minimize, None)?;
        let (setup, wishes) = request.resolve(&self.options.caller)?;
        setup.minimize(self.problem, wishes)
    }

    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn list(
        self,
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.options.to_list(None)?.run(self.problem, &self.options.caller, &mut visit)
    }

    /// Like [`Self::list`], for one share of the solutions. Together the shares have each once.
    pub fn list_shard(
        self,
        shard: Shard,
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.options.to_list(Some(shard))?.run(self.problem, &self.options.caller, &mut visit)
    }

    /// Counts the solutions.
    pub fn count(self) -> Result<Report<Count>> {
        let (setup, selection) = self.options.to_count(None)?.resolve(&self.options.caller)?;
        setup.count(self.problem, selection)
    }

    /// Does one share of [`Job::Solve`] or [`Job::Count`], for [`merge`](crate::merge).
    pub fn shard(self, job: Job, shard: Shard) -> Result<Report<ShardResult>> {
        let caller = &self.options.caller;
        match job {
            Job::Solve => {
                let request = self.options.to_solve(job, Some(shard))?;
                request.resolve(caller)?.0.solve_shard(self.problem, shard)
            }
            Job::Count => {
                let (setup, selection) = self.options.to_count(Some(shard))?.resolve(caller)?;
                setup.count_shard(self.problem, selection, shard)
            }
            _ => Err(caller.naming.refuse(
                Setting::Shard,
                "applies only to solve and count, as a list has `Run::list_shard`",
            )),
        }
    }

    /// Says which squares are in every solution and which in none, and gives steps by which to
    /// deduce that.
    ///
    /// `played` are a player's queens, which count towards those to add. A problem that was read
    /// from a picture also has the queens and the crosses of that picture. If the queens are part of no
    /// solution, the hint says which to take back. If the problem has no solution even without
    /// them, that list may name fixed queens too.
    pub fn hint(self, played: &[Square]) -> Result<Report<Hint>> {
        self.options.to_hint(false)?.run(self.problem, played, &self.options.caller)
    }

    /// Like [`Self::hint`], but it gives nothing away beyond one step, and so has no `forced` and
    /// no `dead` squares.
    ///
    /// If the position cannot be completed, the step says why: its `dead` square has a queen to
    /// take back, or its square for a queen is blocked.
    pub fn next_step(self, played: &[Square]) -> Result<Report<Hint>> {
        self.options.to_hint(true)?.run(self.problem, played, &self.options.caller)
    }

    /// Moves few squares of a region puzzle across its borders, until it has exactly one solution.
    /// No region is split into more pieces than it had.
    pub fn mend(self) -> Result<Report<Mending>> {
        self.options.to_mend()?.run(self.problem, &self.options.caller)
    }
}

/// Each of these fails with [`Error::Io`](crate::Error::Io) if writing fails, or if it is not done
/// in time.
impl Run<'_> {
    /// The formula that [`Self::encode`] writes, to add clauses to or to hand to a back end.
    pub fn encoding(self) -> Result<Encoding> {
        self.options.to_encode()?.encoding(self.problem, &self.options.caller)
    }

    /// Writes the exact formula as DIMACS, with the comments that a [`Dump`](crate::sat::Dump)
    /// reads.
    pub fn encode(self, mut out: impl Write) -> Result<Report<()>> {
        self.write(Notation::Dimacs, &mut out)
    }

    /// Writes the same clauses for people to read, with a name for each variable, as in
    /// `not q(0,0) or not q(0,1)`.
    pub fn encode_text(self, mut out: impl Write) -> Result<Report<()>> {
        self.write(Notation::Text, &mut out)
    }

    /// Writes the exact problem as OPB, for pseudo-Boolean solvers and for VeriPB, with the
    /// comments that a [`Dump`](crate::sat::Dump) reads. Its variables are the free squares in
    /// reading order.
    pub fn encode_opb(self, mut out: impl Write) -> Result<Report<()>> {
        self.write(Notation::Opb, &mut out)
    }

    fn write(self, notation: Notation, out: &mut dyn Write) -> Result<Report<()>> {
        self.options.to_encode()?.write(self.problem, notation, &self.options.caller, out)
    }
}

/// These judge other people's work. A judgement that runs out of time
/// [is unknown](Judgement::is_unknown).
impl Run<'_> {
    /// Judges all that a claim says. A denial, a count, a maximum or a minimum is put to the test
    /// by solving the problem. The result of maximizing or minimizing may have any number of
    /// queens.
    pub fn judge(self, claim: Claim) -> Result<Judgement> {
        Judge::new(self.problem, &self.options.to_judge(Job::Solve)?).judge(claim)
    }

    /// Judges a claim as a submission, which has no say in a number of queens that the problem
    /// gives.
    pub fn mark(self, claim: Claim) -> Result<Judgement> {
        Judge::new(self.problem, &self.options.to_judge(Job::Solve)?).mark(claim)
    }

    /// Judges whether `claims` are every solution of the problem, each once.
    pub fn mark_all(self, claims: impl IntoIterator<Item = Claim>) -> Result<Judgement> {
        Judge::new(self.problem, &self.options.to_judge(Job::List)?)
            .mark_all(&mut claims.into_iter())
    }

    /// Decides whether the DIMACS `formula` is exactly the problem. Its squares are numbered by
    /// `map`, or without one by its own `c square` comments, or else in the usual way that fits its
    /// variables.
    ///
    /// This may have to go through every solution, so give the options a time limit.
    ///
    /// ```
    /// use queensat::format::Input;
    /// use queensat::{Audit, Options, Problem, Run};
    ///
    /// // One queen on a board of two squares, but nothing says "not both".
    /// let problem = Problem::rectangle("1x2".parse()?).build()?;
    /// let formula = Input::new("mine.cnf", "p cnf 2 1\n1 2 0\n");
    /// let audit = Run::new(&problem, &Options::default()).audit(&formula, None)?;
    /// assert!(matches!(audit, Audit::TooWeak { queens, .. } if queens.len() == 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(self, formula: &Input, map: Option<&VariableMap>) -> Result<Audit> {
        Ok(self.audit_file(formula, map)?.audit)
    }

    /// Like [`Self::audit`], and also says how the file was read.
    pub fn audit_file(self, formula: &Input, map: Option<&VariableMap>) -> Result<Finding> {
        mark::audit(&self.options.to_judge(Job::Audit)?, self.problem, formula, map)
    }
}
