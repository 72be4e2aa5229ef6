//! Domination: every square that is not blocked must hold a queen or be attacked by one.
//!
//! A square is *covered* just when one of its *lines* has a queen. Here a line is any group of the
//! rule, such as a stretch between walls. So each square that the fixed queens leave uncovered
//! gives one constraint: at least one queen on the free squares of its lines.

use fnv::{FnvHashMap, FnvHashSet};
use itertools::Itertools;

use super::families::Families;
use super::groups::Groups;
use super::side::Side;
use crate::board::{Label, Problem, Square};
use crate::runtime::{Stop, Stopped};

/// The lines of some free squares, and which of them can cover each square that needs it.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    /// Unless the queens may attack each other, these are also the groups of the model.
    pub lines: Groups,
    /// Each square that the fixed queens leave uncovered, with the numbers of its lines.
    pub needs: Vec<(Square, Vec<usize>)>,
}

impl Cover {
    /// `squares` must be free and sorted.
    pub fn new(problem: &Problem, squares: Vec<Square>, stop: &Stop) -> Result<Self, Stopped> {
        let lines = Groups::new(Families::of_attacks(problem), squares, stop)?;
        let families = lines.kinds();
        let keys = |square| {
            families.list.iter().map(move |&family| families.key(family, square)).enumerate()
        };
        let numbers = lines
            .squares()
            .iter()
            .zip(lines.memberships())
            .flat_map(|(&square, own)| keys(square).zip(own));
        let numbers: FnvHashMap<_, _> = numbers.collect();
        let taken: FnvHashSet<_> = problem.queens().iter().flat_map(|&queen| keys(queen)).collect();
        let holes = problem.board().holes(problem.blocked());
        let is_open = |square: &Square| {
            holes.binary_search(square).is_err() && !keys(*square).any(|key| taken.contains(&key))
        };
        let need = |square| {
            (square, keys(square).filter_map(|key| Some(**numbers.get(&key)? as usize)).collect())
        };
        let needs = problem.shape().squares().filter(is_open).map(need).collect();
        Ok(Self { lines, needs })
    }

    /// The same needs, as constraints on squares.
    pub fn sides(&self) -> impl Iterator<Item = Side<Square>> {
        self.needs.iter().map(|&(Square { row, col }, ref lines)| {
            let members = lines.iter().map(|&line| self.lines.members(line)).kmerge().dedup();
            let squares =
                members.map(|&number| self.lines.squares()[number as usize]).collect_vec();
            Side { label: Label::Cover { row, col }, min: 1, max: squares.len() as i64, squares }
        })
    }
}
