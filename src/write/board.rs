//! Draws a board for a terminal, with its key.

use std::io::{self, Write};

use anstyle::{AnsiColor, RgbColor, Style};
use itertools::Itertools;

use super::palette;
use super::scene::{Cell, Scene};
use crate::board::{Board, Numbering, Shape, Square, region_labels};

/// The width of the screen that text is shown on, and whether to use colour.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub columns: usize,
    pub colour: bool,
}

/// How a square is drawn: its symbol, the meaning that the key gives it, and its style.
pub type Sign = (char, &'static str, Style);

/// Draws the board and its key, if it fits the screen.
pub fn write_board(
    out: &mut (impl Write + ?Sized),
    scene: &Scene<'_>,
    screen: Screen,
) -> io::Result<()> {
    write_marked_board(out, scene, screen, &|_| None)
}

/// The same, where `mark` may give an empty square another sign.
pub fn write_marked_board(
    out: &mut (impl Write + ?Sized),
    scene: &Scene<'_>,
    screen: Screen,
    mark: &dyn Fn(Square) -> Option<Sign>,
) -> io::Result<()> {
    let Shape { height, width } = scene.shape();
    let Numbering { names, numbers } = scene.regions();
    // A square in a region has the region's letter before its sign.
    let digits = (height - 1).to_string().len();
    let gap = if names.is_empty() { " " } else { "  " };
    if digits + (gap.len() + 1) * width > screen.columns || height > screen.columns {
        return Ok(());
    }
    writeln!(out)?;
    // Column numbers are written downwards, with a line for each digit, so that each is one
    // character wide.
    for place in (0..=(width - 1).max(1).ilog10()).rev().map(|power| 10_usize.pow(power)) {
        let digit = |col: usize| {
            if col < place && place > 1 { " ".to_owned() } else { (col / place % 10).to_string() }
        };
        writeln!(out, "{:digits$} {}", "", (0..width).map(digit).format(gap))?;
    }
    let mut key = Vec::new();
    let are_narrow = names.iter().all(char::is_ascii);
    let colours = palette::colours(&names, &scene.board.legend);
    let letters =
        if are_narrow { names.clone() } else { region_labels().take(names.len()).collect() };
    for row in 0..height {
        write!(out, "{row:digits$}")?;
        for (col, cell) in scene.row(row).into_iter().enumerate() {
            let (symbol, meaning, style) = (cell == Cell::Free)
                .then(|| mark(Square::new(row, col)))
                .flatten()
                .unwrap_or(appearance(cell, scene.board));
            let shown = |style: Style| if screen.colour { style } else { Style::new() };
            if let Some(&region) = numbers.get(row * width + col) {
                let [red, green, blue] = colours[region];
                let letter = letters[region];
                let [ink, ..] = palette::ink(colours[region]);
                let style = RgbColor(ink, ink, ink).on(RgbColor(red, green, blue));
                let style = shown(if cell.is_queen() { style.bold() } else { style });
                write!(out, "{style} {letter}{symbol}{style:#}")?;
            } else {
                let style = shown(style);
                write!(out, " {style}{symbol}{style:#}")?;
            }
            if symbol != '.' && !key.contains(&(symbol, meaning)) {
                key.push((symbol, meaning));
            }
        }
        writeln!(out)?;
    }
    let given = names.iter().map(|&name| scene.board.legend.name(name));
    let pairs = letters
        .iter()
        .zip(given)
        .filter(|(letter, name)| letter.to_string() != *name)
        .collect_vec();
    if !pairs.is_empty() {
        writeln!(
            out,
            "regions: {}",
            pairs.iter().map(|(letter, name)| format!("{letter} is {name}")).format(", ")
        )?;
    }
    key.sort_by_key(|&(symbol, meaning)| (meaning, symbol));
    key.dedup_by_key(|&mut (_, meaning)| meaning);
    if key.iter().any(|&(symbol, _)| !['Q', '★'].contains(&symbol)) {
        let entries = key.iter().map(|(symbol, meaning)| format!("{symbol} {meaning}"));
        writeln!(out, "{}", entries.format("   "))?;
    }
    Ok(())
}

fn appearance(cell: Cell, board: &Board) -> Sign {
    let plain = Style::new();
    let yellow = AnsiColor::Yellow.on_default();
    match cell {
        Cell::Free => ('.', "free", plain.dimmed()),
        Cell::Added => (
            if board.has_stars() { '★' } else { 'Q' },
            "added",
            AnsiColor::Green.on_default().bold(),
        ),
        Cell::Fixed => ('F', "fixed", AnsiColor::Cyan.on_default().bold()),
        Cell::Blocked => ('#', "blocked", plain),
        Cell::Excluded { sum: true, difference: true } => ('X', "excluded twice", yellow),
        Cell::Excluded { sum: true, .. } => ('/', "excluded sum", yellow),
        Cell::Excluded { .. } => ('\\', "excluded difference", yellow),
    }
}
