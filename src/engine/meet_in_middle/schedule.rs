//! The counter's jobs as a numbered list of tasks, which is the same on every machine.
//!
//! A job gives the west a set of northern rows and a set of southern rows. A task pairs one northern
//! set with a strip of southern ones, and tasks that follow each other share their strip, so each
//! quadrant that is listed serves many jobs.

use itertools::Itertools;

use super::layout::Layout;

const STRIP_LENGTH: usize = 16;

pub struct Strip {
    pub middle: Option<usize>,
    pub souths: Vec<u32>,
    /// Which list of northern sets goes with these.
    norths: usize,
    first_task: u64,
}

pub struct Schedule {
    strips: Vec<Strip>,
    norths: Vec<Vec<u32>>,
    tasks: u64,
}

impl Schedule {
    pub fn new(layout: &Layout) -> Self {
        let (mut strips, mut norths) = (Vec::new(), Vec::new());
        for middle in layout.middles() {
            let rows = layout.half_boards(middle).rows;
            let [north, south] = [layout.north_rows(), !layout.north_rows()]
                .map(|part| subsets_by_size(rows & part));
            for (size, sets) in north.into_iter().enumerate() {
                let souths = layout.half().checked_sub(size).and_then(|rest| south.get(rest));
                let chunks = souths.into_iter().flat_map(|souths| souths.chunks(STRIP_LENGTH));
                strips.extend(chunks.map(|souths| Strip {
                    middle,
                    souths: souths.to_vec(),
                    norths: norths.len(),
                    first_task: 0,
                }));
                norths.push(sets);
            }
        }
        // Mixes light strips with heavy ones, so that the share of tasks done tells the time left.
        let mixed = (0_u32..).zip(strips).sorted_by_key(|&(position, _)| position.reverse_bits());
        let (mut strips, mut tasks) = (mixed.map(|(_, strip)| strip).collect_vec(), 0);
        for strip in &mut strips {
            strip.first_task = tasks;
            tasks += norths[strip.norths].len() as u64;
        }
        Self { strips, norths, tasks }
    }

    pub fn tasks(&self) -> u64 {
        self.tasks
    }

    /// Numbers that tell this division of the work from any other: each strip's jobs, the squares
    /// that they may use, and how many jobs its first and last task stand for.
    pub fn description(&self, layout: &Layout) -> impl Iterator<Item = u64> {
        let of_strip = |strip: &Strip| {
            let ends = self.norths[strip.norths].iter().minmax().into_option().into_iter();
            let jobs = ends.flat_map(<[_; 2]>::from).cartesian_product(&strip.souths);
            let weighed = jobs.flat_map(|(north, south)| {
                [north | south, layout.weight(strip.middle, north | south)]
            });
            weighed.map(u64::from).chain([strip.first_task]).collect_vec()
        };
        let free = layout.middles().into_iter().flat_map(|middle| layout.half_boards(middle).free);
        let norths = self.norths.iter().flatten().map(|&north| north.into());
        free.flatten().map(u64::from).chain(norths).chain(self.strips.iter().flat_map(of_strip))
    }

    /// The strip and the northern set of a task, or `None` past the last.
    pub fn task(&self, task: u64) -> Option<(&Strip, u32)> {
        let strip =
            self.strips[..self.strips.partition_point(|strip| strip.first_task <= task)].last()?;
        Some((strip, *self.norths[strip.norths].get((task - strip.first_task) as usize)?))
    }
}

/// The subsets of `rows` of each size, in rising order.
fn subsets_by_size(rows: u32) -> Vec<Vec<u32>> {
    let mut by_size = vec![Vec::new(); rows.count_ones() as usize + 1];
    let next = |&subset: &u32| (subset != rows).then(|| subset.wrapping_sub(rows) & rows);
    std::iter::successors(Some(0), next)
        .for_each(|subset| by_size[subset.count_ones() as usize].push(subset));
    by_size
}
