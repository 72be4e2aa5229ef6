//! The rules as the solvers see them.
//!
//! A *group* is a set of squares that all attack each other, so it holds at most one queen. Groups
//! come in *families*, and each square is in exactly one group of each family. Under the standard
//! rule the families are the rows, the columns and the two kinds of diagonal. Two squares attack
//! each other just when they share a group.
//!
//! With stars, a row, a column or a region holds several queens, so it is no group. It is a
//! [quota](super::quota) instead, and the groups only keep queens from touching.

use fnv::FnvHashMap;
use itertools::Itertools;

use crate::board::{Board, Clique, Direction, Label, Problem, Rule, Square};

/// One family of cuts: the clique of each square that is in one.
pub(crate) type Cuts = FnvHashMap<Square, Clique>;

/// One way to divide a board into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// Whole lines.
    Lines(Direction),
    /// Diagonals that wrap round.
    Wrapped(Direction),
    /// The stretches of lines between walls.
    Stretches(Direction),
    /// A tiling by blocks of two by two, moved up and to the left by 0 or 1. Two squares touch just
    /// when one of the four tilings has them in one block.
    Blocks(usize, usize),
    /// Rows or columns, cut into pairs of neighbours. With stars, these take the place of whole
    /// lines for the engines that go line by line.
    Pairs(Direction),
    Regions,
    /// The [cuts](super::cuts) with this number. A square that is in none of them is a group by
    /// itself. Where queens may attack each other, two families with no cuts take the place of the
    /// rows and the columns.
    Cliques(usize),
}

/// The families of one problem.
#[derive(Debug)]
pub(crate) struct Families {
    /// Rows come first, then columns, then any regions, and then the others.
    pub list: Vec<Family>,
    /// How many of the first families are *spanning*: the rows, the columns and any regions. A
    /// family of these often has no more groups than there are queens, and then each of its groups
    /// needs one.
    pub spanning: usize,
    /// With stars, the rows, the columns and any regions. Otherwise it is empty.
    pub quotas: Vec<Family>,
    pub board: Board,
    /// For each direction, every wall with the number of its line, sorted.
    walls: [Vec<(isize, Square)>; 4],
    cuts: Vec<Cuts>,
}

impl Families {
    /// The groups that hold one queen at most.
    pub fn of(problem: &Problem) -> Self {
        let attacks = Self::of_attacks(problem);
        if problem.may_attack() {
            Self { list: vec![Family::Cliques(0); 2], ..attacks }
        } else {
            attacks
        }
    }

    /// The groups whose squares attack each other, whether or not the queens may do so.
    pub fn of_attacks(problem: &Problem) -> Self {
        let board = problem.board().clone();
        let rule = problem.rule();
        let diagonals = [Direction::Sum, Direction::Difference];
        let mut list = match rule {
            Rule::Queen => Direction::ALL.map(Family::Lines).to_vec(),
            Rule::Walls => Direction::ALL.map(Family::Stretches).to_vec(),
            Rule::Torus => {
                [Direction::STRAIGHT.map(Family::Lines), diagonals.map(Family::Wrapped)].concat()
            }
            Rule::Touch => {
                let tilings =
                    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, left)| Family::Blocks(up, left));
                [&Direction::STRAIGHT.map(Family::Lines)[..], &tilings].concat()
            }
        };
        let mut spanning = if board.regions.is_empty() { 2 } else { 3 };
        let mut quotas = Vec::new();
        list.splice(2..2, (spanning == 3).then_some(Family::Regions));
        if board.has_stars() {
            quotas = list.splice(..spanning, Direction::STRAIGHT.map(Family::Pairs)).collect();
            spanning = 2;
        }
        let walls = Direction::ALL.map(|direction| {
            let walls = board.walls(problem.blocked()).iter();
            walls.map(|&wall| (line_number(direction, wall), wall)).sorted_unstable().collect()
        });
        Self { list, spanning, quotas, board, walls, cuts: Vec::new() }
    }

    pub fn with_cuts(mut self, cuts: Vec<Cuts>) -> Self {
        self.list.extend((0..cuts.len()).map(Family::Cliques));
        Self { cuts, ..self }
    }

    fn clique(&self, number: usize, square: Square) -> Clique {
        let cut = self.cuts.get(number).and_then(|cuts| cuts.get(&square));
        cut.copied().unwrap_or(Clique::new(&[square]))
    }

    /// Every family, with the number of queens that each of its parts holds: the groups, and then
    /// the quotas.
    pub fn with_limits(&self) -> impl Iterator<Item = (Family, usize)> {
        let quotas = self.quotas.iter().map(|&family| (family, self.board.stars()));
        self.list.iter().map(|&family| (family, 1)).chain(quotas)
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
                // The key grows by one with each line, and with each wall that comes before the
                // square.
                let line = line_number(direction, square);
                line + self.walls[direction as usize].partition_point(|&wall| wall < (line, square))
                    as isize
            }
            Family::Blocks(up, left) => {
                ((square.row + up) / 2 * (shape.width / 2 + 1) + (square.col + left) / 2) as isize
            }
            Family::Pairs(direction) => {
                let Square { row, col } = pair_start(direction, square);
                (row * shape.width + col) as isize
            }
            Family::Regions => self.board.regions[square.row][square.col] as isize,
            Family::Cliques(number) => {
                let Square { row, col } =
                    self.clique(number, square).squares().next().unwrap_or(square);
                (row * shape.width + col) as isize
            }
        }
    }

    /// The [key](Self::key) of each of `squares`. The commonest families get a loop of their own,
    /// with no match inside it.
    pub fn list_keys(&self, family: Family, squares: &[Square], keys: &mut [isize]) {
        let pairs = keys.iter_mut().zip(squares);
        match family {
            Family::Lines(direction) => {
                pairs.for_each(|(key, &square)| *key = line_number(direction, square));
            }
            Family::Blocks(up, left) => {
                pairs.for_each(|(key, &square)| *key = self.key(Family::Blocks(up, left), square));
            }
            _ => pairs.for_each(|(key, &square)| *key = self.key(family, square)),
        }
    }

    /// The name of the group of `square`.
    pub fn label(&self, family: Family, square @ Square { row, col }: Square) -> Label {
        match family {
            Family::Lines(direction) => Label::Line(square.line(direction)),
            Family::Wrapped(along) => Label::Wrapped { along, row, col },
            Family::Stretches(along) => Label::Stretch { along, row, col },
            Family::Blocks(up, left) => {
                // A block that the top or left edge cuts off is named by a whole block that holds
                // it.
                let start = |i: usize, shift: usize| ((i + shift) / 2 * 2).saturating_sub(shift);
                Label::Block { row: start(row, up), col: start(col, left) }
            }
            Family::Pairs(along) => {
                let Square { row, col } = pair_start(along, square);
                Label::Pair { along, row, col }
            }
            Family::Regions => Label::Region(self.board.regions[row][col]),
            Family::Cliques(number) => Label::Clique(self.clique(number, square)),
        }
    }
}

impl Family {
    /// What its groups are called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines(Direction::Row) => "rows",
            Self::Lines(Direction::Column) => "columns",
            Self::Lines(_) | Self::Wrapped(_) => "diagonals",
            Self::Stretches(Direction::Row) => "stretches of rows",
            Self::Stretches(Direction::Column) => "stretches of columns",
            Self::Stretches(_) => "stretches of diagonals",
            Self::Blocks(..) => "blocks",
            Self::Pairs(Direction::Row) => "pairs in rows",
            Self::Pairs(_) => "pairs in columns",
            Self::Regions => "regions",
            Self::Cliques(_) => "squares",
        }
    }
}

/// The first square of the pair that holds a square.
fn pair_start(along: Direction, Square { row, col }: Square) -> Square {
    if along == Direction::Row { Square::new(row, col & !1) } else { Square::new(row & !1, col) }
}

#[inline]
fn line_number(direction: Direction, square: Square) -> isize {
    let row = square.row as isize;
    let col = square.col as isize;
    [row, col, row + col, row - col][direction as usize]
}
