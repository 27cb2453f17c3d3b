//! Writes a map for Tiled: its tile layers, its tilesets, and the dungeon as objects.

mod objects;
mod tileset;
mod xml;

pub use tileset::{sheet_to_png, sheet_to_tsx};

use crate::tile_map::{Layer, Orientation, Point, Sheet, TileMap};
use dungeon_core::{Cell, Dungeon};
use objects::Objects;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use xml::{Property, Xml};

const FORMAT_VERSION: &str = "1.10";

pub struct Tmx<'a> {
    pub map: &'a TileMap,
    pub dungeon: &'a Dungeon,
    /// Where the middle of a dungeon's cell is on the map.
    pub center_of: &'a dyn Fn(Cell) -> Point,
}

impl Tmx<'_> {
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.map.sheets.iter().map(|(_, sheet)| sheet)
    }

    /// `tsx_paths` has one path for each sheet, from the map's folder. Without it the file holds its own
    /// tilesets and images.
    pub fn write(&self, tsx_paths: Option<&[String]>, output: &mut dyn Write) -> io::Result<()> {
        let (map, dungeon) = (self.map, self.dungeon);
        let (width, height) = (map.bounds().width(), map.bounds().height());
        let (orientation, stagger) = match map.lattice.orientation {
            Orientation::Orthogonal => ("orthogonal", None),
            Orientation::Isometric => ("isometric", None),
            Orientation::HexagonalRows { side } => ("hexagonal", Some(("y", side.round()))),
            Orientation::HexagonalColumns { side } => ("hexagonal", Some(("x", side.round()))),
        };
        let next_layer = map.layers.len() + objects::LAYER_COUNT + 1;
        let next_object = objects::count(dungeon) + 1;
        let mut attributes: Vec<(&str, &dyn Display)> = vec![
            ("version", &FORMAT_VERSION),
            ("orientation", &orientation),
            ("renderorder", &"right-down"),
            ("width", &width),
            ("height", &height),
            ("tilewidth", &map.lattice.tile_size.x),
            ("tileheight", &map.lattice.tile_size.y),
            ("infinite", &0),
            ("nextlayerid", &next_layer),
            ("nextobjectid", &next_object),
        ];
        if let Some((axis, side)) = &stagger {
            attributes.push(("staggeraxis", axis));
            attributes.push(("staggerindex", &"odd"));
            attributes.push(("hexsidelength", side));
        }

        let mut xml = Xml::start(output)?;
        xml.element("map", &attributes, |xml| {
            xml.properties(&[
                // Tiled's integers have 32 bits.
                ("seed", Property::Text(&dungeon.seed.to_string())),
                ("generator_version", Property::Integer(dungeon.generator_version.into())),
                ("floor_number", Property::Integer(dungeon.settings.floor_number)),
                ("theme", Property::Text(dungeon.settings.theme.name())),
            ])?;
            for (index, (first, sheet)) in map.sheets.iter().enumerate() {
                match tsx_paths {
                    Some(paths) => {
                        xml.empty("tileset", &[("firstgid", first), ("source", &paths[index])])?
                    }
                    None => tileset::write(xml, sheet, ("firstgid", first), None)?,
                }
            }
            map.layers.iter().zip(1..).try_for_each(|(layer, id)| write_layer(xml, layer, id))?;
            Objects::new(self).write(xml)
        })?;
        xml.finish()
    }
}

fn write_layer(xml: &mut Xml, layer: &Layer, id: u32) -> io::Result<()> {
    let attributes: xml::Attributes = &[
        ("id", &id),
        ("name", &layer.name),
        ("width", &layer.tiles.width()),
        ("height", &layer.tiles.height()),
        ("visible", &u8::from(layer.is_visible)),
        ("offsetx", &layer.offset.x),
        ("offsety", &layer.offset.y),
    ];
    xml.element("layer", attributes, |xml| {
        xml.element("data", &[("encoding", &"csv")], |xml| {
            let mut line = String::new();
            for (row, rows_written) in layer.tiles.rows().zip(1..) {
                line.clear();
                line.push('\n');
                for tile in row {
                    match tile.0 {
                        0 => line.push_str("0,"),
                        number => _ = write!(line, "{number},"),
                    }
                }
                if rows_written == layer.tiles.height() {
                    line.pop();
                    line.push('\n');
                }
                xml.data(&line)?;
            }
            Ok(())
        })
    })
}
