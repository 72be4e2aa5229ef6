//! Reads the result of one shard, for `merge`. Users keep these files, so see docs/counting.md
//! before changing a key.

use super::object::{self, Object};
use super::problem::{read_one, read_squares};
use crate::share::{Partial, Shard, ShardResult, Tally};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

pub const FORMAT: &str = "queensat-shard";
pub const VERSION: u32 = 1;
/// The status of a shard that has finished its share of the work. It is neither `complete` nor
/// `impossible`, because those are statements about the whole problem.
pub const DONE: &str = "shard_done";

/// Reads every shard result in a text, each with the offset at which it starts.
pub fn read_shards(text: Scanner<'_>) -> Parsed<Vec<(usize, ShardResult)>> {
    let mut objects = object::read_all(text).peekable();
    if objects.peek().is_none() {
        bail!(
            0,
            "expected a shard's JSON result, found none: if the shard is unfinished, run it again"
        );
    }
    let read = |object: Object<'_>| Ok((object.start, shard(&object)?));
    objects.map(|(_, object)| read(object?)).collect()
}

fn shard(object: &Object<'_>) -> Parsed<ShardResult> {
    let invalid = |message: String| SyntaxError::new(object.start, message);
    let lacks = |key| invalid(format!("this is not the result of a shard: it has no {key:?}"));
    let field = |key| object.get(key).ok_or_else(|| lacks(key));
    let word = |key| field(key)?.parse::<String>("a word in quotes");
    if word("format")? != FORMAT {
        return Err(field("format")?.value.expected(FORMAT));
    }
    let version: u32 = field("version")?.parse("a version number")?;
    if version != VERSION {
        return Err(invalid(format!(
            "this shard has format version {version}, and needs a newer queensat"
        )));
    }
    let index = field("shard")?.parse("a shard's number")?;
    let shard = Shard::new(index, field("of")?.parse("the number of shards")?);
    let shard = shard.ok_or_else(|| invalid("there is no such shard".to_owned()))?;
    let problem = read_one(field("problem")?.value)?.build()?;
    let job = word("job")?;
    let status = word("status")?;
    let optional =
        |key, default: u128| object.get(key).map_or(Ok(default), |field| field.parse("a count"));
    let partial = match (job.as_str(), status.as_str()) {
        ("count", DONE | "unknown") => {
            let symmetries = optional("symmetries", 1)?;
            if ![1, 2, 4, 8].contains(&symmetries) {
                return Err(field("symmetries")?.value.expected("1, 2, 4 or 8"));
            }
            let solutions = field("count")?.parse("a count")?;
            Partial::Count(Tally { solutions, symmetric: optional("symmetric", 0)?, symmetries })
        }
        ("solve", DONE | "unknown") => Partial::Solve(None),
        ("solve", "solved") => {
            let mut added = Vec::new();
            read_squares(field("added")?.value, |square, _| added.push(square))?;
            let wrong = |fault| invalid(format!("{shard} holds no solution: {fault}"));
            Partial::Solve(Some(problem.check(&added).map_err(wrong)?))
        }
        _ => {
            return Err(invalid(format!(
                "{shard} has the unknown job {job:?} or status {status:?}"
            )));
        }
    };
    let fingerprint = object.get("fingerprint").map(|_| word("fingerprint")).transpose()?;
    let engine = object.get("engine").map(|_| word("engine")).transpose()?;
    let refuted = object.get("refuted").map_or(Ok(false), |field| field.parse("true or false"))?;
    let split = word("split")?;
    let finished = status != "unknown";
    Ok(ShardResult {
        problem,
        shard,
        split,
        fingerprint,
        engine,
        finished,
        refuted,
        partial,
        place: None,
    })
}
