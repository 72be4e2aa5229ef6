//! The plan for listing. On all but tiny boards it looks for one solution first, since a bound may
//! show at once that there is none.

use std::fmt;

use super::Features;

/// With at most this many open rows, every solution is found sooner than a bound is.
pub(super) const TINY_SIDE: usize = 9;
/// With at most this many open rows, a plain search comes to its solutions at once.
const EASY_SIDE: usize = 16;
/// With fewer free squares than this in an average row, most moves of a search are forced.
pub(super) const SPARSE_ROW: usize = 4;
/// With fewer free squares than this, a formula is not worth splitting into cubes.
const MIN_CUBED_SQUARES: usize = 64;

/// A try at showing that there is nothing to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Check {
    #[display("bound")]
    Bound,
    #[display("find one solution")]
    Solve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Lister {
    #[display("search")]
    Search,
    #[display("backtrack")]
    Backtrack,
    #[display("sat")]
    Sat,
    /// varisat finds one solution of each symmetry class, which stands for all its images.
    #[display("sat up to symmetry{}", if *in_cubes { " in cubes" } else { "" })]
    SatUpToSymmetry { in_cubes: bool },
    #[display("frames")]
    Frames,
    /// On a wide board a search can lose itself, so the list spreads out from one solution.
    #[display("outwards from one solution")]
    Outwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub check: Option<Check>,
    pub lister: Lister,
}

impl From<Lister> for Plan {
    fn from(lister: Lister) -> Self {
        Self { check: None, lister }
    }
}

pub fn plan(features: &Features<'_>) -> Plan {
    let rows = features.open_side;
    if features.frames().is_some() {
        return Lister::Frames.into();
    }
    if features.variant.dominates() {
        return Lister::SatUpToSymmetry { in_cubes: suits_cubes(features) }.into();
    }
    if features.is_shard {
        return Plan { check: Some(Check::Bound), lister: Lister::Search };
    }
    if features.is_full_of_stars && (features.is_puzzle || features.wants_few) {
        return of_stars(features);
    }
    if rows <= TINY_SIDE || features.is_puzzle && rows <= EASY_SIDE {
        return plain(features).into();
    }

    let is_narrow = rows <= if features.wants_few { EASY_SIDE } else { 2 * EASY_SIDE };
    let is_forced = || features.add == rows && !features.has_rows_of(SPARSE_ROW);
    if !features.is_crowded && (is_narrow || is_forced()) {
        return Plan { check: Some(Check::Solve), lister: plain(features) };
    }
    Lister::Outwards.into()
}

/// The plan for one of the parts that [`Lister::Outwards`] cuts a board into.
pub fn of_part(features: &Features<'_>) -> Plan {
    if features.is_crowded {
        return Lister::Outwards.into();
    }
    if features.add <= EASY_SIDE {
        return plain(features).into();
    }

    // Side constraints can leave a wide part so few solutions that only clause learning finds them.
    let lister = if features.is_open_board { plain(features) } else { Lister::Sat };
    Plan { check: Some(Check::Solve), lister }
}

/// The plan for a board that is to be filled with stars. Clause learning is slow to see that many
/// regions lie in too few lines, which the bound sees at once.
pub(super) fn of_stars(features: &Features<'_>) -> Plan {
    let is_large = features.model.problem().n() > EASY_SIDE;
    Plan { check: is_large.then_some(Check::Bound), lister: Lister::Sat }
}

pub(super) fn suits_cubes(features: &Features<'_>) -> bool {
    features.listed().is_some_and(|listed| listed.squares().len() >= MIN_CUBED_SQUARES)
}

fn plain(features: &Features<'_>) -> Lister {
    if features.listed().is_some() { Lister::Search } else { Lister::Backtrack }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.check.map_or(Ok(()), |check| write!(f, "{check}; "))?;
        write!(f, "{}", self.lister)
    }
}
