//! What the fracture tools found, as sections that the page and the command line both show.

use super::row;
use crate::calculators::fracture::{BeamTest, Law, SizeEffect, Softening, shown};
use crate::model::Section;
use crate::units::System;
use crate::units::Unit::{Gigapascals, Megapascals, Millimetres, Newtons, NewtonsPerMetre};

/// The properties in tension, with the largest element and the final opening for `law`.
pub fn softening(concrete: &Softening, law: Law, system: System) -> Section {
    let end = concrete.curve(law).last().map_or(0.0, |[opening, _]| *opening);
    let rows = [
        ("Fracture energy", shown(NewtonsPerMetre, concrete.energy().0, system)),
        ("Tensile strength", shown(Megapascals, concrete.strength().0, system)),
        ("Elastic modulus", shown(Gigapascals, concrete.modulus().0, system)),
        ("Characteristic length", shown(Millimetres, concrete.characteristic_length(), system)),
        ("Opening at zero stress", shown(Millimetres, end, system)),
        ("Largest element", shown(Millimetres, concrete.largest_element(law), system)),
    ];
    let about = "The area under the curve is the fracture energy. In a longer crack band than \
                 the largest element, the curve would snap back. A good mesh is much finer than \
                 that.";
    section("Softening", &rows, about)
}

/// The fracture energy of a beam, and its two parts.
pub fn beam(test: &BeamTest, system: System) -> Section {
    let rows = [
        ("Fracture energy", shown(NewtonsPerMetre, test.energy, system)),
        ("From the load", shown(NewtonsPerMetre, test.from_load, system)),
        ("From the beam's weight", shown(NewtonsPerMetre, test.from_weight, system)),
        ("Peak load", shown(Newtons, test.peak_load, system)),
        ("Final deflection", shown(Millimetres, test.end_deflection, system)),
    ];
    let about = "By the RILEM method: the area under the curve, plus the weight times the final \
                 deflection, over the ligament's area.";
    section("Fracture energy of a notched beam", &rows, about)
}

/// The constants of the size effect.
pub fn size_effect(fit: &SizeEffect, system: System) -> Section {
    let rows = [
        ("Very large specimen, G∞", shown(NewtonsPerMetre, fit.limit, system)),
        ("Transition length, a*", shown(Millimetres, fit.transition, system)),
        ("Scatter (RMSE)", shown(NewtonsPerMetre, fit.rmse, system)),
        ("Tests", fit.tests.to_string()),
    ];
    let about = format!(
        "The law of {} ({}): a ligament L longer than a* shows G∞ (1 − a*/2L), and a shorter one \
         G∞ L/2a*. The constants hold for the tested concrete only.",
        SizeEffect::SOURCE,
        SizeEffect::STATUS.label()
    );
    section("Size effect", &rows, &about)
}

fn section(heading: &'static str, rows: &[(&str, String)], about: &str) -> Section {
    let rows = rows.iter().map(|(name, value)| row([name, value]));
    Section {
        heading,
        paragraphs: vec![about.into()],
        table: [row(["Quantity", "Value"])].into_iter().chain(rows).collect(),
    }
}
