//! The options that messages speak of.

/// An option of a job or of a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named as its flag is")]
pub enum Setting {
    Add,
    All,
    Amo,
    Annotate,
    Base,
    BlockChar,
    Blocked,
    BreakSymmetry,
    Cardinality,
    Checkpoint,
    Counter,
    Diagonals,
    Difficulty,
    Distinct,
    Exact,
    Explain,
    Extreme,
    First,
    FreeChar,
    Full,
    Ind,
    Jobs,
    Last,
    Layout,
    Limit,
    Map,
    Max,
    Min,
    MinFree,
    MinRegion,
    Only,
    Pb24,
    Proof,
    QueenChar,
    Queens,
    Seed,
    Shard,
    Size,
    Solver,
    Stars,
    TakeDiagonals,
    Timeout,
    Unique,
}

impl Setting {
    /// Its name in lower case, with `joint` between the words, as in `queen_char`.
    pub(crate) fn words(self, joint: &str) -> String {
        let letter = |(at, c): (usize, char)| match c.is_uppercase() && at > 0 {
            true => format!("{joint}{c}"),
            false => c.to_string(),
        };
        format!("{self:?}").char_indices().map(letter).collect::<String>().to_lowercase()
    }

    /// The item of the Rust library that sets it.
    pub(crate) fn path(self) -> String {
        let (owner, own_name) = match self {
            Self::Add => ("ProblemBuilder", Some("to_add")),
            Self::Max => ("Run", Some("maximize")),
            Self::Min => ("Run", Some("minimize")),
            Self::Shard => ("Run", None),
            Self::BlockChar => ("ReadOptions", Some("block_chars")),
            Self::Base
            | Self::FreeChar
            | Self::Last
            | Self::Layout
            | Self::QueenChar
            | Self::Size
            | Self::Stars
            | Self::TakeDiagonals => ("ReadOptions", None),
            _ => ("Options", None),
        };
        format!("{owner}::{}", own_name.map_or(self.words("_"), str::to_owned))
    }
}
