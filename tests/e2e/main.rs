//! Every end-to-end test, in one program so that it is linked once.

mod harness;
mod suites;
mod tiles_corpus;
