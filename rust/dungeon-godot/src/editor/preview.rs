//! Live preview. While a value is dragged the scene is left alone, and a schematic from another thread is drawn over
//! it. Letting go sets the value and regenerates, as one undo step however long the drag took.

use super::sketch::Sketch;
use super::switches::Switch;
use super::{Target, on, viewport};
use crate::generator::{Generator, designing};
use crate::worker::Worker;
use crate::{Outcome, convert};
use dungeon_core::Plan;
use dungeon_core::settings::{Allowed, Setting, Value};
use godot::classes::{Control, EditorInterface, EditorProperty, ImageTexture, Input};
use godot::global::MouseButton;
use godot::prelude::*;
use std::cell::RefCell;

const PICTURE_SIDE: i32 = 1024;
const BACKDROP: Color = Color::from_rgb(0.08, 0.09, 0.11);

#[derive(Default)]
pub(super) struct LivePreview {
    drag: RefCell<Option<Drag>>,
}

struct Drag {
    target: Target,
    key: String,
    value: Variant,
    /// Whether `value` has yet to be given to a worker.
    is_new: bool,
    worker: Option<Worker<Outcome<Sketch>>>,
    shown: Option<(Gd<ImageTexture>, Rect2)>,
    caption: String,
    cells_to_global: Transform2D,
}

/// Takes the edits of the seed and the plain settings away from the Inspector, which would make an undo step of each.
pub(super) fn take_over_inspector() {
    let inspector = EditorInterface::singleton().get_inspector();
    let Some(inspector) = inspector.filter(|_| Switch::LIVE_PREVIEW.is_on()) else { return };
    let Some(edited) = inspector.get_edited_object() else { return };
    let target = Target(edited.instance_id());
    let (Some(_), Some(settings)) = (target.generator(), target.settings()) else { return };

    let editors = inspector.find_children_ex("*").type_("EditorProperty").owned(false).done();
    for mut editor in editors.iter_shared().map(Gd::cast::<EditorProperty>) {
        let (key, owner) = (editor.get_edited_property().to_string(), editor.get_edited_object());
        let is_previewed = match Setting::named(&key).map(|setting| setting.allowed) {
            Some(Allowed::Integer { .. } | Allowed::Number { .. })
            | Some(Allowed::Flag | Allowed::Choice(_)) => owner == Some(settings.clone().upcast()),
            _ => key == "seed" && owner.as_ref() == Some(&edited),
        };
        if !is_previewed {
            continue;
        }
        for connection in editor.get_signal_connection_list("property_changed").iter_shared() {
            editor.disconnect("property_changed", &connection.at("callable").to());
        }
        on(&editor, "property_changed", move |given| {
            let (key, value) = (given[0].to_string(), given[1].clone());
            viewport::live_preview().inspect(|it| it.change(target, key, value));
        });
    }
}

impl LivePreview {
    fn change(&self, target: Target, key: String, value: Variant) {
        let Some(generator) = target.generator() else { return };
        if self.drag.borrow().as_ref().is_some_and(|it| it.key != key || it.target.0 != target.0) {
            self.finish();
        }
        let mut drag = self.drag.borrow_mut();
        let drag = drag.get_or_insert_with(|| Drag {
            target,
            key,
            value: Variant::nil(),
            is_new: true,
            worker: None,
            shown: None,
            caption: String::new(),
            cells_to_global: designing::cells_to_global(&generator),
        });
        (drag.value, drag.is_new) = (value, true);
    }

    /// Called once a frame.
    pub fn advance(&self) {
        if !Input::singleton().is_mouse_button_pressed(MouseButton::LEFT) {
            return self.finish();
        }
        if self.drag.borrow_mut().as_mut().is_some_and(Drag::advance) {
            viewport::redraw();
        }
    }

    fn finish(&self) {
        let Some(Drag { target, key, value, .. }) = self.drag.take() else { return };
        viewport::redraw();
        let (Some(generator), Some(settings)) = (target.edited_generator(), target.settings())
        else {
            return;
        };
        let old = if key == "seed" { generator.get(&key) } else { settings.get(&key) };
        if old != value {
            designing::change_and_regenerate(&generator, &key, &value);
        }
    }

    /// Returns whether there was a preview to draw.
    pub fn draw(&self, canvas: &mut Gd<Control>) -> bool {
        let drag = self.drag.borrow();
        let Some(drag) = drag.as_ref().filter(|drag| !drag.caption.is_empty()) else {
            return false;
        };
        let Some(generator) = drag.target.edited_generator() else { return false };
        canvas.draw_set_transform_matrix(generator.get_viewport_transform() * drag.cells_to_global);
        if let Some(old) = designing::dungeon(&generator) {
            canvas.draw_rect(convert::rect(old.map.cells.bounds()).to_rect2(), BACKDROP);
        }
        if let Some((texture, bounds)) = &drag.shown {
            canvas.draw_texture_rect(texture, *bounds, false);
        }
        canvas.draw_set_transform_matrix(Transform2D::IDENTITY);

        let Some(font) = canvas.get_theme_default_font() else { return true };
        let (size, view) = (canvas.get_theme_default_font_size(), canvas.get_size());
        let line = size as f32;
        let strip = Rect2::from_components(0.0, view.y - 5.0 * line, view.x, 5.0 * line);
        canvas.draw_rect(strip, BACKDROP);
        let at = strip.position + Vector2::new(2.0, 1.5) * line;
        let text = canvas.draw_multiline_string_ex(&font, at, &drag.caption).font_size(size);
        text.width(view.x - 4.0 * line).done();
        true
    }
}

impl Drag {
    /// One value is worked on at a time, and those passed meanwhile are skipped. Returns whether there is news.
    fn advance(&mut self) -> bool {
        let mut answer = self.worker.as_ref().and_then(Worker::poll).map(Result::flatten);
        if answer.is_some() {
            self.worker = None;
        }
        if let Some(generator) = self.target.generator().filter(|_| self.worker.is_none())
            && std::mem::take(&mut self.is_new)
        {
            match self.start(&generator) {
                Ok(worker) => self.worker = Some(worker),
                Err(message) => answer = Some(Err(message)),
            }
        }
        let Some(answer) = answer else { return false };
        let sketch = answer.as_ref().ok();
        self.shown =
            sketch.and_then(|it| Some((it.to_texture()?, convert::rect(it.bounds).to_rect2())));
        self.caption = match answer {
            Ok(sketch) => format!("{}. Let go to paint it.", sketch.summary()),
            Err(message) => format!("Cannot generate: {message}."),
        };
        true
    }

    fn start(&self, generator: &Generator) -> Outcome<Worker<Outcome<Sketch>>> {
        let (mut settings, mut seed) = (designing::settings(generator)?, generator.get("seed"));
        match Setting::named(&self.key) {
            None => seed = self.value.clone(),
            Some(setting) => {
                setting.set(&mut settings, &plain(&self.value)).map_err(|it| it.to_string())?;
            }
        }
        let seed = seed.try_to_relaxed().unwrap_or_default();
        Worker::start(move |_| {
            let plan = Plan::new(&settings).map_err(|error| error.to_string())?;
            Sketch::draw(&plan, seed, PICTURE_SIDE)
        })
    }
}

fn plain(value: &Variant) -> Value {
    match value.get_type() {
        VariantType::INT => Value::Integer(value.to()),
        VariantType::FLOAT => Value::Number(value.to()),
        VariantType::BOOL => Value::Flag(value.to()),
        _ => Value::Text(value.to_string()),
    }
}
