//! A sheet as a Tiled tileset, with its animations and collision.

use super::FORMAT_VERSION;
use super::xml::{Attributes, Xml};
use crate::picture::Picture;
use crate::tile_map::{Sheet, TileDetails};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fmt::Display;
use std::io;

pub fn sheet_to_png(sheet: &Sheet) -> Vec<u8> {
    sheet.picture.to_png()
}

/// `image_path` is from the tileset's folder.
pub fn sheet_to_tsx(sheet: &Sheet, image_path: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = Xml::start(&mut bytes).and_then(|mut xml| {
        write(&mut xml, sheet, ("version", &FORMAT_VERSION), Some(image_path))?;
        xml.finish()
    });
    written.expect("writing to memory cannot fail");
    bytes
}

/// Without a path, each tile holds its own image, since Tiled 1.8 does not load an embedded whole sheet.
pub(super) fn write(
    xml: &mut Xml,
    sheet: &Sheet,
    first_attribute: (&str, &dyn Display),
    image_path: Option<&str>,
) -> io::Result<()> {
    let attributes: Attributes = &[
        first_attribute,
        ("name", &sheet.name),
        ("tilewidth", &sheet.tile_size.x),
        ("tileheight", &sheet.tile_size.y),
        ("tilecount", &sheet.tile_count()),
        ("columns", &sheet.columns()),
    ];
    xml.element("tileset", attributes, |xml| {
        xml.empty("tileoffset", &[("x", &sheet.offset.x), ("y", &sheet.offset.y)])?;
        if let Some(path) = image_path {
            let size = sheet.picture.size();
            xml.empty("image", &[("source", &path), ("width", &size.x), ("height", &size.y)])?;
        }
        for id in 0..sheet.tile_count() {
            let image = image_path.is_none().then(|| sheet.tile(id)).filter(|it| !it.is_clear());
            let tile = sheet.details.get(&id);
            if image.is_some() || tile.is_some() {
                xml.element("tile", &[("id", &id)], |xml| {
                    image.map_or(Ok(()), |image| embed(xml, &image))?;
                    tile.map_or(Ok(()), |tile| details(xml, tile))
                })?;
            }
        }
        Ok(())
    })
}

fn embed(xml: &mut Xml, image: &Picture) -> io::Result<()> {
    let (size, encoded) = (image.size(), BASE64_STANDARD.encode(image.to_png()));
    xml.element("image", &[("format", &"png"), ("width", &size.x), ("height", &size.y)], |xml| {
        xml.element("data", &[("encoding", &"base64")], |xml| xml.data(&encoded))
    })
}

fn details(xml: &mut Xml, tile: &TileDetails) -> io::Result<()> {
    if !tile.collision.is_empty() {
        xml.element("objectgroup", &[("draworder", &"index")], |xml| {
            tile.collision.iter().zip(1..).try_for_each(|(polygon, id)| {
                let points: Vec<_> = polygon.iter().map(|[x, y]| format!("{x},{y}")).collect();
                xml.element("object", &[("id", &id), ("x", &0), ("y", &0)], |xml| {
                    xml.empty("polygon", &[("points", &points.join(" "))])
                })
            })
        })?;
    }
    if !tile.frames.is_empty() {
        xml.element("animation", &[], |xml| {
            tile.frames.iter().try_for_each(|(tile, milliseconds)| {
                xml.empty("frame", &[("tileid", tile), ("duration", milliseconds)])
            })
        })?;
    }
    Ok(())
}
