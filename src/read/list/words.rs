//! The words that may stand beside a list, and what they say of it.

use super::token::is_letter;
use crate::board::Rule;

/// These say that a list is the queens, or say nothing at all.
const PLAIN: &str = "added and answer are array board bool boxed case col column coordinate define \
    final for found fun here int letting list model output permutation place placed placement \
    position queen result row sol soln solution solved square star test the true value variable \
    vector";

/// These begin an answer, so that the squares after one are not joined to those before it.
const HEADINGS: &str = "answer case model soln solution";

/// A number beside one of these counts something, and is no row and no column.
const COUNTERS: &str = "answer attempt board case col column conflict date day difficulty exercise \
    game generation grid height homework id iteration k level model ms n no node number page part \
    problem puzzle queens rating round row run s sec second seed sheet size solution star step \
    task test time total tries try version week width year";

pub const ROW_NAMES: &[&str] = &["row", "rows", "r", "y"];
pub const COLUMN_NAMES: &[&str] = &["col", "cols", "column", "columns", "c", "x"];
/// The names of a number that says whether a square has a queen.
pub const VALUE_NAMES: &[&str] = &["value", "val", "queen", "occupied", "placed", "selected"];

/// What the words of its line say of a list. The later variants outweigh the earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// It has no words, or only such as `Solution` and `queen at`.
    #[default]
    Plain,
    /// It may not be an answer, as in `First I try (0,0)`.
    Unknown,
    /// It is a part of the problem, as in `blocked: (0,0)`.
    Given,
}

impl Label {
    pub fn of(word: &str) -> Self {
        let of_part = |part: &str| match Topic::of(part) {
            Some(Topic::Blocked | Topic::Fixed | Topic::Rule(Rule::Walls)) => Self::Given,
            _ if part.len() <= 2 || is_in(PLAIN, part) => Self::Plain,
            _ => Self::Unknown,
        };
        let is_name = word.contains(['-', '.', '/']);
        if is_name { Self::Unknown } else { parts(word).map(of_part).max().unwrap_or_default() }
    }
}

/// A part of a problem that a word speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Add,
    Blocked,
    Fixed,
    Rule(Rule),
    Dominate,
    MayAttack,
    /// Another piece than a queen.
    Piece,
}

impl Topic {
    pub fn of(word: &str) -> Option<Self> {
        const STEMS: [(&str, Topic); 9] = [
            ("block", Topic::Blocked),
            ("forbid", Topic::Blocked),
            ("exclu", Topic::Blocked),
            ("obstacle", Topic::Blocked),
            ("toroid", Topic::Rule(Rule::Torus)),
            ("wrap", Topic::Rule(Rule::Torus)),
            ("dominat", Topic::Dominate),
            ("may_attack", Topic::MayAttack),
            ("superqueen", Topic::Piece),
        ];
        const WORDS: [(&str, Topic); 8] = [
            ("add", Topic::Add),
            ("hole banned barred", Topic::Blocked),
            ("fixed given", Topic::Fixed),
            ("torus modular", Topic::Rule(Rule::Torus)),
            ("cover guard", Topic::Dominate),
            ("wall", Topic::Rule(Rule::Walls)),
            ("touch", Topic::Rule(Rule::Touch)),
            ("rook knights bishops kings amazons", Topic::Piece),
        ];
        let has_stem =
            |stem: &str| word.get(..stem.len()).is_some_and(|own| own.eq_ignore_ascii_case(stem));
        let by_stem = STEMS.iter().find(|(stem, _)| has_stem(stem));
        by_stem
            .or_else(|| WORDS.iter().find(|(list, _)| is_in(list, word)))
            .map(|&(_, topic)| topic)
    }
}

pub fn is_heading(word: &str) -> bool {
    !word.ends_with(['s', 'S']) && is_in(HEADINGS, word)
}

pub fn is_counter(word: &str) -> bool {
    !word.ends_with(char::is_numeric)
        && parts(word).next_back().is_some_and(|last| is_in(COUNTERS, last))
}

/// Whether `name` is one of `known`. A longer name may have other words, as `queen_row` does.
pub fn is_one_of(name: &str, known: &[&str]) -> bool {
    let mut words = name.split('_').filter(|word| word.len() > 1 || word.len() == name.len());
    words.any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// The runs of letters in a text.
pub fn parts(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c| !is_letter(c)).filter(|part| !part.is_empty())
}

/// Whether `word`, or its singular, is among the words of `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let is_same = |own: &[u8], word: &str| own.eq_ignore_ascii_case(word.as_bytes());
    let mut words = list.as_bytes().split(|&byte| byte == b' ');
    words.any(|own| is_same(own, word) || is_same(own, singular))
}
