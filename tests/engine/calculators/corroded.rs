use bondline::calculator::{Case, Entry};
use bondline::calculators::corroded::CORRODED;
use bondline::model::{Evidence, Score, Split};
use bondline::numerics::Rng;
use bondline::progress::Progress;

use super::{assert_near, detail, example_with, predict, refused_fields, says, value};

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&CORRODED, changes).unwrap()
}

fn random_cases(count: usize) -> Vec<Case> {
    let mut rng = Rng::new(11);
    let ranges = [
        ("fc_MPa", 10.0, 90.0),
        ("db_mm", 8.0, 40.0),
        ("cover_mm", 10.0, 150.0),
        ("side_cover_mm", 10.0, 300.0),
        ("lb_mm", 300.0, 1500.0),
        ("corrosion_pct", 0.0, 30.0),
        ("crack_mm", 0.0, 3.0),
        ("stirrup_db_mm", 4.0, 12.0),
        ("stirrup_spacing_mm", 50.0, 250.0),
    ];
    let mut draw = || {
        let numbers = ranges.map(|(name, low, high)| (name, rng.between(low, high)));
        let choices = ["surface", "stirrups", "specimen"].map(|name| (name, rng.below(2) as f64));
        CORRODED.case(numbers.into_iter().chain(choices)).unwrap()
    };
    (0..count).map(|_| draw()).collect()
}

#[test]
fn sound_bond_matches_the_model_code() {
    // A test of fib's structuralcodes, which has η2 = 0.7.
    let fib =
        case(&[("fc_MPa", "120"), ("db_mm", "20"), ("cover_mm", "20"), ("side_cover_mm", "90")]);
    assert_near(0.7 * value(&fib, "local.splitting"), 8.185, 0.001);
    assert_near(value(&fib, "local.pullout"), 2.5 * 120f64.sqrt(), 1e-12);
    // By hand: every ratio is 1 but lb/d = 20, so the bar stress is 54 × 20^0.55 = 280.52 MPa.
    let plain = [("fc_MPa", "25"), ("db_mm", "25"), ("cover_mm", "25"), ("lb_mm", "500")];
    assert_near(value(&case(&plain), "sound"), 280.52 / 80.0, 0.001);
    // Two legs of 8 mm, 100 mm apart, around two bars: Ktr = 100.53 / 5000.
    let linked =
        case(&[&plain[..], &[("stirrup_db_mm", "8"), ("stirrup_spacing_mm", "100")]].concat());
    assert_near(value(&linked, "sound.stress"), 280.52 * (1.0 + 12.0 * 0.020_106), 0.02);
}

#[test]
fn the_laws_match_hand_arithmetic_and_their_median_is_the_factor() {
    let case = case(&[("corrosion_pct", "5"), ("cover_mm", "35"), ("db_mm", "16")]);
    let expected = [
        ("cabrera", 0.72),
        ("stanish", 0.825),
        ("yuan", 0.6463),
        ("lee", 0.7554),
        ("chung", 0.3795),
        ("bhargava_pullout", 0.6641),
        ("bhargava_flexure", 0.5001),
        ("kivell", 0.8207),
        ("lin_zhao", 0.6563),
        ("ma", 0.65),
        ("guo", 0.8607),
    ];
    expected.into_iter().for_each(|(name, factor)| assert_near(value(&case, name), factor, 1e-4));
    let (answer, sound) =
        (predict(&case), predict(&case.with("corrosion_pct", 0.0).unwrap()).estimate);
    let [lowest, highest] = answer.spread.unwrap();
    for (bond, factor) in [(answer.estimate, 0.6641), (lowest, 0.3795), (highest, 0.8607)] {
        assert_near(bond / sound, factor, 1e-4);
    }
}

#[test]
fn without_corrosion_the_factor_is_exactly_one_and_it_never_rises() {
    let program = CORRODED.compile_for_cases(["lowest", "R", "highest"]).unwrap();
    for case in random_cases(40) {
        for (name, other, most) in
            [("corrosion_pct", "crack_mm", 80.0), ("crack_mm", "corrosion_pct", 10.0)]
        {
            let alone = case.with(other, Entry::Blank).unwrap();
            let at = |step: u32| {
                program.row(alone.with(name, most * f64::from(step) / 400.0).unwrap().values())
            };
            let factors: Vec<Vec<f64>> = (0..=400).map(at).collect();
            assert_eq!(factors[0], [1.0; 3]);
            assert!(
                factors.iter().all(|three| three.is_sorted() && three[0] >= 0.0 && three[1] > 0.0)
            );
            for pair in factors.windows(2) {
                assert!(
                    pair[0].iter().zip(&pair[1]).all(|(less, more)| more <= less),
                    "{name}: {pair:?} {case:?}"
                );
            }
        }
    }
}

#[test]
fn a_crack_gives_the_middle_of_the_model_codes_ranges() {
    let rows = [
        ("ribbed", "no", [0.6, 0.45, 0.325]),
        ("plain", "no", [0.75, 0.55, 0.35]),
        ("ribbed", "yes", [0.9, 0.75, 0.65]),
    ];
    for (surface, stirrups, factors) in rows {
        for (width, factor) in ["0.3", "0.6", "1.5"].into_iter().zip(factors) {
            let case = case(&[
                ("corrosion_pct", ""),
                ("crack_mm", width),
                ("surface", surface),
                ("stirrups", stirrups),
            ]);
            assert_near(detail(&predict(&case), "factor").unwrap(), factor, 1e-12);
        }
    }
}

#[test]
fn either_measure_is_enough_and_with_both_the_worse_governs() {
    assert_eq!(
        refused_fields(example_with(&CORRODED, &[("corrosion_pct", "")])),
        ["corrosion_pct"]
    );
    let (mass, crack) =
        (predict(&case(&[])), predict(&case(&[("corrosion_pct", ""), ("crack_mm", "1")])));
    let (wide, fine) =
        (predict(&case(&[("crack_mm", "1")])), predict(&case(&[("crack_mm", "0.05")])));
    assert_eq!((wide.estimate, fine.estimate), (crack.estimate, mass.estimate));
    assert!(
        says(&wide.notes, "crack_mm", "governs") && says(&fine.notes, "corrosion_pct", "governs")
    );
}

#[test]
fn no_shipped_model_gives_a_design_value_and_each_says_why() {
    for name in CORRODED.model_names() {
        for loss in ["0", "5"] {
            let answer = CORRODED
                .model(Some(name))
                .unwrap()
                .predict(&case(&[("corrosion_pct", loss)]))
                .unwrap();
            assert_eq!(
                (answer.evidence, answer.characteristic, answer.design),
                (Evidence::Formula, None, None)
            );
            let noted = says(&answer.notes, "model", "not been checked against tests");
            assert_eq!(noted, loss == "5");
        }
    }
}

#[test]
fn forces_follow_from_the_bonded_surface_and_the_corroded_section() {
    let answer = predict(&case(&[]));
    // By hand: π × 16 × 240 = 12,064 mm², and 500 MPa × 201.06 mm² × 0.95 to the power of 1, 1.55
    // and 3.22.
    assert_near(detail(&answer, "force_kN").unwrap(), 12.0637 * answer.estimate, 0.001);
    assert_near(detail(&answer, "uniform_yield_kN").unwrap(), 95.504, 0.001);
    assert_near(detail(&answer, "yield_kN").unwrap(), 92.848, 0.002);
    assert_near(detail(&answer, "characteristic_yield_kN").unwrap(), 85.226, 0.002);
    assert!(says(&answer.notes, "fy_MPa", "bond fails before"));
    assert!(says(&predict(&case(&[("lb_mm", "1500")])).notes, "fy_MPa", "yields before"));
    assert_eq!(detail(&predict(&case(&[("fy_MPa", "")])), "yield_kN"), None);
    // A crack of 1 mm stands for 0.25 mm of penetration, which leaves a bar of 15.5 mm.
    let cracked = predict(&case(&[("corrosion_pct", ""), ("crack_mm", "1")]));
    assert_near(detail(&cracked, "uniform_yield_kN").unwrap(), 94.346, 0.001);
}

#[test]
fn the_default_is_a_bar_in_a_member_and_names_what_it_assumes() {
    let answer = predict(&case(&[]));
    assert!(
        says(&answer.defaults, "specimen", "member")
            && says(&answer.defaults, "side_cover_mm", "equal")
    );
    assert!(answer.estimate < predict(&case(&[("specimen", "cube")])).estimate);
    assert_eq!(answer.estimate, predict(&case(&[("specimen", "beam")])).estimate);

    let linked = predict(&case(&[("stirrups", "yes")]));
    for (field, words) in
        [("stirrup_db_mm", "6 mm"), ("stirrup_spacing_mm", "300 mm"), ("bars", "Two")]
    {
        assert!(says(&linked.notes, field, words));
    }
    assert_eq!(linked.estimate, predict(&case(&[("stirrup_db_mm", "6")])).estimate);
    assert_eq!(
        answer.estimate,
        predict(&case(&[("stirrup_db_mm", "0"), ("stirrup_spacing_mm", "0")])).estimate
    );
}

#[test]
fn the_default_follows_physical_trends() {
    for case in random_cases(200) {
        let (answer, scaled) =
            (predict(&case), |name| predict(&case.with(name, 1.2 * value(&case, name)).unwrap()));
        for name in ["fc_MPa", "cover_mm", "side_cover_mm", "stirrup_db_mm"] {
            assert!(
                scaled(name).estimate >= answer.estimate * (1.0 - 1e-12),
                "{name} for {case:?}"
            );
        }
        for name in ["lb_mm", "stirrup_spacing_mm", "corrosion_pct", "crack_mm"] {
            assert!(
                scaled(name).estimate <= answer.estimate * (1.0 + 1e-12),
                "{name} for {case:?}"
            );
        }
        assert!(detail(&scaled("lb_mm"), "force_kN") > detail(&answer, "force_kN"));
        let with = |name, choice: &str| predict(&case.with(name, choice).unwrap()).estimate;
        assert!(with("stirrups", "yes") > with("stirrups", "no"));
        let sound = case.with("crack_mm", 0.0).unwrap();
        let [plain, ribbed] =
            ["plain", "ribbed"].map(|surface| predict(&sound.with("surface", surface).unwrap()));
        assert!(plain.estimate < ribbed.estimate);
    }
}

#[test]
fn the_default_meets_its_error_on_unseen_programmes() {
    let Some(tests) = crate::data::tests("corroded", "rebar-sound.csv") else { return };
    assert_eq!(tests.len(), 245);
    // The Model Code's 6.60 MPa was measured apart, in Python.
    assert_near(Score::of_formulas(&tests)[0].1.errors.rmse, 6.60, 0.01);
    let recipe = CORRODED.recipe(CORRODED.default_model).unwrap();
    let rmse = recipe
        .evaluate(&tests, Split::Programme, false, Progress::silent())
        .unwrap()
        .score
        .errors
        .rmse;
    assert!(rmse <= 5.7, "{rmse}");
    assert_near(CORRODED.model(None).unwrap().card().validation.unwrap().errors.rmse, rmse, 1e-6);
}
