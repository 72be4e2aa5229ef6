//! Turns Ctrl-C and `kill` into a request to stop, so that a run can clean up and report what it
//! has.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::job::Caller;
use crate::naming::Naming;

/// The caller for checking a request, before there is anything to stop.
pub fn idle_caller() -> Caller {
    Caller { naming: Naming::FLAGS, ..Caller::default() }
}

/// Installs the signal handlers, and returns the caller that they cancel. Its jobs then end as
/// unknown, and clean up. Call this once the input is read: until then, a signal should end the
/// process as usual.
pub fn caller() -> io::Result<Caller> {
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    unix::catch_signals(&interrupted)?;
    #[cfg(not(unix))]
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;
    Ok(Caller { cancel: Some(interrupted), ..idle_caller() })
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    /// The seconds from the first signal until `SIGALRM` ends the process. A process that is stuck
    /// on a full pipe would never look at the flag.
    const GRACE: u32 = 3;

    pub fn catch_signals(interrupted: &Arc<AtomicBool>) -> io::Result<()> {
        // SAFETY: with no new action, `sigaction` only writes the current one into `current`.
        let under_nohup = unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_IGN
        };
        let hangup = (!under_nohup).then_some(libc::SIGHUP);
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT].into_iter().chain(hangup) {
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
