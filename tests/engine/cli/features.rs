//! Further columns as features. The tables are computed, with effects that no formula has.

use bondline::calculators::named;
use bondline::checks::Checker;
use bondline::model::Model;
use bondline::tables::read_tests;
use serde_json::Value;

use super::{Folder, assert_says};

const HEADER: &str = "programme,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,Pu_kN,Temp (°C),finish,Ra \
                      (mm),load_N,same,nothing,side,model";
const TRAIN: &str =
    "train ebr hot.csv --model gpr --feature temp_c --feature finish --out hot.bondline";
const FINISHES: [(&str, f64); 3] = [("ground", 1.0), ("Sand-blasted", 1.2), ("<b>&raw", 0.85)];

/// Adds `hot.csv`: 96 rows in eight programmes, which lose 1 % for each degree from -10 to 50 °C.
pub(super) fn folder() -> Folder {
    let (folder, ebr) = (Folder::new(), named("ebr").unwrap());
    let mut lines = vec![HEADER.to_owned()];
    for row in 0..96 {
        let (strength, width) = (f64::from(25 + row % 31), f64::from(30 + row * 7 % 50));
        let (degrees, (finish, gain)) = (f64::from(row * 11 % 61 - 10), FINISHES[row as usize % 3]);
        let case = ebr.example().with("fc_MPa", strength).unwrap().with("bf_mm", width).unwrap();
        let load = case.evaluate("chen_teng").unwrap().unwrap()
            * gain
            * libm::exp(-0.01 * (degrees - 20.0) + 0.01 * f64::from(row % 5));
        lines.push(format!(
            "P{},{strength},165,1.2,{width},300,150,{load:.2},{degrees},{finish},0.{},{:.0},7,,{},\
             {}",
            row % 8,
            1 + row % 7,
            1000.0 * load,
            if row % 4 == 1 { "Test" } else { "train" },
            row % 11,
        ));
    }
    folder.write("hot.csv", lines.join("\n"));
    folder
}

/// The results for the worked example with each of `endings`, under a small demand.
fn predict(folder: &Folder, endings: &[&str]) -> Vec<Value> {
    let rows = endings.iter().map(|ending| format!("38,165,1.2,50,300,150,2800,2,{ending}\n"));
    let header = "fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,ffu_MPa,demand,Temp_C,finish\n";
    folder.write("new.csv", header.to_owned() + &rows.collect::<String>());
    let output = folder.run("predict ebr new.csv --model hot.bondline --explain --format json");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_column_becomes_an_input_and_a_player_of_the_stored_model() {
    let folder = folder();
    folder.text(TRAIN);
    let results = predict(&folder, &["0,ground", "40,GROUND", "0,sand blasted"]);
    let [cold, hot, blasted] = [0, 1, 2].map(|row| results[row]["estimate"].as_f64().unwrap());
    assert!((hot / cold - libm::exp(-0.4)).abs() < 0.03, "{cold} and {hot}");
    assert!((blasted / cold - 1.2).abs() < 0.04, "{cold} and {blasted}");

    let shapley = results[1]["shapley"].as_object().unwrap();
    let sum: f64 = shapley.values().map(|value| value.as_f64().unwrap()).sum();
    assert!((results[1]["base"].as_f64().unwrap() + sum - hot).abs() < 1e-9);
    assert!(shapley["Temp_C"].as_f64().unwrap() < -2.0 && shapley.contains_key("finish"));
}

#[test]
fn an_extra_input_allows_no_false_ok() {
    let folder = folder();
    // Selection may drop a column, and its range must hold all the same.
    for command in [TRAIN.to_owned(), TRAIN.replace("gpr", "linear --select")] {
        folder.text(&command);
        let endings = ["20,ground", "60,ground", "-11,ground", ",ground", "20,", "20,polished"];
        let results = predict(&folder, &endings);
        let verdicts: Vec<&Value> = results[..3].iter().map(|result| &result["verdict"]).collect();
        assert_eq!(verdicts, ["ok", "not_verified", "not_verified"]);
        for (result, field) in results[3..].iter().zip(["Temp_C", "finish", "finish"]) {
            assert_says(result["error"].as_str().unwrap(), &[field]);
        }
    }
    assert_says(
        &folder.refusal("predict ebr cases.csv --model hot.bondline"),
        &["Temp_C", "finish"],
    );
    let model = Model::from_bytes(&folder.read("hot.bondline")).unwrap();
    assert!(model.predict(&named("ebr").unwrap().example()).is_err());
    assert!(model.predict(&model.calculator().example()).is_ok());
}

#[test]
fn the_result_and_columns_that_teach_nothing_are_refused() {
    let folder = folder();
    for (column, cause) in [
        ("Pu_kN", "the result itself"),
        ("load_N", "the result itself"),
        ("programme", "names the programmes"),
        ("same", "in every test"),
        ("nothing", "is empty"),
        ("absent", "no column"),
    ] {
        let error =
            folder.refusal(&format!("evaluate ebr hot.csv --model linear --feature {column}"));
        assert_says(&error, &[cause]);
    }
}

#[test]
fn a_heading_gives_a_free_name_and_a_unit() {
    let folder = folder();
    folder
        .text("train ebr hot.csv --model forest --feature ra_mm --feature model --out m.bondline");
    let model = Model::from_bytes(&folder.read("m.bondline")).unwrap();
    let inputs = model.calculator().extra_inputs().iter();
    let facts: Vec<_> =
        inputs.map(|input| (input.name, input.label, input.unit.symbol())).collect();
    assert_eq!(facts, [("Ra_mm", "Ra", "mm"), ("model_extra", "model", "")]);
    let scored = folder.json("evaluate ebr hot.csv --model m.bondline");
    assert_eq!(scored["tests"], 96);
}

#[test]
fn a_feature_lowers_the_held_out_error() {
    let folder = folder();
    let rmse = |more: &str| {
        let line = format!("evaluate ebr hot.csv --model gpr{more}");
        folder.json(&line)["rmse"].as_f64().unwrap()
    };
    assert!(rmse(" --feature temp_c --feature finish") < 0.25 * rmse(""));
}

#[test]
fn a_column_that_was_worked_out_from_the_result_is_no_feature() {
    let folder = Folder::new();
    let table = String::from_utf8(folder.read("tests.csv")).unwrap();
    let derived: [fn(f64, f64, f64) -> f64; 4] = [
        |load, _, _| libm::log(load),
        |load, _, _| load.round(),
        |load, _, width| load / width,
        |load, strength, width| 1000.0 * load / (width * 300.0 * strength),
    ];
    for derive in derived {
        let mut lines = vec![format!("{},extra", table.lines().next().unwrap())];
        for line in table.lines().skip(1) {
            let number = |at: usize| line.split(',').nth(at).unwrap().parse().unwrap();
            lines.push(format!("{line},{:.3}", derive(number(7), number(1), number(4))));
        }
        folder.write("leak.csv", lines.join("\n"));
        let cause = folder.refusal("compare ebr leak.csv --model linear --feature extra");
        assert_says(&cause, &["the result itself"]);
    }
}

#[test]
fn a_shipped_forest_learns_from_a_small_table_or_says_that_it_did_not() {
    let folder = folder();
    let line = TRAIN.replace("gpr", "forest");
    assert!(!folder.text(&line).contains("learned nothing"));
    let results = predict(&folder, &["0,ground", "40,ground"]);
    let [cold, hot] = [0, 1].map(|row| results[row]["estimate"].as_f64().unwrap());
    assert!(hot / cold < 0.85, "{cold} and {hot}");
    let board = folder.json(&format!("{line} --set min_leaf=90"));
    assert_says(&board["remarks"].to_string(), &["learned nothing from “Temp (°C)”"]);
}

#[test]
fn a_further_column_keeps_its_unit_and_range_in_every_use() {
    let folder = folder();
    let table = String::from_utf8(folder.read("hot.csv")).unwrap();
    let table = table.replace(",ground,0.1,", ",ground,0.1 mm,").replace(",ground", " °C,ground");
    folder.write("hot.csv", table);
    folder.text("train ebr hot.csv --model linear --feature Ra_mm --out rough.bondline");
    folder.text(TRAIN);
    let results = predict(&folder, &["21,ground", "21 °C,ground", "21 °F,ground"]);
    assert!(results[1]["Temp_C"] == 21.0 && results[2]["error"].is_string());

    let model = Model::from_bytes(&folder.read("hot.bondline")).unwrap();
    let (calculator, checker) = (model.calculator(), Checker::new(&model).unwrap());
    let input = calculator.input("Temp_C").unwrap();
    assert_eq!(input.read("-5°C", input.unit), Ok(Some(-5.0)));
    let tests = read_tests(calculator, &folder.read("hot.csv")).unwrap();
    // The tests run from -10 to 50 °C.
    assert_eq!(checker.span(&tests.cases()[0], input), [-16.0, 56.0]);

    for command in ["columns", "template"] {
        assert_says(&folder.text(&format!("{command} ebr --model hot.bondline")), &["Temp_C"]);
    }
    let board = folder.json("compare ebr hot.csv --model hot.bondline");
    assert_eq!(board["leaderboard"][0]["model"], "own_gpr");
    assert_says(&folder.refusal("compare ebr hot.csv --model gpr,hot.bondline"), &["no recipe"]);
    assert_says(&folder.refusal("compare ebr hot.csv --formula Temp_C"), &["--feature"]);
}
