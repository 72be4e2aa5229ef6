//! Cuts the search tree into tasks, for threads and shards.
//!
//! A task is a subtree, named by the moves that lead to it from the root, like a cube in
//! cube-and-conquer. The tree is expanded breadth first until there are enough of them. A thread
//! then replays a task's moves on its own position, and searches from there.

use super::cursor::Cursor;
use super::position::Move;
use crate::runtime::{Stop, Stopped};

/// The moves from the root to a subtree.
pub type Path = Vec<Move>;

/// Splits the subtrees at `paths`, a level at a time, until there are at least `wanted` or none can
/// be split. A subtree with at most `grain` free squares is left whole. Each solution below `paths`
/// is below exactly one of the paths that are returned.
pub fn deepen(
    position: &mut dyn Cursor,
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
            // A wide level could make far too many tasks, so once there are plenty, the rest of it
            // stays whole.
            let children = (deeper.len() < 4 * wanted).then(|| {
                at(position, &path, |here| {
                    let moves = (here.free_squares() > grain).then(|| here.moves(salt))??;
                    // Each child is played once here, so that its queens are counted as nodes.
                    for &step in &moves {
                        if here.play(step) {
                            here.undo()
                        }
                    }
                    Some(moves)
                })
            });
            match children {
                // The subtree stays whole: there are plenty of tasks, or it is small, or it is a
                // solution.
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

/// Plays `path`, calls `work` there, and takes the moves back. Returns `None` if the path is a dead
/// end. The queens on the way are not counted as nodes, because they were counted when the path was
/// made.
pub fn at<R>(
    position: &mut dyn Cursor,
    path: &[Move],
    work: impl FnOnce(&mut dyn Cursor) -> R,
) -> Option<R> {
    let nodes = *position.nodes();
    let played = path.iter().take_while(|&&step| position.play(step)).count();
    *position.nodes() = nodes;
    let result = (played == path.len()).then(|| work(position));
    (0..played).for_each(|_| position.undo());
    result
}
