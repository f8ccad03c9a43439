use bondline::tables::fracture::read_curve;
use bondline::tables::{Decimal, Field, Options, Table, read_numbers, read_tests};
use bondline::units::Unit;

use super::{CLEAN, HEADER, assert_says, clean, ebr, open, refusal, sample};

#[test]
fn every_way_to_save_a_table_gives_the_clean_cases() {
    let (_, body) = CLEAN.split_once('\n').unwrap();
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let variants = [
        CLEAN.into(),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', "|"),
        CLEAN.replace('\n', "\r\n\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.to_uppercase(),
        CLEAN.replace("1200", "\"1,200\""),
        CLEAN.replace("1200", "１２００"),
        CLEAN.replace("1200", "1.2 m").replace("38", "C30/37"),
        format!("\u{feff}{CLEAN},,,,,,\n  \n"),
        format!("Bridge 4, span 2\nAuthor,K\n\n{CLEAN}"),
        format!(",Concrete,FRP,,,,\n{HEADER}\n-,(MPa),GPa,[mm],mm,mm,mm\n{body}"),
        format!("sep=;\n{european}"),
        format!("{CLEAN}Total,80.5,395,2.216,130,1500,350"),
        format!("```csv\n{CLEAN}```"),
        CLEAN
            .replace("id,", "x, id,")
            .replace("A,", "1, \"A, \"\"a\"\", \"\"b\"\"\",")
            .replace("B,", "2\" bar, \"B, b\","),
        european.replace("1200", "1.200"),
        european.replace(';', "\t"),
    ];
    for text in variants {
        assert_eq!(open(&text).cases(), Ok(clean()), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open(utf16).cases(), Ok(clean()));
}

#[test]
fn another_encoding_keeps_its_units_and_letters() {
    let table = open(sample("windows-1252-N-mm2.csv"));
    assert_eq!(table.text(0, 0), "Träger Süd");
    assert_eq!(table.case(0).unwrap().values()[..3], [38.5, 230.0, 0.167]);
    let bare = open(b"fc;Ef;tf [\xb5m];bf;Lf;bc\n38;165;1200;50;300;150");
    assert_eq!(bare.case(0), Ok(clean().remove(0)));
}

#[test]
fn cells_take_us_spellings() {
    let text = "fc (psi)\tEf\ttf\tbf (in)\tLf\tbc\n5,000\t24 Msi\t47 mil\t2½\t1'-6\"\t4 1/2 in";
    let expected = [34.473_786, 165.474_175, 1.1938, 63.5, 457.2, 114.3];
    for (read, expected) in open(text).case(0).unwrap().values().iter().zip(expected) {
        assert!((read - expected).abs() < 1e-6, "{read} is not {expected}");
    }
}

#[test]
fn a_comma_that_the_file_does_not_settle_is_queried() {
    let text = "fc;Ef;tf;bf;Lf;bc\n38;165;1;50;1,200;150";
    assert_says(&refusal(text), &["Row 2, column E", "1.200 or 1200"]);
    for (decimal, length) in [(Decimal::Comma, 1.2), (Decimal::Point, 1200.0)] {
        let table = Table::open(
            ebr(),
            text.as_bytes(),
            &Options { decimal: Some(decimal), ..Options::default() },
        );
        assert_eq!(table.unwrap().case(0).unwrap().get("Lf_mm"), Some(length));
    }
}

#[test]
fn a_stray_decimal_comma_does_not_turn_points_into_thousands() {
    let table = open(format!("{HEADER}\nA,\"38,5\",165,1,50,12.345,150"));
    assert_eq!(table.case(0).unwrap().values()[..5], [38.5, 165.0, 1.0, 50.0, 12.345]);
}

#[test]
fn bad_rows_keep_their_places_and_numbers() {
    let good = "38,165,1.2,50,300,150";
    let rows = format!(
        "Title\r\n\r\n{HEADER},plies\r\n\"two\nlines\",{good},\r\n\r\n\
         B,38,165000,abc,50,300,150,\r\n\
         C,38,165,1,2,50,300,150,\r\nD,38,165,50,300,150,2\r\n\
         E,10³,165,1.2,50,300,150,\r\nF,{good},n/a\r\n"
    );
    let table = open(rows);
    let causes: Vec<String> = (1..5).map(|row| table.case(row).unwrap_err().to_string()).collect();
    assert_says(
        &causes[0],
        &["Row 6, column C (Ef_GPa)", "MPa", "Row 6, column D (tf_mm)", "“abc”"],
    );
    assert_says(&causes[1], &["Row 7", "9 cells", "quotation marks"]);
    assert_says(&causes[2], &["Row 8", "7 cells"]);
    assert_says(&causes[3], &["Row 9, column B"]);
    assert_eq!(
        (table.len(), table.case(0), table.case(5)),
        (6, Ok(clean().remove(0)), Ok(clean().remove(0)))
    );
}

#[test]
fn an_open_quotation_mark_cannot_hide_rows() {
    let row = "38,165,1.2,50,300,150";
    assert_says(
        &refusal(format!("fc,Ef,tf,bf,Lf,bc,note\n{row},\"wet\n{row},dry\n")),
        &["Row 2", "quotation mark"],
    );
}

#[test]
fn files_without_cases_say_why() {
    assert_says(&refusal(" \n,,\n"), &["empty"]);
    assert_says(&refusal(HEADER), &["no rows"]);
    assert_says(&refusal([0xd0, 0xcf, 0x11, 0xe0, 0xa1]), &[".xls"]);
}

#[test]
fn programmes_group_however_they_are_typed_and_studies_serve_without_them() {
    let rows = ["a,Löré", "b,LÖRÉ.", "c,Lo\u{308}re\u{301}", "d,Wu  Li", "e,Wu\u{a0}Li", "f,Yao"];
    let body = rows.map(|names| format!("{names},38,165,1.2,50,300,150,20\n")).concat();
    let programmes = |head: &str| {
        read_tests(ebr(), format!("{head},fc,Ef,tf,bf,Lf,bc,Pu\n{body}").as_bytes())
            .unwrap()
            .programmes()
    };
    assert_eq!(programmes("study,programme"), Some(vec![0, 0, 0, 1, 1, 2]));
    assert_eq!(programmes("other,study"), Some(vec![0, 0, 0, 1, 1, 2]));
    assert_eq!(programmes("Reference,other"), None);
}

#[test]
fn a_label_covers_its_block_and_names_of_specimens_are_no_programmes() {
    let table = |label: &dyn Fn(usize) -> String| {
        let row = |at: usize| format!("{},38,165,1.2,50,{},150,20\n", label(at), 100 + at / 3);
        open(format!("programme,fc,Ef,tf,bf,Lf,bc,Pu\n{}", (0..36).map(row).collect::<String>()))
    };
    let blocks = table(&|at| if at % 12 == 0 { format!("Lab {at}") } else { String::new() });
    assert_eq!(blocks.tests().unwrap().programmes(), Some((0..36).map(|at| at / 12).collect()));
    for named in [table(&|at| format!("S{at}")), table(&|at| format!("Type {}", at / 3))] {
        assert_eq!(named.tests().unwrap().programmes(), None);
        assert_says(&named.notes()[0], &["Column A", "names specimens"]);
    }
}

#[test]
fn site_tests_must_state_an_input_that_the_case_changes() {
    let site =
        |more: &str| open(format!("fc,Ef,tf,bf,Lf,bc,Pu,{more}\n38,165,1.2,50,300,150,20,1"));
    let (usual, thick) = (clean().remove(0), clean()[0].with("plies", 3.0).unwrap());
    assert_says(&site("x").check_defaults_for(&thick).unwrap_err().to_string(), &["plies", "3"]);
    assert!(site("x").check_defaults_for(&usual.with("standard", "aci").unwrap()).is_ok());
    assert!(site("plies").check_defaults_for(&thick).is_ok());
}

#[test]
fn a_curve_of_doubtful_units_or_of_the_crack_is_refused() {
    let read = |text: &str| read_curve(text.as_bytes(), &Options::default());
    for (text, cause) in [
        ("0,0\n0.1,1.2\n0.9,0", "Column B has no unit"),
        ("deflection,load\n0,0\n100,1200\n900,0", "Column A “deflection” has no unit"),
        ("CMOD (mm),Load (N)\n0,0\n0.1,1200\n0.9,0", "is no deflection"),
        ("Time (s),Force (kN),Crack opening (mm)\n0,0,0\n1,1.2,0.1\n2,0,0.9", "is no deflection"),
    ] {
        assert_says(&read(text).unwrap_err().to_string(), &[cause]);
    }
    let both = read("CMOD (mm),Deflection (mm),Load (kN)\n0,0,0\n0.2,0.1,1.5").unwrap();
    assert_eq!(both.points, [[0.0, 0.0], [0.1, 1500.0]]);
    assert_eq!(read("0,0\n0.1,1500").unwrap().points, both.points);
}

#[test]
fn tests_need_a_measured_result_in_every_row() {
    assert_says(&read_tests(ebr(), CLEAN.as_bytes()).unwrap_err().to_string(), &["Pu_kN"]);
    let table =
        open(format!("{HEADER},P (N)\nA,38,165,1.2,50,300,150,21000\nB,38,165,1.2,50,300,150,\n"));
    let (tests, refused) = table.good_tests().unwrap();
    assert_eq!(tests.measured(), [21.0]);
    assert_says(&refused[0].to_string(), &["Row 3, column H", "empty"]);
}

#[test]
fn a_choice_is_read_whatever_its_punctuation_and_a_mean_is_no_test() {
    let text = "id,fc,db,cover,lb,surface,tau\nA,38,16,35,80,Smooth.,9\n\
                B,38,16,35,80,ＰＬＡＩＮ,7\nMean,38,16,35,80,plain,8";
    let table = Table::open(
        bondline::calculators::named("corroded").unwrap(),
        text.as_bytes(),
        &Options::default(),
    );
    let (tests, refused) = table.unwrap().good_tests().unwrap();
    assert_eq!(
        tests.cases().iter().map(|case| case.get("surface")).collect::<Vec<_>>(),
        [Some(1.0); 2]
    );
    assert_says(&refused[0].to_string(), &["Row 4", "“Mean”"]);
}

#[test]
fn a_curve_is_read_by_heading_unit_or_place() {
    let fields = [
        Field::new("deflection_mm", "Deflection", Unit::Millimetres, &[]),
        Field::new("load_N", "Load", Unit::Newtons, &["force"]),
    ];
    let read = |text: &str| read_numbers(text.as_bytes(), &fields, &Options::default());
    for (text, notes) in [
        ("deflection_mm,load_N\n0,0\n0.5,1500", 0),
        ("Time (s);Force (kN);Deflection (mm)\n0;0;0\n1;1,5;0,5", 0),
        ("Kraft [kN]\tWeg [mm]\n0\t0\n1.5\t0.5", 2),
        ("  0   0\n0.5  1500", 2),
    ] {
        let numbers = read(text).unwrap();
        assert_eq!(
            (numbers.columns, numbers.notes.len()),
            (vec![vec![0.0, 0.5], vec![0.0, 1500.0]], notes),
            "{text}"
        );
    }
    assert_says(
        &read("deflection,load\n0,0\n0.5,x").unwrap_err().to_string(),
        &["Row 3, column B"],
    );
}

#[test]
fn the_published_tables_read_whole() {
    for (file, calculator, rows, programmes) in [
        ("ebr-855.csv", "ebr", 855, 32),
        ("ebr-extra.csv", "ebr", 365, 10),
        ("rebar-sound.csv", "corroded", 245, 24),
    ] {
        let Some(path) = crate::data::path(file) else { return };
        let tests = read_tests(
            bondline::calculators::named(calculator).unwrap(),
            &std::fs::read(path).unwrap(),
        )
        .unwrap();
        assert_eq!(
            (tests.len(), tests.programmes().unwrap().into_iter().max()),
            (rows, Some(programmes - 1))
        );
    }
}
