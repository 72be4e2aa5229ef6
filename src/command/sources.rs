//! Opens a command's files, and reads their problems one at a time.

use std::path::Path;

use itertools::{Either, Itertools};

use super::input::{ProblemArgs, SizeArg, size_name};
use super::output;
use super::status::{label, note};
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::mark::Roll;
use crate::read::{Draft, ReadOptions};
use crate::text::Input;

const SIGN_FLAGS: &str = "see --queen-char, --free-char and --block-char";

/// The texts that a command's problems come from.
pub struct Sources<'a> {
    args: &'a ProblemArgs,
    options: ReadOptions,
    /// Each file, or why it cannot be opened.
    inputs: Vec<Result<Input, String>>,
}

/// A problem, and the name of its file if the command has several.
pub type Filed = (Problem, Option<String>);

impl<'a> Sources<'a> {
    pub fn open(args: &'a ProblemArgs, options: ReadOptions) -> Result<Self> {
        let names_signs =
            options.queen_char.or(options.free_char).is_some() || !options.block_chars.is_empty();
        let refusal = match (args.files.is_empty(), &args.n) {
            (true, None) => {
                "no problem given: name a file, - for standard input, or a board size with -n"
            }
            (true, _) if names_signs && !options.spare_signs => {
                "the signs of a grid have no effect without a file"
            }
            (true, _) if options.from.is_some() || options.take_diagonals.is_some() => {
                "--from and --take-diagonals have no effect without a file"
            }
            (false, Some(SizeArg::Sides(_))) => {
                "a range for -n makes problems of its own, so it takes no file"
            }
            _ => {
                let inputs = args
                    .files
                    .iter()
                    .map(|path| Input::open_or_address(path).map_err(|error| error.to_string()));
                return Ok(Self { args, options, inputs: inputs.collect() });
            }
        };
        Err(Error::options(refusal))
    }

    /// Why each file that cannot be opened cannot.
    pub fn failures(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().filter_map(|input| input.as_ref().err())
    }

    /// Reads each board, and applies the flags to it. A bad one gives an `Err` in its place.
    pub fn drafts(&self) -> impl Iterator<Item = Result<Draft<'_>>> {
        let boards =
            self.args.n.iter().filter(|_| self.inputs.is_empty()).flat_map(SizeArg::boards);
        let of_files = self.inputs.iter().flat_map(|input| self.read(input));
        boards.map(|board| self.complete(board.into())).flatten_ok().chain(of_files)
    }

    fn read<'s>(
        &'s self,
        input: &'s Result<Input, String>,
    ) -> impl Iterator<Item = Result<Draft<'s>>> {
        match input {
            Ok(input) => Either::Left(
                input.drafts(&self.options).map(|draft| self.complete(draft?)).flatten_ok(),
            ),
            Err(message) => Either::Right([Err(Error::input(message.clone()))].into_iter()),
        }
    }

    fn complete<'s>(&self, draft: Draft<'s>) -> Result<impl Iterator<Item = Draft<'s>> + use<'s>> {
        let draft = self.args.apply_flags(draft)?;
        draft.warning().inspect(|warning| note(format_args!("note: {warning} ({SIGN_FLAGS})")));
        draft
            .note()
            .inspect(|text| note(format_args!("note: {}{text}", label(draft.place().as_deref()))));
        if draft.is_from_picture()
            && let Ok(problem) = draft.clone().build()
        {
            output::show("note: the picture was read as this board", &problem);
        }
        Ok(self.args.with_each_add(draft))
    }

    /// The name of a board's file, if results need it to be told apart.
    pub fn file(&self, draft: &Draft<'_>) -> Option<String> {
        draft.file().filter(|_| self.inputs.len() > 1).map(str::to_owned)
    }

    pub fn problems(&self) -> impl Iterator<Item = Result<Filed>> {
        self.drafts().map(|draft| {
            let draft = draft?;
            let file = self.file(&draft);
            Ok((draft.build()?, file))
        })
    }

    pub fn one_problem(&self, command: &str) -> Result<Problem> {
        let tally =
            |(_, count), filed: Result<Filed>| filed.map(|(problem, _)| (Some(problem), count + 1));
        match self.problems().try_fold((None, 0), tally)? {
            (Some(problem), 1) => Ok(problem),
            (_, count) => Err(Error::options(format!(
                "{command} takes one problem, and this input has {count}"
            ))),
        }
    }

    /// Every problem, with the name of the file that holds it alone, or else of its size if it came
    /// from `-n`. The errors are those of the bad problems.
    pub fn roll(&self) -> (Roll, Vec<Error>) {
        let mut roll = Roll::default();
        let mut errors = Vec::new();
        let mut push =
            |draft: Result<Draft<'_>>, source: Option<&str>| match draft.and_then(Draft::build) {
                Ok(problem) => {
                    let size = self.inputs.is_empty().then(|| size_name(problem.shape()));
                    roll.push(problem, source.or(size.as_deref()));
                }
                Err(error) => errors.push(error),
            };
        if self.inputs.is_empty() {
            self.drafts().for_each(|draft| push(draft, None));
        }
        for (input, path) in self.inputs.iter().zip(&self.args.files) {
            let (is_several, drafts) = super::status::has_several(self.read(input));
            let stem = path.file_stem().filter(|_| !is_several && path != Path::new("-"));
            let stem = stem.map(|stem| stem.to_string_lossy());
            drafts.for_each(|draft| push(draft, stem.as_deref()));
        }
        (roll, errors)
    }

    /// The same, where any bad problem is an error.
    pub fn whole_roll(&self) -> Result<Roll> {
        let (roll, errors) = self.roll();
        errors.into_iter().next().map_or(Ok(roll), Err)
    }
}
