//! How far the bar has corroded, and what that leaves of the bond, as a factor from 0 to 1.

use crate::calculator::Step;
use crate::units::Unit::{Percent, Plain};

pub fn steps() -> Vec<Step> {
    vec![
        Step::new("thinned", "100 * (1 - min(remaining_db_mm / db_mm, 1)^2)").shown(
            "X_d",
            "Loss by the remaining diameter",
            Percent,
        ),
        Step::new("X", "max(or(corrosion_pct, thinned), thinned)").shown(
            "X_m",
            "Mass loss that counts",
            Percent,
        ),
        Step::new("eta", "X / 100").shown("η", "Mass loss as a fraction", Plain),
        // With no measure of corrosion, as in a table of sound bars, the factor is 1.
        Step::new("R", "min(1, laws, crack)").shown("R", "Corrosion factor", Plain),
        Step::new("voided", "not(tested) & laws.chosen == 0 & not(law.median)").shown(
            "voided",
            "1 if the chosen law leaves the estimate no bond, else 0",
            Plain,
        ),
        Step::new("lowest", "min(1, laws.least, crack.least)").shown(
            "R_min",
            "Lowest published factor",
            Plain,
        ),
        Step::new("highest", "min(1, laws.most, crack.most)").shown(
            "R_max",
            "Highest published factor",
            Plain,
        ),
    ]
}
