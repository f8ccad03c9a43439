use super::{RECIPES, assert_near, fit, lattice, on_or_between, predict};
use bondline::learners::{Dataset, Fitted, Regressor};
use bondline::numerics::{Columns, Rng};
use bondline::shapley::{Background, Lane, Mix, enumerate};

#[test]
fn fast_paths_equal_enumeration_with_ties_at_thresholds() {
    let mut rng = Rng::new(1);
    for (width, rows, weighted) in
        [(1, 3, true), (3, 129, false), (4, 70, true), (7, 4, false), (10, 2, true)]
    {
        for recipe in RECIPES {
            let model = fit(recipe, &lattice(90, width, &mut rng), rng.seed());
            let case: Vec<f64> = (0..width).map(|_| on_or_between(&mut rng)).collect();
            let others = Columns::from_fn(rows, width, |_, _| on_or_between(&mut rng));
            let weights =
                (0..rows).map(|_| if weighted { rng.between(0.1, 3.0) } else { 1.0 }).collect();
            let background = Background::weighted(others, weights).unwrap();
            let plain = enumerate(|row| predict(&model, row), &case, &background).unwrap();
            let (ours, expected) =
                (model.regressor().explain(&case, &background).unwrap(), plain.explanation());
            assert_near(&ours.values, &expected.values, 1e-10);
            assert_near(&[ours.base], &[expected.base], 1e-10);
            let table = model.regressor().table(&case, &background).unwrap();
            assert_near(&table.interactions().concat(), &plain.interactions().concat(), 1e-10);
        }
    }
}

#[test]
fn coalitions_equal_predictions_whatever_players_the_features_follow() {
    let mut rng = Rng::new(2);
    for recipe in RECIPES {
        let model = fit(recipe, &lattice(120, 9, &mut rng), 3);
        for (players, derived) in (0..=13).flat_map(|players| [(players, false), (players, true)]) {
            let mut lane = |_| {
                let all = (1u32 << players) - 1;
                let own = all
                    & if derived { rng.seed() & rng.seed() } else { 1 << rng.below(players + 1) }
                        as u32;
                Lane {
                    players: own,
                    values: (0..1 << own.count_ones()).map(|_| on_or_between(&mut rng)).collect(),
                }
            };
            let lanes: Vec<Lane> = (0..9).map(&mut lane).collect();
            let (mix, mut out) = (Mix { players, lanes: &lanes }, vec![f64::NAN; 1 << players]);
            model.regressor().coalitions(&mix, &mut out);
            assert!(
                out == model.regressor().predict(&mix.columns()),
                "{recipe} with {players} players"
            );
        }
    }
}

#[test]
fn many_cases_at_once_equal_one_at_a_time() {
    let mut rng = Rng::new(3);
    for (width, cases) in [(1, 130), (4, 4100), (8, 150), (9, 130), (3, 2)] {
        let mut data = lattice(150, width + 1, &mut rng);
        data.x.column_mut(1).fill(2.0);
        let Fitted::TreeSum(model) = fit(RECIPES[1], &data, 0) else { unreachable!() };
        let mut draw = |rows| Columns::from_fn(rows, width + 1, |_, _| on_or_between(&mut rng));
        let background = Background::weighted(draw(5), vec![1.0, 2.0, 0.5, 1.0, 4.0]).unwrap();
        let cases = draw(cases);
        let explanations = model.explain_many(&cases, &background).unwrap();
        assert_eq!(explanations.len(), cases.rows());
        for (row, ours) in explanations.iter().enumerate() {
            let expected = model.explain(&cases.row(row), &background).unwrap();
            assert_near(&ours.values, &expected.values, 1e-10);
            assert_near(&[ours.base], &[expected.base], 1e-10);
        }
    }
}

#[test]
fn two_inputs_that_are_both_needed_share_the_gain() {
    // By hand: the tree is 8 when both inputs are 1, so against (0, 0) each gets half.
    let x = Columns::from_rows(&[[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    let model = fit("name = 'tree'\nmin_leaf = 1", &Dataset::new(x, vec![0.0, 0.0, 0.0, 8.0]), 0);
    let background = Background::new(Columns::from_rows(&[[0.0, 0.0]])).unwrap();
    let explanation = model.regressor().explain(&[1.0, 1.0], &background).unwrap();
    assert_near(
        &[explanation.base, explanation.values[0], explanation.values[1]],
        &[0.0, 4.0, 4.0],
        1e-3,
    );
}

#[test]
fn boxes_equal_the_coalition_table_from_no_players_to_sixteen() {
    let mut rng = Rng::new(10);
    for used in [0, 8, 9, 16] {
        let mut data = lattice(400, 16, &mut rng);
        (used..16).for_each(|feature| data.x.column_mut(feature).fill(1.0));
        let model = fit(RECIPES[1], &data, 0);
        let case: Vec<f64> = (0..16).map(|_| on_or_between(&mut rng)).collect();
        let background =
            Background::new(Columns::from_fn(3, 16, |_, _| on_or_between(&mut rng))).unwrap();
        let ours = model.regressor().explain(&case, &background).unwrap();
        let expected = model.regressor().table(&case, &background).unwrap().explanation();
        assert_near(&ours.values, &expected.values, 1e-9);
        assert_near(&[ours.base], &[expected.base], 1e-9);
    }
}

#[test]
fn sixteen_players_add_up_and_seventeen_are_refused() {
    let mut rng = Rng::new(4);
    for recipe in [RECIPES[1], RECIPES[8]] {
        let model = fit(recipe, &lattice(200, 17, &mut rng), 0);
        let background = Background::new(Columns::zeros(1, 17)).unwrap();
        let mut case = [5.0; 17];
        assert!(
            model.regressor().explain(&case, &background).unwrap_err().to_string().contains("16")
        );
        case[3] = 0.0;
        let explanation = model.regressor().explain(&case, &background).unwrap();
        assert_near(
            &[explanation.base + explanation.values.iter().sum::<f64>()],
            &[predict(&model, &case)],
            1e-9,
        );
        assert_near(
            &explanation.values,
            &model.regressor().table(&case, &background).unwrap().explanation().values,
            1e-9,
        );
    }
}
