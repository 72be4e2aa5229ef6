//! The types for judging other people's answers. A [`Claim`] is what somebody says about a problem,
//! and a [`Judgement`] is the verdict on it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::board::{Certificate, Fault, Problem, ProblemBuilder, Shape, Square, clashes};

/// Somebody's answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(crate) content: Content,
    pub(crate) bounds: Bounds,
    /// How many solutions it says that the problem has.
    pub(crate) solutions: Option<RangeInclusive<u64>>,
    pub(crate) medium: Medium,
    /// How its text was read, where there was a choice: for example, "each row's column, from 1".
    pub(crate) reading: Option<String>,
    /// Whether even a verdict of valid should name the reading.
    pub(crate) is_reading_unusual: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// Adding these queens solves the problem.
    Added(Vec<Square>),
    /// A board of this shape, which may show the fixed queens beside the added ones.
    Board(Shape, Vec<Square>),
    /// There is no solution. A certificate may come with the claim, to prove it.
    Impossible(Option<Box<Certificate>>),
    /// The answer is wrong for this reason, which was found while reading it, such as a square off
    /// the board.
    Wrong(String),
    /// There is nothing to judge, for this reason, though the other answers of its file can be
    /// read.
    Unreadable(String),
}

/// How an answer is written. A program may print one placement in several of these ways, of which
/// the later ones leave less to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Medium {
    List,
    Model,
    Drawing,
    Result,
}

/// What an answer says of the number of queens that any solution adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub at_most: Option<usize>,
    pub at_least: Option<usize>,
}

impl Bounds {
    pub fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }
}

impl From<Content> for Claim {
    fn from(content: Content) -> Self {
        Self {
            content,
            bounds: Bounds::default(),
            solutions: None,
            medium: Medium::List,
            reading: None,
            is_reading_unusual: false,
        }
    }
}

impl Claim {
    pub(crate) fn no_solution() -> Self {
        Content::Impossible(None).into()
    }

    /// The queens that it adds to `problem`, if it is a placement on that board.
    pub(crate) fn added(&self, problem: &Problem) -> Option<Vec<Square>> {
        match &self.content {
            Content::Added(added) => Some(added.clone()),
            Content::Board(shape, queens) if *shape == problem.shape() => {
                Some(problem.without_fixed(queens.clone()))
            }
            _ => None,
        }
    }
}

/// The verdicts, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Valid,
    Unknown,
    Unreadable,
    Invalid,
}

/// A board or an answer, and the verdict on it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) board: Arc<ProblemBuilder>,
    /// The queens that an answer adds to `board`.
    pub(crate) added: Vec<Square>,
    pub(crate) standing: Standing,
    pub(crate) fault: Option<Fault>,
    pub(crate) reason: Option<String>,
    /// What was confirmed about a valid answer that is no placement, such as a list of all
    /// solutions.
    pub(crate) merit: Option<String>,
    /// The maximum or the minimum that was confirmed beside a placement.
    pub(crate) bounds: Option<String>,
    pub(crate) reading: Option<String>,
    pub(crate) file: Option<String>,
    pub(crate) is_pat_case: bool,
}

impl Judgement {
    /// The verdict on a file of several answers. It is the first invalid one, or else an
    /// unreadable, an unknown or a valid one, in that order.
    pub fn worst(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().min_by_key(|verdict| std::cmp::Reverse(verdict.standing))
    }

    /// The most clashes that [`Self::clashes`] returns.
    pub const MAX_CLASHES: usize = 20;

    pub(crate) fn valid(board: Arc<ProblemBuilder>) -> Self {
        Self {
            board,
            added: Vec::new(),
            standing: Standing::Valid,
            fault: None,
            reason: None,
            merit: None,
            bounds: None,
            reading: None,
            file: None,
            is_pat_case: false,
        }
    }

    pub(crate) fn new(board: Arc<ProblemBuilder>, fault: Option<Fault>) -> Self {
        let Some(fault) = fault else { return Self::valid(board) };
        let reason = board.board.legend.reword(&fault);
        Self { fault: Some(fault), ..Self::valid(board).invalid(reason) }
    }

    pub(crate) fn invalid(self, reason: String) -> Self {
        Self { standing: Standing::Invalid, reason: Some(reason), ..self }
    }

    pub(crate) fn with_merit(self, merit: impl Into<String>) -> Self {
        Self { merit: Some(merit.into()), ..self }
    }

    /// The verdict on an answer whose meaning is not certain.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        let blank = Self::valid(Arc::new(Problem::builder(1)));
        Self { standing: Standing::Unreadable, reason: Some(reason.into()), ..blank }
    }

    pub(crate) fn of_problem(self, problem: &Problem) -> Self {
        Self { board: problem.setup(), ..self }
    }

    pub(crate) fn unknown(self) -> Self {
        let reason = Some("the time ran out before this answer could be judged".to_owned());
        Self { standing: Standing::Unknown, reason, ..self }
    }

    /// Whether a time limit came before the verdict, so that it is neither valid nor invalid.
    pub fn is_unknown(&self) -> bool {
        self.standing == Standing::Unknown
    }

    /// Whether it is not certain what the answer says, so that it is neither valid nor invalid.
    pub fn is_unreadable(&self) -> bool {
        self.standing == Standing::Unreadable
    }

    pub(crate) fn status(&self) -> &'static str {
        match self.standing {
            Standing::Valid => "valid",
            Standing::Unknown => "unknown",
            Standing::Unreadable => "unreadable",
            Standing::Invalid => "invalid",
        }
    }

    /// Why it is not valid, or `None` if it is.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The first rule that its queens break.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The pairs of queens that attack each other, up to [`Self::MAX_CLASHES`].
    pub fn clashes(&self) -> Vec<[Square; 2]> {
        let all = |_| clashes(&self.board, &self.added, Self::MAX_CLASHES);
        self.fault.as_ref().map(all).unwrap_or_default()
    }

    /// Whether the board is a case from a PAT 1128 file. Such a file asks for YES or NO on each
    /// board, so an invalid one is no failure.
    pub fn is_pat_case(&self) -> bool {
        self.is_pat_case
    }

    /// Records the name of the file that was judged, to be written with the verdict.
    #[must_use]
    pub fn of_file(self, name: impl Into<String>) -> Self {
        Self { file: Some(name.into()), ..self }
    }

    /// Makes a valid placement invalid unless it fills the board, with as many queens as its
    /// shorter side, times the stars.
    #[must_use]
    pub fn full(self) -> Self {
        let wanted = self.board.board.full();
        let found = self.queens();
        if found >= wanted || self.merit.is_some() || self.reason.is_some() {
            return self;
        }
        let fault = Fault::Count { wanted, found };
        Self { fault: Some(fault.clone()), ..self.invalid(fault.to_string()) }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.board.board.shape
    }

    pub(crate) fn queens(&self) -> usize {
        self.board.queens.len() + self.added.len()
    }
}
