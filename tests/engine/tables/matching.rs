use bondline::calculators;
use bondline::tables::{ColumnChoice, Decimal, Options, Table, template, write_csv};
use bondline::typed::Basis;
use bondline::units::System;

use super::{HEADER, assert_says, clean, ebr, open, refusal};

const ROW: &str = "A,38,165,1.2,50,300,150";

fn mended(text: &str, mends: &[[&str; 3]]) -> bondline::Result<Table> {
    let mend = |[column, field, unit]: [&str; 3]| ColumnChoice {
        basis: None,
        column: column.into(),
        field: field.into(),
        unit: unit.into(),
    };
    Table::open(
        ebr(),
        text.as_bytes(),
        &Options { choices: mends.iter().copied().map(mend).collect(), ..Options::default() },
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
            // Alone, FC is the strength in capitals.
            for heading in own.iter().chain(synonyms).filter(|heading| **heading != "FC") {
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
    let text = "Concrete strength fcm (psi);E_f [MPa];\"tf, in\";FRP width in cm;L/m;bc_mm (mm)\n\
                5000;165000;0.05;5;0.3;150";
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
        ("id,fc,Ef,tf,bf,Lf,bc,ffu (tsi)", "200", ["Column H", "tsi"]),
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
fn a_strength_means_what_it_does_in_the_form() {
    let mean = |heading: &str, strength: &str, result: &str| {
        let others = "Ef;tf;bf;Lf;bc;Pu";
        let table = open(format!("{heading};{others}\n{strength};165;1;50;300;150;{result}"));
        table.cases().map(|cases| cases[0].get("fc_MPa").unwrap())
    };
    for (headings, strength) in [
        (&["fcu", "Concrete strength (cube)", "f_cm,cube", "Cube strength (N/mm²)"][..], "47.5"),
        (&["fc_MPa (cube)", "fcu_MPa", "fc (cube, MPa)", "f'c (cube)", "Rcm"], "47.5"),
        (&["fck", "f_ck [MPa]", "Characteristic strength", "f'c", "f′c (MPa)", "fc’"], "30"),
        (&["fc", "FC", "fcm", "Mean cylinder strength", "f'c measured", "f'cm"], "38"),
        (&["fck", "fcu", "f'c"], "C30/37"),
    ] {
        for heading in headings {
            assert_eq!(mean(heading, strength, ""), Ok(38.0), "{heading}");
        }
    }
    assert_eq!([mean("f'c", "30", "20"), mean("fck", "30", "20")], [Ok(30.0), Ok(38.0)]);
    assert_says(&mean("fck,cube", "37", "").unwrap_err().to_string(), &["which strength"]);
    assert_says(&mean("f'c (psi)", "4", "").unwrap_err().to_string(), &["Did you mean 4 ksi?"]);
    let both = open("fck,fcm,Ef,tf,bf,Lf,bc,FC\n25,38,165,1.2,50,300,150,1.2").case(0).unwrap();
    assert_eq!((both.get("fc_MPa"), both.get("FC")), (Some(38.0), Some(1.2)));
}

#[test]
fn each_row_can_name_its_own_strength() {
    let rows = ["47.5,Cube", "30,fck", "38,cylinder", "38,", "38,prism"];
    let rows = rows.map(|row| format!("{row},165,1.2,50,300,150\n")).concat();
    let table = open(format!("fc,fc_type,Ef,tf,bf,Lf,bc\n{rows}"));
    assert!((0..4).all(|row| table.case(row) == Ok(clean().remove(0))));
    assert_says(&table.case(4).unwrap_err().to_string(), &["Row 6, column A", "“prism”"]);
}

#[test]
fn a_bars_demand_is_a_force_or_a_bond_stress() {
    let read = |heading: &str| {
        let text = format!("fc,db,cover,lb,corrosion,{heading}\n38,16,35,240,5,4");
        let corroded = calculators::named("corroded").unwrap();
        let table = Table::open(corroded, text.as_bytes(), &Options::default()).unwrap();
        (table.cases().unwrap()[0].get("bar_force_kN"), table.demand(0).unwrap())
    };
    assert_eq!(read("demand_kN"), (Some(4.0), None));
    assert_eq!(["demand", "demand_MPa"].map(read), [(None, Some(4.0)); 2]);
}

#[test]
fn a_person_can_say_which_strength_is_given() {
    let (column, field) = ("f'c".into(), "fc_MPa".into());
    let choice = ColumnChoice { column, field, basis: Some(Basis::Cylinder), unit: String::new() };
    let options = Options { choices: vec![choice], ..Options::default() };
    let text = format!("id,f'c,Ef,tf,bf,Lf,bc\n{ROW}");
    assert_eq!(
        Table::open(ebr(), text.as_bytes(), &options).unwrap().case(0),
        Ok(clean().remove(0))
    );
}

#[test]
fn a_share_is_read_as_a_fraction_or_a_percentage_and_never_guessed() {
    let loss = |heading: &str, value: &str| {
        let text = format!("fc,db,cover,lb,{heading}\n38,16,35,240,{value}");
        let corroded = calculators::named("corroded").unwrap();
        let cases = Table::open(corroded, text.as_bytes(), &Options::default())?.cases()?;
        Ok::<_, bondline::Error>(cases[0].get("corrosion_pct").unwrap())
    };
    for (heading, value) in [
        ("corrosion (-)", "0.12"),
        ("Mass loss [fraction]", "0.12"),
        ("corrosion\nMPa,mm,mm,mm,-", "0.12"),
        ("corrosion", "12"),
        ("corrosion (-)", "12 %"),
    ] {
        assert_eq!(loss(heading, value), Ok(12.0), "{heading}");
    }
    assert_eq!(loss("corrosion_pct", "0.12"), Ok(0.12));
    assert_says(&loss("corrosion", "0.12").unwrap_err().to_string(), &["Column E", "fractions"]);
}

#[test]
fn a_head_of_several_rows_loses_no_column_and_no_unit() {
    let (names, row) = ("fc,Ef,tf,bf,Lf,bc", "38,165,0.12,5,30,15");
    for head in [
        format!("MPa,GPa,cm,cm,cm,cm\n{names}"),
        format!(",,Sizes (cm),Sizes (cm),Sizes (cm),Sizes (cm)\n{names}"),
        "Concrete,FRP,,,,bc\nfc,Ef,tf,bf,Lf,\nMPa,GPa,cm,cm,cm,cm".into(),
        "fc,Ef,tf (cm),bf (cm),Lf (cm),Slab\n,,,,,bc (cm)".into(),
        "fc,Ef,tf (cm),bf (cm),Lf (cm),bc (cm)\nMPa,GPa,cm,cm,cm,cm".into(),
    ] {
        assert_eq!(open(format!("{head}\n{row}")).cases().unwrap()[..], clean()[..1], "{head}");
    }
    for head in [format!("{names}\nMPa,GPa,cm,,,"), format!("All sizes in cm\n{names}")] {
        assert_says(&refusal(format!("{head}\n{row}")), &["Column D “bf” has no unit", "cm"]);
    }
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
