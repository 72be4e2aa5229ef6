//! Counting the ways to add one queen or two, on a board of any size.
//!
//! With F free squares, of which k are on a line, the pairs number C(F,2) less the sum of C(k,2) over
//! the lines. F and each k are found by taking away the squares that are not free, so the time follows
//! the constraints.

use itertools::Itertools;

use super::{Algorithm, Context, Job, Scope};
use crate::board::{Direction, Line, Open, Square};
use crate::error::{Attempt, Error};
use crate::model::Model;
use crate::result::{Count, Method};

pub struct Formula;

impl Algorithm for Formula {
    fn scope(&self) -> Scope {
        Scope { jobs: &[Job::Count], seeded: false, ..Scope::USUAL }
    }

    fn admit(&self, _cx: &Context<'_>, model: &Model<'_>) -> Attempt<()> {
        if !(1..=2).contains(&model.add()) || !model.problem.board().is_plain() {
            Err(Error::Options(
                "the formula is for one queen or two, under the plain rule".to_owned(),
            ))?;
        }
        Ok(())
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        cx.stage(Method::Formula, |_| {
            let (problem, n, shape) = (model.problem, model.problem.n(), model.problem.shape());
            let open = Open::new(problem);
            let slot =
                |line: Line| (n.wrapping_add_signed(line.number()), line.direction() as usize);
            // For each line, the squares that it has lost. Untouched pages take no memory.
            let mut lost = [(); 4].map(|()| vec![0_u32; 3 * n]);
            let mut free = shape.height as u128 * shape.width as u128;
            let mut take_away = |square: Square| {
                free -= 1;
                square
                    .lines()
                    .map(slot)
                    .into_iter()
                    .for_each(|(at, direction)| lost[direction][at] += 1);
            };
            // A square goes with the first closed line through it.
            let closer = |square: Square| square.lines().into_iter().find(|&line| !open.has(line));
            let of_queens = problem.queens().iter().flat_map(|queen| queen.lines());
            for line in of_queens.chain(problem.excluded().iter().copied()).unique() {
                cx.stop.check()?;
                line.squares(shape)
                    .filter(|&square| closer(square) == Some(line))
                    .for_each(&mut take_away);
            }
            problem
                .blocked()
                .iter()
                .copied()
                .filter(|&square| closer(square).is_none())
                .for_each(take_away);
            if model.add() == 1 {
                return Ok(Count::Complete(free));
            }
            let pairs = |squares: u128| squares * squares.saturating_sub(1) / 2;
            let on_line = |line: Line| {
                let (at, direction) = slot(line);
                pairs((line.squares(shape).len() - lost[direction][at] as usize) as u128)
            };
            let lines = Direction::ALL.into_iter().flat_map(|direction| direction.lines(shape));
            Ok(Count::Complete(pairs(free) - lines.map(on_line).sum::<u128>()))
        })
    }
}
