//! The types for judging other people's answers. A [`Claim`] is what somebody says about a problem, and a
//! [`Judgement`] is the verdict on it.

use crate::board::{Certificate, Fault, Problem, ProblemBuilder, Shape, Square, clashes};

/// Somebody's answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(crate) content: Content,
    /// How its text was read, where there was a choice: for example, "each row's column, from 1".
    pub(crate) reading: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// Adding these queens solves the problem.
    Added(Vec<Square>),
    /// These queens are the result of maximizing or minimizing, so their number may differ from what the problem asks for.
    Most(Vec<Square>),
    /// A board of this shape, which may show the fixed queens beside the added ones.
    Board(Shape, Vec<Square>),
    /// There is no solution. A certificate may come with the claim, to prove it.
    Impossible(Option<Certificate>),
    /// The answer is wrong for this reason, which was found while reading it, such as a square off the board.
    Wrong(String),
    /// A result with no verdict.
    Nothing,
}

impl From<Content> for Claim {
    fn from(content: Content) -> Self {
        Self { content, reading: None }
    }
}

impl Claim {
    pub(crate) fn no_solution() -> Self {
        Content::Impossible(None).into()
    }
}

/// A board or an answer, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) board: ProblemBuilder,
    /// The queens that an answer adds to `board`.
    pub(crate) added: Vec<Square>,
    pub(crate) fault: Option<Fault>,
    pub(crate) reason: Option<String>,
    /// What was confirmed about a valid answer that says more than a placement does, such as a list of all
    /// solutions.
    pub(crate) merit: Option<String>,
    /// What the answer claims beyond its placement, and the verdict does not cover.
    pub(crate) unchecked: Option<&'static str>,
    pub(crate) reading: Option<String>,
    pub(crate) file: Option<String>,
    pub(crate) is_pat_case: bool,
    pub(crate) is_unknown: bool,
}

impl Judgement {
    /// The verdict on a file of several answers. It is the first invalid one, or else an unknown one, or else a valid one.
    pub fn worst(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().min_by_key(|verdict| (verdict.reason().is_none(), verdict.is_unknown()))
    }

    /// The most clashes that [`Self::clashes`] returns.
    pub const MAX_CLASHES: usize = 20;

    pub(crate) fn new(board: ProblemBuilder, fault: Option<Fault>) -> Self {
        let reason = fault.as_ref().map(|fault| board.board.legend.reword(fault));
        let (added, merit, unchecked, reading, file, is_pat_case, is_unknown) = Default::default();
        Self {
            board,
            added,
            fault,
            reason,
            merit,
            unchecked,
            reading,
            file,
            is_pat_case,
            is_unknown,
        }
    }

    /// The verdict on an answer that could not be read.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..Self::new(Problem::builder(1), None) }
    }

    pub(crate) fn unknown(self) -> Self {
        let reason = Some("the time ran out before this answer could be judged".to_owned());
        Self { reason, is_unknown: true, ..self }
    }

    /// Whether a time limit came before the verdict, so that it is neither valid nor invalid.
    pub fn is_unknown(&self) -> bool {
        self.is_unknown
    }

    pub(crate) fn status(&self) -> &'static str {
        match self.reason {
            None => "valid",
            Some(_) if self.is_unknown => "unknown",
            Some(_) => "invalid",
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

    /// Whether the board is a case from a PAT 1128 file. Such a file asks for YES or NO on each board, so an
    /// invalid one is no failure.
    pub fn is_pat_case(&self) -> bool {
        self.is_pat_case
    }

    /// Records the name of the file that was judged, to be written with the verdict.
    #[must_use]
    pub fn of_file(self, name: impl Into<String>) -> Self {
        Self { file: Some(name.into()), ..self }
    }

    /// Makes a valid placement invalid unless it fills the board, with as many queens as its shorter side, times
    /// the stars.
    #[must_use]
    pub fn full(self) -> Self {
        let (wanted, found) = (self.board.board.full(), self.queens());
        if found >= wanted || self.merit.is_some() || self.reason.is_some() {
            return self;
        }
        let fault = Fault::Count { wanted, found };
        Self { reason: Some(fault.to_string()), fault: Some(fault), ..self }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.board.board.shape
    }

    pub(crate) fn queens(&self) -> usize {
        self.board.queens.len() + self.added.len()
    }
}
