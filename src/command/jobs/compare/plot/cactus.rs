//! The cactus plot. Each contestant has a curve of its times on the problems that it decided, in
//! rising order, on a logarithmic scale.

use itertools::Itertools;
use plotters::prelude::*;

use super::page::{self, Drawn, Pen, SHORTEST};
use crate::job::compare::Summary;

/// The most markers on one curve.
const MARKERS: usize = 60;

pub fn draw(svg: &mut String, summaries: &[Summary]) -> Drawn {
    let pens = || (0..).map(|ink| Pen { ink, dashes: 0 });
    let label = |summary: &Summary| format!("{} ({})", summary.contestant, summary.decided);
    let legend = pens().map(Some).zip(summaries.iter().map(label)).collect_vec();
    let area = page::start(svg, 480, &legend)?;

    let times = summaries.iter().flat_map(|summary| &summary.seconds);
    let times = page::decades(times.map(|seconds| seconds.max(SHORTEST)));
    let problems = summaries.first().map_or(1, |summary| summary.problems);
    let chart = page::chart(
        &area,
        (0..problems + 1, "problems decided"),
        (times.log_scale(), "seconds for one problem"),
    )?;
    for (pen, summary) in pens().zip(summaries) {
        let points = (1..).zip(summary.seconds.iter().map(|seconds| seconds.max(SHORTEST)));
        pen.line(chart.plotting_area(), points.clone().collect())?;
        for point in points.step_by(problems.div_ceil(MARKERS)) {
            pen.marker(chart.plotting_area(), point, false)?;
        }
    }
    area.present()
}
