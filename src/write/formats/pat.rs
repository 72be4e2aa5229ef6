//! Writes the cases of PAT's problem 1128: N, and then the row of each column's queen, counted
//! from 1.

use std::io::Write;

use itertools::Itertools;

use crate::error::Result;
use crate::result::Judgement;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::Scene;
use crate::write::words;

/// The cases are held back, as the file must start with their number.
#[derive(Default)]
pub struct Pat {
    cases: Vec<String>,
}

impl Notation for Pat {
    fn takes(scene: &Scene<'_>) -> bool {
        scene.shape().is_square()
    }

    fn board(
        &mut self,
        _: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        around: &Surroundings,
    ) -> Result<()> {
        let n = scene.shape().height;
        let queens = scene.fixed.iter().chain(scene.added).sorted_by_key(|queen| queen.col);
        if queens.clone().map(|queen| queen.col).ne(0..n) {
            return Err(around.cannot_hold("a board without a queen in every column"));
        }
        self.cases.push(format!("{n} {}", queens.map(|queen| queen.row + 1).join(" ")));
        Ok(())
    }

    fn unsolved(
        &mut self,
        out: &mut Out<'_>,
        status: &'static str,
        around: &Surroundings,
    ) -> Result<()> {
        if around.is_batch {
            self.cases.push(status.to_owned());
            return Ok(());
        }
        Ok(writeln!(out, "{status}")?)
    }

    fn verdict(
        &mut self,
        out: &mut Out<'_>,
        judgement: &Judgement,
        _: &Surroundings,
    ) -> Result<()> {
        Ok(writeln!(out, "{}", words::yes_or_no(judgement))?)
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<()> {
        if !self.cases.is_empty() {
            writeln!(out, "{}\n{}", self.cases.len(), self.cases.join("\n"))?;
        }
        Ok(())
    }
}
