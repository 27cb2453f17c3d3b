//! A TMX file and the folder of tilesets and images beside it.

use crate::save;
use dungeon_formats::tmx::{Tmx, sheet_to_png, sheet_to_tsx};
use std::fs;
use std::io;
use std::path::Path;

const MAX_NAME_LENGTH: usize = 40;

/// For `level.tmx`, the side files go in `level_files`.
pub fn save_tmx(path: &Path, tmx: &Tmx) -> io::Result<()> {
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let stem = stem.filter(|stem| !stem.contains(char::is_control)).ok_or_else(|| {
        io::Error::new(io::ErrorKind::InvalidInput, "its name must be text that XML can hold")
    })?;
    let folder_name = format!("{stem}_files");
    let folder = path.with_file_name(&folder_name);
    // Tiled would take what comes before a colon for the scheme of a URL.
    let prefix = if stem.contains(':') { "./" } else { "" };
    save(path, |output| {
        if !folder.is_dir() {
            fs::create_dir(&folder).map_err(|cause| {
                io::Error::new(cause.kind(), format!("the folder {}: {cause}", folder.display()))
            })?;
        }
        let tsx_paths = tmx.sheets().map(|sheet| {
            let image = add(&folder, &sheet.name, "png", &sheet_to_png(sheet))?;
            let tsx = add(&folder, &sheet.name, "tsx", &sheet_to_tsx(sheet, &image))?;
            Ok(format!("{prefix}{folder_name}/{tsx}"))
        });
        tmx.write(Some(&tsx_paths.collect::<io::Result<Vec<_>>>()?), output)
    })
}

/// Returns the name of a file with these contents, which it writes under a free name if there is none.
/// Replacing nothing keeps users' files and edits safe, and the old map whole until the new one is.
fn add(folder: &Path, title: &str, extension: &str, contents: &[u8]) -> io::Result<String> {
    let is_safe = |letter: char| letter.is_alphanumeric() || letter == '-';
    let letters = title.chars().map(|letter| if is_safe(letter) { letter } else { '_' });
    let stem: String = letters.take(MAX_NAME_LENGTH).collect();
    let mut name = format!("{stem}.{extension}");
    for next_number in 2_u64.. {
        let path = folder.join(&name);
        let Ok(old) = path.symlink_metadata() else {
            save(&path, |file| file.write_all(contents))?;
            break;
        };
        if old.is_file() && old.len() == contents.len() as u64 && fs::read(&path)? == contents {
            break;
        }
        name = format!("{stem}_{next_number}.{extension}");
    }
    Ok(name)
}
