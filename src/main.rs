//! The `queensat` command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod startup;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: queensat::cli::Allocator = queensat::cli::Allocator;

fn main() -> ExitCode {
    queensat::cli::main()
}
