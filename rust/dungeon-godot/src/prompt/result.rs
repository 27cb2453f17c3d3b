use crate::resources::DungeonSettings;
use crate::{Outcome, convert};
use dungeon_core::settings::Value;
use dungeon_formats::prompt::Interpretation;
use godot::prelude::*;

/// What a `DungeonPrompt` made of a description.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct DungeonPromptResult {
    /// The new value of each setting that changes, by its name.
    #[var(no_set)]
    pub changes: VarDictionary,
    /// The model that answered. Empty if the built-in reader did.
    #[var(no_set)]
    model: GString,
    /// Why the model did not answer. Empty if it did, or was not asked.
    #[var(no_set)]
    fallback_reason: GString,
    /// The words that the built-in reader made nothing of, if it answered.
    #[var(no_set)]
    unused_words: Array<GString>,
    /// What was adjusted so that the settings generate, a sentence each.
    #[var(no_set)]
    notes: Array<GString>,
    /// All of this as a few lines to show to a person.
    #[var(no_set)]
    pub summary: GString,
    /// Why nothing could be read, such as an empty description. Empty if it could.
    #[var(no_set)]
    error_message: GString,
}

#[godot_api]
impl DungeonPromptResult {
    /// Makes the changes. All other settings, and the scenes in the tables, stay as they are.
    #[func(gd_self)]
    fn apply_to(this: Gd<Self>, mut settings: Gd<DungeonSettings>) {
        // A copy, so that no two resources share a list.
        let changes = this.bind().changes.duplicate_deep();
        for (key, value) in changes.iter_shared() {
            settings.set(&key.to_string(), &value);
        }
        settings.emit_changed();
    }
}

impl DungeonPromptResult {
    pub(super) fn new(outcome: Outcome<Interpretation>) -> Gd<Self> {
        let (read, error) = (outcome.as_ref().ok(), outcome.as_ref().err());
        let text = |text: Option<&String>| text.map(GString::from).unwrap_or_default();
        let mut changes = VarDictionary::new();
        for change in read.iter().flat_map(|read| &read.changes) {
            changes.set(change.setting.key, &property(&change.new));
        }
        let summary = outcome
            .as_ref()
            .map_or_else(|error| format!("Cannot read it: {error}."), ToString::to_string);
        Gd::from_object(Self {
            changes,
            model: text(read.and_then(|read| read.model.as_ref())),
            fallback_reason: text(read.and_then(|read| read.fallback_reason.as_ref())),
            unused_words: read.map(|read| convert::texts(&read.unused_words)).unwrap_or_default(),
            notes: read.map(|read| convert::texts(&read.notes)).unwrap_or_default(),
            summary: summary.as_str().into(),
            error_message: text(error),
        })
    }
}

/// A description sets no tables or templates.
fn property(value: &Value) -> Variant {
    match value {
        Value::Integer(integer) => integer.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::Words(words) => convert::texts(words).to_variant(),
        _ => Variant::nil(),
    }
}
