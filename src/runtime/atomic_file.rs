//! A file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Writes to a temporary file in the directory of a path, and renames it to that path on [`Self::commit`]. A
/// device or a pipe cannot be replaced like that, and is written directly.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// The temporary file, which is removed on drop, and the file that it is to replace.
    paths: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Prepares to write to `path`. If it cannot be written, this fails at once, before any work is spent.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // Opening to append fails for a directory or a read-only file, and changes nothing.
            let file = OpenOptions::new().append(true).open(path)?;
            if !metadata.is_file() || path.starts_with("/dev") && !path.starts_with("/dev/shm") {
                return Ok(Self { file, paths: None });
            }
        }
        // Follow symbolic links, even dangling ones, so that the rename replaces the target and not the link.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let target =
            iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default();
        if target.is_symlink() {
            return Err(io::Error::other("too many levels of symbolic links"));
        }
        let directory =
            target.parent().filter(|parent| parent != &Path::new("")).unwrap_or(Path::new("."));
        let staged = tempfile::Builder::new()
            .prefix(".queensat-")
            .make_in(directory, |path| File::create_new(path));
        let (file, temporary) = staged?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, paths: Some((temporary, target)) })
    }

    /// Whether no bytes are waiting to be committed. That is always so for a device or a pipe.
    pub fn is_empty(&self) -> bool {
        self.paths.is_none() || self.file.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// Replaces the file by what has been written. Dropping `self` instead discards those bytes.
    pub fn commit(self) -> io::Result<()> {
        self.paths.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
    }

    /// Saves the bytes as the first of `FILE.partial`, `FILE.partial2`, ... that is not taken.
    pub fn keep_beside(self) -> io::Result<PathBuf> {
        let (temporary, target) = self.paths.ok_or(io::ErrorKind::Unsupported)?;
        let numbers = (2_u64..).map(|number| number.to_string());
        let mut names = [String::new()]
            .into_iter()
            .chain(numbers)
            .map(|number| target.with_added_extension(format!("partial{number}")));
        let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        temporary.persist_noclobber(&name)?;
        Ok(name)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
