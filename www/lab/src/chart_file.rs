//! Any chart or table as a file.

use bondline::Result;
use bondline::figures::{Plot, Values};
use bondline::progress::Progress;
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

/// Writes a file's bytes.
#[derive(Serialize, Deserialize)]
pub enum WriteFile {
    /// A chart.
    Svg(Box<Plot>),
    /// A table.
    Csv(Values),
}

impl Job for WriteFile {
    const NAME: &'static str = "write-file";
    type Output = Vec<u8>;

    fn run(self, _: Progress) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Svg(plot) => plot.svg().into_bytes(),
            // With this mark, spreadsheets read the units' symbols rightly.
            Self::Csv(values) => ["\u{feff}".as_bytes(), &values.csv()].concat(),
        })
    }
}
