//! OPB, VeriPB proofs and the annotated formula. `.ci/run` installs VeriPB for the ignored tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use proptest::prelude::*;
use queensat::generate::{Generator, Kind};
use queensat::sat::Verdict;
use queensat::{
    AtMostOne, Cardinality, Engine, Options, Outcome, Problem, ProblemBuilder, Run, Square,
};

use crate::common::{all_squares, problems, rules, sample, snapshot};
use crate::{combined, domination};

fn opb(problem: &Problem) -> String {
    let mut text = Vec::new();
    Run::new(problem, &Options::default()).encode_opb(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn satisfies(opb: &str, chosen: &[usize]) -> bool {
    opb.lines().filter(|line| !line.starts_with('*')).all(|line| {
        let words = line.split_whitespace().collect_vec();
        let [terms @ .., relation, degree, ";"] = &words[..] else { panic!("{line}") };
        let is_true =
            |variable: &str| chosen.contains(&(variable[1..].parse::<usize>().unwrap() - 1));
        let taken = terms.iter().tuples().filter(|(_, variable)| is_true(variable));
        let sum: i64 = taken.map(|(coefficient, _)| coefficient.parse::<i64>().unwrap()).sum();
        let degree: i64 = degree.parse().unwrap();
        if *relation == "=" { sum == degree } else { sum >= degree }
    })
}

#[test]
fn the_solutions_of_the_opb_are_those_of_the_problem() {
    let mut constrained = sample(rules::constrained_problems(), 300);
    constrained.retain(|problem| rules::free(problem).len() <= 12);
    assert!(constrained.len() > 100);
    for problem in [sample(problems(1..=4), 80), constrained].concat() {
        let free = rules::free(&problem);
        let text = opb(&problem);
        let sets = (0..=8).flat_map(|size| (0..free.len()).combinations(size));
        let models = sets.filter(|chosen| satisfies(&text, chosen));
        let models = models.map(|chosen| chosen.iter().map(|&i| free[i]).collect_vec());
        assert_eq!(models.collect_vec(), rules::solutions(&problem, problem.to_add()), "{text}");
    }
}

#[test]
fn a_small_opb_and_an_annotated_formula() {
    let draft = Problem::builder(4).queens([(0, 1)]);
    snapshot("opb", &opb(&draft.clone().build().unwrap()));
    let mut text = Vec::new();
    let options = Options::default().amo(AtMostOne::Sequential).annotate(true);
    queensat::encode(&draft.to_add(2).build().unwrap(), &options, &mut text).unwrap();
    snapshot("annotated", str::from_utf8(&text).unwrap());
}

#[test]
fn notes_change_no_clause_and_the_file_still_decodes() {
    for (problem, amo) in sample(problems(2..=6), 40)
        .iter()
        .zip([AtMostOne::Commander, AtMostOne::Product].iter().cycle())
    {
        let [plain, noted] = [false, true].map(|annotate| {
            let mut text = Vec::new();
            let options = Options::default().amo(*amo).cardinality(Cardinality::Rows);
            queensat::encode(problem, &options.seed(3).annotate(annotate), &mut text).unwrap();
            String::from_utf8(text).unwrap()
        });
        let clauses = |text: &str| text.lines().filter(|line| !line.starts_with('c')).join("\n");
        assert_eq!(clauses(&noted), clauses(&plain));
        assert_eq!(queensat::decode(&noted, "s UNSATISFIABLE").unwrap(), Outcome::Impossible);
    }
}

#[test]
fn a_proof_appears_whole_or_not_at_all() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let options = Options::default().proof(&path);
    let board = |n| Problem::builder(n).build().unwrap();
    assert!(queensat::solve(&board(4), &options).unwrap().placement().is_some());
    let hurried = options.clone().timeout(std::time::Duration::ZERO);
    assert_eq!(queensat::solve(&board(3), &hurried).unwrap(), Outcome::Unknown);
    assert!(queensat::count(&board(3), &options).is_err());
    assert!(queensat::solve(&board(3), &options.clone().engine(Engine::Repair)).is_err());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    assert_eq!(queensat::solve(&board(3), &options).unwrap(), Outcome::Impossible);
    assert!(fs::read_to_string(&path).unwrap().ends_with("end pseudo-Boolean proof;\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("full.pbp");
    std::os::unix::fs::symlink("/dev/full", &path).unwrap();
    let error =
        queensat::solve(&Problem::builder(3).build().unwrap(), &Options::default().proof(path));
    assert!(error.unwrap_err().to_string().starts_with("cannot write the proof"));
}

fn veripb_accepts(problem: &Problem, proof: &Path) -> bool {
    let formula = proof.with_extension("opb");
    fs::write(&formula, opb(problem)).unwrap();
    let output =
        Command::new("veripb").arg(formula).arg(proof).output().expect("this test needs veripb");
    String::from_utf8_lossy(&output.stdout).contains("s VERIFIED UNSATISFIABLE")
}

/// Boards that fall into parts, and boards that need search.
fn harder_problems() -> Vec<Problem> {
    let sparse = [(14, 30), (30, 45), (40, 70), (60, 70)].into_iter().flat_map(|(n, squares)| {
        sample(prop::collection::hash_set((0..n, 0..n).prop_map(Square::from), squares), 12)
            .into_iter()
            .map(move |free| {
                Problem::builder(n)
                    .blocked(all_squares(n).filter(|square| !free.contains(square)))
                    .build()
                    .unwrap()
            })
    });
    let kinds = [
        (Kind::Diagonals { diagonals: 15, min_free: 4 }, 16),
        (Kind::Blocked { squares: 300, min_free: 3 }, 20),
    ];
    let full = kinds
        .into_iter()
        .flat_map(|(kind, n)| Generator::new(kind, n, 1).unwrap().take(15).flatten());
    let one_colour = Problem::builder(12).excluded_sums((1..23).step_by(2)).build().unwrap();
    sparse.chain(full).chain([one_colour]).collect()
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_every_proof() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let options = Options::default().proof(&path);
    let mut steps = String::new();
    for problem in sample(problems(1..=9), 150)
        .into_iter()
        .chain(harder_problems())
        .chain(sample(rules::problems(), 150))
    {
        if queensat::solve(&problem, &options).unwrap() == Outcome::Impossible {
            assert!(veripb_accepts(&problem, &path), "{problem:?}");
        }
        let most = queensat::maximize(&problem, &options).unwrap().at_most;
        assert!(
            veripb_accepts(&problem.to_builder().to_add(most + 1).build().unwrap(), &path),
            "{problem:?}"
        );
        assert!(
            !veripb_accepts(&problem.to_builder().to_add(most).build().unwrap(), &path),
            "{problem:?}"
        );
        steps += &fs::read_to_string(&path).unwrap();
    }
    for step in ["\npol ", "\npbc ", "\nrup 1 ", "\npbc -1 "] {
        assert!(steps.contains(step), "no proof has {step}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_every_proof_with_side_constraints() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let options = Options::default().proof(&path);
    let mut searched = 0;
    let mut weighed = 0;
    // Few small boards need a search, so these have many tight constraints.
    let set = prop::sample::subsequence(all_squares(7).collect_vec(), 4..20);
    let tight =
        (prop::collection::vec((set, 1..4_usize), 3..7), 4..8_usize).prop_map(|(sides, add)| {
            let draft = Problem::builder(7).to_add(add);
            let with =
                |draft: ProblemBuilder, (set, queens)| draft.constraint(set, queens..=queens);
            sides.into_iter().fold(draft, with).build().unwrap()
        });
    for problem in [sample(rules::constrained_problems(), 400), sample(tight, 200)].concat() {
        if queensat::solve(&problem, &options).unwrap() == Outcome::Impossible {
            assert!(veripb_accepts(&problem, &path), "{problem:?}");
            let needs_search = fs::read_to_string(&path).unwrap().contains("\nrup 1 ");
            *(if needs_search { &mut searched } else { &mut weighed }) += 1;
        }
    }
    assert!(searched > 10 && weighed > 100, "{searched} {weighed}");
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_proofs_of_cover_parity_and_too_few_queens() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let options = Options::default().proof(&path);
    let mut proved = 0;
    let large = combined::impossible().into_iter().map(|(problem, _)| problem);
    for problem in large.chain(sample(domination::problems(), 300)) {
        if queensat::solve(&problem, &options).unwrap() == Outcome::Impossible {
            assert!(veripb_accepts(&problem, &path), "{problem:?}");
            proved += 1;
        }
    }
    assert!(proved > 50, "{proved}");

    let mut steps = String::new();
    for problem in combined::crowded_covers() {
        let report = Run::new(&problem, &options).minimize().unwrap();
        let Verdict::Solved(least) = report.answer else { panic!("{problem:?}") };
        let adding = |add| problem.to_builder().to_add(add).build().unwrap();
        assert!(veripb_accepts(&adding(least.at_least - 1), &path), "{problem:?}");
        assert!(!veripb_accepts(&adding(least.at_least), &path), "{problem:?}");
        steps += &fs::read_to_string(&path).unwrap();
    }
    assert!(steps.contains("\npbc "), "no proof has a branch");
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_the_argument_against_a_full_torus() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    for (n, queen) in [(2, None), (20, None), (21, Some((3, 4))), (26, Some((0, 7))), (27, None)] {
        let problem =
            Problem::builder(n).rule(queensat::Rule::Torus).queens(queen).build().unwrap();
        queensat::solve(&problem, &Options::default().proof(&path)).unwrap();
        assert!(veripb_accepts(&problem, &path), "{n}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_rejects_a_damaged_proof() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.pbp");
    let problem = Problem::builder(6).queens([(0, 0)]).build().unwrap();
    queensat::solve(&problem, &Options::default().proof(&path)).unwrap();
    assert!(veripb_accepts(&problem, &path));
    let proof = fs::read_to_string(&path).unwrap();
    let is_kept = |line: &&str| !line.starts_with("rup 1") && !line.starts_with("pol");
    fs::write(&path, proof.lines().filter(is_kept).join("\n")).unwrap();
    assert!(!veripb_accepts(&problem, &path));
}
