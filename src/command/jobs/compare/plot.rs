//! Draws the cactus plot of a comparison. Each contestant has a curve of its times on the problems
//! that it decided, in rising order, on a logarithmic scale.

use plotters::prelude::*;

use super::summary::Summary;
use crate::error::{Error, Result};
use crate::text::printable;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// The outlines of the markers, which tell the curves apart when the plot is printed without
/// colour.
const MARKERS: [&[(i32, i32)]; 5] = [
    &[(-3, -3), (3, -3), (3, 3), (-3, 3)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
    &[(-4, -4), (4, 4), (4, -4), (-4, 4)],
];

const WIDTH: u32 = 720;
const LEGEND_WIDTH: u32 = 260;

pub fn cactus(summaries: &[Summary]) -> Result<String> {
    let mut svg = String::new();
    draw(&mut svg, summaries)
        .map_err(|error| Error::Solver(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}

fn draw(
    svg: &mut String,
    summaries: &[Summary],
) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    const SHORTEST: f64 = 1e-6;
    let times = || {
        summaries.iter().flat_map(|summary| &summary.seconds).map(|seconds| seconds.max(SHORTEST))
    };
    let low = 10_f64.powf(times().fold(1.0, f64::min).log10().floor());
    let high = 10_f64.powf(times().fold(10.0 * low, f64::max).log10().ceil());
    let problems = summaries.first().map_or(1, |summary| summary.problems);

    let height = (24 * summaries.len() as u32 + 40).max(480);
    let page = SVGBackend::with_string(svg, (WIDTH + LEGEND_WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (plot, legend) = page.split_horizontally(WIDTH);
    let mut chart = ChartBuilder::on(&plot)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(0..problems + 1, (low..high).log_scale())?;
    chart
        .configure_mesh()
        .x_desc("problems decided")
        .y_desc("seconds for one problem")
        .y_label_formatter(&|&seconds| format!("{}", seconds as f32))
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .axis_desc_style(("sans-serif", 18))
        .draw()?;
    for (i, summary) in summaries.iter().enumerate() {
        let colour = COLOURS[i % COLOURS.len()];
        let outline = MARKERS[i % MARKERS.len()];
        let points = || (1..).zip(summary.seconds.iter().map(|seconds| seconds.max(SHORTEST)));
        chart.draw_series(LineSeries::new(points(), colour.stroke_width(2)))?;
        let marked = points().step_by(problems.div_ceil(60).max(1));
        chart.draw_series(
            marked.map(|point| EmptyElement::at(point) + Polygon::new(outline, colour)),
        )?;
        let label = printable(&format!("{} ({})", summary.contestant, summary.decided));
        let text = Text::new(label, (16, -6), ("sans-serif", 16));
        legend.draw(
            &(EmptyElement::at((12, 28 + 24 * i as i32)) + Polygon::new(outline, colour) + text),
        )?;
    }
    page.present()
}
