//! Reads a region puzzle from a screenshot.
//!
//! [`lattice`] finds where the squares lie. Each square then gets the median colour of a ring
//! around its centre, which keeps clear of its borders and of a crown or a cross. Squares of nearly
//! one colour are a region.
//!
//! A misread board would still be a valid problem. So the picture is refused unless its colours
//! fall plainly into as many connected regions as the board has rows.

mod lattice;

use std::io::Cursor;

use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};
use itertools::{Itertools, iproduct};
use lattice::Lattice;

use super::{Entry, InputFormat, ReadOptions, borders};
use crate::board::{Colour, Key, Numbering, Problem, ProblemBuilder, Shape, Square, region_labels};

/// The most pixels that are decoded. An 8K screen has 33 million.
const MAX_PIXELS: u64 = 40_000_000;
/// The least change of colour that counts as an edge. Faint lines need a low one and the noise of
/// JPEG a high one, so these are tried in turn.
const EDGES: [u8; 5] = [12, 24, 6, 48, 3];
/// The most by which compression is taken to change a channel of a square's colour.
const NOISE: u8 = 10;

/// The board in a PNG or JPEG file, or the reason why it cannot be read.
pub fn screenshot(bytes: &[u8], options: &ReadOptions) -> Result<Entry, String> {
    if options.from.is_some_and(|format| format != InputFormat::Regions)
        || options.names_signs() && !options.spare_signs
    {
        return Err("a picture is always read as regions, with no signs".to_owned());
    }
    let entry = Entry::of(read(bytes)?, 0);
    match options.size.filter(|&size| size != entry.shape()) {
        Some(size) => Err(options.other_size(entry.shape(), size)),
        None => Ok(entry),
    }
}

fn read(bytes: &[u8]) -> Result<ProblemBuilder, String> {
    let picture = decode(bytes)?;
    let mut refusal = None;
    for edge in EDGES {
        match lattice::find(&picture, edge)?.map(|lattice| board(&picture, &lattice)) {
            Some(Ok(board)) => return Ok(board),
            attempt => refusal = refusal.or(attempt.and_then(Result::err)),
        }
    }
    Err(refusal.unwrap_or("no board was found in this picture: it must show at least 4x4 coloured squares, upright and with lines between them".to_owned()))
}

fn decode(bytes: &[u8]) -> Result<RgbImage, String> {
    let damaged = |error: image::ImageError| format!("this picture cannot be decoded: {error}");
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut decoder =
        reader.map_err(|error| damaged(error.into()))?.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(format!(
            "this picture has {width}x{height} pixels, and the limit is {MAX_PIXELS}: crop it to the board"
        ));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(match picture {
        // Most screenshots are of this kind. `convert` is generic, so it is optimised with this
        // crate, while `image` itself is not: see Cargo.toml.
        DynamicImage::ImageRgba8(picture) => picture.convert(),
        picture => picture.into_rgb8(),
    })
}

/// The largest difference in any channel.
#[inline]
fn distance(a: Colour, b: Colour) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

fn board(picture: &RgbImage, lattice: &Lattice) -> Result<ProblemBuilder, String> {
    let shape @ Shape { height: side, width } = lattice.shape;
    if side != width {
        return Err(format!(
            "the board in this picture has {side} rows and {width} columns, so a part of it may be cut off or covered"
        ));
    }
    let colour = |square @ Square { row, col }: Square| {
        // The ring is the edge of a square of 13 by 13 points.
        let ring = iproduct!(-6..=6, -6..=6)
            .filter(|&(down, across): &(i8, i8)| down.abs().max(across.abs()) > 4);
        let points = ring.map(|(down, across)| {
            [row as f32 + f32::from(down) * 0.055, col as f32 + f32::from(across) * 0.055]
        });
        flat_colour(picture, lattice, points).ok_or_else(|| format!("square {square} of the board in this picture has no plain colour, so it may be covered"))
    };
    let colours: Vec<Colour> = shape.squares().map(colour).try_collect()?;
    let Numbering { names: firsts, numbers } = regions(&colours, side).map_err(|found| {
        format!("the colours of the {shape} board in this picture cannot be told apart: there must be {side}, and there seem to be {found}")
    })?.into_iter().collect();
    if is_cut_off(picture, lattice, &firsts.iter().map(|&first| colours[first]).collect_vec()) {
        return Err(
            "the board seems to go on past the part that can be read in this picture".to_owned()
        );
    }
    let labels = region_labels().take(side).collect_vec();
    let rows = numbers
        .chunks(side)
        .map(|row| row.iter().map(|&region| labels[region]).collect::<String>());
    let mut board = Problem::with_regions(rows);
    if borders::has_pieces(&board.board) {
        let cause = "a highlight or a mark may have changed the colour of a square";
        return Err(format!(
            "a region of the board in this picture is in several pieces, so {cause}"
        ));
    }
    board.board.legend = labels
        .iter()
        .zip(firsts)
        .map(|(&label, first)| (label, Key::Colour(colours[first])))
        .collect();
    Ok(board)
}

/// The median colour at some `points` of the lattice, if most of them are in the picture and are
/// near it.
fn flat_colour(
    picture: &RgbImage,
    lattice: &Lattice,
    points: impl Iterator<Item = [f32; 2]>,
) -> Option<Colour> {
    let pixels = points.map(|point| lattice.pixel(picture, point)).collect_vec();
    let median = |channel: usize| {
        pixels.iter().flatten().map(|pixel| pixel[channel]).sorted_unstable().nth(pixels.len() / 2)
    };
    let colour = [median(0)?, median(1)?, median(2)?];
    let near = pixels.iter().flatten().filter(|&&pixel| distance(pixel, colour) <= 3 * NOISE);
    (2 * near.count() > pixels.len()).then_some(colour)
}

/// For each square, the first square of its colour. The error is the number of colours, if that is
/// not plainly `wanted`.
///
/// This is farthest-first clustering: the square that is least like those chosen so far starts the
/// next region.
fn regions(colours: &[Colour], wanted: usize) -> Result<Vec<usize>, usize> {
    let mut nearest = vec![0; colours.len()];
    let mut gaps = Vec::new();
    let gap =
        |square: usize, nearest: &[usize]| distance(colours[square], colours[nearest[square]]);
    loop {
        let next = (0..colours.len()).max_by_key(|&square| gap(square, &nearest)).unwrap_or(0);
        let spread = gap(next, &nearest);
        let found = gaps.len() + 1;
        // Every gap between regions must be well above the spread within them.
        let is_plain = gaps.last().is_none_or(|&least: &u8| least / 3 * 2 >= spread.max(4));
        if found == wanted && is_plain && spread <= 2 * NOISE {
            return Ok(nearest);
        }
        if found >= wanted && spread <= NOISE || spread == 0 {
            return Err(1 + gaps.iter().filter(|&&gap| gap > NOISE).count());
        }
        gaps.push(spread);
        for square in 0..colours.len() {
            if distance(colours[square], colours[next]) < gap(square, &nearest) {
                nearest[square] = next;
            }
        }
    }
}

/// Whether the board goes on past one side of the lattice. The colours just outside that side are
/// then those of regions, or are vivid. They are not the background, which the opposite side or
/// both of the others have too.
fn is_cut_off(picture: &RgbImage, lattice: &Lattice, colours: &[Colour]) -> bool {
    let side = lattice.shape.height;
    // The sides go top, left, bottom, right.
    let outside = [0, 1, 2, 3].map(|turn| {
        let end = if turn < 2 { -0.7 } else { side as f32 - 0.3 };
        let colour = |along: usize| {
            let steps = (-3..=3_i8).map(|step| along as f32 + f32::from(step) * 0.1);
            flat_colour(
                picture,
                lattice,
                steps.map(|at| if turn % 2 == 0 { [end, at] } else { [at, end] }),
            )
        };
        (0..side).filter_map(colour).collect_vec()
    });
    let is_square = |turn: usize, own: Colour| {
        let is_in = |others: &[Colour]| others.iter().any(|&other| distance(own, other) <= NOISE);
        let [next, opposite, last] = [1, 2, 3].map(|step| is_in(&outside[(turn + step) % 4]));
        let is_vivid = distance(own, [own[1], own[2], own[0]]) > 3 * NOISE;
        (is_vivid || is_in(colours)) && !(opposite || next && last)
    };
    (0..4).any(|turn| 2 * outside[turn].iter().filter(|&&own| is_square(turn, own)).count() > side)
}
