//! Running an engine for a person: Ctrl-C, progress and statistics.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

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
    #[cfg(unix)]
    unix::catch_signals(&interrupted)?;
    #[cfg(not(unix))]
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;
    Ok(options.cancel_on(interrupted))
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    /// After a signal, a process that is stuck on a full pipe is ended this many seconds later.
    const GRACE: u32 = 3;

    pub fn catch_signals(interrupted: &Arc<AtomicBool>) -> io::Result<()> {
        // SAFETY: with no new action, `sigaction` only writes the current one into `current`.
        let under_nohup = unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_IGN
        };
        for signal in
            [libc::SIGINT, libc::SIGTERM].into_iter().chain((!under_nohup).then_some(libc::SIGHUP))
        {
            let interrupted = interrupted.clone();
            // SAFETY: an atomic swap and `alarm` are both safe in a signal handler.
            unsafe {
                signal_hook::low_level::register(signal, move || {
                    if !interrupted.swap(true, Ordering::Relaxed) {
                        libc::alarm(GRACE);
                    }
                })?;
            }
        }
        Ok(())
    }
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
    if let Some(solver) =
        options.solver.as_ref().filter(|_| result.is_ok() && matches!(job, Job::List | Job::Count))
    {
        note(format_args!(
            "note: any end of the solutions is taken on the word of {}",
            solver.short_name()
        ));
    }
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
