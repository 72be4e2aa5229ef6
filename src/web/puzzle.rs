//! The jobs on a region puzzle: reading or making it, counting its solutions, mending and hints.

use std::mem::take;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::limit::{admit, chosen};
use super::sheet::Sheet;
use crate::board::{Label, Marks, Problem, Square};
use crate::error::{Error, Result};
use crate::generate::{Generator, Kind};
use crate::job::{Options, Run};
use crate::puzzle::intended::intended_stars;
use crate::read::ReadOptions;
use crate::result::{Count, Difficulty, Named, Step};
use crate::text::Input;
use crate::write::html::{Page, numbers};
use crate::write::steps;

/// A live count goes no further than this many solutions, and takes no longer than this.
const MAX_COUNTED: u128 = 10_000;
const COUNT_LIMIT: Duration = Duration::from_secs(10);

/// The puzzle of a file, with notes on whatever the player should look at. Unlike the command, it
/// gives a doubtful picture too, as the player can correct that.
pub fn read(input: &Input, stars: Option<usize>) -> Result<Value> {
    let options = ReadOptions { stars, any_count: true, ..ReadOptions::default() };
    let mut drafts = input.drafts(&options);
    let mut draft = drafts.next().ok_or(Error::input("there is no puzzle in this file"))??;
    admit(draft.shape())?;
    let doubt = draft.entry.doubt.take();
    let mut notes = Vec::from_iter(draft.note().map(str::to_owned));
    notes
        .extend(doubt.iter().map(|doubt| format!("the picture may have been misread, as {doubt}")));
    notes.extend(drafts.next().map(|_| "only the first puzzle of the file is shown".to_owned()));

    // A grid of queens and crosses below the puzzle is a game too.
    let own = &mut draft.entry.draft;
    let mut marks = take(&mut own.board.marks);
    marks.queens.append(&mut own.queens);
    marks.crosses.append(&mut own.blocked);
    notes
        .extend(marks.check().err().map(|_| "some marks are unclear, and are left out".to_owned()));
    let states_stars =
        draft.entry.states_stars || draft.entry.draft.board.choice.given_stars().is_some();

    let mut problem = draft.build()?;
    let rows = problem.board().regions.iter().map(String::from_iter);
    let plain = Problem::with_regions(rows).stars(problem.stars()).build().ok();
    if plain.is_none_or(|plain| !is_alike(&plain, &problem)) {
        return Err(Error::input(format!(
            "{}: this page plays puzzles that have regions and no other rule",
            input.name()
        )));
    }
    if let Some(stars) = intended_stars(&problem).filter(|_| !states_stars) {
        notes.push(format!("it seems to be meant for {stars} stars"));
        let mut starred = problem.to_builder().stars(stars);
        starred.add = None;
        problem = starred.build()?;
    }
    Ok(json!({"sheet": Sheet::of(&problem, &marks), "notes": notes, "isDoubtful": doubt.is_some()}))
}

/// Whether `problem` has no more to it than the `plain` puzzle of its regions and stars.
fn is_alike(plain: &Problem, problem: &Problem) -> bool {
    let has_extras = !problem.excluded().is_empty() || !problem.constraints().is_empty();
    let rules = |own: &Problem| (own.rule(), own.to_add(), own.dominates(), own.may_attack());
    !has_extras && rules(plain) == rules(problem)
}

pub fn generate(n: usize, stars: usize, difficulty: &str, seed: u64) -> Result<Value> {
    let grade = chosen(difficulty, &[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard])?;
    let mut generator = Generator::new(Kind::Regions, n, seed)?.stars(stars)?.difficulty(grade)?;
    let none =
        || Error::options(format!("no {grade} puzzle of this size turned up in a long search"));
    Ok(json!(Sheet::of(&generator.next().ok_or_else(none)??, &Marks::default())))
}

/// How many solutions a puzzle has, in words, with one or two of them, or the regions to blame.
pub fn survey(sheet: &Sheet, options: Options) -> Result<Value> {
    let puzzle = &sheet.puzzle()?;
    let options = options.timeout(COUNT_LIMIT);
    let mut solutions = Vec::new();
    let counted = Run::new(puzzle, &options.clone().limit(MAX_COUNTED)).list(|solution| {
        solutions.extend((solutions.len() < 2).then(|| numbers(puzzle, solution.squares())));
        std::ops::ControlFlow::Continue(())
    })?;
    let (text, blamed) = match counted.answer {
        Count::Complete(0 | 1) => {
            let hint = Run::new(puzzle, &options).hint(&[])?.answer;
            (steps::headline(&hint), hint.blamed)
        }
        Count::Complete(count) => (format!("{count} solutions"), Vec::new()),
        Count::Limit(count) => (format!("at least {count} solutions"), Vec::new()),
        Count::Unknown(count) => {
            (format!("the count took too long, and had come to {count}"), Vec::new())
        }
    };
    let is_unique = counted.answer == Count::Complete(1);
    Ok(json!({"text": text, "isUnique": is_unique, "solutions": solutions, "blamed": blamed}))
}

/// The moves, each as a square and the label of its new region.
pub fn mend(sheet: &Sheet, options: &Options) -> Result<Value> {
    let puzzle = &sheet.puzzle()?;
    let mending = Run::new(puzzle, options).mend()?.answer;
    if !mending.is_unique {
        return Err(Error::options("no way to give this puzzle one solution was found"));
    }
    Ok(mending.moves.iter().map(|own| json!([numbers(puzzle, &[own.square])[0], own.to])).collect())
}

/// The type `Entry` of the playable page.
pub fn play(sheet: &Sheet, options: &Options) -> Result<Value> {
    let mut page = Page::default();
    page.push(&Run::new(&sheet.puzzle()?, options).hint(&[])?.answer);
    Ok(page.into_entries().swap_remove(0))
}

/// The next step in the sheet's game, after any argument for it.
pub fn hint(sheet: &Sheet, options: &Options) -> Result<Value> {
    let puzzle = &sheet.position()?;
    let hint = Run::new(puzzle, options).next_step(&[])?.answer;
    let numbers = |squares: &[Square]| numbers(puzzle, squares);
    // A whole group is framed, with its crossed squares too.
    let members = |groups: &[Named]| {
        let is_in = |at: Square, group: &Named| match group.label {
            Label::Line(line) => at.lines().contains(&line),
            label => puzzle.region(at).map(Label::Region) == Some(label),
        };
        let squares =
            puzzle.shape().squares().filter(|&at| groups.iter().any(|own| is_in(at, own)));
        numbers(&squares.collect_vec())
    };
    let step = |Step { queens, dead, shown, .. }: &Step| {
        json!({
            "reason": shown.reason,
            "queens": numbers(queens),
            "dead": numbers(dead),
            "named": members(&shown.groups),
            "outer": members(&shown.outer),
            "blocks": shown.blocks.iter().map(|block| numbers(block)).collect_vec(),
            "chain": numbers(&shown.chain),
        })
    };
    let steps = hint.argument.iter().chain(&hint.steps).map(step);
    Ok(json!({"isSolvable": hint.outcome.placement().is_some(), "steps": steps.collect_vec()}))
}
