//! Declaring a learner's settings once, with their defaults and limits.

use crate::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Declares a struct whose fields read `name: type = default, allowed range;`. It gets `Default`, `check`, and a
/// serde form in which a missing setting takes its default and an unknown one is refused.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr, $range:expr;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// Refuses a setting that is out of range.
            pub fn check(&self) -> $crate::Result<()> {
                $($crate::learners::settings::within(stringify!($field), self.$field, $range)?;)*
                Ok(())
            }
        }
    };
}
pub(crate) use settings;

/// Refuses the setting `name` unless its `value` is in `range`.
pub(crate) fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::refused(format!("The setting {name} is {value}. It must be from {} to {}.", range.start(), range.end())))
}
