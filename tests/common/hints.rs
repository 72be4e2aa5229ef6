//! Holds a hint's forced and dead squares to brute force, and each step to that and to the reason
//! that it gives.

use std::collections::HashMap;

use itertools::Itertools;
use queensat::{Hint, Problem, Square, Step};

use super::rules::{fits, free, squares};

/// A puzzle part-way through the steps.
#[derive(Clone)]
struct Position<'a> {
    problem: &'a Problem,
    queens: Vec<Square>,
    left: Vec<Square>,
}

impl Position<'_> {
    fn with(&self, queens: &[Square]) -> Self {
        let mut next = self.clone();
        for &queen in queens {
            assert!(next.left.contains(&queen), "{queen} is not free");
            next.queens.push(queen);
            next.left.retain(|&square| fits(self.problem, &next.queens, square));
        }
        next
    }

    /// The squares of each group that `text` names, as in `row 3, column 0 and region B`.
    fn groups(&self, text: &str) -> Vec<Vec<Square>> {
        let named = |(kind, name): (&str, &str)| {
            let name_of = |square: &Square| match kind {
                "row" => Some(square.row.to_string()),
                "column" => Some(square.col.to_string()),
                "region" => self.problem.region(*square).map(String::from),
                _ => None,
            };
            let is_in = |square: &Square| name_of(square).as_deref() == Some(name);
            Some(squares(self.problem).filter(is_in).collect_vec()).filter(|all| !all.is_empty())
        };
        text.split([' ', ',']).tuple_windows().filter_map(named).collect()
    }

    fn need(&self, groups: &[Vec<Square>]) -> usize {
        let placed = self.queens.iter().filter(|queen| groups.concat().contains(queen)).count();
        groups.len() * self.problem.stars() - placed
    }

    fn left_in(&self, groups: &[Vec<Square>]) -> Vec<Square> {
        groups.concat().into_iter().filter(|square| self.left.contains(square)).collect()
    }

    /// Every way to give `groups` their queens, whatever becomes of the others.
    fn ways(&self, groups: &[Vec<Square>]) -> Vec<Vec<Square>> {
        let is_valid = |way: &Vec<Square>| {
            (0..way.len()).all(|i| fits(self.problem, &[&self.queens, &way[..i]].concat(), way[i]))
        };
        self.left_in(groups).into_iter().combinations(self.need(groups)).filter(is_valid).collect()
    }

    fn check_reason(&self, step @ Step { queens, dead, reason, .. }: &Step) {
        let groups = self.groups(reason);
        let leaves_no_way = |queens: &[Square]| self.with(queens).ways(&groups).is_empty();
        if groups.is_empty() || reason.contains("stretch") {
            // A stretch between walls is not looked up, and a long search names no group.
        } else if let Some((inner, outer)) = reason.split_once(" all lie in ") {
            let [inner, outer] = [inner, outer].map(|names| self.groups(names));
            assert_eq!(self.need(&inner), self.need(&outer), "{step:?}");
            let rest = self.left_in(&outer).into_iter().filter(|at| !inner.concat().contains(at));
            assert_eq!(&rest.sorted().collect_vec(), dead, "{step:?}");
            assert!(self.left_in(&inner).iter().all(|at| outer.concat().contains(at)), "{step:?}");
        } else if reason.ends_with("crossed off") {
            // The reason does not list the squares that it crosses off on the way.
        } else if reason.contains("would force ") {
            let forced = chain(reason);
            assert!(leaves_no_way(&dead.iter().copied().chain(forced).collect_vec()), "{step:?}");
        } else {
            let ways = self.ways(&groups);
            assert!(ways.iter().all(|way| queens.iter().all(|at| way.contains(at))), "{step:?}");
            assert!(dead.iter().all(|&dead| leaves_no_way(&[dead])), "{step:?}");
            assert!(!reason.ends_with("one square left") || self.left_in(&groups) == *queens);
            assert!(!reason.ends_with("just one way") || ways.len() == 1, "{step:?}");
        }
    }
}

/// Each step must be true of `all` the solutions, and follow for the reason that it gives.
pub fn follow(problem: &Problem, hint: &Hint, all: &[Vec<Square>]) {
    let uses = |square: &Square| all.iter().filter(|queens| queens.contains(square)).count();
    let used = |times| free(problem).into_iter().filter(|at| uses(at) == times).collect_vec();
    assert_eq!(hint.forced, used(all.len()));
    assert_eq!(hint.dead, used(0));

    let mut position = Position { problem, queens: problem.queens().to_vec(), left: free(problem) };
    for step in &hint.steps {
        assert!(step.queens.len() + step.dead.len() > 0, "{step:?}");
        assert!(step.dead.iter().all(|square| position.left.contains(square)), "{step:?}");
        assert!(all.iter().all(|queens| step.queens.iter().all(|queen| queens.contains(queen))
            && !step.dead.iter().any(|dead| queens.contains(dead))));
        position.check_reason(step);
        position = position.with(&step.queens);
        position.left.retain(|square| !step.dead.contains(square));
    }
    let placed = position.queens[problem.queens().len()..].iter().sorted();
    assert_eq!(hint.difficulty.is_some(), all.len() == 1);
    assert!(all.len() > 1 || placed.eq(&all[0]));
}

/// The hint for a player who has gone wrong must lead from the board as it is drawn, with all its
/// `queens` and `crosses`, to groups that have too little room.
pub fn follow_objection(problem: &Problem, queens: &[Square], crosses: &[Square], hint: &Hint) {
    let left = free(problem).into_iter().filter(|square| !crosses.contains(square)).collect();
    let mut position = Position { problem, queens: Vec::new(), left }.with(queens);
    for step in &hint.argument {
        assert!(step.dead.iter().all(|square| position.left.contains(square)), "{step:?}");
        position.check_reason(step);
        position = position.with(&step.queens);
        position.left.retain(|square| !step.dead.contains(square));
    }

    let reason = &hint.steps[0].reason;
    let (inner, outer) = reason.split_once(" all lie in ").unwrap_or((reason, ""));
    let [inner, outer] = [inner, outer].map(|names| position.groups(names));
    assert!(!inner.is_empty(), "{reason}");
    assert!(!reason.contains(" need") || reason.contains(&format!(" {} ", position.need(&inner))));
    if outer.is_empty() {
        assert!(position.with(&chain(reason)).ways(&inner).is_empty(), "{reason}");
    } else {
        assert!(reason.ends_with(&format!("only {}", position.need(&outer))), "{reason}");
        assert!(position.need(&outer) < position.need(&inner), "{reason}");
        assert!(position.left_in(&inner).iter().all(|at| outer.concat().contains(at)), "{reason}");
    }
}

/// The queens that a trial is said to force.
fn chain(reason: &str) -> Vec<Square> {
    let square = |text: &str| {
        let (row, col) = text.split_once(',').unwrap();
        Square::new(row.parse().unwrap(), col.parse().unwrap())
    };
    let links = reason.split_once("would force ").and_then(|(_, rest)| rest.split_once(", and so"));
    links.into_iter().flat_map(|(links, _)| links.split(" then ")).map(square).collect()
}

/// The number of connected pieces of each region.
pub fn pieces(problem: &Problem) -> HashMap<Option<char>, usize> {
    let mut left = squares(problem).collect_vec();
    let mut firsts = Vec::new();
    while let Some(first) = left.pop() {
        let mut piece = vec![first];
        while let Some(at) = piece.pop() {
            let is_joined = |other: &mut Square| {
                at.row.abs_diff(other.row) + at.col.abs_diff(other.col) == 1
                    && problem.region(*other) == problem.region(at)
            };
            piece.extend(left.extract_if(.., is_joined));
        }
        firsts.push(problem.region(first));
    }
    firsts.into_iter().counts()
}
