//! Writing a command's output whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use super::about;
use crate::{Failure, Result};

/// The exit status that shells give to a command that was interrupted.
const INTERRUPTED: i32 = 130;

/// The last draft that was begun, which an interrupt removes.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Refuses, before any long work, an output that cannot be written or that is one of the `inputs`.
pub fn check_out<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result {
    let target = fs::canonicalize(out).ok();
    if target.is_some() && inputs.into_iter().any(|input| fs::canonicalize(input).ok() == target) {
        return Err(about(out)("This is also an input. Write to another file."));
    }
    match target {
        Some(target) if target.is_dir() => Err(about(out)("This is a folder. Give a file's name.")),
        Some(target) if !target.is_file() => Ok(()),
        _ if out == "-" => Ok(()),
        _ => draft(out).map(drop),
    }
}

/// Runs `write` on standard output, or on a draft that replaces the file `out` once it is
/// complete.
pub fn emit(out: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let buffered = |sink: &mut dyn Write| {
        let mut sink = BufWriter::with_capacity(1 << 16, sink);
        write(&mut sink).and_then(|()| Ok(sink.flush()?))
    };
    let Some(path) = out.filter(|&path| path != "-") else {
        return buffered(&mut io::stdout().lock());
    };
    if path.exists() && !path.is_file() {
        return buffered(&mut File::create(path).map_err(about(path))?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    // A file without a name vanishes however the command ends, so the long work goes there.
    let mut unnamed = tempfile::tempfile_in(folder_of(&target)).map_err(unwritable(path))?;
    buffered(&mut unnamed)?;
    unnamed.rewind()?;
    let mut draft = draft(&target)?;
    io::copy(&mut unnamed, draft.as_file_mut())?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(about(path))
}

/// An empty file beside `path`, with the permissions of any new file. An interrupt removes it.
fn draft(path: &Path) -> Result<NamedTempFile> {
    // This fails from the second draft on, and under nohup, whose choice must stand.
    _ = ctrlc::try_set_handler(|| {
        let draft = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
        _ = draft.as_ref().map(fs::remove_file);
        std::process::exit(INTERRUPTED);
    });
    let create = |path: &Path| {
        let mut draft = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
        let file = File::create_new(path)?;
        *draft = Some(path.into());
        Ok(file)
    };
    tempfile::Builder::new()
        .prefix(".bondline-")
        .make_in(folder_of(path), create)
        .map_err(unwritable(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| {
        about(path)(match cause.kind() {
            io::ErrorKind::NotFound => "Its folder does not exist.".into(),
            kind => format!("It cannot be written: {kind}."),
        })
    }
}
