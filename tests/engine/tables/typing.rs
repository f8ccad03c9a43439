//! Quantities as people type them, against hand arithmetic.

use bondline::typed::{units_named, value};
use bondline::units::Unit::{self, *};

#[test]
fn feet_inches_fractions_and_units_are_read() {
    for (texts, unit, expected) in [
        (&["4 1/2 in", "4-1/2\"", "4½″", "4 ½ inches", "4.5in.", "4.5''"][..], Millimetres, 114.3),
        (&["1-1/2", "1 1/2", "1½", "1 - 1⁄2", "38.1 mm", "0'-1 1/2\""], Inches, 1.5),
        (&["1'-6\"", "1' 6\"", "1’6”", "1'6", "1 ft 6 in", "1.5'", "1½ ft"], Inches, 18.0),
        (&["2'-0 3/8\"", "24 3/8"], Inches, 24.375),
        (&["47 mil", "47 mils"], Millimetres, 1.1938),
        (&["1'200", "1.2e3 mm", "1,2 m"], Millimetres, 1200.0),
        (&["24 Msi", "24,000", "24,000,000 psi"], Ksi, 24_000.0),
        (&["300 kgf/cm2", "300 kg/cm²"], Megapascals, 29.419_95),
        (&["4,000 psi", "4 ksi"], Megapascals, 27.579_029_172_7),
        (&["20 kN", "20kn", "20000 N"], Kilonewtons, 20.0),
        (&["100 kip-ft", "100 ft-kips", "1200 k-in"], KilonewtonMetres, 135.581_794_833),
        (&["45°", "45 deg"], Degrees, 45.0),
    ] {
        for text in texts {
            let read = value(text, unit).unwrap();
            assert!((read / expected - 1.0).abs() < 1e-9, "{text} is {read}");
        }
    }
}

#[test]
fn what_could_mean_something_else_is_refused() {
    let doubtful =
        ["4,000", "10/20", "8/16", "11/2", "1/0", "-1/2", "1'-13\"", "1-2", "20 kN", "5 x"];
    for text in doubtful {
        assert!(value(text, Millimetres).is_err(), "{text}");
    }
    assert!(value("20 kN/m", KilonewtonMetres).is_err());
}

#[test]
fn every_symbol_names_its_unit_alone_among_its_kind() {
    for &unit in Unit::ALL.iter().filter(|&&unit| unit != Plain) {
        let mut named = units_named(unit.symbol());
        named.retain(|other| other.dimension() == unit.dimension());
        named.dedup();
        assert_eq!(named, [unit]);
    }
}
