//! Writes the result of one shard, for `merge`. Users keep these files, so see docs/counting.md
//! before changing a key.

use std::io::{self, Write};

use super::output::{Pairs, object, write_line};
use super::problem::{Keys, problem_json};
use crate::read::json::shard::{DONE, FORMAT, VERSION};
use crate::share::{Partial, ShardResult};

pub fn write_shard(out: &mut (impl Write + ?Sized), result: &ShardResult) -> io::Result<()> {
    let (job, tally, added) = match &result.partial {
        Partial::Solve(added) => ("solve", None, added.as_ref()),
        Partial::Count(tally) => ("count", Some(tally), None),
    };
    let classes = tally.filter(|tally| tally.symmetries > 1);
    let ending = if result.finished { DONE } else { "unknown" };
    let json = object! {
        name: result.problem.name(),
        status: Some(added.map_or(ending, |_| "solved")),
        format: Some(FORMAT),
        version: Some(VERSION),
        job: Some(job),
        shard: Some(result.shard.index()),
        of: Some(result.shard.count()),
        split: Some(&result.split),
        refuted: result.refuted.then_some(true),
        fingerprint: result.fingerprint.as_deref(),
        engine: result.engine.as_deref(),
        count: tally.map(|tally| tally.solutions),
        symmetric: classes.map(|tally| tally.symmetric),
        symmetries: classes.map(|tally| tally.symmetries),
        added: added.map(|added| Pairs(added.squares())),
        problem: Some(problem_json(&result.problem, Keys::Needed)),
    };
    write_line(out, &json)
}
