//! The signs with which people draw the squares of a board.

use crate::read::ReadOptions;
use crate::text::number;

/// The emoji that stand for a square of some colour.
const COLOURED: &str = "🟥🟧🟨🟩🟦🟪🟫⬛⬜";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Queen,
    Free,
    Blocked,
}

impl ReadOptions {
    /// What the user has said that `cell` means, in its own letter case or else in the other.
    pub(crate) fn named_sign(&self, cell: &str) -> Option<Sign> {
        let c: char = Some(cell).filter(|_| self.names_signs())?.parse().ok()?;
        let find = |c: char| self.signs().find(|&(own, _)| own == c).map(|(_, sign)| sign);
        [c, c.to_ascii_lowercase(), c.to_ascii_uppercase()].into_iter().find_map(find)
    }

    /// What a square of a drawn board holds. An answer has more signs than a problem, as it cannot
    /// be a grid of regions.
    pub(crate) fn sign(&self, cell: &str) -> Option<Sign> {
        let has_digits = || self.signs().any(|(c, _)| c.is_ascii_digit());
        match cell {
            _ if let Some(sign) = self.named_sign(cell) => Some(sign),
            "." | "_" | "-" | "·" | "•" | "□" => Some(Sign::Free),
            // `F` and the two slashes are the fixed queens and the excluded diagonals of the format
            // `text`.
            "Q" | "q" | "♛" | "♕" | "👑" | "★" | "☆" | "⭐" | "F" => Some(Sign::Queen),
            "*" | "#" | "x" | "X" | "×" | "❌" | "✖" | "/" | "\\" => Some(Sign::Blocked),
            "0" if has_digits() => Some(Sign::Free),
            _ if !self.placements => None,
            // These may be queens or empty squares, which only the rest of the board can tell.
            "O" | "o" | "@" | "■" | "●" | "○" => Some(Sign::Blocked),
            _ if COLOURED.contains(cell) || cell.eq_ignore_ascii_case("false") => Some(Sign::Free),
            _ if cell.eq_ignore_ascii_case("true") => Some(Sign::Queen),
            _ if cell.trim_end_matches(char::is_numeric) == "Q" => Some(Sign::Queen),
            _ if let Some(bit @ 0..=1) = number(cell) => {
                Some([Sign::Free, Sign::Queen][bit as usize])
            }
            // With regions, the format `text` puts each square's letter before its sign.
            _ if self.lettered
                && cell.chars().count() == 2
                && !cell.ends_with(char::is_numeric) =>
            {
                self.sign(cell.strip_prefix(char::is_alphanumeric)?)
            }
            _ => None,
        }
    }
}
