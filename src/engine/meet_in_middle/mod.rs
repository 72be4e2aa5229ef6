//! Counting full boards by meeting in the middle.
//!
//! Each way to share the open rows between the left and the right half of the columns is a job.
//! It lists each half's placements as masks of the diagonals that reach the other half, and counts
//! the pairs whose masks are disjoint. An odd board first gives its middle column a queen.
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
use crate::runtime::{Stopped, TaskQueue, on_threads};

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
        let (schedule, shard) = (Schedule::new(layout), cx.shard);
        cx.record_division(schedule.description(layout));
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
    half_boards: HalfBoards,
    /// West and east, for each southern set of the strip. Each is listed when it is first needed.
    souths: Vec<Option<[Quadrant; 2]>>,
    scratch: Vec<(u16, u64)>,
    halves: [Masks; 2],
    matcher: Matcher<S::Plane>,
}

impl<'a, S: Simd> Worker<'a, S> {
    fn new(simd: S, layout: &'a Layout, queue: &'a TaskQueue<'a>) -> Self {
        let (strip, souths, scratch, halves) = Default::default();
        let (half_boards, matcher) =
            (layout.half_boards(None), Matcher::new(simd, layout.crossing_bits()));
        Self { simd, layout, queue, strip, half_boards, souths, scratch, halves, matcher }
    }

    /// Does the jobs that give the west the northern rows `north`, and any southern set of `strip`.
    /// A board within the counter's limit has fewer than 2^94 solutions, so no count can wrap.
    fn run(&mut self, strip: &'a Strip, north: u32, found: &mut u128) -> Result<(), Stopped> {
        if !self.strip.is_some_and(|last| std::ptr::eq(last, strip)) {
            (self.strip, self.half_boards) = (Some(strip), self.layout.half_boards(strip.middle));
            self.souths.clear();
            self.souths.resize_with(strip.souths.len(), || None);
        }
        let Self { simd, layout, queue, half_boards, scratch, .. } = self;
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
            } else if norths.iter().any(Quadrant::is_empty) {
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
