//! Fetches what the tests against a real Ollama need.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{cache, conda, python};

const HUB_VERSION: &str = "0.36.0";
/// Small enough for two cores. It shows that the plumbing works, and is not the default for users.
const MODEL: &str = "HuggingFaceTB/SmolLM2-360M-Instruct";

/// Tells later commands where Ollama and the model are.
pub fn set_up(shell: &Shell) -> Result<()> {
    let program = env::var_os("OLLAMA_BIN").map(PathBuf::from).or(which::which("ollama").ok());
    shell.set_var("OLLAMA_BIN", program.map_or_else(|| install_ollama(shell), Ok)?);
    let model = env::var_os("OLLAMA_TEST_MODEL").map(PathBuf::from);
    shell.set_var("OLLAMA_TEST_MODEL", model.map_or_else(|| download_model(shell), Ok)?);
    Ok(())
}

fn install_ollama(shell: &Shell) -> Result<PathBuf> {
    let advice = "install Ollama or set OLLAMA_BIN";
    Ok(conda::install(shell, "ollama", &["ollama=*=cpu*"], advice)?.join("ollama"))
}

fn download_model(shell: &Shell) -> Result<PathBuf> {
    cache::install_once("ollama-test-model", |folder| {
        let hub = python::install(shell, "huggingface_hub", HUB_VERSION, "hf")?;
        let files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"];
        Ok(cmd!(shell, "{hub} download {MODEL} {files...} --local-dir {folder}").run()?)
    })
}
