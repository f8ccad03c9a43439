//! Reporting and cancelling long jobs.

use crate::{Error, Result};

/// How long a job will still take, in words, once it has run long enough to tell.
pub fn time_left(seconds_so_far: f64, fraction_done: f64) -> Option<String> {
    if seconds_so_far < 1.5 || !(0.005..1.0).contains(&fraction_done) {
        return None;
    }
    let seconds = seconds_so_far * (1.0 - fraction_done) / fraction_done;
    Some(match seconds {
        ..10.0 => format!("about {} s left", seconds.ceil()),
        ..90.0 => format!("about {} s left", 5.0 * (seconds / 5.0).round()),
        _ => format!("about {} min left", (seconds / 60.0).round()),
    })
}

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

    /// The progress of what is left of this job after `done` out of `parts` equal parts.
    pub fn rest(self, done: usize, parts: usize) -> Self {
        let start = self.part(done, parts).start;
        Self { start, span: self.start + self.span - start, ..self }
    }

    /// Runs `parts` independent jobs of equal length, on all cores with the `parallel` feature.
    pub fn each<T: Send>(
        self,
        parts: usize,
        job: impl Fn(usize, Progress) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            let done = std::sync::Mutex::new(vec![0.0; parts]);
            let hear = |index: usize, fraction: f64| {
                let mut done = done.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
                done[index] = fraction;
                (self.listener)(self.start + self.span * done.iter().sum::<f64>() / parts as f64)
            };
            (0..parts)
                .into_par_iter()
                .map(|index| job(index, Progress::new(&|fraction| hear(index, fraction))))
                .collect()
        }
        #[cfg(not(feature = "parallel"))]
        (0..parts).map(|index| job(index, self.part(index, parts))).collect()
    }

    /// Reports that `done` of `total` steps are finished.
    pub fn step(self, done: usize, total: usize) -> Result<()> {
        if (self.listener)(self.part(done, total).start) { Ok(()) } else { Err(Error::Cancelled) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        assert_eq!(time_left(10.0, 0.25).as_deref(), Some("about 30 s left"));
        assert_eq!(time_left(60.0, 0.1).as_deref(), Some("about 9 min left"));
        assert_eq!([time_left(0.2, 0.5), time_left(9.0, 0.0)], [None, None]);
    }
}
