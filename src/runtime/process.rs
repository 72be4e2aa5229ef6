//! Runs a child process so that nothing it starts is left running afterwards.
//!
//! The child may be a script that starts other processes, so to kill just the child is not enough.
//! On Unix it leads a session of its own, and the whole session is killed at the end. A small
//! *guard* process does the same if this program is itself killed first.

use std::io;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::Stop;

/// Runs `command` until it exits, or until `must_stop` is true, in which case the result is `None`.
/// Either way, whatever it has started is killed.
pub fn run(mut command: Command, must_stop: impl Fn() -> bool) -> io::Result<Option<ExitStatus>> {
    #[cfg(unix)]
    unix::isolate(&mut command);
    let mut child = command.spawn()?;
    #[cfg(unix)]
    let guard = unix::guard(child.id());
    let start = Instant::now();
    let status = loop {
        match child.try_wait() {
            // Sleeping for a hundredth of the time so far adds about 1% at most to a measured run
            // time.
            Ok(None) if !must_stop() => {
                thread::sleep((start.elapsed() / 100).clamp(Duration::from_micros(50), Stop::POLL))
            }
            status => break status,
        }
    };
    #[cfg(unix)]
    {
        unix::kill_family(child.id());
        let _ = guard.and_then(|mut guard| guard.kill().and_then(|()| guard.wait()));
    }
    let _ = child.kill();
    let _ = child.wait();
    status
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::{fs, io};

    /// Makes the child lead a session and a process group of its own, by which its descendants can
    /// be found even after their parents have gone.
    pub fn isolate(command: &mut Command) {
        // SAFETY: between fork and exec the closure makes only system calls that are safe there.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
    }

    /// Starts a shell that kills the process group and the session of `leader` if this program dies
    /// without cleaning up. The shell waits on a pipe from this program, which the system closes at
    /// its death.
    pub fn guard(leader: u32) -> io::Result<Child> {
        let script = format!("read line; kill -KILL -{leader}; pkill -KILL -s {leader}");
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", &script]).process_group(0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    /// Kills the process group of `leader`, and every process that [`family`] finds.
    pub fn kill_family(leader: u32) {
        let leader = leader as libc::pid_t;
        for target in [-leader].into_iter().chain(family(leader)) {
            // SAFETY: `kill` takes no pointer. For a target that has gone, it just returns an
            // error.
            unsafe { libc::kill(target, libc::SIGKILL) };
        }
    }

    /// The processes in the session of `leader` and all their descendants, or none if there is no
    /// `/proc`. The process group alone would miss some, as wrappers such as `timeout` put their
    /// children in another.
    fn family(leader: libc::pid_t) -> Vec<libc::pid_t> {
        let describe = |entry: fs::DirEntry| {
            let id: libc::pid_t = entry.file_name().to_str()?.parse().ok()?;
            let status = fs::read_to_string(entry.path().join("stat")).ok()?;
            let (_, after_name) = status.rsplit_once(')')?;
            let mut fields = after_name.split_whitespace().map(|field| field.parse::<i32>().ok());
            let parent = fields.nth(1)??;
            let session = fields.nth(1)??;
            Some((id, parent, session))
        };
        let all: Vec<_> =
            fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(describe).collect();
        let mut family: Vec<_> =
            all.iter().filter(|process| process.2 == leader).map(|process| process.0).collect();
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            let children = all.iter().filter(|process| process.1 == member && process.2 != leader);
            family.extend(children.map(|process| process.0));
            next += 1;
        }
        family
    }
}
