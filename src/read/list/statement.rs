//! Reads a line of free text, and accounts for each of its tokens.
//!
//! A token is data, punctuation, a word, or a number that its neighbours show to count something
//! else. `Solution 2: [1, 3, 0, 2] in 5 ms` has one list and two such numbers. In `1 3 0 2 and 1`,
//! nothing explains the last number, so that is an error.

use std::mem::take;

use itertools::Itertools;

use super::debris::Debris;
use super::run::{self, MAX_PARTS, Run};
use super::term;
use super::token::{Kind, Token, Tokens};
use super::words::{self, COLUMN_NAMES, Label, ROW_NAMES, VALUE_NAMES, is_counter, is_one_of};
use super::written::{BLANK, Bond, Form, Notation, Written};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// No answer has more brackets open at once, or more names of variables.
const MAX_DEPTH: usize = 64;
const MAX_NAMES: usize = 64;

/// The data of one line.
#[derive(Default)]
pub struct Statement<'a> {
    pub parts: Vec<Part<'a>>,
    pub label: Label,
    /// Whether it starts inside brackets that hold earlier squares, so that its line end is layout.
    pub is_continued: bool,
    /// Where it has numbers that may be a damaged square, if it stands among squares.
    pub debris: Option<usize>,
}

pub enum Part<'a> {
    List(Written<'a>),
    /// Squares and assignments, with one item for each form and name.
    Terms(Vec<Written<'a>>),
    /// A heading, or the end of a list of squares. No answer runs across it.
    Break,
}

/// Adds `term` to the item of `terms` that has its form and name.
pub fn join<'a>(terms: &mut Vec<Written<'a>>, term: Written<'a>) -> Parsed<()> {
    let is_kin =
        |own: &Written<'_>| own.form == term.form && own.name.eq_ignore_ascii_case(term.name);
    match terms.iter().position(is_kin) {
        Some(at) if terms[at].is_valued != term.is_valued => {
            bail!(term.extent.start, "some squares of this answer have a value, and some have none")
        }
        Some(at) => terms[at].append(term),
        None if terms.len() < MAX_NAMES => terms.push(term),
        None => bail!(term.extent.start, "an answer has at most {MAX_NAMES} names of variables"),
    }
    Ok(())
}

struct Bracket {
    offset: usize,
    /// The terms in it that no break has followed yet.
    terms: usize,
    has_data: bool,
    /// Whether it is a brace, whose keys may count other things than rows and columns.
    is_object: bool,
}

/// Reads one line after another, and keeps track of the brackets that run across lines.
pub struct Statements {
    /// The longest side of any board in question. A larger number is no row and no column.
    side: usize,
    /// The lengths of the numbers that are lists of single digits, such as `1302`.
    digit_lists: Vec<usize>,
    open: Vec<Bracket>,
}

/// What has been seen of the current line.
#[derive(Default)]
struct Line<'a> {
    statement: Statement<'a>,
    /// The last token, and the last word if only punctuation has come since.
    before: Option<Token<'a>>,
    word: Option<Token<'a>>,
    words: usize,
    separators: u16,
    has_data: bool,
    /// Whether it has a list that no brackets set off from the numbers around it.
    has_bare_data: bool,
    /// The numbers that stand by themselves.
    numbers: usize,
    last_number: Option<Written<'a>>,
    /// How many of those might be rows or columns, and the first that nothing explains.
    loose: usize,
    stray: Option<Token<'a>>,
    /// A row without a column, or a column without a row.
    half_square: Option<Token<'a>>,
    /// A `false` or a `value: 0` that is bound to no square.
    denial: Option<Token<'a>>,
    debris: Debris,
}

impl Statements {
    pub fn new(side: usize, heights: impl Iterator<Item = usize>) -> Self {
        let digit_lists = heights.filter(|&height| height > 2 && side <= 10).unique().collect();
        Self { side, digit_lists, open: Vec::new() }
    }

    /// Reads the next line of `text`, and any further lines that a list or a term on it runs over.
    pub fn read<'a>(&mut self, text: &mut Scanner<'a>) -> Parsed<Statement<'a>> {
        let mut line = Line::default();
        line.statement.is_continued = self.open.iter().any(|bracket| bracket.terms > 0);
        let mut tokens = Tokens::new(*text);
        loop {
            let from = tokens;
            let Some(token) = tokens.next().filter(|token| token.kind != Kind::LineEnd) else {
                break;
            };
            if run::starts(&token, tokens) {
                tokens = from;
                self.bare_run(&mut tokens, &mut line)?;
            } else {
                self.token(&token, &mut tokens, &mut line)?;
            }
            line.before = Some(token);
            if line.statement.parts.len() >= MAX_PARTS {
                break;
            }
        }
        *text = tokens.text;
        self.account(line)
    }

    /// Ends the text. A bracket that is still open round some data shows that it was cut off.
    pub fn finish(&mut self) -> Parsed<()> {
        match take(&mut self.open).iter().find(|bracket| bracket.has_data) {
            Some(bracket) => bail!(bracket.offset, "this bracket is never closed"),
            None => Ok(()),
        }
    }

    fn token<'a>(
        &mut self,
        token: &Token<'a>,
        tokens: &mut Tokens<'a>,
        line: &mut Line<'a>,
    ) -> Parsed<()> {
        let is_enclosed = line.before.is_none_or(|before| before.kind == Kind::Open)
            && tokens
                .peek()
                .is_none_or(|next| next.kind == Kind::Close || next.kind == Kind::LineEnd);
        match token.kind {
            Kind::Open => return self.bracket(token, tokens, line),
            Kind::Close => self.close(line),
            Kind::Word => match term::read(token, line.before, tokens) {
                Some(term)
                    if term.form != Form::Squares(Notation::Chess)
                        || !term.is_off_board(self.side) =>
                {
                    return self.add(term, line);
                }
                _ => {
                    line.debris.add_digits(token, self.side);
                    line.add_word(token);
                    if token.truth().is_some()
                        && is_enclosed
                        && tokens.peek().is_some_and(|next| next.kind == Kind::Close)
                    {
                        line.debris.add_pair(token.offset);
                    }
                }
            },
            Kind::Figure | Kind::Shape(_) => {
                if is_enclosed && token.text.len() == "3.1".len() {
                    line.debris.add_pair(token.offset);
                }
                line.debris.add_digits(token, self.side);
                line.numbers += 1;
            }
            Kind::Binder if token.is(&[":", "="]) => line.debris.introduce(),
            _ if token.is(&[",", ";"]) => line.separators = line.separators.saturating_add(1),
            Kind::Number(_) | Kind::Binder | Kind::Mark | Kind::LineEnd => {}
        }
        Ok(())
    }

    fn bracket<'a>(
        &mut self,
        open: &Token<'a>,
        tokens: &mut Tokens<'a>,
        line: &mut Line<'a>,
    ) -> Parsed<()> {
        let bond = if open.is(&["{"]) { Bond::Braces } else { Bond::Brackets };
        let is_round = open.is(&["("]);
        let follows =
            |kind: Kind| !open.is_spaced && line.before.is_some_and(|own| own.kind == kind);
        let is_index = follows(Kind::Word);
        let is_smiley = follows(Kind::Binder) && is_round;
        if let Some(run) = run::bracketed(open, tokens)? {
            return self.bracketed_run(run, bond, is_round, tokens, line);
        }

        let mut ahead = *tokens;
        while ahead.eat(&["\n"]) {}
        if ahead.next().is_some_and(|token| token.kind == Kind::Close) {
            *tokens = ahead;
            let empty =
                Written::new(Form::List(bond), Vec::new(), open.offset..ahead.text.offset());
            let empty = Written { name: if self.open.is_empty() { "" } else { "[" }, ..empty };
            return if is_round || is_index { Ok(()) } else { self.add(empty, line) };
        }

        if self.open.len() == MAX_DEPTH {
            bail!(open.offset, "at most {MAX_DEPTH} brackets may be open at once");
        }
        if !is_smiley || tokens.peek().is_some_and(|next| next.kind != Kind::LineEnd) {
            self.open.push(Bracket {
                offset: open.offset,
                terms: 0,
                has_data: false,
                is_object: open.is(&["{"]),
            });
        }
        Ok(())
    }

    fn bracketed_run<'a>(
        &mut self,
        run: Run<'a>,
        bond: Bond,
        is_round: bool,
        tokens: &mut Tokens<'a>,
        line: &mut Line<'a>,
    ) -> Parsed<()> {
        if let Some(lists) = run.digit_lists(|length| self.digit_lists.contains(&length)) {
            return lists.into_iter().try_for_each(|list| self.add(list, line));
        }

        // A single number in brackets may number its line, as R's `[1] 2 4 1 3` does.
        let is_followed = tokens.peek().is_some_and(|next| {
            matches!(next.kind, Kind::Word | Kind::Number(_) | Kind::Binder | Kind::Figure)
        });
        if run.numbers.len() == 1 && (is_round || is_followed || run.numbers[0] == BLANK) {
            line.numbers += 1;
            let is_serial = !line.has_data && line.words == 0 && run.first.text.len() == 1;
            if is_serial {
                line.debris.add(run.first.offset)
            } else {
                line.debris.add_pair(run.first.offset)
            }
            return Ok(());
        }

        for mut written in run.into_written(bond)? {
            let is_whole = written.entries().len() > 1 || !matches!(written.form, Form::Squares(_));
            if !is_whole && let Some(value) = term::value_of_square(tokens) {
                written.numbers[2] = value;
                written.is_valued = true;
            }
            line.statement.parts.extend(is_whole.then_some(Part::Break));
            self.add(written, line)?;
            line.statement.parts.extend(is_whole.then_some(Part::Break));
        }
        Ok(())
    }

    fn close(&mut self, line: &mut Line<'_>) {
        let Some(closed) = self.open.pop() else { return };
        // Brackets round a single term are its own, as in `Cell(x=0, y=1)`.
        let is_list = closed.terms > 1;
        line.statement.parts.extend(is_list.then_some(Part::Break));
        if let Some(outer) = self.open.last_mut() {
            outer.terms += if is_list { 0 } else { closed.terms };
            outer.has_data |= closed.has_data;
        }
    }

    fn bare_run<'a>(&mut self, tokens: &mut Tokens<'a>, line: &mut Line<'a>) -> Parsed<()> {
        let Some(mut run) = Run::read(tokens, false) else { return Ok(()) };
        let is_digits = |length| self.digit_lists.contains(&length);
        run.drop_serial(is_digits);
        if line.statement.label == Label::Plain
            && let Some(lists) = run.digit_lists(is_digits)
        {
            return lists.into_iter().try_for_each(|list| self.add(list, line));
        }

        let next = tokens.peek().filter(|next| next.kind != Kind::LineEnd);
        if run.numbers.len() == 1 {
            self.lone_number(&run, next, line);
            return Ok(());
        }

        // `Step 1: 3` and `n=4, 2 solutions` are no squares.
        let follows_counter =
            line.word.is_some_and(|word| is_counter(word.text) && !is_axis(&word));
        let is_counted = next.is_some_and(|next| next.kind == Kind::Word && is_counter(next.text));
        if run.is_bound_pair() && follows_counter || run.is_loose_pair() && is_counted {
            line.numbers += 2;
            if !follows_counter || !is_counted {
                line.debris.add_pair(run.first.offset);
            }
            return Ok(());
        }

        self.check_ends(&run, line.before, *tokens)?;
        // Whatever stands between two runs may have broken one list in two.
        if line.has_bare_data {
            line.statement.label = line.statement.label.max(Label::Unknown);
        }
        let is_by_column = line.word.is_some_and(|word| word.is(COLUMN_NAMES));
        for mut written in run.into_written(Bond::Line)? {
            written.padding = written.padding.saturating_add(take(&mut line.separators));
            if is_by_column && written.form == Form::Values {
                written.name = "row";
            }
            self.add(written, line)?;
        }
        line.has_bare_data = true;
        Ok(())
    }

    /// Refuses a run that may be only a part of its list, as in `1 3 0 2.5` or `[a, 3, 0, 2]`.
    fn check_ends(
        &self,
        run: &Run<'_>,
        before: Option<Token<'_>>,
        mut after: Tokens<'_>,
    ) -> Parsed<()> {
        after.eat(&[","]);
        let is_mistyped = |token: &Token<'_>| token.kind == Kind::Figure && run.numbers.len() > 2;
        let is_letter = |token: &Token<'_>| token.kind == Kind::Word && token.text.len() == 1;
        let next = after.next().filter(|next| is_mistyped(next) || is_letter(next));
        if let Some(token) = next.or(before.filter(is_mistyped)) {
            return Err(token.unexpected("a whole number"));
        }
        if !self.open.is_empty() && before.is_some_and(|before| before.is(&[","])) {
            bail!(run.extent.start, "expected a list of numbers and nothing else");
        }
        Ok(())
    }

    fn lone_number<'a>(&self, run: &Run<'a>, next: Option<Token<'a>>, line: &mut Line<'a>) {
        let number = run.numbers[0];
        let word = line.word.take();
        line.numbers += 1;
        line.last_number = Some(Written::new(Form::Lone, vec![number], run.extent.clone()));
        if !(-1..=self.side as i64).contains(&number) {
            return;
        }

        let next_word = next.filter(|next| next.kind == Kind::Word);
        let is_serial = !line.has_data
            && (run.first.text.ends_with('.') || next.is_some_and(|next| next.is(&[":", ")"])));
        let is_counted = word.iter().chain(&next_word).any(|word| is_counter(word.text))
            || next.is_some_and(|next| next.text.starts_with(['★', '☆', '⭐']));
        let is_in_sentence = word.is_some() && next_word.is_some();
        let is_in_pair = self.open.last().is_some_and(|bracket| !bracket.is_object);
        let is_joined = line.words == 0
            && (run.first.text.is_empty()
                || line.before.is_some_and(|own| own.kind == Kind::Binder));
        let is_coordinate = word.is_some_and(|word| is_axis(&word));
        if is_joined || is_coordinate && !self.open.is_empty() {
            line.debris.add_pair(run.first.offset);
        } else if !is_counted || is_in_pair || is_coordinate {
            line.debris.add(run.first.offset);
        } else {
            line.debris.add_counted(run.first.offset);
        }
        if !is_serial && !is_counted {
            line.loose += 1;
            line.stray = line.stray.or(Some(run.first).filter(|_| !is_in_sentence));
        }
        line.half_square = line.half_square.or(word.filter(is_axis));
        let is_unset = |word: &Token<'_>| number == 0 && word.is(&VALUE_NAMES[..2]);
        line.denial = line.denial.or(word.filter(is_unset));
    }

    fn add<'a>(&mut self, mut written: Written<'a>, line: &mut Line<'a>) -> Parsed<()> {
        let is_list = written.form.is_list();
        if let Some(word) = line.word.filter(|_| is_list && !written.numbers.is_empty()) {
            written.name = word.text;
        }
        if let Some(bracket) = self.open.last_mut() {
            bracket.terms += usize::from(!is_list);
            bracket.has_data = true;
        }
        line.debris.end_gap(written.form, line.has_data);
        line.has_data = true;
        line.word = None;
        match line.statement.parts.last_mut() {
            _ if is_list => line.statement.parts.push(Part::List(written)),
            Some(Part::Terms(terms)) => join(terms, written)?,
            _ => line.statement.parts.push(Part::Terms(vec![written])),
        }
        Ok(())
    }

    /// Refuses a line that has a token for which nothing accounts.
    fn account<'a>(&self, mut line: Line<'a>) -> Parsed<Statement<'a>> {
        line.statement.debris = line.debris.finish();
        if !line.has_data
            && line.words == 0
            && line.numbers == 1
            && let Some(number) = line.last_number.take()
        {
            line.statement.parts.push(Part::List(number));
            return Ok(line.statement);
        }

        let has_too_few_words = !line.has_data && line.loose > line.words;
        if let Some(stray) = line.stray.filter(|_| line.has_bare_data || has_too_few_words) {
            let message =
                format!("`{}` is in no list, and no word says what it counts", stray.text);
            return Err(SyntaxError::new(stray.offset, message));
        }
        if let Some(offset) = line.statement.debris.filter(|_| line.has_bare_data) {
            bail!(offset, "these numbers stand beside a list, and are not written like it");
        }
        if let Some(word) = line.half_square.filter(|_| !line.has_data) {
            bail!(word.offset, "expected both a row and a column here");
        }
        let is_among_squares = line.has_data || self.open.last().is_some_and(|own| own.terms > 0);
        if let Some(word) = line.denial.filter(|_| is_among_squares) {
            bail!(word.offset, "it is not clear which square `{}` speaks of", word.text);
        }
        Ok(line.statement)
    }
}

impl<'a> Line<'a> {
    fn add_word(&mut self, word: &Token<'a>) {
        if words::is_heading(word.text) {
            self.statement.parts.push(Part::Break);
        }
        self.denial = self.denial.or(Some(*word).filter(|word| word.truth() == Some(0)));
        self.statement.label = self.statement.label.max(Label::of(word.text));
        self.word = Some(*word);
        self.words += 1;
        self.debris.add_word();
        self.separators = 0;
    }
}

/// Whether a word names a row or a column, and does not count them as `rows` does.
fn is_axis(word: &Token<'_>) -> bool {
    let is_name = is_one_of(word.text, ROW_NAMES) || is_one_of(word.text, COLUMN_NAMES);
    is_name && word.text.len() > 1 && !word.text.ends_with(['s', 'S'])
}
