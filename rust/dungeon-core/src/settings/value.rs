use super::{Feature, Features, FloorRanges, Roles, SettingsError, Table, Templates, Words};
use std::fmt;

/// A setting's value, as a file or the Inspector gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Integer(i64),
    Number(f64),
    Flag(bool),
    Text(String),
    Words(Words),
    Table(Table),
    Templates(Templates),
    Roles(Roles),
    FloorRanges(FloorRanges),
}

impl Value {
    fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(formatter, "{integer}"),
            Self::Number(number) => write!(formatter, "{number:?}"),
            Self::Flag(flag) => write!(formatter, "{flag}"),
            Self::Text(text) => write!(formatter, "{text:?}"),
            Self::Words(words) => write!(formatter, "{words:?}"),
            Self::Table(_) | Self::Templates(_) | Self::Roles(_) | Self::FloorRanges(_) => {
                write!(formatter, "a list")
            }
        }
    }
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Allowed {
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Flag,
    Choice(&'static [&'static str]),
    /// A list of any of these.
    Choices(&'static [&'static str]),
    Name,
    Words,
    Table,
    Templates,
    Roles,
    FloorRanges,
    Sample,
}

impl Allowed {
    pub(super) const fn between(self, min: f64, max: f64) -> Self {
        match self {
            Self::Integer { .. } => Self::Integer { min: min as i64, max: max as i64 },
            _ => Self::Number { min, max },
        }
    }

    /// Refuses a number outside the range, as the value of `key`.
    pub(super) fn check(self, key: &str, value: Value) -> Result<(), SettingsError> {
        if self.admits(&value) { Ok(()) } else { Err(SettingsError::new(key, value, self)) }
    }

    /// Checks ranges only; [`SettingType::from_value`] checks types.
    pub(super) fn admits(self, value: &Value) -> bool {
        match (self, value.as_number()) {
            (Self::Integer { min, max }, Some(number)) => {
                (min as f64..=max as f64).contains(&number)
            }
            (Self::Number { min, max }, Some(number)) => (min..=max).contains(&number),
            _ => true,
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer { min, max } => write!(formatter, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(formatter, "a number from {min} to {max}"),
            Self::Flag => write!(formatter, "true or false"),
            Self::Choice(names) => write!(formatter, "one of {}", names.join(", ")),
            Self::Choices(names) => write!(formatter, "a list of any of {}", names.join(", ")),
            Self::Name => write!(formatter, "a name"),
            Self::Words => write!(formatter, "a list of words"),
            Self::Templates => write!(formatter, "a list of templates"),
            Self::Roles => write!(formatter, "a list of roles"),
            Self::FloorRanges => write!(formatter, "a list of floor ranges"),
            Self::Table => write!(formatter, "a list of entries with an id, a weight and a tier"),
            Self::Sample => write!(formatter, "rows of # for wall and . for floor"),
        }
    }
}

/// A Rust type that a setting can have.
pub trait SettingType: Sized {
    const ALLOWED: Allowed;

    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl SettingType for i64 {
    const ALLOWED: Allowed = Allowed::Integer { min: Self::MIN, max: Self::MAX };

    fn to_value(&self) -> Value {
        Value::Integer(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        // Godot's JSON writes 64 as 64.0.
        value.as_number().filter(|number| number.fract() == 0.0).map(|number| number as Self)
    }
}

impl SettingType for f64 {
    const ALLOWED: Allowed = Allowed::Number { min: Self::MIN, max: Self::MAX };

    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_number()
    }
}

/// For types that a [`Value`] holds as they are.
macro_rules! held_as {
    ($($type:ty: $variant:ident, $allowed:ident;)*) => {$(
        impl SettingType for $type {
            const ALLOWED: Allowed = Allowed::$allowed;

            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(held) = value { Some(held.to_owned()) } else { None }
            }
        }
    )*};
}

held_as! {
    bool: Flag, Flag;
    String: Text, Name;
    Words: Words, Words;
    Table: Table, Table;
    Templates: Templates, Templates;
    Roles: Roles, Roles;
    FloorRanges: FloorRanges, FloorRanges;
}

impl SettingType for Features {
    const ALLOWED: Allowed = Allowed::Choices(Feature::NAMES);

    fn to_value(&self) -> Value {
        Value::Words(self.iter().map(|feature| feature.name().into()).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        // The Inspector adds an empty slot before it is filled.
        Words::from_value(value)?
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| Feature::from_name(name))
            .collect()
    }
}

/// Declares an enum whose values have names in files and in the Inspector.
macro_rules! choice {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $type {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Letter case does not matter.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name.trim()))
            }
        }

        impl $crate::settings::SettingType for $type {
            const ALLOWED: $crate::settings::Allowed = $crate::settings::Allowed::Choice(Self::NAMES);

            fn to_value(&self) -> $crate::settings::Value {
                $crate::settings::Value::Text(self.name().into())
            }

            fn from_value(value: &$crate::settings::Value) -> Option<Self> {
                if let $crate::settings::Value::Text(name) = value { Self::from_name(name) } else { None }
            }
        }
    };
}

pub(crate) use choice;
