//! Writes an HTML page on which to play puzzles. The page needs no network and holds no solver: its script
//! goes by the groups, the solution and the steps that are written into it as JSON. There, a square is the
//! number `row * width + col`.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Cell, Scene, palette};
use crate::board::{Placement, Square};
use crate::model::{Families, Family};
use crate::result::Hint;

#[derive(Default)]
pub struct Page(Vec<Value>);

impl Page {
    pub const CAPACITY: usize = 1000;
    pub const MAX_SIDE: usize = 64;

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, hint: &Hint, solution: &Placement) {
        let (problem, shape) = (&hint.problem, hint.problem.shape());
        let numbers = |squares: &[Square]| {
            squares.iter().map(|square| square.row * shape.width + square.col).collect_vec()
        };
        let (scene, families) = (Scene::new(problem, &[]), Families::of(problem));
        let cells = shape.squares().zip((0..shape.height).flat_map(|row| scene.row(row)));
        let (open, closed): (Vec<_>, Vec<_>) =
            cells.partition(|&(_, cell)| cell == Cell::Free || cell.is_queen());
        let groups = |families_of_kind: &[Family]| {
            let groups = families_of_kind.iter().flat_map(|&family| {
                let keyed = open.iter().map(|&(square, _)| (families.key(family, square), square));
                keyed.into_group_map().into_values().filter(|group| group.len() > 1).sorted()
            });
            groups.map(|group| numbers(&group)).collect_vec()
        };
        let (regions, legend) = (scene.regions(), &problem.board().legend);
        let colours = palette::colours(&regions.names, legend);
        let steps = hint.steps.iter().map(|step| json!({"queens": numbers(&step.queens), "dead": numbers(&step.dead), "reason": step.reason}));
        self.0.push(json!({
            "name": problem.name(),
            "height": shape.height,
            "width": shape.width,
            "rule": problem.rule().to_string(),
            "regions": regions.numbers,
            "labels": regions.names.iter().map(|&label| legend.name(label)).collect_vec(),
            "colours": colours.iter().copied().map(palette::hex).collect_vec(),
            "inks": colours.into_iter().map(palette::ink).map(palette::hex).collect_vec(),
            "fixed": numbers(problem.queens()),
            "closed": numbers(&closed.into_iter().map(|(square, _)| square).collect_vec()),
            "groups": groups(&families.list),
            "stars": problem.stars(),
            "quotas": groups(&families.quotas),
            "solution": numbers(solution.squares()),
            "forced": numbers(&hint.forced),
            "dead": numbers(&hint.dead),
            "difficulty": hint.difficulty.map(|grade| grade.to_string()),
            "steps": steps.collect_vec(),
        }));
    }

    /// Writes the page, or nothing if it has no puzzles.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        // Every `<` is escaped, so that a name such as `</script>` cannot end the element that holds the
        // JSON.
        let puzzles = serde_json::to_string(&self.0)?.replace('<', "\\u003c");
        let script = [include_str!("board.js"), include_str!("game.js")].concat();
        let page = include_str!("page.html")
            .replace("/*style*/", include_str!("page.css"))
            .replace("/*script*/", &script);
        out.write_all(page.replace("/*puzzles*/", &puzzles).as_bytes())
    }
}
