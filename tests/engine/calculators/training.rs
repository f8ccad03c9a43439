//! Training on a table with a paper's columns. The tables are generated, with effects that no
//! formula has.

use std::fmt::Write;

use bondline::calculator::Calculator;
use bondline::calculators::{corroded::CORRODED, fracture::FRACTURE, nsm::NSM};
use bondline::learners::Learner;
use bondline::model::{Evidence, Model, Recipe, Tests};
use bondline::numerics::Rng;
use bondline::progress::Progress;
use libm::{exp, pow};

use super::{detail, example_with, says};

/// A table in five programmes, whose last column has 2 % of noise.
fn table(
    calculator: &'static Calculator,
    header: &str,
    row: impl Fn(&mut Rng) -> (String, f64),
) -> Tests {
    let (mut rng, mut text) = (Rng::new(5), format!("Reference,{header}\n"));
    for index in 0..300 {
        let (cells, result) = row(&mut rng);
        writeln!(text, "Lab {},{cells},{:.4}", index % 5, result * exp(0.02 * rng.normal()))
            .unwrap();
    }
    bondline::tables::read_tests(calculator, text.as_bytes()).unwrap()
}

fn cells(values: &[f64]) -> String {
    values.iter().map(|value| format!("{value:.4}")).collect::<Vec<_>>().join(",")
}

fn train(recipe: &Recipe, tests: &Tests) -> Model {
    let model = recipe.train(tests, Progress::silent()).unwrap().model;
    assert_eq!(model.evidence(), Evidence::Tests, "{}", recipe.name);
    model
}

/// Checks that moving one input changes the estimate by the `planted` factor, within a third of its
/// logarithm.
fn assert_recovers(
    model: &Model,
    base: &[(&str, &str)],
    name: &str,
    [from, to]: [&str; 2],
    planted: f64,
) {
    let at = |text| {
        let case = example_with(model.calculator(), &[base, &[(name, text)]].concat()).unwrap();
        let answer = model.predict(&case).unwrap();
        assert!(answer.lower90.is_some() && answer.design.is_some());
        answer.estimate
    };
    let found = at(to) / at(from);
    let share = libm::log(found) / libm::log(planted);
    assert!((0.67..1.33).contains(&share), "{}, {name}: {found} for {planted}", model.name());
}

#[test]
fn nsm_recovers_an_edge_effect() {
    let tests = table(&NSM, "Lb,tf,bf,Ef,fc,bc,wg,hg,Ed,Pu", |rng| {
        let ranges = [
            (200.0, 300.0),
            (2.0, 3.0),
            (13.0, 17.0),
            (150.0, 173.0),
            (30.0, 45.0),
            (150.0, 220.0),
        ];
        let [length, tf, bf, modulus, fc, bc] = ranges.map(|(low, high)| rng.between(low, high));
        let [wg, hg, edge] =
            [(6.0, 10.0), (18.0, 26.0), (20.0, 200.0)].map(|(low, high)| rng.between(low, high));
        let force = 55.0 * pow(length / 250.0 * bf / 15.0, 0.7) * pow(edge / 100.0, 0.4);
        (cells(&[length, tf, bf, modulus, fc, bc, wg, hg, edge]), force)
    });
    for name in ["paper", "forest"] {
        let model = train(&NSM.recipe(name).unwrap(), &tests);
        assert_recovers(&model, &[("bc_mm", "210")], "edge_mm", ["26", "104"], pow(4.0, 0.4));
    }
}

#[test]
fn corroded_recovers_effects_of_crack_width_and_corrosion() {
    let header = "w/c,fc,c1,c2,BT,la,nb,db,la/db,c1/db,c2/db,dst,sst,Ast,Kst,fyt,i,CL,wavg,τu";
    let tests = table(&CORRODED, header, |rng| {
        let ranges =
            [(0.35, 0.7), (30.0, 40.0), (30.0, 40.0), (30.0, 40.0), (220.0, 260.0), (15.0, 17.0)];
        let [ratio, fc, c1, c2, la, db] = ranges.map(|(low, high)| rng.between(low, high));
        let [current, loss, crack] = [200.0, 20.0, 2.0].map(|most| rng.between(0.0, most));
        let linked = rng.below(2) as f64;
        let stirrups = [6.0, 100.0, 56.5, 0.035, 300.0].map(|value| value * linked);
        let row = [
            cells(&[ratio, fc, c1, c2]),
            "Deformed".into(),
            cells(&[la, 1.0, db, la / db, c1 / db, c2 / db]),
            cells(&stirrups),
            cells(&[current, loss, crack]),
        ];
        (
            row.join(","),
            14.0 * pow(fc / 35.0, 0.5) * (1.0 + 0.2 * linked) * exp(-0.03 * loss - 0.4 * crack),
        )
    });
    let stack = CORRODED.recipe("stack").unwrap();
    let mut paper = CORRODED.recipe("paper").unwrap();
    assert!(
        paper.features.len() == 19
            && paper.select
            && paper.tune > 0
            && paper.learner.name() == "stack"
    );
    // The smaller stack without tuning keeps the test quick.
    (paper.learner, paper.tune) = (stack.learner.clone(), 0);
    let base = [
        ("w_c", "0.5"),
        ("side_cover_mm", "35"),
        ("bars", "1"),
        ("stirrup_fy_MPa", "0"),
        ("current_uA_cm2", "100"),
        ("corrosion_pct", "10"),
        ("crack_mm", "1"),
    ];
    for recipe in [paper, stack, CORRODED.recipe("linear").unwrap()] {
        let model = train(&recipe, &tests);
        let answer = model.predict(&example_with(&CORRODED, &base).unwrap()).unwrap();
        assert!(detail(&answer, "factor").is_none() && !says(&answer.notes, "model", "published"));
        assert_recovers(&model, &base, "crack_mm", ["0.3", "1.7"], exp(-0.4 * 1.4));
        assert_recovers(&model, &base, "corrosion_pct", ["3", "17"], exp(-0.03 * 14.0));
    }
}

#[test]
fn fracture_recovers_a_size_effect() {
    let tests = table(&FRACTURE, "S,W,T,a0,W-a0,a0/W,S/W,w/b,λ,Dmax,age,fc,GF", |rng| {
        let ranges = [
            (60.0, 400.0),
            (3.0, 5.0),
            (80.0, 120.0),
            (0.3, 0.5),
            (0.4, 0.6),
            (0.5, 0.7),
            (10.0, 25.0),
        ];
        let [depth, slender, width, notch, ratio, coarse, dmax] =
            ranges.map(|(low, high)| rng.between(low, high));
        let (age, fc) = (rng.between(14.0, 90.0), rng.between(25.0, 60.0));
        let beam =
            [slender * depth, depth, width, notch * depth, (1.0 - notch) * depth, notch, slender];
        (
            cells(&[&beam[..], &[ratio, coarse, dmax, age, fc]].concat()),
            60.0 * pow(fc, 0.2) * pow(depth / 100.0, 0.4),
        )
    });
    for name in ["paper", "dnn"] {
        let mut recipe = FRACTURE.recipe(name).unwrap();
        let Learner::Dnn(network) = &mut recipe.learner else { panic!("{name} is no network") };
        assert_eq!((recipe.features.len(), &network.hidden[..]), (12, &[42, 65, 37, 18][..]));
        // Fewer epochs keep the test quick.
        network.epochs = 40;
        let model = train(&recipe, &tests);
        let at = |depth: f64| {
            let beam = [
                ("depth_mm", depth),
                ("span_mm", 4.0 * depth),
                ("notch_mm", 0.4 * depth),
                ("width_mm", 100.0),
            ];
            let mix = [
                ("fc_MPa", 40.0),
                ("dmax_mm", 16.0),
                ("w_b", 0.5),
                ("coarse_fraction", 0.6),
                ("age_d", 50.0),
            ];
            model.predict(&FRACTURE.case(beam.into_iter().chain(mix)).unwrap()).unwrap().estimate
        };
        super::assert_near(at(300.0) / at(100.0), pow(3.0, 0.4), 0.1);
    }
}
