//! The [`Writer`], which hands each problem or result to the writer of the chosen format.

use std::io::{BufWriter, Write};
use std::mem::take;

use itertools::Itertools;

use super::board::Screen;
use super::formats::Format;
use super::item::{FormatWriter, Item, Surroundings};
use super::scene::SolveView;
use crate::board::{Fault, Placement, Problem, Square};
use crate::error::Result;
use crate::result::{
    Count, Finding, Hint, Judgement, Maximum, Mending, Minimum, Outcome, Report, Verdict,
};
use crate::share::ShardResult;

/// Writes problems and results, one after another. Call [`Self::finish`] at the end, as SVG, HTML
/// and PAT output is held back until then.
///
/// Each method fails if writing does, or if the format cannot hold what it is given.
pub struct Writer<W: Write> {
    out: BufWriter<W>,
    format: Box<dyn FormatWriter>,
    around: Surroundings,
    /// How many solutions of the current problem have been written.
    listed: u64,
}

impl<W: Write> Writer<W> {
    /// Makes a writer for `format`. `out` is flushed after each problem's result.
    pub fn new(out: W, format: Format) -> Self {
        let around = Surroundings {
            format: format!("{format:?}").to_lowercase(),
            screen: Screen { columns: 80, colour: false },
            is_batch: false,
            file: None,
            title: None,
        };
        Self {
            out: BufWriter::with_capacity(1 << 16, out),
            format: format.writer(),
            around,
            listed: 0,
        }
    }

    /// Sets up the text format for a terminal: a board is drawn only if it fits in `columns`, and
    /// with ANSI colours if `colour` is set.
    #[must_use]
    pub fn terminal(mut self, columns: usize, colour: bool) -> Self {
        self.around.screen = Screen { columns, colour };
        self
    }

    /// Says that there are several problems. The text format then labels each count and list with
    /// its problem's name.
    #[must_use]
    pub fn batch(mut self, is_batch: bool) -> Self {
        self.around.is_batch = is_batch;
        self
    }

    /// Gives a page, or the book that it prints, a title. Other formats have no place for one.
    pub fn title(&mut self, title: &str) {
        self.around.title = Some(title.to_owned());
    }

    /// Leaves the boards out of the text format, for a client that draws its own.
    #[cfg(feature = "web")]
    pub(crate) fn without_boards(&mut self) {
        self.around.screen.columns = 0;
    }

    /// Names the file that the next problems come from. Their results then have the key `file` in
    /// JSON, and start with that name in text.
    pub(crate) fn file(&mut self, name: Option<String>) {
        self.around.file = name;
    }

    /// Checks that the format has room for one more board of side `n`. Call it before solving, so
    /// that no time goes on an answer that cannot be written.
    pub(crate) fn admit(&self, n: usize) -> Result<()> {
        self.format.admit(n)
    }

    pub(crate) fn item(&mut self, item: Item<'_>) -> Result<()> {
        self.format.write(&mut self.out, item, &self.around)
    }

    /// Writes the last item of a problem's result, and flushes.
    pub(crate) fn result(&mut self, item: Item<'_>) -> Result<()> {
        self.item(item)?;
        self.flush()
    }

    pub(crate) fn answer(&mut self, answer: &SolveView<'_>) -> Result<()> {
        answer.placement.map_or(Ok(()), |added| belongs(answer.problem, added))?;
        self.result(Item::Answer(answer))
    }

    /// Writes a problem.
    pub fn problem(&mut self, problem: &Problem) -> Result<()> {
        self.item(Item::Problem(problem))
    }

    /// Draws the board of a problem with some `queens` on it, whether or not they solve it. Any
    /// that are off the board are left out.
    pub fn picture(&mut self, problem: &Problem, queens: &[Square]) -> Result<()> {
        let on_board = queens.iter().copied().filter(|queen| queen.is_on_board(problem.shape()));
        self.item(Item::Picture(problem, &on_board.sorted_unstable().collect_vec()))
    }

    /// Writes the result of solving. An address has no place for it, and gives just the puzzle.
    pub fn outcome(&mut self, problem: &Problem, report: &Report<Outcome>) -> Result<()> {
        self.answer(&SolveView::of_outcome(problem, report, &report.answer))
    }

    /// Writes the result of maximizing.
    pub fn maximum(&mut self, problem: &Problem, report: &Report<Verdict<Maximum>>) -> Result<()> {
        self.answer(&SolveView::of_maximum(problem, report, &report.answer))
    }

    /// Writes the result of minimizing.
    pub fn minimum(&mut self, problem: &Problem, report: &Report<Verdict<Minimum>>) -> Result<()> {
        self.answer(&SolveView::of_minimum(problem, report, &report.answer))
    }

    /// Writes a hint. In HTML that is a puzzle to play, or a notice of why it cannot be played, and
    /// in SVG a picture of the forced queens.
    pub fn hint(&mut self, hint: &Hint) -> Result<()> {
        self.result(Item::Hint(hint))
    }

    /// Writes a mended puzzle. A format that has no place for the moves gives just the puzzle, and
    /// nothing if that is not unique.
    pub fn mending(&mut self, mending: &Mending) -> Result<()> {
        self.result(Item::Mending(mending))
    }

    /// Writes a count.
    pub fn count(&mut self, problem: &Problem, report: &Report<Count>) -> Result<()> {
        self.result(Item::count(problem, report, report.answer))
    }

    /// Writes the result of a shard. Only JSON can be merged.
    pub fn shard(&mut self, result: &ShardResult) -> Result<()> {
        self.result(Item::Shard(result))
    }

    /// Writes a verdict. In PAT's format, that is YES or NO.
    pub fn judgement(&mut self, judgement: &Judgement) -> Result<()> {
        self.item(Item::Verdict(judgement))
    }

    /// Writes the verdict on the formula in `file`. Outside a batch, the text format also draws the
    /// board that shows a fault.
    pub fn audit(&mut self, problem: &Problem, file: &str, finding: &Finding) -> Result<()> {
        self.result(Item::Audit { problem, file, finding })
    }

    /// Begins a list of the solutions of `problem`.
    pub fn begin_list(&mut self, problem: &Problem) -> Result<()> {
        self.item(Item::ListStart(problem))
    }

    /// Writes one solution of a list.
    pub fn solution(&mut self, problem: &Problem, added: &Placement) -> Result<()> {
        belongs(problem, added)?;
        self.listed += 1;
        self.item(Item::Solution { problem, added, number: self.listed })
    }

    /// Ends the list of the solutions of `problem`, and flushes.
    pub fn end_list(&mut self, problem: &Problem) -> Result<()> {
        let length = take(&mut self.listed);
        self.result(Item::ListEnd { problem, length })
    }

    /// Flushes what has been written so far, apart from what is held back for [`Self::finish`].
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Writes any SVG picture, HTML page or PAT cases, which are held back until all their boards
    /// are known, and flushes.
    pub fn finish(mut self) -> Result<()> {
        self.format.finish(&mut self.out, &self.around)?;
        self.flush()
    }
}

/// Refuses a placement with a queen off the board, which must belong to another, larger problem.
fn belongs(problem: &Problem, added: &Placement) -> Result<()> {
    let shape = problem.shape();
    let stray = added.squares().iter().find(|queen| !queen.is_on_board(shape));
    stray.map_or(Ok(()), |&square| Err(Fault::OffBoard { square, shape }.into()))
}
