use dungeon_core::settings::{SettingType, Value};
use dungeon_core::{Cell, Rect, SettingsError};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

/// What scripts get where there is no cell to give.
pub const NO_CELL: Vector2i = Vector2i::new(-1, -1);

pub fn vector(cell: Cell) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

/// From a slice, which sizes the array once.
pub fn vectors(cells: impl IntoIterator<Item = Cell>) -> Array<Vector2i> {
    Array::from(&cells.into_iter().map(vector).collect::<Vec<_>>()[..])
}

/// Scripts may pass any vector. One this far out is off every map, and cannot overflow a sum.
pub fn cell(vector: Vector2i) -> Cell {
    const FAR: i32 = 1 << 28;
    Cell::new(vector.x.clamp(-FAR, FAR), vector.y.clamp(-FAR, FAR))
}

pub fn rect(rect: Rect) -> Rect2i {
    Rect2i::from_components(rect.left, rect.top, rect.width(), rect.height())
}

/// From four bytes a pixel.
pub fn texture(size: Cell, bytes: &[u8]) -> Option<Gd<ImageTexture>> {
    let image = Image::create_from_data(size.x, size.y, false, Format::RGBA8, &bytes.into())?;
    ImageTexture::create_from_image(&image)
}

/// Scripts get -1 for no room or door.
pub fn id(id: Option<u32>) -> i64 {
    id.map_or(-1, i64::from)
}

pub fn ids(ids: &[u32]) -> PackedInt32Array {
    ids.iter().map(|&id| id as i32).collect()
}

/// An Inspector dropdown of labels and their values. Its syntax has no escape for a comma or a colon.
pub fn dropdown(
    choices: impl IntoIterator<Item = (String, i64)>,
) -> godot::register::info::PropertyHintInfo {
    let items = choices
        .into_iter()
        .map(|(label, value)| format!("{}:{value}", label.replace([',', ':'], " ")));
    godot::register::info::PropertyHintInfo {
        hint: godot::register::info::PropertyHint::ENUM,
        hint_string: items.collect::<Vec<_>>().join(",").as_str().into(),
    }
}

pub fn texts(strings: &[String]) -> Array<GString> {
    strings.iter().map(GString::from).collect()
}

/// Leaves out the empty slots that the Inspector adds.
pub fn strings(texts: &Array<GString>) -> Vec<String> {
    texts.iter_shared().filter(|text| !text.is_empty()).map(String::from).collect()
}

pub fn name_or_file_name(name: &GString, scene: Option<&Gd<PackedScene>>) -> String {
    scene
        .filter(|_| name.is_empty())
        .map_or(name.clone(), |scene| scene.get_path().get_file().get_basename())
        .into()
}

/// Refuses a name that the choice does not have, as the value of `key`.
pub fn choice<T: SettingType>(key: &str, name: &GString) -> Result<T, SettingsError> {
    let value = Value::Text(name.into());
    T::from_value(&value).ok_or_else(|| SettingsError::new(key, value, T::ALLOWED))
}

/// For `on_set`. Through an untyped variable or `set()`, a script's array arrives without a type, which the property would
/// refuse. Returns whether that was the case.
pub fn set_untyped_array(object: &mut Object, key: &StringName, value: &Variant) -> bool {
    let is_untyped = match value.get_type() {
        VariantType::ARRAY => !value.call("is_typed", &[]).booleanize(),
        other => other == VariantType::PACKED_STRING_ARRAY,
    };
    let is_array = |current: &Variant| {
        current.get_type() == VariantType::ARRAY && current.call("is_typed", &[]).booleanize()
    };
    let Some(current) = is_untyped.then(|| object.get(key)).filter(is_array) else { return false };
    let typed = current.call("duplicate", &[]);
    typed.call("assign", std::slice::from_ref(value));
    object.set(key, &typed);
    true
}
