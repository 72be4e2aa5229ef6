//! Cutting the search tree into tasks.

use std::iter;

use super::position::{Move, Position};
use crate::runtime::simd::vectorised;
use crate::runtime::{Stop, Stopped};

/// The moves from the root to a subtree.
pub type Path = Vec<Move>;

/// Splits the subtrees at `paths`, a level at a time, until they are `wanted` or more or cannot be
/// split. One with at most `grain` free squares is left whole. Every solution stays below exactly
/// one of them.
pub fn deepen<P: Position>(
    position: &mut P,
    mut paths: Vec<Path>,
    wanted: usize,
    grain: u64,
    salt: u32,
    stop: &Stop,
) -> Result<Vec<Path>, Stopped> {
    let mut grew = true;
    while grew && paths.len() < wanted {
        grew = false;
        let mut deeper = Vec::new();
        for path in paths {
            stop.check()?;
            // The rest of a level stays whole once there are tasks to spare, as a wide one could overshoot by far.
            let children = (deeper.len() < 4 * wanted).then(|| {
                at(position, &path, |here| {
                    let moves = (here.free_squares() > grain).then(|| moves(here, salt))??;
                    // Each child is played once here, so that its queens are counted as nodes.
                    for &step in &moves {
                        if play(here, step) {
                            here.undo()
                        }
                    }
                    Some(moves)
                })
            });
            match children {
                None | Some(Some(None)) => deeper.push(path),
                Some(None) => {}
                Some(Some(Some(children))) => {
                    grew = true;
                    deeper.extend(children.into_iter().map(|step| [&path[..], &[step]].concat()));
                }
            }
        }
        paths = deeper;
    }
    Ok(paths)
}

/// The branches of a node, unless it is a solution.
pub fn moves<P: Position>(position: &mut P, salt: u32) -> Option<Vec<Move>> {
    vectorised!(position, |position| {
        if position.missing() == 0 {
            return None;
        }
        let mut choices = position.choices(salt);
        Some(iter::from_fn(|| position.next(&mut choices)).collect())
    })
}

/// Calls [`Position::play`] with the position's instruction set, for code outside the walk.
pub fn play(position: &mut impl Position, step: Move) -> bool {
    vectorised!(position, |position| position.play(step))
}

/// Does `work` at the end of `path`, unless that is a dead end, and returns to where it started.
/// The queens on the way are not counted as nodes, as they were when the path was made.
pub fn at<P: Position, R>(
    position: &mut P,
    path: &[Move],
    work: impl FnOnce(&mut P) -> R,
) -> Option<R> {
    let nodes = *position.nodes();
    let played = path.iter().take_while(|&&step| play(position, step)).count();
    *position.nodes() = nodes;
    let result = (played == path.len()).then(|| work(position));
    (0..played).for_each(|_| position.undo());
    result
}
