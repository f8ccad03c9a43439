//! Sizes that can be bought or cut, for Size. They are usual ones, and no maker's catalogue.

use crate::calculator::Case;
use crate::number::rounded;
use crate::units::System;

const INCH: f64 = 25.4;

/// Plates are stacked no higher than this.
pub const MOST_PLATES: u32 = 2;
/// Nor are sheets laid in more plies than this.
pub const MOST_PLIES: u32 = 5;

/// Whether the FRP is a plate. One ply of sheet is thinner, whatever its system was left as.
pub fn is_plate(case: &Case) -> bool {
    case.choice("system") == Some("precured") && case.get("tf_mm") > Some(0.7)
}

/// The widths in which a case's bonded FRP comes, in mm.
pub fn widths(case: &Case, system: System) -> Vec<f64> {
    if is_plate(case) { plate_widths(system) } else { sheet_widths(system) }
}

/// The numbers of plies in which it may be laid.
pub fn plies(case: &Case) -> Vec<f64> {
    let most = if is_plate(case) { MOST_PLATES } else { MOST_PLIES };
    (1..=most).map(f64::from).collect()
}

/// The widths of pre-cured plates, in mm.
pub fn plate_widths(system: System) -> Vec<f64> {
    match system {
        System::Si => vec![50.0, 60.0, 80.0, 100.0, 120.0, 150.0],
        System::Us => inches([2.0, 3.0, 4.0, 5.0, 6.0]),
    }
}

/// The widths to which sheets are made or slit, in mm.
pub fn sheet_widths(system: System) -> Vec<f64> {
    match system {
        System::Si => vec![50.0, 100.0, 150.0, 200.0, 250.0, 300.0, 400.0, 500.0, 600.0, 1000.0],
        System::Us => inches([2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 16.0, 20.0, 24.0, 48.0]),
    }
}

/// The widths of strips for grooves, in mm.
pub fn strip_widths(system: System) -> Vec<f64> {
    match system {
        System::Si => vec![10.0, 15.0, 20.0, 25.0, 30.0],
        System::Us => inches([0.5, 0.625, 0.75, 1.0]),
    }
}

/// Bond lengths up to `most`, in mm: in steps of 5 mm or a quarter inch, and coarser when long.
pub fn lengths(system: System, most: f64) -> Vec<f64> {
    let step = if system == System::Us { INCH / 4.0 } else { 5.0 };
    let steps = (10..100).chain((100..200).step_by(4)).chain((200..).step_by(20));
    let lengths = steps.map(|count| rounded(f64::from(count) * step, 9));
    lengths.take_while(|length| *length <= most).collect()
}

/// `size` rounded up to what is cut on site: a millimetre, or a sixteenth of an inch.
pub fn cut_size(size: f64, system: System) -> f64 {
    let step = if system == System::Us { INCH / 16.0 } else { 1.0 };
    rounded(rounded(size / step, 9).ceil() * step, 9)
}

fn inches<const N: usize>(sizes: [f64; N]) -> Vec<f64> {
    sizes.map(|size| rounded(size * INCH, 9)).into()
}
