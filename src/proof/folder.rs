//! A proof in parts: a folder with a formula and a DRAT proof for each cube, and a manifest that
//! lists them. Any number of shards may write to it at once, as each file appears whole.
//!
//! Users publish these folders, so see docs/evidence.md before changing a key of the manifest.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use serde::Serialize;

use crate::board::Square;
use crate::error::{Attempt, Error, Result};
use crate::runtime::{AtomicFile, Stop};
use crate::sat::cnf::dimacs;
use crate::sat::{Encoding, Formula, Frame, Lit};

/// One cube of a proof.
pub struct Part {
    pub literals: Vec<Lit>,
    /// If the cube is a frame, its formula also has the counts of that frame.
    pub frame: Option<Frame>,
}

#[derive(Serialize)]
struct Manifest<P> {
    format: &'static str,
    version: u32,
    problem: P,
    /// The flags with which `encode` writes the formula that every cube starts from.
    encoding: Vec<String>,
    /// The size of that formula.
    variables: u64,
    clauses: u64,
    /// A proof that an earlier run has left is not checked, so it must be on the same solver's
    /// word.
    solver: String,
    cubes: Vec<Entry>,
    solutions: Vec<Vec<[usize; 2]>>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    literals: Vec<isize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Frame>,
}

pub struct Folder<'a> {
    path: &'a Path,
    /// The digits of a cube's number in its name.
    digits: usize,
}

impl<'a> Folder<'a> {
    /// Makes the folder and its manifest. A folder that has another manifest is refused, and left
    /// as it is.
    pub fn create(
        path: &'a Path,
        problem: impl Serialize,
        formula: &Encoding,
        solver: String,
        parts: &[Part],
        solutions: &[Vec<Square>],
    ) -> Result<Self> {
        let folder = Self { path, digits: parts.len().to_string().len() };
        let entry = |(number, part): (usize, &Part)| Entry {
            name: folder.name(number),
            literals: part.literals.iter().map(|literal| literal.to_dimacs()).collect(),
            frame: part.frame,
        };
        let pairs = |queens: &Vec<Square>| queens.iter().map(|at| [at.row, at.col]).collect();
        let manifest = Manifest {
            format: "queensat-proof",
            version: 1,
            problem,
            encoding: formula.flags(),
            solver,
            variables: formula.size().variables,
            clauses: formula.size().clauses,
            cubes: parts.iter().enumerate().map(entry).collect(),
            solutions: solutions.iter().map(pairs).collect(),
        };
        let text = serde_json::to_string(&manifest).map_err(io::Error::from)? + "\n";

        let file = path.join("manifest.json");
        let written = match fs::read(&file) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            Ok(_) => {
                return Err(Error::input(format!(
                    "{} is of another problem, encoding, solver or number of shards; the folder is \
                     left as it is",
                    file.display()
                )));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::create_dir_all(path).and_then(|()| replace(&file, text.as_bytes()))
            }
            Err(error) => Err(error),
        };
        written.map(|()| folder).map_err(|error| Error::of_proof(path, &error))
    }

    /// Writes the formula of a cube, and gives the path for its proof. It gives `None` if an
    /// earlier run has left a proof of the very same formula.
    pub fn begin(
        &self,
        cube: usize,
        formula: &dyn Formula,
        stop: &Stop,
    ) -> Attempt<Option<PathBuf>> {
        let [cnf, drat] =
            ["cnf", "drat"].map(|own| self.path.join(self.name(cube)).with_extension(own));
        let mut text = Vec::new();
        dimacs::write(&mut text, formula, true, iter::empty(), stop)?;
        let old_proof = drat.metadata().ok();
        if old_proof.as_ref().is_some_and(|file| file.len() > 0)
            && fs::read(&cnf).is_ok_and(|old| old == text)
        {
            return Ok(None);
        }

        // The old proof goes first, so that it never stands beside another formula.
        let removed = old_proof.map_or(Ok(()), |_| fs::remove_file(&drat));
        removed
            .and_then(|()| replace(&cnf, &text))
            .map_err(|error| Error::of_proof(&cnf, &error))?;
        Ok(Some(drat))
    }

    fn name(&self, cube: usize) -> String {
        format!("cube-{cube:0digits$}", digits = self.digits)
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}
