use crate::Failure;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Where results go. An old file stays whole until the new one is complete.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stream(Box<dyn Write>),
    File(AtomicWriteFile),
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let name = path.map_or("to standard output".into(), |path| path.display().to_string());
        let sink = match path {
            None => Ok(Sink::Stream(Box::new(io::stdout().lock()))),
            // A device or a pipe must be written to, not replaced.
            Some(path) if path.exists() && !path.is_file() => {
                File::create(path).map(|file| Sink::Stream(Box::new(file)))
            }
            Some(path) => {
                AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into())).map(Sink::File)
            }
        };
        sink.map(|sink| Self { name: name.clone(), sink })
            .map_err(|cause| Failure::Write { target: name, cause })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(text.as_bytes()),
            Sink::File(file) => file.write_all(text.as_bytes()),
        };
        written.map_err(|cause| Failure::Write { target: self.name.clone(), cause })
    }

    pub fn finish(self) -> Result<(), Failure> {
        let finished = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::File(file) => file.commit(),
        };
        finished.map_err(|cause| Failure::Write { target: self.name, cause })
    }
}
