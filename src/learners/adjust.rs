//! Reading and changing a learner's settings by name, as a person types them.

use serde_json::{Value, json};

use super::Learner;
use crate::number::{self, quoted};
use crate::{Error, Result};

/// What stands for a setting that the learner works out itself.
const AUTOMATIC: &str = "auto";

impl Learner {
    /// The name and the value of each setting. Those of a stack's parts are like `xgb.trees`.
    pub fn settings(&self) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        list("", &json!(self), &mut settings);
        // Whether a target is logarithmic follows from the recipe's mechanics.
        settings.retain(|(name, _)| name != "name" && name != "logarithmic");
        settings
    }

    /// The value of the setting called `name`.
    pub fn setting(&self, name: &str) -> Result<String> {
        let (names, mut values): (Vec<String>, Vec<String>) = self.settings().into_iter().unzip();
        match names.iter().position(|known| known == name) {
            Some(place) => Ok(values.swap_remove(place)),
            None => Err(Error::refused(format!(
                "The learner {} has no setting {}. It has {}.",
                self.name(),
                quoted(name),
                names.join(", ")
            ))),
        }
    }

    /// This learner with one setting changed. A list is typed with spaces, such as `32 16`.
    pub fn with_setting(&self, name: &str, text: &str) -> Result<Self> {
        self.setting(name)?;
        let mut settings = json!(self);
        let setting = name.split('.').fold(&mut settings, |value, part| &mut value[part]);
        *setting = match setting {
            Value::Array(_) => {
                text.split([' ', ',']).filter(|it| !it.is_empty()).map(read).collect()
            }
            _ => read(text),
        };
        let learner: Self = serde_json::from_value(settings).map_err(|cause| {
            Error::refused(format!("The setting {name} cannot be {}: {cause}.", quoted(text)))
        })?;
        learner.check()?;
        Ok(learner)
    }
}

fn list(name: &str, value: &Value, settings: &mut Vec<(String, String)>) {
    let Value::Object(parts) = value else { return settings.push((name.into(), written(value))) };
    for (part, value) in parts {
        list(format!("{name}.{part}").trim_start_matches('.'), value, settings);
    }
}

/// A setting's value as [`Learner::with_setting`] reads it.
pub(super) fn written(value: &Value) -> String {
    match value {
        Value::Null => AUTOMATIC.into(),
        Value::String(word) => word.clone(),
        Value::Array(items) => items.iter().map(written).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn read(text: &str) -> Value {
    let word = text.trim().to_lowercase();
    match (word.as_str(), number::parse(text)) {
        (AUTOMATIC, _) => Value::Null,
        ("true", _) => json!(true),
        ("false", _) => json!(false),
        (_, Ok(number)) if number.fract() == 0.0 && number.abs() < 1e15 => json!(number as i64),
        (_, Ok(number)) => json!(number),
        (_, Err(_)) => json!(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_reads_back_as_it_is_written() {
        for learner in Learner::NAMES.iter().map(|name| Learner::named(name).unwrap()) {
            for (name, text) in learner.settings() {
                assert_eq!(learner.with_setting(&name, &text).as_ref(), Ok(&learner), "{name}");
            }
        }
    }

    #[test]
    fn a_wrong_setting_is_named() {
        let dnn = Learner::named("dnn").unwrap();
        let Ok(Learner::Dnn(changed)) = dnn.with_setting("hidden", "8, 4") else { panic!() };
        assert_eq!(changed.hidden, [8, 4]);
        for (name, text) in [("name", "mlp"), ("depth", "3"), ("epochs", "2.5"), ("epochs", "0")] {
            assert!(dnn.with_setting(name, text).unwrap_err().to_string().contains(name));
        }
    }
}
