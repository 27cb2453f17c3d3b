//! Every end-to-end test, in one program so that it is linked once.

mod batches;
mod check;
mod command_line;
mod demo;
mod distribution;
mod doc_examples;
#[cfg(target_os = "linux")]
mod editor;
mod export;
mod generated_files;
mod harness;
mod limits;
mod prompt_accuracy;
mod prompts;
mod saving;
mod settings_files;
mod suites;
mod tiles_corpus;
#[cfg(target_os = "linux")]
mod views;
