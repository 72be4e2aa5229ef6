//! The formula that is audited, with its variables matched to the squares of the problem.

use std::collections::{BTreeMap, HashMap};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::board::{Problem, Square};
use crate::error::{Error, Result};
use crate::mark::numbering::VariableMap;
use crate::model::{MAX_FREE_SQUARES, Open};
use crate::runtime::{Stop, Stopped};
use crate::sat::cnf::dimacs::{self, Clauses};
use crate::sat::{Assignment, Incremental, Lit, Size};
use crate::text::{Input, counted};

/// A square that has no variable in the formula is taken to be empty, unless it has a fixed queen.
/// For example, a dump of our own has variables for the free squares alone.
pub struct Submission<'a> {
    source: &'a Input,
    /// The clauses, with their variables numbered afresh: first the squares, and then the auxiliary
    /// variables in the order in which they appear. So a sparse numbering costs no memory.
    pub clauses: Clauses,
    /// The squares of the first variables, sorted. They include the fixed queens.
    pub squares: Vec<Square>,
    /// The literals of the fixed queens that the formula has no variable for. They are always true.
    unstated: Vec<Lit>,
    pub variables: usize,
    /// How the squares were numbered, in words.
    numbering: String,
}

/// A formula as its file has it.
pub struct File<'a> {
    source: &'a Input,
    declared: Size,
    clauses: Clauses,
    /// The highest variable of its header or its clauses.
    highest: usize,
}

impl<'a> File<'a> {
    pub fn read(source: &'a Input) -> Result<Self> {
        let (declared, clauses) = source.parse(dimacs::read)?;
        let used = clauses.literals.iter().map(|literal| literal.index() + 1);
        let highest = used.max().unwrap_or(0).max(declared.variables as usize);
        Ok(Self { source, declared, clauses, highest })
    }

    /// How its header miscounts. A file with too few clauses may have been cut short.
    pub fn miscount(&self) -> Option<String> {
        let Size { variables, clauses, .. } = self.declared;
        let counts =
            [(variables, self.highest, "variable"), (clauses, self.clauses.len(), "clause")];
        let wrong = counts.into_iter().filter(|&(declared, found, _)| declared != found as u64);
        let mut wrong = wrong.map(|(declared, found, noun)| {
            format!("the header says {}, and the file has {found}", counted(declared, noun))
        });
        Some(wrong.join("; ")).filter(|note| !note.is_empty())
    }

    /// The numberings that it may have: `map`, or that of its comments, or else the usual ones that
    /// fit its variables best. Those differ only in whether they go by row or by column.
    pub fn numberings(
        &self,
        map: Option<&VariableMap>,
        problem: &Problem,
    ) -> Result<Vec<VariableMap>> {
        let name = self.source.name();
        let shape = problem.shape();
        let map =
            map.map_or_else(|| self.source.parse(VariableMap::of_comments), |map| Ok(map.clone()))?;
        map.check_fit(shape, name)?;
        if !map.is_default() {
            return Ok(vec![map]);
        }
        if shape.height * shape.width > MAX_FREE_SQUARES {
            return Err(Error::TooLarge(format!(
                "{name}: without a map of its variables, an audit takes a board of up to {MAX_FREE_SQUARES} squares"
            )));
        }

        // A numbering gains by each square that is in a clause, and loses by each such variable
        // that it skips.
        let mut used = FixedBitSet::with_capacity(self.highest + 1);
        used.extend(self.clauses.literals.iter().map(|literal| literal.index() + 1));
        let fit = |map: &VariableMap| {
            let within = used.ones().take_while(|&variable| variable <= map.last_variable(shape));
            within
                .map(|variable| if map.square(variable, shape).is_some() { 1 } else { -1 })
                .sum::<isize>()
        };
        let best = VariableMap::usual(shape, false).max_set_by_key(fit);
        let open = Open::new(problem);
        let numbered = best[0].pairs(self.highest, shape);
        let is_lost = |&square: &Square| {
            open.is_free(square) && numbered.binary_search_by_key(&square, |own| own.1).is_err()
        };
        if let Some(square) = shape.squares().find(is_lost) {
            return Err(Error::input(format!(
                "{name}: the formula has {} variables, so square {square} of the {shape} board has none; it is \
                 for another board, or needs a map of its variables",
                self.highest
            )));
        }
        let has_same_variables =
            |map: &VariableMap| map.last_variable(shape) == best[0].last_variable(shape);
        Ok(best.iter().filter(|map| has_same_variables(map)).take(2).cloned().collect())
    }
}

impl<'a> Submission<'a> {
    pub fn new(file: &File<'a>, map: &VariableMap, problem: &Problem) -> Self {
        let source = file.source;
        let mut clauses = file.clauses.clone();
        let shape = problem.shape();
        let mut stated: BTreeMap<Square, Option<usize>> =
            problem.queens().iter().map(|&queen| (queen, None)).collect();
        stated.extend(
            map.pairs(file.highest, shape).into_iter().map(|(number, at)| (at, Some(number))),
        );
        let mut indices = HashMap::new();
        let mut unstated = Vec::new();
        for (index, variable) in stated.values().enumerate() {
            match variable {
                Some(number) => _ = indices.insert(number - 1, index),
                None => unstated.push(Lit::from_index(index, true)),
            }
        }
        for literal in &mut clauses.literals {
            let next = indices.len() + unstated.len();
            let index = *indices.entry(literal.index()).or_insert(next);
            *literal = Lit::from_index(index, literal.is_positive());
        }
        let variables = indices.len() + unstated.len();
        let numbering = map.describe(shape);
        Self {
            source,
            clauses,
            squares: stated.into_keys().collect(),
            unstated,
            variables,
            numbering,
        }
    }

    /// The literal that says "this square has a queen", if it has a variable.
    pub fn literal(&self, square: Square) -> Option<Lit> {
        self.squares.binary_search(&square).ok().map(|index| Lit::from_index(index, true))
    }

    /// The squares whose variables are in some of the clauses, sorted.
    pub fn squares_of(&self, clauses: &[usize]) -> Vec<Square> {
        let literals = clauses.iter().flat_map(|&clause| self.clauses.get(clause));
        let squares = literals.filter_map(|literal| self.squares.get(literal.index()));
        squares.copied().sorted_unstable().dedup().collect()
    }

    /// A remark to follow a fault, if some of the `free` squares are in no clause. The formula may
    /// then number its squares in another way than was assumed.
    pub fn doubt(&self, free: &[Square]) -> String {
        let used = self.squares_of(&(0..self.clauses.len()).collect_vec());
        match free.iter().find(|square| used.binary_search(square).is_err()) {
            Some(square) => {
                format!(" (read with {}, so that square {square} is in no clause)", self.numbering)
            }
            None => String::new(),
        }
    }

    /// The queens of a model, sorted.
    pub fn board(&self, model: &Assignment) -> Vec<Square> {
        model.true_variables().map_while(|index| self.squares.get(index).copied()).collect()
    }

    /// The line of the file on which a clause starts.
    pub fn line(&self, clause: usize) -> usize {
        self.source.line(self.clauses.offset(clause))
    }

    /// A solver that has the whole formula.
    pub fn solver<'s>(&self, stop: &'s Stop) -> Result<Incremental<'s>, Stopped> {
        let mut solver = Incremental::new(stop);
        self.unstated.iter().for_each(|&queen| solver.add_clause(&[queen]));
        for number in 0..self.clauses.len() {
            if number.is_multiple_of(4096) {
                stop.check()?;
            }
            solver.add_clause(self.clauses.get(number));
        }
        Ok(solver)
    }
}
