//! What is asked of the queens: to keep apart, to stand several to a row, or to cover the board.
//!
//! A solver or a check that is sound for one variant may be wrong for another. For example, weights
//! on the lines bound the queens only if no two may share a line. So such code matches on
//! [`Variant`] with no wildcard, and a new variant fails to compile wherever it needs a decision.

/// The kind of a problem, beside its [`Rule`](super::Rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    /// No two queens attack each other.
    Packing,
    /// Star Battle: each row, column and region takes so many queens, and no two touch.
    Stars(usize),
    /// No two queens attack each other, and they cover every square that is not blocked.
    IndependentDomination,
    /// The queens cover every square that is not blocked, and may attack each other.
    Domination,
    /// The queens may attack each other, and need cover nothing.
    Unrestricted,
}

impl Variant {
    /// How many queens a row, a column or a region takes, unless walls divide it.
    pub fn stars(self) -> usize {
        match self {
            Self::Stars(stars) => stars,
            Self::Packing | Self::IndependentDomination | Self::Domination | Self::Unrestricted => {
                1
            }
        }
    }

    pub fn dominates(self) -> bool {
        match self {
            Self::IndependentDomination | Self::Domination => true,
            Self::Packing | Self::Stars(_) | Self::Unrestricted => false,
        }
    }

    pub fn may_attack(self) -> bool {
        match self {
            Self::Domination | Self::Unrestricted => true,
            Self::Packing | Self::Stars(_) | Self::IndependentDomination => false,
        }
    }
}

/// The settings that choose a variant, as a user gives them one by one. They can be read back only
/// as a [`Variant`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct VariantChoice {
    stars: Option<usize>,
    dominate: bool,
    may_attack: bool,
}

impl VariantChoice {
    pub fn set_stars(&mut self, stars: Option<usize>) {
        self.stars = stars;
    }

    pub fn set_dominate(&mut self, dominate: bool) {
        self.dominate = dominate;
    }

    pub fn set_may_attack(&mut self, may_attack: bool) {
        self.may_attack = may_attack;
    }

    /// The stars, if they were given. One star is no variant, but it makes the rule touch the
    /// default.
    pub fn given_stars(self) -> Option<usize> {
        self.stars
    }

    /// The variant. Stars do not go with the other settings, and a board that has both is invalid.
    pub fn variant(self) -> Variant {
        match (self.dominate, self.may_attack, self.stars) {
            (true, true, _) => Variant::Domination,
            (true, false, _) => Variant::IndependentDomination,
            (false, true, _) => Variant::Unrestricted,
            (false, false, Some(stars @ 2..)) => Variant::Stars(stars),
            (false, false, _) => Variant::Packing,
        }
    }
}
