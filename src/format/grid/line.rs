//! The lexer for grids. It tells what each line is, and finds the squares of a row among the numbers, quotes
//! and borders that people put around them. These three lines are the same row:
//!
//! ```text
//! .Q..
//! 3 | . | Q | . | . |
//! [".Q..",
//! ```

use itertools::Itertools;

use crate::format::ReadOptions;
use crate::format::numbers::chess_square;
use crate::format::title::{self, SEPARATORS};
use crate::naming::Naming;
use crate::text::{Scanner, SyntaxError};

const FREE: &str = "._-·•□…";
const DECORATION: &str = ",;|[]()│\u{fe0e}\u{fe0f}";
const QUOTES: &str = "\"'“”‘’";
const BARS: [char; 2] = ['|', '│'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Free,
    Queen,
    /// A blocked square, with its character unless the user named that. The character is kept because some
    /// people mean a queen by it.
    Blocked(Option<char>),
}

#[derive(Debug, Default)]
pub struct Row {
    pub start: usize,
    /// The row's number, if the line starts with one.
    pub number: Option<i64>,
    pub length: usize,
    /// The column, symbol and offset of each square that is not free.
    pub marks: Vec<(usize, Symbol, usize)>,
    pub error: Option<SyntaxError>,
}

/// What the lexer makes of a line. One line may hold several rows.
#[derive(Debug)]
pub enum Piece {
    Row(Row),
    /// A blank line or a border. It may fall inside a board or between two.
    Gap,
    /// A title, a heading or the end of a list. It ends any board above it.
    Break,
    /// The offset and the numbers of a line such as `8` or `4x8`, which may state the size of the next board.
    Size(usize, Vec<usize>),
    /// The offset of a line that may list queens as numbers or chess squares, and is not a heading of the
    /// columns.
    List(usize),
}

pub struct Lexer {
    /// The characters that the user named for a queen, a free square and a blocked one.
    signs: [Option<char>; 3],
    /// Whether an empty field is a free square, as in the spreadsheet row `,Q,,`. That is so when the text
    /// has no sign for a free square.
    empty_fields: bool,
    /// Whether a line of dashes is a border and not a row of free squares. That is so when the text draws its
    /// squares with other signs.
    dashes_are_rules: bool,
    naming: Naming,
    lettered: bool,
}

impl Lexer {
    pub fn new(text: Scanner<'_>, options: &ReadOptions) -> Self {
        let rows = || text.lines().map(|line| line.rest()).filter(|line| !is_title(line));
        let dashes_are_rules =
            rows().any(|line| line.contains(['.', '_', '|']) && line.trim().len() > 1);
        let lexer = Self {
            signs: options.signs(),
            empty_fields: false,
            lettered: options.lettered,
            dashes_are_rules,
            naming: options.naming,
        };
        let shows_free = |line: &str| {
            !lexer.is_rule(line) && line.chars().any(|c| lexer.symbol(c) == Some(Symbol::Free))
        };
        Self { empty_fields: !text.rest().contains('[') && !rows().any(shows_free), ..lexer }
    }

    /// Whether a line is a border such as `+---+---+` or `=====`.
    fn is_rule(&self, line: &str) -> bool {
        let drawn = line.contains(['+', '=', '─']) || self.dashes_are_rules && line.contains("--");
        drawn
            && line
                .chars()
                .all(|c| c.is_whitespace() || "+-=|:".contains(c) || ('─'..='╿').contains(&c))
    }

    fn symbol(&self, c: char) -> Option<Symbol> {
        let in_other_case = || {
            self.signs
                .iter()
                .position(|sign| sign.is_some_and(|sign| sign.eq_ignore_ascii_case(&c)))
        };
        match c {
            _ if let Some(named) =
                self.signs.iter().position(|&sign| sign == Some(c)).or_else(in_other_case) =>
            {
                Some([Symbol::Queen, Symbol::Free, Symbol::Blocked(None)][named])
            }
            '.' => Some(Symbol::Free),
            'Q' | 'q' | '♛' | '♕' | '★' | '⭐' => Some(Symbol::Queen),
            '*' | '#' | 'x' | 'X' | '×' => Some(Symbol::Blocked(Some(c))),
            '0' if self.digits_are_squares() => Some(Symbol::Free),
            _ => FREE.contains(c).then_some(Symbol::Free),
        }
    }

    fn digits_are_squares(&self) -> bool {
        self.signs.iter().flatten().any(char::is_ascii_digit)
    }

    /// Appends the pieces of one line to `pieces`.
    pub fn read(&self, line: Scanner<'_>, pieces: &mut Vec<Piece>) {
        let mut line = unwrapped(line);
        let text = line.rest();
        let in_fields = self.empty_fields && text.contains(SEPARATORS);
        if self.is_rule(text) || !in_fields && title::is_blank(line) {
            return pieces.push(Piece::Gap);
        }
        let is_numbered_and_empty = in_fields
            && text
                .trim_end_matches(|c| SEPARATORS.contains(&c) || c == ' ')
                .trim()
                .parse::<u32>()
                .is_ok();
        let has_other_digits =
            text.contains(|c: char| c.is_ascii_digit() && self.symbol(c).is_none());
        let may_be_heading =
            !is_numbered_and_empty && (!self.digits_are_squares() || has_other_digits);
        if title::fields(text).filter_map(chess_square).count() > 2 && !shows_squares(text) {
            return pieces.push(Piece::List(line.offset()));
        } else if is_title(text) || may_be_heading && is_heading(text) {
            return pieces.push(heading(line));
        }
        let start = line.offset();
        let mut row =
            Row { start, number: self.row_number(&mut line, in_fields), ..Row::default() };
        // These hold the length that the row had when the current quote, and the current field, began.
        let (mut quoted_from, mut field_from) = (None, 0);
        let finish = |row: &mut Row, pieces: &mut Vec<Piece>| {
            if row.length > 0 {
                pieces.push(Piece::Row(std::mem::take(row)));
            }
        };

        let has_letters = self.lettered
            && row.number.is_some()
            && line.rest().split_whitespace().all(|square| square.chars().count() == 2);
        for (at, c) in line
            .rest()
            .char_indices()
            .filter(|&(at, _)| !has_letters || at > 0 && !line.rest()[..at].ends_with(' '))
        {
            let offset = line.offset() + at;
            // The board that `--format text` draws can be read back. Its extra signs count only in a numbered
            // row, as all of its rows are.
            let drawn = match c {
                'F' => Some(Symbol::Queen),
                '/' | '\\' => Some(Symbol::Blocked(None)),
                _ => None,
            };
            if let Some(symbol) = self.symbol(c).or(drawn.filter(|_| row.number.is_some())) {
                if row.length == 0 && !in_fields {
                    row.start = offset;
                }
                if symbol != Symbol::Free {
                    row.marks.push((row.length, symbol, offset));
                }
                // Word processors turn three dots into one character.
                row.length += if c == '…' { 3 } else { 1 };
            } else if in_fields && SEPARATORS.contains(&c) {
                row.length = row.length.max(field_from + 1);
                field_from = row.length;
            } else if QUOTES.contains(c) {
                // A quoted string of several squares is a whole row, as in LeetCode's `[".Q..","...Q"]`.
                match quoted_from.take() {
                    Some(from) if row.length > from + 1 => finish(&mut row, pieces),
                    Some(_) => {}
                    None => quoted_from = Some(row.length),
                }
            } else if c == ']' {
                pieces.extend((row.length == 0).then_some(Piece::Break));
                finish(&mut row, pieces);
            } else if !c.is_whitespace() && !DECORATION.contains(c) {
                if row.number.is_some() && line.rest()[at..].trim().parse().ok() == row.number {
                    break;
                }
                row.error.get_or_insert_with(|| {
                    let in_word = |c: char| !c.is_whitespace() && !SEPARATORS.contains(&c);
                    let word = line.rest()[..at].trim_end_matches(in_word).len();
                    let [queen, free] = ["ReadOptions::queen_char", "ReadOptions::free_char"].map(|option| self.naming.of(option));
                    let error = line
                        .part(&line.rest()[word..])
                        .expected(format_args!("a square: `Q`, `.`, `#` for a blocked one, or the sign of {queen} or {free}"));
                    SyntaxError { offset, ..error }
                });
                row.length += 1;
            }
        }
        if in_fields {
            row.length = row.length.max(field_from + 1);
        }
        finish(&mut row, pieces);
    }

    /// Reads the number at the start of a row, as in `3`, `3:` or `3)`.
    fn row_number(&self, line: &mut Scanner<'_>, in_fields: bool) -> Option<i64> {
        let mut ahead = *line;

        ahead.token_start();
        let number = ahead
            .take_while(|c| c.is_ascii_digit())
            .rest()
            .parse::<u32>()
            .ok()
            .filter(|_| !self.digits_are_squares())?;
        if in_fields {
            // The separator after the number is dropped, or it would count as an empty field.
            ahead.take_while(|c| c == ' ');
            let separator = ahead.rest().chars().next().filter(|c| SEPARATORS.contains(c));
            ahead.take(separator.map_or(0, char::len_utf8));
        } else {
            ahead.eat(":");
        }
        *line = ahead;
        Some(number.into())
    }
}

/// Whether a line is words, a date, or a size such as `8x8` or `n = 8`. Words need three different letters. A
/// row in unknown symbols, such as `ooWo`, has fewer, so it is reported and not skipped.
fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic() && !"QqXx".contains(*c));
    let is_date =
        line.trim().split(['/', '-']).map(|part| part.parse::<u32>().is_ok()).eq([true; 3]);
    if is_date {
        return true;
    } else if letters.clone().count() > 0
        && letters.unique().take(3).count() + line.matches(char::REPLACEMENT_CHARACTER).count() >= 3
    {
        return title::has_word(line) && !shows_squares(line);
    }
    let squeezed: String =
        line.chars().filter(|c| !c.is_whitespace()).take(24).collect::<String>().to_lowercase();
    let size = squeezed.trim_end_matches([':', ',', ';']).split_once(['x', '×', '=']);
    size.is_some_and(|(left, right)| {
        (left == "n" || left.parse::<u32>().is_ok()) && right.parse::<u32>().is_ok()
    })
}

/// Classifies a line that is not a row: it may state a size, list queens, or just end a board.
fn heading(line: Scanner<'_>) -> Piece {
    let text = line.rest().trim_end_matches([':', ',', ';', ' ']);
    let words = || text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words().map(|word| word.parse().unwrap_or(usize::MAX)).collect();
    let digits = words().flat_map(str::bytes).collect_vec();
    // A heading of the columns counts up: in full (`9 10 11`), by last digit (`9 0 1`), or with each number
    // written downwards, so that a line holds one digit of each (`0 1 1`).
    let counts_up =
        numbers.is_sorted() || digits.windows(2).all(|pair| (pair[1] + 10 - pair[0]) % 10 < 2);
    let is_prose = text.contains(|c: char| c.is_alphabetic() && !"nNxX".contains(c));
    let is_matrix_row = !is_prose
        && digits.len() > 3
        && digits.iter().map(|&digit| u64::from(digit - b'0')).sum::<u64>() == 1;
    match numbers.len() {
        _ if text.contains(['[', '(']) => Piece::List(line.offset()),
        // Four or more digits run together are no size. They are a year, or a heading such as `01234567`.
        1 | 2
            if !is_prose
                && (digits.len() < 4 || !text.trim().bytes().all(|byte| byte.is_ascii_digit())) =>
        {
            Piece::Size(line.offset(), numbers)
        }
        _ if is_matrix_row => Piece::List(line.offset()),
        4.. if (is_prose || !counts_up) && !text.contains(['-', '/', '.']) => {
            Piece::List(line.offset())
        }
        _ => Piece::Break,
    }
}

/// Whether a line has only digits, or only the letters from `a` in order, apart from punctuation. Such a line
/// heads the columns, or holds other numbers that stand beside a grid.
fn is_heading(line: &str) -> bool {
    let signs = || line.chars().filter(|&c| !c.is_whitespace() && !",;|:\"[]()".contains(c));
    let lettered =
        signs().map(|c| c.to_ascii_lowercase()).zip('a'..).all(|(c, letter)| c == letter);
    signs().next().is_some() && (lettered || signs().all(|c| c.is_ascii_digit()))
}

/// Strips the words before and after a list of rows, as in `Output: [["Q"]]`, and the outer bars of a table.
fn unwrapped(line: Scanner<'_>) -> Scanner<'_> {
    let mut text = line.rest();
    if text.contains("[\"") {
        let (before, list) = text.split_at(text.find('[').unwrap_or(0));
        text = if title::has_word(before) && !shows_squares(before) { list } else { text };
        let (list, after) = text.split_at(text.rfind(']').map_or(text.len(), |last| last + 1));
        text = if title::has_word(after) && !shows_squares(after) { list } else { text };
    }
    let barred = text.trim().strip_prefix(BARS).and_then(|inner| inner.strip_suffix(BARS));
    line.part(barred.filter(|inner| inner.contains(BARS)).unwrap_or(text))
}

/// Whether a line of words also has something that can only be squares, such as `.Q..` or `. . .`.
fn shows_squares(line: &str) -> bool {
    let runs = || {
        line.split(|c: char| c.is_whitespace() || DECORATION.contains(c) || QUOTES.contains(c))
            .filter(|run| !run.is_empty())
    };
    let of_squares = |run: &&str| run.chars().all(|c| ".Qq#*".contains(c));
    runs().filter(of_squares).any(|run| run.contains('.') && run.len() > 1 && run != "...")
        || runs().filter(|&run| run == ".").count() > 2
}
