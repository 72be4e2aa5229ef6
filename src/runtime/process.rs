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
    let _guard = unix::isolate(&mut command);
    let mut child = command.spawn()?;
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
    unix::kill_family(child.id());
    let _ = child.kill();
    let _ = child.wait();
    status
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that reads the id of a child from a pipe, and kills its process group and its session
    /// when the pipe closes. The system closes it if this program dies without cleaning up.
    pub struct Guard(Child);

    impl Guard {
        fn start() -> Option<Self> {
            let script = "read id || exit; read line; kill -KILL -$id; pkill -KILL -s $id";
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", script]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            shell.spawn().ok().map(Self)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }

    /// Makes the child lead a session and a process group of its own, by which its descendants can
    /// be found even after their parents have gone. The child itself gives its id to the guard, so
    /// it never runs unguarded.
    pub fn isolate(command: &mut Command) -> Option<Guard> {
        let guard = Guard::start();
        let pipe = guard.as_ref().and_then(|guard| guard.0.stdin.as_ref()).map(AsRawFd::as_raw_fd);
        // SAFETY: between fork and exec the closure allocates nothing, and makes only system calls
        // that are safe there.
        unsafe {
            command.pre_exec(move || {
                libc::setsid();
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                if let Some(pipe) = pipe {
                    for text in [itoa::Buffer::new().format(libc::getpid()), "\n"] {
                        libc::write(pipe, text.as_ptr().cast(), text.len());
                    }
                }
                Ok(())
            });
        }
        guard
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
