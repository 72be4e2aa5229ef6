//! From an input to problems, placements and answers.

use super::{Entry, InputFormat, claim, guess, json};
use crate::board::{Fault, Problem, ProblemBuilder};
use crate::error::{Error, Result};
use crate::result::{Claim, Judgement, ShardResult};
use crate::text::{Input, SyntaxError};

/// What a file may not say itself. An option that has no effect on it is an error.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format. Without it, it is guessed.
    pub from: Option<InputFormat>,
    /// The side of the board. It must agree with a file that gives its own.
    pub size: Option<usize>,
    /// In a grid, this too is a queen.
    pub queen_char: Option<char>,
    /// Of an Essence list of diagonals, only this many count.
    pub take_diagonals: Option<usize>,
    /// A JSON result is read as the board that it leaves, for [`Draft::judge`].
    pub placements: bool,
}

impl Input {
    /// Every problem, in order. A bad one is an error in its place.
    pub fn problems(&self, options: &ReadOptions) -> Vec<Result<Problem>> {
        self.drafts(options).into_iter().map(|draft| draft?.build()).collect()
    }

    /// The same before validation, to be changed or judged.
    pub fn drafts(&self, options: &ReadOptions) -> Vec<Result<Draft<'_>>> {
        let format = match self.format(options) {
            Ok(format) => format,
            Err(error) => return vec![Err(error)],
        };
        let agreed = |entry: Entry| match (entry.draft.n, options.size) {
            (own, Some(n)) if n != own => Err(SyntaxError::new(
                entry.start,
                format!("this board has side {own}, but ReadOptions::size says {n}"),
            )),
            _ => Ok(Draft { entry, origin: Some((self, format)) }),
        };
        let entries = super::read(self.scanner(), format, options).into_iter();
        entries.map(|entry| entry.and_then(agreed).map_err(|error| self.error(&error))).collect()
    }

    /// Somebody's answers to `problem`.
    pub fn claims(&self, problem: &Problem) -> Result<Vec<Claim>> {
        self.parse(|text| claim::read(self.name(), text, Some(problem.n())))
    }

    /// The results of shards, for [`merge`](crate::merge).
    pub fn shards(&self) -> Result<Vec<ShardResult>> {
        let placed = |(offset, result)| ShardResult { place: Some(self.place(offset)), ..result };
        Ok(self.parse(json::read_shards)?.into_iter().map(placed).collect())
    }

    fn format(&self, options: &ReadOptions) -> Result<InputFormat> {
        let guessed = || self.parse(|text| guess(self.name(), text));
        let is_numeric =
            |format: &_| matches!(format, InputFormat::Rows | InputFormat::Csv | InputFormat::Pat);
        let format = match (options.from, options.queen_char) {
            (Some(format), _) => format,
            // With its own sign for a queen, a grid may look like numbers, or like nothing.
            (None, Some(_)) => {
                guessed().ok().filter(|format| !is_numeric(format)).unwrap_or(InputFormat::Grid)
            }
            (None, None) => guessed()?,
        };
        let misplaced = if options.queen_char.is_some() && format != InputFormat::Grid {
            "ReadOptions::queen_char applies only to grids"
        } else if options.take_diagonals.is_some() && format != InputFormat::Essence {
            "ReadOptions::take_diagonals applies only to Essence files"
        } else {
            return Ok(format);
        };
        Err(Error::Options(format!("{}: {misplaced}", self.name())))
    }
}

/// A board as a file gives it. It has not been validated, and knows the place of each of its parts.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    entry: Entry,
    origin: Option<(&'a Input, InputFormat)>,
}

impl From<ProblemBuilder> for Draft<'_> {
    fn from(builder: ProblemBuilder) -> Self {
        Self { entry: Entry::new(0, 0), origin: None }.edit(|_| builder)
    }
}

impl Draft<'_> {
    /// The side of the board.
    pub fn n(&self) -> usize {
        self.entry.draft.n
    }

    /// Where it starts, as `file:line:column`.
    pub fn place(&self) -> Option<String> {
        self.origin.map(|(input, _)| input.place(self.entry.start))
    }

    /// A way in which the file may have been meant otherwise than it was read.
    pub fn warning(&self) -> Option<&'static str> {
        (self.entry.has_stars && self.entry.draft.queens.is_empty()).then_some(
            "this grid has stars and no queens. `*` is read as a blocked square; if it is a queen, add ReadOptions::queen_char '*'",
        )
    }

    /// Adds to the board, or changes the number of queens to add.
    #[must_use]
    pub fn edit(mut self, change: impl FnOnce(ProblemBuilder) -> ProblemBuilder) -> Self {
        self.entry.draft = change(self.entry.draft);
        self
    }

    /// Validates it. An error names the place of the fault.
    pub fn build(self) -> Result<Problem> {
        self.entry.validate().map_err(|(offset, fault)| self.error(offset, &fault))?;
        Ok(self.entry.draft.into_problem())
    }

    /// Judges its queens. A broken rule is a verdict, but a square that is off the board or is
    /// given twice is an error.
    pub fn judge(self) -> Result<Judgement> {
        let fault = match self.entry.validate() {
            Ok(()) => None,
            Err((
                _,
                fault @ (Fault::Attack { .. } | Fault::Blocked { .. } | Fault::Excluded { .. }),
            )) => Some(fault),
            Err((offset, fault)) => return Err(self.error(offset, &fault)),
        };
        let is_pat_case = matches!(self.origin, Some((_, InputFormat::Pat)));
        Ok(Judgement { is_pat_case, ..Judgement::new(self.entry.draft, fault) })
    }

    fn error(&self, offset: usize, fault: &Fault) -> Error {
        match self.origin {
            Some((input, _)) => input.error(&SyntaxError::new(offset, fault)),
            None => Error::Problem(fault.clone()),
        }
    }
}
