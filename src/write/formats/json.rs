//! The format `json`: one object to a line.

use crate::error::Result;
use crate::write::item::{FormatWriter, Item, Out, Surroundings};
use crate::write::json::{self, write_result};

pub struct Json;

impl FormatWriter for Json {
    fn write(&mut self, out: &mut Out<'_>, item: Item<'_>, around: &Surroundings) -> Result<()> {
        let file = around.file.as_deref();
        match item {
            Item::Problem(problem) => json::write_problem(out, problem)?,
            Item::Answer(answer) => write_result(out, file, json::answer(answer))?,
            Item::Count(count) => write_result(out, file, json::count(count))?,
            Item::Shard(result) => json::write_shard(out, result)?,
            Item::Hint(hint) => write_result(out, file, json::hint(hint))?,
            Item::Mending(mending) => write_result(out, file, json::mending(mending))?,
            Item::Verdict(judgement) => json::write_judgement(out, judgement, false)?,
            Item::JudgedBoard(judgement) => json::write_judgement(out, judgement, true)?,
            Item::Audit { problem, file, finding } => {
                json::write_audit(out, problem.name(), file, finding)?
            }
            Item::Solution { problem, added, .. } => {
                write_result(out, file, json::solution(problem.name(), added))?
            }
            Item::ListStart(_) | Item::ListEnd { .. } | Item::Remark(_) | Item::Failure(_) => {}
            Item::Picture(..) => return Err(around.cannot_hold(item.noun())),
        }
        Ok(())
    }
}
