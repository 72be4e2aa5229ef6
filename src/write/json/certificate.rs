//! Writes a certificate: its threshold, and the weights of its lines and other constraints.

use itertools::Itertools;
use serde::Serialize;

use super::output::object;
use crate::board::{Certificate, Direction};

pub fn certificate_json(certificate: &Certificate) -> impl Serialize {
    let weights = |direction: Direction| {
        let along = certificate.weights.iter().filter(|(line, _)| line.direction() == direction);
        Some(along.map(|&(line, weight)| (line.number(), weight)).collect_vec())
    };
    object! {
        threshold: Some(certificate.threshold),
        rows: weights(Direction::Row),
        columns: weights(Direction::Column),
        sums: weights(Direction::Sum),
        differences: weights(Direction::Difference),
        others: Some(&certificate.others).filter(|others| !others.is_empty()),
    }
}
