//! Finds confinements, which are the tight sets of Hall's theorem.
//!
//! Take two families whose groups all need a queen, such as the regions and the rows, and call them
//! *inner* and *outer*. A solution matches each inner group with the outer group that shares its
//! queen. If the free squares of k inner groups lie within k outer groups, those inner groups use
//! up all their queens, and the other squares of those outer groups are dead. For example, if
//! regions A and B lie within rows 0 and 1, no third region can have its queen in those rows. If k
//! inner groups lie within fewer than k, there is no solution.
//!
//! A group that needs several stars counts as that many groups with the same squares.
//!
//! To try every set of groups would take exponential time. One perfect matching finds the sets
//! instead, as in Régin's filter for the all-different constraint (1994).

use crate::runtime::ones;

/// The most groups that each family may have, so that a set of them is one word.
pub const MAX_GROUPS: usize = 64;

/// Some inner groups, and the outer groups that hold all their free squares. Both are bit masks.
#[derive(Clone, Copy)]
pub struct Confinement {
    pub inner: u64,
    pub outer: u64,
}

/// The smallest confinement that rules out a square, which is one whose outer groups meet a further
/// inner group. `meets` has, for each inner group, the mask of the outer groups that share a free
/// square with it. The error has more inner groups than outer ones, so there is no solution.
///
/// Match each outer group with an inner one, its *partner*, and draw an edge from it to each outer
/// group that its partner meets. A set of outer groups confines its partners just when no edge
/// leaves it. So the smallest such sets are among those that can be reached from a single group.
pub fn smallest(meets: &[u64]) -> Result<Option<Confinement>, Confinement> {
    let groups = meets.len();
    let mut partners = [0; MAX_GROUPS];
    let mut taken = 0;
    for inner in 0..groups {
        let mut seen = 0;
        let Some(gained) = augment(meets, inner, &mut partners, taken, &mut seen) else {
            return Err(Confinement { inner: 1 << inner | all_of(&partners, seen), outer: seen });
        };
        taken |= gained;
    }
    let direct = partners.map(|inner| meets.get(inner).copied().unwrap_or(0));
    let reach = &mut { direct }[..groups];
    let direct = &direct[..groups];
    // Warshall's algorithm turns the edges into their transitive closure.
    for via in 0..groups {
        let onward = reach[via];
        reach.iter_mut().for_each(|reach| *reach |= onward & (*reach >> via & 1).wrapping_neg());
    }
    let is_entered = |closed: &u64| {
        (0..groups).any(|other| closed >> other & 1 == 0 && direct[other] & closed != 0)
    };
    let outer = reach.iter().copied().filter(is_entered).min_by_key(|closed| closed.count_ones());
    Ok(outer.map(|outer| Confinement { inner: all_of(&partners, outer), outer }))
}

/// The mask of the partners of some `outer` groups.
fn all_of(partners: &[usize], outer: u64) -> u64 {
    ones(outer).fold(0, |inner, group| inner | 1 << partners[group])
}

/// Matches `inner` with an outer group along an augmenting path, which may give other groups new
/// partners. Returns the bit of the outer group that this adds to `taken`, or `None` if there is no
/// such path.
fn augment(
    meets: &[u64],
    inner: usize,
    partners: &mut [usize; MAX_GROUPS],
    taken: u64,
    seen: &mut u64,
) -> Option<u64> {
    let unseen = meets[inner] & !*seen;
    *seen |= unseen;
    let (outer, gained) =
        ones(unseen & !taken).next().map(|outer| (outer, 1 << outer)).or_else(|| {
            ones(unseen).find_map(|outer| {
                Some((outer, augment(meets, partners[outer], partners, taken, seen)?))
            })
        })?;
    partners[outer] = inner;
    Some(gained)
}
