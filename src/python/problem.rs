//! Problems: from JSON, from a file and from the generator.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queensat::format::{Format, Input, InputFormat, ReadOptions};
use queensat::generate::{Generator, Kind};
use queensat::{Difficulty, Error, Shape, Square};

use super::command::settings::With;
use super::interrupt::interruptible;
use super::keywords::{Keywords, NAMING};
use super::written;

#[pyclass(frozen, eq, module = "queensat._native")]
#[derive(PartialEq)]
pub struct Problem(pub queensat::Problem);

#[pymethods]
impl Problem {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        (options.from, options.naming) = (Some(InputFormat::Json), NAMING);
        Ok(Self(Input::new("problem", json).problems(&options).swap_remove(0)?))
    }

    #[getter]
    fn add(&self) -> usize {
        self.0.to_add()
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// What its file calls the region of each square, row by row.
    fn region_names(&self) -> Vec<Vec<String>> {
        let Shape { height, width } = self.0.shape();
        let names = |row| (0..width).map(|col| self.0.region_name(Square::new(row, col))).collect();
        (0..height).map_while(names).collect()
    }

    fn json(&self) -> PyResult<String> {
        Ok(written(Format::Json, |writer| writer.problem(&self.0))?)
    }

    fn svg(&self, queens: Vec<(usize, usize)>) -> PyResult<String> {
        let queens = Vec::from_iter(queens.into_iter().map(Square::from));
        Ok(written(Format::Svg, |writer| writer.picture(&self.0, &queens))?)
    }
}

/// A file, or else the content of one.
#[derive(FromPyObject)]
pub enum Source {
    Content(pyo3::pybacked::PyBackedBytes),
    File(PathBuf),
}

impl Source {
    pub fn open(&self, name: &str) -> Result<Input, Error> {
        match self {
            Self::Content(bytes) => Ok(Input::new(name, bytes)),
            Self::File(path) => super::command::sources::open(path),
        }
    }
}

/// The problems of a file, and any warnings about how they were read.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    source: Source,
    keywords: Bound<'_, PyDict>,
) -> PyResult<(Vec<Problem>, Vec<String>)> {
    let (keywords, mut options) = (Keywords(keywords), ReadOptions::default());
    options.naming = NAMING;
    options.from = keywords.choice("format")?;
    options.size = keywords.take("n")?.map(|(height, width)| Shape { height, width });
    options.stars = keywords.take("stars")?;
    options.queen_char = keywords.take("queen_char")?;
    options.free_char = keywords.take("free_char")?;
    options.block_chars =
        keywords.take::<String>("block_char")?.unwrap_or_default().chars().collect();
    options.take_diagonals = keywords.take("take_diagonals")?;
    keywords.finish()?;
    py.detach(|| {
        let (input, mut problems, mut warnings) =
            (source.open("the text")?, Vec::new(), Vec::new());
        for draft in input.drafts(&options) {
            let draft = draft?;
            warnings.extend(draft.warning().into_iter().chain(draft.note()).map(str::to_owned));
            problems.push(Problem(draft.build()?));
        }
        Ok((problems, warnings))
    })
}

/// Up to `count` problems of each grade. There are fewer if time runs out, or if no more turn up.
#[pyfunction]
pub fn generate(py: Python<'_>, kind: &str, keywords: Bound<'_, PyDict>) -> PyResult<Vec<Problem>> {
    let keywords = Keywords(keywords);
    let (n, count): (usize, u64) =
        (keywords.take("n")?.unwrap_or(8), keywords.take("count")?.unwrap_or(1));
    let kind = match kind {
        "completion" => Kind::completion(n, keywords.take("queens")?),
        "blocked" => Kind::blocked(n, keywords.take("blocked")?, keywords.take("min_free")?),
        "diagonals" => Kind::diagonals(n, keywords.take("diagonals")?, keywords.take("min_free")?),
        "puzzle" => Kind::Puzzle,
        "regions" => Kind::Regions,
        _ => Err(PyValueError::new_err(format!(
            "kind cannot be {kind:?}: expected completion, blocked, diagonals, puzzle or regions"
        )))?,
    };
    let is_puzzle = matches!(kind, Kind::Puzzle | Kind::Regions);
    let mut generator = Generator::new(kind, n, keywords.take("seed")?.unwrap_or(0))?;
    let only = keywords.choice::<super::command::generate::Only>("only")?;
    generator =
        only.map(|only| only.is_solvable()).into_iter().try_fold(generator, Generator::solvable)?;
    generator =
        generator.with(if is_puzzle { None } else { keywords.take("add")? }, Generator::to_add);
    generator = keywords.take("stars")?.into_iter().try_fold(generator, Generator::stars)?;
    generator =
        keywords.take("min_region")?.into_iter().try_fold(generator, Generator::min_region)?;
    generator = keywords.take("jobs")?.into_iter().try_fold(generator, Generator::jobs)?;
    generator = if keywords.flag("distinct")? { generator.distinct()? } else { generator };
    let (grades, timeout) = (keywords.choices::<Difficulty>("difficulty")?, keywords.timeout()?);
    generator = match grades[..] {
        [] => generator,
        [grade] => generator.difficulty(grade)?,
        _ => generator.book(&grades, count)?,
    };
    keywords.finish()?;
    interruptible(py, |cancel| {
        let solves = is_puzzle || only.is_some() || timeout.is_some();
        let generator =
            if solves { generator.until(timeout, Some(cancel.clone()))? } else { generator };
        let wanted = generator.take((count as usize).saturating_mul(grades.len().max(1)));
        wanted
            .take_while(|_| !cancel.load(Ordering::Relaxed))
            .map(|problem| problem.map(Problem))
            .collect()
    })
}
