use bondline::checks::Verdict;
use bondline::inputs::Need;

use super::*;

/// The worked example, and for FRP one that ruptures.
fn cases(model: &Model) -> Vec<Case> {
    let example = model.calculator().example();
    let weak = example.with("ffu_MPa", 250.0).ok().filter(|case| model.predict(case).is_ok());
    weak.into_iter().chain([example]).collect()
}

/// From one to seven tests near the worked example, with wide scatter about a random level.
fn any_site(model: &Model, rng: &mut Rng) -> Vec<(Case, f64)> {
    let (level, noise) = (rng.between(-0.7, 0.7), rng.between(0.0, 0.6));
    let mut site = Vec::new();
    for _ in 0..=rng.below(7) {
        let case = near_example(model.calculator(), [1.0, 1.2, 2.5][rng.below(3)], rng);
        if model.predict(&case).is_ok() {
            site.push((case, libm::exp(level + noise * rng.normal())));
        }
    }
    site
}

#[test]
fn the_estimate_moves_towards_the_tests_whichever_mode_governs() {
    for model in MODELS.iter() {
        for case in cases(model) {
            let before = model.predict(&case).unwrap();
            for ratio in [0.5, 0.8, 0.99, 1.01, 1.3] {
                let site = calibrated(model, &repeats(&case, &[ratio; 5])).unwrap();
                let moved = site.predict(&case).unwrap().estimate / before.estimate;
                let share = libm::log(moved) / libm::log(ratio);
                let least = if before.outside && ratio > 1.0 { 0.0 } else { 0.3 };
                assert!((least..1.0001).contains(&share), "{}: {moved} for {ratio}", label(model));
            }
        }
    }
}

#[test]
fn no_resistance_exceeds_a_test_of_the_same_case() {
    let mut rng = Rng::new(1);
    for model in MODELS.iter() {
        for _ in 0..12 {
            let Ok(site) = calibrated(model, &any_site(model, &mut rng)) else { continue };
            let Ok(checker) = Checker::new(&site) else { continue };
            for test in &site.calibration().unwrap().tests {
                let given = checker.assess(&test.case, None, System::Si).unwrap();
                let highest = [given.resistance, given.prediction.design];
                assert!(highest.iter().all(|&it| it < Some(test.measured)), "{}", label(model));
            }
        }
    }
}

#[test]
fn lowering_a_test_never_raises_an_estimate() {
    let mut rng = Rng::new(2);
    for model in MODELS.iter() {
        for _ in 0..12 {
            let mut site = any_site(model, &mut rng);
            let case = near_example(model.calculator(), 1.5, &mut rng);
            let Some(last) = site.len().checked_sub(1) else { continue };
            let mut highest = f64::INFINITY;
            for step in 0..25 {
                site[last].1 = 12.0 * libm::pow(0.8, f64::from(step));
                let Ok(now) = calibrated(model, &site).and_then(|it| it.predict(&case)) else {
                    continue;
                };
                assert!(now.estimate <= highest * (1.0 + 1e-12), "{}", label(model));
                highest = now.estimate;
            }
        }
    }
}

#[test]
fn one_outlier_raises_little_and_is_queried() {
    for model in MODELS.iter() {
        let case = model.calculator().example();
        let before = model.predict(&case).unwrap();
        for others in 0..6 {
            let plain = repeats(&case, &vec![1.0; others]);
            let with_outlier = [plain.clone(), repeats(&case, &[3.5])].concat();
            let after = calibrated(model, &with_outlier).unwrap().predict(&case).unwrap();
            assert!(after.estimate < 1.11 * before.estimate, "{}", label(model));
            assert!(warns(&after, &format!("Test {} ", others + 1)), "{}", label(model));
            let without = calibrated(model, &plain).and_then(|it| it.predict(&case));
            let allowed = without.ok().and_then(|it| it.design).or(before.design);
            assert!(after.design <= allowed.map(|it| 1.15 * it), "{}, {others}", label(model));
        }
    }
}

#[test]
fn tests_unlike_the_case_raise_nothing_and_a_blank_is_not_the_same() {
    let mut compared = 0;
    for model in MODELS.iter() {
        let (calculator, case) = (model.calculator(), model.calculator().example());
        let before = model.predict(&case).unwrap();
        // A tensile strength only caps the estimate, and the cap has a factor of its own.
        let inputs = calculator.inputs.iter().filter(|it| !it.check_only && it.name != "ffu_MPa");
        for input in inputs {
            let others = match (case.get(input.name), input.need) {
                (Some(_), Need::Optional(_)) => vec![case.with(input.name, "")],
                (None, _) => {
                    vec![case.with(input.name, (input.limits[0] * input.limits[1]).sqrt())]
                }
                (Some(place), _) if !input.choices().is_empty() => {
                    vec![case.with(input.name, f64::from(place == 0.0))]
                }
                (Some(value), _) => {
                    [13.0, 1.0 / 13.0].map(|by| case.with(input.name, by * value)).into()
                }
            };
            for other in others.into_iter().flatten().filter(|other| *other != case) {
                let Ok(site) = calibrated(model, &repeats(&other, &[1.8; 6])) else { continue };
                let after = site.predict(&case).unwrap();
                let what = format!("{}, {}", label(model), input.name);
                assert!(after.estimate <= before.estimate * (1.0 + 1e-12), "{what}");
                assert!(after.design <= before.design.map(|it| it * (1.0 + 1e-12)), "{what}");
                assert!(warns(&after, "unlike") || warns(&after, "What was tested"), "{what}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn tests_outside_the_range_raise_nothing_but_can_lower() {
    let mut compared = 0;
    for model in MODELS.iter() {
        let example = model.calculator().example();
        for range in model.ranges().iter().filter(|range| range.quantity == range.field) {
            let at = |value: f64| example.with(&range.field, value);
            let (Ok(case), Ok(beyond)) = (at(range.high), at(1.05 * range.high)) else { continue };
            let Ok(before) = model.predict(&case) else { continue };
            let after = |ratio| calibrated(model, &repeats(&beyond, &[ratio; 6]))?.predict(&case);
            let (Ok(high), Ok(low)) = (after(1.8), after(0.6)) else { continue };
            if model.predict(&beyond).unwrap().outside {
                assert!(high.estimate <= before.estimate * (1.0 + 1e-12), "{}", label(model));
                assert!(high.design <= before.design.map(|it| it * (1.0 + 1e-12)));
                assert!(low.estimate < 0.9 * before.estimate, "{}", label(model));
                compared += 1;
            }
        }
    }
    assert!(compared > 20);
}

#[test]
fn scatter_has_a_floor_and_a_design_value_needs_enough_tests() {
    for model in MODELS.iter() {
        let case = model.calculator().example();
        let before = model.predict(&case).unwrap();
        for count in [1, 2, 3, 4, 30] {
            let site = calibrated(model, &repeats(&case, &vec![1.1; count])).unwrap();
            let after = site.predict(&case).unwrap();
            let what = format!("{}, {count} tests", label(model));
            // 1.645 and 3.09 standard deviations of 10 %.
            assert!(after.characteristic < Some(0.85 * after.estimate), "{what}");
            assert!(after.design < Some(0.74 * after.estimate), "{what}");
            if count < 3 || (count < 4 && before.design.is_none()) {
                assert!(after.design <= before.design.map(|it| it * (1.0 + 1e-12)), "{what}");
            }
        }
    }
}

#[test]
fn results_in_another_unit_are_refused() {
    for model in MODELS.iter() {
        let case = model.calculator().example();
        for ratio in [1000.0, 4.448, 1.0 / 4.448, 0.001] {
            for count in [1, 5] {
                let refusal = calibrated(model, &repeats(&case, &vec![ratio; count])).unwrap_err();
                assert!(refusal.to_string().contains("Check the unit"), "{refusal}");
            }
        }
    }
}

#[test]
fn the_version_follows_the_site_tests_and_the_checksum_does_not() {
    for model in MODELS.iter() {
        let case = model.calculator().example();
        let [one, other] = [1.0, 1.01].map(|it| calibrated(model, &repeats(&case, &[it])).unwrap());
        assert!(one.version() != other.version() && one.version() != model.version());
        assert_eq!(
            (one.checksum(), one.uncalibrated().version()),
            (model.checksum(), model.version())
        );
    }
}

#[test]
fn low_tests_limit_every_case_in_proportion() {
    let mut rng = Rng::new(6);
    for model in MODELS.iter() {
        let tested = repeats(&model.calculator().example(), &[0.5, 0.51, 0.52]);
        let site = calibrated(model, &tested).unwrap();
        for _ in 0..6 {
            let case = near_example(model.calculator(), 2.5, &mut rng);
            let Ok(before) = model.predict(&case) else { continue };
            let most = Some(0.5 * before.estimate);
            assert!(resistance(&site, &case) < most, "{}", label(model));
        }
    }
}

#[test]
fn more_length_or_spacing_than_the_site_tested_never_lowers_a_resistance() {
    for (calculator, name) in [("ebr", "Lf_mm"), ("ebr", "bc_mm"), ("nsm", "Lb_mm")] {
        let model = calculators::named(calculator).unwrap().model(None).unwrap();
        let tested = model.calculator().example().with("standard", "aci").unwrap();
        let site = calibrated(&model, &repeats(&tested, &[1.0, 1.04, 0.97, 1.0, 1.02])).unwrap();
        let as_tested = resistance(&site, &tested).unwrap();
        for times in [1.3, 2.0, 3.0, 8.0] {
            let case = tested.with(name, times * tested.get(name).unwrap()).unwrap();
            assert!(resistance(&site, &case).unwrap() >= as_tested, "{name} × {times}");
        }
    }
}

#[test]
fn a_weaker_joint_does_not_escape_the_design_value_of_the_sites_tests() {
    let model = calculators::named("nsm").unwrap().model(None).unwrap();
    let tested = model.calculator().example();
    let site = calibrated(&model, &repeats(&tested, &[0.4, 0.52, 0.78, 0.66])).unwrap();
    assert!(warns(&site.predict(&tested).unwrap(), "under a tenth of the estimate"));
    for edge in [100.0, 61.0, 60.0, 45.0] {
        let case = tested.with("edge_mm", edge).unwrap();
        let given = Checker::new(&site).unwrap().assess(&case, Some(8.0), System::Si).unwrap();
        assert_eq!(given.verdict, Some(Verdict::Fails), "{edge} mm");
    }
}

#[test]
fn a_share_of_strength_stays_at_most_one() {
    let model = calculators::named("residual").unwrap().model(None).unwrap();
    let case = model.calculator().example();
    let site = calibrated(&model, &repeats(&case, &[2.3; 4])).unwrap();
    assert_eq!(site.predict(&case).unwrap().estimate, 1.0);
}
