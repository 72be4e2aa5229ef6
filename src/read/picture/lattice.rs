//! Finds the squares of a board in a picture.
//!
//! A *patch* is a connected area with no edge in it. The squares of a board are nearly square
//! patches of one size, which stand side by side. A large crown may spoil a patch, so a few may be
//! missing.

use image::RgbImage;
use itertools::Itertools;

use crate::board::{Colour, Shape};

/// The shortest side of a patch, in pixels.
const MIN_PATCH: usize = 6;
/// Only this many of the largest patches are compared with each other. A board of side 64 has
/// fewer.
const MAX_PATCHES: usize = 5000;
const MIN_SIDE: usize = 4;

/// Evenly spaced squares in a picture. Each pair of numbers goes down, and then across.
pub struct Lattice<'a> {
    picture: &'a RgbImage,
    pub shape: Shape,
    /// The centre of square 0,0, in pixels.
    origin: [f32; 2],
    /// The distance between neighbouring centres.
    pub pitch: [f32; 2],
}

/// What ends a patch.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// The least change of colour.
    pub contrast: u8,
    /// The longest gap in a line that still counts as a part of it, in pixels.
    pub gap: usize,
}

#[derive(Clone, Copy)]
struct Patch {
    centre: [f32; 2],
    side: f32,
}

/// The largest difference in any channel.
#[inline]
pub fn distance(a: Colour, b: Colour) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

impl<'a> Lattice<'a> {
    /// The colour at a point that is given in squares, so that `[0.0, 0.5]` is the right edge of
    /// square 0,0.
    pub fn pixel(&self, point: [f32; 2]) -> Option<Colour> {
        let [y, x] =
            [0, 1].map(|axis| (self.origin[axis] + point[axis] * self.pitch[axis]).floor() as i64);
        Some(self.picture.get_pixel_checked(x.try_into().ok()?, y.try_into().ok()?)?.0)
    }

    fn area(&self) -> f32 {
        (self.shape.height * self.shape.width) as f32 * self.pitch[0] * self.pitch[1]
    }

    /// The lattice on which a `cluster` of neighbouring patches lie, if they are enough and are
    /// evenly spaced. A line with few patches is passed over, as it is a button or the like.
    fn through(picture: &'a RgbImage, cluster: &[Patch]) -> Option<Self> {
        let side = cluster.iter().map(|patch| patch.side).sum::<f32>() / cluster.len() as f32;
        let axis = |axis: usize| {
            let centres = cluster
                .iter()
                .map(|patch| patch.centre[axis])
                .sorted_by(f32::total_cmp)
                .collect_vec();
            let lines = centres.chunk_by(|a, b| b - a < side / 4.0).collect_vec();
            let fullest = lines.iter().map(|line| line.len()).max()?;
            let lines = lines.iter().filter(|line| 3 * line.len() > fullest);
            let lines = lines.map(|line| line[line.len() / 2]).collect_vec();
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
            picture,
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

/// The largest lattice of a picture.
/// A page may show small examples beside its board, but two of nearly one size are an error.
pub fn find(picture: &RgbImage, boundary: Boundary) -> Result<Option<Lattice<'_>>, String> {
    let mut left = patches(picture, boundary);
    let mut lattices = Vec::new();
    while let Some(first) = left.pop() {
        let mut cluster = vec![first];
        let mut done = 0;
        while let Some(&patch) = cluster.get(done) {
            cluster.extend(left.extract_if(.., |other| patch.is_beside(*other)));
            done += 1;
        }
        lattices.extend(Lattice::through(picture, &cluster));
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
fn patches(picture: &RgbImage, Boundary { contrast, gap }: Boundary) -> Vec<Patch> {
    let width = picture.width() as usize;
    let pixels = picture.as_raw().as_chunks::<3>().0;
    // A pixel is flat if it is like the one to its right and the one below. The last row and column
    // never are, so a step to a neighbour cannot wrap round.
    let mut is_flat = vec![false; pixels.len()];
    for (at, flat) in is_flat.iter_mut().enumerate().take(pixels.len().saturating_sub(width)) {
        *flat = distance(pixels[at], pixels[at + 1]).max(distance(pixels[at], pixels[at + width]))
            < contrast;
    }
    is_flat.chunks_mut(width.max(1)).for_each(|row| row[row.len() - 1] = false);
    // Each pass makes every line a pixel wider and longer, which closes the gaps of a dashed one.
    for step in [1, width].repeat(gap) {
        (step..is_flat.len()).for_each(|at| is_flat[at - step] &= is_flat[at]);
    }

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
            let centre = [0, 1].map(|axis| (low[axis] + high[axis] + 2 + gap) as f32 / 2.0);
            patches
                .extend(is_square.then_some(Patch { centre, side: (height + width) as f32 / 2.0 }));
        }
    }
    patches.into_iter().k_largest_by(MAX_PATCHES, |a, b| a.side.total_cmp(&b.side)).collect()
}
