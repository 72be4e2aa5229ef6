//! The `queensat` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    queensat::cli::main()
}
