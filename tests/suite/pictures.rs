//! Reading puzzles from screenshots, which these tests draw.

#![cfg(feature = "cli")]

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use itertools::Itertools;
use queensat::format::{Input, ReadOptions};
use queensat::generate::{Generator, Kind};
use queensat::{Options, Problem, Run, Square};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;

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

/// A board with a crown or a cross on some of its squares.
fn board(problem: &Problem, colours: &[u32]) -> RgbImage {
    let mark = |Square { row, col }| ['Q', 'x', 'x', '.', '.', '.', '.'][(col + 3 * row) % 7];
    marked(problem, colours, &squares(problem).map(mark).collect_vec())
}

/// A board with thin lines between squares and thick ones between regions. `marks` has a sign
/// for each square: `Q` for a crown, `x` and `s` for a large and a small cross, or `o` for a dot.
fn marked(problem: &Problem, colours: &[u32], marks: &[char]) -> RgbImage {
    let n = problem.n() as u32;
    let regions = regions(problem);
    let region = |x: u32, y: u32| {
        (x < n * PITCH && y < n * PITCH).then(|| regions[(y / PITCH * n + x / PITCH) as usize])
    };
    RgbImage::from_fn(n * PITCH, n * PITCH, |x, y| {
        let near = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let dx = (x % PITCH).abs_diff(PITCH / 2);
        let dy = (y % PITCH).abs_diff(PITCH / 2);
        rgb(match marks[(y / PITCH * n + x / PITCH) as usize] {
            _ if near
                .iter()
                .any(|&(other_x, other_y)| region(other_x, other_y) != region(x, y)) =>
            {
                0
            }
            _ if x % PITCH == 0 || y % PITCH == 0 => 0x555555,
            'Q' if dx < 12 && dy < 11 && (y % PITCH > PITCH / 2 || dx % 9 < 4) => 0x704a00,
            's' if dx < 6 && dx.abs_diff(dy) < 2 => 0,
            'o' if dx * dx + dy * dy < 45 => 0,
            'x' if dx < 8 && dx.abs_diff(dy) < 2 => 0x222222,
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

/// Changes the colour of one square, as a pointer or a highlight does.
fn tint(board: &mut RgbImage, Square { row, col }: Square, change: impl Fn(Rgb<u8>) -> Rgb<u8>) {
    for (x, y) in itertools::iproduct!(2..PITCH - 2, 2..PITCH - 2) {
        let pixel = board.get_pixel_mut(col as u32 * PITCH + x, row as u32 * PITCH + y);
        *pixel = change(*pixel);
    }
}

/// A puzzle with one square given to a region that is elsewhere.
fn in_pieces(puzzle: &Problem, random: &mut Xoshiro256PlusPlus) -> Problem {
    let mut labels = squares(puzzle).map(|square| puzzle.region(square).unwrap()).collect_vec();
    let stray = random.random_range(1..labels.len());
    if labels[stray] == labels[stray - 1] {
        labels[stray] = *labels.choose(random).unwrap();
    }
    Problem::with_regions(labels.chunks(puzzle.n()).map(String::from_iter)).build().unwrap()
}

#[test]
fn any_board_is_read_rightly_or_refused() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut read_rightly = 0;
    for case in 0..120 {
        let n = random.random_range(5..=11);
        let mut puzzle = Generator::new(Kind::Regions, n, case).unwrap().next().unwrap().unwrap();
        let mut colours = COLOURS;
        colours.shuffle(random);
        match case % 3 {
            0 => colours.fill(0xffffff),
            1 => puzzle = in_pieces(&puzzle, random),
            _ => {}
        }
        let marks = squares(&puzzle)
            .map(|_| char::from(*b"Qxso......".choose(random).unwrap()))
            .collect_vec();
        let mut picture = marked(&puzzle, &colours, &marks);
        let pointed = Square::new(random.random_range(0..n), random.random_range(0..n));
        tint(&mut picture, pointed, |pixel| Rgb(pixel.0.map(|part| (f32::from(part) * 0.8) as u8)));

        let is_cropped = case % 4 == 0;
        if is_cropped {
            let kept = (n as u32 - 1) * PITCH + random.random_range(0..=16) - 6;
            let from = if random.random() { 0 } else { picture.width() - kept };
            picture = imageops::crop_imm(&picture, from, from, kept, kept).to_image();
        } else if random.random() {
            picture = screen(&picture, *[0xffffff, 0x1b1f23].choose(random).unwrap());
        }
        let percent = random.random_range(55..=100);
        let [width, height] = [picture.width(), picture.height()].map(|side| side * percent / 100);
        let picture = imageops::resize(&picture, width, height, FilterType::Triangle);
        let mut bytes = Cursor::new(Vec::new());
        let format =
            [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].choose(random).unwrap();
        picture.write_to(&mut bytes, *format).unwrap();

        let Ok(problem) = read(bytes.get_ref()) else { continue };
        assert!(!is_cropped, "case {case}");
        assert_eq!(regions(&problem), regions(&puzzle), "case {case}");
        let Ok(hint) = Run::new(&problem, &Options::default()).next_step(&[]) else { continue };
        let having = |sign| {
            squares(&puzzle)
                .zip(&marks)
                .filter(|own| str::contains(sign, *own.1))
                .map(|own| own.0)
                .collect()
        };
        assert_eq!(
            [hint.answer.played, hint.answer.crossed],
            ["Q", "xso"].map(having) as [Vec<_>; 2],
            "case {case}"
        );
        read_rightly += 1;
    }
    assert!(read_rightly > 80, "{read_rightly} of 90");
}

#[test]
fn a_doubtful_picture_is_refused_with_its_cause() {
    let problem = puzzle(8);
    let whole = board(&problem, &COLOURS);
    let cropped = |width, height| imageops::crop_imm(&whole, 0, 0, width, height).to_image();
    let mut twice = RgbImage::new(800, 400);
    [0, 420].into_iter().for_each(|x| imageops::replace(&mut twice, &whole, x, 0));
    let mut stray = whole.clone();
    tint(&mut stray, Square::new(0, 0), |_| rgb(COLOURS[*regions(&problem).last().unwrap()]));
    let merged = Problem::with_regions(["AABB", "AABB", "CCCC", "CCCC"]).build().unwrap();
    for (picture, cause) in [
        (RgbImage::from_pixel(300, 200, rgb(0xffffff)), "no board"),
        (RgbImage::new(1, 1), "no board"),
        (board(&merged, &[0xffffff; 3]), "its borders make 3 regions, and there must be 4"),
        (board(&merged, &COLOURS), "neither its colours nor its borders"),
        (cropped(8 * PITCH, 6 * PITCH), "6 rows and 8 columns"),
        (cropped(7 * PITCH + 20, 7 * PITCH + 20), "seems to go on"),
        (stray.clone(), "the colour of square 0,0 does not suit its borders"),
        (twice, "several boards"),
    ] {
        let message = read(&png(&picture)).unwrap_err();
        assert!(message.starts_with("shot: ") && message.contains(cause), "{message}");
    }
    assert!(read(&png(&whole)[..400]).unwrap_err().contains("cannot be decoded"));

    // The rows below the message are a puzzle, once the doubtful square is corrected.
    let message = read(&png(&stray)).unwrap_err();
    let rows = message.split_once('\n').unwrap().1;
    let corrected = format!("{}{}", &rows[1..2], &rows[1..]);
    assert_eq!(regions(&read(corrected.as_bytes()).unwrap()), regions(&problem));
}

#[test]
fn a_board_without_its_last_row_and_column_is_not_a_smaller_puzzle() {
    let framed =
        Problem::with_regions(["AABBE", "ACCBE", "ACDDE", "CCDDE", "EEEEE"]).build().unwrap();
    for (colours, extra) in itertools::iproduct!([&COLOURS[4..], &[0xffffff; 5]], [0, 10, 20]) {
        let side = 4 * PITCH + extra - 2;
        let cut = imageops::crop_imm(&board(&framed, colours), 0, 0, side, side).to_image();
        assert!(read(&png(&cut)).unwrap_err().contains("seems to go on"), "{extra}");
    }
}

#[test]
fn dashed_lines_and_light_ones_on_a_dark_board_are_read() {
    let problem = puzzle(7);
    let plain = marked(&problem, &[0xffffff; 7], &['.'; 49]);
    let mut dashed = plain.clone();
    let gaps = dashed.enumerate_pixels_mut().filter(|(x, y, _)| (x + y) % 7 < 3);
    gaps.filter(|(.., pixel)| **pixel == rgb(0x555555))
        .for_each(|(.., pixel)| *pixel = rgb(0xffffff));
    let mut dark = plain;
    imageops::invert(&mut dark);
    for picture in [dashed, dark] {
        assert_eq!(regions(&read(&png(&picture)).unwrap()), regions(&problem));
    }
}

#[test]
fn the_marks_are_the_game_for_hint_and_verify_alone() {
    let problem = Problem::with_regions(["AABB", "ACCB", "ACDD", "CCDD"]).build().unwrap();
    let picture = |marks: &str| png(&marked(&problem, &COLOURS, &marks.chars().collect_vec()));
    let touching = picture(".Q....Q.x.......");
    assert_eq!(common::run("count -", &touching).out, "1\n");
    let verdict = common::run("verify -", &touching);
    assert!(verdict.code == Some(1) && verdict.out.contains("0,1 and 1,2 touch"), "{verdict:?}");
    let hint = common::run("hint - --next --format json", &touching).json();
    assert_eq!([&hint["played"], &hint["crossed"]], [&json!([[0, 1], [1, 2]]), &json!([[2, 0]])]);
    assert_eq!(common::run("hint - --format url", &touching).code, Some(0));

    let starred = Generator::new(Kind::Regions, 10, 1).unwrap().stars(2).unwrap().next().unwrap();
    let starred = png(&marked(&starred.unwrap(), &COLOURS, &['.'; 100]));
    assert!(common::run("verify -", starred).unreadable().contains("meant for 2"));

    let crossed = common::run("hint -", picture("..x............."));
    assert!(crossed.out.starts_with("impossible: take back the cross on 0,2"), "{crossed:?}");
    assert!(crossed.out.contains("the orange region (B)"), "{crossed:?}");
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
