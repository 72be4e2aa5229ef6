//! A formula in words, for people: the comments of `--annotate`, and the clauses with named
//! variables.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::cnf::{Builder, Formula, Lit, Size};
use super::encoder::{Encoding, Inputs, Part, Style};
use crate::runtime::Stop;

impl Encoding {
    /// The flags with which `encode` writes this formula.
    pub(crate) fn flags(&self) -> Vec<String> {
        let Style { amo, cardinality, counter, symmetries, seed, .. } = &self.style;
        let broken = if symmetries.is_empty() { "" } else { " --break-symmetry" };
        let flags = format!(
            "--amo={amo:?} --cardinality={cardinality:?} --counter={counter:?} --seed={seed}{broken}"
        );
        flags.split(' ').map(str::to_lowercase).collect()
    }

    /// What a part says, and what its own variables mean.
    fn describe(&self, part: Part<'_>) -> [String; 2] {
        let label = |number: usize| self.constraints.label(number);
        match part {
            Part::AtMostOne(number) => [
                format!("at most one queen in {}", label(number)),
                self.style.amo.meaning(self.length(Inputs::Squares(number))).to_owned(),
            ],
            Part::AtLeastOne(number) => {
                [format!("at least one queen in {}", label(number)), String::new()]
            }
            Part::Occupied(group) => {
                [format!("whether {} has a queen", label(group)), "true if it does".to_owned()]
            }
            Part::Line(line) => [
                format!("whether {} has a queen", self.lines().label(line)),
                "true if it does".to_owned(),
            ],
            Part::Covered(need) => {
                let square = self.constraints.cover().map(|cover| cover.needs[need].0);
                [format!("a line through {} has a queen", square.iter().join("")), String::new()]
            }
            Part::Chain(chain) => chain.describe(),
            Part::Counter(inputs, demand) => {
                let what = match inputs {
                    Inputs::Squares(number) => format!("free squares of {}", label(number)),
                    Inputs::Groups(family) | Inputs::Lines(family) => {
                        self.lines().family_name(family).to_owned()
                    }
                };
                let length = self.length(inputs);
                [
                    format!("{demand} of the {length} {what} have a queen"),
                    self.style.counter.meaning(length, demand.k),
                ]
            }
            Part::Leader(symmetry) => [
                format!(
                    "in reading order, the queens come no later than their image in {symmetry}"
                ),
                "the i-th is true if the board and its image agree on the first i squares compared"
                    .to_owned(),
            ],
        }
    }

    /// Each part that has clauses, with the size of the formula before it and after it.
    fn placed_parts(&self) -> impl Iterator<Item = (Part<'_>, Size, Size)> {
        let mut after = Size::new(self.shown() as u64, 0);
        self.parts().filter_map(move |part| {
            let before = after;
            after = before + self.size_of(part);
            (after.clauses > before.clauses).then_some((part, before, after))
        })
    }

    /// A comment on each part of the formula, with the number of clauses that come before it.
    pub(crate) fn notes(&self) -> impl Iterator<Item = (u64, String)> {
        self.placed_parts().map(|(part, before, after)| {
            let [purpose, meaning] = self.describe(part);
            let first = before.variables + 1;
            let last = after.variables;
            let note = match last - before.variables {
                0 => purpose,
                1 => format!("{purpose}; variable {last}: {meaning}"),
                _ => format!("{purpose}; variables {first} to {last}: {meaning}"),
            };
            (before.clauses, note)
        })
    }

    /// For each heading of [`Self::write_text`], the squares of the one line or other set that its
    /// part is about. There are none if it is about the whole board, as a counter of rows is.
    #[cfg(feature = "web")]
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Vec<crate::board::Square>> {
        self.placed_parts().map(|(part, ..)| match part {
            Part::AtMostOne(number) | Part::AtLeastOne(number) | Part::Occupied(number) => {
                let squares = self.constraints.get(number).squares.iter();
                squares.map(|&square| self.squares()[square as usize]).collect()
            }
            _ => Vec::new(),
        })
    }

    /// Writes the clauses with a name for each variable, under a heading for each part. They are
    /// the clauses of the DIMACS dump, in the same order.
    ///
    /// A square is `q(0,1)`, an occupied group `has(row 0)`, and a register `s(2,1)`, or `s2(2,1)`
    /// in the second counter. Any other variable is `v` and its number in DIMACS.
    pub(crate) fn write_text(&self, out: &mut impl Write, stop: &Stop) -> io::Result<()> {
        let Size { variables, clauses } = self.size();
        writeln!(out, "# {variables} variables and {clauses} clauses, each of which must be true")?;
        writeln!(out, "# q(r,c) is true if a queen is added in row r and column c")?;
        let mut occupied = HashMap::new();
        let mut counters = 0;
        for (part, before, after) in self.placed_parts() {
            let own = before.variables as usize..after.variables as usize;
            match part {
                Part::Occupied(group) | Part::Line(group) => _ = occupied.insert(own.start, group),
                Part::Counter(..) if !own.is_empty() => counters += 1,
                _ => {}
            }
            let counter = if counters > 1 { format!("s{counters}") } else { "s".to_owned() };
            let name = |variable: usize| match (self.squares().get(variable), part) {
                (Some(square), _) => format!("q({square})"),
                _ if let Some(&group) = occupied.get(&variable) => {
                    format!("has({})", self.lines().label(group))
                }
                (_, Part::Counter(inputs, demand))
                    if let Some((i, j)) = self.style.counter.register(
                        self.length(inputs),
                        demand.k,
                        variable - own.start,
                    ) =>
                {
                    format!("{counter}({i},{j})")
                }
                _ => format!("v{}", variable + 1),
            };
            let [purpose, meaning] = self.describe(part);
            writeln!(out, "\n# {purpose}")?;
            match own.len() {
                0 => {}
                1 => writeln!(out, "# {}: {meaning}", name(own.start))?,
                _ => writeln!(out, "# {} to {}: {meaning}", name(own.start), name(own.end - 1))?,
            }
            let word = |literal: &Lit| {
                format!(
                    "{}{}",
                    if literal.is_positive() { "" } else { "not " },
                    name(literal.index())
                )
            };
            let mut sink = |clause: &[Lit]| match clause {
                _ if let Err(stopped) = stop.check() => Err(stopped.into()),
                [] => writeln!(out, "false"),
                _ => writeln!(out, "{}", clause.iter().map(word).format(" or ")),
            };
            self.emit_part(&mut Builder::new(&mut sink, own.start), part)?;
        }
        Ok(())
    }
}
