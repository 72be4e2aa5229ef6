//! What a person would call a colour.

use itertools::Itertools;

use super::lattice::distance;
use crate::board::{Colour, Key, Legend, region_labels};

/// The legend of regions with these `colours`, which are labelled in order. Two that would have one
/// word are told apart as light and dark, or as pale and bright.
pub fn legend(colours: &[Colour]) -> Legend {
    let lightness = |colour: Colour| colour.iter().map(|&part| i32::from(part)).sum::<i32>() / 3;
    let word = |(at, &own): (usize, &Colour)| {
        let others = colours.iter().enumerate().filter(|&(other, _)| other != at);
        let alike = others.map(|(_, &other)| other).filter(|&other| hue(other) == hue(own));
        let Ok(other) = alike.exactly_one() else { return hue(own).to_owned() };
        let lighter = lightness(own) - lightness(other);
        let brighter = chroma(own) - chroma(other);
        let shade = match 2 * lighter.abs() >= brighter.abs() {
            true => ["dark", "light"][usize::from(lighter > 0)],
            false => ["pale", "bright"][usize::from(brighter > 0)],
        };
        format!("{shade} {}", hue(own))
    };
    let keys = colours.iter().enumerate().map(|own| Key::Colour(*own.1, word(own)));
    region_labels().zip(keys).collect()
}

/// How far a colour is from grey.
pub fn chroma(colour: Colour) -> i32 {
    distance(colour, [colour[1], colour[2], colour[0]]).into()
}

fn hue(colour @ [red, green, blue]: Colour) -> &'static str {
    let [degrees, _, lightness, _] =
        csscolorparser::Color::from_rgba8(red, green, blue, 255).to_hsla();
    match (degrees as u32, chroma(colour)) {
        (_, ..16) if lightness > 0.94 => "white",
        (_, ..16) => "grey",
        (18..60, ..48) if lightness > 0.5 => "beige",
        (10..50, _) if lightness < 0.45 => "brown",
        (18..45, _) => "orange",
        (45..80, _) => "yellow",
        (80..165, _) => "green",
        (165..195, _) => "turquoise",
        (195..245, _) => "blue",
        (245..295, _) => "purple",
        (295..345, _) => "pink",
        _ => "red",
    }
}
