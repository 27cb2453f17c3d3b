//! The dungeon that a node holds, painted or not.

use super::{DungeonGenerator, Generator, startup};
use crate::generated::{GeneratedDungeon, Model};
use dungeon_core::Dungeon;
use godot::prelude::*;
use std::sync::{Arc, Mutex, Weak};

/// The node that was last queried, for as long as it holds the same dungeon. Binding a node takes a system call,
/// which is as much as a whole line of sight.
static LAST_QUERIED: Mutex<Option<(InstanceId, Weak<Model>)>> = Mutex::new(None);

#[derive(Default)]
pub enum Held {
    #[default]
    Nothing,
    Dungeon(Gd<GeneratedDungeon>, Arc<Model>),
    /// Kept as it is, so that saving the scene again loses nothing.
    Unreadable {
        json: GString,
        message: String,
    },
}

impl Held {
    pub fn of(dungeon: &Gd<GeneratedDungeon>) -> Self {
        Self::Dungeon(dungeon.clone(), Arc::new(dungeon.bind().model.clone()))
    }

    pub fn from_json(json: GString) -> Self {
        if json.is_empty() {
            return Self::Nothing;
        }
        GeneratedDungeon::parse(&json).map(|dungeon| Self::of(&dungeon)).unwrap_or_else(|cause| {
            let message = format!("the dungeon stored in the scene cannot be read ({cause}); update the addon, or press Regenerate");
            Self::Unreadable { json, message }
        })
    }

    pub fn to_json(&self) -> GString {
        match self {
            Self::Nothing => GString::new(),
            Self::Dungeon(dungeon, _) => dungeon.clone().bind_mut().to_json(),
            Self::Unreadable { json, .. } => json.clone(),
        }
    }

    pub fn dungeon(&self) -> Option<Gd<GeneratedDungeon>> {
        if let Self::Dungeon(dungeon, _) = self { Some(dungeon.clone()) } else { None }
    }

    pub fn model(&self) -> Option<&Arc<Model>> {
        if let Self::Dungeon(_, model) = self { Some(model) } else { None }
    }

    pub fn snapshot(&self) -> Option<Arc<Dungeon>> {
        self.model().map(|model| model.get())
    }

    pub fn problem(&self) -> Option<String> {
        if let Self::Unreadable { message, .. } = self { Some(message.clone()) } else { None }
    }
}

impl DungeonGenerator {
    pub(super) fn note_freed_spawns(&self) {
        self.watching().for_each(|mut dungeon| dungeon.bind_mut().note_freed_spawns());
    }

    /// From now on, a freed instance says nothing about its spawn.
    pub(super) fn stop_watching_spawns(&mut self) {
        self.watching().for_each(|mut dungeon| dungeon.bind_mut().stop_watching_all());
        self.leaving = None;
    }

    fn watching(&self) -> impl Iterator<Item = Gd<GeneratedDungeon>> {
        let leaving = self.leaving.as_ref().map(|live| live.dungeon.clone());
        self.held.dungeon().into_iter().chain(leaving)
    }
}

/// If the node was about to generate at start, it does so now. None, without an error, if there is no dungeon: an
/// enemy may well ask between two floors.
pub fn model(this: &Generator) -> Option<Arc<Model>> {
    let id = this.instance_id();
    let last =
        LAST_QUERIED.lock().ok()?.as_ref().filter(|last| last.0 == id).map(|last| last.1.upgrade());
    last.flatten().or_else(|| {
        startup::generate_if_due(this);
        let node = this.is_instance_valid().then(|| this.bind())?;
        let model = node.held.model()?;
        if node.startup.is_over() {
            *LAST_QUERIED.lock().ok()? = Some((id, Arc::downgrade(model)));
        }
        Some(model.clone())
    })
}

pub fn read<T>(this: &Generator, query: impl FnOnce(&Dungeon) -> T) -> Option<T> {
    Some(query(&model(this)?.get()))
}
