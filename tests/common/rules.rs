//! Brute force and random problems under every rule.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use queensat::{Problem, ProblemBuilder, Rule, Shape, SideConstraint, Square};

pub fn attacks(problem: &Problem, a: Square, b: Square) -> bool {
    let down = b.row as i64 - a.row as i64;
    let across = b.col as i64 - a.col as i64;
    let straight = down * across == 0;
    let steps = down.abs().max(across.abs());
    let n = problem.n() as i64;
    let aligned = straight || down.abs() == across.abs();
    let between = |i: i64| {
        Square::new(
            (a.row as i64 + i * down / steps) as usize,
            (a.col as i64 + i * across / steps) as usize,
        )
    };
    if problem.stars() > 1 {
        return steps <= 1;
    }
    problem.region(a).is_some() && problem.region(a) == problem.region(b)
        || match problem.rule() {
            Rule::Touch => straight || steps == 1,
            Rule::Torus => straight || (down + across) % n == 0 || (down - across) % n == 0,
            Rule::Walls => aligned && (1..steps).all(|i| !problem.blocked().contains(&between(i))),
            _ => aligned,
        }
}

/// Whether a queen on `square` can join `queens`.
pub fn fits(problem: &Problem, queens: &[Square], square: Square) -> bool {
    let has_room = |shares: &dyn Fn(&&Square) -> bool| {
        problem.stars() == 1 || queens.iter().filter(shares).count() < problem.stars()
    };
    let region = problem.region(square);
    !queens.iter().any(|&queen| attacks(problem, queen, square))
        && has_room(&|queen| queen.row == square.row)
        && has_room(&|queen| queen.col == square.col)
        && has_room(&|&&queen| region.is_some() && problem.region(queen) == region)
}

pub fn squares(problem: &Problem) -> impl Iterator<Item = Square> + Clone + use<> {
    iproduct!(0..problem.shape().height, 0..problem.shape().width).map(Square::from)
}

pub fn free(problem: &Problem) -> Vec<Square> {
    squares(problem)
        .filter(|square| !problem.blocked().contains(square))
        .filter(|&square| !problem.excluded().iter().any(|&line| super::is_on(line, square)))
        .filter(|&square| fits(problem, problem.queens(), square))
        .collect()
}

/// The same board with other fixed queens.
pub fn with_queens(problem: &Problem, queens: &[Square]) -> Problem {
    let Shape { height, width } = problem.shape();
    let rows = (0..height).map(|row| {
        (0..width).filter_map(|col| problem.region(Square::new(row, col))).collect::<String>()
    });
    let board = if problem.region(Square::new(0, 0)).is_some() {
        Problem::with_regions(rows)
    } else {
        Problem::rectangle(problem.shape())
    };
    let draft = problem.excluded().iter().fold(board, |draft, line| match *line {
        queensat::Line::Difference(difference) => draft.excluded_differences([difference]),
        queensat::Line::Sum(sum) => draft.excluded_sums([sum]),
        _ => unreachable!(),
    });
    with_rule(draft, problem.rule(), problem.stars())
        .blocked(problem.blocked().to_vec())
        .queens(queens.to_vec())
        .build()
        .unwrap()
}

/// Stars bring their own rule, and take no other.
fn with_rule(draft: ProblemBuilder, rule: Rule, stars: usize) -> ProblemBuilder {
    if stars > 1 { draft.stars(stars) } else { draft.rule(rule) }
}

/// In lexicographic order.
pub fn solutions(problem: &Problem, add: usize) -> Vec<Vec<Square>> {
    fn within(
        problem: &Problem,
        queens: &[Square],
        free: &[Square],
        add: usize,
    ) -> Vec<Vec<Square>> {
        let rows = free.iter().map(|square| square.row).dedup();
        let room = |row| problem.stars() - queens.iter().filter(|queen| queen.row == row).count();
        if add == 0 {
            return vec![Vec::new()];
        } else if problem.stars() > 1 && rows.map(room).sum::<usize>() < add {
            return Vec::new();
        }
        let starting_at = |(i, &queen): (usize, &Square)| {
            let queens = [queens, &[queen]].concat();
            let mut rest = free[i + 1..].to_vec();
            rest.retain(|&other| fits(problem, &queens, other));
            within(problem, &queens, &rest, add - 1)
                .into_iter()
                .map(move |tail| [vec![queen], tail].concat())
        };
        free.iter().enumerate().flat_map(starting_at).collect()
    }
    let mut all = within(problem, problem.queens(), &free(problem), add);
    all.retain(|added| meets_constraints(problem, added));
    all
}

fn queens_on(side: &SideConstraint, queens: &[Square]) -> usize {
    queens.iter().filter(|queen| side.squares.contains(queen)).count()
}

pub fn meets_constraints(problem: &Problem, added: &[Square]) -> bool {
    problem.constraints().iter().all(|side| {
        let queens = queens_on(side, problem.queens()) + queens_on(side, added);
        (side.min..=side.max.unwrap_or(usize::MAX)).contains(&queens)
    })
}

/// For each set of free squares that side constraints restrict, once `map` has moved it: how many
/// of them may get a queen.
fn demands(problem: &Problem, map: &dyn Fn(Square) -> Square) -> BTreeMap<Vec<Square>, Vec<usize>> {
    let free = free(problem);
    let mut allowed = BTreeMap::new();
    for side in problem.constraints() {
        let own = side.squares.iter().filter(|square| free.contains(square));
        let own = own.map(|&square| map(square)).sorted().collect_vec();
        let any = (0..=own.len()).collect_vec();
        let fixed = queens_on(side, problem.queens());
        let range = side.min..=side.max.unwrap_or(usize::MAX);
        allowed.entry(own).or_insert(any).retain(|added| range.contains(&(fixed + added)));
    }
    allowed.retain(|own, numbers| numbers.len() <= own.len());
    allowed
}

/// The first of each class, under the turns and reflections that keep the problem as it is.
pub fn classes(problem: &Problem, all: &[Vec<Square>]) -> Vec<Vec<Square>> {
    let Shape { height, width } = problem.shape();
    let free = free(problem);
    let maps = iproduct!([false, height == width], [false, true], [false, true]).map(
        |(turn, down, across)| {
            move |square: Square| {
                let (row, col) =
                    if turn { (square.col, square.row) } else { (square.row, square.col) };
                Square::new(
                    if down { height - 1 - row } else { row },
                    if across { width - 1 - col } else { col },
                )
            }
        },
    );
    let image = |map: &dyn Fn(Square) -> Square, squares: &[Square]| {
        squares.iter().map(|&square| map(square)).sorted().collect_vec()
    };
    let group = maps.filter(|map| {
        image(map, &free) == free
            && image(map, problem.queens()) == problem.queens()
            && demands(problem, map) == demands(problem, &|square| square)
            && iproduct!(&free, &free)
                .all(|(&a, &b)| attacks(problem, a, b) == attacks(problem, map(a), map(b)))
            && (problem.stars() == 1
                || iproduct!(&free, &free).all(|(&a, &b)| {
                    (problem.region(a) == problem.region(b))
                        == (problem.region(map(a)) == problem.region(map(b)))
                }))
    });
    let group = group.collect_vec();
    all.iter()
        .filter(|queens| group.iter().all(|map| image(map, queens) >= **queens))
        .cloned()
        .collect()
}

/// Small boards with every kind of constraint. Some are their own mirror images.
pub fn problems() -> impl Strategy<Value = Problem> {
    let rules = prop::sample::select(vec![
        (Rule::Queen, 1),
        (Rule::Touch, 1),
        (Rule::Torus, 1),
        (Rule::Walls, 1),
        (Rule::Touch, 2),
    ]);
    (rules, 1..=6_usize, 1..=6_usize, any::<[bool; 3]>()).prop_flat_map(
        |((rule, stars), height, width, [is_square, has_regions, mirrored])| {
            // With stars, a higher board has too many placements.
            let height = if stars > 1 { height.min(4) } else { height };
            let width = if is_square || rule == Rule::Torus { height } else { width };
            let squares = |most| prop::collection::vec((0..height, 0..width), 0..=most);
            let diagonal =
                || prop::option::weighted(if mirrored { 0.01 } else { 0.3 }, 0..height + width - 1);
            let labels = prop::collection::vec(0..height.max(width) as u8 + 1, height * width);
            let add = prop::option::of(0..=height + 2);
            (squares(2), squares(height), diagonal(), diagonal(), labels, add).prop_map(
                move |(queens, blocked, sum, difference, labels, add)| {
                    let fold =
                        move |col: usize| if mirrored { col.min(width - 1 - col) } else { col };
                    let rows = labels.chunks(width).map(|row| {
                        (0..width).map(|col| char::from(b'A' + row[fold(col)])).collect::<String>()
                    });
                    let board = if has_regions {
                        Problem::with_regions(rows)
                    } else {
                        Problem::rectangle(Shape { height, width })
                    };
                    let images = blocked
                        .iter()
                        .filter(|_| mirrored)
                        .map(|&(row, col)| (row, width - 1 - col));
                    let mut draft = (with_rule(board, rule, stars)
                        .blocked(images)
                        .blocked(blocked)
                        .excluded_sums(sum))
                    .excluded_differences(difference.map(|d| d as isize + 1 - width as isize));
                    for queen in queens.into_iter().filter(|_| !mirrored) {
                        if draft.clone().queens([queen]).build().is_ok() {
                            draft = draft.queens([queen]);
                        }
                    }
                    add.into_iter().fold(draft, |draft, add| draft.to_add(add)).build().unwrap()
                },
            )
        },
    )
}

/// The same boards with one to three side constraints. Some of those come with their mirror images,
/// and some cannot be met.
pub fn constrained_problems() -> impl Strategy<Value = Problem> {
    problems().prop_flat_map(|problem| {
        let all = squares(&problem).collect_vec();
        let set = prop::sample::subsequence(all.clone(), 0..=all.len().min(14));
        let min = prop::sample::select(vec![0, 0, 0, 1, 1, 1, 2, 3]);
        let side = (set, min, prop::option::weighted(0.6, 0..3_usize));
        let sides = prop::collection::vec(side, 1..=3);
        (sides, any::<bool>(), 0..3_usize).prop_map(move |(sides, mirrored, fewer)| {
            let mut draft = problem.to_builder().to_add(problem.to_add().saturating_sub(fewer));
            let mirror = |square: &Square| (square.row, problem.shape().width - 1 - square.col);
            for (set, min, slack) in sides {
                let range = (Included(min), slack.map_or(Unbounded, |slack| Included(min + slack)));
                if mirrored {
                    draft = draft.constraint(set.iter().map(mirror), range);
                }
                draft = draft.constraint(set, range);
            }
            draft.build().unwrap()
        })
    })
}
