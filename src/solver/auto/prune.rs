//! Makes a model with the same solutions, which the engines go through faster.

use crate::context::Context;
use crate::engine::deduction;
use crate::error::Attempt;
use crate::model::Model;
use crate::plan::{Features, pruning};

/// `model` with the dead squares of a puzzle barred, or with cuts, if the plan wants either.
pub fn pruned(cx: &Context<'_>, model: &Model) -> Attempt<Model> {
    if !pruning::wants_deduction(&Features::of(cx, model)) {
        return Ok(with_cuts(cx, model));
    }
    let dead = deduction::dead_squares(cx, model.constraints(cx.stop)?);
    Ok(Model::new(model.problem().barring(dead)))
}

/// `model` with cuts, if the plan wants them.
pub fn with_cuts(cx: &Context<'_>, model: &Model) -> Model {
    if pruning::wants_cuts(&Features::of(cx, model)) { model.with_cuts() } else { model.clone() }
}
