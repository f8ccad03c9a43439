//! The engine and the command line, tested through their public interfaces.

mod calculators;
mod cli;
mod data;
mod ebr;
mod flexure;
mod learners;
mod model;
mod sections;
mod site_data;
mod tables;
mod trees;
mod tuning;
mod working;
