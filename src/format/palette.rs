//! The colours of regions. They are pale, so that black reads on all of them.

const COLOURS: [u32; 12] = [
    0xc3aee6, 0xffc992, 0x9cc3ff, 0xb5e0a2, 0xe0e0e0, 0xff9480, 0xe9f48e, 0xbfb8a5, 0xe6a6c6,
    0x9fdcd8, 0xf7dc6f, 0x7fc9a0,
];

/// Red, green and blue for the region with this number. Later rounds of the colours are paler.
pub fn colour(region: usize) -> [u8; 3] {
    let [_, channels @ ..] = COLOURS[region % COLOURS.len()].to_be_bytes();
    channels.map(|channel| 255 - (255 - channel) / [1, 2, 4][region / COLOURS.len() % 3])
}

pub fn hex(region: usize) -> String {
    let [red, green, blue] = colour(region);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
