//! Writes a board as an Essence' parameter file of CSPLib. `init` counts from 0, and `blocks`
//! from 1.

use std::io::Write;

use itertools::Itertools;

use crate::board::Line;
use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::Scene;

#[derive(Default)]
pub struct Essence;

impl Notation for Essence {
    const IS_SINGLE: bool = true;

    fn takes(scene: &Scene<'_>) -> bool {
        scene.board.is_classic()
    }

    /// Writes no `language ESSENCE' 1.0` line, as CSPLib's scripts take the first number in a file
    /// for n.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        _: &Surroundings,
    ) -> Result<()> {
        writeln!(out, "letting n = {}", scene.shape().height)?;
        let init = scene.fixed.iter().merge(scene.added).map(|queen| [queen.row, queen.col]);
        let blocks = scene.blocked.iter().map(|square| [square.row + 1, square.col + 1]);
        let diags = scene.excluded.iter().map(|&line| match line {
            Line::Difference(d) => [(scene.shape().height - 1).wrapping_add_signed(d), 0],
            _ => [line.number() as usize, 1],
        });
        if !scene.excluded.is_empty() {
            writeln!(out, "letting numdiags = {}", scene.excluded.len())?;
        }
        for (name, pairs) in
            [("diags", diags.collect_vec()), ("blocks", blocks.collect()), ("init", init.collect())]
        {
            if !pairs.is_empty() {
                writeln!(out, "letting {name} = {pairs:?}")?;
            }
        }
        Ok(scene.add.map_or(Ok(()), |add| writeln!(out, "letting add = {add}"))?)
    }
}
