//! Tells a player's queens and crosses in a picture.
//!
//! A cross or a dot has its ink on the diagonals of its square. A crown or a star is wide, and has
//! much of its ink between them.

use std::f32::consts::PI;

use itertools::{Itertools, iproduct};

use super::colours::{NOISE, median, ring};
use super::lattice::{Lattice, distance};
use crate::board::{Colour, Marks, Square};

/// A mark is looked for on a grid of points, with this many steps from the centre to each side.
const STEPS: i8 = 12;
/// The length of a step, in squares.
const STEP: f32 = 0.025;
/// A mark that reaches no further than this many steps is a cross or a dot, whatever its shape.
const DOT: i8 = 4;
/// Up to this many steps, a cross may look thick, and a round mark is still a dot.
const SMALL: i8 = 6;

pub fn read(lattice: &Lattice<'_>) -> Marks {
    let mut marks = Marks::default();
    for square in lattice.shape.squares() {
        let ink = ink(lattice, square);
        // Ink that is all in a corner or along one side is a label, or a part of a line.
        let is_central = ink.iter().any(|&(y, x)| y.abs().max(x.abs()) <= STEPS / 3);
        let is_on_one_side = ink.iter().map(|&(y, _)| y < 0).all_equal()
            || ink.iter().map(|&(_, x)| x < 0).all_equal();
        if ink.len() < 4 || !is_central && is_on_one_side {
            continue;
        }
        match (is_central, shape(&ink)) {
            (true, (..=DOT, _) | (_, ..8)) => marks.crosses.push(square),
            (true, (..=SMALL, ..25)) => marks.crosses.push(square),
            (true, (..=SMALL, _)) if is_round(&ink) => marks.crosses.push(square),
            (true, (..=SMALL, ..40)) => marks.unclear.push(square),
            (true, (_, 18..)) => marks.queens.push(square),
            _ => marks.unclear.push(square),
        }
    }
    marks
}

/// How far a mark reaches from its own centre, and the percentage of the area between its diagonals
/// that has ink. Its outermost points are passed over, as they may belong to a label.
fn shape(ink: &[(i8, i8)]) -> (i8, usize) {
    let tenth = ink.len() / 10;
    let middle = |values: Vec<i8>| (values[tenth] + values[ink.len() - 1 - tenth]) / 2;
    let down = middle(ink.iter().map(|point| point.0).sorted_unstable().collect());
    let across = middle(ink.iter().map(|point| point.1).sorted_unstable().collect());
    let points = || ink.iter().map(|&(y, x)| ((y - down).abs(), (x - across).abs()));
    let radii = points().map(|(y, x)| y.max(x)).sorted_unstable().collect_vec();
    let radius = radii[ink.len() - 1 - tenth];

    let is_between = |&(y, x): &(i8, i8)| y.max(x) <= radius && 2 * (y - x).abs() > radius;
    let area = iproduct!(-radius..=radius, -radius..=radius).map(|(y, x)| (y.abs(), x.abs()));
    (radius, 100 * points().filter(is_between).count() / area.filter(is_between).count().max(1))
}

/// Whether nearly all of a mark is within the circle that has its centre and its area. That is so
/// for a dot, and not for a crown or a star.
fn is_round(ink: &[(i8, i8)]) -> bool {
    let area = ink.len() as f32;
    let points = || ink.iter().map(|&(y, x)| (f32::from(y), f32::from(x)));
    let down = points().map(|(y, _)| y).sum::<f32>() / area;
    let across = points().map(|(_, x)| x).sum::<f32>() / area;
    let within = points().filter(|(y, x)| (y - down).hypot(x - across) <= (area / PI).sqrt());
    100 * within.count() >= 86 * ink.len()
}

/// The points of a square that have ink, each as its steps down and across from the centre.
fn ink(lattice: &Lattice<'_>, square: Square) -> Vec<(i8, i8)> {
    let papers = papers(&ring(lattice, square));
    let contrast = |(y, x): (i8, i8)| {
        let point =
            [square.row as f32 + f32::from(y) * STEP, square.col as f32 + f32::from(x) * STEP];
        let pixel = lattice.pixel(point)?;
        Some(((y, x), papers.iter().map(|&paper| distance(pixel, paper)).min()?))
    };
    let points = iproduct!(-STEPS..=STEPS, -STEPS..=STEPS).filter_map(contrast).collect_vec();

    // A small picture blurs a mark, so only what is near its strongest ink counts.
    let strongest = points.iter().map(|&(_, contrast)| contrast).max().unwrap_or(0);
    let least = (strongest / 3).max(3 * NOISE);
    points.into_iter().filter(|&(_, contrast)| contrast > least).map(|(point, _)| point).collect()
}

/// The colours that are no mark. Games stripe the squares of a broken rule, so if a good part of
/// the `ring` has a second colour, that and its blend with the first are among them.
fn papers(ring: &[Colour]) -> Vec<Colour> {
    let own = median(ring);
    let others =
        ring.iter().copied().filter(|&pixel| distance(pixel, own) > 3 * NOISE).collect_vec();
    let stripe = median(&others);
    // A golden crown may reach the ring too, and has far more green than blue.
    let [red, green, blue] = stripe;
    let is_red = red.saturating_sub(green.max(blue)) > green.saturating_sub(blue).max(3 * NOISE);
    if 5 * others.len() < ring.len() || !is_red {
        return vec![own];
    }
    vec![own, stripe, [0, 1, 2].map(|channel| own[channel].midpoint(stripe[channel]))]
}
