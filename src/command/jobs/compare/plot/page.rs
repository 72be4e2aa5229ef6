//! What the plots share: the look of a curve, the axes, and the legend beside them.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::coord::types::RangedCoordusize;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::text::printable;

pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b, Y> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordusize, Y>>;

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

/// The lengths of a dash and of the gap after it, for the lines that are not solid.
const DASHES: [(u32, u32); 3] = [(8, 5), (2, 4), (18, 6)];

const WIDTH: u32 = 720;
const LEGEND_WIDTH: u32 = 280;
const LEGEND_LINE: i32 = 24;
const FONT: (&str, u32) = ("sans-serif", 16);
/// A time is drawn as no less than this, as a logarithmic axis has no 0.
pub const SHORTEST: f64 = 1e-6;

/// The look of a curve.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The number of its colour and its marker.
    pub ink: usize,
    /// The number of its pattern of dashes, where 0 is a solid line.
    pub dashes: usize,
}

impl Pen {
    pub fn colour(self) -> RGBColor {
        COLOURS[self.ink % COLOURS.len()]
    }

    pub fn line<C: CoordTranslate<From: Clone + 'static>>(
        self,
        area: &DrawingArea<SVGBackend<'_>, C>,
        points: Vec<C::From>,
    ) -> Drawn {
        let style = self.colour().stroke_width(2);
        match self.dashes.checked_sub(1).map(|pattern| DASHES[pattern % DASHES.len()]) {
            None => area.draw(&PathElement::new(points, style)),
            Some((dash, gap)) => area.draw(&DashedPathElement::new(points, dash, gap, style)),
        }
    }

    pub fn marker<C: CoordTranslate<From: Clone + 'static>>(
        self,
        area: &DrawingArea<SVGBackend<'_>, C>,
        point: C::From,
        is_hollow: bool,
    ) -> Drawn {
        let outline = MARKERS[self.ink % MARKERS.len()];
        let fill = Polygon::new(outline, if is_hollow { WHITE } else { self.colour() });
        let edge = PathElement::new([outline, &outline[..1]].concat(), self.colour());
        area.draw(&(EmptyElement::at(point) + fill + edge))
    }
}

/// Starts a page that is at least `height` high, draws its legend, and returns the area for the
/// charts. A line of the legend that has no pen is a remark.
pub fn start<'a>(
    svg: &'a mut String,
    height: u32,
    legend: &[(Option<Pen>, String)],
) -> Drawn<Area<'a>> {
    let height = height.max(LEGEND_LINE as u32 * legend.len() as u32 + 40);
    let longest = legend.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
    let width = WIDTH + LEGEND_WIDTH.max(60 + 7 * longest.min(200) as u32);
    let page = SVGBackend::with_string(svg, (width, height)).into_drawing_area();
    page.fill(&WHITE)?;

    let (charts, beside) = page.split_horizontally(WIDTH);
    for ((pen, label), y) in legend.iter().zip((1..).map(|line| 4 + LEGEND_LINE * line)) {
        if let Some(pen) = pen {
            pen.line(&beside, vec![(2, y), (46, y)])?;
            pen.marker(&beside, (24, y), false)?;
        }
        let x = if pen.is_some() { 54 } else { 2 };
        beside.draw(&Text::new(printable(label), (x, y - 6), FONT))?;
    }
    Ok(charts)
}

/// Draws the axes of a chart, each of which is a range with a label.
pub fn chart<'a, 'b, Y>(
    area: &'a Area<'b>,
    (xs, x_label): (Range<usize>, &str),
    (ys, y_label): (Y, &str),
) -> Drawn<Chart<'a, 'b, Y::CoordDescType>>
where
    Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
{
    let mut chart = ChartBuilder::on(area)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(88)
        .build_cartesian_2d(xs, ys)?;
    chart
        .configure_mesh()
        .x_desc(x_label)
        .y_desc(y_label)
        .x_labels(16)
        .y_label_formatter(&|&value| match value as f32 {
            short @ (0.0 | 1e-4..=1e5) => format!("{short}"),
            long => format!("{long:e}"),
        })
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .axis_desc_style((FONT.0, 18))
        .draw()?;
    Ok(chart)
}

/// The range from one power of ten to another that holds all of the positive `values`.
pub fn decades(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let low = 10_f64.powf(values.clone().reduce(f64::min).unwrap_or(1.0).log10().floor());
    let high = 10_f64.powf(values.fold(10.0 * low, f64::max).log10().ceil());
    // Without a margin, rounding can cost an end its label.
    0.999 * low..1.001 * high
}
