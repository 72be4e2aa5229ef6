//! Seeded mutation of every kind of input. No text may make a parser panic or hang.
//!
//! `QUEENSAT_FUZZ_SECONDS=600 cargo test fuzz` runs it for ten minutes.

use std::time::{Duration, Instant};
use std::{env, fs, panic};

use clap::ValueEnum;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Hints, InputFormat, claim, dump, guess, json, read};
use crate::cnf::solver_output;
use crate::text::Source;

const QUICK_ROUNDS: u64 = 20_000;

const SAMPLES: [&str; 7] = [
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
pub fn parse_every_way(bytes: &[u8]) {
    let source = Source::new("fuzz", bytes);
    let text = source.scanner();
    let odd =
        Hints { n: Some(6), placements: true, queen_char: Some('1'), take_diagonals: Some(1) };
    for (&format, hints) in
        InputFormat::value_variants().iter().cartesian_product([Hints::default(), odd])
    {
        for entry in read(text, format, &hints) {
            // A huge board is valid, and merely slow to check.
            if let Err(error) =
                entry.and_then(
                    |entry| if entry.draft.n < 1000 { entry.build().map(drop) } else { Ok(()) },
                )
            {
                assert!(source.error(&error).to_string().starts_with("fuzz:"));
            }
        }
    }
    let _ = json::read_shards(text);
    let _ = guess("fuzz", text);
    let _ = claim::read("fuzz", text, Some(6));
    let _ = solver_output::read(text, 5, 3);
    if let Ok(dump) = source.parse(dump::read) {
        let _ = dump.decode(&Source::new("model", "s SATISFIABLE\nv 1 2 0"));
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
    let (start, mut random) = (Instant::now(), Xoshiro256PlusPlus::seed_from_u64(1850));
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
