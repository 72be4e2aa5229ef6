//! The plan for finding one solution.
//!
//! Cheap and incomplete engines go first, each with a [`Budget`], and a complete one comes last.
//! The plan has two parts. The [`opening`] needs no list of the free squares, and finishes most
//! large boards before they could even be listed. The [`sequel`] is made only if it does not.

use std::fmt;

use itertools::Itertools;

use super::Features;
use crate::board::{Rule, Shape, Variant};
use crate::engine::relaxation::Relaxation;
use crate::engine::repair::usual_budget;
use crate::engine::search::{BATCH_SQUARES, PAUSE};
use crate::engine::{bound, branch};
use crate::model::{Constraints, Domination, Packing};
use crate::runtime::Budget;

/// Up to this many queens on a roomy board go to varisat, which needs a millisecond for them.
pub(super) const NARROWED_QUEENS: usize = 64;
/// On a full board with at most this many free squares, the search beats every other complete
/// engine.
const COMPACT: usize = 1024;
/// With side constraints and more open rows than this, `repair` is quicker than a list of the
/// squares.
const LISTED_SIDE: usize = 128;
/// Far more steps than the linear program usually needs to refute a board, or to show that it
/// cannot.
pub const BOUND_STEPS: u64 = 4096;
/// On an open board that is to be dominated, the engines take so many turns before the frames or
/// SAT get all the threads. Their refutations are the fastest there, and a new turn would start
/// them afresh.
const ROUNDS_BEFORE_CUBES: u32 = 5;
/// The frames begin with the lattices anyway, but may lose much time in a hard one. So all of them
/// get some short turns first.
const FIRST_LATTICE_TURN: Budget = Budget::microseconds(4000);
const LATTICE_ROUNDS: u32 = 3;
/// With a checkpoint, the engines take so many turns, which last some seconds. Then one that can
/// save its progress runs to the end.
const ROUNDS_BEFORE_SAVING: u32 = 9;
/// Up to this many free squares, the search may refute domination sooner than SAT does.
const SEARCHED_COVER: usize = 128;
/// Up to this many free squares, the search mostly settles side constraints before the other
/// engines are set up.
const SEARCHED_FIRST: usize = 128;
/// What varisat gets for one part of a board, while `repair` does the rest.
pub const SAT_FOR_A_PART: Budget = Budget::microseconds(52_400);
/// On a board that is too large to list, a line with at most this many free squares is *thin*.
pub const THIN_LINE: usize = 32;

/// An engine, and the way in which it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Tactic {
    /// There are more queens than open rows or columns.
    #[display("bound by the open lines")]
    Overfull,
    /// A torus of this side does not take so many queens.
    #[display("theorem")]
    Theorem,
    /// varisat on a few of the squares.
    #[display("sat on narrowed formulas")]
    Narrowed,
    /// Queens in arithmetic progression on a torus.
    #[display("formula")]
    Progression,
    /// On a torus whose squares are all alike, any solution can be shifted to have a queen on 0,0.
    #[display("one queen fixed, by the shifts of the torus")]
    Shifts,
    #[display("repair")]
    Repair,
    /// varisat meets the side constraints, and `repair` fills the rest of the board.
    #[display("repair round the side constraints")]
    RepairAroundSides,
    /// `repair` goes on, and varisat places the last queens each time that it stalls.
    #[display("repair with sat")]
    RepairWithSat,
    #[display("local")]
    Local,
    #[display("parity")]
    Parity,
    #[display("bound")]
    Bound,
    #[display("search")]
    Search,
    #[display("branch to find")]
    BranchToFind,
    #[display("branch to refute")]
    BranchToRefute,
    /// Branch and bound takes the top of the tree, and the search the subtrees.
    #[display("branch over search")]
    BranchOverSearch,
    /// Branch and bound on the thin rows alone, and then on the thin columns.
    #[display("branch on the thin lines")]
    BranchOnThinLines,
    #[display("backtrack")]
    Backtrack,
    #[display("sat")]
    Sat,
    /// varisat on the first solution of each symmetry class, with the totalizer.
    #[display("sat up to symmetry")]
    SatUpToSymmetry,
    /// The same, split into cubes for the threads.
    #[display("sat up to symmetry in cubes")]
    SatInCubes,
    /// The frames, on just the boxes in which every second row and column is occupied.
    #[display("frames on lattices")]
    Lattices,
    #[display("frames")]
    Frames,
}

/// What must hold for a phase to run. These depend on the run so far, or are costly to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    /// More work on the bound might still refute the problem.
    BoundHasHope,
    /// See [`weights_are_tight`].
    WeightsAreTight,
    /// This round, counted from 0, has been reached.
    FromRound(u32),
}

/// One engine's turn. If it gives no verdict within its budget, the next phase begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    pub tactic: Tactic,
    pub budget: Budget,
    pub condition: Condition,
}

impl Tactic {
    /// Whether it cuts its work into tasks, which a checkpoint can keep.
    pub fn divides_work(self) -> bool {
        matches!(self, Self::Search | Self::SatInCubes | Self::Frames | Self::Shifts)
    }

    fn within(self, budget: Budget) -> Phase {
        Phase { tactic: self, budget, condition: Condition::Always }
    }

    fn unlimited(self) -> Phase {
        self.within(Budget::UNLIMITED)
    }
}

impl Phase {
    fn only_if(self, condition: Condition) -> Self {
        Self { condition, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    /// These run once each, in order.
    pub phases: Vec<Phase>,
    /// These then take turns, where no one engine is always best. Each round has twice the budgets
    /// of the last, so the total is within a constant factor of the best engine's own time.
    pub rounds: Vec<Phase>,
    /// After so many rounds, this engine runs to the end. Without one, the rounds go on.
    pub ending: Option<(u32, Tactic)>,
}

impl From<Vec<Phase>> for Plan {
    fn from(phases: Vec<Phase>) -> Self {
        Self { phases, ..Self::default() }
    }
}

/// The phases that need no list of the free squares.
pub fn opening(features: &Features<'_>) -> Plan {
    let problem = features.model.problem();
    if let Some(tactic) = obstacle(features) {
        return vec![tactic.unlimited()].into();
    }
    if features.is_shard {
        return Plan::default();
    }

    let mut phases = Vec::new();
    if !features.is_open_board {
        if features.open_side > LISTED_SIDE && features.variant == Variant::Packing {
            phases.push(Tactic::RepairAroundSides.unlimited());
        }
        return phases.into();
    }
    if features.is_roomy && features.add <= NARROWED_QUEENS {
        phases.push(Tactic::Narrowed.unlimited());
    }
    if problem.rule() == Rule::Torus {
        phases.push(Tactic::Progression.unlimited());
    }
    if !features.is_puzzle {
        phases.push(Tactic::Repair.within(usual_budget(problem)));
    }
    phases.into()
}

/// The rest of the plan, which ends in a verdict unless it is stopped.
pub fn sequel(features: &Features<'_>) -> Plan {
    let mut plan = by_features(features);
    if features.has_checkpoint {
        let saver = if features.is_open_board { Tactic::Search } else { Tactic::SatInCubes };
        plan.phases.retain(|phase| phase.tactic != Tactic::BranchOverSearch);
        plan.ending.get_or_insert((ROUNDS_BEFORE_SAVING, saver));
    }
    plan
}

fn by_features(features: &Features<'_>) -> Plan {
    if let Some(board) = features.frames() {
        if features.is_shard || board.slack() < 0 {
            return vec![Tactic::Frames.unlimited()].into();
        }
        if board.is_bare() {
            let rounds = vec![Tactic::Lattices.within(FIRST_LATTICE_TURN)];
            return Plan {
                phases: Vec::new(),
                rounds,
                ending: Some((LATTICE_ROUNDS, Tactic::Frames)),
            };
        }
    }
    if features.is_shard_of_cubes() {
        return vec![Tactic::SatInCubes.unlimited()].into();
    }
    if features.is_shard {
        let mut plan = refutation(features);
        plan.phases.push(Tactic::Search.unlimited());
        return plan;
    }
    if features.has_shifts() {
        return vec![Tactic::Shifts.unlimited()].into();
    }
    if !features.is_open_board {
        return with_counters(features);
    }
    let Some(board) = features.packing() else { return too_large_to_list() };
    let is_full = board.groups().spanning().all(|family| family.len() <= features.add);
    if is_full && board.squares().len() <= COMPACT && !features.is_puzzle {
        return compact(&board);
    }
    any_board(features, board.squares().len())
}

/// The quick ways to show that there is no solution. Every shard comes to the same result by them.
pub fn refutation(features: &Features<'_>) -> Plan {
    let by_bound = || Tactic::Bound.within(bound::cost(features.listed(), BOUND_STEPS));
    vec![obstacle(features).map_or_else(by_bound, Tactic::unlimited)].into()
}

/// How the shape of the board rules out its queens, if it does.
fn obstacle(features: &Features<'_>) -> Option<Tactic> {
    let problem = features.model.problem();
    if problem.is_overfull() {
        return Some(Tactic::Overfull);
    }
    problem.torus_obstacle().map(|_| Tactic::Theorem)
}

/// The budget of the first round on a board with so many free squares.
fn first_turn(squares: usize) -> Budget {
    PAUSE.times(8 + squares as u64 / 256)
}

/// The budget of the first round with stars, side constraints or domination.
pub fn first_turn_on(listed: &Constraints) -> Budget {
    Budget::nanoseconds(300_000 + 60 * listed.size() as u64)
}

/// With stars, side constraints or domination, no engine is always best. Local search finds most
/// solutions, and the bound and its branches refute by counting, which SAT cannot do. SAT is best
/// on a puzzle, whose one solution is a matter of deduction.
fn with_counters(features: &Features<'_>) -> Plan {
    let Some(listed) = features.listed() else { return vec![Tactic::Sat.unlimited()].into() };
    let turn = first_turn_on(listed);
    let mut plan = Plan::default();
    if features.variant == Variant::Packing && listed.squares().len() <= SEARCHED_FIRST {
        plan.phases.push(Tactic::Search.within(turn));
    }
    if features.model.sides().iter().any(|side| side.min == side.max) {
        plan.phases.push(Tactic::Parity.unlimited());
    }
    if features.is_puzzle && features.is_full_of_stars {
        plan.rounds = vec![Tactic::Bound.within(turn), Tactic::Sat.within(turn.times(64))];
        plan.rounds.extend([Tactic::Local, Tactic::Search].map(|own| own.within(turn.times(8))));
        return plan;
    }

    plan.rounds = vec![Tactic::Local.within(turn.times(2)), Tactic::Bound.within(turn.times(2))];
    let Shape { height, width } = features.model.problem().shape();
    let has_long_lines = matches!(features.model.problem().rule(), Rule::Queen | Rule::Torus);
    if features.variant.dominates() && has_long_lines && 2 * listed.squares().len() > height * width
    {
        if listed.squares().len() <= SEARCHED_COVER {
            plan.rounds.push(Tactic::Search.within(turn.times(2)));
        }
        plan.rounds
            .push(Tactic::SatUpToSymmetry.within(turn.times(2)).only_if(Condition::FromRound(2)));
        if features.model.as_domination().is_some() {
            plan.rounds.push(Tactic::Lattices.within(turn));
        }
        // With little slack the frames are quick, so the others get fewer rounds.
        let by_frames =
            |board: Domination<'_>| (ROUNDS_BEFORE_CUBES.min(board.slack() as u32), Tactic::Frames);
        plan.ending =
            Some(features.frames().map_or((ROUNDS_BEFORE_CUBES, Tactic::SatInCubes), by_frames));
        return plan;
    }

    let from = |round, tactic: Tactic, share| {
        tactic.within(turn.times(share)).only_if(Condition::FromRound(round))
    };
    if listed.squares().len() <= branch::MAX_SQUARES {
        plan.rounds.push(from(1, Tactic::BranchToRefute, 8));
        plan.rounds.push(from(2, Tactic::BranchToFind, 2));
    }
    let sat = if features.variant.dominates() { Tactic::SatUpToSymmetry } else { Tactic::Sat };
    plan.rounds.push(from(2, Tactic::Search, 1));
    plan.rounds.push(from(2, sat, 2));
    plan
}

/// A huge board is nearly always solvable, unless a few of its lines have hardly any free square.
fn too_large_to_list() -> Plan {
    let phases = vec![
        Tactic::Bound.unlimited(),
        Tactic::BranchOnThinLines.within(PAUSE.times(4096)),
        Tactic::RepairWithSat.unlimited(),
        Tactic::Backtrack.unlimited(),
    ];
    phases.into()
}

/// A full board with few free squares.
fn compact(board: &Packing) -> Plan {
    let squares = board.squares().len();
    let short = bound::cost(Some(board), BOUND_STEPS / 16);
    let may_weigh = squares > BATCH_SQUARES && is_dense(board);

    // The linear program is slowest on a board that only just has a solution. So if much of its
    // work is still to come, a short search goes first.
    let is_worth_it = if may_weigh { Condition::Always } else { Condition::BoundHasHope };
    let mut phases = vec![
        Tactic::Bound.within(short),
        Tactic::Search.within(short.times(2)).only_if(is_worth_it),
        Tactic::Bound.within(bound::cost(Some(board), BOUND_STEPS)),
    ];
    if may_weigh {
        phases.push(Tactic::Search.within(PAUSE.times(512)).only_if(Condition::WeightsAreTight));
        phases.push(Tactic::BranchOverSearch.unlimited().only_if(Condition::WeightsAreTight));
    }
    phases.push(Tactic::Search.unlimited());
    phases.into()
}

fn any_board(features: &Features<'_>, squares: usize) -> Plan {
    let mut plan = Plan::default();
    if features.is_puzzle {
        plan.phases.push(Tactic::Search.within(PAUSE.times(4)));
        plan.phases.push(Tactic::Repair.within(usual_budget(features.model.problem())));
    }

    let turn = first_turn(squares);
    plan.rounds.extend([Tactic::Bound, Tactic::Repair, Tactic::Search].map(|own| own.within(turn)));
    plan.rounds.push(Tactic::Local.within(turn));
    if squares <= branch::MAX_SQUARES {
        plan.rounds.push(Tactic::BranchToFind.within(turn));
        plan.rounds.push(Tactic::BranchToRefute.within(turn));
    }
    // Loading the formula alone takes longer than the first rounds.
    plan.rounds.push(Tactic::Sat.within(turn).only_if(Condition::FromRound(3)));
    plan
}

/// Whether branch and bound should take the top of the search's tree on a full board.
///
/// A node with weights costs as much as a thousand nodes of the search. That pays only where the
/// weights come close to refuting the board: where fractional queens no longer fill it once each
/// diagonal has 2% less room.
pub fn weights_are_tight(board: &Packing) -> bool {
    let fitted = || Relaxation::tightened(board, 0.98, 1000).point().queens.iter().sum::<f32>();
    board.as_lines().is_some() && fitted() + 0.1 < board.add() as f32
}

/// Whether weights can help the search at all. On a sparser board, its own failure counts do
/// better.
pub fn is_dense(board: &Packing) -> bool {
    board.squares().len() >= 10 * board.groups().capacity()
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tactic)?;
        if self.budget != Budget::UNLIMITED {
            write!(f, " for {}", self.budget)?;
        }
        match self.condition {
            Condition::Always => Ok(()),
            Condition::BoundHasHope => write!(f, " if the bound has hope"),
            Condition::WeightsAreTight => write!(f, " if the bound is close"),
            Condition::FromRound(round) => write!(f, " from round {}", round + 1),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounds = format!("in doubling rounds, {}", self.rounds.iter().format(", "));
        let phases = self.phases.iter().map(Phase::to_string);
        let rounds = (!self.rounds.is_empty()).then_some(rounds);
        let ending = self.ending.filter(|_| rounds.is_some());
        let ending = ending.map(|(rounds, tactic)| format!("after {rounds} rounds, {tactic}"));
        write!(f, "{}", phases.chain(rounds).chain(ending).format("; "))
    }
}
