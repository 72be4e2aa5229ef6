//! Cuts the search tree into tasks, for threads and shards.
//!
//! A task is a subtree, named by the moves that lead to it from the root, like a cube in cube-and-conquer.
//! The tree is expanded breadth first until there are enough of them. A thread then replays a task's moves on
//! its own position, and searches from there.

use std::iter;

use super::position::{Move, Position};
use crate::runtime::simd::vectorised;
use crate::runtime::{Stop, Stopped};

/// The moves from the root to a subtree.
pub type Path = Vec<Move>;

/// Splits the subtrees at `paths`, a level at a time, until there are at least `wanted` or none can be split.
/// A subtree with at most `grain` free squares is left whole. Each solution below `paths` is below exactly
/// one of the paths that are returned.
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
            // A wide level could make far too many tasks, so once there are plenty, the rest of it stays
            // whole.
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
                // The subtree stays whole: there are plenty of tasks, or it is small, or it is a solution.
                None | Some(Some(None)) => deeper.push(path),
                // The path is a dead end.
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

/// The moves that the search would branch on at `position`, or `None` if it is a solution.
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

/// Plays `path`, calls `work` there, and takes the moves back. Returns `None` if the path is a dead end. The
/// queens on the way are not counted as nodes, because they were counted when the path was made.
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
