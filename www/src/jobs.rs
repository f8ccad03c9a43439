//! The jobs that a worker on this module answers.

bondline_bridge::jobs![crate::components::Ask];
