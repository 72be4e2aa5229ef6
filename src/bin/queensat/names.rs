//! The names that tie files to problems. `encode -o FOLDER/` names a file after each problem, and `verify` and
//! `audit` pair each file with the problem of its name.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use itertools::Itertools;
use queensat::format::printable;
use queensat::{Error, Problem, Shape};

use super::Result;
use super::status::note;

/// The most bytes of a name that go into a file's name, which leaves room for a number and an extension.
const MAX_BYTES: usize = 200;

/// A problem and what it goes by.
pub struct Named {
    pub problem: Problem,
    /// Its own name, and that of its file if it is alone there. With neither, it is `problem-3` if it comes third.
    pub names: Vec<String>,
}

impl Named {
    /// `source` is the name of the file that holds this problem alone, or that of its size if it came from `-n`.
    /// `position` counts from 1.
    pub fn new(problem: Problem, source: Option<String>, position: usize) -> Self {
        let given = problem.name().into_iter().chain(source.as_deref());
        let mut names = given.map(file_name).filter(|name| !name.is_empty()).collect_vec();
        if names.is_empty() {
            names.push(format!("problem-{position}"));
        }
        Self { problem, names }
    }
}

/// What a board with no name is called: `n=8`, or `4x8`.
pub fn size_name(shape: Shape) -> String {
    if shape.height == shape.width { format!("n={}", shape.height) } else { shape.to_string() }
}

/// `name` with `_` for each character that a file system or a shell could take for more than a letter.
fn file_name(name: &str) -> String {
    let is_plain = |(at, c): (usize, char)| c.is_alphanumeric() || at > 0 && "-=.+".contains(c);
    let name = name[..name.floor_char_boundary(MAX_BYTES)].char_indices();
    name.map(|(at, c)| if is_plain((at, c)) { c } else { '_' }).collect()
}

/// The problems of a command, and which of them have been given a file.
pub struct Pairing {
    pub problems: Vec<Problem>,
    /// The first name of each problem, until it has a file.
    unpaired: Vec<Option<String>>,
    /// For each name in lower case, the positions of the problems that have it.
    positions: HashMap<String, Vec<usize>>,
}

impl Pairing {
    pub fn new(named: Vec<Named>) -> Self {
        let names = named.iter().enumerate().flat_map(|(position, named)| {
            named
                .names
                .iter()
                .map(|name| name.to_lowercase())
                .dedup()
                .map(move |name| (name, position))
        });
        let positions = names.into_group_map();
        let (problems, unpaired) = named
            .into_iter()
            .map(|Named { problem, names }| (problem, names.into_iter().next()))
            .unzip();
        Self { problems, unpaired, positions }
    }

    /// The position of the problem that `file` is for. With several problems, that is the one that is named as the
    /// file is, with any extensions left off, or else as its folder is. So `ann.cnf.out` and `ann/model.txt` are both
    /// for the problem `ann`.
    pub fn position(&self, file: &Path) -> Result<usize> {
        if self.problems.len() == 1 {
            return Ok(0);
        }
        let stems = iter::successors(file.file_name(), |&name| {
            Path::new(name).file_stem().filter(|&stem| stem != name)
        });
        let names = stems.chain(file.parent().and_then(Path::file_name));
        let mut found = names.filter_map(|name| {
            self.positions.get(&file_name(&name.to_string_lossy()).to_lowercase())
        });
        let complaint = match found.next().map(Vec::as_slice) {
            Some(&[position]) => return Ok(position),
            Some(_) => "several problems have its name",
            None => "no problem has its name",
        };
        Err(Error::Input(format!("{}: {complaint}", printable(&file.to_string_lossy()))))
    }

    /// The problem at `position`, which from now on counts as having a file. Among several, it is given the name that it
    /// goes by if it has none of its own.
    pub fn take(&mut self, position: usize) -> Result<Problem> {
        let (name, is_alone) = (self.unpaired[position].take(), self.problems.len() == 1);
        let problem = &mut self.problems[position];
        if let Some(name) = name.filter(|_| !is_alone && problem.name().is_none()) {
            *problem = problem.to_builder().name(name).build()?;
        }
        Ok(problem.clone())
    }

    /// Names the problems that got no file, if others got one. In a class, those are the missing submissions.
    pub fn note_unpaired(&self) {
        let left = self.unpaired.iter().flatten().collect_vec();
        if !left.is_empty() && left.len() < self.unpaired.len() {
            note(format_args!("note: no file was given for {}", left.iter().format(", ")));
        }
    }
}
