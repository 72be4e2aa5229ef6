//! The tests, with a module for each subject: `cargo test stars::` runs one of them.
//!
//! They form one program, so that their shared code is compiled once and no core waits for a
//! subject's slowest test.

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod audit;
mod check;
mod checkpoint;
mod cliffs;
mod combined;
mod commands;
mod compare;
mod counting;
mod crowded;
mod dimacs;
mod domination;
mod engines;
mod evidence;
mod experiments;
mod external;
mod formats;
mod frames;
mod fuzz;
mod generate;
mod hard_boards;
mod in_parts;
mod layers;
mod marking;
mod mending;
mod mistakes;
mod mock_solvers;
mod mutations;
mod neighbours;
mod outputs;
mod pictures;
mod proofs;
mod puzzles;
mod regions;
mod released;
mod rules;
mod side_constraints;
mod solver_output;
mod stars;
mod tables;
mod tutorial;
