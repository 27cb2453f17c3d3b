//! What the sections of `cargo xtask bench` share.
//!
//! A section is a program in `benches/`, named in `Cargo.toml`, that prints Markdown. It reports a
//! missed target but never fails on one. It declares this module `pub`, since it uses only a part.

pub mod dungeons;
pub mod engine_limit;
pub mod godot;
pub mod table;
pub mod timing;
