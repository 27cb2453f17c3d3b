//! Every end-to-end test, in one program so that it is linked once.

mod command_line;
mod generated_files;
mod harness;
mod limits;
mod suites;
mod tiles_corpus;
