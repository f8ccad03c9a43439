//! Running jobs in the on-demand module, with progress, cancelling and errors.

use std::pin::Pin;

use bondline::Error;
use bondline::progress::time_left;
use bondline_bridge::{Job, Worker};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{block, when};
use crate::elements::{button, list, live, paragraph, text};

/// A view's own worker, and what it is doing. The worker ends with the view.
#[derive(Clone, Copy)]
pub struct Task {
    worker: StoredValue<Worker, LocalStorage>,
    /// Further workers, while jobs run side by side.
    helpers: StoredValue<Vec<Worker>, LocalStorage>,
    /// The labels of the jobs that wait or run.
    jobs: RwSignal<Vec<&'static str>>,
    done: RwSignal<f64>,
    /// When the last job was started, in milliseconds.
    started: StoredValue<f64>,
    /// Why the last job failed, or nothing.
    pub error: RwSignal<String>,
    /// How often the worker was ended, and forgot what it held.
    pub ended: RwSignal<u32>,
}

impl Default for Task {
    fn default() -> Self {
        Self::new()
    }
}

impl Task {
    /// A task under the present reactive owner. The module is only fetched for its first job.
    pub fn new() -> Self {
        let (worker, helpers) =
            (StoredValue::new_local(Worker::lab()), StoredValue::new_local(vec![]));
        let (jobs, done, started, error, ended) = Default::default();
        let task = Self { worker, helpers, jobs, done, started, error, ended };
        on_cleanup(move || task.end_workers());
        task
    }

    /// Runs `job` after any that wait, and gives its output to `then`. A job with no `label` shows
    /// no progress.
    pub fn start<J: Job + 'static>(
        self,
        label: &'static str,
        job: J,
        then: impl FnOnce(J::Output) + 'static,
    ) {
        let worker = self.worker.get_value();
        let run = async move {
            let output = worker.run(&job, move |fraction| _ = self.done.try_set(fraction)).await?;
            if !self.jobs.is_disposed() {
                then(output);
            }
            Ok(())
        };
        self.follow(label, Box::pin(run));
    }

    /// Runs jobs of equal length side by side, each in a worker of its own.
    pub fn start_all<J: Job + 'static>(
        self,
        label: &'static str,
        jobs: Vec<J>,
        then: impl FnOnce(Vec<J::Output>) + 'static,
    ) {
        let mut workers: Vec<Worker> = jobs.iter().skip(1).map(|_| Worker::lab()).collect();
        self.helpers.set_value(workers.clone());
        workers.push(self.worker.get_value());
        let run = async move {
            let hear = move |fraction| _ = self.done.try_set(fraction);
            // The first job's progress stands for all.
            let runs = workers.iter().zip(&jobs).enumerate().map(|(place, (worker, job))| {
                worker.run(job, move |fraction| {
                    if place == 0 {
                        hear(fraction)
                    }
                })
            });
            let outputs: Vec<_> = futures_util::future::join_all(runs).await;
            let outputs = outputs.into_iter().collect::<bondline::Result<_>>()?;
            if self.helpers.try_update_value(Vec::clear).is_some() {
                then(outputs);
            }
            Ok(())
        };
        self.follow(label, Box::pin(run));
    }

    /// Ends the worker, to free its memory, unless a job waits behind the one that is finishing.
    pub fn rest(self) {
        if self.jobs.read_untracked().len() <= 1 {
            self.end_workers();
        }
    }

    fn end_workers(self) {
        self.worker.try_with_value(Worker::cancel);
        self.helpers.try_update_value(|helpers| helpers.drain(..).for_each(|it| it.cancel()));
    }

    fn follow(self, label: &'static str, run: Pin<Box<dyn Future<Output = bondline::Result<()>>>>) {
        self.error.set(String::new());
        self.done.set(0.0);
        self.started.set_value(js_sys::Date::now());
        self.jobs.write().push(label);
        spawn_local(async move {
            match run.await {
                Err(Error::Cancelled) => return,
                Err(cause) => _ = self.error.try_set(cause.to_string()),
                Ok(()) => {}
            }
            self.jobs.try_update(|jobs| jobs.drain(..jobs.len().min(1)).count());
        });
    }

    /// Whether a job with this label waits or runs.
    pub fn is_doing(self, label: &str) -> bool {
        self.jobs.read_untracked().contains(&label)
    }

    /// Ends all jobs at once.
    pub fn cancel(self) {
        if !self.jobs.read_untracked().is_empty() {
            self.end_workers();
            self.jobs.set(Vec::new());
            *self.ended.write() += 1;
        }
    }

    /// The progress with its button to cancel, and the last error.
    pub fn status(self) -> AnyView {
        let label = text(move || {
            self.jobs
                .read()
                .iter()
                .find(|label| !label.is_empty())
                .copied()
                .unwrap_or_default()
                .into()
        });
        let progress = move || {
            let done = text(move || self.done.get().to_string());
            let left = text(move || {
                let seconds = (js_sys::Date::now() - self.started.get_value()) / 1000.0;
                time_left(seconds, self.done.get()).unwrap_or_default()
            });
            // A screen reader would read out every change of it.
            let left = view! { <small class="time-left" aria-live="off">{left}</small> };
            let bar = view! { <label>{label} "… " {left} <progress value=done></progress></label> }
                .into_any();
            block("busy", vec![bar, button("", "Cancel", move || self.cancel())])
        };
        let error = live(move || {
            list(self.error.read().lines().map(|line| paragraph("message refusal", line)))
        });
        let progress = when(move || !label.read().is_empty(), progress);
        view! { <div class="task" role="status">{progress}{error}</div> }.into_any()
    }
}
