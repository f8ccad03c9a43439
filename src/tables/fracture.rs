//! Reading what the fracture tools take: a load-deflection curve, and tests of several sizes.

use serde::{Deserialize, Serialize};

use super::head;
use super::heading::key;
use super::matching::Matching;
use super::sheet::Sheet;
use super::{Field, Numbers, Options, read_numbers};
use crate::number::significant;
use crate::units::Unit::{Millimetres, Newtons, NewtonsPerMetre};
use crate::{Error, Result};

/// Parts of the headings of what a testing machine records beside the deflection.
const NO_DEFLECTION: [&str; 9] =
    ["cmod", "ctod", "cod", "crack", "opening", "clip", "riss", "time", "strain"];
/// A notched beam carries more than this many newtons, and fewer than this many kilonewtons.
const LEAST_PEAK: f64 = 150.0;
/// Its test ends within this range of deflections, in mm.
const TRAVEL: std::ops::Range<f64> = 0.05..50.0;

/// Pairs of numbers from a table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    /// The pairs, in the order of the rows.
    pub points: Vec<[f64; 2]>,
    /// What was assumed about columns and units, each in a sentence.
    pub notes: Vec<String>,
}

/// Reads deflections in mm with their loads in N.
pub fn read_curve(bytes: &[u8], options: &Options) -> Result<Points> {
    let fields = [
        Field::new(
            "deflection_mm",
            "Deflection",
            Millimetres,
            &["displacement", "midspan deflection", "delta", "δ"],
        ),
        Field::new("load_N", "Load", Newtons, &["force", "P", "F"]),
    ];
    let numbers = read_numbers(bytes, &fields, options)?;
    check_curve(&numbers)?;
    Ok(paired(numbers))
}

/// Refuses a curve of something else than the deflection, or whose assumed units cannot be right.
fn check_curve(Numbers { columns, sources, .. }: &Numbers) -> Result<()> {
    let (deflection, load) = (&sources[0], &sources[1]);
    let heading = key(&deflection.heading);
    if !deflection.settled && NO_DEFLECTION.iter().any(|word| heading.contains(word)) {
        return Err(Error::refused(format!(
            "{deflection} is no deflection. The work of fracture is the load times the deflection \
             under it, for which the opening of the crack (CMOD) cannot stand in. Add a column \
             deflection_mm."
        )));
    }
    let (travel, peak) = (extent(&columns[0]), extent(&columns[1]));
    let (column, reach, unit) = if load.assumed && peak < LEAST_PEAK {
        (load, peak, "N")
    } else if deflection.assumed && !TRAVEL.contains(&travel) {
        (deflection, travel, "mm")
    } else {
        return Ok(());
    };
    Err(Error::refused(format!(
        "{column} has no unit, and a range of {} {unit} is not that of a notched beam. Give the \
         columns headings with their units, such as “Deflection (mm)” and “Load (kN)”.",
        significant(reach, 3)
    )))
}

/// The distance from the least of some values to the greatest.
fn extent(values: &[f64]) -> f64 {
    let end = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(0.0);
    end(f64::max) - end(f64::min)
}

/// Reads ligaments in mm, or depths and notches, with their fracture energies in N/m.
pub fn read_sizes(bytes: &[u8], options: &Options) -> Result<Points> {
    let fields = [
        Field::new(
            "ligament_mm",
            "Ligament",
            Millimetres,
            &["ligament height", "ligament length", "W-a0", "L"],
        ),
        Field::new("depth_mm", "Beam depth", Millimetres, &["W", "h", "height", "beam height"]),
        Field::new(
            "notch_mm",
            "Notch depth",
            Millimetres,
            &["a0", "notch length", "initial notch length"],
        ),
        Field::new("GF_N_m", "Fracture energy", NewtonsPerMetre, &[]),
    ];
    let score = |top: &Sheet| head::header(top, &fields, &options.choices).1;
    let sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
    let by_depth = Matching::new(&sheet, &fields, options)
        .is_ok_and(|matching| matching.column_of(0).is_none() && matching.column_of(1).is_some());
    let [ligament, depth, notch, energy] = fields;
    if !by_depth {
        return Ok(paired(read_numbers(bytes, &[ligament, energy], options)?));
    }
    let mut numbers = read_numbers(bytes, &[depth, notch, energy], options)?;
    let notches = numbers.columns.remove(1);
    numbers.columns[0].iter_mut().zip(notches).for_each(|(depth, notch)| *depth -= notch);
    Ok(paired(numbers))
}

fn paired(Numbers { columns, notes, .. }: Numbers) -> Points {
    Points { points: columns[0].iter().zip(&columns[1]).map(|(&x, &y)| [x, y]).collect(), notes }
}
