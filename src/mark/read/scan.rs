//! Cuts a text of answers into pieces. Each line is a solver's comment, the start of a JSON result
//! or of a drawn board, a denial, a board in a format with a grammar, or else free text for the
//! reader of lists.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::rc::Rc;

use itertools::Itertools;

use super::denial::Denial;
use super::piece::Piece;
use super::prose::{Asides, Summary};
use super::{Context, result};
use crate::board::Problem;
use crate::read::caption::{self, title};
use crate::read::grammar::{csv, fen, pat};
use crate::read::json::object;
use crate::read::list::words::{COLUMN_NAMES, Label, ROW_NAMES, Topic, is_in, parts};
use crate::read::list::{Bond, Form, Gatherer, Kind, Notation, Tokens, Written};
use crate::read::table::lexer::cells;
use crate::read::table::{self, Table};
use crate::read::{self, InputFormat, ReadOptions};
use crate::result::Bounds;
use crate::sat::output;
use crate::text::{Parsed, Scanner, bail, number, pattern};

const PAT: &str = "PAT cases: each column's row, from 1";
/// The headings of a column that numbers the queens.
const SERIALS: &str = "# id index no queen";

type Tables<'a> = Peekable<Box<dyn Iterator<Item = Table<'a>> + 'a>>;

pub(super) struct Scan<'a> {
    text: Scanner<'a>,
    context: Context<'a>,
    gatherer: Gatherer<'a>,
    /// The drawn boards from here on. They are looked for only once a line is not JSON.
    tables: Option<Tables<'a>>,
    /// No JSON result starts before this offset.
    json_from: usize,
    /// The end of the last line that was looked at. A very long one is read in several steps.
    line_end: usize,
    /// Whether the text is a SAT solver's, so that its `c` lines are comments.
    is_log: bool,
    /// Whether it has MiniSat's table of statistics.
    has_statistics: bool,
    is_clingo: bool,
    is_pat: bool,
    /// What the last title said of the squares below it.
    heading: Heading,
    queue: VecDeque<Piece<'a>>,
    is_over: bool,
    has_lists: bool,
    /// Where the text says that it counts from 0, and where from 1.
    stated_bases: [Option<usize>; 2],
    pub asides: Asides,
}

#[derive(Clone, Copy, Default)]
struct Heading {
    /// Whether they may be a part of the problem, as below `Blocked squares`.
    is_doubtful: bool,
    order: Order,
    /// How many numbers a line has if it starts with its own, as the rows of a data frame do.
    numbered_width: Option<usize>,
}

/// How a title has said that pairs are written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    RowFirst,
    ColumnFirst,
    Axes,
}

impl<'a> Scan<'a> {
    /// With `is_file`, the text may have JSON results, or be one board in a format with a grammar.
    pub fn new(text: Scanner<'a>, context: Context<'a>, is_file: bool) -> Self {
        let is_status = |line: &str| line.starts_with("s SAT") || line.starts_with("s UN");
        let whole = Some(text).filter(|_| is_file).and_then(|text| whole_board(text, &context));
        Self {
            text,
            gatherer: Gatherer::for_answers(context.problems),
            tables: None,
            line_end: 0,
            json_from: if is_file { 0 } else { usize::MAX },
            is_log: text.lines().any(|line| is_status(line.rest()) || model_line(line).is_some()),
            has_statistics: text.rest().contains("[ Problem Statistics ]"),
            is_clingo: text.rest().contains("Solving...\nAnswer: "),
            is_pat: context.options.base.is_none() && is_pat(text, &context),
            heading: Heading::default(),
            is_over: whole.is_some(),
            queue: whole.into_iter().collect(),
            has_lists: false,
            stated_bases: [None; 2],
            asides: Asides::default(),
            context,
        }
    }

    /// How far the text has been read.
    pub fn offset(&self) -> usize {
        self.text.offset()
    }

    /// How much of the text is left.
    pub fn remaining(&self) -> usize {
        self.text.rest().len()
    }

    /// What the text counts from, given the base that its numbers show. Its words must agree.
    pub fn base(&self, shown: Option<i64>) -> Parsed<Option<i64>> {
        let (stated, offset) = match self.stated_bases {
            [Some(offset), None] => (0, offset),
            [None, Some(offset)] => (1, offset),
            _ => return Ok(shown),
        };
        let options = &self.context.options;
        if shown.is_some_and(|shown| shown != stated) && options.base.is_none() && !options.last {
            bail!(offset, "this line says that the squares count from {stated}, and they do not");
        }
        Ok(shown.or(Some(stated)))
    }

    fn step(&mut self) -> Parsed<()> {
        if self.text.rest().is_empty() {
            self.is_over = true;
            return self.gatherer.finish();
        }
        if self.log_line()? || self.json_result()? {
            return Ok(());
        }

        let text = self.text;
        let options = Rc::clone(&self.context.options);
        let find =
            || (Box::new(table::tables(text, options)) as Box<dyn Iterator<Item = _>>).peekable();
        let tables = self.tables.get_or_insert_with(find);
        while tables.next_if(|table| table.start() < text.offset()).is_some() {}
        if let Some(table) = tables.next_if(|table| table.extent.start <= text.offset()) {
            self.text.skip_to(table.extent.end);
            let ending = self.gatherer.finish();
            return self.push(Piece::Drawing(table)).and(ending);
        }

        let mut gap = text.within(0..tables.peek().map_or(usize::MAX, |table| table.extent.start));
        let read = self.line(&mut gap);
        self.text.skip_to(gap.offset());
        read
    }

    /// Reads the next line if it is a comment or a model of a SAT solver.
    fn log_line(&mut self) -> Parsed<bool> {
        let rest = self.text.rest();
        let is_marked = |mark: char| {
            rest.strip_prefix(mark).is_some_and(|after| after.starts_with([' ', '\n']))
        };
        if self.is_log && (is_marked('c') || is_marked('o'))
            || self.has_statistics && rest.starts_with('|')
        {
            return Ok(self.text.line().is_some());
        }
        let Some(line) =
            Some(self.text).filter(|_| is_marked('v')).and_then(|mut text| text.line())
        else {
            return Ok(false);
        };
        let Some(literals) = model_line(line) else {
            let stray =
                line.rest().split_whitespace().skip(1).find(|word| output::literal(word).is_none());
            return stray
                .filter(|_| self.is_log)
                .map_or(Ok(false), |word| Err(line.part(word).expected("a literal")));
        };
        self.text.line();
        self.gatherer
            .add_list(Written::new(Form::List(Bond::Model), literals, line.extent()))
            .map(|()| true)
    }

    fn json_result(&mut self) -> Parsed<bool> {
        let mut ahead = self.text;
        ahead.take_while(|c| " \t[,".contains(c));
        if !ahead.rest().starts_with('{') || ahead.offset() < self.json_from {
            return Ok(false);
        }
        match object::read(&mut ahead) {
            Ok(object) if result::is_result(&object) => {
                self.text = ahead;
                return self.push(Piece::Result(object)).map(|()| true);
            }
            Ok(_) => self.json_from = ahead.offset(),
            // An object that is never closed is reported at its start.
            Err(error) if error.offset == ahead.offset() => self.json_from = usize::MAX,
            Err(error) => self.json_from = error.offset,
        }
        Ok(false)
    }

    /// Reads the first line of `gap`, which has no drawn board.
    fn line(&mut self, gap: &mut Scanner<'a>) -> Parsed<()> {
        if gap.offset() < self.line_end {
            return self.gatherer.read_line(gap).map(drop);
        }
        let mut after = *gap;
        let mut line = after.line().unwrap_or(after);
        self.line_end = line.extent().end;
        while let Some((position, length)) = self.context.roll.label(line.rest()) {
            line.take(length);
            gap.take(length);
            self.push(Piece::Name(position))?;
        }

        let has_words = line.rest().contains(char::is_alphabetic);
        if has_words {
            let problems = self.context.problems;
            caption::check_size(line, |shape| problems.len() > 1 || problems[0].shape() == shape)?;
        }
        if let Some(piece) = self.whole_line(line)? {
            *gap = after;
            return self.push(piece);
        }
        if let Some(piece) = caption::drawn_piece(line, &self.context.options).filter(|_| has_words)
        {
            return Err(piece.expected("a whole board"));
        }

        if self.is_column_heading(line, after) {
            self.heading.numbered_width = Some(self.context.problems[0].shape().height + 1);
            *gap = after;
            return Ok(());
        }
        // Below its number, clingo prints an answer that has no atoms as an empty line.
        if self.is_clingo && line.rest().starts_with("Answer: ") && after.rest().starts_with('\n') {
            *gap = after;
            let empty = Written::pairs([], line.extent());
            return self.push(Piece::List(empty));
        }

        let order = has_words.then(|| order(line)).flatten();
        if let Some(order) = order {
            self.flush()?;
            self.take_order(order, line);
        }
        self.skip_serial(line, gap);
        let has_data = self.gatherer.read_line(gap)?;
        self.has_lists |= has_data;
        if has_words { self.words(line, has_data) } else { Ok(()) }
    }

    /// Takes the order of the pairs below `line`, which may head a table such as
    /// `Queen | Row | Col`.
    fn take_order(&mut self, order: Order, line: Scanner<'a>) {
        if self.has_lists && order == Order::ColumnFirst && order != self.heading.order {
            self.asides.turned = Some(line.extent().end);
        }
        self.heading.order = order;
        let is_numbered = cells(line.rest()).next().is_some_and(|first| is_in(SERIALS, first));
        self.heading.numbered_width = (is_numbered && cells(line.rest()).count() == 3).then_some(3);
    }

    /// Moves `gap` past the number of `line`, if that is a row of a numbered table.
    fn skip_serial(&self, line: Scanner<'a>, gap: &mut Scanner<'a>) {
        let Some(width) = self.heading.numbered_width else { return };
        let mut numbers = cells(line.rest());
        if numbers.clone().count() == width
            && numbers.clone().all(|cell| number(cell).is_some())
            && let Some(second) = numbers.nth(1)
        {
            gap.skip_to(line.part(second).offset());
        }
    }

    /// Whether `line` numbers the columns of a table that has a numbered answer in each row `below`
    /// it.
    fn is_column_heading(&self, line: Scanner<'a>, below: Scanner<'a>) -> bool {
        let numbers =
            |line: Scanner<'a>| cells(line.rest().trim_start_matches([' ', '#'])).map(number);
        let rows = self.context.problems[0].shape().height;
        let counts_up = |first: i64| numbers(line).eq((first..).map(Some).take(rows));
        let is_numbered = |row| {
            numbers(row).count() == rows + 1 && matches!(numbers(row).next(), Some(Some(0 | 1)))
        };
        rows > 2
            && (counts_up(0) || counts_up(1))
            && below.lines().find(|&row| !title::is_blank(row)).is_some_and(is_numbered)
    }

    /// The piece that `line` is, if it has a form of its own.
    fn whole_line(&self, line: Scanner<'a>) -> Parsed<Option<Piece<'a>>> {
        if let Some(denial) = Denial::read(line) {
            return Ok(Some(Piece::Denial(denial)));
        }
        if line.rest().starts_with("solved: added ") {
            return Ok(Some(Piece::Bounds(bounds(line.rest()))));
        }
        if self.is_pat
            && let Ok(entry) = pat::read_case(line)
        {
            return Ok(Some(Piece::Board(Box::new(read::Entry {
                reading: Some(PAT.to_owned()),
                ..entry
            }))));
        }
        let is_fen =
            (line.rest().contains('/') || line.rest().contains(" w - ")) && fen::is_board(line);
        match is_fen.then(|| fen::read_board(line)) {
            Some(Err(error)) if line.rest().contains(['Q', 'q']) => Err(error),
            board => Ok(board.and_then(Result::ok).map(Box::new).map(Piece::Board)),
        }
    }

    /// Notes what the words of a line say of the answers round it.
    fn words(&mut self, line: Scanner<'a>, has_data: bool) -> Parsed<()> {
        let may_be_summary = !has_data || line.rest().contains('[');
        if let Some(summary) = may_be_summary.then(|| Summary::read(line)).flatten() {
            self.queue.push_back(Piece::Summary(summary, line.offset()));
            return Ok(());
        }
        self.asides.note(line, has_data);
        if let Some(base) = caption::stated_base(line.rest()) {
            self.stated_bases[usize::from(base)] = Some(line.offset());
        }
        if has_data {
            return Ok(());
        }

        let is_doubtful = parts(line.rest()).any(|word| Topic::of(word) == Some(Topic::Blocked));
        if is_doubtful != self.heading.is_doubtful {
            self.flush()?;
            self.heading.is_doubtful = is_doubtful;
        }
        Ok(())
    }

    /// Queues a piece after the lists that came before it.
    fn push(&mut self, piece: Piece<'a>) -> Parsed<()> {
        let flushed = self.flush();
        self.queue.push_back(piece);
        flushed
    }

    fn flush(&mut self) -> Parsed<()> {
        let ending = self.gatherer.end_board();
        self.queue_lists(0);
        ending
    }

    /// Queues the complete lists, but for the last `kept`.
    fn queue_lists(&mut self, kept: usize) {
        let count = self.gatherer.done.len().saturating_sub(kept);
        for mut list in self.gatherer.done.drain(..count) {
            if self.heading.is_doubtful {
                list.label = list.label.max(Label::Unknown);
            }
            match (list.form, self.heading.order) {
                (Form::Squares(Notation::Pair), Order::Axes) => {
                    list.form = Form::Squares(Notation::Axes)
                }
                (Form::Squares(Notation::Pair | Notation::Atom), Order::ColumnFirst) => {
                    list.numbers.chunks_mut(3).for_each(|square| square.swap(0, 1));
                }
                _ => {}
            }
            self.queue.push_back(Piece::List(list));
        }
    }
}

impl<'a> Iterator for Scan<'a> {
    type Item = Parsed<Piece<'a>>;

    /// After an error, it goes on at the next line.
    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.is_over {
            let before = self.text;
            let step = self.step();
            // The last list stays with the gatherer, as it may be a model that goes on.
            self.queue_lists(usize::from(step.is_ok() && !self.is_over));
            let Err(error) = step else { continue };

            // If the fault lies in an earlier line, this one is read again with a clean slate.
            self.gatherer = Gatherer::for_answers(self.context.problems);
            if error.offset >= before.offset() {
                self.text.skip_to(error.offset);
                self.text.line();
            } else if !matches!(self.queue.back(), Some(Piece::Drawing(_) | Piece::Result(_))) {
                self.text = before;
                self.line_end = 0;
            }
            self.queue.push_back(Piece::Fault(error));
        }
        self.queue
            .pop_front()
            .map(|piece| if let Piece::Fault(error) = piece { Err(error) } else { Ok(piece) })
    }
}

/// The literals of a solver's `v` line.
fn model_line(line: Scanner<'_>) -> Option<Vec<i64>> {
    let values = line.rest().strip_prefix("v ").filter(|values| !values.trim().is_empty())?;
    output::bits(values, None).or_else(|| values.split_whitespace().map(output::literal).collect())
}

/// The order that a title such as `Queens (col, row):` gives to pairs.
fn order(line: Scanner<'_>) -> Option<Order> {
    // `They share no column, row or diagonal` gives none.
    if line.rest().contains("diagonal") {
        return None;
    }
    let tokens = Tokens::new(line).filter(|token| token.kind != Kind::Mark);
    tokens.tuple_windows().find_map(|(first, second)| match () {
        () if first.is(&["x"]) && second.is(&["y"]) => Some(Order::Axes),
        () if first.is(&COLUMN_NAMES[..5]) && second.is(&ROW_NAMES[..3]) => {
            Some(Order::ColumnFirst)
        }
        () if first.is(&ROW_NAMES[..3]) && second.is(&COLUMN_NAMES[..5]) => Some(Order::RowFirst),
        () => None,
    })
}

/// What the first line of one of our own results says of the most or the fewest queens.
fn bounds(headline: &str) -> Bounds {
    let number = |found: Option<regex_lite::Captures<'_>>| {
        found?.iter().skip(1).flatten().next()?.as_str().parse().ok()
    };
    Bounds {
        at_most: number(
            pattern!(r"added (\d+) .* proven to be the most|at most (\d+) fit").captures(headline),
        ),
        at_least: number(
            pattern!(r"added (\d+) .* proven to be the fewest|takes at least (\d+)")
                .captures(headline),
        ),
    }
}

/// Whether a text is a number of cases, and then that many cases of PAT or denials.
fn is_pat(text: Scanner<'_>, context: &Context<'_>) -> bool {
    let mut lines = title::data_lines(text);
    let Some(promised) = lines.next().and_then(|line| number(line.rest().trim())) else {
        return false;
    };
    let is_answer = |(line, problem): (Scanner<'_>, &Problem)| {
        pat::read_case(line).is_ok_and(|case| case.shape() == problem.shape())
            || Denial::read(line).is_some()
    };
    let mut answers = lines.zip(context.problems.iter().cycle());
    answers.try_fold(0, |count, answer| is_answer(answer).then_some(count + 1)) == Some(promised)
}

/// The one board of a text that is in Essence or ASP, or is a spreadsheet with a header.
fn whole_board<'a>(text: Scanner<'a>, context: &Context<'a>) -> Option<Piece<'a>> {
    let format = read::candidates("", text, &context.options)[0];
    let is_sheet = format == InputFormat::Csv
        && csv::has_header(text)
        && !text.rest().contains(['(', '[', '|']);
    let has_grammar = [InputFormat::Asp, InputFormat::Essence].contains(&format)
        && context.options.base.is_none();
    if !is_sheet && !has_grammar || text.lines().any(|line| Denial::read(line).is_some()) {
        return None;
    }

    let size = context.options.size.filter(|_| is_sheet);
    let options = ReadOptions { size, ..(*context.options).clone() };
    match read::read(text, format, &options).next()? {
        Ok(entry) if is_sheet => {
            let pairs = entry.draft.queens.iter().map(|queen| (queen.row as i64, queen.col as i64));
            Some(Piece::List(Written::pairs(pairs, entry.start..text.extent().end)))
        }
        Ok(entry) if !entry.draft.queens.is_empty() || context.problems[0].total() == 0 => {
            Some(Piece::Board(Box::new(entry)))
        }
        // The heading of a drawn board may look like a header.
        Err(error) if is_sheet && !text.rest().contains('Q') => Some(Piece::Fault(error)),
        _ => None,
    }
}
