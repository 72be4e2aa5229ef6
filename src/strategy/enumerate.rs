//! How `auto` lists and counts. One solution is looked for first, since a bound may show at once that
//! there is none.

use super::auto::{Auto, is_puzzle, pruned};
use crate::engine::backtrack::Backtrack;
use crate::engine::formula::Formula;
use crate::engine::meet_in_middle::MeetInMiddle;
use crate::engine::search::Search;
use crate::engine::sweep::{self, Sweep};
use crate::engine::{Algorithm, Context, Ending, Visit};
use crate::error::{Attempt, Error};
use crate::model::{Groups, Model};
use crate::result::{Count, Verdict};
use crate::runtime::Stopped;

/// With no more open rows than this, a plain search comes to its solutions at once.
const EASY_ROWS: usize = 16;
/// So it does with fewer free squares than this in an average row, where most moves are forced.
const SPARSE_ROW: usize = 4;
/// With this many, meeting in the middle counts faster than searching.
const DENSE_ROW: usize = 12;

/// On a wide board, where a search can lose itself, the list spreads out from one solution: it alone,
/// then those that differ from it first in its last queen, in its last but one, and so on.
pub fn list(cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
    let (rows, model) = (model.problem.open_side(), &pruned(cx, model)?);
    if rows <= sweep::TINY || is_puzzle(model) && rows <= EASY_ROWS {
        return searcher(cx, model).list(cx, model, visit);
    }
    let solution = match Auto.solve(cx, model)? {
        Verdict::Solved(queens) => queens,
        Verdict::Impossible => return Ok(Ending::Exhausted),
        Verdict::Unknown => return Ok(Ending::Stopped),
    };
    let is_forced = model.add() == rows && !has_rows_of(cx, model, SPARSE_ROW);
    if is_forced || rows <= if cx.wants_few { EASY_ROWS } else { 2 * EASY_ROWS } {
        return searcher(cx, model).list(cx, model, visit);
    }
    let mut queens = Vec::new();
    for same in (0..=solution.len()).rev() {
        cx.stop.check()?;
        let kept = &solution[..same];

        let (part, credited) =
            (model.after(kept).barring(solution.get(same).copied()), cx.method.get());
        let part = pruned(cx, &Model::new(&part))?;
        if part.add() > EASY_ROWS && Auto.solve(cx, &part)? == Verdict::Impossible {
            cx.method.set(credited);
            continue;
        }
        let ending = searcher(cx, &part).list(cx, &part, &mut |rest| {
            queens.clear();
            queens.extend(kept.iter().chain(rest));
            visit(&queens)
        })?;
        if ending != Ending::Exhausted {
            return Ok(ending);
        }
    }
    Ok(Ending::Exhausted)
}

pub fn count(cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
    let model = &pruned(cx, model)?;
    let (rows, admits) =
        (model.problem.open_side(), |engine: &dyn Algorithm| engine.admit(cx, model).is_ok());
    if rows <= sweep::TINY && admits(&Sweep) {
        return Sweep.count(cx, model);
    } else if admits(&Formula) && (model.problem.n() <= 4096 || !admits(&Search(0))) {
        return Formula.count(cx, model);
    }
    match cx.unjournaled(|cx| Auto.solve(cx, model))? {
        Verdict::Solved(_) => {}
        Verdict::Impossible => return Ok(Count::Complete(0)),
        Verdict::Unknown => return Ok(Count::Unknown(0)),
    }
    if prefers_meeting(cx, model) {
        return MeetInMiddle.count(cx, model);
    }
    let is_dense = has_rows_of(cx, model, SPARSE_ROW);
    // A journal keeps the tasks of one engine's run.
    if let (false, None, Ok(board)) = (is_dense, cx.journal, model.groups(cx.stop))
        && let parts @ [_, _, ..] = &board.parts()[..]
    {
        return by_parts(cx, model, parts.iter().map(|part| board.subset(part)).collect());
    }
    let has_room = model.groups(cx.stop).is_ok_and(|board| model.add() < board.capacity());
    if has_room && (is_dense || 2 * model.add() <= rows) && admits(&Sweep) {
        return Sweep.count(cx, model);
    } else if cx.is_journaled() {
        Search(0).admit(cx, model)?;
    }
    searcher(cx, model).count(cx, model)
}

/// Counts each part for each number of queens that it may have to take, and multiplies out.
fn by_parts(cx: &Context<'_>, model: &Model<'_>, parts: Vec<Groups>) -> Attempt<Count> {
    let add = model.add();
    let mut room: usize = parts.iter().map(Groups::capacity).sum();
    // The ways to put each number of queens on the parts so far, or `None` past 128 bits.
    let mut ways = vec![Some(1_u128)];
    for part in parts {
        let capacity = part.capacity();
        room -= capacity;
        let part = model.narrowed(part);
        let mut joined = vec![Some(0_u128); (ways.len() + capacity).min(add + 1)];
        for own in add.saturating_sub(room + ways.len() - 1)..=capacity.min(add) {
            let Count::Complete(count) = Search(0).count(cx, &part.adding(own))? else {
                Err(Stopped)?
            };
            if count == 0 {
                break;
            }
            for (sum, before) in joined[own..].iter_mut().zip(&ways) {
                *sum = before.and_then(|before| before.checked_mul(count)?.checked_add((*sum)?));
            }
        }
        joined.truncate(joined.iter().rposition(|&ways| ways != Some(0)).unwrap_or(0) + 1);
        ways = joined;
    }
    let total = ways.get(add).copied().unwrap_or(Some(0));
    let too_many = || Error::TooLarge("the count is past the limit of 128 bits".to_owned());
    Ok(Count::Complete(total.ok_or_else(too_many)?))
}

/// Whether an average open row has `squares` free squares or more.
fn has_rows_of(cx: &Context<'_>, model: &Model<'_>, squares: usize) -> bool {
    let least = squares * model.problem.open_side();
    model.groups(cx.stop).ok().is_none_or(|board| board.squares().len() >= least)
}

/// The search where it takes the problem, and otherwise the backtracker, which takes any.
fn searcher(cx: &Context<'_>, model: &Model<'_>) -> &'static dyn Algorithm {
    if Search(0).admit(cx, model).is_ok() { &Search(u64::MAX) } else { &Backtrack(u64::MAX) }
}

/// The meet-in-the-middle counter has a job for each way to share the rows, however few squares are
/// free, so it needs a board with many.
pub fn prefers_meeting(cx: &Context<'_>, model: &Model<'_>) -> bool {
    model.groups(cx.stop).is_ok()
        && has_rows_of(cx, model, DENSE_ROW)
        && MeetInMiddle.admit(cx, model).is_ok()
}
