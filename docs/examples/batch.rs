//! Counts each problem of a file in any format, shows progress, and writes JSON.
//!
//! `cargo run --release --example batch FILE`

use std::io::{self, Write};
use std::time::Duration;

use queensat::format::{Format, Input, ReadOptions, Writer};
use queensat::{Error, Options, Run};

fn count_each(path: &str, out: impl Write) -> Result<(), Error> {
    let options = Options::default().timeout(Duration::from_secs(60)).on_progress(|progress| {
        if let Some(share) = progress.share {
            eprint!("{} {:3.0}%\r", progress.method, 100.0 * share);
        }
    });
    let mut writer = Writer::new(out, Format::Json);
    for problem in Input::open(path)?.problems(&ReadOptions::default()) {
        let problem = problem?;
        let report = Run::new(&problem, &options).count()?;
        for stage in &report.stages {
            eprintln!("{} took {:?}", stage.method, stage.time);
        }
        writer.count(&problem, &report)?;
    }
    writer.finish()
}

fn main() -> Result<(), Error> {
    count_each(&std::env::args().nth(1).unwrap_or_else(|| "-".to_owned()), io::stdout())
}

#[test]
fn a_grid_is_counted() -> Result<(), Error> {
    let mut out = Vec::new();
    count_each("tests/fixtures/formats/six.grid", &mut out)?;
    assert_eq!(out, b"{\"status\":\"complete\",\"count\":1}\n");
    Ok(())
}
