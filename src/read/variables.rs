//! Which square each variable stands for, in somebody else's formula or model.

use std::collections::{BTreeMap, HashMap};

use super::json;
use crate::board::{Shape, Square};
use crate::error::{Error, Result};
use crate::result::Size;
use crate::text::counted;
use crate::text::{Input, Parsed, Scanner, bail};

/// A numbering of squares by the variables of a formula. Any variable without a square is auxiliary.
///
/// By default, square `r,c` is variable `r*width + c + 1`. [`Input::variable_map`] reads another numbering.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VariableMap {
    /// The square of each variable, counted from 1, or `None` for the default.
    listed: Option<BTreeMap<usize, Square>>,
}

impl VariableMap {
    /// The square of a variable, which is counted from 1.
    pub(crate) fn square(&self, variable: usize, shape: Shape) -> Option<Square> {
        match &self.listed {
            Some(listed) => listed.get(&variable).copied(),
            None => Some(Square::new((variable - 1) / shape.width, (variable - 1) % shape.width))
                .filter(|square| square.is_on_board(shape)),
        }
    }

    /// Each of the first `variables` variables that has a square, in rising order.
    pub(crate) fn pairs(&self, variables: usize, shape: Shape) -> Vec<(usize, Square)> {
        match &self.listed {
            Some(listed) => listed.range(..=variables).map(|(&number, &at)| (number, at)).collect(),
            None => (1..=variables).zip(shape.squares()).collect(),
        }
    }

    pub(crate) fn is_default(&self) -> bool {
        self.listed.is_none()
    }

    /// The numbering in words, for a message.
    pub(crate) fn describe(&self, shape: Shape) -> String {
        match &self.listed {
            Some(listed) => format!("a map of {}", counted(listed.len(), "square")),
            None => format!("square r,c as variable {}r+c+1", shape.width),
        }
    }

    /// Refuses a numbering that cannot be meant for a board of this shape.
    pub(crate) fn check_fit(&self, shape: Shape, file: &str) -> Result<()> {
        let stray = self.listed.iter().flatten().find(|(_, square)| !square.is_on_board(shape));
        stray.map_or(Ok(()), |(variable, square)| {
            Err(Error::Input(format!(
                "{file}: variable {variable} stands for square {square}, which is off the {shape} board, whose \
                 rows and columns count from 0"
            )))
        })
    }

    /// The numbering in the comments of a formula, or the default one if they give none.
    pub(crate) fn of_comments(text: Scanner<'_>) -> Parsed<Self> {
        // A dump of a board with no free square numbers no square, and yet has no default numbering.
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
                entries.extend(read_comment(line).map(|(number, square)| (offset, number, square)));
            }
        }
        if entries.is_empty() && !is_dump { Ok(Self::default()) } else { Self::of(entries) }
    }

    /// Each entry is an offset in the source, a variable and its square.
    fn of(entries: Vec<(usize, usize, Square)>) -> Parsed<Self> {
        let (mut listed, mut variables) = (BTreeMap::new(), HashMap::new());
        for (offset, variable, square) in entries {
            if !(1..=Size::MAX_READ_VARIABLES).contains(&variable) {
                bail!(offset, "expected a variable from 1 to {}", Size::MAX_READ_VARIABLES);
            } else if listed.insert(variable, square).is_some() {
                bail!(offset, "variable {variable} is given twice");
            } else if let Some(other) = variables.insert(square, variable) {
                bail!(offset, "variables {other} and {variable} both stand for square {square}");
            }
        }
        Ok(Self { listed: Some(listed) })
    }
}

/// Reads the text of a comment that gives a variable's square: `square 7 0 1` in DIMACS, or `x7 is square 0,1`
/// in OPB. Returns `None` for any other comment.
pub(crate) fn read_comment(mut line: Scanner<'_>) -> Option<(usize, Square)> {
    let is_dimacs = line.eat_word("square");
    let variable = (is_dimacs || line.eat("x")).then(|| line.integer("").ok())??;
    let row = (is_dimacs || line.eat_word("is") && line.eat_word("square"))
        .then(|| line.integer("").ok())??;
    line.eat(",");
    Some((variable, Square::new(row, line.integer("").ok()?))).filter(|_| line.is_done())
}

impl Input {
    /// Reads a numbering of squares: a JSON object such as `{"7":[0,0],"8":[0,1]}`, or the comments of a formula
    /// that [`Run::encode`](crate::Run::encode) or [`Run::encode_opb`](crate::Run::encode_opb) wrote.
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
