//! Declaring a learner's settings once, with their defaults and limits.

use crate::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Declares a struct whose fields read `name: type = default, allowed range;`, where a choice has
/// no range. It gets `Default`, `check`, and a serde form in which a missing setting takes its
/// default and an unknown one is refused.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr $(, $range:expr)?;)*
    }) => {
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
                $($($crate::learners::settings::Limited::limit(
                    &self.$field, stringify!($field), $range,
                )?;)?)*
                Ok(())
            }
        }
    };
}
pub(crate) use settings;

/// A setting that holds numbers of type `T`.
pub(crate) trait Limited<T> {
    /// Refuses the setting `name` unless each of its numbers is in `range`.
    fn limit(&self, name: &str, range: RangeInclusive<T>) -> Result<()>;
}

impl<T: PartialOrd + Display + Copy> Limited<T> for T {
    fn limit(&self, name: &str, range: RangeInclusive<T>) -> Result<()> {
        within(name, *self, range)
    }
}

impl Limited<f64> for Option<f64> {
    fn limit(&self, name: &str, range: RangeInclusive<f64>) -> Result<()> {
        self.map_or(Ok(()), |value| within(name, value, range))
    }
}

impl Limited<usize> for Vec<usize> {
    fn limit(&self, name: &str, range: RangeInclusive<usize>) -> Result<()> {
        within(&format!("{name}'s length"), self.len(), 0..=16)?;
        self.iter().try_for_each(|&value| within(name, value, range.clone()))
    }
}

/// Refuses the setting `name` unless its `value` is in `range`.
pub(crate) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::refused(format!(
        "The setting {name} is {value}. It must be from {} to {}.",
        range.start(),
        range.end()
    )))
}
