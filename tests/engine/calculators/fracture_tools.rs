use bondline::calculator::Case;
use bondline::calculators::fracture::{BEAM, BeamTest, Law, SOFTENING, SizeEffect, Softening};
use bondline::numerics::Rng;
use bondline::tables::Options;
use bondline::tables::fracture::{read_curve, read_sizes};
use bondline::units::System;

use super::{assert_near, refused_fields};

const TRIANGLE: [[f64; 2]; 3] = [[0.0, 0.0], [0.1, 1000.0], [1.0, 0.0]];

fn beam(notch: f64, weight: (&str, f64)) -> Case {
    BEAM.case([("depth_mm", 100.0), ("width_mm", 100.0), ("notch_mm", notch), weight]).unwrap()
}

fn concrete(energy: f64, strength: f64) -> Softening {
    Softening::new(
        &SOFTENING.case([("GF_N_m", energy), ("fctm_MPa", strength), ("Ec_GPa", 30.0)]).unwrap(),
    )
    .unwrap()
}

fn area(points: &[[f64; 2]]) -> f64 {
    (1..points.len())
        .map(|at| (points[at][0] - points[at - 1][0]) * (points[at][1] + points[at - 1][1]) / 2.0)
        .sum()
}

#[test]
fn a_triangular_curve_gives_the_energy_of_hand_arithmetic() {
    // 500 N mm, and 19.2 kg × 9.81 m/s² × 1 mm, over 5000 mm².
    let test = BeamTest::new(&TRIANGLE, &beam(50.0, ("span_mm", 800.0))).unwrap();
    assert_near(test.from_load, 100.0, 1e-9);
    assert_near(test.energy, 137.6704, 1e-9);
    assert!(test.warnings.is_empty() && test.notes[0].contains("19.2 kg"));
    assert_near(
        BeamTest::new(&TRIANGLE, &beam(50.0, ("mass_kg", 0.0))).unwrap().energy,
        100.0,
        1e-9,
    );
}

#[test]
fn signs_and_an_offset_of_the_machine_change_nothing() {
    let recorded = TRIANGLE.map(|[deflection, load]| [12.0 - deflection, -load]);
    assert_near(
        BeamTest::new(&recorded, &beam(50.0, ("span_mm", 800.0))).unwrap().energy,
        137.6704,
        1e-9,
    );
}

#[test]
fn a_doubtful_curve_is_warned_of_and_a_useless_one_refused() {
    let beam = beam(50.0, ("mass_kg", 0.0));
    let warned = |points: &[[f64; 2]]| BeamTest::new(points, &beam).unwrap().warnings.concat();
    assert!(warned(&[[0.0, 0.0], [0.1, 1000.0], [0.5, 400.0]]).contains("ends at 40 %"));
    assert!(
        warned(&TRIANGLE.map(|[deflection, load]| [deflection, load / 1000.0])).contains("units")
    );
    for points in [&TRIANGLE[..2], &[[0.0; 2]; 3], &[[0.0, 0.0], [f64::NAN, 1.0], [1.0, 0.0]]] {
        assert!(BeamTest::new(points, &beam).is_err());
    }
    assert_eq!(
        refused_fields(BEAM.case([("depth_mm", 50.0), ("width_mm", 50.0), ("notch_mm", 50.0)])),
        ["notch_mm", "span_mm"]
    );
}

#[test]
fn olsens_beams_give_their_known_energies() {
    for (file, expected) in [("normal", 103.0), ("high", 162.0)] {
        let Some(path) = crate::data::path(&format!("curves/olsen-{file}-strength.csv")) else {
            return;
        };
        let curve = read_curve(&std::fs::read(path).unwrap(), &Options::default()).unwrap();
        let test = BeamTest::new(&curve.points, &beam(10.0, ("span_mm", 800.0))).unwrap();
        assert_near(test.from_load, expected, 0.5);
        assert!(test.energy > test.from_load && test.warnings.is_empty(), "{test:?}");
    }
}

#[test]
fn tables_are_read_as_people_save_them() {
    let curve = read_curve(
        "Beam 3\nForce [kN];Displacement [mm]\n0;0\n1;0,1\n0;1\n".as_bytes(),
        &Options::default(),
    );
    assert_eq!(curve.unwrap().points, TRIANGLE);
    for text in [
        "ligament_mm,GF_N_m\n50,90\n100,120\n",
        "id,GF_N_m,depth_mm,notch_mm\nA,90,100,50\nB,120,200,100\n",
    ] {
        assert_eq!(
            read_sizes(text.as_bytes(), &Options::default()).unwrap().points,
            [[50.0, 90.0], [100.0, 120.0]]
        );
    }
    assert!(read_sizes(b"depth_mm,GF_N_m\n100,90\n200,120\n", &Options::default()).is_err());
}

#[test]
fn the_size_effect_fit_recovers_both_branches_of_the_law() {
    // By hand, for a limit of 160 N/m and a transition of 40 mm.
    let fit =
        SizeEffect::fit(&[[20.0, 40.0], [50.0, 96.0], [100.0, 128.0], [400.0, 152.0]]).unwrap();
    assert_near(fit.limit, 160.0, 1e-4);
    assert_near(fit.transition, 40.0, 1e-4);
    assert_near(fit.at(200.0), 144.0, 1e-4);
    assert!(fit.rmse < 1e-4 && fit.warnings.is_empty());
}

#[test]
fn the_size_effect_fit_claims_no_more_than_the_tests_show() {
    let flat = SizeEffect::fit(&[[50.0, 125.0], [100.0, 120.0], [200.0, 115.0]]).unwrap();
    assert_eq!((flat.limit, flat.transition), (120.0, 0.0));
    assert!(flat.warnings[0].contains("does not grow"));
    assert!(
        SizeEffect::fit(&[[50.0, 96.0], [100.0, 128.0]]).unwrap().warnings[0].contains("Two sizes")
    );
    let unbounded = [[50.0, 50.0], [100.0, 100.0], [200.0, 210.0]];
    for tests in
        [&[][..], &[[55.0, 114.0], [56.0, 100.0]], &[[50.0, 90.0], [-5.0, 90.0]], &unbounded]
    {
        assert!(SizeEffect::fit(tests).is_err(), "{tests:?}");
    }
}

#[test]
fn every_softening_curve_falls_to_zero_and_encloses_the_fracture_energy() {
    let mut rng = Rng::new(3);
    for _ in 0..50 {
        let (energy, strength) = (rng.between(20.0, 400.0), rng.between(1.0, 8.0));
        for law in Law::ALL {
            let curve = concrete(energy, strength).curve(law);
            assert_near(1000.0 * area(&curve), energy, 1e-9);
            assert_eq!((curve[0], curve[curve.len() - 1][1]), ([0.0, strength], 0.0));
            assert!(
                curve.windows(2).all(|pair| pair[1][0] > pair[0][0] && pair[1][1] < pair[0][1])
            );
        }
    }
}

#[test]
fn softening_matches_its_published_constants() {
    let concrete = concrete(100.0, 2.5);
    assert_near(concrete.characteristic_length(), 480.0, 1e-9);
    for (law, end, element) in
        [(Law::Linear, 2.0, 960.0), (Law::Bilinear, 5.0, 600.0), (Law::Hordijk, 5.136, 354.3)]
    {
        let curve = concrete.curve(law);
        assert_near(curve[curve.len() - 1][0] / 0.04 / end, 1.0, 0.003);
        assert_near(concrete.largest_element(law), element, 0.1);
        // In the largest element, no piece of the table releases elastic strain faster than its
        // crack opens.
        let slopes =
            curve.windows(2).map(|pair| (pair[0][1] - pair[1][1]) / (pair[1][0] - pair[0][0]));
        assert!(slopes.fold(0.0, f64::max) * concrete.largest_element(law) <= 30_000.001);
    }
}

#[test]
fn exports_put_the_columns_in_each_programs_order() {
    let concrete = concrete(100.0, 2.5);
    assert_eq!(
        concrete.csv(Law::Bilinear, System::Si),
        "opening_mm,stress_MPa\n0,2.5\n0.04,0.5\n0.2,0\n"
    );
    assert_eq!(
        concrete.csv(Law::Linear, System::Us),
        "opening_in,stress_psi\n0,362.594\n0.00314961,0\n"
    );
    let keywords = concrete.abaqus(Law::Bilinear, System::Si);
    let lines: Vec<&str> = keywords.lines().filter(|line| !line.starts_with("**")).collect();
    assert_eq!(
        lines,
        ["*CONCRETE TENSION STIFFENING, TYPE=DISPLACEMENT", "2.5, 0", "0.5, 0.04", "0, 0.2"]
    );
}

#[test]
fn a_strength_stands_in_for_missing_properties() {
    let concrete =
        Softening::new(&SOFTENING.case([("fc_MPa", "C35/45"), ("fctm_MPa", "3")]).unwrap())
            .unwrap();
    assert_near(concrete.energy().0, 143.664, 0.001);
    assert_eq!(concrete.strength().0, 3.0);
    assert_eq!(refused_fields(SOFTENING.case([("GF_N_m", 100.0)])), ["fc_MPa"]);
}
