//! Progress on a terminal. A pipe gets none, and quick work shows none.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::engine::Progress;
use crate::format::text;

const QUIET_FOR: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Shows a run's progress until it is dropped.
pub struct Bar {
    progress: Arc<Progress>,
    done: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Bar {
    pub fn start(name: Option<&str>, hidden: bool) -> Option<Self> {
        if hidden || !io::stderr().is_terminal() {
            return None;
        }
        let progress = Arc::new(Progress::default());
        let (done, finished) = mpsc::channel();
        let (label, shown) = (text::label(name), progress.clone());
        let painter =
            thread::Builder::new().spawn(move || paint(&label, &shown, &finished)).ok()?;
        Some(Self { progress, done, painter: Some(painter) })
    }

    pub fn progress(&self) -> Arc<Progress> {
        self.progress.clone()
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        let _ = self.done.send(());
        self.painter.take().map(JoinHandle::join);
    }
}

fn paint(label: &str, progress: &Progress, finished: &Receiver<()>) {
    let start = Instant::now();
    let carries_on = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !carries_on(QUIET_FOR) {
        return;
    }
    let style = |template| {
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
    };
    let bar = ProgressBar::new(STEPS);
    while carries_on(FRAME) {
        let now = progress.snapshot();
        let elapsed = format!("{} s", start.elapsed().as_secs());
        bar.set_prefix(format!("{label}{}", now.method.map_or("", |method| method.name())));
        if let Some((share, spent)) =
            now.share.zip(now.since).map(|(share, since)| (share, since.elapsed()))
        {
            let left = Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - share) / share)
                .unwrap_or_default();
            bar.set_style(
                style("{prefix} [{bar:24}] {percent}%  {wide_msg}").progress_chars("=> "),
            );
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(format!("{elapsed}, about {} left", HumanDuration(left)));
        } else {
            bar.set_style(style("{prefix} {spinner} {wide_msg}"));
            bar.set_message(elapsed);
        }
        bar.tick();
    }
    bar.finish_and_clear();
}
