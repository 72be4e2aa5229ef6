//! The threads of a search, working through its tasks.

use std::cell::RefCell;
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::cursor::Cursor;
use super::guide::Guide;
use super::split::{self, Path};
use super::walk::{Found, Walk};
use crate::context::Flow;
use crate::model::Lines;
use crate::runtime::{Stop, Stopped, on_threads};
use crate::share::TaskQueue;

/// On a board with this many free squares, guided dives get as much time as the complete search,
/// which is unlikely to end. On a smaller one they get less, in proportion.
const EVEN_SPLIT_SQUARES: f64 = 4096.0;
/// After this many pauses, about ten seconds, dives have had their best chance and their part
/// fades.
const DIVES_FADE_AFTER: f64 = 100_000.0;

pub struct ParallelSearch<'a> {
    pub root: &'a dyn Cursor,
    pub tasks: &'a [Path],
    pub queue: TaskQueue<'a>,
    pub threads: usize,
    pub salt: u32,
    /// Each thread adds its nodes to this when it ends.
    pub nodes: &'a AtomicU64,
}

impl ParallelSearch<'_> {
    pub fn count(&self, found: &mut u128) -> Flow {
        let work = || self.work(&mut Walk::new(None, self.salt, &|_| self.queue.must_stop()));
        on_threads(self.threads - 1, work, |_| work());
        self.ending(found)
    }

    /// Passes on one solution, unless each thread has made `max_pauses` first. With a board to be
    /// `guided` on, each thread also makes guided dives in the pauses of its search.
    pub fn find(&self, found: Found<'_>, max_pauses: u64, guided: Option<Lines<'_>>) -> Flow {
        let first = OnceLock::new();
        let seeds = AtomicU64::new(u64::from(self.salt) << 32);
        let keep = |squares: &[u32]| {
            first.get_or_init(|| squares.to_vec());
            self.queue.dismiss();
            ControlFlow::Break(())
        };
        let work = || {
            let mut keep_dived = keep;
            let mut keep_searched = keep;
            let dismissed = |_| self.queue.must_stop();
            let dives = RefCell::new(guided.map(|board| {
                let random =
                    Xoshiro256PlusPlus::seed_from_u64(seeds.fetch_add(1, Ordering::Relaxed));
                let walk = Walk::new(Some(&mut keep_dived), self.salt, &dismissed).for_one();
                let part = (board.squares().len() as f64 / EVEN_SPLIT_SQUARES).min(1.0);
                (Guide::new(board, random), self.root.fork(), walk, part)
            }));
            let pause = |effort: u64| {
                if let Some((guide, position, walk, part)) = &mut *dives.borrow_mut() {
                    let pauses = effort as f64 / position.pace() as f64;
                    let allowed = *part * pauses.min((pauses * DIVES_FADE_AFTER).sqrt()) - 1.0;
                    let is_due = |guide: &Guide<'_>| guide.spent < allowed && !dismissed(effort);
                    while is_due(guide) && guide.dive(&mut **position, walk).is_continue() {}
                }
                effort / self.root.pace() > max_pauses || self.queue.must_stop()
            };
            self.work(&mut Walk::new(Some(&mut keep_searched), self.salt, &pause).for_one());
            if let Some((_, mut position, walk, _)) = dives.take() {
                self.book(&mut *position, &walk);
            }
        };
        on_threads(self.threads - 1, work, |_| work());
        first.get().map_or(ControlFlow::Continue(()), |squares| found(squares)).map_break(Ok)?;
        self.ending(&mut 0)
    }

    /// The visitor stays on the calling thread, and the others send it solutions in bundles.
    pub fn list(&self, found: Found<'_>) -> Flow {
        let (sender, bundles) = mpsc::sync_channel::<Option<Bundle>>(2 * self.threads);
        let helpers = if self.threads > 1 { self.threads } else { 0 };
        // Dropping the receiver when this ends frees any helper that is waiting to send.
        let receive = move |mut working: usize| {
            let mut flow = ControlFlow::Continue(());
            if working == 0 {
                let mut visit = |squares: &[u32]| {
                    flow = found(squares);
                    flow
                };
                self.work(&mut Walk::new(Some(&mut visit), self.salt, &|_| self.queue.must_stop()));
                return flow;
            }
            while working > 0 && flow.is_continue() && !self.queue.must_stop() {
                match bundles.recv_timeout(Stop::POLL) {
                    Ok(Some(bundle)) => flow = bundle.iter().try_for_each(|squares| found(squares)),
                    Ok(None) => working -= 1,
                    Err(_) => {}
                }
            }
            if working > 0 {
                // Some solutions of finished tasks may not have arrived, so the listing is not
                // whole.
                self.queue.dismiss();
            }
            flow
        };
        on_threads(helpers, || self.send_solutions(&sender), receive).map_break(Ok)?;
        self.ending(&mut 0)
    }

    /// The work of a helper that lists. It sends the solutions so far at each pause, and `None` at
    /// the end.
    fn send_solutions(&self, sender: &SyncSender<Option<Bundle>>) {
        let _farewell = Farewell(sender);
        let bundle = RefCell::new(Bundle::default());
        let pause = |_| {
            if !bundle.borrow().is_empty() {
                // The reader leaves only after it has dismissed the queue.
                let _ = sender.send(Some(bundle.take()));
            }
            self.queue.must_stop()
        };
        let mut keep = |squares: &[u32]| {
            bundle.borrow_mut().push(squares.to_vec());
            ControlFlow::Continue(())
        };
        self.work(&mut Walk::new(Some(&mut keep), self.salt, &pause));
        pause(0);
    }

    /// One thread's share of the tasks.
    fn work(&self, walk: &mut Walk<'_>) {
        let mut position = self.root.fork();
        self.queue.work(|task, found| {
            let flow =
                split::at(&mut *position, &self.tasks[task], |here| here.explore(walk, u64::MAX));
            *found += take(&mut walk.solutions);
            // A visitor that has had enough leaves the task unfinished too.
            if flow.is_some_and(|flow| flow.is_break()) { Err(Stopped) } else { Ok(()) }
        });
        self.book(&mut *position, walk);
    }

    fn book(&self, position: &mut dyn Cursor, walk: &Walk<'_>) {
        self.nodes.fetch_add(walk.nodes + *position.nodes(), Ordering::Relaxed);
    }

    /// Whether the threads got through every task. Adds what they counted to `found`.
    fn ending(&self, found: &mut u128) -> Flow {
        self.queue
            .total(found)
            .map_or_else(|stopped| ControlFlow::Break(Err(stopped)), ControlFlow::Continue)
    }
}

/// Tells the reader that a helper has ended, even if by a panic.
struct Farewell<'a>(&'a SyncSender<Option<Bundle>>);

impl Drop for Farewell<'_> {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

/// Several solutions, which are sent together so that they cost one message.
type Bundle = Vec<Vec<u32>>;
