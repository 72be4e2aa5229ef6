//! Judging answers. Queens go to the independent check; only "there is none" and "these are all"
//! need an engine.

use std::collections::HashMap;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::board::{Problem, Square};
use crate::error::{Error, Result};
use crate::result::{Claim, Content, Judgement};
use crate::strategy::{Options, Run};

/// How many missing solutions are named.
const MAX_MISSING: usize = 5;

impl Claim {
    /// Judges it on its own evidence, in linear time. The result of maximizing may have any number
    /// of queens.
    ///
    /// # Errors
    ///
    /// It is about another board, or has neither queens nor a certificate.
    pub fn judge(self, problem: &Problem) -> Result<Judgement> {
        let refuse = |message: String| Err(Error::Input(message));
        let mut judgement =
            Judgement { reading: self.reading, ..Judgement::new(problem.to_builder(), None) };
        let mut check = |problem: &Problem, added: Vec<Square>| {
            judgement.fault = problem.check(&added).err();
            judgement.added = added;
            judgement.fault.as_ref().map(ToString::to_string)
        };
        judgement.reason = match self.content {
            Content::Added(added) => check(problem, added),
            Content::Most(added) => check(&problem.adding(added.len()), added),
            Content::Board(shape, queens) if shape == problem.shape() => {
                check(problem, problem.without_fixed(queens))
            }
            Content::Board(shape, _) => {
                return refuse(format!(
                    "the answer's board is {shape}, and the problem's {}",
                    problem.shape()
                ));
            }
            Content::Wrong(reason) => Some(reason),
            Content::Impossible(Some(certificate)) => {
                judgement.merit =
                    Some("the certificate proves that the problem is impossible".to_owned());
                certificate.refutes(problem).err().map(|flaw| flaw.to_string())
            }
            Content::Impossible(None) | Content::Nothing => {
                let holds = "the answer holds neither queens nor a certificate";
                return refuse(format!("{holds}, so there is nothing to check"));
            }
        };
        Ok(judgement)
    }

    /// Judges it as a submission, which has no say in the number of queens. A bare "impossible" is
    /// put to the test by solving the problem.
    pub fn mark(self, problem: &Problem) -> Result<Judgement> {
        match self.content {
            Content::Most(added) => Self::from(Content::Added(added)).judge(problem),
            Content::Impossible(None) => Self::mark_all(Vec::new(), problem),
            _ => self.judge(problem),
        }
    }

    /// Judges whether `claims` are every solution of `problem`, each once.
    pub fn mark_all(mut claims: Vec<Self>, problem: &Problem) -> Result<Judgement> {
        // Nothing in a list of squares shows that each is an answer by itself.
        if let ([Self { content: Content::Board(_, queens), reading: Some(_) }], 1) =
            (&claims[..], problem.to_add())
        {
            let added = problem.without_fixed(queens.clone());
            claims = added.into_iter().map(|queen| Content::Added(vec![queen]).into()).collect();
        }
        let show = |queens: &[Square]| format!("[{}]", queens.iter().join(" "));
        let (mut given, mut objections) = (HashMap::new(), Vec::new());
        claims.retain(|claim| claim.content != Content::Impossible(None));
        for (number, claim) in (1_usize..).zip(claims) {
            let mut judgement = claim.mark(problem)?;
            if let Some(reason) = &mut judgement.reason {
                *reason = format!("answer {number}: {reason}");
                return Ok(judgement);
            }
            judgement.added.sort_unstable();
            if judgement.merit.is_none()
                && let Some(first) = given.insert(judgement.added.clone(), number)
            {
                objections.push(format!(
                    "answer {number} repeats answer {first}, {}",
                    show(&judgement.added)
                ));
            }
        }
        let repeats = objections.len();
        objections.truncate(MAX_MISSING);
        objections.extend((repeats > MAX_MISSING).then(|| format!("{repeats} repeats in all")));
        let mut missing = Vec::new();
        let options = Options::default().jobs(1).limit((given.len() + MAX_MISSING + 1) as u128);
        Run::new(problem, &options).list(|added| {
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
        Ok(Judgement { reason, merit: Some(merit), ..Judgement::new(problem.to_builder(), None) })
    }
}
