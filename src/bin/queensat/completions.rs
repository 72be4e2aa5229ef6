//! `queensat completions` writes a tab-completion script for a shell.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::status::Status;
use super::{Cli, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(queensat completions bash)
  queensat completions fish > ~/.config/fish/completions/queensat.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Status> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "queensat", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Yes)
}
