//! Bondline in a browser: the page, the widget and the JavaScript API, as a thin layer over the
//! engine.

pub mod api;
pub mod browser;
pub mod charts;
pub mod components;
mod declarations;
pub mod elements;
mod extras;
pub mod host;
mod jobs;
pub mod offline;
mod on_demand;
pub mod own_data;
pub mod page;
pub mod tools;
pub mod widget;
