//! The rules, by their definitions: whether one queen attacks another. Only the independent check goes
//! by this. The engines go by [`Families`](super::Families).

use std::fmt;
use std::sync::Arc;

use super::{Fault, MAX_N, Shape, Square};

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
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The longest side of a board with walls or regions.
pub(crate) const MAX_DRAWN_SIDE: usize = 256;

/// A board and its rules, with nothing on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub shape: Shape,
    /// `None` for the default, which depends on the regions.
    pub rule: Option<Rule>,
    /// For each row, the region of each square. Empty if there are none.
    pub regions: Arc<[Vec<char>]>,
    /// Under the rule walls: the walls, if not every blocked square is one.
    pub walls: Option<Vec<Square>>,
}

impl Board {
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or(self.default_rule())
    }

    pub fn default_rule(&self) -> Rule {
        if self.regions.is_empty() { Rule::Queen } else { Rule::Touch }
    }

    /// Whether whole rows, columns and diagonals are all that there is to it.
    pub fn is_plain(&self) -> bool {
        self.rule() == Rule::Queen && self.regions.is_empty()
    }

    /// Whether its side says all.
    pub fn is_classic(&self) -> bool {
        self.is_plain() && self.shape.is_square()
    }

    pub fn region(&self, square: Square) -> Option<char> {
        self.regions.get(square.row)?.get(square.col).copied()
    }

    pub fn validate(&self) -> Result<(), Fault> {
        let (shape, rule) = (self.shape, self.rule());
        let (limit, under) = match rule {
            _ if !self.regions.is_empty() => (MAX_DRAWN_SIDE, "with regions".to_owned()),
            Rule::Queen => (MAX_N, String::new()),
            Rule::Touch | Rule::Torus => (2000, format!("under the rule {rule}")),
            Rule::Walls => (MAX_DRAWN_SIDE, format!("under the rule {rule}")),
        };
        let is_unseen =
            |label: &&char| label.is_whitespace() || label.is_control() || **label == ',';
        let reason = if let Some(row) = self.regions.iter().position(|row| row.len() != shape.width)
        {
            format!(
                "the regions have {} squares in row {row}, and {} in row 0",
                self.regions[row].len(),
                shape.width
            )
        } else if let Some(&n) =
            [shape.height, shape.width].iter().find(|n| !(1..=MAX_N).contains(*n))
        {
            return Err(Fault::BoardSize { n });
        } else if shape.longer() > limit {
            format!("the longest side of a board {under} is {limit}, and this one is {shape}")
        } else if rule == Rule::Torus && !shape.is_square() {
            format!("a torus must be square, and this board is {shape}")
        } else if let Some(label) = self.regions.iter().flatten().find(is_unseen) {
            format!(
                "{label:?} cannot name a region: give one character for each square, and nothing between them"
            )
        } else {
            return Ok(());
        };
        Err(Fault::Board { reason })
    }

    /// Why these squares of the board cannot both hold a queen, if they cannot.
    pub fn attack(
        &self,
        first: Square,
        second: Square,
        sorted_blocked: &[Square],
    ) -> Option<Fault> {
        let (down, across) =
            (second.row as isize - first.row as isize, second.col as isize - first.col as isize);
        let (steps, n) = (down.abs().max(across.abs()), self.shape.height as isize);
        let is_wall = |step: isize| {
            let row = first.row.wrapping_add_signed(step * down.signum());
            let col = first.col.wrapping_add_signed(step * across.signum());
            self.walls
                .as_deref()
                .unwrap_or(sorted_blocked)
                .binary_search(&Square::new(row, col))
                .is_ok()
        };
        let is_straight = down == 0 || across == 0;
        let along = (is_straight || down.abs() == across.abs()).then(|| {
            let shared = first.lines().into_iter().find(|line| second.lines().contains(line));
            shared.map(|line| Fault::Attack { first, second, line })
        });
        let fault = match (self.rule(), along.flatten()) {
            _ if steps == 0 => Some(Fault::Repeated { queen: second }),
            (Rule::Touch, _) if !is_straight => {
                (steps == 1).then_some(Fault::Touch { first, second })
            }
            (Rule::Torus, None) => ((down + across) % n == 0 || (down - across) % n == 0)
                .then_some(Fault::Wrapped { first, second }),
            (Rule::Walls, along) => along.filter(|_| !(1..steps).any(is_wall)),
            (_, along) => along,
        };
        let shared = self.region(first).filter(|&region| self.region(second) == Some(region));
        fault.or(shared.map(|region| Fault::Region { first, second, region }))
    }

    /// On a torus: how many rows must stay empty. A queen in every row needs n prime to 6 (Pólya, 1918),
    /// and all but one needs n to have neither 3 nor 4 as a factor (Monsky, 1989).
    pub fn empty_rows(&self) -> usize {
        match self.shape.height {
            _ if self.rule() != Rule::Torus => 0,
            n if n % 3 == 0 || n % 4 == 0 => 2,
            n => 1 - n % 2,
        }
    }
}
