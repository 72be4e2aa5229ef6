//! The colours of regions.

use crate::board::{Colour, Key, Legend};

/// These are pale, so that black reads on all of them.
const COLOURS: [u32; 12] = [
    0xc3aee6, 0xffc992, 0x9cc3ff, 0xb5e0a2, 0xe0e0e0, 0xff9480, 0xe9f48e, 0xbfb8a5, 0xe6a6c6,
    0x9fdcd8, 0xf7dc6f, 0x7fc9a0,
];

/// The coloured squares among the emoji.
const EMOJI: [(char, u32); 9] = [
    ('🟥', 0xff9480),
    ('🟧', 0xffc992),
    ('🟨', 0xf7ec6f),
    ('🟩', 0xb5e0a2),
    ('🟦', 0x9cc3ff),
    ('🟪', 0xc3aee6),
    ('🟫', 0xc4a484),
    ('⬛', 0x9a9a9a),
    ('⬜', 0xf4f4f4),
];

/// The colour of each region. One that has a colour of its own, by its name, its emoji or its
/// screenshot, keeps it. The others take the palette's colours in order, and the second and third
/// times round are paler.
pub fn colours(labels: &[char], legend: &Legend) -> Vec<Colour> {
    let channels = |colour: u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
    let own = |label: char| match legend.get(label) {
        Some(Key::Name(name)) => parse(name),
        Some(&Key::Colour(colour, _)) => Some(colour),
        None => {
            EMOJI.iter().find(|&&(emoji, _)| emoji == label).map(|&(_, colour)| channels(colour))
        }
    };
    let in_turn = |region: usize| {
        channels(COLOURS[region % COLOURS.len()])
            .map(|channel| 255 - (255 - channel) / [1, 2, 4][region / COLOURS.len() % 3])
    };
    labels
        .iter()
        .enumerate()
        .map(|(region, &label)| own(label).unwrap_or_else(|| in_turn(region)))
        .collect()
}

/// Black or white, whichever reads better on `background`.
pub fn ink(background: Colour) -> Colour {
    let [red, green, blue] = background.map(u32::from);
    [if 3 * red + 6 * green + blue < 750 { 255 } else { 0 }; 3]
}

/// The colour that a name such as `red`, `light blue` or `#c3aee6` stands for in CSS.
pub fn parse(name: &str) -> Option<Colour> {
    // CSS would also take a bare `100` or `bad` for a hex code.
    let name = Some(name.replace([' ', '_', '-'], "")).filter(|name| {
        name.len() == 6 && name.parse::<u32>().is_err()
            || !name.chars().all(|c| c.is_ascii_hexdigit())
    })?;
    let [red, green, blue, _] = csscolorparser::parse(&name).ok()?.to_rgba8();
    Some([red, green, blue])
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
