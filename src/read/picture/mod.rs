//! Reads a region puzzle from a screenshot, with the marks of a game on it.
//!
//! [`lattice`] finds where the squares lie. The regions come from their [`colours`], or where those
//! do not tell, from the thick [`lines`] between them.
//!
//! A misread board would still be a valid problem. So unless one of the two plainly gives as many
//! regions as the board has rows, the entry has a doubt, and no problem is made of it.

mod colours;
pub mod hues;
mod lattice;
mod lines;
mod marks;

use std::io::Cursor;
use std::iter;

use colours::{Clusters, NOISE};
use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};
use itertools::Itertools;
use lattice::{Boundary, Lattice, distance};
use lines::Lines;

use super::{Entry, InputFormat, ReadOptions};
use crate::board::{Colour, Numbering, Problem, Shape, Square, region_labels};

/// The most pixels that are decoded. An 8K screen has 33 million.
const MAX_PIXELS: u64 = 40_000_000;
/// These are tried in turn. Faint lines need a low contrast, the noise of JPEG a high one, and
/// dashed lines a gap.
const BOUNDARIES: [Boundary; 7] = [
    Boundary { contrast: 12, gap: 0 },
    Boundary { contrast: 24, gap: 0 },
    Boundary { contrast: 6, gap: 0 },
    Boundary { contrast: 48, gap: 0 },
    Boundary { contrast: 3, gap: 0 },
    Boundary { contrast: 16, gap: 4 },
    Boundary { contrast: 16, gap: 10 },
];

/// The board in a PNG, JPEG or WebP file, or the reason why it cannot be read.
pub fn screenshot(bytes: &[u8], options: &ReadOptions) -> Result<Entry, String> {
    if options.from.is_some_and(|format| format != InputFormat::Regions)
        || options.names_signs() && !options.spare_signs
    {
        return Err("a picture is always read as regions, with no signs".to_owned());
    }
    let entry = read(&decode(bytes)?)?;
    match options.size.filter(|&size| size != entry.shape()) {
        Some(size) => Err(options.other_size(entry.shape(), size)),
        None => Ok(entry),
    }
}

/// The first board that has no doubt, or else the first that has one.
fn read(picture: &RgbImage) -> Result<Entry, String> {
    let mut doubtful = None;
    let mut refusal = None;
    for boundary in BOUNDARIES {
        match lattice::find(picture, boundary)?.map(|lattice| board(&lattice)) {
            Some(Ok(entry)) if entry.doubt.is_none() => return Ok(entry),
            Some(Ok(entry)) => doubtful = doubtful.or(Some(entry)),
            Some(Err(cause)) => refusal = refusal.or(Some(cause)),
            None => {}
        }
    }
    let none = "no board was found in this picture: it must show at least 4x4 squares, upright and \
                with lines between them";
    doubtful.ok_or(refusal.unwrap_or(none.to_owned()))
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

fn board(lattice: &Lattice<'_>) -> Result<Entry, String> {
    let shape @ Shape { height: side, width } = lattice.shape;
    if side != width {
        return Err(format!(
            "the board in this picture has {side} rows and {width} columns, so a part of it may be \
             cut off or covered"
        ));
    }
    let rings = shape.squares().map(|square| colours::ring(lattice, square)).collect_vec();
    let colours = rings.iter().map(|ring| colours::median(ring)).collect_vec();
    let lines = Lines::new(lattice, &colours);
    if lines.is_cut_off() {
        let cause = "the board seems to go on past the part that can be read in this picture: take \
                     one that shows its whole frame";
        return Err(cause.to_owned());
    }

    let (regions, doubt) = regions(&colours, &lines, side);
    let covered = shape.squares().zip(&rings).find(|(_, ring)| !colours::is_plain(ring));
    let covered =
        covered.filter(|_| doubt.is_some() || !matches!(lines.regions(), Some((_, None))));
    let covered = covered
        .map(|(square, _)| format!("square {square} has no plain colour, and may be covered"));

    let Numbering { names, numbers } = regions.into_iter().collect();
    let labels = region_labels().take(names.len()).collect_vec();
    let rows = numbers
        .chunks(side)
        .map(|row| row.iter().map(|&region| labels[region]).collect::<String>());
    let mut draft = Problem::with_regions(rows);
    if is_colourful(&colours) {
        let mut members =
            numbers.iter().zip(&colours).map(|(&to, &own)| (to, own)).into_group_map();
        let own = (0..names.len())
            .map(|region| colours::median(&members.remove(&region).unwrap_or_default()))
            .collect_vec();
        draft.board.legend = hues::legend(&own);
    }
    draft.board.marks = marks::read(lattice);
    Ok(Entry { doubt: covered.or(doubt), ..Entry::of(draft, 0) })
}

/// Whether many squares differ in colour from the usual one.
fn is_colourful(colours: &[Colour]) -> bool {
    let usual = colours::median(colours);
    let others = colours.iter().filter(|&&own| distance(own, usual) > 2 * NOISE).count();
    others.pow(2) >= colours.len() / 2 && colours.iter().any(|&own| hues::chroma(own) > 30)
}

/// A number for the region of each square, and any doubt about them.
fn regions(colours: &[Colour], lines: &Lines<'_>, side: usize) -> (Vec<usize>, Option<String>) {
    let square = |at: usize| Square::new(at / side, at % side);

    // Among the readings of the colours, one that the borders bear out comes first.
    let readings = iter::once(colours.to_vec()).chain(colours::without_pointer(colours, side));
    let readings = readings.map(|colours| Clusters::new(&colours, side)).filter(Clusters::is_plain);
    let readings = readings.map(|reading| (lines.objection(&reading.leaders), reading));
    let best = readings.min_by_key(|(objection, reading)| (objection.is_some(), reading.spread));
    match (best, lines.regions()) {
        (Some((None, reading)), _) => (reading.leaders, None),
        (Some((Some(square), reading)), _) => (
            reading.leaders,
            Some(format!("the colour of square {square} does not suit its borders")),
        ),
        (None, Some((parts, doubt))) if doubt.is_none() || !is_colourful(colours) => (parts, doubt),
        (None, _) => {
            let reading = Clusters::new(colours, side);
            let doubt = format!(
                "neither its colours nor its borders plainly make {side} regions, and the most \
                 doubtful square is {}",
                square(reading.doubtful(colours))
            );
            (reading.leaders, Some(doubt))
        }
    }
}
