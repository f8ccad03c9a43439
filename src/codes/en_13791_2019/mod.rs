//! EN 13791:2019, the compressive strength of concrete in structures.

pub mod cores;
