//! The public way to read a file: the methods that turn an [`Input`] into problems, placements and answers.
//! They settle the format, and give each error its file, line and column.

use std::fmt::Display;

use itertools::Itertools;

use super::InputFormat::{Essence, Grid, Json, Numbers, Pat, Regions, Sbn, Url};
#[cfg(feature = "pictures")]
use super::picture::screenshot;
use super::{Entry, InputFormat, ReadOptions, VariableMap, claim, guess, json, model_claim, stars};
use crate::board::{Fault, Problem, ProblemBuilder, Shape};
use crate::error::{Error, Result};
use crate::result::{Claim, Judgement, ShardResult};
use crate::text::{Input, Parsed, SyntaxError};

const SIGN_OPTIONS: [&str; 3] =
    ["ReadOptions::queen_char", "ReadOptions::free_char", "ReadOptions::block_char"];

impl Input {
    /// Reads every problem, in order. A bad problem gives an `Err` at its position, and the rest are still
    /// read.
    pub fn problems(&self, options: &ReadOptions) -> Vec<Result<Problem>> {
        self.drafts(options).into_iter().map(|draft| draft?.build()).collect()
    }

    /// Reads every board without validating it, so that it can be changed or judged. An option that has no
    /// effect on the file is an error.
    pub fn drafts(&self, options: &ReadOptions) -> Vec<Result<Draft<'_>>> {
        let (format, mut entries) = match self.picture().map(|bytes| screenshot(bytes, options)) {
            Some(Ok(entry)) => (Regions, vec![Ok(entry)]),
            Some(Err(message)) => {
                return vec![Err(Error::Input(format!("{}: {message}", self.name())))];
            }
            None => guess::problems(self.name(), self.scanner(), options),
        };
        if let Some(stars) = options.stars {
            entries.iter_mut().flatten().for_each(|entry| entry.draft.board.stars = Some(stars));
        } else if ![Json, Url, Sbn].contains(&format) {
            stars::apply(self.scanner(), &mut entries, options);
        }
        let name = |option| options.naming.of(option);
        let misplaced = if !options.signs().iter().flatten().all_unique() {
            "one sign cannot have two meanings".to_owned()
        } else if options.names_signs()
            && !options.spare_signs
            && ![Grid, Regions].contains(&format)
        {
            let [queen, free, block] = SIGN_OPTIONS.map(name);
            format!("{queen}, {free} and {block} apply only to grids")
        } else if options.take_diagonals.is_some() && format != Essence {
            format!("{} applies only to Essence files", name("ReadOptions::take_diagonals"))
        } else if (options.base.is_some() || options.layout.is_some()) && format != Numbers {
            let [base, layout] = ["ReadOptions::base", "ReadOptions::layout"].map(name);
            format!("{base} and {layout} apply only to lists of numbers")
        } else {
            let draft = |entry| Draft { entry, origin: Some((self, format)), options: *options };
            let convert =
                |entry: Parsed<Entry>| entry.map(draft).map_err(|error| self.error(&error));
            return entries.into_iter().map(convert).collect();
        };
        vec![Err(Error::Options(format!("{}: {misplaced}", self.name())))]
    }

    /// Reads somebody's answers, in any format that can hold one. There may be any number of answers to one
    /// problem, or one answer to each of several.
    pub fn claims(&self, problems: &[Problem], options: &ReadOptions) -> Result<Vec<Claim>> {
        needs_a_problem(problems)?;
        self.parse(|text| claim::read(self.name(), text, options, problems))
    }

    /// Reads a SAT solver's models as answers, with their squares numbered by `map`. For the default numbering,
    /// [`Self::claims`] tells a model from other answers by itself.
    pub fn models(&self, problems: &[Problem], map: &VariableMap) -> Result<Vec<Claim>> {
        needs_a_problem(problems)?;
        problems.iter().try_for_each(|problem| map.check_fit(problem.shape(), self.name()))?;
        self.parse(|text| model_claim::read(text, problems, map))
    }

    /// Reads the results of shards, for [`merge`](crate::merge).
    pub fn shards(&self) -> Result<Vec<ShardResult>> {
        let placed = |(offset, result)| ShardResult { place: Some(self.place(offset)), ..result };
        Ok(self.parse(json::read_shards)?.into_iter().map(placed).collect())
    }
}

#[cfg(not(feature = "pictures"))]
fn screenshot(_: &[u8], _: &ReadOptions) -> Result<Entry, String> {
    Err("this is a picture, and reading one needs the crate's feature `pictures`".to_owned())
}

fn needs_a_problem(problems: &[Problem]) -> Result<()> {
    problems.first().map(drop).ok_or_else(|| Error::Options("an answer needs a problem".to_owned()))
}

/// A board as a file gives it. It has not been validated, and knows the place of each of its parts.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    entry: Entry,
    origin: Option<(&'a Input, InputFormat)>,
    options: ReadOptions,
}

impl From<ProblemBuilder> for Draft<'_> {
    fn from(builder: ProblemBuilder) -> Self {
        Self { entry: Entry::of(builder, 0), origin: None, options: ReadOptions::default() }
    }
}

impl Draft<'_> {
    /// The shape of the board.
    pub fn shape(&self) -> Shape {
        self.entry.shape()
    }

    /// Where the board starts, as `file:line:column`. It is `None` for a draft that came from no file.
    pub fn place(&self) -> Option<String> {
        self.origin.map(|(input, _)| input.place(self.entry.start))
    }

    /// Whether the board was read from a screenshot. The user should then see it, to compare it with the picture.
    pub fn is_from_picture(&self) -> bool {
        self.origin.is_some_and(|(input, _)| input.picture().is_some())
    }

    /// A warning for the user if the signs of a grid may have been misread, such as queens that were taken
    /// for blocked squares. [`ReadOptions::queen_char`], [`ReadOptions::free_char`] and
    /// [`ReadOptions::block_char`] say what the signs mean.
    pub fn warning(&self) -> Option<&'static str> {
        let (ProblemBuilder { queens, blocked, board, .. }, shape) =
            (&self.entry.draft, self.shape());
        let is_empty_answer = self.options.placements && queens.is_empty();
        Some(match self.entry.blocked_sign? {
            '#' => return None,
            _ if is_empty_answer && self.sign_of_queens().is_none() => {
                "this grid has no queens. Its marks are read as blocked squares; if they are queens, name their sign"
            }
            '*' if 2 * blocked.len() > shape.height * shape.width => {
                "most of this grid is `*`, which is read as a blocked square; if it is a free one, name `*` as the free sign and `.` as the blocked one"
            }
            '*' if board.has_stars() && !is_empty_answer => {
                "`*` is read as a blocked square, and not as a star"
            }
            _ => return None,
        })
    }

    /// A note for the user if the board may have been misread in another way, such as a number in its title that
    /// may be its stars.
    pub fn note(&self) -> Option<&str> {
        self.entry.note.as_deref()
    }

    /// Adds to the board, or changes the number of queens to add.
    #[must_use]
    pub fn edit(mut self, change: impl FnOnce(ProblemBuilder) -> ProblemBuilder) -> Self {
        self.entry.draft = change(self.entry.draft);
        self
    }

    /// Validates the board, and makes a problem of it. An error names the place of the fault in the file.
    pub fn build(self) -> Result<Problem> {
        self.entry.validate().map_err(|(offset, fault)| self.fault(offset, fault))?;
        Ok(self.entry.draft.into_problem())
    }

    /// Judges the queens on the board. A broken rule or side constraint gives a verdict of invalid, but a
    /// square that is off the board or is given twice is an error.
    pub fn judge(self) -> Result<Judgement> {
        let fault = match self.entry.validate() {
            Ok(())
                if self.entry.draft.constraints.is_empty() && !self.entry.draft.board.dominate =>
            {
                None
            }
            Ok(()) => self.entry.draft.clone().into_problem().meets_constraints(&[]).err(),
            Err((
                _,
                fault @ (Fault::Blocked { .. } | Fault::Excluded { .. } | Fault::Stars { .. }),
            )) => Some(fault),
            Err((_, fault)) if fault.clash().is_some() => Some(fault),
            Err((offset, fault)) => return Err(self.fault(offset, fault)),
        };
        if let Some(sign) = self.sign_of_queens() {
            let [queen, _, block] = SIGN_OPTIONS.map(|option| self.options.naming.of(option));
            let choices = format!("{queen} '{sign}' or {block} '{sign}'");
            let message = format!("this grid has `{sign}` and no queens: add {choices}");
            return Err(self.error(self.entry.start, message));
        }
        let is_pat_case = matches!(self.origin, Some((_, Pat)));
        let Entry { reading, draft, .. } = self.entry;
        Ok(Judgement { is_pat_case, reading, ..Judgement::new(draft, fault) })
    }

    /// The sign of a grid's blocked squares, if the grid has no queens and that sign may have been meant for
    /// them.
    fn sign_of_queens(&self) -> Option<char> {
        let ProblemBuilder { queens, blocked, board, .. } = &self.entry.draft;
        // The more commonly a sign means "blocked", the nearer its count must be to the n queens of a full
        // board: exactly n for `#`, within one for `*`, and anything up to n + 1 for the others.
        let looks_like_queens = |&sign: &char| match sign {
            '#' => blocked.len() == board.full(),
            '*' => blocked.len().abs_diff(board.full()) <= 1,
            _ => blocked.len() <= board.full().saturating_add(1),
        };
        self.entry.blocked_sign.filter(|sign| queens.is_empty() && looks_like_queens(sign))
    }

    fn fault(&self, offset: usize, fault: Fault) -> Error {
        if self.origin.is_some() {
            self.error(offset, self.entry.draft.board.legend.reword(fault))
        } else {
            fault.into()
        }
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        let error = SyntaxError::new(offset, message);
        self.origin
            .map_or_else(|| Error::Input(error.message.clone()), |(input, _)| input.error(&error))
    }
}
