//! Checks that the tests of several learners share.

use super::Regressor;
use crate::numerics::{Columns, Rng};
use crate::shapley::{Background, Lane, Mix, enumerate};

/// Asserts that two lists agree to `tolerance` of their largest value.
pub fn assert_close(ours: &[f64], expected: &[f64], tolerance: f64) {
    let scale = expected.iter().fold(1e-300, |scale: f64, value| scale.max(value.abs()));
    let close = ours.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance * scale);
    assert!(close && ours.len() == expected.len(), "{ours:?} is not {expected:?}");
}

/// Asserts that a model's explanations equal plain enumeration, for plain and for derived features.
pub fn assert_fast_paths(model: &impl Regressor, width: usize, tolerance: f64, rng: &mut Rng) {
    model.check(width).unwrap();
    let predict = |row: &[f64]| model.predict(&Columns::from_rows(&[row]))[0];
    let case: Vec<f64> = (0..width).map(|_| rng.normal()).collect();
    let rows = Columns::from_fn(5, width, |row, j| {
        if row == 0 || rng.below(4) == 0 { case[j] } else { rng.normal() }
    });
    let background = Background::weighted(rows, vec![1.0, 2.0, 3.0, 1.0, 0.5]).unwrap();
    let (ours, plain) = (model.explain(&case, &background), enumerate(predict, &case, &background));
    let (ours, plain) = (ours.unwrap(), plain.unwrap().explanation());
    let total = ours.base + ours.values.iter().sum::<f64>();
    assert_close(
        &[&[ours.base, total], &ours.values[..]].concat(),
        &[&[plain.base, predict(&case)], &plain.values[..]].concat(),
        tolerance,
    );
    for players in 0..8 {
        let mut lane = |_| {
            let own = (rng.below(1 << players) & rng.below(1 << players)) as u32;
            Lane {
                players: own,
                values: (0..1 << own.count_ones()).map(|_| rng.normal()).collect(),
            }
        };
        let lanes: Vec<Lane> = (0..width).map(&mut lane).collect();
        let (mix, mut out) = (Mix { players, lanes: &lanes }, vec![f64::NAN; 1 << players]);
        model.coalitions(&mix, &mut out);
        assert_close(&out, &model.predict(&mix.columns()), tolerance);
    }
}
