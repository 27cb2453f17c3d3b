//! The report as the Tile Coverage button shows it.

use super::{DungeonCoverage, NamedGap, picture};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{MouseFilter, SizeFlags};
use godot::classes::scroll_container::ScrollMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::texture_rect::StretchMode;
use godot::classes::{
    AcceptDialog, EditorInterface, HFlowContainer, ImageTexture, Label, ScrollContainer,
    TextureRect, VBoxContainer,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

const LEGEND: &str =
    "Left: the peering bits of a tile to add. Right: the tile that stands in for it.";
const SIZE_WITH_CARDS: Vector2 = Vector2::new(820.0, 480.0);
const SIZE_WITHOUT_CARDS: Vector2 = Vector2::new(480.0, 140.0);

impl DungeonCoverage {
    pub fn show_in_editor(&self) {
        let mut editor = EditorInterface::singleton();
        let scale = editor.get_editor_scale();
        let mut column = VBoxContainer::new_alloc();
        column.set_h_size_flags(SizeFlags::EXPAND_FILL);
        column.add_child(&paragraph(&self.summary()));
        if !self.is_complete() {
            column.add_child(&paragraph(LEGEND));
        }
        for gaps in self.gaps.chunk_by(|a, b| a.gap.part == b.gap.part) {
            let mut heading = paragraph(&gaps[0].terrain_name);
            heading.set_theme_type_variation("HeaderSmall");
            column.add_child(&heading);
            let mut cards = HFlowContainer::new_alloc();
            gaps.iter().for_each(|gap| cards.add_child(&self.card(gap, scale)));
            column.add_child(&cards);
        }

        let mut scroll = ScrollContainer::new_alloc();
        scroll.set_horizontal_scroll_mode(ScrollMode::DISABLED);
        scroll.add_child(&column);
        let mut dialog = AcceptDialog::new_alloc();
        dialog.set_title("Tile Coverage");
        dialog.add_child(&scroll);
        crate::editor::close_with_answer(&dialog);
        let size = if self.is_complete() { SIZE_WITHOUT_CARDS } else { SIZE_WITH_CARDS };
        editor
            .popup_dialog_centered_clamped_ex(&dialog)
            .minsize((size * scale).to_vector2i())
            .done();
    }

    fn card(&self, named: &NamedGap, scale: f32) -> Gd<VBoxContainer> {
        let mut card = VBoxContainer::new_alloc();
        card.set_tooltip_text(&self.describe(named));
        let image = picture::draw(std::slice::from_ref(named), self.shape);
        if let Some(texture) = image.and_then(|image| ImageTexture::create_from_image(&image)) {
            let mut picture = TextureRect::new_alloc();
            picture.set_texture(&texture);
            picture.set_custom_minimum_size(texture.get_size() * scale);
            picture.set_stretch_mode(StretchMode::KEEP_ASPECT_CENTERED);
            picture.set_texture_filter(TextureFilter::NEAREST);
            picture.set_mouse_filter(MouseFilter::IGNORE);
            card.add_child(&picture);
        }
        let mut caption = Label::new_alloc();
        caption.set_text(&named.cell_count_text());
        caption.set_horizontal_alignment(HorizontalAlignment::CENTER);
        card.add_child(&caption);
        card
    }
}

fn paragraph(text: &str) -> Gd<Label> {
    let mut label = Label::new_alloc();
    label.set_text(text);
    label.set_autowrap_mode(AutowrapMode::WORD_SMART);
    label
}
