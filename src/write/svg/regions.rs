//! Draws a board's regions, by colour and by thick borders. A square with a border both above it
//! and on its left shows its region's name. Every piece of a region has such a square, so a region
//! in several pieces can be read without colour too.

use super::{UNIT, escape};
use crate::board::{Numbering, Square};
use crate::write::palette;
use crate::write::scene::Scene;

pub fn draw(scene: &Scene<'_>) -> Vec<String> {
    let Numbering { names, numbers } = scene.regions();
    if names.is_empty() {
        return Vec::new();
    }
    let colours = palette::colours(&names, &scene.board.legend);
    let mut fills = vec![String::new(); names.len()];
    let mut borders = String::new();
    let mut letters = String::new();
    for (square @ Square { row, col }, region) in scene.shape().squares().zip(numbers) {
        let x = col as f64 * UNIT;
        let y = row as f64 * UNIT;
        let own = scene.board.region(square);
        fills[region] += &format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z");
        let neighbours = [
            (Square::new(row.wrapping_sub(1), col), 'h'),
            (Square::new(row, col.wrapping_sub(1)), 'v'),
        ];
        let edges = neighbours.map(|(other, along)| {
            (scene.board.region(other) != own).then(|| format!("M{x} {y}{along}{UNIT}"))
        });
        if edges.iter().all(Option::is_some) {
            let x = x + 4.0;
            let y = y + 13.0;
            let name = escape(&scene.board.legend.name(names[region]));
            let is_dark = palette::ink(colours[region]) != [0; 3];
            let ink = if is_dark { r##" fill="#fff""## } else { "" };
            letters += &format!(r#"<text x="{x}" y="{y}"{ink}>{name}</text>"#);
        }
        borders.extend(edges.into_iter().flatten());
    }
    let fill = |(path, colour): (String, [u8; 3])| {
        let colour = palette::hex(colour);
        format!(r##"<path d="{path}" fill="{colour}" stroke="#777" stroke-width="0.5"/>"##)
    };
    let borders = format!(
        r##"<path d="{borders}" stroke="#222" stroke-width="3" stroke-linecap="square"/>"##
    );
    fills
        .into_iter()
        .zip(colours)
        .map(fill)
        .chain([borders, format!(r#"<g font-size="11">{letters}</g>"#)])
        .collect()
}
