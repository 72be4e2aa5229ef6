//! A file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, Write};
use std::iter;
use std::path::{self, Path, PathBuf};

/// File systems take names of 255 bytes, and [`AtomicFile::keep_beside`] adds 8.
const MAX_NAME: usize = 247;

/// Gathers what is written in a temporary file that has no name, so that a killed process leaves
/// nothing behind. [`Self::commit`] then replaces the target. A device or a pipe is written
/// directly.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// The file to replace, or `None` if `file` is itself the output.
    target: Option<PathBuf>,
}

impl AtomicFile {
    /// Prepares to write to `path`. If it cannot be written, this fails at once, before any work is
    /// spent.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Follow symbolic links, even dangling ones, so that the rename replaces the target and not
        // the link.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let mut chain: Vec<_> = iter::successors(Some(path.to_owned()), follow).take(40).collect();
        match fs::metadata(path) {
            Ok(metadata) => {
                // Opening to append fails for a directory or a read-only file, and changes nothing.
                let file = OpenOptions::new().append(true).open(path)?;
                if !metadata.is_file() || chain.iter().any(|link| is_descriptor(link)) {
                    return Ok(Self { file, target: None });
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }

        let target = chain.pop().unwrap_or_default();
        if target.to_string_lossy().trim_end_matches('.').ends_with(path::is_separator) {
            let message = "this names a folder, and not a file";
            return Err(io::Error::new(ErrorKind::IsADirectory, message));
        }
        if target.file_name().is_none_or(|name| name.len() > MAX_NAME) {
            return Err(ErrorKind::InvalidFilename.into());
        }

        let file = match tempfile::tempfile_in(folder_of(&target)) {
            Err(error) if is_pinned(&target, &error) => tempfile::tempfile()?,
            file => file?,
        };
        Ok(Self { file, target: Some(target) })
    }

    /// Whether no bytes are waiting to be committed. That is always so for a device or a pipe.
    pub(crate) fn is_empty(&self) -> bool {
        self.target.is_none() || self.file.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// Replaces the file by what has been written. Dropping `self` instead discards those bytes.
    ///
    /// That is one rename. A file that cannot be renamed over, as it is a mount point or its folder
    /// is read-only, is overwritten in place.
    pub fn commit(mut self) -> io::Result<()> {
        let Some(target) = self.target.take() else { return Ok(()) };
        match self.rename_over(&target) {
            Err(error) if is_pinned(&target, &error) => self.copy_to(&mut File::create(&target)?),
            renamed => renamed,
        }
    }

    /// Saves the bytes as the first of `FILE.partial`, `FILE.partial2`, ... that is not taken.
    pub(crate) fn keep_beside(mut self) -> io::Result<PathBuf> {
        let target = self.target.take().ok_or(ErrorKind::Unsupported)?;
        let numbers = iter::once(String::new()).chain((2_u64..).map(|number| number.to_string()));
        let mut names =
            numbers.map(|number| target.with_added_extension(format!("partial{number}")));
        let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        self.copy_to(&mut File::create_new(&name)?)?;
        Ok(name)
    }

    fn rename_over(&mut self, target: &Path) -> io::Result<()> {
        let create = |path: &Path| File::create_new(path);
        let mut named = tempfile::Builder::new().make_in(folder_of(target), create)?;
        if let Ok(old) = target.metadata() {
            named.as_file().set_permissions(old.permissions())?;
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only a privileged process can give a file away.
                _ = fchown(named.as_file(), Some(old.uid()), Some(old.gid()));
            }
        }
        self.copy_to(named.as_file_mut())?;
        named.persist(target).map(drop).map_err(|failure| failure.error)
    }

    fn copy_to(&mut self, other: &mut File) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, other)?;
        other.sync_all()
    }
}

/// Whether an output is to be a folder: it is one already, or its path ends in a separator.
pub(crate) fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `error` shows that an existing `file` can be changed only where it is.
fn is_pinned(file: &Path, error: &io::Error) -> bool {
    let causes = [
        ErrorKind::PermissionDenied,
        ErrorKind::ReadOnlyFilesystem,
        ErrorKind::ResourceBusy,
        ErrorKind::CrossesDevices,
    ];
    causes.contains(&error.kind()) && file.is_file()
}

/// Whether a path stands for a file that is already open, as `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|parent| parent.canonicalize().ok()).unwrap_or_default();
    folder.starts_with("/proc") || folder.starts_with("/dev") && !folder.starts_with("/dev/shm")
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
