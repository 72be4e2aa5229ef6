//! Finds the squares of a board in a picture.
//!
//! A *patch* is a connected area with no edge in it. The squares of a board are nearly square
//! patches of one size, which stand side by side. A large crown may spoil a patch, so a few may be
//! missing.

use image::RgbImage;
use itertools::Itertools;

use super::distance;
use crate::board::Colour;
use crate::board::Shape;

/// The shortest side of a patch, in pixels.
const MIN_PATCH: usize = 6;
/// Only this many of the largest patches are compared with each other. A board of side 64 has
/// fewer.
const MAX_PATCHES: usize = 5000;
const MIN_SIDE: usize = 4;

/// Evenly spaced squares. Each pair of numbers goes down, and then across.
pub struct Lattice {
    pub shape: Shape,
    /// The centre of square 0,0, in pixels.
    origin: [f32; 2],
    /// The distance between neighbouring centres.
    pitch: [f32; 2],
}

#[derive(Clone, Copy)]
struct Patch {
    centre: [f32; 2],
    side: f32,
}

impl Lattice {
    /// The colour at a point that is given in squares, so that `[0.0, 0.5]` is the right edge of
    /// square 0,0.
    pub fn pixel(&self, picture: &RgbImage, point: [f32; 2]) -> Option<Colour> {
        let [y, x] =
            [0, 1].map(|axis| (self.origin[axis] + point[axis] * self.pitch[axis]).round() as i64);
        Some(picture.get_pixel_checked(x.try_into().ok()?, y.try_into().ok()?)?.0)
    }

    fn area(&self) -> f32 {
        (self.shape.height * self.shape.width) as f32 * self.pitch[0] * self.pitch[1]
    }

    /// The lattice on which a `cluster` of neighbouring patches lie, if they are enough and are
    /// evenly spaced.
    fn through(cluster: &[Patch]) -> Option<Self> {
        let axis = |axis: usize| {
            let centres = cluster
                .iter()
                .map(|patch| patch.centre[axis])
                .sorted_by(f32::total_cmp)
                .collect_vec();
            let lines = centres
                .chunk_by(|a, b| b - a < cluster[0].side / 2.0)
                .map(|line| line[line.len() / 2])
                .collect_vec();
            let pitch = (lines.last()? - lines[0]) / (lines.len() as f32 - 1.0);
            let is_even = lines
                .iter()
                .enumerate()
                .all(|(index, at)| (at - lines[0] - index as f32 * pitch).abs() < pitch / 6.0);
            (lines.len() >= MIN_SIDE && is_even).then_some((lines.len(), lines[0], pitch))
        };
        let rows = axis(0)?;
        let cols = axis(1)?;
        let lattice = Self {
            shape: Shape { height: rows.0, width: cols.0 },
            origin: [rows.1, cols.1],
            pitch: [rows.2, cols.2],
        };
        (3 * cluster.len() > 2 * rows.0 * cols.0).then_some(lattice)
    }
}

impl Patch {
    fn is_beside(self, other: Self) -> bool {
        let [down, across] = [0, 1].map(|axis| (self.centre[axis] - other.centre[axis]).abs());
        let side = self.side.max(other.side);
        let smaller = self.side.min(other.side);
        side < 1.4 * smaller
            && down.min(across) < side / 4.0
            && (0.8 * side..1.9 * side).contains(&down.max(across))
    }
}

/// The largest lattice of a picture, where `edge` is the least change of colour that ends a patch.
/// A page may show small examples beside its board, but two of nearly one size are an error.
pub fn find(picture: &RgbImage, edge: u8) -> Result<Option<Lattice>, String> {
    let mut left = patches(picture, edge);
    let mut lattices = Vec::new();
    while let Some(first) = left.pop() {
        let mut cluster = vec![first];
        let mut done = 0;
        while let Some(&patch) = cluster.get(done) {
            cluster.extend(left.extract_if(.., |other| patch.is_beside(*other)));
            done += 1;
        }
        lattices.extend(Lattice::through(&cluster));
    }
    lattices.sort_by(|a, b| a.area().total_cmp(&b.area()));
    match &lattices[..] {
        [.., second, first] if 2.0 * second.area() > first.area() => {
            Err("this picture shows several boards: crop it to one".to_owned())
        }
        _ => Ok(lattices.pop()),
    }
}

/// The largest of the patches that are nearly square.
fn patches(picture: &RgbImage, edge: u8) -> Vec<Patch> {
    let width = picture.width() as usize;
    let pixels = picture.as_raw().as_chunks::<3>().0;
    // A pixel is flat if it is like the one to its right and the one below. The last row and column
    // never are, so a step to a neighbour cannot wrap round.
    let mut is_flat = vec![false; pixels.len()];
    for (at, flat) in is_flat.iter_mut().enumerate().take(pixels.len().saturating_sub(width)) {
        *flat = distance(pixels[at], pixels[at + 1]).max(distance(pixels[at], pixels[at + width]))
            < edge;
    }
    is_flat.chunks_mut(width.max(1)).for_each(|row| row[row.len() - 1] = false);
    let mut patches = Vec::new();
    let mut waiting = Vec::new();
    for start in 0..pixels.len() {
        let mut low = [usize::MAX; 2];
        let mut high = [0; 2];
        let mut area = 0;
        waiting.extend(std::mem::take(&mut is_flat[start]).then_some(start));
        while let Some(at) = waiting.pop() {
            let point = [at / width, at % width];
            low = [0, 1].map(|axis| low[axis].min(point[axis]));
            high = [0, 1].map(|axis| high[axis].max(point[axis]));
            area += 1;
            for next in [at.wrapping_sub(width), at + width, at.wrapping_sub(1), at + 1] {
                waiting.extend(is_flat.get_mut(next).is_some_and(std::mem::take).then_some(next));
            }
        }
        if area >= MIN_PATCH * MIN_PATCH / 2 {
            let [height, width] = [0, 1].map(|axis| high[axis] - low[axis] + 1);
            let is_square = height.min(width) >= MIN_PATCH
                && 5 * height.max(width) < 7 * height.min(width)
                && 3 * area > height * width;
            let centre = [0, 1].map(|axis| (low[axis] + high[axis] + 1) as f32 / 2.0);
            patches
                .extend(is_square.then_some(Patch { centre, side: (height + width) as f32 / 2.0 }));
        }
    }
    patches.into_iter().k_largest_by(MAX_PATCHES, |a, b| a.side.total_cmp(&b.side)).collect()
}
