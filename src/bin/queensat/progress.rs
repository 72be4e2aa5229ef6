//! Progress on a terminal. Quick work shows none.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use queensat::Progress;

const QUIET_FOR: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// The latest progress, and when its method began.
type Latest = Mutex<Option<(Progress, Instant)>>;

/// Shows a run's progress until it is dropped.
pub struct Bar {
    progress: Arc<Latest>,
    done: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Bar {
    pub fn start(label: String) -> Option<Self> {
        let progress = Arc::<Latest>::default();
        let (done, finished) = mpsc::channel();
        let shown = progress.clone();
        let painter =
            thread::Builder::new().spawn(move || paint(&label, &shown, &finished)).ok()?;
        Some(Self { progress, done, painter: Some(painter) })
    }

    pub fn observer(&self) -> impl Fn(Progress) + use<> {
        let latest = self.progress.clone();
        move |now| {
            if let Ok(mut latest) = latest.lock() {
                let since = latest.filter(|_| now.share.is_some()).map(|(_, since)| since);
                *latest = Some((now, since.unwrap_or_else(Instant::now)));
            }
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        let _ = self.done.send(());
        self.painter.take().map(JoinHandle::join);
    }
}

fn paint(label: &str, progress: &Latest, finished: &Receiver<()>) {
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
        let Some((now, since)) = progress.lock().ok().and_then(|latest| *latest) else { continue };
        let elapsed = format!("{} s", start.elapsed().as_secs());
        bar.set_prefix(format!("{label}{}", now.method));
        if let Some(share) = now.share {
            let left =
                Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * (1.0 - share) / share)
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
