//! Digests the engine's source, so that a result's version changes with any code that made it.

use std::path::Path;

/// The parts of `src` that only read, write or show results.
const FRONT_ENDS: [&str; 3] = ["bin", "reports", "tables"];

fn main() -> std::io::Result<()> {
    let mut digest = crc32fast::Hasher::new();
    add_folder(Path::new("src"), &mut digest)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=BONDLINE_ENGINE_DIGEST={:08x}", digest.finalize());
    Ok(())
}

fn add_folder(folder: &Path, digest: &mut crc32fast::Hasher) -> std::io::Result<()> {
    let entries = folder.read_dir()?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = entries.collect::<Result<Vec<_>, _>>()?;
    paths.sort();
    for path in paths {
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
