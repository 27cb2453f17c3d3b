use crate::{Failure, input, output};
use dungeon_formats::prompt::{
    DEFAULT_MODEL, DEFAULT_TIMEOUT_SECONDS, MAX_REPLY_BYTES, Ollama, Prompt, Reply, Request,
};
use dungeon_formats::settings_to_json;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// Turn a description into settings, and print them as JSON
#[derive(clap::Args)]
#[command(
    after_help = "A local Ollama is asked first, and the built-in reader answers if that fails. \
    Standard error says which one did, and lists the changes.\n\n\
    Example:\n  dungeon-generator prompt 'a small flooded cave with two locks, no traps' -o cave.json"
)]
pub struct Arguments {
    /// The level, in English
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
    /// Use only the built-in reader
    #[arg(long)]
    no_model: bool,
    /// The Ollama model to ask
    #[arg(long, value_name = "NAME", default_value = DEFAULT_MODEL)]
    model: String,
    /// Where Ollama listens; if left out, OLLAMA_HOST, or else 127.0.0.1:11434
    #[arg(long, value_name = "ADDRESS")]
    host: Option<String>,
    /// How long to wait for the model
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS)]
    timeout: f64,
    /// The settings to change, instead of the defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let base = input::settings(arguments.settings.as_deref())?;
    let prompt = Prompt::new(&arguments.words.join(" "), base)?;
    let ollama = Ollama::new(
        arguments.host.as_deref().unwrap_or_default(),
        &arguments.model,
        arguments.timeout,
    )?;
    let interpretation = match arguments.no_model {
        true => prompt.read(),
        false => match prompt.request(&ollama) {
            Ok(request) => prompt.conclude(&ollama, send(&request, ollama.timeout_seconds)),
            Err(fallback) => *fallback,
        },
    };
    // The settings matter more than a report that nobody is reading.
    _ = writeln!(io::stderr(), "{interpretation}");
    output::write_text(
        arguments.output.as_deref(),
        &(settings_to_json(&interpretation.settings) + "\n"),
    )
}

fn send(request: &Request, timeout_seconds: f64) -> Reply {
    // The description goes to the host that was named, and to no other.
    let config = ureq::config::Config::builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(Duration::from_secs_f64(timeout_seconds)));
    let post = config.build().new_agent().post(&request.url).content_type("application/json");
    let reply = post.send(&request.body).and_then(|mut response| {
        let body = response.body_mut().with_config().limit(MAX_REPLY_BYTES as u64).read_to_vec()?;
        Ok(Reply::Response { status: response.status().as_u16(), body })
    });
    reply.unwrap_or_else(|error| match error {
        ureq::Error::Timeout(_) => Reply::TimedOut,
        ureq::Error::BodyExceedsLimit(_) => Reply::TooLarge,
        ureq::Error::Io(cause) => Reply::Failed(cause.to_string()),
        other => Reply::Failed(other.to_string()),
    })
}
