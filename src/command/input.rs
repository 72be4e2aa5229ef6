//! The flags that give a command its problems: files, or with `-n` an empty board, and what to add
//! to each.

use std::iter;
use std::path::{Path, PathBuf};

use itertools::Either;

use super::status::label;
use crate::board::{Problem, ProblemBuilder, Rule, Shape, Square};
use crate::error::{Error, Result};
use crate::job::Reading;
use crate::job::range::{self, Range};
use crate::mark::VariableMap;
use crate::naming::Naming;
use crate::read::{Draft, ReadOptions};
use crate::text::Input;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// Problem files, screenshots, puzz.link addresses, or - for standard input. The flags below
    /// apply to each problem in them
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The side of the board, ROWSxCOLUMNS such as 4x8, or a range of sides such as 8..20 or
    /// 20..100:10
    #[arg(short, long = "size", value_name = "N", value_parser = SizeArg::parse, allow_negative_numbers = true)]
    pub n: Option<SizeArg>,
    /// How queens attack [default: touch if there are regions or stars, and otherwise queen]
    #[arg(long, ignore_case = true)]
    rule: Option<Rule>,
    /// Every square that is not blocked must hold a queen or be attacked by one
    #[arg(long)]
    dominate: bool,
    /// Let the queens attack each other
    #[arg(long)]
    may_attack: bool,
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
    /// How many queens to add, or a range such as 10..20 for a problem with each number [default:
    /// fill the board]
    #[arg(long, value_name = "K", value_delimiter = ',', allow_negative_numbers = true)]
    pub add: Vec<Range>,
    /// How many queens a player has placed, on top of which `add` counts.
    #[arg(skip)]
    played: usize,
    #[command(flatten)]
    reading: Reading,
}

// The flag that numbers the squares of other people's formulas and models.
#[derive(clap::Args)]
pub struct MapArgs {
    /// The square of each variable, as in {"7":[0,0]}, or a file from `encode` [default: what a
    /// formula's `c square` comments say, or else square R,C is variable R*width + C + 1]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

impl MapArgs {
    pub fn path(&self) -> Option<&PathBuf> {
        self.map.as_ref()
    }

    pub fn read(&self) -> Result<Option<VariableMap>> {
        self.path().map(|path| Input::open(path)?.variable_map()).transpose()
    }
}

/// The value of `-n`.
#[derive(Clone, Debug)]
pub enum SizeArg {
    Board(Shape),
    /// A problem for each of these sides.
    Sides(Vec<usize>),
}

impl SizeArg {
    fn parse(text: &str) -> Result<Self, String> {
        if text.contains("..") {
            Ok(Self::Sides(range::counts(&[text.parse()?])))
        } else {
            Ok(Self::Board(text.parse()?))
        }
    }

    fn shape(&self) -> Option<Shape> {
        if let Self::Board(shape) = *self { Some(shape) } else { None }
    }

    pub fn boards(&self) -> Vec<ProblemBuilder> {
        let of_side = |&side: &usize| Problem::builder(side).name(format!("n={side}"));
        match self {
            Self::Board(shape) => vec![Problem::rectangle(*shape)],
            Self::Sides(sides) => sides.iter().map(of_side).collect(),
        }
    }
}

/// A square as `--queen` or `--block` gives it: `4,1` or `b4`.
#[derive(Clone, Copy, Debug)]
enum SquareArg {
    Indexed(Square),
    /// A chess square. Ranks count from the bottom, so its row is not known until the board's
    /// height is.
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
    /// The same flags for `hint`, where the queens of `--queen` are the player's and are not fixed
    /// in the problem, so that a hint can take them back.
    pub fn without_queens(&self) -> Self {
        Self { queen: Vec::new(), played: self.queen.len(), ..self.clone() }
    }

    /// The squares of `--queen` on a board.
    pub fn queens(&self, draft: &Draft<'_>) -> Result<Vec<Square>> {
        squares(&self.queen, draft)
    }

    /// Whether `path` is one of the problem files.
    pub fn reads(&self, path: &Path) -> bool {
        let is_same =
            |file: &PathBuf| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
        path.is_file() && self.files.iter().any(is_same)
    }

    /// Refuses to read both the problems and one of the `others` from standard input, or two of
    /// those.
    pub fn check_standard_input<'a>(
        &self,
        others: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let is_input = |file: &PathBuf| file == Path::new("-");
        if others.filter(|file| is_input(file)).count()
            + usize::from(self.files.iter().any(is_input))
            > 1
        {
            return Err(Error::options("standard input can stand for only one of the files"));
        }
        Ok(())
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            size: self.n.as_ref().and_then(SizeArg::shape),
            ..self.reading.options(Naming::FLAGS)
        }
    }

    /// The board with each number of `--add`. If there are several, each has its number in its
    /// name, as in `n=50 add=14`.
    pub fn with_each_add<'a>(&self, draft: Draft<'a>) -> impl Iterator<Item = Draft<'a>> + use<'a> {
        let numbers = range::counts(&self.add);
        if numbers.is_empty() {
            return Either::Left(iter::once(draft));
        }
        let is_range = numbers.len() > 1;
        let played = self.played;
        let copies = iter::repeat_n(draft, numbers.len());
        Either::Right(copies.zip(numbers).map(move |(draft, add)| {
            let unnamed = is_range.then(|| draft.place().unwrap_or(size_name(draft.shape())));
            draft.edit(|mut builder| {
                if let Some(unnamed) = unnamed {
                    let name = builder.name.take().unwrap_or(unnamed);
                    builder = builder.name(format!("{name} add={add}"));
                }
                builder.to_add(add.saturating_add(played))
            })
        }))
    }

    /// Applies all the flags but `--add`.
    pub fn apply_flags<'a>(&self, draft: Draft<'a>) -> Result<Draft<'a>> {
        let queens = self.queens(&draft)?;
        let blocked = squares(&self.block, &draft)?;
        Ok(draft.edit(|mut builder| {
            builder = self.rule.into_iter().fold(builder, ProblemBuilder::rule);
            builder = self.reading.stars.into_iter().fold(builder, ProblemBuilder::stars);
            builder = if self.dominate { builder.dominate(true) } else { builder };
            builder = if self.may_attack { builder.may_attack(true) } else { builder };
            builder
                .queens(queens)
                .blocked(blocked)
                .excluded_sums(self.exclude_sum.iter().copied())
                .excluded_differences(self.exclude_difference.iter().copied())
        }))
    }
}

fn squares(given: &[SquareArg], draft: &Draft<'_>) -> Result<Vec<Square>> {
    let on_board: Result<Vec<_>, _> =
        given.iter().map(|square| square.on_board(draft.shape())).collect();
    on_board.map_err(|message| Error::input(label(draft.place().as_deref()) + &message))
}

/// What a board with no name is called: `n=8`, or `4x8`.
pub fn size_name(shape: Shape) -> String {
    if shape.height == shape.width { format!("n={}", shape.height) } else { shape.to_string() }
}
