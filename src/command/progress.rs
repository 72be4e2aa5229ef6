//! Shows a run's progress on standard error: a spinner at first, and a bar once the run reports how
//! much of its work is done. Nothing is drawn in the first half second, so quick work shows none.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::context::Observer;
use crate::result::Progress;

const QUIET_FOR: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 100_000;

/// Shows a run's progress until it is dropped.
pub struct Bar {
    bar: ProgressBar,
    done: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Bar {
    pub fn start(label: String) -> Option<Self> {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
            .with_prefix(label);
        let (done, finished) = mpsc::channel();
        let shown = bar.clone();
        let spinner = ProgressStyle::with_template("{prefix}{msg} {spinner} {elapsed}").ok()?;
        let gauge = "{prefix}{msg} [{bar:24}] {percent}%  {elapsed}, about {eta} left";
        let gauge = ProgressStyle::with_template(gauge).ok()?.progress_chars("=> ");
        let paint = move || {
            while finished.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                shown.set_style(if shown.position() > 0 { &gauge } else { &spinner }.clone());
                if shown.is_hidden() && shown.elapsed() > QUIET_FOR {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
            }
            shown.finish_and_clear();
        };
        Some(Self { bar, done, painter: Some(thread::Builder::new().spawn(paint).ok()?) })
    }

    pub fn observer(&self) -> Observer {
        let bar = self.bar.clone();
        Observer(Box::new(move |now: Progress| {
            bar.set_position((now.share.unwrap_or(0.0) * STEPS as f64) as u64);
            if now.share.is_none() {
                bar.set_message(now.method.to_string());
                bar.reset_eta();
            }
        }))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        let _ = self.done.send(());
        self.painter.take().map(JoinHandle::join);
    }
}
