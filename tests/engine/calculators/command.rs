//! `bondline fracture`, run as a user runs it.
#![cfg(feature = "cli")]

use std::process::Command;

use serde_json::Value;

use super::assert_near;

/// Runs a tool beside a file `table.csv`. Gives its output if it succeeded, and what it said on
/// standard error.
fn run(line: &str, table: &str) -> (Option<String>, String) {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("table.csv"), table).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_bondline"));
    let output =
        command.arg("fracture").args(line.split(' ')).current_dir(&folder).output().unwrap();
    let [out, remarks] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.success().then_some(out), remarks)
}

fn number(line: &str, table: &str, key: &str) -> f64 {
    let (out, remarks) = run(&format!("{line} --format json"), table);
    serde_json::from_str::<Value>(&out.expect(&remarks)).unwrap()[key].as_f64().unwrap()
}

#[test]
fn softening_comes_from_a_class_or_from_given_properties() {
    assert_near(number("softening --fc_MPa C35/45", "", "GF_N_m"), 143.664, 0.001);
    let (out, remarks) =
        run("softening --fc_MPa 38 --GF_N_m 100 --fctm_MPa 2,5 --law linear --format abaqus", "");
    assert!(out.unwrap().ends_with("TYPE=DISPLACEMENT\n2.5, 0\n0, 0.08\n"));
    assert_eq!(remarks, "note: Ec_GPa: Taken from the concrete strength, by Model Code 2010.\n");
    assert!(run("softening --fc_MPa 38 --units us", "").0.unwrap().contains("stress_psi"));
    assert!(
        matches!(run("softening --GF_N_m 100", ""), (None, remarks) if remarks.contains("fc_MPa"))
    );
}

#[test]
fn a_curve_gives_its_energy_with_the_beams_weight() {
    let (line, table) = (
        "curve table.csv --depth_mm 100 --width_mm 100 --notch_mm 50",
        "δ (mm);P (kN)\n0;0\n0,1;1\n1;0\n",
    );
    assert_near(number(&format!("{line} --span_mm 800"), table, "GF_N_m"), 137.6704, 1e-9);
    assert!(run(&format!("{line} --mass_kg 0"), table).0.unwrap().contains("100 N/m"));
    assert!(matches!(run(line, table), (None, remarks) if remarks.contains("own weight")));
    let (out, remarks) =
        run(&format!("{line} --mass_kg 0"), "deflection_mm,load_N\n0,0\n0.1,oops\n1,0\n");
    assert!(out.is_none() && remarks.contains("table.csv: Row 3, column B"), "{remarks}");
}

#[test]
fn sizes_give_the_limit() {
    let table = "depth_mm,notch_mm,GF_N_m\n100,50,96\n200,100,128\n800,400,152\n";
    assert_near(number("sizes table.csv", table, "GF_limit_N_m"), 160.0, 1e-4);
    assert!(run("sizes table.csv", table).0.unwrap().contains("unchecked"));
}
