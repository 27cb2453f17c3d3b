//! Every end-to-end test, in one program so that it is linked once.

#[cfg(target_os = "linux")]
mod editor;
mod export;
mod harness;
mod suites;
