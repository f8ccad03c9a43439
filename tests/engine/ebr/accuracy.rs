//! Errors on real tests. These need the data.

use bondline::learners::{Fold, members};
use bondline::model::{Score, Split, Tests};
use bondline::progress::Progress;

use super::*;
use crate::data;

/// The 855 tests, and those with the further ones after them.
fn tables() -> Option<(Tests, Tests)> {
    let main = data::tests("ebr", "ebr-855.csv")?;
    let mut all = main.clone();
    all.append(&data::tests("ebr", "ebr-extra.csv")?).unwrap();
    all.append(&data::tests("ebr", "ebr-more.csv")?).unwrap();
    Some((main, all))
}

#[test]
fn the_default_model_meets_its_targets_on_unseen_programmes() {
    let Some((main, all)) = tables() else { return };
    for tests in [&main, &all] {
        let evaluation = EBR
            .recipe("gpr")
            .unwrap()
            .evaluate(tests, Split::Programme, true, Progress::silent())
            .unwrap();
        let score = evaluation.score_of(|row| row < main.len());
        println!("trained within {} tests: {score:?}", tests.len());
        assert!(score.errors.rmse <= 4.85);
        assert!((0.86..=0.94).contains(&score.coverage90.unwrap()));
        assert!(score.below_characteristic.unwrap() <= 0.06);
    }
}

#[test]
fn the_lower_tail_holds_for_plates_and_for_sheets() {
    let Some((_, all)) = tables() else { return };
    let recipe = EBR.recipe("gpr").unwrap();
    let evaluation = recipe.evaluate(&all, Split::Programme, true, Progress::silent()).unwrap();
    // However a plate is told from a sheet.
    for is_plate in ["t > 0.7", "t >= 1", "K >= 100000", "K >= 150000"] {
        let class = all.values_of(is_plate).unwrap();
        for wanted in [1.0, 0.0] {
            let score = evaluation.score_of(|row| class[row] == wanted);
            println!("{is_plate} is {wanted}: {score:?}");
            assert!(score.below_characteristic.unwrap() <= 0.07, "{is_plate} is {wanted}");
        }
    }
    // No resistance is above the design value, under either standard.
    assert!(evaluation.score.below_design.unwrap() as f64 <= 0.004 * all.len() as f64);
}

#[test]
fn each_shipped_model_beats_chen_and_teng_on_unseen_programmes() {
    let Some((main, all)) = tables() else { return };
    let formula = model("chen_teng").evaluate(&main).unwrap().score.errors.rmse;
    // Measured independently with SciPy.
    assert!((formula - 5.61).abs() < 0.005);
    for shipped in &EBR.shipped {
        let evaluation = EBR
            .recipe(shipped.name)
            .unwrap()
            .evaluate(&all, Split::Programme, false, Progress::silent())
            .unwrap();
        let rmse = evaluation.score_of(|row| row < main.len()).errors.rmse;
        assert!(rmse < formula, "{}: {rmse}", shipped.name);
        let card = model(shipped.name).card().validation.unwrap().errors.rmse;
        assert!(
            (rmse - card).abs() < 1e-9,
            "the card of {} is out of date: run `make models`",
            shipped.name
        );
    }
}

#[test]
fn a_background_holds_no_test() {
    let Some((_, all)) = tables() else { return };
    for shipped in &EBR.shipped {
        let background = model(shipped.name).background().unwrap();
        assert_eq!(background.weights().len(), 64);
        for centre in (0..64).map(|row| background.rows().row(row)) {
            assert!(all.cases().iter().all(|case| case.values()[..6] != centre[..6]), "{centre:?}");
        }
    }
}

#[test]
fn five_site_tests_improve_the_rest_of_an_unseen_programme() {
    let Some((main, all)) = tables() else { return };
    let (groups, mut rng) = (all.groups(), Rng::new(1));
    let (mut measured, mut before, mut after, mut inside, mut below) =
        (vec![], vec![], vec![], 0.0, [0.0; 2]);
    for fold in Fold::of_groups(&groups, 10, 1) {
        let model = EBR
            .recipe("gpr")
            .unwrap()
            .train(&all.select(&fold.train), Progress::silent())
            .unwrap()
            .model;
        let unseen = |rows: &Vec<usize>| {
            rows.len() >= 10 && rows[0] < main.len() && fold.test.contains(&rows[0])
        };
        for mut rows in members(&groups).into_iter().filter(unseen) {
            for _ in 0..50 {
                rng.shuffle(&mut rows);
                let rest = all.select(&rows[5..]);
                let site = model.calibrated(&all.select(&rows[..5])).unwrap();
                before.extend(model.estimates(&rest.inputs()));
                for (prediction, &test) in
                    site.predict_all(rest.cases()).into_iter().zip(rest.measured())
                {
                    let prediction = prediction.unwrap();
                    inside +=
                        f64::from((prediction.lower90..=prediction.upper90).contains(&Some(test)));
                    below[0] += f64::from(Some(test) < prediction.characteristic);
                    below[1] += f64::from(Some(test) < prediction.design);
                    measured.push(test);
                    after.push(prediction.estimate);
                }
            }
        }
    }
    let [before, after] =
        [before, after].map(|estimates| Score::of(&measured, &estimates).errors.rmse);
    let [coverage, characteristic, design] =
        [inside, below[0], below[1]].map(|count| count / measured.len() as f64);
    println!(
        "RMSE {before} before, {after} after; {coverage} inside; {characteristic} and {design} \
         below"
    );
    assert!(after <= 3.4 && (0.86..=0.94).contains(&coverage) && characteristic <= 0.06);
}
