//! Digests the engine's source and weights, so that a result's version changes with any code that
//! made it, and lists the shipped models whose weights a browser fetches on demand.

use std::path::{Path, PathBuf};

/// The parts of `src` that only read, write or show results.
const FRONT_ENDS: [&str; 3] = ["bin", "reports", "tables"];

fn main() -> std::io::Result<()> {
    let mut digest = crc32fast::Hasher::new();
    add_folder(Path::new("src"), &mut digest)?;
    // One calculator's check may lean on another's model.
    add_folder(Path::new("models"), &mut digest)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=BONDLINE_ENGINE_DIGEST={:08x}", digest.finalize());

    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=models");
    std::fs::write(out.join("on_demand.rs"), format!("[{}]", models_on_demand()?.join(", ")))
}

/// An expression for each model that is not its calculator's default: its file, and how much of
/// that is needed before the weights.
fn models_on_demand() -> std::io::Result<Vec<String>> {
    let mut listed = Vec::new();
    for folder in entries(Path::new("models"))?.iter().filter(|path| path.is_dir()) {
        let calculator = folder.file_name().unwrap_or_default().display();
        let declaration = format!("src/calculators/{calculator}/mod.rs");
        let declaration = std::fs::read_to_string(declaration).unwrap_or_default();
        let is_default = |file: &PathBuf| {
            let name = file.file_stem().unwrap_or_default().display();
            declaration.contains(&format!("default_model: \"{name}\""))
        };
        let mut files = entries(folder)?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "bondline"));
        // Formulas take their background from the default model or, if it is a formula, from these.
        let lends = !files.iter().any(is_default);
        for file in files.iter().filter(|file| !is_default(file)) {
            let start = start_length(&std::fs::read(file)?, lends);
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {file:?})"#);
            listed.push(format!("(include_bytes!({path}).as_slice(), {start})"));
        }
    }
    Ok(listed)
}

/// The length of a model file up to the end of its description, or of the title and evidence in it.
fn start_length(file: &[u8], whole_description: bool) -> usize {
    const FEATURES: &[u8] = br#","features":"#;
    let (head, rest) = file.split_at(14);
    let length = if whole_description {
        head.last_chunk().map(|length| u32::from_le_bytes(*length) as usize)
    } else {
        rest.windows(FEATURES.len()).position(|at| at == FEATURES).map(|at| at + FEATURES.len())
    };
    head.len() + length.expect("a shipped model has a description")
}

/// What lies in a folder, in the order of the names.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = entries.collect::<Result<Vec<_>, _>>()?;
    paths.sort();
    Ok(paths)
}

fn add_folder(folder: &Path, digest: &mut crc32fast::Hasher) -> std::io::Result<()> {
    for path in entries(folder)? {
        if path.is_dir() && !FRONT_ENDS.iter().any(|name| path.ends_with(name)) {
            add_folder(&path, digest)?;
        } else if path.extension().is_some_and(|extension| extension == "bondline") {
            // A file ends with its own checksum, which would cancel its contents out of this one.
            digest.update(std::fs::read(path)?.last_chunk::<4>().unwrap_or(&[0; 4]));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // By lines, so that a checkout with other line endings has the same digest.
            for line in std::fs::read_to_string(path)?.lines() {
                digest.update(line.as_bytes());
            }
        }
    }
    Ok(())
}
