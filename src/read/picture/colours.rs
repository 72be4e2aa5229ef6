//! Finds regions by the colours of their squares.

use itertools::{Itertools, iproduct};

use super::lattice::{Lattice, distance};
use crate::board::{Colour, Square};

/// The most by which compression is taken to change a channel of a square's colour.
pub const NOISE: u8 = 10;
/// The square under the pointer has this much of its region's colour.
const HOVER: f32 = 0.8;

/// The pixels of a ring round the centre of a square, which keeps clear of its borders and of most
/// of a crown or a cross.
pub fn ring(lattice: &Lattice<'_>, Square { row, col }: Square) -> Vec<Colour> {
    let steps = iproduct!(-6..=6_i8, -6..=6_i8).filter(|(y, x)| y.abs().max(x.abs()) > 4);
    let point = |(y, x)| [row as f32 + f32::from(y) * 0.055, col as f32 + f32::from(x) * 0.055];
    steps.map(point).filter_map(|point| lattice.pixel(point)).collect()
}

/// The median of each channel.
pub fn median(pixels: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| {
        let values = pixels.iter().map(|pixel| pixel[channel]);
        values.sorted_unstable().nth(pixels.len() / 2).unwrap_or(0)
    })
}

/// Whether most of the `pixels` have nearly one colour.
pub fn is_plain(pixels: &[Colour]) -> bool {
    let colour = median(pixels);
    2 * pixels.iter().filter(|&&pixel| distance(pixel, colour) <= 3 * NOISE).count() > pixels.len()
}

/// The squares in groups of like colour.
pub struct Clusters {
    /// For each square, the one that began its group.
    pub leaders: Vec<usize>,
    /// The square that is least like its leader, and by how much.
    outlier: usize,
    pub spread: u8,
    /// The least difference between two leaders.
    gap: u8,
}

impl Clusters {
    /// Makes `count` groups by farthest-first clustering: the square that is least like the leaders
    /// so far begins the next group.
    pub fn new(colours: &[Colour], count: usize) -> Self {
        let mut own = Self { leaders: vec![0; colours.len()], outlier: 0, spread: 255, gap: 255 };
        for _ in 0..count {
            let unlikeness =
                |square: usize, leader: usize| distance(colours[square], colours[leader]);
            for (square, leader) in own.leaders.iter_mut().enumerate() {
                if unlikeness(square, own.outlier) < unlikeness(square, *leader) {
                    *leader = own.outlier;
                }
            }
            own.gap = own.spread;
            let spreads = own.leaders.iter().enumerate().map(|(at, &to)| (unlikeness(at, to), at));
            (own.spread, own.outlier) = spreads.max().unwrap_or_default();
        }
        own
    }

    /// The square whose group is the least sure. That is one whose colour no other square has, as
    /// it is either alone in its group or least like its leader.
    pub fn doubtful(&self, colours: &[Colour]) -> usize {
        let sizes = self.leaders.iter().counts();
        let nearest = |&square: &usize| {
            let others = (0..colours.len()).filter(|&other| other != square);
            others.map(|other| distance(colours[square], colours[other])).min()
        };
        let alone = (0..colours.len()).filter(|square| sizes.get(square) == Some(&1));
        alone
            .chain([self.outlier])
            .filter(|square| nearest(square) > Some(NOISE))
            .min_by_key(nearest)
            .unwrap_or(self.outlier)
    }

    /// Whether every gap between groups is well above the spread within them.
    pub fn is_plain(&self) -> bool {
        self.spread <= 2 * NOISE && self.gap / 2 >= self.spread.max(3)
    }
}

/// The `colours` as they would be without a pointer, for each square that may be under one. Such a
/// square has a darker shade of a colour that some neighbour has.
pub fn without_pointer(colours: &[Colour], side: usize) -> impl Iterator<Item = Vec<Colour>> {
    (0..colours.len()).filter_map(move |square| {
        let darkened = |colour: Colour| colour.map(|channel| (f32::from(channel) * HOVER) as u8);
        let is_near = |&other: &usize| {
            (other / side).abs_diff(square / side) + (other % side).abs_diff(square % side) == 1
        };
        let near = [square.wrapping_sub(side), square.wrapping_sub(1), square + 1, square + side];
        let near = near.into_iter().filter(|&other| other < colours.len()).filter(is_near);
        let misfit = |&colour: &Colour| distance(darkened(colour), colours[square]);
        let colour = near.map(|other| colours[other]).min_by_key(misfit)?;
        let is_darker = misfit(&colour) <= NOISE && distance(colour, colours[square]) > 2 * NOISE;
        is_darker.then(|| [&colours[..square], &[colour], &colours[square + 1..]].concat())
    })
}
