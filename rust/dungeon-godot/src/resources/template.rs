use crate::convert;
use crate::room_scene::RoomScene;
use dungeon_core::SettingsError;
use dungeon_core::settings::{MAX_WEIGHT, SettingType, Template, TemplateSpawn, Value};
use dungeon_core::spawns::SpawnKind;
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// A hand-made room for `DungeonSettings.templates`.
///
/// Give it a `scene`, a `drawing` or a `size`; the first of these that is set gives its shape.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTemplate {
    /// Names the room in results, saves and messages. Empty uses the name of the scene's file.
    #[export]
    #[var(get = _get_template_name, set = _set_template_name)]
    name: GString,
    /// How often it is picked, compared with the other templates. At 0 it is placed only to meet `min_count`.
    #[export(range = (0.0, MAX_WEIGHT, 0.001))]
    #[init(val = Template::default().weight)]
    weight: f64,
    /// TileMapLayers with the room painted on them, a `DungeonDoorMarker` for each door, and any other nodes.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// The room as text: `.` floor, `#` wall, `+` door, a digit for a door of that type, `$` loot, `C` chest, `e` enemy.
    #[export(multiline)]
    drawing: GString,
    /// The floor of a plain rectangular room, in cells.
    #[export]
    size: Vector2i,
    /// Doors besides those drawn or marked: a side (N, E, S or W) and an offset from the left or top of the floor,
    /// then optionally a width and a type, as in `N2`, `N2x3` or `N2x3:boss`.
    #[export]
    doors: Array<GString>,
    /// Spawns besides those drawn or marked.
    #[export]
    spawns: Array<Option<Gd<DungeonTemplateSpawn>>>,
    /// Words for `DungeonSettings.template_tags`, and for your game to read from `GeneratedRoom.tags`.
    #[export]
    tags: Array<GString>,
    /// Lets the room be turned by quarter turns, its scene included.
    #[export]
    rotate: bool,
    /// Lets the room be mirrored left to right, its scene included.
    #[export]
    mirror: bool,
    /// Whether the room also gets random loot, chests and enemies.
    #[export]
    #[init(val = Template::default().random_spawns)]
    random_spawns: bool,

    /// Every dungeon has at least this many.
    #[export_group(name = "Limits")]
    #[export(range = (0.0, 100.0, or_greater))]
    min_count: i64,
    /// No dungeon has more than this many. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_count: i64,
    /// The first `floor_number` on which it is used.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = Template::default().min_floor)]
    min_floor: i64,
    /// The last `floor_number` on which it is used. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_floor: i64,
    /// It is at least this many rooms from the start room; a neighbour of the start is 1.
    #[export(range = (0.0, 100.0, or_greater))]
    min_distance: i64,
    /// It is at most this many rooms from the start room. 0 is no limit.
    #[export(range = (0.0, 100.0, or_greater))]
    max_distance: i64,

    reading: RefCell<Option<Rc<RoomScene>>>,
    base: Base<Resource>,
}

/// A spawn at a fixed cell of a `DungeonTemplate`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTemplateSpawn {
    /// Which table it belongs to.
    #[var(hint = ENUM, hint_string = "loot,chest,enemy", usage_flags = [DEFAULT])]
    #[init(val = "loot".into())]
    kind: GString,
    /// The id of the table entry. Empty draws one from the table.
    #[export]
    id: GString,
    /// Counted from the top left of the room's floor.
    #[export]
    cell: Vector2i,
}

#[godot_api]
impl IResource for DungeonTemplate {
    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        convert::set_untyped_array(&mut self.base_mut(), &key, &value)
    }
}

#[godot_api]
impl DungeonTemplate {
    // The Inspector lists resources by `resource_name`. `set_name` is taken by that.
    #[func]
    fn _set_template_name(&mut self, name: GString) {
        self.name = name.clone();
        self.base_mut().set_name(&name);
    }

    #[func]
    fn _get_template_name(&self) -> GString {
        self.name.clone()
    }
}

impl DungeonTemplate {
    pub fn from_core(template: &Template) -> Gd<Self> {
        let spawns = template.spawns.iter().map(|spawn| {
            let (kind, id) = (spawn.kind.name().into(), spawn.id.as_str().into());
            Some(Gd::from_object(DungeonTemplateSpawn {
                kind,
                id,
                cell: convert::vector(spawn.cell),
            }))
        });
        let mut this = Gd::from_init_fn(|base| Self {
            name: GString::new(),
            weight: template.weight,
            scene: None,
            drawing: template.drawing.as_str().into(),
            size: convert::vector(template.size),
            doors: convert::texts(&template.doors),
            spawns: spawns.collect(),
            tags: convert::texts(&template.tags),
            rotate: template.rotate,
            mirror: template.mirror,
            random_spawns: template.random_spawns,
            min_count: template.min_count,
            max_count: template.max_count,
            min_floor: template.min_floor,
            max_floor: template.max_floor,
            min_distance: template.min_distance,
            max_distance: template.max_distance,
            reading: RefCell::default(),
            base,
        });
        this.bind_mut()._set_template_name(template.name.as_str().into());
        this
    }

    pub fn to_core(&self) -> Result<Template, SettingsError> {
        let spawns = self.spawns.iter_shared().flatten().map(|spawn| {
            let spawn = spawn.bind();
            template_spawn(&spawn.kind, &spawn.id, convert::cell(spawn.cell))
        });
        let mut template = Template {
            name: self.effective_name(),
            weight: self.weight,
            size: convert::cell(self.size),
            drawing: self.drawing.to_string(),
            doors: convert::strings(&self.doors),
            spawns: spawns.collect::<Result<_, _>>().map_err(|fault| self.about(fault))?,
            tags: convert::strings(&self.tags),
            rotate: self.rotate,
            mirror: self.mirror,
            random_spawns: self.random_spawns,
            min_count: self.min_count,
            max_count: self.max_count,
            min_floor: self.min_floor,
            max_floor: self.max_floor,
            min_distance: self.min_distance,
            max_distance: self.max_distance,
        };
        if let Some(scene) = self.room_scene()? {
            scene.describe(&mut template).map_err(|fault| self.about(fault))?;
        }
        Ok(template)
    }

    pub fn effective_name(&self) -> String {
        convert::name_or_file_name(&self.name, self.scene.as_ref())
    }

    /// A game reads each scene once. The editor reads it every time, since it may have been edited.
    pub fn room_scene(&self) -> Result<Option<Rc<RoomScene>>, SettingsError> {
        let Some(scene) = &self.scene else { return Ok(None) };
        let kept = self
            .reading
            .take()
            .filter(|reading| reading.scene == *scene && !Engine::singleton().is_editor_hint());
        let reading = kept
            .map_or_else(|| RoomScene::read(scene).map(Rc::new), Ok)
            .map_err(|fault| self.about(fault))?;
        self.reading.replace(Some(reading.clone()));
        Ok(Some(reading))
    }

    /// JSON holds what was read from a scene, so the scene takes the place of all that again.
    pub fn take_shape_of(&mut self, other: &Self) {
        (self.scene, self.drawing, self.size) =
            (other.scene.clone(), other.drawing.clone(), other.size);
        (self.doors, self.spawns) = (other.doors.clone(), other.spawns.clone());
    }

    fn about(&self, fault: SettingsError) -> SettingsError {
        fault.in_template(&self.effective_name())
    }
}

pub fn template_spawn(
    kind: &GString,
    id: &GString,
    cell: dungeon_core::Cell,
) -> Result<TemplateSpawn, SettingsError> {
    let kind = Value::Text(kind.to_string());
    let kind = SpawnKind::from_value(&kind)
        .ok_or_else(|| SettingsError::new("a spawn's kind", kind, "loot, chest or enemy"))?;
    Ok(TemplateSpawn { kind, id: id.to_string(), cell })
}
