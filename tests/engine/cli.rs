//! The `bondline` command, run as a user runs it. Its tables are computed from a formula, and are
//! no test results.
#![cfg(feature = "cli")]

mod features;
mod figures;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::tables::assert_says;

const CASES: &str = "id,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm\nA,38,165,1.2,50,300,150\nB,30,230,\
                     0.167,50,100,150\n";

/// A folder with `cases.csv`, and `tests.csv` of 48 computed rows in four programmes.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let (folder, ebr) =
            (Self(TempDir::new().unwrap()), bondline::calculators::named("ebr").unwrap());
        let mut tests = String::from("programme,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,Pu_kN\n");
        for row in 0..48 {
            let (strength, width) = (f64::from(25 + row), f64::from(30 + row * 7 % 50));
            let case =
                ebr.example().with("fc_MPa", strength).unwrap().with("bf_mm", width).unwrap();
            let load =
                case.evaluate("chen_teng").unwrap().unwrap() * (1.2 + 0.02 * f64::from(row % 5));
            tests += &format!("P{},{strength},165,1.2,{width},300,150,{load}\n", row % 4);
        }
        folder.write("tests.csv", tests);
        folder.write("cases.csv", CASES);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bondline"));
        command
            .args(line.split(' '))
            .current_dir(&self.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --format json"))).unwrap()
    }

    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn predict_gives_the_engines_answer_with_an_explanation_that_adds_up() {
    let rows = Folder::new().json("predict ebr cases.csv --explain");
    let ebr = bondline::calculators::named("ebr").unwrap();
    let names = ["fc_MPa", "Ef_GPa", "tf_mm", "bf_mm", "Lf_mm", "bc_mm"];
    let case = ebr.case(names.into_iter().zip([38.0, 165.0, 1.2, 50.0, 300.0, 150.0])).unwrap();
    let checker = bondline::checks::Checker::new(&ebr.model(None).unwrap()).unwrap();
    let expected =
        serde_json::to_value(checker.assess(&case, None, Default::default()).unwrap()).unwrap();
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&rows[0][key], value, "{key}"));
    let total = number(&rows[1]["base"])
        + rows[1]["shapley"].as_object().unwrap().values().map(number).sum::<f64>();
    assert!((total / number(&rows[1]["estimate"]) - 1.0).abs() < 1e-5);
    assert_eq!(rows[1]["id"], "B");
}

#[test]
fn the_resistance_is_the_lower_of_the_models_design_value_and_the_codes() {
    let folder = Folder::new();
    let row = &folder.json("predict ebr cases.csv --calibrate tests.csv")[0];
    assert!(number(&row["design"]) > number(&row["code_design"]));
    assert_eq!(row["resistance"], row["code_design"]);
}

#[test]
fn a_row_that_fails_its_check_is_reported_and_is_no_error() {
    let folder = Folder::new();
    folder.write("one.csv", "fc,Ef,tf,bf,Lf,bc,demand (kip)\n47.5,165,1.2,50,300,150,10");
    let row = &folder.json("predict ebr one.csv --column fc=fc_MPa:cube")[0];
    assert_eq!((&row["verdict"], number(&row["fc_MPa"])), (&"fails".into(), 38.0));
    assert!((number(&row["demand"]) - 44.482_216).abs() < 1e-6);
    assert_says(&folder.text("predict ebr one.csv"), &["Fails", "Mode", "End debonding"]);
}

#[test]
fn a_template_never_replaces_a_filled_table() {
    let folder = Folder::new();
    assert_says(&folder.refusal("template ebr --out cases.csv"), &["may hold your work"]);
    assert_eq!(folder.read("cases.csv"), CASES.as_bytes());
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_no_file_behind() {
    let folder = Folder::new();
    let rows = CASES.split_once('\n').unwrap().1.repeat(200_000);
    folder.write("long.csv", format!("{CASES}{rows}"));
    let files = || fs::read_dir(&folder.0).unwrap().flatten().collect::<Vec<_>>();
    let mut child = folder.command("predict ebr long.csv --explain --out out.csv").spawn().unwrap();
    // The command's open files include its draft, even one without a name.
    let is_writing = |process: u32| {
        let open = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
        let mut written =
            open.filter(|file| fs::metadata(file.path()).is_ok_and(|it| it.len() > 0));
        written.any(|file| {
            let path = fs::read_link(file.path()).unwrap_or_default();
            path.starts_with(&folder.0) && !path.ends_with("long.csv")
        })
    };
    while !is_writing(child.id()) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(files().len(), 3);
}

#[test]
fn a_column_never_takes_the_key_of_a_result() {
    let folder = Folder::new();
    let plain = folder.json("predict ebr cases.csv --interactions");
    let keys = plain[0].as_object().unwrap().keys().skip(7).map(String::as_str).collect::<Vec<_>>();
    let (header, filler) = (keys.join(","), ",own".repeat(keys.len()));
    folder.write("named.csv", format!("fc,Ef,tf,bf,Lf,bc,{header}\n38,165,1.2,50,300,150{filler}"));
    let named = folder.json("predict ebr named.csv --interactions");
    assert_eq!(
        named[0].as_object().unwrap().values().filter(|value| *value == "own").count(),
        keys.len()
    );
    assert_eq!(named[0]["estimate"], plain[0]["estimate"]);
}

#[test]
fn a_refused_row_stays_in_its_place_and_fails_the_command() {
    let folder = Folder::new();
    folder.write("bad.csv", CASES.replace("165", "165000"));
    let output = folder.run("predict ebr bad.csv --format json");
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(rows[0].as_object().unwrap().keys().collect::<Vec<_>>(), ["error"]);
    assert_eq!(rows[1], folder.json("predict ebr cases.csv")[1]);
    assert_says(
        &folder.refusal("predict ebr bad.csv --format csv"),
        &["Row 2, column C (Ef_GPa)", "1 of 2 rows"],
    );
}

#[test]
fn the_base_is_the_mean_of_all_101_background_rows() {
    let folder = Folder::new();
    let rows: String =
        (20..121).map(|strength| format!("{strength},165,1.2,50,300,150\n")).collect();
    folder.write("many.csv", format!("fc,Ef,tf,bf,Lf,bc\n{rows}"));
    let all = folder.json("predict ebr many.csv --model chen_teng");
    let mean =
        all.as_array().unwrap().iter().map(|row| number(&row["estimate"])).sum::<f64>() / 101.0;
    let base = number(
        &folder.json("predict ebr cases.csv --model chen_teng --background many.csv")[0]["base"],
    );
    assert!((base / mean - 1.0).abs() < 1e-9);
}

#[test]
fn calibration_moves_a_formula_to_the_sites_tests() {
    let folder = Folder::new();
    let plain = number(&folder.json("predict ebr cases.csv --model chen_teng")[0]["estimate"]);
    let moved = &folder.json("predict ebr cases.csv --model chen_teng --calibrate tests.csv")[0];
    assert!((1.23..1.25).contains(&(number(&moved["estimate"]) / plain)));
    assert!(number(&moved["lower90"]) < number(&moved["estimate"]));
    assert_says(
        &folder.text("predict ebr cases.csv --calibrate tests.csv"),
        &["Site calibration", "Before", "After"],
    );
}

#[test]
fn training_repeats_from_a_seed_and_its_model_predicts() {
    let folder = Folder::new();
    folder.write("recipe.toml", folder.text("recipe ebr forest"));
    assert_says(
        &folder.text("train ebr tests.csv --model forest --out a.bondline"),
        &["own_forest", "chen_teng", "whole programmes"],
    );
    folder.text("train ebr tests.csv --model recipe.toml --out b.bondline");
    assert_eq!(folder.read("a.bondline"), folder.read("b.bondline"));

    folder.text("train ebr tests.csv --model forest --seed random --out c.bondline");
    let seed = &folder.json("card ebr --model c.bondline")["card"]["seed"];
    folder.text(&format!("train ebr tests.csv --model forest --seed {seed} --out d.bondline"));
    assert_eq!(folder.read("c.bondline"), folder.read("d.bondline"));

    assert_eq!(folder.json("predict ebr cases.csv --model a.bondline")[0]["model"], "own_forest");
    assert_eq!(folder.json("evaluate ebr tests.csv --model a.bondline")["split"], "none");
    assert_says(&folder.refusal("card nsm --model a.bondline"), &["for ebr, not for nsm"]);
    folder.write("cut.bondline", &folder.read("a.bondline")[..200]);
    assert_says(
        &folder.refusal("predict ebr cases.csv --model cut.bondline"),
        &["cut.bondline", "damaged"],
    );
}

#[test]
fn a_failed_command_leaves_existing_files_alone() {
    let folder = Folder::new();
    folder.write("kept.bondline", "old");
    assert_says(
        &folder.refusal("train ebr cases.csv --model forest --out kept.bondline"),
        &["Pu_kN"],
    );
    assert_says(&folder.refusal("predict ebr cases.csv --out cases.csv"), &["also an input"]);
    assert_eq!(
        (folder.read("kept.bondline"), folder.read("cases.csv")),
        (b"old".into(), CASES.into())
    );
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn evaluate_retrains_a_learner_and_scores_a_formula_as_it_stands() {
    let folder = Folder::new();
    let learned = folder.json("evaluate ebr tests.csv --model linear --split programme");
    assert!(
        ["rmse", "mae", "mape", "r", "r2", "a20", "coverage90"]
            .iter()
            .all(|key| learned[key].is_number())
    );
    assert!(number(&learned["mape"]) < 4.0 && learned["optimistic"] == false);
    assert_eq!(
        folder.json("evaluate ebr tests.csv --model tree --split random --repeats 2")["optimistic"],
        true
    );
    // The rows are 1.20 to 1.28 times the formula, so it is 16.7 to 21.9 % low.
    let formula = folder.json("evaluate ebr tests.csv --model chen_teng");
    assert!((19.0..19.5).contains(&number(&formula["mape"])) && formula["coverage90"].is_null());
}

#[test]
fn compare_ranks_learners_against_formulas_and_saves_the_best() {
    let folder = Folder::new();
    let compared = folder.json("compare ebr tests.csv --model tree,linear --out best.bondline");
    let board = &compared["leaderboard"];
    let errors: Vec<f64> =
        board.as_array().unwrap().iter().map(|place| number(&place["score"]["rmse"])).collect();
    assert!(errors.len() > 3 && errors.is_sorted());
    assert_eq!(folder.json("card ebr --model best.bondline")["name"], board[0]["model"]);
    assert_says(
        &folder.text("diagnose ebr tests.csv"),
        &["Variance inflation", "bf_mm", "Kolmogorov-Smirnov"],
    );
}

#[test]
fn every_calculator_predicts_its_own_template_through_a_workbook() {
    let folder = Folder::new();
    let models = folder.json("models");
    for default in models.as_array().unwrap().iter().filter(|model| model["default"] == true) {
        let name = default["calculator"].as_str().unwrap();
        folder.text(&format!("template {name} --out in.xlsx"));
        folder.text(&format!("predict {name} in.xlsx --explain --out out.xlsx"));
        assert_eq!(folder.json(&format!("predict {name} out.xlsx"))[0]["model"], default["name"]);
    }
}

#[test]
fn a_column_is_shown_and_mended() {
    let folder = Folder::new();
    folder.write("own.csv", CASES.replace("fc_MPa", "Beton"));
    assert_says(&folder.refusal("predict ebr own.csv"), &["no column for fc_MPa", "--column"]);
    assert_says(
        &folder.text("columns ebr own.csv --column Beton=fc_MPa"),
        &["Beton", "fc_MPa", "assumed"],
    );
    assert_eq!(
        folder.json("predict ebr own.csv --column Beton=fc_MPa:MPa"),
        folder.json("predict ebr cases.csv")
    );
}

#[test]
fn it_reads_standard_input_and_is_quiet_on_a_closed_pipe() {
    let folder = Folder::new();
    let mut child =
        folder.command("predict ebr - --format csv").stdin(Stdio::piped()).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "{CASES}{}", "C,38,165,1.2,50,300,150\n".repeat(5000))
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_says(&first, &["id,fc_MPa", "estimate,lower90"]);
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_and_completions_name_the_commands() {
    let folder = Folder::new();
    assert_says(&folder.text("predict --help"), &["Examples:", "--calibrate"]);
    assert_says(&folder.text("completions bash"), &["evaluate", "corroded"]);
}
