//! What the page and the command line both report about a user's own tests.

mod diagnosis;
pub mod fracture;
mod leaderboard;
mod site;

pub use diagnosis::diagnose;
pub use leaderboard::{Leaderboard, Place, Training};
pub use site::site_tests;

/// A share from 0 to 1, in percent.
pub fn percent(share: f64) -> String {
    format!("{:.1} %", 100.0 * share)
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}
