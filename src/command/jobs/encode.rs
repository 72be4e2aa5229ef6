//! `queensat encode` writes problems as formulas, for another solver or for a person to read.

use std::collections::HashSet;

use crate::board::Problem;
use crate::command::input::ProblemArgs;
use crate::command::output::OutputArgs;
use crate::command::signals;
use crate::command::sources::Sources;
use crate::command::status::{self, Status};
use crate::error::{Error, Result};
use crate::job::{Caller, EncodeRequest, Notation};

#[derive(clap::Args)]
#[command(after_help = "\
With -o FOLDER/, each problem goes into a file of its own there, which is named after it.

Examples:
  queensat encode -n 8 --queen 4,1 -o nauck.cnf
  queensat encode -n 4 --format text
  queensat encode -n 50 --add 16 --amo sequential --counter totalizer
  queensat encode -n 8..20 --break-symmetry -o formulas/
  queensat encode -n 6 --queen 0,0 --format opb -o six.opb")]
pub struct Args {
    /// How to write the formula
    #[arg(long, default_value = "dimacs")]
    format: Notation,
    #[command(flatten)]
    request: EncodeRequest,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    args.request.resolve(&signals::idle_caller())?;
    let sources = Sources::open(&args.problem, args.problem.options())?;
    let Some(folder) = args.output.folder()? else {
        let problem = sources.one_problem("encode without -o FOLDER/")?;
        return args.write(&problem, &signals::caller()?, &args.output);
    };
    let (roll, errors) = sources.roll();
    let caller = signals::caller()?;
    let extension = match args.format {
        Notation::Dimacs => "cnf",
        Notation::Opb => "opb",
        Notation::Text => "txt",
    };
    let mut taken = HashSet::new();
    let problems = errors.into_iter().map(Err).chain(roll.problems().iter().enumerate().map(Ok));
    status::for_each(problems, true, |(position, problem)| {
        let mut name = roll.file_name(position);
        // Some file systems take no notice of letter case.
        while !taken.insert(name.to_lowercase()) {
            name += &format!("-{}", position + 1);
        }
        let file = folder.join(&name).with_added_extension(extension);
        if args.problem.reads(&file) {
            return Err(Error::options(format!(
                "{} is an input, so it was not written",
                file.display()
            )));
        }
        args.write(problem, &caller, &OutputArgs { output: Some(file) })
    })
}

impl Args {
    fn write(&self, problem: &Problem, caller: &Caller, output: &OutputArgs) -> Result<Status> {
        output
            .write(|out| self.request.write(problem, self.format, caller, out).map(|_| Status::Yes))
    }
}
