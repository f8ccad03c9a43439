//! Reading what the fracture tools take: a load-deflection curve, and tests of several sizes.

use serde::{Deserialize, Serialize};

use super::matching::{self, Matching};
use super::sheet::Sheet;
use super::{Field, Numbers, Options, read_numbers};
use crate::Result;
use crate::units::Unit::{Millimetres, Newtons, NewtonsPerMetre};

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
    Ok(paired(read_numbers(bytes, &fields, options)?))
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
    let score = |top: &Sheet| matching::header(top, &fields, &options.mends).1;
    let sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
    let by_depth = Matching::new(&sheet, &fields, &options.mends, options.decimal)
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

fn paired(Numbers { columns, notes }: Numbers) -> Points {
    Points { points: columns[0].iter().zip(&columns[1]).map(|(&x, &y)| [x, y]).collect(), notes }
}
