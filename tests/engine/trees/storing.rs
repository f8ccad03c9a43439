use super::{RECIPES, assert_near, fit, lattice, predict};
use bondline::learners::{Dataset, Fitted};
use bondline::numerics::{Columns, Rng};
use bondline::shapley::Background;
use serde_json::json;

fn reloaded(model: &Fitted) -> Fitted {
    postcard::from_bytes(&postcard::to_allocvec(model).unwrap()).unwrap()
}

#[test]
fn a_saved_model_agrees_on_both_sides_of_each_threshold() {
    let mut rng = Rng::new(8);
    let x = Columns::from_fn(40, 1, |_, _| rng.between(0.1, 0.3));
    let data = Dataset::new(x, (0..40).map(|_| rng.normal()).collect());
    for recipe in RECIPES {
        let model = fit(recipe, &data, 0);
        assert_eq!(reloaded(&model), model);
    }
    let model = fit("name = 'tree'\nmin_leaf = 1", &data, 0);
    let (saved, stored) = (reloaded(&model), serde_json::to_value(&model).unwrap());
    let thresholds = stored["TreeSum"]["cuts"][0].as_array().unwrap();
    assert_eq!(thresholds.len(), 39);
    for threshold in thresholds.iter().map(|threshold| threshold.as_f64().unwrap()) {
        let sides = |model| {
            [threshold.next_down(), threshold, threshold.next_up()].map(|x| predict(model, &[x]))
        };
        let [below, on, above] = sides(&saved);
        assert!(below == on && on != above && sides(&model) == [below, on, above]);
    }
    assert_near(&saved.regressor().predict(&data.x), &data.y, 1e-4);
}

#[test]
fn neighbouring_32_bit_values_are_told_apart() {
    let x = [1.0, 1f32.next_up().into(), 1f32.next_up().next_up().into()];
    let data = Dataset::new(Columns::from_fn(3, 1, |row, _| x[row]), vec![1.0, 2.0, 3.0]);
    assert_near(
        &reloaded(&fit("name = 'tree'\nmin_leaf = 1", &data, 0)).regressor().predict(&data.x),
        &data.y,
        1e-4,
    );
}

fn ensemble(shape: &[u8], thresholds: &[u8], leaves: &[i16]) -> serde_json::Value {
    let leaves: Vec<[u8; 2]> = leaves.iter().map(|leaf| leaf.to_le_bytes()).collect();
    let scale = json!({ "base": 10.0, "step": 0.5 });
    json!({
        "cuts": [[1.0, 2.0]], "scale": scale, "shape": shape,
        "thresholds": thresholds, "leaves": leaves,
    })
}

#[test]
fn stored_trees_are_summed_or_polled_as_by_hand() {
    // Three stumps. At x = 0, 1.5 and 3 their leaves are (2, 8, -4), (6, 8, 20) and (6, 0, 20).
    let stumps = ensemble(&[1, 1, 1, 0, 0, 0, 0, 0, 0], &[0, 1, 0], &[2, 6, 8, 0, -4, 20]);
    let predictions = |stored: &serde_json::Value| {
        [0.0, 1.5, 3.0].map(|x| predict(&serde_json::from_value(stored.clone()).unwrap(), &[x]))
    };
    let polled =
        |weights: [u16; 3]| json!({ "TreeMedian": { "ensemble": stumps, "weights": weights } });
    assert_eq!(predictions(&json!({ "TreeSum": stumps })), [13.0, 27.0, 23.0]);
    assert_eq!(predictions(&polled([1, 1, 1])), [11.0, 14.0, 13.0]);
    // A leaf that brings exactly half of the weight wins, as in scikit-learn.
    assert_eq!(predictions(&polled([1, 1, 2])), [8.0, 14.0, 13.0]);
}

#[test]
fn a_stored_meta_learner_reads_its_leaves_as_by_hand() {
    // Every member gives 11, 13 and 13 at x = 0, 1.5 and 3, so the answers to "above 12?" are all
    // no or all yes.
    let stump = ensemble(&[1, 0, 0], &[0], &[2, 6]);
    let members =
        json!({ "sums": vec![&stump; 4], "median": { "ensemble": stump, "weights": [1] } });
    for (depth, trees) in [(1, 1), (4, 300), (5, 2), (8, 257)] {
        // The first leaf is -32768 steps and the last is 32767.
        let mut tables = vec![[[0u8; 16]; 2]; (1usize << depth).div_ceil(16)];
        tables
            .last_mut()
            .unwrap()
            .iter_mut()
            .for_each(|bytes| bytes[15.min((1 << depth) - 1)] = 255);
        let splits: Vec<_> =
            (0..depth * trees).map(|level| json!({ "feature": level % 5, "cut": 0 })).collect();
        let scale = json!({ "base": 0.0, "step": 1.0 / trees as f64 });
        let meta = json!({
            "cuts": vec![[12.0]; 5], "scale": scale, "depth": depth,
            "splits": splits, "tables": tables.repeat(trees),
        });
        let model: Fitted =
            serde_json::from_value(json!({ "Stacked": { "members": members, "meta": meta } }))
                .unwrap();
        model.regressor().check(1).unwrap();
        assert_near(
            &[predict(&model, &[0.0]), predict(&model, &[3.0])],
            &[-32768.0, 32767.0],
            1e-9,
        );
    }
}

#[test]
fn broken_trees_are_refused() {
    let loads = |trees| serde_json::from_value::<Fitted>(json!({ "TreeSum": trees })).is_ok();
    let chain = |depth: usize| {
        let shape = [&[1][..], &[0, 1].repeat(depth - 1), &[0, 0]].concat();
        ensemble(&shape, &vec![0; depth], &vec![0; depth + 1])
    };
    assert!(loads(chain(64)) && !loads(chain(65)));
    assert!(!loads(ensemble(&[0, 1, 0], &[0], &[1, 2])), "a split that is its own child");
    assert!(!loads(ensemble(&[1, 0, 0], &[2], &[1, 2])), "a missing threshold");
    assert!(!loads(ensemble(&[2, 0, 0], &[0], &[1, 2])), "a missing feature");
    assert!(!loads(ensemble(&[1, 0], &[0], &[1])), "a missing leaf");
}

#[test]
fn damaged_weights_are_refused_or_harmless() {
    let mut rng = Rng::new(9);
    let data = lattice(12, 7, &mut rng);
    let background = Background::new(Columns::zeros(1, 7)).unwrap();
    let mut refused = 0;
    for recipe in [RECIPES[1], RECIPES[6], RECIPES[8]] {
        let bytes = postcard::to_allocvec(&fit(recipe, &data, 0)).unwrap();
        for _ in 0..1500 {
            let mut damaged = bytes.clone();
            damaged[rng.below(bytes.len())] = rng.seed() as u8 >> rng.below(8);
            match postcard::from_bytes::<Fitted>(&damaged) {
                Ok(model) if model.regressor().check(7).is_ok() => {
                    assert!(
                        model.regressor().predict(&data.x).iter().all(|value| value.is_finite())
                    );
                    assert!(
                        model.regressor().explain(&[5.0; 7], &background).unwrap().base.is_finite()
                    );
                }
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 500);
}
