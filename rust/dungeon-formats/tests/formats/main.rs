mod dungeons;
mod settings;
