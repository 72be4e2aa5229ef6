//! A region puzzle as the page's editor holds it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::limit::admit;
use crate::board::{
    Colour, Marks, Numbering, Problem, ProblemBuilder, Shape, Square, region_labels,
};
use crate::error::{Error, Result};
use crate::read::picture::hues;
use crate::text::counted;
use crate::write::html::numbers;
use crate::write::palette;

#[derive(Deserialize, Serialize)]
pub struct Sheet {
    width: usize,
    stars: usize,
    /// For each square, the index of its region in the three lists below. Those have at least an
    /// entry for each row, so that a missing region can be painted.
    regions: Vec<usize>,
    labels: Vec<char>,
    colours: Vec<String>,
    inks: Vec<String>,
    /// The game so far.
    queens: Vec<usize>,
    crosses: Vec<usize>,
}

impl Sheet {
    /// The regions and the stars of `problem`, with the game of `marks`.
    pub fn of(problem: &Problem, marks: &Marks) -> Self {
        let board = problem.board();
        let Numbering { mut names, numbers: regions } =
            board.regions.iter().flatten().copied().collect();
        names.resize(names.len().max(problem.n()), '?');
        let colours = palette::colours(&names, &board.legend);
        Self {
            width: board.shape.width,
            stars: board.stars(),
            regions,
            labels: region_labels().take(names.len()).collect(),
            inks: colours.iter().copied().map(palette::ink).map(palette::hex).collect(),
            colours: colours.into_iter().map(palette::hex).collect(),
            queens: numbers(problem, &marks.queens),
            crosses: numbers(problem, &marks.crosses),
        }
    }

    /// The puzzle without its game. Its regions are named by their colours.
    pub fn puzzle(&self) -> Result<Problem> {
        self.draft()?.build().map_err(Error::from)
    }

    /// The puzzle with its game.
    pub fn position(&self) -> Result<Problem> {
        let square = |&at: &usize| Square::new(at / self.width, at % self.width);
        let mut draft = self.draft()?;
        let [queens, crosses] =
            [&self.queens, &self.crosses].map(|all| all.iter().map(square).collect());
        draft.board.marks = Marks { queens, crosses, unclear: Vec::new() };
        Ok(draft.build()?)
    }

    fn draft(&self) -> Result<ProblemBuilder> {
        let shape =
            Shape { height: self.regions.len().div_ceil(self.width.max(1)), width: self.width };
        admit(shape)?;
        let count = self.regions.iter().unique().count();
        if count != shape.shorter() {
            let unused = (0..).zip(&self.labels).filter(|(at, _)| !self.regions.contains(at));
            let unused = unused.map(|(_, label)| label).join(" and ");
            let advice = match count < shape.shorter() {
                true => format!(": paint some squares with {unused}"),
                false => String::new(),
            };
            let (regions, needed) = (counted(count, "region"), shape.shorter());
            return Err(Error::input(format!(
                "this board has {regions}, and needs {needed}{advice}"
            )));
        }

        let label = |&region: &usize| self.labels.get(region).copied().unwrap_or('?');
        let rows = self
            .regions
            .chunks(self.width.max(1))
            .map(|row| row.iter().map(label).collect::<String>());
        let mut draft = Problem::with_regions(rows).stars(self.stars);
        let colours: Vec<Colour> =
            self.colours.iter().filter_map(|hex| palette::parse(hex)).collect();
        draft.board.legend = hues::legend(&colours);
        Ok(draft)
    }
}
