//! The jobs that a worker on this module answers.

use crate::components::{Ask, DrawSweep, FindSizes, Question};
use crate::page::understand::Habits;

bondline_bridge::answer_jobs!(
    pub fn answer = [Ask<Question>, Ask<Habits>, Ask<FindSizes>, Ask<DrawSweep>]
);
