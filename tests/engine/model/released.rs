//! Model files that were saved in format version 1. They must open, and give the same answers, in
//! every release.
//!
//! Each was trained on computed cases, and none is ever written again.

use std::path::Path;

use super::*;

/// One file for each kind of weights, with its estimate and design value for the worked example
/// when it was saved.
const SAVED: [(&str, f64, f64); 12] = [
    ("gpr", 29.5500628, 6.149526612),
    ("forest", 29.7089590, 4.740786577),
    ("adaboost", 29.4499404, 5.159114292),
    ("catboost", 29.3889796, 5.938907503),
    ("stack", 29.7596072, 6.267043805),
    ("linear", 28.8146659, 5.332041348),
    ("mggp", 29.3233231, 4.242943274),
    ("svr", 32.4490905, 5.236554235),
    ("svr-sigmoid", 29.6291229, 4.877982761),
    ("gpr-exact", 29.4670140, 5.133443694),
    ("mlp", 29.0637267, 5.451654348),
    ("dnn", 29.8504740, 5.580056518),
];

#[test]
fn version_1_files_give_the_answers_that_they_gave() {
    for (name, estimate, design) in SAVED {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/samples/models-v1/{name}.bondline"));
        let model = Model::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        let prediction = model.predict(&joint(&[])).unwrap();
        assert!((prediction.estimate / estimate - 1.0).abs() < 1e-6, "{name}");
        assert!((prediction.design.unwrap() / design - 1.0).abs() < 1e-6, "{name}");
        assert_eq!(
            (model.card().rows, model.explain(&joint(&[]), None).unwrap().shapley.len()),
            (40, 6)
        );
    }
}
