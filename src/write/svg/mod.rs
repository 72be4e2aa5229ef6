//! Draws boards as SVG pictures. Pieces and marks are shapes, so no particular font is needed, and
//! no two kinds of them differ by colour alone.

mod chequered;
mod regions;
mod scatter;

use std::io::{self, Write};

use super::scene::{Highlight, Scene};
use crate::text::printable;

/// The longest side that is drawn square by square. A larger board is a scatter plot, unless it has
/// regions.
const MAX_CHEQUERED: usize = 64;
const CAPTION_HEIGHT: f64 = 40.0;
const KEY_HEIGHT: f64 = 44.0;
const PAD: f64 = 16.0;
/// The side of one square, in the coordinates of `SHAPES`.
const UNIT: f64 = 48.0;
const ALERT: &str = "#c1121f";
const DIAGONAL: &str = "#1d4e89";

const SHAPES: &str = r##"<defs>
<g id="crown" stroke-linejoin="round"><path d="M13 33L8 16l8 10 0-14 5.5 13L24 10l2.5 15L32 12l0 14 8-10-5 17z"/><path d="M13 33h22v3.5l2 4.5H11l2-4.5z"/><circle cx="8" cy="14.5" r="2.2"/><circle cx="16" cy="10.5" r="2.2"/><circle cx="24" cy="8.5" r="2.2"/><circle cx="32" cy="10.5" r="2.2"/><circle cx="40" cy="14.5" r="2.2"/></g>
<use id="fixed" xlink:href="#crown" fill="#111" stroke="#111"/>
<use id="added" xlink:href="#crown" fill="#fff" stroke="#111"/>
<path id="star" d="M24 7l4.7 11.9 12.8.8-9.9 8.2 3.2 12.4L24 33.4l-10.8 6.9 3.2-12.4-9.9-8.2 12.8-.8z" stroke-linejoin="round"/>
<use id="fixed-star" xlink:href="#star" fill="#111" stroke="#111"/>
<use id="added-star" xlink:href="#star" fill="#fff" stroke="#111"/>
<g id="blocked"><rect x="3" y="3" width="42" height="42" rx="3" fill="#5c5c5c"/><path d="M16 16l16 16m0-16L16 32" stroke="#eee" stroke-width="3" stroke-linecap="round"/></g>
<rect id="marked" x="2.5" y="2.5" width="43" height="43" rx="6" fill="none" stroke="#c1121f" stroke-width="5"/>
</defs>
"##;

/// A drawn board with its coordinates.
struct Drawing {
    body: String,
    /// The width or the height, whichever is greater.
    side: f64,
    height: f64,
    /// The legend. For each kind of mark used, it has a sample in a square of side [`UNIT`], and
    /// its meaning.
    key: Vec<(String, &'static str)>,
}

/// A picture of one board, or of several in a grid with one key for them all.
#[derive(Default)]
pub struct Sheet {
    panels: Vec<(Drawing, String)>,
}

impl Sheet {
    /// The most boards on a sheet. With more, they would be too small to read.
    pub const CAPACITY: usize = 1000;

    pub fn len(&self) -> usize {
        self.panels.len()
    }

    pub fn push(&mut self, scene: &Scene<'_>, caption: String) {
        let drawing = if scene.shape().longer() <= MAX_CHEQUERED || !scene.board.regions.is_empty()
        {
            chequered::draw(scene)
        } else {
            scatter::draw(scene)
        };
        self.panels.push((drawing, caption));
    }

    /// Writes the picture, or nothing if it has no boards.
    pub fn write(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if self.panels.is_empty() {
            return Ok(());
        }
        let side = self.panels.iter().map(|(drawing, _)| drawing.side).fold(440.0, f64::max);
        let across = (self.len() as f64).sqrt().ceil().max(1.0) as usize;
        let ratios = self.panels.iter().map(|(drawing, _)| drawing.height / drawing.side);
        let tallest = ratios.fold(0.0, f64::max);
        let step_x = side + PAD;
        let step_y = (side * tallest).round() + CAPTION_HEIGHT;
        let mut key: Vec<&(String, &str)> = Vec::new();
        for entry in self.panels.iter().flat_map(|(drawing, _)| &drawing.key) {
            if !key.contains(&entry) {
                key.push(entry);
            }
        }
        let entry_width = |meaning: &str| 44.0 + 8.5 * meaning.len() as f64;
        let key_width: f64 = key.iter().map(|(_, meaning)| entry_width(meaning)).sum();
        let width = across as f64 * step_x + PAD;
        let bottom = self.len().div_ceil(across) as f64 * step_y;
        // A sheet of many boards is scaled down for display, so its key is drawn larger to make up
        // for that.
        let key_scale =
            (across as f64 / 2.0).max(1.0).min((width - 2.0 * PAD) / key_width.max(1.0));
        let height = (bottom + KEY_HEIGHT * key_scale).ceil();
        let shown = (1600.0 / width).min(1.0);
        open(out, width, height, shown)?;
        if let [(_, caption)] = &self.panels[..] {
            writeln!(out, "<title>{}</title>", escape(caption))?;
        }
        out.write_all(SHAPES.as_bytes())?;
        for (i, (drawing, caption)) in self.panels.iter().enumerate() {
            let x = PAD + (i % across) as f64 * step_x;
            let y = (i / across) as f64 * step_y;
            let size = (side / 0.56 / caption.chars().count().max(1) as f64).min(side / 24.0);
            writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
            writeln!(
                out,
                r#"<text x="{}" y="30" font-size="{size:.1}" text-anchor="middle">{}</text>"#,
                side / 2.0,
                escape(caption)
            )?;
            writeln!(
                out,
                "<g transform=\"translate(0 {CAPTION_HEIGHT}) scale({:.4})\">\n{}</g></g>",
                side / drawing.side,
                drawing.body
            )?;
        }
        let mut x = (width / key_scale - key_width) / 2.0;
        writeln!(
            out,
            r#"<g transform="translate(0 {bottom}) scale({key_scale:.4})" font-size="15" stroke-width="1.6">"#
        )?;
        for (sample, meaning) in key {
            writeln!(
                out,
                r#"<g transform="translate({x:.1} 8) scale(0.55)">{sample}</g><text x="{:.1}" y="27">{meaning}</text>"#,
                x + 32.0
            )?;
            x += entry_width(meaning);
        }
        writeln!(out, "</g>\n</svg>")
    }
}

/// Writes the opening `<svg>` tag and a white background. The picture is shown at `scale` times its
/// size.
fn open(out: &mut (impl Write + ?Sized), width: f64, height: f64, scale: f64) -> io::Result<()> {
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" font-family="sans-serif" fill="#222">
<rect width="{width}" height="{height}" fill="#fff"/>"##,
        width * scale,
        height * scale
    )
}

/// Escapes `text`, so that any name can stand as plain text in XML.
fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The attributes of an excluded diagonal's line.
fn diagonal_style(highlighted: bool, width: f64) -> String {
    match highlighted {
        true => format!(r#"stroke="{ALERT}" stroke-width="{}""#, 2.0 * width),
        false => format!(
            r#"stroke="{DIAGONAL}" stroke-width="{width}" stroke-dasharray="{} {}""#,
            3.0 * width,
            2.0 * width
        ),
    }
}

impl Drawing {
    /// Fills in the key with the kinds of mark that `scene` has. The caller gives its own samples
    /// of a fixed queen, an added one and a blocked square.
    fn explain(&mut self, scene: &Scene<'_>, [fixed, added, blocked]: [String; 3]) {
        let diagonal = format!(r#"<path d="M2 46L46 2" {}/>"#, diagonal_style(false, 3.0));
        let marked = r##"<use xlink:href="#marked"/>"##.to_owned();
        let entries = [
            (
                !scene.fixed.is_empty(),
                fixed,
                if scene.board.has_stars() { "fixed star" } else { "fixed queen" },
            ),
            (
                !scene.added.is_empty(),
                added,
                if scene.board.has_stars() { "added star" } else { "added queen" },
            ),
            (
                !scene.blocked.is_empty(),
                blocked,
                if scene.board.rule().has_walls() { "wall" } else { "blocked" },
            ),
            (!scene.excluded.is_empty(), diagonal, "excluded diagonal"),
            (
                matches!(scene.highlight, Highlight::Fault(..) | Highlight::Crowd(_)),
                marked.clone(),
                "at fault",
            ),
            (matches!(scene.highlight, Highlight::Core(_)), marked, "in the core"),
        ];
        let shown = entries.into_iter().filter(|entry| entry.0);
        self.key = shown.map(|(_, sample, meaning)| (sample, meaning)).collect();
    }
}
