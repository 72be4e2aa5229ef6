//! Writes a board as rows of `Q`, `.` and `#`, below its shape if it is not square.

use std::io::Write;

use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::{Cell, Scene};

#[derive(Default)]
pub struct Grid;

impl Notation for Grid {
    const IS_GRID: bool = true;

    /// A grid has no way to name a diagonal, so the squares of an excluded one are written as
    /// blocked.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        earlier: u64,
        _: &Surroundings,
    ) -> Result<()> {
        if earlier > 0 {
            writeln!(out)?;
        }
        if !scene.shape().is_square() {
            writeln!(out, "{}", scene.shape())?;
        }
        for row in 0..scene.shape().height {
            let symbol = |cell: Cell| match cell {
                Cell::Free => b'.',
                Cell::Fixed | Cell::Added => b'Q',
                Cell::Blocked | Cell::Excluded { .. } => b'#',
            };
            out.write_all(
                &scene.row(row).into_iter().map(symbol).chain([b'\n']).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }
}
