use super::table::{self, Table, check_length, check_name};
use super::{Allowed, SettingsError, Value, choice, span};
use crate::map::Role;

const MAX_ROLES: usize = 100;

pub type Roles = Vec<RoleRule>;

choice!(PathRule { Any = "any", On = "on", Off = "off" });

/// Which rooms get a role, and what is in them. docs/locks-and-floors.md describes each field.
#[derive(Clone, Debug, PartialEq)]
pub struct RoleRule {
    pub name: String,
    pub count: i64,
    pub dead_end: bool,
    pub main_path: PathRule,
    /// Counted in rooms from the start. The maximum is off at 0.
    pub min_distance: i64,
    pub max_distance: i64,
    pub min_area: i64,
    /// Names of templates, which are then placed for this role only.
    pub templates: Vec<String>,
    /// Each replaces the table of the settings, unless it is empty.
    pub loot_table: Table,
    pub chest_table: Table,
    pub enemy_table: Table,
}

impl Default for RoleRule {
    fn default() -> Self {
        Self {
            name: String::new(),
            count: 1,
            dead_end: false,
            main_path: PathRule::Any,
            min_distance: 0,
            max_distance: 0,
            min_area: 0,
            templates: Vec::new(),
            loot_table: Table::new(),
            chest_table: Table::new(),
            enemy_table: Table::new(),
        }
    }
}

impl RoleRule {
    pub fn role(&self) -> Role {
        Role::named(&self.name)
    }

    fn check(&self) -> Result<(), SettingsError> {
        check_name("name", self.name.trim())?;
        let (min, max) = match self.role() {
            Role::Start | Role::Exit => (1, 1),
            Role::Boss => (0, 1),
            _ => (0, 1000),
        };
        Allowed::Integer { min, max }.check("count", Value::Integer(self.count))?;
        span("distance", self.min_distance, self.max_distance)?;
        span("area", self.min_area, 0)?;
        let contradiction = match self.role() {
            Role::Start | Role::Exit | Role::Boss => PathRule::Off,
            Role::Secret => PathRule::On,
            _ if self.dead_end => PathRule::On,
            _ => PathRule::Any,
        };
        if self.main_path != PathRule::Any && self.main_path == contradiction {
            let allowed = "any or the opposite, since no such room can be there";
            return Err(SettingsError::new("main_path", self.main_path.name(), allowed));
        }
        table::check("loot_table", &self.loot_table)?;
        table::check("chest_table", &self.chest_table)?;
        table::check("enemy_table", &self.enemy_table)
    }
}

pub(super) fn check(roles: &Roles) -> Result<(), SettingsError> {
    check_length("roles", roles.len(), MAX_ROLES)?;
    for (index, rule) in roles.iter().enumerate() {
        rule.check().map_err(|error| error.in_item("roles", index))?;
        let role = rule.role();
        if role == Role::Normal || roles[..index].iter().any(|other| other.role() == role) {
            let (name, allowed) =
                (Value::Text(rule.name.clone()), "different from normal and from the other roles");
            return Err(SettingsError::new("name", name, allowed).in_item("roles", index));
        }
    }
    Ok(())
}
