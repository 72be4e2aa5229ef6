//! One file for each subcommand. Each flattens its job's request into its flags, adds those for
//! input and output, and shows the result.

pub mod audit;
pub mod compare;
pub mod count;
pub mod decode;
pub mod encode;
pub mod generate;
pub mod hint;
pub mod list;
pub mod mend;
pub mod merge;
pub mod solve;
pub mod verify;
