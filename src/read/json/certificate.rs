//! Reads a certificate, the counting argument that a problem is impossible. Its JSON has the
//! threshold, and `[line, weight]` pairs for each direction. Any constraints that are not whole
//! lines go under `others`, as `[label, weight]` pairs.
//!
//! ```text
//! {"threshold":1,"rows":[[0,1]],"columns":[],"sums":[[3,1]],"differences":[]}
//! ```

use super::object::{self, Field};
use crate::board::{Certificate, Direction, Line};
use crate::text::{Parsed, bail};

/// The key of each direction, in the order of `Direction::ALL`.
const KEYS: [&str; 4] = ["rows", "columns", "sums", "differences"];

pub fn read(field: &Field<'_>) -> Parsed<Certificate> {
    let mut certificate = Certificate { threshold: 0, weights: Vec::new(), others: Vec::new() };
    for field in object::read(&mut { field.value })?.fields {
        let Field { ref key, key_offset, mut value } = field;
        if key == "threshold" {
            certificate.threshold = value.integer("a threshold, 1 or more")?;
            continue;
        }
        if key == "others" {
            certificate.others = field.parse("a list of constraints, each with its weight")?;
            continue;
        }
        let Some(direction) = KEYS.iter().position(|&known| known == key) else {
            let known = KEYS.join(", ");
            bail!(key_offset, "unknown key {key:?}: expected threshold, {known} or others");
        };
        let direction = Direction::ALL[direction];
        value.list(["[", "]"], |text| {
            text.expect("[")?;
            let line = match direction {
                Direction::Row => Line::Row(text.integer("a row")?),
                Direction::Column => Line::Column(text.integer("a column")?),
                Direction::Sum => Line::Sum(text.integer("a sum")?),
                Direction::Difference => Line::Difference(text.integer("a difference")?),
            };
            text.expect(",")?;
            certificate.weights.push((line, text.integer("a weight, 0 or more")?));
            text.expect("]")
        })?;
    }
    Ok(certificate)
}
