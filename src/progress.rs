//! Reporting and cancelling long jobs.

use crate::{Error, Result};

/// Hears how far a job has come, and may stop it.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    listener: &'a (dyn Fn(f64) -> bool + Sync),
    start: f64,
    span: f64,
}

impl<'a> Progress<'a> {
    /// `listener` gets the fraction done, from 0 to 1, and returns `false` to cancel.
    pub fn new(listener: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self { listener, start: 0.0, span: 1.0 }
    }

    /// Tells nobody and never cancels.
    pub fn silent() -> Self {
        Self::new(&|_| true)
    }

    /// The progress of part `index` out of `parts` equal parts of this job.
    pub fn part(self, index: usize, parts: usize) -> Self {
        let span = self.span / parts.max(1) as f64;
        Self { start: self.start + span * index as f64, span, ..self }
    }

    /// Reports that `done` of `total` steps are finished.
    pub fn step(self, done: usize, total: usize) -> Result<()> {
        if (self.listener)(self.part(done, total).start) { Ok(()) } else { Err(Error::Cancelled) }
    }
}
