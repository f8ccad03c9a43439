//! The learners other than trees, through the registry.

use bondline::Error;
use bondline::learners::{Dataset, Fitted, Learner};
use bondline::numerics::{Columns, Metrics, Rng};
use bondline::progress::Progress;
use bondline::shapley::{Background, enumerate};
use proptest::prelude::*;

/// Quick settings of each learner and each kind of kernel.
const SETTINGS: [&str; 13] = [
    "name = 'linear'",
    "name = 'mggp'\npopulation = 60\ngenerations = 25",
    "name = 'svr'\ncost = 10.0",
    "name = 'svr'\nkernel = 'linear'",
    "name = 'svr'\nkernel = 'sigmoid'\ncost = 10.0",
    "name = 'gpr-exact'",
    "name = 'gpr-exact'\nard = false",
    "name = 'gpr-exact'\nkernel = 'squared-exponential'",
    "name = 'gpr-exact'\nkernel = 'matern32'",
    "name = 'gpr-exact'\nkernel = 'matern52'",
    "name = 'gpr-exact'\nkernel = 'rational-quadratic'",
    "name = 'mlp'\nunits = 5\nepochs = 60",
    "name = 'dnn'\nhidden = [16, 9]\nlearning_rate = 0.01\nepochs = 150",
];

pub fn learner(settings: &str) -> Learner {
    toml::from_str(settings).unwrap()
}

fn fit(settings: &str, data: &Dataset) -> Fitted {
    learner(settings).fit(data, 1, Progress::silent()).unwrap()
}

/// Computed cases of `a √b` with noise of 0.05; the third feature is idle, and the features differ
/// in size.
pub fn computed(rows: usize, seed: u64) -> Dataset {
    let mut rng = Rng::new(seed);
    let x = Columns::from_fn(rows, 3, |_, j| [1.0, 100.0, 0.01][j] * rng.between(1.0, 3.0));
    let y = (0..rows)
        .map(|row| x.get(row, 0) * x.get(row, 1).sqrt() / 10.0 + 0.05 * rng.normal())
        .collect();
    Dataset::new(x, y)
}

fn assert_near(ours: &[f64], expected: &[f64], tolerance: f64) {
    let near = ours.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && ours.len() == expected.len(), "{ours:?} is not {expected:?}");
}

#[test]
fn each_learner_learns_repeats_itself_and_survives_saving() {
    let (train, test) = (computed(120, 1), computed(200, 2));
    for settings in SETTINGS {
        let fitted = fit(settings, &train);
        let r2 = Metrics::of(&test.y, &fitted.regressor().predict(&test.x)).r2;
        let straight = settings.contains("sigmoid") || settings.contains("kernel = 'linear'");
        assert!(r2 > if straight { 0.95 } else { 0.98 }, "{settings}: {r2}");
        assert_eq!(fit(settings, &train), fitted, "{settings}");
        assert_eq!(
            postcard::from_bytes::<Fitted>(&postcard::to_allocvec(&fitted).unwrap()).unwrap(),
            fitted
        );
        assert!(
            fitted.regressor().check(3).is_ok() && fitted.regressor().check(0).is_err(),
            "{settings}"
        );
    }
}

#[test]
fn trained_models_are_explained_as_by_enumeration() {
    let (background, case) = (Background::new(computed(7, 3).x).unwrap(), [2.5, 120.0, 0.02]);
    for settings in SETTINGS {
        let fitted = fit(settings, &computed(60, 1));
        let predict = |row: &[f64]| fitted.regressor().predict(&Columns::from_rows(&[row]))[0];
        let ours = fitted.regressor().explain(&case, &background).unwrap();
        // The exponential kernel, which is that learner's default, may be taken in 32 bits.
        let is_narrow = settings.contains("gpr-exact") && !settings.contains("kernel");
        assert_near(
            &ours.values,
            &enumerate(predict, &case, &background).unwrap().explanation().values,
            if is_narrow { 1e-5 } else { 1e-9 },
        );
        assert_near(&[ours.base + ours.values.iter().sum::<f64>()], &[predict(&case)], 1e-9);
    }
}

#[test]
fn degenerate_tables_give_a_result_or_a_clear_error() {
    let base = computed(30, 4);
    let with = |cell: &dyn Fn(usize, usize) -> f64| {
        Dataset::new(Columns::from_fn(30, 3, cell), base.y.clone())
    };
    let tables = [
        ("two rows", base.select(&[0, 1])),
        ("one row, repeated", base.select(&[0; 9])),
        ("every row twice", base.select(&(0..60).map(|row| row / 2).collect::<Vec<_>>())),
        ("a constant column", with(&|row, j| if j == 2 { 0.1 } else { base.x.get(row, j) })),
        ("only zeros", with(&|_, _| 0.0)),
        ("equal columns", with(&|row, _| base.x.get(row, 0))),
        ("huge values", with(&|row, j| 1e27 * base.x.get(row, j))),
        ("tiny values", with(&|row, j| 1e-300 * base.x.get(row, j))),
        ("a constant target", Dataset::new(base.x.clone(), vec![0.3; 30])),
        ("one group", Dataset { groups: vec![7; 30], ..base.clone() }),
    ];
    for settings in SETTINGS {
        for (name, table) in &tables {
            match learner(settings).fit(table, 1, Progress::silent()) {
                Ok(fitted) => {
                    assert_eq!(fitted.regressor().check(3), Ok(()), "{settings}: {name}");
                    let predicted = fitted.regressor().predict(&table.x);
                    assert!(
                        predicted.iter().all(|value| value.abs() < 20.0),
                        "{settings}: {name}: {predicted:?}"
                    );
                }
                Err(error) => {
                    assert!(
                        *name == "two rows" && error.to_string().contains("more rows"),
                        "{name}: {error}"
                    )
                }
            }
        }
    }
}

#[test]
fn training_can_be_cancelled_and_bad_settings_are_named() {
    let data = computed(30, 1);
    for settings in SETTINGS {
        assert_eq!(
            learner(settings).fit(&data, 1, Progress::new(&|_| false)),
            Err(Error::Cancelled),
            "{settings}"
        );
    }
    for (name, setting, value) in
        [("dnn", "hidden", "[8, 0]"), ("svr", "gamma", "nan"), ("mggp", "genes", "0")]
    {
        let error = learner(&format!("name = '{name}'\n{setting} = {value}")).check().unwrap_err();
        assert!(error.to_string().contains(setting), "{error}");
    }
    let error =
        learner("name = 'gpr-exact'").fit(&computed(4001, 1), 1, Progress::silent()).unwrap_err();
    assert!(error.to_string().contains("4000 rows"), "{error}");
}

#[test]
fn a_damaged_byte_is_refused_or_harmless() {
    let data = computed(25, 1);
    let (background, models) =
        (Background::new(computed(2, 2).x).unwrap(), SETTINGS.map(|text| fit(text, &data)));
    let config = ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    };
    let any_byte = prop_oneof![0u8..8, any::<u8>()];
    proptest!(config, |(model in 0..models.len(), at: prop::sample::Index, byte in any_byte)| {
        let mut bytes = postcard::to_allocvec(&models[model]).unwrap();
        *at.get_mut(&mut bytes) = byte;
        let read = postcard::from_bytes::<Fitted>(&bytes).ok();
        if let Some(fitted) = read.filter(|fitted| fitted.regressor().check(3).is_ok()) {
            let explained = fitted.regressor().explain(&data.x.row(0), &background).unwrap();
            prop_assert_eq!(explained.values.len(), 3);
            prop_assert_eq!(fitted.regressor().predict(&data.x).len(), 25);
            prop_assert!(fitted.describe(&[]).is_none_or(|text| text.contains('|')));
        }
    });
}

#[test]
fn a_straight_line_has_the_standard_errors_of_hand_arithmetic() {
    // Sxx = 10, Sxy = 8 and the squared error is 3.6 on 3 degrees of freedom. SciPy's linregress
    // gives p = 0.104.
    let data =
        Dataset::new(Columns::from_fn(5, 1, |row, _| row as f64), vec![1.0, 3.0, 2.0, 5.0, 4.0]);
    let fitted = fit("name = 'linear'\nsquares = false", &data);
    let text = fitted.describe(&["a|b"]).unwrap();
    assert!(
        text.contains("| Intercept | 1.4 | 0.849 |")
            && text.contains("a\\|b)` | 0.8 | 0.346 | 2.31 | 0.1 |"),
        "{text}"
    );
}

#[test]
fn kernel_learners_agree_with_scikit_learn() {
    let x = Columns::from_fn(40, 2, |row, j| (row * [7, 11][j] % 40) as f64 / 39.0);
    let y: Vec<f64> = (0..40)
        .map(|i| x.get(i, 0) * (x.get(i, 0) + x.get(i, 1)) + (i * 3 % 7) as f64 / 30.0)
        .collect();
    let (low, high) = bondline::numerics::stats::range(&y);
    let data = Dataset::new(x, y.iter().map(|y| (y - low) / (high - low)).collect());
    let svr = |kernel: &str| {
        format!("name = 'svr'\nkernel = '{kernel}'\ncost = 2.0\nepsilon = 0.02\ngamma = 0.5")
    };
    // From sklearn's SVR, and its GaussianProcessRegressor with ARD Matérn, white and large
    // constant kernels.
    for (settings, expected) in [
        (svr("linear"), [0.17043, 0.67490]),
        (svr("rbf"), [0.16015, 0.73665]),
        (svr("sigmoid"), [0.18766, 0.61547]),
        ("name = 'gpr-exact'\nkernel = 'matern52'".into(), [0.16346, 0.72768]),
    ] {
        let cases = Columns::from_rows(&[[0.2, 0.7], [0.9, 0.4]]);
        assert_near(&fit(&settings, &data).regressor().predict(&cases), &expected, 2e-3);
    }
}

#[test]
fn relevance_finds_the_idle_feature() {
    let Fitted::KernelSum(model) =
        fit("name = 'gpr-exact'\nkernel = 'matern52'", &computed(120, 1))
    else {
        panic!()
    };
    let relevance = model.relevance();
    assert!(relevance[2] < 0.05 && relevance[0] > 0.2 && relevance[1] > 0.2, "{relevance:?}");
}

#[test]
fn evolution_finds_a_short_law_and_stays_finite_far_away() {
    let data = computed(120, 1);
    let Fitted::ParetoFront(front) = fit("name = 'mggp'\ngenerations = 40\ncomplexity = 4", &data)
    else {
        panic!()
    };
    let equations = front.equations();
    assert!(
        equations
            .windows(2)
            .all(|pair| pair[0].complexity() < pair[1].complexity()
                && pair[0].rmse() > pair[1].rmse())
    );
    let text = equations.last().unwrap().text(&["a", "b", "c"]);
    assert!(text.ends_with("a * sqrt(b)") || text.ends_with("sqrt(b) * a"), "{text}");
    let far = Columns::from_rows(&[[0.0, -1e9, 0.0], [1e30; 3]]);
    assert!(Fitted::from(front).regressor().predict(&far).iter().all(|value| value.is_finite()));
}
