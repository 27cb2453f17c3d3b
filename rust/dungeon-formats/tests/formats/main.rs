mod dungeons;
mod prompts;
mod settings;
