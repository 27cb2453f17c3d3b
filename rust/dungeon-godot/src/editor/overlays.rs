//! What is drawn over the dungeons of the selected generators. None of it is a node, so nothing can be saved.

use super::pen::{Pen, color};
use super::switches::Switch;
use crate::generator::{Generator, designing};
use dungeon_core::map::{Gate, Role, Room};
use dungeon_core::pins::PinnedRoom;
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{Cell, Dungeon, Rect};
use dungeon_formats::picture::palette::{lock_color, role_color, spawn_color};
use godot::classes::Control;
use godot::prelude::*;
use std::cell::OnceCell;
use std::sync::Arc;

type Draw = fn(&Subject, &mut Pen);

/// In drawing order.
pub(super) const OVERLAYS: [(Switch, Draw); 6] = [
    (Switch("Partitions"), partitions),
    (Switch("Room Graph"), room_graph),
    (Switch("Main Path"), main_path),
    (Switch("Spawns"), spawns),
    (Switch("Roles"), roles),
    (Switch("Locks and Keys"), locks),
];

// The pixels that a cell must have before such detail is drawn. Any smaller, it is clutter and slow.
const CELL_SIZE_FOR_MARKS: f32 = 2.5;
const CELL_SIZE_FOR_IDS: f32 = 32.0;

#[derive(Default)]
pub(super) struct Overlays {
    drawn_last: Vec<Subject>,
}

pub(super) struct Subject {
    dungeon: Arc<Dungeon>,
    /// Working them out costs as much as a layout.
    partitions: OnceCell<Vec<Rect>>,
}

impl Overlays {
    pub fn draw(&mut self, generators: &[Generator], canvas: &Gd<Control>) {
        let mut known = std::mem::take(&mut self.drawn_last);
        for generator in generators.iter().filter(|generator| generator.is_visible_in_tree()) {
            let Some(dungeon) = designing::dungeon(generator) else { continue };
            let subject = match known.iter().position(|it| Arc::ptr_eq(&it.dungeon, &dungeon)) {
                Some(index) => known.swap_remove(index),
                None => Subject { dungeon, partitions: OnceCell::new() },
            };
            let mut pen = Pen::new(generator, canvas);
            for (_, draw) in OVERLAYS.iter().filter(|overlay| overlay.0.is_on()) {
                draw(&subject, &mut pen);
            }
            pins(generator, &mut pen);
            self.drawn_last.push(subject);
        }
    }
}

fn partitions(subject: &Subject, pen: &mut Pen) {
    let leaves = subject.partitions.get_or_init(|| dungeon_core::partitions(&subject.dungeon));
    pen.outline(leaves.iter().copied(), color(0x4fd8e8), 1.0);
}

fn room_graph(subject: &Subject, pen: &mut Pen) {
    let rooms = &subject.dungeon.map.rooms;
    let links = rooms.iter().flat_map(|room| {
        let later = room.neighbors.iter().filter(|&&other| other > room.id);
        later.map(|&other| [room.center, rooms[other as usize].center])
    });
    pen.lines(links, Color::WHITE, 1.5);
}

fn main_path(subject: &Subject, pen: &mut Pen) {
    let rooms = &subject.dungeon.map.rooms;
    let mut path: Vec<&Room> = rooms.iter().filter(|room| room.is_on_main_path).collect();
    path.sort_by_key(|room| room.distance);
    pen.lines(path.windows(2).map(|pair| [pair[0].center, pair[1].center]), color(0x58f07a), 4.0);
}

fn spawns(subject: &Subject, pen: &mut Pen) {
    let window = pen.window;
    if pen.cell_size() < CELL_SIZE_FOR_MARKS {
        return;
    }
    for (spawn, entry) in subject.dungeon.spawns.iter().filter(|it| window.contains(it.0.cell)) {
        pen.mark(spawn.cell, color(spawn_color(entry)), 3.0);
        if pen.cell_size() >= CELL_SIZE_FOR_IDS {
            pen.label(spawn.cell, &entry.id, Color::WHITE);
        }
    }
}

fn roles(subject: &Subject, pen: &mut Pen) {
    let rooms = subject.dungeon.map.rooms.iter();
    let special: Vec<_> =
        rooms.filter(|it| it.role != Role::Normal && pen.sees(it.bounds)).collect();
    for room in special {
        let color = color(role_color(&room.role));
        pen.fill(room.bounds, color.with_alpha(0.35));
        if pen.cell_size() >= CELL_SIZE_FOR_MARKS || matches!(room.role, Role::Start | Role::Exit) {
            pen.label(Cell::new(room.center.x, room.bounds.top), room.role.name(), color);
        }
    }
}

fn locks(subject: &Subject, pen: &mut Pen) {
    let dungeon = &subject.dungeon;
    let keys: Vec<_> = dungeon.spawns.of_kind(SpawnKind::Key).collect();
    for door in &dungeon.map.doors {
        let name = match &door.gate {
            None => continue,
            Some(Gate::Lock(name)) => name,
            Some(Gate::Secret) => "secret",
            Some(Gate::OneWay(_)) => "shortcut",
        };
        let (color, middle) = (color(lock_color(name)), door.bounds().center());
        let own_keys = keys.iter().filter(|(_, key)| door.lock() == Some(&key.id));
        pen.lines(own_keys.map(|(key, _)| [key.cell, middle]), color, 2.0);
        pen.fill(door.bounds(), color);
        let kind = if door.lock().is_some() { "lock" } else { "door" };
        pen.label(middle, &format!("{name} {kind}"), color);
    }
    for (key, entry) in keys {
        pen.mark(key.cell, color(spawn_color(entry)), 8.0);
        pen.label(key.cell, &format!("{} key", entry.id), color(spawn_color(entry)));
    }
}

/// Always shown, since they explain why a room does not change.
fn pins(generator: &Generator, pen: &mut Pen) {
    const PINK: u32 = 0xff6ad5;
    for PinnedRoom { bounds, .. } in designing::pins(generator) {
        pen.outline([bounds].into_iter(), color(PINK), 3.0);
        pen.label(Cell::new(bounds.center().x, bounds.bottom - 1), "pinned", color(PINK));
    }
}
