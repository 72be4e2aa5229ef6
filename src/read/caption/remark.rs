//! A word in a title that speaks of a part of the problem, such as `torus` or `add`. It is
//! accounted for only if the problem has that part, from the file or from a flag.

use crate::board::{ProblemBuilder, Rule};
use crate::read::list::words::Topic;
use crate::text::{Parsed, bail, printable};

#[derive(Clone, Debug)]
pub struct Remark {
    pub topic: Topic,
    pub word: String,
    pub offset: usize,
}

impl Remark {
    /// Refuses a problem that does not bear it out.
    pub fn check(&self, problem: &ProblemBuilder) -> Parsed<()> {
        let ProblemBuilder { board, queens, blocked, excluded, add, .. } = problem;
        let is_borne_out = match self.topic {
            Topic::Add => add.is_some(),
            // The squares that were read as queens may be the blocked ones.
            Topic::Blocked => queens.is_empty() || blocked.len() + excluded.len() > 0,
            Topic::Fixed => true,
            Topic::Rule(Rule::Walls) if blocked.is_empty() && queens.is_empty() => true,
            Topic::Rule(rule) => board.rule() == rule || board.rule.is_some(),
            Topic::Dominate => board.dominates(),
            Topic::MayAttack => board.may_attack(),
            Topic::Piece => false,
        };
        if !is_borne_out {
            let advice = "give that part of the problem by a flag or in JSON, or reword the title";
            bail!(
                self.offset,
                "expected a title that says nothing of the problem, found `{}`: {advice}",
                printable(&self.word)
            );
        }
        Ok(())
    }
}
