//! The module that a worker loads for spreadsheets and training.

bondline_bridge::jobs![];

fn main() {}
