//! Decides whether the words and numbers of a title can be passed over.
//!
//! They can if the title has no list, no square and no piece of a drawing, states no other size,
//! and gives no value to a key that might be a setting.

use itertools::Itertools;

use super::{Remark, header, stars, title};
use crate::board::{ProblemBuilder, Shape, Square};
use crate::read::list::words::{Topic, is_counter, is_in, parts};
use crate::read::list::{Form, Kind, Notation, Part, Statements, Token, Tokens, Written};
use crate::read::table::Sign;
use crate::read::table::lexer::cells;
use crate::read::{Entry, ReadOptions};
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, bail, pattern};

const EXPECTED: &str = "a title (give queens and settings by flags, or in JSON)";

/// Refuses any line of `text` that may say more of the problem than `entry` has. A list may repeat
/// the queens of `entry`, or those of the `previous` board.
pub fn check_titles(
    text: Scanner<'_>,
    entry: &mut Entry,
    previous: Option<&ProblemBuilder>,
    options: &ReadOptions,
) -> Parsed<()> {
    for line in text.lines().filter(|line| !line.rest().trim().is_empty()) {
        // The format `text` says what its letters and signs stand for.
        if line.rest().starts_with("regions: ") || is_key(line.rest()) {
            continue;
        }
        drawn_piece(line, options).map_or(Ok(()), |piece| Err(piece.expected("a whole board")))?;
        check_size(line, |shape| shape == entry.shape())?;
        if !entry.draft.blocked.is_empty() {
            check_legend(line, options)?;
        }
        if entry.reading.is_some() {
            check_figure(line, entry.shape().longer())?;
        }
        if header(line.rest()).is_none() {
            check_lists(line, &[&entry.draft].into_iter().chain(previous).collect_vec())?;
            if !options.placements {
                check_settings(line, entry)?;
            }
        }
        for word in parts(line.rest()).chain(cells(line.rest()).filter(|cell| cell.contains('_'))) {
            if let Some(topic) = Topic::of(word) {
                remark(entry, topic, line.part(word));
            }
        }
    }
    Ok(())
}

fn is_key(line: &str) -> bool {
    let meanings = "added blocked difference excluded fixed sum twice";
    line.split("   ").all(|key| {
        key.split_once(' ').is_some_and(|(sign, meaning)| {
            sign.chars().count() == 1 && meaning.split(' ').all(|word| is_in(meanings, word))
        })
    })
}

fn remark(entry: &mut Entry, topic: Topic, word: Scanner<'_>) {
    if entry.remarks.iter().all(|own| own.topic != topic) {
        entry.remarks.push(Remark { topic, word: word.rest().to_owned(), offset: word.offset() });
    }
}

/// A part of a line that looks like a row of a board, such as `.Q..` or `A B B C`.
pub fn drawn_piece<'a>(line: Scanner<'a>, options: &ReadOptions) -> Option<Scanner<'a>> {
    let is_run = |cell: &&str| {
        cell.len() > 3
            && cell.contains('.')
            && cell.contains(['Q', '#'])
            && cell.chars().all(|c| ".Q#".contains(c))
    };
    let is_square = |cell: &str| cell.parse().is_ok_and(|c: char| !c.is_ascii_digit());
    let is_plain =
        |cell: &&str| cell.contains(char::is_alphabetic) || cell.contains(['.', '♛', '♕']);
    let is_plain = |cell: &&str| is_plain(cell) || options.named_sign(cell).is_some();
    let squares = || cells(line.rest());
    let is_row = squares().all(is_square) && squares().filter(is_plain).count() > 2;
    let piece = squares().find(is_run).or(squares().next().filter(|_| is_row))?;
    Some(line.part(piece))
}

/// Refuses a line such as `4.1`, which among squares is likely to be a mistyped one.
pub fn check_figure(line: Scanner<'_>, side: usize) -> Parsed<()> {
    let is_figure = Tokens::new(line).map(|token| token.kind).eq([Kind::Figure]);
    let numbers =
        line.rest().split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let are_on_board =
        numbers.map(|digits| digits.parse().is_ok_and(|number: usize| number <= side));
    if is_figure && are_on_board.eq([true; 2]) {
        Err(line.expected("a row and a column"))
    } else {
        Ok(())
    }
}

/// Refuses a size, as in `4x8`, `n = 8` or `8-queens`, that is not `wanted`.
pub fn check_size(line: Scanner<'_>, wanted: impl Fn(Shape) -> bool) -> Parsed<()> {
    let mut tokens = Tokens::new(line);
    while let Some(token) = tokens.next() {
        let mut ahead = tokens;
        let shape = match token.kind {
            Kind::Shape(shape) => Some(shape),
            Kind::Word if token.is(&["n", "size"]) && ahead.eat(&["=", ":"]) => {
                ahead.number().and_then(|side| side.try_into().ok()).map(Shape::square)
            }
            Kind::Number(side)
                if ahead
                    .text
                    .rest()
                    .get(..7)
                    .is_some_and(|next| next.eq_ignore_ascii_case("-queens")) =>
            {
                side.try_into().ok().map(Shape::square)
            }
            _ => None,
        };
        // A size in pixels is no board's.
        if let Some(shape) = shape.filter(|&shape| !wanted(shape) && shape.shorter() < 200) {
            bail!(token.offset, "this gives the size as {shape}, which is not that of the board");
        }
    }
    Ok(())
}

/// What a line says that squares count from, as `1-based` and `counted from 0` do.
pub fn stated_base(line: &str) -> Option<u8> {
    let line = line[..line.floor_char_boundary(200)].to_lowercase();
    if !["based", "index", "from", "start"].iter().any(|key| line.contains(key)) {
        return None;
    }
    let phrase = pattern!(
        r"\b(0|1|zero|one)[- ]?(?:based|index)|(?:count|number|index|start)\w* (?:from|at) (0|1|zero|one)\b"
    );
    let is_one = |found: regex_lite::Captures<'_>| {
        found.iter().skip(1).flatten().any(|word| ["1", "one"].contains(&word.as_str()))
    };
    phrase.captures_iter(&line).map(is_one).all_equal_value().ok().map(u8::from)
}

/// Refuses a legend such as `X marks a queen`, unless that sign is read as one.
fn check_legend(line: Scanner<'_>, options: &ReadOptions) -> Parsed<()> {
    let is_link = |word: &&str| !is_in("a an denote for is mark mean represent stand the", word);
    let legend = cells(line.rest()).filter(is_link).tuple_windows().find(|&(sign, next)| {
        options.sign(sign) == Some(Sign::Blocked)
            && next.trim_end_matches('.').eq_ignore_ascii_case("queen")
    });
    match legend.filter(|&(sign, _)| !title::COMMENT_MARKS.contains(&sign)) {
        Some((sign, _)) => {
            let option = options.naming.of(Setting::QueenChar);
            bail!(line.offset(), "`{sign}` is a blocked square, unless {option} makes it a queen")
        }
        None => Ok(()),
    }
}

/// Refuses a list or a square on `line`, unless it repeats the queens of one of the `boards`.
fn check_lists(mut line: Scanner<'_>, boards: &[&ProblemBuilder]) -> Parsed<()> {
    let start = line;
    let side = boards[0].board.shape.longer();
    let statement = Statements::new(side, [].into_iter()).read(&mut line)?;
    let mut lists = statement.parts.into_iter().flat_map(|part| match part {
        Part::List(list) => vec![list],
        Part::Terms(terms) => terms,
        Part::Break => Vec::new(),
    });
    let is_harmless = |list: &Written<'_>| {
        let is_figure = matches!(list.form, Form::Lone | Form::Facts) || list.numbers.len() < 2;
        is_figure || list.is_off_board(side) || boards.iter().any(|board| repeats(list, board))
    };
    if lists.all(|list| is_harmless(&list)) { Ok(()) } else { Err(start.expected(EXPECTED)) }
}

/// Whether some way to read `list` gives only queens that `board` shows.
fn repeats(list: &Written<'_>, board: &ProblemBuilder) -> bool {
    let height = board.board.shape.height as i64;
    let shown = board.queens.iter().sorted_unstable().collect_vec();
    let is_shown = |(row, col): (i64, i64)| {
        let square = usize::try_from(row).ok().zip(usize::try_from(col).ok()).map(Square::from);
        square.is_some_and(|square| shown.binary_search(&&square).is_ok())
    };
    let are_shown = |base: i64, is_turned: bool| {
        let pairs = (base..).zip(list.entries()).filter_map(|(index, entry)| match *entry {
            [file, rank, _] if list.form == Form::Squares(Notation::Chess) => {
                Some((height.saturating_sub(rank).saturating_add(base), file + base))
            }
            [col] => (col >= base).then_some((index, col)),
            _ => Some((entry[0], entry[1])),
        });
        let pairs = pairs.map(|(a, b)| (a.saturating_sub(base), b.saturating_sub(base)));
        pairs.map(|(a, b)| if is_turned { (b, a) } else { (a, b) }).all(is_shown)
    };
    (0..=1).cartesian_product([false, true]).any(|(base, is_turned)| are_shown(base, is_turned))
}

/// Refuses `diagonals: false` and `limit = 3`, and notes a number of queens that may be one to add.
fn check_settings(line: Scanner<'_>, entry: &mut Entry) -> Parsed<()> {
    let board = &entry.draft.board;
    let shown = entry.draft.queens.len();
    let side = board.shape.longer();
    let usual = [board.shape.height, side, board.full(), shown, board.full().saturating_sub(shown)];
    let small =
        |token: &Token<'_>| token.number()?.try_into().ok().filter(|&own: &usize| own <= side);
    let is_unusual = |token: &Token<'_>| small(token).is_some_and(|own| !usual.contains(&own));
    if !stars::stated(line.rest()).is_empty() {
        return Ok(());
    }

    let mut tokens = Tokens::new(line);
    while let Some(token) = tokens.next() {
        let mut ahead = tokens;
        let is_bound = ahead.eat(&["=", ":"]);
        let Some(next) = ahead.next() else { break };
        let own = line.within(token.offset..next.offset + next.text.len());
        if is_unusual(&token) && next.is(&["queens"]) && !is_bound
            || token.is(&["queens"]) && is_bound && is_unusual(&next)
        {
            remark(entry, Topic::Add, own);
        }
        let is_known = || is_counter(token.text) || Topic::of(token.text).is_some();
        let is_value =
            next.truth().is_some() || small(&next).is_some() && !ahead.eat(&["-", "/", "."]);
        if token.kind == Kind::Word && is_bound && is_value && !is_known() {
            return Err(own.expected(EXPECTED));
        }
    }
    Ok(())
}
