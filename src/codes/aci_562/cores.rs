//! The equivalent specified strength, from the statistics of a set of cores.

use crate::calculator::{Status, Step};
use crate::units::Unit::{Megapascals, Plain};

/// The steps that lead to `fc_eq`. A count between two rows of the table takes the larger factor.
pub const STEPS: [Step; 3] = [
    Step::new("V", "deviation / mean").shown("V", "Coefficient of variation", Plain),
    Step::new(
        "kc",
        "if(n >= 10, 1.08, if(n >= 8, 1.10, if(n >= 6, 1.15, \
         if(n >= 5, 1.20, if(n >= 4, 1.28, 1.47)))))",
    )
    .shown("k_c", "Factor for the number of cores", Plain)
    .restriction(Status::Unchecked),
    Step::new("fc_eq", "0.9 * fcm_is * (1 - 1.28 * sqrt((kc * V)^2 / n + 0.0015))")
        .shown("f_c,eq", "Equivalent specified strength", Megapascals)
        .restriction(Status::Unchecked),
];
