//! `queensat encode` writes problems as formulas, for another solver or for a person to read.

use std::collections::HashSet;
use std::fs;
use std::path::{self, Path};

use queensat::{Engine, Error, Job, Options, Problem, Run};

use super::input::ProblemArgs;
use super::output::{OutputArgs, unwritable};
use super::settings::{EncodingArgs, FLAGS, With};
use super::sources::Sources;
use super::status::{self, Status};
use super::{Result, signals};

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
    /// Say in comments what each group of clauses is for, and what its auxiliary variables mean
    #[arg(long)]
    annotate: bool,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Shuffle the order of the constraints
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// List the square variables in short `c ind` lines, for lrat-check and older model counters
    #[arg(long)]
    ind: bool,
    /// Give OPB the longer header of the Pseudo-Boolean Competition 2024, which clasp refuses
    #[arg(long)]
    pb24: bool,
    /// Accepted so that the options of a `solve` can be repeated here
    #[arg(long, default_value = "auto", hide = true)]
    engine: Engine,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// CNF, for SAT solvers
    #[value(alias = "cnf")]
    Dimacs,
    /// For pseudo-Boolean solvers, and for checking a .pbp proof
    Opb,
    /// The same clauses as in dimacs with named variables, for people
    Text,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = Options::default().naming(FLAGS).engine(args.engine).pb24(args.pb24);
    let options = options.ind(args.ind).annotate(args.annotate).with(args.seed, Options::seed);
    let options = args.encoding.apply(options);
    options.check(Job::Encode)?;
    let sources = Sources::open(&args.problem, args.problem.options())?;
    let is_folder =
        |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
    let Some(folder) = args.output.path().filter(is_folder) else {
        let problem = sources.one_problem("encode without -o FOLDER/")?;
        return args.write(&problem, &options.cancel_on(signals::interruption()?), &args.output);
    };
    let (roll, errors) = sources.roll();
    let options = options.cancel_on(signals::interruption()?);
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    let extension = ["cnf", "opb", "txt"][args.format as usize];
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
            return Err(Error::Options(format!(
                "{} is an input, so it was not written",
                file.display()
            )));
        }
        args.write(problem, &options, &OutputArgs { output: Some(file) })
    })
}

impl Args {
    fn write(&self, problem: &Problem, options: &Options, output: &OutputArgs) -> Result<Status> {
        let run = Run::new(problem, options);
        output.write(|out| {
            match self.format {
                Notation::Dimacs => run.encode(out),
                Notation::Opb => run.encode_opb(out),
                Notation::Text => run.encode_text(out),
            }
            .map(|_| Status::Yes)
        })
    }
}
