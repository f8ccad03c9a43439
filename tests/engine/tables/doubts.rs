//! Columns that are queried, because passing over them could give a false OK.

use bondline::calculators::named;
use bondline::tables::{ColumnChoice, Options, Table, read_tests};

use super::{HEADER, assert_says, open, refusal};

const US_BEAM: [&str; 2] = [
    "fc (psi),b (in),h (in),d (in),As (in2),fy (ksi),Ef (ksi),tf (in),bf (in),ffu (ksi)",
    "5000,12,24,21.5,3,60,5360,.04,12,90",
];
const US_BAR: [&str; 2] = ["fc (psi),db (in),cover (in),lb (in)", "5000,1,2,30"];
const JOINT: [&str; 2] = [HEADER, "A,38,165,1.2,50,300,150"];
/// One kip·ft in kN·m.
const KIP_FOOT: f64 = 1.355_818;

fn text([header, row]: [&str; 2], headings: &str, cells: &str) -> String {
    format!("{header},{headings}\n{row},{cells}\n")
}

fn table(calculator: &str, start: [&str; 2], headings: &str, cells: &str) -> Table {
    let text = text(start, headings, cells);
    Table::open(named(calculator).unwrap(), text.as_bytes(), &Options::default()).unwrap()
}

fn problems(calculator: &str, start: [&str; 2], headings: &str, cells: &str) -> String {
    table(calculator, start, headings, cells).problems().join("\n")
}

#[test]
fn a_load_among_us_units_must_state_its_own() {
    let loads = problems("flexure", US_BEAM, "dead,live", "72,130");
    assert_says(&loads, &["“dead” has no unit", "“live” has no unit"]);
    for heading in ["bar force", "bar stress"] {
        assert_says(&problems("corroded", US_BAR, heading, "40"), &[heading, "has no unit"]);
    }
    let inches_in_cells = [HEADER, "A,38,165,1.2,2 in,12 in,6 in"];
    assert_says(&problems("ebr", inches_in_cells, "Pu", "5"), &["“Pu” has no unit"]);

    let stated = table("flexure", US_BEAM, "dead,live", "0,130 kip-ft").cases().unwrap();
    assert!((stated[0].get("live_kNm").unwrap() - 130.0 * KIP_FOOT).abs() < 1e-3);
    // Neither 38 psi nor 38 ksi is a concrete.
    assert_eq!(problems("corroded", ["db (in),cover (in),lb (in)", "1,2,30"], "fc", "38"), "");
}

#[test]
fn mu_is_a_demand_or_a_test_only_when_someone_says_which() {
    for (headings, cells) in [("Mu (kip-ft)", "400"), ("M_u [kN·m],demand_kNm", "400,")] {
        assert_says(&problems("flexure", US_BEAM, headings, cells), &["to demand", "to Mu_kNm"]);
    }
    for (headings, cells) in [("Mu_kNm", "400"), ("Mu (kip-ft),demand_kNm", "400,300")] {
        assert!(table("flexure", US_BEAM, headings, cells).has_measured());
        assert_eq!(problems("flexure", US_BEAM, headings, cells), "");
    }
    let (flexure, text) = (named("flexure").unwrap(), text(US_BEAM, "Mu (kip-ft)", "400"));
    let measured = read_tests(flexure, text.as_bytes()).unwrap().measured()[0];
    let choice = ColumnChoice { column: "@K".into(), field: "demand".into(), ..Default::default() };
    let options = Options { choices: vec![choice], ..Options::default() };
    let demand = Table::open(flexure, text.as_bytes(), &options).unwrap().demand(0).unwrap();
    assert!((measured - 400.0 * KIP_FOOT).abs() < 1e-3 && demand == Some(measured));
}

#[test]
fn a_heading_like_a_demand_is_read_or_queried() {
    for heading in ["M_Ed (kNm)", "MEd_kNm", "Ed (kNm)"] {
        assert_eq!(table("flexure", US_BEAM, heading, "400").demand(0), Ok(Some(400.0)));
    }
    for heading in ["V_Ed", "Ed", "F_Ed"] {
        assert_eq!(table("ebr", JOINT, heading, "5").demand(0), Ok(Some(5.0)));
    }
    for heading in ["MSd (kNm)", "MEd at midspan", "applied moment"] {
        assert_says(&problems("flexure", US_BEAM, heading, "400"), &["looks like a demand"]);
    }
    let beam = ["corrosion_pct", "5"];
    let design_moment = named("residual").unwrap().position("design_moment_kNm");
    for heading in ["MEd", "demand_kNm"] {
        assert_eq!(table("residual", beam, heading, "80").columns()[1].field, design_moment);
    }
    assert_says(&problems("residual", beam, "applied moment", "80"), &["looks like a demand"]);
}

#[test]
fn a_column_of_an_inputs_choices_is_not_passed_over() {
    assert_says(&refusal(text(JOINT, "Code", "ACI")), &["“Code” holds values of standard"]);
    for cell in ["B-12", "eurocode", "1"] {
        assert_eq!(problems("ebr", JOINT, "Code", cell), "");
    }
    assert_eq!(problems("flexure", US_BEAM, "Surveyed", "yes"), "");
    for heading in ["Adhesion", "Pull-off test"] {
        assert_eq!(
            open(text(JOINT, heading, "0.8")).cases().unwrap()[0].get("pulloff_MPa"),
            Some(0.8)
        );
    }
}
