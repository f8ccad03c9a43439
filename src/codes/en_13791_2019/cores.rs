//! The characteristic strength in situ, from the statistics of a set of cores.

use crate::calculator::{Status, Step};
use crate::units::Unit::{Megapascals, Plain};

/// The fewest cores for the statistical rule.
pub const LEAST_FOR_STATISTICS: usize = 8;
/// The fewest cores for the rule of a small volume.
pub const LEAST_FOR_SMALL_VOLUME: usize = 3;
/// The widest span of their results, as a share of the mean.
pub const WIDEST_SPAN: f64 = 0.15;

/// The steps that lead to `fck_is` and, for up to 10 m³, to `fck_small`.
pub const STEPS: [Step; 7] = [
    Step::new("k_shape", "if(shape.short, 0.82, 1)")
        .shown("k_LD", "Factor to a 2:1 core", Plain)
        .status(Status::OneSource),
    Step::new("fcm_is", "k_shape * mean").shown("f_cm,is", "Mean strength in situ", Megapascals),
    Step::new("lowest_is", "k_shape * lowest").shown("f_is,low", "Lowest in situ", Megapascals),
    Step::new("s_is", "max(k_shape * deviation, 0.08 * fcm_is)")
        .shown("s_is", "Standard deviation, at least 8 %", Megapascals)
        .status(Status::OneSource),
    Step::new("M", "if(lowest_is >= 20, 4, if(lowest_is >= 16, 3, if(lowest_is >= 12, 2, 1)))")
        .shown("M", "Margin above the lowest", Megapascals)
        .status(Status::OneSource),
    Step::new("fck_is", "min(fcm_is - kn * s_is, lowest_is + M)")
        .shown("f_ck,is", "Characteristic strength in situ", Megapascals)
        .status(Status::OneSource),
    Step::new("fck_small", "lowest_is")
        .shown("f_ck,is", "Characteristic strength in situ", Megapascals)
        .status(Status::OneSource),
];
