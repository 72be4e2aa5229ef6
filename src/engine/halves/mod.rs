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

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub use layout::Layout;
use layout::{Frame, Side};
use matcher::Matcher;
use quadrant::{Masks, Quadrant};
use schedule::{Schedule, Strip};

use super::crew::Crew;
use super::run::Run;
use super::simd::{Simd, Vectorised};
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::outcome::{Count, Method};

/// The layout of a problem that was given to the counter by name.
pub fn layout(problem: &Problem) -> Result<Layout> {
    let needs =
        "the count engine needs a board to fill, with 2 to 27 open rows that lie close together";
    Layout::new(problem).ok_or_else(|| Error::Options(needs.to_owned()))
}

pub fn count(run: &Run<'_>, layout: &Layout) -> Count {
    run.stage(Method::Count, |_| Counting { run, layout }.dispatch())
}

struct Counting<'a> {
    run: &'a Run<'a>,
    layout: &'a Layout,
}

impl Vectorised for Counting<'_> {
    type Output = Count;

    fn with(self, simd: impl Simd) -> Count {
        let Self { run, layout } = self;
        let (schedule, shard) = (Schedule::new(layout), run.options.share());
        let crew = Crew::new(run, schedule.tasks().div_ceil(shard.count()) as usize);
        let total = Mutex::new(0);
        let work = || {
            let mut worker = Worker::new(simd, layout, &crew);
            crew.work(|round| match schedule.task(shard.task_in_round(round as u64)) {
                Some((strip, north)) => worker.run(strip, north),
                None => ControlFlow::Continue(()),
            });
            *total.lock().unwrap_or_else(PoisonError::into_inner) += worker.total;
        };
        Crew::run(run.options.threads() - 1, work, |_| work());
        let total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        if crew.finished_all() { Count::Complete(total) } else { Count::Unknown(total) }
    }
}

/// One thread's buffers, and the southern quadrants of the strip that it last worked on.
struct Worker<'a, S: Simd> {
    simd: S,
    layout: &'a Layout,
    crew: &'a Crew<'a>,
    strip: Option<&'a Strip>,
    frame: Frame,
    /// West and east, for each southern set of the strip. Each is listed when it is first needed.
    souths: Vec<Option<[Quadrant; 2]>>,
    scratch: Vec<(u16, u64)>,
    halves: [Masks; 2],
    matcher: Matcher<S::Plane>,
    /// A board within the counter's limit has fewer than 2^94 solutions, so this cannot wrap.
    total: u128,
}

impl<'a, S: Simd> Worker<'a, S> {
    fn new(simd: S, layout: &'a Layout, crew: &'a Crew<'a>) -> Self {
        let (halves, matcher) = (Default::default(), Matcher::new(simd, layout.crossing_bits()));
        Self {
            simd,
            layout,
            crew,
            strip: None,
            frame: layout.frame(None),
            souths: Vec::new(),
            scratch: Vec::new(),
            halves,
            matcher,
            total: 0,
        }
    }

    /// Does the jobs that give the west the northern rows `north`, and any southern set of `strip`.
    fn run(&mut self, strip: &'a Strip, north: u32) -> ControlFlow<()> {
        if !self.strip.is_some_and(|last| std::ptr::eq(last, strip)) {
            (self.strip, self.frame) = (Some(strip), self.layout.frame(strip.middle));
            self.souths.clear();
            self.souths.resize_with(strip.souths.len(), || None);
        }
        let Self { simd, layout, crew, frame, scratch, .. } = self;
        let mut both_sides = |west: u32, rows: u32| {
            [(Side::West, west), (Side::East, rows & frame.rows & !west)]
                .map(|(side, rows)| Quadrant::list(layout, frame, side, rows, scratch))
        };
        let mut norths = None;
        for (&south, souths) in strip.souths.iter().zip(&mut self.souths) {
            let weight = layout.weight(strip.middle, north | south);
            if weight == 0 {
                continue;
            }
            let norths = norths.get_or_insert_with(|| both_sides(north, layout.north_rows()));
            if layout.is_large() && crew.must_stop() {
                return ControlFlow::Break(());
            } else if norths.iter().any(Quadrant::is_empty) {
                break;
            }
            let souths = souths.get_or_insert_with(|| both_sides(south, !layout.north_rows()));
            for side in 0..2 {
                if layout.is_large() && crew.must_stop() {
                    return ControlFlow::Break(());
                }
                norths[side].join(*simd, &souths[side], &mut self.halves[side]);
            }
            let pairs = self.matcher.count_disjoint(*simd, &self.halves, &|| crew.must_stop())?;
            self.total += u128::from(weight) * u128::from(pairs);
        }
        ControlFlow::Continue(())
    }
}
