//! The format `svg`: one picture of all the boards, each with a caption.

use crate::error::{Error, Result};
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::scene::Scene;
use crate::write::svg::Sheet;
use crate::write::words::{self, label};

#[derive(Default)]
pub struct Svg(Sheet);

impl Svg {
    fn draw(&mut self, scene: &Scene<'_>, caption: String) -> Result<()> {
        self.admit(scene.shape().longer())?;
        self.0.push(scene, caption);
        Ok(())
    }
}

impl FormatWriter for Svg {
    fn admit(&self, _: usize) -> Result<()> {
        if self.0.len() < Sheet::CAPACITY {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "a picture holds at most {} boards: ask for fewer",
            Sheet::CAPACITY
        )))
    }

    fn write(&mut self, _: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        match item {
            Item::Problem(problem) => {
                let (scene, caption) = around.drawing(problem)?;
                self.draw(&scene, caption)
            }
            Item::Picture(problem, queens) => {
                self.draw(&Scene::new(problem, queens), words::caption(problem))
            }
            Item::Answer(answer) => self.draw(&Scene::of_answer(answer), words::headline(answer)),
            Item::Hint(hint) if !hint.is_next => {
                if hint.outcome.placement().is_none() {
                    return Err(
                        around.cannot_hold(&format!("a puzzle that is {}", hint.outcome.status()))
                    );
                }
                let caption = label(hint.problem.name()) + "the queens that are in every solution";
                self.draw(&Scene::new(&hint.problem, &hint.forced), caption)
            }
            Item::Verdict(judgement) | Item::JudgedBoard(judgement) => {
                let mut added = judgement.added.clone();
                added.retain(|queen| queen.is_on_board(judgement.shape()));
                self.draw(&Scene::of_judgement(judgement, &added), words::sentence(judgement))
            }
            Item::Solution { problem, added, number } => {
                let caption = format!("{}solution {number}", label(problem.name()));
                self.draw(&Scene::new(problem, added.squares()), caption)
            }
            Item::ListEnd { problem, length: 0 } => {
                self.draw(&Scene::new(problem, &[]), label(problem.name()) + "no solution found")
            }
            Item::ListStart(_) | Item::ListEnd { .. } | Item::Remark(_) | Item::Failure(_) => {
                Ok(())
            }
            Item::Count(_)
            | Item::Shard(_)
            | Item::Hint(_)
            | Item::Mending(_)
            | Item::Audit { .. } => Err(around.cannot_hold(item.noun())),
        }
    }

    fn finish(&mut self, out: &mut Out<'_>, _: &Surroundings) -> Result<()> {
        Ok(self.0.write(out)?)
    }
}
