//! Running an engine for a person: Ctrl-C, progress and statistics.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::progress::Bar;
use super::status::note;
use crate::board::Problem;
use crate::engine::{Job, Options, Run};
use crate::error::Result;
use crate::format::text;
use crate::outcome::Stage;

/// Makes Ctrl-C and `kill` stop the engines, so that the run ends as unknown and cleans up. Call it
/// once the input is read: until then, they should end the process as usual.
pub fn interruptible(options: Options) -> Result<Options> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        flag::register(signal, interrupted.clone())?;
    }
    // A closed terminal ends an outside solver too, unless `nohup` has asked for it to be ignored.
    #[cfg(unix)]
    // SAFETY: with no new action, `sigaction` only writes the current one into `current`.
    if unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_DFL
    } {
        flag::register(libc::SIGHUP, interrupted.clone())?;
    }
    Ok(options.cancel_on(interrupted))
}

/// Does `work` on one problem.
pub fn run<T>(
    options: &Options,
    job: Job,
    problem: &Problem,
    stats: bool,
    work: impl FnOnce(&Run<'_>) -> Result<T>,
) -> Result<T> {
    // A bar would be torn by solutions that stream to the same terminal.
    let bar = Bar::start(problem.name(), job == Job::List && io::stdout().is_terminal());
    let options = Options { progress: bar.as_ref().map(Bar::progress), ..options.clone() };
    let run = Run::start(&options, job)?;
    let result = work(&run);
    drop(bar);
    if stats {
        for stage in run.stages() {
            note(format_args!("{}{}", text::label(problem.name()), describe(&stage)));
        }
    }
    result
}

fn describe(Stage { method, time, work }: &Stage) -> String {
    let mut line = format!("{}: {:.6} s", method.name(), time.as_secs_f64());
    if let Some(size) = work.formula {
        let encoding = work.encode_time.as_secs_f64();
        line += &format!(
            " ({encoding:.6} s to encode), {} variables, {} clauses",
            size.variables, size.clauses
        );
    }
    if let Some(nodes) = work.nodes {
        line += &format!(", {nodes} nodes");
    }
    line
}
