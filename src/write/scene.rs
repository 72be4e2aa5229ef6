//! The views that the output formats share, so that they all show the same facts. A [`SolveView`]
//! is what is said about an answer, and a [`Scene`] is what is drawn of its board.

use itertools::Itertools;

use crate::board::{Board, Fault, Line, Numbering, Placement, Problem, Shape, Square};
use crate::result::{
    Explanation, Grading, Judgement, Maximum, Method, Minimum, Outcome, Report, Verdict,
};
use crate::text::counted;

/// What the writers need from a report on solving or on maximizing.
pub(crate) struct SolveView<'a> {
    pub problem: &'a Problem,
    pub status: &'static str,
    pub placement: Option<&'a Placement>,
    /// When maximizing, the proven upper bound on the number of queens to add.
    pub at_most: Option<usize>,
    /// When minimizing, the proven lower bound.
    pub at_least: Option<usize>,
    /// Whether maximizing or minimizing found no placement at all. "Impossible" is then about every
    /// number of queens, and not just the problem's `add`.
    pub is_for_any_number: bool,
    pub engine: String,
    /// The external solver on whose word the answer rests, if there is one.
    pub solver: Option<&'a str>,
    pub explanation: Option<&'a Explanation>,
    pub grading: Option<Grading>,
}

impl<'a> SolveView<'a> {
    /// The view of a report that has no placement.
    fn new<T>(problem: &'a Problem, report: &'a Report<T>, status: &'static str) -> Self {
        let unnamed = (report.method == Method::External).then_some("the external solver");
        let engine = report.engine();
        let solver = report.solver.as_deref().or(unnamed);
        let explanation = report.explanation.as_ref();
        Self {
            problem,
            status,
            placement: None,
            at_most: None,
            at_least: None,
            is_for_any_number: false,
            engine,
            solver,
            explanation,
            grading: None,
        }
    }

    pub fn of_outcome<T>(
        problem: &'a Problem,
        report: &'a Report<T>,
        outcome: &'a Outcome,
    ) -> Self {
        Self { placement: outcome.placement(), ..Self::new(problem, report, outcome.status()) }
    }

    pub fn of_maximum<T>(
        problem: &'a Problem,
        report: &'a Report<T>,
        verdict: &'a Verdict<Maximum>,
    ) -> Self {
        let Verdict::Solved(best) = verdict else {
            return Self::of_no_extreme(problem, report, verdict);
        };
        let view = Self::of_best(problem, report, &best.placement, best.is_proven());
        Self { at_most: Some(best.at_most), ..view }
    }

    pub fn of_minimum<T>(
        problem: &'a Problem,
        report: &'a Report<T>,
        verdict: &'a Verdict<Minimum>,
    ) -> Self {
        let Verdict::Solved(best) = verdict else {
            return Self::of_no_extreme(problem, report, verdict);
        };
        let view = Self::of_best(problem, report, &best.placement, best.is_proven());
        Self { at_least: Some(best.at_least), ..view }
    }

    /// A placement that is not proven to be the best leaves the question open, so its status is
    /// unknown.
    fn of_best<T>(
        problem: &'a Problem,
        report: &'a Report<T>,
        best: &'a Placement,
        is_proven: bool,
    ) -> Self {
        let status = if is_proven { "solved" } else { "unknown" };
        Self { placement: Some(best), ..Self::new(problem, report, status) }
    }

    fn of_no_extreme<T, U>(
        problem: &'a Problem,
        report: &'a Report<T>,
        verdict: &Verdict<U>,
    ) -> Self {
        match verdict {
            Verdict::Impossible => {
                Self { is_for_any_number: true, ..Self::new(problem, report, "impossible") }
            }
            Verdict::Solved(_) | Verdict::Unknown => Self::new(problem, report, "unknown"),
        }
    }

    /// Why the problem is impossible, or why no more queens fit, where one sentence gives the
    /// reason and no certificate does.
    pub fn obstacle(&self) -> Option<String> {
        let problem = self.problem;
        let board = self.problem.board();
        if let Some(at_most) = self.at_most {
            let theorem = problem.adding(at_most + 1).torus_obstacle();
            return theorem.filter(|_| self.solver.is_none()).map(str::to_owned);
        }
        if self.status != "impossible" {
            return None;
        }
        if self.is_for_any_number {
            let reason = match board.dominates() {
                true => "no number of them will do",
                false => "no number of queens meets the side constraints",
            };
            return Some(reason.to_owned());
        }

        let regions = board.regions.iter().flatten().unique().count();
        let lacks_regions = (1..problem.total()).contains(&(regions * board.stars()));
        if lacks_regions && regions < board.shape.shorter() {
            return Some(format!("it has only {}", counted(regions, "region")));
        }
        if board.may_attack() {
            return None;
        }

        let lacks_certificate = self.explanation.is_some_and(|why| why.certificate.is_none());
        let reason = match (problem.is_overfull() && lacks_certificate, board.has_stars()) {
            (true, true) => "they are more than the rows or the columns still take",
            (true, false) => "they outnumber the rows or the columns that have no queen",
            (false, _) => problem.torus_obstacle()?,
        };
        Some(reason.to_owned())
    }

    /// When maximizing or minimizing, whether the placement meets the bound. Otherwise it is
    /// `None`.
    pub fn proven(&self) -> Option<bool> {
        Some(self.at_most.or(self.at_least)? == self.placement?.squares().len())
    }
}

/// A board to draw. Everything is on the board, but the queens may attack each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub board: &'a Board,
    pub fixed: &'a [Square],
    pub added: &'a [Square],
    pub blocked: &'a [Square],
    pub excluded: &'a [Line],
    /// How many queens to add. It is set only when writing a problem that does not ask to fill the
    /// board.
    pub add: Option<usize>,
    pub highlight: Highlight<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Highlight<'a> {
    Nothing,
    /// Two queens that clash. A single queen that is on a square where it may not be is given
    /// twice.
    Fault(Square, Square),
    /// The stars of a row, a column or a region that has too many.
    Crowd(&'a [Square]),
    /// The part of the problem that is impossible by itself.
    Core(&'a Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Free,
    Fixed,
    Added,
    Blocked,
    /// A square on an excluded diagonal. The flags say which of its two diagonals are excluded.
    Excluded {
        sum: bool,
        difference: bool,
    },
}

impl Cell {
    pub fn is_queen(self) -> bool {
        matches!(self, Self::Fixed | Self::Added)
    }
}

impl<'a> Scene<'a> {
    pub fn new(problem: &'a Problem, added: &'a [Square]) -> Self {
        Self {
            board: problem.board(),
            fixed: problem.queens(),
            added,
            blocked: problem.blocked(),
            excluded: problem.excluded(),
            add: None,
            highlight: Highlight::Nothing,
        }
    }

    pub fn of_answer(answer: &SolveView<'a>) -> Self {
        let highlight =
            answer.explanation.map_or(Highlight::Nothing, |why| Highlight::Core(&why.core));
        let added = answer.placement.map_or(&[][..], Placement::squares);
        Self { highlight, ..Self::new(answer.problem, added) }
    }

    /// The board of a verdict, with its fault highlighted. `added` must be the judged answer's
    /// queens, without any that are off the board.
    pub fn of_judgement(
        Judgement { board, fault, .. }: &'a Judgement,
        added: &'a [Square],
    ) -> Self {
        let highlight = match *fault {
            Some(ref fault) if let Some([first, second]) = fault.clash() => {
                Highlight::Fault(first, second)
            }
            Some(
                Fault::Blocked { queen }
                | Fault::Excluded { queen, .. }
                | Fault::Repeated { queen },
            ) => Highlight::Fault(queen, queen),
            Some(Fault::Stars { ref queens, .. }) => Highlight::Crowd(queens),
            _ => Highlight::Nothing,
        };
        Self {
            board: &board.board,
            fixed: &board.queens,
            added,
            blocked: &board.blocked,
            excluded: &board.excluded,
            add: None,
            highlight,
        }
    }

    pub fn shape(&self) -> Shape {
        self.board.shape
    }

    /// Numbers the regions in the order that they first appear, row by row. Their colours go by
    /// these numbers.
    pub fn regions(&self) -> Numbering<char> {
        self.board.regions.iter().flatten().copied().collect()
    }

    pub fn highlighted_squares(&self) -> Vec<Square> {
        match self.highlight {
            Highlight::Nothing => Vec::new(),
            Highlight::Crowd(stars) => stars.to_vec(),
            Highlight::Fault(first, second) => vec![first, second],
            Highlight::Core(core) => [core.queens(), core.blocked()].concat(),
        }
    }

    pub fn highlights(&self, line: Line) -> bool {
        matches!(self.highlight, Highlight::Core(core) if core.excluded().binary_search(&line).is_ok())
    }

    /// The two points where a diagonal meets the edge of the board, as `[x1, y1, x2, y2]`. They are
    /// measured in squares from the top left corner.
    pub fn ends(&self, line: Line) -> [f64; 4] {
        let first = line.squares(self.shape()).next();
        let last = line.squares(self.shape()).next_back();
        let [first, last] =
            [first, last].map(|end| end.map_or([0.0; 2], |end| [end.col as f64, end.row as f64]));
        if let Line::Sum(_) = line {
            [last[0], last[1] + 1.0, first[0] + 1.0, first[1]]
        } else {
            [first[0], first[1], last[0] + 1.0, last[1] + 1.0]
        }
    }

    /// What is on each square of a row. It uses binary search, so the scene's lists must be sorted.
    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = vec![Cell::Free; self.shape().width];
        if !self.excluded.is_empty() {
            for (col, cell) in cells.iter_mut().enumerate() {
                let lines = Square::new(row, col).lines();
                let [_, _, sum, difference] =
                    lines.map(|line| self.excluded.binary_search(&line).is_ok());
                if sum || difference {
                    *cell = Cell::Excluded { sum, difference };
                }
            }
        }
        for (squares, cell) in
            [(self.blocked, Cell::Blocked), (self.fixed, Cell::Fixed), (self.added, Cell::Added)]
        {
            let from_row = &squares[squares.partition_point(|square| square.row < row)..];
            let in_row = from_row.iter().take_while(|square| square.row == row);
            in_row.for_each(|square| cells[square.col] = cell);
        }
        cells
    }
}
