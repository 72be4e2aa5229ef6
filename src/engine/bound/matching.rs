//! Finds the fewest rows and columns that together hold every free square. Each has at most one
//! queen, so their number bounds the queens. For example, if all the free squares lie in row 0 or
//! column 0, at most two fit.
//!
//! Take the rows and columns as the vertices of a bipartite graph, and the free squares as its
//! edges. The lines wanted are a minimum vertex cover. By Kőnig's theorem that is as large as a
//! maximum matching, which is the most rooks that fit, and can be read off one. "Rows" and
//! "columns" here are the first two families of groups.

use crate::model::Groups;
use crate::runtime::{Stop, Stopped};

/// The groups of a smallest cover. The matching is built by augmenting paths: each row in turn
/// grows a tree of alternating paths, breadth first, until it reaches a column that has no partner.
pub fn smallest_cover(board: &Groups, stop: &Stop) -> Result<Vec<usize>, Stopped> {
    let rows = board.family(0);
    let columns = board.family(1);
    let mut partner: Vec<Option<usize>> = vec![None; columns.end];
    // For each column that the current tree has reached, the row that reached it. A tree that finds
    // no free column keeps its marks: no later path can get through it.
    let mut reached_from: Vec<Option<usize>> = vec![None; columns.end];
    for root in rows.clone() {
        let mut queue = vec![root];
        let mut marked = Vec::new();
        let mut free_column = None;
        let mut next = 0;
        while let (Some(&row), None) = (queue.get(next), free_column) {
            if (root + next).is_multiple_of(64) {
                stop.check()?;
            }
            next += 1;
            for &square in board.members(row) {
                let column = board.of(square)[1] as usize;
                if reached_from[column].is_none() {
                    reached_from[column] = Some(row);
                    marked.push(column);
                    let Some(taken_by) = partner[column] else {
                        free_column = Some(column);
                        break;
                    };
                    queue.push(taken_by);
                }
            }
        }
        if free_column.is_some() {
            while let Some((column, row)) =
                free_column.and_then(|column| Some((column, reached_from[column]?)))
            {
                partner[column] = Some(row);
                free_column = partner[row].replace(column);
            }
            marked.into_iter().for_each(|column| reached_from[column] = None);
        }
    }
    // The cover takes one line of each matched pair: the column if a failed tree reached it, or
    // else the row.
    let choose = |column: usize| {
        partner[column].map(|row| if reached_from[column].is_some() { column } else { row })
    };
    Ok(columns.filter_map(choose).collect())
}
