//! The colours of regions. They are pale, so that black reads on all of them.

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

/// The red, green and blue of each region. If every region is named by a coloured emoji, each gets that
/// colour. Otherwise they take the palette's colours in order, and the second and third times round are
/// paler.
pub fn colours(names: &[char]) -> Vec<[u8; 3]> {
    let channels = |colour: u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
    let own = |name: &char| {
        EMOJI.iter().find(|(emoji, _)| emoji == name).map(|&(_, colour)| channels(colour))
    };
    let in_turn = |region: usize| {
        channels(COLOURS[region % COLOURS.len()])
            .map(|channel| 255 - (255 - channel) / [1, 2, 4][region / COLOURS.len() % 3])
    };
    let named: Option<Vec<_>> = names.iter().map(own).collect();
    named.unwrap_or_else(|| (0..names.len()).map(in_turn).collect())
}

/// The colour that a name such as `red`, `light blue` or `#c3aee6` stands for in CSS.
pub fn parse(name: &str) -> Option<[u8; 3]> {
    // CSS would also take a bare `100` or `bad` for a hex code.
    let name = Some(name.replace([' ', '_', '-'], "")).filter(|name| {
        name.len() == 6 && name.parse::<u32>().is_err()
            || !name.chars().all(|c| c.is_ascii_hexdigit())
    })?;
    let [red, green, blue, _] = csscolorparser::parse(&name).ok()?.to_rgba8();
    Some([red, green, blue])
}

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
