//! Repair to the end: when swaps stall, varisat is given the empty rows and ever more of the others.

use crate::engine::repair::{self, Repair};
use crate::engine::sat::Sat;
use crate::engine::{Algorithm, Context, Job, Queens, Scope};
use crate::error::{Attempt, Error, Halt};
use crate::model::Model;
use crate::result::{Method, Verdict};

pub struct RepairThenSat;

impl Algorithm for RepairThenSat {
    fn scope(&self) -> Scope {
        Scope { jobs: &[Job::Solve, Job::Maximize], complete: false, ..Scope::USUAL }
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        if model.is_overfull() {
            return Ok(cx.stage(Method::Repair, |_| Verdict::Unknown));
        }
        persist(cx, model, &mut Repair::new(cx, model.problem))
    }
}

pub fn persist(
    cx: &Context<'_>,
    model: &Model<'_>,
    swaps: &mut Repair<'_>,
) -> Attempt<Verdict<Queens>> {
    for round in 0..32 {
        if swaps.reach(cx, model.add(), repair::usual_patience(model.problem) << round.min(4)) {
            return Ok(Verdict::Solved(swaps.queens()));
        }
        cx.stop.check()?;
        let kept = swaps.all_but(32 << round);
        let sat = Sat::limited(cx, (!kept.is_empty()).then_some(1 << 18));
        match sat.solve(cx, &Model::new(&model.after(&kept))) {
            Ok(Verdict::Solved(rest)) => return Ok(Verdict::Solved([kept, rest].concat())),
            Ok(_) if !kept.is_empty() => {}
            Ok(_) | Err(Halt::Stopped(_) | Halt::Failed(Error::TooLarge(_))) => break,
            Err(halt) => return Err(halt),
        }
    }
    Ok(cx.stage(Method::Repair, |_| Verdict::Unknown))
}
