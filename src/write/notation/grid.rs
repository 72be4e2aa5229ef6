//! Writes a board as rows of `Q`, `.` and `#`, below its shape if it is not square.

use std::io::{self, Write};

use crate::write::{Cell, Scene};

/// A grid has no way to name a diagonal, so the squares of an excluded one are written as blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
    if !scene.shape().is_square() {
        writeln!(out, "{}", scene.shape())?;
    }
    for row in 0..scene.shape().height {
        let symbol = |cell: Cell| match cell {
            Cell::Free => b'.',
            Cell::Fixed | Cell::Added => b'Q',
            Cell::Blocked | Cell::Excluded { .. } => b'#',
        };
        out.write_all(&scene.row(row).into_iter().map(symbol).chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}
