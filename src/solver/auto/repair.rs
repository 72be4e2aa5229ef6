//! Repair and varisat together. Swaps place most of the queens, and varisat those that need
//! thought.

use itertools::Itertools;

use crate::context::{Context, Credited, Solving};
use crate::engine::repair::{Repair, usual_budget};
use crate::error::{Error, Halt};
use crate::model::Model;
use crate::plan::solve::SAT_FOR_A_PART;
use crate::result::Method;
use crate::runtime::{Budget, Stopped};
use crate::sat::Sat;

/// The engine `repair`. It never says that there is no solution.
pub fn solve(cx: &Context<'_>, model: &Model) -> Solving {
    let Some(board) = model.as_open_board() else {
        return Err(Error::options(
            "the repair engine takes no stars, domination, side constraints or queens that may \
             attack",
        )
        .into());
    };
    if board.is_overfull() {
        return cx.answer(Method::Repair, |_| Err(Stopped.into()));
    }
    persist(cx, model, &mut Repair::new(cx, board))
}

/// Goes on with `swaps`. Each time they stall, some queens are lifted and varisat places all that
/// are missing: 32 at first, and twice as many in each round, up to the whole board.
pub fn persist(cx: &Context<'_>, model: &Model, swaps: &mut Repair<'_>) -> Solving {
    for round in 0..32 {
        let budget = usual_budget(model.problem()).times(1 << round.min(4));
        if let Some(found) = swaps.reach(cx, model.add(), budget) {
            return Ok(found.map(Some));
        }
        cx.stop.check()?;
        let kept = swaps.all_but(32 << round);
        let sat =
            Sat::limited(cx, if kept.is_empty() { Budget::UNLIMITED } else { SAT_FOR_A_PART });
        let rest = Model::new(model.problem().after(&kept)).essentials(cx.stop);
        match rest.and_then(|rest| sat.solve(cx, &rest)) {
            Ok(Credited { answer: Some(rest), method }) => {
                return Ok(Credited { answer: Some([kept, rest].concat()), method });
            }
            Ok(_) | Err(Halt::Stopped(_)) if !kept.is_empty() => {}
            Ok(_) | Err(Halt::Stopped(_) | Halt::Failed(Error::TooLarge(_))) => break,
            Err(halt) => return Err(halt),
        }
    }
    cx.answer(Method::Repair, |_| Err(Stopped.into()))
}

/// A quick try for a large board with side constraints, whose exact formula would be slow or too
/// large.
///
/// varisat first meets the side constraints, with as few queens as it likes, on their own squares
/// alone. Those queens are fixed, and the other squares under a `max` are barred. What is left has
/// no side constraint, so swaps can fill it. If varisat cannot meet them even on an otherwise empty
/// board, the problem is impossible. If the swaps fail, nothing has been learned, and this ends as
/// [`Stopped`].
pub fn around_sides(cx: &Context<'_>, model: &Model) -> Solving {
    let wanting = model.sides().iter().filter(|side| side.min > 0);
    let squares = wanting.flat_map(|side| side.squares.iter().copied()).sorted_unstable().dedup();
    let sides = model.restricted_to(squares.collect(), cx.stop)?.adding(None);
    let queens = match Sat::limited(cx, SAT_FOR_A_PART).solve(cx, &sides)? {
        Credited { answer: Some(queens), .. } if queens.len() <= model.add() => queens,
        Credited { answer: Some(_), .. } => return Err(Stopped.into()),
        refuted => return Ok(refuted),
    };
    let placed = model.problem().after(&queens);
    let limited = Model::new(placed.clone());
    let rest = Model::new(
        placed.barring(limited.sides().iter().flat_map(|side| side.squares.iter().copied())),
    );
    let board = rest.as_open_board().ok_or(Stopped)?;
    let found = Repair::new(cx, board).reach(cx, rest.add(), usual_budget(&board).times(16));
    Ok(found.ok_or(Stopped)?.map(|rest| Some([queens, rest].concat())))
}
