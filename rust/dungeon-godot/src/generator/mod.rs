//! The `DungeonGenerator` node. This file declares it; its behaviour is in the modules.
//!
//! Scripts can call back into the node from signals and from a spawned scene's `_ready`, so no code
//! here holds a borrow of the node while it touches the scene tree.

mod api;
pub mod designing;
mod editor;
mod exporting;
mod following;
mod held;
mod inputs;
mod loading;
mod navigating;
mod phases;
mod playing;
mod sample_layer;
mod showing;
mod startup;
mod terrains;

use crate::art::Cache;
use crate::generated::{GeneratedDoor, GeneratedDungeon, GeneratedRoom, GeneratedSpawn};
use crate::live::Live;
use crate::resources::{DungeonSettings, DungeonSkin};
use crate::stage::{Slot, find_own};
use dungeon_core::tiles::Part;
use godot::classes::TileMapLayer;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use held::Held;
use startup::{OnStart, Startup};
use std::cell::OnceCell;
use std::rc::Rc;

pub use following::GROUP;
pub use terrains::record_skin_change;

pub type Generator = Gd<DungeonGenerator>;

/// Generates a dungeon and paints it into TileMapLayers.
///
/// Add the node and press Regenerate, or call `generate()`. With nothing else set it makes its own layers and
/// paints with a bundled skin. Assign `floor_layer` or `skin` to use your own TileSet.
///
/// The scene stores the dungeon itself, so the game plays what the editor showed.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct DungeonGenerator {
    /// The same seed and settings give the same dungeon everywhere. Any integer works, but the Inspector rounds those
    /// of more than 14 digits.
    #[export]
    seed: i64,
    /// Generates from the current seed and settings.
    #[var(no_set, get = _regenerate_action, usage_flags = [EDITOR], hint = TOOL_BUTTON, hint_string = "Regenerate,Reload")]
    regenerate_button: PhantomVar<Callable>,
    /// Picks a random seed and generates.
    #[var(no_set, get = _new_seed_action, usage_flags = [EDITOR], hint = TOOL_BUTTON, hint_string = "New Seed,RandomNumberGenerator")]
    new_seed_button: PhantomVar<Callable>,
    /// Removes the dungeon.
    #[var(no_set, get = _clear_action, usage_flags = [EDITOR], hint = TOOL_BUTTON, hint_string = "Clear,Clear")]
    clear_button: PhantomVar<Callable>,
    /// Size, rooms, corridors, loot, enemies and decor. It is never `null`; assigning `null` restores the defaults.
    #[export]
    #[var(get, set)]
    settings: PhantomVar<Option<Gd<DungeonSettings>>>,
    /// What happens when the game starts, unless a script has already called `generate()`, `show_dungeon()` or `clear()`.
    #[export]
    on_start: OnStart,
    /// Moved to the start of each dungeon, and followed from there for sight, room signals and streaming.
    #[export]
    #[var(get, set)]
    player: PhantomVar<Option<Gd<Node2D>>>,
    /// A small map that you painted, for the `wfc` algorithm to imitate in place of `settings.wfc_sample`. Tiles with
    /// solid collision or of the wall terrain are wall, and any other tile is floor.
    #[export]
    #[var(get, set)]
    wfc_sample_layer: PhantomVar<Option<Gd<TileMapLayer>>>,

    /// How to paint with your TileSet. Without a skin, the layers' TileSet is used, or else the one of `settings.theme`.
    #[export_group(name = "Painting")]
    #[export]
    #[var(set)]
    skin: Option<Gd<DungeonSkin>>,
    /// The layer for floor, and for walls too unless `wall_layer` is assigned. Without one, the generator makes its own.
    #[export]
    #[var(get, set)]
    floor_layer: PhantomVar<Option<Gd<TileMapLayer>>>,
    /// The layer for walls, and for floor too unless `floor_layer` is assigned.
    #[export]
    #[var(get, set)]
    wall_layer: PhantomVar<Option<Gd<TileMapLayer>>>,
    /// The layer for decor and special floor. It must not be the floor or wall layer.
    #[export]
    #[var(get, set)]
    decor_layer: PhantomVar<Option<Gd<TileMapLayer>>>,
    /// The terrain that paints floor. A shortcut into `skin`, which it creates if need be.
    #[var(get = _get_floor_terrain, set = _set_floor_terrain, usage_flags = [EDITOR])]
    floor_terrain: PhantomVar<i64>,
    /// The terrain that paints walls. A shortcut into `skin`, which it creates if need be.
    #[var(get = _get_wall_terrain, set = _set_wall_terrain, usage_flags = [EDITOR])]
    wall_terrain: PhantomVar<i64>,
    /// The terrain that paints the faces of tall walls. A shortcut into `skin`, which it creates if need be.
    #[var(get = _get_face_terrain, set = _set_face_terrain, usage_flags = [EDITOR])]
    face_terrain: PhantomVar<i64>,
    /// The terrain that paints lakes. A shortcut into `skin`, which it creates if need be.
    #[var(get = _get_liquid_terrain, set = _set_liquid_terrain, usage_flags = [EDITOR])]
    liquid_terrain: PhantomVar<i64>,
    /// Over your own TileSet, draws bundled icons for the stairs, loot, chests and enemies that have no scene or prop.
    #[export]
    #[init(val = true)]
    placeholder_icons: bool,
    /// Shows the patterns that this dungeon needs and the TileSet lacks.
    #[var(no_set, get = _coverage_action, usage_flags = [EDITOR], hint = TOOL_BUTTON, hint_string = "Tile Coverage,TileSet")]
    coverage_button: PhantomVar<Callable>,

    /// How far `player` sees, in cells. 0 explores nothing by itself.
    #[export_group(name = "Run Time")]
    #[export(range = (0.0, 64.0, or_greater))]
    #[init(val = 10)]
    sight_radius: i32,
    /// Whether only the cells near `player` are painted in a running game. Automatic does so on maps of over 512x512 cells.
    #[export]
    streaming: loading::Streaming,
    /// When streaming, how many cells on each side of `player` are painted. It should be over half a screen.
    #[export(range = (16.0, 256.0))]
    #[init(val = 64)]
    stream_distance: i32,
    /// The milliseconds of each frame that `generate_async()` and streaming may use, the layers' own update included.
    #[export(range = (0.5, 16.0, 0.1, or_greater))]
    #[init(val = 4.0)]
    frame_budget_ms: f64,

    /// The dungeon as JSON, which is how scenes store it. Use `get_dungeon()` and `show_dungeon()` instead.
    #[var(get = _get_stored_dungeon, set = _set_stored_dungeon, usage_flags = [STORAGE, INTERNAL])]
    _stored_dungeon: PhantomVar<GString>,
    /// The layers that hold the dungeon, so that it is removed from them even after others are assigned.
    #[export]
    #[var(get = _get_painted_layers, set = _set_painted_layers, usage_flags = [STORAGE, INTERNAL])]
    _painted_layers: PhantomVar<Array<Option<Gd<TileMapLayer>>>>,

    /// Made on first use: Godot takes a property's default from a fresh node, and must not find an object there.
    lazy_settings: OnceCell<Gd<DungeonSettings>>,
    // Nodes are held by id, because they can be freed at any time.
    player_id: Option<InstanceId>,
    sample_layer_id: Option<InstanceId>,
    assigned_layer_ids: [Option<InstanceId>; 3],
    painted_layer_ids: Vec<InstanceId>,
    held: Held,
    /// None until the held dungeon is painted or, if a scene brought it, first needed.
    live: Option<Rc<Live>>,
    /// The one before, until `generate_async()` has noted which of its spawns were taken.
    leaving: Option<Rc<Live>>,
    loading: loading::Loading,
    follower: following::Follower,
    navigator: navigating::Navigator,
    cache: Cache,
    startup: Startup,
    activity: showing::Activity,
    error_message: GString,
    export_notes: PackedStringArray,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for DungeonGenerator {
    // A script that extends the node would replace `ready`, but cannot replace this.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        let reaction = match what {
            CanvasItemNotification::ENTER_TREE => startup::enter_tree,
            CanvasItemNotification::POST_ENTER_TREE => startup::children_are_ready,
            CanvasItemNotification::EXIT_TREE => startup::exit_tree,
            CanvasItemNotification::PREDELETE => {
                // If it has left the tree, it took its last look then.
                if self.base().is_inside_tree() {
                    self.note_freed_spawns();
                }
                return self.stop_watching_spawns();
            }
            _ => return,
        };
        let this = self.to_gd();
        let _allow_calls_back = self.base_mut();
        reaction(&this);
    }

    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        editor::adjust_property(&this, property);
    }

    #[func(gd_self)]
    fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
        editor::warnings(&this).iter().map(GString::from).collect()
    }
}

#[godot_api]
impl DungeonGenerator {
    /// A new dungeon has been generated, painted and filled.
    #[signal]
    fn generated(dungeon: Gd<GeneratedDungeon>);

    /// A dungeon is in place: after `generate()`, after `show_dungeon()`, and when the game starts with a stored one.
    /// Start your level here.
    #[signal]
    fn dungeon_ready(dungeon: Gd<GeneratedDungeon>);

    /// Emitted for each instanced scene, before `dungeon_ready`; also for stored ones when the game starts.
    #[signal]
    fn spawned(node: Gd<Node>, spawn: Gd<GeneratedSpawn>);

    /// Generating or showing failed, and the previous dungeon stays.
    #[signal]
    fn generation_failed(message: GString);

    /// Emitted once a frame during `generate_async()`. The fraction rises from 0 to 1.
    #[signal]
    fn generation_progressed(fraction: f64);

    /// `player` has stepped onto the floor of a room, or begins there.
    #[signal]
    fn room_entered(room: Gd<GeneratedRoom>);

    /// `player` has left the floor of a room, or the dungeon is about to go.
    #[signal]
    fn room_exited(room: Gd<GeneratedRoom>);

    /// A door has been opened, closed or unlocked.
    #[signal]
    fn door_changed(door: Gd<GeneratedDoor>);

    /// A cell has been dug or filled.
    #[signal]
    fn cell_changed(cell: Vector2i);

    #[func]
    fn get_settings(&self) -> Option<Gd<DungeonSettings>> {
        Some(self.settings())
    }

    #[func]
    fn set_settings(&mut self, settings: Option<Gd<DungeonSettings>>) {
        self.lazy_settings = settings.unwrap_or_else(DungeonSettings::new_gd).into();
    }

    #[func]
    fn get_player(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.player_id?).ok()
    }

    #[func]
    fn set_player(&mut self, player: Option<Gd<Node2D>>) {
        self.player_id = player.map(|player| player.instance_id());
    }

    #[func]
    fn get_wfc_sample_layer(&self) -> Option<Gd<TileMapLayer>> {
        Gd::try_from_instance_id(self.sample_layer_id?).ok()
    }

    #[func]
    fn set_wfc_sample_layer(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.sample_layer_id = layer.map(|layer| layer.instance_id());
    }

    #[func]
    fn set_skin(&mut self, skin: Option<Gd<DungeonSkin>>) {
        self.skin = skin;
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    fn get_floor_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(Slot::Floor)
    }

    #[func]
    fn set_floor_layer(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.assign_layer(Slot::Floor, layer);
    }

    #[func]
    fn get_wall_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(Slot::Wall)
    }

    #[func]
    fn set_wall_layer(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.assign_layer(Slot::Wall, layer);
    }

    #[func]
    fn get_decor_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(Slot::Decor)
    }

    #[func]
    fn set_decor_layer(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.assign_layer(Slot::Decor, layer);
    }

    #[func]
    fn _get_floor_terrain(&self) -> i64 {
        self.terrain_choice(Part::Floor)
    }

    #[func]
    fn _set_floor_terrain(&mut self, choice: i64) {
        self.choose_terrain(Part::Floor, choice);
    }

    #[func]
    fn _get_wall_terrain(&self) -> i64 {
        self.terrain_choice(Part::Wall)
    }

    #[func]
    fn _set_wall_terrain(&mut self, choice: i64) {
        self.choose_terrain(Part::Wall, choice);
    }

    #[func]
    fn _get_face_terrain(&self) -> i64 {
        self.terrain_choice(Part::Face)
    }

    #[func]
    fn _set_face_terrain(&mut self, choice: i64) {
        self.choose_terrain(Part::Face, choice);
    }

    #[func]
    fn _get_liquid_terrain(&self) -> i64 {
        self.terrain_choice(Part::Liquid)
    }

    #[func]
    fn _set_liquid_terrain(&mut self, choice: i64) {
        self.choose_terrain(Part::Liquid, choice);
    }

    #[func]
    fn _get_stored_dungeon(&self) -> GString {
        self.held.to_json()
    }

    #[func]
    fn _set_stored_dungeon(&mut self, json: GString) {
        self.replace_held(Held::from_json(json));
        self.loading = Default::default();
    }

    #[func]
    fn _get_painted_layers(&self) -> Array<Option<Gd<TileMapLayer>>> {
        self.painted_layers().into_iter().map(Some).collect()
    }

    #[func]
    fn _set_painted_layers(&mut self, layers: Array<Option<Gd<TileMapLayer>>>) {
        self.painted_layer_ids =
            layers.iter_shared().flatten().map(|layer| layer.instance_id()).collect();
    }

    // A button calls a method rather than a closure, so that no borrow is held and it works on several nodes at once.
    #[func]
    fn _regenerate_action(&self) -> Callable {
        self.base().callable("_press_regenerate")
    }

    #[func]
    fn _new_seed_action(&self) -> Callable {
        self.base().callable("_press_new_seed")
    }

    #[func]
    fn _clear_action(&self) -> Callable {
        self.base().callable("_press_clear")
    }

    #[func]
    fn _coverage_action(&self) -> Callable {
        self.base().callable("_press_coverage")
    }
}

impl DungeonGenerator {
    /// None if nothing is painted, or a layer has been freed.
    pub fn live(&self) -> Option<Rc<Live>> {
        self.live.clone().filter(|live| live.stage.is_alive())
    }

    fn replace_held(&mut self, held: Held) {
        self.note_freed_spawns();
        self.stop_watching_spawns();
        (self.held, self.live) = (held, None);
        self.follower.forget();
    }

    fn settings(&self) -> Gd<DungeonSettings> {
        self.lazy_settings.get_or_init(DungeonSettings::new_gd).clone()
    }

    fn layer(&self, slot: Slot) -> Option<Gd<TileMapLayer>> {
        match self.assigned_layer_ids[slot as usize] {
            Some(id) => Gd::try_from_instance_id(id).ok(),
            None => find_own(&self.to_gd().upcast(), slot.role()),
        }
    }

    /// The getters show the generator's own layer, so a saved scene assigns it back; that is no choice of the user's.
    fn assign_layer(&mut self, slot: Slot, layer: Option<Gd<TileMapLayer>>) {
        let own = find_own(&self.to_gd().upcast(), slot.role());
        self.assigned_layer_ids[slot as usize] =
            layer.filter(|layer| Some(layer) != own.as_ref()).map(|layer| layer.instance_id());
        self.base_mut().notify_property_list_changed();
    }

    fn painted_layers(&self) -> Vec<Gd<TileMapLayer>> {
        self.painted_layer_ids.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()).collect()
    }
}
