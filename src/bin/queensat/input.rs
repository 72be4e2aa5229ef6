//! Gathers a command's problems from files and standard input, and applies the problem flags to each. With no
//! file, `-n` gives an empty board to start from.

use std::path::{Path, PathBuf};

use queensat::format::{Draft, Input, InputFormat, ReadOptions};
use queensat::{Error, Problem, ProblemBuilder, Rule, Shape, Square};

use crate::Result;
use crate::settings::{FLAGS, With};
use crate::status::{label, note};

const SIGN_FLAGS: &str = "see --queen-char, --free-char and --block-char";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// Problem files, or - for standard input. The flags below apply to each problem in them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The side of the board, or ROWSxCOLUMNS such as 4x8
    #[arg(short, long = "size", value_name = "N", allow_negative_numbers = true)]
    n: Option<Shape>,
    /// How queens attack [default: touch if there are regions, and otherwise queen]
    #[arg(long, ignore_case = true)]
    rule: Option<Rule>,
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
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    queen_char: Option<char>,
    /// In a grid, read this character as a free square
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    free_char: Option<char>,
    /// In a grid, read this character as a blocked square
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    block_char: Option<char>,
    /// In an Essence file, exclude only the first D diagonals of the list
    #[arg(long, value_name = "D", requires = "files")]
    take_diagonals: Option<usize>,
}

/// A problem, and the queens that a player has put on it so far.
type Game = (Problem, Vec<Square>);

/// A square as `--queen` or `--block` gives it: `4,1` or `b4`.
#[derive(Clone, Copy, Debug)]
enum SquareArg {
    Indexed(Square),
    /// A chess square. Ranks count from the bottom, so its row is not known until the board's height is.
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
        let numbers =
            text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse()));
        match numbers {
            Some((Ok(row), Ok(col))) => Ok(Self::Indexed(Square::new(row, col))),
            _ => Err("expected ROW,COL counted from 0, or a chess square such as b4".to_owned()),
        }
    }

    fn on_board(self, shape: Shape) -> Result<Square, String> {
        match self {
            Self::Indexed(square) => Ok(square),
            Self::Chess { file, rank } => (shape.height.checked_sub(rank))
                .map(|row| Square::new(row, usize::from(file - b'a')))
                .filter(|square| square.col < shape.width)
                .ok_or_else(|| {
                    format!("square {}{rank} is off the {shape} board", char::from(file))
                }),
        }
    }
}

impl ProblemArgs {
    /// Reads every problem, in order. A bad problem gives an `Err` at its position, and the rest are still
    /// read.
    pub fn problems(&self) -> Result<Vec<Result<Problem>>> {
        self.drafts(&self.options(), |draft| draft.build())
    }

    /// Reads every problem for `hint`. The queens of `--queen` are returned beside the problem as the
    /// player's, and are not fixed in it, so that a hint can take them back.
    pub fn games(&self) -> Result<Vec<Result<Game>>> {
        let add = self.add.map(|add| add.saturating_add(self.queen.len()));
        let given = Self { queen: Vec::new(), add, ..self.clone() };
        given.drafts(&self.options(), |draft| {
            let played = squares(&self.queen, &draft)?;
            Ok((draft.build()?, played))
        })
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

    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.from, options.size, options.take_diagonals, options.naming) =
            (self.from, self.n, self.take_diagonals, FLAGS);
        (options.queen_char, options.free_char, options.block_char) =
            (self.queen_char, self.free_char, self.block_char);
        options
    }

    /// Reads each board, applies the flags to it, and passes it to `finish` before it has been validated.
    pub fn drafts<T>(
        &self,
        options: &ReadOptions,
        finish: impl Fn(Draft<'_>) -> Result<T>,
    ) -> Result<Vec<Result<T>>> {
        let complete = |draft: Result<Draft<'_>>| {
            let draft = self.apply_flags(draft?)?;
            draft.warning().inspect(|warning| note(format_args!("note: {warning} ({SIGN_FLAGS})")));
            finish(draft)
        };
        if self.files.is_empty() {
            let hint =
                "no problem given: name a file, - for standard input, or a board size with -n";
            let n = self.n.ok_or_else(|| Error::Options(hint.to_owned()))?;
            let sign = options.queen_char.or(options.free_char).or(options.block_char);
            if sign.is_some() && !options.spare_signs {
                let idle = "the signs of a grid have no effect without a file";
                return Ok(vec![Err(Error::Options(idle.to_owned()))]);
            }
            return Ok(vec![complete(Ok(Problem::rectangle(n).into()))]);
        }
        let read = |path| match Input::open(path) {
            Ok(input) => input.drafts(options).into_iter().map(complete).collect(),
            Err(error) => vec![Err(error)],
        };
        Ok(self.files.iter().flat_map(read).collect())
    }

    fn apply_flags<'a>(&self, draft: Draft<'a>) -> Result<Draft<'a>> {
        let (queens, blocked) = (squares(&self.queen, &draft)?, squares(&self.block, &draft)?);
        Ok(draft.edit(|builder| {
            (builder.queens(queens).blocked(blocked).with(self.add, ProblemBuilder::to_add))
                .with(self.rule, ProblemBuilder::rule)
                .excluded_sums(self.exclude_sum.iter().copied())
                .excluded_differences(self.exclude_difference.iter().copied())
        }))
    }
}

fn squares(given: &[SquareArg], draft: &Draft<'_>) -> Result<Vec<Square>> {
    let on_board: Result<Vec<_>, _> =
        given.iter().map(|square| square.on_board(draft.shape())).collect();
    on_board.map_err(|message| Error::Input(label(draft.place().as_deref()) + &message))
}
