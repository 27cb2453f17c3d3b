//! The seed gallery: thumbnails for the current settings, drawn on other threads. It stays open beside the scene.

use super::sketch::Sketch;
use super::toolbar::{button, row};
use super::{Target, close_with_answer, on};
use crate::Outcome;
use crate::generator::{Generator, designing};
use crate::worker::Worker;
use dungeon_core::{Plan, Settings};
use godot::classes::control::SizeFlags;
use godot::classes::item_list::IconMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    AcceptDialog, EditorInterface, ImageTexture, ItemList, Label, OptionButton, Timer,
    VBoxContainer,
};
use godot::prelude::*;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

const TITLE: &str = "Seed Gallery";
const PAGE: i64 = 24;
const THUMBNAIL: Vector2 = Vector2::new(160.0, 120.0);
const SIZE: Vector2 = Vector2::new(780.0, 560.0);
const POLL_SECONDS: f64 = 0.1;
/// Each holds a whole dungeon, which on the largest maps is hundreds of megabytes.
const MAX_WORKERS: usize = 4;
const ORDERS: [(&str, Rank); 5] = [
    ("By Seed", |_| 0),
    ("Most Rooms", |sketch| sketch.rooms as i64),
    ("Fewest Rooms", |sketch| -(sketch.rooms as i64)),
    ("Longest Path", |sketch| sketch.path_length as i64),
    ("Shortest Path", |sketch| -(sketch.path_length as i64)),
];

/// The highest comes first.
type Rank = fn(&Sketch) -> i64;
/// The workers, and what they finish by seed.
type Work = (Vec<Worker<()>>, Receiver<(i64, Outcome<Sketch>)>);

struct Gallery {
    target: Target,
    list: Gd<ItemList>,
    order: Gd<OptionButton>,
    status: Gd<Label>,
    /// What the cards were drawn from.
    settings: Option<Outcome<Settings>>,
    next_reading: Instant,
    first_seed: i64,
    count: i64,
    /// In the list's order.
    cards: Vec<Card>,
    work: Option<Work>,
}

struct Card {
    seed: i64,
    sketch: Outcome<Sketch>,
    texture: Option<Gd<ImageTexture>>,
}

pub(super) fn open(target: Target) {
    let Some(seed) = target.generator().map(|it| it.get("seed").to::<i64>()) else { return };
    let mut editor = EditorInterface::singleton();
    let (mut list, mut order, mut status) =
        (card_list(), OptionButton::new_alloc(), Label::new_alloc());
    ORDERS.iter().for_each(|(label, _)| order.add_item(*label));
    status.set_h_size_flags(SizeFlags::EXPAND_FILL);
    status.set_autowrap_mode(AutowrapMode::WORD_SMART);
    status.set_custom_minimum_size(Vector2::new(SIZE.x / 2.0, 0.0));
    list.set_v_size_flags(SizeFlags::EXPAND_FILL);
    let gallery = Rc::new(RefCell::new(Gallery {
        target,
        list: list.clone(),
        order: order.clone(),
        status: status.clone(),
        settings: None,
        next_reading: Instant::now(),
        // Whole pages, so that the gallery is the same when it is opened again after a choice.
        first_seed: seed.saturating_sub(seed.rem_euclid(PAGE)),
        count: PAGE,
        cards: Vec::new(),
        work: None,
    }));

    let (mut dialog, mut timer) = (AcceptDialog::new_alloc(), Timer::new_alloc());
    let (shared, mut window) = (gallery.clone(), dialog.clone());
    on(&timer, "timeout", move |_| match target.edited_generator() {
        Some(generator) => shared.borrow_mut().update(&generator),
        None => window.queue_free(),
    });
    let shared = gallery.clone();
    on(&order, "item_selected", move |_| shared.borrow_mut().show_cards());
    let shared = gallery.clone();
    on(&list, "item_selected", move |given| {
        let seed = shared.borrow().cards.get(given[0].to::<u32>() as usize).map(|card| card.seed);
        if let Some((generator, seed)) = target.edited_generator().zip(seed) {
            designing::apply_seed(&generator, seed);
        }
    });
    let more = button("More Seeds", move || {
        let mut gallery = gallery.borrow_mut();
        gallery.count += PAGE;
        gallery.start_work();
    });

    let mut column = VBoxContainer::new_alloc();
    column.add_child(&row([status.upcast(), order.upcast(), more]));
    column.add_child(&list);
    timer.set_wait_time(POLL_SECONDS);
    timer.set_autostart(true);
    dialog.add_child(&column);
    dialog.add_child(&timer);
    dialog.set_title(TITLE);
    dialog.set_ok_button_text("Close");
    dialog.set_exclusive(false);
    close_with_answer(&dialog);
    let size = (SIZE * editor.get_editor_scale()).to_vector2i();
    editor.popup_dialog_centered_clamped_ex(&dialog).minsize(size).done();
}

fn card_list() -> Gd<ItemList> {
    let (mut list, size) = (ItemList::new_alloc(), thumbnail_size());
    list.set_icon_mode(IconMode::TOP);
    list.set_max_columns(0);
    list.set_allow_reselect(true);
    list.set_max_text_lines(2);
    list.set_fixed_icon_size(size);
    list.set_fixed_column_width(size.x);
    list
}

fn thumbnail_size() -> Vector2i {
    (THUMBNAIL * EditorInterface::singleton().get_editor_scale()).to_vector2i()
}

impl Gallery {
    fn follow_settings(&mut self, generator: &Generator) {
        let start = Instant::now();
        let settings = designing::settings(generator);
        // Every room scene is read for them, which must stay a small part of the editor's time.
        self.next_reading = start + 20 * start.elapsed();
        if self.settings.as_ref() != Some(&settings) {
            self.settings = Some(settings);
            self.cards.clear();
            self.start_work();
        }
    }

    fn update(&mut self, generator: &Generator) {
        if Instant::now() >= self.next_reading {
            self.follow_settings(generator);
        }
        let Some((_, finished)) = &self.work else { return };
        let count = self.cards.len();
        self.cards.extend(finished.try_iter().map(|(seed, sketch)| Card {
            seed,
            texture: sketch.as_ref().ok().and_then(Sketch::to_texture),
            sketch,
        }));
        if self.cards.len() > count {
            self.show_cards();
        }
    }

    /// Replaces any work under way with that for the missing cards.
    fn start_work(&mut self) {
        self.work = None;
        let started = self.start_workers().map(|work| self.work = Some(work));
        self.show_cards();
        if let Err(message) = started {
            self.status.set_text(&format!("Cannot generate: {message}."));
        }
    }

    fn start_workers(&self) -> Outcome<Work> {
        let settings = self.settings.clone().unwrap_or_else(|| Ok(Settings::default()))?;
        let plan = Plan::new(&settings).map_err(|error| error.to_string())?;
        let seeds = (0..self.count).map(|index| self.first_seed.wrapping_add(index));
        let missing: Vec<i64> =
            seeds.filter(|&seed| self.cards.iter().all(|card| card.seed != seed)).collect();
        // One core is left to the editor.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (count, side) = ((cores - 1).clamp(1, MAX_WORKERS), thumbnail_size().x);
        let (sender, finished) = channel();
        let workers = (0..count).map(|first| {
            let (plan, sender, seeds) = (plan.clone(), sender.clone(), missing.clone());
            Worker::start(move |progress| {
                let is_wanted = |_: &i64| !progress.is_cancelled.load(Ordering::Relaxed);
                for seed in seeds.into_iter().skip(first).step_by(count).take_while(is_wanted) {
                    _ = sender.send((seed, Sketch::draw(&plan, seed, side)));
                }
            })
        });
        Ok((workers.collect::<Outcome<_>>()?, finished))
    }

    fn show_cards(&mut self) {
        let rank = ORDERS[self.order.get_selected().max(0) as usize].1;
        self.cards.sort_by_key(|card| (Reverse(card.sketch.as_ref().ok().map(rank)), card.seed));
        let current = self.target.generator().map(|generator| generator.get("seed").to::<i64>());
        self.list.clear();
        for Card { seed, sketch, texture } in &self.cards {
            let (summary, notes) = match sketch {
                Ok(sketch) => (sketch.summary(), sketch.shortfalls.join("\n")),
                Err(message) => ("no dungeon".into(), message.clone()),
            };
            let index = self.list.add_item(&format!("Seed {seed}\n{summary}"));
            self.list.set_item_icon(index, texture.as_ref());
            self.list.set_item_tooltip(index, &notes);
            self.list.set_item_disabled(index, sketch.is_err());
            if !notes.is_empty() {
                self.list.set_item_custom_fg_color(index, Color::ORANGE);
            }
            if current == Some(*seed) {
                self.list.select(index);
            }
        }
        if self.work.is_some() {
            let (done, count) = (self.cards.len(), self.count);
            self.status.set_text(&format!("{done} of {count} seeds. Click one to use it."));
        }
    }
}
