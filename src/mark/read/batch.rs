//! Deals the answers of one text out to several problems. An answer goes to the problem that its
//! label or its key `name` names, and otherwise to the next in turn.

use std::mem::take;

use itertools::Itertools;

use super::piece::{self, Candidate, Piece};
use super::prose::Summary;
use super::scan::Scan;
use super::{Context, result};
use crate::read::list::words::Label;
use crate::read::list::{self, Frame};
use crate::result::{Bounds, Claim, Content};
use crate::text::{Parsed, Scanner, bail};

/// One claim for each problem.
pub fn claims<'a>(text: Scanner<'a>, context: &Context<'a>) -> Parsed<Vec<Claim>> {
    let mut scan = Scan::new(text, context.clone(), true);
    let claims = vec![None; context.problems.len()];
    let mut dealer = Dealer {
        context,
        claims,
        named: None,
        is_by_name: false,
        last: None,
        base: None,
        bounds: Bounds::default(),
        is_sized: false,
        count: 0,
    };
    let mut denials = Vec::new();
    while let Some(piece) = scan.next() {
        let piece = piece?;
        denials.extend(piece.denial(&context.problems[dealer.next()]));
        denials.dedup_by_key(|denial| denial.wording);
        dealer.base = scan.base(dealer.base)?;
        dealer.deal(piece)?;
    }

    // The names of a batch are prose of a kind, so only a failure casts doubt.
    scan.asides.has_prose = false;
    denials.into_iter().try_for_each(|denial| denial.check(scan.asides))?;
    scan.base(dealer.base)?;
    if dealer.claims.iter().flatten().any(|claim| *claim != Claim::no_solution()) {
        let check = |problem| scan.asides.check_placements(problem, || false);
        context.problems.iter().try_for_each(check)?;
    }
    let wanted = context.problems.len();
    let found = dealer.count;
    if found > wanted || found < wanted && !dealer.is_by_name {
        bail!(text.offset(), "expected an answer for each problem, {wanted} in all, found {found}");
    }
    let missing =
        || Content::Unreadable("the file has no answer with this problem's name".to_owned()).into();
    Ok(dealer.claims.into_iter().map(|claim| claim.unwrap_or_else(missing)).collect())
}

struct Dealer<'a, 'c> {
    context: &'c Context<'a>,
    claims: Vec<Option<Claim>>,
    /// How many answers there have been.
    count: usize,
    /// The problem that the last label named, and whether every answer so far had such a name.
    named: Option<usize>,
    is_by_name: bool,
    /// The last placement, after the position of its problem.
    last: Option<(usize, Candidate)>,
    base: Option<i64>,
    bounds: Bounds,
    is_sized: bool,
}

impl<'a> Dealer<'a, '_> {
    /// The position of the problem that the next answer is for.
    fn next(&self) -> usize {
        self.named.unwrap_or(self.count).min(self.claims.len() - 1)
    }

    fn deal(&mut self, piece: Piece<'a>) -> Parsed<()> {
        match &piece {
            Piece::Name(position) => (self.named, self.last) = (*position, None),
            Piece::Bounds(bounds) => (self.bounds, self.last) = (*bounds, None),
            Piece::Result(object) => self.named = result::position(object, self.context.roll)?,
            Piece::Summary(Summary::Total(0..=1) | Summary::Found(0..=1), _) => return Ok(()),
            Piece::Summary(_, offset) => {
                bail!(*offset, "it is not clear which answer this speaks of")
            }
            _ => {}
        }
        let position = self.next();
        let is_sized = take(&mut self.is_sized);
        let problem = &self.context.problems[position];
        if let Some(denial) = piece.denial(problem) {
            self.last = None;
            return self.give(Claim::no_solution(), denial.offset);
        }
        if let Some(lone) = piece.lone_number().filter(|_| problem.shape().height > 1) {
            self.is_sized = lone.0 == problem.shape().height as i64;
            return piece::check_lone(lone, problem, self.count);
        }
        if self.repeats_last(&piece) {
            return Ok(());
        }

        let pieces = piece::join_rows(vec![piece], problem, self.context.options.base);
        let mut candidates = self.candidates(&pieces[0], position, is_sized)?;
        // Of the claims that one result makes, a wrong one decides.
        candidates
            .sort_by_key(|candidate| candidate.added.is_some() && !candidate.is_wrong(problem));
        let Some(mut candidate) = candidates.into_iter().next() else { return Ok(()) };
        if candidate.label == Label::Given {
            bail!(candidate.offset, "it is not clear whether these squares are meant as an answer");
        }
        candidate.claim.bounds = candidate.claim.bounds.or(take(&mut self.bounds));
        self.give(candidate.claim.clone(), candidate.offset)?;
        self.last = Some((position, candidate));
        Ok(())
    }

    fn candidates(
        &mut self,
        piece: &Piece<'a>,
        position: usize,
        is_sized: bool,
    ) -> Parsed<Vec<Candidate>> {
        let problem = &self.context.problems[position];
        let options = &*self.context.options;
        let own = list::base(piece.placement_list(problem, self.context), problem.shape(), options);
        self.base = own.or(self.base);
        let frame = Frame {
            shape: problem.shape(),
            base: self.base,
            is_sized,
            options,
            problem: Some(problem),
        };
        piece.candidates(problem, frame, self.context)
    }

    /// Whether `piece` is the last placement again in another medium, as a board below its list is.
    fn repeats_last(&mut self, piece: &Piece<'a>) -> bool {
        let Some((position, last)) = self.last.take() else { return false };
        if last.claim.medium == piece.medium() || last.added.is_none() {
            return false;
        }
        let base = self.base;
        let own = self.candidates(piece, position, false).unwrap_or_default();
        self.base = base;
        own.iter()
            .exactly_one()
            .is_ok_and(|own| own.claim.medium != last.claim.medium && own.added == last.added)
    }

    fn give(&mut self, claim: Claim, offset: usize) -> Parsed<()> {
        let position = self.next();
        self.is_by_name = self.named.take().is_some() && (self.is_by_name || self.count == 0);
        self.count += 1;
        if self.claims[position].replace(claim).is_some() && self.count <= self.claims.len() {
            bail!(offset, "this is a second answer to problem {}", position + 1);
        }
        Ok(())
    }
}
