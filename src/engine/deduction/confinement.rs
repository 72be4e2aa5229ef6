//! Hall's theorem for two families, of at most 64 groups each, that all need a queen.

use crate::runtime::ones;

pub const MAX_GROUPS: usize = 64;

/// Groups of the inner family whose squares all lie in as many of the outer one. Both are bit masks.
#[derive(Clone, Copy)]
pub struct Confinement {
    pub inner: u64,
    pub outer: u64,
}

/// Some inner groups lie in fewer outer ones.
pub struct Overcrowded;

/// The smallest confinement that another inner group reaches into. `meets` has, for each inner group,
/// the outer ones that share a square with it.
///
/// Match each outer group with an inner one. A set of outer groups confines its partners just when they
/// meet no other, so the smallest sets are what can be reached from one group (Régin, 1994).
pub fn smallest(meets: &[u64]) -> Result<Option<Confinement>, Overcrowded> {
    let (groups, mut partners, mut taken) = (meets.len(), [0; MAX_GROUPS], 0);
    for inner in 0..groups {
        taken |= augment(meets, inner, &mut partners, taken, &mut 0).ok_or(Overcrowded)?;
    }
    let direct = partners.map(|inner| meets.get(inner).copied().unwrap_or(0));
    let (direct, reach) = (&direct[..groups], &mut { direct }[..groups]);
    for via in 0..groups {
        let onward = reach[via];
        reach.iter_mut().for_each(|reach| *reach |= onward & (*reach >> via & 1).wrapping_neg());
    }
    let is_entered = |closed: &u64| {
        (0..groups).any(|other| closed >> other & 1 == 0 && direct[other] & closed != 0)
    };
    let outer = reach.iter().copied().filter(is_entered).min_by_key(|closed| closed.count_ones());
    let inner = |outer| ones(outer).fold(0, |inner, group| inner | 1 << partners[group]);
    Ok(outer.map(|outer| Confinement { inner: inner(outer), outer }))
}

/// Finds `inner` a partner, moving others if need be. Gives the outer group that was not `taken` before.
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
