//! Writes the output of LeetCode's "N-Queens": a JSON array of boards, each an array of strings of `Q` and
//! `.`.
//!
//! ```text
//! [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]
//! ```

use std::io::{self, Write};

use crate::write::Scene;

/// Writes the array as its boards arrive.
#[derive(Default)]
pub struct Boards {
    started: bool,
}

impl Boards {
    pub fn push(&mut self, out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
        out.write_all(if self.started { b",[" } else { b"[[" })?;
        self.started = true;
        for row in 0..scene.shape().height {
            out.write_all(if row == 0 { b"\"" } else { b",\"" })?;
            let squares: Vec<u8> = scene
                .row(row)
                .iter()
                .map(|cell| if cell.is_queen() { b'Q' } else { b'.' })
                .collect();
            out.write_all(&squares)?;
            out.write_all(b"\"")?;
        }
        out.write_all(b"]")
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.started { b"]\n" } else { b"[]\n" })
    }
}
