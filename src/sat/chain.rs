//! The counters of Star Battle.
//!
//! A plain counter for each row, column and region would be exact. But a solver then has to find
//! out by search what every player knows: that a block of two by two squares holds one star at
//! most. So each counter runs over a *chain* of *cells*, which are sets of squares that hold one
//! star at most.
//!
//! | Chain | Its cells | Neighbouring cells |
//! |---|---|---|
//! | A region | Blocks of two by two that cover it | May both have a star |
//! | A row or a column | Its squares | Touch |
//! | A *band* of two neighbouring rows or columns | The two squares at each position | Touch |
//!
//! The bands are redundant, but without them a solver would have to learn again and again that two
//! rows need twice the length of one.

use std::io;

use itertools::Itertools;

use super::cnf::{Builder, Counter, Demand, Lit, Relation, Size};
use crate::board::Label;
use crate::model::{Band, Constraints, Quota};

/// Between `min` and `max` of some cells hold a star.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    /// The one or two quotas that it counts.
    labels: Vec<Label>,
    /// The numbers of the free squares in each cell. A cell of a line may have none.
    cells: Vec<Vec<u32>>,
    /// 1 if neighbouring cells touch, and otherwise 0.
    gap: usize,
    min: usize,
    max: usize,
}

impl Chain {
    /// The chains that say all the quotas. The regions come first, as varisat decides on early
    /// variables first.
    pub fn list(constraints: &Constraints) -> Vec<Self> {
        let single = |(number, quota): (usize, &Quota)| match quota.label {
            Label::Line(line) => Self::new(
                constraints,
                &[number],
                constraints.by_position(&[number], line.direction()),
                1,
            ),
            _ => Self::new(constraints, &[number], constraints.groups().cliques(&quota.squares), 0),
        };
        let bands = constraints
            .bands()
            .map(|Band { lines, cells }| Self::new(constraints, &lines, cells, 1));
        let chains = constraints.quotas().map(single).chain(bands.filter(|band| band.min > 0));
        chains.sorted_by_key(|chain| chain.gap).collect()
    }

    /// The chain that counts the `quotas` with these numbers together.
    fn new(constraints: &Constraints, quotas: &[usize], cells: Vec<Vec<u32>>, gap: usize) -> Self {
        let bounds = || quotas.iter().map(|&number| constraints.get(number));
        Self {
            labels: quotas.iter().map(|&number| constraints.label(number)).collect(),
            cells,
            gap,
            min: bounds().map(|quota| quota.min as usize).sum(),
            max: bounds().map(|quota| quota.max as usize).sum(),
        }
    }

    /// What its counters say. A bound that rules nothing out is left out.
    fn demands(&self) -> Vec<Demand> {
        let demand = |relation: Relation, k: usize| Demand { relation, k, gap: self.gap };
        if self.min == self.max {
            return vec![demand(Relation::Exactly, self.min)];
        }
        let may_exceed = demand(Relation::AtLeast, self.max + 1).span() <= self.cells.len();
        let upper = may_exceed.then_some(demand(Relation::AtMost, self.max));
        let lower = (self.min > 0).then_some(demand(Relation::AtLeast, self.min));
        upper.into_iter().chain(lower).collect()
    }

    pub fn size(&self, counter: Counter) -> Size {
        let cells = self.cells.iter().filter(|cell| cell.len() != 1);
        let counters =
            self.demands().into_iter().map(|demand| counter.size(demand, self.cells.len()));
        cells.map(|cell| Size::new(1, cell.len() as u64 + 1)).chain(counters).sum()
    }

    pub fn encode(&self, cnf: &mut Builder<'_>, counter: Counter) -> io::Result<()> {
        let literal = |&square: &u32| Lit::from_index(square as usize, true);
        let occupied = self.cells.iter().map(|cell| match &cell[..] {
            [only] => Ok(literal(only)),
            squares => cnf.any_of(&squares.iter().map(literal).collect_vec()),
        });
        let occupied: Vec<Lit> = occupied.collect::<io::Result<_>>()?;
        self.demands().into_iter().try_for_each(|demand| counter.encode(cnf, demand, &occupied))
    }

    /// What it says, and what its own variables mean.
    pub fn describe(&self) -> [String; 2] {
        let bounds = match self.demands().iter().join(" and ") {
            none if none.is_empty() => "any".to_owned(),
            bounds => bounds,
        };
        let cells = match (self.gap, self.labels.len()) {
            (0, _) => "blocks that cover",
            (_, 1) => "squares of",
            _ => "positions along",
        };
        let length = self.cells.len();
        let labels = self.labels.iter().format(" and ");
        let apart = if self.gap > 0 { ", given that no two neighbours do" } else { "" };
        [
            format!("{bounds} of the {length} {cells} {labels} have a star{apart}"),
            "one for each of those that is not a single free square, which is true if it has a star, and then \
             the counter's own"
                .to_owned(),
        ]
    }
}
