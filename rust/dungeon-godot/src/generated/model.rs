use dungeon_core::Dungeon;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The dungeon behind a `GeneratedDungeon`, as it is now. Whatever asks often keeps a clone of this, because
/// binding a Godot object takes a system call.
#[derive(Clone)]
pub struct Model(Arc<Mutex<Arc<Dungeon>>>);

impl Model {
    pub fn new(dungeon: Dungeon) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(dungeon))))
    }

    /// To be dropped before an edit, which would otherwise copy the whole dungeon.
    pub fn get(&self) -> Arc<Dungeon> {
        self.lock().clone()
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Dungeon) -> T) -> T {
        change(Arc::make_mut(&mut self.lock()))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Dungeon>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
