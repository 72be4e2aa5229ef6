//! Problems: from JSON, from a file and from the generator.

use std::path::PathBuf;

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::interrupt::Watch;
use super::keywords::request;
use crate::board::{Shape, Square};
use crate::error::Error;
use crate::job::{GenerateRequest, Reading};
use crate::naming::Naming;
use crate::read::{InputFormat, ReadOptions};
use crate::text::Input;
use crate::write::Format;
use crate::write::written::{json, written};

#[pyclass(frozen, eq, module = "queensat._native")]
#[derive(PartialEq)]
pub struct Problem(pub crate::board::Problem);

#[pymethods]
impl Problem {
    /// Makes a problem of some keywords, each with its value in JSON.
    #[new]
    fn new(keywords: Vec<(String, String)>) -> PyResult<Self> {
        // Each keyword has a line of its own, so the line of a fault tells which one is to blame.
        let lines = keywords.iter().map(|(key, value)| format!("\"{key}\": {value}"));
        let input = Input::new("problem", format!("{{\n{}\n}}", lines.format(",\n")));
        let options = ReadOptions {
            from: Some(InputFormat::Json),
            naming: Naming::KEYWORDS,
            ..ReadOptions::default()
        };
        match input.drafts(&options).collect_vec().swap_remove(0) {
            Ok(draft) => Ok(Self(draft.build().map_err(|error| blame(error, &[]))?)),
            Err(error) => Err(blame(error, &keywords)),
        }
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
        Ok(json(|writer| writer.problem(&self.0))?)
    }

    fn svg(&self, queens: Vec<(usize, usize)>) -> PyResult<String> {
        let queens = Vec::from_iter(queens.into_iter().map(Square::from));
        Ok(written(Format::Svg, |writer| writer.picture(&self.0, &queens))?)
    }
}

/// Words an error in the JSON of a problem by the one of its `keywords` that has the fault.
fn blame(error: Error, keywords: &[(String, String)]) -> PyErr {
    let Error::Input(fault) = error else { return error.into() };
    let keyword = fault.place().and_then(|(line, _)| keywords.get(line.checked_sub(2)?));
    let Some((key, _)) = keyword else { return PyValueError::new_err(fault.cause().to_owned()) };
    let advice = match key.as_str() {
        "n" => "; write it like n=8, or height=6, width=9".to_owned(),
        "queens" | "blocked" => format!("; write it like {key}=[(4, 1), (3, 3)]"),
        _ => String::new(),
    };
    PyValueError::new_err(format!("{key}: {}{advice}", fault.cause()))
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
            Self::File(path) => Input::open_or_address(path),
        }
    }
}

/// The problems of a file, and any warnings about how they were read.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    source: Source,
    size: Option<(usize, usize)>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<(Vec<Problem>, Vec<String>)> {
    let size = size.map(|(height, width)| Shape { height, width });
    let options = ReadOptions { size, ..request::<Reading>(&keywords)?.options(Naming::KEYWORDS) };
    py.detach(|| {
        let input = source.open("the text")?;
        let mut problems = Vec::new();
        let mut warnings = Vec::new();
        for draft in input.drafts(&options) {
            let draft = draft?;
            warnings.extend(draft.warning().into_iter().chain(draft.note()).map(str::to_owned));
            problems.push(Problem(draft.build()?));
        }
        Ok((problems, warnings))
    })
}

/// The problems, and warnings if they are fewer than were asked for.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    keywords: Bound<'_, PyDict>,
) -> PyResult<(Vec<Problem>, Vec<String>)> {
    let watch = Watch::new(&keywords)?;
    let request: GenerateRequest = request(&keywords)?;
    watch.run(py, |caller| {
        let mut problems = Vec::new();
        let shortfalls = request.start(false, caller)?.run(&mut |problem, _| {
            problems.push(Problem(problem));
            Ok(())
        })?;
        Ok((problems, shortfalls))
    })
}
