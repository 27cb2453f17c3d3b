//! What is sent to Ollama and what comes back. The node and the program each carry it in their own way.

use super::host::base_url;
use super::wishes::{Wishes, setting};
use crate::settings_json::value_to_json;
use crate::settings_schema::value_schema;
use crate::{FormatError, settings_from_json};
use dungeon_core::Settings;
use serde_json::{Map, Value as Json, json};

pub const DEFAULT_MODEL: &str = "llama3.2:3b";
/// Enough to load a small model from disk and answer without a graphics card.
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 30.0;
const MAX_TIMEOUT_SECONDS: f64 = 3600.0;
pub const MAX_REPLY_BYTES: usize = 64 << 10;
const SEED: i32 = 7;
const MAX_TOKENS: i32 = 300;

/// All that a model may set. None of them holds a name, a path or a scene.
const KEYS: [&str; 13] = [
    "theme",
    "algorithm",
    "width",
    "height",
    "max_rooms",
    "corridor_width",
    "enemy_density",
    "loot_density",
    "chest_probability",
    "boss_room",
    "difficulty",
    "lock_count",
    "special_features",
];

const EXAMPLES: [(&str, &str); 4] = [
    (
        "a little sunny grove without monsters",
        r#"{"theme":"forest","width":48,"height":36,"enemy_density":0}"#,
    ),
    (
        "a gloomy fortress ruled by a warlord, brutal",
        r#"{"theme":"castle","boss_room":true,"difficulty":"hard","special_features":["dark"]}"#,
    ),
    ("more gold", r#"{"loot_density":0.1,"chest_probability":0.7}"#),
    (
        "vast dripping caverns with spikes and two keys",
        r#"{"theme":"cave","algorithm":"caves","width":200,"height":150,"lock_count":2,"special_features":["wet","trapped"]}"#,
    ),
];

#[derive(Clone)]
pub struct Ollama {
    host: String,
    pub(super) model: String,
    pub timeout_seconds: f64,
}

/// To be sent with POST, as JSON.
pub struct Request {
    pub url: String,
    pub body: String,
}

/// What came of a request.
pub enum Reply {
    Response {
        status: u16,
        body: Vec<u8>,
    },
    TimedOut,
    TooLarge,
    /// With the cause.
    Failed(String),
}

impl Ollama {
    /// An empty `host` is that of `OLLAMA_HOST`, or else this machine.
    pub fn new(host: &str, model: &str, timeout_seconds: f64) -> Result<Self, FormatError> {
        if !(timeout_seconds > 0.0 && timeout_seconds <= MAX_TIMEOUT_SECONDS) {
            return Err(FormatError(format!(
                "the timeout is {timeout_seconds}, but must be above 0 and at most {MAX_TIMEOUT_SECONDS} seconds"
            )));
        }
        let host = if host.is_empty() {
            std::env::var("OLLAMA_HOST").unwrap_or_default()
        } else {
            host.into()
        };
        Ok(Self { host, model: model.into(), timeout_seconds })
    }

    pub(super) fn request(&self, text: &str, base: &Settings) -> Result<Request, String> {
        let message = |role: &str, content: &str| json!({"role": role, "content": content});
        let mut messages = vec![message("system", &instructions(base))];
        for (description, answer) in EXAMPLES {
            messages.extend([message("user", description), message("assistant", answer)]);
        }
        messages.push(message("user", text));
        // Ollama lets keys come only in the schema's order, which a `Map` would sort.
        let properties = KEYS
            .map(|key| {
                format!("\"{key}\":{}", value_schema(setting(key).allowed, &mut Default::default()))
            })
            .join(",");
        let schema = format!(
            r#"{{"type":"object","properties":{{{properties}}},"additionalProperties":false}}"#
        );
        let rest = json!({
            "model": self.model,
            "messages": messages,
            "stream": false,
            "think": false,
            "options": {"seed": SEED, "temperature": 0, "num_predict": MAX_TOKENS},
        });
        let body = format!("{{\"format\":{schema},{}", &rest.to_string()[1..]);
        Ok(Request { url: base_url(&self.host)? + "/api/chat", body })
    }

    /// The error says why the reply is of no use.
    pub(super) fn wishes<'a>(
        &self,
        reply: Reply,
        base: &'a Settings,
    ) -> Result<Wishes<'a>, String> {
        let (model, url) = (&self.model, base_url(&self.host)?);
        let (status, body) = match reply {
            Reply::Response { status, body } => (status, body),
            Reply::TimedOut => {
                return Err(format!("Ollama did not answer within {} s", self.timeout_seconds));
            }
            Reply::TooLarge => {
                return Err(format!("Ollama's reply is over {} KiB", MAX_REPLY_BYTES >> 10));
            }
            Reply::Failed(cause) => {
                return Err(format!("Ollama cannot be reached at {url} ({cause})"));
            }
        };
        let reply: Json = serde_json::from_slice(&body).unwrap_or_default();
        match (status, reply["error"].as_str(), reply["message"]["content"].as_str()) {
            (404, Some(_), _) => {
                Err(format!("Ollama lacks the model {model}; get it with `ollama pull {model}`"))
            }
            (_, Some(error), _) => Err(format!("Ollama failed: {}", excerpt(error))),
            (200, _, Some(answer)) => read_answer(answer, base)
                .map_err(|cause| format!("the answer of {model} is unusable: {}", excerpt(&cause))),
            _ => Err(format!("the reply from {url} (status {status}) is not Ollama's")),
        }
    }
}

fn instructions(base: &Settings) -> String {
    let mut text = String::from(
        "Turn the description of a dungeon game's level into settings. Answer with one JSON object. Include \
         only the settings that the description asks for, and leave out all others. The settings:\n",
    );
    for setting in KEYS.map(setting) {
        let (key, allowed, now) =
            (setting.key, setting.allowed, value_to_json((setting.get)(base)));
        text += &format!("- {key}: {allowed}; now {now}. {}\n", setting.description);
    }
    text
}

fn read_answer<'a>(answer: &str, base: &'a Settings) -> Result<Wishes<'a>, String> {
    let keys: Map<String, Json> =
        serde_json::from_str(answer).map_err(|_| "it is not a JSON object")?;
    if let Some(key) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(format!("a model may not set {key:?}"));
    }
    let settings = settings_from_json(answer).map_err(|error| error.to_string())?;
    let mut wishes = Wishes::new(base);
    keys.keys().for_each(|key| wishes.set(key, (setting(key).get)(&settings)));
    if keys.is_empty() { Err("it sets nothing".into()) } else { Ok(wishes) }
}

/// Short, and safe to print.
fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(200).collect()
}
