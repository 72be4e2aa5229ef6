//! Reads a numbering of squares by variables: `{"7":[0,0],"8":[0,1]}`.

use super::object::{self, Field};
use crate::board::Square;
use crate::read::entry::{FROM_0, read_pair};
use crate::text::{Parsed, Scanner, bail};

/// Returns each variable and its square, after their offset in the source.
pub fn read_variables(mut text: Scanner<'_>) -> Parsed<Vec<(usize, usize, Square)>> {
    let object = object::read(&mut text)?;
    text.expect_end("the end of the map")?;
    let entry = |field: &Field<'_>| {
        let Ok(variable) = field.key.trim().trim_start_matches('x').parse() else {
            bail!(field.key_offset, "expected the number of a variable, found {:?}", field.key);
        };
        Ok((field.key_offset, variable, read_pair(&mut { field.value }, FROM_0)?))
    };
    object.fields.iter().map(entry).collect()
}
