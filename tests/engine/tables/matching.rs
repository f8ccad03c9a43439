use bondline::calculators;
use bondline::tables::{Decimal, Mend, Options, Table, template, write_csv};
use bondline::units::System;

use super::{HEADER, assert_says, clean, ebr, open, refusal};

const ROW: &str = "A,38,165,1.2,50,300,150";

fn mended(text: &str, mends: &[[&str; 3]]) -> bondline::Result<Table> {
    let mend = |[column, field, unit]: [&str; 3]| Mend {
        column: column.into(),
        field: field.into(),
        unit: unit.into(),
    };
    Table::open(
        ebr(),
        text.as_bytes(),
        &Options { mends: mends.iter().copied().map(mend).collect(), ..Options::default() },
    )
}

#[test]
fn every_declared_heading_finds_its_own_input_and_no_other() {
    for calculator in calculators::all() {
        let result = &calculator.result;
        let inputs = calculator
            .inputs
            .iter()
            .map(|input| ([input.name, input.symbol, input.label], input.synonyms));
        for (field, (own, synonyms)) in inputs
            .chain([([result.name, result.symbol, result.label], result.synonyms)])
            .enumerate()
        {
            for heading in own.iter().chain(synonyms) {
                let table = Table::open(
                    calculator,
                    format!("{heading}\tnote\nx\ty").as_bytes(),
                    &Options::default(),
                )
                .unwrap();
                let column = &table.columns()[0];
                assert_eq!(
                    (column.field, &column.problem),
                    (Some(field), &None),
                    "{}: {heading}",
                    calculator.name
                );
            }
        }
    }
}

#[test]
fn units_in_headings_are_converted() {
    // 1 psi is 6,894.757 Pa, and an inch is 25.4 mm.
    let text = "Concrete strength f'c (psi);E_f [MPa];\"tf, in\";FRP width in cm;L/m;bc_mm (mm)\n5000;165000;0.05;5;0.3;150";
    let case = open(text).case(0).unwrap();
    for (ours, expected) in case.values().iter().zip([34.473_786, 165.0, 1.27, 50.0, 300.0, 150.0])
    {
        assert!((ours - expected).abs() < 1e-6, "{ours} is not {expected}");
    }
}

#[test]
fn a_doubtful_column_stops_the_table_until_it_is_mended() {
    for (header, extra, parts) in [
        ("id,fc,Ef,tf,bf,Lf,bc,fcm", "40", ["Column H “fcm”", "column B “fc”"]),
        ("id,fc,Ef,tf,bf,Lf,bc,ffu (kgf/cm2)", "28000", ["Column H", "kgf/cm2"]),
        ("id,fc,Ef,tf,bf,Lf,bc,ffu_MPa (ksi)", "400", ["Column H", "MPa and ksi"]),
        ("id,fc,Ef,tf,bf,Lf,bc,ffu (kN)", "400", ["Column H", "kN"]),
        ("id,fc,Ef,tf,bf,Lf,bc,plie", "2", ["Column H", "plies"]),
    ] {
        let text = format!("{header}\n{ROW},{extra}");
        assert_says(&refusal(&text), &parts);
        assert_eq!(mended(&text, &[["@H", "", ""]]).unwrap().cases().unwrap()[..], clean()[..1]);
    }
}

#[test]
fn the_characteristic_strength_is_never_taken_for_the_mean() {
    assert_says(
        &refusal(format!("id,fck,Ef,tf,bf,Lf,bc\n{ROW}")),
        &["no column for fc_MPa", "8 MPa above", "“fck”"],
    );
}

#[test]
fn an_unused_column_that_looks_like_an_input_is_named() {
    let table =
        open(format!("{HEADER},plies on site,thickness,T (°C),colour\n{ROW},2,100,20,grey"));
    assert_eq!(table.cases().unwrap()[..], clean()[..1]);
    let notes = table.notes();
    assert_eq!(notes.len(), 2, "{notes:?}");
    assert_says(&notes.join(" "), &["“plies on site” looks like plies", "“thickness” is not used"]);
}

#[test]
fn names_of_specimens_pass_through_but_their_kinds_do_not() {
    let read = |specimen: &str| {
        let text = format!("Specimen,fc,db,cover,lb,corrosion\n{specimen},38,16,35,240,5");
        let table = Table::open(
            calculators::named("corroded").unwrap(),
            text.as_bytes(),
            &Options::default(),
        )
        .unwrap();
        (table.case(0).ok().and_then(|case| case.get("specimen")), table.notes().len())
    };
    assert_eq!(["B1", "cube", "cube 150"].map(read), [(Some(0.0), 1), (Some(1.0), 0), (None, 0)]);
}

#[test]
fn a_person_can_name_any_column_and_its_unit() {
    let text = "Prüfung\nNr,Beton,E-Modul,Dicke (cm),bf,Lf,bc\nA,38,165000,0.12,50,300,150";
    let table =
        mended(text, &[["beton", "fc_MPa", ""], ["E-Modul", "ef_gpa", "MPa"], ["@D", "tf_mm", ""]]);
    assert_eq!(table.unwrap().cases().unwrap()[..], clean()[..1]);
    assert_says(
        &mended(text, &[["Stahl", "fc_MPa", ""]]).unwrap_err().to_string(),
        &["no column “Stahl”"],
    );
    assert_says(
        &mended(text, &[["Beton", "fy", ""]]).unwrap_err().to_string(),
        &["“fy”", "fc_MPa"],
    );
}

#[test]
fn each_template_reads_back_as_its_example() {
    for (calculator, system) in
        calculators::all().into_iter().flat_map(|one| [(one, System::Si), (one, System::Us)])
    {
        let [cases, guide] = template(calculator, system);
        assert_eq!(
            guide.len(),
            cases[0].len(),
            "the guide has a row for each column but the first"
        );
        let table = Table::open(calculator, &write_csv(cases, Decimal::Point), &Options::default())
            .unwrap();
        assert!(
            table.notes().is_empty()
                && table.columns()[1..].iter().all(|column| column.field.is_some())
        );
        for (read, example) in
            table.cases().unwrap()[0].values().iter().zip(calculator.example().values())
        {
            assert!(
                (read - example).abs() <= 1e-3 * example || read.is_nan() && example.is_nan(),
                "{read} is not {example}"
            );
        }
    }
}
