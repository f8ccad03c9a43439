use super::{RECIPES, assert_near, fit, lattice, predict};
use bondline::Error;
use bondline::learners::{Dataset, Learner, trees};
use bondline::numerics::{Columns, Metrics, Rng};
use bondline::progress::Progress;

fn line(x: &[f64], y: &[f64]) -> Dataset {
    Dataset::new(Columns::from_fn(x.len(), 1, |row, _| x[row]), y.to_vec())
}

fn along(recipe: &str, data: &Dataset) -> Vec<f64> {
    fit(recipe, data, 0).regressor().predict(&data.x)
}

#[test]
fn growth_policies_match_hand_arithmetic() {
    let data = line(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[0.0, 1.0, 2.0, 20.0, 22.0, 39.0]);
    let expect =
        |recipe: &str, expected: [f64; 6]| assert_near(&along(recipe, &data), &expected, 1e-3);
    expect("name = 'tree'\nmin_leaf = 1", [0.0, 1.0, 2.0, 20.0, 22.0, 39.0]);
    expect("name = 'tree'\nmin_leaf = 2", [1.0, 1.0, 1.0, 27.0, 27.0, 27.0]);
    expect("name = 'tree'\nmin_leaf = 1\nmax_depth = 1", [1.0, 1.0, 1.0, 27.0, 27.0, 27.0]);
    // The third leaf goes to the right half, where it gains more.
    expect(
        "name = 'lgbm'\ntrees = 1\nlearning_rate = 1\nmin_leaf = 1\nmax_leaves = 3",
        [1.0, 1.0, 1.0, 21.0, 21.0, 39.0],
    );
    // The mean is 14 and each half's residuals add up to ∓39. Two half steps cover three quarters
    // of ∓13.
    expect(
        "name = 'gbrt'\ntrees = 2\nlearning_rate = 0.5\nmin_leaf = 3",
        [4.25, 4.25, 4.25, 23.75, 23.75, 23.75],
    );
    // With λ = 3 a leaf is 39 / (3 + 3), and the split gains 2 × 39² / 6 = 507.
    let xgb = "name = 'xgb'\ntrees = 1\nlearning_rate = 1\nmax_depth = 1\nl2 = 3\nmin_gain = ";
    expect(&format!("{xgb}506"), [7.5, 7.5, 7.5, 20.5, 20.5, 20.5]);
    expect(&format!("{xgb}508"), [14.0; 6]);
}

#[test]
fn every_learner_predicts_unseen_rows_and_repeats_from_its_seed() {
    let mut rng = Rng::new(5);
    let (data, unseen) = (lattice(400, 3, &mut rng), lattice(200, 3, &mut rng));
    for recipe in RECIPES {
        let model = fit(recipe, &data, 7);
        let predictions = model.regressor().predict(&unseen.x);
        assert!(Metrics::of(&unseen.y, &predictions).r2 > 0.93, "{recipe}");
        assert_eq!(model, fit(recipe, &data, 7));
        assert_eq!(predictions[137], predict(&model, &unseen.x.row(137)));
    }
    assert_ne!(fit(RECIPES[1], &data, 7), fit(RECIPES[1], &data, 8));
}

#[test]
fn more_values_than_bins_are_spread_evenly() {
    let x: Vec<f64> = (0..5120).map(f64::from).collect();
    // 256 bins of 20 rows: each row is within 9.5 of its bin's mean.
    assert_near(&along("name = 'tree'", &line(&x, &x)), &x, 9.6);
}

#[test]
fn awkward_tables_give_a_result() {
    let tables = [
        line(&[1.0, 2.0], &[3.0, 5.0]),
        line(&[1.0; 6], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
        line(&[1.0, 2.0, 3.0, 4.0], &[7.0; 4]),
        line(&[-1e30, -0.0, 0.0, 1e-320, 1e30], &[1e30, 0.0, 1.0, 1e-300, -1e30]),
        Dataset { groups: vec![9; 4], ..line(&[1.0, 1.0, 2.0, 2.0], &[1.0, 1.0, 2.0, 2.0]) },
    ];
    for (recipe, data) in
        RECIPES.iter().flat_map(|recipe| tables.iter().map(move |data| (recipe, data)))
    {
        fit(recipe, data, 0).regressor().check(1).unwrap();
        assert!(along(recipe, data).iter().all(|value| value.is_finite()), "{recipe} on {data:?}");
    }
    for recipe in RECIPES {
        assert_eq!(along(recipe, &tables[2]), [7.0; 4]);
    }
}

#[test]
fn bad_settings_and_tables_are_refused_by_name() {
    let refusal = |recipe: &str, data: &Dataset| match toml::from_str::<Learner>(recipe) {
        Ok(learner) => learner.fit(data, 0, Progress::silent()).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    let data = line(&[1.0, 2.0], &[3.0, 5.0]);
    assert!(refusal("name = 'forest'\ntrees = 0", &data).contains("trees is 0"));
    assert!(refusal("name = 'forest'\ntress = 5", &data).contains("tress"));
    assert!(
        refusal("name = 'stack'\nxgb.learning_rate = nan", &data)
            .contains("xgb: The setting learning_rate")
    );
    assert!(refusal("name = 'tree'", &line(&[1.0], &[1.0])).contains("has 1"));
    assert!(refusal("name = 'tree'", &line(&[1.0; 20_001], &[1.0; 20_001])).contains("20001"));
    assert!(
        refusal("name = 'tree'", &line(&[1.0, f64::NAN], &[1.0, 2.0])).contains("must be a number")
    );
}

#[test]
fn a_stack_keeps_its_own_defaults_beside_a_changed_setting() {
    let mut expected = trees::Stack::default();
    (expected.meta.depth, expected.forest.min_leaf) = (3, 4);
    let learner: Learner =
        toml::from_str("name = 'stack'\nmeta.depth = 3\nforest.min_leaf = 4").unwrap();
    assert_eq!(learner, Learner::Stack(Box::new(expected)));
}

#[test]
fn a_stack_does_not_trust_members_that_only_recognise_a_group() {
    // Each group has its own random level, which the members learn by heart and cannot carry to
    // another group.
    let mut rng = Rng::new(6);
    let levels: Vec<f64> = (0..150).map(|_| rng.normal()).collect();
    let groups: Vec<u32> = (0..900).map(|row| row / 6).collect();
    let x: Vec<f64> = groups.iter().map(|&group| group.into()).collect();
    let by_row = line(&x, &groups.iter().map(|&group| levels[group as usize]).collect::<Vec<_>>());
    let skill = |data: &Dataset| Metrics::of(&data.y, &along(RECIPES[8], data)).r2;
    assert!(skill(&by_row) > 0.7);
    assert!(skill(&Dataset { groups, ..by_row }) < 0.4);
}

#[test]
fn training_reports_progress_and_can_be_cancelled() {
    let data = lattice(50, 2, &mut Rng::new(7));
    for recipe in &RECIPES[1..] {
        let learner: Learner = toml::from_str(recipe).unwrap();
        assert_eq!(learner.fit(&data, 0, Progress::new(&|done| done < 0.1)), Err(Error::Cancelled));
    }
}

#[test]
fn importances_are_shares_of_the_variance_explained() {
    // The target is 3a + b on a balanced grid, so a explains nine tenths of its variance, and c
    // none.
    let x = Columns::from_fn(800, 3, |row, column| (row >> column & 1) as f64);
    let y = (0..800).map(|row| 3.0 * x.get(row, 0) + x.get(row, 1)).collect();
    assert_near(
        &trees::Forest::default().importances(&Dataset::new(x, y), 0).unwrap(),
        &[0.9, 0.1, 0.0],
        0.01,
    );
}
