//! Line weights in JSON: the threshold, and `[line, weight]` pairs for each direction.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::object::{self, Field};
use crate::board::{Certificate, Direction, Line};
use crate::text::{Parsed, bail};

const KEYS: [&str; 4] = ["rows", "columns", "sums", "differences"];

pub struct CertificateJson<'a>(pub &'a Certificate);

impl Serialize for CertificateJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("threshold", &self.0.threshold)?;
        for (key, direction) in KEYS.into_iter().zip(Direction::ALL) {
            let weights = self.0.weights.iter().filter(|(line, _)| line.direction() == direction);
            map.serialize_entry(
                key,
                &weights.map(|(line, weight)| (line.number(), weight)).collect::<Vec<_>>(),
            )?;
        }
        map.end()
    }
}

pub fn read(field: &Field<'_>) -> Parsed<Certificate> {
    let mut certificate = Certificate { threshold: 0, weights: Vec::new() };
    for Field { key, key_offset, mut value } in object::read(&mut { field.value })?.fields {
        if key == "threshold" {
            certificate.threshold = value.integer("a threshold, 1 or more")?;
            continue;
        }
        let Some(direction) = KEYS.iter().position(|&known| known == key) else {
            bail!(key_offset, "unknown key {key:?}: expected threshold, {}", KEYS.join(", "));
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
