//! Writes the output of LeetCode's "N-Queens": a JSON array of boards, each an array of strings of
//! `Q` and `.`.
//!
//! ```text
//! [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]
//! ```

use std::io::Write;

use crate::board::Problem;
use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::Scene;

/// Writes the array as its boards arrive.
#[derive(Default)]
pub struct Leetcode {
    started: bool,
}

impl Notation for Leetcode {
    const IS_GRID: bool = true;

    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        _: &Surroundings,
    ) -> Result<()> {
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
        Ok(out.write_all(b"]")?)
    }

    fn problem(
        &mut self,
        _: &mut Out<'_>,
        _: &Problem,
        around: &Surroundings,
    ) -> Option<Result<()>> {
        Some(Err(around.cannot_hold("this problem")))
    }

    fn unsolved(
        &mut self,
        out: &mut Out<'_>,
        status: &'static str,
        _: &Surroundings,
    ) -> Result<()> {
        if status == "impossible" { self.end_list(out) } else { Ok(writeln!(out, "{status}")?) }
    }

    fn end_list(&mut self, out: &mut Out<'_>) -> Result<()> {
        let has_boards = std::mem::take(&mut self.started);
        Ok(out.write_all(if has_boards { b"]\n" } else { b"[]\n" })?)
    }
}
