//! Counts the solutions of a full board by meeting in the middle.
//!
//! A search visits the solutions one by one. This counter lists the placements of each half of the
//! board instead, and counts the pairs that fit together, hundreds of pairs at a time.
//!
//! The open columns are cut into a left half, the *west*, and a right half, the *east*. An odd
//! board first gives its middle column a queen. A *job* is one way to share the remaining rows
//! equally between the halves. Within a job the halves have no row or column in common, so they can
//! clash only on a diagonal. A placement of a half is therefore kept as just a *mask*, with a bit
//! for each shared diagonal that it takes, and the solutions of the job are the pairs of a western
//! and an eastern mask that are disjoint.
//!
//! For example, a 4x4 board has six jobs. One gives the west rows 0 and 2, and the east rows 1
//! and 3. It finds the solution that has the squares 0,1 and 2,0 in the west, and 1,3 and 3,2 in
//! the east.
//!
//! Each half is itself cut into a *northern* and a *southern* quadrant, because many jobs give a
//! quadrant the same rows and can share its list.
//!
//! | File | What it does |
//! |---|---|
//! | [`layout`] | Numbers the rows, columns and diagonals, and skips the jobs that mirror others |
//! | [`schedule`] | Bundles the jobs into tasks, for threads and shards |
//! | [`quadrant`] | Lists the placements of a quadrant, and joins two quadrants into a half |
//! | [`matcher`] | Counts the disjoint pairs between two halves |
//!
//! Joining quadrants is the idea of deepgreen's QJH, and bit-sliced matching that of Evgeny Kluev's
//! N-Queens-Count-Sol.

mod layout;
mod matcher;
mod quadrant;
mod schedule;

use std::iter;

pub use layout::Layout;
use layout::{HalfBoards, Side};
use matcher::Matcher;
use quadrant::{Masks, Quadrant};
use schedule::{Schedule, Strip};

use crate::context::{Context, Counting};
use crate::result::Method;
use crate::runtime::simd::{Simd, Vectorised};
use crate::runtime::{Stopped, on_threads};
use crate::share::TaskQueue;

/// Adds the solutions in this shard's tasks to `found`. If it is stopped, it adds those counted so
/// far.
pub fn count(cx: &Context<'_>, layout: &Layout, found: &mut u128) -> Counting {
    cx.stage(Method::Count, |_| Request { cx, layout, found }.dispatch())
}

struct Request<'a> {
    cx: &'a Context<'a>,
    layout: &'a Layout,
    found: &'a mut u128,
}

impl Vectorised for Request<'_> {
    type Output = Counting;

    fn with(self, simd: impl Simd) -> Counting {
        let Self { cx, layout, found } = self;
        let schedule = Schedule::new(layout);
        let shard = cx.share.own();
        cx.share.describe(schedule.description(layout));
        let queue = cx.queue(schedule.tasks().div_ceil(shard.count()) as usize, iter::empty())?;
        let work = || {
            let mut worker = Worker::new(simd, layout, &queue);
            queue.work(|round, found| match schedule.task(shard.task_in_round(round as u64)) {
                Some((strip, north)) => worker.run(strip, north, found),
                None => Ok(()),
            });
        };
        on_threads(cx.threads - 1, work, |_| work());
        Ok(queue.total(found).map(|()| Method::Count)?)
    }
}

/// One thread's buffers, and the southern quadrants of the strip that it last worked on.
struct Worker<'a, S: Simd> {
    simd: S,
    layout: &'a Layout,
    queue: &'a TaskQueue<'a>,
    strip: Option<&'a Strip>,
    /// The free squares that the middle queen of `strip` leaves.
    half_boards: HalfBoards,
    /// The south-west and south-east quadrants for each southern set of the strip. Each pair is
    /// listed when it is first needed.
    souths: Vec<Option<[Quadrant; 2]>>,
    scratch: Vec<(u16, u64)>,
    /// The placements of the west and of the east in the current job.
    halves: [Masks; 2],
    matcher: Matcher<S::Plane>,
}

impl<'a, S: Simd> Worker<'a, S> {
    fn new(simd: S, layout: &'a Layout, queue: &'a TaskQueue<'a>) -> Self {
        let half_boards = layout.half_boards(None);
        let matcher = Matcher::new(simd, layout.crossing_bits());
        Self {
            simd,
            layout,
            queue,
            strip: None,
            half_boards,
            souths: Vec::new(),
            scratch: Vec::new(),
            halves: Default::default(),
            matcher,
        }
    }

    /// Does one task: the jobs that give the west the northern rows `north` and one of the southern
    /// sets of `strip`. A board within the counter's limit has fewer than 2^94 solutions, so
    /// `found` cannot overflow.
    fn run(&mut self, strip: &'a Strip, north: u32, found: &mut u128) -> Result<(), Stopped> {
        if !self.strip.is_some_and(|last| std::ptr::eq(last, strip)) {
            self.strip = Some(strip);
            self.half_boards = self.layout.half_boards(strip.middle);
            self.souths.clear();
            self.souths.resize_with(strip.souths.len(), || None);
        }
        let Self { simd, layout, queue, half_boards, scratch, .. } = self;
        // Lists the two quadrants that lie in `rows`. The west gets the rows `west`, and the east
        // the rest.
        let mut both_sides = |west: u32, rows: u32| {
            [(Side::West, west), (Side::East, rows & half_boards.rows & !west)]
                .map(|(side, rows)| Quadrant::list(layout, half_boards, side, rows, scratch))
        };
        let mut norths = None;
        for (&south, souths) in strip.souths.iter().zip(&mut self.souths) {
            let weight = layout.weight(strip.middle, north | south);
            if weight == 0 {
                continue;
            }
            let norths = norths.get_or_insert_with(|| both_sides(north, layout.north_rows()));
            if layout.is_large() && queue.must_stop() {
                return Err(Stopped);
            }
            if norths.iter().any(Quadrant::is_empty) {
                break;
            }
            let souths = souths.get_or_insert_with(|| both_sides(south, !layout.north_rows()));
            for side in 0..2 {
                if layout.is_large() && queue.must_stop() {
                    return Err(Stopped);
                }
                norths[side].join(*simd, &souths[side], &mut self.halves[side]);
            }
            let pairs = self.matcher.count_disjoint(*simd, &self.halves, &|| queue.must_stop())?;
            *found += u128::from(weight) * u128::from(pairs);
        }
        Ok(())
    }
}
