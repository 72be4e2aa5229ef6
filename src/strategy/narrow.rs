//! For a few queens on a roomy board, building the exact formula costs far more than solving it.
//! So varisat first gets formulas over a handful of squares. Such a formula can find a solution,
//! but only the exact one can say that there is none.

use itertools::Itertools;

use crate::board::{Open, Square};
use crate::encoder::Style;
use crate::engine::sat::Sat;
use crate::engine::{Algorithm, Context, Ending, Queens, Scope, Visit};
use crate::error::Attempt;
use crate::model::Model;
use crate::result::Verdict;

/// The squares that each row gets in the successive narrowed formulas.
const WIDTHS: [usize; 3] = [4, 12, 48];
/// A narrowed formula that needs more than this is harder than the next wider one.
const NARROWED_EFFORT: u64 = 1 << 16;
const MAX_NARROWED_SQUARES: usize = 1 << 20;

/// Whether narrowed formulas are worth a try. On a nearly full board, varisat finds a subset of
/// the squares much harder than all of them.
pub fn is_roomy(model: &Model<'_>) -> bool {
    model.add() <= model.problem.to_fill() / 2
}

/// The SAT engine, with narrowed formulas before the exact one.
pub struct NarrowedFirst(pub Sat);

impl Algorithm for NarrowedFirst {
    fn scope(&self) -> Scope {
        self.0.scope()
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        // A named encoding, a proof and an external solver are about the formula that `encode` writes.
        let Sat { style, varisat, external } = &self.0;
        let is_plain = Style { seed: 0, ..*style } == Style::default()
            && varisat.proof.is_none()
            && external.is_none();
        if is_plain
            && is_roomy(model)
            && let Some(queens) = solve(cx, model)?
        {
            return Ok(Verdict::Solved(queens));
        }
        self.0.solve(cx, model)
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        self.0.list(cx, model, visit)
    }
}

pub fn solve(cx: &Context<'_>, model: &Model<'_>) -> Attempt<Option<Queens>> {
    let fits = |&width: &usize| model.add().saturating_mul(width) <= MAX_NARROWED_SQUARES;
    for width in WIDTHS.into_iter().take_while(fits) {
        let model = model.narrowed_to(narrow(model, width), cx.stop)?;
        let verdict = Sat::limited(cx, Some(NARROWED_EFFORT)).solve(cx, &model);
        if let Verdict::Solved(queens) = verdict.or_else(|halt| halt.or(Verdict::Unknown))? {
            return Ok(Some(queens));
        }
    }
    Ok(None)
}

/// Up to `width` free squares from each of the first `add` rows that have any. Each row starts two
/// open columns further right than the last, a knight's move, so that few of them attack each other.
fn narrow(model: &Model<'_>, width: usize) -> Vec<Square> {
    let open = Open::new(model.problem);
    let starts = open.cols().step_by(2).take(model.add()).collect_vec();
    let window = |(row, &start): (usize, &usize)| {
        let wrapped = open.free_in_row(row, 0).take_while(|square| square.col < start);
        open.free_in_row(row, start).chain(wrapped).take(width).sorted().collect_vec()
    };
    let rows = open.rows().zip(starts.iter().cycle());
    rows.map(window).filter(|squares| !squares.is_empty()).take(model.add()).flatten().collect()
}
