//! Finds the answers to one problem among the pieces of a text.
//!
//! A right placement is an answer wherever it stands. A wrong one is an answer only if nothing
//! suggests that it is something else, such as an earlier try or a square in a sentence. If
//! something does, the text is unreadable: it is never called wrong on a guess, nor right with a
//! part left out.

use std::collections::HashSet;
use std::iter;
use std::mem::{discriminant, take};
use std::rc::Rc;

use itertools::Itertools;

use super::Context;
use super::denial::{Denial, Wording};
use super::piece::{self, Candidate, Piece};
use super::prose::Summary;
use super::scan::Scan;
use crate::board::{Problem, Square};
use crate::read::list::words::Label;
use crate::read::list::{self, Frame};
use crate::result::{Bounds, Claim, Content, Medium};
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// The pieces in so many bytes are weighed together, so a long text needs no more memory than a
/// short one.
const STRETCH: usize = 1 << 15;

/// The claims of a text, up to its first error. See [`Scan::new`] for `is_file`.
pub fn claims<'a>(
    text: Scanner<'a>,
    context: Context<'a>,
    is_file: bool,
) -> impl Iterator<Item = Parsed<Claim>> {
    let scan = Scan::new(text, context.clone(), is_file);
    let problem = &context.problems[0];
    let mut reader = Reader {
        scan,
        problem,
        context,
        base: None,
        answers: 0,
        denial: None,
        bounds: Bounds::default(),
        summaries: Vec::new(),
        is_over: false,
    };
    let stretches = iter::from_fn(move || {
        let stretch = (!reader.is_over).then(|| reader.stretch())?;
        reader.is_over |= stretch.is_err();
        Some(stretch)
    });
    stretches.flatten_ok()
}

struct Reader<'a> {
    scan: Scan<'a>,
    problem: &'a Problem,
    context: Context<'a>,
    /// What the text counts from, once that is known.
    base: Option<i64>,
    /// How many placements have been given out.
    answers: usize,
    /// The first denial. It is judged last, as any of the text may cast doubt on it.
    denial: Option<Denial>,
    /// What the last headline said of the next placement.
    bounds: Bounds,
    /// The numbers that the text states, with their offsets. They are judged with its last answer.
    summaries: Vec<(Summary, usize)>,
    is_over: bool,
}

impl<'a> Reader<'a> {
    fn stretch(&mut self) -> Parsed<Vec<Claim>> {
        let is_last = self.context.options.last;
        let pieces = if is_last { self.last_pieces()? } else { self.next_pieces()? };
        let pieces = piece::join_axes(pieces);
        let mut pieces = piece::join_rows(pieces, self.problem, self.context.options.base);
        if is_last {
            pieces.drain(..self.start_of_last(&pieces));
        }
        let candidates = self.candidates(&pieces)?;
        let answers = self.answers(candidates)?;
        self.answers += answers.len();

        let last = answers.last().map(|own| own.offset).max(self.denial.map(|own| own.offset));
        let asides = self.scan.asides;
        let asides = if is_last { asides.since(last.unwrap_or(0)) } else { asides };
        if self.answers > 0 {
            let is_wrong = || answers.last().is_some_and(|own| own.is_wrong(self.problem));
            asides.check_placements(self.problem, is_wrong)?;
        }

        let mut claims = answers.into_iter().map(|answer| answer.claim).collect_vec();
        if !self.is_over {
            return Ok(claims);
        }
        if let Some(denial) = self.denial {
            if self.answers > 0 && denial.wording != Wording::Plain {
                bail!(denial.offset, "it is not clear whether this denies the placement below it");
            }
            denial.check(asides)?;
            claims.push(Claim::no_solution());
        }
        if self.answers > 0 || self.denial.is_some() {
            for &(summary, offset) in &self.summaries {
                let Some(claim) = claims.last_mut() else {
                    bail!(offset, "it is not clear which answer this speaks of");
                };
                summary.add_to(claim, self.answers, self.problem, offset)?;
            }
        }
        Ok(claims)
    }

    /// The pieces of the next stretch. It does not end between the rows of a board with stars, nor
    /// just before the lines that sum the text up.
    fn next_pieces(&mut self) -> Parsed<Vec<Piece<'a>>> {
        let mut pieces = Vec::new();
        let end = self.scan.offset() + STRETCH;
        let mut rows = 0;
        loop {
            let is_full = self.scan.offset() >= end || pieces.len() >= STRETCH / 8;
            let may_end = pieces.len() >= 8 && rows == 0 && self.scan.remaining() > STRETCH / 8;
            if is_full && may_end {
                break;
            }
            let Some(piece) = self.scan.next().transpose()? else {
                self.is_over = true;
                break;
            };
            let is_row =
                matches!(&piece, Piece::List(list) if list.numbers.len() == self.problem.stars());
            rows = if is_row && self.problem.stars() > 2 {
                (rows + 1) % self.problem.shape().height
            } else {
                0
            };
            pieces.push(piece);
        }
        Ok(pieces)
    }

    /// The last pieces of the text, if no error follows them.
    fn last_pieces(&mut self) -> Parsed<Vec<Piece<'a>>> {
        const KEPT: usize = 128;
        let mut pieces = Vec::new();
        let mut fault = None::<SyntaxError>;
        let mut start = 0;
        for piece in self.scan.by_ref() {
            match piece {
                Ok(piece) => {
                    start =
                        piece.start().filter(|_| piece.lone_number().is_none()).unwrap_or(start);
                    pieces.push(piece);
                }
                Err(error) => fault = fault.filter(|own| own.offset > error.offset).or(Some(error)),
            }
            pieces.drain(..if pieces.len() > 2 * KEPT { KEPT } else { 0 });
        }
        self.is_over = true;
        fault.filter(|fault| fault.offset >= start).map_or(Ok(pieces), Err)
    }

    /// Where the last answer starts among `pieces`, with any headline or size just above it.
    fn start_of_last(&self, pieces: &[Piece<'a>]) -> usize {
        let is_answer = |piece: &Piece<'a>| match piece.denial(self.problem) {
            Some(denial) => denial.wording == Wording::Plain,
            None => piece.start().is_some() && piece.lone_number().is_none(),
        };
        let last = pieces.iter().rposition(is_answer).unwrap_or(0);
        let is_header =
            |piece: &&Piece<'a>| !is_answer(piece) && piece.denial(self.problem).is_none();
        last - pieces[..last].iter().rev().take(1).take_while(is_header).count()
    }

    fn candidates(&mut self, pieces: &[Piece<'a>]) -> Parsed<Vec<Candidate>> {
        let problem = self.problem;
        let options = &*Rc::clone(&self.context.options);
        let shape = problem.shape();
        let lists = pieces.iter().filter_map(|piece| piece.placement_list(problem, &self.context));
        self.base = self.scan.base(self.base.or(list::base(lists, shape, options)))?;

        let mut candidates = Vec::<Candidate>::new();
        let mut is_sized = false;
        for (at, piece) in pieces.iter().enumerate() {
            let count = self.answers + candidates.len();
            let is_one_row = shape.height == 1 && at + 1 == pieces.len() && count == 0;
            if let Some(denial) = piece.denial(problem) {
                // After a placement, `UNSAT` or `false` says that there are no more.
                let is_denial = denial.wording == Wording::Plain || count == 0;
                self.denial = self.denial.or(Some(denial).filter(|_| is_denial));
            } else if let Piece::Bounds(bounds) = piece {
                self.bounds = *bounds;
            } else if let &Piece::Summary(summary, offset) = piece {
                self.take_summary(summary, offset, count)?;
            } else if let Some(lone) = piece.lone_number().filter(|_| !is_one_row) {
                piece::check_lone(lone, problem, count)?;
            } else if !piece.ends_model(candidates.last(), problem) && !piece.is_shape(problem) {
                let base = self
                    .base
                    .or(is_one_row.then(|| piece.lone_number().map(|own| own.0.min(1))).flatten());
                let frame = Frame { shape, base, is_sized, options, problem: Some(problem) };
                for mut candidate in piece.candidates(problem, frame, &self.context)? {
                    candidate.claim.bounds = candidate.claim.bounds.or(take(&mut self.bounds));
                    candidates.push(candidate);
                }
            }
            is_sized = piece.lone_number().is_some_and(|(number, _)| number == shape.height as i64);
        }
        Ok(candidates)
    }

    /// Keeps a summary that comes after `count` placements. A count of 0 is a denial.
    fn take_summary(&mut self, summary: Summary, offset: usize, count: usize) -> Parsed<()> {
        if summary == Summary::Total(0) || summary == Summary::Found(0) && count == 0 {
            self.denial = self.denial.or(Some(Denial { wording: Wording::Plain, offset }));
            return Ok(());
        }

        // A running count grows from line to line, and only its last value is a claim.
        if let Some(at) =
            self.summaries.iter().position(|own| discriminant(&own.0) == discriminant(&summary))
        {
            let (earlier, _) = self.summaries.remove(at);
            if earlier > summary {
                bail!(offset, "this line contradicts an earlier one");
            }
        }
        self.summaries.push((summary, offset));
        Ok(())
    }

    /// Those `candidates` that are answers of their own.
    fn answers(&self, mut candidates: Vec<Candidate>) -> Parsed<Vec<Candidate>> {
        let problem = self.problem;
        let is_alone = |candidates: &[Candidate]| {
            self.answers == 0 && self.denial.is_none() && candidates.len() == 1
        };
        if !is_alone(&candidates) {
            candidates.retain(|candidate| !is_echo(candidate, problem));
        }

        // A placement that is both drawn and listed is one answer.
        if !candidates.iter().map(|candidate| candidate.claim.medium).all_equal() {
            let main = candidates.iter().map(|candidate| candidate.claim.medium).max();
            let of_main =
                candidates.iter().filter(|candidate| Some(candidate.claim.medium) == main);
            let shown: HashSet<Vec<Square>> = of_main.filter_map(|own| own.added.clone()).collect();
            let mut bounds = Bounds::default();
            candidates.retain_mut(|own| {
                let forms = [own.added.clone(), own.turned(problem)];
                let repeats = Some(own.claim.medium) != main
                    && forms.iter().flatten().any(|added| shown.contains(added));
                own.claim.bounds = own.claim.bounds.or(take(&mut bounds));
                bounds = if repeats { own.claim.bounds } else { Bounds::default() };
                !repeats
            });
        }

        let is_alone = is_alone(&candidates);
        let is_unclear =
            |own: &&Candidate| self.is_doubtful(own, is_alone) && own.is_wrong(problem);
        let given = candidates.iter().find(|own| own.label == Label::Given);
        if let Some(candidate) =
            given.or(candidates.iter().find(is_unclear)).or(heading(&candidates, problem))
        {
            let option = self.context.options.naming.of(Setting::Last);
            let advice = format!("; {option} judges only the final one");
            let advice = if is_alone { "" } else { &advice };
            bail!(
                candidate.offset,
                "it is not clear whether these squares are meant as an answer{advice}"
            );
        }
        Ok(candidates)
    }

    /// Whether a placement may be something other than an answer.
    fn is_doubtful(&self, candidate: &Candidate, is_alone: bool) -> bool {
        let problem = self.problem;
        let added = candidate.added.as_deref();
        let has_count = added.is_some_and(|added| added.len() == problem.to_add());
        if is_alone {
            return candidate.label > Label::Plain && !has_count;
        }
        let is_fragment = added.is_none_or(|added| 2 * added.len() <= problem.to_add().max(2));
        // So looks a row of a damaged matrix, or of a puzzle's regions.
        let is_row = added.is_some_and(|added| {
            2 * added.iter().unique_by(|queen| queen.col).count() <= added.len()
        });
        let is_odd_list = candidate.claim.medium == Medium::List && (is_fragment || is_row);
        let is_odd_drawing = candidate.claim.medium == Medium::Drawing && added.is_none();
        candidate.label > Label::Plain || is_odd_list || is_odd_drawing || self.denial.is_some()
    }
}

/// The list `0 1 2 3`, if it may only number the entries of the right one below it.
fn heading<'c>(candidates: &'c [Candidate], problem: &Problem) -> Option<&'c Candidate> {
    let [first, second] = candidates else { return None };
    let Content::Board(_, queens) = &first.claim.content else { return None };
    let counts_up = queens.len() > 2 && queens.iter().all(|queen| queen.row == queen.col);
    let are_lists = [first, second].iter().all(|own| own.claim.medium == Medium::List);
    (counts_up && are_lists && first.is_wrong(problem) && !second.is_wrong(problem))
        .then_some(first)
}

/// Whether a placement only repeats the problem: its fixed queens, or its blocked squares.
fn is_echo(candidate: &Candidate, problem: &Problem) -> bool {
    let Some(added) = candidate.added.as_ref().filter(|_| candidate.claim.medium != Medium::Result)
    else {
        return false;
    };
    let is_empty_list = matches!(&candidate.claim.content, Content::Board(_, queens) if queens.is_empty())
        && candidate.claim.medium != Medium::Drawing;
    let is_blocked =
        candidate.label > Label::Plain && !added.is_empty() && added == problem.blocked();
    added.is_empty() && problem.to_add() > 0 && !is_empty_list || is_blocked
}
