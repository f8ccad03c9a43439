//! The module that a worker loads for spreadsheets and training.

use bondline_lab::{batch, cases, chart_file, figures, fracture, read, train};

bondline_bridge::jobs![
    read::Match,
    read::Template,
    read::SiteTests,
    cases::MatchCases,
    cases::Cases,
    batch::Compute,
    batch::Explain,
    batch::Rows,
    batch::Export,
    train::ListRecipes,
    train::Train,
    figures::Analyse,
    figures::Predictions,
    chart_file::WriteFile,
    fracture::ReadPoints
];

fn main() {
    bondline::model::supply_all();
}
