//! A file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::iter;
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// File systems take names of 255 bytes, and that of the temporary file is 8 longer than its target's.
const MAX_NAME: usize = 247;

/// Writes to a temporary file in the directory of a path. [`Self::commit`] syncs that to the disk, and renames it to the
/// path. On Linux it has no name until then, so a killed process leaves nothing behind. A device or a pipe cannot be
/// replaced like that, and is written directly.
#[derive(Debug)]
pub struct AtomicFile(Sink);

#[derive(Debug)]
enum Sink {
    Direct(File),
    /// The temporary file, and the file that it is to replace.
    Staged(AtomicWriteFile, PathBuf),
}

impl AtomicFile {
    /// Prepares to write to `path`. If it cannot be written, this fails at once, before any work is spent.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Follow symbolic links, even dangling ones, so that the rename replaces the target and not the link.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let mut chain: Vec<_> = iter::successors(Some(path.to_owned()), follow).take(40).collect();
        match fs::metadata(path) {
            Ok(metadata) => {
                // Opening to append fails for a directory or a read-only file, and changes nothing.
                let file = OpenOptions::new().append(true).open(path)?;
                if !metadata.is_file() || chain.iter().any(|link| is_descriptor(link)) {
                    return Ok(Self(Sink::Direct(file)));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let target = chain.pop().unwrap_or_default();
        if target.to_string_lossy().trim_end_matches('.').ends_with(path::is_separator) {
            return Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "this names a folder, and not a file",
            ));
        } else if target.file_name().is_some_and(|name| name.len() > MAX_NAME) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        Ok(Self(Sink::Staged(AtomicWriteFile::options().read(true).open(&target)?, target)))
    }

    /// Whether no bytes are waiting to be committed. That is always so for a device or a pipe.
    pub fn is_empty(&self) -> bool {
        let Sink::Staged(file, _) = &self.0 else { return true };
        file.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// Replaces the file by what has been written. Dropping `self` instead discards those bytes.
    pub fn commit(self) -> io::Result<()> {
        if let Sink::Staged(file, _) = self.0 { file.commit() } else { Ok(()) }
    }

    /// Saves the bytes as the first of `FILE.partial`, `FILE.partial2`, ... that is not taken.
    pub fn keep_beside(self) -> io::Result<PathBuf> {
        let Sink::Staged(mut file, target) = self.0 else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let numbers = (2_u64..).map(|number| number.to_string());
        let mut names = [String::new()]
            .into_iter()
            .chain(numbers)
            .map(|number| target.with_added_extension(format!("partial{number}")));
        let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        let mut beside = File::create_new(&name)?;
        file.rewind()?;
        io::copy(file.as_file_mut(), &mut beside)?;
        beside.sync_all().map(|()| name)
    }

    fn file(&mut self) -> &mut File {
        match &mut self.0 {
            Sink::Direct(file) => file,
            Sink::Staged(file, _) => file.as_file_mut(),
        }
    }
}

/// Whether a path stands for a file that is already open, as `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|parent| parent.canonicalize().ok()).unwrap_or_default();
    folder.starts_with("/proc") || folder.starts_with("/dev") && !folder.starts_with("/dev/shm")
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}
