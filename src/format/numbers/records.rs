//! The lexer for lists of numbers. It finds the numbers of a text and how they are grouped, and drops the
//! punctuation and the words that programs print around them. For example, `Solution 1: [(0, 1), (1, 3)]`
//! gives two records of two numbers each.

use std::mem::{replace, take};

use crate::board::Shape;
use crate::format::title;
use crate::text::{Parsed, Scanner, bail};

const SEPARATORS: &str = ",;|│:=\"'“”‘’";
const BRACKETS: &str = "([{<)]}>";

/// What holds the numbers of a record together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// Nothing but standing on one line, or being joined by a comma with no space, as in `0,1 1,3`.
    Bare,
    Brackets,
    Braces,
    /// The parentheses of an atom such as `queen(1,2)`.
    Atom,
    /// A chess square such as `b4`. Its numbers are the file, from 0, and the rank.
    Chess,
}

/// Numbers that belong together: a list, a pair, a row of a matrix or a lone number.
#[derive(Clone, Debug)]
pub struct Record {
    pub numbers: Vec<i64>,
    pub bond: Bond,
    pub offset: usize,
    pub line: usize,
    /// A counter that goes up at each blank line, title or rule, and at each end of a list of records.
    pub section: usize,
    /// A counter that goes up at each line such as `Solution 2:`. No answer runs across such a line.
    pub answer: usize,
    /// Whether it is an item of a list in brackets.
    pub is_nested: bool,
}

/// The numbers read so far inside one open bracket, or on a line outside any bracket.
#[derive(Default)]
struct Run<'a> {
    numbers: Vec<i64>,
    offset: usize,
    /// The word just before the bracket, such as `queen` in `queen(1,2)`.
    name: &'a str,
    has_words: bool,
    /// How many records there were when the bracket opened. Any later ones are nested in it.
    first_record: usize,
}

#[derive(Default)]
struct Lexer<'a> {
    records: Vec<Record>,
    open: Vec<Run<'a>>,
    line: usize,
    section: usize,
    answer: usize,
    /// Whether the line before was clingo's `Answer: 1`. An empty line after that is an answer with no
    /// queens.
    expects_model: bool,
    is_clingo: bool,
    /// The width of the board. A word of this many digits is split into a number for each, as with the matrix
    /// row `0100`.
    side: usize,
    /// The height of the board if every column number is one digit, and otherwise 0. A word of this many
    /// digits is split too, as with the columns `1302`.
    rows: usize,
}

/// Reads the records of `lines`. `shape` is that of the board, or 0x0 if it is not known.
pub fn read<'a>(lines: impl Iterator<Item = Scanner<'a>>, shape: Shape) -> Parsed<Vec<Record>> {
    let rows = if shape.width <= 10 { shape.height } else { 0 };
    let mut lexer = Lexer { side: shape.width, rows, ..Lexer::default() };
    for line in lines {
        lexer.line += 1;
        lexer.read_line(line)?;
    }
    if let Some(run) = lexer.open.first() {
        bail!(run.offset, "expected this bracket to be closed, found the end of the input");
    }
    Ok(lexer.records)
}

impl<'a> Lexer<'a> {
    fn read_line(&mut self, mut line: Scanner<'a>) -> Parsed<()> {
        let (whole, before) = (line, self.records.len());
        let text = line.rest().trim();
        if let Some(numbers) = self.matrix_row(text) {
            self.push(Run { numbers, offset: line.token_start(), ..Run::default() }, Bond::Bare);
            return Ok(());
        } else if replace(&mut self.expects_model, text.starts_with("Answer: "))
            && text.is_empty()
            && self.is_clingo
        {
            self.push(Run { offset: line.offset(), ..Run::default() }, Bond::Braces);
        } else if text.starts_with("[,") {
            return Ok(());
        }
        self.is_clingo |= text == "Solving...";
        // The R language starts each line that it prints with an index, as in `[1] 2 4 1 3`, which is
        // skipped.
        if let Some(rest) =
            after_index(line).filter(|rest| { *rest }.peek().is_some_and(char::is_numeric))
        {
            line = rest;
        }
        let is_prose = title::has_word(text) || text.contains(['=', '#', '%']);
        let lower = if is_prose { text.to_lowercase() } else { String::new() };
        self.answer += usize::from(
            self.open.is_empty() && (lower.starts_with("answer") || lower.starts_with("solution")),
        );
        // Two numbers among words are a square only if the words say so, as in `queen at 2 3`.
        let names_a_square = lower.contains("queen") && !lower.contains("queens")
            || ["row", "]=", "] ="].iter().any(|sign| lower.contains(sign));
        let in_pairs = text.split_whitespace().all(|word| {
            word.trim_end_matches(';').split(',').filter(|part| !part.is_empty()).count() == 2
        });
        let (mut run, mut label, mut name, mut chess) = (Run::default(), 0, "", Vec::new());
        loop {
            let gap = line.take_while(|c| c.is_whitespace() || SEPARATORS.contains(c)).rest();
            let (offset, at) = (line.offset(), line);
            let word = line
                .take_while(|c| {
                    !c.is_whitespace() && !SEPARATORS.contains(c) && !BRACKETS.contains(c)
                })
                .rest();
            let numbers = self.numbers(word);
            label = if gap.contains(':') { run.numbers.len() } else { label };
            let is_column_of_row =
                run.numbers.len() == 1 && names_a_square && word.to_lowercase().starts_with("col");
            if is_column_of_row || word == "→" || word == "-" && line.eat(">") {
                label = 0;
                continue;
            } else if numbers.is_none() || in_pairs && gap.contains(char::is_whitespace) {
                // A number before a colon is the line's label and is dropped, as in `1: 2 4 1 3`. But `0: 1`,
                // with just two numbers, is a pair.
                let is_pair = run.numbers.len() == 2 && !is_prose;
                run.numbers.drain(..take(&mut label) * usize::from(!is_pair));
                let least = if !is_prose { 1 } else { 3 - usize::from(names_a_square || in_pairs) };
                let is_label =
                    line.rest().starts_with(|c| BRACKETS.contains(c)) && run.numbers.len() == 1;
                if run.numbers.len() >= least && !is_label {
                    self.push(take(&mut run), Bond::Bare);
                }
                run.numbers.clear();
            }
            if let Some(numbers) = numbers {
                let run = self.open.last_mut().unwrap_or(&mut run);
                run.offset =
                    if run.numbers.is_empty() && run.name.is_empty() { offset } else { run.offset };
                run.numbers.extend(numbers);
            } else if word.is_empty() {
                let Some(bracket) = line.rest().chars().next() else { break };
                line.take(1);
                self.bracket(bracket, if gap.is_empty() { name } else { "" }, offset)?;
            } else if let Some(mut value) =
                after_index(line).filter(|_| line.rest().starts_with('['))
                && value.eat("=")
            {
                // `q[0] = 1` is the pair (0, 1), while `q[] = {` only names the list that follows.
                line.take(1);
                (run.offset, run.numbers) = (offset, line.integer("").into_iter().collect());
                line = value;
            } else if line.rest().starts_with('(')
                || word.chars().all(|c| "-+._*─→".contains(c) || ('─'..='╿').contains(&c))
            {
                // The name of an atom, a full stop or a border holds no number, and is skipped.
            } else if let Some(square) =
                chess_square(word).filter(|_| !line.rest().trim_start().starts_with([':', '=']))
            {
                let run = Run { numbers: square.to_vec(), offset, ..Run::default() };
                if self.open.is_empty() { chess.push(run) } else { self.push(run, Bond::Chess) }
            } else if let Some(run) = self.open.last_mut() {
                run.has_words = true;
            } else if !is_prose
                && !line.rest().trim_start().starts_with(':')
                && whole.rest().contains(|c: char| c.is_ascii_digit())
            {
                return Err(at.expected("a number"));
            }
            name = word;
        }
        if chess.len() > 1 || !is_prose || names_a_square {
            chess.into_iter().for_each(|run| self.push(run, Bond::Chess));
        }
        let is_border = text.contains('+') && text.contains('-');
        self.section +=
            usize::from(self.open.is_empty() && self.records.len() == before && !is_border);
        Ok(())
    }

    /// Reads a row of a matrix, such as `- 1 - -`, `0 Q 0 0` or `. Q1 . .`, as zeros and ones.
    fn matrix_row(&self, line: &str) -> Option<Vec<i64>> {
        let square = |word: &str| match word {
            "0" | "-" | "." | "_" => Some(0),
            _ => (word == "1" || word.trim_end_matches(char::is_numeric) == "Q").then_some(1),
        };
        let row: Vec<i64> = line.split_whitespace().map(square).collect::<Option<_>>()?;
        (row.len() == self.side && self.side > 2 && row.contains(&0) && self.open.is_empty())
            .then_some(row)
    }

    /// The numbers that a word stands for, if any. In a list, the words `None` and `null` are -1, which marks
    /// an empty row, and `false` and `true` are 0 and 1.
    fn numbers(&self, word: &str) -> Option<Vec<i64>> {
        let digits = || word.bytes().map(|digit| i64::from(digit - b'0'));
        if [self.side, self.rows].contains(&word.len())
            && word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_digit())
        {
            return Some(digits().collect());
        } else if !self.open.is_empty()
            && let Some(at) = ["None", "null", "False", "false", "True", "true"]
                .iter()
                .position(|&name| name == word)
        {
            return Some(vec![at as i64 / 2 - 1]);
        }
        let mut text = Scanner::new(word);
        text.integer("")
            .ok()
            .filter(|_| ["", "."].contains(&text.rest()))
            .map(|number| vec![number])
    }

    fn bracket(&mut self, bracket: char, name: &'a str, offset: usize) -> Parsed<()> {
        if "([{".contains(bracket) {
            self.open.push(Run {
                offset,
                name,
                first_record: self.records.len(),
                ..Run::default()
            });
        }
        let Some(run) = self.open.pop_if(|_| ")]}".contains(bracket)) else { return Ok(()) };
        let (has_records, count) = (self.records.len() > run.first_record, run.numbers.len());
        let name = run.name.to_lowercase();
        if count > 1 && (has_records || run.has_words && bracket != ')') {
            bail!(run.offset, "expected a list of numbers and nothing else");
        } else if has_records {
            self.section += 1;
        } else if bracket == ')' && count < 2 {
            // One number in parentheses belongs to the list around it, as in `[np.int64(3), ...]`. Outside a
            // list it is a remark, and is dropped.
            self.open.last_mut().into_iter().for_each(|list| list.numbers.extend(&run.numbers));
        } else if name.starts_with('q') && bracket == ')' {
            self.push(run, Bond::Atom);
        } else if !run.has_words
            && (["", "list", "vector", "array", "c"].contains(&&*name)
                || bracket != ')'
                || !self.open.is_empty())
        {
            self.push(run, if bracket == '}' { Bond::Braces } else { Bond::Brackets });
        }
        Ok(())
    }

    fn push(&mut self, Run { numbers, offset, .. }: Run<'_>, bond: Bond) {
        let (line, section, is_nested) = (self.line, self.section, !self.open.is_empty());
        self.records.push(Record {
            numbers,
            bond,
            offset,
            line,
            section,
            answer: self.answer,
            is_nested,
        });
    }
}

/// If `text` starts with an index such as `[3]`, `[3,]` or `[]`, returns what follows it.
fn after_index(mut text: Scanner<'_>) -> Option<Scanner<'_>> {
    text.eat("[").then(|| text.take_while(|c| c.is_ascii_digit()))?;
    text.eat(",");
    text.eat("]").then_some(text)
}

/// Reads `b4` or `Qb4` as its file, from 0, and its rank: `[1, 4]`.
pub fn chess_square(word: &str) -> Option<[i64; 2]> {
    let square = word
        .strip_prefix(['Q', 'q', '♛', '♕'])
        .filter(|rest| rest.starts_with(char::is_alphabetic));
    let (file, rank) = square.unwrap_or(word).trim_end_matches('.').split_at_checked(1)?;
    let file = char::from(file.as_bytes()[0]).to_digit(36)?.checked_sub(10)?;
    Some([file.into(), rank.parse::<u32>().ok()?.into()])
}
