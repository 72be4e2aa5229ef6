//! JSON results.

use std::io::{self, Write};

use serde::Serialize;

use super::certificate::CertificateJson;
use super::problem::BoardJson;
use super::{Pairs, ProblemJson, write_line};
use crate::board::{Fault, Placement, Problem, Rule};
use crate::format::scene::SolveView;
use crate::format::text;
use crate::result::{Count, Hint, Judgement, Report};

#[derive(Serialize)]
struct Named<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    result: T,
}

pub fn write_answer(
    out: &mut impl Write,
    problem: &Problem,
    answer: &SolveView<'_>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        status: &'a str,
        #[serde(flatten)]
        board: BoardJson,
        #[serde(skip_serializing_if = "Option::is_none")]
        added: Option<Pairs<'a>>,
        engine: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        proven: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at_most: Option<usize>,
        /// The fixed queens of a solved board, so that `verify` can judge the line by itself.
        #[serde(skip_serializing_if = "Pairs::is_empty")]
        queens: Pairs<'a>,
        /// And its walls.
        #[serde(skip_serializing_if = "Pairs::is_empty")]
        blocked: Pairs<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
        #[serde(flatten)]
        why: Option<Why<'a>>,
    }
    #[derive(Serialize)]
    struct Why<'a> {
        core: ProblemJson<'a>,
        core_minimal: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        certificate: Option<CertificateJson<'a>>,
    }
    let placement = answer.placement;
    let result = Json {
        status: answer.status,
        board: BoardJson::new(problem.board()),
        added: placement.map(|added| Pairs(added.squares())),
        engine: &answer.engine,
        proven: answer.proven(),
        at_most: answer.at_most,
        queens: Pairs(placement.map_or(&[], |_| problem.queens())),
        blocked: Pairs(
            placement.filter(|_| problem.rule() == Rule::Walls).map_or(&[], |_| problem.blocked()),
        ),
        reason: answer.obstacle(problem),
        why: answer.explanation.map(|why| Why {
            core: ProblemJson::with_keys(&why.core, true),
            core_minimal: why.minimal,
            reason: why
                .certificate
                .as_ref()
                .map(|certificate| text::reason(certificate, problem.to_add())),
            certificate: why.certificate.as_ref().map(CertificateJson),
        }),
    };
    write_line(out, &Named { name: problem.name(), result })
}

pub fn write_count(
    out: &mut impl Write,
    name: Option<&str>,
    report: &Report<Count>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json {
        status: &'static str,
        count: u128,
        /// Present if the count rests on the word of an external solver.
        #[serde(skip_serializing_if = "Option::is_none")]
        engine: Option<String>,
    }
    write_line(
        out,
        &Named {
            name,
            result: Json {
                status: report.answer.status(),
                count: report.answer.found(),
                engine: report.solver.is_some().then(|| report.engine()),
            },
        },
    )
}

pub fn write_solution(
    out: &mut impl Write,
    name: Option<&str>,
    added: &Placement,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        added: Pairs<'a>,
    }
    write_line(out, &Named { name, result: Json { added: Pairs(added.squares()) } })
}

/// With `with_queens`, the line is also a placement that can be judged again.
pub fn write_judgement(
    out: &mut impl Write,
    judgement: &Judgement,
    with_queens: bool,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        n: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        added: Option<Pairs<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        clash: Option<Pairs<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        clashes: Vec<Pairs<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reading: Option<&'a str>,
    }
    let (reason, clashes) = (judgement.reason(), judgement.clashes());
    let clash = judgement.fault.as_ref().and_then(Fault::clash);
    let result = Json {
        file: judgement.file.as_deref(),
        status: if reason.is_some() { "invalid" } else { "valid" },
        n: with_queens.then_some(judgement.shape().height),
        added: with_queens.then_some(Pairs(&judgement.board.queens)),
        reason,
        clash: clash.as_ref().map(|pair| Pairs(pair)),
        clashes: clashes.iter().map(|pair| Pairs(pair)).collect(),
        reading: reason.and(judgement.reading.as_deref()),
    };
    write_line(out, &Named { name: judgement.board.name.as_deref(), result })
}

pub fn write_hint(out: &mut impl Write, hint: &Hint) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        status: &'a str,
        forced: Pairs<'a>,
        dead: Pairs<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        difficulty: Option<String>,
        steps: Vec<StepJson<'a>>,
        #[serde(skip_serializing_if = "Pairs::is_empty")]
        take_back: Pairs<'a>,
    }
    #[derive(Serialize)]
    struct StepJson<'a> {
        queens: Pairs<'a>,
        dead: Pairs<'a>,
        reason: &'a str,
    }
    let steps = hint.steps.iter().map(|step| StepJson {
        queens: Pairs(&step.queens),
        dead: Pairs(&step.dead),
        reason: &step.reason,
    });
    let result = Json {
        status: hint.outcome.status(),
        forced: Pairs(&hint.forced),
        dead: Pairs(&hint.dead),
        difficulty: hint.difficulty.map(|grade| grade.to_string()),
        steps: steps.collect(),
        take_back: Pairs(&hint.take_back),
    };
    write_line(out, &Named { name: hint.problem.name(), result })
}
