//! The client inside the web page. It is built for WebAssembly, and does one job in each run.
//!
//! Its input is a line of JSON with the request, and then any file that goes with that. It writes a
//! line of JSON for its `progress` now and then, and a last one with the `result` or the `error`.
//! There, a square is the number `row * width + col`. The page itself is in `page/`.

mod limit;
mod pipeline;
mod puzzle;
mod sheet;

use std::io::{self, BufRead, Read, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pipeline::Pipeline;
use serde::Deserialize;
use serde_json::{Value, json};
use sheet::Sheet;

use crate::error::{Error, Result};
use crate::job::Options;
use crate::result::Progress;
use crate::text::Input;

/// The least time between two reports of progress.
const QUIET: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    Formula(Pipeline),
    Solve(Pipeline),
    Dimacs(Pipeline),
    Decode(Pipeline),
    Race(Pipeline),
    Trace(Pipeline),
    Read { name: String, stars: Option<usize> },
    Generate { n: usize, stars: usize, difficulty: String, seed: u64 },
    Survey(Sheet),
    Mend(Sheet),
    Play(Sheet),
    Hint(Sheet),
}

pub fn run() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut request = String::new();
    input.read_line(&mut request)?;
    let mut file = Vec::new();
    input.read_to_end(&mut file)?;

    let reply = match answer(&request, &file) {
        Ok(result) => json!({"result": result}),
        Err(error) => json!({"error": error.to_string()}),
    };
    writeln!(io::stdout(), "{reply}")
}

fn answer(request: &str, file: &[u8]) -> Result<Value> {
    let options = Options::default().on_progress(reporter());
    match serde_json::from_str(request).map_err(|error| Error::input(error.to_string()))? {
        Request::Formula(pipeline) => pipeline.formula(options),
        Request::Solve(pipeline) => pipeline.solve(options),
        Request::Dimacs(pipeline) => Ok(pipeline.dimacs(options)?.into()),
        Request::Decode(pipeline) => {
            pipeline.decode(options, &Input::new("the solver's output", file))
        }
        Request::Race(pipeline) => pipeline.race(options),
        Request::Trace(pipeline) => pipeline.trace(),
        Request::Read { name, stars } => puzzle::read(&Input::new(&name, file), stars),
        Request::Generate { n, stars, difficulty, seed } => {
            puzzle::generate(n, stars, &difficulty, seed)
        }
        Request::Survey(sheet) => puzzle::survey(&sheet, options),
        Request::Mend(sheet) => puzzle::mend(&sheet, &options),
        Request::Play(sheet) => puzzle::play(&sheet, &options),
        Request::Hint(sheet) => puzzle::hint(&sheet, &options),
    }
}

fn reporter() -> impl Fn(Progress) + Send + Sync {
    let last = Mutex::new(Instant::now());
    move |Progress { method, share, .. }| {
        if let Ok(mut last) = last.lock()
            && last.elapsed() > QUIET
        {
            *last = Instant::now();
            let progress = json!({"method": method.to_string(), "share": share});
            _ = writeln!(io::stdout(), "{}", json!({"progress": progress}));
        }
    }
}
