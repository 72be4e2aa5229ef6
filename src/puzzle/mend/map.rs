//! The regions of a puzzle while it is mended, and the ways to move a square to another region.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

use itertools::Itertools;

use crate::board::{Problem, Shape, Square};
use crate::result::Move;

#[derive(Clone)]
pub struct Map {
    pub shape: Shape,
    /// For each row, the region of each square.
    pub regions: Vec<Vec<char>>,
    /// The moves that have led here. No square moves twice.
    pub moves: Vec<Move>,
}

impl Map {
    pub fn of(problem: &Problem) -> Self {
        Self {
            shape: problem.shape(),
            regions: problem.board().regions.to_vec(),
            moves: Vec::new(),
        }
    }

    /// `problem` with these regions. `None` if its fixed queens do not suit them.
    pub fn applied_to(&self, problem: &Problem) -> Option<Problem> {
        let mut draft = problem.to_builder();
        draft.board.regions = self.regions.clone().into();
        draft.board.marks = Default::default();
        draft.build().ok()
    }

    fn region(&self, square: Square) -> char {
        self.regions[square.row][square.col]
    }

    /// The logarithm of the product of the regions' sizes. The number of solutions tends to rise
    /// and fall with that product.
    pub fn freedom(&self) -> i64 {
        let sizes = self.regions.iter().flatten().counts().into_values();
        sizes.map(|size| (1e6 * (size as f64).ln()) as i64).sum()
    }

    fn neighbours(&self, Square { row, col }: Square) -> impl Iterator<Item = Square> {
        let around = [
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
            (row + 1, col),
        ];
        around.into_iter().map(Square::from).filter(|square| square.is_on_board(self.shape))
    }

    /// The piece of a region that `start` is in, nearest square first, each with the square before
    /// it on a shortest way from `start`.
    fn piece(&self, start: Square) -> (Vec<Square>, HashMap<Square, Square>) {
        let mut order = Vec::new();
        let mut before = HashMap::from([(start, start)]);
        let mut waiting = VecDeque::from([start]);
        while let Some(square) = waiting.pop_front() {
            order.push(square);
            for next in
                self.neighbours(square).filter(|&next| self.region(next) == self.region(start))
            {
                if let Entry::Vacant(entry) = before.entry(next) {
                    entry.insert(square);
                    waiting.push_back(next);
                }
            }
        }
        (order, before)
    }

    /// The maps in which `square` has gone to one of the nearest other regions. The squares on the
    /// way to that region go with it, and so does any part of its own that they would cut off.
    pub fn ways_to_move(&self, square: Square) -> Vec<Self> {
        let from = self.region(square);
        let (piece, before) = self.piece(square);
        let way_from = |end: Square| {
            let back = |&at: &Square| (at != square).then(|| before[&at]);
            std::iter::successors(Some(end), back).collect_vec()
        };
        let borders =
            piece.iter().flat_map(|&end| self.neighbours(end).map(move |next| (end, next)));
        let ways = borders.filter(|&(_, next)| self.region(next) != from);
        let ways = ways.map(|(end, next)| (way_from(end), self.region(next)));
        let nearest = ways.chunk_by(|(way, _)| way.len());
        let nearest = nearest.into_iter().take(1).flat_map(|(_, ways)| ways).unique();
        nearest.filter_map(|(way, to)| self.after(&way, to)).collect()
    }

    /// `None` if a square would move twice, or its region would be left with none.
    fn after(&self, way: &[Square], to: char) -> Option<Self> {
        let from = self.region(way[0]);
        let mut next = self.clone();
        next.transfer(way, to);

        let mut pieces: Vec<Vec<Square>> = Vec::new();
        for beside in way.iter().flat_map(|&square| self.neighbours(square)) {
            if next.region(beside) == from && !pieces.iter().any(|piece| piece.contains(&beside)) {
                pieces.push(next.piece(beside).0);
            }
        }
        pieces.sort_by_key(Vec::len);
        pieces.pop();
        next.transfer(&pieces.concat(), to);

        let is_left = next.regions.iter().flatten().contains(&from);
        (is_left && next.moves.iter().map(|own| own.square).all_unique()).then_some(next)
    }

    fn transfer(&mut self, squares: &[Square], to: char) {
        for &square in squares {
            self.moves.push(Move { square, from: self.region(square), to });
            self.regions[square.row][square.col] = to;
        }
    }
}
