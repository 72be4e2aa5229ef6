//! Writes an HTML page on which to play puzzles, or to print them as a book. The page needs no
//! network and holds no solver: its script goes by the groups, the solution and the ideas of the
//! steps that are written into it as JSON. There, a square is the number `row * width + col`.

use std::io::{self, Write};

use itertools::{Either, Itertools};
use serde_json::{Value, json};

use super::palette;
use super::scene::{Cell, Scene};
use crate::board::{Placement, Problem, Square};
use crate::model::{Families, Family};
use crate::result::{Hint, Named, Step};
use crate::text::pattern;

const STYLES: [&str; 3] =
    [include_str!("board.css"), include_str!("page.css"), include_str!("book.css")];
/// These make one script, and each may use what stands above it.
const SCRIPTS: [&str; 13] = [
    include_str!("puzzle.js"),
    include_str!("position.js"),
    include_str!("room.js"),
    include_str!("rules.js"),
    include_str!("hints.js"),
    include_str!("board.js"),
    include_str!("book.js"),
    include_str!("storage.js"),
    include_str!("game.js"),
    include_str!("view.js"),
    include_str!("input.js"),
    include_str!("controls.js"),
    include_str!("start.js"),
];

#[derive(Default)]
pub struct Page {
    entries: Vec<Value>,
}

impl Page {
    pub const CAPACITY: usize = 1000;
    pub const MAX_SIDE: usize = 64;

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn push(&mut self, hint: &Hint) {
        // The name that `generate` gives is for telling files apart, and means nothing to a player.
        let is_generated = pattern!(r"^(regions|puzzle)-n\d+\S*-seed\d+-\d+$");
        let name = hint.problem.name().filter(|name| !is_generated.is_match(name));
        match (hint.obstacle(), hint.outcome.placement()) {
            (None, Some(solution)) => self.entries.push(puzzle(name, hint, solution)),
            (obstacle, _) => self.push_obstacle(name, obstacle.unwrap_or_default()),
        }
    }

    /// Each puzzle, as the type `Entry` of the script.
    #[cfg(feature = "web")]
    pub fn into_entries(self) -> Vec<Value> {
        self.entries
    }

    /// Gives the next number to a problem that cannot be played.
    pub fn push_obstacle(&mut self, name: Option<&str>, obstacle: &str) {
        self.entries.push(json!({"name": name, "obstacle": obstacle}));
    }

    /// Writes the page, or nothing if it has no puzzles.
    pub fn write(&self, out: &mut (impl Write + ?Sized), title: Option<&str>) -> io::Result<()> {
        if self.entries.is_empty() {
            return Ok(());
        }
        // Every `<` is escaped, so that a name such as `</script>` cannot end the element that
        // holds the JSON.
        let data = serde_json::to_string(&(title, &self.entries))?.replace('<', "\\u003c");
        let page = include_str!("page.html")
            .replace("<!--symbols-->", include_str!("symbols.html"))
            .replace("<!--game-->", include_str!("game.html"))
            .replace("/*style*/", &STYLES.concat())
            .replace("/*script*/", &SCRIPTS.concat());
        out.write_all(page.replace("/*data*/", &data).as_bytes())
    }
}

/// The type `Puzzle` of the script.
fn puzzle(name: Option<&str>, hint: &Hint, solution: &Placement) -> Value {
    let problem = &hint.problem;
    let shape = hint.problem.shape();
    let scene = Scene::new(problem, &[]);
    let numbers = |squares: &[Square]| numbers(problem, squares);
    let cells = shape.squares().zip_eq((0..shape.height).flat_map(|row| scene.row(row)));
    let (open, closed): (Vec<_>, Vec<_>) = cells.partition_map(|(square, cell)| {
        if cell == Cell::Free || cell.is_queen() {
            Either::Left(square)
        } else {
            Either::Right(square)
        }
    });
    let regions = scene.regions();
    let legend = &problem.board().legend;
    let colours = palette::colours(&regions.names, legend);
    let groups = groups(problem, &open);
    let position = |named: &Named| {
        let name = legend.reword(named.label.for_players());
        let first = numbers(&named.squares).into_iter().next()?;
        groups.iter().position(|(own, _, _, squares)| *own == name && squares.contains(&first))
    };
    let idea = |Step { dead, shown, .. }: &Step| {
        let [groups, outer] =
            [&shown.groups, &shown.outer].map(|all| all.iter().flat_map(position).collect_vec());
        let blocks = shown.blocks.iter().map(|block| numbers(block)).collect_vec();
        let tried = numbers(dead).into_iter().exactly_one().ok().filter(|_| shown.is_trial);
        let is_worth_telling = !outer.is_empty() || !blocks.is_empty() || tried.is_some();
        is_worth_telling
            .then(|| json!({"groups": groups, "outer": outer, "blocks": blocks, "tried": tried}))
    };
    json!({
        "name": name,
        "height": shape.height,
        "width": shape.width,
        "rule": problem.rule().to_string(),
        "stars": problem.stars(),
        "regions": regions.numbers,
        "labels": regions.names.iter().map(|&label| legend.name(label)).collect_vec(),
        "colours": colours.iter().copied().map(palette::hex).collect_vec(),
        "inks": colours.into_iter().map(palette::ink).map(palette::hex).collect_vec(),
        "fixed": numbers(problem.queens()),
        "closed": numbers(&closed),
        "walls": numbers(problem.board().walls(problem.blocked())),
        "groups": groups,
        "solution": numbers(solution.squares()),
        "forced": numbers(&hint.forced),
        "dead": numbers(&hint.dead),
        "difficulty": hint.difficulty.map(|grade| grade.to_string()),
        "ideas": hint.steps.iter().filter_map(idea).dedup().collect_vec(),
    })
}

/// Each set of `open` squares whose queens the rules limit, as the type `Group` of the script.
fn groups(problem: &Problem, open: &[Square]) -> Vec<(String, usize, bool, Vec<usize>)> {
    let families = Families::of(problem);
    let mut all = Vec::new();
    for (family, limit) in families.with_limits() {
        let groups = open.iter().copied().into_group_map_by(|&square| families.key(family, square));
        let is_touch = matches!(family, Family::Blocks(..) | Family::Pairs(_));
        let is_needed = !is_touch && groups.len() * limit == problem.total();
        for squares in
            groups.into_values().filter(|squares| is_needed || squares.len() > 1).sorted_unstable()
        {
            let label = families.label(family, squares[0]).for_players();
            let name = if is_touch { String::new() } else { problem.board().legend.reword(label) };
            all.push((name, limit, is_needed, numbers(problem, &squares)));
        }
    }
    all
}

pub fn numbers(problem: &Problem, squares: &[Square]) -> Vec<usize> {
    squares.iter().map(|square| square.row * problem.shape().width + square.col).collect()
}
