//! The tables of real tests, which live outside the repository.

use std::io::Write;
use std::path::PathBuf;

use bondline::model::Tests;

/// The path of `file` in the folder that `BONDLINE_DATA` names. Without the setting it says that
/// the test is skipped, or fails it under CI, where a skip would count as a pass.
pub fn path(file: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("BONDLINE_DATA").filter(|folder| !folder.is_empty());
    if folder.is_none() {
        let is_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
        assert!(!is_ci, "CI needs {file}: set BONDLINE_DATA to the folder that holds it");
        // Written past the test runner's capture, so that it is seen.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(
            std::io::stderr(),
            "SKIPPED {test}: set BONDLINE_DATA to the folder that holds {file}"
        );
    }
    folder.map(|folder| PathBuf::from(folder).join(file))
}

/// The tests in `file`, for the calculator called `calculator`.
pub fn tests(calculator: &str, file: &str) -> Option<Tests> {
    let bytes = std::fs::read(path(file)?).unwrap();
    Some(
        bondline::tables::read_tests(bondline::calculators::named(calculator).unwrap(), &bytes)
            .unwrap(),
    )
}
