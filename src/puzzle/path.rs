//! Finds a way to the solution in steps that a person can follow, and puts the reason for each into words.
//!
//! Each step is an easiest one that [deduction](crate::engine::deduction) offers. When it offers none and the
//! solution is unique, the path crosses off a few wrong squares on the word of the search, and goes on.

use itertools::Itertools;

use crate::board::Square;
use crate::engine::deduction::{Cause, Deducer, Deduction, MAX_SQUARES, Set, State};
use crate::model::Groups;
use crate::result::{Difficulty, Step};
use crate::runtime::{Stop, Stopped};

/// The steps towards `solution`, and the grade of the hardest. If `is_unique`, they place all its queens.
/// Otherwise they end where deduction does.
pub fn path(
    board: &Groups,
    solution: &[Square],
    is_unique: bool,
    stop: &Stop,
) -> Result<(Vec<Step>, Difficulty), Stopped> {
    let solution =
        solution.iter().filter_map(|queen| board.squares().binary_search(queen).ok()).collect_vec();
    match board.squares().len() {
        ..=512 => walk::<8>(board, &solution, is_unique, stop),
        _ => walk::<{ MAX_SQUARES / 64 }>(board, &solution, is_unique, stop),
    }
}

fn walk<const WORDS: usize>(
    board: &Groups,
    solution: &[usize],
    is_unique: bool,
    stop: &Stop,
) -> Result<(Vec<Step>, Difficulty), Stopped> {
    let deducer = Deducer::<WORDS>::knowing(board, solution);
    let (mut state, mut steps, mut grade) = (deducer.start(), Vec::new(), Difficulty::Easy);
    let squares = |set: Set<WORDS>| set.iter().map(|square| board.squares()[square]).collect_vec();
    while state.queens != deducer.solution {
        stop.check()?;
        if let Some((step, needs)) = easiest(&deducer, state) {
            let (own, reason) = (squares(step.squares), reason(board, &step));
            let (queens, dead) =
                if let Cause::Last(_) = step.cause { (own, Vec::new()) } else { (Vec::new(), own) };
            steps.push(Step { queens, dead, reason });
            deducer.apply(&mut state, &step);
            grade = grade.max(needs);
            continue;
        } else if !is_unique {
            break;
        }
        // Deduction is stuck, but the solution is unique, so every square outside it is dead. Cross off those
        // of the open group that has the fewest.
        let wrong = state.free - deducer.solution;
        let in_groups = deducer.open(state).map(|group| wrong & deducer.members[group]);
        let dead = in_groups.min_by_key(|dead| dead.iter().count()).unwrap_or(wrong);
        if dead.is_empty() {
            let reason = "no more squares are left than there are queens to place".to_owned();
            steps.push(Step { queens: squares(state.free), dead: Vec::new(), reason });
            break;
        }
        let reason = format!(
            "a queen on {} leads to no solution, though only a long search shows it",
            any_of(&squares(dead))
        );
        steps.push(Step { queens: Vec::new(), dead: squares(dead), reason });
        (state.free, grade) = (state.free - dead, Difficulty::Hard);
    }
    Ok((steps, grade))
}

/// An easiest step, and its grade. Easy steps are sought first in the groups with the fewest free squares.
/// Among trials, one without wipes is preferred, and then the one that forces the fewest queens.
fn easiest<const WORDS: usize>(
    deducer: &Deducer<WORDS>,
    state: State<WORDS>,
) -> Option<(Deduction<WORDS>, Difficulty)> {
    let left = |&group: &usize| (deducer.members[group] & state.free).iter().count();
    let length = |step: &Deduction<WORDS>| {
        if let Cause::Trial { forced, .. } = &step.cause { forced.len() } else { 0 }
    };
    let trial = |has_wipes| deducer.trials(state, has_wipes).min_by_key(length);
    let easy = (deducer.open(state).sorted_by_cached_key(left))
        .find_map(|group| deducer.last(&state, group).or_else(|| deducer.wipe(&state, group)));
    (easy.map(|step| (step, Difficulty::Easy)))
        .or_else(|| Some((deducer.confined(&state).ok()??, Difficulty::Medium)))
        .or_else(|| Some((trial(false).or_else(|| trial(true))?, Difficulty::Hard)))
}

fn reason<const WORDS: usize>(board: &Groups, step: &Deduction<WORDS>) -> String {
    let squares = step.squares.iter().map(|square| board.squares()[square]).collect_vec();
    let names =
        |groups: &[usize]| listed(groups.iter().map(|&group| board.label(group).to_string()));
    match &step.cause {
        Cause::Last(group) => format!("{} has one square left", board.label(*group)),
        Cause::Wipe(group) => format!(
            "a queen on {} would leave {} with no square",
            any_of(&squares),
            board.label(*group)
        ),
        Cause::Confined(inner, outer) => format!(
            "the squares left in {} all lie in {}, so those have no room for another queen",
            names(inner),
            names(outer)
        ),
        Cause::Trial { forced, has_wipes, emptied } => {
            let forced = forced.iter().map(|&queen| board.squares()[queen]).join(" then ");
            let chain = if forced.is_empty() { forced } else { format!("force {forced}, and so ") };
            let wipes = if *has_wipes {
                ", once each square that would wipe out a group is crossed off"
            } else {
                ""
            };
            format!(
                "a queen on {} would {chain}leave {} with no square{wipes}",
                any_of(&squares),
                board.label(*emptied)
            )
        }
    }
}

fn any_of(squares: &[Square]) -> String {
    match squares {
        [one] => one.to_string(),
        [one, other] => format!("{one} or {other}"),
        many => format!("any of these {} squares", many.len()),
    }
}

/// Joins the items as in `a, b and c`.
fn listed(items: impl Iterator<Item = String>) -> String {
    match &items.collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} and {last}", most.join(", "))
        }
        few => few.concat(),
    }
}
