//! Tuning and feature selection.

use bondline::Error;
use bondline::learners::{Dataset, Learner, Verdict, select_features, tune};
use bondline::numerics::{Columns, Metrics, Rng};
use bondline::progress::Progress;

use crate::learners::{computed, learner};

fn rmse_on_new_cases(learner: &Learner, train: &Dataset) -> f64 {
    let (fitted, test) = (learner.fit(train, 1, Progress::silent()).unwrap(), computed(300, 9));
    Metrics::of(&test.y, &fitted.regressor().predict(&test.x)).rmse
}

#[test]
fn tuning_mends_poor_settings_and_repeats_itself() {
    let data = computed(80, 1);
    let small = ["forest", "xgb", "lgbm", "gbrt", "adaboost"]
        .map(|part| format!("{part}.trees = 8\n"))
        .concat();
    for settings in [
        "name = 'svr'\ngamma = 500.0",
        "name = 'gbrt'\ntrees = 40\nlearning_rate = 0.001",
        "name = 'linear'\ninteractions = false",
        &format!("name = 'stack'\n{small}meta = {{ trees = 30, learning_rate = 0.001 }}"),
    ] {
        let (poor, run) =
            (learner(settings), |poor| tune(poor, &data, 12, 1, Progress::silent()).unwrap());
        let tuned = run(&poor);
        assert!(
            rmse_on_new_cases(&tuned, &data) < 0.6 * rmse_on_new_cases(&poor, &data),
            "{tuned:?}"
        );
        assert_eq!(run(&poor), tuned);
    }
}

#[test]
fn tuning_holds_out_whole_groups() {
    // Each group repeats one noisy case, so only folds that part a group would reward a deep tree.
    let mut rng = Rng::new(2);
    let noise = Dataset::new(
        Columns::from_fn(60, 1, |_, _| rng.normal()),
        (0..60).map(|_| rng.normal()).collect(),
    );
    let grouped = noise.select(&(0..180).map(|row| row / 3).collect::<Vec<_>>());
    let parted = Dataset::new(grouped.x.clone(), grouped.y.clone());
    let deep = learner("name = 'tree'\nmin_leaf = 1");
    let misfit = |data: &Dataset| {
        let fitted = tune(&deep, data, 15, 1, Progress::silent())
            .unwrap()
            .fit(data, 1, Progress::silent())
            .unwrap();
        Metrics::of(&data.y, &fitted.regressor().predict(&data.x)).rmse
    };
    assert!(misfit(&parted) < 0.3 && misfit(&grouped) > 0.7);
}

#[test]
fn tuning_can_be_cancelled_and_needs_groups() {
    let (svr, data) = (learner("name = 'svr'"), computed(30, 1));
    assert_eq!(tune(&svr, &data, 9, 1, Progress::new(&|done| done < 0.5)), Err(Error::Cancelled));
    let error =
        tune(&svr, &Dataset { groups: vec![0; 30], ..data }, 9, 1, Progress::silent()).unwrap_err();
    assert!(error.to_string().contains("at least 3 programmes"), "{error}");
}

#[test]
fn selection_drops_a_copy_a_constant_and_noise() {
    let data = computed(150, 1);
    let x = Columns::from_fn(150, 5, |row, j| match j {
        3 => data.x.get(row, 0).round(),
        4 => 1.0,
        _ => data.x.get(row, j),
    });
    let selection =
        select_features(&Dataset { x, ..data }, &learner("name = 'linear'"), 1, Progress::silent())
            .unwrap();
    assert_eq!(selection.kept, [0, 1]);
    assert!(matches!(
        selection.verdicts[2..],
        [Verdict::Eliminated, Verdict::Redundant { with: 0, .. }, Verdict::Unimportant]
    ));
    assert!(selection.describe(&["a", "b", "c", "d", "e"]).contains("correlates with `a`"));
}
