//! The settings that a TileSet needs to look right and to be walked through.

use super::edges::Edges;
use super::kinds::kind;
use super::patterns::Patterns;
use super::{Collision, PART_COUNT, Part};
use crate::settings::Settings;

pub(super) struct Needs {
    thick_walls: bool,
    wide_corridors: bool,
    floor_rim: Collision,
    has_solid_floor: bool,
    has_faces: bool,
}

impl Needs {
    pub fn of(patterns: &[Option<Patterns>; PART_COUNT], edges: &[Edges; PART_COUNT]) -> Self {
        let with_boundary =
            |part: Part| Some((patterns[part as usize].as_ref()?, edges[part as usize].boundary));
        let needs_width = |part| {
            with_boundary(part).is_some_and(|(patterns, boundary)| patterns.needs_width(boundary))
        };
        let floor = with_boundary(Part::Floor);
        // The edge tiles of a dual grid reach half into the wall, and have their collision there.
        let rim = floor.filter(|(floor, _)| !floor.is_dual);
        Self {
            thick_walls: needs_width(Part::Wall)
                && edges[Part::Wall as usize].joins & kind(Part::Floor) == 0,
            wide_corridors: needs_width(Part::Floor),
            floor_rim: rim
                .map_or(Collision::None, |(floor, boundary)| floor.rim_collision(boundary)),
            has_solid_floor: floor
                .is_some_and(|(floor, _)| floor.inner_collision() == Collision::Solid),
            has_faces: patterns[Part::Face as usize].is_some(),
        }
    }

    pub fn unmet_by(&self, settings: &Settings) -> Vec<String> {
        let is_narrow = settings.corridor_width < 2;
        let floor_cases = [
            (
                self.has_solid_floor,
                "The floor terrain's tiles are solid, so nothing can walk on them. Choose another floor_terrain, or none.",
            ),
            (
                self.floor_rim == Collision::Solid && settings.corridor_width < 3,
                "The floor terrain's edge tiles are solid, and close narrow corridors. Set settings.corridor_width to 3.",
            ),
            (
                self.floor_rim == Collision::Edge && is_narrow,
                "The floor terrain's edge tiles have collision, which narrows corridors. Set settings.corridor_width to 2.",
            ),
            (
                self.wide_corridors && is_narrow,
                "The floor terrain cannot draw corridors one cell wide. Set settings.corridor_width to 2.",
            ),
        ];
        let wall_cases = [
            (
                self.thick_walls && settings.wall_thickness < 2,
                "The wall terrain cannot draw walls one cell thick. Set settings.wall_thickness to 2.",
            ),
            (
                !self.has_faces && settings.wall_face_height > 0,
                "settings.wall_face_height is above 0, but no terrain paints the faces. Choose a face_terrain.",
            ),
        ];
        // Each floor case makes those after it beside the point.
        let floor_case = floor_cases.into_iter().find(|case| case.0);
        let cases = wall_cases.into_iter().filter(|case| case.0).chain(floor_case);
        cases.map(|case| case.1.into()).collect()
    }
}
