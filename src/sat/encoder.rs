//! From constraints to CNF.
//!
//! Variable `i` stands for the i-th free square in reading order. The satisfying assignments,
//! projected on those variables, are the solutions, one for one, unless symmetries are broken.
//!
//! [`Encoding::parts`] is the one description of the formula. Its size, its clauses and the
//! comments of `--annotate` all follow from that list.

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::{Either, Itertools};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::chain::Chain;
use super::cnf::{
    AtMostOne, Builder, ClauseSink, Counter, Demand, Effort, Formula, Lit, Relation, Size, lex,
};
use crate::board::Variant;
use crate::board::{Problem, Square, Symmetry};
use crate::error::{Halt, Result};
use crate::model::{Constraint, Constraints, Groups, Model};
use crate::runtime::Stop;

/// What is counted to say "exactly `add` queens".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Cardinality {
    /// The rows, and the columns too when few of them may stay empty
    #[default]
    Auto,
    /// The rows that have a queen
    Rows,
    /// The squares
    Cells,
}

/// The choices that shape a formula.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub amo: AtMostOne,
    pub cardinality: Cardinality,
    pub counter: Counter,
    /// The symmetries to break, which the problem must have. Only the first solution of each class
    /// is kept.
    pub symmetries: Vec<Symmetry>,
    /// With domination, whether "first" goes by the occupied rows and columns before the squares.
    /// That is faster, as the search is mostly about lines.
    pub compares_lines: bool,
    /// Any seed but 0 shuffles the groups' constraints, which is all that varies varisat's search.
    pub seed: u64,
}

/// A run of clauses with one purpose. Each number is that of a constraint, whose squares it is
/// about.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    AtMostOne(usize),
    /// A single clause.
    AtLeastOne(usize),
    /// A new variable, which is true if a group is *occupied*: if it has a queen.
    Occupied(usize),
    /// With domination, a new variable that is true if this line has a queen.
    Line(usize),
    /// One clause: a line through the square with this position among the needs of the cover has a
    /// queen.
    Covered(usize),
    /// A counter, which compares the number of true inputs with a bound.
    Counter(Inputs, Demand),
    /// The stars of a row, a column, a region or a band.
    Chain(&'a Chain),
    /// The *lex-leader* constraint: in reading order, the queens come no later than their image.
    Leader(Symmetry),
}

/// What a counter counts.
#[derive(Clone, Copy)]
pub(super) enum Inputs {
    /// The squares of a constraint.
    Squares(usize),
    /// The occupied groups of a family, whose variables were made just before.
    Groups(usize),
    /// With domination, the occupied lines of a family.
    Lines(usize),
}

/// The formula of a problem, with its map between squares and variables.
#[derive(Clone, Debug)]
pub struct Encoding {
    pub(super) constraints: Constraints,
    pub(super) style: Style,
    chains: Arc<[Chain]>,
    size: Size,
    added_clauses: Vec<Vec<Lit>>,
    cost: Arc<Mutex<Cost>>,
}

/// What has been spent on an [`Encoding`] and its clones.
#[derive(Debug, Default)]
struct Cost {
    emitting: Duration,
    effort: Effort,
}

impl Encoding {
    /// The exact formula of `problem`: every free square has a variable. It counts with the
    /// sequential counter; [`Run::encoding`](crate::Run::encoding) takes every option.
    ///
    /// # Errors
    ///
    /// A formula past the size limit.
    pub fn new(problem: &Problem, amo: AtMostOne, cardinality: Cardinality) -> Result<Self> {
        let model = Model::new(problem.clone());
        let constraints = model.constraints(&Stop::default()).map_err(Halt::into_error)?;
        Self::of(constraints, Style { amo, cardinality, ..Style::default() })
    }

    /// Works out the size of the formula, and refuses one that is too large. No clause is made yet.
    pub(crate) fn of(constraints: &Constraints, style: Style) -> Result<Self> {
        let chains = Chain::list(constraints).into();
        let mut encoding = Self {
            constraints: constraints.clone(),
            style,
            chains,
            size: Size::default(),
            added_clauses: Vec::new(),
            cost: Arc::default(),
        };
        let parts: Size = encoding.parts().map(|part| encoding.size_of(part)).sum();
        encoding.size = Size::new(encoding.shown() as u64, 0) + parts;
        encoding.size.check().map(|()| encoding)
    }

    /// The free squares in reading order. Each has the variable whose index is its position.
    pub fn squares(&self) -> &[Square] {
        self.constraints.squares()
    }

    /// The literal that says "a queen is added on `square`", if that square is free.
    pub fn literal(&self, square: Square) -> Option<Lit> {
        self.squares().binary_search(&square).ok().map(|index| Lit::from_index(index, true))
    }

    /// A variable that the formula does not use yet, for constraints of your own.
    pub fn new_variable(&mut self) -> Lit {
        self.size.variables += 1;
        Lit::from_index(self.size.variables as usize - 1, true)
    }

    /// Demands that one of these literals is true.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let clause = literals.into_iter().collect_vec();
        let variables = clause.iter().map(|literal| literal.index() as u64 + 1);
        self.size = Size::new(variables.fold(self.size.variables, u64::max), self.size.clauses + 1);
        self.added_clauses.push(clause);
    }

    /// A copy in which each of `literals` is true.
    pub(crate) fn assuming(&self, literals: &[Lit]) -> Self {
        let mut formula = self.clone();
        literals.iter().for_each(|&literal| formula.add_clause([literal]));
        formula
    }

    /// What the back ends have told of their work on this formula and its clones.
    pub fn effort(&self) -> Effort {
        self.cost().effort
    }

    /// The time spent so far on making clauses and handing them over.
    pub(super) fn emit_time(&self) -> Duration {
        self.cost().emitting
    }

    fn cost(&self) -> MutexGuard<'_, Cost> {
        self.cost.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The parts of the formula, in the order of their clauses: any cover, the groups, the quotas,
    /// the total, the side constraints and the symmetries.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let mut order = (0..self.constraints.groups().count()).collect_vec();
        if self.style.seed != 0 {
            order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.style.seed));
        }
        let cover = self.constraints.cover();
        let (lines, needs) = cover.map_or((0, 0), |cover| (cover.lines.count(), cover.needs.len()));
        let sides = self
            .constraints
            .side_numbers()
            .dropping_back(needs)
            .flat_map(|number| self.side_parts(number));
        let leaders = self.style.symmetries.iter().copied().map(Part::Leader);
        let rules =
            order.into_iter().map(Part::AtMostOne).chain(self.chains.iter().map(Part::Chain));
        let covered = (0..lines).map(Part::Line).chain((0..needs).map(Part::Covered));
        covered.chain(rules).chain(self.total_parts()).chain(sides).chain(leaders)
    }

    /// The literal that says "this line of the cover has a queen". These come straight after the
    /// squares.
    pub(super) fn line(&self, line: usize) -> Lit {
        Lit::from_index(self.shown() + line, true)
    }

    /// With domination, the literals of the lines through a square, in the order of their families.
    pub(super) fn lines_through(&self, square: Lit) -> impl Iterator<Item = Lit> {
        let cover = self.constraints.cover().into_iter();
        let lines = cover.flat_map(move |cover| cover.lines.of(square.index() as u32));
        lines.map(|&line| self.line(line as usize))
    }

    /// How many symmetries its clauses break, besides the identity.
    pub(crate) fn broken_symmetries(&self) -> usize {
        self.style.symmetries.len()
    }

    pub(super) fn lines(&self) -> &Groups {
        self.constraints.cover().map_or(self.constraints.groups(), |cover| &cover.lines)
    }

    /// "Exactly `add` queens". A row holds one queen at most, so it is enough to count the occupied
    /// rows, which are far fewer than the squares. Between walls, each stretch of a row takes the
    /// place of a row, and with stars each pair of neighbours in a row does.
    fn total_parts(&self) -> Vec<Part<'_>> {
        let total = self.constraints.total();
        let Some(add) = self.constraints.exact_total() else { return Vec::new() };
        let board = &self.constraints.groups().kinds().board;
        let counts_lines = match board.variant() {
            Variant::Packing | Variant::Stars(_) => false,
            Variant::IndependentDomination | Variant::Domination | Variant::Unrestricted => true,
        };
        if counts_lines {
            // Each queen occupies one line of each family. Where queens may share a line, the
            // counters on the lines are redundant, but it is they that show that a few queens
            // cannot cover the board.
            let relation = if board.may_attack() { Relation::AtMost } else { Relation::Exactly };
            let families = self.constraints.cover().map_or(0, |cover| cover.lines.families().len());
            let lines = (0..families)
                .map(Inputs::Lines)
                .filter(|&lines| !board.may_attack() || add < self.length(lines))
                .map(|lines| Part::Counter(lines, relation.of(add)));
            let counts_squares = board.may_attack() || self.style.cardinality == Cardinality::Cells;
            let squares = Part::Counter(Inputs::Squares(total), Relation::Exactly.of(add));
            return lines.chain(counts_squares.then_some(squares)).collect();
        }
        // If every row must get all its stars, the chains have said how many there are in all.
        let is_said = self.constraints.quotas().any(|(_, quota)| quota.family_room == add);
        // Counting the columns as well is redundant, but without it a solver learns late that it
        // has left too many of them with no free square.
        let is_counted = |(family, groups): &(usize, Range<usize>)| match self.style.cardinality {
            Cardinality::Cells => false,
            _ if is_said => false,
            Cardinality::Rows => *family == 0 || add >= groups.len(),
            Cardinality::Auto => *family == 0 || add >= groups.len() - groups.len() / 4,
        };
        let mut parts = Vec::new();
        for (family, groups) in self.constraints.groups().spanning().enumerate().filter(is_counted)
        {
            if add == groups.len() {
                parts.extend(groups.map(Part::AtLeastOne));
            } else {
                parts.extend(groups.clone().filter(|_| add < groups.len()).map(Part::Occupied));
                parts.push(Part::Counter(Inputs::Groups(family), Relation::Exactly.of(add)));
            }
        }
        if self.style.cardinality == Cardinality::Cells {
            parts.push(Part::Counter(Inputs::Squares(total), Relation::Exactly.of(add)));
        }
        parts
    }

    /// A bound of 1 has a better encoding than a counter, and two equal bounds share their counter.
    fn side_parts(&self, number: usize) -> Vec<Part<'_>> {
        let constraint @ Constraint { squares, min, max } = self.constraints.get(number);
        let counter = |relation: Relation, bound: i64| {
            Part::Counter(Inputs::Squares(number), relation.of(bound as usize))
        };
        if min > max {
            // It cannot be met. Asking for more queens than there are squares gives the empty
            // clause.
            return vec![counter(Relation::AtLeast, min.max(squares.len() as i64 + 1))];
        }
        if min == max && min != 1 {
            return vec![counter(Relation::Exactly, min)];
        }
        let upper = if max == 1 { Part::AtMostOne(number) } else { counter(Relation::AtMost, max) };
        let lower =
            if min == 1 { Part::AtLeastOne(number) } else { counter(Relation::AtLeast, min) };
        let bounds = [constraint.has_max().then_some(upper), constraint.has_min().then_some(lower)];
        bounds.into_iter().flatten().collect()
    }

    /// Each free square's literal with that of its image, in reading order. A square that stays in
    /// place is left out. So is the later of two squares that swap, as it is reached only if the
    /// earlier one agreed with it.
    fn mirrored_pairs(&self, symmetry: Symmetry) -> impl Iterator<Item = [Lit; 2]> {
        let shape = self.constraints.groups().shape();
        let image = move |square: Square| symmetry.square(square, shape);
        let compared = (self.squares().iter().copied().enumerate())
            .filter(move |&(_, square)| image(square) > square || image(image(square)) != square);
        let squares = compared.filter_map(move |(index, square)| {
            Some([Lit::from_index(index, true), self.literal(image(square))?])
        });
        let lines = self.lines();
        let is_whole = !self.lines().kinds().board.rule().has_walls();
        let has_lines = self.style.compares_lines && self.constraints.cover().is_some() && is_whole;
        let of_line = move |line: usize| {
            let square = self.literal(image(self.squares()[lines.members(line)[0] as usize]))?;
            let family = lines.family_of(line) ^ usize::from(symmetry.transposes);
            let other = lines.of(square.index() as u32)[family] as usize;
            (other != line).then(|| [!self.line(line), !self.line(other)])
        };
        (0..if has_lines { lines.family(1).end } else { 0 }).filter_map(of_line).chain(squares)
    }

    pub(super) fn length(&self, inputs: Inputs) -> usize {
        match inputs {
            Inputs::Squares(number) => self.constraints.get(number).squares.len(),
            Inputs::Groups(family) => self.constraints.groups().family(family).len(),
            Inputs::Lines(family) => self.lines().family(family).len(),
        }
    }

    pub(super) fn size_of(&self, part: Part<'_>) -> Size {
        match part {
            Part::AtMostOne(number) => self.style.amo.size(self.length(Inputs::Squares(number))),
            Part::AtLeastOne(_) | Part::Covered(_) => Size::new(0, 1),
            Part::Line(line) => Size::new(1, self.lines().members(line).len() as u64 + 1),
            Part::Occupied(group) => Size::new(1, self.length(Inputs::Squares(group)) as u64 + 1),
            Part::Counter(inputs, demand) => self.style.counter.size(demand, self.length(inputs)),
            Part::Chain(chain) => chain.size(self.style.counter),
            Part::Leader(symmetry) => lex::size(self.mirrored_pairs(symmetry).count()),
        }
    }

    pub(super) fn emit_part(&self, cnf: &mut Builder<'_>, part: Part<'_>) -> io::Result<()> {
        let made = cnf.variables;
        let literals = |inputs: Inputs| {
            let variables = match inputs {
                Inputs::Squares(number) => Either::Left(
                    self.constraints.get(number).squares.iter().map(|&square| square as usize),
                ),
                Inputs::Groups(_) => Either::Right(made - self.length(inputs)..made),
                Inputs::Lines(family) => {
                    let Range { start, end } = self.lines().family(family);
                    Either::Right(self.shown() + start..self.shown() + end)
                }
            };
            variables.map(|variable| Lit::from_index(variable, true)).collect_vec()
        };
        match part {
            Part::AtMostOne(number) => {
                self.style.amo.encode(cnf, &literals(Inputs::Squares(number)))
            }
            Part::AtLeastOne(number) => cnf.clause(&literals(Inputs::Squares(number))),
            Part::Occupied(group) => cnf.any_of(&literals(Inputs::Squares(group))).map(drop),
            Part::Line(line) => {
                let squares = self.lines().members(line).iter();
                cnf.any_of(&squares.map(|&at| Lit::from_index(at as usize, true)).collect_vec())
                    .map(drop)
            }
            Part::Covered(need) => {
                let lines =
                    self.constraints.cover().into_iter().flat_map(|cover| &cover.needs[need].1);
                cnf.clause(&lines.map(|&line| self.line(line)).collect_vec())
            }
            Part::Counter(inputs, demand) => {
                self.style.counter.encode(cnf, demand, &literals(inputs))
            }
            Part::Chain(chain) => chain.encode(cnf, self.style.counter),
            Part::Leader(symmetry) => {
                lex::encode(cnf, &self.mirrored_pairs(symmetry).collect_vec())
            }
        }
    }
}

impl Formula for Encoding {
    fn size(&self) -> Size {
        self.size
    }

    fn shown(&self) -> usize {
        self.squares().len()
    }

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()> {
        let start = Instant::now();
        let mut cnf = Builder::new(sink, self.shown());
        let emitted = (self.parts().try_for_each(|part| self.emit_part(&mut cnf, part)))
            .and_then(|()| self.added_clauses.iter().try_for_each(|clause| cnf.clause(clause)));
        self.cost().emitting += start.elapsed();
        emitted
    }

    fn record_effort(&self, effort: Effort) {
        self.cost().effort += effort;
    }
}
