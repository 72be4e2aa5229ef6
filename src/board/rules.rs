//! The rules by their definitions: whether one queen attacks another.
//!
//! Only the independent check goes by these definitions. The solvers go by the groups of
//! `model::Families`, so a mistake in either one shows up as a disagreement.
//!
//! No match on [`Rule`] has a wildcard. A new rule then fails to compile wherever it needs a
//! decision.

use std::fmt;
use std::sync::Arc;

use super::fault::Fault;
use super::label::Label;
use super::legend::Legend;
use super::marks::Marks;
use super::square::{Direction, MAX_N, Shape, Square};
use super::variant::{Variant, VariantChoice};

/// How queens attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Rule {
    /// Along rows, columns and diagonals
    #[default]
    Queen,
    /// Along rows and columns, and on neighbouring squares
    Touch,
    /// As queen, with diagonals that wrap round; square boards only
    Torus,
    /// As queen, but a blocked square stops an attack
    Walls,
}

impl Rule {
    pub(crate) const ALL: [Self; 4] = [Self::Queen, Self::Touch, Self::Torus, Self::Walls];

    /// Whether a blocked square stops an attack, so that one line can hold several queens.
    pub(crate) fn has_walls(self) -> bool {
        match self {
            Self::Walls => true,
            Self::Queen | Self::Touch | Self::Torus => false,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The longest side of a board with walls or regions.
pub(crate) const MAX_DRAWN_SIDE: usize = 256;

/// The longest side of a board with several stars to a row, with domination, or with queens that
/// may attack.
const MAX_STARRED_SIDE: usize = 64;
/// The most stars to a row. K stars in every row need a side of 4K, so more could fill no board.
const MAX_STARS: usize = MAX_STARRED_SIDE / 4;

/// A board and its rules, with nothing on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub shape: Shape,
    /// `None` stands for [`Self::default_rule`].
    pub rule: Option<Rule>,
    pub choice: VariantChoice,
    /// For each row, the region of each square. Empty if there are none.
    pub regions: Arc<[Vec<char>]>,
    pub legend: Legend,
    /// The game that a picture of the board shows.
    pub marks: Marks,
    /// The problem's own blocked squares, where a run has barred some more. With `None`, there are
    /// no others.
    pub holes: Option<Vec<Square>>,
}

impl Board {
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or(self.default_rule())
    }

    pub fn variant(&self) -> Variant {
        self.choice.variant()
    }

    pub fn default_rule(&self) -> Rule {
        if self.regions.is_empty() && self.choice.given_stars().is_none() {
            Rule::Queen
        } else {
            Rule::Touch
        }
    }

    /// How many queens a row, a column or a region takes, unless walls divide it.
    pub fn stars(&self) -> usize {
        self.variant().stars()
    }

    pub fn dominates(&self) -> bool {
        self.variant().dominates()
    }

    pub fn may_attack(&self) -> bool {
        self.variant().may_attack()
    }

    /// Whether a row takes several queens. Two queens then attack each other only if they touch.
    pub fn has_stars(&self) -> bool {
        self.stars() > 1
    }

    /// What messages call a queen of this board.
    pub fn piece(&self) -> &'static str {
        if self.has_stars() { "star" } else { "queen" }
    }

    /// How many queens the board has when it is full.
    pub fn full(&self) -> usize {
        self.stars().saturating_mul(self.shape.shorter())
    }

    /// The row, the column and any region of a square. With stars, these are what take a quota of
    /// queens.
    pub fn quotas(&self, square: Square) -> impl Iterator<Item = Label> + use<> {
        let lines = Direction::STRAIGHT.map(|direction| Label::Line(square.line(direction)));
        lines.into_iter().chain(self.region(square).map(Label::Region))
    }

    /// Whether queens must not share a whole row, column or diagonal, and clash in no other way.
    pub fn has_only_lines(&self) -> bool {
        match self.rule() {
            Rule::Queen => self.regions.is_empty() && !self.may_attack(),
            Rule::Touch | Rule::Torus | Rule::Walls => false,
        }
    }

    /// Whether this is a square board with the standard rule and no regions.
    pub fn is_classic(&self) -> bool {
        self.has_only_lines() && self.shape.is_square()
    }

    /// Those of the `blocked` squares that do more than keep a queen off: walls, and squares that
    /// need no cover.
    pub fn holes<'a>(&'a self, blocked: &'a [Square]) -> &'a [Square] {
        let has_holes = self.rule().has_walls() || self.dominates();
        if has_holes { self.holes.as_deref().unwrap_or(blocked) } else { &[] }
    }

    /// The squares that stop an attack, given the blocked ones.
    pub fn walls<'a>(&'a self, blocked: &'a [Square]) -> &'a [Square] {
        if self.rule().has_walls() { self.holes(blocked) } else { &[] }
    }

    pub fn region(&self, square: Square) -> Option<char> {
        self.regions.get(square.row)?.get(square.col).copied()
    }

    pub fn validate(&self) -> Result<(), Fault> {
        let shape = self.shape;
        let rule = self.rule();
        let limit = match rule {
            Rule::Queen => MAX_N,
            Rule::Touch | Rule::Torus => 2000,
            Rule::Walls => MAX_DRAWN_SIDE,
        };
        let (limit, under) = match self.variant() {
            Variant::Stars(_) => (MAX_STARRED_SIDE, "with stars".to_owned()),
            Variant::IndependentDomination | Variant::Domination => {
                (MAX_STARRED_SIDE, "to dominate".to_owned())
            }
            Variant::Unrestricted => (MAX_STARRED_SIDE, "whose queens may attack".to_owned()),
            Variant::Packing if self.regions.is_empty() => {
                (limit, format!("under the rule {rule}"))
            }
            Variant::Packing => (MAX_DRAWN_SIDE, "with regions".to_owned()),
        };
        let stars = self.choice.given_stars();
        let is_puzzle = stars > Some(1) || !self.regions.is_empty();
        let is_unseen =
            |label: &&char| label.is_whitespace() || label.is_control() || **label == ',';
        let Shape { height, width } = shape;
        let refuse = |reason: String| Err(Fault::Board { reason });

        if let Some(row) = self.regions.iter().position(|row| row.len() != width) {
            let length = self.regions[row].len();
            return refuse(format!(
                "the regions have {length} squares in row {row}, and {width} in row 0"
            ));
        }
        if let Some(&n) = [height, width].iter().find(|n| !(1..=MAX_N).contains(*n)) {
            return Err(Fault::BoardSize { n });
        }
        if let Some(stars) = stars.filter(|stars| !(1..=MAX_STARS).contains(stars)) {
            return refuse(format!(
                "the number of stars must be from 1 to {MAX_STARS}, not {stars}"
            ));
        }
        if stars.is_some() && rule != Rule::Touch {
            return refuse(format!(
                "stars take only the rule touch, and this board has the rule {rule}"
            ));
        }
        if is_puzzle && (self.dominates() || self.may_attack()) {
            return refuse(
                "queens that dominate or may attack take no regions and no stars".to_owned(),
            );
        }
        if shape.longer() > limit {
            return refuse(format!(
                "the longest side of a board {under} is {limit}, and this one is {shape}"
            ));
        }
        if rule == Rule::Torus && !shape.is_square() {
            return refuse(format!("a torus must be square, and this board is {shape}"));
        }
        if let Some(label) = self.regions.iter().flatten().find(is_unseen) {
            return refuse(format!(
                "{label:?} cannot name a region: give one character for each square, and nothing \
                 between them"
            ));
        }
        Ok(())
    }

    /// Why these squares of the board cannot both hold a queen, if they cannot.
    pub fn clash(&self, first: Square, second: Square, sorted_blocked: &[Square]) -> Option<Fault> {
        self.attack(first, second, sorted_blocked).filter(|_| !self.may_attack() || first == second)
    }

    /// How a queen on one of these squares attacks the other, if it does or if they are one square.
    pub fn attack(
        &self,
        first: Square,
        second: Square,
        sorted_blocked: &[Square],
    ) -> Option<Fault> {
        let down = second.row as isize - first.row as isize;
        let across = second.col as isize - first.col as isize;
        let steps = down.abs().max(across.abs());
        let n = self.shape.height as isize;
        let is_wall = |step: isize| {
            let row = first.row.wrapping_add_signed(step * down.signum());
            let col = first.col.wrapping_add_signed(step * across.signum());
            self.walls(sorted_blocked).binary_search(&Square::new(row, col)).is_ok()
        };
        if steps == 0 {
            return Some(Fault::Repeated { queen: second });
        }
        if self.has_stars() {
            return (steps == 1).then_some(Fault::Touch { first, second });
        }

        let is_straight = down == 0 || across == 0;
        let on_line = if is_straight || down.abs() == across.abs() {
            let shared = first.lines().into_iter().find(|line| second.lines().contains(line));
            shared.map(|line| Fault::Attack { first, second, line })
        } else {
            None
        };
        let fault = match self.rule() {
            Rule::Queen => on_line,
            Rule::Touch if is_straight => on_line,
            Rule::Touch => (steps == 1).then_some(Fault::Touch { first, second }),
            Rule::Torus => {
                let wraps = (down + across) % n == 0 || (down - across) % n == 0;
                on_line.or(wraps.then_some(Fault::Wrapped { first, second }))
            }
            Rule::Walls => on_line.filter(|_| !(1..steps).any(is_wall)),
        };
        let shared = self.region(first).filter(|&region| self.region(second) == Some(region));
        fault.or(shared.map(|region| Fault::Region { first, second, region }))
    }

    /// How many rows of a torus must stay empty, or 0 on any other board. A queen in every row
    /// needs n prime to 6 (Pólya, 1918). A queen in all rows but one needs an n that neither 3 nor
    /// 4 divides (Monsky, 1989).
    pub fn empty_rows(&self) -> usize {
        let n = self.shape.height;
        match self.rule() {
            Rule::Torus if self.may_attack() => 0,
            Rule::Torus if n.is_multiple_of(3) || n.is_multiple_of(4) => 2,
            Rule::Torus => 1 - n % 2,
            Rule::Queen | Rule::Touch | Rule::Walls => 0,
        }
    }
}
