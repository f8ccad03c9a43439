//! The working of whole answers, read as a checker would read it.

use bondline::calculator::{Case, Source, Worked};
use bondline::calculators::{self, ebr::EBR};
use bondline::checks::{Assessment, Checker, Part};
use bondline::expr::Math;
use bondline::inputs::Kind;
use bondline::model::{Model, Tests};
use bondline::numerics::Rng;
use bondline::units::System;

fn worked(model: &Model, case: &Case, demand: Option<f64>) -> Option<(Assessment, Vec<Part>)> {
    let checker = Checker::new(model).unwrap();
    let assessment = checker.assess(case, demand, System::Si).ok()?;
    let parts = checker.working(case, &assessment);
    Some((assessment, parts))
}

fn printed(line: &Worked) -> String {
    let symbol = Math::Symbol(line.term.symbol.clone());
    let sides = [Some(&symbol), line.symbols.as_ref()].into_iter().flatten();
    sides.map(Math::to_string).collect::<Vec<_>>().join(" = ")
}

fn line<'a>(parts: &'a [Part], start: &str) -> &'a Worked {
    let mut lines = parts.iter().flat_map(|part| &part.lines);
    lines.find(|line| printed(line).starts_with(start)).unwrap_or_else(|| panic!("no {start}"))
}

/// Printed numbers as an expression again, as they would be keyed into a pocket calculator.
fn keyed_in(math: &Math) -> String {
    match math {
        Math::Number(text) | Math::Text(text) => text.replace('×', "*").replace('−', "-"),
        Math::Symbol(symbol) => symbol.replace('π', "pi"),
        Math::Row(parts) => parts.iter().map(keyed_in).collect(),
        Math::Brackets(inner) => format!("({})", keyed_in(inner)),
        Math::Fraction(over, under) => format!("(({})/({}))", keyed_in(over), keyed_in(under)),
        Math::Root(inner) => format!("sqrt({})", keyed_in(inner)),
        Math::Power(base, power) => format!("({})^({})", keyed_in(base), keyed_in(power)),
    }
}

fn symbols_in(math: &Math) -> Vec<&str> {
    match math {
        Math::Symbol(symbol) => vec![symbol],
        Math::Row(parts) => parts.iter().flat_map(symbols_in).collect(),
        Math::Brackets(inner) | Math::Root(inner) => symbols_in(inner),
        Math::Fraction(a, b) | Math::Power(a, b) => [symbols_in(a), symbols_in(b)].concat(),
        Math::Number(_) | Math::Text(_) => Vec::new(),
    }
}

/// The example, with some of its numbers scaled and its choices drawn afresh.
fn varied(example: &Case, rng: &mut Rng) -> Case {
    let mut case = example.clone();
    for input in &example.calculator().inputs {
        let value = match input.kind {
            Kind::Choice(choices) => Some(rng.below(choices.len()) as f64),
            Kind::Count => Some(1.0 + rng.below(3) as f64),
            _ => case.get(input.name).map(|it| it * [0.5, 1.0, 1.0, 1.5, 4.0][rng.below(5)]),
        };
        case = value.and_then(|value| case.with(input.name, value).ok()).unwrap_or(case);
    }
    case
}

fn assert_can_be_followed(case: &Case, assessment: &Assessment, parts: &[Part]) {
    let lines: Vec<&Worked> = parts.iter().flat_map(|part| &part.lines).collect();
    for (place, line) in lines.iter().enumerate() {
        let about = format!("{} in {case:?}", printed(line));
        for symbol in line.symbols.iter().flat_map(symbols_in) {
            let is_input = case.calculator().inputs.iter().any(|input| input.symbol == symbol);
            let is_earlier = lines[..place].iter().any(|other| other.term.symbol == symbol);
            let is_given = is_input || symbol == "π" || symbol.ends_with("_Ed");
            assert!(is_given || is_earlier, "{symbol} comes from nowhere: {about}");
        }
        if let Some((numbers, value)) = line.numbers.as_ref().zip(line.value) {
            let again = case.evaluate(&keyed_in(numbers)).expect(&about).expect(&about);
            // A difference of two rounded numbers keeps fewer digits than they have.
            let slack = if numbers.to_string().contains('−') { 0.1 } else { 0.005 };
            assert!((again - value).abs() <= slack * value.abs() + 1e-3, "{again}: {about}");
        }
    }
    let is_near = |line: &Worked, value: f64| (line.value.unwrap() / value - 1.0).abs() < 1e-9;
    let estimate = parts.iter().find(|part| part.comparison.is_none()).unwrap();
    assert!(is_near(estimate.lines.last().unwrap(), assessment.prediction.estimate), "{case:?}");
    let compared: Vec<_> = parts.iter().filter_map(|part| part.comparison.as_ref()).collect();
    assert_eq!(compared.len(), assessment.modes.len());
    for comparison in compared.iter().filter(|it| it.result.mode.source == Source::Tests) {
        let Some(resistance) = comparison.result.resistance else { continue };
        let symbol = symbols_in(&comparison.resistance)[0];
        let derived = lines.iter().find(|line| line.term.symbol == symbol).unwrap();
        assert!(derived.numbers.is_some() && is_near(derived, resistance), "{case:?}");
    }
}

#[test]
fn every_answer_can_be_followed_with_a_pocket_calculator() {
    let mut rng = Rng::new(15);
    for calculator in calculators::all() {
        for name in calculator.model_names() {
            let model = calculator.model(Some(name)).unwrap();
            for _ in 0..12 {
                let case = varied(&calculator.example(), &mut rng);
                if let Some((assessment, parts)) = worked(&model, &case, Some(10.0)) {
                    assert_can_be_followed(&case, &assessment, &parts);
                }
            }
        }
    }
}

#[test]
fn a_learned_design_value_is_mechanics_times_learned_times_fractile_factor() {
    let case = EBR.example().with("ffu_MPa", "").unwrap();
    let (assessment, parts) = worked(&EBR.model(None).unwrap(), &case, Some(8.0)).unwrap();
    assert_eq!(printed(line(&parts, "Pest")), "Pest = P × klearn");
    assert_eq!(printed(line(&parts, "Pd,tests")), "Pd,tests = Pest × kd");
    let product: f64 =
        ["P =", "klearn", "kd"].map(|it| line(&parts, it).value.unwrap()).iter().product();
    assert!((product / assessment.prediction.design.unwrap() - 1.0).abs() < 1e-12);
}

#[test]
fn a_sheet_beyond_the_tests_is_worked_as_tested_widths_and_site_tests_as_a_factor() {
    let wide = [("Ef_GPa", 230.0), ("tf_mm", 0.167), ("bf_mm", 900.0), ("bc_mm", 1000.0)];
    let (case, model) = (EBR.example().with_all(&wide).unwrap(), EBR.model(None).unwrap());
    let (assessment, parts) = worked(&model, &case, Some(8.0)).unwrap();
    let [width, count] = ["bf,t", "nb"].map(|symbol| line(&parts, symbol).value.unwrap());
    assert!((width * count - 900.0).abs() < 1e-9);
    assert_can_be_followed(&case, &assessment, &parts);

    let mut site = Tests::new(&EBR);
    for illustrative_kn in [24.0, 25.5, 23.1] {
        site.push(EBR.example(), illustrative_kn, "").unwrap();
    }
    let calibrated = model.calibrated(&site).unwrap();
    let (assessment, parts) = worked(&calibrated, &EBR.example(), Some(8.0)).unwrap();
    assert!(printed(line(&parts, "Pest")).ends_with("× ksite"));
    assert_can_be_followed(&EBR.example(), &assessment, &parts);
}

#[test]
fn only_the_branch_taken_is_shown_with_its_grounds() {
    let grounds = |line: &Worked| line.grounds.iter().map(Math::to_string).collect::<Vec<_>>();
    let working = EBR.example().working("fctm");
    let strength = working.last().unwrap();
    assert_eq!(printed(strength), "fctm = 0.3 × fck^(2/3)");
    assert_eq!(grounds(strength), ["fck ≤ 50 (30 ≤ 50)"]);
    let [factor] = &EBR.example().with("fibre", "glass").unwrap().working("environment")[..] else {
        panic!("a factor from a table has one line");
    };
    assert_eq!((printed(factor), factor.value), ("CE".into(), Some(0.65)));
    assert_eq!(grounds(factor), ["Fibre: Glass", "Exposure: Exterior"]);
}

#[test]
fn the_last_steps_give_both_sides_of_the_governing_mode() {
    let flexure = calculators::named("flexure").unwrap();
    let checker = Checker::new(&flexure.model(None).unwrap()).unwrap();
    let closing = |case: &Case| {
        checker.closing_working(case, &checker.assess(case, Some(130.0), System::Si).unwrap())
    };
    let symbols =
        |part: &Part| part.lines.iter().map(|it| it.term.symbol.clone()).collect::<Vec<_>>();
    let bending = closing(&flexure.example());
    assert_eq!(symbols(&bending.part), ["M", "M_Rd"]);
    assert!(bending.values.iter().any(|(term, value)| term.symbol == "d" && *value == 450.0));

    let service = closing(&flexure.example().with("fc_MPa", 25.0).unwrap());
    assert_eq!(symbols(&service.part), ["σ_c,max", "σ_c"]);
    assert!((service.part.lines[0].value.unwrap() - 0.6 * (25.0 - 8.0)).abs() < 1e-9);
    assert!(service.part.comparison.unwrap().result.fails());
}
