//! Reading the tables of the fracture tools.

use bondline::Result;
use bondline::progress::Progress;
use bondline::tables::Options;
use bondline::tables::fracture::{Points, read_curve, read_sizes};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

/// The most tests of a size effect in the page, which draws each and fits them as it does.
const MAX_SIZES: usize = 2000;

/// What a table holds.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Kind {
    /// Deflections and loads.
    Curve,
    /// Ligaments and fracture energies.
    Sizes,
}

/// Reads the pairs in a file's contents.
#[derive(Serialize, Deserialize)]
pub struct ReadPoints(pub Kind, pub Vec<u8>);

impl Job for ReadPoints {
    const NAME: &'static str = "read-points";
    type Output = Points;

    fn run(self, _: Progress) -> Result<Points> {
        let limited = |max_rows| Options { max_rows, ..Options::default() };
        match self.0 {
            Kind::Curve => read_curve(&self.1, &limited(crate::MAX_ROWS)),
            Kind::Sizes => read_sizes(&self.1, &limited(MAX_SIZES)),
        }
    }
}
