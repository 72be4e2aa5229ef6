//! The ways in which a solution might put queens on some of the squares.

use itertools::Itertools;

use crate::board::Square;
use crate::model::{Constraint, Constraints};

/// There may be this many placements, beyond one for each class.
const SPARE_PLACEMENTS: usize = 8192;

/// Some placements on the `classes`, or `None` if they are too many. Each solution has as many
/// queens in each class as one of them has. Within a class, a placement takes the first free
/// squares.
pub fn placements(board: &Constraints, classes: &[Vec<Square>]) -> Option<Vec<Vec<Square>>> {
    let numbered = |class: &Vec<Square>| {
        let free = class.iter().flat_map(|square| board.squares().binary_search(square));
        free.map(|number| number as u32).collect_vec()
    };
    let classes = classes.iter().map(numbered).collect_vec();
    // Only for these squares does a placement say just what a solution has.
    let single = classes.iter().filter(|class| class.len() == 1).map(|class| class[0]);
    let single = single.sorted_unstable().collect_vec();
    let is_single = |square: &u32| single.binary_search(square).is_ok();
    let held = |constraint: Constraint<'_>, queens: &[u32]| {
        let is_inside =
            |queen: &&u32| is_single(queen) && constraint.squares.binary_search(queen).is_ok();
        queens.iter().filter(is_inside).count() as i64
    };

    let mut placements: Vec<Vec<u32>> = vec![Vec::new()];
    for class in &classes {
        let limits = match class[..] {
            [square] => limits(board, square),
            _ => Vec::new(),
        };
        let before = placements.len();
        for (earlier, more) in
            (0..before).cartesian_product(1..=board.groups().cliques(class).len())
        {
            let queens = &placements[earlier];
            let fits = queens.len() + more <= board.add()
                && limits.iter().all(|&limit| held(limit, queens) < limit.max);
            if fits {
                placements.push([queens, &class[..more]].concat());
            }
            if placements.len() > classes.len() + SPARE_PLACEMENTS {
                return None;
            }
        }
    }

    let is_whole = classes.iter().map(Vec::len).sum::<usize>() == board.squares().len();
    let demands = board
        .counted()
        .filter(|own| own.has_min() && own.squares.iter().all(is_single))
        .collect_vec();
    placements.retain(|queens| {
        (!is_whole || queens.len() == board.add())
            && demands.iter().all(|&own| held(own, queens) >= own.min)
    });
    let on_squares =
        |queens: Vec<u32>| queens.iter().map(|&queen| board.squares()[queen as usize]).collect();
    Some(placements.into_iter().map(on_squares).collect())
}

/// The constraints that hold `square` and limit their queens, but for the total.
fn limits(board: &Constraints, square: u32) -> Vec<Constraint<'_>> {
    let groups = board.groups().of(square).iter().map(|&group| board.get(group as usize));
    let others =
        board.counted().filter(|own| own.has_max() && own.squares.binary_search(&square).is_ok());
    groups.chain(others).collect()
}
