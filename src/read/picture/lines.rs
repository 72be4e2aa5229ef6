//! Measures the lines of a board: those between its squares, which show its regions, and those
//! round it, which show that it is whole.
//!
//! The *ink* of a line is its width in pixels, where a faint pixel counts for less than one.

use itertools::Itertools;

use super::colours::NOISE;
use super::lattice::{Lattice, distance};
use crate::board::{Colour, Square};
use crate::read::grammar::borders::{Edge, connected_parts, edges};

/// How far a line may reach to either side of its middle, in squares.
const REACH: f32 = 0.18;
/// The faintest border has at least this many times the ink of the heaviest other line.
const CONTRAST: f32 = 1.15;
/// Lines that are meant to be alike may differ by this much ink, as they are drawn on whole pixels.
const ROUNDING: f32 = 0.6;

pub struct Lines<'a> {
    lattice: &'a Lattice<'a>,
    colours: &'a [Colour],
    /// Whether the lines are lighter than the squares, as in a dark theme.
    are_light: bool,
    /// Each edge between two squares with its ink, the faintest first.
    inks: Vec<(f32, Edge)>,
}

fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

impl<'a> Lines<'a> {
    pub fn new(lattice: &'a Lattice<'a>, colours: &'a [Colour]) -> Self {
        let dark = colours.iter().filter(|&&colour| brightness(colour) < 90.0).count();
        let are_light = 2 * dark > colours.len();
        let mut lines = Self { lattice, colours, are_light, inks: Vec::new() };
        let ink = |edge @ [first, second]: Edge| {
            (lines.ink(first, usize::from(first.row == second.row), 1.0, second), edge)
        };
        let inks = edges(lattice.shape).concat().into_iter().map(ink);
        lines.inks = inks.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect();
        lines
    }

    /// The ink of the line that lies beside `square` along `axis`, in the `direction` 1 or -1. The
    /// paper beyond it has the colour of `next`. It is the median of a few crossings, as a label or
    /// a mark may spoil one.
    fn ink(&self, square: Square, axis: usize, direction: f32, next: Square) -> f32 {
        let paper = |Square { row, col }| brightness(self.colours[row * self.side() + col]);
        let pitch = self.lattice.pitch[axis];
        let reach = (REACH * pitch).ceil() as i32;
        let crossing = |along: f32| {
            let darkness = |step: i32| {
                let mut point = [square.row as f32, square.col as f32];
                point[axis] += direction * (0.5 + step as f32 / pitch);
                point[1 - axis] += along;
                let pixel = brightness(self.lattice.pixel(point)?);
                let paper = paper(if step < 0 { square } else { next });
                let full = if self.are_light { 255.0 - paper } else { -paper };
                Some(((pixel - paper) / full).clamp(0.0, 1.0)).filter(|share| !share.is_nan())
            };
            (-reach..=reach).filter_map(darkness).sum::<f32>()
        };
        [-0.24, -0.12, 0.0, 0.12, 0.24]
            .map(crossing)
            .into_iter()
            .sorted_by(f32::total_cmp)
            .nth(2)
            .unwrap_or(0.0)
    }

    fn side(&self) -> usize {
        self.lattice.shape.height
    }

    /// The ways to tell borders from other lines, the plainest first. Each is the number of faint
    /// lines.
    fn thresholds(&self) -> impl Iterator<Item = usize> {
        // Half a pixel is added, as noise makes the ratio of two very faint lines large.
        let ratio = |faint: usize| (self.inks[faint].0 + 0.5) / (self.inks[faint - 1].0 + 0.5);
        let plain = (1..self.inks.len()).filter(move |&faint| ratio(faint) >= CONTRAST);
        plain.sorted_by(move |&a, &b| ratio(b).total_cmp(&ratio(a)))
    }

    /// For each square, a number for the part of the board that the `faint` lines connect it to.
    fn parts(&self, faint: usize) -> Vec<usize> {
        let open = self.inks[..faint].iter().map(|&(_, edge)| edge);
        connected_parts(self.lattice.shape, open)
            .into_iter()
            .flatten()
            .map(|part| part as usize)
            .collect()
    }

    /// The edges whose lines do not suit `regions`, if only the `faint` ones are within a region.
    fn misfits(&self, faint: usize, regions: &[usize]) -> Vec<Edge> {
        let region = |Square { row, col }| regions[row * self.side() + col];
        let fits = |rank: usize, [a, b]: Edge| (rank < faint) == (region(a) == region(b));
        let edges = self.inks.iter().map(|&(_, edge)| edge).enumerate();
        edges.filter(|&(rank, edge)| !fits(rank, edge)).map(|(_, edge)| edge).collect()
    }

    /// The regions that the borders make. There is a doubt unless there is one region for each row,
    /// and every border divides two. `None` if all the lines are alike.
    pub fn regions(&self) -> Option<(Vec<usize>, Option<String>)> {
        let reading = |faint: usize| {
            let parts = self.parts(faint);
            let count = parts.iter().unique().count();
            let doubt = match self.misfits(faint, &parts).first() {
                Some([a, b]) => Some(format!("the border between {a} and {b} divides no regions")),
                None => (count != self.side()).then(|| {
                    format!("its borders make {count} regions, and there must be {}", self.side())
                }),
            };
            (parts, doubt)
        };
        self.thresholds().map(reading).find_or_first(|(_, doubt)| doubt.is_none())
    }

    /// The square at which the borders contradict `regions`, if they do so at just one. Borders that
    /// do so all over the board are not meant to show its regions.
    pub fn objection(&self, regions: &[usize]) -> Option<Square> {
        let misfits = self.thresholds().map(|faint| self.misfits(faint, regions));
        let misfits = misfits.min_by_key(Vec::len).filter(|misfits| misfits.len() > 1)?;
        misfits[0].into_iter().find(|square| misfits.iter().all(|edge| edge.contains(square)))
    }

    /// Whether the picture shows only a part of a larger board. That is so if the lines go on past
    /// a side, or if a side has thin lines and borders as the inside does. A square board that is
    /// still square has lost a row and a column, so it is also so if two sides lack a frame that
    /// their opposites have.
    pub fn is_cut_off(&self) -> bool {
        let thin = self.inks[self.inks.len() / 10].0;
        let thick = self.inks[self.inks.len() * 9 / 10].0;
        let last = self.side() - 1;
        let frame = |axis: usize, end: usize| {
            let ink = |along: usize| {
                let square = Square::from(if axis == 0 { (end, along) } else { (along, end) });
                self.ink(square, axis, if end == 0 { -1.0 } else { 1.0 }, square)
            };
            (0..=last).map(ink).minmax().into_option().unwrap_or_default()
        };
        let frames = [0, 1].map(|axis| [frame(axis, 0), frame(axis, last)]);

        let is_mixed = |&(least, most): &(f32, f32)| {
            least < 0.8 * thick && most > 1.5 * least + ROUNDING && thick > 1.5 * thin
        };
        let lacks_frame = |[(near, _), (far, _)]: [(f32, f32); 2]| {
            near.min(far) + ROUNDING < 0.75 * near.max(far).min(thick.max(1.5 * thin))
        };
        let goes_on = |(axis, depth): (usize, f32)| {
            self.has_lines_at(axis, -0.5 - depth)
                || self.has_lines_at(axis, last as f32 + 0.5 + depth)
        };
        frames.iter().flatten().any(is_mixed)
            || frames.into_iter().all(lacks_frame)
            || [0, 1].into_iter().cartesian_product([0.1, 0.15, 0.2]).any(goes_on)
    }

    /// Whether most of the lines that run along `axis` are there at the position `at` on it.
    fn has_lines_at(&self, axis: usize, at: f32) -> bool {
        let pixel =
            |across: f32| self.lattice.pixel(if axis == 0 { [at, across] } else { [across, at] });
        let is_there = |line: usize| {
            let middle = line as f32 - 0.5;
            let papers = [pixel(middle - 0.25)?, pixel(middle + 0.25)?];
            let pitch = self.lattice.pitch[1 - axis];
            let reach = (0.08 * pitch).ceil() as i32;
            let mut near = (-reach..=reach).filter_map(|step| pixel(middle + step as f32 / pitch));
            near.find(|&own| papers.iter().all(|&paper| distance(own, paper) > 3 * NOISE))
        };
        3 * (1..self.side()).filter_map(is_there).count() > 2 * (self.side() - 1)
    }
}
