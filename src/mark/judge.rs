//! Puts claims to the test. Queens go to the independent check. Only a denial, a maximum or a
//! minimum, a count and "these are all" need an engine.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Certificate, Fault, Flaw, Problem, Square};
use crate::error::Result;
use crate::read::{Draft, Entry, InputFormat};
use crate::result::{Bounds, Claim, Content, Count, Judgement, Outcome, Verdict};
use crate::solver::{Selection, Setup, Wishes};
use crate::text::counted;

/// How many missing solutions are named, and how many repeats.
const MAX_NAMED: usize = 5;

/// Judges claims about one problem, within the time limit of a setup.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    problem: &'a Problem,
    setup: &'a Setup,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, setup: &'a Setup) -> Self {
        Self { problem, setup }
    }

    /// Like [`Self::mark`], but the result of maximizing or minimizing may have any number of
    /// queens.
    pub fn judge(self, claim: Claim) -> Result<Judgement> {
        let own = claim.added(self.problem).filter(|_| claim.bounds != Bounds::default());
        let problem = own.map_or(self.problem.clone(), |added| self.problem.adding(added.len()));
        Judge::new(&problem, self.setup).mark(claim)
    }

    /// Judges all that `claim` says.
    pub fn mark(self, claim: Claim) -> Result<Judgement> {
        let problem = self.problem;
        let bounds = claim.bounds;
        let blank = Judgement::valid(problem.setup());
        let judgement = match claim.content {
            Content::Added(added) => self.placement(added, bounds)?,
            Content::Board(shape, queens) if shape == problem.shape() => {
                self.placement(problem.without_fixed(queens), bounds)?
            }
            Content::Board(shape, _) => blank.invalid(format!(
                "the answer's board is {shape}, and the problem's {}",
                problem.shape()
            )),
            Content::Wrong(reason) => blank.invalid(reason),
            Content::Unreadable(reason) => Judgement::unreadable(reason).of_problem(problem),
            Content::Impossible(Some(certificate)) => self.certificate(&certificate),
            Content::Impossible(None) => self.denial()?,
        };
        let judgement = match claim.solutions.filter(|_| judgement.reason().is_none()) {
            Some(stated) => self.solutions(&stated, judgement)?,
            None => judgement,
        };
        let is_named = judgement.reason().is_some() || claim.is_reading_unusual;
        Ok(Judgement { reading: claim.reading.filter(|_| is_named), ..judgement })
    }

    fn placement(self, added: Vec<Square>, bounds: Bounds) -> Result<Judgement> {
        // A proven extreme answers a problem that does not say how many queens it wants, or wants
        // too many.
        let problem = self.problem;
        let count = added.len();
        let is_free = problem.to_add() == problem.to_fill() && bounds != Bounds::default();
        let is_short = bounds.at_most.is_some_and(|most| most == count && most < problem.to_add());
        let is_extreme =
            is_short || is_free && [bounds.at_most, bounds.at_least].contains(&Some(count));
        let wanted = if problem.is_open_ended() || is_extreme { count } else { problem.to_add() };
        let fault = problem.adding(wanted).check(&added).err();
        let judgement = Judgement { added, ..Judgement::new(problem.setup(), fault) };
        if judgement.reason().is_some() || bounds == Bounds::default() {
            return Ok(judgement);
        }

        let piece = problem.board().piece();
        let mut confirmed = Vec::new();
        if let Some(most) = bounds.at_most {
            let Verdict::Solved(best) = self.setup.maximize(problem, Wishes::default())?.answer
            else {
                return Ok(judgement.unknown());
            };
            let found = best.placement.squares().len().max(count);
            if found > most {
                return Ok(judgement.invalid(format!(
                    "the answer says that at most {most} can be added, and {found} can"
                )));
            }
            confirmed.push(
                (best.at_most <= most)
                    .then(|| format!("at most {} can be added", counted(most, piece))),
            );
        }
        if let Some(least) = bounds.at_least {
            let Verdict::Solved(best) = self.setup.minimize(problem, Wishes::default())?.answer
            else {
                return Ok(judgement.unknown());
            };
            let found = best.placement.squares().len().min(count);
            if found < least {
                return Ok(judgement.invalid(format!(
                    "the answer says that it takes at least {least}, and {found} will do"
                )));
            }
            confirmed.push(
                (best.at_least >= least)
                    .then(|| format!("it takes at least {}", counted(least, piece))),
            );
        }
        Ok(match confirmed.into_iter().collect::<Option<Vec<_>>>() {
            Some(confirmed) => Judgement { bounds: Some(confirmed.join(" and ")), ..judgement },
            None => judgement.unknown(),
        })
    }

    /// Holds a valid `judgement` to the number of solutions that its answer has `stated`.
    fn solutions(self, stated: &RangeInclusive<u64>, judgement: Judgement) -> Result<Judgement> {
        let is_open = self.problem.is_open_ended() && judgement.merit.is_none();
        let add = if is_open { judgement.added.len() } else { self.problem.to_add() };
        let said = u128::from(*stated.start());
        let truth =
            match self.setup.count(&self.problem.adding(add), Selection::up_to(said + 1))?.answer {
                Count::Complete(count) if count == said => return Ok(judgement),
                Count::Complete(count) if count < said => count.to_string(),
                Count::Unknown(_) => return Ok(judgement.unknown()),
                _ if stated.end() > stated.start() => return Ok(judgement),
                _ => "more".to_owned(),
            };
        Ok(judgement.invalid(format!(
            "the answer gives the number of solutions as {said}, and it is {truth}"
        )))
    }

    fn certificate(self, certificate: &Certificate) -> Judgement {
        let judgement = Judgement::valid(self.problem.setup());
        match certificate.refutes(self.problem, &self.setup.start_clock()) {
            Ok(()) => judgement.with_merit("the certificate proves that the problem is impossible"),
            Err(Flaw::Stopped(_)) => judgement.unknown(),
            Err(flaw) => judgement.invalid(flaw.to_string()),
        }
    }

    fn denial(self) -> Result<Judgement> {
        let judgement = Judgement::valid(self.problem.setup());
        Ok(match self.setup.solve(self.problem, Wishes::default())?.answer {
            Outcome::Impossible => judgement.with_merit("there is no solution"),
            Outcome::Unknown => judgement.unknown(),
            Outcome::Solved(added) => judgement.invalid(format!(
                "the answer says that there is no solution; missing: {}",
                show(added.squares())
            )),
        })
    }

    /// Judges whether `claims` are every solution, each once.
    pub fn mark_all(self, claims: &mut dyn Iterator<Item = Claim>) -> Result<Judgement> {
        let problem = self.problem;
        let setup = self.setup.with_one_clock();
        let mut given = HashMap::new();
        let mut objections = Vec::new();
        let mut repeats = 0;
        for (number, claim) in (1_usize..).zip(claims.flat_map(|claim| one_by_one(claim, problem)))
        {
            let medium = claim.medium;
            let mut judgement = Judge::new(problem, &setup).mark(claim)?;
            if let Some(reason) = &mut judgement.reason {
                *reason = format!("answer {number}: {reason}");
                return Ok(judgement);
            }
            judgement.added.sort_unstable();
            if judgement.merit.is_some() {
                continue;
            }

            // A solution that is both listed and drawn is there once.
            let firsts: &mut [Option<NonZeroUsize>; 4] =
                given.entry(judgement.added.clone()).or_default();
            let first = firsts[medium as usize];
            firsts[medium as usize] = first.or(NonZeroUsize::new(number));
            if let Some(first) = first {
                repeats += 1;
                let objection = || {
                    format!("answer {number} repeats answer {first}, {}", show(&judgement.added))
                };
                objections.extend((repeats <= MAX_NAMED).then(objection));
            }
        }
        objections.extend((repeats > MAX_NAMED).then(|| format!("{repeats} repeats in all")));

        let mut missing = Vec::new();
        let enough = Selection::up_to((given.len() + MAX_NAMED + 1) as u128);
        let listed = Setup { jobs: Some(1), ..setup }.list(problem, enough, &mut |added| {
            missing.extend((!given.contains_key(added.squares())).then(|| show(added.squares())));
            ControlFlow::Continue(())
        })?;
        if !missing.is_empty() {
            let more = if missing.len() > MAX_NAMED { " and more" } else { "" };
            objections
                .push(format!("missing: {}{more}", missing.iter().take(MAX_NAMED).join(", ")));
        }

        let judgement = Judgement::valid(problem.setup());
        Ok(match (listed.answer, given.len()) {
            _ if !objections.is_empty() => judgement.invalid(objections.join("; ")),
            (Count::Unknown(_), _) => judgement.unknown(),
            (_, 0) => judgement.with_merit("there is no solution"),
            (_, count) => {
                judgement.with_merit(format!("every solution is there once, {count} in all"))
            }
        })
    }
}

/// Where one queen is to be added, a list of squares is a list of answers, and not one board.
fn one_by_one(claim: Claim, problem: &Problem) -> Vec<Claim> {
    match claim.added(problem).filter(|_| problem.to_add() == 1 && claim.reading.is_some()) {
        Some(added) if added.len() > 1 => {
            added.into_iter().map(|queen| Content::Added(vec![queen]).into()).collect()
        }
        _ => vec![claim],
    }
}

/// A placement in a message. Of a large one, it has only the first squares.
fn show(queens: &[Square]) -> String {
    const MAX_SHOWN: usize = 100;
    let more = if queens.len() > MAX_SHOWN { " ..." } else { "" };
    format!("[{}{more}]", queens.iter().take(MAX_SHOWN).join(" "))
}

impl Draft<'_> {
    /// Judges the queens on the board, or in its picture. A broken rule or side constraint gives a verdict of invalid,
    /// but a square that is off the board or is given twice is an error.
    pub fn judge(mut self) -> Result<Judgement> {
        // A picture does not say how many stars it is for, and its game may be right for more.
        if self.is_from_picture() && self.entry.validate().is_ok() {
            self.clone().build()?;
        }
        let draft = &mut self.entry.draft;
        let marks = std::mem::take(&mut draft.board.marks);
        let new = marks.queens.iter().filter(|queen| !draft.queens.contains(queen));
        draft.queens = draft.queens.iter().chain(new).copied().collect();

        let board = &self.entry.draft;
        let fault = match self.entry.validate() {
            Ok(()) if board.constraints.is_empty() && !board.board.dominates() => None,
            Ok(()) => board.clone().into_problem().meets_constraints(&[]).err(),
            Err((
                _,
                fault @ (Fault::Blocked { .. } | Fault::Excluded { .. } | Fault::Stars { .. }),
            )) => Some(fault),
            Err((_, fault)) if fault.clash().is_some() => Some(fault),
            Err((offset, fault)) => return Err(self.fault(offset, fault)),
        };
        self.check_meaning()?;
        self.check_queens()?;
        marks.check().map_err(|message| self.error(0, message))?;
        let is_pat_case = self.format() == Some(InputFormat::Pat);
        let Entry { reading, draft, .. } = self.entry;
        let reading = reading.filter(|_| fault.is_some());
        Ok(Judgement { is_pat_case, reading, ..Judgement::new(Arc::new(draft), fault) })
    }
}
