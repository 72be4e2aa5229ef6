//! Writes a board in Forsyth-Edwards notation (FEN), with `*` for a blocked square.

use std::io::{self, Write};

use itertools::Itertools;

use crate::write::{Cell, Scene};

/// Writes a board as one line. FEN cannot name a diagonal, so the squares of an excluded one are blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
    for row in 0..scene.shape().height {
        out.write_all(if row == 0 { b"" } else { b"/" })?;
        for (run, cell) in scene.row(row).into_iter().dedup_with_count() {
            match cell {
                Cell::Free => write!(out, "{run}")?,
                _ => out.write_all(&(if cell.is_queen() { b"Q" } else { b"*" }).repeat(run))?,
            }
        }
    }
    out.write_all(b" w - - 0 1\n")
}
