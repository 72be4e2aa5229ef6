//! Which square each variable stands for, in somebody else's formula or model.

use std::collections::{BTreeMap, HashMap};

use itertools::{Itertools, iproduct};

use crate::board::{Shape, Square};
use crate::error::{Error, Result};
use crate::read::dump::read_square_comment;
use crate::read::json;
use crate::result::Size;
use crate::text::{Input, Parsed, Scanner, bail, counted};

/// A numbering of squares by the variables of a formula. Any variable without a square is
/// auxiliary.
///
/// By default, square `r,c` is variable `r*width + c + 1`. [`Input::variable_map`] reads another
/// numbering.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VariableMap(Numbering);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Numbering {
    #[default]
    Default,
    Regular(Regular),
    /// The square of each variable, counted from 1.
    Listed(BTreeMap<usize, Square>),
}

/// Square `r,c` is variable `stride*r + c + first`, or by column `stride*c + r + first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Regular {
    stride: usize,
    first: usize,
    is_by_column: bool,
}

impl Regular {
    fn by_row(shape: Shape) -> Self {
        Self { stride: shape.width, first: 1, is_by_column: false }
    }

    fn variable(self, Square { row, col }: Square) -> usize {
        let (major, minor) = if self.is_by_column { (col, row) } else { (row, col) };
        self.stride * major + minor + self.first
    }
}

impl VariableMap {
    /// The numberings that people use, with the default first. Rows may be padded, as in
    /// `10*r + c`, and rows, columns and variables may each count from 0 or from 1.
    pub(crate) fn usual(shape: Shape, may_have_zero: bool) -> impl Iterator<Item = Self> {
        let regular = [false, true].into_iter().flat_map(move |is_by_column| {
            let length = if is_by_column { shape.height } else { shape.width };
            let strides = [length, length + 1, length + 2, 10, 100, 1000]
                .into_iter()
                .filter(move |&own| own >= length);
            let offsets = [(0, 1), (1, 1), (1, 0), (1, 2), (0, 0)];
            iproduct!(strides, offsets).map(move |(stride, (major, minor))| Regular {
                stride,
                first: major * stride + minor,
                is_by_column,
            })
        });
        let others = regular
            .unique()
            .filter(move |&own| own != Regular::by_row(shape) && (own.first > 0 || may_have_zero));
        [Self::default()].into_iter().chain(others.map(|own| Self(Numbering::Regular(own))))
    }

    fn regular(&self, shape: Shape) -> Result<Regular, &BTreeMap<usize, Square>> {
        match &self.0 {
            Numbering::Default => Ok(Regular::by_row(shape)),
            Numbering::Regular(regular) => Ok(*regular),
            Numbering::Listed(listed) => Err(listed),
        }
    }

    pub(crate) fn square(&self, variable: usize, shape: Shape) -> Option<Square> {
        let Regular { stride, first, is_by_column } = match self.regular(shape) {
            Ok(regular) => regular,
            Err(listed) => return listed.get(&variable).copied(),
        };
        let index = variable.checked_sub(first)?;
        let major = index / stride;
        let minor = index % stride;
        let square =
            if is_by_column { Square::new(minor, major) } else { Square::new(major, minor) };
        square.is_on_board(shape).then_some(square)
    }

    /// Each variable up to `highest` that has a square, with that square.
    pub(crate) fn pairs(&self, highest: usize, shape: Shape) -> Vec<(usize, Square)> {
        match self.regular(shape) {
            Ok(regular) => {
                let pairs = shape.squares().map(|square| (regular.variable(square), square));
                pairs.filter(|&(variable, _)| variable <= highest).collect()
            }
            Err(listed) => listed.range(..=highest).map(|(&number, &at)| (number, at)).collect(),
        }
    }

    /// The highest variable that has a square.
    pub(crate) fn last_variable(&self, shape: Shape) -> usize {
        match self.regular(shape) {
            Ok(regular) => regular.variable(Square::new(shape.height - 1, shape.width - 1)),
            Err(listed) => listed.last_key_value().map_or(0, |(&last, _)| last),
        }
    }

    pub(crate) fn is_default(&self) -> bool {
        self.0 == Numbering::Default
    }

    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.0, Numbering::Listed(_))
    }

    /// The numbering in words, for a message.
    pub(crate) fn describe(&self, shape: Shape) -> String {
        match self.regular(shape) {
            Ok(Regular { stride, first, is_by_column }) => {
                let terms = if is_by_column { "c+r" } else { "r+c" };
                let first = if first > 0 { format!("+{first}") } else { String::new() };
                format!("square r,c as variable {stride}{terms}{first}")
            }
            Err(listed) => format!("a map of {}", counted(listed.len(), "square")),
        }
    }

    /// Refuses a numbering that cannot be meant for a board of this shape.
    pub(crate) fn check_fit(&self, shape: Shape, file: &str) -> Result<()> {
        let stray = self
            .regular(shape)
            .err()
            .into_iter()
            .flatten()
            .find(|(_, square)| !square.is_on_board(shape));
        stray.map_or(Ok(()), |(variable, square)| {
            Err(Error::input(format!(
                "{file}: variable {variable} stands for square {square}, which is off the {shape} board, whose \
                 rows and columns count from 0"
            )))
        })
    }

    /// The numbering in the comments of a formula, or the default one if they give none.
    pub(crate) fn of_comments(text: Scanner<'_>) -> Parsed<Self> {
        // A dump of a board with no free square numbers no square, and yet has no default
        // numbering.
        let is_dump = text
            .lines()
            .take(2)
            .zip(["queensat", "problem"])
            .filter(|&(mut line, word)| line.eat("c*") && line.eat_word(word))
            .count()
            == 2;
        let mut entries = Vec::new();
        for mut line in text.lines() {
            let offset = line.offset();
            if line.eat("cC*") {
                entries.extend(
                    read_square_comment(line).map(|(number, square)| (offset, number, square)),
                );
            }
        }
        if entries.is_empty() && !is_dump { Ok(Self::default()) } else { Self::of(entries) }
    }

    /// Each entry is an offset in the source, a variable and its square.
    fn of(entries: Vec<(usize, usize, Square)>) -> Parsed<Self> {
        let mut listed = BTreeMap::new();
        let mut variables = HashMap::new();
        for (offset, variable, square) in entries {
            if !(1..=Size::MAX_READ_VARIABLES).contains(&variable) {
                bail!(offset, "expected a variable from 1 to {}", Size::MAX_READ_VARIABLES);
            }
            if listed.insert(variable, square).is_some() {
                bail!(offset, "variable {variable} is given twice");
            }
            if let Some(other) = variables.insert(square, variable) {
                bail!(offset, "variables {other} and {variable} both stand for square {square}");
            }
        }
        Ok(Self(Numbering::Listed(listed)))
    }
}

impl Input {
    /// Reads a numbering of squares: a JSON object such as `{"7":[0,0],"8":[0,1]}`, or the comments
    /// of a formula that [`Run::encode`](crate::Run::encode) or
    /// [`Run::encode_opb`](crate::Run::encode_opb) wrote.
    pub fn variable_map(&self) -> Result<VariableMap> {
        self.parse(|text| match VariableMap::of_comments(text)? {
            map if !map.is_default() => Ok(map),
            _ if text.rest().contains('{') => VariableMap::of(json::read_variables(text)?),
            _ => {
                Err(text
                    .expected(r#"a map such as {"7":[0,0]}, or a formula with `c square` lines"#))
            }
        })
    }
}
