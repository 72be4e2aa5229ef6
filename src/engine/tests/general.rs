//! The engines that take any constraints, each by itself against brute force.

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::count;
use crate::board::{Problem, Rule, Shape, Square, Symmetry};
use crate::context::{Context, Record};
use crate::engine::bound::Bound;
use crate::engine::branch::{Aim, BranchAndBound};
use crate::engine::local::Local;
use crate::engine::relaxation::Sense;
use crate::engine::{frontier, parity, search};
use crate::model::{Constraints, Model};
use crate::runtime::{Budget, Stop};

/// A small board under any rule and variant, with any other parts. `None` if that is invalid.
fn board(random: &mut Xoshiro256PlusPlus) -> Option<Problem> {
    let rule = *Rule::ALL.choose(random)?;
    let height = random.random_range(1..=5);
    let width = if rule == Rule::Torus { height } else { random.random_range(2..=6) };
    let shape = Shape { height, width };
    let mut some = |share: f64| shape.squares().filter(|_| random.random_bool(share)).collect_vec();
    let mut draft = Problem::rectangle(shape).rule(rule).blocked(some(0.2)).queens(some(0.02));
    let sets =
        [some(0.3), some(0.5), shape.squares().filter(|at| (at.row + at.col) % 2 == 0).collect()];
    for squares in sets {
        let min = random.random_range(0..3);
        draft = match random.random_range(0..6) {
            0 => draft.constraint(squares, min..),
            1 => draft.constraint(squares, ..=min),
            2 => draft.constraint(squares, min..=min),
            _ => draft,
        };
    }
    draft = match random.random_range(0..6) {
        0 => draft.rule(Rule::Touch).stars(2),
        1 => draft.dominate(true),
        2 => draft.dominate(true).may_attack(true),
        3 => draft.may_attack(true),
        _ => draft.excluded_sums((random.random_ratio(1, 4)).then_some(1)),
    };
    draft.to_add(0).build().ok()
}

/// Calls `test` on many problems, each with its model and its number of solutions.
fn for_each_problem(mut test: impl FnMut(&Context<'_>, &Model, &Constraints, u128)) {
    let stop = Stop::default();
    let record = Record::default();
    let cx = &Context::new(&stop, &record);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1848);
    let boards = (0..400).filter_map(|_| board(&mut random)).collect_vec();
    for (board, add) in iproduct!(&boards, 0..=4) {
        let problem = board.adding(add);
        let squares = problem.shape().squares().filter(|at| !problem.blocked().contains(at));
        let is_solution = |queens: &Vec<Square>| problem.check(queens).is_ok();
        let solutions = squares.combinations(add).filter(is_solution).count();
        let model = Model::new(problem);
        test(cx, &model, model.constraints(&stop).unwrap(), solutions as u128);
    }
}

#[test]
fn the_general_engines_agree_with_brute_force() {
    // How often each of the incomplete refutations has succeeded.
    let mut refuted = [0; 3];
    for_each_problem(|cx, model, board, solutions| {
        let problem = model.problem();
        assert_eq!(
            count(|found| frontier::count(cx, board, Symmetry::default(), found)),
            solutions,
            "{problem:?}"
        );
        assert_eq!(count(|found| search::count(cx, board, found)), solutions, "{problem:?}");

        let expected = (solutions > 0).then_some(true);
        let is_right = |queens: Vec<Square>| problem.check(&queens).is_ok();
        for (aim, sense) in iproduct!([Aim::Find, Aim::Refute], [Sense::Most, Sense::Fewest]) {
            let engine = BranchAndBound::new(aim, sense, Budget::UNLIMITED);
            let found = engine.solve(cx, board, None).unwrap().answer;
            assert_eq!(found.map(is_right), expected, "{problem:?}");
        }

        let budget = Budget::microseconds(if solutions > 0 { 100_000 } else { 20 });
        let found = Local::new(cx, board).reach(cx, Some(model.add()), budget);
        assert_eq!(found.map(|found| is_right(found.answer)), expected, "{problem:?}");

        let by_bound = [Sense::Most, Sense::Fewest].map(|sense| {
            let mut bound = Bound::new(cx, model, sense).unwrap();
            bound.rules_out(cx, model.add(), bound.budget_for(256))
        });
        let by_parity = parity::contradiction(board, &model.required_families(board), cx.stop);
        for (times, is_refuted) in
            refuted.iter_mut().zip([by_bound[0], by_bound[1], by_parity.is_some()])
        {
            assert!(!is_refuted || solutions == 0, "{problem:?}");
            *times += usize::from(is_refuted);
        }
    });
    assert!(refuted.iter().all(|&times| times > 30), "{refuted:?}");
}
