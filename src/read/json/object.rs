//! Splits JSON objects into fields that keep their place in the source. serde_json checks the
//! syntax, but each value is left as text until its meaning is known, so that an error can point at
//! it.

use std::mem::take;
use std::ops::Range;
use std::{fmt, iter};

use itertools::Itertools;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::caption::title;
use crate::text::{Parsed, Scanner, SyntaxError, bail};

pub struct Object<'a> {
    pub start: usize,
    pub text: Scanner<'a>,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    /// The key, in lower case.
    pub key: String,
    pub key_offset: usize,
    pub value: Scanner<'a>,
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn refuse_repeated_keys(&self) -> Parsed<()> {
        match self.fields.iter().duplicates_by(|field| &field.key).next() {
            Some(field) => bail!(field.key_offset, "the key {:?} is given twice", field.key),
            None => Ok(()),
        }
    }
}

impl Field<'_> {
    /// Reads the value with serde. If that fails, the error says that `what` was expected.
    pub fn parse<T: DeserializeOwned>(&self, what: &str) -> Parsed<T> {
        serde_json::from_str(self.value.rest()).map_err(|_| self.value.expected(what))
    }
}

/// Reads the objects of a text, which may stand one after another or in an array. After a syntax
/// error, reading goes on at the next line that starts with a brace, so one bad line does not spoil
/// a batch.
pub fn read_all(text: Scanner<'_>) -> impl Iterator<Item = (Range<usize>, Parsed<Object<'_>>)> {
    let mut text = title::skip(text);
    let mut in_array = text.eat("[");
    iter::from_fn(move || {
        while text.eat(",;") {}
        in_array = in_array && !text.eat("]");
        let start = text.token_start();
        if text.is_done() {
            return take(&mut in_array).then(|| (start..start, Err(text.expected("`]`"))));
        }
        let object = read(&mut text);
        if object.is_err() {
            in_array = false;
            text.line();
            while !text.rest().starts_with('{') && text.line().is_some() {}
        }
        Some((start..text.offset(), object))
    })
}

pub fn read<'a>(text: &mut Scanner<'a>) -> Parsed<Object<'a>> {
    if text.peek() != Some('{') {
        return Err(text.expected("a JSON object"));
    }
    let whole = *text;
    let mut stream = serde_json::Deserializer::from_str(whole.rest()).into_iter::<RawFields<'a>>();
    let raw = match stream.next() {
        Some(Ok(RawFields(raw))) => raw,
        Some(Err(error)) => return Err(syntax_error(whole, &error)),
        None => return Err(text.expected("a JSON object")),
    };
    let own = text.take(stream.byte_offset());
    let fields = raw.into_iter().map(|(key, value)| Field {
        key: key.get().trim_matches('"').to_lowercase(),
        key_offset: whole.part(key.get()).offset(),
        value: whole.part(value.get()),
    });
    Ok(Object { start: whole.offset(), text: own, fields: fields.collect() })
}

/// Turns serde_json's line and column, which count from the start of `text`, into an offset in the
/// source.
fn syntax_error(mut text: Scanner<'_>, error: &serde_json::Error) -> SyntaxError {
    let start = text.offset();
    let unclosed = |found| {
        SyntaxError::new(start, format!("expected this JSON object to be closed, found {found}"))
    };
    (1..error.line()).for_each(|_| _ = text.line());
    if error.is_eof() {
        return unclosed("the end of the input");
    }
    if error.line() > 1 && error.column() == 1 && text.rest().starts_with('{') {
        return unclosed("the next one");
    }
    let column = (0..error.column().max(1)).rfind(|&byte| text.rest().is_char_boundary(byte));
    text.take(column.unwrap_or(0));
    text.expected("valid JSON")
}

/// An object's keys and values, unread, in order and with any repeats.
struct RawFields<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for RawFields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for RawFields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
