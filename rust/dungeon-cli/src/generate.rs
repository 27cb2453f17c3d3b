use crate::batch::{self, Batch};
use crate::output::{self, Stop};
use crate::skin::{LATTICE, Skin};
use crate::{Failure, input};
use clap::ValueEnum;
use dungeon_core::{Cell, Dungeon, Plan};
use dungeon_formats::picture::{self, MAX_CELL_SIZE};
use dungeon_formats::tmx::Tmx;
use dungeon_formats::{dungeon_to_json, dungeon_to_text};
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const SEED_MARK: &str = "{seed}";

/// Generate one dungeon, or one for each seed in a range
#[derive(clap::Args)]
#[command(after_help = include_str!("generate_help.txt"))]
pub struct Arguments {
    /// Any 64-bit whole number
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Every seed from A up to, and without, B
    #[arg(long, value_name = "A..B", value_parser = input::seed_range, allow_hyphen_values = true, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<i64>>,
    /// A JSON file of settings; keys that it leaves out keep their defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// If left out, the one that the extension of -o names, or else text
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write here instead of to standard output; {seed} in the name gives each seed its own file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For png: flat colours with room roles and locks, instead of tiles
    #[arg(long)]
    schematic: bool,
    /// For png: the width of a cell in pixels
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(i32).range(1..=i64::from(MAX_CELL_SIZE)))]
    cell_size: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A map to read
    Text,
    /// One dungeon a line
    Json,
    /// A picture; with --seeds, a contact sheet
    Png,
    /// A map for Tiled
    Tmx,
}

struct Job<'a> {
    arguments: &'a Arguments,
    format: Format,
    plan: Plan,
    skin: OnceLock<Skin>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    arguments.check_extension()?;
    let (format, plan) = (arguments.format(), input::plan(arguments.settings.as_deref())?);
    let path = arguments.output.as_deref();
    let is_on_screen = path.is_none() && io::stdout().is_terminal();
    let refuse = |reason: &str| Err(Failure::BadInput(reason.into()));
    if format != Format::Png && (arguments.schematic || arguments.cell_size.is_some()) {
        return refuse("--schematic and --cell-size need --format png");
    }
    if format == Format::Png && is_on_screen {
        return refuse("a terminal cannot show a PNG file; name one with -o");
    }

    let job = Job { arguments, format, plan, skin: OnceLock::new() };
    let pattern = path.and_then(Path::to_str).filter(|path| path.contains(SEED_MARK));
    let own_file = |seed: i64| Some(pattern?.replace(SEED_MARK, &seed.to_string()).into());
    let save = |dungeon: &Dungeon| {
        job.write(dungeon, own_file(dungeon.seed).or(arguments.output.clone()).as_deref())
    };
    let Some(seeds) = arguments.seeds.clone() else {
        return save(&dungeon_core::generate(&job.plan, arguments.seed)?);
    };
    let batch = Batch { plan: &job.plan, seeds, shows_progress: !is_on_screen };
    match format {
        _ if pattern.is_some() => batch.run(save, Ok),
        Format::Text | Format::Json => output::write(path, |output| {
            let entry = |dungeon: &Dungeon| match format {
                Format::Text => Ok(format!("seed {}\n{}\n", dungeon.seed, job.text(dungeon))),
                _ => Ok(job.text(dungeon)),
            };
            batch.run(entry, |text| output.write_all(text.as_bytes()).map_err(Stop::Write))
        }),
        Format::Png => job.write_contact_sheet(&batch, path),
        Format::Tmx => {
            refuse("a TMX file holds one map; name one for each seed, as in -o 'level_{seed}.tmx'")
        }
    }
}

impl Arguments {
    /// Text under such a name would only be found out by the program that opens it.
    fn check_extension(&self) -> Result<(), Failure> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let advice = match extension.to_string_lossy().to_lowercase().as_str() {
            "tscn" | "scn" => "only Godot writes scenes; use the addon's export.gd",
            "jpg" | "jpeg" | "webp" | "gif" | "bmp" | "svg" => "pictures are written as .png",
            _ => return Ok(()),
        };
        Err(Failure::BadInput(format!("-o ends in .{}, but {advice}", extension.display())))
    }

    fn format(&self) -> Format {
        let extension = self.output.as_deref().and_then(Path::extension);
        let named = extension.and_then(|extension| match extension.to_str()? {
            "jsonl" => Some(Format::Json),
            extension => Format::from_str(extension, true).ok(),
        });
        self.format.or(named).unwrap_or(Format::Text)
    }
}

impl Job<'_> {
    fn write(&self, dungeon: &Dungeon, path: Option<&Path>) -> Result<(), Failure> {
        match self.format {
            Format::Text | Format::Json => output::write_text(path, &self.text(dungeon)),
            Format::Png => {
                let picture = match (self.arguments.schematic, self.arguments.cell_size) {
                    (true, size) => picture::draw_schematic_with_legend(dungeon, size)?,
                    (false, size) => picture::draw_tiles(&self.skin().paint(dungeon), size)?,
                };
                output::write(path, |output| Ok(picture.write_png(output)?))
            }
            Format::Tmx => {
                let map = self.skin().paint(dungeon);
                let tmx = Tmx { map: &map, dungeon, center_of: &|cell| LATTICE.center(cell) };
                // A stream has no place beside it for side files.
                match path.filter(|path| !dungeon_files::is_stream(path)) {
                    Some(file) => dungeon_files::save_tmx(file, &tmx)
                        .map_err(|cause| output::failure(path, cause)),
                    None => output::write(path, |output| Ok(tmx.write(None, output)?)),
                }
            }
        }
    }

    fn write_contact_sheet(&self, batch: &Batch, path: Option<&Path>) -> Result<(), Failure> {
        let settings = self.plan.floor_settings();
        let cells = Cell::new(settings.width as i32, settings.height as i32);
        let size = picture::thumbnail_cell_size(
            self.arguments.cell_size,
            cells,
            batch::count(&batch.seeds),
        )?;
        let thumbnail = |dungeon: &Dungeon| {
            let collage = match self.arguments.schematic {
                true => picture::draw_schematic(dungeon, Some(size))?,
                false => picture::draw_tiles(&self.skin().paint(dungeon), Some(size))?,
            };
            Ok((dungeon.seed, collage.to_picture()))
        };
        output::write(path, |output| {
            let mut thumbnails = Vec::new();
            batch.run(thumbnail, |thumbnail| {
                thumbnails.push(thumbnail);
                Ok::<_, Stop>(())
            })?;
            Ok(picture::contact_sheet(thumbnails).write_png(output)?)
        })
    }

    fn text(&self, dungeon: &Dungeon) -> String {
        match self.format {
            Format::Json => dungeon_to_json(dungeon) + "\n",
            _ => dungeon_to_text(dungeon),
        }
    }

    fn skin(&self) -> &Skin {
        self.skin.get_or_init(|| Skin::of(self.plan.floor_settings().theme))
    }
}
