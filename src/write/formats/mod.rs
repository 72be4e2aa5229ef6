//! The formats, with one writer for each. A new format is a file here, and its lines in this one.

mod asp;
pub mod csv;
mod essence;
mod fen;
mod grid;
mod html;
mod json;
mod leetcode;
mod pat;
mod regions;
mod svg;
mod text;
pub mod topcoder;
mod url;

use super::item::FormatWriter;
use super::notation::Boards;

/// A format that problems and results are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// For a person
    Text,
    /// One object a line
    Json,
    /// {r0, c0, r1, c1, ...}
    Topcoder,
    /// A JSON array of boards
    Leetcode,
    /// Rows of Q, . and #
    Grid,
    /// Forsyth-Edwards notation
    Fen,
    /// K, then K lines of N and each column's 1-based row; full boards only
    Pat,
    /// A CSPLib parameter file; one board only
    Essence,
    /// num, block and queen facts; one board only
    Asp,
    /// A picture
    Svg,
    /// A page on which to play puzzles, or to print them
    Html,
    /// A row for each verdict, for a spreadsheet
    Csv,
    /// A puzz.link address for each region puzzle
    Url,
    /// Rows with the region of each square
    Regions,
}

/// Something that a format may be able to hold. A command offers the formats that hold its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Problems,
    /// A problem's number of queens to add.
    Add,
    Answers,
    /// Why a problem is impossible.
    Explanations,
    /// Counts, shards and single steps.
    Figures,
    Hints,
    Mendings,
    Verdicts,
    Audits,
}

impl Format {
    pub(super) fn writer(self) -> Box<dyn FormatWriter> {
        match self {
            Self::Text => Box::<text::Text>::default(),
            Self::Json => Box::new(json::Json),
            Self::Topcoder => Box::<Boards<topcoder::Topcoder>>::default(),
            Self::Leetcode => Box::<Boards<leetcode::Leetcode>>::default(),
            Self::Grid => Box::<Boards<grid::Grid>>::default(),
            Self::Fen => Box::<Boards<fen::Fen>>::default(),
            Self::Pat => Box::<Boards<pat::Pat>>::default(),
            Self::Essence => Box::<Boards<essence::Essence>>::default(),
            Self::Asp => Box::<Boards<asp::Asp>>::default(),
            Self::Svg => Box::<svg::Svg>::default(),
            Self::Html => Box::<html::Html>::default(),
            Self::Csv => Box::<csv::Csv>::default(),
            Self::Url => Box::<regions::Puzzles<url::Url>>::default(),
            Self::Regions => Box::<regions::Puzzles<regions::Rows>>::default(),
        }
    }

    /// The usual extension of a file in this format.
    #[cfg(feature = "cli")]
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Topcoder | Self::Grid | Self::Pat | Self::Url | Self::Regions => {
                "txt"
            }
            Self::Json | Self::Leetcode => "json",
            Self::Fen => "fen",
            Self::Essence => "param",
            Self::Asp => "lp",
            Self::Svg => "svg",
            Self::Html => "html",
            Self::Csv => "csv",
        }
    }

    pub(crate) fn holds(self, wanted: Holds) -> bool {
        use Holds::*;
        let held: &[Holds] = match self {
            Self::Text => {
                &[Problems, Answers, Explanations, Figures, Hints, Mendings, Verdicts, Audits]
            }
            Self::Json => {
                &[Problems, Add, Answers, Explanations, Figures, Hints, Mendings, Verdicts, Audits]
            }
            Self::Topcoder | Self::Essence | Self::Asp => &[Problems, Add, Answers],
            Self::Leetcode => &[Answers],
            Self::Grid | Self::Fen | Self::Pat => &[Problems, Answers],
            Self::Svg => &[Problems, Answers, Explanations, Hints, Verdicts],
            Self::Html => &[Problems, Hints],
            Self::Csv => &[Verdicts, Audits],
            Self::Url => &[Problems, Answers, Hints, Mendings],
            Self::Regions => &[Problems, Mendings],
        };
        held.contains(&wanted)
    }
}
