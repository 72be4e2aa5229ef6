//! A board of any width: a bit for each square, a count for each row and column, and a trail of
//! removed squares to undo them by.

use fixedbitset::FixedBitSet;

use super::failures::FailureCounts;
use super::position::{Move, Position};
use crate::board::Direction;
use crate::model::Groups;

#[derive(Clone)]
pub struct Wide<'a> {
    board: &'a Groups,
    add: usize,
    free: FixedBitSet,
    /// The free squares of each row and column.
    counts: Vec<u32>,
    /// How many rows, and how many columns, have a free square.
    live: [usize; 2],
    queens: Vec<u32>,
    removed: Vec<u32>,
    /// The lengths of `queens` and `removed` before each move.
    marks: Vec<(usize, usize)>,
    failures: FailureCounts,
    prices: Vec<u16>,
}

pub struct Choices {
    line: usize,
    /// The members of the line are tried from this one on, round to the one before it.
    first: usize,
    tried: usize,
    may_stay_empty: bool,
}

impl<'a> Wide<'a> {
    /// `None` if the forced moves alone end in a failure.
    pub fn new(board: &'a Groups, add: usize) -> Option<Self> {
        let lines = board.lines(Direction::Column).end;
        let mut free = FixedBitSet::with_capacity(board.squares().len());
        free.insert_range(..);
        let mut wide = Self {
            board,
            add,
            free,
            counts: (0..lines).map(|line| board.members(line).len() as u32).collect(),
            live: Direction::STRAIGHT.map(|direction| board.lines(direction).len()),
            queens: Vec::new(),
            removed: Vec::new(),
            marks: Vec::new(),
            failures: FailureCounts::new(lines),
            prices: vec![FailureCounts::USUAL_PRICE; lines],
        };
        wide.settle().then_some(wide)
    }

    fn clear(&mut self, line: usize) {
        for &square in self.board.members(line) {
            if self.free.contains(square as usize) {
                self.free.remove(square as usize);
                self.removed.push(square);
                for (live, &line) in
                    self.live.iter_mut().zip(&self.board.lines_of()[square as usize])
                {
                    self.counts[line as usize] -= 1;
                    *live -= usize::from(self.counts[line as usize] == 0);
                }
            }
        }
    }

    fn place(&mut self, square: u32) {
        self.queens.push(square);
        let before = self.removed.len();
        let own = self.board.lines_of()[square as usize];
        own.into_iter().for_each(|line| self.clear(line as usize));
        if self.is_dead() {
            let touched = self.removed[before..]
                .iter()
                .flat_map(|&square| &self.board.lines_of()[square as usize][..2]);
            if let Some(&line) = touched
                .into_iter()
                .find(|line| self.counts[**line as usize] == 0 && !own.contains(line))
            {
                self.failures.charge(line as usize);
            }
        }
    }

    fn is_dead(&self) -> bool {
        self.live.iter().any(|&live| live < self.missing())
    }

    /// The lines that must all get a queen: the rows, the columns, both or neither.
    fn required(&self) -> std::ops::Range<usize> {
        let [rows, columns] = Direction::STRAIGHT.map(|direction| self.board.lines(direction));
        let [all_rows, all_columns] = self.live.map(|live| live == self.missing());
        (if all_rows { rows.start } else { rows.end })..(if all_columns {
            columns.end
        } else {
            columns.start
        })
    }

    /// Makes the forced moves, and says whether a solution may be left.
    fn settle(&mut self) -> bool {
        while self.missing() > 0 && !self.is_dead() {
            let forced = self.required().find(|&line| self.counts[line] == 1);
            let members = forced.map_or(&[][..], |line| self.board.members(line));
            let Some(&square) = members.iter().find(|&&square| self.free.contains(square as usize))
            else {
                break;
            };
            self.place(square);
        }
        !self.is_dead()
    }
}

impl Position for Wide<'_> {
    type Choices = Choices;

    fn play(&mut self, Move(step): Move) -> bool {
        self.marks.push((self.queens.len(), self.removed.len()));
        match (step as usize).checked_sub(self.free.len()) {
            Some(line) => self.clear(line),
            None => self.place(step),
        }
        let alive = self.settle();
        if !alive {
            self.undo();
        }
        alive
    }

    fn undo(&mut self) {
        let Some((queens, removed)) = self.marks.pop() else { return };
        self.queens.truncate(queens);
        for square in self.removed.drain(removed..) {
            self.free.insert(square as usize);
            for (live, &line) in self.live.iter_mut().zip(&self.board.lines_of()[square as usize]) {
                *live += usize::from(self.counts[line as usize] == 0);
                self.counts[line as usize] += 1;
            }
        }
    }

    fn missing(&self) -> usize {
        self.add - self.queens.len()
    }

    fn choices(&mut self, salt: u32) -> Choices {
        let required = self.required();
        let may_stay_empty = required.is_empty();
        let candidates = if may_stay_empty { 0..self.counts.len() } else { required };
        let cost = |&line: &usize| {
            u64::from(self.counts[line].wrapping_sub(1)) * u64::from(self.prices[line])
        };
        let line = candidates.filter(|&line| self.counts[line] > 0).min_by_key(cost).unwrap_or(0);
        let first = (u64::from(salt) * self.board.members(line).len() as u64) >> 32;
        Choices { line, first: first as usize, tried: 0, may_stay_empty }
    }

    fn next(&self, choices: &mut Choices) -> Option<Move> {
        let members = self.board.members(choices.line);
        while choices.tried < members.len() {
            let at = choices.first + choices.tried;
            let square = members[at.checked_sub(members.len()).unwrap_or(at)];
            choices.tried += 1;
            if self.free.contains(square as usize) {
                return Some(Move(square));
            }
        }
        std::mem::take(&mut choices.may_stay_empty)
            .then_some(Move((self.free.len() + choices.line) as u32))
    }

    fn free_squares(&self) -> u64 {
        (self.free.len() - self.removed.len()) as u64
    }

    fn is_free(&self, square: u32) -> bool {
        self.free.contains(square as usize)
    }

    fn queens(&self, squares: &mut Vec<u32>) {
        squares.extend(&self.queens);
    }

    fn learn(&mut self) {
        self.failures.update(&mut self.prices);
    }

    fn pace(&self) -> u64 {
        16 + (1 << 15) / (self.counts.len() as u64 + 1)
    }

    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        work(self)
    }
}
