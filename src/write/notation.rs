//! What the notations of other programs and of contests share. Each can write a board and little
//! else, so it implements [`Notation`], and [`Boards`] makes a whole format of it.

use std::io::Write;

use super::item::{FormatWriter, Item, Out, Surroundings};
use super::scene::{Scene, SolveView};
use crate::board::{Problem, Variant};
use crate::error::{Error, Result};
use crate::result::Judgement;

/// The longest side of a board that is written square by square. Such a board is 100 MB of text.
pub const MAX_GRID: usize = 10_000;

pub trait Notation: Send + Sync {
    /// Whether it has a sign for every square, so that it takes sides of up to [`MAX_GRID`].
    const IS_GRID: bool = false;
    /// Whether a file holds just one board.
    const IS_SINGLE: bool = false;

    /// Whether it can hold a board of this shape and rule.
    fn takes(_scene: &Scene<'_>) -> bool {
        true
    }

    /// Writes a board, after `earlier` others.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        earlier: u64,
        around: &Surroundings,
    ) -> Result<()>;

    /// Writes a problem, if that is not done by writing its board.
    fn problem(
        &mut self,
        _out: &mut Out<'_>,
        _problem: &Problem,
        _around: &Surroundings,
    ) -> Option<Result<()>> {
        None
    }

    /// Writes the status of a problem that has no placement to show.
    fn unsolved(
        &mut self,
        out: &mut Out<'_>,
        status: &'static str,
        _around: &Surroundings,
    ) -> Result<()> {
        Ok(writeln!(out, "{status}")?)
    }

    fn verdict(
        &mut self,
        _out: &mut Out<'_>,
        _judgement: &Judgement,
        around: &Surroundings,
    ) -> Result<()> {
        Err(around.cannot_hold("a verdict"))
    }

    /// Ends the solutions of one problem.
    fn end_list(&mut self, _out: &mut Out<'_>) -> Result<()> {
        Ok(())
    }

    /// Writes whatever has been held back.
    fn finish(&mut self, _out: &mut Out<'_>) -> Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub struct Boards<N> {
    notation: N,
    written: u64,
}

impl<N: Notation> Boards<N> {
    fn board(&mut self, out: &mut Out<'_>, scene: &Scene<'_>, around: &Surroundings) -> Result<()> {
        self.admit(scene.shape().longer())?;
        if !N::takes(scene) {
            return Err(around.cannot_hold("a board of this shape or rule"));
        }
        self.written += 1;
        self.notation.board(out, scene, self.written - 1, around)
    }

    fn problem(
        &mut self,
        out: &mut Out<'_>,
        problem: &Problem,
        around: &Surroundings,
    ) -> Result<()> {
        let (scene, _) = around.drawing(problem)?;
        check_packing(problem, around)?;
        if !problem.board().has_only_lines() {
            return Err(around.cannot_hold("regions, stars or another rule"));
        }
        self.notation
            .problem(out, problem, around)
            .unwrap_or_else(|| self.board(out, &scene, around))
    }

    fn answer(
        &mut self,
        out: &mut Out<'_>,
        answer: &SolveView<'_>,
        around: &Surroundings,
    ) -> Result<()> {
        let Some(added) = answer.placement else {
            return self.notation.unsolved(out, answer.status, around);
        };
        self.board(out, &Scene::new(answer.problem, added.squares()), around)?;
        self.notation.end_list(out)
    }
}

/// Refuses a problem whose variant a notation cannot state.
pub fn check_packing(problem: &Problem, around: &Surroundings) -> Result<()> {
    match problem.board().variant() {
        Variant::Packing | Variant::Stars(_) => Ok(()),
        Variant::IndependentDomination | Variant::Domination | Variant::Unrestricted => {
            Err(around.cannot_hold("queens that dominate or may attack"))
        }
    }
}

impl<N: Notation> FormatWriter for Boards<N> {
    fn admit(&self, n: usize) -> Result<()> {
        if N::IS_GRID && n > MAX_GRID {
            let limit = format!(
                "this format goes square by square, so its limit is n={MAX_GRID}: use json"
            );
            return Err(Error::TooLarge(limit));
        }
        if N::IS_SINGLE && self.written > 0 {
            return Err(Error::TooLarge("this format holds one board".to_owned()));
        }
        Ok(())
    }

    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        match item {
            Item::Problem(problem) => self.problem(out, problem, around),
            Item::Picture(problem, queens) => self.board(out, &Scene::new(problem, queens), around),
            Item::Answer(answer) => self.answer(out, answer, around),
            Item::Verdict(judgement) => self.notation.verdict(out, judgement, around),
            Item::JudgedBoard(judgement) => {
                let scene = Scene::of_judgement(judgement, &judgement.board.queens);
                self.board(out, &Scene { fixed: &[], ..scene }, around)
            }
            Item::Solution { problem, added, .. } => {
                self.board(out, &Scene::new(problem, added.squares()), around)
            }
            Item::ListEnd { .. } => self.notation.end_list(out),
            Item::ListStart(_) | Item::Remark(_) | Item::Failure(_) => Ok(()),
            Item::Count(_)
            | Item::Shard(_)
            | Item::Hint(_)
            | Item::Mending(_)
            | Item::Audit { .. } => Err(around.cannot_hold(item.noun())),
        }
    }

    fn finish(&mut self, out: &mut Out<'_>, _: &Surroundings) -> Result<()> {
        self.notation.finish(out)
    }
}
