//! A folder of output, gathered in memory.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Contents by relative path.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    /// The files that lie directly in `folder`.
    pub fn read(folder: &str) -> Result<Self> {
        let mut files = Self::default();
        for entry in fs::read_dir(folder).with_context(|| format!("cannot list {folder}"))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                files.add(&entry.file_name().to_string_lossy(), fs::read(entry.path())?);
            }
        }
        Ok(files)
    }

    pub fn add(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into());
    }

    /// Adds a file under a name that changes with its contents, and returns that path.
    pub fn add_hashed(
        &mut self,
        stem: &str,
        extension: &str,
        contents: impl Into<Vec<u8>>,
    ) -> String {
        let contents = contents.into();
        let path = format!("assets/{stem}-{}.{extension}", fingerprint(&contents));
        self.add(&path, contents);
        path
    }

    /// Makes `folder` hold these files and no others.
    pub fn replace(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        for (path, contents) in &self.0 {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, contents)?;
        }
        Ok(())
    }
}

pub fn read(path: &str) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {path}"))
}

/// A short hash for a file's name.
pub fn fingerprint(contents: &[u8]) -> String {
    Sha256::digest(contents)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash as subresource integrity and content security policies write it.
pub fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}
