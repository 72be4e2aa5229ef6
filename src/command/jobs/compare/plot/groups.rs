//! The plot of `--by`, which shows a phase transition. Its charts share one horizontal axis: the
//! share of solvable problems, the median time, and the median effort.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use plotters::prelude::*;

use super::page::{self, Area, Drawn, Pen, SHORTEST};
use crate::job::compare::{By, Summary};

const CHART_HEIGHT: u32 = 300;

/// The groups of one side for one contestant. With `--by n`, it has all the sides.
struct Curve<'a> {
    pen: Pen,
    label: String,
    side: Option<usize>,
    /// Each number of the horizontal axis, with its summary.
    points: Vec<(usize, &'a Summary)>,
}

/// The height of a point, and whether that is only a lower bound. `None` leaves a gap.
type Figure<'a> = &'a dyn Fn(&Summary) -> Option<(f64, bool)>;

pub fn draw(svg: &mut String, by: By, summaries: &[Summary], limit: Option<Duration>) -> Drawn {
    let curves = curves(by, summaries);
    let numbers = summaries.iter().filter_map(|summary| Some(summary.group?.number));
    let (first, last) = numbers.minmax().into_option().unwrap_or_default();
    let axis = (first.saturating_sub(usize::from(first == last))..last.max(first + 1), by.label());

    let limit = limit.filter(|&limit| limit < Duration::MAX).map(|limit| limit.as_secs_f64());
    let seconds: Figure<'_> = &|summary| {
        let seconds = summary.median_seconds.or(limit)?;
        Some((seconds.max(SHORTEST), summary.median_seconds.is_none()))
    };
    let effort: Figure<'_> = &|summary| Some((summary.effort()?.0.max(1.0), false));
    let units =
        summaries.iter().filter_map(|summary| Some(summary.effort()?.1)).unique().join(" or ");

    let mut legend =
        curves.iter().map(|curve| (Some(curve.pen), curve.label.clone())).collect_vec();
    if summaries.iter().any(|summary| summary.least_solvable < summary.most_solvable) {
        legend.push((None, "A bar spans the undecided problems.".to_owned()));
    }
    if summaries.iter().filter_map(seconds).any(|(_, is_bound)| is_bound) {
        legend.push((None, "Hollow: half or more were undecided.".to_owned()));
    }

    if !units.is_empty() {
        legend.push((None, format!("Effort is in {units}.")));
    }

    let count = if units.is_empty() { 2 } else { 3 };
    let area = page::start(svg, count as u32 * CHART_HEIGHT, &legend)?;
    let areas = area.split_evenly((count, 1));
    shares(&areas[0], axis.clone(), &curves)?;
    medians(&areas[1], axis.clone(), (seconds, "median seconds"), &curves)?;
    if let Some(area) = areas.get(2) {
        medians(area, axis, (effort, "median effort"), &curves)?;
    }
    area.present()
}

/// With several sides, each has a colour and a marker, and each contestant a pattern of dashes.
/// Otherwise the colours and the markers are the contestants'.
fn curves(by: By, summaries: &[Summary]) -> Vec<Curve<'_>> {
    let side = |summary: &Summary| summary.group.filter(|_| by != By::N).map(|group| group.n);
    let sides = summaries.iter().map(side).unique().collect_vec();
    let contestants = summaries.iter().map(|summary| &summary.contestant).unique().collect_vec();
    let mut curves = Vec::new();
    for (side_number, &n) in sides.iter().enumerate() {
        for (who, &name) in contestants.iter().enumerate() {
            let own = summaries.iter().filter(|own| side(own) == n && own.contestant == *name);
            curves.push(Curve {
                pen: match sides.len() {
                    1 => Pen { ink: who, dashes: 0 },
                    _ => Pen { ink: side_number, dashes: who },
                },
                label: n.map_or(name.clone(), |n| format!("n={n}, {name}")),
                side: n,
                points: own.filter_map(|own| Some((own.group?.number, own))).collect(),
            });
        }
    }
    curves
}

/// The share is the same for all the contestants, so each side has one curve.
fn shares(area: &Area<'_>, axis: (Range<usize>, &str), curves: &[Curve<'_>]) -> Drawn {
    let chart = page::chart(area, axis, (0.0..100.0, "solvable, in %"))?;
    let area = chart.plotting_area();
    for Curve { pen, points, .. } in curves.iter().unique_by(|curve| curve.side) {
        let mut middles = Vec::new();
        for &(number, summary) in points {
            let [least, most] = [summary.least_solvable, summary.most_solvable].map(|s| 100.0 * s);
            if least < most {
                pen.line(area, vec![(number, least), (number, most)])?;
            }
            middles.push((number, least.midpoint(most)));
        }
        pen.line(area, middles.clone())?;
        middles.into_iter().try_for_each(|point| pen.marker(area, point, false))?;
    }
    Ok(())
}

fn medians(
    area: &Area<'_>,
    axis: (Range<usize>, &str),
    (figure, label): (Figure<'_>, &str),
    curves: &[Curve<'_>],
) -> Drawn {
    let summaries = curves.iter().flat_map(|curve| &curve.points).map(|(_, summary)| *summary);
    let range = page::decades(summaries.filter_map(figure).map(|(height, _)| height));
    let chart = page::chart(area, axis, (range.log_scale(), label))?;
    let area = chart.plotting_area();
    for Curve { pen, points, .. } in curves {
        let point = |&(number, summary): &(usize, &Summary)| Some((number, figure(summary)?));
        let points = points.iter().map(point).collect_vec();
        for stretch in points.split(Option::is_none).filter(|stretch| stretch.len() > 1) {
            let stretch = stretch.iter().flatten().map(|&(number, (height, _))| (number, height));
            pen.line(area, stretch.collect())?;
        }
        for (number, (height, is_bound)) in points.into_iter().flatten() {
            pen.marker(area, (number, height), is_bound)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::compare::Group;

    /// Times vary from run to run, so the snapshot is of figures that are made up.
    #[test]
    fn a_transition_with_time_outs() {
        let summary = |(n, number, contestant): (usize, usize, &str)| {
            let is_late = (n, number, contestant) == (12, 9, "<sat>");
            let work = (n * contestant.len() * if number == 9 { 40 } else { number }) as f64;
            let least_solvable = (10 - number) as f64 / n as f64 * 4.0;
            Summary {
                group: Some(Group { n, by: By::Diagonals, number }),
                contestant: contestant.to_owned(),
                least_solvable,
                most_solvable: least_solvable + if (n, number) == (12, 9) { 0.2 } else { 0.0 },
                median_seconds: (!is_late).then_some(work / 1e5),
                median_nodes: (!is_late).then_some(work),
                ..Summary::default()
            }
        };
        let groups = itertools::iproduct!([8, 12], 8..=10, ["<sat>", "backtrack"]);
        let mut svg = String::new();
        let limit = Some(Duration::from_secs(1));
        draw(&mut svg, By::Diagonals, &groups.map(summary).collect_vec(), limit).unwrap();
        insta::with_settings!({
            snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!("plot_of_groups", svg) });
    }
}
