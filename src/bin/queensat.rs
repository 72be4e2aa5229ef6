//! The `queensat` command. Its source is in `src/command`, so that the Python package can install
//! it too.

use std::process::ExitCode;

fn main() -> ExitCode {
    queensat::command::run(std::env::args_os().collect()).into()
}
