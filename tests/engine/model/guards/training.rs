use bondline::calculators::corroded::CORRODED;
use bondline::checks::Verdict;
use bondline::inputs::Need;
use bondline::model::Evidence;

use super::*;

/// `tests`, with each result changed by a function of its row.
fn changed(tests: &Tests, change: impl Fn(usize, f64) -> f64) -> Tests {
    let (mut changed, groups) = (Tests::new(tests.calculator()), tests.programmes());
    for (row, (case, &result)) in tests.cases().iter().zip(tests.measured()).enumerate() {
        let programme = groups.as_ref().map_or(String::new(), |groups| groups[row].to_string());
        changed.push(case.clone(), change(row, result), &programme).unwrap();
    }
    changed
}

fn recipes(calculator: &'static Calculator) -> [Recipe; 2] {
    [forest(calculator), calculator.recipe("gpr").unwrap()]
}

#[test]
fn tests_without_scatter_still_get_the_floor() {
    for calculator in calculators::all() {
        for recipe in recipes(calculator) {
            let tests = table(calculator, 10, 0, 0.0, &mut Rng::new(1));
            let given = train(&recipe, &tests).unwrap().predict(&tests.cases()[0]).unwrap();
            // Ten tests put the design value 4.5 standard deviations down. An onset narrows that.
            let onset = tests.values_of(calculator.onset.unwrap_or("1")).unwrap()[0];
            let most = given.estimate * libm::exp(-0.45 * onset);
            assert!(given.design <= Some(most), "{} {given:?}", calculator.name);
        }
    }
}

#[test]
fn three_programmes_give_no_design_value_and_a_few_more_say_why_it_is_low() {
    for calculator in calculators::all() {
        let given = |programmes: usize| {
            let tests = table(calculator, 40, programmes, 0.1, &mut Rng::new(2));
            train(&forest(calculator), &tests).unwrap().predict(&calculator.example()).unwrap()
        };
        let (three, five) = (given(3), given(5));
        assert_eq!(three.design, None);
        if five.evidence == Evidence::Tests {
            assert!(warns(&three, "only 3 programmes"), "{}", calculator.name);
            assert!(five.notes.iter().any(|note| note.message.contains("only 5 programmes")));
        }
    }
}

#[test]
fn no_design_value_exceeds_a_test_that_the_model_was_trained_on() {
    for calculator in calculators::all() {
        for recipe in recipes(calculator) {
            let plain = table(calculator, 60, 12, 0.03, &mut Rng::new(3));
            let tests = changed(&plain, |row, result| if row == 7 { 0.3 * result } else { result });
            let model = train(&recipe, &tests).unwrap();
            for (case, &measured) in tests.cases().iter().zip(tests.measured()) {
                assert!(model.predict(case).unwrap().design <= Some(measured), "{}", label(&model));
            }
        }
    }
}

#[test]
fn results_in_another_unit_are_refused_even_in_one_row() {
    for calculator in calculators::all() {
        let tests = table(calculator, 20, 5, 0.05, &mut Rng::new(4));
        for recipe in [forest(calculator), forest(calculator).raw()] {
            for ratio in [1000.0, 0.001] {
                let refusal = |tests| train(&recipe, &tests).unwrap_err().to_string();
                assert!(refusal(changed(&tests, |_, it| ratio * it)).contains("Check the unit"));
                let one = changed(&tests, |row, it| if row == 4 { ratio * it } else { it });
                assert!(refusal(one).starts_with("Test 5 is"));
            }
        }
    }
}

#[test]
fn a_given_input_that_no_test_gave_leaves_no_design_value() {
    let mut compared = 0;
    for calculator in calculators::all() {
        let (full, example) =
            (table(calculator, 40, 8, 0.1, &mut Rng::new(5)), calculator.example());
        let optional = calculator.inputs.iter().filter(|it| matches!(it.need, Need::Optional(_)));
        for input in optional.filter(|input| !input.check_only) {
            let value = input.example.unwrap_or((input.limits[0] + input.limits[1]) / 4.0);
            let (Ok(blank), Ok(given)) =
                (example.with(input.name, ""), example.with(input.name, value))
            else {
                continue;
            };
            let mut tests = Tests::new(calculator);
            for (row, case) in full.cases().iter().enumerate() {
                let Ok(case) = case.with(input.name, "") else { continue };
                tests.push(case, full.measured()[row], &(row % 8).to_string()).unwrap();
            }
            let Ok(model) = train(&forest(calculator), &tests) else { continue };
            let [blank, given] = [blank, given].map(|case| model.predict(&case).unwrap());
            // The mechanics or a cap may read it, and then it needs no learning.
            let caps = calculator.cap.into_iter().chain(calculator.total.iter().map(|it| it.cap));
            let known = caps.chain([calculator.result.expr]);
            let read = calculator.compile(known).unwrap().all_inputs_read();
            let is_read = read >> calculator.position(input.name).unwrap() & 1 == 1;
            if blank.design.is_some() && !is_read && input.choices().is_empty() {
                assert!(given.design.is_none() && warns(&given, input.name), "{}", input.name);
                compared += 1;
            }
        }
    }
    assert!(compared >= 3);
}

#[test]
fn an_input_that_no_test_varied_leaves_no_design_value_elsewhere() {
    let nsm = calculators::named("nsm").unwrap();
    let (varied, mut tests) = (table(nsm, 20, 0, 0.1, &mut Rng::new(8)), Tests::new(nsm));
    for (case, &result) in varied.cases().iter().zip(varied.measured()) {
        tests.push(case.with("edge_mm", 100.0).unwrap(), result, "").unwrap();
    }
    let model = train(&forest(nsm), &tests).unwrap();
    let at = |edge: f64| model.predict(&nsm.example().with("edge_mm", edge).unwrap()).unwrap();
    assert!(at(100.0).design.is_some() && at(30.0).design.is_none());
}

/// Tests of 40 sound bars, and of bars with the given `damage` that are `gain` times as strong.
fn bars(cause: &str, damage: &[f64], gain: impl Fn(f64) -> f64) -> Tests {
    let (mut rng, mut tests) = (Rng::new(6), Tests::new(&CORRODED));
    for (row, &amount) in [&[0.0; 40], damage].concat().iter().enumerate() {
        let sound = near_example(&CORRODED, 1.3, &mut rng).with("corrosion_pct", 0.0).unwrap();
        let mechanics = sound.evaluate("sound").unwrap().unwrap();
        let result = mechanics * gain(amount) * libm::exp(0.05 * rng.normal());
        tests.push(sound.with(cause, amount).unwrap(), result, &(row % 8).to_string()).unwrap();
    }
    tests
}

#[test]
fn a_published_effect_stays_until_enough_tests_span_it() {
    for (cause, much) in [("corrosion_pct", 8.0), ("crack_mm", 0.8)] {
        let at = |model: &Model, amount: f64| {
            let sound = CORRODED.example().with("corrosion_pct", 0.0).unwrap();
            model.predict(&sound.with(cause, amount).unwrap()).unwrap()
        };
        for name in ["gpr", "linear", "forest"] {
            let recipe = CORRODED.recipe(name).unwrap();
            for few in
                [&[much][..], &[much; 12], &[0.01 * much; 12], &[much, 1.5 * much, 2.0 * much]]
            {
                let model = train(&recipe, &bars(cause, few, |it| 1.0 + 0.02 * it)).unwrap();
                let (sound, damaged) = (at(&model, 0.0), at(&model, much));
                assert_eq!((damaged.evidence, damaged.design), (Evidence::Formula, None));
                assert!(damaged.estimate < 0.9 * sound.estimate, "{name}, {cause}, {few:?}");
            }
        }
        let many: Vec<f64> = (1..=20).map(|step| f64::from(step) * much / 10.0).collect();
        let tests = bars(cause, &many, |it| libm::exp(-0.3 * it / much));
        let learned = at(&train(&forest(&CORRODED), &tests).unwrap(), much);
        assert!(learned.evidence == Evidence::Tests && learned.design.is_some(), "{learned:?}");
    }
}

/// A model's file as format 1 held it, after an `edit` of its description.
fn in_format_1(model: &Model, edit: impl Fn(&mut serde_json::Value)) -> Model {
    let bytes = model.to_bytes().unwrap();
    let length = u32::from_le_bytes(bytes[10..14].try_into().unwrap()) as usize;
    let mut description: serde_json::Value =
        serde_json::from_slice(&bytes[14..][..length]).unwrap();
    description.as_object_mut().unwrap().remove("untested");
    description["scatter"].as_object_mut().unwrap().remove("groups");
    edit(&mut description);
    let json = serde_json::to_vec(&description).unwrap();
    let (length_bytes, weights) =
        ((json.len() as u32).to_le_bytes(), &bytes[14 + length..bytes.len() - 4]);
    let mut file = [b"BONDLINE", &[1, 0][..], &length_bytes, &json, weights].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Model::from_bytes(&file).unwrap()
}

#[test]
fn the_guards_hold_for_files_of_format_1() {
    let nsm = calculators::named("nsm").unwrap();
    let model = train(&forest(nsm), &table(nsm, 10, 0, 0.0, &mut Rng::new(7))).unwrap();
    let given = |edit: &dyn Fn(&mut serde_json::Value)| {
        in_format_1(&model, edit).predict(&nsm.example()).unwrap()
    };
    let plain = given(&|_| ());
    assert!(plain.design.unwrap() < 0.64 * plain.estimate);
    let in_newtons = given(&|it| it["mechanics"] = "mean / 1000".into());
    assert!(in_newtons.design.is_none() && warns(&in_newtons, "another unit"));
    let three = given(&|it| it["card"]["programmes"] = 3.into());
    assert!(three.design.is_none() && warns(&three, "only 3 programmes"));
    let wild = given(&|it| {
        it["card"]["validation"]["rmse"] = 10_000.into();
        it["card"]["validation"]["r2"] = (-1e6).into();
    });
    assert!(wild.design.is_none() && warns(&wild, "went wild"));

    let one_corroded = train(&forest(&CORRODED), &bars("corrosion_pct", &[8.0], |_| 1.0)).unwrap();
    let dropped = in_format_1(&one_corroded, |it| {
        (it["factor"], it["evidence"]) = (serde_json::Value::Null, "tests".into());
        it["features"][0] = "ln(fc_MPa) + corrosion_pct / 100".into();
    });
    let at = |loss: f64| {
        dropped.predict(&CORRODED.example().with("corrosion_pct", loss).unwrap()).unwrap().design
    };
    assert!(at(0.0).is_some() && at(8.0).is_none());
}

#[test]
fn a_wild_model_cannot_be_kept() {
    let Some(tests) = crate::data::tests("ebr", "ebr-extra.csv") else { return };
    let refusal = train(&tests.calculator().recipe("linear").unwrap(), &tests).unwrap_err();
    assert!(refusal.to_string().contains("cannot be kept"), "{refusal}");
}

#[test]
fn no_check_passes_a_demand_that_broke_a_test_of_the_users_own_model() {
    for calculator in calculators::all().into_iter().filter(|it| it.takes_demand()) {
        for programmes in [3, 8] {
            let plain = table(calculator, 40, programmes, 0.03, &mut Rng::new(9));
            let tests = changed(&plain, |_, result| 0.4 * result);
            let model = train(&forest(calculator), &tests).unwrap();
            let checker = Checker::new(&model).unwrap();
            for (case, &measured) in tests.cases().iter().zip(tests.measured()) {
                let given = checker.assess(case, Some(measured), System::Si).unwrap();
                assert!(given.resistance < Some(measured), "{}", label(&model));
                assert_ne!(given.verdict, Some(Verdict::Ok), "{}", label(&model));
            }
        }
    }
}
