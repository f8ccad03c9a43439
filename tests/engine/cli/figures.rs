//! Figures, splits, own formulas and estimates by row, against hand arithmetic.

use super::{Folder, assert_says, features};

impl Folder {
    /// The cells of a CSV file, header first.
    fn cells(&self, name: &str) -> Vec<Vec<String>> {
        let bytes = self.read(name);
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
        reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
    }

    /// The numbers under a heading of a CSV file.
    fn column(&self, name: &str, heading: &str) -> Vec<f64> {
        let cells = self.cells(name);
        let column = cells[0].iter().position(|cell| cell == heading).expect(heading);
        cells[1..].iter().map(|row| row[column].parse().unwrap()).collect()
    }

    fn string(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}

#[test]
fn the_figures_of_the_data_match_hand_arithmetic() {
    let folder = Folder::new();
    folder.text("figures ebr tests.csv --model chen_teng --row 2 --out out");
    // The whole numbers from 25 to 72.
    let strength = ["48", "25", "36.75", "48.5", "60.25", "72", "48.5", "14", "0", "-1.201"];
    assert_eq!(folder.cells("out/summary.csv")[1][1..], strength);
    assert_eq!(folder.column("out/histogram-fc_MPa.csv", "Tests").iter().sum::<f64>(), 48.0);
    assert_eq!(folder.column("out/histogram-Ef_GPa.csv", "Tests"), [48.0]);
    let correlations = folder.cells("out/correlation.csv");
    assert_eq!((correlations.len(), &*correlations[1][1]), (4, "1"));
    assert_eq!(correlations[1][3], correlations[3][1]);
    assert_eq!(
        folder.column("out/split-permutations.csv", "Random splits").iter().sum::<f64>(),
        1e4
    );

    // The tests are 1.2, 1.22, … 1.28 times the formula, the first three ten times and the rest
    // nine.
    let mean = 1.2 + 0.02 * (10.0 + 20.0 + 27.0 + 36.0) / 48.0;
    let stated = folder.column("out/chen_teng-errors.csv", "Mean of test / estimate")[0];
    assert!((stated - mean).abs() < 0.005);
    assert_eq!(folder.column("out/chen_teng-bands-fc_MPa.csv", "Tests").iter().sum::<f64>(), 48.0);
    let residuals = folder.column("out/chen_teng-residuals-bf_mm.csv", "Test less estimate, kN");
    let measured = folder.column("out/chen_teng-parity.csv", "Measured, kN");
    assert!((residuals[0] - measured[0] * (1.0 - 1.0 / 1.2)).abs() < 1e-3);
    let totals = folder.column("out/chen_teng-waterfall.csv", "Running total, kN");
    assert!((totals[totals.len() - 1] - measured[0] / 1.2).abs() < 0.05);
    assert_says(&folder.string("out/chen_teng-parity.svg"), &["Measured, kN", "±20 %", "<circle"]);
}

#[test]
fn text_from_a_table_stays_text() {
    let folder = features::folder();
    let table = folder.string("hot.csv").replace("ground", "=1+1");
    folder.write("hot.csv", table);
    let listed =
        folder.text("figures ebr hot.csv --model forest --feature finish --units us --out o");
    for name in listed.lines().filter(|name| name.ends_with(".svg")) {
        let svg = folder.string(name);
        assert!(!["<b>", "NaN", "\"inf", ",inf"].iter().any(|it| svg.contains(it)), "{name}");
    }
    assert_says(&folder.string("o/own_forest-residuals-finish.svg"), &["&lt;b&gt;&amp;raw", "kip"]);
    assert_says(&folder.string("o/histogram-finish.csv"), &["'=1+1,32"]);
}

#[test]
fn learners_show_their_losses_fronts_selection_and_settings() {
    let folder = features::folder();
    let figures = "figures ebr hot.csv --feature temp_c --out o --model";
    folder.text(&format!("{figures} mlp --set epochs=12 --set units=2"));
    let losses = folder.column("o/own_mlp-loss.csv", "Training: RMSE of ln(test / mechanics)");
    assert!(losses.len() == 12 && losses[11] < losses[0], "{losses:?}");

    folder.text(&format!("{figures} mggp,linear --select --set mggp:generations=3"));
    let front =
        folder.column("o/own_mggp-pareto-front.csv", "Training RMSE of ln(test / mechanics)");
    assert!(front.len() > 1 && front.is_sorted_by(|a, b| a > b), "{front:?}");
    assert_says(&folder.string("o/own_linear-selection-importance.csv"), &["Temp_C kept"]);

    folder.text(&format!("{figures} tree --vary max_depth=1,4 --vary min_leaf=2,3,50"));
    let grid = folder.column("o/own_tree-settings.csv", "RMSE, kN");
    let alone = "evaluate ebr hot.csv --feature temp_c --model tree \
                 --set max_depth=4 --set min_leaf=2";
    assert!((grid[3] / folder.json(alone)["rmse"].as_f64().unwrap() - 1.0).abs() < 1e-5);
    assert_eq!((grid.len(), grid[2]), (6, grid[5]));
    assert_says(&folder.refusal(&format!("{figures} tree --vary depth")), &["max_depth"]);
    assert_says(&folder.refusal(&format!("{figures} tree --set gpr:x=1")), &["not being trained"]);
}

#[test]
fn predictions_name_the_rows_of_the_file_and_give_the_score() {
    let folder = Folder::new();
    let table = folder.string("tests.csv").replacen("P1,26,", "P1,weak,", 1);
    folder.write("tests.csv", table);
    let line = "evaluate ebr tests.csv --model forest --skip-bad-rows";
    let score = folder.json(&format!("{line} --predictions p.csv"));
    let [rows, measured, estimates] =
        ["row", "measured", "estimate"].map(|heading| folder.column("p.csv", heading));
    assert_eq!((rows.len(), &rows[..3]), (47, &[2.0, 4.0, 5.0][..]));
    let squares: f64 = measured.iter().zip(&estimates).map(|(a, b)| (a - b).powi(2)).sum();
    assert!(((squares / 47.0).sqrt() - score["rmse"].as_f64().unwrap()).abs() < 1e-9);
    assert_says(&folder.refusal(&format!("{line} --predictions tests.csv")), &["also an input"]);
}

#[test]
fn a_column_splits_the_tests_and_says_when_that_flatters() {
    let folder = features::folder();
    let line = "evaluate ebr hot.csv --model forest --predictions p.csv --split-by";
    // The rows marked as tests are all of two programmes.
    let by_side = folder.json(&format!("{line} side"));
    assert_eq!((&by_side["tests"], &by_side["optimistic"]), (&24.into(), &false.into()));
    assert_eq!(folder.column("p.csv", "row")[..2], [3.0, 7.0]);
    assert_eq!(folder.json(&format!("{line} finish"))["optimistic"], true);
    assert_says(&folder.refusal(&format!("{line} same")), &["the same in every row"]);
    assert_says(&folder.refusal(&format!("{line} nothing")), &["Row 2"]);

    let board = folder.json("compare ebr hot.csv --model forest --split-by side");
    let places = board["leaderboard"].as_array().unwrap();
    assert!(places.len() > 2 && places.iter().all(|place| place["score"]["tests"] == 24));
    assert_says(&folder.text("compare ebr hot.csv --model tree --split random"), &["optimistic"]);
}

#[test]
fn an_own_formula_is_ranked_and_can_be_the_mechanics() {
    let folder = features::folder();
    let formula = "chen_teng*exp(0.22-Temp_C/100)*(1+0.2*(finish==2)-0.15*(finish==0))";
    let line = "compare ebr hot.csv --feature temp_c --feature finish";
    let first = &folder.json(&format!("{line} --formula {formula}"))["leaderboard"][0];
    assert!(
        first["model"] == "formula_1" && first["ratio_cov"].as_f64().unwrap() < 0.02,
        "{first}"
    );

    let rmse = |more: &str| {
        let board = folder.json(&format!("{line} --model tree --set max_depth=1{more}"));
        let mut places = board["leaderboard"].as_array().unwrap().iter();
        places.find(|place| place["trained"] == true).unwrap()["score"]["rmse"].as_f64().unwrap()
    };
    assert!(rmse(&format!(" --mechanics {formula}")) < 0.2 * rmse(""));
    assert_says(&folder.refusal(&format!("{line} --formula 2*width")), &["“width”"]);
}

#[test]
fn a_column_holds_tests_out_of_a_formula_too() {
    let folder = features::folder();
    let line = "evaluate ebr hot.csv --model chen_teng --split-by side --predictions";
    assert_eq!(folder.json(&format!("{line} p.csv"))["tests"], 24);
    assert_eq!(folder.column("p.csv", "row")[..2], [3.0, 7.0]);
    folder.text(&format!("{line} p.xlsx"));
    assert!(folder.read("p.xlsx").starts_with(b"PK"));
    let board = folder.json("compare ebr hot.csv --formula bf_mm --split-by side");
    assert!(board["leaderboard"].as_array().unwrap().iter().all(|it| it["score"]["tests"] == 24));
}

#[test]
fn exported_figures_say_which_tests_model_and_unit_they_show() {
    let folder = Folder::new();
    // The strengths run from 25 to 72 MPa, so ten are below 34.5.
    let formula = "--formula chen_teng+0*sqrt(34.5-fc_MPa)";
    folder.text(&format!("figures ebr tests.csv --model chen_teng {formula} --units us --out out"));
    for file in ["out/ranking-rmse.csv", "out/ranking-rmse.svg"] {
        assert_says(&folder.string(file), &["10 of 48 tests"]);
    }
    let kips = folder.column("out/chen_teng-predictions.csv", "measured")[0];
    assert!((4.448_222 * kips - folder.column("tests.csv", "Pu_kN")[0]).abs() < 1e-4);
    assert_eq!(folder.column("out/chen_teng-by-test.csv", "Row")[..2], [2.0, 3.0]);
    assert_says(&folder.string("out/chen_teng-shapley-importance.svg"), &["matters: Chen"]);
    assert_eq!(folder.column("out/summary.csv", "Standard deviation")[1..3], [0.0, 0.0]);

    let line = "compare ebr tests.csv --model linear";
    assert_says(&folder.refusal(&format!("{line} --mechanics 27-fc_MPa")), &["for row 4."]);
    folder.text("figures ebr tests.csv --model linear --split random --out random");
    assert!(folder.column("random/own_linear-errors.csv", "Tests")[0] <= 48.0);
}
