//! Draws a board that is too large to show its squares, as a scatter plot. Marks that would fall on
//! each other are drawn once, so the file stays small whatever the board.

use itertools::Itertools;

use super::{ALERT, Drawing, diagonal_style};
use crate::board::Square;
use crate::write::scene::{Highlight, Scene};

const LENGTH: f64 = 800.0;
const MARGIN: f64 = 84.0;
/// More queens than this would make a solid patch, so an even sample is drawn. Blocked squares have
/// smaller marks, and may be four times as many.
const MAX_MARKS: usize = 10_000;

pub fn draw(scene: &Scene<'_>) -> Drawing {
    let shape = scene.shape();
    let n = scene.shape().longer();
    let scale = LENGTH / n as f64;
    let [width, height] =
        [shape.width, shape.height].map(|squares| (squares as f64 * scale).round().max(1.0));
    let centre = |square: &Square| {
        [square.col, square.row].map(|i| ((i as f64 + 0.5) * scale * 2.0).round() as u32)
    };
    let size = (200.0 / (n.min(MAX_MARKS) as f64).sqrt()).clamp(3.0, 9.0).round();
    let mut sampled = false;
    let mut marks = |squares: &[Square], most: usize, shape: &str| -> String {
        sampled |= squares.len() > most;
        let centres =
            squares.iter().step_by(squares.len().div_ceil(most).max(1)).map(centre).unique();
        centres
            .map(|[x, y]| format!("M{} {}{shape}", f64::from(x) / 2.0, f64::from(y) / 2.0))
            .collect()
    };
    let cross = |arm: f64| format!("m-{arm}-{arm}l{0} {0}m0-{0}l-{0} {0}", 2.0 * arm);
    let block = |side: f64| format!("m-{0}-{0}h{side}v{side}h-{side}z", side / 2.0);
    let ring = |radius: f64| format!("m-{radius} 0a{radius} {radius} 0 1 0 0-.01z");
    let blocked = |path: &str, width| {
        format!(r##"<path d="{path}" stroke="#888" stroke-width="{width}" fill="none"/>"##)
    };
    let fixed = |path: &str| format!(r##"<path d="{path}" fill="#111"/>"##);
    let added = |path: &str, width| {
        format!(r##"<path d="{path}" fill="none" stroke="#b45f06" stroke-width="{width}"/>"##)
    };

    let mut parts = vec![
        format!(r#"<g transform="translate({MARGIN} 28)" font-size="15">"#),
        format!(
            r##"<rect width="{width}" height="{height}" fill="#fdf9f0" stroke="#222" stroke-width="1.5"/>"##
        ),
        blocked(&marks(scene.blocked, 4 * MAX_MARKS, &cross(size / 3.0)), 1.0),
    ];
    let ends = scene.excluded.iter().map(|&line| {
        (scene.ends(line).map(|end| (end * scale).round() as u32), scene.highlights(line))
    });
    for ([x1, y1, x2, y2], highlighted) in ends.unique() {
        let style = diagonal_style(highlighted, 1.0);
        parts.push(format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {style}/>"#));
    }
    // Fixed and added queens are sampled at the same rate, so that the picture keeps their
    // proportion.
    let queens = (scene.fixed.len() + scene.added.len()).max(1);
    let share = |squares: &[Square]| (MAX_MARKS * squares.len()).div_ceil(queens).max(100);
    parts.push(added(&marks(scene.added, share(scene.added), &ring(size / 2.0)), size / 5.0));
    parts.push(fixed(&marks(scene.fixed, share(scene.fixed), &block(size))));
    let mut alerts = marks(&scene.highlighted_squares(), MAX_MARKS, &block(size + 10.0));
    if let Highlight::Fault(first, second) = scene.highlight {
        let [[x1, y1], [x2, y2]] =
            [first, second].map(|square| centre(&square).map(|twice| twice / 2));
        alerts += &format!("M{x1} {y1}L{x2} {y2}");
    }
    parts.push(format!(r#"<path d="{alerts}" fill="none" stroke="{ALERT}" stroke-width="2.5"/>"#));
    for i in (0..=4).map(|quarter| (quarter * n / 4).min(n - 1)) {
        let at = ((i as f64 + 0.5) * scale).round();
        if i < shape.width {
            parts.push(format!(r##"<path d="M{at} 0v-5" stroke="#222"/><text x="{at}" y="-10" text-anchor="middle">{i}</text>"##));
        }
        if i < shape.height {
            parts.push(format!(r##"<path d="M0 {at}h-5" stroke="#222"/><text x="-9" y="{}" text-anchor="end">{i}</text>"##, at + 5.0));
        }
    }
    if sampled {
        parts.push(format!(
            r#"<text x="{LENGTH}" y="{}" text-anchor="end">an even sample is shown</text>"#,
            height + 22.0
        ));
    }
    parts.push("</g>\n".to_owned());
    let [side, height] = [LENGTH, height].map(|length| length + MARGIN + 36.0);
    let mut drawing = Drawing { body: parts.join("\n"), side, height, key: Vec::new() };
    let sample = |shape: String| format!("M24 24{shape}");
    let [square, circle, mark] = [block(20.0), ring(10.0), cross(9.0)].map(sample);
    drawing.explain(scene, [fixed(&square), added(&circle, 4.0), blocked(&mark, 3.0)]);
    drawing
}
