//! The plan for counting. Each tactic may finish the count or pass it on, and the last always
//! finishes it.

use super::list::{self, SPARSE_ROW, TINY_SIDE};
use super::{Features, estimate};
use crate::board::{Rule, Shape, Variant};
use crate::engine::Masks;
use crate::engine::meet_in_middle::Layout;
use crate::engine::pairs::Pairs;
use crate::model::{Constraints, Domination, Packing};
use crate::runtime::Budget;

/// With this many free squares in an average row, a shard meets in the middle. Stored shards were
/// divided by this rule, and new ones must merge with them.
const DENSE_ROW: usize = 12;
/// With at most this many open rows, a count is over sooner than its work is estimated.
const UNESTIMATED_SIDE: usize = 13;
/// With regions, with stars or on a crowded board, a list counts up to this many solutions. The
/// counters are faster for each one, but slow to find the first.
pub const FEW_SOLUTIONS: u128 = 1000;
/// The search counts up to this many queens at once, as it has a formula for the last two.
const SEARCHED_QUEENS: usize = 4;
/// The formula goes along every closed line. So on a longer side than this, a search of the free
/// squares is faster, if they are few enough to list.
const FORMULA_SIDE: usize = 4096;
/// On a board with more free squares than this, the frontier is not tried.
const FRONTIER_SQUARES: usize = 1 << 17;
/// The frontier has a bit for the cover of each of so many squares, and some to spare.
const FRONTIER_COVER: usize = 121;
/// The search counts the dominating sets of this many free squares faster than SAT, however few
/// they are.
const SEARCHED_COVER: usize = 81;
/// What local search gets to show that a board can be dominated with a queen to spare.
pub const SPARE_QUEEN: Budget = Budget::microseconds(10_000);

/// An engine, with the view of the problem that it takes.
#[derive(derive_more::Display)]
pub enum Tactic<'a> {
    /// The count is 0 if the shape of the board or the bound says so.
    #[display("bound")]
    Refute,
    /// The count is 0 if there is no solution.
    #[display("find one solution")]
    Solve,
    /// A list, which passes once it has more than [`FEW_SOLUTIONS`].
    #[display("list up to {FEW_SOLUTIONS} ({_0})")]
    ListFew(list::Plan),
    #[display("formula")]
    Pairs(Pairs<'a>),
    /// It passes if it has too many states.
    #[display("frontier")]
    Frontier(Constraints),
    /// On a torus whose squares are all alike, each is in the same share of the solutions. So only
    /// those with a queen on one square are counted.
    #[display("one queen fixed, by the shifts of the torus")]
    Shifts,
    /// The search, if local search finds a solution with one queen fewer. Then there are too many
    /// solutions to list.
    #[display("search if a queen is to spare")]
    SearchIfLoose,
    /// The search, on each of some parts of the board that share no group.
    #[display("search in {} parts", _1.len())]
    Parts(Packing, Vec<Vec<u32>>),
    #[display("frames")]
    Frames(Domination<'a>),
    #[display("sweep")]
    Sweep(Box<Masks>),
    #[display("count")]
    MeetInMiddle(Layout),
    #[display("search")]
    Search,
    #[display("backtrack")]
    Backtrack,
    /// varisat finds one solution of each symmetry class, which stands for all its images.
    #[display("sat up to symmetry{}", if *in_cubes { " in cubes" } else { "" })]
    SatUpToSymmetry { in_cubes: bool },
}

pub fn plan<'a>(features: &Features<'a>) -> Vec<Tactic<'a>> {
    let problem = features.model.problem();
    if let Some(board) = features.frames()
        && (features.is_shard || is_tight(board))
    {
        return vec![Tactic::Frames(board)];
    }
    if features.is_shard_of_cubes() {
        return vec![Tactic::SatUpToSymmetry { in_cubes: list::suits_cubes(features) }];
    }
    if features.is_shard {
        let is_dense = features.listed().is_some() && features.has_rows_of(DENSE_ROW);
        let layout = is_dense.then(|| layout(features)).flatten();
        return vec![Tactic::Refute, layout.map_or(Tactic::Search, Tactic::MeetInMiddle)];
    }
    if features.open_side <= TINY_SIDE
        && let Some(masks) = masks(features)
    {
        return vec![Tactic::Sweep(masks)];
    }
    if let Some(pairs) = features.model.as_plain_board().and_then(Pairs::new)
        && (problem.n() <= FORMULA_SIDE || features.listed().is_none())
    {
        return vec![Tactic::Pairs(pairs)];
    }

    if features.has_shifts() {
        return vec![Tactic::Shifts];
    }

    let mut tactics = Vec::new();
    if features.is_full_of_stars {
        tactics.push(Tactic::ListFew(list::of_stars(features)));
    }
    let is_plain_puzzle = features.is_puzzle && !features.is_full_of_stars;
    if is_plain_puzzle || features.is_crowded && !features.variant.dominates() {
        tactics.push(Tactic::ListFew(list::plan(features)));
    }
    let squares = features.listed().map_or(usize::MAX, |listed| listed.squares().len());
    if !features.variant.dominates() {
        tactics.push(Tactic::Solve);
    }
    if squares <= FRONTIER_SQUARES && suits_frontier(features) {
        tactics.extend(features.listed().cloned().map(Tactic::Frontier));
    }
    if features.variant.dominates() && squares > SEARCHED_COVER {
        tactics.push(Tactic::SearchIfLoose);
        let by_sat = Tactic::SatUpToSymmetry { in_cubes: true };
        tactics.push(features.frames().map_or(by_sat, Tactic::Frames));
    } else {
        tactics.push(counter(features));
    }
    tactics
}

/// Whether the classes of the solutions are best counted from one list. That is so where the
/// frontier is likely to be too wide for the symmetric solutions, as finding those would take a
/// list anyway.
pub fn lists_classes(features: &Features<'_>) -> bool {
    let Shape { height, width } = features.model.problem().shape();
    let has_wide_cover = features.variant.dominates() && height * width > FRONTIER_COVER;
    let has_few_solutions =
        features.is_puzzle && features.is_full_of_stars || features.frames().is_some_and(is_tight);
    has_wide_cover && !suits_frontier(features) || has_few_solutions
}

/// Whether the slack is so small that the frames count faster than the search, however many the
/// solutions are.
fn is_tight(board: Domination<'_>) -> bool {
    board.slack() <= if board.shape.longer() <= 10 { 4 } else { 6 }
}

/// Whether the frontier may have few states. Long diagonals make too many, unless the board is
/// thin.
fn suits_frontier(features: &Features<'_>) -> bool {
    let problem = features.model.problem();
    let is_thin = 2 * problem.shape().shorter() <= problem.shape().longer();
    let has_short_lines = matches!(problem.rule(), Rule::Touch | Rule::Walls);
    let is_unrestricted = features.variant == Variant::Unrestricted;
    is_unrestricted
        || is_thin && features.add > 2
        || has_short_lines && features.add > SEARCHED_QUEENS
}

/// Every engine that takes the problem and divides its work. A checkpoint goes on with whichever of
/// them made its tasks, whatever [`plan`] would choose today.
pub fn dividers<'a>(features: &Features<'a>) -> Vec<Tactic<'a>> {
    let by_cubes = features.variant.may_attack() || features.variant.dominates();
    let by_cubes = by_cubes.then_some(Tactic::SatUpToSymmetry { in_cubes: true });
    let shifts = features.has_shifts().then_some(Tactic::Shifts);
    let halves = layout(features).map(Tactic::MeetInMiddle);
    let sweep = masks(features).map(Tactic::Sweep);
    let frames = features.model.as_domination().map(Tactic::Frames);
    [frames, by_cubes, halves, sweep, Some(Tactic::Search), shifts].into_iter().flatten().collect()
}

/// The engine that goes through a board that has solutions.
fn counter<'a>(features: &Features<'a>) -> Tactic<'a> {
    let Some(listed) = features.listed() else { return Tactic::Backtrack };
    if let Some(layout) = faster_layout(features) {
        return Tactic::MeetInMiddle(layout);
    }

    let is_sparse = !features.has_rows_of(SPARSE_ROW);
    if is_sparse
        && let Some(board) = features.packing()
        && let parts = board.groups().parts()
        && parts.len() > 1
    {
        return Tactic::Parts(board, parts);
    }

    let has_room = features.add < listed.groups().capacity();
    let suits_sweep = has_room && (!is_sparse || 2 * features.add <= features.open_side);
    masks(features).filter(|_| suits_sweep).map_or(Tactic::Search, Tactic::Sweep)
}

/// The board for meeting in the middle, if that is likely to be faster than the search.
fn faster_layout(features: &Features<'_>) -> Option<Layout> {
    if features.open_side <= UNESTIMATED_SIDE {
        return features.has_rows_of(DENSE_ROW).then(|| layout(features)).flatten();
    }
    let layout = layout(features)?;
    let board = features.packing()?;
    (estimate::meeting_in_middle(&board, &layout) < estimate::search(&board)).then_some(layout)
}

fn layout(features: &Features<'_>) -> Option<Layout> {
    features.model.as_plain_board().and_then(Layout::new)
}

fn masks(features: &Features<'_>) -> Option<Box<Masks>> {
    features.model.as_plain_board().and_then(Masks::new).map(Box::new)
}
