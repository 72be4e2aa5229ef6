//! The options for reading problems from a file.

use crate::naming::Naming;
use crate::read::{InputFormat, ReadOptions};

#[derive(Clone, Debug, clap::Args)]
pub struct Reading {
    /// The format of the files [default: guessed]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub from: Option<InputFormat>,
    /// Star Battle: each row, column and region takes K queens, and no two may touch
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub stars: Option<usize>,
    /// In a grid, read this character as a queen
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    queen_char: Option<char>,
    /// In a grid, read this character as a free square
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    free_char: Option<char>,
    /// In a grid, read this character as a blocked square (repeatable)
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    block_char: Vec<char>,
    /// In an Essence file, exclude only the first D diagonals of the list
    #[arg(long, value_name = "D")]
    pub take_diagonals: Option<usize>,
}

impl Reading {
    pub fn options(&self, naming: Naming) -> ReadOptions {
        let Self { from, stars, queen_char, free_char, block_char, take_diagonals } = self.clone();
        ReadOptions {
            from,
            stars,
            queen_char,
            free_char,
            block_chars: block_char,
            take_diagonals,
            naming,
            ..ReadOptions::default()
        }
    }
}
