//! A game so far.

use super::square::Square;

/// What a player has put on a board, in reading order. It is no part of the problem, so any two
/// compare equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Marks {
    pub queens: Vec<Square>,
    pub crosses: Vec<Square>,
    /// The squares of a picture whose mark may be either.
    pub unclear: Vec<Square>,
}

impl PartialEq for Marks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Marks {
    /// Fails unless every mark is known.
    pub fn check(&self) -> Result<&Self, String> {
        let Some(square) = self.unclear.first() else { return Ok(self) };
        Err(format!(
            "the mark on square {square} of this picture is not plainly a queen or a cross, so the \
             game so far is not known"
        ))
    }
}
