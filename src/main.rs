//! The `queensat` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: queensat::cli::Allocator = queensat::cli::Allocator;

fn main() -> ExitCode {
    queensat::cli::main()
}
