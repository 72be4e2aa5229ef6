//! Reading puzzles from screenshots, which these tests draw.

#![cfg(feature = "cli")]

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use itertools::Itertools;
use queensat::Problem;
use queensat::format::{Input, ReadOptions};
use queensat::generate::{Generator, Kind};

use crate::common;
use crate::common::rules::squares;

const COLOURS: [u32; 11] = [
    0xbba3e2, 0xffc992, 0x96beff, 0xb3dfa0, 0xdfdfdf, 0xff7b60, 0xe6f388, 0xb9b29e, 0xdfa0bf,
    0xa3d2d8, 0x62efea,
];
const PITCH: u32 = 44;
/// The left and the top of a board on the screen.
const CORNER: (u32, u32) = (37, 210);

fn rgb(colour: u32) -> Rgb<u8> {
    Rgb([16, 8, 0].map(|shift| (colour >> shift) as u8))
}

fn puzzle(n: usize) -> Problem {
    Generator::new(Kind::Regions, n, 3).unwrap().next().unwrap().unwrap()
}

/// For each square, the number of its region in reading order.
fn regions(problem: &Problem) -> Vec<usize> {
    let labels = squares(problem).map(|square| problem.region(square)).collect_vec();
    labels
        .iter()
        .map(|label| labels.iter().unique().position(|own| own == label).unwrap())
        .collect()
}

/// A board with thin lines between squares and thick ones between regions. Some squares have a
/// crown or a cross.
fn board(problem: &Problem, colours: &[u32]) -> RgbImage {
    let n = problem.n() as u32;
    let regions = regions(problem);
    let region = |x: u32, y: u32| {
        (x < n * PITCH && y < n * PITCH).then(|| regions[(y / PITCH * n + x / PITCH) as usize])
    };
    RgbImage::from_fn(n * PITCH, n * PITCH, |x, y| {
        let near = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let dx = (x % PITCH).abs_diff(PITCH / 2);
        let dy = (y % PITCH).abs_diff(PITCH / 2);
        rgb(match (x / PITCH + 3 * (y / PITCH)) % 7 {
            _ if near
                .iter()
                .any(|&(other_x, other_y)| region(other_x, other_y) != region(x, y)) =>
            {
                0
            }
            _ if x % PITCH == 0 || y % PITCH == 0 => 0x555555,
            0 if dx < 12 && dy < 11 => 0xc08a10,
            1 | 2 if dx < 6 && dx.abs_diff(dy) < 2 => 0x222222,
            _ => colours[region(x, y).unwrap()],
        })
    })
}

/// A phone's screen with a board, and a small example of another below it.
fn screen(board: &RgbImage, background: u32) -> RgbImage {
    let mut screen = RgbImage::from_pixel(560, 1100, rgb(background));
    imageops::replace(&mut screen, board, CORNER.0.into(), CORNER.1.into());
    let example =
        imageops::resize(&self::board(&puzzle(4), &COLOURS), 80, 80, FilterType::Triangle);
    imageops::replace(&mut screen, &example, 40, 900);
    screen
}

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<Problem, String> {
    Input::new("shot", bytes)
        .problems(&ReadOptions::default())
        .remove(0)
        .map_err(|error| error.to_string())
}

#[test]
fn a_board_is_read_cropped_or_on_a_screen_and_after_compression() {
    for problem in [5, 8, 11].map(puzzle) {
        let board = board(&problem, &COLOURS);
        for picture in [screen(&board, 0xffffff), screen(&board, 0x1b1f23), board] {
            let half = imageops::resize(
                &picture,
                picture.width() / 2,
                picture.height() / 2,
                FilterType::Triangle,
            );
            let mut jpeg = Vec::new();
            JpegEncoder::new_with_quality(&mut jpeg, 60).encode_image(&picture).unwrap();
            for bytes in [png(&picture), png(&half), jpeg] {
                assert_eq!(regions(&read(&bytes).unwrap()), regions(&problem));
            }
        }
    }
}

#[test]
fn a_doubtful_picture_is_refused_with_its_cause() {
    let problem = puzzle(8);
    let mut alike = COLOURS;
    alike[1] = alike[0] + 2;
    let whole = board(&problem, &COLOURS);
    let cropped = |width, height| imageops::crop_imm(&whole, 0, 0, width, height).to_image();
    let mut twice = RgbImage::new(800, 400);
    let mut tinted = whole.clone();
    [0, 420].into_iter().for_each(|x| imageops::replace(&mut twice, &whole, x, 0));
    imageops::replace(
        &mut tinted,
        &RgbImage::from_pixel(PITCH - 5, PITCH - 5, rgb(0x804000)),
        3,
        3,
    );
    let mut stray = whole.clone();
    let far = *regions(&problem).last().unwrap();
    imageops::replace(
        &mut stray,
        &RgbImage::from_pixel(PITCH - 5, PITCH - 5, rgb(COLOURS[far])),
        3,
        3,
    );
    for (picture, cause) in [
        (RgbImage::from_pixel(300, 200, rgb(0xffffff)), "no board"),
        (RgbImage::new(1, 1), "no board"),
        (board(&problem, &alike), "there must be 8, and there seem to be 7"),
        (board(&problem, &[0xffffff; 8]), "cannot be told apart"),
        (tinted, "there seem to be 9"),
        (cropped(8 * PITCH, 6 * PITCH), "6 rows and 8 columns"),
        (cropped(7 * PITCH + 20, 7 * PITCH + 20), "board"),
        (stray, "in several pieces"),
        (twice, "several boards"),
    ] {
        let message = read(&png(&picture)).unwrap_err();
        assert!(message.starts_with("shot: ") && message.contains(cause), "{message}");
    }
    // Without its last row and column, this would be a puzzle of side 4.
    let framed =
        Problem::with_regions(["AABBE", "ACCBE", "ACDDE", "CCDDE", "EEEEE"]).build().unwrap();
    let cut =
        imageops::crop_imm(&board(&framed, &COLOURS[4..]), 0, 0, 4 * PITCH + 20, 4 * PITCH + 20)
            .to_image();
    assert!(read(&png(&cut)).unwrap_err().contains("seems to go on"));
    assert!(read(&png(&whole)[..400]).unwrap_err().contains("cannot be decoded"));
}

#[test]
fn too_many_pixels_are_refused_before_they_are_decoded() {
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg).encode_image(&RgbImage::new(8, 8)).unwrap();
    // The height and the width are the fifth to eighth bytes of the frame header.
    let header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[header + 5..header + 9].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    assert!(read(&jpeg).unwrap_err().contains("10000x10000 pixels"));
}

#[test]
fn the_commands_show_the_board_in_its_own_colours() {
    let bytes = png(&board(&puzzle(5), &COLOURS));
    let counted = common::run("count -", &bytes);
    assert_eq!(counted.out, "1\n");
    assert!(
        counted.err.contains("read as this board") && counted.err.contains("\n0 A. "),
        "{counted:?}"
    );
    let drawn = common::run("solve - --format svg", &bytes).out;
    assert!(COLOURS[..5].iter().all(|colour| drawn.contains(&format!("#{colour:06x}"))));
    assert!(common::run("verify -n 5 --answer -", &bytes).unreadable().contains("is a picture"));
}
