//! What a file calls its regions and how it colours them, where that is more than the one character
//! by which a problem knows each.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// The names and colours of regions, by their labels. They change only how a problem is shown, so
/// any two legends compare equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Legend(Option<Arc<BTreeMap<char, Key>>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// A name such as `red` or `12`.
    Name(String),
    /// The colour of a region in a screenshot, and a word for it.
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    Colour(Colour, String),
}

impl PartialEq for Legend {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FromIterator<(char, Key)> for Legend {
    fn from_iter<I: IntoIterator<Item = (char, Key)>>(keys: I) -> Self {
        Self(Some(Arc::new(keys.into_iter().collect())))
    }
}

impl Legend {
    pub fn get(&self, label: char) -> Option<&Key> {
        self.0.as_ref()?.get(&label)
    }

    /// What the file calls the region with this label.
    pub fn name(&self, label: char) -> String {
        if let Some(Key::Name(name)) = self.get(label) { name.clone() } else { label.to_string() }
    }

    /// Puts the file's names and colours into one of our own sentences, so that `region A` may
    /// become `region red`, or for a picture `the red region (A)`.
    pub fn reword(&self, sentence: impl ToString) -> String {
        let sentence = sentence.to_string();
        let mut parts = sentence.split("region ");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |reworded, part| {
            let (word, rest) =
                part.split_at(part.find(|c: char| !c.is_alphanumeric()).unwrap_or(part.len()));
            match word.parse().ok().and_then(|label| self.get(label)) {
                Some(Key::Colour(_, colour)) => {
                    format!("{reworded}the {colour} region ({word}){rest}")
                }
                Some(Key::Name(name)) => format!("{reworded}region {name}{rest}"),
                None => format!("{reworded}region {part}"),
            }
        })
    }
}
