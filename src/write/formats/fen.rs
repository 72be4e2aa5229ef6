//! Writes a board in Forsyth-Edwards notation (FEN), with `*` for a blocked square.

use std::io::Write;

use itertools::Itertools;

use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::{Cell, Scene};

#[derive(Default)]
pub struct Fen;

impl Notation for Fen {
    const IS_GRID: bool = true;

    fn takes(scene: &Scene<'_>) -> bool {
        scene.shape().is_square()
    }

    /// Writes a board as one line. FEN cannot name a diagonal, so the squares of an excluded one
    /// are blocked.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        _: &Surroundings,
    ) -> Result<()> {
        for row in 0..scene.shape().height {
            out.write_all(if row == 0 { b"" } else { b"/" })?;
            for (run, cell) in scene.row(row).into_iter().dedup_with_count() {
                match cell {
                    Cell::Free => write!(out, "{run}")?,
                    _ => out.write_all(&(if cell.is_queen() { b"Q" } else { b"*" }).repeat(run))?,
                }
            }
        }
        Ok(out.write_all(b" w - - 0 1\n")?)
    }
}
