//! Servers for the tests of descriptions: a real Ollama, and stubs that fail in each way. All are on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::process::Process;
use crate::program::Finished;

const START_TIME_LIMIT: Duration = Duration::from_secs(120);

/// Gives every request the same response.
pub struct Stub {
    pub address: String,
    /// The first line and the body of each request.
    pub requests: Receiver<(String, String)>,
}

impl Stub {
    /// `status` may go on with further header lines.
    pub fn responding(status: &str, body: &str) -> Self {
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        // The client may hang up on a long response.
        Self::start(move |stream| _ = stream.write_all(response.as_bytes()))
    }

    /// Holds the connection until the client gives up.
    pub fn silent() -> Self {
        Self::start(|stream| _ = stream.read(&mut [0]))
    }

    pub fn hanging_up() -> Self {
        Self::start(|_| {})
    }

    fn start(respond: impl Fn(&mut TcpStream) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, (sender, requests)) = (listener.local_addr().unwrap().to_string(), channel());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                if let Some(request) = read_request(&stream) {
                    _ = sender.send(request);
                    respond(&mut stream);
                }
            }
        });
        Self { address, requests }
    }
}

fn read_request(stream: &TcpStream) -> Option<(String, String)> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok())?;
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body).ok()?;
    Some((head[0].clone(), body))
}

/// The address of a server that has stopped again.
pub fn vacated_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

/// Stops on drop.
pub struct RealOllama {
    pub address: String,
    _server: Process,
    _home: TempDir,
}

impl RealOllama {
    pub const MODEL: &str = "test-model";

    /// With its own store, which holds only the model that `cargo xtask test-ollama` fetched.
    pub fn start() -> Self {
        let variable = |name| env::var_os(name).expect("run `cargo xtask test-ollama`");
        let (home, address) = (TempDir::new().unwrap(), vacated_address());
        let ollama = || {
            let mut command = Command::new(variable("OLLAMA_BIN"));
            command.env("HOME", home.path()).env("OLLAMA_MODELS", home.path().join("models"));
            command.env("OLLAMA_HOST", &address).env("OLLAMA_NO_CLOUD", "1");
            command
        };
        let mut server = Process::start(ollama().arg("serve"), START_TIME_LIMIT);
        server
            .wait_for_line("its address", |line| line.contains(&format!("Listening on {address}")));
        let recipe = home.path().join("Modelfile");
        fs::write(&recipe, format!("FROM {}\n", variable("OLLAMA_TEST_MODEL").display())).unwrap();
        Finished::of(ollama().args(["create", Self::MODEL, "--file"]).arg(recipe)).bytes();
        Self { address, _server: server, _home: home }
    }
}
