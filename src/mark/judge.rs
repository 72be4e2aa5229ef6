//! Judging answers. Queens go to the independent check; only "there is none" and "these are all"
//! need an engine.

use std::collections::HashMap;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::board::{Flaw, Problem, Square};
use crate::error::{Error, Result};
use crate::result::{Claim, Content, Count, Judgement};
use crate::strategy::{Options, Run};

/// How many missing solutions are named.
const MAX_MISSING: usize = 5;
const MAXIMUM: &str = "the answer also speaks of a maximum or a minimum, which was not checked";

impl Claim {
    /// Judges it on its own evidence, in linear time. The result of maximizing may have any number
    /// of queens.
    ///
    /// # Errors
    ///
    /// It is about another board, or has neither queens nor a certificate.
    pub fn judge(self, problem: &Problem) -> Result<Judgement> {
        Run::new(problem, &Options::default()).judge(self)
    }

    /// Judges it as a submission, which has no say in the number of queens. A bare "impossible" is
    /// put to the test by solving the problem.
    pub fn mark(self, problem: &Problem) -> Result<Judgement> {
        Run::new(problem, &Options::default()).mark(self)
    }

    /// Judges whether `claims` are every solution of `problem`, each once.
    pub fn mark_all(claims: Vec<Self>, problem: &Problem) -> Result<Judgement> {
        Run::new(problem, &Options::default()).mark_all(claims)
    }
}

/// The same judgements within the run's time limit. One that runs out of time [is unknown](Judgement::is_unknown).
impl Run<'_> {
    /// Like [`Claim::judge`].
    pub fn judge(self, claim: Claim) -> Result<Judgement> {
        let problem = self.problem;
        let refuse = |message: String| Err(Error::Input(message));
        let mut judgement =
            Judgement { reading: claim.reading, ..Judgement::new(problem.to_builder(), None) };
        let mut check = |problem: &Problem, added: Vec<Square>| {
            let add = if problem.is_open_ended() { added.len() } else { problem.to_add() };
            judgement.fault = problem.adding(add).check(&added).err();
            judgement.added = added;
            judgement.fault.as_ref().map(|fault| problem.board().legend.reword(fault))
        };
        judgement.reason = match claim.content {
            Content::Added(added) => check(problem, added),
            Content::Most(added) => {
                judgement.unchecked = Some(MAXIMUM);
                check(&problem.adding(added.len()), added)
            }
            Content::Board(shape, queens) if shape == problem.shape() => {
                check(problem, problem.without_fixed(queens))
            }
            Content::Board(shape, _) => {
                let own = problem.shape();
                return refuse(format!("the answer's board is {shape}, and the problem's {own}"));
            }
            Content::Wrong(reason) => Some(reason),
            Content::Impossible(Some(certificate)) => {
                judgement.merit =
                    Some("the certificate proves that the problem is impossible".to_owned());
                match certificate.refutes(problem, &self.options.start_clock()) {
                    Err(Flaw::Stopped(_)) => return Ok(judgement.unknown()),
                    checked => checked.err().map(|flaw| flaw.to_string()),
                }
            }
            content @ (Content::Impossible(None) | Content::Nothing) => {
                let holds = "the answer holds neither queens nor a certificate";
                let way = format!(
                    "; {} tests \"impossible\" by solving",
                    self.options.naming.of("Run::mark")
                );
                let way = if content == Content::Nothing { "" } else { &way };
                return refuse(format!("{holds}, so there is nothing to check{way}"));
            }
        };
        Ok(judgement)
    }

    /// Like [`Claim::mark`].
    pub fn mark(self, claim: Claim) -> Result<Judgement> {
        match claim.content {
            Content::Most(added) => Ok(Judgement {
                unchecked: Some(MAXIMUM),
                ..self.judge(Content::Added(added).into())?
            }),
            Content::Impossible(None) => {
                let mut judgement = self.mark_all(Vec::new())?;
                if let (Some(missing), false) = (&mut judgement.reason, judgement.is_unknown) {
                    missing.insert_str(0, "the answer says that there is no solution; ");
                }
                Ok(judgement)
            }
            _ => self.judge(claim),
        }
    }

    /// Like [`Claim::mark_all`].
    pub fn mark_all(self, mut claims: Vec<Claim>) -> Result<Judgement> {
        let (problem, options) =
            (self.problem, self.options.clone().within(self.options.start_clock()));
        // Where one queen is to be added, a list of squares is a list of answers, not one board.
        if let ([Claim { content: Content::Board(_, queens), reading: Some(_) }], 1) =
            (&claims[..], problem.to_add())
        {
            let added = problem.without_fixed(queens.clone());
            claims = added.into_iter().map(|queen| Content::Added(vec![queen]).into()).collect();
        }
        let show = |queens: &[Square]| format!("[{}]", queens.iter().join(" "));
        let (mut given, mut objections) = (HashMap::new(), Vec::new());
        claims.retain(|claim| claim.content != Content::Impossible(None));
        for (number, claim) in (1_usize..).zip(claims) {
            let mut judgement = Run::new(problem, &options).mark(claim)?;
            if let Some(reason) = &mut judgement.reason {
                *reason = format!("answer {number}: {reason}");
                return Ok(judgement);
            }
            judgement.added.sort_unstable();
            if judgement.merit.is_none()
                && let Some(first) = given.insert(judgement.added.clone(), number)
            {
                let queens = show(&judgement.added);
                objections.push(format!("answer {number} repeats answer {first}, {queens}"));
            }
        }
        let repeats = objections.len();
        objections.truncate(MAX_MISSING);
        objections.extend((repeats > MAX_MISSING).then(|| format!("{repeats} repeats in all")));
        let mut missing = Vec::new();
        let options = options.jobs(1).limit((given.len() + MAX_MISSING + 1) as u128);
        let listed = Run::new(problem, &options).list(|added| {
            missing.extend((!given.contains_key(added.squares())).then(|| show(added.squares())));
            ControlFlow::Continue(())
        })?;
        if !missing.is_empty() {
            let more = if missing.len() > MAX_MISSING { " and more" } else { "" };
            objections
                .push(format!("missing: {}{more}", missing.iter().take(MAX_MISSING).join(", ")));
        }
        let merit = match given.len() {
            0 => "there is no solution".to_owned(),
            count => format!("every solution is there once, {count} in all"),
        };
        let reason = (!objections.is_empty()).then(|| objections.join("; "));
        let judgement =
            Judgement { reason, merit: Some(merit), ..Judgement::new(problem.to_builder(), None) };
        let is_open = objections.is_empty() && matches!(listed.answer, Count::Unknown(_));
        Ok(if is_open { judgement.unknown() } else { judgement })
    }
}
