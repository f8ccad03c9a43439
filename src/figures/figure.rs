//! One result of an analysis: a chart, a table, or the reason why there is neither.

use serde::{Deserialize, Serialize};

use super::{Plot, Values};

/// One result of an analysis.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What its files are called, without their endings.
    pub name: String,
    /// How to read it.
    pub note: String,
    /// What it shows.
    pub content: Content,
}

/// What a [`Figure`] shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// A chart, with its values.
    Plot(Plot),
    /// A title, and values alone.
    Table(String, Values),
    /// A title alone. The note says why.
    Missing(String),
}

impl Figure {
    /// A chart, with no note yet.
    pub fn plot(name: impl Into<String>, plot: Plot) -> Self {
        Self { name: name.into(), note: String::new(), content: Content::Plot(plot) }
    }

    pub(super) fn table(name: &str, title: impl Into<String>, values: Values) -> Self {
        let content = Content::Table(title.into(), values);
        Self { name: name.into(), note: String::new(), content }
    }

    pub(super) fn missing(name: &str, title: impl Into<String>, why: impl Into<String>) -> Self {
        Self { name: name.into(), note: why.into(), content: Content::Missing(title.into()) }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// With the name of the `model` that it shows in its title.
    pub fn of_model(mut self, model: &str) -> Self {
        let (Content::Plot(Plot { title, .. })
        | Content::Table(title, _)
        | Content::Missing(title)) = &mut self.content;
        *title += &format!(": {model}");
        self
    }

    /// Its name in words.
    pub fn title(&self) -> &str {
        match &self.content {
            Content::Plot(plot) => &plot.title,
            Content::Table(title, _) | Content::Missing(title) => title,
        }
    }

    /// The numbers behind it.
    pub fn values(&self) -> Option<&Values> {
        match &self.content {
            Content::Plot(plot) => Some(&plot.table),
            Content::Table(_, values) => Some(values),
            Content::Missing(_) => None,
        }
    }
}
