//! Turns a description of a level into ordinary settings, by a model or by the built-in reader.

mod fitting;
mod host;
mod numbers;
mod ollama;
mod reader;
mod vocabulary;
mod wishes;
mod words;

pub use ollama::{DEFAULT_MODEL, DEFAULT_TIMEOUT_SECONDS, MAX_REPLY_BYTES, Ollama, Reply, Request};

use crate::FormatError;
use crate::settings_json::value_to_json;
use dungeon_core::settings::{SETTINGS, Setting, Value};
use dungeon_core::{Plan, Settings};
use std::fmt;
use wishes::Wishes;

const MAX_PROMPT_LENGTH: usize = 2000;

/// A description, and the settings that it is to change.
pub struct Prompt {
    text: String,
    base: Settings,
}

pub struct Interpretation {
    /// They pass `Plan::new`.
    pub settings: Settings,
    pub changes: Vec<Change>,
    /// The model that answered, or None for the built-in reader.
    pub model: Option<String>,
    /// Why a model that was asked did not answer.
    pub fallback_reason: Option<String>,
    /// What the built-in reader made nothing of, if it answered.
    pub unused_words: Vec<String>,
    /// What was adjusted so that the settings generate, a sentence each.
    pub notes: Vec<String>,
}

pub struct Change {
    pub setting: &'static Setting,
    pub old: Value,
    pub new: Value,
}

impl Prompt {
    pub fn new(text: &str, base: Settings) -> Result<Self, FormatError> {
        if text.chars().nth(MAX_PROMPT_LENGTH).is_some() {
            return Err(FormatError(format!(
                "the description is longer than {MAX_PROMPT_LENGTH} characters"
            )));
        }
        if text.trim().is_empty() {
            return Err(FormatError("the description is empty; try \"a small dark cave\"".into()));
        }
        Plan::new(&base).map_err(|error| {
            FormatError(format!("the settings must be put right first: {error}"))
        })?;
        Ok(Self { text: text.into(), base })
    }

    /// Answers with the built-in reader.
    pub fn read(&self) -> Interpretation {
        let reading = reader::read(&self.text, &self.base);
        Interpretation { unused_words: reading.unused_words, ..self.interpret(&reading.wishes) }
    }

    /// The error is the built-in reader's answer, for a host that cannot be asked.
    pub fn request(&self, ollama: &Ollama) -> Result<Request, Box<Interpretation>> {
        ollama.request(&self.text, &self.base).map_err(|reason| Box::new(self.fall_back(reason)))
    }

    /// Answers with the model's reply if that is of use, and otherwise with the built-in reader.
    pub fn conclude(&self, ollama: &Ollama, reply: Reply) -> Interpretation {
        let mut wishes = match ollama.wishes(reply, &self.base) {
            Ok(wishes) => wishes,
            Err(reason) => return self.fall_back(reason),
        };
        let of_reader = reader::read(&self.text, &self.base).wishes.list;
        of_reader.into_iter().filter(|wish| wish.is_stated).for_each(|wish| wishes.add(wish));
        Interpretation { model: Some(ollama.model.clone()), ..self.interpret(&wishes) }
    }

    fn fall_back(&self, reason: String) -> Interpretation {
        Interpretation { fallback_reason: Some(reason), ..self.read() }
    }

    fn interpret(&self, wishes: &Wishes) -> Interpretation {
        let (settings, notes) = fitting::fit(wishes);
        let changes = SETTINGS.iter().map(|setting| Change {
            setting,
            old: (setting.get)(&self.base),
            new: (setting.get)(&settings),
        });
        let changes = changes.filter(|change| change.old != change.new).collect();
        let (model, fallback_reason, unused_words) = Default::default();
        Interpretation { settings, changes, model, fallback_reason, unused_words, notes }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|value| value_to_json(value.clone()));
        write!(formatter, "{}: {old} -> {new}", self.setting.key)
    }
}

/// Who answered and why, the changes, and what was not used, a line each.
impl fmt::Display for Interpretation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.model, &self.fallback_reason) {
            (Some(model), _) => write!(formatter, "The model {model} answered.")?,
            (None, Some(reason)) => {
                write!(formatter, "The built-in reader answered, because {reason}.")?
            }
            (None, None) => {
                write!(formatter, "The built-in reader answered, since no model was asked.")?
            }
        }
        if self.changes.is_empty() {
            write!(formatter, "\nNothing changes.")?;
        }
        self.changes.iter().try_for_each(|change| write!(formatter, "\n  {change}"))?;
        self.notes.iter().try_for_each(|note| write!(formatter, "\n{note}"))?;
        if !self.unused_words.is_empty() {
            write!(formatter, "\nWords not used: {}", self.unused_words.join(", "))?;
        }
        Ok(())
    }
}
