use bondline::tables::{Decimal, Field, Options, Table, read_numbers, read_tests};
use bondline::units::Unit;

use super::{CLEAN, HEADER, assert_says, clean, ebr, open, refusal};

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
fn another_encoding_keeps_its_numbers_and_is_named() {
    let table = open([b"B\xe9ton\n", CLEAN.as_bytes()].concat());
    assert_eq!(table.cases(), Ok(clean()));
    assert_says(&table.notes()[0], &["UTF-8"]);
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
        "Title\r\n\r\n{HEADER},plies\r\n\"two\nlines\",{good},\r\n\r\nB,38,165000,abc,50,300,150,\r\n\
         C,38,165,1,2,50,300,150,\r\nD,38,165,50,300,150,2\r\nE,10³,165,1.2,50,300,150,\r\nF,{good},n/a\r\n"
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
    assert_eq!(programmes("study,other"), Some(vec![0, 1, 2, 3, 4, 5]));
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
    let text = "id,fc,db,cover,lb,surface,tau\nA,38,16,35,80,Smooth.,9\nB,38,16,35,80,ＰＬＡＩＮ,7\nMean,38,16,35,80,plain,8";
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
