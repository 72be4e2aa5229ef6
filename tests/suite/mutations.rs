//! Answers in every form, with a token inserted, changed or deleted, or with titles round them.
//! Nothing of that kind may turn a verdict into its opposite.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use queensat::format::Input;
use queensat::{Marker, Problem, Square};

use crate::common::forms::{fixed_forms, forms};
use crate::common::{attack, brute_force, seeded};

const WORDS: [&str; 16] = [
    "and",
    "row",
    "Solution",
    "no",
    "None",
    "false",
    "x",
    "Q",
    "c",
    "v",
    "impossible",
    "blocked",
    "n",
    "ms",
    "e",
    "\u{fffd}",
];
const MARKS: [&str; 20] = [
    ",", ";", ".", "-", ":", "=", "(", ")", "[", "]", "{", "}", "#", "*", "/", "\"", "|", "\n",
    "\n\n", " ",
];
const NUMBERS: [&str; 7] = ["0", "1", "3", "5", "-1", "12", "2.5"];
const TITLES: [&str; 16] = [
    "Ann Lee, group 3",
    "Homework 2: the queens",
    "2026-03-15 12:30:05 run started",
    "Time: 0.013 s",
    "Found 1 solution in 12 ms",
    "Nodes: 1,234",
    "=========",
    "----------",
    "# output of queens.py",
    "$ python3 q2.py",
    "Student ID: 20231",
    "Done!",
    "```",
    "Process finished with exit code 0",
    "Submitted 1,2 days late",
    "I think that (0,0) is a bad start",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Valid,
    Invalid,
    Unreadable,
}

fn verdict(problem: &Problem, text: &str) -> Verdict {
    let mut marker = Marker::new([problem.clone()].into_iter().collect());
    let judgement = marker.file(&Input::new("answer", text), None).unwrap();
    match judgement.reason() {
        None => Verdict::Valid,
        Some(_) if judgement.is_unreadable() => Verdict::Unreadable,
        Some(_) => Verdict::Invalid,
    }
}

fn all_forms(problem: &Problem, queens: &[Square], base: usize) -> Vec<String> {
    [forms(problem, queens, base), fixed_forms(problem.n(), queens)].concat()
}

/// Runs of letters and digits, and every other character by itself.
fn tokens(text: &str) -> Vec<String> {
    let chars = text.chars().collect_vec();
    let runs = chars.chunk_by(|&a, &b| a.is_alphanumeric() && b.is_alphanumeric());
    runs.map(String::from_iter).collect()
}

/// The text with one token deleted, with it replaced by `new`, and with `new` before it. Only a
/// token that `may_go` is deleted or replaced.
fn mutants(text: &str, at: Index, new: &str, may_go: fn(&str) -> bool) -> Vec<String> {
    let tokens = tokens(text);
    let at = at.index(tokens.len());
    let with = |middle: &str, skipped| {
        format!("{}{middle}{}", tokens[..at].concat(), tokens[at + skipped..].concat())
    };
    let mut mutants = vec![with(&format!(" {new} "), 0), with(new, 0)];
    if may_go(&tokens[at]) {
        mutants.extend([with("", 1), with(new, 1)]);
    }
    mutants
}

fn board(n: usize) -> (Problem, Vec<Vec<Square>>) {
    let problem = Problem::builder(n).build().unwrap();
    let solutions = brute_force(&problem);
    (problem, solutions)
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..seeded(150) })]

    /// No one token can mend a placement that is three queens away from every solution.
    #[test]
    fn a_far_wrong_answer_stays_wrong(
        columns in (5..=7_usize).prop_flat_map(|n| Just((0..n).collect_vec()).prop_shuffle()),
        changes in prop::collection::vec((any::<Index>(), select([&WORDS[..], &MARKS, &NUMBERS].concat())), 4),
        base in 0..2_usize,
    ) {
        let (problem, solutions) = board(columns.len());
        let queens = columns.into_iter().enumerate().map(Square::from).collect_vec();
        let is_far = |solution: &Vec<Square>| {
            (0..=base).all(|shift| solution.iter().zip(&queens).filter(|(own, queen)| own.col != queen.col + shift).count() > 2)
        };
        prop_assume!(solutions.iter().all(is_far));
        for (text, (at, new)) in all_forms(&problem, &queens, base).iter().cartesian_product(changes) {
            for mutant in mutants(text, at, new, |_| true) {
                prop_assert_ne!(verdict(&problem, &mutant), Verdict::Valid, "{}", mutant);
            }
        }
    }

    /// A solution with one queen too many is mended only by losing a number or a queen's sign.
    #[test]
    fn no_word_or_mark_hides_a_queen(
        (n, pick, extra) in (5..=7_usize, any::<Index>(), any::<[Index; 2]>()),
        changes in prop::collection::vec((any::<Index>(), select([&WORDS[..], &MARKS].concat())), 4),
    ) {
        let (problem, solutions) = board(n);
        let solution = pick.get(&solutions);
        let extra = Square::new(extra[0].index(n), extra[1].index(n));
        prop_assume!(!solution.contains(&extra) && solution.iter().any(|&queen| attack(queen, extra)));
        let queens = solution.iter().copied().chain([extra]).sorted().collect_vec();
        let is_layout = |token: &str| !token.contains(char::is_alphanumeric);
        for (text, (at, new)) in forms(&problem, &queens, 0).iter().cartesian_product(changes) {
            // These say in so many words that the square has no queen.
            let is_negated = |mutant: &String| mutant.contains("-queen(") || mutant.contains("blockedqueen(");
            for mutant in mutants(text, at, new, is_layout).into_iter().filter(|own| !is_negated(own)) {
                prop_assert_ne!(verdict(&problem, &mutant), Verdict::Valid, "{}", mutant);
            }
        }
    }

    #[test]
    fn a_decorated_right_answer_is_never_invalid(
        (n, pick, base) in (4..=7_usize, any::<Index>(), 0..2_usize),
        titles in prop::collection::vec(select(&TITLES[..]), 0..=3),
        (above, gap, indent) in (0..=3_usize, select(&["\n", "\n\n", "\r\n"][..]), select(&["", "  ", "\t", "> "][..])),
        (at, word) in (any::<Index>(), select(&["and", "then", "ok", "^", "&"][..])),
    ) {
        let (problem, solutions) = board(n);
        let (upper, lower) = titles.split_at(above.min(titles.len()));
        // TopCoder's list counts from 0 alone.
        let is_taken = |text: &&String| base == 0 || !text.starts_with('{');
        for text in all_forms(&problem, &solutions[pick.index(solutions.len())], base).iter().filter(is_taken) {
            prop_assert_eq!(verdict(&problem, text), Verdict::Valid, "{}", text);
            let indented = text.lines().map(|line| format!("{indent}{line}")).join("\n");
            let titled = upper.iter().chain([&&*indented]).chain(lower).join(gap);
            prop_assert_ne!(verdict(&problem, &titled), Verdict::Invalid, "{}", titled);

            let mut words = text.split(' ').collect_vec();
            words.insert(at.index(words.len()), word);
            let worded = words.join(" ");
            prop_assert_ne!(verdict(&problem, &worded), Verdict::Invalid, "{}", worded);
        }
    }
}
