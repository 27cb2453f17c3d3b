//! Descriptions in words, read without holding up a frame.

mod result;

pub use result::DungeonPromptResult;

use crate::Outcome;
use crate::resources::DungeonSettings;
use dungeon_core::Settings;
use dungeon_formats::prompt::{
    DEFAULT_MODEL, DEFAULT_TIMEOUT_SECONDS, Interpretation, MAX_REPLY_BYTES, Ollama, Prompt, Reply,
    Request,
};
use godot::classes::http_client::Method;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{HttpRequest, http_request};
use godot::global::Error;
use godot::prelude::*;
use std::time::{Duration, Instant};

/// Turns a description of a level into changes to a `DungeonSettings`.
///
/// It asks a local Ollama, and answers with a built-in reader if that fails. Add it to the tree, and await `read()`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct DungeonPrompt {
    /// If off, only the built-in reader is used, and nothing is sent anywhere.
    #[export]
    #[init(val = true)]
    pub use_model: bool,
    /// Where Ollama listens. Empty means the `OLLAMA_HOST` environment variable, or else `127.0.0.1:11434`.
    #[export]
    pub host: GString,
    /// The Ollama model to ask.
    #[export]
    #[init(val = DEFAULT_MODEL.into())]
    pub model: GString,
    /// How many seconds to wait for the model.
    #[export]
    #[init(val = DEFAULT_TIMEOUT_SECONDS)]
    pub timeout: f64,
    job: Option<Job>,
    base: Base<Node>,
}

enum Job {
    Asking(Box<Question>),
    /// It is announced in the next frame, when the caller is awaiting it.
    Answered(Gd<DungeonPromptResult>),
}

struct Question {
    prompt: Prompt,
    ollama: Ollama,
    request: Request,
    /// Made once the node processes, since that needs the tree.
    carrier: Option<Gd<HttpRequest>>,
    /// By the wall clock, which neither a pause nor `Engine.time_scale` slows.
    deadline: Instant,
}

#[godot_api]
impl INode for DungeonPrompt {
    // Internal processing, so that a script that extends the node may have a `_process` of its own.
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::INTERNAL_PROCESS {
            self.advance();
        }
    }
}

#[godot_api]
impl DungeonPrompt {
    /// The answer to `read()`.
    #[signal]
    pub fn finished(result: Gd<DungeonPromptResult>);

    /// Starts reading `text` as changes to `settings`, or to the defaults for `null`, and returns the `finished` signal
    /// to await. It changes nothing itself; see `DungeonPromptResult.apply_to()`. A read in progress is dropped.
    #[func]
    pub fn read(&mut self, text: GString, settings: Option<Gd<DungeonSettings>>) -> Signal {
        self.cancel();
        let failed = |message| Job::Answered(DungeonPromptResult::new(Err(message)));
        self.job = Some(self.start(&text, settings).unwrap_or_else(failed));
        // A menu that asks for a description has often paused the game.
        self.base_mut().set_process_mode(ProcessMode::ALWAYS);
        self.base_mut().set_process_internal(true);
        if !self.base().is_inside_tree() {
            godot_warn!(
                "DungeonPrompt: read() will not finish until the node is added to the tree"
            );
        }
        Signal::from_object_signal(&self.to_gd(), "finished")
    }

    /// Drops the read in progress, which then never emits `finished`.
    #[func]
    fn cancel(&mut self) {
        if let Some(Job::Asking(question)) = self.job.take() {
            question.hang_up();
        }
        self.base_mut().set_process_internal(false);
    }

    #[func]
    fn _take_reply(
        &mut self,
        outcome: i32,
        status: i32,
        _headers: PackedStringArray,
        body: PackedByteArray,
    ) {
        use http_request::Result as Code;
        let failed = |cause: &str| Reply::Failed(cause.into());
        self.conclude(match Code::try_from_ord(outcome) {
            Some(Code::SUCCESS | Code::REDIRECT_LIMIT_REACHED) => {
                Reply::Response { status: status as u16, body: body.to_vec() }
            }
            Some(Code::BODY_SIZE_LIMIT_EXCEEDED) => Reply::TooLarge,
            Some(Code::CANT_CONNECT) => failed("nothing answers there"),
            Some(Code::CANT_RESOLVE) => failed("its name is unknown"),
            _ => failed("the connection broke"),
        });
    }
}

impl DungeonPrompt {
    fn start(&self, text: &GString, settings: Option<Gd<DungeonSettings>>) -> Outcome<Job> {
        let base =
            settings.map_or(Ok(Settings::default()), |settings| settings.bind().to_core())?;
        let prompt = Prompt::new(&text.to_string(), base).map_err(|error| error.to_string())?;
        if !self.use_model {
            return Ok(answered(prompt.read()));
        }
        let ollama = Ollama::new(&self.host.to_string(), &self.model.to_string(), self.timeout)
            .map_err(|error| error.to_string())?;
        let deadline = Instant::now() + Duration::from_secs_f64(ollama.timeout_seconds);
        Ok(match prompt.request(&ollama) {
            Ok(request) => {
                Job::Asking(Box::new(Question { prompt, ollama, request, carrier: None, deadline }))
            }
            Err(fallback) => answered(*fallback),
        })
    }

    fn advance(&mut self) {
        match &self.job {
            Some(Job::Answered(result)) => {
                let result = result.clone();
                self.cancel();
                // Deferred, so that a handler may free this node.
                self.base_mut().call_deferred("emit_signal", vslice!["finished", result]);
            }
            Some(Job::Asking(question)) if Instant::now() > question.deadline => {
                self.conclude(Reply::TimedOut)
            }
            Some(Job::Asking(question)) if question.carrier.is_none() => self.send(),
            _ => {}
        }
    }

    fn send(&mut self) {
        let mut carrier = HttpRequest::new_alloc();
        carrier.set_body_size_limit(MAX_REPLY_BYTES as i32);
        // The description goes to the host that was named, and to no other.
        carrier.set_max_redirects(0);
        carrier.connect("request_completed", &self.base().callable("_take_reply"));
        self.base_mut().add_child_ex(&carrier).internal(InternalMode::BACK).done();
        let Some(Job::Asking(question)) = &mut self.job else { return };
        let sent = (question.carrier.insert(carrier).request_ex(&question.request.url))
            .method(Method::POST)
            .custom_headers(&PackedStringArray::from(["Content-Type: application/json".into()]))
            .request_data(&question.request.body)
            .done();
        if sent != Error::OK {
            self.conclude(Reply::Failed("the request cannot be sent".into()));
        }
    }

    fn conclude(&mut self, reply: Reply) {
        if let Some(Job::Asking(question)) = &self.job {
            question.hang_up();
            self.job = Some(answered(question.prompt.conclude(&question.ollama, reply)));
        }
    }
}

impl Question {
    fn hang_up(&self) {
        if let Some(mut carrier) = self.carrier.clone().filter(Gd::is_instance_valid) {
            // A reply that is already on its way must not be taken for the next question's.
            carrier.set_block_signals(true);
            carrier.cancel_request();
            carrier.queue_free();
        }
    }
}

fn answered(interpretation: Interpretation) -> Job {
    Job::Answered(DungeonPromptResult::new(Ok(interpretation)))
}
