//! Digests the engine's source, so that a result's version changes with any code that made it, and
//! lists the shipped models whose weights a browser fetches on demand.

use std::path::{Path, PathBuf};

/// The parts of `src` that only read, write or show results.
const FRONT_ENDS: [&str; 3] = ["bin", "reports", "tables"];

fn main() -> std::io::Result<()> {
    let mut digest = crc32fast::Hasher::new();
    add_folder(Path::new("src"), &mut digest)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=BONDLINE_ENGINE_DIGEST={:08x}", digest.finalize());

    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=models");
    std::fs::write(out.join("on_demand.rs"), format!("[{}]", models_on_demand()?.join(", ")))
}

/// An expression for the file of each model that is not its calculator's default.
fn models_on_demand() -> std::io::Result<Vec<String>> {
    let mut files = Vec::new();
    for folder in entries(Path::new("models"))?.iter().filter(|path| path.is_dir()) {
        let calculator = folder.file_name().unwrap_or_default().display();
        let declaration = format!("src/calculators/{calculator}/mod.rs");
        let declaration = std::fs::read_to_string(declaration).unwrap_or_default();
        for file in entries(folder)? {
            let name = file.file_stem().unwrap_or_default().display();
            let is_default = declaration.contains(&format!("default_model: \"{name}\""));
            if file.extension().is_some_and(|extension| extension == "bondline") && !is_default {
                files.push(format!("include_bytes!({:?})", std::path::absolute(&file)?));
            }
        }
    }
    Ok(files)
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
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // By lines, so that a checkout with other line endings has the same digest.
            for line in std::fs::read_to_string(path)?.lines() {
                digest.update(line.as_bytes());
            }
        }
    }
    Ok(())
}
