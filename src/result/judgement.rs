//! Judging what somebody says about a problem.

use crate::board::{Certificate, Fault, Problem, ProblemBuilder, Square};
use crate::error::{Error, Result};

/// Somebody's answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These queens are added.
    Added(Vec<Square>),
    /// These queens are added, as the most that fit: their number is not the problem's to say.
    Most(Vec<Square>),
    /// A board of this side, which may show the fixed queens beside the added ones.
    Board(usize, Vec<Square>),
    /// There is no solution, as these weights show.
    Impossible(Certificate),
    /// A result with nothing in it that can be checked.
    Nothing,
}

impl Claim {
    /// Fails if the claim is about another board, or holds nothing to check.
    pub fn judge(self, problem: &Problem) -> Result<Judgement> {
        let refuse = |message: String| Err(Error::Input(message));
        let judgement = |fault| Judgement::new(problem.to_builder(), fault);
        let added = match self {
            Self::Added(added) => added,
            Self::Most(added) => {
                let problem = problem.adding(added.len());
                return Self::Added(added).judge(&problem);
            }
            Self::Board(n, mut queens) if n == problem.n() => {
                queens.retain(|queen| problem.queens().binary_search(queen).is_err());
                queens
            }
            Self::Board(n, _) => {
                return refuse(format!(
                    "the answer's board has side {n}, and the problem's {}",
                    problem.n()
                ));
            }
            Self::Impossible(certificate) => {
                let reason = certificate.refutes(problem).err().map(|flaw| flaw.to_string());
                return Ok(Judgement { reason, is_proof: true, ..judgement(None) });
            }
            Self::Nothing => {
                let holds = "the answer holds neither queens nor a certificate";
                return refuse(format!("{holds}, so there is nothing to check"));
            }
        };
        let judgement = judgement(problem.check(&added).err());
        Ok(Judgement { added, ..judgement })
    }
}

/// A board or an answer, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) board: ProblemBuilder,
    /// The queens of an answer.
    pub(crate) added: Vec<Square>,
    pub(crate) fault: Option<Fault>,
    pub(crate) reason: Option<String>,
    /// The answer is a certificate of impossibility.
    pub(crate) is_proof: bool,
    pub(crate) is_pat_case: bool,
}

impl Judgement {
    pub(crate) fn new(board: ProblemBuilder, fault: Option<Fault>) -> Self {
        let reason = fault.as_ref().map(Fault::to_string);
        Self { board, added: Vec::new(), fault, reason, is_proof: false, is_pat_case: false }
    }

    /// Why it is invalid, or `None` if it is valid.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The first rule that its queens break.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Whether it is a case of a PAT file, to which NO is as good an answer as YES.
    pub fn is_pat_case(&self) -> bool {
        self.is_pat_case
    }

    /// Also demands a queen in every row.
    #[must_use]
    pub fn full(self) -> Self {
        let (wanted, found) = (self.board.n, self.queens());
        if found == wanted || self.is_proof || self.reason.is_some() {
            return self;
        }
        let fault = Fault::Count { wanted, found };
        Self { reason: Some(fault.to_string()), fault: Some(fault), ..self }
    }

    pub(crate) fn queens(&self) -> usize {
        self.board.queens.len() + self.added.len()
    }
}
