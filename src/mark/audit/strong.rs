//! Looking for a solution that a formula forbids.
//!
//! A formula allows a solution if its auxiliary variables can be set to suit. Clauses that share no
//! auxiliary variable do not get in each other's way, so the formula falls into *components*, which
//! are examined one by one.
//!
//! - A clause on squares alone forbids one pattern of queens and empty squares.
//! - The squares of a small component, such as an encoding of one diagonal, can hold only a few
//!   patterns in a solution: on a diagonal, no queen or one. A solver says which of those the
//!   component forbids.
//! - A larger component may treat many squares alike, as a counter of the rows that have a queen
//!   does. Then it is enough to try each number of queens on each class of such squares.
//!
//! For each pattern that is forbidden, our own encoding says whether a solution has it. Only what
//! is left, such as a counter of the squares themselves, must be tried on every solution.

use std::collections::HashMap;
use std::mem::replace;

use itertools::Itertools;

use super::placements::placements;
use super::submission::Submission;
use crate::board::{Problem, Square};
use crate::context::break_if;
use crate::error::Attempt;
use crate::model::{Constraints, Model};
use crate::runtime::{Budget, Stop, Stopped};
use crate::sat::{Encoding, Incremental, Lit, Style};
use crate::solver::Solver;

/// A solution that the formula forbids, and the clauses that are to blame.
pub struct Forbidden {
    pub added: Vec<Square>,
    pub reason: String,
}

/// For each of some squares, whether it has a queen.
type Pattern = Vec<(Square, bool)>;

/// Returns a solution that is forbidden, or `None` if there is none. `established` is kept up to
/// date with what is known, given that the formula allows only solutions.
pub fn search(
    submission: &Submission<'_>,
    solver: Solver<'_>,
    model: &Model,
    established: &mut String,
) -> Attempt<Option<Forbidden>> {
    let known = "every model is a solution; time ran out before it was shown that every solution is a model";
    *established = known.to_owned();
    let stop = solver.cx.stop;
    let mut solutions = Solutions::new(model, stop)?;
    for &square in solutions.board.squares() {
        if submission.literal(square).is_none()
            && let Some(added) = solutions.with(&[(square, true)])?
        {
            return Ok(Some(Forbidden {
                added,
                reason: format!("square {square} has no variable"),
            }));
        }
    }
    let mut large = Vec::new();
    for clauses in components(submission) {
        stop.check()?;
        let Some(patterns) = forbidden_patterns(submission, &clauses, &solutions)? else {
            large.extend(clauses);
            continue;
        };
        for pattern in patterns {
            if let Some(added) = solutions.with(&pattern)? {
                return Ok(Some(Forbidden { added, reason: blame(submission, &clauses) }));
            }
        }
    }
    if large.is_empty() {
        return Ok(None);
    }
    large.sort_unstable();
    let mut component = Component::new(submission, &large, stop)?;
    let mut allowed = 0_u64;
    let mut lost = Ok(None);
    let listed = solver.list(model, &mut |added| {
        let pattern = component.pattern(model.problem(), added);
        lost = component.allows(&pattern).map(|allows| (!allows).then(|| added.to_vec()));
        allowed += u64::from(lost == Ok(None));
        break_if(lost != Ok(None))
    });
    *established = format!("{known}, though the {allowed} that were tried are");
    match lost? {
        Some(added) => Ok(Some(Forbidden { added, reason: blame(submission, &large) })),
        None => listed.map(|_| None),
    }
}

/// The patterns that a component forbids, of those that a solution might have. It is `None` for a
/// large component.
fn forbidden_patterns(
    submission: &Submission<'_>,
    clauses: &[usize],
    solutions: &Solutions<'_>,
) -> Result<Option<Vec<Pattern>>, Stopped> {
    let falsifying =
        |literal: &Lit| Some((*submission.squares.get(literal.index())?, literal.is_negative()));
    if let Some(pattern) = submission.clauses.get(clauses[0]).iter().map(falsifying).collect() {
        return Ok(Some(vec![pattern]));
    }

    let squares = submission.squares_of(clauses);
    let apart = squares.iter().map(|&square| vec![square]).collect_vec();
    let (placements, are_merged) = match placements(solutions.board, &apart) {
        Some(placements) => (placements, false),
        None => match placements(solutions.board, &interchangeable(submission, clauses)) {
            Some(placements) => (placements, true),
            None => return Ok(None),
        },
    };
    let mut component = Component::new(submission, clauses, solutions.stop)?;
    let mut forbidden = Vec::new();
    for added in placements {
        let pattern = component.pattern(solutions.problem, &added);
        if !component.allows(&pattern)? {
            forbidden.push(pattern);
        }
    }
    // A merged pattern stands for many, and it is not known which of those a solution has.
    Ok((!are_merged || forbidden.is_empty()).then_some(forbidden))
}

/// The squares of some clauses, in classes within which any two can be swapped with no change to
/// the clauses. For example, "row 3 has a queen" treats all the squares of that row alike.
fn interchangeable(submission: &Submission<'_>, clauses: &[usize]) -> Vec<Vec<Square>> {
    // A square's part in a clause is its sign with the other literals, or with the clause's number
    // if that has other squares too.
    let mut parts: HashMap<Square, Vec<Vec<isize>>> = HashMap::new();
    for &number in clauses {
        let is_square = |literal: &Lit| literal.index() < submission.squares.len();
        let (squares, others): (Vec<Lit>, Vec<Lit>) =
            submission.clauses.get(number).iter().partition(|literal| is_square(literal));
        for literal in &squares {
            let mut part = vec![literal.is_positive().into()];
            match squares.len() {
                1 => part.extend(others.iter().map(|other| other.to_dimacs())),
                _ => part.extend([0, number as isize]),
            }
            parts.entry(submission.squares[literal.index()]).or_default().push(part);
        }
    }
    parts.values_mut().for_each(|own| own.sort_unstable());
    let classes =
        submission.squares_of(clauses).into_iter().into_group_map_by(|square| &parts[square]);
    classes.into_values().sorted_unstable().collect()
}

/// Names some clauses, which are sorted, as the cause of a lost solution.
fn blame(submission: &Submission<'_>, clauses: &[usize]) -> String {
    let first = submission.line(clauses[0]);
    match *clauses {
        [_, .., last] => format!(
            "{} clauses, from line {first} to line {}, cannot all be true for it, whatever the values of their \
             auxiliary variables",
            clauses.len(),
            submission.line(last)
        ),
        _ => format!("the clause on line {first} is false for it"),
    }
}

/// The numbers of the clauses, in sorted lists that share no auxiliary variable.
fn components(submission: &Submission<'_>) -> impl Iterator<Item = Vec<usize>> {
    let clauses = &submission.clauses;
    let squares = submission.squares.len();
    let auxiliaries = move |clause: usize| {
        clauses.get(clause).iter().flat_map(move |it| it.index().checked_sub(squares))
    };
    let mut users = vec![Vec::new(); submission.variables - squares];
    for clause in 0..clauses.len() {
        auxiliaries(clause).for_each(|variable| users[variable].push(clause));
    }
    let mut is_reached = vec![false; clauses.len()];
    (0..clauses.len()).filter_map(move |first| {
        let mut component = Vec::new();
        let mut waiting = vec![first];
        while let Some(clause) = waiting.pop() {
            if !replace(&mut is_reached[clause], true) {
                component.push(clause);
                auxiliaries(clause).for_each(|variable| waiting.append(&mut users[variable]));
            }
        }
        component.sort_unstable();
        (!component.is_empty()).then_some(component)
    })
}

/// A solver that has some of the formula's clauses.
struct Component<'a> {
    solver: Incremental<'a>,
    /// The squares of those clauses, sorted. They are the solver's first variables.
    squares: Vec<Square>,
}

impl<'a> Component<'a> {
    /// Numbers the variables afresh, as varisat takes memory for every number below the highest.
    fn new(
        submission: &Submission<'_>,
        clauses: &[usize],
        stop: &'a Stop,
    ) -> Result<Self, Stopped> {
        let mut solver = Incremental::new(stop);
        let squares = submission.squares_of(clauses);
        let of_squares = squares.iter().flat_map(|&square| submission.literal(square));
        let mut indices: HashMap<usize, usize> = of_squares.map(Lit::index).zip(0..).collect();
        for &clause in clauses {
            stop.check()?;
            let renumbered = submission.clauses.get(clause).iter().map(|literal| {
                let next = indices.len();
                Lit::from_index(
                    *indices.entry(literal.index()).or_insert(next),
                    literal.is_positive(),
                )
            });
            solver.add_clause(&renumbered.collect_vec());
        }
        Ok(Self { solver, squares })
    }

    /// The pattern that the fixed queens and `added` make on the component's squares.
    fn pattern(&self, problem: &Problem, added: &[Square]) -> Pattern {
        let mut pattern = self.squares.iter().map(|&square| (square, false)).collect_vec();
        for queen in problem.queens().iter().chain(added) {
            self.squares.binary_search(queen).into_iter().for_each(|index| pattern[index].1 = true);
        }
        pattern
    }

    fn allows(&mut self, pattern: &Pattern) -> Result<bool, Stopped> {
        let assumed =
            pattern.iter().zip(0..).map(|(&(_, is_queen), index)| Lit::from_index(index, is_queen));
        Ok(self.solver.solve(&assumed.collect_vec(), Budget::UNLIMITED)?.is_some())
    }
}

/// Answers questions about the solutions of the problem, from its own encoding.
struct Solutions<'a> {
    problem: &'a Problem,
    board: &'a Constraints,
    encoding: Encoding,
    solver: Incremental<'a>,
    stop: &'a Stop,
}

impl<'a> Solutions<'a> {
    fn new(model: &'a Model, stop: &'a Stop) -> Attempt<Self> {
        let constraints = model.constraints(stop)?;
        let encoding = Encoding::of(constraints, Style::default())?;
        let solver = Incremental::with(&encoding, stop);
        Ok(Self { problem: model.problem(), board: constraints, encoding, solver, stop })
    }

    /// Whether two free squares, given by their numbers, are different and share a group.
    fn attack(&self, a: usize, b: usize) -> bool {
        let [of_a, of_b] = [a, b].map(|square| self.board.groups().of(square as u32));
        a != b && of_a.iter().zip(of_b).any(|(a, b)| a == b)
    }

    /// The added queens of a solution that has `pattern`, if there is one.
    fn with(&mut self, pattern: &[(Square, bool)]) -> Result<Option<Vec<Square>>, Stopped> {
        let mut assumed = Vec::new();
        for &(square, is_queen) in pattern {
            match self.encoding.literal(square) {
                Some(literal) => assumed.push(literal ^ !is_queen),
                None if is_queen != self.problem.queens().binary_search(&square).is_ok() => {
                    return Ok(None);
                }
                None => {}
            }
        }
        // Most clauses just say that two queens must not attack, and need no solver.
        if let [a, b] = assumed[..]
            && a.is_positive()
            && b.is_positive()
            && self.attack(a.index(), b.index())
        {
            return Ok(None);
        }
        Ok(self
            .solver
            .solve(&assumed, Budget::UNLIMITED)?
            .map(|model| self.encoding.decode(&model)))
    }
}
