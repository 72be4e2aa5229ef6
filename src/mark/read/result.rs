//! Reads a result in JSON as an answer. All that it says of its problem must be so, and its status
//! must agree with its queens. The keys of other programs are read as free text, so
//! `{"answer": [1, 3, 0, 2]}` is a placement.

use std::slice;

use itertools::Itertools;

use super::Context;
use super::denial::Denial;
use crate::board::{Board, Numbering, Problem, Square};
use crate::mark::Roll;
use crate::read::json::certificate;
use crate::read::json::object::{Field, Object};
use crate::read::json::problem::{read_board, read_squares};
use crate::read::list::words::{COLUMN_NAMES, Label, ROW_NAMES, is_in, is_one_of};
use crate::result::{Bounds, Claim, Content};
use crate::text::{Parsed, Scanner, bail, printable};

/// The keys of our own results, apart from those with the queens.
const OWN_KEYS: &str = "add at_least at_most blocked certificate constraints core core_minimal \
    difficulty dominate engine excluded_differences excluded_sums file height may_attack n name \
    problem proven reason regions rule size stars status step_count width";
/// The statuses that go with a placement.
const SOLVED: &str = "feasible found ok optimal sat satisfiable solved success valid";

/// Whether an object is a result, and not a square or an assignment.
pub fn is_result(object: &Object<'_>) -> bool {
    let has_key =
        |is_wanted: &dyn Fn(&str) -> bool| object.fields.iter().any(|field| is_wanted(&field.key));
    has_key(&|key| is_in("added certificate height n name queens regions size status", key))
        && !(has_key(&|key| is_one_of(key, ROW_NAMES))
            && has_key(&|key| is_one_of(key, COLUMN_NAMES)))
}

fn given<'o, 'a>(object: &'o Object<'a>, key: &str) -> Option<&'o Field<'a>> {
    object.get(key).filter(|field| field.value.rest() != "null")
}

fn name(object: &Object<'_>) -> Parsed<Option<String>> {
    given(object, "name").map(|field| field.parse("a name in quotes")).transpose()
}

/// The position of the problem that a result names. It is `None` if no single problem has that
/// name.
pub fn position(object: &Object<'_>, roll: &Roll) -> Parsed<Option<usize>> {
    Ok(name(object)?.and_then(|name| roll.find(&name)))
}

/// The claims of a result. There is at least one.
pub fn claims<'a>(
    object: &Object<'a>,
    problem: &'a Problem,
    context: &Context<'a>,
) -> Parsed<Vec<Claim>> {
    object.refuse_repeated_keys()?;
    let only = |content: Content| Ok(vec![content.into()]);
    if let Some(reason) = other_problem(object, problem, context.roll)? {
        return only(Content::Wrong(reason));
    }

    let mut claims = placements(object, problem, context)?;
    let status = given(object, "status").map(|field| field.value);
    let certificate = given(object, "certificate").map(certificate::read).transpose()?;
    let has_queens = claims.iter().any(|claim| *claim != Claim::no_solution());
    let is_solved = |status: Scanner<'_>| is_in(SOLVED, status.rest().trim_matches('"'));
    let denies = status.is_some_and(|status| Denial::read(status).is_some());
    if let Some(status) = status.filter(|&status| !denies && !is_solved(status)) {
        let status = printable(status.rest());
        return only(Content::Unreadable(format!(
            "this result has the status {status}, which is no verdict"
        )));
    }
    if denies || certificate.is_some() {
        let contradiction = "the result says both that there is a solution and that there is none";
        return only(match has_queens || status.is_some_and(is_solved) {
            true => Content::Wrong(contradiction.to_owned()),
            false => Content::Impossible(certificate.map(Box::new)),
        });
    }
    if claims.is_empty() || !has_queens && status.is_some() {
        return only(Content::Unreadable("this result has neither queens nor a denial".to_owned()));
    }

    let bound = |key| {
        given(object, key).map(|field| { field.value }.integer("a number of queens")).transpose()
    };
    let bounds = Bounds { at_most: bound("at_most")?, at_least: bound("at_least")? };
    let is_proven =
        given(object, "proven").map_or(Ok(false), |field| field.parse("true or false"))?;
    if is_proven && bounds == Bounds::default() {
        bail!(object.start, "expected `at_most` or `at_least`, to say what is proven");
    }
    for claim in &mut claims {
        claim.bounds = bounds;
        let count = claim.added(problem).map(|added| added.len());
        if is_proven && count.is_some() && ![bounds.at_most, bounds.at_least].contains(&count) {
            claim.content = Content::Wrong(
                "the result is said to be proven, and does not reach its own bound".to_owned(),
            );
        }
    }

    // A `count` that is not that of the placements or of the queens is that of the solutions.
    let placements = claims.len();
    let count = given(object, "count").map(|field| { field.value }.integer::<usize>("a count"));
    if let Some(count) = count.transpose()?
        && let Some(last) = claims.last_mut()
        && ![placements, problem.to_add(), problem.total()].contains(&count)
    {
        last.solutions = Some(count as u64..=count as u64);
    }
    Ok(claims)
}

/// The squares of a key, if it has a list of pairs.
fn squares(object: &Object<'_>, key: &str) -> Option<Vec<Square>> {
    let mut squares = Vec::new();
    read_squares(given(object, key)?.value, |square, _| squares.push(square)).ok().map(|()| squares)
}

/// The placements of a result, and any denial under a key of another program.
fn placements<'a>(
    object: &Object<'a>,
    problem: &'a Problem,
    context: &Context<'a>,
) -> Parsed<Vec<Claim>> {
    let added = squares(object, "added");
    let queens =
        squares(object, "queens").map(|queens| queens.into_iter().sorted_unstable().collect_vec());
    let are_fixed = queens.as_deref() == Some(problem.queens());
    if let (Some(added), Some(queens)) = (&added, &queens)
        && !are_fixed
        && !added
            .iter()
            .chain(problem.queens())
            .copied()
            .sorted_unstable()
            .eq(queens.iter().copied())
    {
        let reason = "the result's `queens` are not the fixed queens of the problem";
        return Ok(vec![Content::Wrong(reason.to_owned()).into()]);
    }

    let is_free_text = |field: &&Field<'_>| match &*field.key {
        "added" => added.is_none() && field.value.rest() != "null",
        "queens" => queens.is_none() || added.is_none() && (!are_fixed || problem.to_add() == 0),
        key => {
            !is_in(OWN_KEYS, key)
                && (!field.value.rest().starts_with('"') || Label::of(key) == Label::Plain)
        }
    };
    let context = Context { problems: slice::from_ref(problem), ..context.clone() };
    let texts = object
        .fields
        .iter()
        .filter(is_free_text)
        .map(|field| object.text.within(field.key_offset..field.value.extent().end));
    let others = texts.flat_map(|text| (context.read_inner)(text, context.clone()));
    let mut claims =
        added.clone().map(|added| Claim::from(Content::Added(added))).into_iter().collect_vec();
    let sorted = |claim: &Claim| {
        claim.added(problem).map(|added| added.into_iter().sorted_unstable().collect_vec())
    };
    for other in others {
        let other = other?;
        if claims
            .first()
            .is_none_or(|first| sorted(first).is_none() || sorted(first) != sorted(&other))
        {
            claims.push(other);
        }
    }
    Ok(claims)
}

/// How the problem that a result describes differs from `problem`.
fn other_problem(object: &Object<'_>, problem: &Problem, roll: &Roll) -> Parsed<Option<String>> {
    if let Some((name, own)) = name(object)?.zip(problem.name())
        && !roll.is_name_of(&name, own)
    {
        return Ok(Some(format!(
            "the result is for `{}`, and this problem is `{}`",
            printable(&name),
            printable(own)
        )));
    }

    let own = problem.board();
    let blocked = squares(object, "blocked").unwrap_or_default();
    let Some(board) = read_board(object)?.or_else(|| given(object, "add").map(|_| own.clone()))
    else {
        return Ok(None);
    };
    if board.shape != own.shape {
        return Ok(Some(format!(
            "the result is for the {} board, and this problem's is {}",
            board.shape, own.shape
        )));
    }
    let add = given(object, "add")
        .map(|field| { field.value }.integer::<usize>("a number of queens"))
        .transpose()?;
    let parts = |board: &Board| board.regions.iter().flatten().collect::<Numbering<_>>().numbers;
    let differences = [
        ("rule", board.rule() != own.rule()),
        ("stars", board.stars() != own.stars()),
        ("regions", given(object, "regions").is_some() && parts(&board) != parts(own)),
        ("dominate", board.dominates() != own.dominates()),
        ("may_attack", board.may_attack() != own.may_attack()),
        ("blocked", blocked.iter().any(|square| problem.blocked().binary_search(square).is_err())),
        ("add", add != Some(problem.to_add()) && !problem.is_open_ended()),
    ];
    let key =
        differences.into_iter().find(|&(key, differs)| differs && given(object, key).is_some());
    Ok(key.map(|(key, _)| format!("the result's `{key}` is not that of the problem")))
}
