//! What an answer is read with.

use std::rc::Rc;

use crate::board::Problem;
use crate::mark::{Roll, VariableMap};
use crate::read::ReadOptions;
use crate::result::Claim;
use crate::text::{Parsed, Scanner};

#[derive(Clone)]
pub struct Context<'a> {
    /// The problems that the text answers: one, or all those of `roll`.
    pub(super) problems: &'a [Problem],
    pub(super) roll: &'a Roll,
    pub(super) options: Rc<ReadOptions>,
    pub(super) map: Option<&'a VariableMap>,
    /// Reads an answer that stands inside another, such as the value of a key in a JSON result.
    pub(super) read_inner: fn(Scanner<'_>, Context<'_>) -> Vec<Parsed<Claim>>,
}
