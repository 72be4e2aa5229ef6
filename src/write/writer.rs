//! The [`Writer`], which hands each problem or result to the module of the chosen format, or refuses it if
//! that format cannot hold it.

use std::io::Write;

use itertools::Itertools;

use super::html::Page;
use super::notation::leetcode::Boards;
use super::notation::{asp, essence, fen, grid, pat, topcoder, url};
use super::scene::{Scene, SolveView};
use super::svg::Sheet;
use super::text::{self, Screen};
use super::{json, marks, steps};
use crate::board::{Fault, Placement, Problem, Square};
use crate::error::{Error, Result};
use crate::result::{
    Count, Finding, Hint, Judgement, Maximum, Minimum, Outcome, Report, ShardResult, Verdict,
};
use crate::text::printable;

const DOMINATION: &str = "queens that dominate or may attack";

/// The longest side of a board that is written square by square. Such a board is 100 MB of text.
const MAX_GRID: usize = 10_000;

/// A format that problems and results are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// For a person
    Text,
    /// One object a line
    Json,
    /// {r0, c0, r1, c1, ...}
    Topcoder,
    /// A JSON array of boards
    Leetcode,
    /// Rows of Q, . and #
    Grid,
    /// Forsyth-Edwards notation
    Fen,
    /// K, then K lines of N and each column's 1-based row; full boards only
    Pat,
    /// A CSPLib parameter file; one board only
    Essence,
    /// num, block and queen facts; one board only
    Asp,
    /// A picture
    Svg,
    /// A page on which to play puzzles, or to print them
    Html,
    /// A row for each verdict, for a spreadsheet
    Csv,
    /// A puzz.link address for each region puzzle
    Url,
}

/// Writes problems and results, one after another. Call [`Self::finish`] at the end, as SVG, HTML and PAT
/// output is held back until then.
///
/// Each method fails if writing does, or if the format cannot hold what it is given.
pub struct Writer<W> {
    out: W,
    format: Format,
    screen: Screen,
    is_batch: bool,
    /// The file that the current problem came from, if results are to name it.
    file: Option<String>,
    boards: Boards,
    sheet: Sheet,
    page: Page,
    /// The lines of PAT output. They are held back, as the file must start with their number.
    cases: Vec<String>,
    /// How many solutions of the current problem have been written.
    listed: u64,
    /// How many boards, or rows of CSV, have been written in all.
    written: u64,
}

impl<W: Write> Writer<W> {
    /// Makes a writer for `format`. `out` should be buffered. It is flushed after each problem's result.
    pub fn new(out: W, format: Format) -> Self {
        let (file, boards, sheet, page, cases, listed, written) = Default::default();
        let screen = Screen { columns: 80, colour: false };
        Self {
            out,
            format,
            screen,
            is_batch: false,
            file,
            boards,
            sheet,
            page,
            cases,
            listed,
            written,
        }
    }

    /// Sets up the text format for a terminal: a board is drawn only if it fits in `columns`, and with ANSI
    /// colours if `colour` is set.
    #[must_use]
    pub fn terminal(self, columns: usize, colour: bool) -> Self {
        Self { screen: Screen { columns, colour }, ..self }
    }

    /// Says that there are several problems. The text format then labels each count and list with its
    /// problem's name.
    #[must_use]
    pub fn batch(self, is_batch: bool) -> Self {
        Self { is_batch, ..self }
    }

    /// Names the file that the next problems come from. Their results then have the key `file` in JSON, and
    /// start with that name in text.
    pub fn file(&mut self, name: Option<&str>) {
        self.file = name.map(str::to_owned);
    }

    /// Adds a line below a result in text. Other formats have no place for one.
    pub fn remark(&mut self, remark: &str) -> Result<()> {
        if self.format == Format::Text {
            writeln!(self.out, "{}", printable(remark))?;
        }
        self.flush()
    }

    /// Gives a page, or the book that it prints, a title. Other formats have no place for one.
    pub fn title(&mut self, title: &str) {
        self.page.title = Some(title.to_owned());
    }

    /// Checks that the format has room for one more board of side `n`. Call it before solving, so that no
    /// time goes on an answer that cannot be written.
    pub fn admit(&self, n: usize) -> Result<()> {
        let refusal = match self.format {
            Format::Leetcode | Format::Grid | Format::Fen | Format::Asp if n > MAX_GRID => {
                format!("this format goes square by square, so its limit is n={MAX_GRID}: use json")
            }
            Format::Svg if self.sheet.len() >= Sheet::CAPACITY => {
                format!("a picture holds at most {} boards: ask for fewer", Sheet::CAPACITY)
            }
            Format::Html if n > Page::MAX_SIDE || self.page.len() >= Page::CAPACITY => {
                let (puzzles, side) = (Page::CAPACITY, Page::MAX_SIDE);
                format!("a page holds at most {puzzles} puzzles, with a side of up to {side}")
            }
            Format::Essence | Format::Asp if self.written > 0 => {
                "this format holds one board".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::TooLarge(refusal))
    }

    /// Writes a problem.
    pub fn problem(&mut self, problem: &Problem) -> Result<()> {
        match self.format {
            Format::Json => {}
            _ if !problem.constraints().is_empty() => {
                return Err(self.cannot_hold("side constraints"));
            }
            Format::Text | Format::Svg => {}
            _ if problem.board().departs_from_packing() => return Err(self.cannot_hold(DOMINATION)),
            Format::Url => url::lost(problem).map_or(Ok(()), |what| Err(self.cannot_hold(what)))?,
            _ if problem.board().has_only_lines() => {}
            _ => return Err(self.cannot_hold("regions, stars or another rule")),
        }
        match self.format {
            Format::Json => Ok(json::write_problem(&mut self.out, problem)?),
            Format::Url => Ok(url::write(&mut self.out, problem)?),
            Format::Topcoder if problem.blocked().is_empty() && problem.excluded().is_empty() => {
                Ok(topcoder::write_problem(&mut self.out, problem.queens(), problem.to_add())?)
            }
            Format::Topcoder | Format::Leetcode => Err(self.cannot_hold("this problem")),
            _ => {
                let add = Some(problem.to_add()).filter(|&add| add != problem.to_fill());
                let caption = text::caption(problem);
                self.board(&Scene { add, ..Scene::new(problem, &[]) }, caption)
            }
        }
    }

    /// Draws the board of a problem with some `queens` on it, whether or not they solve it. Any that are off the board
    /// are left out.
    pub fn picture(&mut self, problem: &Problem, queens: &[Square]) -> Result<()> {
        let queens = queens
            .iter()
            .copied()
            .filter(|queen| queen.is_on_board(problem.shape()))
            .sorted()
            .collect_vec();
        self.board(&Scene::new(problem, &queens), text::caption(problem))
    }

    /// Writes the result of solving. An address has no place for it, and gives just the puzzle.
    pub fn outcome(&mut self, problem: &Problem, report: &Report<Outcome>) -> Result<()> {
        self.answer(&SolveView::of_outcome(problem, report))
    }

    /// Writes the result of maximizing.
    pub fn maximum(&mut self, problem: &Problem, report: &Report<Maximum>) -> Result<()> {
        self.answer(&SolveView::of_maximum(problem, report, Verdict::Solved(&report.answer)))
    }

    /// Writes the result of [`Run::try_maximize`](crate::Run::try_maximize).
    pub fn tried_maximum(
        &mut self,
        problem: &Problem,
        report: &Report<Verdict<Maximum>>,
    ) -> Result<()> {
        self.answer(&SolveView::of_maximum(problem, report, report.answer.as_ref()))
    }

    /// Writes the result of minimizing.
    pub fn minimum(&mut self, problem: &Problem, report: &Report<Verdict<Minimum>>) -> Result<()> {
        self.answer(&SolveView::of_minimum(problem, report))
    }

    /// Writes a hint. In HTML that is a puzzle to play, or a notice of why it cannot be played, and in SVG a picture of the forced queens.
    pub fn hint(&mut self, hint: &Hint) -> Result<()> {
        match (self.format, hint.outcome.placement()) {
            (Format::Text, _) => {
                self.label()?;
                steps::write(&mut self.out, hint, self.screen)?;
            }
            (Format::Json, _) => self.json(json::hint(hint))?,
            _ if hint.is_next => return Err(self.cannot_hold("a single step")),
            (Format::Url, _) => self.problem(&hint.problem)?,
            (Format::Svg, Some(_)) => {
                let caption =
                    text::label(hint.problem.name()) + "the queens that are in every solution";
                self.board(&Scene::new(&hint.problem, &hint.forced), caption)?;
            }
            (Format::Html, _) => {
                self.admit(hint.problem.n())?;
                self.page.push(hint);
            }
            _ => {
                return Err(
                    self.cannot_hold(&format!("a puzzle that is {}", hint.outcome.status()))
                );
            }
        }
        self.flush()
    }

    /// Stands in for a problem that could not be read or solved. On a page, that keeps the numbers of the later
    /// puzzles. Other formats write nothing.
    pub fn failure(&mut self, error: &Error) {
        if self.format == Format::Html && self.page.len() < Page::CAPACITY {
            self.page.push_obstacle(None, &error.to_string());
        }
    }

    /// Writes a count.
    pub fn count(&mut self, problem: &Problem, report: &Report<Count>) -> Result<()> {
        let label = text::label(self.file.as_deref())
            + &text::label(problem.name().filter(|_| self.is_batch));
        match self.format {
            Format::Text => writeln!(self.out, "{label}{}", text::count(report.answer))?,
            Format::Json => self.json(json::count(problem.name(), report))?,
            _ => return Err(self.cannot_hold("a count")),
        }
        self.flush()
    }

    /// Writes the result of a shard. Only JSON can be merged.
    pub fn shard(&mut self, result: &ShardResult) -> Result<()> {
        match self.format {
            Format::Text => Ok(text::write_shard(&mut self.out, result)?),
            Format::Json => Ok(json::write_shard(&mut self.out, result)?),
            _ => Err(self.cannot_hold("a shard")),
        }
    }

    /// Writes a verdict. In PAT's format, that is YES or NO.
    pub fn judgement(&mut self, judgement: &Judgement) -> Result<()> {
        match self.format {
            Format::Text if !judgement.is_pat_case || judgement.is_unreadable() => {
                writeln!(self.out, "{}", text::sentence(judgement))?
            }
            Format::Text | Format::Pat => {
                writeln!(self.out, "{}", judgement.reason().map_or("YES", |_| "NO"))?;
            }
            Format::Json => json::write_judgement(&mut self.out, judgement, false)?,
            Format::Csv => {
                let (file, name) = (judgement.file.as_deref(), judgement.board.name.as_deref());
                let reason = text::objection(judgement);
                self.mark(judgement.status(), [file, name, reason.as_deref()])?;
            }
            Format::Svg => {
                let mut added = judgement.added.clone();
                added.retain(|queen| queen.is_on_board(judgement.shape()));
                self.board(&Scene::of_judgement(judgement, &added), text::sentence(judgement))?;
            }
            _ => return Err(self.cannot_hold("a verdict")),
        }
        Ok(())
    }

    /// Writes the verdict on the formula in `file`. Outside a batch, the text format also draws the board that
    /// shows a fault.
    pub fn audit(&mut self, problem: &Problem, file: &str, found: &Finding) -> Result<()> {
        let audit = &found.audit;
        let (finding, queens) = (text::finding(found), audit.queens().unwrap_or_default());
        let status = audit.status().replace('_', " ");
        let sentence = format!(
            "{}{}{status}: {finding}",
            text::label(Some(file)),
            text::label(problem.name())
        );
        let (fixed, added): (Vec<_>, Vec<_>) =
            queens.iter().partition(|queen| problem.queens().binary_search(queen).is_ok());
        let scene = Scene { fixed: &fixed, ..Scene::new(problem, &added) };
        match self.format {
            Format::Text => {
                writeln!(self.out, "{sentence}")?;
                if audit.queens().is_some() && !self.is_batch {
                    text::write_board(&mut self.out, &scene, self.screen)?;
                }
            }
            Format::Json => json::write_audit(&mut self.out, problem.name(), file, found)?,
            Format::Csv => {
                let reason = audit
                    .reason()
                    .or(found.reading.as_deref())
                    .or(found.note.as_deref())
                    .and(Some(&*finding));
                self.mark(audit.status(), [Some(file), problem.name(), reason])?;
            }
            _ => return Err(self.cannot_hold("an audit")),
        }
        self.flush()
    }

    /// Writes the board that a verdict is about. JSON and text give the verdict too.
    pub fn judged_board(&mut self, judgement: &Judgement) -> Result<()> {
        match self.format {
            Format::Json => Ok(json::write_judgement(&mut self.out, judgement, true)?),
            Format::Topcoder => Ok(topcoder::write(&mut self.out, &judgement.board.queens)?),
            Format::Leetcode => Err(self.cannot_hold("such a board")),
            _ => self.board(&Scene::of_judgement(judgement, &[]), text::sentence(judgement)),
        }
    }

    /// Begins a list of the solutions of `problem`.
    pub fn begin_list(&mut self, problem: &Problem) -> Result<()> {
        if self.is_batch && self.format == Format::Text {
            let names = self.file.as_deref().into_iter().chain(problem.name());
            writeln!(
                self.out,
                "# {}",
                names.pad_using(1, |_| "next problem").map(printable).format(": ")
            )?;
        }
        Ok(())
    }

    /// Writes one solution of a list.
    pub fn solution(&mut self, problem: &Problem, added: &Placement) -> Result<()> {
        belongs(problem, added)?;
        self.listed += 1;
        match self.format {
            Format::Text => Ok(text::write_squares(&mut self.out, added.squares())?),
            Format::Json => self.json(json::solution(problem.name(), added)),
            Format::Topcoder => Ok(topcoder::write(&mut self.out, added.squares())?),
            _ => {
                let caption = format!("{}solution {}", text::label(problem.name()), self.listed);
                self.board(&Scene::new(problem, added.squares()), caption)
            }
        }
    }

    /// Ends the list of the solutions of `problem`, and flushes.
    pub fn end_list(&mut self, problem: &Problem) -> Result<()> {
        match (self.format, std::mem::take(&mut self.listed)) {
            (Format::Leetcode, _) => std::mem::take(&mut self.boards).finish(&mut self.out)?,
            (Format::Svg, 0) => {
                let caption = format!("{}no solution found", text::label(problem.name()));
                self.board(&Scene::new(problem, &[]), caption)?;
            }
            _ => {}
        }
        self.flush()
    }

    /// Flushes what has been written so far, apart from what is held back for [`Self::finish`].
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Writes any SVG picture, HTML page or PAT cases, which are held back until all their boards are known,
    /// and flushes.
    pub fn finish(mut self) -> Result<()> {
        self.sheet.write(&mut self.out)?;
        self.page.write(&mut self.out)?;
        if !self.cases.is_empty() {
            writeln!(self.out, "{}\n{}", self.cases.len(), self.cases.join("\n"))?;
        }
        self.flush()
    }

    fn answer(&mut self, answer @ SolveView { problem, .. }: &SolveView<'_>) -> Result<()> {
        answer.placement.map_or(Ok(()), |added| belongs(problem, added))?;
        match (self.format, answer.placement) {
            (Format::Text, _) => {
                self.label()?;
                text::write_answer(&mut self.out, answer, self.screen)?;
            }
            (Format::Json, _) => self.json(json::answer(answer))?,
            (Format::Url, _) => self.problem(problem)?,
            (Format::Svg, _) => self.board(&Scene::of_answer(answer), text::headline(answer))?,
            (_, Some(added)) => {
                self.solution(problem, added).and_then(|()| self.end_list(problem))?
            }
            (Format::Leetcode, None) if answer.status == "impossible" => self.end_list(problem)?,
            (Format::Pat, None) if self.is_batch => self.cases.push(answer.status.to_owned()),
            _ => writeln!(self.out, "{}", answer.status)?,
        }
        self.flush()
    }

    fn label(&mut self) -> Result<()> {
        Ok(self.out.write_all(text::label(self.file.as_deref()).as_bytes())?)
    }

    fn json(&mut self, result: impl serde::Serialize) -> Result<()> {
        Ok(json::write_result(&mut self.out, self.file.as_deref(), result)?)
    }

    fn mark(&mut self, status: &'static str, cells: [Option<&str>; 3]) -> Result<()> {
        self.written += 1;
        Ok(marks::write(&mut self.out, self.written == 1, status, cells)?)
    }

    fn board(&mut self, scene: &Scene<'_>, caption: String) -> Result<()> {
        self.admit(scene.shape().longer())?;
        let fits = match self.format {
            Format::Essence | Format::Asp => scene.board.is_classic(),
            Format::Fen | Format::Pat => scene.shape().is_square(),
            _ => true,
        };
        if !fits {
            return Err(self.cannot_hold("a board of this shape or rule"));
        }
        self.written += 1;
        let out = &mut self.out;
        if self.written > 1 && matches!(self.format, Format::Grid | Format::Text) {
            writeln!(out)?;
        }
        match self.format {
            Format::Leetcode => self.boards.push(out, scene)?,
            Format::Grid => grid::write(out, scene)?,
            Format::Fen => fen::write(out, scene)?,
            Format::Essence => essence::write(out, scene)?,
            Format::Asp => asp::write(out, scene)?,
            Format::Pat => match pat::case(scene) {
                Some(case) => self.cases.push(case),
                None => return Err(self.cannot_hold("a board without a queen in every column")),
            },
            Format::Svg => self.sheet.push(scene, caption),
            Format::Html => return Err(self.cannot_hold("anything but a hint")),
            Format::Url => return Err(self.cannot_hold("anything but a puzzle")),
            Format::Csv => return Err(self.cannot_hold("anything but a verdict")),
            // The text format draws the board however wide the screen is, as here the board is all there is
            // to show.
            _ => {
                writeln!(out, "{}", printable(&caption))?;
                text::write_board(out, scene, Screen { columns: 3 * MAX_GRID, ..self.screen })?;
            }
        }
        Ok(())
    }

    fn cannot_hold(&self, what: &str) -> Error {
        Error::Options(format!("{what} cannot be written as {:?}", self.format).to_lowercase())
    }
}

/// Refuses a placement with a queen off the board, which must belong to another, larger problem.
fn belongs(problem: &Problem, added: &Placement) -> Result<()> {
    let shape = problem.shape();
    let stray = added.squares().iter().find(|queen| !queen.is_on_board(shape));
    stray.map_or(Ok(()), |&square| Err(Fault::off_board(square, shape).into()))
}
