//! A board as a file gives it, before it is validated. Its errors have a file, a line and a column.

use std::fmt::Display;
use std::iter;
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::InputFormat::{Essence, Grid, Json, Numbers, Regions};
#[cfg(feature = "pictures")]
use super::picture::screenshot;
use super::{Entry, InputFormat, ReadOptions, guess, json, regions};
use crate::board::{Fault, ProblemBuilder, Shape};
use crate::error::{Error, Result};
use crate::setting::Setting;
use crate::share::ShardResult;
use crate::text::{Input, Parsed, SyntaxError};

const SIGN_OPTIONS: [Setting; 3] = [Setting::QueenChar, Setting::FreeChar, Setting::BlockChar];

impl Input {
    /// Reads one board after another without validating it, so that it can be changed or judged. A
    /// bad board gives an `Err` in its place. An option that has no effect on the file is an error.
    pub fn drafts<'a>(
        &'a self,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<Draft<'a>>> + use<'a> {
        let (format, entries) = match self.entries(options) {
            Ok(read) => read,
            Err(error) => return Either::Left(iter::once(Err(error))),
        };
        let options = Arc::new(options.clone());
        Either::Right(entries.map(move |entry| {
            let mut entry = entry.map_err(|error| self.error(&error))?;
            let choice = &mut entry.draft.board.choice;
            choice.set_stars(options.stars.or(choice.given_stars()));
            Ok(Draft { entry, origin: Some((self, format)), options: Arc::clone(&options) })
        }))
    }

    fn entries<'a>(
        &'a self,
        options: &ReadOptions,
    ) -> Result<(InputFormat, impl Iterator<Item = Parsed<Entry>> + use<'a>)> {
        let (format, entries) = match self.picture().map(|bytes| screenshot(bytes, options)) {
            Some(Ok(entry)) => (Regions, Either::Left(iter::once(Ok(entry)))),
            Some(Err(message)) => return Err(Error::input(format!("{}: {message}", self.name()))),
            None => {
                let (format, entries) = guess::problems(self.name(), self.scanner()?, options);
                (format, Either::Right(entries))
            }
        };
        match misplaced(options, format) {
            Some(message) => Err(Error::options(format!("{}: {message}", self.name()))),
            None => Ok((format, entries)),
        }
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

/// What is wrong with `options` for a file in this format.
fn misplaced(options: &ReadOptions, format: InputFormat) -> Option<String> {
    let name = |option| options.naming.of(option);
    if !options.signs().unique().map(|(sign, _)| sign).all_unique() {
        return Some("one sign cannot have two meanings".to_owned());
    }
    if options.names_signs() && !options.spare_signs && ![Grid, Regions].contains(&format) {
        let [queen, free, block] = SIGN_OPTIONS.map(name);
        return Some(format!("{queen}, {free} and {block} apply only to grids"));
    }
    if options.take_diagonals.is_some() && format != Essence {
        return Some(format!("{} applies only to Essence files", name(Setting::TakeDiagonals)));
    }
    let [base, layout] = [Setting::Base, Setting::Layout].map(name);
    let is_for_lists = options.base.is_some() || options.layout.is_some();
    (is_for_lists && format != Numbers)
        .then(|| format!("{base} and {layout} apply only to lists of numbers"))
}

/// A board as a file gives it. It has not been validated, and knows the place of each of its parts.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    pub(crate) entry: Entry,
    origin: Option<(&'a Input, InputFormat)>,
    pub(crate) options: Arc<ReadOptions>,
}

impl From<ProblemBuilder> for Draft<'_> {
    fn from(builder: ProblemBuilder) -> Self {
        Self { entry: Entry::of(builder, 0), origin: None, options: Arc::default() }
    }
}

impl Draft<'_> {
    /// The shape of the board.
    pub fn shape(&self) -> Shape {
        self.entry.shape()
    }

    /// Where the board starts, as `file:line:column`. It is `None` for a draft that came from no
    /// file.
    pub fn place(&self) -> Option<String> {
        self.origin.map(|(input, _)| input.place(self.entry.start))
    }

    /// The name of the file that it came from.
    pub fn file(&self) -> Option<&str> {
        self.origin.map(|(input, _)| input.name())
    }

    /// Whether the board was read from a screenshot. The user should then see it, to compare it
    /// with the picture.
    pub fn is_from_picture(&self) -> bool {
        self.origin.is_some_and(|(input, _)| input.picture().is_some())
    }

    /// A warning for the user if the signs of a grid may have been misread, such as queens that
    /// were taken for blocked squares. [`ReadOptions::queen_char`], [`ReadOptions::free_char`] and
    /// [`ReadOptions::block_chars`] say what the signs mean.
    pub fn warning(&self) -> Option<&'static str> {
        let ProblemBuilder { queens, blocked, board, .. } = &self.entry.draft;
        let shape = self.shape();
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

    /// A note for the user if the board may have been misread in another way, such as a border that
    /// divides no regions.
    pub fn note(&self) -> Option<&str> {
        self.entry.note.as_deref()
    }

    /// Adds to the board, or changes the number of queens to add.
    #[must_use]
    pub fn edit(mut self, change: impl FnOnce(ProblemBuilder) -> ProblemBuilder) -> Self {
        self.entry.draft = change(self.entry.draft);
        self
    }

    /// The format of the file that it came from.
    pub(crate) fn format(&self) -> Option<InputFormat> {
        self.origin.map(|(_, format)| format)
    }

    /// Refuses a board that may not be the one that its file means, now that flags have had their
    /// say.
    pub(crate) fn check_meaning(&self) -> Result<()> {
        let Entry { draft, remarks, start, doubt, .. } = &self.entry;
        if let Some(doubt) = doubt {
            let rows = draft.board.regions.iter().map(String::from_iter).join("\n");
            let file = self.file().unwrap_or_default();
            return Err(Error::input(format!(
                "{file}: the board in this picture cannot be read for certain, as {doubt}. Correct \
                 these rows, and give them in a text file:\n{rows}"
            )));
        }
        let checked = remarks.iter().try_for_each(|remark| remark.check(draft));
        checked.map_err(|error| self.error(error.offset, error.message))?;
        let is_typed = self.format().is_some_and(|format| format != Json);
        let miscount = is_typed.then(|| regions::miscount(draft, &self.options)).flatten();
        miscount.map_or(Ok(()), |message| Err(self.error(*start, message)))
    }

    /// Refuses a grid that has no queens, if its blocked squares may have been meant for them.
    pub(crate) fn check_queens(&self) -> Result<()> {
        let Some(sign) = self.sign_of_queens() else { return Ok(()) };
        let [queen, _, block] = SIGN_OPTIONS.map(|option| self.options.naming.of(option));
        let choices = format!("{queen} '{sign}' or {block} '{sign}'");
        Err(self.error(
            self.entry.start,
            format!("this grid has `{sign}` and no queens: add {choices}"),
        ))
    }

    /// The sign of a grid's blocked squares, if the grid has no queens and that sign may have been
    /// meant for them.
    fn sign_of_queens(&self) -> Option<char> {
        let ProblemBuilder { queens, blocked, board, .. } = &self.entry.draft;
        // The more commonly a sign means "blocked", the nearer its count must be to the n queens of
        // a full board: exactly n for `#`, within one for `*`, and anything up to n + 1 for the
        // others.
        let looks_like_queens = |&sign: &char| match sign {
            '#' => blocked.len() == board.full(),
            '*' => blocked.len().abs_diff(board.full()) <= 1,
            _ => blocked.len() <= board.full().saturating_add(1),
        };
        self.entry.blocked_sign.filter(|sign| queens.is_empty() && looks_like_queens(sign))
    }

    pub(crate) fn fault(&self, offset: usize, fault: Fault) -> Error {
        if self.origin.is_some() {
            self.error(offset, self.entry.draft.board.legend.reword(fault))
        } else {
            fault.into()
        }
    }

    pub(crate) fn error(&self, offset: usize, message: impl Display) -> Error {
        let error = SyntaxError::new(offset, message);
        self.origin
            .map_or_else(|| Error::input(error.message.clone()), |(input, _)| input.error(&error))
    }
}
