//! Reads the head of a *dump*: a formula in DIMACS or OPB, with comments that let it be decoded
//! without any other file.

use std::io::{self, Write};

use super::json;
use crate::board::{Problem, Square};
use crate::proof::Opb;
use crate::result::Size;
use crate::sat::cnf::{Lit, dimacs};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// Version 2 spreads the problem over several lines. A problem that fits one is written as
/// version 1.
pub const VERSION: u32 = 2;

/// What the top of a dump says.
pub struct Head {
    pub problem: Problem,
    /// The problem as the dump has it, in JSON.
    pub json: String,
    pub map: Vec<Square>,
    /// The size that the header gives.
    pub size: Size,
    /// The size that the formula had when it was written, if a comment gives it.
    pub written_size: Option<Size>,
    pub digest: Option<String>,
    pub is_opb: bool,
}

/// A hash of a dump's problem and its constraints, which shows whether either has been edited.
pub struct Digest(u64);

impl Digest {
    pub fn new(json: &str) -> Self {
        let mut digest = Self(0);
        digest.add_text(json.as_bytes());
        digest
    }

    /// Takes in a text, whatever its spacing.
    fn add_text(&mut self, text: &[u8]) {
        for &byte in text.iter().filter(|byte| !byte.is_ascii_whitespace()) {
            self.add(byte.into());
        }
    }

    pub fn add_clause(&mut self, clause: &[Lit]) {
        clause.iter().for_each(|literal| self.add(literal.to_dimacs() as u64));
        self.add(0);
    }

    /// Takes a whole word in one step, as a formula may have hundreds of millions. Dumps store the
    /// result, so this must not change.
    fn add(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub fn finish(&self) -> String {
        format!("{:016x}", self.0)
    }
}

/// Takes in constraints in OPB.
impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add_text(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads the comments at the top of a dump, and its header. That is the line `p cnf` below them, or
/// in OPB the first of them.
pub fn read_head(text: &mut Scanner<'_>) -> Parsed<Head> {
    let mut problem = None::<(usize, String)>;
    let mut map = Vec::new();
    let mut ours = false;
    let mut written_size = None;
    let mut digest = None;
    let is_opb = text.peek() == Some('*');
    let mut header = *text;
    while text.eat(if is_opb { "*" } else { "cC" }) {
        let start = text.offset();
        let mut line = text.line().unwrap_or(*text);
        if line.eat_word("queensat") {
            let version: u32 = line.integer("a format version")?;
            if !(1..=VERSION).contains(&version) {
                bail!(
                    start - 1,
                    "this dump has format version {version}, and needs a newer queensat"
                );
            }
            ours = true;
        } else if ours && line.eat_word("problem") {
            problem.get_or_insert((start - 1, String::new())).1 +=
                line.rest().get(1..).unwrap_or_default();
        } else if ours && line.eat_word("size") {
            written_size = line
                .integer("")
                .and_then(|variables| Ok(Size::new(variables, line.integer("")?)))
                .ok();
        } else if ours && line.eat_word("digest") {
            digest = Some(line.rest().trim().to_owned());
        } else if let Some((variable, square)) = read_square_comment(line).filter(|_| ours) {
            if variable != map.len() + 1 {
                bail!(
                    start - 1,
                    "expected the square of variable {}, found that of {variable}",
                    map.len() + 1
                );
            }
            map.push(square);
        }
    }
    let (start, size) = if is_opb {
        (header.offset(), Opb::read_size(&mut header)?)
    } else {
        (text.token_start(), dimacs::read_header(text)?)
    };
    let missing = "expected the comments of `queensat encode` with this header, found none";
    let (offset, json) = problem.ok_or_else(|| SyntaxError::new(start, missing))?;
    let problem = json::read_one(Scanner::new(&json))
        .and_then(|entry| entry.build())
        .map_err(|error| SyntaxError { offset, ..error })?;
    if !(map.len()..=Size::MAX_READ_VARIABLES).contains(&(size.variables as usize)) {
        bail!(start, "{} variables cannot be right for {} squares", size.variables, map.len());
    }
    Ok(Head { problem, json, map, size, written_size, digest, is_opb })
}

/// Reads the text of a comment that gives a variable's square: `square 7 0 1` in DIMACS, or
/// `x7 is square 0,1` in OPB. Returns `None` for any other comment.
pub fn read_square_comment(mut line: Scanner<'_>) -> Option<(usize, Square)> {
    let is_dimacs = line.eat_word("square");
    let variable = (is_dimacs || line.eat("x")).then(|| line.integer("").ok())??;
    let row = (is_dimacs || line.eat_word("is") && line.eat_word("square"))
        .then(|| line.integer("").ok())??;
    line.eat(",");
    Some((variable, Square::new(row, line.integer("").ok()?))).filter(|_| line.is_done())
}
