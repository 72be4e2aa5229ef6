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
    /// A fixed queen, as ROW,COL or as a chess square such as b4 (repeatable)
    #[arg(long, value_name = "SQUARE", value_parser = SquareArg::parse, allow_hyphen_values = true)]
    queen: Vec<SquareArg>,
    /// A square that takes no queen (repeatable)
    #[arg(long, value_name = "SQUARE", value_parser = SquareArg::parse, allow_hyphen_values = true)]
    block: Vec<SquareArg>,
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
    /// In a grid, read this character as a queen
    #[arg(long, value_name = "CHAR", requires = "files")]
    queen_char: Option<char>,
    /// In an Essence file, exclude only the first D diagonals of the list
    #[arg(long, value_name = "D", requires = "files")]
    take_diagonals: Option<usize>,
}

/// A square as a flag gives it.
#[derive(Clone, Copy, Debug)]
enum SquareArg {
    Indexed(Square),
    /// Its row depends on the size of the board.
    Chess {
        file: u8,
        rank: usize,
    },
}

impl SquareArg {
    fn parse(text: &str) -> Result<Self, String> {
        if let [letter, rank @ ..] = text.trim().as_bytes()
            && letter.is_ascii_alphabetic()
            && let Ok(Ok(rank @ 1..)) = str::from_utf8(rank).map(str::parse)
        {
            return Ok(Self::Chess { file: letter.to_ascii_lowercase(), rank });
        }
        let mut text = Scanner::new(text);
        let mut read = || {
            let row = text.integer("ROW,COL counted from 0, or a chess square such as b4")?;
            text.expect(",")?;
            let col = text.integer("a column, counted from 0")?;
            text.expect_end("just ROW,COL")?;
            Ok(Self::Indexed(Square::new(row, col)))
        };
        read().map_err(|error: SyntaxError| error.message)
    }

    fn on_board(self, n: usize) -> Result<Square, String> {
        match self {
            Self::Indexed(square) => Ok(square),
            Self::Chess { file, rank } => (n.checked_sub(rank))
                .map(|row| Square::new(row, usize::from(file - b'a')))
                .filter(|square| square.is_on_board(n))
                .ok_or_else(|| {
                    format!("square {}{rank} is off the {n}x{n} board", char::from(file))
                }),
        }
    }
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
        let hints = Hints {
            n: self.n,
            placements,
            queen_char: self.queen_char,
            take_diagonals: self.take_diagonals,
        };
        let mut all = Vec::new();
        for path in &self.files {
            let opened =
                Source::open(path).and_then(|source| Ok((self.format_of(&source)?, source)));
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

    fn format_of(&self, source: &Source) -> Result<InputFormat> {
        let guessed = || source.parse(|text| format::guess(source.name(), text));
        let format = match (self.from, self.queen_char) {
            (Some(format), _) => format,
            // With its own sign for a queen, a grid may look like numbers, or like nothing.
            (None, Some(_)) => guessed()
                .ok()
                .filter(|format| {
                    !matches!(format, InputFormat::Rows | InputFormat::Csv | InputFormat::Pat)
                })
                .unwrap_or(InputFormat::Grid),
            (None, None) => guessed()?,
        };
        let misplaced = match format {
            _ if self.queen_char.is_some() && format != InputFormat::Grid => {
                "--queen-char applies only to grids"
            }
            _ if self.take_diagonals.is_some() && format != InputFormat::Essence => {
                "--take-diagonals applies only to Essence files"
            }
            format => return Ok(format),
        };
        Err(Error::Options(format!("{}: {misplaced}", source.name())))
    }

    fn apply_flags(&self, mut entry: Entry) -> Result<Entry, SyntaxError> {
        let size = entry.draft.n;
        if let Some(n) = self.n.filter(|&n| n != size) {
            return Err(SyntaxError::new(
                entry.start,
                format!("this board has side {size}, but -n says {n}"),
            ));
        }
        let squares = |given: &[SquareArg]| {
            let on_board: Result<Vec<Square>, String> =
                given.iter().map(|square| square.on_board(size)).collect();
            on_board.map_err(|message| SyntaxError::new(entry.start, message))
        };
        let (queens, blocked) = (squares(&self.queen)?, squares(&self.block)?);
        entry.draft.add = self.add.or(entry.draft.add);
        entry.draft = entry
            .draft
            .queens(queens)
            .blocked(blocked)
            .excluded_sums(self.exclude_sum.iter().copied())
            .excluded_differences(self.exclude_difference.iter().copied());
        Ok(entry)
    }
}
