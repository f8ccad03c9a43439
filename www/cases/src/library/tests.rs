use super::*;
use crate::Draft;
use crate::memory::Memory;

fn case(id: &str, demand: &str) -> SavedCase {
    let draft = Draft { demand: demand.into(), ..Draft::default() };
    SavedCase { id: id.into(), project: "p".into(), name: id.into(), draft, ..SavedCase::default() }
}

/// What a new tab would find.
fn found(store: &Memory) -> Vec<String> {
    Library::open(store, "new".into())
        .cases()
        .map(|case| format!("{}={}", case.name, case.draft.demand))
        .collect()
}

#[test]
fn a_stored_record_of_version_1_opens_and_a_damaged_one_is_left_alone() {
    let store = Memory::default();
    let record = r#"{"case":{"id":"a","project":"p","name":"a","changed_ms":0.0,"outcome":null,
        "draft":{"calculator":"ebr","inputs":{"fc_MPa":"38"},"demand":"7",
        "units":"us","basis":"cube"}}}"#;
    store.put("bondline.1.a", Some(record)).unwrap();
    store.put("bondline.1.b", Some("{")).unwrap();
    assert_eq!(found(&store), ["a=7"]);
    assert_eq!((Library::open(&store, "x".into()).unreadable, store.keys().len()), (1, 2));
}

#[test]
fn two_tabs_lose_nothing() {
    let store = Memory::default();
    let mut first = Library::open(&store, "x".into());
    first.save_case(&store, case("a", "1"));
    let mut second = Library::open(&store, "y".into());
    assert!(!first.save_case(&store, case("a", "2")));
    assert!(!second.save_case(&store, case("b", "3")));
    assert!(second.save_case(&store, case("a", "4")));
    assert_eq!(found(&store), ["a=4", "b=3", "a (from another tab)=2"]);
    first.refresh(&store);
    assert!(!first.save_case(&store, case("a", "5")));
}

#[test]
fn what_a_full_store_refuses_is_kept_and_written_later() {
    let store = Memory::default();
    let mut library = Library::open(&store, "x".into());
    store.set_full(true);
    library.save_case(&store, case("a", "1"));
    library.refresh(&store);
    assert_eq!((library.failure, library.export("p").cases.len()), (Some(StoreFailure::Full), 1));
    store.set_full(false);
    library.save_case(&store, case("b", "2"));
    assert_eq!((library.failure, found(&store)), (None, vec!["a=1".into(), "b=2".into()]));
}

#[test]
fn a_deletion_can_be_taken_back_and_an_import_replaces_nothing() {
    let store = Memory::default();
    let mut library = Library::open(&store, "x".into());
    library.save_case(&store, case("a", "1"));
    library.save_case(&store, case("b", "2"));
    for (id, left) in [("a", 1), ("p", 0)] {
        let gone = library.delete(&store, id);
        assert_eq!(found(&store).len(), left);
        library.restore(&store, gone);
    }
    let id = library.import(&store, library.export("p"));
    assert_eq!(found(&store), ["a=1", "b=2", "a=1", "b=2"]);
    assert_eq!(library.project(&id).name, "My project (imported)");
}
