//! Running a search: quick restarts, then the whole tree in tasks, on as many threads as are given.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::position::{Found, Position, Walk};
use super::split::{self, Path};
use crate::board::{Incidence, Square};
use crate::engine::crew::Crew;
use crate::engine::run::{Ending, Run, Visit};
use crate::stop::Stop;

/// Restarts before the complete search, and the nodes that each may use for each missing queen.
/// On a roomy board a bad early choice can cost hours, and a fresh start is usually done at once.
const DIVES: usize = 8;
const DIVE_NODES: u64 = 8;
/// Enough that the last task to finish leaves the other threads idle only briefly.
const TASKS_FOR_EACH_THREAD: usize = 256;
/// Enough that the sizes of the subtrees, which vary widely, even out.
const TASKS_FOR_EACH_SHARD: usize = 64;
const MIN_SHARED_TASKS: usize = 8192;
/// A board with no more free squares is done before a thread has started, and on one thread its
/// solutions always come in the same order.
const TINY: usize = 121;

pub enum Goal<'a> {
    /// Passes on one solution, or stops after about `max_nodes` on each thread.
    Any {
        visit: Visit<'a>,
        max_nodes: u64,
    },
    /// Passes on every solution.
    All(Visit<'a>),
    Count,
}

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub ending: Ending,
    /// For [`Goal::Count`].
    pub solutions: u128,
    pub nodes: u64,
}

pub struct Tree<'a, P> {
    run: &'a Run<'a>,
    board: &'a Incidence,
    root: P,
    random: Xoshiro256PlusPlus,
}

/// What the threads of a search share.
struct Shared<'a, P> {
    root: &'a P,
    tasks: &'a [Path],
    crew: Crew<'a>,
    salt: u32,
    max_nodes: u64,
    /// Solutions and nodes.
    totals: Mutex<(u128, u64)>,
}

impl<'a, P: Position> Tree<'a, P> {
    pub fn new(run: &'a Run<'a>, board: &'a Incidence, root: P) -> Self {
        Self {
            run,
            board,
            root,
            random: Xoshiro256PlusPlus::seed_from_u64(run.options.seed.unwrap_or(0)),
        }
    }

    pub fn search(mut self, goal: Goal<'_>) -> Tally {
        let squares = self.board.squares();
        let mut queens: Vec<Square> = Vec::new();
        let (mut visit, max_nodes) = match goal {
            Goal::Any { visit, max_nodes } => (Some(visit), Some(max_nodes)),
            Goal::All(visit) => (Some(visit), None),
            Goal::Count => (None, None),
        };
        let counting = visit.is_none();
        let mut found = |numbers: &[u32]| {
            queens.clear();
            queens.extend(numbers.iter().map(|&number| squares[number as usize]));
            visit.as_mut().map_or(ControlFlow::Continue(()), |visit| visit(&queens))
        };
        let stopped = Tally { ending: Ending::Stopped, solutions: 0, nodes: 0 };
        let Some(share) = self.share() else { return stopped };
        let dived = if max_nodes.is_some() { self.dive(&share, &mut found) } else { stopped };
        if dived.ending != Ending::Stopped
            || max_nodes.is_some_and(|max_nodes| dived.nodes >= max_nodes)
        {
            return dived;
        }

        let threads = if squares.len() <= TINY { 1 } else { self.run.options.threads() };
        let wanted = if squares.len() <= TINY { 1 } else { TASKS_FOR_EACH_THREAD * threads };
        let salt = self.random.random::<u32>() | 1;
        let Some(tasks) = split::deepen(&mut self.root, share, wanted, salt, &self.run.stop) else {
            return dived;
        };
        let shared = Shared {
            root: &self.root,
            tasks: &tasks,
            crew: Crew::new(self.run, tasks.len()),
            salt,
            max_nodes: max_nodes.unwrap_or(u64::MAX),
            totals: Mutex::new((0, dived.nodes)),
        };
        let declined = match (counting, max_nodes) {
            (true, _) => shared.count(threads),
            (false, Some(_)) => shared.find(threads, &mut found),
            (false, None) => shared.list(threads, &mut found),
        };
        let ending = match (declined, shared.crew.finished_all()) {
            (ControlFlow::Break(()), _) => Ending::Declined,
            (_, true) => Ending::Exhausted,
            (_, false) => Ending::Stopped,
        };
        let (solutions, nodes) = shared.totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        Tally { ending, solutions, nodes }
    }

    /// The subtrees that are this run's to search. Nothing has been learned yet and nothing is drawn
    /// at random, so every shard cuts the tree in the same places.
    fn share(&mut self) -> Option<Vec<Path>> {
        let shard = self.run.options.share();
        let wanted = if shard.count() == 1 {
            1
        } else {
            (TASKS_FOR_EACH_SHARD * shard.count() as usize).max(MIN_SHARED_TASKS)
        };
        let paths = split::deepen(&mut self.root, vec![Path::new()], wanted, 0, &self.run.stop)?;
        Some((0..).zip(paths).filter(|&(task, _)| shard.owns(task)).map(|(_, path)| path).collect())
    }

    fn dive(&mut self, share: &[Path], found: Found<'_>) -> Tally {
        let must_stop = |_| self.run.stop.is_due();
        let mut walk = Walk::new(Some(found), 0, &must_stop);
        let budget = DIVE_NODES * self.root.missing() as u64;
        let mut ending = Ending::Stopped;
        for path in share.iter().cycle().take(DIVES) {
            walk.salt = self.random.random::<u32>() | 1;
            match split::at(&mut self.root, path, |here| walk.explore(here, budget)) {
                Some(Ending::Declined) => ending = Ending::Declined,
                Some(Ending::Exhausted) if share.len() == 1 => ending = Ending::Exhausted,
                _ => self.root.learn(),
            }
            if ending != Ending::Stopped || self.run.stop.is_due() {
                break;
            }
        }
        Tally { ending, solutions: 0, nodes: walk.nodes }
    }
}

/// Each way to run breaks if the visitor had enough.
impl<P: Position> Shared<'_, P> {
    fn count(&self, threads: usize) -> ControlFlow<()> {
        Crew::run(threads - 1, || self.work(None, &|| {}), |_| self.work(None, &|| {}));
        ControlFlow::Continue(())
    }

    fn find(&self, threads: usize, found: Found<'_>) -> ControlFlow<()> {
        let first = std::sync::OnceLock::new();
        let work = || {
            let mut keep = |squares: &[u32]| {
                first.get_or_init(|| squares.to_vec());
                ControlFlow::Break(())
            };
            self.work(Some(&mut keep), &|| {});
        };
        Crew::run(threads - 1, work, |_| work());
        first.get().map_or(ControlFlow::Continue(()), |squares| found(squares))
    }

    /// The visitor stays on the calling thread, and the others send it solutions in bundles.
    fn list(&self, threads: usize, found: Found<'_>) -> ControlFlow<()> {
        let (sender, bundles) = mpsc::sync_channel::<Option<Bundle>>(2 * threads);
        let helpers = if threads > 1 { threads } else { 0 };
        Crew::run(
            helpers,
            || self.send_solutions(&sender),
            move |helped| {
                let mut flow = ControlFlow::Continue(());
                if !helped {
                    self.work(
                        Some(&mut |squares| {
                            flow = found(squares);
                            flow
                        }),
                        &|| {},
                    );
                    return flow;
                }
                let mut working = helpers;
                while working > 0 && flow.is_continue() && !self.crew.must_stop() {
                    match bundles.recv_timeout(Stop::POLL) {
                        Ok(Some(bundle)) => flow = bundle.solutions().try_for_each(&mut *found),
                        Ok(None) => working -= 1,
                        Err(_) => {}
                    }
                }
                if working > 0 {
                    // Solutions of finished tasks may be undelivered.
                    self.crew.dismiss();
                }
                flow
            },
        )
    }

    /// Sends `None` last.
    fn send_solutions(&self, sender: &SyncSender<Option<Bundle>>) {
        let bundle = std::cell::RefCell::new(Bundle::default());
        let flush = || {
            if bundle.borrow().count > 0 {
                // The reader leaves only after it has dismissed the crew.
                let _ = sender.send(Some(bundle.take()));
            }
        };
        let mut keep = |squares: &[u32]| {
            bundle.borrow_mut().push(squares);
            ControlFlow::Continue(())
        };
        self.work(Some(&mut keep), &flush);
        flush();
        let _ = sender.send(None);
    }

    /// One thread's share of the tasks. `pause` is called every few hundred nodes.
    fn work(&self, visit: Option<Found<'_>>, pause: &dyn Fn()) {
        let must_stop = |nodes| {
            pause();
            nodes > self.max_nodes || self.crew.must_stop()
        };
        let mut walk = Walk::new(visit.map(|visit| visit as Found<'_>), self.salt, &must_stop);
        let mut position = self.root.clone();
        self.crew.work(|task| {
            match split::at(&mut position, &self.tasks[task], |here| walk.explore(here, u64::MAX)) {
                None | Some(Ending::Exhausted) => ControlFlow::Continue(()),
                Some(Ending::Declined | Ending::Stopped) => ControlFlow::Break(()),
            }
        });
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        *totals = (totals.0 + walk.solutions, totals.1 + walk.nodes);
    }
}

/// Solutions, which are all equally long, end to end.
#[derive(Default)]
struct Bundle {
    squares: Vec<u32>,
    count: usize,
}

impl Bundle {
    fn push(&mut self, solution: &[u32]) {
        self.squares.extend(solution);
        self.count += 1;
    }

    fn solutions(&self) -> impl Iterator<Item = &[u32]> {
        let length = self.squares.len() / self.count;
        (0..self.count).map(move |i| &self.squares[i * length..][..length])
    }
}
