//! A problem as a list of constraints, all of one kind: between `min` and `max` of these squares
//! hold a queen.
//!
//! | Constraint | Squares | `min` | `max` |
//! |---|---|---|---|
//! | A group, such as a row | Its free squares | 0 | 1 |
//! | A quota, such as a row with stars | Its free squares | What the total implies | The stars that it lacks |
//! | A side constraint | Its free squares | Its own, less the fixed queens on it | Likewise |
//! | The cover of a square | Those that attack it, and itself | 1 | |
//! | The total | Every free square | `add` | `add` |
//!
//! They are numbered in that order. The encoder, the OPB writer and the linear program read this
//! list, and know nothing of rules.

use std::ops::Range;
use std::sync::Arc;

use derive_more::Deref;

use super::cover::Cover;
use super::groups::Groups;
use super::quota::Quota;
use super::side::Side;
use crate::board::Variant;
use crate::board::{Direction, Label, Problem, Square};

/// Between `min` and `max` of `squares` get a queen. The bounds are signed, as `max` is negative
/// where the fixed queens are too many already.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint<'a> {
    /// The numbers of free squares, in rising order.
    pub squares: &'a [u32],
    pub min: i64,
    pub max: i64,
}

impl Constraint<'_> {
    /// Whether `min` rules anything out.
    pub fn has_min(self) -> bool {
        self.min > 0
    }

    /// Whether `max` rules anything out.
    pub fn has_max(self) -> bool {
        self.max < self.squares.len() as i64
    }
}

/// The free squares and every constraint on them.
#[derive(Clone, Debug)]
pub(crate) struct Constraints {
    groups: Arc<Groups>,
    quotas: Arc<[Quota]>,
    sides: Arc<[Side<u32>]>,
    /// With domination, the lines that the last of the `sides` are made of.
    cover: Option<Arc<Cover>>,
    /// `None` if any number of queens will do.
    add: Option<usize>,
}

impl Constraints {
    /// The squares of a side constraint that are not among those of `groups` get no queen.
    pub(super) fn new(
        problem: &Problem,
        groups: Groups,
        sides: &[Side<Square>],
        cover: Option<Cover>,
    ) -> Self {
        let listed = |side: &Side<Square>| {
            let numbers =
                side.squares.iter().flat_map(|square| groups.squares().binary_search(square));
            let squares = numbers.map(|number| number as u32).collect();
            Side { label: side.label, squares, min: side.min, max: side.max }
        };
        Self {
            quotas: Quota::list(problem, groups.squares()).into(),
            sides: sides.iter().map(listed).collect(),
            groups: Arc::new(groups),
            cover: cover.map(Arc::new),
            add: Some(problem.to_add()),
        }
    }

    /// The same constraints with another total, or with none.
    pub fn adding(&self, add: Option<usize>) -> Self {
        Self { add, ..self.clone() }
    }

    /// The free squares in reading order. A square's number is its position here.
    pub fn squares(&self) -> &[Square] {
        self.groups.squares()
    }

    /// The first constraints, arranged by family and by square.
    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    pub fn cover(&self) -> Option<&Cover> {
        self.cover.as_deref()
    }

    /// The number of queens to add, or 0 if any number will do.
    pub fn add(&self) -> usize {
        self.add.unwrap_or(0)
    }

    /// The number of queens to add, if there is one.
    pub fn exact_total(&self) -> Option<usize> {
        self.add
    }

    /// The quotas, each with its number.
    pub fn quotas(&self) -> impl Iterator<Item = (usize, &Quota)> + Clone {
        (self.groups.count()..).zip(self.quotas.iter())
    }

    /// The most queens that the family with the least room holds.
    pub fn capacity(&self) -> usize {
        self.quotas.iter().map(|quota| quota.family_room).fold(self.groups.capacity(), usize::min)
    }

    /// The numbers of the side constraints.
    pub fn side_numbers(&self) -> Range<usize> {
        self.total() - self.sides.len()..self.total()
    }

    /// The number of the last constraint, which is the total.
    pub fn total(&self) -> usize {
        self.groups.count() + self.quotas.len() + self.sides.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> Constraint<'_> {
        let Some(beyond) = number.checked_sub(self.groups.count()) else {
            return Constraint { squares: self.groups.members(number), min: 0, max: 1 };
        };
        if let Some(quota @ Quota { squares, max, .. }) = self.quotas.get(beyond) {
            Constraint { squares, min: quota.min(self.add()) as i64, max: *max as i64 }
        } else if let Some(side) = self.sides.get(beyond - self.quotas.len()) {
            Constraint { squares: &side.squares, min: side.min, max: side.max }
        } else {
            let add = self.add.map(|add| i64::try_from(add).unwrap_or(i64::MAX));
            let min = add.unwrap_or(0);
            let max = add.unwrap_or(i64::MAX);
            Constraint { squares: self.groups.all(), min, max }
        }
    }

    pub fn label(&self, number: usize) -> Label {
        let Some(beyond) = number.checked_sub(self.groups.count()) else {
            return self.groups.label(number);
        };
        let side = || self.sides.get(beyond - self.quotas.len());
        (self.quotas.get(beyond).map(|quota| quota.label))
            .or_else(|| side().map(|side| side.label))
            .unwrap_or(Label::Board)
    }

    /// The constraints that may hold several queens, but for the total: the quotas and the side
    /// constraints.
    pub fn counted(&self) -> impl Iterator<Item = Constraint<'_>> {
        (self.groups.count()..self.total()).map(|number| self.get(number))
    }

    /// Whether each constraint but the total is a group. Then taking a queen away breaks nothing
    /// else.
    pub fn has_only_groups(&self) -> bool {
        self.total() == self.groups.count()
    }

    /// The number of pairs of a square and a constraint that holds it, which measures the work of
    /// one pass over the constraints.
    pub fn size(&self) -> usize {
        let of_counted: usize = self.counted().map(|counted| counted.squares.len()).sum();
        self.groups.memberships.len() + of_counted
    }

    /// A constraint as it holds for any number of queens. That leaves out the `min` of a quota.
    pub fn for_any_total(&self, number: usize) -> Constraint<'_> {
        let constraint = self.get(number);
        let min = if self.side_numbers().contains(&number) { constraint.min } else { 0 };
        Constraint { min, ..constraint }
    }

    /// A constraint with all that the total implies. In a family that has just `add` groups, each
    /// of them needs a queen.
    pub fn tightened(&self, number: usize) -> Constraint<'_> {
        let groups = &self.groups;
        let is_needed = number < groups.count()
            && Some(groups.family(groups.family_of(number)).len()) == self.add;
        let constraint = self.get(number);
        Constraint { min: constraint.min.max(is_needed.into()), ..constraint }
    }

    /// What is left to do on the squares `kept`, which must be sorted: to place `add` queens there,
    /// beside those on the squares for which `has_queen` holds.
    ///
    /// Quotas become side constraints, and whatever can no longer be broken is dropped. The second
    /// result has the number that each remaining one has here.
    pub fn rest(
        &self,
        kept: &[u32],
        add: usize,
        has_queen: &dyn Fn(u32) -> bool,
    ) -> (Self, Vec<usize>) {
        let mut renumbered =
            vec![None; if self.has_only_groups() { 0 } else { self.squares().len() }];
        for (new, &old) in (0..).zip(kept).take_while(|_| !self.has_only_groups()) {
            renumbered[old as usize] = Some(new);
        }
        let left = |number: usize| {
            let Constraint { squares, min, max } = self.for_any_total(number);
            let held = squares.iter().filter(|&&square| has_queen(square)).count() as i64;
            let squares: Vec<u32> =
                squares.iter().filter_map(|&square| renumbered[square as usize]).collect();
            let min = (min - held).max(0);
            let max = (max - held).min(squares.len() as i64);
            let binds = min > 0 || max < squares.len() as i64;
            binds.then(|| (Side { label: self.label(number), squares, min, max }, number))
        };
        let (sides, numbers): (Vec<_>, _) =
            (self.groups.count()..self.total()).filter_map(left).unzip();
        let rest = Self {
            groups: Arc::new(self.groups.subset(kept)),
            quotas: Arc::default(),
            sides: sides.into(),
            cover: None,
            add: Some(add),
        };
        (rest, numbers)
    }

    /// The same constraints for an engine that knows only groups, if there are no others.
    pub fn as_packing(&self) -> Option<Packing> {
        (self.has_only_groups() && self.groups.kinds().board.variant() == Variant::Packing)
            .then(|| Packing(self.clone()))
    }
}

/// A set packing problem: choose `add` squares, with at most one from each group. It has no quota
/// or side constraint, so taking a queen away never breaks a constraint but the total.
#[derive(Clone, Debug, Deref)]
pub(crate) struct Packing(Constraints);

impl Packing {
    /// The problem of placing `add` queens on the squares whose numbers are in `kept`, which must
    /// be sorted.
    pub fn subset(&self, kept: &[u32], add: usize) -> Self {
        Self(self.rest(kept, add, &|_| false).0)
    }

    /// The same problem for code that is tuned to the four directions, if its groups are just those
    /// lines.
    pub fn as_lines(&self) -> Option<Lines<'_>> {
        self.groups.are_lines().then_some(Lines(self))
    }
}

/// A [`Packing`] whose groups are whole rows, columns and diagonals. Each square is in four of
/// them, and two squares share one at most.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Lines<'a>(&'a Packing);

impl<'a> Lines<'a> {
    /// The numbers of the lines of one direction.
    pub fn along(self, direction: Direction) -> Range<usize> {
        self.groups.family(direction as usize)
    }

    /// The row, the column, the sum and the difference of each square.
    pub fn of_squares(self) -> &'a [[u32; 4]] {
        self.0.groups.memberships.as_chunks().0
    }
}
