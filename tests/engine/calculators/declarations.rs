//! What must hold for every calculator and every model.

use bondline::calculator::sketch::{HEIGHT, Shape, WIDTH};
use bondline::calculator::{Calculator, Case, Context, Entry};
use bondline::calculators;
use bondline::inputs::Need;
use bondline::model::{Evidence, Recipe, Score};
use bondline::numerics::Rng;
use bondline::tables::{Options, Table};

/// Valid cases with each input at one of its limits, or left out, as far as the others allow.
fn corners(calculator: &'static Calculator, count: usize) -> Vec<Case> {
    let (mut rng, mut case) = (Rng::new(4), calculator.example());
    let walk = |_| {
        for _ in 0..3 * calculator.inputs.len() {
            let input = &calculator.inputs[rng.below(calculator.inputs.len())];
            let limit = input.limits.get(rng.below(2 + usize::from(input.need != Need::Required)));
            let entry = limit.map_or(Entry::Blank, |&limit| limit.into());
            if let Ok(next) = case.with(input.name, entry) {
                case = next;
            }
        }
        case.clone()
    };
    (0..count).map(walk).collect()
}

#[test]
fn every_expression_compiles() {
    for calculator in calculators::all() {
        let expressions = (calculator.steps.iter().map(|step| step.name))
            .chain(calculator.rules.iter().map(|rule| rule.when))
            .chain(calculator.details.iter().chain([&calculator.result]).map(|output| output.expr))
            .chain(calculator.features.iter().copied())
            .chain(
                calculator
                    .cap
                    .into_iter()
                    .chain(calculator.factor)
                    .chain(calculator.band.into_iter().flatten()),
            );
        calculator.compile(expressions).unwrap();
        for formula in &calculator.formulas {
            calculator
                .compile(formula.steps.iter().map(|step| format!("{}.{}", formula.name, step.name)))
                .unwrap();
        }
        for rule in &calculator.rules {
            assert!(
                rule.field == "model" || calculator.input(rule.field).is_some(),
                "{}",
                rule.field
            );
        }
        for name in calculator.recipe_names() {
            let Recipe { features, mechanics, learner, .. } = calculator.recipe(name).unwrap();
            calculator.compile_for_cases(features.iter().chain(&mechanics)).unwrap();
            learner.check().unwrap();
        }
    }
}

#[test]
fn every_example_is_answered_without_a_warning_and_prints_its_working() {
    for calculator in calculators::all() {
        let case = calculator.example();
        assert_eq!(super::predict(&case).warnings, [], "{}", calculator.name);
        for result in case.formulas() {
            let last = case.working(result.formula.name).pop().unwrap();
            assert_eq!(last.value, result.value, "{}", result.formula.name);
        }
        assert!(
            calculator
                .inputs
                .iter()
                .all(|input| input.help.ends_with('.') && !input.group.is_empty())
        );
    }
}

#[test]
fn every_heading_of_an_input_finds_that_input() {
    for calculator in calculators::all() {
        for (index, input) in calculator.inputs.iter().enumerate() {
            let others = calculator
                .inputs
                .iter()
                .filter(|other| other.name != input.name && other.need == Need::Required);
            let others: Vec<&str> = others.map(|other| other.name).collect();
            for heading in [input.name, input.symbol, input.label].iter().chain(input.synonyms) {
                let value = input.choices().first().map_or("1", |choice| choice.name);
                let text = format!(
                    "{heading};{}\n{value}{}\n",
                    others.join(";"),
                    ";1".repeat(others.len())
                );
                let table = Table::open(calculator, text.as_bytes(), &Options::default()).unwrap();
                assert_eq!(table.columns()[0].field, Some(index), "{}: {heading}", calculator.name);
            }
        }
    }
}

#[test]
fn shapley_values_are_finite_and_add_up_at_the_corners() {
    for calculator in calculators::all() {
        let corners = corners(calculator, 16);
        for name in calculator.model_names() {
            let model = calculator.model(Some(name)).unwrap();
            for (case, other) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let context = format!("{} {name} for {case:?}", calculator.name);
                let estimate = model.predict(case).expect(&context).estimate;
                let other = calculator.background(std::slice::from_ref(other)).unwrap();
                for background in [None, Some(&other)] {
                    let explained = model.explain(case, background).expect(&context);
                    let parts = || {
                        explained.shapley.iter().map(|(_, value)| *value).chain([explained.base])
                    };
                    let size = parts().map(f64::abs).sum::<f64>();
                    assert!(
                        size.is_finite() && (parts().sum::<f64>() - estimate).abs() <= 1e-9 * size,
                        "{context}"
                    );
                }
            }
        }
    }
}

#[test]
fn results_are_positive_and_in_order_at_the_corners() {
    for calculator in calculators::all() {
        let corners = corners(calculator, 400);
        for name in calculator.model_names() {
            for (case, answer) in
                corners.iter().zip(calculator.model(Some(name)).unwrap().predict_all(&corners))
            {
                let answer = answer.unwrap_or_else(|cause| panic!("{name} for {case:?}: {cause}"));
                let values: Vec<f64> =
                    [answer.design, answer.characteristic, Some(answer.estimate)]
                        .into_iter()
                        .flatten()
                        .collect();
                assert!(values[0] > 0.0 && values.is_sorted(), "{name} for {case:?}: {values:?}");
                assert!(
                    answer.details.iter().all(|detail| detail.value > 0.0),
                    "{name} for {case:?}"
                );
            }
        }
    }
}

#[test]
fn sketches_stay_on_the_sheet_and_name_real_inputs() {
    for calculator in calculators::all() {
        for case in corners(calculator, 100).iter().chain([&calculator.example()]) {
            let mut sketches = case.drawings(&Context::default());
            sketches.push(calculator.sketch.unwrap()(case));
            for shape in sketches.into_iter().flat_map(|sketch| sketch.shapes) {
                let points = match &shape {
                    Shape::Dimension(from, to, name) => {
                        assert!(case.get(name).is_some(), "{name}");
                        vec![*from, *to]
                    }
                    Shape::Block(from, to, _)
                    | Shape::Force(from, to, _)
                    | Shape::Guide(from, to) => vec![*from, *to],
                    Shape::Disc(at, ..) | Shape::Caption(at, _) | Shape::Amount { at, .. } => {
                        vec![*at]
                    }
                    Shape::Line(points) | Shape::Polygon(points, _) | Shape::Curve(points, _) => {
                        points.clone()
                    }
                };
                let inside =
                    |[x, y]: &[f64; 2]| (0.0..=WIDTH).contains(x) && (0.0..=HEIGHT).contains(y);
                assert!(points.iter().all(inside), "{shape:?} for {case:?}");
            }
        }
    }
}

#[test]
fn computed_models_follow_their_formulas_and_claim_no_accuracy() {
    for (calculator, name) in [("nsm", "forest"), ("fracture", "dnn")] {
        let calculator = calculators::named(calculator).unwrap();
        let model = calculator.model(Some(name)).unwrap();
        let fresh = calculator.recipe(name).unwrap().computed_cases(calculator, 2000, 77).unwrap();
        let mape = Score::of(fresh.measured(), &model.estimates(&fresh.inputs())).errors.mape;
        assert!(mape <= 3.0, "{name}: {mape}");

        let answer = model.predict(&calculator.example()).unwrap();
        assert_eq!(
            (answer.evidence, answer.lower90, answer.design),
            (Evidence::Computed, None, None)
        );
        assert_ne!(calculator.default_model, name);
        assert!(
            model.card().validation.is_none()
                && model.card_markdown().contains("fidelity, not accuracy")
        );
    }
}
