mod dungeons;
mod prompts;
mod sample_file;
mod settings;
