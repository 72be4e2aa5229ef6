//! Looking for a board that a formula allows and that is no solution.
//!
//! Each rule of the problem is a *fact* that the formula should imply. To show one, a solver is
//! asked for a model that breaks it. A model is the board that was sought, and "unsatisfiable"
//! proves the fact. No solution is ever listed, and most questions are settled by unit propagation.
//!
//! Some facts hold only by counting, which is hard for a SAT solver. For example, if each row has a
//! queen and no column has two, then no row has two: that is the pigeonhole principle. So the
//! questions get a budget, which grows in rounds, and [`Search::is_settled`] does such counting
//! itself.

use std::collections::HashSet;
use std::io;

use itertools::Itertools;

use super::submission::Submission;
use crate::board::{Problem, Square};
use crate::error::{Attempt, Halt};
use crate::model::{Constraint, Constraints, Model, Open};
use crate::runtime::{Budget, Stop};
use crate::sat::cnf::{Builder, Relation};
use crate::sat::{Counter, Incremental, Lit};

/// What one question may spend in the first round. Each round has four times the last.
const FIRST_BUDGET: Budget = Budget::microseconds(20_000);
/// A bound whose sequential counter would have more variables than this gets a network, which is
/// smaller.
const MAX_REGISTERS: u64 = 1_000_000;

/// What is true of every solution, fixed queens and all. Each number is that of a family or a
/// constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fact {
    /// The fixed queens are there, and no queen is on a blocked square or an excluded diagonal.
    Setup,
    /// No group of the family has two queens.
    Unshared(usize),
    /// The groups of the family that have a queen are at least, or at most, as many as the queens
    /// of a solution.
    Occupied(usize, End),
    /// One bound of a quota, of a side constraint or of the total holds.
    Bounded(usize, End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Min,
    Max,
}

/// A board that breaks a fact, or `None` if no model does.
type Finding = Attempt<Option<Vec<Square>>>;

/// Returns a board that is wrongly allowed, or `None` if there is none. If it is stopped,
/// `established` says what is known.
pub fn search(
    submission: &Submission<'_>,
    problem: &Problem,
    stop: &Stop,
    established: &mut String,
) -> Finding {
    *established = "time ran out before anything was established".to_owned();
    // The fixed queens are counted like any others, as the formula may well allow a board without
    // them.
    let unfixed = problem.unfixed();
    let open = Open::new(&unfixed);
    let squares = submission.squares.iter().copied();
    let (usable, barred): (Vec<_>, Vec<_>) = squares.partition(|&square| open.is_free(square));
    let literals =
        |squares: &[Square]| squares.iter().flat_map(|&at| submission.literal(at)).collect_vec();
    let missing = literals(problem.queens()).into_iter().map(|queen| !queen);
    let mut search = Search {
        literals: literals(&usable),
        bad_setup: missing.chain(literals(&barred)).collect(),
        constraints: Model::new(unfixed.clone()).restricted_to(usable, stop)?,
        proven: HashSet::new(),
    };
    let finding = search.run(submission, stop);
    if !search.proven.is_empty() {
        *established = search.summary();
    }
    finding
}

struct Search {
    /// The rules of the board without its fixed queens, on the squares that have a variable and may
    /// hold a queen.
    constraints: Constraints,
    /// The formula's literal for each of those squares.
    literals: Vec<Lit>,
    /// The literals that break [`Fact::Setup`].
    bad_setup: Vec<Lit>,
    proven: HashSet<Fact>,
}

impl Search {
    fn run(&mut self, submission: &Submission<'_>, stop: &Stop) -> Finding {
        let mut budget = FIRST_BUDGET;
        let mut kept = None;
        while !self.open_facts().is_empty() {
            for fact in self.facts() {
                if self.is_settled(fact) {
                    continue;
                }
                let questions = kept.take().map_or_else(|| Questions::new(submission, stop), Ok)?;
                let mut questions = Questions { budget, ..questions };
                match self.refute(fact, &mut questions) {
                    Ok(None) => {
                        self.proven.insert(fact);
                        kept = Some(questions);
                    }
                    // varisat cannot go on once it has spent its budget, so the next fact gets a
                    // new solver.
                    Err(Halt::Stopped(_)) => stop.check()?,
                    finding => return finding,
                }
            }
            budget = budget.times(4);
        }
        Ok(None)
    }

    /// Every fact, in the order in which to try them. Those that may need counting come late.
    fn facts(&self) -> Vec<Fact> {
        let groups = self.constraints.groups();
        let spanning = 0..groups.spanning().count();
        let ends = [End::Min, End::Max];
        let unshared = (0..groups.families().len()).rev().map(Fact::Unshared);
        let occupied = spanning.flat_map(|family| ends.map(|end| Fact::Occupied(family, end)));
        let bounded = (groups.count()..=self.constraints.total())
            .flat_map(|number| ends.map(|end| Fact::Bounded(number, end)));
        [Fact::Setup].into_iter().chain(unshared).chain(occupied).chain(bounded).collect()
    }

    fn open_facts(&self) -> Vec<Fact> {
        self.facts().into_iter().filter(|&fact| !self.is_settled(fact)).collect()
    }

    /// Whether a fact has been proven, follows from those that have, or is no longer needed.
    fn is_settled(&self, fact: Fact) -> bool {
        let total = self.constraints.total();
        let groups = self.constraints.groups();
        let is_proven = |fact: Fact| self.proven.contains(&fact);
        let spanning = || 0..groups.spanning().count();
        let quotas = || self.constraints.quotas();
        // On a full board, the bounds of all the rows add up to those of the total. So do those of
        // the columns.
        let quotas_add_up = |end: End| {
            let full = quotas().filter(|(_, quota)| quota.family_room == self.constraints.add());
            let families = full.chunk_by(|(_, quota)| quota.family);
            families.into_iter().any(|(_, mut family)| {
                family.all(|(quota, _)| is_proven(Fact::Bounded(quota, end)))
            })
        };
        is_proven(fact)
            || match fact {
                Fact::Setup => false,
                // The queens are spread over as many groups as there are queens.
                Fact::Unshared(family) => {
                    is_proven(Fact::Occupied(family, End::Min))
                        && self.is_settled(Fact::Bounded(total, End::Max))
                }
                // These are only a means to the total and to the fact above.
                Fact::Occupied(family, end) => {
                    self.is_settled(Fact::Bounded(total, end))
                        && (end == End::Max || is_proven(Fact::Unshared(family)))
                }
                // A quota's `min` follows from the total, once no quota can have too many.
                Fact::Bounded(number, End::Min) if quotas().any(|(quota, _)| quota == number) => {
                    self.is_settled(Fact::Bounded(total, End::Min))
                        && quotas().all(|(quota, _)| is_proven(Fact::Bounded(quota, End::Max)))
                }
                Fact::Bounded(number, _) if number != total => false,
                Fact::Bounded(_, end) if quotas_add_up(end) => true,
                Fact::Bounded(_, End::Min) => {
                    spanning().any(|family| is_proven(Fact::Occupied(family, End::Min)))
                }
                Fact::Bounded(_, End::Max) => spanning().any(|family| {
                    is_proven(Fact::Unshared(family)) && is_proven(Fact::Occupied(family, End::Max))
                }),
            }
    }

    /// What has been shown so far, and what has not, in words.
    fn summary(&self) -> String {
        let words = |fact: Fact| match fact {
            Fact::Setup => Some("the fixed queens and barred squares are as given"),
            Fact::Unshared(_) => Some("no two queens attack each other"),
            Fact::Occupied(..) => None,
            Fact::Bounded(number, _) if self.constraints.side_numbers().contains(&number) => {
                Some(if self.constraints.cover().is_some() {
                    "the cover and any side constraints hold"
                } else {
                    "the side constraints hold"
                })
            }
            Fact::Bounded(number, _) if number < self.constraints.total() => {
                Some("each row, column and region has a right number of stars")
            }
            Fact::Bounded(_, End::Min) => Some("the queens are not too few"),
            Fact::Bounded(_, End::Max) => Some("the queens are not too many"),
        };
        let open = self.open_facts().into_iter().filter_map(words).dedup().collect_vec();
        let mut shown = self.facts().into_iter().filter_map(words).dedup().collect_vec();
        shown.retain(|fact| !open.contains(fact));
        let shown = match shown.is_empty() {
            true => String::new(),
            false => format!("in every model, {}; ", shown.join(", and ")),
        };
        format!("{shown}time ran out before it was shown that {}", open.join(", or that "))
    }

    fn members(&self, constraint: usize) -> Vec<Lit> {
        let squares = self.constraints.get(constraint).squares;
        squares.iter().map(|&square| self.literals[square as usize]).collect()
    }

    fn refute(&self, fact: Fact, questions: &mut Questions<'_>) -> Finding {
        let family = |family: usize| self.constraints.groups().family(family);
        let total = self.constraints.get(self.constraints.total());
        match fact {
            Fact::Setup => first(self.bad_setup.iter().map(|&bad| questions.ask(&[bad]))),
            Fact::Unshared(number) => {
                first(family(number).map(|group| questions.two_of(&self.members(group))))
            }
            Fact::Occupied(number, end) => {
                let occupied = family(number).map(|group| questions.any_of(&self.members(group)));
                let occupied: Vec<Lit> = occupied.collect::<io::Result<_>>()?;
                questions.past_bound(&occupied, total, end)
            }
            Fact::Bounded(number, end) => {
                questions.past_bound(&self.members(number), self.constraints.get(number), end)
            }
        }
    }
}

/// The first of `findings` that has a board or was stopped.
fn first(mut findings: impl Iterator<Item = Finding>) -> Finding {
    findings.find(|finding| !matches!(finding, Ok(None))).unwrap_or(Ok(None))
}

/// A solver that has the formula, and is asked for models of particular kinds. The clauses that a
/// question adds have variables of their own, and rule out no model of the formula.
struct Questions<'a> {
    submission: &'a Submission<'a>,
    solver: Incremental<'a>,
    variables: usize,
    budget: Budget,
    stop: &'a Stop,
}

impl<'a> Questions<'a> {
    fn new(submission: &'a Submission<'a>, stop: &'a Stop) -> Attempt<Self> {
        let solver = submission.solver(stop)?;
        let variables = submission.variables;
        Ok(Self { submission, solver, variables, budget: FIRST_BUDGET, stop })
    }

    /// Asks for a model in which the `assumed` literals are true.
    fn ask(&mut self, assumed: &[Lit]) -> Finding {
        Ok(self.solver.solve(assumed, self.budget)?.map(|model| self.submission.board(&model)))
    }

    /// Has `encode` add clauses. Each also gets the literal `unless`, if there is one.
    fn add<T>(&mut self, unless: Option<Lit>, encode: impl FnOnce(&mut Builder<'_>) -> T) -> T {
        let mut sink = |clause: &[Lit]| {
            self.solver.add_clause(&[clause, unless.as_slice()].concat());
            Ok(self.stop.check()?)
        };
        let mut cnf = Builder::new(&mut sink, self.variables);
        let result = encode(&mut cnf);
        self.variables = cnf.variables;
        result
    }

    /// A new literal that is true exactly when one of `literals` is.
    fn any_of(&mut self, literals: &[Lit]) -> io::Result<Lit> {
        self.add(None, |cnf| cnf.any_of(literals))
    }

    /// Asks for a model with two of `literals` true: each in turn, with one of those before it.
    fn two_of(&mut self, literals: &[Lit]) -> Finding {
        let mut earlier = literals[0];
        first(literals[1..].iter().map(|&literal| {
            let finding = self.ask(&[literal, earlier])?;
            earlier = self.any_of(&[earlier, literal])?;
            Ok(finding)
        }))
    }

    /// Asks for a model in which the number of true `literals` is past one end of `bounds`.
    fn past_bound(&mut self, literals: &[Lit], bounds: Constraint<'_>, end: End) -> Finding {
        let length = literals.len() as i64;
        let (relation, k) = match end {
            End::Min if bounds.min <= 0 => return Ok(None),
            End::Max if bounds.max >= length => return Ok(None),
            End::Min if bounds.min == length => {
                return first(literals.iter().map(|&literal| self.ask(&[!literal])));
            }
            End::Min => (Relation::AtMost, length.min(bounds.min - 1) as usize),
            End::Max => (Relation::AtLeast, (bounds.max + 1).max(0) as usize),
        };
        let size = |counter: Counter| counter.size(relation.of(k), literals.len());
        let is_small = size(Counter::Sequential).variables <= MAX_REGISTERS;
        let counter = if is_small { Counter::Sequential } else { Counter::Network };
        size(counter).check()?;
        let is_asked = self.add(None, |cnf| cnf.fresh());
        self.add(Some(!is_asked), |cnf| counter.encode(cnf, relation.of(k), literals))?;
        let finding = self.ask(&[is_asked])?;
        self.solver.add_clause(&[!is_asked]);
        Ok(finding)
    }
}
