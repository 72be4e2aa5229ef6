//! Writes a board as the facts of the answer set programming competitions, which count from 1.

use std::io::{self, Write};

use crate::write::{Cell, Scene};

/// Writes a board as facts. They cannot name a diagonal, so the squares of an excluded one are blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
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
    scene.add.map_or(Ok(()), |add| writeln!(out, "add({add})."))
}
