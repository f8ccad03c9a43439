use bondline::calculator::Case;
use bondline::calculators::residual::RESIDUAL;
use bondline::checks::Verdict;
use bondline::model::Split;
use bondline::numerics::Rng;
use bondline::progress::Progress;

use super::{assert_near, assess, detail, example_with, predict, refused_fields, says};

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&RESIDUAL, changes).unwrap()
}

fn random_beams(count: usize) -> Vec<Case> {
    let mut rng = Rng::new(3);
    let mut draw = || {
        let (width, depth) = (rng.between(80.0, 500.0), rng.between(80.0, 900.0));
        let inputs = [
            ("corrosion_pct", 0.0),
            ("fc_MPa", rng.between(15.0, 70.0)),
            ("b_mm", width),
            ("d_mm", depth),
            ("As_mm2", rng.between(0.003, 0.03) * width * depth),
            ("shear_span_mm", rng.between(1.0, 6.0) * depth),
            ("surface", rng.below(2) as f64),
            ("anchorage", rng.below(2) as f64),
            ("stirrups", rng.below(2) as f64),
        ];
        RESIDUAL.case(inputs).unwrap()
    };
    (0..count).map(|_| draw()).collect()
}

#[test]
fn every_model_gives_exactly_one_without_corrosion_and_never_rises() {
    for name in RESIDUAL.model_names() {
        let model = RESIDUAL.model(Some(name)).unwrap();
        for beam in random_beams(20).into_iter().chain([case(&[])]) {
            let at = |step: u32| {
                let corroded = beam.with("corrosion_pct", f64::from(step) / 2.0).unwrap();
                model.predict(&corroded).unwrap().estimate
            };
            let shares: Vec<f64> = (0..=160).map(at).collect();
            assert_eq!(shares[0], 1.0, "{name}");
            assert!(shares.is_sorted_by(|less, more| more <= less), "{name} for {beam:?}");
        }
    }
}

#[test]
fn the_moment_is_the_share_of_the_sound_one() {
    let answer = assess(&case(&[("sound_kNm", "200")]), None).prediction;
    assert_near(detail(&answer, "moment_kNm").unwrap(), 200.0 * answer.estimate, 1e-9);
    let characteristic = 200.0 * answer.characteristic.unwrap();
    assert_near(detail(&answer, "characteristic_kNm").unwrap(), characteristic, 1e-9);
    assert_eq!(detail(&predict(&case(&[("sound_kNm", "")])), "moment_kNm"), None);
}

#[test]
fn it_says_that_its_tests_were_accelerated_and_gives_no_ok() {
    for loss in ["0", "10"] {
        let case = case(&[("corrosion_pct", loss)]);
        assert!(says(&predict(&case).notes, "model", "accelerated"));
        assert_eq!(assess(&case, Some(0.01)).verdict, Some(Verdict::NotVerified));
        assert_eq!(assess(&case, Some(1.01)).verdict, Some(Verdict::Fails));
        assert_eq!(assess(&case, None).resistance, None);
        assert_eq!(assess(&case, None).prediction.design, None);
    }
}

#[test]
fn the_demand_is_a_design_moment_or_a_share() {
    let by_moment = |moment| assess(&case(&[("design_moment_kNm", moment)]), None);
    assert_eq!(by_moment("90").demand, Some(0.5));
    assert_eq!(by_moment("90").verdict, Some(Verdict::NotVerified));
    assert_eq!(by_moment("175").verdict, Some(Verdict::Fails));
    let mistaken = assess(&case(&[]), Some(150.0));
    assert!(mistaken.verdict.is_none() && says(&mistaken.prediction.warnings, "demand", "a share"));
    let alone = example_with(&RESIDUAL, &[("design_moment_kNm", "90"), ("sound_kNm", "")]);
    assert_eq!(refused_fields(alone), ["sound_kNm"]);
}

#[test]
fn steel_that_cannot_fit_is_refused() {
    let choked = [("b_mm", "100"), ("h_mm", "150"), ("As_mm2", "50000")];
    assert_eq!(refused_fields(example_with(&RESIDUAL, &choked)), ["As_mm2"]);
}

#[test]
fn the_default_meets_its_error_and_coverage_on_unseen_programmes() {
    let Some(tests) = crate::data::tests("residual", "residual.csv") else { return };
    assert_eq!(tests.len(), 444);
    let recipe = RESIDUAL.recipe(RESIDUAL.default_model).unwrap();
    let unseen = recipe.evaluate(&tests, Split::Programme, true, Progress::silent()).unwrap();
    assert!(unseen.score.errors.rmse <= 0.185, "{:?}", unseen.score);

    let losses = RESIDUAL.compile_for_cases(["corrosion_pct"]).unwrap().columns(&tests.inputs());
    for is_low in [true, false] {
        let score = unseen.score_of(|row| (losses.get(row, 0) <= 10.0) == is_low);
        assert!((0.86..=0.94).contains(&score.coverage90.unwrap()), "{score:?}");
    }
}
