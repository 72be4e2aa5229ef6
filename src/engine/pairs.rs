//! Counting the ways to add one queen or two, by a formula, on a board of any size.
//!
//! With F free squares, one queen has F ways. Two queens have the C(F,2) pairs of free squares,
//! less the pairs that share a line: C(k,2) for each line with k free squares. F and each k are
//! found by taking away the squares that are not free, so the time grows with those, and not with
//! the area of the board.

use itertools::Itertools;

use crate::board::{Direction, Line, Square};
use crate::context::{Context, Counting};
use crate::model::PlainBoard;
use crate::result::Method;

/// A board that asks for one queen or two.
pub struct Pairs<'a>(PlainBoard<'a>);

impl<'a> Pairs<'a> {
    pub fn new(board: PlainBoard<'a>) -> Option<Self> {
        (1..=2).contains(&board.to_add()).then_some(Self(board))
    }

    pub fn count(&self, cx: &Context<'_>, found: &mut u128) -> Counting {
        cx.stage(Method::Formula, |_| {
            let problem = self.0;
            let n = self.0.n();
            let shape = self.0.shape();
            let open = self.0.open();
            let slot =
                |line: Line| (n.wrapping_add_signed(line.number()), line.direction() as usize);
            // For each line, the squares that it has lost. Untouched pages take no memory.
            let mut lost = [(); 4].map(|()| vec![0_u32; 3 * n]);
            let mut free = shape.height as u128 * shape.width as u128;
            let mut take_away = |square: Square| {
                free -= 1;
                for (at, direction) in square.lines().map(slot) {
                    lost[direction][at] += 1;
                }
            };
            // A square on several closed lines is taken away once, with the first of them.
            let closer = |square: Square| square.lines().into_iter().find(|&line| !open.has(line));
            let of_queens = problem.queens().iter().flat_map(|queen| queen.lines());
            for line in of_queens.chain(problem.excluded().iter().copied()).unique() {
                cx.stop.check()?;
                line.squares(shape)
                    .filter(|&square| closer(square) == Some(line))
                    .for_each(&mut take_away);
            }
            let blocked = problem.blocked().iter().copied();
            blocked.filter(|&square| closer(square).is_none()).for_each(take_away);
            if problem.to_add() == 1 {
                *found += free;
                return Ok(Method::Formula);
            }
            let pairs = |squares: u128| squares * squares.saturating_sub(1) / 2;
            let on_line = |line: Line| {
                let (at, direction) = slot(line);
                pairs((line.squares(shape).len() - lost[direction][at] as usize) as u128)
            };
            let lines = Direction::ALL.into_iter().flat_map(|direction| direction.lines(shape));
            *found += pairs(free) - lines.map(on_line).sum::<u128>();
            Ok(Method::Formula)
        })
    }
}
