//! The names that tie files and answers to problems. `encode -o FOLDER/` names a file after each
//! problem, and `verify` and `audit` pair each file with the problem of its name.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::board::Problem;
use crate::error::{Error, Result};
use crate::text::printable;

/// The most bytes of a name that go into a file's name, which leaves room for a number and an
/// extension.
const MAX_BYTES: usize = 200;

/// Some problems, the names that they go by, and which of them have been given a file.
#[derive(Clone, Debug, Default)]
pub struct Roll {
    problems: Vec<Problem>,
    /// The name of the file that each problem came from, if it has no name of its own.
    sources: HashMap<usize, String>,
    has_file: Vec<bool>,
    /// The position of the problem that has each name, or `None` if several have it.
    positions: HashMap<String, Option<usize>>,
}

impl FromIterator<Problem> for Roll {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        let mut roll = Self::default();
        problems.into_iter().for_each(|problem| roll.push(problem, None));
        roll
    }
}

impl Roll {
    /// Adds a problem. It goes by its own name, and by that of its `source`, such as a file that
    /// holds it alone. With neither, it is `problem-3` if it comes third.
    pub fn push(&mut self, problem: Problem, source: Option<&str>) {
        let position = self.problems.len();
        for name in
            problem.name().into_iter().chain(source).map(key).filter(|name| !name.is_empty())
        {
            let own = self.positions.entry(name).or_insert(Some(position));
            *own = own.filter(|&own| own == position);
        }
        self.sources.extend(
            source.filter(|_| problem.name().is_none()).map(|name| (position, name.to_owned())),
        );
        self.problems.push(problem);
        self.has_file.push(false);
    }

    /// The problems, in order.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What a file for the problem at `position` is called, without an extension. It has nothing
    /// that a file system or a shell could take for more than a letter.
    pub fn file_name(&self, position: usize) -> String {
        let given =
            self.problems[position].name().or(self.sources.get(&position).map(String::as_str));
        given
            .map(file_name)
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("problem-{}", position + 1))
    }

    /// The problem that `file` is for, which from now on counts as having a file.
    ///
    /// With several problems, that is the one that is named as the file is, with any extensions
    /// left off, or else as its folder is. So `ann.cnf.out` and `ann/model.txt` are both for the
    /// problem `ann`. It is given that name if it has none of its own.
    pub fn take(&mut self, file: &Path) -> Result<Problem> {
        let position = self.position(file)?;
        Ok(self.take_at(position))
    }

    pub(crate) fn take_at(&mut self, position: usize) -> Problem {
        self.has_file[position] = true;
        match &self.problems[position] {
            problem if self.problems.len() == 1 || problem.name().is_some() => problem.clone(),
            problem => problem.to_builder().name(self.file_name(position)).into_problem(),
        }
    }

    /// The names of the problems that got no file, if others got one. In a class, those are the
    /// missing submissions.
    pub fn without_file(&self) -> Vec<String> {
        let left = self.has_file.iter().positions(|has_file| !has_file);
        if self.has_file.contains(&true) {
            left.map(|position| self.file_name(position)).collect()
        } else {
            Vec::new()
        }
    }

    pub(crate) fn position(&self, file: &Path) -> Result<usize> {
        if self.problems.len() == 1 {
            return Ok(0);
        }
        let stems = iter::successors(file.file_name(), |&name| {
            Path::new(name).file_stem().filter(|&stem| stem != name)
        });
        let mut names = stems.chain(file.parent().and_then(Path::file_name));
        let complaint = match names.find_map(|name| self.look_up(&name.to_string_lossy())) {
            Some(Some(position)) => return Ok(position),
            Some(None) => "several problems have its name",
            None => "no problem has its name",
        };
        Err(Error::input(format!("{}: {complaint}", printable(&file.to_string_lossy()))))
    }

    fn look_up(&self, name: &str) -> Option<Option<usize>> {
        let key = key(name);
        let numbered = || {
            let position = key.strip_prefix("problem-")?.parse::<usize>().ok()?.checked_sub(1)?;
            (position < self.problems.len() && self.file_name(position) == key)
                .then_some(Some(position))
        };
        self.positions.get(&key).copied().or_else(numbered)
    }

    /// The position of the one problem that has this name.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.look_up(name).flatten()
    }

    /// Whether `name` stands for the problem that is called `own`.
    pub(crate) fn is_name_of(&self, name: &str, own: &str) -> bool {
        key(name) == key(own)
            || self.find(name).is_some_and(|position| self.find(own) == Some(position))
    }

    /// If a line starts with the name of a problem or of its file, as `ann: impossible` does: the
    /// position of that problem unless several have the name, and the length of the label.
    pub(crate) fn label(&self, line: &str) -> Option<(Option<usize>, usize)> {
        let start = &line[..line.floor_char_boundary(MAX_BYTES)];
        let (name, length) =
            start.find(": ").map_or((start, start.len()), |at| (&start[..at], at + 2));
        let name = Some(name.trim().trim_end_matches(':'))
            .filter(|name| name.contains(char::is_alphabetic))?;
        let stem = || Path::new(name).file_stem()?.to_str().filter(|_| length > name.len());
        let position = self.look_up(name).or_else(|| self.look_up(stem()?))?;
        Some((position, length))
    }
}

/// The form in which names are compared, whatever their letter case and however their accents are
/// stored.
fn key(name: &str) -> String {
    file_name(name).to_lowercase()
}

fn file_name(name: &str) -> String {
    let name: String = name.nfc().collect();
    let is_plain = |(at, c): (usize, char)| c.is_alphanumeric() || at > 0 && "-=.+".contains(c);
    let name = name[..name.floor_char_boundary(MAX_BYTES)].char_indices();
    name.map(|(at, c)| if is_plain((at, c)) { c } else { '_' }).collect()
}
