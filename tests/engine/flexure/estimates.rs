//! The models: their sense, their explanations, and their errors on real tests.

use bondline::model::{Evidence, Split};
use bondline::numerics::Columns;
use bondline::progress::Progress;
use bondline::shapley::{Background, enumerate};

use super::*;

#[test]
fn as_the_frp_vanishes_every_model_gives_the_plain_beam() {
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let case = random_beam(&mut rng).with_all(&[("tf_mm", 0.02), ("bf_mm", 1.0)]).unwrap();
        let plain = value(&case, "plain");
        for name in FLEXURE.model_names() {
            let model = FLEXURE.model(Some(name)).unwrap();
            assert_within(model.predict(&case).unwrap().estimate, plain, 0.005);
        }
    }
    // A_s f_y (d − 0.514 A_s f_y / (b f_c)), for the parabola and rectangle.
    assert_within(
        value(&beam("As_mm2=942"), "plain"),
        0.471 * (450.0 - 0.514 * 471e3 / 11_400.0),
        1e-4,
    );
}

#[test]
fn more_steel_depth_or_strength_never_lowers_the_estimate_by_over_one_percent() {
    let (model, mut rng) = (FLEXURE.model(None).unwrap(), Rng::new(2));
    let grown: [&[&str]; 6] =
        [&["As_mm2"], &["fy_MPa"], &["fc_MPa"], &["ffu_MPa"], &["h_mm", "d_mm"], &["d_mm"]];
    for _ in 0..400 {
        let case = random_beam(&mut rng);
        for names in grown {
            let most = if names == ["d_mm"] { value(&case, "h_mm / d_mm") - 1.0 } else { 1.0 };
            let row = |step: u32| {
                let mut values = case.values().to_vec();
                for name in names {
                    values[FLEXURE.position(name).unwrap()] *= 1.0 + most * f64::from(step) / 20.0;
                }
                values
            };
            let mut highest: f64 = 0.0;
            for estimate in model.estimates(&Columns::from_rows(&Vec::from_iter((0..20).map(row))))
            {
                highest = highest.max(estimate);
                assert!(estimate >= 0.99 * highest, "{names:?}, {estimate} {highest}: {case:?}");
            }
        }
    }
}

#[test]
fn light_strengthening_keeps_its_interval() {
    let width = |case: &str| {
        let answer = FLEXURE.model(None).unwrap().predict(&beam(case)).unwrap();
        answer.upper90.unwrap() / answer.lower90.unwrap()
    };
    assert_within(width("As_mm2=2000 bf_mm=30"), width(""), 0.1);
}

#[test]
fn strips_in_grooves_rest_on_a_formula() {
    let case = beam("system=nsm tf_mm=2.5 bf_mm=15 plies=3");
    for shipped in &FLEXURE.shipped {
        let answer = FLEXURE.model(Some(shipped.name)).unwrap().predict(&case).unwrap();
        assert_eq!((answer.evidence, answer.lower90), (Evidence::Formula, None));
        assert_within(answer.estimate, value(&case, "said_wu"), 1e-12);
    }
}

#[test]
fn grouped_shapley_values_equal_enumeration_through_the_section_analysis() {
    let (mut rng, players) = (Rng::new(3), FLEXURE.players());
    let case = beam("As_mm2= bars=4 bar_mm=16");
    // A mixture says for each player which beam it comes from: the case, or one of two others.
    let beams = [case.clone(), random_beam(&mut rng), random_beam(&mut rng)];
    let others = [vec![1.0; players.len()], vec![2.0; players.len()]];
    let others = Background::new(Columns::from_rows(&others)).unwrap();
    for name in FLEXURE.model_names() {
        let model = FLEXURE.model(Some(name)).unwrap();
        let estimate = |mixture: &[f64]| {
            let mut values = case.values().to_vec();
            for (player, &from) in players.iter().zip(mixture) {
                for place in player.places(&FLEXURE) {
                    values[place] = beams[from as usize].values()[place];
                }
            }
            model.estimates(&Columns::from_rows(&[values]))[0]
        };
        let plain = enumerate(estimate, &vec![0.0; players.len()], &others).unwrap().explanation();
        let background = FLEXURE.background(&beams[1..]).unwrap();
        let explained = model.explain(&case, Some(&background)).unwrap();
        assert_eq!(explained.shapley.len(), 6);
        for (&(_, actual), expected) in explained.shapley.iter().zip(plain.values) {
            assert!((actual - expected).abs() < 1e-5 * plain.base, "{name}: {actual}, {expected}");
        }
    }
}

#[test]
fn the_default_beats_the_formulas_on_unseen_programmes_and_its_interval_holds() {
    let Some(tests) = crate::data::tests("flexure", "flexure.csv") else { return };
    assert_eq!(tests.len(), 208);
    let recipe = FLEXURE.recipe(FLEXURE.default_model).unwrap();
    let evaluation = recipe.evaluate(&tests, Split::Programme, true, Progress::silent()).unwrap();
    let score = evaluation.score_of(|_| true);
    assert!(score.rms_log.unwrap() <= 0.145, "{score:?}");
    assert!((0.86..=0.94).contains(&score.coverage90.unwrap()), "{score:?}");
}
