//! Writes files for the node and the program. An old file stays whole until its replacement is complete.

mod side_files;

pub use side_files::save_tmx;

use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces the file with what `write` writes, unless that fails.
pub fn save<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    if is_stream(path) {
        return buffered(&mut File::options().append(true).open(path)?, write);
    }
    // A rename would get past this, but version control uses it to mark a file as locked.
    if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))?;
    buffered(&mut file, write)?;
    Ok(file.commit()?)
}

/// A device, a pipe or an open descriptor. It must be written to, not replaced, even where it leads to a file.
pub fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    descriptors.iter().any(|own| path.starts_with(own)) || (path.exists() && !path.is_file())
}

/// Gathers the small writes of `write`, and flushes them.
pub fn buffered<E: From<io::Error>>(
    output: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffer = BufWriter::with_capacity(1 << 16, output);
    write(&mut buffer)?;
    Ok(buffer.flush()?)
}
