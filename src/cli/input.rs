//! Problems from files, standard input and flags.

use std::path::{Path, PathBuf};

use crate::board::{Problem, Square};
use crate::error::{Error, Result};
use crate::format::{self, Entry, Hints, InputFormat};
use crate::text::{Scanner, Source, SyntaxError};

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// Problem files, or - for standard input. The flags below apply to each problem in them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The side of the board
    #[arg(short, long = "size", value_name = "N", allow_negative_numbers = true)]
    n: Option<usize>,
    /// A fixed queen, as ROW,COL (repeatable)
    #[arg(long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    queen: Vec<Square>,
    /// A square that takes no queen (repeatable)
    #[arg(long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    block: Vec<Square>,
    /// Keep queens off the diagonal where row+col is SUM (repeatable)
    #[arg(long, value_name = "SUM", allow_negative_numbers = true)]
    exclude_sum: Vec<usize>,
    /// Keep queens off the diagonal where row-col is DIFFERENCE (repeatable)
    #[arg(long, value_name = "DIFFERENCE", allow_negative_numbers = true)]
    exclude_difference: Vec<isize>,
    /// How many queens to add [default: fill the board]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub add: Option<usize>,
    /// The format of the files [default: guessed]
    #[arg(long, value_name = "FORMAT", ignore_case = true, requires = "files")]
    from: Option<InputFormat>,
}

fn square(text: &str) -> Result<Square, String> {
    let mut text = Scanner::new(text);
    let mut read = || {
        let row = text.integer("a row, counted from 0")?;
        text.expect(",")?;
        let col = text.integer("a column, counted from 0")?;
        text.expect_end("just ROW,COL")?;
        Ok(Square::new(row, col))
    };
    read().map_err(|error: SyntaxError| error.message)
}

/// Where an entry came from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Flags,
    File(&'a Source, InputFormat),
}

impl Origin<'_> {
    pub fn error(self, error: &SyntaxError) -> Error {
        match self {
            Self::Flags => Error::Input(error.message.clone()),
            Self::File(source, _) => source.error(error),
        }
    }
}

impl ProblemArgs {
    /// Every problem, in order. A bad one is an error in its place.
    pub fn problems(&self) -> Result<Vec<Result<Problem>>> {
        self.entries(false, |entry, origin| entry.build().map_err(|error| origin.error(&error)))
    }

    pub fn one_problem(&self, command: &str) -> Result<Problem> {
        let mut problems: Vec<Problem> = self.problems()?.into_iter().collect::<Result<_>>()?;
        let count = problems.len();
        let only = problems.pop().filter(|_| count == 1);
        only.ok_or_else(|| {
            Error::Options(format!("{command} takes one problem, and this input has {count}"))
        })
    }

    pub fn reads_standard_input(&self) -> bool {
        self.files.iter().any(|file| file == Path::new("-"))
    }

    /// Passes each entry through `finish`. With `placements`, JSON results are entries too.
    pub fn entries<T>(
        &self,
        placements: bool,
        finish: impl Fn(Entry, Origin<'_>) -> Result<T>,
    ) -> Result<Vec<Result<T>>> {
        let complete = |entry, origin: Origin<'_>| {
            finish(self.apply_flags(entry).map_err(|error| origin.error(&error))?, origin)
        };
        if self.files.is_empty() {
            let hint =
                "no problem given: name a file, - for standard input, or a board size with -n";
            let n = self.n.ok_or_else(|| Error::Options(hint.to_owned()))?;
            return Ok(vec![complete(Entry::new(n, 0), Origin::Flags)]);
        }
        let hints = Hints { n: self.n, placements };
        let mut all = Vec::new();
        for path in &self.files {
            let opened = Source::open(path).and_then(|source| {
                let guess = || source.parse(|text| format::guess(source.name(), text));
                Ok((self.from.map_or_else(guess, Ok)?, source))
            });
            match opened {
                Err(error) => all.push(Err(error)),
                Ok((from, source)) => all.extend(
                    format::read(source.scanner(), from, &hints).into_iter().map(|entry| {
                        complete(
                            entry.map_err(|error| source.error(&error))?,
                            Origin::File(&source, from),
                        )
                    }),
                ),
            }
        }
        Ok(all)
    }

    fn apply_flags(&self, mut entry: Entry) -> Result<Entry, SyntaxError> {
        let size = entry.draft.n;
        if let Some(n) = self.n.filter(|&n| n != size) {
            return Err(SyntaxError::new(
                entry.start,
                format!("this board has side {size}, but -n says {n}"),
            ));
        }
        entry.draft.add = self.add.or(entry.draft.add);
        entry.draft = entry
            .draft
            .queens(self.queen.iter().copied())
            .blocked(self.block.iter().copied())
            .excluded_sums(self.exclude_sum.iter().copied())
            .excluded_differences(self.exclude_difference.iter().copied());
        Ok(entry)
    }
}
