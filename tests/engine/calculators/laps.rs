//! The check of `corroded`: anchorages, laps and the steel that is left.

use bondline::calculator::Case;
use bondline::calculators::corroded::CORRODED;
use bondline::checks::{Checker, Series, Verdict};
use bondline::learners::Fold;
use bondline::model::Explained;
use bondline::numerics::stats;
use bondline::tables::{Field, Options, Table};
use bondline::units::System;

use super::{
    assert_near, assess, detail, example_with, failing, predict, refused_fields, says, value,
};

/// A sound 20 mm bar of 500 MPa in C25, with 25 mm of cover.
fn bar(changes: &[(&str, &str)]) -> Case {
    let sound = [("fc_MPa", "33"), ("db_mm", "20"), ("cover_mm", "25"), ("corrosion_pct", "0")];
    example_with(&CORRODED, &[&sound[..], changes].concat()).unwrap()
}

fn checked(case: &Case, name: &str) -> f64 {
    detail(&assess(case, None).prediction, name).unwrap()
}

fn required(changes: &[(&str, &str)]) -> f64 {
    checked(&bar(changes), "required_mm")
}

fn verdict(changes: &[(&str, &str)]) -> Verdict {
    assess(&bar(changes), None).verdict.unwrap()
}

/// Another implementation's tests have 410, 780 and 1760 mm, and 570, 1100 and 2480 mm.
#[test]
fn eurocode_lengths_match_independent_arithmetic() {
    let expected = [("12", 405.6, 573.6), ("20", 776.9, 1098.7), ("40", 1754.7, 2481.6)];
    for (diameter, anchorage, lap) in expected {
        assert_near(required(&[("db_mm", diameter)]), anchorage, 0.06);
        let lapped = [("db_mm", diameter), ("joint", "lap"), ("lapped_pct", "50")];
        assert_near(required(&lapped), lap, 0.06);
    }
    assert_near(required(&[("joint", "lap")]), 1.5 * 776.9, 0.1);
    assert_near(required(&[("bond", "poor")]), 776.9 / 0.7, 0.1);
    assert_near(required(&[("bar_stress_MPa", "300")]), 776.9 * 300.0 * 1.15 / 500.0, 0.1);
    assert_eq!(required(&[("bar_stress_MPa", "20")]), 200.0);
    assert_eq!(required(&[("bar_stress_MPa", "20"), ("joint", "lap")]), 300.0);
    // By hand: the basic length is 807.2 mm; with 80 mm of cover, α1 = 0.7 and α2 = 0.85.
    assert_near(required(&[("end", "hook")]), 807.2, 0.1);
    assert_near(required(&[("end", "hook"), ("cover_mm", "80")]), 807.2 * 0.595, 0.1);
}

#[test]
fn aci_lengths_match_other_implementations() {
    let aci = [("standard", "aci"), ("fc_MPa", "36"), ("fy_MPa", "420"), ("cover_mm", "20")];
    let with = |changes: &[(&str, &str)]| required(&[&aci[..], changes].concat());
    assert_near(with(&[]), 962.09, 0.01);
    assert_near(with(&[("joint", "lap"), ("bond", "poor")]), 962.09 * 1.3 * 1.3, 0.02);
    assert_near(with(&[("fy_MPa", "500")]), 962.09 * 1.15 * 500.0 / 420.0, 0.02);
    assert_near(with(&[("db_mm", "16"), ("cover_mm", "16")]), 962.09 * 0.8 * 0.8, 0.02);
    assert_eq!(with(&[("db_mm", "8")]), 300.0);
    // Darwin's table has 48 in.
    let inch = [("db_mm", "25.4"), ("cover_mm", "25.4"), ("fy_MPa", "413.7"), ("fc_MPa", "35.58")];
    assert_near(with(&inch), 1219.0, 12.0);
}

#[test]
fn a_force_a_bar_stress_and_a_bond_stress_are_one_demand() {
    // By hand: 300 MPa on 314.16 mm² is 94.248 kN, and over 600 mm a bond stress of 2.5 MPa.
    let used = |changes: &[(&str, &str)], demand| {
        assess(&bar(&[changes, &[("lb_mm", "600")]].concat()), demand).utilisation.unwrap()
    };
    let expected = 536.1 / 600.0;
    assert_near(used(&[("bar_stress_MPa", "300")], None), expected, 1e-3);
    assert_near(used(&[("bar_force_kN", "94.248")], None), expected, 1e-3);
    assert_near(used(&[], Some(2.5)), expected, 1e-3);
    assert_near(used(&[("bar_force_kN", "10")], Some(2.5)), expected, 1e-3);
    assert_eq!(assess(&bar(&[]), None).verdict, None);
}

#[test]
fn a_sound_bar_can_pass_but_not_beyond_what_was_checked() {
    let with = |changes: &[(&str, &str)]| {
        verdict(&[&[("bar_stress_MPa", "435"), ("lb_mm", "780")], changes].concat())
    };
    assert_eq!(with(&[]), Verdict::Ok);
    assert_eq!(with(&[("lb_mm", "770")]), Verdict::Fails);
    assert_eq!(with(&[("lb_mm", "3000"), ("bar_stress_MPa", "440")]), Verdict::Fails);
    let beyond = [
        ("surface", "plain"),
        ("fy_MPa", ""),
        ("fy_MPa", "1800"),
        ("fc_MPa", "18"),
        ("cover_mm", "8"),
    ];
    for change in beyond {
        assert_eq!(with(&[change, ("lb_mm", "3000")]), Verdict::NotVerified, "{change:?}");
    }
    let hooked = |length| with(&[("end", "hook"), ("cover_mm", "80"), ("lb_mm", length)]);
    assert_eq!(
        ["470", "490", "690"].map(hooked),
        [Verdict::Fails, Verdict::NotVerified, Verdict::Ok]
    );
}

#[test]
fn corroded_bond_can_fail_and_never_passes() {
    let corroded = [("corrosion_pct", "5"), ("bar_stress_MPa", "200")];
    let at = |length| assess(&bar(&[&corroded[..], &[("lb_mm", length)]].concat()), None);
    // By hand: 357.4 mm when sound. The laws leave 0.3795 to 0.8607, and their median is 0.6641.
    let lengths = ["required_mildest_mm", "required_corroded_mm", "required_harshest_mm"];
    for (name, factor) in lengths.into_iter().zip([0.8607, 0.6641, 0.3795]) {
        assert_near(detail(&at("500").prediction, name).unwrap(), 357.4 / factor, 0.3);
    }
    assert_eq!(failing(&at("500")), ["corroded_length"]);
    for (length, words) in [("600", "but not under the harshest"), ("950", "even the harshest")] {
        let answer = at(length);
        assert_eq!(answer.verdict, Some(Verdict::NotVerified));
        assert!(matches!(&answer.reasons()[..], [reason] if reason.message.contains(words)));
    }
    for measure in [("corrosion_pct", "0.1"), ("crack_mm", "0.01"), ("remaining_db_mm", "19.99")] {
        let slight = [measure, ("bar_stress_MPa", "50"), ("lb_mm", "5000")];
        assert_eq!(verdict(&slight), Verdict::NotVerified);
    }
}

#[test]
fn the_result_leads_with_the_force_and_what_limits_it() {
    let short = assess(&bar(&[("lb_mm", "400")]), None).prediction;
    assert_near(detail(&short, "length_ratio").unwrap(), 400.0 / 776.9, 1e-4);
    assert_near(detail(&short, "capacity_kN").unwrap(), 136.59 * 400.0 / 776.9, 0.01);
    assert!(says(&short.notes, "capacity_kN", "Bond governs"));
    let long = assess(&bar(&[("lb_mm", "1000")]), None).prediction;
    assert_near(detail(&long, "capacity_kN").unwrap(), 136.66, 0.01);
    assert!(says(&long.notes, "capacity_kN", "steel governs"));
}

#[test]
fn size_gives_the_length_that_passes_or_that_the_laws_ask_for() {
    let checker = Checker::new(&CORRODED.model(None).unwrap()).unwrap();
    let lengths = |loss| {
        let case = bar(&[("bar_stress_MPa", "200"), ("corrosion_pct", loss)]);
        let tried = checker.size(&case, None, System::Si).unwrap().tried;
        tried.iter().map(|it| (value(&it.best.case, "lb_mm"), it.best.passes())).collect::<Vec<_>>()
    };
    assert_eq!(lengths("0"), [(360.0, true)]);
    assert_eq!(lengths("5"), [(540.0, false), (960.0, false)]);
}

#[test]
fn size_names_the_length_that_its_advice_is_about() {
    let checker = Checker::new(&CORRODED.model(None).unwrap()).unwrap();
    let case = bar(&[("bar_stress_MPa", "200"), ("corrosion_pct", "5"), ("lb_mm", "400")]);
    let sizing = checker.size(&case, None, System::Si).unwrap();
    assert!(sizing.tried.iter().all(|it| it.best.holds()));
    let [advice] = &sizing.advice[..] else { panic!("{:?}", sizing.advice) };
    assert!(
        advice.starts_with("With bond length 540 mm: It is long enough under some"),
        "{advice}"
    );
}

#[test]
fn below_the_least_length_no_force_is_credited() {
    // A lap of 20 mm bars is at least 15 diameters long, and to ACI 1.3 × 300 mm.
    for (standard, short, long) in [("eurocode", "299", "300"), ("aci", "389", "390")] {
        let lap = |length| bar(&[("joint", "lap"), ("standard", standard), ("lb_mm", length)]);
        assert_eq!(checked(&lap(short), "capacity_kN"), 0.0);
        assert!(says(&assess(&lap(short), None).prediction.notes, "capacity_kN", "minimum"));
        assert!(checked(&lap(long), "capacity_kN") > 0.0);
    }
}

#[test]
fn a_law_that_leaves_no_bond_fails_without_absurd_figures() {
    // Stanish's 1 − 3.5 η is zero from a loss of 28.6 %.
    let lost = [("law", "stanish"), ("corrosion_pct", "30"), ("lb_mm", "800")];
    let answer = assess(&bar(&lost).with("bar_force_kN", 20.0).unwrap(), None);
    assert_eq!((answer.verdict, answer.utilisation), (Some(Verdict::Fails), None));
    assert_eq!(answer.governing().unwrap().mode.label, "No bond is left");
    assert_eq!(detail(&answer.prediction, "capacity_kN"), Some(0.0));
    for name in ["length_ratio", "required_corroded_mm", "force_kN", "factor"] {
        assert_eq!(detail(&answer.prediction, name), None, "{name}");
    }
}

#[test]
fn a_lap_longer_than_the_tests_is_a_note_on_the_estimate() {
    let answer = assess(&bar(&[("lb_mm", "1200"), ("bar_force_kN", "60")]), None);
    assert_eq!((answer.verdict, &answer.prediction.warnings[..]), (Some(Verdict::Ok), &[][..]));
    assert!(says(&answer.prediction.notes, "lb_mm", "concerns the estimate"));
}

#[test]
fn a_sweep_of_the_length_sets_the_force_carried_against_the_bar_force() {
    let model = CORRODED.model(None).unwrap();
    let series = |name, span| {
        let case = bar(&[("bar_force_kN", "60")]);
        let samples = Checker::new(&model).unwrap().sweep(&case, None, name, span).unwrap();
        Series::of(&samples, &model).unwrap()
    };
    let readings = series("lb_mm", [400.0, 1000.0]).readings;
    assert!(readings.iter().all(|it| (it.demand.unwrap() - 60.0).abs() < 1e-9));
    assert!(readings.is_sorted_by_key(|it| it.estimate));
    assert_near(readings[0].resistance.unwrap(), 136.59 * 400.0 / 776.9, 0.01);
    assert!(series("corrosion_pct", [0.0, 10.0]).total.is_none());
}

#[test]
fn each_law_can_be_chosen() {
    let sound = predict(&bar(&[])).estimate;
    let laws = &CORRODED.input("law").unwrap().choices()[1..];
    assert_eq!(laws.len(), 11);
    for law in laws {
        let case = bar(&[("corrosion_pct", "8"), ("law", law.name)]);
        assert_near(predict(&case).estimate / sound, value(&case, law.name), 1e-12);
    }
}

#[test]
fn spalled_cover_is_refused_with_the_reason() {
    let refusal = example_with(&CORRODED, &[("cover_mm", "0")]).unwrap_err();
    assert!(refusal.to_string().contains("spalled"));
}

#[test]
fn token_stirrups_add_nothing() {
    let token = [("stirrup_db_mm", "0.008"), ("stirrup_spacing_mm", "0.15")];
    let refused = refused_fields(example_with(&CORRODED, &token));
    assert_eq!(refused, ["stirrup_db_mm", "stirrup_spacing_mm"]);
    let cracked = |stirrups: &[(&str, &str)]| {
        predict(&bar(&[stirrups, &[("crack_mm", "1.5")]].concat())).estimate
    };
    assert_eq!(cracked(&[("stirrup_db_mm", "6"), ("stirrup_spacing_mm", "1000")]), cracked(&[]));
}

#[test]
fn no_bar_anchors_more_than_its_yield_force() {
    let mild = [("db_mm", "12"), ("cover_mm", "40"), ("fy_MPa", "240"), ("fc_MPa", "38")];
    let answer = predict(&bar(&mild));
    // By hand: 240 MPa × 113.1 mm².
    assert_near(detail(&answer, "force_kN").unwrap(), 27.143, 0.001);
    assert!(says(&answer.notes, "fy_MPa", "yields before"));
}

#[test]
fn a_remaining_diameter_stands_for_its_loss_of_section() {
    let by_mass = bar(&[("corrosion_pct", "19")]);
    for mass in ["", "5"] {
        let measured = bar(&[("corrosion_pct", mass), ("remaining_db_mm", "18")]);
        for name in ["R", "Fy", "Fyk"] {
            assert_near(value(&measured, name), value(&by_mass, name), 1e-9);
        }
    }
    let thicker = example_with(&CORRODED, &[("remaining_db_mm", "17")]);
    assert_eq!(refused_fields(thicker), ["remaining_db_mm"]);
}

/// One tension test: the share of the mass that is left, and that of the yield force.
#[derive(Clone, Copy)]
struct Tension {
    mass: f64,
    force: f64,
}

/// The exponents on the mass that is left: by least squares of the logarithms, and that which 5 %
/// of the tests exceed.
fn exponents(tests: &[Tension]) -> (f64, f64) {
    let (mut products, mut squares, mut own) = (0.0, 0.0, Vec::new());
    for test in tests {
        let (mass, force) = (libm::log(test.mass), libm::log(test.force));
        products += mass * force;
        squares += mass * mass;
        own.push(force / mass);
    }
    (products / squares, stats::quantile(&own, 0.95))
}

#[test]
fn the_steel_that_is_left_is_fitted_to_tests_and_beats_uniform_loss_on_unseen_programmes() {
    let Some(path) = crate::data::path("bar-yield.csv") else { return };
    let (mut tests, mut labels, mut programmes) = (Vec::new(), Vec::new(), Vec::new());
    for row in csv::Reader::from_path(path).unwrap().deserialize() {
        let row: std::collections::BTreeMap<String, String> = row.unwrap();
        let number = |name: &str| row[name].parse::<f64>().unwrap();
        tests.push(Tension {
            mass: 1.0 - number("corrosion_pct") / 100.0,
            force: number("yield_ratio"),
        });
        labels.push(row["programme"].clone());
        programmes.push(labels.iter().position(|it| *it == row["programme"]).unwrap() as u32);
    }
    let (mean, characteristic) = exponents(&tests);
    let half = bar(&[("corrosion_pct", "50")]);
    assert_near(value(&half, "ln(left) / ln(0.5)"), mean, 0.005);
    assert_near(value(&half, "ln(left_k) / ln(0.5)"), characteristic, 0.005);

    let (mut fitted, mut uniform, mut below) = (0.0, 0.0, 0.0);
    for fold in Fold::of_groups(&programmes, 10, 1) {
        let training: Vec<Tension> = fold.train.iter().map(|&row| tests[row]).collect();
        let (mean, characteristic) = exponents(&training);
        for Tension { mass, force } in fold.test.iter().map(|&row| tests[row]) {
            fitted += (force - libm::pow(mass, mean)).powi(2);
            uniform += (force - mass).powi(2);
            below += f64::from(force < libm::pow(mass, characteristic));
        }
    }
    let count = tests.len() as f64;
    assert_near((uniform / count).sqrt(), 0.102, 0.0005);
    assert_near((fitted / count).sqrt(), 0.086, 0.0005);
    assert_near(below / count, 0.056, 0.0005);
}

#[test]
fn a_demand_in_a_table_is_a_force_or_a_bond_stress_by_its_unit() {
    for (heading, field) in
        [("demand_kN", "bar_force_kN"), ("Demand (kN)", "bar_force_kN"), ("demand", "demand")]
    {
        let text = format!("{heading},fc_MPa,db_mm,cover_mm,lb_mm,crack_mm\n3,38,16,30,400,0\n");
        let table = Table::open(&CORRODED, text.as_bytes(), &Options::default()).unwrap();
        assert_eq!(Field::all(&CORRODED)[table.columns()[0].field.unwrap()].name, field);
    }
}

#[test]
fn the_explanation_of_the_force_adds_up_and_a_longer_lap_adds_to_it() {
    for name in CORRODED.model_names() {
        let model = CORRODED.model(Some(name)).unwrap();
        for length in ["500", "4000"] {
            let lap = bar(&[("lb_mm", length), ("corrosion_pct", "5")]);
            let Explained { base, shapley } = model.explain_total(&lap, None).unwrap();
            let sum: f64 = shapley.iter().map(|(_, effect)| effect).sum();
            assert_near(
                base + sum,
                detail(&model.predict(&lap).unwrap(), "force_kN").unwrap(),
                1e-9,
            );
            assert!(shapley.iter().any(|&(player, effect)| player == "lb_mm" && effect > 0.0));
        }
    }
}
