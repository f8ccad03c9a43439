//! The module that a worker loads for spreadsheets and training.

use bondline_lab::{batch, fracture, read, train};

bondline_bridge::jobs![
    read::Match,
    read::Template,
    read::SiteTests,
    batch::Compute,
    batch::Rows,
    batch::Export,
    train::Train,
    fracture::ReadPoints
];

fn main() {}
