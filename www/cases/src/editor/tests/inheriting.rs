//! What areas and products give to cases, and what they must leave alone. All values are made up.

use super::*;
use crate::NamingCell;

/// Cores of 40 MPa: the least deviation of 8 % and kn = 2 give 33.6 MPa, which is within 8 of that.
const CORES: &str = "40 40 40 40 40 40 40 40";

fn add_area(editor: &mut Editor, cores: &str, pull_offs: &str) -> String {
    editor.add_area();
    let place = editor.project().areas.len() - 1;
    survey(editor, place, cores, pull_offs);
    editor.project().areas[place].id.clone()
}

fn survey(editor: &mut Editor, place: usize, cores: &str, pull_offs: &str) {
    editor.edit_project(&|project| {
        let area = &mut project.areas[place];
        (area.core_list, area.pull_off_list) = (cores.into(), pull_offs.into());
        area.shape = CoreShape::Long;
    });
}

fn row(name: &str, inputs: &[(&str, &str)]) -> TableRow {
    let mut draft = Draft { demand: "5".into(), ..Draft::example(&EBR) };
    inputs.iter().for_each(|(name, text)| draft.set(name, (*text).into()));
    let case = SavedCase { name: name.into(), draft, ..SavedCase::default() };
    TableRow { number: 2, case, ..TableRow::default() }
}

fn naming(name: &str) -> Option<NamingCell> {
    Some(NamingCell { column: "B".into(), name: name.into() })
}

fn strengths(editor: &Editor) -> [&str; 2] {
    ["fc_MPa", "pulloff_MPa"].map(|name| editor.case().draft.text(name))
}

#[test]
fn an_area_for_every_case_raises_none_and_can_be_taken_back() {
    let mut editor = tab(&Memory::default());
    let rows = vec![
        row("Weak", &[("fc_MPa", "C20/25")]),
        row("Loose", &[("fc_MPa", "50"), ("pulloff_MPa", "0.6")]),
        row("Sound", &[("fc_MPa", "50")]),
    ];
    editor.add_cases(rows).unwrap();
    let area = add_area(&mut editor, CORES, "2.5 2.6 2.7");
    assert_eq!(editor.apply_area(&area), ["Weak", "Loose"]);
    assert_eq!(column(&editor, "fc_MPa"), ["C20/25", "50", "40"]);
    assert_eq!(column(&editor, "pulloff_MPa"), ["", "0.6", "2.6"]);
    let notice = editor.notices()[0].clone();
    assert_eq!(notice.words, "“Area 1” is given to 1 case.");
    editor.undo_deletion(&notice.id);
    survey(&mut editor, 0, CORES, "3");
    assert_eq!(column(&editor, "fc_MPa"), ["C20/25", "50", "50"]);
    assert_eq!(column(&editor, "pulloff_MPa"), ["", "0.6", ""]);
}

#[test]
fn results_that_come_later_never_raise_or_clear_a_cases_own_value() {
    let mut editor = tab(&Memory::default());
    enter(&mut editor, "fc_MPa", "18");
    enter(&mut editor, "pulloff_MPa", "0.6");
    let area = add_area(&mut editor, "", "");
    editor.apply_area(&area);
    for (cores, pull_offs, expected) in [
        (CORES, "2.5", ["18", "0.6"]),
        ("", "0.5", ["18", "0.5"]),
        ("", "x", ["18", "see site data"]),
        ("", "", ["18", "0.6"]),
    ] {
        survey(&mut editor, 0, cores, pull_offs);
        assert_eq!(strengths(&editor), expected);
    }
    assert!(editor.project().surveyed_inputs(editor.case()).is_empty());
}

#[test]
fn a_value_that_the_area_no_longer_gives_is_cleared() {
    let mut editor = tab(&Memory::default());
    let areas = [add_area(&mut editor, CORES, "2.5"), add_area(&mut editor, CORES, "")];
    for (area, expected) in areas.iter().zip([["40", "2.5"], ["40", ""]]) {
        editor.edit(&|case| case.inherits.area.clone_from(area));
        assert_eq!(strengths(&editor), expected);
    }
    enter(&mut editor, "pulloff_MPa", "1.7");
    assert_eq!(editor.project().surveyed_inputs(editor.case()), ["fc_MPa"]);
    survey(&mut editor, 1, "", "");
    assert_eq!(strengths(&editor), ["", "1.7"]);
}

#[test]
fn a_mode_that_fails_without_a_demand_is_in_the_schedule() {
    let mut editor = tab(&Memory::default());
    enter(&mut editor, "pulloff_MPa", "0.5");
    let result = editor.schedule(&[]).remove(0).result.unwrap();
    assert_eq!(result.cautions, ["Substrate pull-off fails, whatever the demand."]);
}

#[test]
fn a_row_takes_the_product_and_the_area_that_it_names() {
    let mut editor = tab(&Memory::default());
    editor.add_product();
    add_area(&mut editor, CORES, "2.5");
    let named = |inputs: &[(&str, &str)]| TableRow {
        product: naming("product 1"),
        area: naming("Area 1"),
        ..row("A", inputs)
    };
    let rows = vec![
        named(&[("fc_MPa", ""), ("Ef_GPa", ""), ("tf_mm", "")]),
        named(&[("fc_MPa", "30"), ("Ef_GPa", ""), ("tf_mm", "1.4")]),
        named(&[("fc_MPa", "50")]),
    ];
    let unknown = TableRow { area: naming("Roof"), ..row("B", &[]) };
    let refusal = editor.add_cases(vec![rows[0].clone(), unknown]).unwrap_err().to_string();
    assert!(refusal.starts_with("Row 2, column B: The project has no area called “Roof”."));
    let refusal = editor.add_cases(vec![row("C", &[("Ef_GPa", "")])]).unwrap_err().to_string();
    assert_eq!(refusal, "Row 2: FRP modulus is empty: enter a value.");
    editor.add_cases(rows).unwrap();
    editor.edit_project(&|it| _ = it.products[0].values.insert("Ef_GPa".into(), "170".into()));
    assert_eq!(column(&editor, "fc_MPa"), ["40", "30", "40"]);
    assert_eq!(column(&editor, "Ef_GPa"), ["170", "165", "170"]);
}
