//! The cubes of a bare board that is to be dominated: one for each *frame*, up to symmetry.
//!
//! A frame says where the [box](Domination) stands, and what the *deficit* of each family of lines
//! is: how many fewer of its lines are occupied than there are queens. Within a frame, counting
//! shows that hardly any line can be wasted on the border of the box. A SAT solver cannot find such
//! counts by itself, so they are added as constraints.
//!
//! The split by boxes and the counts on their sides are from "Hint and Conquer" (TahaRostami/Gamma,
//! 2026). The deficits and the count on the whole border are from Jason Davies, "The queen
//! domination number γ(Q35) = 19" (2026).

use std::collections::BTreeMap;
use std::io;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::cnf::{Builder, Counter, Formula, Lit, Relation};
use super::encoder::Encoding;
use crate::board::{Shape, Square, Symmetry};
use crate::model::Domination;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Frame {
    /// The first and the last empty row.
    pub rows: [usize; 2],
    /// The first and the last empty column.
    #[serde(rename = "columns")]
    pub cols: [usize; 2],
    /// Those of the rows, the columns, the sums and the differences.
    pub deficits: [usize; 4],
}

/// Some sides of a box, over which the waste is counted.
#[derive(Clone, Copy)]
enum Sides {
    TopAndBottom,
    LeftAndRight,
    All,
}

impl Sides {
    const EACH: [Self; 3] = [Self::TopAndBottom, Self::LeftAndRight, Self::All];

    /// How many of their squares a diagonal usually meets at most.
    fn reach(self) -> isize {
        match self {
            Self::TopAndBottom | Self::LeftAndRight => 1,
            Self::All => 2,
        }
    }
}

impl Frame {
    /// The frames that counting does not rule out. Of those that are images of each other under
    /// `symmetries`, only the first is listed.
    pub fn list(board: Domination<'_>, symmetries: &[Symmetry]) -> impl Iterator<Item = Self> {
        // The count on the whole border keeps the sum of the deficits within the slack.
        let slack = usize::try_from(board.slack()).unwrap_or(0);
        let most = if board.is_independent { 0 } else { slack.min(board.queens.saturating_sub(1)) };
        let deficits = iproduct!(0..=most, 0..=most, 0..=most, 0..=most).map(<[usize; 4]>::from);

        // The box must have room for all the empty lines.
        let ends = move |side: usize, deficit: usize| {
            let empty = side - board.queens + deficit;
            (0..side).array_combinations().filter(move |[first, last]| last - first + 1 >= empty)
        };
        let Shape { height, width } = board.shape;
        let with_deficits = move |deficits: [usize; 4]| {
            let boxes = iproduct!(ends(height, deficits[0]), ends(width, deficits[1]));
            boxes.map(move |(rows, cols)| Self { rows, cols, deficits })
        };
        let is_first = move |frame: &Self| {
            symmetries.iter().all(|&own| *frame <= frame.image(own, board.shape))
        };
        deficits
            .filter(move |deficits| deficits.iter().sum::<usize>() <= slack)
            .flat_map(with_deficits)
            .filter(move |frame| {
                Sides::EACH.iter().all(|&sides| frame.allowance(sides, board) >= 0)
            })
            .filter(is_first)
    }

    fn image(self, symmetry: Symmetry, shape: Shape) -> Self {
        let corner = |end: usize| Square::new(self.rows[end], self.cols[end]);
        let [a, b] = [0, 1].map(|end| symmetry.square(corner(end), shape));
        let mut deficits = self.deficits;
        if symmetry.transposes {
            deficits.swap(0, 1);
        }
        if symmetry.flips_rows != symmetry.flips_cols {
            deficits.swap(2, 3);
        }
        let ends = |a: usize, b: usize| [a.min(b), a.max(b)];
        Self { rows: ends(a.row, b.row), cols: ends(a.col, b.col), deficits }
    }

    /// The most waste that `sides` can have.
    ///
    /// Each occupied diagonal has the usual reach, and each needy square uses up one of that. The
    /// rest is waste. Two opposite sides that are close together also have diagonals that meet
    /// both, and so reach one more: two for each square by which the sides are longer than the gap.
    fn allowance(self, sides: Sides, board: Domination<'_>) -> isize {
        let [rows, cols, sums, differences] =
            self.deficits.map(|own| (board.queens - own) as isize);
        let empty_rows = board.shape.height as isize - rows;
        let empty_cols = board.shape.width as isize - cols;
        let [height, width] =
            [self.rows, self.cols].map(|[first, last]| (last - first + 1) as isize);
        let (needy, extra) = match sides {
            Sides::TopAndBottom => (2 * empty_cols, 2 * (width - height + 1).max(0)),
            Sides::LeftAndRight => (2 * empty_rows, 2 * (height - width + 1).max(0)),
            Sides::All => (2 * empty_rows + 2 * empty_cols - 4, 0),
        };
        sides.reach() * (sums + differences) + extra - needy
    }

    /// What the box says of single lines: its sides are empty, and all beyond them are occupied.
    pub fn literals(self, encoding: &Encoding) -> Vec<Lit> {
        let mut literals = Vec::new();
        for (family, [first, last]) in [self.rows, self.cols].into_iter().enumerate() {
            for (number, line) in encoding.lines().family(family).enumerate() {
                if number <= first || number >= last {
                    literals.push(encoding.line(line) ^ (number == first || number == last));
                }
            }
        }
        literals
    }

    /// Adds the counts of this frame to the formula of `board`.
    pub fn add_counts(self, formula: &mut Encoding, board: Domination<'_>) -> io::Result<()> {
        let encoding = formula.clone();
        let mut sink = |clause: &[Lit]| {
            formula.add_clause(clause.iter().copied());
            Ok(())
        };
        let cnf = &mut Builder::new(&mut sink, encoding.size().variables as usize);
        if !board.is_independent {
            self.count_lines(cnf, &encoding, board.queens)?;
        }
        Sides::EACH.into_iter().try_for_each(|sides| {
            let waste = self.waste(cnf, &encoding, sides)?;
            let allowance = waste.len().min(self.allowance(sides, board) as usize);
            Counter::Totalizer.encode(cnf, Relation::AtMost.of(allowance), &waste)
        })
    }

    /// Each family has just so many occupied lines. Where that is one for each queen, none has two.
    fn count_lines(
        self,
        cnf: &mut Builder<'_>,
        encoding: &Encoding,
        queens: usize,
    ) -> io::Result<()> {
        let lines = encoding.lines();
        for (family, deficit) in self.deficits.into_iter().enumerate() {
            let occupied = lines.family(family).map(|line| encoding.line(line)).collect_vec();
            Counter::Totalizer.encode(cnf, Relation::Exactly.of(queens - deficit), &occupied)?;
            for line in lines.family(family).filter(|_| deficit == 0) {
                let squares =
                    lines.members(line).iter().map(|&at| Lit::from_index(at as usize, true));
                encoding.style.amo.encode(cnf, &squares.collect_vec())?;
            }
        }
        Ok(())
    }

    /// A literal for each unit of waste on `sides`. A square wastes all but one of its occupied
    /// lines, and an occupied diagonal wastes the part of its reach that misses the sides.
    fn waste(
        self,
        cnf: &mut Builder<'_>,
        encoding: &Encoding,
        sides: Sides,
    ) -> io::Result<Vec<Lit>> {
        let lines = encoding.lines();
        let diagonals = lines.family(2).start..lines.family(3).end;
        let mut meetings: BTreeMap<_, _> = diagonals.map(|line| (encoding.line(line), 0)).collect();
        let mut waste = Vec::new();
        for (row, col) in iproduct!(self.rows[0]..=self.rows[1], self.cols[0]..=self.cols[1]) {
            let is_side = [self.rows.contains(&row), self.cols.contains(&col), false, false];
            let is_counted = match sides {
                Sides::TopAndBottom => is_side[0],
                Sides::LeftAndRight => is_side[1],
                Sides::All => is_side[0] || is_side[1],
            };
            let Some(square) = encoding.literal(Square::new(row, col)).filter(|_| is_counted)
            else {
                continue;
            };
            let through =
                encoding.lines_through(square).zip(is_side).filter(|&(_, is_side)| !is_side);
            let through = through.map(|(line, _)| line).collect_vec();
            for line in &through {
                meetings.entry(*line).and_modify(|meetings| *meetings += 1);
            }
            for occupied in 2..=through.len() {
                let unit = cnf.fresh();
                for some in through.iter().map(|&line| !line).combinations(occupied) {
                    cnf.clause(&[some, vec![unit]].concat())?;
                }
                waste.push(unit);
            }
        }

        // The allowance has one more for a diagonal that reaches further, which is wasted if that
        // diagonal is empty.
        for (diagonal, meetings) in meetings {
            let missed = sides.reach() - meetings;
            waste.extend(std::iter::repeat_n(diagonal ^ (missed < 0), missed.unsigned_abs()));
        }
        Ok(waste)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::board::Problem;
    use crate::model::Model;
    use crate::runtime::Stop;
    use crate::sat::{AtMostOne, Backend, Cardinality, Varisat};

    /// Every set of so many squares that dominates the board, from the definition.
    fn brute_force(shape: Shape, queens: usize, may_attack: bool) -> Vec<Vec<Square>> {
        let squares = shape.squares().collect_vec();
        let sees = |a: Square, b: Square| a.lines().iter().any(|line| b.lines().contains(line));
        let bits = |queen: Square| {
            squares.iter().fold(0_u64, |bits, &at| bits << 1 | u64::from(sees(queen, at)))
        };
        let sets = squares.iter().map(|&queen| (queen, bits(queen))).combinations(queens);
        let covers = |set: &Vec<(Square, u64)>| {
            set.iter().fold(0, |all, own| all | own.1).count_ones() as usize == squares.len()
        };
        sets.filter(covers)
            .map(|set| set.iter().map(|own| own.0).collect_vec())
            .filter(|set| may_attack || set.iter().array_combinations().all(|[&a, &b]| !sees(a, b)))
            .collect()
    }

    fn frame_of(queens: &[Square], shape: Shape) -> Frame {
        let ends = |side: usize, of: fn(&Square) -> usize| {
            let empty = (0..side)
                .filter(|&line| queens.iter().all(|queen| of(queen) != line))
                .collect_vec();
            [empty[0], empty[empty.len() - 1]]
        };
        let deficit = |family: usize| {
            queens.len() - queens.iter().unique_by(|queen| queen.lines()[family]).count()
        };
        Frame {
            rows: ends(shape.height, |queen| queen.row),
            cols: ends(shape.width, |queen| queen.col),
            deficits: [0, 1, 2, 3].map(deficit),
        }
    }

    fn models(frame: Frame, board: Domination<'_>, whole: &Encoding) -> Vec<Vec<Square>> {
        let mut formula = whole.assuming(&frame.literals(whole));
        frame.add_counts(&mut formula, board).unwrap();
        let mut found = Vec::new();
        let keep = &mut |model: &_| {
            found.push(formula.decode(model));
            ControlFlow::Continue(())
        };
        Varisat::default().list(&formula, &Stop::default(), keep).unwrap();
        found.into_iter().sorted().collect()
    }

    #[test]
    fn each_dominating_set_is_in_one_cube_up_to_symmetry_and_meets_its_constraints() {
        let mut checked = 0;
        for (height, width, queens, may_attack) in iproduct!(4..=7, 4..=8, 2..=4, [false, true]) {
            let shape = Shape { height, width };
            let draft = Problem::rectangle(shape).dominate(true).may_attack(may_attack);
            let model = Model::new(draft.to_add(queens).build().unwrap());
            let Some(board) = model.as_domination() else { continue };
            let symmetries = board.symmetries().collect_vec();
            let frames = Frame::list(board, &symmetries).collect_vec();

            let all = brute_force(shape, queens, may_attack);
            for set in &all {
                let of_images =
                    symmetries.iter().map(|own| frame_of(&own.squares(set, shape), shape));
                assert_eq!(
                    of_images.unique().filter(|own| frames.contains(own)).count(),
                    1,
                    "{set:?}"
                );
            }
            checked += all.len();

            let whole = Encoding::new(model.problem(), AtMostOne::Auto, Cardinality::Auto).unwrap();
            for (frame, sets) in all.into_iter().into_group_map_by(|set| frame_of(set, shape)) {
                if frames.contains(&frame) {
                    assert_eq!(models(frame, board, &whole), sets, "{shape} {frame:?}");
                }
            }
        }
        assert!(checked > 1000);
    }
}
