//! How the default engine, `auto`, lists and counts. On all but tiny boards it looks for one solution first,
//! since a bound may show at once that there is none.

use std::ops::ControlFlow;

use super::auto::{self, is_puzzle, pruned};
use super::dominate;
use crate::board::{Rule, Square};
use crate::context::{Context, Counting, Credited, Listing, Visit, break_if, counted};
use crate::engine::meet_in_middle::{self, Layout};
use crate::engine::pairs::Pairs;
use crate::engine::{Masks, bound, frontier, search, sweep};
use crate::error::{Attempt, Error, Halt, finished};
use crate::model::{Constraints, Model, Packing};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};
use crate::sat::Sat;

/// With at most this many open rows, a plain search comes to its solutions at once.
const EASY_ROWS: usize = 16;
/// With fewer free squares than this in an average row, most moves of a search are forced.
const SPARSE_ROW: usize = 4;
/// With this many free squares in an average row, meeting in the middle counts faster than searching. It has
/// a job for each way to share the rows, however few squares are free.
const DENSE_ROW: usize = 12;
/// With stars or on a crowded board, a list counts up to this many solutions. The search is faster for each one, but slow to find the first.
const FEW_SOLUTIONS: u128 = 1000;
/// The search counts up to this many queens at once, as it has a formula for the last two.
const FEW_QUEENS: usize = 4;

pub fn list(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    let (rows, model) = (model.problem().open_side(), &pruned(cx, model)?);
    if model.problem().board().departs_from_packing() {
        return dominate::list(cx, model, visit);
    } else if is_full_of_stars(model) && (is_puzzle(model) || cx.wants_few) {
        return sat_list(cx, model, visit);
    } else if rows <= sweep::TINY || is_puzzle(model) && rows <= EASY_ROWS {
        return plain_list(cx, model, visit);
    }
    let Credited { answer: solution, mut method } = auto::solve(cx, model)?;
    let Some(solution) = solution else {
        return Ok(Credited { answer: ControlFlow::Continue(()), method });
    };
    let is_forced = model.add() == rows && !has_rows_of(cx, model, SPARSE_ROW)?;
    if !model.is_crowded()
        && (is_forced || rows <= if cx.wants_few { EASY_ROWS } else { 2 * EASY_ROWS })
    {
        return plain_list(cx, model, visit);
    }
    // On a wide board a search can lose itself, so the list spreads out from one solution. That comes first,
    // then those that keep all its queens but the last, then those that keep all but the last two, and so on.
    let mut queens = Vec::new();
    for same in (0..=solution.len()).rev() {
        cx.stop.check()?;
        let kept = &solution[..same];
        let rest = model.problem().after(kept).barring(solution.get(same).copied());
        let part = pruned(cx, &Model::new(rest))?;
        if part.add() > EASY_ROWS && auto::solve(cx, &part)?.answer.is_none() {
            continue;
        }
        let visit_whole = &mut |rest: &[Square]| {
            queens.clear();
            queens.extend(kept.iter().chain(rest));
            visit(&queens)
        };
        // Side constraints can leave a wide part so few solutions that only clause learning finds them.
        let listed = if part.add() > EASY_ROWS && part.as_open_board().is_none() {
            sat_list(cx, &part, visit_whole)?
        } else if part.is_crowded() {
            list(cx, &part, visit_whole)?
        } else {
            plain_list(cx, &part, visit_whole)?
        };
        if listed.answer.is_break() {
            return Ok(listed);
        }
        method = listed.method;
    }
    Ok(Credited { answer: ControlFlow::Continue(()), method })
}

/// Whether every row must get all its stars. The chains of the encoding then make SAT far stronger than the search.
fn is_full_of_stars(model: &Model) -> bool {
    model.problem().board().has_stars() && model.add() == model.problem().to_fill()
}

fn sat_list(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    // Clause learning is slow to see that many regions lie in too few lines, which the bound sees at once.
    if is_full_of_stars(model)
        && model.problem().n() > EASY_ROWS
        && bound::refutation(cx, model, auto::BOUND_STEPS)?.is_some()
    {
        return Ok(Credited { answer: ControlFlow::Continue(()), method: Method::Bound });
    }
    Sat::limited(cx, Budget::UNLIMITED).list(cx, &model.essentials(cx.stop)?, visit)
}

/// Lists by the search, or by the backtracker if the squares are too many for it.
fn plain_list(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    match model.listed(cx.stop)? {
        Some(_) => search::list(cx, &model.essentials(cx.stop)?, visit),
        None => auto::baseline(cx, model, Budget::UNLIMITED, visit),
    }
}

pub fn count(cx: &Context<'_>, model: &Model, found: &mut u128) -> Counting {
    if model.problem().board().departs_from_packing() {
        if cx.journal.is_none() {
            return counted(found, |visit| dominate::list(cx, model, visit));
        }
        match dominate::count(cx, model, found) {
            // A stored checkpoint may hold the tasks of the search, which then goes on with them.
            Err(Halt::Failed(Error::Input(_))) => cx.forget_division(),
            counting => return counting,
        }
    }
    // Shards that were written by any release must merge, so they keep to the two counters that divide their
    // work in a released way, on the board as it was given.
    if cx.is_shard {
        return match halves(cx, model)? {
            _ if let Some(method) = auto::refutation(cx, model)? => Ok(method),
            Some(layout) => meet_in_middle::count(cx, &layout, found),
            None => search::count(cx, &model.essentials(cx.stop)?, found),
        };
    }
    // The tasks of a checkpoint are those of the model without cuts.
    let (rows, keeps_tasks) =
        (model.problem().open_side(), cx.journal.is_some() && !is_puzzle(model));
    let model = &if keeps_tasks { model.clone() } else { pruned(cx, model)? };
    let (plain, masks) = (model.as_plain_board(), model.as_plain_board().and_then(Masks::new));
    if let Some(masks) = masks.as_ref().filter(|_| rows <= sweep::TINY) {
        return sweep::count(cx, masks, found);
    } else if let Some(pairs) = plain.and_then(Pairs::new)
        // The formula goes along every closed line, so on a huge board with few free squares it is slower.
        && (model.problem().n() <= 4096 || model.listed(cx.stop)?.is_none())
    {
        return pairs.count(cx, found);
    } else if cx.journal.is_none()
        && model.problem().rule() == Rule::Touch
        && model.add() > FEW_QUEENS
        && !is_puzzle(model)
        && let Some(board) = model.listed(cx.stop)?.and_then(Constraints::as_packing)
        && let Some(method) = finished(frontier::count(cx, &board, found))?
    {
        return Ok(method);
    } else if is_full_of_stars(model) || model.is_crowded() && cx.journal.is_none() {
        let (before, list) = (*found, if model.is_crowded() { list } else { sat_list });
        let listed = list(&Context { journal: None, ..*cx }, model, &mut |_| {
            *found += 1;
            break_if(*found - before > FEW_SOLUTIONS)
        })?;
        if listed.answer.is_continue() {
            return Ok(listed.method);
        }
        *found = before;
    }
    // A journal keeps the tasks of one engine's run, so it must not hear of this solve, or of several parts.
    if let Credited { answer: None, method } =
        auto::solve(&Context { journal: None, ..*cx }, model)?
    {
        return Ok(method);
    } else if let Some(layout) = halves(cx, model)? {
        return meet_in_middle::count(cx, &layout, found);
    }
    let (listed, is_dense) = (model.listed(cx.stop)?, has_rows_of(cx, model, SPARSE_ROW)?);
    if let (false, None, Some(board)) =
        (is_dense, cx.journal, listed.and_then(Constraints::as_packing))
        && let parts @ [_, _, ..] = &board.groups().parts()[..]
    {
        return by_parts(cx, &board, parts, found);
    }
    let has_room = listed.is_some_and(|listed| model.add() < listed.groups().capacity());
    match masks {
        Some(masks) if has_room && (is_dense || 2 * model.add() <= rows) => {
            sweep::count(cx, &masks, found)
        }
        _ if listed.is_some() || cx.journal.is_some() => {
            search::count(cx, &model.essentials(cx.stop)?, found)
        }
        _ => counted(found, |visit| plain_list(cx, model, visit)),
    }
}

/// The board for the meet-in-the-middle counter, if that counter takes it and is the fastest.
fn halves(cx: &Context<'_>, model: &Model) -> Attempt<Option<Layout>> {
    let is_worth_it = model.listed(cx.stop)?.is_some() && has_rows_of(cx, model, DENSE_ROW)?;
    Ok(model.as_plain_board().filter(|_| is_worth_it).and_then(Layout::new))
}

/// Counts a board whose `parts` share no group. Each part is counted for each number of queens that it may
/// have to take, and the counts are multiplied out like polynomials.
fn by_parts(cx: &Context<'_>, board: &Packing, parts: &[Vec<u32>], found: &mut u128) -> Counting {
    let (add, parts) =
        (board.add(), Vec::from_iter(parts.iter().map(|part| board.subset(part, 0))));
    let mut room: usize = parts.iter().map(|part| part.groups().capacity()).sum();
    // The ways to put each number of queens on the parts so far, or `None` past 128 bits.
    let mut ways = vec![Some(1_u128)];
    for part in parts {
        let capacity = part.groups().capacity();
        room -= capacity;
        let mut joined = vec![Some(0_u128); (ways.len() + capacity).min(add + 1)];
        for own in add.saturating_sub(room + ways.len() - 1)..=capacity.min(add) {
            let mut count = 0;
            search::count(cx, &part.adding(Some(own)), &mut count)?;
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
    let too_many = || Error::TooLarge("the count is past the limit of 128 bits".to_owned());
    *found += ways.get(add).copied().unwrap_or(Some(0)).ok_or_else(too_many)?;
    Ok(Method::Search)
}

/// Whether an average open row has `squares` free squares or more.
fn has_rows_of(cx: &Context<'_>, model: &Model, squares: usize) -> Result<bool, Stopped> {
    let least = squares * model.problem().open_side();
    Ok(model.listed(cx.stop)?.is_none_or(|listed| listed.squares().len() >= least))
}
