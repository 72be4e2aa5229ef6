//! Writes a board as the facts of the answer set programming competitions, which count from 1.

use std::io::Write;

use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::{Cell, Scene};

#[derive(Default)]
pub struct Asp;

impl Notation for Asp {
    const IS_GRID: bool = true;
    const IS_SINGLE: bool = true;

    fn takes(scene: &Scene<'_>) -> bool {
        scene.board.is_classic()
    }

    /// Writes a board as facts. They cannot name a diagonal, so the squares of an excluded one are
    /// blocked.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        _: &Surroundings,
    ) -> Result<()> {
        writeln!(out, "num(1..{}).", scene.shape().height)?;
        for row in 0..scene.shape().height {
            for (col, cell) in
                scene.row(row).into_iter().enumerate().filter(|&(_, cell)| cell != Cell::Free)
            {
                writeln!(
                    out,
                    "{}({},{}).",
                    if cell.is_queen() { "queen" } else { "block" },
                    row + 1,
                    col + 1
                )?;
            }
        }
        Ok(scene.add.map_or(Ok(()), |add| writeln!(out, "add({add})."))?)
    }
}
