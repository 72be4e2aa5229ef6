//! Helpers that all the writers of JSON share.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::board::Square;

/// An object to serialize, with its keys in the order given. Every value is an `Option`, and a key
/// whose value is `None` is left out. For example, `object! { min: Some(1), max: None::<u8> }` is
/// `{"min":1}`.
///
/// Unlike `serde_json::json!`, this builds no tree of values, which for a million queens would be
/// large.
macro_rules! object {
    ($($(#[$attribute:meta])* $key:ident: $value:expr),* $(,)?) => {{
        #[allow(non_camel_case_types, reason = "each key also names the type of its value")]
        {
            #[derive(serde::Serialize)]
            struct Written<$($key),*> {
                $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] $key: Option<$key>),*
            }
            Written { $($key: $value),* }
        }
    }};
}
pub(super) use object;

pub fn write_line(out: &mut (impl Write + ?Sized), value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Serializes squares as `[[row, col], ...]`.
pub struct Pairs<'a>(pub &'a [Square]);

impl<'a> Pairs<'a> {
    pub fn unless_empty(squares: &'a [Square]) -> Option<Self> {
        (!squares.is_empty()).then_some(Self(squares))
    }
}

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|square| [square.row, square.col]))
    }
}
