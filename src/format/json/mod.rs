//! JSON problems and results, one object to a line.

mod certificate;
mod claim;
mod object;
mod problem;
mod result;
mod shard;

pub use claim::read_claims;
pub use problem::{ProblemJson, read_one};
pub use result::{write_answer, write_count, write_hint, write_judgement, write_solution};
pub use shard::{read_shards, write_shard};

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Entry, ReadOptions};
use crate::board::Square;
use crate::text::{Parsed, Scanner};

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let read = |object: object::Object<'_>| {
        if options.placements && claim::is_result(&object) {
            claim::placement(&object, options.size)
        } else {
            problem::entry(object)
        }
    };
    object::read_all(text).into_iter().map(|object| read(object?)).collect()
}

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Squares as `[[row, col], ...]`.
struct Pairs<'a>(&'a [Square]);

impl Pairs<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|square| [square.row, square.col]))
    }
}
