//! What there is to write, and what a format must do with it.

use std::io::{BufWriter, Write};

use super::board::Screen;
use super::scene::{Scene, SolveView};
use super::words;
use crate::board::{Placement, Problem, Square};
use crate::error::{Error, Result};
use crate::result::{Count, Finding, Hint, Judgement, Mending, Report};
use crate::share::ShardResult;

/// One thing to write. Each format matches on this with no wildcard, so a new kind of item fails to
/// compile until every format writes it or refuses it.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Problem(&'a Problem),
    /// A problem's board with some queens on it, sorted, whether or not they solve it.
    Picture(&'a Problem, &'a [Square]),
    /// The result of solving, maximizing or minimizing.
    Answer(&'a SolveView<'a>),
    Count(CountView<'a>),
    Shard(&'a ShardResult),
    Hint(&'a Hint),
    Mending(&'a Mending),
    Verdict(&'a Judgement),
    /// The board that a verdict is about.
    JudgedBoard(&'a Judgement),
    /// The verdict on the formula in a file.
    Audit {
        problem: &'a Problem,
        file: &'a str,
        finding: &'a Finding,
    },
    ListStart(&'a Problem),
    /// One solution of a list, with its position from 1.
    Solution {
        problem: &'a Problem,
        added: &'a Placement,
        number: u64,
    },
    ListEnd {
        problem: &'a Problem,
        length: u64,
    },
    /// A line to go below a result. Most formats have no place for one, and pass it over.
    Remark(&'a str),
    /// Stands in for a problem that could not be read or solved. Most formats pass it over.
    Failure(&'a Error),
}

#[derive(Clone, Copy)]
pub struct CountView<'a> {
    pub problem: &'a Problem,
    pub count: Count,
    /// The number of queens, if the job chose it.
    pub add: Option<usize>,
    /// The external solver on whose word it rests.
    pub solver: Option<&'a str>,
}

impl<'a> Item<'a> {
    pub fn count<T>(problem: &'a Problem, report: &'a Report<T>, count: Count) -> Self {
        Self::Count(CountView {
            problem,
            count,
            add: report.to_add,
            solver: report.solver.as_deref(),
        })
    }

    /// What an error calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Problem(_) => "this problem",
            Self::Picture(..) | Self::JudgedBoard(_) => "such a board",
            Self::Answer(_) => "an answer",
            Self::Count(_) => "a count",
            Self::Shard(_) => "a shard",
            Self::Hint(hint) if hint.is_next => "a single step",
            Self::Hint(_) => "a hint",
            Self::Mending(_) => "a mended puzzle",
            Self::Verdict(_) => "a verdict",
            Self::Audit { .. } => "an audit",
            Self::ListStart(_) | Self::Solution { .. } | Self::ListEnd { .. } => "a list",
            Self::Remark(_) | Self::Failure(_) => "a remark",
        }
    }
}

/// The buffer has a known type, so a format's many small writes cost no indirect call.
pub type Out<'a> = BufWriter<dyn Write + 'a>;

/// What a format knows besides its items.
#[derive(Clone)]
pub struct Surroundings {
    /// The name of the format, for errors.
    pub format: String,
    pub screen: Screen,
    /// Whether there are several problems, so that results need labels.
    pub is_batch: bool,
    /// The file that the current problem came from, if results are to name it.
    pub file: Option<String>,
    /// The title of a page, or of the book that it prints.
    pub title: Option<String>,
}

impl Surroundings {
    pub fn cannot_hold(&self, what: &str) -> Error {
        Error::options(format!("{what} cannot be written as {}", self.format))
    }

    /// The board of `problem` with its caption, for a format that has no place for side
    /// constraints.
    pub fn drawing<'a>(&self, problem: &'a Problem) -> Result<(Scene<'a>, String)> {
        if !problem.constraints().is_empty() {
            return Err(self.cannot_hold("side constraints"));
        }
        let add = Some(problem.to_add()).filter(|&add| add != problem.to_fill());
        Ok((Scene { add, ..Scene::new(problem, &[]) }, words::caption(problem)))
    }
}

/// The writer of one format.
pub trait FormatWriter: Send + Sync {
    /// Refuses one more board of side `n`, if there is no room for it.
    fn admit(&self, _n: usize) -> Result<()> {
        Ok(())
    }

    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()>;

    /// Writes whatever has been held back until all the items were known.
    fn finish(&mut self, _out: &mut Out<'_>, _around: &Surroundings) -> Result<()> {
        Ok(())
    }
}
