//! Seeded mutation of every kind of input. No text may make a parser panic or hang.
//!
//! `QUEENSAT_FUZZ_SECONDS=600 cargo test fuzz` runs it for ten minutes.

use std::io::Cursor;
use std::time::{Duration, Instant};
use std::{env, fs, panic};

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use queensat::format::{Input, InputFormat, ReadOptions};
use queensat::sat::Dump;
use queensat::{Options, Problem, Run};

const QUICK_ROUNDS: u64 = 20_000;

const SAMPLES: [&str; 25] = [
    "https://puzz.link/p?starbattle/6/6/1/ia3o408fbqg7\n661WaeU20LnpIf\n",
    "Puzzle 2: 2★\n2x8 2\nAAAABBBB\nAAABBBBB\nstars: 2\n",
    "c square 1 0 1\np cnf 37 3\n1 -2 0\n-37 4 0 37\n0\n%\n",
    "* #variable= 1 #constraint= 1\n* queensat 1\n* problem {\"n\":1}\n* x1 is square 0,0\n+1 x1 = 1 ;\n",
    "s OPTIMUM FOUND\nv x1 -x2 ~x3\nv 0100000110\n[-1, 2, -3]\n",
    r#"{"7":[0,0],"8":[0,1]}"#,
    "2\n|1|2|3|4|\n|--|\n> 4 A. A B B\n3 A C C B\n\n2 A C D D\n1 C C D D\na b c d\nQueens: 0,1\nAB/CD",
    r#"{"regions":[[0,"a"],[0,1]]}"#,
    "Level 1\n4x4\nAABB\nACCB\nA C D D\nCCDD\n",
    "[[🟥, 🟦], [10, 🟦]]",
    "2x5\nQ....\n..#..\n",
    r#"{"height":2,"width":3,"rule":"walls","regions":["AAB","ABB"],"queens":[[0,0],[0,2]],"blocked":[[0,1]]}"#,
    "Solution 1: [1, 3, 5, 0, 2, 4]\n6\n(1,2) (2,4) b4 Qd5\n",
    "Answer: 1\nqueen(1,2) q(2,4) row(3)\nq = [2, 4, -1, None];\n-----\n",
    "[[0. 1. 0.]\n [0. 0. 0.]\n [1. 0. 0.]]\n010000\n",
    "4 4\n[1, 3, 0, 2]\n-----\n|.|X|\n",
    "{0, 1, 1, 3}\nrow 2, column 5\n1: 2 4 6 1 3 5\n",
    "[FEN \"1Q/2 w - -\"]\n{c} *\nletting n = 6 letting sumdiags = [1] letting diffdiags = [-2]",
    "c x\ns SATISFIABLE\nv 1 -2\nv 3 0\n",
    "SAT\n1 2 -3 0\n",
    "[[\".Q\",\"..\"],[\"Q.\",\"..\"]]",
    "  a b\n2 | ♛ | . | 2\n+--+\n1 | x | . | 1\n",
    ",Q\n,\n",
    "#const n=4. %* c *% num(1..n). block(1,2;3,4).",
    r#"{"status":"impossible","n":2,"added":[[0,0]],"certificate":{"threshold":1,"rows":[[0,1]],"differences":[[-1,2]]}}"#,
];

const TOKENS: [&str; 30] = [
    "0",
    "1",
    "-1",
    "4e0",
    "50000001",
    "18446744073709551615",
    "-9223372036854775808",
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ".",
    "/",
    "#",
    "%*",
    "Q",
    "é",
    "♛",
    "\u{feff}",
    "\0",
    "```",
];

/// Gives `bytes` to every parser.
fn parse_every_way(bytes: &[u8]) {
    use InputFormat::*;
    let input = Input::new("fuzz", bytes);
    let formats =
        [Json, Topcoder, Pat, Grid, Csv, Essence, Asp, Fen, Rows, Numbers, Regions, Url, Sbn]
            .map(Some);
    for (from, odd) in formats.into_iter().chain([None]).cartesian_product([false, true]) {
        let mut options = ReadOptions::default();
        options.from = from;
        options.placements = odd;
        options.size = odd.then_some(queensat::Shape { height: 6, width: 6 - bytes.len() % 2 });
        options.queen_char = (odd && from == Some(Grid)).then_some('1');
        options.take_diagonals = (odd && from == Some(Essence)).then_some(1);
        for draft in input.drafts(&options) {
            // A huge board is valid, and merely slow to check.
            let built = draft.and_then(|draft| {
                (draft.shape().height.max(draft.shape().width) < 1000)
                    .then(|| draft.build())
                    .transpose()
            });
            assert!(built.err().is_none_or(|error| error.to_string().starts_with("fuzz:")));
        }
    }
    let _ = input.shards().map(|shards| queensat::merge(&shards));
    let six = Problem::rectangle(queensat::Shape { height: 6, width: 6 - bytes.len() % 3 / 2 })
        .build()
        .unwrap();
    input
        .claims(std::slice::from_ref(&six), &ReadOptions::default())
        .into_iter()
        .flatten()
        .for_each(|claim| drop(Run::new(&six, &Options::default()).mark(claim)));
    let map = input.variable_map().unwrap_or_default();
    let _ = input.models(std::slice::from_ref(&six), &map);
    let _ = Run::new(&six, &Options::default()).audit(&input, None);
    let decode = |dump: &[u8], output: &Input| {
        Dump::read("dump", Cursor::new(dump.to_vec()))?.decode(output)
    };
    let _ = decode(include_bytes!("../fixtures/dump-v1.cnf"), &input);
    for output in ["s SATISFIABLE\nv 1 2 0", "s UNSATISFIABLE"] {
        let _ = decode(bytes, &Input::new("output", output));
    }
}

#[test]
fn fuzz_the_parsers() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    let files = [fixtures.to_owned(), format!("{fixtures}/formats")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut seeds =
        files.filter_map(|file| fs::read(file.unwrap().path()).ok()).sorted().collect_vec();
    seeds.extend(SAMPLES.map(|sample| sample.as_bytes().to_vec()));
    let duration = Duration::from_secs(
        env::var("QUEENSAT_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap()),
    );
    let start = Instant::now();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1850);
    for round in (0..).take_while(|&round| round < QUICK_ROUNDS || start.elapsed() < duration) {
        let mut bytes = seeds.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..6) {
            let from = random.random_range(0..=bytes.len());
            let to = bytes.len().min(from + [0, 0, 1, 2, 9, 999][random.random_range(0..6)]);
            let other = seeds.choose(&mut random).unwrap();
            let insert = match random.random_range(0..5) {
                0 => Vec::new(),
                1 => vec![random.random()],
                2 => {
                    other[random.random_range(0..other.len())..].iter().copied().take(24).collect()
                }
                _ => TOKENS.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(from..to, insert);
        }
        let survived = panic::catch_unwind(|| parse_every_way(&bytes)).is_ok();
        assert!(survived, "round {round}: {:?}", String::from_utf8_lossy(&bytes));
    }
}
