use crate::settings_json::value_to_json;
use dungeon_core::Settings;
use dungeon_core::settings::{Allowed, SETTINGS};

/// The Markdown tables of docs/settings.md.
pub fn settings_reference() -> String {
    let defaults = Settings::default();
    let mut page = String::new();
    for setting in SETTINGS {
        if let Some(group) = setting.starts_group {
            page += &format!(
                "\n### {group}\n\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n"
            );
        }
        let allowed = match setting.allowed {
            Allowed::Integer { min, max } => format!("{min} to {max}"),
            Allowed::Number { min, max } => format!("{min:?} to {max:?}"),
            Allowed::Flag => "`true`, `false`".into(),
            Allowed::Choice(names) => format!("`{}`", names.join("`, `")),
            Allowed::Choices(names) => format!("a list of `{}`", names.join("`, `")),
            Allowed::Name | Allowed::Words => setting.allowed.to_string(),
            Allowed::Templates => "[templates](hand-made-rooms.md)".into(),
            Allowed::Roles => "[roles](locks-and-floors.md#roles)".into(),
            Allowed::FloorRanges => "[ranges](locks-and-floors.md#floors)".into(),
            Allowed::Table => "[a table](#tables)".into(),
            Allowed::Sample => "[a drawing](caves-and-wfc.md#your-own-sample)".into(),
        };
        let default = value_to_json((setting.get)(&defaults));
        page +=
            &format!("| `{}` | `{default}` | {allowed} | {} |\n", setting.key, setting.description);
    }
    page
}
