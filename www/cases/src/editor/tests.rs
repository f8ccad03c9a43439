use std::sync::atomic::{AtomicU32, Ordering};

use bondline::calculators::ebr::EBR;
use bondline::checks::Verdict;
use bondline::numerics::Rng;
use bondline::site_data::CoreShape;
use bondline::tables::{Decimal, write_csv};

mod inheriting;

use super::*;
use crate::memory::Memory;
use crate::{Link, TableRow, schedule_table};

fn tick() -> f64 {
    static SECONDS: AtomicU32 = AtomicU32::new(0);
    2000.0 * f64::from(SECONDS.fetch_add(1, Ordering::Relaxed))
}

/// A new tab on `store`, at the example of `ebr` unless it has a case to resume.
fn tab(store: &Memory) -> Editor {
    let mut editor = Editor::new(Box::new(store.clone()), format!("{:012}", tick()), tick);
    paste(&mut editor, "#/ebr");
    editor
}

fn paste(editor: &mut Editor, link: &str) {
    editor.follow(Link::parse(link).unwrap(), None);
}

fn enter(editor: &mut Editor, name: &str, text: &str) {
    editor.edit(&|case| case.draft.set(name, text.into()));
}

fn choose(editor: &mut Editor, name: &str, text: &str) {
    editor.edit_project(&|project| _ = project.settings.insert(name.into(), text.into()));
}

fn column(editor: &Editor, name: &str) -> Vec<String> {
    editor.cases().map(|case| case.draft.text(name).into()).collect()
}

#[test]
fn a_new_project_is_remembered() {
    let store = Memory::default();
    let mut editor = tab(&store);
    enter(&mut editor, "Lf_mm", "120");
    editor.new_project();
    let mut reloaded = tab(&store);
    enter(&mut reloaded, "Lf_mm", "130");
    assert_eq!(reloaded.project().name, "Project 2");
    assert_eq!(column(&reloaded, "Lf_mm"), ["130"]);
}

#[test]
fn back_leads_to_the_case_as_it_is_now_and_a_pasted_link_to_a_copy() {
    let mut editor = tab(&Memory::default());
    let (first_address, first_entry) = (editor.case().draft.link(""), editor.bookmark());
    enter(&mut editor, "Lf_mm", "120");
    editor.follow(Link::parse(&first_address).unwrap(), Some(first_entry));
    enter(&mut editor, "bf_mm", "60");
    assert_eq!(column(&editor, "Lf_mm"), ["120"]);
    let own_link = editor.case().draft.link("");
    paste(&mut editor, &own_link);
    enter(&mut editor, "Lf_mm", "90");
    assert_eq!(column(&editor, "Lf_mm"), ["120", "90"]);
}

#[test]
fn undo_takes_back_a_rename_and_nothing_else() {
    let mut editor = tab(&Memory::default());
    enter(&mut editor, "Lf_mm", "120");
    let name = editor.case().name.clone();
    editor.edit(&|case| case.name = "B2".into());
    editor.undo();
    let saved = editor.saved().unwrap();
    assert_eq!((&saved.name, saved.draft.text("Lf_mm")), (&name, "120"));
}

#[test]
fn a_restored_project_comes_back_with_its_case_open() {
    let mut editor = tab(&Memory::default());
    enter(&mut editor, "Lf_mm", "120");
    editor.new_project();
    enter(&mut editor, "Lf_mm", "130");
    editor.delete(&editor.project().id);
    assert_eq!(editor.case().draft.text("Lf_mm"), "120");
    editor.undo_deletion(&editor.notices()[0].id.clone());
    assert_eq!((&*editor.project().name, editor.case().draft.text("Lf_mm")), ("Project 2", "130"));
}

#[test]
fn cases_follow_the_project_except_where_they_have_their_own() {
    let mut editor = tab(&Memory::default());
    editor.new_case();
    editor.new_case();
    enter(&mut editor, "exposure", "aggressive");
    choose(&mut editor, "exposure", "aggressive");
    choose(&mut editor, "exposure", "interior");
    editor.new_case();
    assert_eq!(column(&editor, "exposure"), ["interior", "aggressive", "interior"]);
}

#[test]
fn a_link_and_a_moved_case_keep_their_meaning() {
    let mut editor = tab(&Memory::default());
    choose(&mut editor, "standard", "aci");
    editor.new_case();
    let (aci_project, case) = (editor.project().id, editor.case().clone());
    paste(&mut editor, "#/ebr?demand=10");
    enter(&mut editor, "Lf_mm", "120");
    assert_eq!(column(&editor, "standard"), ["aci", ""]);
    editor.new_project();
    choose(&mut editor, "standard", "eurocode");
    let other_project = editor.project().id;
    editor.open_project(&aci_project);
    editor.move_case(&case.id, &other_project);
    editor.open_project(&other_project);
    editor.edit_project(&|project| project.client = "Anyone".into());
    assert_eq!(editor.case().draft, case.draft);
    assert!(case.draft.link("").contains("standard=aci"));
}

#[test]
fn a_product_feeds_its_cases_until_they_type_over_it() {
    let mut editor = tab(&Memory::default());
    editor.new_case();
    editor.add_product();
    let product = editor.project().products[0].id.clone();
    editor.edit(&|case| case.inherits.product.clone_from(&product));
    editor.duplicate(&editor.case().id.clone());
    enter(&mut editor, "tf_mm", "1.4");
    editor.edit_project(&|it| _ = it.products[0].values.insert("Ef_GPa".into(), "170".into()));
    assert_eq!(column(&editor, "Ef_GPa"), ["170", "165"]);
    editor.undo();
    assert_eq!(column(&editor, "Ef_GPa"), ["170", "170"]);
}

#[test]
fn site_data_feeds_its_cases_and_a_wrong_list_leaves_no_verdict() {
    let mut editor = tab(&Memory::default());
    editor.edit(&|case| case.draft.demand = "5".into());
    editor.add_area();
    editor.edit_project(&|project| {
        let area = &mut project.areas[0];
        area.core_list = "34 46 34 46 34 46 34 46".into();
        area.shape = CoreShape::Long;
        area.pull_off_list = "2.1 1.7".into();
    });
    editor.apply_area(&editor.project().areas[0].id);
    assert_eq!([column(&editor, "fc_MPa"), column(&editor, "pulloff_MPa")], [["35.11"], ["1.9"]]);
    editor.edit_project(&|project| project.areas[0].pull_off_list = "2.1 0.9?".into());
    assert_eq!(editor.saved().unwrap().outcome, None);
}

#[test]
fn a_schedule_puts_the_worst_first_and_becomes_a_table() {
    let mut editor = tab(&Memory::default());
    choose(&mut editor, "exposure", "interior");
    let row = |demand: &str| SavedCase {
        name: format!("={demand}"),
        draft: Draft { demand: demand.into(), ..Draft::example(&EBR) },
        ..SavedCase::default()
    };
    let cases = ["1", "", "90", "5", "-1", "200"].map(row);
    editor.add_cases(cases.map(|case| TableRow { case, ..TableRow::default() }).into()).unwrap();
    editor.edit_project(&|project| project.worst_first = true);
    let rows = editor.schedule(&[]);
    let demands: Vec<&str> = rows.iter().map(|row| &*row.case.draft.demand).collect();
    assert_eq!(demands, ["200", "90", "-1", "", "5", "1"]);
    let table = schedule_table(&rows, &editor.project(), &EBR);
    let table = String::from_utf8(write_csv(table, Decimal::Point)).unwrap();
    let worst = table.lines().nth(1).unwrap();
    assert!(worst.starts_with("'=200,38,") && worst.ends_with(",fails"), "{worst}");
    assert!(worst.contains("interior"), "{worst}");
}

#[test]
fn a_changed_verdict_is_noticed_though_the_numbers_are_the_same() {
    let mut editor = tab(&Memory::default());
    editor.edit(&|case| case.draft.demand = "5".into());
    let mut case = editor.saved().unwrap().clone();
    let same = case.outcome.clone().unwrap();
    let failing = Outcome { verdict: Some(Verdict::Fails), ..same.clone() };
    for recorded in [Some(Verdict::Ok), None] {
        case.outcome = Some(Outcome { verdict: recorded, ..same.clone() });
        assert!(case.outdated_outcome(&same).is_none());
        assert!(case.outdated_outcome(&failing).is_some());
    }
}

#[test]
fn no_run_of_actions_parts_the_open_case_from_what_is_stored() {
    let (store, mut rng) = (Memory::default(), Rng::new(11));
    let mut editor = tab(&store);
    let mut history = vec![(editor.case().draft.link(""), editor.bookmark())];
    for _ in 0..600 {
        let open = editor.case().id.clone();
        let project = editor.projects().swap_remove(rng.below(editor.projects().len())).id;
        match rng.below(12) {
            0 => editor.new_project(),
            1 => editor.open_project(&project),
            2 => editor.delete(&open),
            3 => editor.delete(&editor.project().id),
            4 => editor.move_case(&open, &project),
            5 => editor.undo(),
            6 => choose(&mut editor, "standard", ["aci", "eurocode"][rng.below(2)]),
            7 => editor = tab(&store),
            8 => {
                let (address, entry) = history[rng.below(history.len())].clone();
                editor.follow(Link::parse(&address).unwrap(), Some(entry));
            }
            9 => {
                let notice = editor.notices().last().map(|it| it.id.clone()).unwrap_or_default();
                editor.undo_deletion(&notice);
            }
            _ => enter(&mut editor, "Lf_mm", &(100 + rng.below(99)).to_string()),
        }
        history.push((editor.case().draft.link(""), editor.bookmark()));
        let (case, stored) = (editor.case(), Library::open(&store, "reader".into()));
        if let Some(stored) = stored.case(&case.id) {
            assert_eq!((&stored.draft, &stored.project), (&case.draft, &case.project));
        }
        let has_own = case.inherits.own_settings.contains("standard");
        assert!(has_own || !editor.project().differs_in("standard", &case.draft));
    }
}
