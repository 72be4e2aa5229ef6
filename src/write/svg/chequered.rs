//! Draws a board square by square, with its coordinates, regions and pieces.

use super::{ALERT, Drawing, UNIT, diagonal_style};
use crate::board::Square;
use crate::write::scene::{Highlight, Scene};

pub fn draw(scene: &Scene<'_>) -> Drawing {
    let shape = scene.shape();
    let n = scene.shape().longer();
    let [length, width, height] =
        [n, shape.width, shape.height].map(|squares| squares as f64 * UNIT);
    // A large board is scaled down to fit, so its font is scaled up to stay readable. Past 32
    // squares there is room to number only every fifth line.
    let font = (length / 30.0).max(15.0).round();
    let margin = 2.0 * font;
    let every = if n <= 32 { 1 } else { 5 };
    // On a large board the pieces are small, so they get a bolder outline and paler squares behind
    // them.
    let (outline, light, dark) =
        if n <= 20 { (1.6, "#f3e6cb", "#c9a275") } else { (3.5, "#faf4e6", "#e6d5b8") };
    let mut parts = vec![
        format!(r#"<g transform="translate({margin} {})" stroke-width="{outline}">"#, 1.4 * font),
        format!(r##"<rect width="{width}" height="{height}" fill="{light}"/>"##),
    ];
    // Each row's dark squares are the dashes of one thick line.
    let dashes: String = (0..shape.height)
        .map(|row| {
            format!("M{} {}H{width}", (1 - row % 2) as f64 * UNIT, (row as f64 + 0.5) * UNIT)
        })
        .collect();
    parts.push(format!(
        r##"<path d="{dashes}" stroke="{dark}" stroke-width="{UNIT}" stroke-dasharray="{UNIT}"/>"##
    ));
    parts.extend(super::regions::draw(scene));
    let size = if n <= 32 { font.min(30.0) } else { font };
    parts.push(format!(r#"<g font-size="{size}" text-anchor="middle">"#));
    for i in (0..n).step_by(every) {
        let centre = (i as f64 + 0.5) * UNIT;
        let above = (i < shape.width)
            .then(|| format!(r#"<text x="{centre}" y="{:.0}">{i}</text>"#, -0.5 * font));
        let beside = (i < shape.height).then(|| {
            format!(r#"<text x="{:.0}" y="{:.0}">{i}</text>"#, -0.9 * font, centre + 0.35 * font)
        });
        parts.push(above.into_iter().chain(beside).collect());
    }
    parts.push("</g>".to_owned());
    let corner = |square: Square| (square.col as f64 * UNIT, square.row as f64 * UNIT);
    let stamp = |shape: &str, &square: &Square| {
        let (x, y) = corner(square);
        format!(r##"<use xlink:href="#{shape}" x="{x}" y="{y}"/>"##)
    };
    parts.extend(scene.blocked.iter().map(|square| stamp("blocked", square)));
    for &line in scene.excluded {
        let [x1, y1, x2, y2] = scene.ends(line).map(|end| end * UNIT);
        let style = diagonal_style(scene.highlights(line), 3.0);
        parts.push(format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {style}/>"#));
    }
    if let Highlight::Fault(first, second) = scene.highlight {
        let [(x1, y1), (x2, y2)] =
            [first, second].map(corner).map(|(x, y)| (x + UNIT / 2.0, y + UNIT / 2.0));
        parts
            .push(format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{ALERT}" stroke-width="5"/>"#));
    }
    let [fixed, added] =
        if scene.board.has_stars() { ["fixed-star", "added-star"] } else { ["fixed", "added"] };
    parts.extend(scene.fixed.iter().map(|square| stamp(fixed, square)));
    parts.extend(scene.added.iter().map(|square| stamp(added, square)));
    parts.push(format!(
        r##"<rect width="{width}" height="{height}" fill="none" stroke="#222" stroke-width="2"/>"##
    ));
    parts.extend(scene.highlighted_squares().iter().map(|square| stamp("marked", square)));
    parts.push("</g>\n".to_owned());

    let side = length + 1.5 * margin;
    let shrink = (900.0 / side).min(1.0);
    let body = format!("<g transform=\"scale({shrink:.4})\">{}</g>", parts.join("\n"));
    let side = (side * shrink).round();
    let height = ((height + 1.5 * margin) * shrink).round();
    let mut drawing = Drawing { body, side, height, key: Vec::new() };
    let samples = [fixed, added, "blocked"].map(|shape| stamp(shape, &Square::new(0, 0)));
    drawing.explain(scene, samples);
    drawing
}
