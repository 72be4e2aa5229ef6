//! The format `html`: one page with a puzzle to play for each hint.

use crate::error::{Error, Result};
use crate::write::html::Page;
use crate::write::item::{FormatWriter, Item, Out, Surroundings};

#[derive(Default)]
pub struct Html(Page);

impl FormatWriter for Html {
    fn admit(&self, n: usize) -> Result<()> {
        if n <= Page::MAX_SIDE && self.0.len() < Page::CAPACITY {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "a page holds at most {} puzzles, with a side of up to {}",
            Page::CAPACITY,
            Page::MAX_SIDE
        )))
    }

    fn write(&mut self, _: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        match item {
            Item::Hint(hint) if !hint.is_next => {
                self.admit(hint.problem.n())?;
                self.0.push(hint);
            }
            // The notice keeps the numbers of the later puzzles.
            Item::Failure(error) if self.0.len() < Page::CAPACITY => {
                self.0.push_obstacle(None, &error.to_string())
            }
            Item::Remark(_) | Item::Failure(_) => {}
            Item::Hint(_) | Item::Mending(_) => return Err(around.cannot_hold(item.noun())),
            Item::Problem(_)
            | Item::Picture(..)
            | Item::Answer(_)
            | Item::Count(_)
            | Item::Shard(_)
            | Item::Verdict(_)
            | Item::JudgedBoard(_)
            | Item::Audit { .. }
            | Item::ListStart(_)
            | Item::Solution { .. }
            | Item::ListEnd { .. } => return Err(around.cannot_hold("anything but a hint")),
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Out<'_>, around: &Surroundings) -> Result<()> {
        Ok(self.0.write(out, around.title.as_deref())?)
    }
}
