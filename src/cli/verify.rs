//! `queensat verify`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::input::{Origin, ProblemArgs};
use super::output::OutputArgs;
use super::status::{self, Status, note};
use crate::board::{Fault, Flaw, Problem, ProblemBuilder, Square};
use crate::error::{Error, Result};
use crate::format::claim::{self, Claim};
use crate::format::svg::Sheet;
use crate::format::{Entry, Highlight, InputFormat, Scene, json, text};
use crate::text::{Source, SyntaxError};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat verify -n 4 --queen 0,1 --queen 2,3
  queensat verify --from pat cases.txt
  queensat solve problem.json --format json | queensat verify problem.json --answer -")]
pub struct Args {
    /// Demand a queen in every row
    #[arg(long)]
    full: bool,
    /// Judge this file as the answer to the problem, or as one answer for each problem
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// How to write the verdict
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// The board, with the clashing pair marked
    Svg,
}

/// A board, and what is wrong with it.
struct Judgement {
    board: ProblemBuilder,
    /// The queens of an answer.
    added: Vec<Square>,
    fault: Option<Fault>,
    /// For an answer of "impossible": whether its certificate holds.
    proof: Option<Result<(), Flaw>>,
    /// A PAT case is answered YES or NO, and either is a success.
    pat: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let judgements = match &args.answer {
        Some(path) => judge_answers(args, path)?,
        None if args.problem.add.is_some() => {
            return Err(Error::Options("--add has no effect without --answer".to_owned()));
        }
        None => args.problem.entries(true, judge_placement)?,
    };
    if args.format == Format::Svg && judgements.len() > Sheet::CAPACITY {
        return Err(Error::TooLarge(format!("a picture holds at most {} boards", Sheet::CAPACITY)));
    }
    args.output.write(|out| {
        let mut sheet = Sheet::default();
        let status = status::for_each(judgements, |mut judgement| {
            let (wanted, found) = (judgement.board.n, judgement.queens());
            if args.full && found != wanted && judgement.proof.is_none() {
                judgement.fault.get_or_insert(Fault::Count { wanted, found });
            }
            let Judgement { board, fault, pat, .. } = &judgement;
            let reason = judgement.objection();
            let status = if reason.is_none() || *pat { Status::Yes } else { Status::No };
            match args.format {
                Format::Text if *pat => {
                    writeln!(out, "{}", if fault.is_none() { "YES" } else { "NO" })?
                }
                Format::Text => writeln!(out, "{}", judgement.sentence())?,
                Format::Json => {
                    json::write_judgement(
                        out,
                        board.name.as_deref(),
                        reason.as_deref(),
                        fault.as_ref(),
                    )?;
                }
                Format::Svg => judgement.draw(&mut sheet),
            }
            Ok(status)
        })?;
        sheet.write(out)?;
        Ok(status)
    })
}

impl Judgement {
    fn queens(&self) -> usize {
        self.board.queens.len() + self.added.len()
    }

    fn objection(&self) -> Option<String> {
        let flaw = self.proof.as_ref().and_then(|proof| proof.as_ref().err());
        self.fault.as_ref().map(Fault::to_string).or(flaw.map(Flaw::to_string))
    }

    fn sentence(&self) -> String {
        let (label, n) = (text::label(self.board.name.as_deref()), self.board.n);
        match self.objection() {
            Some(reason) => format!("{label}invalid: {reason}"),
            None if self.proof.is_some() => {
                format!("{label}valid: the certificate proves that the problem is impossible")
            }
            None => format!(
                "{label}valid: {} on the {n}x{n} board, none attacked",
                text::counted(self.queens(), "queen")
            ),
        }
    }

    fn draw(mut self, sheet: &mut Sheet) {
        let caption = self.sentence();
        let ProblemBuilder { n, queens, blocked, excluded, .. } = &self.board;
        self.added.retain(|queen| queen.is_on_board(*n));
        let highlight = match self.fault {
            Some(Fault::Attack { first, second, .. }) => Highlight::Fault(first, second),
            Some(
                Fault::Blocked { queen }
                | Fault::Excluded { queen, .. }
                | Fault::Repeated { queen },
            ) => Highlight::Fault(queen, queen),
            _ => Highlight::Nothing,
        };
        sheet.push(
            &Scene { n: *n, fixed: queens, added: &self.added, blocked, excluded, highlight },
            caption,
        );
    }
}

/// A broken rule is a verdict. A square that is not on the board, or is given twice, is bad input.
fn judge_placement(entry: Entry, origin: Origin<'_>) -> Result<Judgement> {
    if entry.has_stars && entry.draft.queens.is_empty() {
        note(
            "note: this grid has stars and no queens. `*` is read as a blocked square; if it is a queen, add --queen-char '*'",
        );
    }
    let fault = match entry.validate() {
        Ok(()) => None,
        Err((
            _,
            fault @ (Fault::Attack { .. } | Fault::Blocked { .. } | Fault::Excluded { .. }),
        )) => Some(fault),
        Err((offset, fault)) => return Err(origin.error(&SyntaxError::new(offset, fault))),
    };
    Ok(Judgement {
        board: entry.draft,
        added: Vec::new(),
        fault,
        proof: None,
        pat: matches!(origin, Origin::File(_, InputFormat::Pat)),
    })
}

fn judge_answers(args: &Args, path: &Path) -> Result<Vec<Result<Judgement>>> {
    if path == Path::new("-") && args.problem.reads_standard_input() {
        return Err(Error::Options(
            "standard input cannot hold both the problem and the answer".to_owned(),
        ));
    }
    let problems: Vec<Problem> = args.problem.problems()?.into_iter().collect::<Result<_>>()?;
    let source = Source::open(path)?;
    let claims =
        source.parse(|text| claim::read(source.name(), text, problems.first().map(Problem::n)))?;
    if claims.is_empty() || problems.len() > 1 && claims.len() != problems.len() {
        let (wanted, found) = (text::counted(problems.len(), "answer"), claims.len());
        return Err(Error::Input(format!(
            "{}: expected {wanted}, one for each problem, found {found}",
            source.name()
        )));
    }
    Ok(problems
        .iter()
        .cycle()
        .zip(claims)
        .map(|(problem, claim)| judge_answer(problem, claim))
        .collect())
}

fn judge_answer(problem: &Problem, claim: Claim) -> Result<Judgement> {
    let added = match claim {
        Claim::Added(added) => added,
        Claim::Most(added) => {
            return judge_answer(&problem.adding(added.len()), Claim::Added(added));
        }
        Claim::Board { n, mut queens } if n == problem.n() => {
            queens.retain(|queen| problem.queens().binary_search(queen).is_err());
            queens
        }
        Claim::Board { n, .. } => {
            return Err(Error::Input(format!(
                "the answer's board has side {n}, and the problem's {}",
                problem.n()
            )));
        }
        Claim::Impossible(certificate) => {
            let proof = Some(certificate.refutes(problem));
            return Ok(Judgement {
                board: problem.to_builder(),
                added: Vec::new(),
                fault: None,
                proof,
                pat: false,
            });
        }
        Claim::Nothing => {
            return Err(Error::Input(
                "the answer holds neither queens nor a certificate, so there is nothing to check"
                    .to_owned(),
            ));
        }
    };
    let fault = problem.check(&added).err();
    Ok(Judgement { board: problem.to_builder(), added, fault, proof: None, pat: false })
}
