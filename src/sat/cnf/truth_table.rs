//! Test support: asks which assignments to its inputs a constraint allows.

use std::io;

use itertools::Itertools;
use varisat::{ExtendFormula, Solver};

use super::{Builder, Lit, Size};

pub struct Constraint {
    solver: Solver<'static>,
    inputs: Vec<Lit>,
    /// What the constraint added.
    pub size: Size,
}

impl Constraint {
    pub fn new(length: usize, encode: impl Fn(&mut Builder<'_>, &[Lit]) -> io::Result<()>) -> Self {
        // Mixed signs catch an encoding that takes its literals for variables.
        let inputs = (0..length).map(|i| Lit::from_index(i, i % 3 != 0)).collect_vec();
        let mut solver = Solver::new();
        let mut clauses = 0;
        let mut sink = |clause: &[Lit]| {
            assert!(clause.iter().map(|literal| literal.var()).all_unique());
            clauses += 1;
            solver.add_clause(clause);
            Ok(())
        };
        let mut cnf = Builder::new(&mut sink, length);
        encode(&mut cnf, &inputs).unwrap();
        let variables = (cnf.variables - length) as u64;
        Self { solver, inputs, size: Size::new(variables, clauses) }
    }

    /// Whether the inputs at `chosen` can be true with all others false.
    pub fn allows(&mut self, chosen: &[usize]) -> bool {
        let signed = |(i, &input): (usize, &Lit)| if chosen.contains(&i) { input } else { !input };
        self.solver.assume(&self.inputs.iter().enumerate().map(signed).collect_vec());
        self.solver.solve().unwrap()
    }
}
