//! Bundles the counter's jobs into a numbered list of tasks. The list is the same on every machine,
//! so shards and checkpoints can name a task by its number.
//!
//! A job gives the west as many rows as it has columns: a *northern set* and a *southern set*. A
//! *strip* is a run of up to 16 southern sets of one size. A *task* pairs one northern set with
//! each set of a strip, so its northern quadrants are listed once for all those jobs. Consecutive
//! tasks share their strip, so a worker can keep the southern quadrants too.

use itertools::Itertools;

use super::layout::Layout;

const STRIP_LENGTH: usize = 16;

pub struct Strip {
    /// The row of the middle column's queen, on an odd board.
    pub middle: Option<usize>,
    /// The southern sets, each as a mask of rows.
    pub souths: Vec<u32>,
    /// The index in `Schedule::norths` of the northern sets that go with this strip. Each makes one
    /// task.
    norths: usize,
    first_task: u64,
}

pub struct Schedule {
    strips: Vec<Strip>,
    /// The northern sets, in one list for each row of the middle queen and each size of set.
    norths: Vec<Vec<u32>>,
    tasks: u64,
}

impl Schedule {
    pub fn new(layout: &Layout) -> Self {
        let mut strips = Vec::new();
        let mut norths = Vec::new();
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
        // Bit-reversed order mixes light strips with heavy ones, so that the share of tasks that is
        // done predicts the time left.
        let mixed = (0_u32..).zip(strips).sorted_by_key(|&(position, _)| position.reverse_bits());
        let mut strips = mixed.map(|(_, strip)| strip).collect_vec();
        let mut tasks = 0;
        for strip in &mut strips {
            strip.first_task = tasks;
            tasks += norths[strip.norths].len() as u64;
        }
        Self { strips, norths, tasks }
    }

    pub fn tasks(&self) -> u64 {
        self.tasks
    }

    /// Numbers that tell this division of the work from any other, so that shards and checkpoints
    /// of different divisions are not mixed. They are the free squares, the northern sets, and for
    /// each strip the number of its first task and the jobs of its first and last task, with their
    /// weights.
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

/// The subsets of the mask `rows`. Entry `k` lists those with `k` bits, in rising order.
fn subsets_by_size(rows: u32) -> Vec<Vec<u32>> {
    let mut by_size = vec![Vec::new(); rows.count_ones() as usize + 1];
    let next = |&subset: &u32| (subset != rows).then(|| subset.wrapping_sub(rows) & rows);
    std::iter::successors(Some(0), next)
        .for_each(|subset| by_size[subset.count_ones() as usize].push(subset));
    by_size
}
