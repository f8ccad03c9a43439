//! The module that a worker loads for spreadsheets and training.

use bondline_lab::{batch, chart_file, fracture, read, train};

bondline_bridge::jobs![
    read::Match,
    read::Template,
    read::SiteTests,
    batch::Compute,
    batch::Rows,
    batch::Export,
    train::Train,
    chart_file::WriteFile,
    fracture::ReadPoints
];

fn main() {}
