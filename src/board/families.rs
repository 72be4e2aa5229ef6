//! The rules as the engines see them: families of groups that hold at most one queen. Each square is
//! in one group of each family.

use itertools::Itertools;

use super::{Board, Direction, Problem, Rule, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Lines(Direction),
    /// Diagonals that wrap round.
    Wrapped(Direction),
    /// The stretches of lines between walls.
    Stretches(Direction),
    /// A tiling by blocks of two by two, moved up and to the left by 0 or 1. Two squares touch just
    /// when one of the four tilings has them in one block.
    Blocks(usize, usize),
    Regions,
}

#[derive(Debug)]
pub(crate) struct Families {
    /// The spanning ones come first: those that have a queen in every group when the board is full.
    pub list: Vec<Family>,
    pub spanning: usize,
    pub board: Board,
    /// For each direction, the walls by their lines.
    walls: [Vec<(isize, Square)>; 4],
}

impl Families {
    pub fn of(problem: &Problem) -> Self {
        let (board, rule) = (problem.board().clone(), problem.rule());
        let [rows, columns, sums, differences] = Direction::ALL;
        let mut list = match rule {
            Rule::Queen => Direction::ALL.map(Family::Lines).to_vec(),
            Rule::Walls => Direction::ALL.map(Family::Stretches).to_vec(),
            Rule::Torus => vec![
                Family::Lines(rows),
                Family::Lines(columns),
                Family::Wrapped(sums),
                Family::Wrapped(differences),
            ],
            Rule::Touch => {
                let tilings =
                    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, left)| Family::Blocks(up, left));
                [&Direction::STRAIGHT.map(Family::Lines)[..], &tilings].concat()
            }
        };
        let spanning = if board.regions.is_empty() { 2 } else { 3 };
        list.splice(2..2, (spanning == 3).then_some(Family::Regions));
        let walls = Direction::ALL.map(|direction| {
            let walls = if rule == Rule::Walls {
                board.walls.as_deref().unwrap_or(problem.blocked())
            } else {
                &[]
            };
            walls.iter().map(|&wall| (line_number(direction, wall), wall)).sorted().collect()
        });
        Self { list, spanning, board, walls }
    }

    /// A number for the group of `square`, which no other group of the family has.
    #[inline(always)]
    pub fn key(&self, family: Family, square: Square) -> isize {
        let shape = self.board.shape;
        match family {
            Family::Lines(direction) => line_number(direction, square),
            Family::Wrapped(direction) => {
                line_number(direction, square).rem_euclid(shape.height as isize)
            }
            Family::Stretches(direction) => {
                let line = line_number(direction, square);
                line + self.walls[direction as usize].partition_point(|&wall| wall < (line, square))
                    as isize
            }
            Family::Blocks(up, left) => {
                ((square.row + up) / 2 * (shape.width / 2 + 1) + (square.col + left) / 2) as isize
            }
            Family::Regions => self.board.regions[square.row][square.col] as isize,
        }
    }

    /// The group of `square`, in words.
    pub fn describe(&self, family: Family, square: Square) -> String {
        match family {
            Family::Lines(direction) => square.lines()[direction as usize].to_string(),
            Family::Wrapped(direction) => {
                format!("{} with its wrap", square.lines()[direction as usize])
            }
            Family::Stretches(direction) => {
                format!("the stretch of {} through {square}", square.lines()[direction as usize])
            }
            Family::Blocks(up, left) => {
                let start = |i: usize, shift: usize| ((i + shift) / 2 * 2).saturating_sub(shift);
                format!("the block at {},{}", start(square.row, up), start(square.col, left))
            }
            Family::Regions => format!("region {}", self.board.regions[square.row][square.col]),
        }
    }
}

impl Family {
    /// Its groups, in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines(Direction::Row) => "rows",
            Self::Lines(Direction::Column) => "columns",
            Self::Lines(_) | Self::Wrapped(_) => "diagonals",
            Self::Stretches(Direction::Row) => "stretches of rows",
            Self::Stretches(Direction::Column) => "stretches of columns",
            Self::Stretches(_) => "stretches of diagonals",
            Self::Blocks(..) => "blocks",
            Self::Regions => "regions",
        }
    }
}

#[inline]
fn line_number(direction: Direction, square: Square) -> isize {
    let (row, col) = (square.row as isize, square.col as isize);
    [row, col, row + col, row - col][direction as usize]
}
