//! Writes a case of PAT's problem 1128: N, and then the row of each column's queen, counted from 1.

use itertools::Itertools;

use crate::write::Scene;

/// The line of a case, if the board has a queen in each column.
pub fn case(scene: &Scene<'_>) -> Option<String> {
    let queens = scene.fixed.iter().chain(scene.added).sorted_by_key(|queen| queen.col);
    let is_full = queens.clone().map(|queen| queen.col).eq(0..scene.shape().height);
    is_full.then(|| {
        format!("{} {}", scene.shape().height, queens.map(|queen| queen.row + 1).join(" "))
    })
}
